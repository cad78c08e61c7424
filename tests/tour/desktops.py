"""Stops for other people's desktops: keyboard layouts, Wayland, and links that are clicked."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from desktop import LAYOUT, run, started, wait, xdotool

USUAL = ["layouts", "stored_keys", "clicked_link"]
ROOT = Path(__file__).resolve().parents[2]
# X key codes, which are places. xdotool takes a number as one.
CODES = {"Q": 24, "W": 25, "E": 26, "A": 38, "S": 39, "D": 40, "Z": 52, "X": 53, "C": 54,
         "Comma": 59, "Period": 60, "Slash": 61}
LEGENDS = {"ru": "Й Ц У Ф Ы В Я Ч С Б Ю .", "fr": "A Z E Q S D W X C ; : !",
           "de": "Q W E A S D Y X C , . -", "us -variant dvorak": "' , . A O E ; Q J W V Z"}


@contextmanager
def keyboard(layout):
    # The first event of xdotool's keyboard brings that keyboard's own layout.
    xdotool("key", "F9")
    run("setxkbmap", *layout.split())
    try:
        yield
    finally:
        run("setxkbmap", "us", "-variant", "")


def legends(window):
    return " ".join(window.says(f"the key {key} shows").split()[-1] for key in CODES)


def press_default_keys(window, layouts):
    """Each letter and sign that Blocks has by default must press its own button."""
    for line in (ROOT / "tests/data/default-keys.txt").read_text().splitlines():
        game, layout, button, key = line.split()
        if game == "blocks" and layout in layouts and key in CODES:
            seen = len(window.log)
            window.keys(str(CODES[key]))
            wanted = f"pressed player={layouts.index(layout)} button={button}"
            wait(f"{key} to play", lambda: any(wanted in line for line in window.log[seen:]))


def layouts(tour):
    """One window, under which the layout changes."""
    with tour.window("Ann", "en") as window:
        for layout, wanted in LEGENDS.items():
            with keyboard(layout):
                wait(f"the legends of {layout}", lambda: legends(window) == wanted)
                window.front().idle().idle()
                name = layout.split()[-1]
                window.click("help").on("help").shoot(f"help-{name}", [LAYOUT]).keys("Escape")
                window.click("play couch join-right back").shoot(f"play-{name}", [LAYOUT]).click("go").on("match")
                press_default_keys(window, ["left_player", "right_player"])
                window.keys("Escape").leave_match().on("play").click("couch remove-1 back go").on("match")
                press_default_keys(window, ["keys"])
                # Held past the start of key repeat, and then let go.
                window.press(1, "keydown", CODES["Z"]).play_on(60)
                xdotool("keyup", CODES["Z"])
                press_default_keys(window, ["keys"])
                window.keys("Escape").click("end-game").on("result").keys("Escape").on("play").keys("Escape").on("menu")
                replay = window.replays()[-1]
                seat = window.state(replay, window.command("replay", "verify", replay)["frames"])["seats"][0]
                assert seat["hold"], f"no piece was held under {layout}"


def stored_keys(tour):
    """The first release took a name for the letter on a key."""
    stored = 'version = 1\ncontrols.blocks.keys.left = ["Q"]'
    with keyboard("fr"), tour.window("Ann", "en", "play", more=stored) as window:
        window.front().on("match").keys("q").says("pressed player=0 button=0")
        window.keys("Escape").leave_match().on("menu").click("quit")
        assert window.process.wait(timeout=20) == 0
        saved = (window.folder / "settings.toml").read_text()
        assert "version = 2" in saved and 'left = ["A"]' in saved, saved


def clicked_link(tour):
    """Registers in an empty home, and has xdg-open start the windows."""
    home = Path(tempfile.mkdtemp(dir=tour.folder))
    folders = {"XDG_DATA_HOME": str(home / "data"), "XDG_CONFIG_HOME": str(home / "config")}
    entry = home / "data/applications/tandem.desktop"
    with patch.dict(os.environ, folders), tour.window("Ann", "en") as host:
        host.front().click("settings register").shoot("settings-registered", [LAYOUT])
        run("desktop-file-validate", entry)
        (home / "config/tandem").mkdir()
        (home / "config/tandem/settings.toml").write_text('name = "Bo"\nvideo.max_fps = 20\nnetwork.ice = ["none"]')
        host.click("back host go").on("room").says("toast")
        with opened(home, "xdg-open", run("xclip", "-out", "-selection", "clipboard")) as log:
            host.says("Bo joined")
            wait("the room", lambda: "screen=room" in log.read_text())
        replay = home / "a match #1.tandem"
        replay.write_bytes(next((ROOT / "replays").glob("*.tandem")).read_bytes())
        # As a file manager does. With no desktop, xdg-open would ask file(1), which knows no added types.
        for opener in (["gio", "open", replay], [tour.binary, "open", replay.as_uri()]):
            with opened(home, *opener) as log:
                wait("the viewer", lambda: "screen=viewer" in log.read_text())
        assert host.command("register", "--undo") == {"event": "registration", "registered": False}
        assert not entry.exists()


@contextmanager
def opened(home, *command):
    """Yields the log of what the command starts."""
    log = home / "opened.log"
    environment = {**os.environ, "TANDEM_LOG": "tandem::ui=debug", "NO_COLOR": "1"}
    with log.open("w") as file:
        opener = subprocess.Popen(command, env=environment, stdout=file, stderr=file, start_new_session=True)
    try:
        yield log
    finally:
        os.killpg(opener.pid, 9)
        opener.wait()


def wayland(tour):
    """Not in the usual tour. Needs Debian's sway xwayland wl-clipboard wtype."""
    runtime = Path(tempfile.mkdtemp(dir=tour.folder))
    config, variables = runtime / "config", runtime / "variables"
    config.write_text(f"output * resolution 1280x720\ndefault_border none\nexec env > {variables}\n")
    headless = {"XDG_RUNTIME_DIR": str(runtime), "WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
    # sway will not run as root.
    sway = ["unshare", "--map-user=1000", "--map-group=1000", "sway", "--config", config]
    with started(*sway, env={**os.environ, **headless}, stderr=subprocess.DEVNULL):
        wait("sway", lambda: variables.exists() and "WAYLAND_DISPLAY" in variables.read_text())
        session = dict(line.split("=", 1) for line in variables.read_text().splitlines() if "DISPLAY=" in line)
        with patch.dict(os.environ, {**headless, **session}), started("wtype", "-s", 600_000):
            with tour.window("Ann", "en", "host", "--server", tour.meeting_place) as host:
                host.on("room").click("copy").says("toast")
                code = host.event("room")["room"]
                pasted = run("wl-paste")
                assert code in pasted, (code, pasted)
                subprocess.run(["wl-copy", "从 Wayland"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                host.click("chat").keys("ctrl+v Return").says("从 Wayland")
                return f"wl-paste gave {pasted}"

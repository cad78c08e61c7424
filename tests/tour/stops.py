"""The stops of the tour. Each returns the figures that it wants shown."""

import os
import re
import subprocess
import time
from pathlib import Path

from desktop import LAYOUT, Window, frozen, run, wait, xdotool

USUAL = ["no_display", "first_launch", "alone_en", "alone_zh", "together_en", "together_zh", "full_room",
         "own_rules", "other_games", "series_alone", "interruptions"]
LONG_NAME = "Wolfgang 方块大师 WWWWWWWWWWWWWWWWWW"
ADDRESS = "127.0.0.1:3536"
FORT = Path(__file__).resolve().parents[2] / "crates/games/src/tanks/assets/fort.txt"


def no_display(tour):
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    for arguments in ([], ["play"]):
        done = subprocess.run([tour.binary, "--data-dir", tour.folder, *arguments], env=environment,
                              capture_output=True, text=True, timeout=20, check=False)
        assert done.returncode == 1 and re.fullmatch(r"error: .*--headless.*\n", done.stderr), done


def top_out(window):
    """Hard drops until the match is over."""
    wait("the top", lambda: window.keys("space space space").shown["screen"] != "match")


def first_launch(tour):
    """From an empty data folder, by keys alone: a name, the lesson, and a first match."""
    with Window(tour.binary, tour.folder / "empty", tour.shots, None) as window:
        window.front().on("first-launch").write("Ann").keys("Return").shoot("first-launch", [LAYOUT])
        window.keys("Return").on("lesson").shoot("lesson", [LAYOUT])
        for keys in ["Left Left Left Left", "space", "x", "Right Right Right Right space", "c"]:
            window.keys(keys)
            # A step that is done is praised for a moment, and takes no press meanwhile.
            time.sleep(2)
        window.press(1, "keydown", "Down").on("lesson-end")
        xdotool("keyup", "Down")
        window.shoot("lesson-end", [LAYOUT]).keys("Return").on("match").shoot("first-match", [LAYOUT])
        top_out(window)
        window.on("result").keys("Escape").on("menu")
        [played] = window.command("records", "--name", "Ann")["history"]
        assert played["rules"] != "league" and played["stats"]["pieces"] > 5, played


def alone(tour, language):
    with tour.window("Ann", language, more="[volume]\nloudness = 3") as window:
        window.front().on("notice").shoot("notice").keys("Return").on("menu").shoot("menu")
        window.click("settings").on("settings").shoot("settings")
        for tab, widget in [("picture", "shake"), ("network", "network-ice"), ("controls", "reset")]:
            window.click(f"{tab}")
            wait(f"the {tab} tab", lambda: widget in window.shown)
            window.shoot(f"settings-{tab}")
        window.click("left-1").keys("j").click("handling try").keys("j space").shoot("settings-handling")
        window.click("back").on("menu")
        assert 'left = ["Left", "J"]' in (window.folder / "settings.toml").read_text(encoding="utf-8")
        for screen in ["help", "about", "watch"]:
            window.click(screen).on(screen).shoot(screen).keys("Escape").on("menu")

        window.click("play").on("play").shoot("play").click("mode-marathon go").on("match")
        window.keys("Escape").on("pause").shoot("pause-alone").keys("Return").on("match")
        top_out(window)
        window.on("result").shoot("result-alone")
        assert window.command("replay", "verify", window.replays()[-1])["complete"]
        window.keys("Escape").on("play").click("race go").on("match").shoot("race")
        window.keys("r").on("countdown").keys("Escape").leave_match().on("play")
        window.keys("Escape").click("records").on("records").shoot("records")
        for tab in ["history", "totals"]:
            window.click(tab).shoot(f"records-{tab}")
        window.keys("Escape").click("replays").on("replays").shoot("replays")
        window.click("replay-1").on("viewer").keys("space Home").shoot("viewer")
        window.keys("t").on("take-over").shoot("take-over").keys("Escape").on("viewer")
        window.keys("Escape").on("replays").click("more-0").on("details").shoot("details")
        window.click("delete").on("deletion").shoot("deletion").keys("Escape").on("details")
        window.keys("Escape").on("replays").keys("Escape").click("quit")
        assert window.process.wait(timeout=20) == 0


def together(tour, language, other, is_local):
    """From both main menus. The host's screens are in one language and the guest's in the other."""
    with tour.window("Ann", language) as host, tour.window(LONG_NAME, other) as guest:
        host.front().click("host").on("host").shoot("host").click("where go" if is_local else "go").on("room")
        host.says("toast")
        host.click("more test").shoot("room-options", [LAYOUT]).click("use")
        address = run("xclip", "-out", "-selection", "clipboard")
        guest.front().click("join").on("join").write("12345").keys("Return").on("notice")
        guest.shoot("wrong-code", [LAYOUT]).keys("Return").on("join")
        if is_local:
            wait("the room in the list", lambda: "nearby-0" in guest.idle().shown)
        else:
            guest.click("paste")
        guest.shoot("join")
        with frozen(host.process):
            guest.click("nearby-0" if is_local else "go").on("connecting").shoot("connecting", [LAYOUT])
        guest.on("room").click("chat")
        subprocess.run(["xclip", "-selection", "clipboard"], input="你好".encode(), check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        guest.keys("ctrl+v").write(" good luck").keys("Return").click("go")
        host.says("你好 good luck")
        guest.shoot("room-guest")
        host.front().shoot("room-host").click("person-1")
        wait("the dialog", lambda: "kick" in host.shown)
        host.shoot("room-person", [LAYOUT]).click("cancel go").on("countdown", "match")

        host.on("match").keys("Left Left Left Left space Right Right Right Right space Up space")
        guest.front().keys("z Left Left space c Right Right Right space Return").write("hi")
        guest.keys("Return F3").shoot("match")
        with tour.window("Cy", language, "watch", address) as spectator:
            spectator.front().on("spectating").shoot("spectating")
        guest.front().keys("Escape").on("pause")
        host.front().on("pause").shoot("pause").keys("Return").on("resuming")
        host.shoot("resuming", [LAYOUT]).on("match")
        top_out(host)
        host.on("result").shoot("result").click("figures").shoot("result-figures", [LAYOUT]).click("done rematch")
        verdicts = [side.on("result").command("replay", "verify", side.replays()[-1]) for side in (host, guest)]
        assert verdicts[0]["complete"] and verdicts[0]["hash"] == verdicts[1]["hash"], verdicts

        guest.front().click("rematch").on("match").keys("F3 F4")
        guest.on("desync").shoot("desync").keys("Escape").on("room")
        host.front().on("desync").keys("Escape").on("room").click("person-1 kick")
        guest.front().on("notice").shoot("kicked", [LAYOUT])
        return f"hash {verdicts[0]['hash']}"


def alone_en(tour):
    return alone(tour, "en")


def alone_zh(tour):
    return alone(tour, "zh-CN")


def together_en(tour):
    return together(tour, "en", "zh-CN", is_local=False)


def together_zh(tour):
    return together(tour, "zh-CN", "en", is_local=True)


def full_room(tour):
    """The most seats that any game has, in teams."""
    with tour.window(LONG_NAME, "en") as host:
        host.front().click("host treasure go").on("room").click("add-bot level-3 add-bot level-1")
        host.shoot("room-uneven", [LAYOUT])
        for _ in range(5):
            host.click("add-bot level-2")
        host.shoot("room-full").click("go").on("match").keys("d d Tab").write("go left").keys("Return")
        host.says("(team)")
        host.shoot("match-teams", [LAYOUT]).keys("Escape").click("end-game confirm").on("result").shoot("result-teams")
        assert host.command("replay", "verify", host.replays()[-1])["frames"] > 120


def own_rules(tour):
    """A game's options and a map file, as the host sets them and as a guest sees them."""
    with tour.window("Ada", "en") as host, tour.window("Bo", "zh-CN") as guest:
        maps = host.folder / "maps" / "tanks"
        maps.mkdir(parents=True)
        (maps / "moat.txt").write_text(FORT.read_text().replace("B", "~"))
        host.front().click("play tanks mode-versus options teams lives").shoot("options", [LAYOUT]).click("done")
        host.shoot("play-options").click("back host tanks mode-versus map map map options teams done go").on("room")
        host.click("copy-code").says("toast")
        guest.front().click("join").on("join").click("paste go").on("room").click("game options")
        guest.shoot("options-seen", [LAYOUT]).click("done cancel go")
        host.front().click("add-bot level-2 add-bot level-2 person-3").shoot("change-team")
        host.click("change-team").shoot("room-teams").click("go").on("match").shoot("match-tank-teams")
        host.keys("Escape").click("end-game confirm")
        info = host.command("replay", "info", host.replays()[-1])
        assert info["map"].startswith("moat #") and info["options"] == {"teams": 1}
        assert [seat["team"] for seat in info["seats"]] == [0, 1, 0, 0]


def other_games(tour):
    """Tanks, Planes and four boards of Blocks, from the menu to the result."""
    with tour.window("Ann", "zh-CN") as window:
        window.front().click("play")
        for game, choices, keys, moved in [("tanks", "", "Up space Left space", "shots"),
                                           ("planes", "", "Left Up x", "bombs"),
                                           ("blocks", " bots bots", "Left space space", "score")]:
            window.on("play").click(f"{game}{choices} go").on("match").keys(keys).shoot(game)
            window.keys("Escape").click("end-game").on("result").shoot(f"result-{game}").keys("Escape")
            replay = window.replays()[-1]
            first, last = (window.state(replay, frame)["seats"][0][moved]
                           for frame in (0, window.command("replay", "verify", replay)["frames"]))
            assert first != last, f"the keys changed no {moved} in {game}"


def series_alone(tour):
    with tour.window("Ann", "en", "play", "blocks", "--bots", "1", "--first-to", "2") as window:
        top_out(window.front().on("match"))
        window.on("result").shoot("result-series", [LAYOUT]).on("match")
        top_out(window)
        window.on("result").shoot("result-series-won", [LAYOUT])
        assert window.event("series")["wins"] == [0, 2], window.events


def interruptions(tour):
    """Focus, chat, a minimised window and a frozen display, in a match from the command line."""
    record = tour.folder / "interruptions.tandem"
    with tour.window("Ann", "en", "host", "--listen", ADDRESS, "--record", record) as host:
        with tour.window("Bo", "zh-CN", "join", host.event("room")["room"]) as guest:
            guest.front().on("room").click("go")
            host.front().says("joined")
            wait("the start", lambda: host.click("go").shown["screen"] != "room")
            host.on("match")

            def left_alone(interrupt, come_back):
                """The frames at which a piece is held left, and at which the next should rest."""
                host.press(1, "keydown", "Left")
                held = host.play_on(60)
                interrupt()
                xdotool("keyup", "Left")
                come_back()
                host.play_on(15)
                host.keys("space")
                return held, host.play_on(60)

            def open_chat():
                host.keys("Return")
                wait("the chat field", lambda: "chat" in host.shown)

            marks = [left_alone(guest.front, host.front), left_alone(open_chat, lambda: host.keys("Escape"))]
            xdotool("windowminimize", guest.id)
            host.play_on(120)
            with frozen(tour.server):
                host.play_on(180)
            with frozen(guest.process):
                host.on("stalled").shoot("stalled", [LAYOUT])
            top_out(host.on("match"))
            results = [side.event("result") for side in (host, guest)]
    assert results[0]["hash"] == results[1]["hash"] and results[0]["route"] == "direct", results
    assert results[0]["outcome"] == "win" and results[0]["seats"][0]["pieces"] > 5, results
    assert results[1]["rollbacks"] > 0, results

    def column(frame):
        return host.state(record, frame)["seats"][0]["falling"]["piece"]["x"]

    for held, rested in marks:
        assert column(held) <= 1 and column(rested) == 4, (column(held), column(rested))
    return f"{results[0]['frames']} frames, {results[1]['rollbacks']} rollbacks"


def figures(tour):
    """Not a test: the time to the first frame, peak memory, and work a frame in the fullest matches."""
    lines = []
    for arguments in ["", "play blocks --bots 1", "play blocks --bots 3 --bot-level 6", "play tanks --bots 3",
                      "play treasure --bots 7 --bot-level 5", "play planes --bots 1",
                      *(f"play blocks --mode royale --bots {bots}" for bots in (7, 31, 98))]:
        with tour.window("Ann", "en", *arguments.split(), log="trace", fps=60) as window:
            window.front()
            window.resize(LAYOUT)
            first = len(window.log)
            work = lambda: [int(line.split("work_us=")[1]) for line in window.log[first:] if "work_us=" in line]
            wait("the frames", lambda: len(window.log) > first + 800)
            status = Path(f"/proc/{window.process.pid}/status").read_text(encoding="utf-8")
            peak, times = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000, sorted(work())
            lines.append(f"{arguments or 'menu':38} first frame {window.seconds_to_open:.2f} s, "
                         f"peak {peak:.0f} MB, {len(times)} frames, median {times[len(times) // 2]} us, "
                         f"99th percentile {times[len(times) * 99 // 100]} us")
    return "\n" + "\n".join(lines)

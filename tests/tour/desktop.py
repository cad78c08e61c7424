"""A private X display, and Tandem windows on it that are worked as a user would."""

import json
import math
import os
import re
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 40
DOUBLE_CLICK_SECONDS = 0.45
SIZES = [(1920, 1080), (800, 600), (1280, 720)]
LAYOUT = (1280, 720)


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], check=True, text=True,
                          stdout=subprocess.PIPE, timeout=PATIENCE_SECONDS, **options)
    return done.stdout.strip()


def xdotool(*words):
    return run("xdotool", *words)


def wait(what, condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


@contextmanager
def started(*command, **options):
    process = subprocess.Popen([str(word) for word in command], **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def display():
    """Yields the X server. The window manager is there for focus and minimising."""
    quiet = {"stderr": subprocess.DEVNULL}
    screen = ["-screen", "0", "2000x1200x24", "-nolisten", "tcp", "-nolisten", "unix"]
    with started("Xvfb", "-displayfd", 1, *screen, stdout=subprocess.PIPE, **quiet) as server:
        os.environ["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        manager = ["openbox", "--sm-disable", "--startup", "echo ready"]
        with started(*manager, stdout=subprocess.PIPE, **quiet) as openbox:
            openbox.stdout.readline()
            yield server


class Window:
    """Knows what is on screen from the program's log, and what it did from its JSON lines."""

    def __init__(self, binary, folder, shots, settings, *arguments, log="debug"):
        self.binary, self.folder, self.shots = binary, Path(folder), shots
        self.folder.mkdir(exist_ok=True)
        if settings is not None:
            (self.folder / "settings.toml").write_text(settings, encoding="utf-8")
        self.log, self.events, self.shown, self.frame = [], [], {}, 0
        self.clicked = (0, 0), 0
        began = time.monotonic()
        self.process = subprocess.Popen(
            [binary, "--json", "--data-dir", folder, *arguments],
            cwd=folder, encoding="utf-8", stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            env={**os.environ, "TANDEM_LOG": f"tandem::ui={log}", "NO_COLOR": "1"})
        for reader in (self.read_log, self.read_events):
            threading.Thread(target=reader, daemon=True).start()
        wait("the first frame", lambda: self.shown or self.process.poll() is not None)
        self.seconds_to_open = time.monotonic() - began
        assert self.shown, "\n".join(self.log)
        self.id = wait("the window", lambda: [
            found for found in xdotool("search", "--name", "^Tandem$").split()
            if found not in Window.known])[0]
        Window.known.add(self.id)

    known = set()

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind:
            print(f"--- {self.folder.name}", *[line for line in self.log if "playing frame" not in line][-6:], sep="\n")
        self.process.kill()
        self.process.wait()
        Window.known.discard(self.id)

    def read_log(self):
        for line in self.process.stderr:
            if found := re.search(r"screen=.*", line):
                self.shown = dict(re.findall(r"(\S+?)[=@](\S*)", found[0]))
            if found := re.search(r"playing frame=(\d+)", line):
                self.frame = int(found[1])
            self.log.append(line.rstrip())

    def read_events(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line))

    def on(self, *screens):
        wait(f"the {screens[0]} screen", lambda: self.shown["screen"] in screens)
        return self

    def says(self, text):
        return wait(f"{text!r} in the log", lambda: [line for line in self.log if text in line])[-1]

    def event(self, name, count=1):
        named = lambda: [event for event in self.events if event["event"] == name]
        return wait(f"a {name} line", lambda: named()[count - 1:])[0]

    def result(self):
        """The frames and the hash of the last match, as this window simulated it."""
        frames, final = re.search(r"frames=(\d+) hash=(\w+)", self.says("finished frames")).groups()
        return int(frames), final

    def play_on(self, frames):
        """Returns a frame of the match that began after this call."""
        goal = self.frame + frames
        wait(f"frame {goal}", lambda: self.frame > goal)
        return self.frame

    def front(self):
        xdotool("windowmove", self.id, 0, 0, "windowactivate", self.id)
        wait("the focus", lambda: xdotool("getwindowfocus", "-f") == self.id)
        return self

    def keys(self, names):
        return self.press(len(re.split("[ +]", names)), "key", "--delay", 30, *names.split())

    def write(self, text):
        return self.press(len(text), "type", "--delay", 5, text)

    def press(self, count, *words):
        """Returns once the presses have been drawn."""
        goal = int(self.shown["presses"]) + count
        xdotool(*words)
        wait(words, lambda: int(self.shown["presses"]) >= goal or self.process.poll() is not None)
        return self

    def click(self, widgets):
        for widget in widgets.split():
            place = [int(it) for it in wait(f"the {widget} widget", lambda: self.reveal(widget)).split(",")]
            if math.dist(place, self.clicked[0]) < 50:
                time.sleep(max(0, self.clicked[1] + DOUBLE_CLICK_SECONDS - time.monotonic()))
            self.press(1, "mousemove", "--window", self.id, *place, "click", "--delay", 0, 1)
            self.clicked = place, time.monotonic()
        return self

    def leave_match(self):
        """Offline, from the pause to the screen that the match was started on."""
        return self.click("end-game").on("result").click("back")

    def reveal(self, widget):
        """Where the widget is. If it is out of view, the wheel turns towards it."""
        place = self.shown.get(widget)
        if place not in ("above", "below"):
            return place
        xdotool("mousemove", "--window", self.id, 2, 2, "click", 4 if place == "above" else 5)
        self.idle()
        return None

    def idle(self):
        """Returns once all before it has been played and drawn. Two presses of an idle key take that long."""
        return self.keys("F9").keys("F9")

    def resize(self, size):
        xdotool("windowsize", self.id, *size)
        wait(f"a frame of {size}", lambda: self.shown["size"] == "%dx%d" % size)

    def shoot(self, name, sizes=SIZES):
        # The log names a screen before it is first drawn.
        self.idle()
        for size in sizes:
            self.resize(size)
            self.shots.take(self.id, f"{self.language}-{name}", size)
        return self

    @property
    def language(self):
        return self.shown["language"]

    def replays(self):
        return sorted((self.folder / "replays").glob("*.tandem"), key=os.path.getmtime)

    def command(self, *arguments):
        return json.loads(run(self.binary, "--json", "--data-dir", self.folder, *arguments))

    def state(self, replay, frame):
        return self.command("replay", "dump", replay, "--frame", frame)


class Shots:
    """Screenshots, each checked for having a picture in it."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)

    def take(self, window, name, size):
        path = self.folder / f"{name}-{size[0]}x{size[1]}.png"
        run("import", "-silent", "-window", window, "-quality", 10, f"PNG24:{path}")
        assert path.stat().st_size > size[0] * size[1] / 60, f"{path} is blank"

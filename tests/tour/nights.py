"""Stops for a game night: the room browser, the queue, the bracket and the view for streaming."""

import json
import subprocess
import zipfile
from contextlib import ExitStack

from desktop import LAYOUT, started, wait
from stops import top_out

USUAL = ["queue_en", "queue_zh", "bracket_en", "bracket_zh"]


def bot(stack, tour, name, *arguments):
    command = [tour.binary, "--json", "--data-dir", tour.folder / name, *arguments, "--headless", "--name", name,
               "--bot-level", 1, "--server", tour.meeting_place, "--ice", "none"]
    return stack.enter_context(started(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))


def next_event(process, name):
    return next(event for event in map(json.loads, process.stdout) if event["event"] == name)


def queue(tour, language):
    with ExitStack() as stack:
        window = stack.enter_context(tour.window("Ann", language))
        host = bot(stack, tour, "<b>Bo", "host", "--queue", "winner-stays", "--level", 20, "--public", "--broadcast")
        room = next_event(host, "room")
        listed = f"listed-{room['room']}"
        window.front().click("join").on("join")
        wait("the listed room", lambda: listed in window.shown)
        window.shoot("room-browser")
        bot(stack, tour, "Cy", "join", room["room"])
        next_event(host, "started")
        window.click(listed).on("watching").shoot("queue-watching", [LAYOUT])
        window.on("result").shoot("queue-turn", [LAYOUT]).click("rematch")
        top_out(window.on("match"))
        window.on("result").click("room").on("room").shoot("queue", [LAYOUT])
        assert "leave-queue" in window.shown
        with tour.window("Di", language, "watch", "--clean", room["broadcast"]) as viewer:
            viewer.front().event("started")
            viewer.on("streaming").play_on(150)
            viewer.shoot("streaming", [LAYOUT])
            assert viewer.event("result")["hash"] in [next_event(host, "result")["hash"] for _ in range(3)]


def bracket(tour, language):
    with ExitStack() as stack:
        window = stack.enter_context(tour.window("Ann", language))
        window.front().click("host go").on("room").click("game-night format format format format")
        window.shoot("game-night").click("ok copy")
        code = wait("the code", lambda: subprocess.getoutput("xclip -out -selection clipboard"))
        guests = [bot(stack, tour, name, "join", code) for name in ["Bo", "Cy", "Di", "方块大师"]]
        wait("five people", lambda: sum("joined" in line for line in window.log) >= len(guests))
        window.click("go")
        wait("the draw", lambda: "export-standings" in window.shown)
        window.shoot("bracket")
        for _ in range(12):
            bouts = [it for it in window.shown if it.startswith("bout-")]
            window.click(f"{max(bouts, key=lambda it: int(it[5:]))} winner-0")
        window.shoot("bracket-later", [LAYOUT]).click("export-standings").says("toast")
        with zipfile.ZipFile(wait("the export", lambda: list(window.folder.glob("tournaments/*.zip")))[0]) as archive:
            assert len(json.loads(archive.read("standings.json"))["standings"]) == 5


def queue_en(tour):
    return queue(tour, "en")


def queue_zh(tour):
    return queue(tour, "zh-CN")


def bracket_en(tour):
    return bracket(tour, "en")


def bracket_zh(tour):
    return bracket(tour, "zh-CN")

"""Stops for a game night: the room browser, the queue, the bracket, streaming, the couch and clips."""

import json
import subprocess
import time
import zipfile
from contextlib import ExitStack

from desktop import LAYOUT, run, started, wait
from stops import top_out

USUAL = ["queue_en", "queue_zh", "bracket_en", "bracket_zh", "party_en", "party_zh"]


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
        window.click(listed).on("spectating").shoot("queue-watching", [LAYOUT])
        window.on("result").shoot("queue-turn", [LAYOUT]).click("back").on("room").shoot("queue").click("go")
        top_out(window.on("match"))
        window.on("spectating")
        with tour.window("Di", language, "watch", "--clean", room["broadcast"]) as viewer:
            viewer.front().event("started")
            time.sleep(6)
            viewer.on("streaming").shoot("streaming", [LAYOUT])
            window.says(viewer.event("result")["hash"])


def bracket(tour, language):
    with ExitStack() as stack:
        window = stack.enter_context(tour.window("Ann", language))
        window.front().click("host go").on("room").click("game-night format-double")
        window.shoot("game-night").click("use copy-code")
        code = wait("the code", lambda: subprocess.getoutput("xclip -out -selection clipboard"))
        guests = [bot(stack, tour, name, "join", code) for name in ["Bo", "Cy", "Di", "方块大师"]]
        wait("five people", lambda: f"person-{len(guests)}" in window.shown)
        window.click("go")
        wait("the draw", lambda: "export-standings" in window.shown)
        window.shoot("bracket")
        awarded = set()
        while bouts := sorted({it for it in window.idle().shown if it.startswith("bout-")} - awarded):
            window.click(bouts[0]).idle().click("winner-0")
            awarded.add(bouts[0])
        window.shoot("bracket-later", [LAYOUT]).click("export-standings").says("toast")
        with zipfile.ZipFile(wait("the export", lambda: list(window.folder.glob("tournaments/*.zip")))[0]) as archive:
            standings = json.loads(archive.read("standings.json"))
        assert standings["finished"] and [it["place"] for it in standings["standings"]] == [1, 2, 3, 4, 5], standings


def queue_en(tour):
    return queue(tour, "en")


def queue_zh(tour):
    return queue(tour, "zh-CN")


def bracket_en(tour):
    return bracket(tour, "en")


def bracket_zh(tour):
    return bracket(tour, "zh-CN")


def party(tour, language):
    """Two join the couch by their keys, play rounds of Tanks, and save a clip."""
    with tour.window("Ann", language) as window:
        window.front().click("play tanks mode-rounds couch").on("couch").keys("period").shoot("couch").click("back")
        window.on("play").shoot("play-couch", [LAYOUT]).click("go").on("match").play_on(60)
        window.keys("d f Left period g").play_on(30)
        window.shoot("rounds", [LAYOUT]).keys("Escape").click("end-game").on("result")
        seats = window.state(window.replays()[-1], window.frame - 15)["seats"]
        assert [seat["shots"] for seat in seats[:2]] == [1, 1], seats[:2]
        window.shoot("result-clip").click("save-clip").on("clip").shoot("clip").click("save-clip")
        clip = wait("the clip", lambda: list(window.folder.glob("clips/*.gif")))[0]
        assert run("identify", "-format", "%m %w", f"{clip}[0]") == "GIF 768"


def party_en(tour):
    return party(tour, "en")


def party_zh(tour):
    return party(tour, "zh-CN")

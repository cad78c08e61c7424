"""Stops for Blocks: handling under real keys, a series, and practice."""

import json
import os
import shutil
import time
from pathlib import Path

from desktop import LAYOUT, run, wait, xdotool
from stops import ADDRESS, top_out

USUAL = ["handling", "first_to_three", "eight_seats", "study_en", "study_zh"]
COUNTDOWN = 120
REPLAYS = Path(__file__).resolve().parents[2] / "replays"


def trace(tour, settings, rows, act):
    """The seat in each frame of what `act` plays on these rows, with no gravity and an instant repeat."""
    board = tour.folder / "board.txt"
    board.write_text(rows)
    options = [word for setting in f"gravity=0 arr=0 {settings}".split() for word in ("--set", setting)]
    with tour.window("Ann", "en", "play", "--mode", "zen", *(["--map", board] if rows else []), *options) as window:
        act(window.front().on("countdown"))
        window.on("match").play_on(15)
        window.keys("Escape").click("end-game").on("result")
        replay = window.replays()[-1]
        frames = range(COUNTDOWN, window.command("replay", "info", replay)["frames"] - 1)
        return [window.state(replay, frame)["seats"][0] for frame in frames]


def hold(window, key, frames=15):
    window.press(1, "keydown", key).play_on(frames)


def column(seat):
    return seat["falling"]["piece"]["x"]


def handling(tour):
    def skate(window):
        window.on("match").keys("Up")
        hold(window, "Down", 0)
        hold(window, "Right")
        xdotool("keyup", "Down", "keyup", "Right")
        window.keys("space")

    for is_on, lines in [("on", 4), ("off", 0)]:
        seats = trace(tour, f"soft_drop=instant prefer_soft_drop={is_on}", "queue I\n" + "#######.##\n" * 4, skate)
        assert seats[-1]["tally"]["lines"] == lines, (is_on, seats[-1]["tally"])

    def cross_over(window):
        hold(window.on("match"), "Left")
        hold(window, "Right")
        xdotool("keyup", "Right")
        window.play_on(15)
        window.keys("space").play_on(15)
        xdotool("keyup", "Left")

    for settings, after_release, after_entry in [("cancel_das=off dcd=0", 0, 0), ("cancel_das=on dcd=6", 10, 6)]:
        seats = trace(tour, settings, "queue TT", cross_over)
        waits = [sum(column(it) == 8 and not it["auto_shift"]["was_held"][1] for it in seats),
                 sum(column(it) == 4 and it["tally"]["pieces"] == 1 for it in seats)]
        assert waits == [after_release, after_entry], (settings, waits)

    first = trace(tour, "", "queue TJ", lambda window: window.keys("x c"))[0]
    assert (first["hold"], first["falling"]["piece"]["facing"]) == ("T", "East"), first

    def restart(window):
        hold(window.on("match"), "Left", 0)
        window.keys("r").on("countdown").on("match").play_on(15)
        xdotool("keyup", "Left")

    assert column(trace(tour, "", "", restart)[1]) <= 1


def first_to_three(tour):
    """Only the loser of a round presses anything, and only while it is played."""
    with tour.window("Ann", "en", "host", "--listen", ADDRESS, "--rules", "league", "--first-to", "3") as host:
        with tour.window("Bo", "zh-CN", "join", host.event("room")["room"]) as guest:
            guest.front().on("room").click("go")
            host.front().idle().click("go")
            for number, loser in enumerate([guest, host, guest, guest], 1):
                loser.event("started", number)
                top_out(loser.on("match").front())
                assert host.event("result", number)["hash"] == guest.event("result", number)["hash"]
                if number == 3:
                    tour.shots.take(guest.on("countdown").id, "zh-CN-match-point", LAYOUT)
            assert host.event("series")["wins"] == guest.event("series")["wins"] == [3, 1]
            host.front().on("result").shoot("series-rounds")


def eight_seats(tour):
    arguments = "play --rules league --bots 7 --bot-level 5 --set teams=on".split()
    with tour.window("Ann", "en", *arguments) as window:
        window.front().on("match").play_on(420)
        window.shoot("eight-seats", [LAYOUT])


def study(tour, language):
    with tour.window("Ann", language) as window:
        window.front().click("play go").on("match").keys("Left Left Left Left space Right Right Right space")
        top_out(window)
        window.on("result").click("review").on("review").click("blunder").shoot("review")
        window.click("editor").on("editor").click("copy").says("toast")
        before = run("xclip", "-out", "-selection", "clipboard")
        window.keys("Escape").on("review").keys("r").on("match").keys("Left Left space").idle().keys("u").says("is_done=true")
        window.keys("h").shoot("retry-hint", [LAYOUT]).keys("Escape").click("editor").on("editor").click("copy")
        copied = run("xclip", "-out", "-selection", "clipboard")
        assert copied == before and copied.startswith("v115@"), (copied, before)
        window.click("editor-clear paste brush-3 board").shoot("editor").click("go").on("match").keys("space r")
        window.shoot("position", [LAYOUT]).keys("Escape").leave_match().click("back confirm").leave_match()
        window.click("back replay").on("viewer")
        window.keys("s").on("study").shoot("study", [LAYOUT]).click("back").idle().click("back").on("result").click("back").on("play")
        assert all(window.command("replay", "verify", it)["complete"] for it in window.replays())

        window.click("mode-cheese go").on("match").shoot("cheese", [LAYOUT])
        window.keys("Escape").leave_match().click("mode-survival")
        for _ in range(2):
            top_out(window.click("go").on("match"))
            window.on("result").shoot("result-survival", [LAYOUT]).keys("Escape")
        window.click("mode-finesse go").on("match").keys("Left Left Left Left Right Left space").shoot("finesse", [LAYOUT])
        window.keys("Escape").leave_match().click("back records progress mode").shoot("progress", [LAYOUT])
        window.click("back replays more-1 star title").write("Best one").keys("Return").on("replays").shoot("library")
        window.click("filter starred").shoot("filter", [LAYOUT]).says("entries=1 ")
        window.click("done disk-use cap").shoot("disk-use", [LAYOUT]).click("save")
        assert "max_megabytes = 10" in (window.folder / "settings.toml").read_text(encoding="utf-8")


def study_en(tour):
    return study(tour, "en")


def study_zh(tour):
    return study(tour, "zh-CN")


def timed(window, act, line):
    """The seconds until the log has `line`, and the frames' work meanwhile."""
    first, began = len(window.log), time.monotonic()
    act()
    wait(line, lambda: any(line in it for it in window.log[first:]))
    seconds = time.monotonic() - began
    window.keys("F9")
    times = sorted(int(it.split("work_us=")[1]) for it in window.log[first:] if "work_us=" in it)
    return (f"{seconds:.2f} s, {len(times)} frames, work median {times[len(times) // 2]} us, "
            f"99th percentile {times[len(times) * 99 // 100]} us, most {times[-1]} us")


def practice_figures(tour):
    """Not a test: the review of a three-minute duel, and a library of 20,000 replays."""
    duel, lines = tour.folder / "duel.tandem", []
    arguments = "play --headless --bots 1 --bot-level 4 --seed 1 --frames 10920 --set garbage=25 --record".split()
    run(tour.binary, "--data-dir", tour.folder, *arguments, duel)
    began = time.monotonic()
    pieces = json.loads(run(tour.binary, "--json", "replay", "review", duel))["pieces"]
    lines.append(f"command, {pieces} pieces: {time.monotonic() - began:.2f} s")
    with tour.window("Ann", "en", "replay", "play", duel, log="trace", fps=60) as window:
        window.front().on("viewer").keys("s").on("study")
        lines.append("window: " + timed(window, lambda: window.click("review"), "reviewed"))
    folder, kept = tour.folder / "library", sorted(REPLAYS.glob("*.tandem"))
    os.makedirs(folder / "replays")
    for number in range(20_000):
        shutil.copy(kept[number % len(kept)], folder / "replays" / f"{number}.tandem")
    with tour.window("Ann", "en", log="trace", fps=60, folder=folder) as window:
        window.front()
        lines.append("first indexing: " + timed(window, lambda: window.click("replays"), "unread=0"))
        lines.append("opening: " + timed(window.click("back"), lambda: window.click("replays"), "unread=0"))
        lines.append("filtering: " + timed(window.click("filter"), lambda: window.click("game"), "listed"))
        lines.append("searching: " + timed(window.click("search"), lambda: window.write("x"), "entries=0"))
    return "\n" + "\n".join(lines)

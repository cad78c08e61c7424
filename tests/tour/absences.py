"""The stops at which somebody drops out of a match, or shares a data folder."""

import subprocess

from desktop import LAYOUT, frozen, started, wait
from stops import LONG_NAME, top_out

USUAL = ["crash", "given_up", "stand_in", "one_folder"]
SOME_SIZES = [(800, 600), LAYOUT]
THREE_PIECES = "Left Left Left space Right Right Right Right space space"


def begin(host, guest):
    guest.front().on("room").click("go")
    host.front().on("room")
    wait("the start", lambda: host.click("go").shown["screen"] != "room")
    host.on("match")


def drop_pieces(*windows):
    for window in windows:
        window.front().on("match").keys(THREE_PIECES).play_on(30)


def played_out(*windows):
    """All have simulated the match to one hash, which their whole replays give too."""
    results = [window.on("result").result() for window in windows]
    for window in windows:
        verdict = window.command("replay", "verify", window.replays()[-1])
        assert verdict["complete"], verdict
        results.append((verdict["frames"], verdict["hash"]))
    assert len(set(results)) == 1, results
    return results[0]


def pieces(window, frame):
    return [seat["tally"]["pieces"] for seat in window.state(window.replays()[-1], frame)["seats"] if seat]


def crash(tour):
    """A window is killed in mid-match, and comes back from the main menu."""
    with tour.window("Ann", "en", "host") as host:
        room = host.event("room")["room"]
        with tour.window("Bo", "zh-CN", "join", room, "--name", "小波") as guest:
            begin(host, guest)
            drop_pieces(guest, host)
        host.on("stalled", "waiting").keys("space space").on("waiting").says("chat: 小波")
        stopped_at = host.frame
        wait("the buttons", lambda: "stop-waiting" in host.shown)
        host.shoot("waiting", SOME_SIZES)
        with tour.window("Cy", "zh-CN", "watch", room) as spectator:
            spectator.front().on("spectating").says("chat: 小波")
            spectator.keys("End Right").shoot("spectating-wait", [LAYOUT])
        with tour.window("Bo", "zh-CN", folder=guest.folder) as guest:
            guest.front().on("menu").shoot("menu-rejoin", SOME_SIZES).keys("Return").on("resuming", "match")
            host.says("小波 is back")
            resumed_at = host.on("match").play_on(30)
            drop_pieces(guest)
            top_out(host.front())
            frames, final = played_out(host, guest)
            assert len(guest.replays()) == 1, "the match goes on in the file that it began in"
            counts = [pieces(guest, frame) for frame in (stopped_at, resumed_at, frames)]
            assert counts[:2] == [[3, 3]] * 2, f"keys pressed during the wait dropped pieces: {counts}"
            assert counts[2][1] >= 6, counts

            host.keys("Escape").on("room").click("back confirm").on("menu")
            guest.says("成为了主机")
            guest.front().shoot("result-returner", [LAYOUT]).keys("Escape").on("room")
            wait("the controls", lambda: "add-bot" in guest.shown)
            assert "rejoin" not in host.shown, "whoever has left is not asked back"
    return f"{frames} frames, hash {final}"


def given_up(tour):
    """Stop waiting, the interrupted result, and playing on from it in the room and from the viewer."""
    with tour.window("Ann", "zh-CN", "host") as host:
        with tour.window(LONG_NAME, "en", "join", host.event("room")["room"]) as guest:
            begin(host, guest)
            drop_pieces(guest, host)
            with frozen(guest.process):
                for _ in range(100):
                    if host.keys("Down Right space").shown["screen"] == "waiting":
                        break
                host.keys("Down Right space Right space Escape Down Right space")
                assert host.shown["screen"] == "waiting", "a key of the game stopped the wait"
                wait("the buttons", lambda: "stop-waiting" in host.shown)
                host.shoot("waiting", [LAYOUT]).keys("Right Return").on("ending", "interrupted")
                host.shoot("interrupted-banner", [LAYOUT]).on("interrupted").shoot("interrupted", SOME_SIZES)
                cut, stopped_at = host.replays()[-1], host.result()[0]
                assert host.event("result")["outcome"] == "interrupted"
            guest.front().on("interrupted").shoot("interrupted", [LAYOUT])
            assert "play-on" not in guest.shown
            host.front().click("play-on").on("room").shoot("room-play-on", [LAYOUT])
            guest.front().on("room").shoot("room-play-on", [LAYOUT])
            begin(host, guest)
            drop_pieces(guest)
            top_out(host.front())
            frames, final = played_out(host, guest)
            assert guest.state(guest.replays()[-1], stopped_at)["seats"] == host.state(cut, stopped_at)["seats"]
            assert pieces(guest, frames)[1] >= pieces(guest, stopped_at)[1] + 3

            guest.front().keys("Escape").on("room").click("back confirm").on("menu").click("replays").on("replays")
            guest.keys("Down").shoot("replays-interrupted", [LAYOUT]).click("replay-1").on("viewer")
            guest.keys("End").shoot("viewer-interrupted", SOME_SIZES).click("play-from").on("play-from")
            guest.shoot("play-from", SOME_SIZES).click("play-on").on("play-on")
            guest.shoot("play-on", SOME_SIZES).click("go").on("room").click("person-0")
            wait("the dialog", lambda: "sit-here" in guest.shown)
            guest.click("sit-here").shoot("room-open-seat", SOME_SIZES).click("go").on("match")
            top_out(guest)
            seats = guest.on("result").command("replay", "info", guest.replays()[-1])["seats"]
            assert seats[0]["name"].startswith("Wolfgang") and guest.result()[0] > stopped_at, seats
    return f"from frame {stopped_at} to {frames}, hash {final}"


def stand_in(tour):
    """The host of three is killed. A bot stands in, and the others finish the match."""
    def bot(name, *arguments):
        return started(tour.binary, "--data-dir", tour.folder / name, *arguments, "--headless", "--name", name,
                       "--bot-level", 1, "--server", tour.meeting_place, "--ice", "none", stdout=subprocess.DEVNULL)

    room = "7KQ2M-X9TB4"
    with bot("Ann", "host", "--players", 3, "--room", room) as host, tour.window("Bo", "en") as window:
        window.front().click("join").on("join").write(room).keys("Return").on("room").click("go")
        with bot("Cy", "join", room):
            drop_pieces(window)
            host.kill()
            window.says("Bo is the host now")
            lost_at = window.on("match").play_on(30)
            window.says("chat: Ann")
            window.shoot("stand-in", SOME_SIZES).play_on(240)
            top_out(window)
            window.keys("Escape").click("end-game confirm") if window.shown["screen"] == "match" else None
            frames, final = played_out(window)
            assert pieces(window, frames)[0] > pieces(window, lost_at)[0], "the stand-in placed pieces"
    return f"{frames} frames, hash {final}"


def one_folder(tour):
    """Two windows on one data folder play each other."""
    with tour.window("Ann", "en", "host") as host:
        with tour.window("Ann", "en", "join", host.event("room")["room"], folder=host.folder) as guest:
            begin(host, guest)
            drop_pieces(guest)
            top_out(host.front())
            frames, final = played_out(host, guest)
            assert len(host.replays()) == 2 and min(pieces(host, frames)) >= 3
        host.keys("Escape").on("room").says("chat: Ann 2 ")
        wait("the absence", lambda: [line for line in host.log if "The seat is kept" in line])
        host.shoot("room-away", SOME_SIZES)
    return f"{frames} frames, hash {final}"

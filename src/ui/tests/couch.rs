//! Four at one machine, a party's playlist, and clips.

use super::audit::Audit;
use super::*;
use crate::replay::Replay;
use crate::room::Wish;
use crate::sim::Input;
use crate::store::profile::Profiles;
use crate::store::settings::Control;
use crate::ui::input::{Device, Press};

fn tap_pad(user: &mut User, pad: usize, button: &str) {
    let (device, control) = (Device::Pad(pad), Control::pad_button(button).unwrap());
    let press = Press { device, control, repeat: false, shift: false, command: false };
    user.send([InputEvent::Press(press), InputEvent::Release(device, control)]);
}

fn has_pressed(replay: &Replay, seat: usize) -> bool {
    (0..replay.frames()).any(|frame| replay.inputs(frame).unwrap()[seat] != Input::NONE)
}

#[test]
fn two_at_the_keys_and_two_on_pads_play_a_remote_host_and_each_has_the_match_in_their_records() {
    let (mut audit, mut ann) = (Audit::default(), User::named("Ann"));
    let host = ann.befriend("Host");
    ann.as_friend(host, |host| host.host("blocks"));
    ann.follow_link(Wish::Play { ready: false });
    ann.wait_for("room");
    ann.click("couch");
    audit.check(&mut ann, "couch-empty");
    ann.tap("Period");
    [2, 0].into_iter().for_each(|pad| tap_pad(&mut ann, pad, "South"));
    ann.click("fourth_name");
    (0..10).for_each(|_| ann.tap("Backspace"));
    ann.write("Host");
    ann.tap("Enter");
    ann.click("das");
    audit.check(&mut ann, "couch-full");
    ann.click("back");
    ann.pass(1.0);
    audit.check(&mut ann, "couch-room");
    ann.click("go");
    ann.as_friend(host, |host| host.click("go"));
    ann.wait_for("match");
    // Seat by seat, so that each post is seen to play its own.
    for _ in 0..40 {
        ann.tap("Space RightShift");
        tap_pad(&mut ann, 2, "DPadUp");
    }
    assert_eq!(ann.screen(), "match");
    let so_far = ann.replays().remove(0);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|seat| has_pressed(&so_far, seat)),
        [false, true, true, true, false]
    );
    (0..40).for_each(|_| tap_pad(&mut ann, 0, "DPadUp"));
    ann.wait_for("result");
    audit.check(&mut ann, "couch-result");

    let (ours, theirs) =
        (ann.replays().remove(0), ann.as_friend(host, |host| host.replays().remove(0)));
    assert!(ours.result.is_some() && ours.result == theirs.result);
    let seats = &ours.setup().seats;
    assert!(
        seats
            .iter()
            .map(|it| it.name.as_str())
            .eq(["Host", "Ann", "player 2", "player 3", "Host 2"])
    );
    assert_eq!([1, 2, 3, 4].map(|seat| seats[seat].values.is_empty()), [true, true, true, false]);
    let mut profiles = Profiles::at(&ann.shell.app.data_dir);
    for name in ["Ann", "player 2", "player 3", "Host"] {
        assert_eq!(profiles.load(&crate::sim::Name::new(name)).history.len(), 1, "{name}");
    }
    ann.click("back back confirm");
    ann.as_friend(host, |host| {
        host.click("back");
        host.reads("Seats 1/8");
    });
    audit.finish();
}

#[test]
fn two_at_one_machine_can_be_a_team_against_bots() {
    let mut user = User::named("Ann");
    user.click("play treasure");
    user.share_keyboard();
    user.click("team-2 go");
    user.wait_for("match");
    let teams =
        Vec::from_iter(user.replays()[0].setup().seats.iter().map(|seat| seat.team.unwrap()));
    assert_eq!(teams, [0, 0, 1, 1]);
}

#[test]
fn a_playlist_moves_on_to_its_next_game_and_keeps_the_score() {
    let (mut audit, mut ann) = (Audit::default(), User::named("Ann"));
    ann.host("tanks");
    ann.click("game mode-rounds playlist blocks playlist use");
    let bob = ann.invite("Bob", Wish::Play { ready: true });
    audit.check(&mut ann, "playlist-room");
    ann.click("go");
    ann.wait_for("match");
    ann.as_friend(bob, User::top_out);
    ann.wait_for("result");
    ann.reads("Playlist: Tanks");
    audit.check(&mut ann, "playlist-result");
    ann.as_friend(bob, |bob| bob.click("rematch"));
    ann.click("rematch");
    ann.wait_for("match");
    assert!(ann.replays().iter().any(|it| it.setup().options.mode == "rounds"));
    ann.tap("Escape");
    ann.click("end-game confirm");
    ann.wait_for("result");
    ann.reads("Ann 1 - 1 Bob");
    audit.finish();
}

#[test]
fn a_clip_is_saved_from_the_result_and_offered_in_the_viewer() {
    let (mut audit, mut user) = (Audit::default(), User::named("Ann"));
    user.click("play go");
    user.wait_for("match");
    user.top_out();
    user.click("save-clip");
    audit.check(&mut user, "clip");
    user.click("save-clip");
    user.wait_for("clip");
    let file = user.shell.app.data_dir.clips().read_dir().unwrap().next().unwrap().unwrap();
    let mut decoder =
        gif::DecodeOptions::new().read_info(std::fs::File::open(file.path()).unwrap()).unwrap();
    let delays =
        std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|it| u32::from(it.delay)));
    let frames = user.replays()[0].frames().min(360);
    assert_eq!(delays.sum::<u32>(), frames.div_ceil(3) * 5);
    user.click("back replay clip");
    assert_eq!(user.screen(), "clip");
    audit.finish();
}

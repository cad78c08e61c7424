use tandem_core::sim::{Bot, Ending, FRAMES_PER_SECOND, Rng, StatValue};

use super::button::*;
use super::garbage::misbehave;
use super::*;
use crate::blocks::bot::BlocksBot;
use crate::blocks::garbage::{TRAVEL_FRAMES, Travelling};
use crate::blocks::royale::order::Order;
use crate::blocks::royale::{Aim, Royale, Sight, Standing};

impl Table {
    fn royale(&self) -> &Royale {
        self.game.royale.as_ref().unwrap()
    }

    fn sight(&self, seat: u8) -> Sight {
        self.royale().sights[usize::from(seat)]
    }

    fn standing(&self, seat: u8) -> Standing {
        self.royale().standings[usize::from(seat)]
    }

    fn press(&mut self, seat: u8, buttons: &[Button]) {
        let mut inputs = vec![Input::NONE; usize::from(seat) + 1];
        for presses in buttons.chunks(4) {
            inputs[usize::from(seat)] = taps(presses);
            self.step_all(&inputs);
        }
    }

    fn pick(&mut self, seat: u8, target: u8) {
        self.press(seat, &Order::Pick(target).presses());
    }

    /// It has arrived when this returns.
    fn quad(&mut self, seat: u8) {
        self.game.player_mut(seat).streak = Default::default();
        self.arrange_clear(seat, 4);
        self.press(seat, &[HARD_DROP]);
        self.wait(TRAVEL_FRAMES);
    }

    /// Everybody knows of it when this returns.
    fn knock_out(&mut self, victor: u8, victim: u8) {
        self.game.player_mut(victim).last_attacker = victor;
        self.game.depart(victim, &mut self.cues);
        self.wait(TRAVEL_FRAMES + 1);
    }

    fn pending(&self) -> Vec<u32> {
        self.game.players().map(|it| it.1.pending.lines()).collect()
    }

    fn stat(&self, seat: u8, name: &str) -> u64 {
        match self.game.stats(seat).iter().find(|it| it.name == name).unwrap().value {
            StatValue::Count(value) | StatValue::Gauge(value) | StatValue::Hundredths(value) => {
                value
            }
        }
    }
}

/// All aim at the last seat, and that at the one before it. Attacks start at their usual strength.
fn field(seats: u8) -> Table {
    let mut table = Table::with("royale", "modern", seats.into(), "gravity=0 garbage=200");
    (0..seats).for_each(|seat| table.pick(seat, seats - 1 - u8::from(seat == seats - 1)));
    table.wait(TRAVEL_FRAMES);
    table
}

#[test]
fn any_board_and_any_aim_can_be_ordered() {
    let mut table = Table::with("royale", "modern", 99, "gravity=0");
    for target in 1..99 {
        table.pick(0, target);
        assert_eq!((table.sight(0).aim, table.sight(0).target), (Aim::Picked, target));
    }
    table.pick(0, 0);
    assert_eq!(table.sight(0).target, 98);
    for aim in Aim::CHOICES {
        // An order that was cut short spoils no later one.
        table.press(0, &Order::Pick(7).presses()[..3]);
        table.press(0, &Order::Aim(aim).presses());
        assert_eq!(table.sight(0).aim, aim);
    }
}

#[test]
fn the_buttons_go_through_the_aims_and_round_the_rivals() {
    let mut table = Table::with("royale", "modern", 6, "teams=2");
    table.pick(0, 1);
    let targets = [NEXT_TARGET, NEXT_TARGET, NEXT_TARGET, PREVIOUS_TARGET].map(|button| {
        table.tap(button);
        table.sight(0).target
    });
    assert_eq!(targets, [3, 5, 1, 5]);
    let aims = [(); 4].map(|()| {
        table.tap(NEXT_AIM);
        table.sight(0).aim
    });
    assert_eq!(aims, Aim::CHOICES);
}

#[test]
fn each_aim_finds_its_board() {
    let mut table = field(6);
    table.knock_out(2, 1);
    table.game.player_mut(3).receive(9);
    table.pick(4, 0);
    table.wait(TRAVEL_FRAMES);
    for (aim, target) in [(Aim::Badges, 2), (Aim::KnockOuts, 3), (Aim::Attackers, 4)] {
        table.press(0, &Order::Aim(aim).presses());
        assert_eq!(table.sight(0).target, target, "{aim:?}");
    }
    table.pick(0, 3);
    table.knock_out(3, 3);
    assert!(table.sight(0).aim == Aim::Random && [2, 4, 5].contains(&table.sight(0).target));
}

#[test]
fn a_knock_out_passes_on_the_victims_points_and_one_more() {
    let mut table = field(40);
    table.pick(0, 1);
    table.quad(0);
    table.game.depart(1, &mut table.cues);
    table.wait(TRAVEL_FRAMES);
    assert_eq!(table.standing(0).points, 0);
    table.wait(1);
    assert_eq!((table.standing(0).points, table.stat(0, "knock_outs")), (1, 1));
    table.knock_out(2, 0);
    assert_eq!((table.standing(2).points, table.stat(2, "badges")), (2, 1));
    let badges = [1, 2, 5, 6, 13, 14, 29, 30, 98].map(|points| {
        let mut standing = table.standing(2);
        standing.points = points;
        standing.badges()
    });
    assert_eq!(badges, [0, 1, 1, 2, 2, 3, 3, 4, 4]);
    table.quad(2);
    assert_eq!(table.pending()[39], 5);
}

#[test]
fn a_seat_that_is_ganged_up_on_hits_back_harder_and_at_all() {
    for (seats, lines) in [(2, 4), (3, 5), (4, 7), (5, 9), (6, 11), (7, 13), (9, 13)] {
        let (mut table, last) = (field(seats), seats - 1);
        table.press(last, &Order::Aim(Aim::Attackers).presses());
        table.quad(last);
        assert_eq!(table.pending(), [vec![lines; last.into()], vec![0]].concat());
    }
}

#[test]
fn gravity_and_garbage_grow_as_the_field_thins() {
    let mut table = field(10);
    assert_eq!(table.game.level(0), 1);
    (1..=6).for_each(|seat| table.knock_out(seat, seat));
    table.quad(0);
    assert_eq!((table.game.level(0), table.pending()[9]), (3, 6));
}

#[test]
fn a_place_is_known_at_once_and_a_team_shares_one() {
    let mut table = field(5);
    let leave = |table: &mut Table, seats: &[u8]| {
        seats.iter().for_each(|&seat| table.game.depart(seat, &mut table.cues));
        table.wait(1);
        Vec::from_iter(table.game.players().map(|it| table.stat(it.0, "place")))
    };
    assert_eq!(leave(&mut table, &[3]), [4, 4, 4, 5, 4]);
    assert_eq!(leave(&mut table, &[0, 1]), [4, 4, 2, 5, 2]);
    assert_eq!(leave(&mut table, &[4]), [4, 4, 1, 5, 2]);

    let mut table = Table::with("royale", "modern", 6, "teams=3");
    assert_eq!(leave(&mut table, &[0, 1, 4]), [2, 3, 2, 2, 3, 2]);
    assert_eq!(leave(&mut table, &[2, 5]), [1, 3, 2, 1, 3, 2]);
    assert_eq!(table.game.ending(), Some(Ending::Win([0, 3].into_iter().collect())));
}

fn bots(setup: &Setup, level: u8) -> impl FnMut(&Blocks) -> Vec<Input> + use<> {
    let seats = 0..setup.seats.len() as u8;
    let mut bots = Vec::from_iter(seats.map(|seat| BlocksBot::new(setup, seat, level)));
    move |game| bots.iter_mut().map(|bot| bot.input(game)).collect()
}

/// All that a seat has and reads, but for its attacks under way, which a rival's attack can meet.
fn own_side(game: &Blocks, seat: u8) -> (Player, Sight, Vec<Standing>, Rules) {
    let (mut player, royale) = (*game.player(seat), game.royale.as_ref().unwrap());
    player.travelling = Travelling::default();
    (player, royale.sights[usize::from(seat)], royale.standings.clone(), game.rules)
}

/// From every few frames of bots' matches, the others' next window goes another way: they mash
/// keys, change targets, are handed quads or leave.
#[test]
fn no_wrong_prediction_of_the_others_changes_your_board() {
    let (mut compared, mut arrivals, mut knock_outs) = (0, 0, 0);
    for (seed, seats, rules, teams, window) in [
        (1, 99, "modern", "off", 40),
        (2, 21, "league", "3", 40),
        (3, 12, "league", "off", 19),
        (4, 7, "classic", "off", 32),
    ] {
        let mut setup =
            setup_with("royale", rules, seats, &format!("garbage=400 bot_pace=3 teams={teams}"));
        (setup.seed, setup.window_frames) = (seed, window);
        let (mut table, mut bots) = (Table::of(&setup), bots(&setup, 2));
        let (mut rng, mut astray) = (Rng::new(seed, 0), Vec::new());
        while table.game.ending().is_none() && table.game.frame < 2400 {
            if table.game.frame.is_multiple_of(7) {
                let other = Table { game: table.game.clone(), cues: Cues::default() };
                astray.push((other, rng.below(seats as u32) as u8, table.game.frame));
            }
            let inputs = bots(&table.game);
            table.step_all(&inputs);
            for (other, own, _) in &mut astray {
                let mut inputs = inputs.clone();
                for rival in (0..seats as u8).filter(|seat| seat != own) {
                    inputs[usize::from(rival)] = misbehave(other, rival, &mut rng);
                }
                other.step_all(&inputs);
                assert_eq!(own_side(&other.game, *own), own_side(&table.game, *own), "seed {seed}");
                let events = other.cues.as_slice().iter().filter(|cue| cue.seat == *own);
                let is_arrival = |it: &CueKind| matches!(it, CueKind::Arrive { .. });
                arrivals += events.filter_map(CueKind::of).filter(is_arrival).count();
                compared += 1;
            }
            astray.retain(|(other, _, from)| {
                other.game.frame <= from + u32::from(window) && other.game.ending().is_none()
            });
        }
        knock_outs += table.royale().standings.iter().map(|it| it.knock_outs).sum::<u8>();
    }
    assert!(
        compared > 20_000 && arrivals > 30 && knock_outs > 40,
        "{compared} frames, {arrivals} arrivals, {knock_outs} knock-outs"
    );
}

/// In seconds, with the seats that were left after each minute.
fn length_of_match(rules: &str, level: u8, seed: u64) -> (u32, Vec<usize>) {
    let setup = setup("royale", rules, 99, seed);
    let (mut table, mut bots, mut left) = (Table::of(&setup), bots(&setup, level), Vec::new());
    while table.game.ending().is_none() {
        let inputs = bots(&table.game);
        table.step_all(&inputs);
        if table.game.frame.is_multiple_of(60 * FRAMES_PER_SECOND) {
            left.push(table.game.players().filter(|it| it.1.is_playing()).count());
        }
    }
    (table.game.frame / FRAMES_PER_SECOND, left)
}

#[test]
#[ignore = "takes a minute without --release"]
fn ninety_nine_bots_finish_in_about_five_minutes() {
    let (seconds, left) = length_of_match("modern", 3, 1);
    println!("{seconds} s, with {left:?} left after each minute");
    assert!((240..360).contains(&seconds) && left[0] > 60, "{seconds} s, {left:?}");
}

#[test]
fn only_a_royale_adds_to_the_bytes_of_a_state() {
    for (mode, seats) in [("versus", 8), ("royale", 99)] {
        let game = Table::new(mode, "modern", seats).game;
        let bytes = postcard::to_allocvec(&game).unwrap();
        let without = postcard::to_allocvec(&(game.seats, game.rules, game.frame)).unwrap();
        assert_eq!(bytes == without, mode == "versus");
        assert_eq!(postcard::from_bytes::<Blocks>(&bytes).unwrap(), game);
    }
}

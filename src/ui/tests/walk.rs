//! Seeded walks through the screens. They prefer what they have not pressed yet, so a new screen
//! gets walked, and its layout checked, with no test of its own.
//!
//! Wherever there is something to choose, they also look round and go back, which must change nothing.
//!
//! `WALKS=200` takes more of them, and `TANDEM_SEED=37` repeats one.

use std::collections::{BTreeMap, BTreeSet};

use super::audit::{Audit, long_name};
use super::*;
use crate::room::Wish;
use crate::sim::Rng;
use crate::ui::input::TouchPhase;
use crate::ui::menu::MainMenu;

const STEPS: usize = 500;
const BROWSING_STEPS: usize = 15;
const KEYS: [&str; 22] = [
    "Enter",
    "Enter",
    "Escape",
    "Escape",
    "Tab",
    "Up",
    "Down",
    "Left",
    "Right",
    "Space",
    "Backspace",
    "Delete",
    "R",
    "T",
    "PageDown",
    "End",
    "South",
    "East",
    "Start",
    "West",
    "DPadDown",
    "DPadRight",
];
/// They have keys, and need no widgets.
const PLAYING: [&str; 6] = ["countdown", "match", "resuming", "ending", "stalled", "waiting"];

struct Walk {
    user: User,
    rng: Rng,
    /// How often each widget of each screen has been pressed.
    pressed: BTreeMap<String, u32>,
    audited: BTreeSet<String>,
    has_typed: bool,
}

impl Walk {
    fn below(&mut self, count: usize) -> usize {
        self.rng.below(count as u32) as usize
    }

    fn dialog(&self) -> Option<String> {
        self.user.shell.focus().dialog().map(str::to_owned)
    }

    fn ids(&self) -> Vec<String> {
        self.user.shell.focus().widgets().iter().map(|widget| widget.id.clone()).collect()
    }

    /// Rows that differ only in a number count as one.
    fn kind(&self, id: &str) -> String {
        let stem = id.strip_suffix(|it: char| it.is_ascii_digit()).map_or(id, |_| "row");
        format!("{} {} {stem}", self.user.screen(), self.dialog().is_some())
    }

    fn least_pressed(&mut self) -> Option<String> {
        let ids = self.ids();
        let luck: Vec<_> = ids.iter().map(|_| self.below(100)).collect();
        // The way out comes when all else here has had its turn.
        let rank = |id: &String| {
            2 * self.pressed.get(&self.kind(id)).unwrap_or(&0) + u32::from(id == "back")
        };
        let id = ids.iter().zip(luck).min_by_key(|(id, luck)| (rank(id), *luck))?.0.clone();
        *self.pressed.entry(self.kind(&id)).or_default() += 1;
        Some(id)
    }

    /// Gives what was done.
    fn act(&mut self) -> String {
        let anywhere =
            self.user.size * vec2(self.below(1000) as f32, self.below(1000) as f32) / 1000.0;
        let roll = self.below(100);
        let aimed = (roll < 60).then(|| self.least_pressed()).flatten();
        let at =
            aimed.as_ref().map_or(anywhere, |id| self.user.reveal_if_there(id).unwrap_or(anywhere));
        let is_on_field = self.user.shell.focus().is_on_field();
        match roll {
            ..45 | 60..65 => self.user.press_at(at),
            45..60 | 65..68 => {
                self.user.press_at(at);
                if self.user.shell.is_open() {
                    self.user.press_at(at);
                }
            }
            68..72 => {
                let moves = [
                    (TouchPhase::Started, at),
                    (TouchPhase::Moved, self.user.size / 2.0),
                    (TouchPhase::Ended, self.user.size / 2.0),
                ];
                moves.into_iter().for_each(|(phase, at)| self.user.frame([finger(0, phase, at)]));
            }
            72..76 => {
                self.has_typed |= is_on_field;
                self.user.write("W");
            }
            76..79 => self.user.pass(3.0),
            _ => {
                let key = KEYS[self.below(KEYS.len())];
                self.has_typed |=
                    is_on_field && ["Backspace", "Delete", "West", "South"].contains(&key);
                self.user.tap(key);
                return key.to_owned();
            }
        }
        format!("{roll} {aimed:?} at {at}")
    }

    fn step(&mut self, audit: &mut Audit, label: &str) {
        let (app, before) = (&self.user.shell.app, self.user.shell.describe());
        let (settings, was_in_room, dialog) =
            (app.settings.clone(), app.activity.is_in_room, self.dialog());
        app.language().select();
        let was_asked = dialog == Some(tr!("leave-ask"));
        let deed = format!("{label}: {} on {before}", self.act());
        self.user.pass(0.4);
        let app = &self.user.shell.app;
        assert!(app.activity.is_in_room || !was_in_room || was_asked, "the room is lost by {deed}");
        assert!(
            app.settings.bindings == settings.bindings || dialog.is_some(),
            "a key is lost by {deed}"
        );
        assert!(app.settings.name == settings.name || self.has_typed, "the name is lost by {deed}");
        self.has_typed &=
            app.settings.name == settings.name || self.user.shell.focus().is_on_field();
        if !self.user.shell.is_open() {
            assert!(!app.is_in_page() && before.contains(" quit@"), "closed by {deed}");
            self.reopen();
        }
        if self.ids().is_empty() {
            // The frame in which a screen turns into another has no widgets.
            self.user.send([]);
        }
        let (screen, ids) = (self.user.screen(), self.ids());
        assert!(!self.user.text().is_empty(), "blank after {deed}");
        assert!(
            !ids.is_empty() || PLAYING.contains(&screen.as_str()),
            "nothing to press on {screen} after {deed}"
        );
        let kinds = BTreeSet::from_iter(ids.iter().map(|id| self.kind(id)));
        if self.audited.insert(format!("{kinds:?}")) {
            audit.check(&mut self.user, &format!("{label}-{:02}-{screen}", self.audited.len()));
        }
    }

    /// What a look round must leave as it was: the settings, the couch, the data folder, this
    /// screen, and what the one behind `way` opens on.
    fn lasting(&mut self, way: &str) -> String {
        let text = |user: &User| {
            let inked = user.frame.inked.borrow();
            let steady = inked.iter().filter(|it| !it.is_passing && !it.text.contains(" ms "));
            Vec::from_iter(steady.map(|it| it.text.clone()))
        };
        // A finger is shown no keys.
        let uses_touch = std::mem::take(&mut self.user.shell.app.uses_touch);
        self.user.send([]);
        self.user.click(way);
        let there = text(&self.user);
        self.user.tap("Escape");
        self.user.pass(0.4);
        let here = text(&self.user);
        self.user.shell.app.uses_touch = uses_touch;
        self.user.send([]);
        let App { settings, couch, data_dir, .. } = &self.user.shell.app;
        let files = [data_dir.settings_file(), data_dir.couch(), data_dir.last_choices()];
        format!(
            "{here:?}\n{there:?}\n{settings:?} {couch:?} {:?}",
            files.map(|it| std::fs::read(it).ok())
        )
    }

    /// Opens a place to choose in, tries whatever is there short of saying yes, and goes back.
    fn browse(&mut self, way: &str, label: &str) {
        const DECIDING: [&str; 11] = [
            "go",
            "use",
            "back",
            "cancel",
            "lesson",
            "editor",
            "couch",
            "stream",
            "name",
            "preset-name",
            "preset-delete",
        ];
        let (home, before, mut deeds) = (self.user.screen(), self.lasting(way), Vec::new());
        self.user.click(way);
        for _ in 0..BROWSING_STEPS {
            let mut choices = self.ids();
            choices.retain(|id| !DECIDING.contains(&id.as_str()));
            choices.extend(["Left", "Right", "Up", "Down"].map(str::to_owned));
            let choice = choices.swap_remove(self.below(choices.len()));
            if KEYS.contains(&choice.as_str()) {
                self.user.tap(&choice)
            } else {
                self.user.click(&choice)
            }
            deeds.push(choice);
        }
        for _ in 0..3 {
            if self.user.screen() != home || self.dialog().is_some() {
                self.user.tap("Escape");
            }
        }
        self.user.pass(1.0);
        assert_eq!(self.lasting(way), before, "{label}: changed under {way} by {deeds:?}");
    }

    fn browse_all(&mut self, label: &str) {
        match self.user.screen().as_str() {
            "menu" => ["play", "host"].into_iter().for_each(|way| self.browse(way, label)),
            "room" => {
                ["game", "game-night", "more"].into_iter().for_each(|way| self.browse(way, label))
            }
            _ => {}
        }
    }

    fn reopen(&mut self) {
        self.user.shell.open(Box::new(MainMenu::default()));
        self.user.send([]);
    }

    /// With the buttons that say so, or else with Escape.
    fn go_home(&mut self) {
        let mut trail = BTreeSet::new();
        for _ in 0..60 {
            trail.insert(format!("{} {:?}", self.user.shell.describe(), self.dialog()));
            let questions =
                ["leave-ask", "end-game-ask", "editor-leave-ask"].map(|key| Some(tr!(key)));
            let (ids, is_asked) = (self.ids(), questions.contains(&self.dialog()));
            let ways = [
                "end-game",
                "leave-game",
                "leave-room",
                "stop-waiting",
                if is_asked { "confirm" } else { "" },
            ];
            match ways.into_iter().find(|way| ids.iter().any(|id| id == way)) {
                _ if self.user.screen() == "menu" => return,
                Some(way) => self.user.click(way),
                None => self.user.tap("Escape"),
            }
            self.user.pass(0.5);
        }
        panic!("a dead end among {trail:#?}");
    }
}

/// Gives the screens that it came by. A third start in a room as its host, a third as a guest,
/// and some on a result, since few matches last until theirs.
fn walk(seed: u64, audit: &mut Audit) -> BTreeSet<String> {
    let language = ["en", "zh-CN"][seed as usize / 2 % 2];
    let mut user = User::with_settings(&format!(
        "language = '{language}'\nname = '{}'",
        long_name(seed as usize % 2)
    ));
    if seed % 2 == 1 {
        user = user.in_page();
        (user.size, user.shell.app.uses_touch) = (UPRIGHT, true);
        user.send([]);
    }
    if seed % 3 == 1 {
        user.host("blocks");
        user.invite(&long_name(3), Wish::Play { ready: true });
    } else if seed % 3 == 2 {
        let friend = user.befriend(&long_name(3));
        user.as_friend(friend, |friend| friend.host("treasure"));
        user.follow_link(Wish::Play { ready: false });
        user.wait_for("room");
    } else if seed % 9 == 6 {
        user.click("play go");
        user.wait_for("match");
        user.top_out();
    }
    let first_screen = user.screen();
    user.frame_time *= 3;
    let (pressed, audited) = Default::default();
    let (mut walk, mut screens) = (
        Walk { user, rng: Rng::new(seed, 0), pressed, audited, has_typed: false },
        BTreeSet::from([first_screen]),
    );
    walk.browse_all(&format!("walk{seed}"));
    for step in 1..=STEPS {
        walk.step(audit, &format!("walk{seed}"));
        screens.insert(walk.user.screen());
        if step % 100 == 0 {
            walk.go_home();
            walk.browse_all(&format!("walk{seed}"));
        }
    }
    screens
}

#[test]
fn no_walk_is_stuck_loses_anything_unasked_or_finds_a_fault_of_layout() {
    let count = std::env::var("WALKS").map_or(7, |count| count.parse().unwrap());
    let mut audit = Audit::default();
    if let Ok(seed) = std::env::var("TANDEM_SEED") {
        walk(seed.parse().unwrap(), &mut audit);
        return audit.finish();
    }
    let screens = BTreeSet::from_iter((0..count).flat_map(|seed| walk(seed, &mut audit)));
    audit.finish();
    for screen in
        "menu play host join watch replays records settings help about room pause result viewer"
            .split(' ')
    {
        assert!(screens.contains(screen), "no walk came by {screen}: {screens:?}");
    }
}

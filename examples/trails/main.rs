//! Trails: two riders leave walls of light, and whoever hits one first loses the round.

mod bot;
mod game;
mod view;

use std::process::ExitCode;

use tandem::Arcade;
use tandem::catalogue::{ButtonEntry, GameEntry, Mode};
use tandem::gfx::{Sounds, Words};

static WORDS: Words = Words::new(include_str!("en.ftl"), include_str!("zh-CN.ftl"));
static SOUNDS: Sounds = Sounds::new(include_str!("sounds.txt"), include_str!("music.txt"));

const MODES: &[Mode] = &[Mode::versus("duel", 2..=2)];
/// In the order of `game::WAYS`.
const BUTTONS: &[ButtonEntry] =
    &[ButtonEntry::UP, ButtonEntry::RIGHT, ButtonEntry::DOWN, ButtonEntry::LEFT];

static ENTRY: GameEntry = GameEntry::new::<bot::Navigator>("trails", MODES, BUTTONS)
    .with_options(&[game::ROUNDS, game::PACE])
    .with_plots(&["distance"])
    .with_view::<view::Neon>(&WORDS, &SOUNDS);

fn main() -> ExitCode {
    Arcade::builtin().with(ENTRY).run()
}

#[test]
fn passes_the_suite() {
    tandem::conformance::check(ENTRY);
}

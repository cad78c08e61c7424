//! The sound and the effect of each event.

use tandem_core::sim::{Cue, Setup};
use tandem_kit::gfx::{Burst, Canvas, Color, theme};
use tandem_kit::view::Viewer;

use super::WORDS;
use super::{ARENA, TanksView, color_of, team_letter};
use crate::action_view::{Blast, place_of, sound_at};
use crate::tanks::cue_kind::CueKind;
use crate::tanks::game::Tanks;
use crate::tanks::rounds::Weapon;

const BRICK: Color = Color::hex(0xB5533C);

const SOUNDS: [(CueKind, &str); 25] = [
    (CueKind::Shot, "tanks-shot"),
    (CueKind::EnemyShot, "tanks-enemy-shot"),
    (CueKind::SuperFire, "tanks-super-fire"),
    (CueKind::Recharged, "tanks-recharged"),
    (CueKind::Spark, "tanks-spark"),
    (CueKind::WallDown, "tanks-wall-down"),
    (CueKind::EnemyHit, "tanks-enemy-hit"),
    (CueKind::PlayerHit, "tanks-player-hit"),
    (CueKind::EnemyDestroyed, "tanks-blast"),
    (CueKind::BossDestroyed, "tanks-big-blast"),
    (CueKind::PlayerDestroyed, "tanks-big-blast"),
    (CueKind::Out, "tanks-out"),
    (CueKind::Arrival, "tanks-arrival"),
    (CueKind::Healed, "tanks-healed"),
    (CueKind::WaveBegun, "tanks-wave"),
    (CueKind::WaveCleared, "tanks-cleared"),
    (CueKind::Overtime, "tanks-alarm"),
    (CueKind::Checkpoint, "tanks-wave"),
    (CueKind::BackToCheckpoint, "tanks-alarm"),
    (CueKind::Ricochet, "tanks-ricochet"),
    (CueKind::MineLaid, "tanks-arrival"),
    (CueKind::MineBlown, "tanks-blast"),
    (CueKind::CrateOpened, "tanks-healed"),
    (CueKind::RoundBegun, "tanks-wave"),
    (CueKind::RoundOver, "tanks-cleared"),
];

impl TanksView {
    pub(super) fn present(
        &mut self,
        canvas: &Canvas<'_>,
        (setup, game): (&Setup, &Tanks),
        viewer: Viewer,
        cue: &Cue,
    ) {
        let Some(&(event, sound)) = SOUNDS.iter().find(|(event, _)| *event as u8 == cue.kind)
        else {
            return;
        };
        let (at, color) = (place_of(cue), color_of(canvas, game, cue.seat));
        let is_ours = viewer.seats().contains(cue.seat);
        if event != CueKind::Recharged || is_ours {
            canvas.play(sound_at(sound, cue, ARENA.w));
        }
        let fireworks = &mut self.fireworks;
        match event {
            CueKind::Shot | CueKind::EnemyShot | CueKind::Arrival | CueKind::MineLaid => {}
            CueKind::SuperFire => fireworks.shockwave(at, 70.0, theme::GOLD),
            CueKind::Recharged => fireworks.shockwave(at, 34.0, color),
            CueKind::Spark | CueKind::Ricochet => fireworks.explode(Blast::Spark, at, theme::MUTED),
            CueKind::WallDown => {
                fireworks.effects.burst(at, BRICK, Burst { count: 18, ..Burst::DEBRIS })
            }
            CueKind::EnemyHit => fireworks.hit(cue.detail, at),
            CueKind::PlayerHit => {
                fireworks.hit(cue.detail, at);
                if is_ours {
                    fireworks.effects.shake(6.0);
                    fireworks.effects.flash(theme::DANGER.alpha(0.16));
                }
            }
            CueKind::EnemyDestroyed | CueKind::BossDestroyed => {
                let blast =
                    if event == CueKind::BossDestroyed { Blast::Huge } else { Blast::Small };
                fireworks.explode(blast, at, theme::MUTED);
                self.marks.scorch(at);
                fireworks.points(cue.detail, at, ARENA.w);
            }
            CueKind::PlayerDestroyed => fireworks.explode(Blast::Large, at, color),
            CueKind::Out => fireworks.effects.word(WORDS.get("out"), at, theme::DANGER),
            CueKind::Healed => {
                fireworks.shockwave(at, 50.0, theme::GOOD);
                fireworks.effects.word(WORDS.get("repaired"), at, theme::GOOD);
            }
            CueKind::WaveBegun => self
                .banner
                .show(WORDS.format("wave", &[("number", cue.detail.into())]), theme::ACCENT),
            CueKind::WaveCleared if game.has_beaten_the_last_wave() => {
                self.banner.show(WORDS.get("victory"), theme::GOLD)
            }
            CueKind::WaveCleared => self
                .banner
                .show(WORDS.format("cleared", &[("points", cue.detail.into())]), theme::GOOD),
            CueKind::Checkpoint => {
                self.marks = Default::default();
                self.banner
                    .show(WORDS.format("checkpoint", &[("number", cue.detail.into())]), theme::GOLD)
            }
            CueKind::BackToCheckpoint => self.banner.show(WORDS.get("second-try"), theme::WARNING),
            CueKind::MineBlown => {
                fireworks.explode(Blast::Large, at, theme::MUTED);
                fireworks.shockwave(at, 62.0, theme::DANGER);
                self.marks.scorch(at);
            }
            CueKind::CrateOpened => {
                let weapon = Weapon::IN_CRATES.into_iter().find(|&it| it as u64 == cue.detail);
                let name = super::rounds::name_of(weapon.unwrap_or_default());
                fireworks.effects.word(WORDS.get(name), at, theme::GOLD);
            }
            CueKind::RoundBegun => self.marks = Default::default(),
            CueKind::RoundOver => match setup.seats.get(cue.detail.trailing_zeros() as usize) {
                None => self.banner.show(WORDS.get("round-drawn"), theme::MUTED),
                Some(seat) => {
                    let team = seat.team.map(|team| team_letter(team).to_string());
                    let name =
                        team.unwrap_or_else(|| seat.name.as_str().chars().take(12).collect());
                    let color = color_of(canvas, game, cue.detail.trailing_zeros() as u8);
                    self.banner.show(WORDS.format("round-won", &[("name", name.into())]), color)
                }
            },
            CueKind::Overtime => self.banner.show(WORDS.get("overtime"), theme::DANGER),
        }
    }
}

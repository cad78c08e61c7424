//! The sound and the effect of each event.

use tandem_core::motion::{PIXEL, Point};
use tandem_core::sim::Cue;
use tandem_kit::gfx::{Burst, Look, Sound, theme, vec2};

use super::WORDS;
use super::figures::LIFT;
use super::pane::Pane;
use crate::action_view::{Blast, place, place_of};
use crate::treasure::cue_kind::CueKind;
use crate::treasure::loot::Kind;
use crate::treasure::sight::Sight;

impl Pane {
    /// Shows the event, and gives its sound, if these eyes can see it.
    pub(super) fn react(&mut self, cue: &Cue, look: &Look) -> Option<Sound> {
        let (event, kind) = CueKind::of(cue)?;
        let team = self.sight.team_of(cue.seat);
        let is_rival = self.sight.viewer.is_some_and(|viewer| viewer.team != team);
        let sound = match event {
            CueKind::Delivered if is_rival => Sound::new("treasure-rival-delivers"),
            CueKind::Delivered => Sound::new(sound_name(event))
                .higher((self.sight.rules.value(kind) / 10) as f32 - 1.0),
            _ => Sound::new(sound_name(event)),
        };
        if !is_seen(&self.sight, event, cue) {
            // The scoreboard tells everyone of a delivery anyway.
            return (event == CueKind::Delivered).then(|| sound.volume(0.5));
        }
        self.show(event, kind, cue, look);
        let range = (self.sight.rules.sight_range / PIXEL) as f32;
        let Some(viewer) = self.sight.viewer else { return Some(sound.volume(0.4)) };
        let offset = (place_of(cue) - place(viewer.at)) / range;
        Some(sound.volume(1.0 - 0.7 * offset.length().min(1.0)).pan(0.7 * offset.x))
    }

    fn show(&mut self, event: CueKind, kind: Kind, cue: &Cue, look: &Look) {
        let (at, team) = (place_of(cue) + LIFT, self.sight.team_of(cue.seat));
        let (climate, above) = (self.sight.terrain.id.climate(), at - vec2(0.0, 30.0));
        let (fireworks, is_me) = (&mut self.fireworks, self.sight.is_viewer(cue.seat));
        let effects = &mut fireworks.effects;
        let few = Burst { count: 6, speed: 130.0, size: 4.0, ..Burst::SPARKS };
        let rubble = Burst { speed: 140.0, seconds: 0.45, ..Burst::DEBRIS };
        match event {
            CueKind::Fired => effects.burst(at, team.color(), Burst { count: 3, ..few }),
            CueKind::HitStone => fireworks.explode(Blast::Spark, at, climate.stone),
            CueKind::HitEarth => effects.burst(at, climate.earth, Burst { count: 6, ..rubble }),
            CueKind::WallFell => {
                effects.burst(at, climate.earth, Burst { count: 22, size: 11.0, ..rubble });
                effects.burst(at, climate.earth.alpha(0.5), Burst { count: 8, ..Burst::SMOKE });
                effects.shake(if is_me { 4.0 } else { 0.0 });
            }
            CueKind::Hurt => {
                if is_me {
                    effects.shake(6.0);
                    effects.flash(theme::DANGER.alpha(0.18));
                }
                fireworks.hit(cue.seat.into(), at);
            }
            CueKind::Shielded => effects.burst(at, theme::ACCENT, Burst::SPARKS),
            CueKind::Died => {
                let blast = if is_me { Blast::Large } else { Blast::Small };
                fireworks.explode(blast, at, team.color());
            }
            CueKind::Respawned => fireworks.shockwave(at, 70.0, look.palette.seat(cue.seat)),
            CueKind::PickedUp => effects.burst(at, theme::GOLD, few),
            CueKind::Dropped | CueKind::Sprinted | CueKind::TornadoFormed => {
                effects.burst(at, theme::MUTED.alpha(0.6), Burst { size: 8.0, ..Burst::SMOKE });
            }
            CueKind::Delivered => {
                let value = self.sight.rules.value(kind);
                effects.burst(at, theme::GOLD, Burst { count: 8 + value / 2, size: 6.0, ..rubble });
                effects.word(format!("+{value}"), above, theme::GOLD);
                fireworks.shockwave(at, 30.0 + value as f32, theme::GOLD);
            }
            CueKind::Ate => {
                if let Some(effect) = kind.effect() {
                    effects.burst(at, effect.color(), Burst { count: 16, ..few });
                    effects.word(effect.name(), above, effect.color());
                }
            }
            CueKind::Winded => effects.word(WORDS.get("winded"), above, theme::MUTED),
        }
    }
}

fn is_seen(sight: &Sight, event: CueKind, cue: &Cue) -> bool {
    let (at, team) = (Point::pixels(cue.at[0].into(), cue.at[1].into()), sight.team_of(cue.seat));
    match event {
        // What happens to walls and weather gives no beetle away.
        CueKind::HitStone | CueKind::HitEarth | CueKind::WallFell | CueKind::TornadoFormed => {
            sight.sees(at, None)
        }
        CueKind::Died => sight.sees(at, Some(team)),
        // A rollback brings cues late, by when their beetle may have slipped out of sight.
        _ => sight.sees(at, Some(team)) && sight.beetles.iter().any(|one| one.seat == cue.seat),
    }
}

fn sound_name(event: CueKind) -> &'static str {
    match event {
        CueKind::Fired => "treasure-fire",
        CueKind::HitStone => "treasure-stone",
        CueKind::HitEarth => "treasure-earth",
        CueKind::WallFell => "treasure-wall",
        CueKind::Hurt => "treasure-hurt",
        CueKind::Shielded => "treasure-shield",
        CueKind::Died => "treasure-die",
        CueKind::Respawned => "treasure-respawn",
        CueKind::PickedUp => "treasure-pick-up",
        CueKind::Dropped => "treasure-drop",
        CueKind::Delivered => "treasure-deliver",
        CueKind::Ate => "treasure-eat",
        CueKind::Sprinted => "treasure-sprint",
        CueKind::Winded => "treasure-winded",
        CueKind::TornadoFormed => "treasure-tornado",
    }
}

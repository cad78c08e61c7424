use tandem_core::sim::{Ending, FRAMES_PER_SECOND};

use super::*;
use crate::Choices;
use crate::trials::{bots_play, under_rollback};

#[test]
fn five_seats_are_refused_and_the_level_is_the_first_stage() {
    let refusal = ENTRY.bot_match(&Choices::default(), 5, 0).unwrap_err().to_string();
    assert!(refusal.ends_with("campaign takes 1 to 4"), "{refusal}");
    let setup = ENTRY.bot_match(&Choices { level: Some(8), ..Choices::default() }, 1, 0).unwrap();
    assert_eq!(Planes::new(&setup).stage.number, 8);
}

#[test]
fn a_match_ends_after_eight_stages_even_if_no_boss_falls() {
    for seats in 1..=2 {
        let mut game = Planes::new(&setup_of(&ENTRY, "campaign", seats, 3));
        game.seats.iter_mut().for_each(|fighter| fighter.respawn_frames = u16::MAX);
        let cues = wait(&mut game, 14 * 60 * 60);
        assert_eq!(
            [CueKind::BossWarning, CueKind::Victory].map(|event| count(&cues, event as u8)),
            [8, 1]
        );
        assert_eq!((game.ending(), game.stage_reached()), (Some(Ending::Over), 8));
    }
}

#[test]
fn a_better_bot_scores_more() {
    let score = |level, seed| {
        bots_play(&ENTRY, &setup_of(&ENTRY, "campaign", 1, seed), &[level]).0.score(0)
    };
    let totals = [1, 3, 5].map(|level| (0..3).map(|seed| score(level, seed)).sum::<u64>());
    assert!(totals.is_sorted(), "{totals:?}");
}

#[test]
fn under_rollback_each_shot_and_explosion_keeps_one_key() {
    let kinds = [
        CueKind::Shot,
        CueKind::EnemyShot,
        CueKind::EnemyDestroyed,
        CueKind::BossDestroyed,
        CueKind::FighterDestroyed,
    ];
    let mut setup = setup_of(&ENTRY, "campaign", 2, 1);
    setup.options.frame_limit = Some(200 * FRAMES_PER_SECOND);
    let (end, log) = bots_play(&ENTRY, &setup, &[3; 2]);
    assert!(end.game::<Planes>().unwrap().seats[..2].iter().all(|fighter| fighter.kills > 0));
    let shown = under_rollback(&setup, &log, &kinds.map(|event| event as u8));
    println!("{shown:?}");
    // What is extra was predicted and did not happen: a kill by a shot that really missed.
    assert!(shown.moved > 100 && shown.extra * 50 < shown.happened, "{shown:?}");
}

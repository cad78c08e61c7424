use tandem_core::motion::Rect;

use super::*;
use crate::planes::boss::Manner;

/// Frame by frame, under a fighter that cannot be hurt, and whose shots do not wear the boss down.
fn fight(stage: u8) -> Vec<Planes> {
    let mut game =
        Planes { frame: COUNTDOWN_FRAMES, ..Planes::new(&setup_of(&ENTRY, "campaign", 1, 1)) };
    game.stage = crate::planes::stage::Stage { number: stage, frame: 2700, formations_sent: 999 };
    let step = |_| {
        game.fighter_mut(0).shield_frames = 9;
        let full = game.boss_health();
        game.boss.iter_mut().for_each(|boss| boss.health = full);
        play(&mut game, 1, Input::NONE);
        game
    };
    (0..700).map(step).collect()
}

#[test]
fn each_boss_has_a_size_and_a_manner_of_its_own_and_fires() {
    let bosses = Planes::new(&setup_of(&ENTRY, "campaign", 1, 1)).rules().bosses;
    for (index, boss) in bosses.iter().enumerate() {
        assert!(bosses[..index].iter().all(
            |it| it.manner != boss.manner && (it.width, it.height) != (boss.width, boss.height)
        ));
        let frames = fight(index as u8 + 1);
        assert!(
            frames.iter().all(|it| it.boss.is_some())
                && frames.iter().any(|it| it.bullets.len() > 4),
            "{index}"
        );
    }
    assert_eq!(bosses.len(), 8);
}

#[test]
fn their_tricks_work() {
    let boss = |game: &Planes| game.boss.unwrap();
    assert!(fight(3).iter().any(|game| game.enemies.len() >= 2));
    assert!(
        fight(4)
            .iter()
            .any(|game| game.body(&boss(game)).overlaps(Rect::square(game.fighter(0).at, PIXEL)))
    );
    let is_hurt = |game: &Planes| boss(game).health < game.boss_health();
    let (shielded, open): (Vec<_>, Vec<_>) =
        fight(5).into_iter().partition(|game| game.trick_of(&boss(game)) == Some(Manner::Shields));
    assert!(shielded.len() > 200 && !shielded.iter().any(is_hurt) && open.iter().any(is_hurt));
    assert!(
        fight(6).windows(2).any(|pair| !boss(&pair[0]).at.is_within(30 * PIXEL, boss(&pair[1]).at))
    );
}

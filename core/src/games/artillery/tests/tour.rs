//! What the tour's fights teach, lend and vary.

use super::super::game_match::Match;
use super::super::kind::BattleKind;
use super::*;
use crate::games::common::{CourseCode, CourseSeed, StageChoices};

fn fights() -> &'static [StageId] {
    StageId::named("hello-neighbour").set()
}

#[test]
fn a_win_keeps_every_weapon_that_the_fight_lent() {
    for fight in fights() {
        let stage = fight.stage();
        let content = stage.artillery().unwrap();
        for (lent, _) in &content.kit {
            let is_kept = content.rival.as_ref().unwrap().prizes.contains(lent)
                || content.earlier_prizes.contains(lent);
            assert!(is_kept, "{} lends {:?}", stage.id, lent);
        }
    }
}

#[test]
fn a_skipped_fight_gives_no_prize() {
    let prizes = |skipped| {
        let mut stage = None;
        StageId::named("the-mason").unpack_for(StageChoices::Seeded { skipped }, &mut stage);
        let stage = stage.unwrap();
        let prizes = stage.artillery().unwrap().earlier_prizes.iter();
        prizes.map(|&prize| Weapon::from(prize).info().id).collect::<Vec<_>>()
    };
    assert_eq!(prizes(None), ["grenade", "cluster", "roller"]);
    assert_eq!(prizes(Some(2)), ["grenade", "roller"]);
}

#[test]
fn a_fight_differs_from_try_to_try_and_a_puzzle_does_not() {
    let openings = |id: &str| {
        let stage = StageId::named(id).stage();
        let opening = |seed| {
            let course = CourseCode {
                seed: CourseSeed::from_number(seed).unwrap(),
                choices: StageChoices::Seeded { skipped: None }.pack(),
            };
            let mut game_match = Match::empty();
            BattleKind::Stage(&stage).generate(
                &mut game_match,
                &mut Box::new(Ground::EMPTY),
                course,
            );
            let World { fighters, wind, .. } = &game_match.battle.world;
            (fighters[0].feet.x, *wind)
        };
        (0..12).map(opening).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert!(openings("the-twins") >= 10);
    assert_eq!(openings("headwind"), 1);
}

#[test]
fn no_shell_from_the_hole_reaches_a_rival_on_treasure_island() {
    let start = Arena::stage("treasure-island");
    for (elevation, charge_ms) in
        (0..90).step_by(6).flat_map(|angle| (400..=1600).step_by(150).map(move |ms| (angle, ms)))
    {
        let mut arena = start.clone();
        arena.fire(order(Weapon::SHELL, elevation, charge_ms));
        assert_eq!(arena.healths()[1..], start.healths()[1..], "{elevation} {charge_ms}");
    }
}

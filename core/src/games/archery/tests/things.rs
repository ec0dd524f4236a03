//! What each kind of thing does, and how a stage is won and lost.

use super::*;
use crate::ballistics::Vector;
use crate::games::GameId;
use crate::games::archery::content::AxisMotion;
use crate::games::archery::content::Mount;
use crate::games::stages::{self, StageId};

fn stage(id: &str) -> ArcheryRound {
    ArcheryRound::new(ArcheryFormat::Gallery, Some(&StageId::named(id).stage()), [None; 2], 1)
}

/// The first stage, with these things in place of its first wave.
fn round_of(props: &[Prop]) -> ArcheryRound {
    let mut round = stage("windfalls");
    round.field = gallery(props, "hollow");
    round
}

fn after_a_shot_at(thing: usize, props: &[Prop]) -> ArcheryRound {
    let mut round = round_of(props);
    point_at(&mut round, thing);
    shoot(&mut round);
    round
}

#[test]
fn an_arrow_goes_on_through_fruit_for_double_points_and_stops_in_a_gong() {
    let line = |first| [put(first, [0.0, 1.5, 0.0]), put("gong", [0.5, 1.5, 0.0])];
    let tally = after_a_shot_at(0, &line("apple")).tally;
    assert_eq!((tally.most_at_once, tally.score), (2, 15 + 2 * 15));
    assert_eq!(after_a_shot_at(0, &line("gong")).field.targets_left(), 1);
}

#[test]
fn a_glance_leaves_at_the_angle_that_it_came_in_and_reaches_behind_a_fence() {
    let props = [
        put("plate", [0.0, 1.5, -0.7]),
        put("gong", [2.0, 1.3, 0.7]),
        put("fence", [0.0, 1.4, 0.7]),
    ];
    let field = gallery(&props, "canyon");
    let arrow = loose(&field, advise(&field, 0, Loft::Low, 0.0).sight, Loft::Low, 0.0);
    assert_eq!(arrow.contacts.iter().map(|contact| contact.thing).collect::<Vec<_>>(), [0, 1]);
    let [before, after] = [-1e-4, 1e-4].map(|by| arrow.at(arrow.contacts[0].time + by).velocity);
    let to_normal =
        |velocity: crate::ballistics::Vec3| velocity.dot(field.plate_normal(0)) / velocity.length();
    assert!((to_normal(before) + to_normal(after)).abs() < 0.001 && to_normal(after) > 0.2);
    assert!(after.length() < before.length());
    assert_eq!(after_a_shot_at(1, &props).field.targets_left(), 1, "straight at it");
}

#[test]
fn a_cut_rope_drops_its_load_on_what_is_under_it_and_a_load_that_misses_is_hung_again() {
    let props = |right| {
        let anvil = Prop { mount: Mount::Load, ..put("anvil", [0.0, 2.0, 0.0]) };
        [
            put("rope", [0.0, 2.8, 0.0]),
            anvil,
            put("pumpkin", [0.0, 0.6, right]),
            put("fence", [-1.0, 0.6, right]),
        ]
    };
    assert_eq!(after_a_shot_at(0, &props(0.0)).turn, 1);
    // The pumpkin is on its way to the anvil, but is not there yet.
    let mut coming = props(1.0);
    coming[2].path[1] = AxisMotion::thrown(-0.01, 0.0);
    let mut round = after_a_shot_at(0, &coming);
    assert!(round.tally.misses == 1 && !round.field.things[0].is_present(round.field.time()));
    (0..60).for_each(|_| round.tick(&IDLE));
    assert!(round.field.things.iter().all(|thing| thing.is_present(round.field.time())));
}

#[test]
fn the_coach_does_not_point_at_a_plate_whose_target_is_down() {
    let mut round = stage("bank-shot");
    round.field = stage_field(round.stage().unwrap(), 2, &ArrowTraits::PLAIN, Random::new(0));
    let plate = round.field.lane.sight_on(round.field.things[0].home());
    point_at(&mut round, 0);
    shoot(&mut round);
    (0..60).for_each(|_| round.tick(&IDLE));
    assert_eq!((round.field.targets_left(), round.field.nearest(plate)), (1, Some(3)));
}

#[test]
fn kegs_set_each_other_off_and_spare_what_is_out_of_reach() {
    let row = [("keg", -1.3), ("keg", 0.0), ("pumpkin", 1.3), ("pumpkin", 2.0)];
    let round = after_a_shot_at(0, &row.map(|(kind, right)| put(kind, [0.0, 1.0, right])));
    assert_eq!(
        (round.tally.at_once, round.tally.most_at_once, round.field.targets_left()),
        (0, 1, 1)
    );
}

#[test]
fn a_lantern_shows_the_targets_for_nine_seconds() {
    let props = [put("lantern", [0.0, 2.0, 0.0]), put("pumpkin", [0.0, 1.0, 1.0])];
    let shows = |round: &ArcheryRound| round.field.is_visible(&round.field.things[1]);
    assert!(!shows(&round_of(&props)));
    let mut round = after_a_shot_at(0, &props);
    (0..8 * 60 + 50).for_each(|_| round.tick(&IDLE));
    assert!(shows(&round) && round.tally.misses == 0);
    (0..20).for_each(|_| round.tick(&IDLE));
    assert!(!shows(&round));
}

#[test]
fn a_windmill_stops_the_share_of_arrows_that_its_sails_cover() {
    let field = gallery(&[put("mill", [-1.0, 1.5, 0.0]), put("gong", [0.0, 1.4, 0.8])], "hollow");
    let sight = advise(&field, 1, Loft::Low, 0.0).sight;
    let stopped = (0..1000)
        .filter(|&step| {
            loose(&field, sight, Loft::Low, step as f32 * 0.0091).contacts[0].thing == 0
        })
        .count();
    // Four sails, 0.375 m wide, crossed 0.773 m from the hub: 8 asin(0.1875 / 0.773) of a whole turn.
    assert!((300..325).contains(&stopped), "{stopped}");
}

#[test]
fn a_stage_is_lost_for_a_friend_an_empty_quiver_or_too_many_escapes() {
    let reason = |round: &ArcheryRound| round.stage_result().map(|result| result.reason);
    let round =
        after_a_shot_at(1, &[put("apple", [0.0, 2.0, 0.0]), put("friend", [0.0, 1.4, 0.0])]);
    assert_eq!(reason(&round), Some("You hit a friend"));

    let mut round = stage("windfalls");
    point(&mut round, Vec2::new(-100.0, 60.0));
    for _ in 0..round.arrows_left() {
        assert_eq!(reason(&round), None);
        shoot(&mut round);
    }
    assert_eq!(reason(&round), Some("Out of arrows"));

    let mut round = stage("pull");
    round.is_reading = false;
    (0..60 * 60).for_each(|_| round.tick(&IDLE));
    assert_eq!(
        (reason(&round), round.tally.escapes),
        (Some("Too many got away"), u32::from(round.stage().unwrap().spare) + 1)
    );
}

#[test]
fn when_the_clock_runs_out_a_drawn_arrow_goes_and_any_other_is_lost() {
    for (draw_ms, event) in [
        (Some(400), ArcheryEvent::Loosed),
        (Some(50), ArcheryEvent::OutOfTime),
        (None, ArcheryEvent::OutOfTime),
    ] {
        let mut round = stage("whiteout");
        round.is_reading = false;
        let quiver = round.arrows_left();
        (0..4 * 60).for_each(|_| round.tick(&ArcheryCommand { draw_ms, ..IDLE }));
        assert_eq!((&round.events[..], round.arrows_left()), (&[event][..], quiver - 1));
    }
}

#[test]
fn every_wave_has_a_target_and_every_fenced_one_has_a_tool() {
    for stage in stages::all_of(GameId::Archery) {
        let content = stage.archery().unwrap();
        for wave in 0..content.waves.len() {
            let field = stage_field(content, wave, &ArrowTraits::PLAIN, Random::new(0));
            let has_tool = field.things.iter().any(|thing| {
                thing.role == crate::games::archery::content::Role::Tool && !thing.is_guarded
            });
            assert!(field.targets_left() > 0, "{}", stage.id);
            assert!(has_tool || field.things.iter().all(|thing| !thing.is_guarded), "{}", stage.id);
        }
    }
}

#[test]
fn on_a_stage_the_coach_needs_a_second_call_and_drawing_the_bow_cancels_the_first() {
    const CALL: ArcheryCommand = ArcheryCommand { toggle_coach: true, ..IDLE };
    let mut round = stage("windfalls");
    for command in [CALL, IDLE, ArcheryCommand { draw_ms: Some(20), ..IDLE }, IDLE, CALL, IDLE] {
        round.tick(&command);
        assert!(round.advice.is_none() && !round.was_coached);
    }
    // Once the coach's cost has been accepted, every call turns it on or off.
    for is_shown in [true, false, true] {
        round.tick(&CALL);
        assert!(round.advice.is_some() == is_shown && round.was_coached);
    }
}

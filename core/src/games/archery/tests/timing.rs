//! The release, the sight's dot, and the clocks that wait for the player.

use super::*;
use crate::ballistics::Vector;
use crate::games::{GameId, stages};

fn stage_round(id: &str) -> ArcheryRound {
    let stage = stages::all_of(GameId::Archery).find(|stage| stage.id == id).unwrap();
    let mut round = ArcheryRound::new(ArcheryFormat::Gallery, Some(&stage), [None; 2], 1);
    round.tick(&IDLE);
    round
}

/// How many pixels too high an arrow is that is aimed at a thing, after a press of this length.
fn pixels_high(field: &Field, draw_ms: u32) -> f32 {
    let sight = advise(field, 0, Loft::Low, 0.0).sight;
    let velocity = field.lane.launch(sight, Loft::Low, field.lane.release(draw_ms)).unwrap();
    Arrow::loose(field, velocity, 0.0).nearest.unwrap().offset.y / field.lane.metres_per_pixel()
}

#[test]
fn an_early_arrow_falls_low_and_a_late_one_flies_high_by_more_the_further_off_it_is() {
    let field = gallery(&[put("face", [0.0, 2.5, 0.0])], "orchard");
    let heights = [700, 780, 855, 900, 945, 1020, 1100].map(|ms| pixels_high(&field, ms));
    assert!(heights[2..5].iter().all(|pixels| pixels.abs() < 0.5), "{heights:?}");
    assert!(heights[0] < heights[1] - 4.0 && heights[1] < -4.0, "{heights:?}");
    assert!(heights[6] > heights[5] + 4.0 && heights[5] > 4.0, "{heights:?}");
}

#[test]
fn only_a_half_draw_reaches_a_thing_behind_a_far_fence() {
    for (draw_ms, hits) in [(450, 1), (900, 0)] {
        let mut round = stage_round("eyes-in-the-dark");
        point_at(&mut round, 0);
        round.tick(&ArcheryCommand { loose_ms: Some(draw_ms), ..IDLE });
        play_until(&mut round, ArcheryEvent::TurnEnded);
        assert_eq!(u32::from(round.tally.score > 0), hits, "{draw_ms} ms");
    }
}

#[test]
fn the_tick_is_where_the_arrow_goes_and_the_gauge_points_the_same_way_in_every_wave() {
    let mut random = Random::new(4);
    for stage in stages::all_of(GameId::Archery) {
        let content = stage.archery().unwrap();
        for wave in 0..content.waves.len() {
            let mut field = stage_field(content, wave, &ArrowTraits::PLAIN, random.fork());
            field.advance(random.between(300, 4000) as u32, |_| {});
            let sight = Vec2::new(random.around(40) as f32, random.between(0, 30) as f32);
            let Some(aim_off) = AimOff::of(&field, sight) else { continue };
            let x = field.nearest(sight).map_or(field.lane.distance, |n| field.things[n].home().x);
            let velocity = field.lane.clean_launch(sight, Loft::Low, aim_off.draw).unwrap();
            let (position, _) = super::flight::fly_finely(&field, velocity, field.time(), x);
            let drift = field.lane.sight_on(field.lane.levelled(position)) - sight;
            assert!((drift - aim_off.pixels).length() < 1.0, "{} {wave}", stage.id);
            assert!(drift.x.abs() < 3.0 || drift.x * aim_off.wind > 0.0, "{} {wave}", stage.id);
        }
    }
}

#[test]
fn nothing_moves_and_no_arrow_is_lost_while_the_advice_is_up() {
    for id in ["high-noon", "pull"] {
        let mut round = stage_round(id);
        let before = round.field.time();
        (0..60 * 30).for_each(|_| round.tick(&IDLE));
        assert_eq!((round.field.time(), round.tally.arrows), (before, 0), "{id}");
        round.tick(&ArcheryCommand { nudge: [1, 0], ..IDLE });
        (0..60).for_each(|_| round.tick(&IDLE));
        assert!(round.field.time() > before + 0.9, "{id}");
    }
}

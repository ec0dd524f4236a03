//! What is special to each perk, and that every generated wave can be hit.
//!
//! A target is 10 points, or 15 at its dead centre, and each target after a shot's first adds 1 to
//! its multiplier.

use lob_stages::Stage;

use super::*;
use crate::console::run::plan::generate;
use crate::console::tests::runs::every_plan;
use crate::games::GameId;
use crate::games::archery::content::Role;
use crate::games::common::scorer::{Scorer, Terms};

/// Five pumpkins in a row, 70 cm apart.
const ROW: &str = "put pumpkin 0 150\nput pumpkin 70 150\nput pumpkin -70 150\nput pumpkin 140 150\nput pumpkin -140 150";
/// Pixels from a pumpkin's middle: on its edge, and clear of it.
const EDGE: f32 = 11.0;
const WIDE: f32 = 24.0;

struct Range(ArcheryRound);

impl Range {
    fn of(stage: &Stage, perks: &[&str]) -> Self {
        let perks = perks.iter().map(|id| GameId::Archery.find_perk(id).unwrap()).collect();
        let scorer =
            Scorer::new(perks, Terms { shots: 30, ..Terms::default() }, Default::default());
        let perks = Some(ArcheryPerks::new(&scorer, false));
        let mut round =
            ArcheryRound::not_begun(ArcheryFormat::Gallery, Some(stage), [None; 2], 1, perks);
        round.begin(Some(stage));
        round.is_reading = false;
        Self(round)
    }

    /// One wave at 28 m in this wind, which comes round again and again.
    fn new(perks: &[&str], wind: i32, things: &str) -> Self {
        let text = format!(
            "name Test\nline Test.\nplace orchard\ngoal finish\ngoal no-miss\ngoal bulls 1\narrows 9\nwave 28 {wind} {wind} 0\n{things}"
        );
        Self::of(&Stage::read("test", &text).unwrap(), perks)
    }

    fn perks(&self) -> &ArcheryPerks {
        self.0.perks.as_ref().unwrap()
    }

    /// Shoots `high` pixels above a thing's middle. Returns the shot's points and multiplier.
    fn shoot_at(&mut self, thing: usize, high: f32, draw_ms: u32) -> (u32, u32) {
        let sight = advise(&self.0.field, thing, Loft::Low, self.0.field.time()).sight;
        self.0.sight =
            Sight::at_goal([sight.x, sight.y + high].map(|pixels| (12.0 * pixels) as i32));
        self.0.tick(&ArcheryCommand { loose_ms: Some(draw_ms), ..IDLE });
        while self.0.phase != ArcheryPhase::Aim {
            self.0.tick(&IDLE);
        }
        let last = self.perks().scorer.last;
        (last.points, last.multiplier)
    }

    /// Shoots cleanly at the first target that stands.
    fn shoot(&mut self, high: f32) -> (u32, u32) {
        let thing = self.0.field.things.iter().position(Thing::is_standing_target).unwrap();
        self.shoot_at(thing, high, 900)
    }

    fn shots<const N: usize>(mut self, high: f32) -> [(u32, u32); N] {
        [(); N].map(|()| self.shoot(high))
    }
}

fn calm(perks: &[&str]) -> Range {
    Range::new(perks, 0, ROW)
}

#[test]
fn with_no_perks_a_wave_lasts_three_arrows_and_a_friend_voids_the_shot() {
    let mut range = calm(&[]);
    assert_eq!([0.0, EDGE, WIDE].map(|high| range.shoot(high)), [(15, 1), (10, 1), (0, 1)]);
    assert_eq!((range.0.turn, range.0.field.targets_left()), (1, 5));
    let things = "put apple 0 150\nput friend 0 146 beyond 1\nput apple 100 150";
    assert_eq!(Range::new(&[], 0, things).shoot(0.0).0, 0);
    let beside = "put apple 0 150\nput friend 70 150\nput apple -200 150";
    assert_eq!(
        [&[][..], &["firework"]].map(|perks| Range::new(perks, 0, beside).shoot(0.0).0),
        [15, 0]
    );
}

#[test]
fn fork_takes_a_neighbour_but_not_a_far_target() {
    assert_eq!(calm(&["fork"]).shoot(EDGE), (20, 2));
    assert_eq!(Range::new(&["fork"], 0, "put gong -90 150\nput gong 90 150").shoot(0.0), (15, 1));
}

#[test]
fn twin_hits_or_misses_as_the_first_arrow_does() {
    assert_eq!([0.0, WIDE].map(|high| calm(&["twin"]).shoot(high)), [(30, 2), (0, 1)]);
}

#[test]
fn falconer_throws_a_dart_at_every_third_hit_and_keeps_a_point_for_each() {
    assert_eq!(
        calm(&["falconer"]).shots(EDGE),
        [(10, 1), (10, 1), (21, 2), (11, 1), (11, 1), (22, 2)]
    );
}

#[test]
fn hail_brings_three_darts_at_the_fourth_hit() {
    assert_eq!(calm(&["hail"]).shots(EDGE), [(10, 1), (10, 1), (10, 1), (40, 4)]);
}

#[test]
fn swarm_needs_a_dead_centre_and_its_dart_adds_to_the_multiplier() {
    assert_eq!([0.0, EDGE].map(|high| calm(&["swarm"]).shoot(high)), [(25, 3), (10, 1)]);
}

#[test]
fn ricochet_sends_one_dart_along_a_whole_row() {
    assert_eq!(calm(&["fork", "ricochet"]).shoot_at(3, EDGE, 900), (50, 5));
}

#[test]
fn keg_tip_explodes_on_every_second_arrow_even_if_it_misses() {
    assert_eq!(calm(&["keg-tip"]).shots(WIDE - 4.0), [(0, 1), (30, 3)]);
}

#[test]
fn firework_explodes_only_at_a_dead_centre() {
    assert_eq!([0.0, EDGE].map(|high| calm(&["firework"]).shoot(high)), [(35, 6), (10, 1)]);
}

#[test]
fn stowaway_makes_the_middle_target_a_keg() {
    assert_eq!(calm(&["stowaway"]).shoot_at(0, 0.0, 900), (20, 6));
}

#[test]
fn big_bang_makes_a_keg_reach_the_ends_of_the_row() {
    assert_eq!(calm(&["stowaway", "big-bang"]).shoot_at(0, 0.0, 900), (40, 12));
}

#[test]
fn firebug_grows_for_good_at_six_targets_blown_up() {
    let things = "put keg 0 150\nput pumpkin 70 150\nput pumpkin -70 150\nput pumpkin 0 80";
    let mut range = Range::new(&["firebug"], 0, things);
    assert_eq!([(); 3].map(|()| range.shoot_at(0, 0.0, 900)), [(30, 3), (30, 4), (30, 4)]);
}

#[test]
fn wildfire_spreads_a_blast_along_a_whole_row() {
    assert_eq!(calm(&["firework", "wildfire"]).shoot_at(3, 0.0, 900), (55, 10));
}

#[test]
fn fetch_gives_back_a_dead_centres_arrow_up_to_half_the_quiver() {
    let mut range = calm(&["fetch"]);
    assert_eq!(
        [EDGE, 0.0].map(|high| (range.shoot(high).0, range.0.arrows_left())),
        [(10, 29), (20, 29)]
    );
    (0..20).for_each(|_| _ = range.shoot(0.0));
    assert_eq!(range.0.arrows_left(), 30 + 15 - 22);
}

#[test]
fn seeker_makes_a_dead_centre_of_an_edge_and_a_hit_of_a_graze() {
    assert_eq!([EDGE - 1.0, 17.0].map(|high| calm(&["seeker"]).shoot(high)), [(25, 1), (10, 1)]);
    assert_eq!(calm(&[]).shoot(17.0).0, 0);
}

#[test]
fn golden_arrow_is_every_third_whether_or_not_the_others_hit() {
    let mut range = calm(&["golden-arrow"]);
    assert_eq!([EDGE, WIDE, EDGE, EDGE].map(|high| range.shoot(high).1), [1, 1, 5, 1]);
}

#[test]
fn follow_through_needs_a_clean_release() {
    assert_eq!(
        [900, 950].map(|ms| calm(&["follow-through"]).shoot_at(0, 0.0, ms)),
        [(15, 3), (15, 1)]
    );
}

#[test]
fn called_shot_pays_only_for_the_marked_target() {
    let mark = calm(&["called-shot"]).perks().mark.unwrap();
    assert_eq!(
        [mark, (mark + 1) % 5].map(|thing| calm(&["called-shot"]).shoot_at(thing, 0.0, 900).1),
        [2, 1]
    );
}

#[test]
fn marksman_grows_at_the_eighth_dead_centre() {
    assert_eq!(calm(&["marksman"]).shots(0.0).map(|shot| shot.1), [1, 1, 1, 1, 1, 1, 1, 2, 2]);
}

#[test]
fn gale_force_raises_a_light_wind_to_six_and_counts_it_from_either_side() {
    assert_eq!(
        [1, 6, -9].map(|wind| Range::new(&["gale-force"], wind, ROW).shoot(0.0).1),
        [3, 3, 4]
    );
}

#[test]
fn goose_feathers_drift_half_as_far_again_and_score_for_it() {
    let drift =
        |perks| AimOff::of(&Range::new(perks, 8, ROW).0.field, Vec2::default()).unwrap().pixels.x;
    let ratio = drift(&["goose-feathers"]) / drift(&[]);
    assert!((1.4..1.65).contains(&ratio), "{ratio}");
    // At 28 m a pixel is 2 cm, so it is a point a pixel.
    let points = Range::new(&["goose-feathers"], 8, ROW).shoot(0.0).0 as f32 - 15.0;
    assert!((points / drift(&["goose-feathers"]) - 1.0).abs() < 0.2, "{points}");
}

#[test]
fn storm_caller_raises_the_wind_by_four_at_most_and_keeps_it_up_between_waves() {
    assert_eq!(
        Range::new(&["storm-caller"], 2, ROW).shots(0.0).map(|shot| shot.0),
        [21, 24, 27, 30, 33, 33]
    );
}

#[test]
fn rainbow_keeps_the_arrow_up_for_over_four_fifths_of_a_second() {
    assert_eq!(calm(&["rainbow"]).shoot(0.0), (15, 3));
}

#[test]
fn corkscrew_bends_a_full_draw_round_a_fence_and_counts_the_wind_twice() {
    let hidden = "put pumpkin 0 150\nput fence 0 150 beyond -6 size 60";
    assert_eq!(Range::new(&["corkscrew"], 0, hidden).shoot(0.0), (15, 1));
    assert_eq!(Range::new(&[], 0, hidden).0.field.things[0].draw, Draw::Half);
    assert_eq!(Range::new(&["corkscrew", "gale-force"], 6, ROW).shoot(0.0), (39, 5));
}

#[test]
fn lightning_strikes_once_for_every_four_of_wind() {
    assert_eq!(
        [3, 4, 8].map(|wind| Range::new(&["lightning"], wind, ROW).shoot(0.0)),
        [(15, 1), (25, 2), (35, 3)]
    );
}

/// Even the build that the wind carries furthest has targets inside the sight's travel.
#[test]
fn every_generated_wave_has_targets_that_a_clean_arrow_can_hit() {
    let builds: [&[&str]; 2] = [&[], &["goose-feathers", "rainbow", "corkscrew", "storm-caller"]];
    for (plan, build) in
        every_plan(crate::soak::size(200, 6)).flat_map(|plan| builds.map(|build| (plan, build)))
    {
        let mut stage = None;
        generate(GameId::Archery, &plan, &mut stage);
        let mut round = Range::of(&stage.unwrap(), build).0;
        round.perks.as_mut().unwrap().wave.storm = if build.is_empty() { 0 } else { 4 };
        for wave in 0..8 {
            round.go_to_wave(wave);
            round.restore_wave(0, 0);
            let field = &round.field;
            // A windmill, a gust or a target that has yet to pop up may need a wait.
            let can_hit = |index: usize| {
                (1..8).map(|seconds| seconds as f32).any(|time| {
                    let sight = advise(field, index, Loft::Low, time).sight;
                    let velocity = field
                        .lane
                        .clean_launch(sight, Loft::Low, field.things[index].draw)
                        .unwrap();
                    let contacts = Arrow::loose(field, velocity, time).contacts;
                    let is_in_travel = sight.x.abs() <= 114.0 && (-96.0..=78.0).contains(&sight.y);
                    is_in_travel && contacts.iter().any(|contact| contact.thing == index)
                })
            };
            let targets = || {
                (0..field.things.len()).filter(|&index| field.things[index].role == Role::Target)
            };
            let least = if build.is_empty() { 3 } else { 1 };
            assert!(
                targets().filter(|&index| can_hit(index)).count() >= least,
                "{plan:?} {build:?} {wave}"
            );
        }
    }
}

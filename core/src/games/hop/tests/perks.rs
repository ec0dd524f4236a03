//! What is special to each perk, and that every generated jump can be made.
//!
//! A perfect is 20 points, the rest of the inner half 10, the rim 5 and a coin 15. A bounce is 10
//! points, and adds 1 to the multiplier.

use lob_stages::Stage;

use crate::console::run::plan::generate;
use crate::console::tests::runs::every_plan;
use crate::games::GameId;
use crate::games::common::scorer::{Scorer, Terms};
use crate::games::hop::rules::*;
use crate::random::Random;

/// Pixels past the centre of a platform that is 60 across.
const PERFECT: f32 = 0.0;
const GOOD: f32 = 10.0;
const RIM: f32 = 22.0;
const SHORT: f32 = -45.0;
const LONG: f32 = 45.0;

struct Track(HopRound);

impl Track {
    fn of(stage: &Stage, perks: &[&str]) -> Self {
        let perks = perks.iter().map(|id| GameId::Hop.find_perk(id).unwrap()).collect();
        let scorer = Scorer::new(
            perks,
            Terms { shots: 30, purse: 13, ..Terms::default() },
            Default::default(),
        );
        let rules = HopRules { course: CourseKind::Stage, rival: None, is_watched: false };
        let mut round = HopRound::new(
            rules,
            Course::with_stage(rules.course, Some(stage), &mut Random::new(1)),
        );
        round.perks = Some(HopPerks::new(&scorer, &mut round.hopper));
        Self(round)
    }

    /// Sixty of one platform, given as the rest of its line in a stage.
    fn new(perks: &[&str], platform: &str) -> Self {
        let head = "name Test\nline Test.\nplace picnic\ngoal finish\ngoal no-falls\ngoal coins 1\nno-fever\nno-shield\n";
        let text = head.to_string() + &format!("right {platform}\nleft {platform}\n").repeat(30);
        Self::of(&Stage::read("test", &text).unwrap(), perks)
    }

    fn scorer(&self) -> &Scorer {
        &self.0.perks.as_ref().unwrap().scorer
    }

    fn target(&self) -> Platform {
        self.0.hopper.target(&self.0.course)
    }

    fn leave(&mut self, aim: f32) {
        let target = self.target();
        let press_ms = JumpLine::new(&self.0.hopper.stance, target).press_ms(aim);
        self.0.hopper.jump(target, press_ms.round() as u32);
    }

    fn land(&mut self) -> (u32, u32) {
        while !self.0.is_players_move() {
            self.0.tick();
        }
        (self.scorer().last.points, self.scorer().last.multiplier)
    }

    /// Jumps `aim` past the centre. Returns the jump's points and multiplier.
    fn jump(&mut self, aim: f32) -> (u32, u32) {
        self.leave(aim);
        self.land()
    }

    fn jumps<const N: usize>(mut self, aims: [f32; N]) -> [(u32, u32); N] {
        aims.map(|aim| self.jump(aim))
    }

    /// The score of the last of so many jumps.
    fn last_of(mut self, count: usize, aim: f32) -> (u32, u32) {
        (0..count).map(|_| self.jump(aim)).last().unwrap()
    }
}

fn plain(perks: &[&str]) -> Track {
    Track::new(perks, "120 60 cake")
}

fn coins(perks: &[&str]) -> Track {
    Track::new(perks, "120 60 cake coin")
}

#[test]
fn with_no_perks_perfects_in_a_row_multiply_and_a_fall_costs_a_jump() {
    assert_eq!(
        plain(&[]).jumps([PERFECT, PERFECT, GOOD, RIM, SHORT]),
        [(20, 1), (20, 2), (10, 1), (5, 1), (0, 1)]
    );
    let mut track = coins(&[]);
    [SHORT, PERFECT, PERFECT, PERFECT, PERFECT].into_iter().for_each(|aim| _ = track.jump(aim));
    assert_eq!((track.scorer().shots_left(), track.scorer().sheet.coins), (25, 1));
}

#[test]
fn a_gold_perk_adds_two_for_each_event_that_it_answers() {
    let mut track = plain(&["red-carpet"]);
    track.0.perks.as_mut().unwrap().scorer.sheet.memories[0].is_gold = true;
    assert_eq!(track.jumps([PERFECT, 25.0]).map(|jump| jump.1), [3, 1]);
}

#[test]
fn pogo_bounces_after_a_perfect_and_keeps_the_streak() {
    assert_eq!(plain(&["pogo"]).jumps([PERFECT, PERFECT, GOOD]), [(30, 2), (30, 3), (10, 1)]);
}

#[test]
fn rocket_flies_over_three_platforms_at_the_seventh_landing() {
    assert_eq!([6, 7].map(|count| plain(&["rocket"]).last_of(count, GOOD)), [(10, 1), (40, 4)]);
}

#[test]
fn stomp_saves_a_long_jump_but_only_over_the_platform() {
    let mut track = plain(&["stomp"]);
    track.leave(LONG);
    let mut tick = 0;
    while track.0.hopper.stomp().is_none() {
        track.0.tick();
        tick += 1;
    }
    // The near edge is 90 of the jump's 165 pixels, which take 33 ticks.
    assert_eq!((tick, track.land()), (18, (15, 2)));
    let mut track = plain(&[]);
    track.leave(LONG);
    (0..24).for_each(|_| _ = track.0.tick());
    assert_eq!(track.0.hopper.stomp(), None);
}

#[test]
fn jelly_legs_bounce_only_after_a_long_jump() {
    assert_eq!(
        ["150 60 cake", "160 60 cake"].map(|line| Track::new(&["jelly-legs"], line).jump(GOOD)),
        [(10, 1), (20, 2)]
    );
}

#[test]
fn snowball_makes_a_bounce_worth_forty() {
    assert_eq!(plain(&["snowball"]).last_of(6, GOOD), (50, 2));
}

#[test]
fn skimming_stone_makes_one_bounce_five_and_no_more() {
    assert_eq!(plain(&["pogo", "skimming-stone"]).jump(PERFECT), (70, 6));
}

#[test]
fn kite_saves_a_short_jump_and_not_a_long_one_and_the_odds_know_it() {
    let jumps = plain(&["kite"]).jumps([SHORT, LONG, -60.0, -GOOD, GOOD]);
    assert_eq!(jumps, [(5, 6), (0, 1), (0, 1), (10, 6), (10, 1)]);
    let safe =
        |track: Track| track.0.hopper.odds(track.target(), &Accuracy::unbiased(0.02), -38.0).safe();
    assert!(safe(plain(&[])) < 0.05 && safe(plain(&["kite"])) > 0.95);
}

#[test]
fn parachute_saves_a_long_jump_and_not_a_short_one() {
    assert_eq!(plain(&["parachute"]).jumps([LONG, SHORT, 60.0]), [(50, 1), (0, 1), (0, 1)]);
}

#[test]
fn tightrope_multiplies_a_landing_and_takes_away_the_outer_rim() {
    assert_eq!(plain(&["tightrope"]).jumps([GOOD, 28.0]), [(10, 4), (0, 1)]);
    assert_eq!(plain(&[]).jump(28.0), (5, 1));
}

#[test]
fn slingshot_needs_a_wide_gap() {
    let multiplier = |gap| Track::new(&["slingshot"], &format!("{gap} 60 cake")).jump(GOOD).1;
    assert_eq!([150, 160].map(multiplier), [1, 4]);
}

#[test]
fn moon_boots_need_a_longer_press_and_score_the_time_aloft() {
    let press_ms =
        |track: Track| JumpLine::new(&track.0.hopper.stance, track.target()).press_ms(0.0).round();
    assert_eq!([plain(&[]), plain(&["moon-boots"])].map(press_ms), [657.0, 764.0]);
    // 657 ms is 28 ticks in the air, and a third more is 37.
    assert_eq!(plain(&["moon-boots"]).jump(PERFECT), (38, 1));
}

#[test]
fn daredevil_grows_with_every_second_landing_until_a_fall() {
    let jumps = plain(&["daredevil"]).jumps([GOOD, RIM, GOOD, GOOD, SHORT, GOOD]);
    assert_eq!(jumps.map(|jump| jump.1), [1, 2, 2, 3, 1, 1]);
}

#[test]
fn red_carpet_widens_only_the_platform_after_a_perfect() {
    let mut track = plain(&["red-carpet"]);
    assert_eq!(
        [PERFECT, 38.0].map(|aim| (track.jump(aim).0, track.target().size)),
        [(50, 82), (5, 60)]
    );
}

#[test]
fn lodestone_makes_a_perfect_of_a_good_jump_from_either_side() {
    assert_eq!(plain(&["lodestone"]).jumps([GOOD, -GOOD, RIM]).map(|jump| jump.0), [20, 20, 5]);
}

#[test]
fn fever_grows_with_the_streak() {
    assert_eq!(plain(&["fever"]).jumps([PERFECT, PERFECT, GOOD]).map(|jump| jump.1), [3, 6, 1]);
}

#[test]
fn second_sight_shows_the_ring_after_a_perfect() {
    let mut track = plain(&["second-sight"]);
    assert_eq!(
        [PERFECT, GOOD].map(|aim| (track.jump(aim).1, track.target().has_ring)),
        [(3, true), (1, false)]
    );
}

#[test]
fn encore_gives_back_a_perfect_jump() {
    let mut track = plain(&["encore"]);
    assert_eq!(
        [PERFECT, GOOD].map(|aim| (track.jump(aim).1, track.scorer().shots_left())),
        [(2, 30), (1, 29)]
    );
}

#[test]
fn metronome_grows_for_good_at_the_sixth_perfect() {
    let mut track = plain(&["metronome"]);
    let after_each = [(); 6].map(|()| [PERFECT, GOOD].map(|aim| track.jump(aim).1)[1]);
    assert_eq!(after_each, [1, 1, 1, 1, 1, 2]);
}

#[test]
fn mint_puts_a_coin_after_an_inner_landing() {
    assert_eq!(plain(&["mint"]).jumps([GOOD, GOOD, RIM, GOOD]).map(|jump| jump.0), [10, 40, 5, 10]);
}

#[test]
fn long_arms_take_a_coin_from_the_rim() {
    assert_eq!(
        [coins(&["long-arms"]), coins(&[])].map(|mut track| track.jump(RIM)),
        [(20, 3), (5, 1)]
    );
}

#[test]
fn piggy_bank_gains_a_point_for_each_coin() {
    assert_eq!(coins(&["piggy-bank"]).jumps([GOOD, GOOD, RIM]).map(|jump| jump.0), [26, 27, 7]);
}

#[test]
fn lucky_charm_makes_a_coin_a_shield_which_saves_a_jump() {
    let mut track = coins(&["lucky-charm"]);
    assert_eq!([GOOD, RIM].map(|aim| track.jump(aim).1), [1, 3]);
    track.jump(SHORT);
    assert_eq!((track.scorer().shots_left(), track.jump(RIM).1), (28, 1));
}

#[test]
fn tycoon_counts_the_coins_in_the_purse() {
    assert_eq!(plain(&["tycoon"]).jump(GOOD), (10, 3));
}

#[test]
fn jackpot_pays_on_the_third_coin() {
    assert_eq!(coins(&["jackpot"]).jumps([GOOD; 4]).map(|jump| jump.1), [1, 1, 8, 1]);
}

#[test]
fn every_generated_jump_has_presses_that_land_for_a_tenth_of_a_second_at_least() {
    let builds: [&[&str]; 2] = [&[], &["moon-boots"]];
    for (plan, build) in
        every_plan(crate::soak::size(300, 8)).flat_map(|plan| builds.map(|build| (plan, build)))
    {
        // A boss's jumps are the tour's, which are held to half as much.
        let least_ms = if plan.idea.is_some() { 100 } else { 50 };
        let mut stage = None;
        generate(GameId::Hop, &plan, &mut stage);
        let HopRound { course, mut hopper, .. } = Track::of(&stage.unwrap(), build).0;
        while hopper.stance.index < course.jumps() {
            let step = hopper.step(&course);
            for (fork, target) in step.ways() {
                let window_ms = |ticks: u32| {
                    let lands = |&ms: &u32| {
                        matches!(
                            Hopper { ticks, ..hopper }.leap(target, ms).outcome,
                            JumpOutcome::Landed { .. }
                        )
                    };
                    10 * (300..1500).step_by(10).filter(lands).count()
                };
                // As in any stage, a lamp or a raft may need a wait of three seconds.
                let is_fair = (0..180).step_by(12).any(|ticks| window_ms(ticks) >= least_ms);
                assert!(
                    is_fair,
                    "{plan:?} {build:?}, jump {} {fork:?} {target:?}",
                    hopper.stance.index
                );
            }
            hopper.stance =
                Stance { index: hopper.stance.index + 1, platform: step.near, ..hopper.stance };
        }
    }
}

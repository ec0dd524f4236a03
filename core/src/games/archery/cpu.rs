//! The CPU archer. It picks a release time, solves the shot for the wind as it misjudges it, moves
//! the sight there at a person's pace, and then lets go a little early or late.

use serde::Serialize;

use super::rules::{AimSolution, ArcheryCommand, ArcheryFormat, ArcheryRound, Draw};
use crate::ballistics::Vec2;
use crate::clock::hold_for;
use crate::games::common::Level;
use crate::random::Random;

/// How long the CPU reads the wind before it moves the sight.
const READING_TICKS: u32 = 20;
/// While it reads the wind, the CPU flies one trial arrow in this many ticks.
const TICKS_PER_TRIAL: u32 = 4;
/// The time from the start of the CPU's turn to its release.
const TURN_MS: u32 = 2100;

/// The standard deviations of a CPU level's errors, tuned so that the levels average 6, 7.5, 8.5
/// and 9.4 at 70 m.
struct ArcherySkill {
    /// The error in judging the wind, in metres a second.
    wind: f32,
    /// The error in aim on each axis, in radii of the target.
    sight: f32,
    /// The error in the length of the draw.
    release_ms: f32,
}

const SKILLS: [ArcherySkill; 4] = [
    ArcherySkill { wind: 1.35, sight: 0.27, release_ms: 85.0 },
    ArcherySkill { wind: 0.9, sight: 0.18, release_ms: 68.0 },
    ArcherySkill { wind: 0.62, sight: 0.115, release_ms: 52.0 },
    ArcherySkill { wind: 0.35, sight: 0.06, release_ms: 34.0 },
];

/// The CPU's plan for one arrow, with the errors that it will make.
#[derive(Clone, Copy, Debug, Serialize)]
struct ArcherPlan {
    /// The arrow that the plan is for: the count of arrows shot, and the turn.
    arrow: (u32, usize),
    /// The index of the thing to shoot at.
    thing: usize,
    advice: Option<AimSolution>,
    wind_error: f32,
    sight_error: Vec2,
    /// The draw that the target needs, and the press that the CPU really makes.
    draw: Draw,
    draw_ms: u32,
    /// When to release, on the field's clock.
    loose_at_ms: u32,
    ticks: u32,
    drawn_ticks: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct ArcheryCpu {
    random: Random,
    plan: Option<ArcherPlan>,
}

impl ArcheryCpu {
    pub fn new(random: Random) -> Self {
        Self { random, plan: None }
    }

    /// Returns the CPU's command for this tick. Call it in every tick in which the CPU is aiming.
    pub fn command(&mut self, level: Level, round: &ArcheryRound) -> ArcheryCommand {
        let mut plan = match self.plan.take() {
            Some(plan) if plan.arrow == (round.tally.arrows, round.turn) => plan,
            _ => self.make_plan(&SKILLS[level as usize], round),
        };
        let mut command = ArcheryCommand::default();
        plan.ticks += 1;
        if plan.ticks <= READING_TICKS {
            if plan.ticks.is_multiple_of(TICKS_PER_TRIAL) {
                refine_aim(&mut plan, round);
            }
        } else {
            let sight = plan.advice.map_or(Vec2::default(), |advice| advice.sight);
            command.nudge = round
                .sight
                .steps_to(sight + plan.sight_error, round.zoom())
                .map(|steps| steps.clamp(-2, 2));
            if round.field.time_ms + plan.draw.ms() >= plan.loose_at_ms {
                command.draw_ms = hold_for(plan.draw_ms, &mut plan.drawn_ticks);
                if command.draw_ms.is_none() {
                    return ArcheryCommand { loose_ms: Some(plan.draw_ms), ..command };
                }
            }
        }
        self.plan = Some(plan);
        command
    }

    fn make_plan(&mut self, skill: &ArcherySkill, round: &ArcheryRound) -> ArcherPlan {
        let field = &round.field;
        let mut error = |deviation: f32| deviation * self.random.gaussian();
        let [near, far] = field.wind.across;
        let is_gallery = round.format == ArcheryFormat::Gallery;
        let thing = field.nearest(round.sight.pixels()).filter(|_| is_gallery).unwrap_or(0);
        let draw = field.things[thing].draw;
        let sight_deviation =
            skill.sight * field.things[thing].half().x / field.lane.metres_per_pixel();
        ArcherPlan {
            arrow: (round.tally.arrows, round.turn),
            thing,
            advice: None,
            // Two winds are harder to judge than one.
            wind_error: error(skill.wind * (1.0 + 0.1 * (near - far).abs())),
            sight_error: Vec2::new(error(sight_deviation), error(sight_deviation)),
            draw,
            draw_ms: ((draw.ms() as f32 + error(skill.release_ms)) as u32).max(draw.ms() / 2),
            loose_at_ms: field.time_ms + TURN_MS,
            ticks: 0,
            drawn_ticks: 0,
        }
    }
}

/// Improves the plan's aim by one trial arrow.
fn refine_aim(plan: &mut ArcherPlan, round: &ArcheryRound) {
    let believed = round.field.with_wind(round.field.wind.misjudged(plan.wind_error));
    plan.advice = AimSolution::refine(
        &believed,
        plan.thing,
        round.loft(),
        plan.loose_at_ms as f32 * 0.001,
        plan.advice,
    );
    // A volley's low arrow waits, to land with the high one.
    if let (Some(high), Some(advice)) = (round.arrows.first(), plan.advice) {
        plan.loose_at_ms = ((high.lands_at - advice.flight_seconds) * 1000.0) as u32;
    }
}

//! The CPU archer. It asks the coach's solver about the wind that it thinks it feels, moves the
//! sight there at a person's pace, and then lets go a little early or late.

use serde::Serialize;

use super::rules::{Command, FULL_DRAW_MS, Motion, Round, STEADY_UNTIL_MS, Sight, advise};
use crate::ballistics::Vec3;
use crate::clock::hold_for;
use crate::games::common::Level;
use crate::random::Random;

/// A moment to read the flag, before the sight moves.
const READING_TICKS: u32 = 20;

/// Time to bring the sight to a moving target's mark, and draw.
const STALKING_MS: u32 = 3500;

/// Standard deviations, tuned so that the levels average 6, 7.5, 8.5 and 9.4 at 70 m.
struct Skill {
    /// Metres a second, along the range and across it.
    wind: f32,
    /// Pixels, each way.
    sight: f32,
    /// About the middle of the steady moment.
    release_ms: f32,
}

const SKILLS: [Skill; 4] = [
    Skill { wind: 1.35, sight: 11.5, release_ms: 170.0 },
    Skill { wind: 0.9, sight: 7.8, release_ms: 135.0 },
    Skill { wind: 0.62, sight: 5.3, release_ms: 105.0 },
    Skill { wind: 0.35, sight: 3.0, release_ms: 70.0 },
];

#[derive(Clone, Copy, Debug, Serialize)]
struct Intent {
    sight: Sight,
    draw_ms: u32,
    /// On the target's clock.
    draw_at_ms: u32,
    ticks: u32,
    drawn_ticks: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cpu {
    random: Random,
    intent: Option<Intent>,
}

impl Cpu {
    pub fn new(random: Random) -> Self {
        Self { random, intent: None }
    }

    /// Call it for each tick that it is aiming.
    pub fn command(&mut self, level: Level, round: &Round) -> Command {
        let mut intent =
            self.intent.take().unwrap_or_else(|| self.decide(&SKILLS[level as usize], round));
        let mut command = Command::default();
        intent.ticks += 1;
        if intent.ticks > READING_TICKS && intent.sight != round.sight {
            command.nudge = [0, 1].map(|axis| (intent.sight[axis] - round.sight[axis]).signum());
        } else if intent.ticks > READING_TICKS && round.time_ms >= intent.draw_at_ms {
            command.draw_ms = hold_for(intent.draw_ms, &mut intent.drawn_ticks);
            if command.draw_ms.is_none() {
                return Command { loose_ms: Some(intent.draw_ms), ..command };
            }
        }
        self.intent = Some(intent);
        command
    }

    fn decide(&mut self, skill: &Skill, round: &Round) -> Intent {
        let mut error = |deviation: f32| deviation * self.random.gaussian();
        let felt = round.wind + Vec3::new(error(skill.wind), 0.0, error(skill.wind));
        let mut loose_at_ms = round.time_ms;
        if round.target.motion != Motion::Still {
            loose_at_ms += STALKING_MS;
        }
        let advice = advise(&round.target, felt, round.loft(), loose_at_ms as f32 * 0.001);
        // A volley's low arrow waits, to land with the high one.
        if let (Some(high), Some(advice)) = (round.arrows.first(), advice) {
            loose_at_ms = ((high.lands_at - advice.flight_seconds) * 1000.0) as u32;
        }
        let mark = advice.map_or_else(Default::default, |advice| advice.mark);
        let sight = [mark.x, mark.y]
            .map(|metres| libm::roundf(metres * round.target.scale + error(skill.sight)) as i32);
        let meant_ms = (FULL_DRAW_MS + STEADY_UNTIL_MS) / 2;
        let draw_ms = meant_ms as f32 + error(skill.release_ms);
        Intent {
            sight: Round::within_reach(sight),
            draw_ms: (draw_ms as u32).max(FULL_DRAW_MS / 2),
            draw_at_ms: loose_at_ms.saturating_sub(meant_ms),
            ticks: 0,
            drawn_ticks: 0,
        }
    }
}

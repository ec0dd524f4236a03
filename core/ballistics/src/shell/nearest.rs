//! The last resort, which also finds the nearest shot to a target out of reach.
//!
//! Any landing can be reached by a higher arc until the gun meets one of its limits. So it is
//! enough to walk round the rim of the allowed angles and speeds, facing each way.

use super::Problem;
use super::trial::{Report, Trial};
use crate::search::GoldenSection;

const STOPS_A_SIDE: u32 = 10;
const STOPS_A_LAP: u32 = 4 * STOPS_A_SIDE;
const GOLDEN_ROUNDS: u32 = 24;
/// A ridge can hide the true nearest from the best stop, so the runners-up are refined too.
const STOPS_REFINED: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nearest {
    trials: u32,
    /// Even stops face the target and odd ones face away. The best so far with their misses, best first.
    leaders: [Option<(u32, f32)>; STOPS_REFINED],
    section: Option<GoldenSection>,
}

impl Nearest {
    pub fn next_trial(&mut self, problem: &Problem, last: Option<&Report>) -> Option<Trial> {
        match (last, &mut self.section) {
            (Some(report), Some(section)) => _ = section.report(report.worst_miss),
            (Some(report), None) => self.rank(self.trials - 1, report.worst_miss),
            (None, _) => {}
        }
        let (stop, place) = match self.trials.checked_sub(2 * STOPS_A_LAP) {
            None => (self.trials, (self.trials / 2) as f32),
            Some(round) => {
                let (stop, _) = (*self.leaders.get((round / GOLDEN_ROUNDS) as usize)?)?;
                if round % GOLDEN_ROUNDS == 0 {
                    let place = (stop / 2) as f32;
                    self.section = Some(GoldenSection::new(place - 1.0, place + 1.0));
                }
                (stop, self.section?.next_point())
            }
        };
        self.trials += 1;
        let facing = if stop % 2 == 0 { problem.facing() } else { -problem.facing() };
        let (elevation, speed) = on_rim(place);
        Some(Trial::whole(
            problem,
            problem.limits.velocity(facing, elevation, speed),
            f32::INFINITY,
        ))
    }

    fn rank(&mut self, stop: u32, miss: f32) {
        let beaten = |leader: &Option<(u32, f32)>| leader.is_none_or(|(_, other)| miss < other);
        if let Some(place) = self.leaders.iter().position(beaten) {
            self.leaders[place..].rotate_right(1);
            self.leaders[place] = Some((stop, miss));
        }
    }
}

/// Shares of the elevation and speed ranges, at a place counted in stops round the rim.
fn on_rim(place: f32) -> (f32, f32) {
    let sides = (place + STOPS_A_LAP as f32) / STOPS_A_SIDE as f32;
    let along = sides - libm::floorf(sides);
    match sides as u32 % 4 {
        0 => (along, 1.0),
        1 => (1.0, 1.0 - along),
        2 => (1.0 - along, 0.0),
        _ => (0.0, along),
    }
}

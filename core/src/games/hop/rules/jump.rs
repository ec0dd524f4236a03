//! One jump: where a press lands, what that scores, and the odds of each result.

use serde::Serialize;

use super::{Accuracy, Assist, Platform, cdf};
use crate::ballistics::{PressLaw, Vec2, Vector};

/// The law from a press to a distance: 600 ms carries 100 pixels.
const LAW: PressLaw = match PressLaw::new(60.0) {
    Ok(law) => law,
    Err(_) => panic!("the press factor is out of range"),
};
/// A longer hold jumps no further.
const MAX_PRESS_MS: f32 = 1500.0;
/// The share of a jump's speed that a full gust takes. It costs a fifth of the distance.
const GUST_DRAG: f32 = 0.11;
/// Ticks of flight for each millisecond of the press. This sets gravity: a press of 600 ms flies
/// for 26 ticks.
const TICKS_PER_MS: f32 = 2.6 / 60.0;

/// How near to a platform's centre a landing is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Band {
    /// Within a tenth of the platform's size of its centre.
    Perfect,
    /// Within a quarter of the platform's size of its centre.
    Good,
    Normal,
}

impl Band {
    /// The points for a landing in this band. `combo` is how many perfects in a row came before.
    pub fn points(self, combo: u32) -> u32 {
        match self {
            Self::Perfect => 10 + 2 * (combo + 1),
            Self::Good => 5,
            Self::Normal => 2,
        }
    }
}

/// How a jump ends. Distances are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum JumpOutcome {
    /// On the target, `beyond` pixels past its centre.
    Landed { band: Band, beyond: f32 },
    /// On the platform that the jump started from, after travelling this far.
    Stayed(f32),
    /// On neither platform. The jump came down through the target's height this far past its
    /// centre, if it rose that high.
    Fell(Option<f32>),
}

/// Where a hopper stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stance {
    /// The number of the platform underfoot, counted from 0.
    pub index: u32,
    pub platform: Platform,
    /// The hopper's offset from the platform's centre.
    pub offset: Vec2,
    /// Perfects in a row.
    pub combo: u32,
}

impl Stance {
    pub const START: Self =
        Self { index: 0, platform: Platform::FIRST, offset: Vec2::ZERO, combo: 0 };

    /// Moves on by a jump along `line`, and returns its points. `None` is a fall, which changes nothing.
    pub fn apply(&mut self, line: &JumpLine, outcome: JumpOutcome) -> Option<u32> {
        match outcome {
            JumpOutcome::Fell(_) => None,
            JumpOutcome::Stayed(distance) => {
                self.offset += line.direction * distance;
                Some(0)
            }
            JumpOutcome::Landed { band, beyond } => {
                let points = band.points(self.combo) + line.target.bonus;
                let combo = if band == Band::Perfect { self.combo + 1 } else { 0 };
                *self = Self {
                    index: self.index + 1,
                    platform: line.target,
                    offset: line.direction * beyond,
                    combo,
                };
                Some(points)
            }
        }
    }
}

/// The chance of landing in each of a platform's five zones, from its near edge to its far one:
/// normal, good, perfect, good and normal. What is left is the chance of a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds(pub [f32; 5]);

impl Odds {
    pub const BANDS: [Band; 5] =
        [Band::Normal, Band::Good, Band::Perfect, Band::Good, Band::Normal];
    pub const PERFECT: usize = 2;

    /// The chance of landing anywhere on the platform.
    pub fn safe(&self) -> f32 {
        self.0.iter().sum()
    }
}

/// The straight line from where a hopper stands through a platform's centre. Every jump is along it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct JumpLine {
    from: Stance,
    pub target: Platform,
    pub direction: Vec2,
    /// The distance from the hopper to the target's centre.
    pub distance: f32,
    /// The distance from the target's centre to its edge, along the line.
    pub edge: f32,
    /// What the platform underfoot and the wind multiply the jump's speed by.
    boost: f32,
    /// Whether the target is a lamp that will be out at the landing.
    pub is_gone: bool,
}

impl JumpLine {
    pub fn new(from: &Stance, target: Platform) -> Self {
        let offset = target.along(target.gap as f32) - from.offset;
        let distance = offset.length();
        let direction = offset * (1.0 / distance);
        let half = 0.5 * target.size as f32;
        Self {
            from: *from,
            target,
            direction,
            distance,
            edge: if target.is_square() { half / direction.largest_part() } else { half },
            boost: from.platform.boost(),
            is_gone: false,
        }
    }

    /// The line for a press that is released at `ticks`, with the wind as it is then and the target
    /// as it will be at the landing.
    pub fn timed(from: &Stance, target: Platform, ticks: u32, press_ms: f32) -> Self {
        let landing = ticks.saturating_add(Self::flight_ticks(from, press_ms));
        let mut line = Self::new(from, target.at(landing));
        line.boost *= 1.0 - GUST_DRAG / 16.0 * target.gust(ticks) as f32;
        line.is_gone = target.solid_ticks(landing) == 0;
        line
    }

    pub fn flight_ticks(from: &Stance, press_ms: f32) -> u32 {
        let ticks = (TICKS_PER_MS * press_ms.min(MAX_PRESS_MS) * from.platform.boost()) as u32;
        if from.platform.aids.floats { ticks + ticks / 3 } else { ticks }.max(4)
    }

    /// The line of a bounce, which no wind, platform or aid changes, and which lands at `ticks`.
    pub fn of_bounce(from: &Stance, target: Platform, ticks: u32) -> Self {
        let target = Platform { aids: target.aids.without_steering(), ..target.at(ticks) };
        Self { boost: 1.0, ..Self::new(from, target) }
    }

    pub fn rise(&self) -> f32 {
        (self.target.height - self.from.platform.height) as f32
    }

    /// The press that lands this far beyond the centre, or the least that reaches the platform's height.
    pub fn press_ms(&self, beyond: f32) -> f32 {
        let distance =
            (self.distance + beyond - self.target.slide()).max(2.0 * self.rise()).max(0.0);
        LAW.press_ms(distance, self.rise()).ok().flatten().unwrap_or(0.0) / self.boost
    }

    /// How far a press carries before it comes down to `rise` above its start.
    pub fn carry(&self, press_ms: f32, rise: f32) -> Option<f32> {
        LAW.distance(press_ms.min(MAX_PRESS_MS) * self.boost, rise).ok().flatten()
    }

    /// How far a press goes before it comes down to the target's height, with any aid.
    pub fn reach(&self, press_ms: f32) -> Option<(f32, Option<Assist>)> {
        let distance = self.carry(press_ms, self.rise())?;
        if !self.target.aids.steers() {
            return Some((distance, None));
        }
        let (beyond, assist) = self.target.aids.steer(distance - self.distance, self.edge);
        Some((self.distance + beyond, assist))
    }

    /// The outcome of coming down on the target, `beyond` its centre.
    pub fn landing(&self, beyond: f32) -> JumpOutcome {
        let size = self.target.size as f32;
        let band = [(0.1, Band::Perfect), (0.25, Band::Good)]
            .into_iter()
            .find(|(share, _)| beyond.abs() <= share * size);
        JumpOutcome::Landed { band: band.map_or(Band::Normal, |(_, band)| band), beyond }
    }

    pub fn outcome(&self, press_ms: f32) -> JumpOutcome {
        let mut beyond = self.reach(press_ms).map(|(distance, _)| distance - self.distance);
        if let Some(beyond) = &mut beyond
            && beyond.abs() <= self.edge
        {
            *beyond += self.target.slide();
        }
        match beyond {
            Some(beyond) if beyond.abs() <= self.edge && !self.is_gone => self.landing(beyond),
            _ => match self.carry(press_ms, 0.0) {
                Some(level)
                    if self.from.platform.holds(self.from.offset + self.direction * level) =>
                {
                    JumpOutcome::Stayed(level)
                }
                _ => JumpOutcome::Fell(beyond),
            },
        }
    }

    /// The aims that end on the edges of the zones of `Odds`, in pixels past the target's centre.
    pub fn borders(&self) -> [f32; 6] {
        let size = self.target.size as f32;
        // On ice, nothing stops nearer than this.
        let nearest = self.target.slide() - self.edge;
        let borders =
            [nearest, nearest.max(-0.25 * size), -0.1 * size, 0.1 * size, 0.25 * size, self.edge];
        if self.target.aids.steers() { self.target.aids.widen(borders) } else { borders }
    }

    /// Returns a function from an aim to its odds. The presses for the zones' edges are worked out
    /// only once.
    pub fn odds(&self, accuracy: &Accuracy) -> impl Fn(f32) -> Odds + use<> {
        let line = *self;
        let accuracy = *accuracy;
        let presses = self.borders().map(|border| self.press_ms(border));
        move |aim| {
            let under = line.chances_under(&accuracy, aim, presses);
            Odds(core::array::from_fn(|zone| under[zone + 1] - under[zone]))
        }
    }

    /// The chance that a player who aims `aim` past the centre presses for less than each of
    /// `presses`.
    pub fn chances_under<const N: usize>(
        &self,
        accuracy: &Accuracy,
        aim: f32,
        presses: [f32; N],
    ) -> [f32; N] {
        let meant = self.press_ms(aim);
        let mean = accuracy.mean_ms(meant);
        let sharpness = 1.0 / accuracy.deviation_ms(meant, self.target.axis).max(1e-3);
        presses.map(|press| cdf((press - mean) * sharpness))
    }
}

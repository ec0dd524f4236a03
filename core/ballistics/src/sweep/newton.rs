//! The launch that is at the target at one given time, by Newton's method on real flights.

use crate::stepper::{FINE, ROUGH};
use crate::{Air, Drag, State, Vec3, Vector};

const AXES: [Vec3; 3] =
    [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 0.0, 1.0)];
/// The nudge that measures a derivative, as a share of [`Passage::size`].
const NUDGE: f32 = 1e-3;

/// A launch through the target, and what is known of its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Passage {
    pub time: f32,
    /// Past the top speed it is only extrapolated.
    pub launch: Vec3,
    /// How the launch changes with the time.
    pub slope: Vec3,
    /// A speed typical of the flight, against which errors in the launch are judged.
    pub size: f32,
    /// The last correction, as a share of `size`.
    pub correction: f32,
    /// Whether every launch is by now below the target, and falling away from it.
    pub is_past: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Newton {
    air: Air<Vec3>,
    /// How many axes the launch has: 2 or 3.
    axes: usize,
    /// No flight is faster. In thick air the launch needed soon outgrows an `f32`.
    top_speed: f32,
    time: f32,
    guess: Vec3,
    /// The flight of the guess itself, while its neighbours are flown.
    base: Option<State<Vec3>>,
    /// How the end moves with the launch along each axis, divided by the time.
    columns: [Vec3; 3],
    columns_done: usize,
    /// Fine flights use the columns that rough ones measured.
    pub is_fine: bool,
    pub rounds: u32,
}

impl Newton {
    pub fn new(air: Air<Vec3>, axes: usize, top_speed: f32) -> Self {
        Self {
            air,
            axes,
            top_speed,
            time: 0.0,
            guess: Vec3::ZERO,
            base: None,
            columns: AXES,
            columns_done: 0,
            is_fine: false,
            rounds: 0,
        }
    }

    /// Starts on another time, from a passage near to it.
    pub fn restart(&mut self, time: f32, near: &Passage) {
        self.time = time;
        self.guess = shortened(near.launch, self.top_speed);
        self.is_fine = false;
        self.rounds = 0;
        self.move_towards(near.launch + near.slope * (time - near.time));
    }

    /// The launch to fly next, for how long, and the share for its steps.
    pub fn flight(&self) -> (Vec3, f32, f32) {
        let mut launch = self.guess;
        if self.base.is_some() {
            launch = launch + AXES[self.columns_done] * (NUDGE * self.size());
        }
        (launch, self.time, if self.is_fine { FINE } else { ROUGH })
    }

    /// Takes the end of that flight and the target's state then, both measured from the start.
    /// Gives a better passage at the end of each round.
    pub fn flown(&mut self, end: State<Vec3>, target: State<Vec3>) -> Option<Passage> {
        if self.is_fine {
            return Some(self.correct(end, target));
        }
        let Some(base) = self.base else {
            self.base = Some(end);
            self.columns_done = 0;
            return None;
        };
        self.columns[self.columns_done] =
            (end.position - base.position) * (1.0 / (NUDGE * self.size() * self.time));
        self.columns_done += 1;
        if self.columns_done < self.axes {
            return None;
        }
        self.base = None;
        Some(self.correct(base, target))
    }

    fn correct(&mut self, end: State<Vec3>, target: State<Vec3>) -> Passage {
        let miss = target.position - end.position;
        let parting = target.velocity - end.velocity;
        let launch = self.guess + self.solve(miss);
        // The ends of all launches make a rough ball, and this is how far its top is over this end.
        let widest = self.columns[..self.axes].iter().map(|c| c.length()).fold(0.0, f32::max);
        let headroom = 1.5 * widest * self.time * (self.top_speed - self.guess.y);
        let is_past = miss.y > headroom && parting.y > 0.0 && end.velocity.y < self.air.wind.y;
        let size = self.size();
        let correction = self.move_towards(launch) / size;
        self.rounds += 1;
        Passage { time: self.time, launch, slope: self.solve(parting), size, correction, is_past }
    }

    /// The change of launch that moves the end by `offset`, by Cramer's rule.
    #[inline(never)]
    fn solve(&self, offset: Vec3) -> Vec3 {
        let [a, b, c] = self.columns;
        let across = cross(b, c);
        Vec3::new(offset.dot(across), offset.dot(cross(c, a)), offset.dot(cross(a, b)))
            * (1.0 / (a.dot(across) * self.time))
    }

    /// Moves the guess as far as the derivatives can be trusted, and returns the whole distance.
    #[inline(never)]
    fn move_towards(&mut self, launch: Vec3) -> f32 {
        let change = shortened(launch, self.top_speed) - self.guess;
        let trusted = match self.air.drag {
            Drag::Quadratic(k) => 0.6 * self.size() + 0.3 / (k * self.time),
            _ => f32::INFINITY,
        };
        self.guess = self.guess + shortened(change, trusted);
        change.length()
    }

    #[inline(never)]
    fn size(&self) -> f32 {
        let Air { gravity, drag, wind } = self.air;
        let fall = gravity * self.time;
        let gained = match drag {
            Drag::None => fall,
            Drag::Push(push) => fall + push.abs() * self.time,
            Drag::Linear(_) => fall + wind.length(),
            Drag::Quadratic(k) => fall.min(libm::sqrtf(gravity / k)) + 0.1 * wind.length(),
        };
        (self.guess - wind).length() + gained
    }
}

#[inline(never)]
fn shortened(vector: Vec3, longest: f32) -> Vec3 {
    let length = vector.length();
    if length > longest { vector * (longest / length) } else { vector }
}

#[inline(never)]
fn cross(a: Vec3, b: Vec3) -> Vec3 {
    Vec3::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
}

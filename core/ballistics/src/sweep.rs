//! The search that brackets, for when a closed-form estimate is not enough.
//!
//! For each time of flight, one launch is at the target then. The sweep goes through the times in
//! order, and finds what is wrong with each launch: too fast, too steep, blocked, and so on. Where
//! two neighbours are wrong in different ways a good shot may lie between, so it looks there.
//! The caller flies the flights, and so can spread them over many frames.

mod newton;
mod probe;

use self::newton::{Newton, Passage};
pub(super) use self::probe::{Allowed, Verdict};
use self::probe::{Excess, Probe};
use super::error::LARGEST;
use super::{Air, Drag, LimitedBy, Loft, State, Vec3, Vector};

/// Each time is so many times the last.
const STRIDE: f32 = 1.4;
/// Flights go this far past the greatest speed, so that the limit is crossed smoothly.
const OVERSPEED: f32 = 1.25;
/// The narrowest bracket, as a share of the time.
const NARROWEST: f32 = 5e-7;
/// The same, when it can only improve on a hit.
const NARROWEST_BY_A_HIT: f32 = 1e-4;
/// Where the speed changes less than this, against the time, the two arcs are one.
const BOTH_ARCS: f32 = 0.01;
const MAX_PROBES: u32 = 400;
const MAX_ROUGH_ROUNDS: u32 = 16;
const MAX_FINE_ROUNDS: u32 = 4;

/// Which shot to look for, of all that hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pick {
    Any,
    LeastSpeed,
    Arc(Loft),
}

/// What the sweep needs next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Request {
    /// Fly through open sky for `time`, in steps of this share, and call [`Sweep::flown`].
    Fly { launch: Vec3, time: f32, share: f32 },
    /// Take the allowed shot nearest to this, and call [`Sweep::checked`]. If `is_exact`, it
    /// is allowed already, and only an obstacle or rounding can make it miss.
    Check { launch: Vec3, time: f32, is_exact: bool },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    allowed: Allowed,
    pick: Pick,
    until: f32,
    newton: Newton,
    /// All earlier times are done with.
    early: Option<Probe>,
    /// The other end of the bracket being searched.
    late: Option<Probe>,
    /// The latest probe of all, while the bracket is short of it.
    latest: Option<Probe>,
    /// The probe whose shot is being checked.
    checking: Option<Probe>,
    /// The bracket is as narrow as it goes, so this probe is checked whether or not it fits.
    is_last_chance: bool,
    probes: u32,
    is_over: bool,
    /// The least time or speed among the hits, or the greatest time, negated.
    best_score: Option<f32>,
    /// The launch that is least far past the limits, and how far.
    closest: Option<(Vec3, f32)>,
    /// Which of the four limits some launch has kept to.
    kept: [bool; 4],
    /// What stopped a launch that the sweep had steered into the limits.
    stopped_by: Option<LimitedBy>,
}

impl Sweep {
    /// `target` is its state at the launch, measured from the start. `axes` is 2 or 3.
    pub fn new(
        air: Air<Vec3>,
        axes: usize,
        allowed: Allowed,
        pick: Pick,
        target: State<Vec3>,
        tolerance: f32,
        until: f32,
    ) -> Self {
        // Nothing gets there sooner than this.
        let distance = target.position.length().max(0.1 * tolerance);
        let closing = allowed.fastest + target.velocity.length() + air.wind.length();
        let push = if let Drag::Push(push) = air.drag { push.abs() } else { 0.0 };
        let time = 0.6 * (distance / closing).min(libm::sqrtf(distance / (air.gravity + push)));
        let launch = target.position * (1.0 / time) + target.velocity;
        let mut newton = Newton::new(air, axes, OVERSPEED * allowed.fastest);
        newton.restart(time, &Passage { time, launch, ..Passage::default() });
        Self {
            allowed,
            pick,
            until,
            newton,
            early: None,
            late: None,
            latest: None,
            checking: None,
            is_last_chance: false,
            probes: 0,
            is_over: false,
            best_score: None,
            closest: None,
            kept: [false; 4],
            stopped_by: None,
        }
    }

    /// `None` once the sweep is over.
    pub fn request(&self) -> Option<Request> {
        if self.is_over {
            return None;
        }
        if let Some(Probe { passage, .. }) = &self.checking {
            let is_exact = self.overshoot(passage) < 1e-5 * passage.size;
            return Some(Request::Check { launch: passage.launch, time: passage.time, is_exact });
        }
        let (launch, time, share) = self.newton.flight();
        Some(Request::Fly { launch, time, share })
    }

    /// Takes the end of the flight and the target's state then, both measured from the start.
    pub fn flown(&mut self, end: State<Vec3>, target: State<Vec3>) {
        let Some(passage) = self.newton.flown(end, target) else { return };
        if !(passage.launch.length() + passage.slope.length()).is_finite() {
            self.is_over = true;
            return;
        }
        let mut probe = self.judge(passage);
        let is_bad = probe.is_clearly_bad();
        if self.newton.is_fine {
            if passage.correction > 2e-5 && self.newton.rounds < MAX_FINE_ROUNDS {
                return;
            }
        } else {
            let settled = if is_bad { 0.02 } else { 0.002 };
            if passage.correction > settled && self.newton.rounds < MAX_ROUGH_ROUNDS {
                return;
            }
            if !is_bad {
                self.newton.is_fine = true;
                self.newton.rounds = 0;
                return;
            }
        }
        if probe.verdict.is_none() {
            self.note(&passage);
        }
        // Where two limits meet, rounding can leave no launch that keeps to both.
        let is_at_a_corner = probe.is_on_a_limit() && self.is_nearly_allowed(&passage);
        if !is_bad && (probe.fits() || is_at_a_corner || self.is_last_chance) {
            if passage.time <= self.until {
                self.checking = Some(probe);
                return;
            }
            probe.verdict = Some(Verdict::TooLate);
            self.blame(&probe);
        }
        self.place(probe);
    }

    /// Takes what became of the shot, and says whether it is the best hit so far.
    pub fn checked(&mut self, verdict: Verdict) -> bool {
        let Some(mut probe) = self.checking.take() else { return false };
        probe.verdict = Some(verdict);
        let score = match self.pick {
            Pick::Any | Pick::Arc(Loft::Low) => probe.time(),
            Pick::Arc(Loft::High) => -probe.time(),
            Pick::LeastSpeed => probe.passage.launch.length(),
        };
        let is_best = probe.is_hit() && self.best_score.is_none_or(|best| score < best);
        if is_best {
            self.best_score = Some(score);
        }
        self.blame(&probe);
        self.place(probe);
        self.is_over |= is_best && self.pick == Pick::Any;
        is_best
    }

    /// The launch of the arc asked for that comes nearest to keeping to the limits.
    pub fn closest(&self) -> Option<Vec3> {
        self.closest.map(|(launch, _)| launch)
    }

    /// Whether some launch of the arc asked for is slow enough, whatever else is wrong with it.
    pub fn is_in_range(&self) -> bool {
        self.kept[0]
    }

    /// Why no shot hit.
    pub fn limited_by(&self) -> LimitedBy {
        let [slow_enough, fast_enough, flat_enough, steep_enough] = self.kept;
        let is_speed_met = slow_enough && fast_enough;
        let is_angle_met = flat_enough && steep_enough;
        match self.stopped_by {
            Some(limit) => limit,
            None if is_speed_met && (self.is_speed_set() || !is_angle_met) => LimitedBy::Angle,
            None => LimitedBy::Speed,
        }
    }

    fn is_speed_set(&self) -> bool {
        self.allowed.slowest == self.allowed.fastest
    }

    /// Too fast, too slow, too steep and too flat.
    #[inline(never)]
    fn excesses(&self, passage: &Passage) -> [Excess; 4] {
        let [fast, slow] = Excess::of_speed(passage, &self.allowed);
        let [steep, flat] = Excess::of_angle(passage, &self.allowed);
        [fast, slow, steep, flat]
    }

    /// How far a launch is past the limits, as a speed.
    fn overshoot(&self, passage: &Passage) -> f32 {
        let shares = self.excesses(passage).map(|excess| excess.value / excess.unit);
        shares.into_iter().fold(0.0, f32::max) * passage.size
    }

    fn is_nearly_allowed(&self, passage: &Passage) -> bool {
        self.overshoot(passage) <= 1e-4 * passage.size
    }

    fn judge(&self, passage: Passage) -> Probe {
        let excesses = self.excesses(&passage);
        let too_fast = excesses[0];
        let mut limits = excesses.map(Some);
        // A set speed or angle leaves single shots. Each is found and tried, since one that is
        // just past the other limit may still hit from the limit itself.
        if self.is_speed_set() {
            limits[2..].fill(None);
        } else if self.allowed.lowest == self.allowed.highest {
            limits[1] = None;
            if too_fast.value < (OVERSPEED - 1.0) * self.allowed.fastest {
                limits[0] = None;
            }
        }
        let trend = too_fast.slope * passage.time / passage.size;
        let is_wrong_arc = match self.pick {
            Pick::Arc(Loft::Low) => trend > BOTH_ARCS,
            Pick::Arc(Loft::High) => trend < -BOTH_ARCS,
            Pick::Any | Pick::LeastSpeed => false,
        };
        let verdict = is_wrong_arc.then_some(Verdict::WrongArc);
        Probe { passage, limits, verdict, is_rising: trend > 0.0 }
    }

    /// Keeps what will explain a failure.
    fn note(&mut self, passage: &Passage) {
        let is_backwards = self.allowed.facing.is_some_and(|sign| sign * passage.launch.x < 0.0);
        for (index, excess) in self.excesses(passage).iter().enumerate() {
            let is_angle = index >= 2;
            self.kept[index] |= !(excess.is_over(passage.time) || (is_angle && is_backwards));
        }
        let overshoot = self.overshoot(passage);
        if self.closest.is_none_or(|(_, least)| overshoot < least) {
            self.closest = Some((passage.launch, overshoot));
        }
    }

    /// A limit that can be lifted is more use to know of than an obstacle.
    fn blame(&mut self, probe: &Probe) {
        if !self.is_nearly_allowed(&probe.passage) {
            return;
        }
        self.stopped_by = match probe.verdict {
            Some(Verdict::OutOfBounds) => Some(LimitedBy::Bounds),
            Some(Verdict::TooLate) => Some(LimitedBy::Time),
            _ => self.stopped_by.or(Some(LimitedBy::Terrain)),
        };
    }

    /// Narrows the bracket by a finished probe, and starts on the next.
    fn place(&mut self, probe: Probe) {
        self.probes += 1;
        if self.is_last_chance {
            self.early = self.late.take();
        } else if self.early.is_none_or(|early| early.is_like(&probe)) {
            self.early = Some(probe);
        } else {
            self.latest = self.latest.or(self.late);
            self.late = Some(probe);
        }
        self.is_last_chance = false;
        while let Some(early) = self.early {
            self.late = self.late.or_else(|| self.latest.take());
            if self.is_finished_at(&early) {
                break;
            }
            let Some(late) = self.late else {
                return self.newton.restart(early.time() * STRIDE, &early.passage);
            };
            if !early.is_like(&late) {
                return self.split(&early, &late);
            }
            self.early = self.late.take();
        }
        self.is_over = true;
    }

    fn is_finished_at(&self, early: &Probe) -> bool {
        let is_past = early.passage.is_past && early.is_rising && !early.fits();
        // After the time limit, the only question is whether more time would help.
        let is_answered = self.best_score.is_some() || self.stopped_by == Some(LimitedBy::Time);
        is_past
            || (early.time() > self.until && is_answered)
            || (early.is_hit() && self.pick == Pick::Arc(Loft::Low))
            || early.time() > LARGEST
            || self.probes >= MAX_PROBES
    }

    fn split(&mut self, early: &Probe, late: &Probe) {
        let width = late.time() - early.time();
        let crossing = early.crossing(late);
        let is_by_a_hit = crossing.is_none() && (early.is_hit() || late.is_hit());
        let narrowest = if is_by_a_hit { NARROWEST_BY_A_HIT } else { NARROWEST };
        self.is_last_chance = width <= narrowest * late.time();
        // A halving now and then keeps Newton's method from creeping.
        let may_leap = !self.is_last_chance && !self.probes.is_multiple_of(6);
        let time = match crossing {
            Some(time) if may_leap && early.time() < time && time < late.time() => time,
            _ => early.time() + 0.5 * width,
        };
        let nearer = if time - early.time() < late.time() - time { early } else { late };
        self.newton.restart(time, &nearer.passage);
    }
}

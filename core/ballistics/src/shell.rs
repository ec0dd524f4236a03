//! Aiming a shell: the angle and speed that land it on a target, over whatever is in the way.

mod bracket;
mod fast;
mod grid;
mod limits;
mod nearest;
mod problem;
mod trial;

use self::bracket::Bracket;
use self::fast::Fast;
use self::grid::Grid;
pub use self::limits::Limits;
use self::nearest::Nearest;
use self::problem::Problem;
pub use self::problem::{LimitedBy, ShellAim, ShellProblem};
use self::trial::{Report, Trial};
use super::error::bounded_vector;
use super::sweep::Pick;
use super::{Error, Loft, Obstacle, Outcome, Rk4, Vec2, Vector};

/// A search goes down this list until it has a hit.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator")]
enum Strategy {
    Fast(Fast),
    Grid(Grid),
    Bracket(Bracket),
    Nearest(Nearest),
}

/// A search for a shot, which can be run a few integration steps at a time.
///
/// ```
/// use lob_ballistics::{Air, Drag, Limits, ShellProblem, ShellSearch, Terrain, Vec2};
///
/// let mut search = ShellSearch::fast(ShellProblem {
///     air: Air::new(900.0, Drag::Quadratic(0.0012), Vec2::new(-60.0, 0.0))?,
///     from: Vec2::new(0.0, 0.0),
///     target: Vec2::new(-400.0, 0.0),
///     tolerance: 1.0,
///     limits: Limits::ARTILLERY,
/// })?;
/// let aim = loop {
///     // Four steps, then back to drawing a frame.
///     if let Some(aim) = search.resume(&Terrain::LEVEL, 4)? {
///         break aim;
///     }
/// };
/// assert!(aim.hit && aim.angle > 90.0);
/// # Ok::<(), lob_ballistics::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShellSearch {
    problem: Problem,
    strategy: Strategy,
    trial: Option<Trial>,
    last: Option<Report>,
    best: Option<Report>,
    steps: u32,
    /// A flight was cut short, so "unreachable" would be a guess.
    cut_short: bool,
    limited_by: LimitedBy,
    /// A tolerance that would have been met, if only rounding was in the way.
    finest: Option<f32>,
    finished: bool,
}

impl ShellSearch {
    /// Any shot that hits, by the fast method: a closed-form estimate, corrected by a few short
    /// flights. If that finds none, a slower search that brackets has the last word.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a point that is not finite, or a tolerance that is not positive.
    pub fn fast(problem: ShellProblem) -> Result<Self, Error> {
        Self::new(problem, |problem| Strategy::Fast(Fast::new(problem)))
    }

    /// The fast method, starting from the answer to a problem much like this one.
    ///
    /// # Errors
    /// As [`Self::fast`].
    pub fn warm(problem: ShellProblem, last: &ShellAim) -> Result<Self, Error> {
        Self::new(problem, |problem| Strategy::Fast(Fast::warm(problem, last)))
    }

    /// The baseline: a grid of angles and speeds, then a golden section and a bisection.
    ///
    /// # Errors
    /// As [`Self::fast`].
    pub fn grid(problem: ShellProblem) -> Result<Self, Error> {
        Self::new(problem, |_| Strategy::Grid(Grid::default()))
    }

    /// The slowest shot that hits. With [`Limits::angle`], it is the speed for that angle.
    ///
    /// It is solved as finely as `f32` allows, whatever the tolerance, in thousands of evaluations.
    ///
    /// # Errors
    /// As [`Self::fast`].
    pub fn least_speed(problem: ShellProblem) -> Result<Self, Error> {
        Self::new(problem, |problem| Strategy::Bracket(Bracket::new(problem, Pick::LeastSpeed)))
    }

    /// The flattest shot that hits, or the highest. With [`Limits::speed`], it is the angle for that
    /// speed. The shot of least speed divides low arcs from high, and one never stands in for the other.
    ///
    /// It is solved as [`Self::least_speed`] is.
    ///
    /// # Errors
    /// As [`Self::fast`].
    pub fn arc(problem: ShellProblem, loft: Loft) -> Result<Self, Error> {
        Self::new(problem, |problem| Strategy::Bracket(Bracket::new(problem, Pick::Arc(loft))))
    }

    /// The same search from its start, for a target that the shell must pass through before it
    /// lands. The target moves at `velocity`, which is zero for a point in the air.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a velocity that is not finite.
    pub fn intercept(self, velocity: Vec2) -> Result<Self, Error> {
        let motion = Some(bounded_vector("the target's velocity", velocity)?);
        let problem = Problem { motion, ..self.problem };
        let strategy = match self.strategy {
            Strategy::Fast(fast) if self.steps == 0 => Strategy::Fast(fast),
            Strategy::Fast(_) | Strategy::Nearest(_) => Strategy::Fast(Fast::new(&problem)),
            Strategy::Grid(_) => Strategy::Grid(Grid::default()),
            Strategy::Bracket(bracket) => Strategy::Bracket(Bracket::new(&problem, bracket.pick)),
        };
        Ok(Self::start(problem, strategy))
    }

    fn new(problem: ShellProblem, strategy: impl Fn(&Problem) -> Strategy) -> Result<Self, Error> {
        let problem = Problem::new(problem)?;
        Ok(Self::start(problem, strategy(&problem)))
    }

    fn start(problem: Problem, strategy: Strategy) -> Self {
        Self {
            problem,
            strategy,
            trial: None,
            last: None,
            best: None,
            steps: 0,
            cut_short: false,
            limited_by: LimitedBy::Speed,
            finest: None,
            finished: false,
        }
    }

    /// Searches for at most `steps` RK4 steps, and gives the answer once there is one.
    /// Pass the same obstacle each time. How the steps are shared out never changes the answer.
    ///
    /// # Errors
    /// [`Error::StartUnderground`], [`Error::ToleranceTooFine`], or [`Error::TooManySteps`] in air
    /// too thick to search.
    pub fn resume(
        &mut self,
        obstacle: &impl Obstacle<Vec2>,
        steps: u32,
    ) -> Result<Option<ShellAim>, Error> {
        if self.steps == 0 && obstacle.buries(self.problem.from) {
            return Err(Error::StartUnderground);
        }
        for _ in 0..steps {
            if self.finished {
                break;
            }
            self.step(obstacle);
        }
        if self.finished { self.answer().map(Some) } else { Ok(None) }
    }

    /// Searches to the end.
    ///
    /// # Errors
    /// As [`Self::resume`].
    pub fn finish(mut self, obstacle: &impl Obstacle<Vec2>) -> Result<ShellAim, Error> {
        loop {
            if let Some(aim) = self.resume(obstacle, u32::MAX)? {
                return Ok(aim);
            }
        }
    }

    fn step(&mut self, obstacle: &impl Obstacle<Vec2>) {
        if let Strategy::Bracket(bracket) = &mut self.strategy {
            if bracket.is_over() {
                return self.leave_bracket();
            }
            self.steps += 1;
            return bracket.step(&self.problem, obstacle);
        }
        if self.trial.is_none() {
            self.trial = self.next_trial();
        }
        let Some(trial) = &mut self.trial else {
            match self.strategy {
                Strategy::Nearest(_) => self.finished = true,
                _ => self.strategy = Strategy::Bracket(Bracket::new(&self.problem, Pick::Any)),
            }
            return;
        };
        self.steps += 1;
        let Some(report) = trial.step(&self.problem, obstacle) else { return };
        self.trial = None;
        self.last = Some(report);
        // A timed flight that missed was dropped in mid-air, so it says nothing of how near it came.
        if report.hit || !matches!(self.strategy, Strategy::Fast(_)) {
            self.keep_if_best(report);
        }
    }

    fn next_trial(&mut self) -> Option<Trial> {
        let last = self.last.as_ref();
        match &mut self.strategy {
            Strategy::Fast(fast) => fast.next_trial(&self.problem, last),
            Strategy::Grid(grid) => grid.next_trial(&self.problem, last),
            Strategy::Nearest(nearest) => nearest.next_trial(&self.problem, last),
            Strategy::Bracket(_) => None,
        }
    }

    fn leave_bracket(&mut self) {
        let Strategy::Bracket(bracket) = self.strategy else { return };
        self.limited_by = bracket.limited_by();
        self.finest = bracket.finest;
        if let Some(time) = bracket.ran_out_at {
            self.cut_short |= time <= self.problem.limits.bounds.until;
        }
        if let Some(report) = bracket.result {
            self.keep_if_best(report);
        }
        self.finished |= bracket.has_arc();
        if !self.finished {
            self.strategy = Strategy::Nearest(Nearest::default());
            self.last = None;
        }
    }

    fn keep_if_best(&mut self, report: Report) {
        let rank = |report: &Report| {
            let is_lost = report.ending.is_some_and(|outcome| outcome != Outcome::Landed);
            (!report.hit, is_lost, report.worst_miss)
        };
        if self.best.is_none_or(|best| rank(&report) < rank(&best)) {
            self.best = Some(report);
        }
        self.cut_short |= report.cut_short;
        self.finished = report.hit;
    }

    fn answer(&self) -> Result<ShellAim, Error> {
        let best = self.best.ok_or(Error::TooManySteps)?;
        match self.finest {
            Some(finest) if !best.hit => return Err(Error::ToleranceTooFine { finest }),
            None if !best.hit && self.cut_short => return Err(Error::TooManySteps),
            _ => {}
        }
        let (angle, speed) = self.problem.limits.angle_and_speed(best.velocity);
        Ok(ShellAim {
            hit: best.hit,
            limited_by: if best.hit { None } else { Some(self.limited_by) },
            angle,
            speed,
            landing: best.landing,
            ending: best.ending,
            time: best.time,
            miss: (best.landing - self.problem.target_at(best.time)).length(),
            evaluations: self.steps.saturating_mul(Rk4::<Vec2>::EVALUATIONS),
        })
    }
}

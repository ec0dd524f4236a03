//! Aiming a shell: the angle and speed that land it on a target, over whatever is in the way.

mod fast;
mod grid;
mod limits;
mod nearest;
mod trial;

use self::fast::Fast;
use self::grid::Grid;
pub use self::limits::Limits;
use self::nearest::Nearest;
use self::trial::{Report, Trial};
use super::error::{LARGEST, bounded_vector, within};
use super::{Air, Error, Obstacle, Vec2, Vector};

/// What to hit, from where, and with what gun.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ShellProblem {
    /// The air that the shell flies through.
    pub air: Air<Vec2>,
    /// The muzzle.
    pub from: Vec2,
    /// A point on the obstacle's surface.
    pub target: Vec2,
    /// How near to the target, in a straight line, the shell must land.
    pub tolerance: f32,
    /// What the gun can do.
    pub limits: Limits,
}

/// The shot that hits, or the nearest one if none does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ShellAim {
    /// Whether it lands within the tolerance.
    pub hit: bool,
    /// Degrees from +x, so over 90 for a shot to the left.
    pub angle: f32,
    /// The launch speed.
    pub speed: f32,
    /// Where it lands.
    pub landing: Vec2,
    /// Its time of flight.
    pub time: f32,
    /// The straight distance from the landing to the target.
    pub miss: f32,
    /// How many times the whole search computed the acceleration.
    pub evaluations: u32,
}

#[derive(Clone, Copy, Debug)]
enum Strategy {
    Fast(Fast),
    Grid(Grid),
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
    problem: ShellProblem,
    strategy: Strategy,
    trial: Option<Trial>,
    last: Option<Report>,
    best: Option<Report>,
    steps: u32,
    /// A flight was cut short, so "unreachable" would be a guess.
    cut_short: bool,
    finished: bool,
}

impl ShellSearch {
    /// The fast method: a closed-form estimate, corrected by a few short flights.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a point that is not finite, or a tolerance under 0.001.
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

    fn new(
        problem: ShellProblem,
        strategy: impl Fn(&ShellProblem) -> Strategy,
    ) -> Result<Self, Error> {
        bounded_vector("the start", problem.from)?;
        bounded_vector("the target", problem.target)?;
        within("the tolerance", problem.tolerance, 1e-3, LARGEST)?;
        Ok(Self {
            problem,
            strategy: strategy(&problem),
            trial: None,
            last: None,
            best: None,
            steps: 0,
            cut_short: false,
            finished: false,
        })
    }

    /// Searches for at most `steps` RK4 steps, and gives the answer once there is one.
    /// Pass the same obstacle each time. How the steps are shared out never changes the answer.
    ///
    /// # Errors
    /// [`Error::StartUnderground`], or [`Error::TooManySteps`] in air too thick to search.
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
        if self.trial.is_none() {
            self.trial = self.next_trial();
        }
        let Some(trial) = &mut self.trial else {
            self.finished = true;
            return;
        };
        self.steps += 1;
        let Some(report) = trial.step(&self.problem, obstacle) else { return };
        self.trial = None;
        self.last = Some(report);
        self.cut_short |= report.cut_short;
        self.finished = report.hit;
        // A timed flight that missed was dropped in mid-air, so it says nothing of how near it came.
        let counts = report.hit || !matches!(self.strategy, Strategy::Fast(_));
        if counts
            && (report.hit || self.best.is_none_or(|best| report.worst_miss < best.worst_miss))
        {
            self.best = Some(report);
        }
    }

    fn next_trial(&mut self) -> Option<Trial> {
        let problem = &self.problem;
        let last = self.last.as_ref();
        let trial = match &mut self.strategy {
            Strategy::Fast(fast) => fast.next_trial(problem, last),
            Strategy::Grid(grid) => grid.next_trial(problem, last),
            Strategy::Nearest(nearest) => return nearest.next_trial(problem, last),
        };
        trial.or_else(|| {
            self.strategy = Strategy::Nearest(Nearest::default());
            self.last = None;
            self.next_trial()
        })
    }

    fn answer(&self) -> Result<ShellAim, Error> {
        let best =
            self.best.filter(|best| best.hit || !self.cut_short).ok_or(Error::TooManySteps)?;
        let (angle, speed) = self.problem.limits.angle_and_speed(best.velocity);
        Ok(ShellAim {
            hit: best.hit,
            angle,
            speed,
            landing: best.landing,
            time: best.time,
            miss: (best.landing - self.problem.target).length(),
            evaluations: self.steps * super::Rk4::<Vec2>::EVALUATIONS,
        })
    }
}

impl ShellProblem {
    fn offset(&self) -> Vec2 {
        self.target - self.from
    }

    /// 1 if the target is to the right, and -1 if it is to the left.
    fn facing(&self) -> f32 {
        1.0_f32.copysign(self.offset().x)
    }
}

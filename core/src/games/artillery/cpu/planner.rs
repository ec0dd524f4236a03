//! The search for a shot: solve for an arc through a target, simulate it, and keep the best.

use heapless::{Deque, Vec};

use super::WORK_A_TICK;
use super::simulation::{Evaluation, Simulation};
use crate::ballistics::internal::lob;
use crate::ballistics::{Vec2, Vector};
use crate::games::artillery::rules::{
    Battle, Contact, ELEVATIONS, FULL_CHARGE_MS, Ground, MAX_FIGHTERS, Order, TICK_SECONDS, Weapon,
    spot,
};

const MAX_TARGETS: usize = 4;
/// Times of flight to try, against that of the arc of least speed: easiest first, flat last.
const LOFTS: [f32; 5] = [1.0, 1.3, 1.65, 2.2, 0.6];
/// To land beside a target and throw it one way or the other.
const NUDGE: i32 = 10;
/// What solving for one arc costs, in `World::advance`'s units.
const SOLVING_WORK: u32 = 150;
/// Getting out of the ground is worth as much as a fair hit.
const ESCAPE_BONUS: i32 = 60;

/// A shot to simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Candidate {
    target: usize,
    weapon: Weapon,
    /// Pixels beyond the target to aim at.
    beyond: i32,
    /// An index into [`LOFTS`]. The next is tried only if this one does not reach.
    loft: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub order: Order,
    pub target: usize,
    pub evaluation: Evaluation,
}

/// The candidates come in rounds, each built on the best of the last.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Round {
    Targets,
    Weapons,
    Nudges,
    /// The only round, when the weapon and the target are given.
    Solving,
}

#[derive(Clone, Debug)]
pub struct Planner {
    wind: i32,
    thrift: i32,
    round: Round,
    is_buried: bool,
    candidates: Deque<Candidate, { MAX_TARGETS + Weapon::ALL.len() }>,
    trying: Option<(Candidate, Simulation)>,
    best: Option<(Candidate, Plan)>,
}

impl Planner {
    /// Plans the active fighter's best shot with one weapon at its nearest enemy, in the true wind.
    pub fn with_weapon(battle: &Battle, ground: &Ground, weapon: Weapon) -> Self {
        let mut planner = Self::new(battle, ground, battle.world.wind, 0);
        let nearest = planner.candidates.pop_front().map(|candidate| Candidate {
            weapon,
            beyond: run_up(weapon),
            ..candidate
        });
        planner.candidates.clear();
        planner.candidates.extend(nearest);
        Self { round: Round::Solving, ..planner }
    }

    /// Plans its best shot of all in this `wind`. A scarce weapon must be `thrift` points better.
    pub fn new(battle: &Battle, ground: &Ground, wind: i32, thrift: i32) -> Self {
        let shooter = battle.fighter();
        // Nearest first. The library's sort would be 12 KiB of flash.
        let mut targets = Vec::<(i32, usize), MAX_FIGHTERS>::new();
        for (index, enemy) in battle.enemies() {
            let target = ((enemy.feet - shooter.feet).length_squared(), index);
            _ = targets.insert(targets.partition_point(|&other| other < target), target);
        }
        let is_buried = shooter.is_boxed_in(ground);
        let weapon = if is_buried && battle.team().has(Weapon::DIGGER) {
            Weapon::DIGGER
        } else {
            battle.team().first_weapon()
        };
        let mut candidates = Deque::new();
        for &(_, target) in targets.iter().take(MAX_TARGETS) {
            _ = candidates.push_back(Candidate { target, weapon, beyond: 0, loft: 0 });
        }
        Self {
            wind,
            thrift,
            round: Round::Targets,
            is_buried,
            candidates,
            trying: None,
            best: None,
        }
    }

    pub fn best(&self) -> Option<Plan> {
        self.best.map(|(_, plan)| plan)
    }

    /// Thinks until `work` reaches a tick's worth. Returns whether it has run out of candidates.
    pub fn think(&mut self, battle: &Battle, ground: &Ground, work: &mut u32) -> bool {
        while *work < WORK_A_TICK {
            if let Some((candidate, simulation)) = &mut self.trying {
                if let Some(evaluation) = simulation.run(battle, ground, work) {
                    let candidate = *candidate;
                    let plan =
                        Plan { order: simulation.order, target: simulation.target, evaluation };
                    self.trying = None;
                    self.weigh(candidate, plan);
                }
            } else if let Some(candidate) = self.candidates.pop_front() {
                *work += SOLVING_WORK;
                let order = self.solve(battle, candidate);
                self.trying =
                    Some((candidate, Simulation::new(battle, order, candidate.target, self.wind)));
            } else if !self.next_round(battle) {
                return true;
            }
        }
        false
    }

    fn weigh(&mut self, candidate: Candidate, mut plan: Plan) {
        if candidate.weapon.info().rounds.is_some() {
            plan.evaluation.score -= self.thrift;
        }
        if self.is_buried && candidate.weapon == Weapon::DIGGER {
            plan.evaluation.score += ESCAPE_BONUS;
        }
        if !plan.evaluation.is_suicide
            && self.best().is_none_or(|best| plan.evaluation.score > best.evaluation.score)
        {
            self.best = Some((candidate, plan));
        }
        // A glancing blow may be a shot that hit the hill in front, so it tries higher for that too.
        let full_blow =
            candidate.weapon.info().missile.effect.blast().map_or(1, |blast| blast.damage * 2 / 3);
        let has_reached =
            plan.evaluation.target_damage >= full_blow || plan.evaluation.score >= full_blow;
        let last_loft =
            if self.round != Round::Weapons { LOFTS.len() - 1 } else { LOFTS.len() - 2 };
        if !has_reached && candidate.loft < last_loft && self.round != Round::Nudges {
            _ = self.candidates.push_back(Candidate { loft: candidate.loft + 1, ..candidate });
        }
    }

    fn next_round(&mut self, battle: &Battle) -> bool {
        let Some((best, _)) = self.best else { return false };
        match self.round {
            Round::Targets => {
                self.round = Round::Weapons;
                let loft = if best.loft + 1 == LOFTS.len() { 0 } else { best.loft };
                let weapons = Weapon::ALL.into_iter().filter(|&weapon| battle.team().has(weapon));
                for weapon in weapons {
                    let missile = &weapon.info().missile;
                    if weapon == best.weapon || !missile.effect.does_damage() {
                        continue;
                    }
                    let beyond = run_up(weapon);
                    let loft = match missile.flight.contact {
                        Contact::Bounce { .. } | Contact::Bore { .. } => 0,
                        _ => loft,
                    };
                    _ = self.candidates.push_back(Candidate { weapon, beyond, loft, ..best });
                }
            }
            Round::Weapons => {
                self.round = Round::Nudges;
                for beyond in [-NUDGE, NUDGE] {
                    _ = self.candidates.push_back(Candidate { beyond, ..best });
                }
            }
            Round::Nudges | Round::Solving => return false,
        }
        true
    }

    /// The whole-degree elevation and the charge whose arc passes through the candidate's point.
    fn solve(&self, battle: &Battle, candidate: Candidate) -> Order {
        let shooter = battle.fighter();
        let offset = battle.world.fighters[candidate.target].middle() - shooter.middle();
        let offset = (offset + spot(candidate.beyond * offset.x.signum(), 0)).vector();
        let flight = &candidate.weapon.info().missile.flight;
        let easiest = libm::sqrtf(2.0 * offset.length().max(20.0) / flight.gravity);
        let time = match flight.contact {
            // A grenade that arrives as its fuse ends has no time to bounce away.
            Contact::Bounce { fuse_ticks } if candidate.loft == 0 => {
                f32::from(fuse_ticks - 1) * TICK_SECONDS
            }
            _ => easiest * LOFTS[candidate.loft],
        };
        let (velocity, later) = lob(flight.air(self.wind), offset, time);
        let facing =
            if velocity.x == 0.0 { shooter.facing } else { 1.0_f32.copysign(velocity.x) as i32 };
        let rightward = |velocity: Vec2| Vec2::new(velocity.x * facing as f32, velocity.y);
        let along = rightward(later - velocity);
        let velocity = rightward(velocity);
        let elevation =
            ((velocity.degrees() + 0.5) as i32).clamp(*ELEVATIONS.start(), *ELEVATIONS.end());
        // The velocities that reach the point lie nearly on a line. Take where the barrel's crosses it.
        let barrel = Vec2::from_degrees(elevation as f32, 1.0);
        let cross = |one: Vec2, other: Vec2| one.x * other.y - one.y * other.x;
        let speed = cross(velocity, along) / cross(barrel, along);
        Order { weapon: candidate.weapon, facing, elevation, charge_ms: FULL_CHARGE_MS }
            .at_speed(speed)
    }
}

/// A roller is dropped short, to run in.
fn run_up(weapon: Weapon) -> i32 {
    if matches!(weapon.info().missile.flight.contact, Contact::Roll { .. }) { -36 } else { 0 }
}

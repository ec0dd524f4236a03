//! The search for a shot: solve for an arc through a point, simulate it, and keep the best.

use heapless::{Deque, Vec};

use super::aiming::{LOFTS, aim};
use super::simulation::{Evaluation, ShotIntent, Simulation, is_flood_near};
use super::{WORK_PER_TICK, walking};
use crate::games::artillery::rules::{
    Battle, Control, Fighter, Ground, MAX_FIGHTERS, MissileContact, MissileEffect, RETREAT_STAMINA,
    Spot, TICK_SECONDS, Turn, Weapon, World, spot,
};

const MAX_TARGETS: usize = 3;
const MAX_BARRELS: usize = 2;
/// How far to each side of the best point the last pass aims, to throw the target one way or the
/// other.
const NUDGE: i32 = 10;
/// What solving for one arc costs, in `World::advance`'s units.
const SOLVING_WORK: u32 = 150;
/// What finding how far the shooter can run costs, in the same units.
const EXPLORING_WORK: u32 = 400;
/// The score for a buried fighter's use of the digger, which is worth as much as a good hit.
const ESCAPE_BONUS: i32 = 60;
/// A shot with this much damage or score has plainly reached its target, so no other arc is tried.
const GOOD_HIT_SCORE: i32 = 20;

/// A shot to simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Candidate {
    target: usize,
    weapon: Weapon,
    point: Spot,
    /// An index into [`LOFTS`].
    loft: usize,
    /// How many more arcs to try, for as long as they do not reach.
    retries: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub intent: ShotIntent,
    pub evaluation: Evaluation,
}

/// The passes of the search. Each builds its candidates on the best shot so far.
#[derive(Clone, Copy, Debug, PartialEq)]
enum SearchPass {
    Targets,
    Weapons,
    Nudges,
    /// The only pass, when the weapon is given.
    Solving,
}

/// A search for the active fighter's best shot, which is spread over several ticks.
#[derive(Clone, Debug)]
pub struct ShotPlanner {
    wind: i32,
    scarce_weapon_penalty: i32,
    pass: SearchPass,
    is_buried: bool,
    candidates: Deque<Candidate, { MAX_TARGETS + MAX_BARRELS + Weapon::ALL.len() }>,
    trying: Option<(Candidate, Simulation)>,
    best: Option<(Candidate, Plan)>,
}

/// Returns the enemies' indices, nearest first. The library's sort would take 12 KiB of flash.
fn targets(battle: &Battle) -> impl Iterator<Item = usize> {
    let mut targets = Vec::<(i32, usize), MAX_FIGHTERS>::new();
    for (index, enemy) in battle.enemies() {
        let target = ((enemy.feet - battle.fighter().feet).length_squared(), index);
        _ = targets.insert(targets.partition_point(|&other| other < target), target);
    }
    targets.into_iter().map(|(_, index)| index)
}

impl ShotPlanner {
    fn empty(pass: SearchPass, wind: i32, scarce_weapon_penalty: i32) -> Self {
        Self {
            wind,
            scarce_weapon_penalty,
            pass,
            is_buried: false,
            candidates: Deque::new(),
            trying: None,
            best: None,
        }
    }

    /// Plans the active fighter's best shot with one weapon at its nearest enemies, in this `wind`.
    pub fn with_weapon(battle: &Battle, weapon: Weapon, wind: i32) -> Self {
        let mut planner = Self::empty(SearchPass::Solving, wind, 0);
        for target in
            targets(battle).take(if weapon.info().launch.is_charged() { 1 } else { MAX_TARGETS })
        {
            let point = point_for(weapon, battle.fighter(), &battle.world.fighters[target]);
            planner.add(Candidate { target, weapon, point, loft: 0, retries: 4 });
        }
        planner
    }

    /// Plans the active fighter's best shot with any weapon in this `wind`. A scarce weapon's score
    /// is lowered by `scarce_weapon_penalty`.
    pub fn new(battle: &Battle, ground: &Ground, wind: i32, scarce_weapon_penalty: i32) -> Self {
        if battle.has_second_shot {
            return Self::with_weapon(battle, battle.fighter().weapon, wind);
        }
        let mut planner = Self::empty(SearchPass::Targets, wind, scarce_weapon_penalty);
        planner.is_buried = battle.fighter().is_boxed_in(ground);
        let can_dig = planner.is_buried && battle.team().has(Weapon::DIGGER);
        let weapon = if can_dig { Weapon::DIGGER } else { battle.team().first_weapon() };
        for target in targets(battle).take(MAX_TARGETS) {
            let point = battle.world.fighters[target].middle();
            planner.add(Candidate { target, weapon, point, loft: 0, retries: 4 });
        }
        let bombs = battle.world.objects.iter().filter(|object| object.kind.info().blast.is_some());
        let beside_an_enemy = bombs.filter_map(|object| {
            let (target, _) =
                battle.enemies().find(|(_, enemy)| enemy.feet.is_within(60, object.at))?;
            Some(Candidate { target, weapon, point: object.middle(), loft: 0, retries: 1 })
        });
        beside_an_enemy.take(MAX_BARRELS).for_each(|candidate| planner.add(candidate));
        planner
    }

    fn add(&mut self, mut candidate: Candidate) {
        if !candidate.weapon.info().launch.is_charged() {
            candidate.retries = 0;
        }
        _ = self.candidates.push_back(candidate);
    }

    pub fn best(&self) -> Option<Plan> {
        self.best.map(|(_, plan)| plan)
    }

    /// Thinks until `work` reaches a tick's worth. Returns whether it has run out of candidates.
    pub fn think(
        &mut self,
        battle: &Battle,
        ground: &Ground,
        scratch: &mut World,
        work: &mut u32,
    ) -> bool {
        while *work < WORK_PER_TICK {
            if let Some((candidate, simulation)) = &mut self.trying {
                if let Some(evaluation) = simulation.run(battle, ground, scratch, work) {
                    let candidate = *candidate;
                    let plan = Plan { intent: simulation.intent, evaluation };
                    self.trying = None;
                    self.consider(candidate, plan);
                }
            } else if let Some(candidate) = self.candidates.pop_front() {
                let intent = self.intent(candidate, battle, ground, work);
                self.trying =
                    Some((candidate, Simulation::new(battle, intent, self.wind, scratch)));
            } else if !self.next_pass(battle, ground) {
                return true;
            }
        }
        false
    }

    fn intent(
        &self,
        candidate: Candidate,
        battle: &Battle,
        ground: &Ground,
        work: &mut u32,
    ) -> ShotIntent {
        let Candidate { target, weapon, point, loft, .. } = candidate;
        let order = aim(battle.shooter(), weapon, point, loft, self.wind);
        let mut escape = None;
        if weapon.info().launch.is_charged() {
            *work += SOLVING_WORK;
        } else if weapon.info().missile.flight.contact == MissileContact::Bounce
            && battle.can_walk()
        {
            *work += EXPLORING_WORK;
            escape = Some(walking::explore(-order.facing, RETREAT_STAMINA, battle, ground, |_| {}));
        }
        ShotIntent { order, target, escape }
    }

    fn consider(&mut self, candidate: Candidate, mut plan: Plan) {
        // A glancing hit may be a shot that struck the hill in front, so it too gets another arc.
        let has_reached =
            plan.evaluation.target_damage.max(plan.evaluation.score) >= GOOD_HIT_SCORE;
        if candidate.weapon.info().turn == Turn::TwoShots {
            plan.evaluation.score += plan.evaluation.target_damage * 3 / 4;
        }
        if candidate.weapon.is_scarce() {
            plan.evaluation.score -= self.scarce_weapon_penalty;
        }
        if self.is_buried && candidate.weapon == Weapon::DIGGER {
            plan.evaluation.score += ESCAPE_BONUS;
        }
        if !plan.evaluation.is_suicide
            && self.best().is_none_or(|best| plan.evaluation.score > best.evaluation.score)
        {
            self.best = Some((candidate, plan));
        }
        if !has_reached && candidate.retries > 0 {
            let loft = (candidate.loft + 1) % LOFTS.len();
            self.add(Candidate { loft, retries: candidate.retries - 1, ..candidate });
        }
    }

    fn next_pass(&mut self, battle: &Battle, ground: &Ground) -> bool {
        match (self.pass, self.best) {
            (SearchPass::Targets, _) => {
                self.pass = SearchPass::Weapons;
                // There may not be time for them all, so a different one goes first in each turn.
                let count = Weapon::ALL.len();
                for weapon in
                    (0..count).map(|step| Weapon::ALL[(step + 7 * battle.turn as usize) % count])
                {
                    if let Some(candidate) = self.candidate_for(weapon, battle, ground) {
                        self.add(candidate);
                    }
                }
            }
            (SearchPass::Weapons, Some((best, _))) if best.weapon.info().launch.is_charged() => {
                self.pass = SearchPass::Nudges;
                for x in [-NUDGE, NUDGE] {
                    self.add(Candidate { point: best.point + spot(x, 0), retries: 0, ..best });
                }
            }
            _ => return false,
        }
        true
    }

    /// Returns the shot to simulate for a weapon, or `None` if the weapon is not worth trying.
    fn candidate_for(&self, weapon: Weapon, battle: &Battle, ground: &Ground) -> Option<Candidate> {
        let info = weapon.info();
        let flight = &info.missile.flight;
        let shooter = battle.fighter();
        let best = self.best.map(|(best, _)| best);
        if !battle.team().has(weapon)
            || info.turn == Turn::GoesOn
            || best.is_some_and(|best| best.weapon == weapon)
        {
            return None;
        }
        // Estimate the weapon's range.
        let speed = info.launch.max_speed;
        let range = match flight.contact {
            MissileContact::Crawl => i32::from(flight.fuse_ticks),
            _ if flight.gravity == 0.0 => {
                (speed * f32::from(flight.fuse_ticks) * TICK_SECONDS) as i32 + 10
            }
            _ => ((speed * speed / flight.gravity) as i32).max(50),
        };
        let is_in_range = |&target: &usize| {
            battle.world.fighters[target].feet.is_within(range.min(2000), shooter.feet)
        };
        let favourite = if info.launch.is_charged() { best.map(|best| best.target) } else { None };
        let target = favourite.into_iter().chain(targets(battle)).find(is_in_range);
        let (target, point) = match info.missile.effect {
            MissileEffect::Heal { points, .. } => {
                let is_patient = |friend: &&Fighter| {
                    friend.team == shooter.team
                        && (1..=Fighter::FULL_HEALTH - points).contains(&friend.health)
                        && friend.feet.is_within(range, shooter.feet)
                };
                (targets(battle).next()?, battle.world.fighters.iter().find(is_patient)?.feet)
            }
            MissileEffect::Teleport if is_flood_near(battle) => {
                let x = (-4..=4).map(|place| 70 * place).max_by_key(|&x| ground.surface(x))?;
                (target?, spot(x, ground.surface(x)))
            }
            MissileEffect::Teleport => {
                (target?, battle.crates.iter().find(|supply| !supply.falling)?.at)
            }
            _ => (target?, point_for(weapon, shooter, &battle.world.fighters[target?])),
        };
        let loft = match flight.contact {
            MissileContact::Bounce | MissileContact::Bore { .. } | MissileContact::Pierce => 0,
            _ => best.map_or(0, |best| best.loft),
        };
        // If the plain shot is not getting there, each weapon has a second arc.
        let is_poor = self.best().is_none_or(|best| best.evaluation.score < GOOD_HIT_SCORE);
        Some(Candidate { target, weapon, point, loft, retries: is_poor.into() })
    }
}

/// Returns the point to aim a weapon at, for it to hurt `target`.
fn point_for(weapon: Weapon, shooter: &Fighter, target: &Fighter) -> Spot {
    let info = weapon.info();
    let direction = (target.feet.x - shooter.feet.x).signum();
    let offset =
        match (&info.missile.effect, info.missile.flight.contact, info.missile.flight.control) {
            // Land short, so that it rolls in.
            (_, MissileContact::Roll, _) => spot(-30 * direction, 0),
            // Pass overhead, to be set off there.
            (_, MissileContact::Burst, Control::Trigger(_)) => spot(0, 50),
            // Land on the seaward side, to drag the target that way.
            (MissileEffect::Pull { reach, .. }, ..) => {
                spot(target.feet.x.signum() * reach * 2 / 3, 0)
            }
            _ => spot(0, 0),
        };
    target.middle() + offset
}

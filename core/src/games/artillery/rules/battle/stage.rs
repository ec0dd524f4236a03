//! How a puzzle or a tour's fight is built from its stage, and how it ends.

use heapless::Vec;
use lob_stages::artillery::{
    ArtilleryGoal, ArtilleryRival, ArtilleryStage, BossRule, Control, Disc, MAX_PATCHES, Start,
    Winds,
};
use lob_stages::{Advice, Goal};

use super::perk_play::ArtilleryPerks;
use super::turns::WIND_STEP;
use crate::games::artillery::content::{first_weapon, own_rounds, rival_rounds};
use crate::games::artillery::rules::{
    Battle, BattleFormat, Crate, Fighter, Ground, Level, MAX_WIND, Object, ObjectKind, Prize, Spot,
    Team, TeamPlayer, Weapon, spot,
};
use crate::games::common::scorer::Scorer;
use crate::games::common::stages::{Goals, StageReport, StageResult, Totals};
use crate::random::Random;

/// On each try at a fight, each round's wind may differ from the stage's by this much. A calm stays calm.
const WIND_CHANGE: i32 = 20;
/// A stage's score is the health that is left, and `POINTS_PER_SHOT` for each shot under `PAR_SHOTS`.
const PAR_SHOTS: u32 = 20;
const POINTS_PER_SHOT: u32 = 25;

/// What a battle still needs of its stage once the world is built.
#[derive(Clone, Debug)]
pub struct StageRules {
    pub line: Advice,
    pub goals: [Goal<ArtilleryGoal>; 3],
    pub must_bury: bool,
    pub can_walk: bool,
    pub winds: Winds,
    /// The player's starting elevation, in degrees.
    pub elevation: i32,
    /// A charge that stays marked on the meter.
    pub mark_ms: Option<u32>,
    pub has_guide: bool,
    pub teaches: Option<Control>,
    /// The first weapon in the stage's kit.
    pub first_weapon: Weapon,
    /// The index of the first fighter that is not the player's.
    pub first_target: usize,
    /// Each team's health at the start.
    pub full_health: [i32; 2],
    pub rival: Option<ArtilleryRival>,
    /// The balls of ground that a boss rebuilds.
    pub patches: Vec<Disc, MAX_PATCHES>,
}

impl Battle {
    /// Builds a stage. With `variation`, the player's start and the winds differ from the stage's.
    pub fn set_up_stage(
        &mut self,
        stage: &ArtilleryStage,
        line: &Advice,
        ground: &mut Ground,
        mut variation: Option<Random>,
    ) {
        let mut vary = |most: i32| variation.as_mut().map_or(0, |random| random.around(most));
        let shift = spot(vary(stage.shift.into()), 0);
        let mut winds = stage.winds.clone();
        for wind in winds.iter_mut().filter(|wind| **wind != 0) {
            let change = WIND_STEP * vary(WIND_CHANGE / WIND_STEP);
            *wind = (i32::from(*wind) + change).clamp(-MAX_WIND, MAX_WIND) as i8;
        }
        let is_in_tray =
            matches!(stage.teaches, Some(Control::Tray | Control::Jump)) && stage.rival.is_some();
        ground.rebuild(&stage.surface, stage.pieces.iter().copied());
        let own = stage.starts.iter().map(|&start| {
            let mut fighter = Fighter::new(0, spot_of(start) + shift, stage.health.into(), ground);
            fighter.weapon = if is_in_tray { Weapon::SHELL } else { first_weapon(stage) };
            fighter.facing = if stage.targets[0].0.0 < start.0 { -1 } else { 1 };
            fighter.elevation = stage.elevation.into();
            fighter
        });
        let targets = stage.targets.iter().map(|&(start, health)| {
            let mut fighter = Fighter::new(1, spot_of(start), health.into(), ground);
            fighter.facing = if stage.starts[0].0 < start.0 { -1 } else { 1 };
            fighter
        });
        self.world.fighters.extend(own.chain(targets));
        for (kind, starts) in
            [(ObjectKind::BARREL, &stage.barrels[..]), (ObjectKind::MINE, &stage.mines)]
        {
            for &start in starts {
                self.world.add_object(Object::resting(kind, spot_of(start), ground));
            }
        }
        self.format = BattleFormat::Stage;
        self.landscape = stage.landscape.into();
        self.teams.extend([Team::new(TeamPlayer::Person, own_rounds(stage)), other_team(stage)]);
        self.stage = Some(StageRules {
            line: line.clone(),
            goals: stage.goals,
            must_bury: stage.must_bury,
            can_walk: stage.can_walk,
            winds,
            elevation: stage.elevation.into(),
            mark_ms: stage.mark_ms.map(u32::from),
            has_guide: stage.has_guide,
            teaches: stage.teaches,
            first_weapon: first_weapon(stage),
            first_target: stage.starts.len(),
            full_health: [self.health(0), self.health(1)],
            rival: stage.rival.clone(),
            patches: stage.patches().collect(),
        });
        for &(start, weapon) in &stage.crates {
            let at = Object::resting(ObjectKind::GRAVE, spot_of(start), ground).at;
            let prize = weapon.map_or(Prize::Health, |weapon| Prize::Round(weapon.into()));
            _ = self.crates.push(Crate { at, prize, falling: false });
        }
        match self.boss_rule() {
            Some(BossRule::Giant) => self.world.fighters[stage.starts.len()].is_giant = true,
            Some(BossRule::Ship { x, .. }) => self.boss.ship_x = x.into(),
            _ => {}
        }
        self.begin_turn(0);
    }

    /// Makes a stage that has just been set up a round of a run.
    pub fn join_run(&mut self, scorer: &Scorer, ground: &Ground) {
        let perks = self.perks.insert(ArtilleryPerks::new(scorer, &mut self.world, ground));
        self.stage.iter_mut().for_each(|stage| stage.has_guide = perks.has_guide);
        self.teams[0].rounds[Weapon::SHELL.index()] = None;
        self.turn_wind_for_perks();
    }

    pub(super) fn turn_wind_for_perks(&mut self) {
        if self.perks.as_ref().is_some_and(|perks| perks.has_tailwind) {
            let Fighter { team, facing, .. } = *self.fighter();
            self.world.wind = if team == 0 { self.world.wind.abs() * facing } else { 0 };
        }
    }

    /// Scores the turn that is ending, in a run.
    pub(super) fn score_turn(&mut self) {
        let is_own_turn = self.fighter().team == 0;
        let is_cleared = !self.is_standing(1);
        let Some(perks) = &mut self.perks else { return };
        if is_own_turn && !perks.has_scored(self.turn) {
            perks.end_turn(self.turn, &mut self.world);
        }
        if is_cleared {
            perks.scorer.pay_spare_shots();
        }
    }

    pub fn stage(&self) -> Option<&StageRules> {
        self.stage.as_ref()
    }

    pub fn rival(&self) -> Option<&ArtilleryRival> {
        self.stage()?.rival.as_ref()
    }

    pub fn is_puzzle(&self) -> bool {
        self.stage().is_some_and(|stage| stage.rival.is_none())
    }

    pub fn stage_report(&self, ground: &Ground) -> Option<StageReport> {
        let stage = self.stage()?;
        let stats = self.teams[0].stats;
        let health = self.health(0);
        // A goal of `score` asks for damage.
        let totals = Totals { score: stats.damage, ticks: self.ticks, shots: stats.shots };
        let progress = |&goal: &_| self.tally.progress(goal, health, stage.first_weapon);
        let spared = PAR_SHOTS.saturating_sub(stats.shots) * POINTS_PER_SHOT;
        let score =
            if health > 0 && self.is_stage_done(ground) { health as u32 + spared } else { 0 };
        Some(StageReport { score, ..StageReport::new(&stage.goals, totals, progress) })
    }

    pub(super) fn stage_result(&self, ground: &Ground) -> Option<StageResult> {
        self.stage()?;
        if let Some(ArtilleryPerks { scorer, .. }) = &self.perks {
            let goals = Goals::first(scorer.has_met_target().into());
            let is_over = scorer.shots_left() == 0 || !self.is_standing(0);
            return is_over.then_some(StageResult { goals, reason: "" });
        }
        if !self.is_standing(0) {
            return Some(StageResult::failed("You are out"));
        }
        if self.is_stage_done(ground) {
            return Some(StageResult::finished(&self.stage_report(ground)?));
        }
        let has_rounds = self.has_second_shot || self.teams[0].weapons().next().is_some();
        (!has_rounds).then_some(StageResult::failed("Nothing left to fire"))
    }

    fn is_stage_done(&self, ground: &Ground) -> bool {
        if self.stage().is_some_and(|stage| stage.must_bury) {
            self.enemies().all(|(_, target)| target.is_boxed_in(ground))
        } else {
            !self.is_standing(1)
        }
    }
}

fn spot_of((x, y): Start) -> Spot {
    spot(x.into(), y.into())
}

fn other_team(stage: &ArtilleryStage) -> Team {
    let Some(rival) = &stage.rival else { return Team::new(TeamPlayer::Targets, [Some(0); _]) };
    let level = Level::numbered(rival.level);
    Team { habit: rival.habit.into(), ..Team::new(TeamPlayer::Cpu(level), rival_rounds(rival)) }
}

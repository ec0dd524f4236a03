//! A puzzle or a tour's fight: how it is laid out, and how it ends.

use super::landscape::SEA_LEVEL;
use super::{
    Battle, BossRule, Crate, Fighter, Format, Ground, Object, ObjectKind, Player, Preset, Rival,
    STAGES, Stage, Team, Weapon, World, spot,
};
use crate::games::common::stages::{StageResult, Totals};

impl Battle {
    pub fn new_stage(index: usize, ground: &mut Ground) -> Self {
        let stage = &STAGES[index];
        ground.reshape(&stage.shape);
        let own = stage.starts.iter().map(|&(x, y)| {
            let mut fighter = Fighter::new(0, spot(x, y), stage.health, ground);
            fighter.weapon = stage.first_weapon();
            fighter.facing = if stage.targets[0].0.0 < x { -1 } else { 1 };
            fighter.elevation = stage.elevation;
            fighter
        });
        let targets = stage.targets.iter().map(|&((x, y), health)| {
            let mut fighter = Fighter::new(1, spot(x, y), health, ground);
            fighter.facing = if stage.starts[0].0 < x { -1 } else { 1 };
            fighter
        });
        let mut world = World::new(own.chain(targets), SEA_LEVEL);
        for &(kind, (x, y)) in stage.objects {
            world.add_object(Object::resting(kind, spot(x, y), ground));
        }
        let teams = [Team::new(Player::Person, stage.rounds()), other_team(stage)];
        let format = Format::Stage(index);
        let mut battle = Self::new(
            format,
            Preset::CLASSIC,
            stage.landscape,
            teams.into_iter().collect(),
            world,
            0,
        );
        for &(prize, (x, y)) in stage.crates {
            let at = Object::resting(ObjectKind::GRAVE, spot(x, y), ground).at;
            _ = battle.crates.push(Crate { at, prize, falling: false });
        }
        match battle.boss_rule() {
            Some(BossRule::Giant) => battle.world.fighters[stage.starts.len()].is_giant = true,
            Some(BossRule::Ship { x, .. }) => battle.ship_x = x,
            _ => {}
        }
        battle.begin_turn(0);
        battle
    }

    pub fn stage(&self) -> Option<&'static Stage> {
        if let Format::Stage(index) = self.format { Some(&STAGES[index]) } else { None }
    }

    pub fn rival(&self) -> Option<&'static Rival> {
        self.stage()?.rival.as_ref()
    }

    pub fn is_puzzle(&self) -> bool {
        self.stage().is_some_and(|stage| stage.rival.is_none())
    }

    pub(super) fn stage_result(&self, stage: &Stage, ground: &Ground) -> Option<StageResult> {
        if !self.is_standing(0) {
            return Some(StageResult::failed("You are out"));
        }
        let is_done = if stage.must_bury {
            self.enemies().all(|(_, target)| target.is_boxed_in(ground))
        } else {
            !self.is_standing(1)
        };
        if is_done {
            let stats = self.teams[0].stats;
            let totals = Totals { score: stats.damage, ticks: self.ticks, shots: stats.shots };
            let is_met = |&feat: &_| self.tally.meets(feat, self.health(0), stage.first_weapon());
            return Some(StageResult::finished(&stage.goals, totals, is_met));
        }
        let has_rounds = self.has_second_shot || self.teams[0].weapons().next().is_some();
        (!has_rounds).then_some(StageResult::failed("Nothing left to fire"))
    }
}

fn other_team(stage: &Stage) -> Team {
    let mut team = Team::new(Player::Targets, [Some(0); _]);
    if let Some(rival) = &stage.rival {
        team.player = Player::Cpu(rival.level);
        team.habit = rival.habit;
        team.rounds[Weapon::SHELL.index()] = None;
        for &(weapon, count) in rival.kit {
            team.rounds[weapon.index()] = Some(count);
        }
    }
    team
}

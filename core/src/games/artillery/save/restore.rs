//! Bringing a newly generated battle up to a checkpoint. It is done in place, since a handheld's
//! stack has no room for a second battle.

use heapless::Vec;

use super::checkpoint::{
    CRATE, Checkpoint, HEALTH, MAX_WEAPONS, SavedObject, SavedTally, SavedTeam, SavedTurn,
};
use crate::games::artillery::cpu::AimMemory;
use crate::games::artillery::game_match::Match;
use crate::games::artillery::play::ArtilleryPlay;
use crate::games::artillery::rules::{
    ArtilleryTally, Battle, BattleFormat, BattlePhase, Crate, Craters, Ground, Habit, Object,
    ObjectKind, Prize, Stats, Team, TeamPlayer, Weapon, spot,
};
use crate::games::artillery::screens::draft::Draft;
use crate::random::Random;

/// Restores `play` from a [valid](Checkpoint::is_valid) checkpoint. Returns `None` if the
/// checkpoint is of another battle, or names something that this release lacks.
pub fn battle(saved: &Checkpoint<'_>, play: &mut ArtilleryPlay) -> Option<()> {
    let mut weapons = Vec::<Weapon, MAX_WEAPONS>::new();
    for id in &saved.weapons {
        weapons.push(Weapon::from_id(id)?).ok()?;
    }
    let weapon = |index: u8| weapons[usize::from(index)];
    let Match { battle, cpu } = &mut play.game_match;
    if battle.landscape.info().id != saved.landscape
        || battle.world.fighters.len() != saved.fighters.len()
        || battle.teams.len() != saved.teams.len()
    {
        return None;
    }
    play.draft = (saved.draft)
        .map(|pool| Draft::with_pool(pool.map(|(pick, team)| (weapon(pick), team))))
        .filter(|draft| !draft.is_over());
    if let BattleFormat::Survival(wave) = &mut battle.format {
        *wave = saved.wave?;
    }
    battle.beaten = saved.beaten;
    battle.tally = tally(&saved.tally, &weapons);
    battle.tally.last_weapon = saved.turn.last_weapon.map(weapon);
    battle.boss.ship_x = saved.ship_x.into();
    battle.ticks = saved.ticks;
    battle.is_sudden_death = saved.is_sudden_death;
    battle.world.water = saved.water;
    cpu.random = Random::from_state(saved.cpu_random);
    turn(&saved.turn, battle);
    for (live, saved) in battle.teams.iter_mut().zip(&saved.teams) {
        // Targets are saved with a person's level, so only the generated battle knows them.
        let are_targets = live.player == TeamPlayer::Targets;
        *live = team(saved, &weapons)?;
        if are_targets {
            live.player = TeamPlayer::Targets;
        }
    }
    objects(&saved.objects, battle)?;
    for (index, stored) in saved.fighters.iter().enumerate() {
        let fighter = &mut battle.world.fighters[index];
        fighter.feet = spot(stored.x.into(), stored.y.into());
        fighter.weapon = weapon(stored.weapon);
        fighter.health = stored.health.into();
        fighter.shield = stored.shield.into();
        fighter.out = stored.health == 0 && saved.turn.leaving >> index & 1 == 0;
        fighter.facing = if stored.faces_left { -1 } else { 1 };
        fighter.elevation = stored.elevation.into();
        fighter.last_charge_ms = stored.last_charge_ms;
        cpu.memories[index] = AimMemory {
            target: stored.target.map(usize::from),
            familiarity: stored.familiarity,
            bias: stored.bias,
        };
    }
    // A team with no unlimited weapon could be left with no move, and only a stage can end that
    // way.
    let has_supply = |team: &Team| team.rounds.contains(&None);
    (battle.stage().is_some() || battle.teams.iter().all(has_supply)).then_some(())
}

pub fn craters(bytes: &[u8], ground: &mut Ground) {
    // Whatever was built in generating the battle is among the craters too.
    ground.forget_craters();
    Craters::read(bytes).for_each(|crater| ground.apply(crater));
}

fn turn(saved: &SavedTurn, battle: &mut Battle) {
    battle.turn = saved.number;
    battle.active = saved.active.into();
    battle.world.wind = saved.wind.into();
    battle.phase = saved.intro_ticks.map_or(BattlePhase::Aim, BattlePhase::Intro);
    battle.ticks_left = saved.ticks_left;
    battle.aim_count = saved.aim_count;
    battle.stamina = saved.stamina.into();
    battle.step_delay = saved.step_delay.into();
    battle.has_second_shot = saved.has_second_shot;
    battle.world.chain = saved.chain;
    battle.boss.ship_steps = saved.ship_steps.into();
}

/// Restores a team. It gets no rounds of a weapon that was not in play.
fn team(saved: &SavedTeam<'_>, weapons: &[Weapon]) -> Option<Team> {
    let mut rounds = [Some(0); Weapon::ALL.len()];
    for (weapon, &count) in weapons.iter().zip(&saved.rounds) {
        rounds[weapon.index()] = count;
    }
    let SavedTeam { shots, hits, self_hits, damage, .. } = *saved;
    Some(Team {
        habit: Habit::from_id(saved.habit)?,
        player: TeamPlayer::numbered(saved.level.into()),
        rounds,
        stats: Stats { shots, hits, self_hits, damage },
        next_fighter: saved.next_fighter.into(),
    })
}

fn tally(saved: &SavedTally, weapons: &[Weapon]) -> ArtilleryTally {
    let SavedTally { was_hurt, has_repeated, longest_chain, most_hit, drowned, crates, .. } =
        *saved;
    let mut tally = ArtilleryTally {
        was_hurt,
        has_repeated,
        longest_chain,
        most_hit,
        drowned,
        crates,
        ..ArtilleryTally::default()
    };
    for (index, weapon) in weapons.iter().enumerate() {
        tally.weapons |= (saved.weapons >> index & 1) << weapon.index();
    }
    tally
}

fn objects(saved: &[SavedObject<'_>], battle: &mut Battle) -> Option<()> {
    battle.world.objects.clear();
    battle.crates.clear();
    for object in saved {
        let at = spot(object.x.into(), object.y.into());
        let prize = match (object.kind, object.contents) {
            (CRATE, HEALTH) => Prize::Health,
            (CRATE, weapon) => Prize::Round(Weapon::from_id(weapon)?),
            (kind, _) => {
                battle.world.add_object(Object::new(ObjectKind::from_id(kind)?, at));
                continue;
            }
        };
        battle.crates.push(Crate { at, prize, falling: object.is_falling }).ok()?;
    }
    Some(())
}

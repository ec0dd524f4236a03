//! A run's part in a battle: telling the scorer what each turn does, and doing what its perks ask.
//!
//! The player's turn is one of the run's shots, however many missiles it takes, or if it is passed.

use serde::Serialize;

use crate::games::artillery::content::perks::{ArtilleryCue, ArtilleryTrick, PERKS};
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Ground, HEIGHT, MAX_FIGHTERS, Missile, Object, ObjectKind,
    ShotPerks, Spot, World, spot,
};
use crate::games::common::scorer::Scorer;

/// A point of damage scores a point, and a knock-out this many more.
const KNOCK_OUT_POINTS: u32 = 20;
/// Without this, perks that scatter would win for a player who never aims.
const DIRECT_HIT_TIMES: u32 = 2;
const EXTRA_BARRELS: usize = 3;

/// Everybody's health, and the world's counts of barrels and burns, from before a tick.
pub struct Before {
    healths: [u8; MAX_FIGHTERS],
    chain: u8,
    burns: u8,
}

impl Before {
    pub fn of(world: &World) -> Self {
        let health = |index| {
            world
                .fighters
                .as_slice()
                .get(index)
                .map_or(0, |fighter: &_| super::Fighter::strength(fighter) as u8)
        };
        Self { healths: core::array::from_fn(health), chain: world.chain, burns: world.burns }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct ArtilleryPerks {
    pub scorer: Scorer,
    pub has_tailwind: bool,
    pub has_guide: bool,
    has_extra_barrels: bool,
    /// A bit for each enemy that the present turn has hurt.
    hurt: u16,
    /// How many strikes have been called in it. Each goes for the next enemy.
    strikes: u8,
    /// Where its shot was fired from. The shooter may since have walked away.
    gun_x: i32,
    /// The last turn that has been scored.
    scored_turn: u32,
}

impl ArtilleryPerks {
    pub fn new(scorer: &Scorer, world: &mut World, ground: &Ground) -> Self {
        let mut play = Self {
            scorer: scorer.clone(),
            has_tailwind: false,
            has_guide: false,
            has_extra_barrels: false,
            hurt: 0,
            strikes: 0,
            gun_x: 0,
            scored_turn: 0,
        };
        play.ready_shot(world);
        if play.has_extra_barrels {
            add_barrels(world, ground);
        }
        play
    }

    fn ready_shot(&mut self, world: &mut World) {
        world.perks = ShotPerks::in_a_run();
        self.scorer.ready_shot(PERKS, |trick| {
            world.perks.add(trick);
            self.has_tailwind |= trick == ArtilleryTrick::Tailwind;
            self.has_guide |= trick == ArtilleryTrick::Guide;
            self.has_extra_barrels |= trick == ArtilleryTrick::ExtraBarrels;
        });
    }

    pub fn has_scored(&self, turn: u32) -> bool {
        self.scored_turn == turn
    }

    /// Scores a tick of the player's turn.
    #[inline(never)]
    pub fn score_tick(&mut self, before: &Before, events: &ArtilleryEvents, world: &mut World) {
        for event in events {
            match *event {
                ArtilleryEvent::Fired(_) => self.gun_x = world.fighters[world.shooter].feet.x,
                ArtilleryEvent::Blast { .. } => {
                    self.scorer.flash(PERKS, ArtilleryTrick::WideBlasts)
                }
                ArtilleryEvent::Extra(moment) => self.scorer.flash_where(PERKS, |trick| {
                    matches!(trick, ArtilleryTrick::Extra(own, _) if own == moment)
                        || trick == ArtilleryTrick::Inherit
                }),
                ArtilleryEvent::Impact { at, ticks, is_direct, is_plunge } => {
                    let amounts = [
                        (ArtilleryCue::DirectHit, is_direct.into()),
                        (ArtilleryCue::Plunge, is_plunge.into()),
                        (ArtilleryCue::Wind, world.wind.unsigned_abs() / 10),
                        (ArtilleryCue::Distance, at.x.abs_diff(self.gun_x)),
                        (ArtilleryCue::AirTime, ticks.into()),
                    ];
                    for (cue, amount) in amounts {
                        self.cue(cue, amount, at, world);
                    }
                    if is_direct {
                        self.scorer.multiply(DIRECT_HIT_TIMES);
                        self.scorer.flash(PERKS, ArtilleryTrick::Swoop);
                    }
                }
                _ => {}
            }
        }
        if world.chain > before.chain {
            self.cue(ArtilleryCue::Barrel, (world.chain - before.chain).into(), spot(0, 0), world);
        }
        if world.burns != before.burns {
            self.cue(
                ArtilleryCue::Burn,
                world.burns.wrapping_sub(before.burns).into(),
                spot(0, 0),
                world,
            );
        }
        let is_blast = |event: &ArtilleryEvent| matches!(event, ArtilleryEvent::Blast { .. });
        let mut is_new_blast = events.iter().any(is_blast);
        for index in 0..world.fighters.len() {
            let fighter = &world.fighters[index];
            let loss = i32::from(before.healths[index]) - fighter.strength();
            if fighter.team == 0 || loss <= 0 {
                continue;
            }
            // Each enemy after a turn's first adds to its multiplier.
            self.scorer.add_multiplier((self.hurt != 0 && self.hurt >> index & 1 == 0).into());
            self.hurt |= 1 << index;
            self.scorer.add_points(loss as u32);
            if !fighter.is_alive() {
                let at = fighter.middle();
                self.scorer.add_points(KNOCK_OUT_POINTS);
                self.cue(ArtilleryCue::KnockOut, 1, at, world);
            }
            if core::mem::take(&mut is_new_blast) {
                self.cue(ArtilleryCue::BlastHit, 1, spot(0, 0), world);
            }
        }
    }

    fn cue(&mut self, cue: ArtilleryCue, amount: u32, at: Spot, world: &mut World) {
        for trick in self.scorer.notify(PERKS, cue, amount) {
            match trick {
                ArtilleryTrick::LitBarrel if !world.is_lost(at) => {
                    let mut barrel = Object::new(ObjectKind::BARREL, at);
                    barrel.set_off();
                    world.add_object(barrel);
                }
                ArtilleryTrick::Strike(missile) => self.strike(missile, world),
                _ => {}
            }
        }
    }

    fn strike(&mut self, missile: &'static Missile, world: &mut World) {
        let enemies =
            || world.fighters.iter().filter(|fighter| fighter.team != 0 && fighter.is_alive());
        let turn = usize::from(self.strikes) + 3 * usize::from(self.scorer.sheet.shots_taken);
        if let Some(x) = enemies().nth(turn % enemies().count().max(1)).map(|enemy| enemy.feet.x) {
            world.drop_missile(missile, spot(x, HEIGHT + 50 * i32::from(self.strikes % 4)));
            self.strikes = self.strikes.saturating_add(1);
        }
    }

    fn close_count(&mut self) {
        if core::mem::take(&mut self.hurt) == 0 {
            self.scorer.void_shot();
        } else {
            self.scorer.notify(PERKS, ArtilleryCue::Scored, 1);
        }
        self.strikes = 0;
    }

    /// Scores a shot after which the turn goes on. The battle is saved then, with no points pending.
    pub fn end_first_shot(&mut self) {
        self.close_count();
        self.scorer.bank();
    }

    /// Scores the player's turn, once everything that it set off has come to rest.
    pub fn end_turn(&mut self, turn: u32, world: &mut World) {
        self.close_count();
        self.scorer.end_shot();
        self.scored_turn = turn;
        self.ready_shot(world);
    }
}

/// Puts a barrel behind every second enemy.
fn add_barrels(world: &mut World, ground: &Ground) {
    let enemies = (0..world.fighters.len()).filter(|&index| world.fighters[index].team != 0);
    let chosen: heapless::Vec<usize, EXTRA_BARRELS> =
        enemies.step_by(2).take(EXTRA_BARRELS).collect();
    for index in chosen {
        let enemy = world.fighters[index];
        let barrel =
            Object::resting(ObjectKind::BARREL, enemy.middle() - spot(9 * enemy.facing, 0), ground);
        // Over a drop, the enemy's own spot must do.
        let is_beside = (barrel.at.y - enemy.feet.y).abs() < 12;
        world.add_object(if is_beside {
            barrel
        } else {
            Object::new(ObjectKind::BARREL, enemy.feet)
        });
    }
}

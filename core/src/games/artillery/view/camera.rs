//! Where the screen looks.

use crate::games::artillery::rules::{
    Battle, Event, Events, HALF_WIDTH, HEIGHT, Phase, Spot, spot,
};
use crate::graphics::{MIDDLE, Point, SIZE, at};
use crate::random::scatter;

/// The world's height at the top of the screen, with the camera at its lowest.
const LOWEST_TOP: i32 = 226;
/// The screen row that the camera rises to keep its subject under.
const SUBJECT_ROW: i32 = 116;
/// The lowest screen row that a fighter is let sink to, while a shot is followed upwards.
const LOWEST_ROW: i32 = 186;
/// Two fighters this close are framed together.
const TOGETHER: i32 = 204;
const LOOK_AHEAD: i32 = 64;
const LEAD_TICKS: i32 = 12;

/// The part of the world that is on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub left: i32,
    pub top: i32,
}

impl Frame {
    pub fn place(&self, spot: Spot) -> Point {
        at(spot.x - self.left, self.top - spot.y)
    }

    /// How far the camera has risen.
    pub fn lift(&self) -> i32 {
        self.top - LOWEST_TOP
    }
}

pub struct Camera {
    /// The world's x at the middle of the screen and its y at the top, in sixteenths of a pixel.
    position: Spot,
    /// The last thing worth watching, and how it was moving.
    subject: Spot,
    heading: i32,
    shake: i32,
    ticks: u32,
}

impl Camera {
    /// Starts on the enemy, so that the first glide shows how the land lies.
    pub fn new(battle: &Battle) -> Self {
        let subject = battle.nearest_enemy().unwrap_or(battle.fighter()).middle();
        let goal = framing(subject, HEIGHT + SUBJECT_ROW);
        Self { position: spot(goal.x << 4, goal.y << 4), subject, heading: 0, shake: 0, ticks: 0 }
    }

    pub fn frame(&self) -> Frame {
        let jolt =
            |salt: u32| ((scatter((self.ticks >> 1) ^ salt) & 7) as i32 * 2 - 7) * self.shake / 28;
        Frame {
            left: (self.position.x >> 4) - MIDDLE + jolt(0),
            top: (self.position.y >> 4) + jolt(999),
        }
    }

    pub fn tick(&mut self, battle: &Battle, events: &Events, look: Option<Spot>, shakes: bool) {
        const OPENING_TICKS: u32 = 24;
        self.ticks = self.ticks.wrapping_add(1);
        self.shake = (self.shake - 1).max(0);
        for event in events {
            match *event {
                Event::Blast { at, radius } => {
                    self.subject = at;
                    self.heading = 0;
                    self.shake = self.shake.max(if shakes { radius * 2 / 3 } else { 0 });
                }
                Event::Fired(_) => {
                    self.subject = battle.fighter().middle();
                    self.heading = 0;
                }
                Event::Defeated(index) | Event::Drowned(index) => {
                    self.subject = battle.world.fighters[index].middle()
                }
                _ => {}
            }
        }
        let (goal, slowness) = match (battle.phase, look) {
            (Phase::Aim, Some(look)) => (framing(look, HEIGHT + SUBJECT_ROW), 5),
            (Phase::Intro(_) | Phase::Aim, _) => (self.aiming(battle), 11),
            (Phase::Action | Phase::Aftermath(_), _) => (self.chasing(battle), 7),
            (Phase::Over(_), _) => {
                // Low on the screen, under the results.
                let subject =
                    battle.winner().map_or(self.subject, |winner| winner.middle()) + spot(0, 76);
                (framing(subject, HEIGHT + SIZE), 12)
            }
        };
        if self.ticks > OPENING_TICKS || battle.phase == Phase::Action || battle.charge_ms.is_some()
        {
            let gap = spot(goal.x << 4, goal.y << 4) - self.position;
            self.position = self.position + spot(gap.x / slowness, gap.y / (slowness + 4));
        }
    }

    fn aiming(&mut self, battle: &Battle) -> Spot {
        let fighter = battle.fighter();
        self.subject = fighter.middle();
        let is_in_front = |offset: &i32| (1..=TOGETHER).contains(&(offset * fighter.facing));
        let enemy = battle
            .enemies()
            .map(|(_, enemy)| enemy.feet.x - fighter.feet.x)
            .filter(is_in_front)
            .max_by_key(|offset| offset.abs());
        framing(
            self.subject + spot(enemy.map_or(LOOK_AHEAD * fighter.facing, |offset| offset / 2), 0),
            HEIGHT + SUBJECT_ROW,
        )
    }

    fn chasing(&mut self, battle: &Battle) -> Spot {
        match battle.world.shots.first() {
            Some(shot) if shot.is_fired => {
                self.heading = (3 * self.heading + LEAD_TICKS * (shot.at.x - self.subject.x)) / 4;
                self.subject = shot.at;
            }
            Some(_) => self.heading = 0,
            None => {
                let thrown = battle.world.fighters.iter().filter(|fighter| fighter.is_airborne());
                let nearest = thrown
                    .map(|fighter| fighter.middle())
                    .min_by_key(|middle| (middle.x - self.subject.x).abs());
                self.subject = nearest.unwrap_or(self.subject);
                self.heading = 0;
            }
        }
        let ahead = self.subject + spot(self.heading.clamp(-100, 100), 0);
        // A high shot is left to its pointer, so that whoever is under it stays in view.
        let beneath = battle
            .world
            .fighters
            .iter()
            .filter(|fighter| !fighter.out)
            .min_by_key(|fighter| (fighter.feet.x - ahead.x).abs());
        let highest = match beneath {
            Some(fighter) if !battle.world.shots.is_empty() => fighter.feet.y + LOWEST_ROW,
            _ => HEIGHT + SUBJECT_ROW,
        };
        framing(ahead, highest.max(LOWEST_TOP))
    }
}

/// The camera position that shows `subject`, without leaving the world or rising past `highest`.
fn framing(subject: Spot, highest: i32) -> Spot {
    const SEA_ROOM: i32 = 30;
    let farthest = HALF_WIDTH + SEA_ROOM - MIDDLE;
    spot(subject.x.clamp(-farthest, farthest), (subject.y + SUBJECT_ROW).clamp(LOWEST_TOP, highest))
}

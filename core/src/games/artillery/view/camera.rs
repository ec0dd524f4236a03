//! The camera: which part of the world the screen shows, and at what zoom.
//!
//! While somebody aims, it shows them and their enemy. It zooms in when they walk, and for the
//! impact.

use crate::games::artillery::content::MissileEffect;
use crate::games::artillery::controls::Controls;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, BattlePhase, Fighter, Ground, HALF_WIDTH,
    MissileMotion, SEA_LEVEL, Shot, Spot, spot,
};
use crate::graphics::{MIDDLE, Point, at};
use crate::random::scatter;

/// The scale of the closest zoom. A scale is world pixels for each screen pixel, in 256ths.
const CLOSE: i32 = 256;
const FURTHEST: i32 = 3 * CLOSE + 80;
/// Beyond this scale, objects and a crowd have their small sprites.
const SMALL_FROM: i32 = 3 * CLOSE / 2;
/// The screen row that the camera's own position is at.
const CENTRE_ROW: i32 = 132;
/// The lowest screen row for the active fighter while the tray is open.
const TRAY_ROW: i32 = 92;
/// The sea is never shown higher than this row, which is clear of the bar at the foot.
const SEA_ROW: i32 = 200;
/// The size of the screen area that the camera's subjects must fit in, in pixels.
const SUBJECT_AREA: Spot = spot(208, 116);
/// The camera stays close for this many ticks after a step.
const WALK_TICKS: i32 = 40;
/// A falling shot this near to the ground is about to land.
const LANDING_HEIGHT: i32 = 90;

/// The part of the world that is on the screen.
#[derive(Clone, Copy, Debug)]
pub struct BattleViewport {
    pub left: i32,
    pub top: i32,
    pub scale: i32,
    /// The inverse of `scale`: screen pixels for each world pixel, in 256ths.
    pub inverse_scale: i32,
}

impl BattleViewport {
    pub fn to_screen(self, spot: Spot) -> Point {
        at(self.screen_length(spot.x - self.left), self.screen_length(self.top - spot.y))
    }

    /// Converts a length in world pixels to screen pixels.
    pub fn screen_length(&self, length: i32) -> i32 {
        (length * self.inverse_scale) >> 8
    }

    pub fn is_close(&self) -> bool {
        self.scale == CLOSE
    }

    pub fn is_far(&self) -> bool {
        self.scale > SMALL_FROM
    }

    /// How far the backdrop's foreground has moved left and down.
    pub fn scroll(&self) -> Point {
        at(self.left + ((MIDDLE * self.scale) >> 8), self.to_screen(spot(0, SEA_LEVEL)).y - SEA_ROW)
    }

    pub fn shows(&self, spot: Spot) -> bool {
        let place = self.to_screen(spot);
        (0..2 * MIDDLE).contains(&place.x) && (0..2 * MIDDLE).contains(&place.y)
    }
}

/// A box round what should be seen.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    low: Spot,
    high: Spot,
}

impl Bounds {
    fn of(at: Spot) -> Self {
        Self { low: at, high: at }
    }

    fn and(self, at: Spot) -> Self {
        Self {
            low: spot(self.low.x.min(at.x), self.low.y.min(at.y)),
            high: spot(self.high.x.max(at.x), self.high.y.max(at.y)),
        }
    }

    /// Returns the closest whole-number zoom at which the box fits, or else the least scale that
    /// will do, up to `FURTHEST`.
    fn scale(&self) -> i32 {
        let size = self.high - self.low;
        let needed = (size.x * CLOSE / SUBJECT_AREA.x).max(size.y * CLOSE / SUBJECT_AREA.y);
        [CLOSE, 2 * CLOSE, 3 * CLOSE]
            .into_iter()
            .find(|&scale| needed <= scale)
            .unwrap_or(needed.min(FURTHEST))
    }
}

pub struct ArtilleryCamera {
    /// The world's point at the middle of [`CENTRE_ROW`], in sixteenths of a pixel.
    position: Spot,
    scale: i32,
    /// What the camera showed while the shot was aimed.
    aimed: Bounds,
    /// The last point worth watching, once the camera has zoomed in on a shot.
    subject: Option<Spot>,
    /// Whether the shot was aimed in a straight line. It is over too soon to be followed.
    is_straight: bool,
    steps: i32,
    walk_ticks: i32,
    shake: i32,
    ticks: u32,
}

impl ArtilleryCamera {
    pub fn new(battle: &Battle) -> Self {
        let aimed = aiming_bounds(battle, false);
        let scale = aimed.scale();
        let position = position(aimed, scale);
        Self {
            position,
            scale,
            aimed,
            subject: None,
            is_straight: false,
            steps: 0,
            walk_ticks: 0,
            shake: 0,
            ticks: 0,
        }
    }

    pub fn viewport(&self) -> BattleViewport {
        let jolt =
            |salt: u32| ((scatter((self.ticks >> 1) ^ salt) & 7) as i32 * 2 - 7) * self.shake / 28;
        BattleViewport {
            left: (self.position.x >> 4) - ((MIDDLE * self.scale) >> 8) + jolt(0),
            top: (self.position.y >> 4) + ((CENTRE_ROW * self.scale) >> 8) + jolt(999),
            scale: self.scale,
            inverse_scale: (CLOSE * CLOSE + self.scale / 2) / self.scale,
        }
    }

    pub fn tick(
        &mut self,
        battle: &Battle,
        ground: &Ground,
        events: &ArtilleryEvents,
        controls: &Controls,
        shakes: bool,
    ) {
        let is_wide = controls.is_wide;
        self.ticks = self.ticks.wrapping_add(1);
        self.shake = (self.shake - 1).max(0);
        self.walk_ticks = (self.walk_ticks - 1).max(0);
        if self.walk_ticks == 0 || battle.charge_ms.is_some() {
            self.steps = 0;
        }
        events.iter().for_each(|event| self.react(event, battle, ground, shakes));
        let fighter = battle.fighter().middle();
        let bounds = match battle.phase {
            // A step or two to line up a shot is not a walk.
            BattlePhase::Aim if self.steps > 6 && !is_wide => {
                Bounds::of(fighter + spot(30 * battle.fighter().facing, 0))
            }
            BattlePhase::Intro(_) | BattlePhase::Aim => {
                self.subject = None;
                self.aimed = aiming_bounds(battle, is_wide);
                self.aimed
            }
            BattlePhase::Action | BattlePhase::Aftermath(_) => {
                let action = self.action_bounds(battle, ground);
                // Whoever has dropped something at their own feet must see where to run.
                let is_running =
                    self.steps > 2 || !battle.fighter().weapon.info().launch.is_charged();
                if is_running && battle.can_retreat() && !self.is_straight {
                    action.and(fighter)
                } else {
                    action
                }
            }
            // Keep the winner low on the screen, under the results.
            BattlePhase::Over(_) => Bounds::of(
                battle.winner().map_or(self.subject.unwrap_or(fighter), Fighter::middle)
                    + spot(0, 66),
            ),
        };
        let scale = bounds.scale();
        let change = scale - self.scale;
        self.scale += if change.abs() <= 10 { change } else { change / 7 + 8 * change.signum() };
        let mut gap = position(bounds, self.scale) - self.position;
        if controls.tray.is_some() {
            // The fighter stays in sight, over the tray.
            let lift = self.position.y
                - ((fighter.y - (((CENTRE_ROW - TRAY_ROW) * self.scale) >> 8)) << 4);
            gap.y = gap.y.min(-lift);
        }
        self.position = self.position + spot(gap.x / 6, gap.y / 4);
    }

    fn react(&mut self, event: &ArtilleryEvent, battle: &Battle, ground: &Ground, shakes: bool) {
        match *event {
            ArtilleryEvent::Blast { at, radius } => {
                // A bullet that has hit nothing bursts in the sky, where there is nothing to see.
                if !self.is_straight || at.y < ground.surface(at.x) + LANDING_HEIGHT / 3 {
                    self.subject = Some(at);
                }
                self.shake = self.shake.max(if shakes { radius * 2 / 3 } else { 0 });
            }
            ArtilleryEvent::Built { at, .. }
            | ArtilleryEvent::Whacked(at)
            | ArtilleryEvent::Pulled { at, .. }
            | ArtilleryEvent::Healed(at)
            | ArtilleryEvent::Teleported { to: at, .. } => self.subject = Some(at),
            ArtilleryEvent::Defeated(index) | ArtilleryEvent::Drowned(index) => {
                self.subject = Some(battle.world.fighters[index].middle())
            }
            ArtilleryEvent::Sailed { .. }
            | ArtilleryEvent::Arrived(_)
            | ArtilleryEvent::WaterRose
            | ArtilleryEvent::SuddenDeath => {
                self.subject = None;
                self.aimed = aiming_bounds(battle, true);
            }
            ArtilleryEvent::Fired(weapon) => {
                self.steps = 0;
                self.is_straight = weapon.info().missile.flight.gravity == 0.0;
            }
            ArtilleryEvent::Stepped | ArtilleryEvent::Jumped(_) => {
                self.steps += if *event == ArtilleryEvent::Stepped { 1 } else { 7 };
                self.walk_ticks =
                    if *event == ArtilleryEvent::Stepped { WALK_TICKS } else { 2 * WALK_TICKS };
            }
            _ => {}
        }
    }

    fn action_bounds(&mut self, battle: &Battle, ground: &Ground) -> Bounds {
        let world = &battle.world;
        // A mine is an object from the moment that it is thrown.
        if let (None, Some(thrown)) = (world.shots.first(), world.objects.last())
            && thrown.is_moving()
            && matches!(battle.fighter().weapon.info().missile.effect, MissileEffect::Become(_))
        {
            self.subject =
                Some(spot(thrown.at.x, thrown.at.y.min(ground.surface(thrown.at.x) + 40)));
        }
        let is_followed = |shot: &&Shot| {
            !(self.is_straight && shot.is_fired && matches!(shot.motion, MissileMotion::Flying(_)))
        };
        if let Some(shot) = world.shots.first().filter(is_followed) {
            let is_near_somebody = battle
                .enemies()
                .any(|(_, enemy)| enemy.middle().is_within(LANDING_HEIGHT, shot.at));
            let is_landing = match shot.motion {
                MissileMotion::Flying(path) => {
                    path.is_falling()
                        && is_near_somebody
                        && shot.at.y < ground.surface(shot.at.x) + LANDING_HEIGHT
                }
                _ => true,
            };
            if self.subject.is_none() && !is_landing {
                // A high shot is left to its pointer, so that the ground stays in view.
                return self.aimed.and(spot(
                    shot.at.x.clamp(-HALF_WIDTH, HALF_WIDTH),
                    // On a stage with little ground, all that was aimed at may be under the sea.
                    shot.at.y.min(self.aimed.high.y).max(SEA_LEVEL),
                ));
            }
            if shot.is_fired {
                self.subject = Some(spot(
                    shot.at.x,
                    shot.at.y.min(ground.surface(shot.at.x).max(world.water) + 40),
                ));
            }
        }
        let thrown =
            || world.fighters.iter().filter(|fighter| fighter.is_airborne()).map(Fighter::middle);
        let Some(subject) = self.subject else { return thrown().fold(self.aimed, Bounds::and) };
        let lit =
            world.objects.iter().filter(|object| object.fuse.is_some()).map(|object| object.at);
        // Limit the height, since whatever is thrown up will come down again.
        let level = |at: Spot| spot(at.x.clamp(-HALF_WIDTH, HALF_WIDTH), at.y.min(subject.y + 60));
        thrown().chain(lit).map(level).fold(Bounds::of(subject), Bounds::and)
    }
}

/// Returns what to show while aiming: the shooter and the nearest enemy that it faces. A puzzle
/// shows everything, since anything may be part of the answer.
fn aiming_bounds(battle: &Battle, is_wide: bool) -> Bounds {
    let fighter = battle.fighter();
    let own = Bounds::of(fighter.middle());
    if is_wide {
        let everybody =
            battle.world.fighters.iter().filter(|fighter| !fighter.out).map(Fighter::middle);
        return everybody.chain([spot(-300, 60), spot(300, 60)]).fold(own, Bounds::and);
    }
    if battle.is_puzzle() {
        let targets = battle.enemies().map(|(_, target)| target.middle());
        let objects = battle.world.objects.iter().map(|object| object.at);
        return targets
            .chain(objects)
            .chain(battle.crates.iter().map(|supply| supply.at))
            .fold(own, Bounds::and);
    }
    let ahead = || {
        battle
            .enemies()
            .map(|(_, enemy)| enemy)
            .filter(|enemy| (enemy.feet.x - fighter.feet.x) * fighter.facing >= 0)
    };
    let enemy = ahead().min_by_key(|enemy| (enemy.feet.x - fighter.feet.x).abs());
    if let (Some(enemy), Some(_)) = (enemy, battle.rival()) {
        // A fight is laid out so that what stands near an enemy matters.
        let fighters = battle.enemies().map(|(_, other)| other.middle());
        let things = fighters.chain(battle.world.objects.iter().map(|object| object.at));
        return things.filter(|at| at.is_within(110, enemy.feet)).fold(own, Bounds::and);
    }
    enemy.or(battle.nearest_enemy()).map_or(own, |enemy| own.and(enemy.middle()))
}

/// Returns the camera position that shows `bounds` at a scale, with as little sea as possible.
fn position(bounds: Bounds, scale: i32) -> Spot {
    const SEA_ROOM: i32 = 40;
    let middle = bounds.low + bounds.high;
    let farthest = (HALF_WIDTH + SEA_ROOM - ((MIDDLE * scale) >> 8)).max(0);
    let lowest = SEA_LEVEL + (((SEA_ROW - CENTRE_ROW) * scale) >> 8);
    spot((middle.x / 2).clamp(-farthest, farthest) << 4, (middle.y / 2).max(lowest) << 4)
}

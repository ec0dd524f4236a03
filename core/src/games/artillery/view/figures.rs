//! Draws and animates the fighters: their faces, their walk and their guns.

use super::art::{self, SMALL_FIGHTERS, SMALL_TARGET, TARGET};
use super::camera::BattleViewport;
use super::effects::ArtilleryEffects;
use super::outfit;
use crate::ballistics::Vec2;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, FULL_CHARGE_MS, Fighter, Ground, Jump, MAX_FIGHTERS,
    Spot, TeamPlayer, spot,
};
use crate::games::common::layout::Layout;
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::{Area, Canvas, Point, SIZE, at, wave};

const HURT_TICKS: u8 = 55;
const FLIP_TICKS: u8 = 64;
const LANDING_TICKS: u8 = 8;
/// How many pixels a full charge squashes a fighter by.
const DEEPEST_CROUCH: i32 = 4;
/// How far above its feet a fighter can reach, hopping in the tallest hat.
const HEADROOM: i32 = 36;
/// Ground within this many pixels along the gun would bring a shell's blast back on the shooter.
const DANGER_REACH: i32 = 40;
/// A missile with a shorter fuse than this is a melee hit, and gets a short line of sight.
const MELEE_TICKS: u16 = 10;

/// Whether there are so many fighters that the view must be plainer and, from afar, their sprites smaller.
pub fn is_crowd(battle: &Battle) -> bool {
    battle.world.fighters.len() > 8
}

/// Whether a fighter is drawn small. The first team and whoever has the turn never are, so that the
/// player's character and hat show in every view.
fn is_small(battle: &Battle, index: usize, viewport: BattleViewport) -> bool {
    let team = battle.world.fighters[index].team;
    let is_in_crowd = is_crowd(battle) && team != 0 && index != battle.active;
    viewport.is_far() && (is_in_crowd || battle.teams[team].player == TeamPlayer::Targets)
}

/// What a fighter covers on the screen.
pub fn body_area(battle: &Battle, index: usize, viewport: BattleViewport) -> Area {
    let fighter = &battle.world.fighters[index];
    let soles = viewport.to_screen(fighter.feet);
    if is_small(battle, index, viewport) {
        Area::new(soles - at(6, 11), 13, 13)
    } else {
        Pose::area(soles, 1 + i32::from(fighter.is_giant))
    }
}

/// One fighter's animation timers, and its strength when last seen.
#[derive(Clone, Copy, Default)]
struct FigureState {
    strength: i32,
    flip_ticks: u8,
    hurt_ticks: u8,
    landing_ticks: u8,
}

/// The animation state of all the fighters.
pub struct Figures {
    states: [FigureState; MAX_FIGHTERS],
    /// The active fighter's elevation, and its barrel as a vector 256 long.
    barrel: (i32, Spot),
    /// How far along the barrel the ground is, if it is dangerously near.
    blocked_at: Option<i32>,
    walking_ticks: u8,
    /// Whether this turn's shot has hurt an enemy.
    has_scored: bool,
}

impl Figures {
    pub fn new(battle: &Battle) -> Self {
        let mut states = [FigureState::default(); MAX_FIGHTERS];
        for (state, fighter) in states.iter_mut().zip(&battle.world.fighters) {
            state.strength = fighter.strength();
        }
        Self {
            states,
            barrel: barrel(battle.fighter().elevation),
            blocked_at: None,
            walking_ticks: 0,
            has_scored: false,
        }
    }

    /// Where the active fighter's gun points, as a vector 256 long, if it faces right.
    pub fn barrel(&self) -> Spot {
        self.barrel.1
    }

    /// The active fighter's elevation when last seen.
    pub fn elevation(&self) -> i32 {
        self.barrel.0
    }

    pub fn tick(
        &mut self,
        battle: &Battle,
        ground: &Ground,
        events: &ArtilleryEvents,
        effects: &mut ArtilleryEffects,
    ) {
        self.walking_ticks = self.walking_ticks.saturating_sub(1);
        self.has_scored &= !events.contains(&ArtilleryEvent::TurnBegan);
        for (index, (state, fighter)) in
            self.states.iter_mut().zip(&battle.world.fighters).enumerate()
        {
            state.hurt_ticks = state.hurt_ticks.saturating_sub(1);
            state.landing_ticks = state.landing_ticks.saturating_sub(1);
            state.flip_ticks =
                if fighter.is_airborne() { state.flip_ticks.saturating_sub(1) } else { 0 };
            let before = core::mem::replace(&mut state.strength, fighter.strength());
            let change = fighter.strength() - before;
            if change > 0 && before > 0 {
                effects.show_change(battle, index, change);
            }
            let is_blow = !events.contains(&ArtilleryEvent::SuddenDeath)
                && !events.contains(&ArtilleryEvent::TurnBegan);
            if change < 0 && is_blow {
                state.hurt_ticks = HURT_TICKS;
                self.has_scored |= fighter.team != battle.fighter().team;
                effects.show_change(battle, index, change);
            }
        }
        for event in events {
            match *event {
                ArtilleryEvent::Stepped => self.walking_ticks = 4,
                ArtilleryEvent::Jumped(Jump::Backflip) => {
                    self.states[battle.active].flip_ticks = FLIP_TICKS
                }
                ArtilleryEvent::Landed(index) => self.states[index].landing_ticks = LANDING_TICKS,
                _ => {}
            }
        }
        if self.barrel.0 != battle.fighter().elevation {
            self.barrel = barrel(battle.fighter().elevation);
        }
        let is_person_aiming =
            battle.is_aiming(battle.active) && battle.team().player == TeamPlayer::Person;
        self.blocked_at = if is_person_aiming {
            blocked_at(battle.fighter(), self.barrel(), ground)
        } else {
            None
        };
    }

    /// Marks the fighters, and the line of sight of one who is aiming, as taken.
    pub fn take_room(&self, battle: &Battle, viewport: BattleViewport, layout: &mut Layout) {
        for (index, fighter) in battle.world.fighters.iter().enumerate() {
            let area = body_area(battle, index, viewport);
            if !fighter.out && area.right > 0 && area.left < SIZE {
                layout.take(area);
            }
        }
        if battle.is_aiming(battle.active) {
            self.sight_areas(battle.fighter(), viewport)
                .into_iter()
                .for_each(|area| layout.take(area));
        }
    }

    fn sight_areas(&self, fighter: &Fighter, viewport: BattleViewport) -> [Area; 3] {
        [20, 32, 44].map(|length| Area::around(self.along_gun(fighter, viewport, length), at(6, 6)))
    }

    /// The point on the screen that is `length` pixels along the active fighter's gun.
    fn along_gun(&self, fighter: &Fighter, viewport: BattleViewport, length: i32) -> Point {
        let height = fighter.middle().y - fighter.feet.y;
        let Spot { x, y } = self.barrel();
        viewport.to_screen(fighter.feet)
            + at(((x * length + 128) >> 8) * fighter.facing, -height - ((y * length + 128) >> 8))
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        battle: &Battle,
        viewport: BattleViewport,
        ticks: i32,
    ) {
        // The active fighter is drawn last, so that it is never hidden.
        let others = (0..battle.world.fighters.len()).filter(|&index| index != battle.active);
        for index in others.chain([battle.active]) {
            let fighter = &battle.world.fighters[index];
            let soles = viewport.to_screen(fighter.feet);
            if fighter.out
                || !(-56..SIZE + 56).contains(&soles.x)
                || !canvas.shows(soles.y - 2 * HEADROOM..soles.y + 56)
            {
                continue;
            }
            // The line of sight would cross the rival's greeting.
            if battle.is_aiming(index) && !battle.is_greeting() {
                self.draw_gun(canvas, fighter, viewport, battle.charge_ms);
                #[cfg(test)]
                for area in self.sight_areas(fighter, viewport) {
                    canvas.note_subject("the line of sight", area);
                }
            }
            let headroom = if fighter.is_giant { 2 * HEADROOM } else { HEADROOM };
            if !canvas.shows(soles.y - headroom..soles.y + 8) {
                continue;
            }
            let is_target = battle.teams[fighter.team].player == TeamPlayer::Targets;
            let is_small = is_small(battle, index, viewport);
            #[cfg(test)]
            canvas.note_subject("a fighter", body_area(battle, index, viewport));
            match (is_target, is_small) {
                _ if fighter.is_giant => {
                    Pose { scale: 2, ..self.pose(index, battle, ticks) }.draw(canvas, soles)
                }
                (true, true) => canvas.icon(&SMALL_TARGET, soles - at(0, 3)),
                (true, false) => canvas.icon(&TARGET, soles - at(0, 6)),
                (false, true) => {
                    let tint = &LIVERIES[fighter.team].tint;
                    canvas.sprite(
                        &SMALL_FIGHTERS[fighter.team],
                        soles - at(6, 11),
                        fighter.facing < 0,
                        tint,
                    );
                }
                (false, false) => self.draw_close(canvas, index, battle, soles, ticks),
            }
            if fighter.shield > 0 {
                let (up, radius) = if is_small { (4, 9) } else { (7, 13) };
                let colour = if (ticks + 9 * index as i32) & 31 < 4 { WHITE } else { MINT };
                canvas.ring(soles - at(0, up), radius, radius - 1, colour);
            }
        }
    }

    fn draw_close(
        &self,
        canvas: &mut Canvas<'_>,
        index: usize,
        battle: &Battle,
        soles: Point,
        ticks: i32,
    ) {
        let pose = self.pose(index, battle, ticks);
        let flipped = i32::from(self.states[index].flip_ticks);
        if flipped > 0 {
            return pose.draw_turned(canvas, soles, (flipped * pose.facing) & 63);
        }
        let hop =
            if pose.face == Face::Glad { wave(ticks * 3 + 9 * index as i32, 5).max(0) } else { 0 };
        pose.draw(canvas, soles - at(0, hop));
    }

    fn pose(&self, index: usize, battle: &Battle, ticks: i32) -> Pose {
        let fighter = &battle.world.fighters[index];
        let state = &self.states[index];
        let is_active = index == battle.active;
        let own_time = ticks + 37 * index as i32;
        let charge = if is_active { battle.charge_ms } else { None };
        let is_gloating = self.has_scored && fighter.team == battle.fighter().team;
        let (face, squash) = match charge {
            Some(charge) => {
                (Face::Charging, 1 + (charge * (DEEPEST_CROUCH as u32 - 1) / FULL_CHARGE_MS) as i32)
            }
            None if fighter.is_airborne() => (Face::Flying, -2),
            None if state.hurt_ticks > 0 || !fighter.is_alive() => {
                (Face::Hurt, i32::from(state.landing_ticks / 2))
            }
            None if is_gloating || battle.has_won(fighter.team) => (Face::Glad, 0),
            None if own_time & 255 < 8 => (Face::Blinking, 0),
            None => (Face::Idle, i32::from(state.landing_ticks / 2).max(own_time >> 5 & 1)),
        };
        let stride = if is_active && self.walking_ticks > 0 { wave(ticks * 4, 2) } else { 0 };
        let outfit = outfit(battle, fighter.team);
        Pose { squash, stride, outfit, ..Pose::standing(fighter.team, fighter.facing, face) }
    }

    /// Draws the barrel, and a line of sight that lights up as the charge grows.
    fn draw_gun(
        &self,
        canvas: &mut Canvas<'_>,
        fighter: &Fighter,
        viewport: BattleViewport,
        charge_ms: Option<u32>,
    ) {
        const DOTS: u32 = 5;
        let along = |length: i32| self.along_gun(fighter, viewport, length);
        let pivot = along(0);
        let info = fighter.weapon.info();
        let is_charged = info.launch.is_charged();
        // A weapon that is only dropped is shown in the hand, and has no aim.
        let is_aimed = is_charged || info.missile.flight.gravity == 0.0;
        let (length, width) = (16, 4);
        if is_aimed {
            canvas.line(pivot, along(length + 1), width + 2, INK);
            canvas.line(pivot, along(length), width, STONE);
            canvas.line(along(length - 3), along(length), width, ICE);
        }
        if !is_charged {
            canvas.icon(art::icon(fighter.weapon), pivot + at(11 * fighter.facing, 0));
        }
        if !is_aimed {
            return;
        }
        let dots = if info.missile.flight.fuse_ticks < MELEE_TICKS { 2 } else { DOTS };
        for dot in 0..dots {
            let is_lit =
                is_charged && charge_ms.is_some_and(|charge| charge * DOTS >= dot * FULL_CHARGE_MS);
            let place = along(length + 7 + 6 * dot as i32);
            let radius = if is_lit { 2 + dot as i32 / 2 } else { 1 };
            canvas.disc(place, radius + 1, INK);
            canvas.disc(
                place,
                radius,
                if is_lit { [CREAM, GOLD, GOLD, ORANGE, RED][dot as usize] } else { WHITE },
            );
        }
        if let (Some(distance), true) = (self.blocked_at, is_charged) {
            let centre = along(viewport.screen_length(distance).max(length + 3));
            for (width, colour) in [(4, WHITE), (2, RED)] {
                canvas.line(centre - at(4, 4), centre + at(4, 4), width, colour);
                canvas.line(centre - at(4, -4), centre + at(4, -4), width, colour);
            }
        }
    }
}

fn blocked_at(fighter: &Fighter, barrel: Spot, ground: &Ground) -> Option<i32> {
    (2..DANGER_REACH).step_by(2).find(|length| {
        let along = spot(((barrel.x * length) >> 8) * fighter.facing, (barrel.y * length) >> 8);
        ground.is_solid(fighter.middle() + along)
    })
}

fn barrel(elevation: i32) -> (i32, Spot) {
    (elevation, Spot::truncated(Vec2::from_degrees(elevation as f32, 256.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sight_warns_of_near_ground_on_the_side_that_is_faced() {
        let mut ground = Box::new(Ground::EMPTY);
        (0..60).for_each(|y| ground.paint(y, -200..=200, true));
        (60..90).for_each(|y| ground.paint(y, 20..=30, true));
        let mut fighter = Fighter::new(0, spot(0, 200), 100, &ground);
        // The wall is 20 away and 30 high, and the gun is about 7 above the floor.
        for (facing, elevation, expected) in [(1, 0, Some(20)), (1, 60, None), (-1, 0, None)] {
            fighter.facing = facing;
            assert_eq!(blocked_at(&fighter, barrel(elevation).1, &ground), expected);
        }
        assert!(blocked_at(&fighter, barrel(-90).1, &ground).is_some_and(|length| length <= 10));
    }
}

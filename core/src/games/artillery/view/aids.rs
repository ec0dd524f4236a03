//! Aiming aids: each fighter's last trail and, on the range, the predicted path and the solver's
//! path.

use heapless::Vec;

use super::camera::BattleViewport;
use crate::games::artillery::content::MissileEffect;
use crate::games::artillery::cpu::ShotPlanner;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, BattleFormat, BattlePhase, FULL_CHARGE_MS, Ground,
    MAX_FIGHTERS, MissileMotion, Object, Order, Spot, World, spot,
};
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Colour, SIZE};

/// Ticks of flight between a trail's dots. `MAX_DOTS` then covers all but the longest flights.
const TICKS_PER_DOT: u32 = 6;
const MAX_DOTS: usize = 44;

#[derive(Clone, Default)]
struct Trail(Vec<[i16; 2], MAX_DOTS>);

impl Trail {
    fn add(&mut self, at: Spot) {
        _ = self.0.push([at.x as i16, at.y as i16]);
    }

    /// Flies `order` as far as its first contact, with the rules' own code.
    fn predicted(battle: &Battle, ground: &Ground, order: &Order) -> Self {
        let mut trail = Self::default();
        let mut shot = battle.world.shot(battle.active, order);
        let near = battle.world.surroundings(battle.active, ground);
        // A mine is an object from the moment that it is thrown.
        let mut thrown = None;
        if let MissileEffect::Become(kind) = shot.missile.effect {
            thrown.insert(Object::new(kind, shot.at)).throw(order.velocity());
        }
        for tick in 1..TICKS_PER_DOT * MAX_DOTS as u32 {
            let (has_met, at) = match &mut thrown {
                Some(object) => (object.fly(ground, &mut 0), object.at),
                None => (shot.advance(&near, &mut 0).is_some(), shot.at),
            };
            let is_over = has_met || battle.world.is_lost(at);
            if is_over || tick % TICKS_PER_DOT == 0 {
                trail.add(at);
            }
            if is_over {
                break;
            }
        }
        trail
    }

    fn draw(&self, canvas: &mut Canvas<'_>, viewport: BattleViewport, colour: Colour, size: i32) {
        for &[x, y] in &self.0 {
            let place = viewport.to_screen(spot(x.into(), y.into()));
            if (-4..SIZE + 4).contains(&place.x) && canvas.shows(place.y - 3..place.y + 3) {
                canvas.dot(place, size + 2, INK);
                canvas.dot(place, size, colour);
            }
        }
    }
}

/// The solver's progress on the range.
#[expect(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum SolverState {
    Unasked,
    Solving(ShotPlanner),
    Given(Option<(Order, Trail)>),
}

pub struct ArtilleryAids {
    trails: [Trail; MAX_FIGHTERS],
    flight_ticks: u32,
    /// The order and the place that the prediction and the advice were worked out for.
    basis: Option<(Order, Spot)>,
    prediction: Trail,
    solver: SolverState,
}

impl ArtilleryAids {
    pub fn new() -> Self {
        Self {
            trails: Default::default(),
            flight_ticks: 0,
            basis: None,
            prediction: Trail::default(),
            solver: SolverState::Unasked,
        }
    }

    /// The solver's shot, once it has one.
    pub fn answer(&self) -> Option<Order> {
        if let SolverState::Given(Some((order, _))) = self.solver { Some(order) } else { None }
    }

    /// Updates the aids. `scratch` is a world for the solver to simulate in, and is `None` until
    /// its answer has been asked for.
    pub fn tick(
        &mut self,
        battle: &Battle,
        ground: &Ground,
        events: &ArtilleryEvents,
        scratch: Option<&mut World>,
    ) {
        if events.iter().any(|event| matches!(event, ArtilleryEvent::Fired(_))) {
            self.trails[battle.active] = Trail::default();
            self.flight_ticks = 0;
        }

        if let Some(shot) = battle
            .world
            .shots
            .first()
            .filter(|shot| shot.is_fired && matches!(shot.motion, MissileMotion::Flying(_)))
        {
            self.flight_ticks += 1;
            if self.flight_ticks.is_multiple_of(TICKS_PER_DOT) {
                self.trails[battle.active].add(shot.at);
            }
        }
        if battle.format == BattleFormat::Range && battle.phase == BattlePhase::Aim {
            self.update_range_aids(battle, ground, scratch);
        } else {
            self.basis = None;
            self.solver = SolverState::Unasked;
        }
    }

    fn update_range_aids(&mut self, battle: &Battle, ground: &Ground, scratch: Option<&mut World>) {
        let fighter = battle.fighter();
        let order =
            battle.order(battle.charge_ms.or(fighter.last_charge_ms).unwrap_or(FULL_CHARGE_MS / 3));
        let before = self.basis.replace((order, fighter.feet));
        if before.is_none_or(|(old, feet)| old.weapon != order.weapon || feet != fighter.feet) {
            self.solver = SolverState::Unasked;
        }
        // A frame has time for one predicted flight or one slice of the search, and not for both.
        if before != self.basis {
            self.prediction = Trail::predicted(battle, ground, &order);
            return;
        }
        let Some(scratch) = scratch else { return };
        match &mut self.solver {
            SolverState::Unasked => {
                self.solver = SolverState::Solving(ShotPlanner::with_weapon(
                    battle,
                    order.weapon,
                    battle.world.wind,
                ));
            }
            SolverState::Solving(planner) => {
                let is_done = planner.think(battle, ground, scratch, &mut 0);
                if is_done {
                    self.solver = SolverState::Given(planner.best().map(|plan| {
                        (plan.intent.order, Trail::predicted(battle, ground, &plan.intent.order))
                    }));
                }
            }
            SolverState::Given(_) => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, battle: &Battle, viewport: BattleViewport) {
        if let SolverState::Given(Some((_, trail))) = &self.solver {
            trail.draw(canvas, viewport, LIME, 3);
        }
        match battle.phase {
            BattlePhase::Over(_) => {}
            _ if self.basis.is_some() => self.prediction.draw(canvas, viewport, WHITE, 2),
            _ => self.trails[battle.active].draw(
                canvas,
                viewport,
                LIVERIES[battle.fighter().team].tint[0],
                2,
            ),
        }
    }
}

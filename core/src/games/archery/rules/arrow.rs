//! One arrow's flight, from the string to where it stops.

use heapless::Vec;
use serde::Serialize;

use super::lane::GRAVITY;
use super::{Field, HAND, MAX_THINGS, WALL_HEIGHT};
use crate::ballistics::{
    Air, Arc, Drag, Forces, Gusts, Lift, Obstacle, Plane, State, Vec2, Vec3, Vector,
};
use crate::games::archery::content::{ArrowResponse, Role};

/// The integrator's step, which is short enough to follow a gust's edge.
const STEP_SECONDS: f32 = 0.2;
/// A lob can take longer steps, because it has no gusts and its rings are half a metre wide.
const LOB_STEP_SECONDS: f32 = 0.5;
/// The most steps in a flight. Even a shot straight up lands in under ten seconds.
const MAX_ARCS: usize = 24;
/// A miss is followed for this many metres past the last thing.
const RUN_OUT: f32 = 5.0;
/// The share of its speed that an arrow keeps off a plate.
const GLANCE: f32 = 0.85;

/// A seeking arrow notices a target that it would pass within this many metres of.
const SEEK_REACH: f32 = 0.6;

/// What ended an arrow's flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Stop {
    Thing,
    Ground,
    Wall,
    /// The arrow has flown past everything.
    Beyond,
}

/// Where and when an arrow hits a thing, or passes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ArrowContact {
    /// The thing's index in the field.
    pub thing: usize,
    pub time: f32,
    /// Metres right of the thing's middle, and above it.
    pub offset: Vec2,
}

/// An arrow's whole flight. Its times are seconds on the field's clock.
#[derive(Clone, Debug, Serialize)]
pub struct Arrow {
    arcs: Vec<Arc<Vec3>, MAX_ARCS>,
    pub loosed_at: f32,
    pub lands_at: f32,
    pub stop: Stop,
    /// Everything that the arrow hits, in order.
    pub contacts: Vec<ArrowContact, MAX_THINGS>,
    /// How many of the contacts the arrow has reached so far.
    pub reached: usize,
    /// The arrow's closest pass to any thing that is worth a shot.
    pub nearest: Option<ArrowContact>,
}

/// Integrates one step of a flight through the field's wind.
fn step(field: &Field, state: State<Vec3>, time: f32) -> Option<Arc<Vec3>> {
    let air = Air::new(GRAVITY, Drag::Quadratic(field.lane.drag), Vec3::ZERO).ok()?;
    let seconds = if field.lane.is_lob() { LOB_STEP_SECONDS } else { STEP_SECONDS };
    let wind = |position, time| field.wind.at(position, time);
    // The gusts' strength and period only serve to choose a step, and here the step is given.
    let gusts = Gusts::new(&wind, 0.0, 1.0).ok()?;
    let mut forces = Forces::from(air).with_gusts(gusts);
    if field.lane.spin != 0.0 {
        forces = forces.with_lift(Lift::new(field.lane.spin).ok()?.about(-Vec3::Y).ok()?);
    }
    forces.step(state, time, seconds).ok()
}

/// Turns a seeking arrow towards the middle of the target that it would pass nearest to.
fn seek(field: &Field, state: State<Vec3>, time: f32) -> Option<State<Vec3>> {
    let (passing, arrival) = reach_from(field, state, time, field.lane.distance)?;
    let targets =
        field.things.iter().filter(|thing| thing.role == Role::Target && thing.is_present(arrival));
    let misses = targets.map(|thing| {
        let off = thing.position(arrival) - passing;
        Vec3::new(0.0, off.y, off.z)
    });
    let miss = misses.min_by_key(|miss| (miss.dot(*miss) * 1e4) as u32)?;
    let length = miss.length().max(0.001);
    let turn = miss * (length.min(field.traits.seek) / (length * (arrival - time).max(0.05)));
    (length <= SEEK_REACH).then_some(State { velocity: state.velocity + turn, ..state })
}

/// The share of an arc at which the arrow crosses the upright plane at `x`, going down the range.
fn crossing(arc: &Arc<Vec3>, x: f32) -> Option<f32> {
    if arc.start().position.x >= x || arc.end().position.x < x {
        return None;
    }
    Plane::new(Vec3::new(x, 0.0, 0.0), -Vec3::X).ok()?.first_contact(arc).or(Some(1.0))
}

/// The share of an arc at which the arrow meets the ground.
fn grounding(field: &Field, arc: &Arc<Vec3>) -> Option<f32> {
    if field.lane.levelled(arc.end().position).y > 0.0 {
        return None;
    }
    Plane::new(Vec3::ZERO, Vec3::new(-field.lane.slope, 1.0, 0.0)).ok()?.first_contact(arc)
}

/// Where and when an unobstructed arrow reaches `x` or, in a lob, the ground.
pub fn reach(field: &Field, velocity: Vec3, time: f32, x: f32) -> Option<(Vec3, f32)> {
    reach_from(field, State { position: HAND, velocity }, time, x)
}

fn reach_from(field: &Field, mut state: State<Vec3>, mut time: f32, x: f32) -> Option<(Vec3, f32)> {
    for _ in 0..MAX_ARCS {
        let arc = step(field, state, time)?;
        let share = if field.lane.is_lob() { grounding(field, &arc) } else { crossing(&arc, x) };
        if let Some(share) = share {
            return Some((field.lane.levelled(arc.at(share).position), arc.time_at(share)));
        }
        state = arc.end();
        time = arc.time_at(1.0);
    }
    None
}

impl Arrow {
    /// Computes the whole flight at once. Things move by the clock alone, so nothing can change it
    /// later.
    pub fn loose(field: &Field, velocity: Vec3, time: f32) -> Self {
        let mut arrow = Self {
            arcs: Vec::new(),
            loosed_at: time,
            lands_at: time,
            stop: Stop::Beyond,
            contacts: Vec::new(),
            reached: 0,
            nearest: None,
        };
        let mut state = Some(State { position: HAND, velocity });
        while let Some(start) = state
            && !arrow.arcs.is_full()
            && let Some(arc) = step(field, start, arrow.lands_at)
        {
            _ = arrow.arcs.push(arc);
            state =
                if field.lane.is_lob() { arrow.lob(field, &arc) } else { arrow.fly(field, &arc) };
            if field.traits.seek > 0.0 && arrow.arcs.len() == 1 {
                state = state.map(|state| seek(field, state, arrow.lands_at).unwrap_or(state));
            }
        }
        arrow
    }

    fn end(&mut self, stop: Stop, time: f32) -> Option<State<Vec3>> {
        self.stop = stop;
        self.lands_at = time;
        None
    }

    /// Follows one arc among the things. Returns the state that the next arc starts from, or `None`
    /// if the flight has ended.
    fn fly(&mut self, field: &Field, arc: &Arc<Vec3>) -> Option<State<Vec3>> {
        let grounds_at = grounding(field, arc);
        let mut ahead: Vec<(f32, usize), MAX_THINGS> = Vec::new();
        for (index, thing) in field.things.iter().enumerate() {
            let is_met = self.contacts.iter().any(|contact| contact.thing == index);
            if let (Some(share), false) = (crossing(arc, thing.home().x), is_met) {
                _ = ahead.insert(ahead.partition_point(|other| other.0 <= share), (share, index));
            }
        }
        for (share, index) in ahead {
            let thing = &field.things[index];
            let time = arc.time_at(share);
            if grounds_at.is_some_and(|ground| ground < share) || !thing.is_present(time) {
                continue;
            }
            let state = arc.at(share);
            let off = field.lane.levelled(state.position) - thing.position(time);
            let contact = ArrowContact { thing: index, time, offset: Vec2::new(off.z, off.y) };
            let is_nearer =
                self.nearest.is_none_or(|best| off.dot(off) < best.offset.dot(best.offset));
            if is_nearer && field.is_worth_a_shot(thing) {
                self.nearest = Some(contact);
            }
            if !thing.covers(contact.offset, time) {
                continue;
            }
            _ = self.contacts.push(contact);
            match thing.prop.kind.info().response {
                ArrowResponse::Passes => {}
                ArrowResponse::Stops => return self.end(Stop::Thing, time),
                ArrowResponse::Glances => {
                    let normal = field.plate_normal(index);
                    let mirrored = state.velocity - normal * (2.0 * state.velocity.dot(normal));
                    self.lands_at = time;
                    return Some(State { velocity: mirrored * GLANCE, ..state });
                }
            }
        }
        if let Some(share) = grounds_at {
            return self.end(Stop::Ground, arc.time_at(share));
        }
        let last = field.things.iter().map(|thing| thing.home().x).fold(0.0, f32::max);
        if let Some(share) = crossing(arc, last + RUN_OUT) {
            return self.end(Stop::Beyond, arc.time_at(share));
        }
        self.lands_at = arc.time_at(1.0);
        Some(arc.end())
    }

    /// Follows one arc of a lob at a face on the ground. Returns the next state, as [`Self::fly`]
    /// does.
    fn lob(&mut self, field: &Field, arc: &Arc<Vec3>) -> Option<State<Vec3>> {
        if let Some(share) = field.lane.wall_x().and_then(|x| crossing(arc, x))
            && (0.0..=WALL_HEIGHT).contains(&arc.at(share).position.y)
        {
            return self.end(Stop::Wall, arc.time_at(share));
        }
        let Some(share) = grounding(field, arc) else {
            self.lands_at = arc.time_at(1.0);
            return Some(arc.end());
        };
        let position = arc.at(share).position;
        let offset = Vec2::new(position.z, position.x - field.lane.distance);
        self.nearest = Some(ArrowContact { thing: 0, time: arc.time_at(share), offset });
        self.end(Stop::Ground, arc.time_at(share))
    }

    /// The arrow's position and velocity at a time on the field's clock.
    pub fn at(&self, time: f32) -> State<Vec3> {
        let time = time.min(self.lands_at);
        let arc = self.arcs.iter().rfind(|arc| arc.time_at(0.0) <= time).or(self.arcs.first());
        arc.map_or_else(Default::default, |arc| {
            let from = arc.time_at(0.0);
            arc.at(((time - from) / (arc.time_at(1.0) - from).max(1e-6)).clamp(0.0, 1.0))
        })
    }
}

//! One arrow, from the string to wherever the integrator says that it stops.

use heapless::Vec;
use serde::Serialize;

use super::lane::GRAVITY;
use super::{Field, HAND, MAX_THINGS, WALL_HEIGHT};
use crate::ballistics::internal::gusty_step;
use crate::ballistics::{Air, Arc, Drag, Gusts, Obstacle, Plane, State, Vec2, Vec3, Vector};
use crate::games::archery::content::Answer;

/// Short enough to follow a gust's edge. A lob has no gusts, and rings of half a metre.
const STEP_SECONDS: f32 = 0.2;
const LOB_STEP_SECONDS: f32 = 0.5;
/// Straight up and down is under ten seconds.
const MAX_ARCS: usize = 24;
/// A miss is followed for this many metres past the last thing.
const RUN_OUT: f32 = 5.0;
/// The share of its speed that an arrow keeps off a plate.
const GLANCE: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Stop {
    Thing,
    Ground,
    Wall,
    /// It is past everything.
    Beyond,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Contact {
    pub thing: usize,
    pub time: f32,
    /// Metres right of its middle, and above.
    pub offset: Vec2,
}

#[derive(Clone, Debug, Serialize)]
pub struct Arrow {
    arcs: Vec<Arc<Vec3>, MAX_ARCS>,
    pub loosed_at: f32,
    pub lands_at: f32,
    pub stop: Stop,
    /// All that it meets, in order.
    pub contacts: Vec<Contact, MAX_THINGS>,
    /// How many of those it has reached so far.
    pub reached: usize,
    /// Where it went by the thing that it came nearest to, of those worth a shot.
    pub nearest: Option<Contact>,
}

fn step(field: &Field, state: State<Vec3>, time: f32) -> Option<Arc<Vec3>> {
    let air = Air::trusted(GRAVITY, Drag::Quadratic(field.lane.drag), Vec3::ZERO);
    let seconds = if field.lane.is_flat() { LOB_STEP_SECONDS } else { STEP_SECONDS };
    let wind = |place, time| field.wind.at(place, time);
    // Its strength and period would only choose a step, and that is given.
    gusty_step(&air, Gusts::new(&wind, 0.0, 1.0).ok()?, state, time, seconds)
}

/// The share of an arc at which it goes out through the upright plane at `x`.
fn crossing(arc: &Arc<Vec3>, x: f32) -> Option<f32> {
    if arc.start().position.x >= x || arc.end().position.x < x {
        return None;
    }
    Plane::trusted(Vec3::new(x, 0.0, 0.0), Vec3::new(-1.0, 0.0, 0.0))
        .first_contact(arc)
        .or(Some(1.0))
}

fn grounding(field: &Field, arc: &Arc<Vec3>) -> Option<f32> {
    if field.lane.levelled(arc.end().position).y > 0.0 {
        return None;
    }
    Plane::trusted(Vec3::ZERO, Vec3::new(-field.lane.slope, 1.0, 0.0)).first_contact(arc)
}

/// Where and when an arrow with nothing in its way gets to `x`, or comes down on a face that lies flat.
pub fn reach(field: &Field, velocity: Vec3, mut time: f32, x: f32) -> Option<(Vec3, f32)> {
    let mut state = State { position: HAND, velocity };
    for _ in 0..MAX_ARCS {
        let arc = step(field, state, time)?;
        let share = if field.lane.is_flat() { grounding(field, &arc) } else { crossing(&arc, x) };
        if let Some(share) = share {
            return Some((field.lane.levelled(arc.at(share).position), arc.time_at(share)));
        }
        state = arc.end();
        time = arc.time_at(1.0);
    }
    None
}

impl Arrow {
    /// The whole flight is found at once: things move by the clock alone, so nothing can change it.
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
                if field.lane.is_flat() { arrow.lob(field, &arc) } else { arrow.fly(field, &arc) };
        }
        arrow
    }

    fn end(&mut self, stop: Stop, time: f32) -> Option<State<Vec3>> {
        self.stop = stop;
        self.lands_at = time;
        None
    }

    /// Follows one arc among the things. Returns the state that the next begins from.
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
            if grounds_at.is_some_and(|ground| ground < share) || !thing.is_there(time) {
                continue;
            }
            let state = arc.at(share);
            let off = field.lane.levelled(state.position) - thing.place(time);
            let contact = Contact { thing: index, time, offset: Vec2::new(off.z, off.y) };
            let is_nearer =
                self.nearest.is_none_or(|best| off.dot(off) < best.offset.dot(best.offset));
            if is_nearer && field.is_worth_a_shot(thing) {
                self.nearest = Some(contact);
            }
            if !thing.covers(contact.offset, time) {
                continue;
            }
            _ = self.contacts.push(contact);
            match thing.prop.kind.info().answer {
                Answer::Passes => {}
                Answer::Stops => return self.end(Stop::Thing, time),
                Answer::Glances => {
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

    /// The same, towards a face that lies on the ground.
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
        let place = arc.at(share).position;
        let offset = Vec2::new(place.z, place.x - field.lane.distance);
        self.nearest = Some(Contact { thing: 0, time: arc.time_at(share), offset });
        self.end(Stop::Ground, arc.time_at(share))
    }

    /// Its position and velocity at a time on the field's clock.
    pub fn at(&self, time: f32) -> State<Vec3> {
        let time = time.min(self.lands_at);
        let arc = self.arcs.iter().rfind(|arc| arc.time_at(0.0) <= time).or(self.arcs.first());
        arc.map_or_else(Default::default, |arc| {
            let from = arc.time_at(0.0);
            arc.at(((time - from) / (arc.time_at(1.0) - from).max(1e-6)).clamp(0.0, 1.0))
        })
    }
}

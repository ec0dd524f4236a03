//! One wave in play: its things, its wind and its clock, and what things do to each other.

use heapless::Vec;
use serde::Serialize;

use super::{ArcheryWind, ArrowTraits, Draw, FOCAL, Lane, Thing, ThingState};
use crate::ballistics::{Vec2, Vec3, Vector};
use crate::games::archery::content::{ArrowResponse, Mount, Prop, Role, ThingKind};

pub const MAX_THINGS: usize = lob_stages::archery::MAX_THINGS_IN_WAVE;
const LIT_SECONDS: f32 = 9.0;
/// A keg that another has set off waits this long, so that a chain can be watched.
const FUSE_SECONDS: f32 = 0.22;
/// A load that has missed is hung up again after this long.
const RESET_SECONDS: f32 = 0.9;
/// An arrow can be lobbed over a fence that stands at least this many metres in front of its target.
const ROOM_TO_LOB: f32 = 3.5;
/// The clock stops here, long before an `f32` would lose its milliseconds.
const MAX_MS: u32 = 3_600_000;

/// What happened to the thing of this index in a tick, other than a hit by an arrow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldChange {
    /// A falling load or a blast hit the thing, or the thing is a load that landed.
    Smashed(usize),
    Escaped(usize),
}

/// Everything on the range during one wave or turn.
#[derive(Clone, Debug, Serialize)]
pub struct Field {
    pub lane: Lane,
    pub wind: ArcheryWind,
    pub traits: ArrowTraits,
    pub things: Vec<Thing, MAX_THINGS>,
    /// The field's clock. It slows down and speeds up with a flight's playback.
    pub time_ms: u32,
    /// When the lantern's light ends, in seconds. `None` if the field needs no lantern.
    pub lit_until: Option<f32>,
    /// A bit for each keg that has been hit and has yet to explode.
    fuses: u16,
}

impl Field {
    pub fn new(lane: Lane, wind: ArcheryWind, props: &[Prop], is_night: bool) -> Self {
        let mut things: Vec<Thing, MAX_THINGS> = Vec::new();
        for mut prop in props.iter().copied() {
            prop.home[0] += lane.distance;
            if let (Mount::Load, Some(holder)) = (prop.mount, things.last_mut()) {
                holder.role = Role::Tool;
                prop = Prop { path: holder.prop.path, from: holder.prop.from, ..prop };
            }
            let role = prop.kind.info().role;
            _ = things.push(Thing {
                prop,
                state: ThingState::Standing,
                role,
                is_guarded: false,
                draw: Draw::Full,
            });
        }
        for index in 0..things.len() {
            let home = things[index].home();
            let is_fence =
                |thing: &&Thing| thing.prop.kind == ThingKind::FENCE && !thing.is_moving();
            let gaps = things.iter().filter(is_fence).filter_map(|fence| {
                let gap = home.x - fence.home().x;
                let pixels = lane.sight_on(home) - lane.sight_on(fence.home());
                let is_in_the_way =
                    gap > 0.0 && fence.covers(pixels * (fence.home().x / FOCAL), 0.0);
                is_in_the_way.then_some(gap)
            });
            match gaps.reduce(f32::min) {
                Some(ROOM_TO_LOB..) if lane.spin != 0.0 => {}
                Some(ROOM_TO_LOB..) => things[index].draw = Draw::Half,
                gap => things[index].is_guarded = gap.is_some(),
            }
        }
        let is_dark = is_night && props.iter().any(|prop| prop.kind == ThingKind::LANTERN);
        Self {
            lane,
            wind,
            traits: ArrowTraits::PLAIN,
            things,
            time_ms: 0,
            lit_until: is_dark.then_some(0.0),
            fuses: 0,
        }
    }

    /// A copy of the field with another wind.
    pub fn with_wind(&self, wind: ArcheryWind) -> Self {
        Self { wind, ..self.clone() }
    }

    pub fn time(&self) -> f32 {
        self.time_ms as f32 * 0.001
    }

    pub fn is_dark(&self) -> bool {
        self.lit_until.is_some_and(|until| self.time() >= until)
    }

    /// Whether the archer can see a thing, given the dark.
    pub fn is_visible(&self, thing: &Thing) -> bool {
        !self.is_dark()
            || matches!(thing.prop.kind, ThingKind::LANTERN | ThingKind::GHOST | ThingKind::FRIEND)
    }

    pub fn targets_left(&self) -> usize {
        self.things.iter().filter(|thing| thing.is_standing_target()).count()
    }

    /// Whether nothing is falling, and no keg is about to explode.
    pub fn is_at_rest(&self) -> bool {
        self.fuses == 0
            && !self.things.iter().any(|thing| matches!(thing.state, ThingState::Falling(_)))
    }

    /// Whether a thing is a target or a tool that an arrow can reach now.
    pub fn is_worth_a_shot(&self, thing: &Thing) -> bool {
        matches!(thing.role, Role::Target | Role::Tool)
            && !thing.is_guarded
            && thing.is_present(self.time())
    }

    /// The index of the thing that a sight is most likely meant for.
    pub fn nearest(&self, sight: Vec2) -> Option<usize> {
        let worth = self.things.iter().enumerate().filter(|(_, thing)| self.is_worth_a_shot(thing));
        let nearest = worth.min_by_key(|(_, thing)| {
            let off = self.lane.sight_on(thing.position(self.time())) - sight;
            off.dot(off) as u32
        });
        nearest.map(|(index, _)| index)
    }

    /// From the sight on the thing that `sight` is meant for, to the sight on its nearest neighbour.
    pub fn to_next_target(&self, sight: Vec2) -> Option<Vec2> {
        let sight_on = |index: usize| self.lane.sight_on(self.things[index].position(self.time()));
        let first = self.nearest(sight)?;
        let is_other = |&index: &usize| {
            index != first
                && self.things[index].role == Role::Target
                && self.is_worth_a_shot(&self.things[index])
        };
        let steps =
            (0..self.things.len()).filter(is_other).map(|index| sight_on(index) - sight_on(first));
        steps.min_by_key(|step| step.dot(*step) as u32)
    }

    /// The unit normal of a steel plate. It is angled so that, in a calm, a shot at its middle
    /// glances onto the next thing.
    pub fn plate_normal(&self, index: usize) -> Vec3 {
        /// Drag makes an arrow come down more steeply than it went up.
        const STEEPER: f32 = 1.15;
        let unit = |direction: Vec3| direction * (1.0 / direction.length().max(0.001));
        let sloped = |direction: Vec3| {
            unit(Vec3::new(direction.x, direction.y + self.lane.slope * direction.x, direction.z))
        };
        let plate = self.things[index].home();
        let fall = Vec3::new(0.0, STEEPER * self.lane.full.holdover * plate.x, 0.0);
        let onward =
            self.things.get(index + 1).map_or(Vec3::new(1.0, 1.0, 0.0), |next| next.home() - plate);
        unit(sloped(onward) - sloped(plate - super::HAND - fall))
    }

    /// Applies a hit to a thing, whether by an arrow, a load or a blast.
    pub fn strike(&mut self, index: usize, time: f32) {
        let thing = &mut self.things[index];
        let kind = thing.prop.kind;
        if kind == ThingKind::LANTERN {
            self.lit_until = self.lit_until.and(Some(time + LIT_SECONDS));
        } else if kind.info().response != ArrowResponse::Glances && thing.role != Role::Obstacle {
            thing.state = ThingState::Down(time, thing.position(time));
        }
        if kind == ThingKind::KEG {
            self.fuses |= 1 << index;
        }
        if let Some(load) = self.things.get_mut(index + 1)
            && load.prop.mount == Mount::Load
            && load.state == ThingState::Standing
        {
            load.state = ThingState::Falling(time);
        }
    }

    /// Advances the clock, and reports each thing that is smashed or gets away.
    pub fn advance(&mut self, ms: u32, mut on_change: impl FnMut(FieldChange)) {
        // Setting a sight takes a search, and a handheld has time for only one in a tick.
        if self.lane.half.is_none() && self.things.iter().any(|thing| thing.draw == Draw::Half) {
            self.lane.allow_half_draw();
        }
        self.time_ms = (self.time_ms + ms).min(MAX_MS);
        let time = self.time();
        self.wind.advance(time);
        for index in 0..self.things.len() {
            let thing = self.things[index];
            match thing.state {
                ThingState::Standing if time >= thing.prop.until => {
                    self.things[index].state = ThingState::Escaped;
                    on_change(FieldChange::Escaped(index));
                }
                ThingState::Falling(_) => self.fall(index, &mut on_change),
                ThingState::Down(since, position)
                    if self.fuses >> index & 1 == 1 && time >= since + FUSE_SECONDS =>
                {
                    self.fuses &= !(1 << index);
                    let radius = self.traits.blast_radius;
                    self.smash(
                        |other| (other.position(time) - position).length() <= radius,
                        &mut on_change,
                    );
                }
                ThingState::Down(since, _)
                    if thing.prop.mount == Mount::Load
                        && time >= since + RESET_SECONDS
                        && self.has_target_under(&thing) =>
                {
                    self.things[index].state = ThingState::Standing;
                    self.things[index - 1].state = ThingState::Standing;
                }
                ThingState::Standing if self.is_spent_plate(index) => {
                    self.things[index].role = Role::Obstacle;
                }
                _ => {}
            }
        }
    }

    /// Whether a load could still fall on a guarded thing, and so is worth hanging up again.
    fn has_target_under(&self, load: &Thing) -> bool {
        self.things.iter().any(|thing| {
            let is_below = (thing.home().z - load.home().z).abs() < thing.half().x + load.half().x;
            thing.is_guarded
                && thing.state == ThingState::Standing
                && (is_below || thing.is_moving() || load.is_moving())
        })
    }

    /// Whether a thing is a plate whose targets are all down. They are the thing after it, and the
    /// guarded things up to the next plate.
    fn is_spent_plate(&self, index: usize) -> bool {
        let is_plate = |thing: &Thing| thing.prop.kind.info().response == ArrowResponse::Glances;
        let plate = &self.things[index];
        if plate.role != Role::Tool || !is_plate(plate) {
            return false;
        }
        let after = self.things[index + 1..].iter().enumerate();
        !after.take_while(|&(place, thing)| place == 0 || !is_plate(thing)).any(|(place, thing)| {
            (place == 0 || thing.is_guarded)
                && thing.state == ThingState::Standing
                && thing.role != Role::Obstacle
        })
    }

    /// Smashes what is under a falling load, and lands the load if it has reached the ground.
    fn fall(&mut self, index: usize, on_change: &mut impl FnMut(FieldChange)) {
        let time = self.time();
        let load = self.things[index];
        let position = load.position(time);
        let is_under = |other: &Thing| {
            let off = other.position(time) - position;
            let reach = load.half() + other.half();
            off.x.abs() < 0.5
                && off.z.abs() < reach.x
                && off.y > -reach.y
                && other.home().y < load.home().y
        };
        self.smash(is_under, on_change);
        if position.y <= load.half().y {
            self.things[index].state =
                ThingState::Down(time, Vec3::new(position.x, load.half().y, position.z));
            self.strike(index, time);
            on_change(FieldChange::Smashed(index));
        }
    }

    /// Strikes every thing that `is_reached` selects, except obstacles.
    fn smash(
        &mut self,
        is_reached: impl Fn(&Thing) -> bool,
        on_change: &mut impl FnMut(FieldChange),
    ) {
        let time = self.time();
        for index in 0..self.things.len() {
            let thing = &self.things[index];
            if thing.role != Role::Obstacle && thing.is_present(time) && is_reached(thing) {
                self.strike(index, time);
                on_change(FieldChange::Smashed(index));
            }
        }
    }
}

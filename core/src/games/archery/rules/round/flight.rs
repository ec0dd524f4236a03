//! A shot, from its release until the field is at rest.

use heapless::Vec;

use super::{ArcheryEvent, ArcheryPhase, ArcheryRound, Loosed};
use crate::ballistics::Vec2;
use crate::games::archery::rules::field::FieldChange;
use crate::games::archery::rules::{Arrow, ArrowContact, Cause, LaneKind, Lesson};

impl ArcheryRound {
    /// How fast the clock runs during a flight, in percent. A good arrow slows as it arrives.
    pub(super) fn flight_percent(&self) -> u32 {
        let next = self.arrows.last().and_then(|arrow| arrow.contacts.get(arrow.reached));
        let is_arriving = next.is_some_and(|contact| contact.time - self.field.time() < 0.1);
        match (self.field.lane.is_lob(), self.is_hurried) {
            (true, true) => 700,
            (true, false) | (false, true) => 300,
            _ if self.is_slow_motion && is_arriving => 30,
            _ => 100,
        }
    }

    /// Advances the field's clock and scores what happens. An arrow's hits count before any escape.
    pub(super) fn advance_field(&mut self, ms: u32) {
        let time = (self.field.time_ms + ms) as f32 * 0.001;
        for index in 0..self.arrows.len() {
            while let Some(&contact) = self.arrows[index].contacts.get(self.arrows[index].reached)
                && contact.time <= time
            {
                self.arrows[index].reached += 1;
                self.reach_contact(index, contact);
            }
        }
        let mut changes: Vec<FieldChange, 16> = Vec::new();
        self.field.advance(ms, |change| _ = changes.push(change));
        for change in changes {
            match (change, &mut self.perks) {
                (FieldChange::Smashed(thing), Some(perks)) => {
                    perks.score_smashed(thing, &mut self.field, &mut self.events)
                }
                (FieldChange::Smashed(thing), None) => self.score(thing, None),
                (FieldChange::Escaped(thing), _) => self.note_escape(thing),
            }
        }
        if let Some(perks) = &mut self.perks {
            perks.advance(self.arrows.first(), &mut self.field, &mut self.events);
        }
        self.tally.ms = self.tally.ms.saturating_add(ms);
    }

    fn reach_contact(&mut self, arrow: usize, contact: ArrowContact) {
        match &mut self.perks {
            // A dart or a blast may have got there first.
            Some(_) if !self.field.things[contact.thing].is_present(contact.time) => {}
            Some(perks) => {
                self.field.strike(contact.thing, contact.time);
                perks.score_arrow(&self.arrows[arrow], contact, &mut self.field, &mut self.events);
            }
            None => {
                self.score(contact.thing, Some(contact.offset));
                if !self.format.has_close_up() {
                    self.field.strike(contact.thing, contact.time);
                }
            }
        }
    }

    pub(super) fn loose(&mut self, draw_ms: u32) {
        // The arrow left at the button's edge, which was a little before this tick.
        let edge_ms = self.drawn_at_ms.saturating_add(draw_ms).min(self.field.time_ms);
        let sight = self.sight.pixels();
        let sway = self.sway(draw_ms);
        let advice = self.advice;
        let count = self.arrows.len();
        self.shoot(Loosed { sight: [sight.x + sway.x, sight.y + sway.y], draw_ms, at_ms: edge_ms });
        let Some(arrow) = self.arrows.get(count) else { return };
        let lesson = advice.map(|advice| {
            Lesson::of(&self.field, &advice, arrow.nearest, (sight, sway), self.release.error_ms)
        });
        // Of a volley's two lessons, keep the first that names a fault.
        self.lesson = self.lesson.filter(|first| first.cause != Cause::Clean).or(lesson);
    }

    /// Flies an arrow from a sight that is `aside` from the shot's own.
    fn fly_arrow(&self, loosed: Loosed, aside: Vec2) -> Option<Arrow> {
        let sight = Vec2::new(loosed.sight[0], loosed.sight[1]) + aside;
        let velocity = self.field.lane.launch(sight, self.loft(), self.release)?;
        Some(Arrow::loose(&self.field, velocity, loosed.at_ms as f32 * 0.001))
    }

    /// Looses a perk's second arrow. It waits a tick, since a frame has time for only one flight.
    pub(super) fn loose_second_arrow(&mut self) {
        if core::mem::take(&mut self.is_second_arrow_due)
            && let (Some(loosed), Some(first)) = (self.loosed, self.arrows.first())
            && let Some(pass) = first.nearest
            && let passing =
                self.field.lane.sight_on(self.field.things[pass.thing].position(self.field.time()))
            && let Some(aside) = self.field.to_next_target(passing)
            && let Some(arrow) = self.fly_arrow(loosed, aside)
        {
            _ = self.arrows.push(arrow);
        }
    }

    /// Makes a shot: one that has just been loosed, or one that was saved in the air.
    pub fn shoot(&mut self, loosed: Loosed) {
        self.release = self.field.lane.release(loosed.draw_ms);
        let Some(arrow) = self.fly_arrow(loosed, Vec2::default()) else { return };
        self.loosed = Some(loosed);
        self.advice = None;
        if let Some(perks) = &mut self.perks {
            perks.note_loosed(self.release.error_ms == 0);
            self.is_second_arrow_due = perks.traits.has_second_arrow;
        }
        self.is_slow_motion = self.deserves_slow_motion(&arrow);
        _ = self.arrows.push(arrow);
        self.tally.arrows += 1;
        self.draw_ms = None;
        if self.field.lane.kind != LaneKind::Clout || self.arrows.is_full() {
            self.phase = ArcheryPhase::Flight;
        }
        _ = self.events.push(ArcheryEvent::Loosed);
    }

    /// Ends the flight once the arrows have landed and the field is at rest.
    pub(super) fn fly(&mut self) {
        if self.arrows.iter().any(|arrow| self.field.time() < arrow.lands_at)
            || !self.field.is_at_rest()
        {
            return;
        }
        if let Some(perks) = &mut self.perks {
            if !perks.settle(&self.field) {
                return;
            }
            self.tally.has_hit = perks.end_shot();
        }
        self.record_hits();
        self.phase = ArcheryPhase::Review(0);
    }
}

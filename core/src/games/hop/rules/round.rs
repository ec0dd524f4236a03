//! A round: the course, who is on it, and how it stands.

use serde::Serialize;

use super::{Course, CourseKind, Event, Hopper};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rules {
    pub course: CourseKind,
    pub rival: Option<Rival>,
    /// The CPU plays, and shows its odds.
    pub is_watched: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Rival {
    /// A ghost, at the level chosen in the menu.
    Cpu,
    /// A ghost with the player's own timing.
    Twin,
    /// A second person, who has the same course afterwards.
    Friend,
}

impl Rules {
    /// Whether it is a run to a finish, in which a fall only costs time.
    pub fn is_timed(self) -> bool {
        self.course == CourseKind::Sprint
    }
}

#[derive(Serialize)]
pub struct Round {
    pub rules: Rules,
    pub course: Course,
    pub hopper: Hopper,
    pub ghost: Option<Hopper>,
    /// Ticks since the first crouch.
    pub clock: u32,
    /// In pass and play, once the first player has fallen.
    pub first_score: Option<u32>,
    pub is_handing_over: bool,
    pub was_coached: bool,
    pub is_record: bool,
    /// It was home when the round ended. A last leap may still land after the ghost has won.
    pub was_home: bool,
    /// Ticks since it ended.
    pub over: Option<u32>,
}

impl Round {
    pub fn new(rules: Rules, course: Course) -> Self {
        Self {
            rules,
            course,
            hopper: Hopper::START,
            ghost: matches!(rules.rival, Some(Rival::Cpu | Rival::Twin)).then_some(Hopper::START),
            clock: 0,
            first_score: None,
            is_handing_over: false,
            was_coached: false,
            is_record: false,
            was_home: false,
            over: None,
        }
    }

    /// Returns what happened to the hopper.
    pub fn tick(&mut self) -> Option<Event> {
        if let Some(ticks) = &mut self.over {
            *ticks = ticks.saturating_add(1);
        }
        let event = self.hopper.tick();
        if let Some(ghost) = &mut self.ghost
            && ghost.tick() == Some(Event::Down)
        {
            ghost.get_up();
        }
        let has_friend_to_come =
            self.rules.rival == Some(Rival::Friend) && self.first_score.is_none();
        match event {
            Some(Event::Down) if self.rules.is_timed() => self.hopper.get_up(),
            Some(Event::Down) if has_friend_to_come => self.is_handing_over = true,
            Some(Event::Down) => self.end(),
            _ if self.is_home(&self.hopper) => self.end(),
            _ if self.ghost.is_some_and(|ghost| self.is_home(&ghost)) => self.end(),
            _ => {}
        }
        event
    }

    pub fn hand_over(&mut self) {
        self.first_score = Some(self.hopper.score);
        self.is_handing_over = false;
        self.hopper = Hopper::START;
    }

    /// For the records: its ticks or its points.
    pub fn result(&self) -> u32 {
        if self.rules.is_timed() { self.clock } else { self.hopper.score }
    }

    fn is_home(&self, hopper: &Hopper) -> bool {
        hopper.stance.index == self.course.jumps()
    }

    fn end(&mut self) {
        if self.over.is_none() {
            self.over = Some(0);
            self.hopper.charge_ms = None;
            self.was_home = self.is_home(&self.hopper);
        }
    }
}

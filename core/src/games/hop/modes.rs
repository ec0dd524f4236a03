//! Hop's modes, in the menu's order.

use super::rules::{CourseKind, HopCourse, Rival, Rules};
use crate::games::common::modes::{About, Mode};
use crate::games::common::records::RecordTable;

const ENDLESS: Rules = Rules { course: CourseKind::Endless, rival: None, is_watched: false };
const SPRINT: Rules = Rules { course: CourseKind::Sprint, ..ENDLESS };

pub static MODES: &[Mode<Rules>] = &[
    Mode {
        id: "endless",
        name: "Endless",
        about: About::Line("Four worlds, until you fall"),
        record_table: Some(RecordTable::named("hop-endless-2")),
        rules: ENDLESS,
    },
    Mode {
        id: "sprint",
        name: "Sprint",
        about: About::Line("Thirty platforms, on the clock"),
        record_table: Some(RecordTable::named("hop-sprint-2")),
        rules: SPRINT,
    },
    Mode {
        id: "cpu-race",
        name: "Race the CPU",
        about: About::Level,
        record_table: None,
        rules: Rules { rival: Some(Rival::Cpu), ..SPRINT },
    },
    Mode {
        id: "pass-and-play",
        name: "Pass and play",
        about: About::Line("Two players, one course"),
        record_table: None,
        rules: Rules { rival: Some(Rival::Friend), ..ENDLESS },
    },
    Mode {
        id: "twin",
        name: "Race your twin",
        about: About::Line("A ghost with your own timing"),
        record_table: None,
        rules: Rules { rival: Some(Rival::Twin), ..SPRINT },
    },
    Mode {
        id: "watch",
        name: "Lab",
        about: About::Line("The CPU's mind, and your thumb"),
        record_table: None,
        // Every policy plays the course that the learner trains on, so they can be compared.
        rules: Rules { course: CourseKind::Lab(HopCourse::Forks), is_watched: true, ..ENDLESS },
    },
];

//! Hop's modes, in the menu's order.

use super::rules::{CourseKind, HopCourse, HopRival, HopRules};
use crate::games::common::modes::{FOR_A_RECORD, MATCHES, Mode, ModeInfo};

const ENDLESS: HopRules = HopRules { course: CourseKind::Endless, rival: None, is_watched: false };
const SPRINT: HopRules = HopRules { course: CourseKind::Sprint, ..ENDLESS };

pub static MODES: &[Mode<HopRules>] = &[
    Mode {
        info: ModeInfo::new("endless", "Endless", "Four worlds, until you fall")
            .in_group(&FOR_A_RECORD)
            .with_records("hop-endless-2"),
        rules: ENDLESS,
    },
    Mode {
        info: ModeInfo::new("sprint", "Sprint", "Thirty platforms, on the clock")
            .in_group(&FOR_A_RECORD)
            .with_records("hop-sprint-2"),
        rules: SPRINT,
    },
    Mode {
        info: ModeInfo::new("cpu-race", "Race the CPU", "Thirty platforms, to the flag")
            .in_group(&MATCHES)
            .with_level(),
        rules: HopRules { rival: Some(HopRival::Cpu), ..SPRINT },
    },
    Mode {
        info: ModeInfo::new("pass-and-play", "Pass and play", "Two players, one course")
            .in_group(&MATCHES),
        rules: HopRules { rival: Some(HopRival::Friend), ..ENDLESS },
    },
    Mode {
        info: ModeInfo::new("twin", "Race your twin", "A ghost with your own timing")
            .in_group(&MATCHES),
        rules: HopRules { rival: Some(HopRival::Twin), ..SPRINT },
    },
    Mode {
        info: ModeInfo {
            has_setup: true,
            is_watched: true,
            ..ModeInfo::new("watch", "Lab", "The CPU's mind, and your thumb")
        },
        // Every policy plays the course that the learner trains on, so they can be compared.
        rules: HopRules { course: CourseKind::Lab(HopCourse::Forks), is_watched: true, ..ENDLESS },
    },
];

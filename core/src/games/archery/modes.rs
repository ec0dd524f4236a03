//! Archery's modes, in the menu's order.

use super::rules::ArcheryFormat;
use crate::games::common::modes::{FOR_A_RECORD, MATCHES, Mode, ModeInfo};

/// What a mode of Archery plays.
pub struct ArcheryRules {
    pub format: ArcheryFormat,
    /// Whether the second archer is the CPU.
    pub has_cpu: bool,
}

pub static MODES: &[Mode<ArcheryRules>] = &[
    Mode {
        info: ModeInfo::new("range", "Range", "Six arrows at five distances")
            .in_group(&FOR_A_RECORD)
            .with_records("archery-range-2"),
        rules: ArcheryRules { format: ArcheryFormat::Range, has_cpu: false },
    },
    Mode {
        info: ModeInfo::new("cpu-match", "Match the CPU", "Sets of three, first to six")
            .in_group(&MATCHES)
            .with_level(),
        rules: ArcheryRules { format: ArcheryFormat::Match, has_cpu: true },
    },
    Mode {
        info: ModeInfo::new("friend-match", "Match a friend", "The same, passed to and fro")
            .in_group(&MATCHES),
        rules: ArcheryRules { format: ArcheryFormat::Match, has_cpu: false },
    },
    Mode {
        info: ModeInfo::new("hunt", "Hunt", "Lead targets that move")
            .in_group(&FOR_A_RECORD)
            .with_records("archery-hunt-2"),
        rules: ArcheryRules { format: ArcheryFormat::Hunt, has_cpu: false },
    },
    Mode {
        info: ModeInfo::new("gauntlet", "Gauntlet", "Ever faster, to three misses")
            .in_group(&FOR_A_RECORD)
            .with_records("archery-gauntlet"),
        rules: ArcheryRules { format: ArcheryFormat::Gauntlet, has_cpu: false },
    },
    Mode {
        info: ModeInfo {
            card: Some("volley"),
            ..ModeInfo::new("volley", "Volley", "Land two arrows as one")
                .in_group(&FOR_A_RECORD)
                .with_records("archery-volley-2")
        },
        rules: ArcheryRules { format: ArcheryFormat::Volley, has_cpu: false },
    },
];

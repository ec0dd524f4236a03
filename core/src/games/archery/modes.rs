//! Archery's modes, in the menu's order.

use super::rules::Format;
use crate::games::common::modes::{About, Mode};
use crate::games::common::records::RecordTable;

pub struct Rules {
    pub format: Format,
    /// Whether the second archer is the CPU.
    pub has_cpu: bool,
}

pub static MODES: &[Mode<Rules>] = &[
    Mode {
        id: "range",
        name: "Range",
        about: About::Line("Six arrows at five distances"),
        record_table: Some(RecordTable::named("archery-range-2")),
        rules: Rules { format: Format::Range, has_cpu: false },
    },
    Mode {
        id: "cpu-match",
        name: "Match the CPU",
        about: About::Level,
        record_table: None,
        rules: Rules { format: Format::Match, has_cpu: true },
    },
    Mode {
        id: "friend-match",
        name: "Match a friend",
        about: About::Line("Sets of three, first to six"),
        record_table: None,
        rules: Rules { format: Format::Match, has_cpu: false },
    },
    Mode {
        id: "hunt",
        name: "Hunt",
        about: About::Line("Lead targets that move"),
        record_table: Some(RecordTable::named("archery-hunt-2")),
        rules: Rules { format: Format::Hunt, has_cpu: false },
    },
    Mode {
        id: "gauntlet",
        name: "Gauntlet",
        about: About::Line("Ever faster, to three misses"),
        record_table: Some(RecordTable::named("archery-gauntlet")),
        rules: Rules { format: Format::Gauntlet, has_cpu: false },
    },
    Mode {
        id: "volley",
        name: "Volley",
        about: About::Line("Land two arrows as one"),
        record_table: Some(RecordTable::named("archery-volley-2")),
        rules: Rules { format: Format::Volley, has_cpu: false },
    },
];

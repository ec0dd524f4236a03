//! Artillery's modes, in the menu's order.

use crate::games::common::modes::{About, Mode};

#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// Two teams of this size. The second is a friend's or the CPU's.
    Match {
        team_size: usize,
        has_friend: bool,
    },
    Custom,
    Range,
}

pub static MODES: &[Mode<Rules>] = &[
    Mode {
        id: "quick-match",
        name: "Quick match",
        about: About::Level,
        record_table: None,
        rules: Rules::Match { team_size: 2, has_friend: false },
    },
    Mode {
        id: "cpu-duel",
        name: "Duel the CPU",
        about: About::Level,
        record_table: None,
        rules: Rules::Match { team_size: 1, has_friend: false },
    },
    Mode {
        id: "friend-duel",
        name: "Duel a friend",
        about: About::Line("Pass it back and forth"),
        record_table: None,
        rules: Rules::Match { team_size: 1, has_friend: true },
    },
    Mode {
        id: "custom-match",
        name: "Custom match",
        about: About::Line("Up to four teams of four"),
        record_table: None,
        rules: Rules::Custom,
    },
    Mode {
        id: "practice-range",
        name: "Practice range",
        about: About::Line("See where a shot will go"),
        record_table: None,
        rules: Rules::Range,
    },
];

//! Artillery's modes, in the menu's order.

use super::content::Preset;
use crate::games::common::modes::{About, Mode};
use crate::games::common::records::RecordTable;

#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    Match(MatchRules),
    Survival,
    Custom,
    Range,
}

/// Two teams. The second is a friend's or the CPU's.
#[derive(Clone, Copy, PartialEq)]
pub struct MatchRules {
    pub team_size: usize,
    pub has_friend: bool,
    /// With `None`, the better the CPU, the more weapons there are.
    pub preset: Option<Preset>,
    pub is_series: bool,
}

pub const SURVIVAL_RECORDS: RecordTable = RecordTable::named("artillery-survival");
const QUICK: MatchRules =
    MatchRules { team_size: 2, has_friend: false, preset: None, is_series: false };

const fn mode(id: &'static str, name: &'static str, about: About, rules: Rules) -> Mode<Rules> {
    Mode { id, name, about, record_table: None, rules }
}

pub static MODES: &[Mode<Rules>] = &[
    mode("quick-match", "Quick match", About::Level, Rules::Match(QUICK)),
    Mode {
        record_table: Some(SURVIVAL_RECORDS),
        ..mode("survival", "Survival", About::Line("Wave after wave"), Rules::Survival)
    },
    mode(
        "cpu-duel",
        "Duel the CPU",
        About::Level,
        Rules::Match(MatchRules { team_size: 1, ..QUICK }),
    ),
    mode(
        "friend-duel",
        "Duel a friend",
        About::Line("Pass it back and forth"),
        Rules::Match(MatchRules {
            team_size: 1,
            has_friend: true,
            preset: Some(Preset::REGULAR),
            ..QUICK
        }),
    ),
    mode(
        "best-of-three",
        "Best of three",
        About::Level,
        Rules::Match(MatchRules { is_series: true, ..QUICK }),
    ),
    mode(
        "draft",
        "Draft",
        About::Level,
        Rules::Match(MatchRules { preset: Some(Preset::DRAFT), ..QUICK }),
    ),
    mode(
        "custom-match",
        "Custom match",
        About::Line("Your rules, up to 16 fighters"),
        Rules::Custom,
    ),
    mode("practice-range", "Practice range", About::Line("See where a shot will go"), Rules::Range),
];

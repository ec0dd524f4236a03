//! Artillery's modes, in the menu's order.

use super::rules::{Level, Preset, Setup, TeamPlayer};
use crate::games::common::modes::{Mode, ModeGroup, ModeInfo};

#[derive(Clone, Copy, PartialEq)]
pub enum ArtilleryRules {
    /// A match. With `None` it is a custom match, and all of its setup is among the round's
    /// choices.
    Match(Option<MatchRules>),
    Survival,
    Range,
}

/// The fixed setup of a match between two teams. The second team is a friend's or the CPU's.
#[derive(Clone, Copy, PartialEq)]
pub struct MatchRules {
    team_size: usize,
    has_friend: bool,
    /// The mode's preset. With `None`, the better the CPU, the more weapons there are.
    preset: Option<Preset>,
    is_series: bool,
    is_timed: bool,
}

impl MatchRules {
    pub fn setup(self, level: Level) -> Setup {
        let rival = if self.has_friend { TeamPlayer::Person } else { TeamPlayer::Cpu(level) };
        let by_level = [Preset::BASICS, Preset::REGULAR, Preset::CLASSIC, Preset::CLASSIC];
        Setup {
            preset: self.preset.unwrap_or(by_level[level as usize]),
            timed: self.is_timed,
            series: self.is_series.then_some([0; _]),
            ..Setup::between(TeamPlayer::Person, rival, self.team_size)
        }
    }
}

const QUICK: MatchRules =
    MatchRules { team_size: 2, has_friend: false, preset: None, is_series: false, is_timed: true };

static AGAINST_THE_CPU: ModeGroup =
    ModeGroup { name: "Against the CPU", line: "Matches, duels and Survival" };
static WITH_FRIENDS: ModeGroup = ModeGroup { name: "With friends", line: "On one Lob, or by link" };

const fn a_match(info: ModeInfo, rules: Option<MatchRules>) -> Mode<ArtilleryRules> {
    let info = ModeInfo { slot: Some("match"), has_setup: rules.is_none(), ..info };
    Mode { info, rules: ArtilleryRules::Match(rules) }
}

const fn cpu_match(info: ModeInfo, rules: MatchRules) -> Mode<ArtilleryRules> {
    a_match(info.in_group(&AGAINST_THE_CPU).with_level(), Some(rules))
}

pub static MODES: &[Mode<ArtilleryRules>] = &[
    cpu_match(ModeInfo::new("quick-match", "Quick match", "Two fighters a side"), QUICK),
    Mode {
        info: ModeInfo {
            slot: Some("survival"),
            ..ModeInfo::new("survival", "Survival", "Wave after wave")
                .in_group(&AGAINST_THE_CPU)
                .with_records("artillery-survival")
        },
        rules: ArtilleryRules::Survival,
    },
    cpu_match(
        ModeInfo::new("cpu-duel", "Duel the CPU", "One fighter a side"),
        MatchRules { team_size: 1, ..QUICK },
    ),
    a_match(
        ModeInfo::new("friend-duel", "Duel a friend", "Pass it back and forth")
            .in_group(&WITH_FRIENDS),
        Some(MatchRules { team_size: 1, has_friend: true, preset: Some(Preset::REGULAR), ..QUICK }),
    ),
    cpu_match(
        ModeInfo::new("best-of-three", "Best of three", "The first to two matches"),
        MatchRules { is_series: true, ..QUICK },
    ),
    cpu_match(
        ModeInfo::new("draft", "Draft", "Pick weapons in turn, and fight"),
        MatchRules { preset: Some(Preset::DRAFT), ..QUICK },
    ),
    a_match(
        ModeInfo::new("custom-match", "Custom match", "Your rules, up to 16 fighters")
            .in_group(&WITH_FRIENDS),
        None,
    ),
    Mode {
        info: ModeInfo::new("practice-range", "Practice range", "See where a shot will go"),
        rules: ArtilleryRules::Range,
    },
    Mode {
        info: ModeInfo {
            is_by_link: true,
            ..ModeInfo::new("by-link", "By link", "Take a turn, and send it")
                .in_group(&WITH_FRIENDS)
        },
        rules: ArtilleryRules::Match(Some(MatchRules {
            has_friend: true,
            preset: Some(Preset::TEN_TURNS),
            is_timed: false,
            ..QUICK
        })),
    },
];

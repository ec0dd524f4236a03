//! The entries of a game's menu.

/// Modes that share a row of the game's menu, which opens on a list of them.
#[derive(Debug)]
pub struct ModeGroup {
    pub name: &'static str,
    pub line: &'static str,
}

/// Each group is a static. Comparing their text would slow the menu, which does it for every strip.
impl PartialEq for ModeGroup {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

pub static FOR_A_RECORD: ModeGroup =
    ModeGroup { name: "For a record", line: "Alone, against your best" };
pub static MATCHES: ModeGroup = ModeGroup { name: "Matches", line: "Against the CPU or a friend" };

/// What the console needs to know about a mode.
#[derive(Clone, Copy)]
pub struct ModeInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// What the mode is, in a line.
    pub line: &'static str,
    /// The mode's group. With none, it has a row of the game's menu to itself.
    pub group: Option<&'static ModeGroup>,
    /// The mode is against the CPU, whose level left and right change.
    pub has_level: bool,
    /// The mode is the game's run, which the console plays.
    pub is_run: bool,
    /// The mode is the run whose course comes from the date.
    pub is_daily: bool,
    /// The mode is Artillery's match by link.
    pub is_by_link: bool,
    /// The id of the mode's table in `console/progress/records.rs`.
    pub record_table: Option<&'static str>,
    /// The id of the mode's help card in `console/cards.rs`, if it does not use the game's.
    pub card: Option<&'static str>,
    /// The id of the slot in `console/progress/unfinished.rs` that saves an unfinished round.
    pub slot: Option<&'static str>,
    /// The game's [setup pages](super::SetupPages) are shown before the mode starts.
    pub has_setup: bool,
    /// The CPU plays the mode, and the player only watches.
    pub is_watched: bool,
}

impl ModeInfo {
    pub const fn new(id: &'static str, name: &'static str, line: &'static str) -> Self {
        Self {
            id,
            name,
            line,
            group: None,
            has_level: false,
            is_run: false,
            is_daily: false,
            is_by_link: false,
            record_table: None,
            card: None,
            slot: None,
            has_setup: false,
            is_watched: false,
        }
    }

    /// A game's run. `id` names both its slot and its table of records.
    pub const fn run(id: &'static str) -> Self {
        let mode = Self::new("run", "Run", "Twelve rounds. Build on perks");
        Self { is_run: true, card: Some("run"), slot: Some(id), ..mode.with_records(id) }
    }

    /// A game's daily run, which is saved in the slot `slot`.
    pub const fn daily(slot: &'static str) -> Self {
        let mode = Self::new("daily", "Daily", "The same run for everybody");
        Self { is_run: true, is_daily: true, card: Some("run"), slot: Some(slot), ..mode }
    }

    pub const fn in_group(self, group: &'static ModeGroup) -> Self {
        Self { group: Some(group), ..self }
    }

    pub const fn with_level(self) -> Self {
        Self { has_level: true, ..self }
    }

    pub const fn with_records(self, table: &'static str) -> Self {
        Self { record_table: Some(table), ..self }
    }
}

/// An entry in a game's table of modes. `rules` is the game's own settings for the mode.
pub struct Mode<R> {
    pub info: ModeInfo,
    pub rules: R,
}

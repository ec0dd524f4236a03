//! The entries of a game's menu.

use super::records::RecordTable;

/// What is shown under the menu for a mode.
#[derive(Clone, Copy, PartialEq)]
pub enum About {
    Line(&'static str),
    /// The CPU's level, which left and right change.
    Level,
}

/// An entry in a game's table of modes. `rules` is the game's own account of how it is played.
#[derive(Clone, Copy)]
pub struct Mode<R = ()> {
    pub id: &'static str,
    pub name: &'static str,
    pub about: About,
    pub record_table: Option<RecordTable>,
    pub rules: R,
}

impl<R> Mode<R> {
    /// All that the console needs of it.
    pub fn without_rules(&self) -> Mode {
        let Self { id, name, about, record_table, .. } = *self;
        Mode { id, name, about, record_table, rules: () }
    }
}

//! Artillery's menus and its results.

pub mod challenges;
pub mod results;
pub mod setup;
pub mod unfinished;

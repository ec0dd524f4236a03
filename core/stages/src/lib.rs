//! A stage of Lob as a value: what it holds, how it is read from text, and what makes it valid.
//!
//! Built-in stages, players' files and generated stages are all a [`Stage`], and all pass
//! [`Stage::check`]. A stage has a fixed size of about 2 KiB, and needs no allocator.
//! `docs/content.md` describes the text.
//!
//! ```
//! use lob_stages::{Game, Stage};
//!
//! let text = "name Two hops\nline Hold A, and let go.\nplace picnic\n\
//!             goal finish\ngoal no-falls\ngoal perfects 2\n\
//!             right 120 60 cake\nleft 140 60 podium\n";
//! let stage = Stage::read("two-hops", text).unwrap();
//! assert_eq!(stage.game(), Game::Hop);
//!
//! let wrong = text.replace("120", "20");
//! let mistake = Stage::read("two-hops", &wrong).unwrap_err();
//! assert_eq!(mistake.to_string(), "7: expected a whole number from 80 to 210, not `20`");
//! ```

#![no_std]

pub mod archery;
pub mod artillery;
mod goal;
pub mod hop;
mod ids;
mod mistake;
mod solution;
mod stage;
mod text;
pub mod typeface;

pub use goal::Goal;
pub use ids::{
    CharacterId, HabitId, HatId, KindId, LandscapeId, LookId, VenueId, WeaponId, WorldId,
};
pub use mistake::{Cause, Mistake};
pub use solution::{BUTTON_NAMES, SolutionStep, TAP_MS, read_solution, solution_seed};
pub use stage::{Advice, Game, GameStage, GoalText, Id, Name, Stage, id_of_file};
pub use text::{Line, MAX_TEXT_BYTES, lines};

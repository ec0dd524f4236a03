//! Writing files without losing what was there.

mod output;
mod paths;
mod replace;

pub use self::output::OutputFile;
pub use self::paths::{first_free, folder_of, follow_links, refuse_overlap};
pub use self::replace::replace;

//! The version of Rust that Lob's budgets were measured with.

use anyhow::Result;

use crate::needs::{self, Need};
use crate::{paths, shell};

/// The firmware is within a kibibyte of its RAM budget, and another compiler moves it by more than that.
const MEASURED_WITH: &str = concat!(env!("CARGO_PKG_RUST_VERSION"), ".0");

/// Makes every later command use that version.
pub fn pin() -> Result<()> {
    if paths::about_compiler("release")? != MEASURED_WITH {
        needs::provide(&[Need::Toolchain(MEASURED_WITH)])?;
        shell::use_toolchain(MEASURED_WITH);
    }
    Ok(())
}

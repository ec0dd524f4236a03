//! The `lob` command without its window, so that it can be tested where SDL2 is not installed.
//!
//! To test `lob play`, set `LOB_PRESSES` to a [`script`]. It is played as fast as it can be.

use lob_tests::script;

fn main() -> std::process::ExitCode {
    lob::main(|session, _| match std::env::var("LOB_PRESSES") {
        Ok(presses) => script::play(&presses, session),
        Err(_) => anyhow::bail!("this build has no window"),
    })
}

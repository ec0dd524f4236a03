//! The `lob` command without its window, so that it can be tested where SDL2 is not installed.
//!
//! To test `lob play`, set `LOB_PRESSES` to a [`script`]. It is played as fast as it can be.

use lob_core::{Button, Edge};
use lob_tests::script;

fn main() -> std::process::ExitCode {
    lob::main(|session, _| {
        let Ok(presses) = std::env::var("LOB_PRESSES") else {
            anyhow::bail!("this build has no window")
        };
        let (edges, end_ms) = script::edges(100.0, &presses);
        let mut edges = edges.into_iter().peekable();
        while session.console().now_ms() < end_ms as u64 {
            let deadline = session.console().next_tick_ms() as f64;
            while let Some(script::Edge(at_ms, name, down)) =
                edges.next_if(|edge| edge.0 < deadline)
            {
                let button = Button::ALL.into_iter().find(|button| button.name() == name).unwrap();
                session.push(Edge { at_ms: at_ms as u64, button, down });
            }
            session.tick()?;
        }
        Ok(())
    })
}

//! The product as its users meet it. The ignored tests need more than Rust: `cargo xtask test` runs them.

mod command;
mod golden;
mod handheld;
mod lab;
mod replays;
#[cfg(target_os = "linux")]
mod window;

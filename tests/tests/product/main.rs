//! The product as its users meet it. The ignored tests need more than Rust: `cargo xtask test` runs them.

mod board_files;
mod boards;
mod budgets;
mod command;
mod engines;
mod friends;
mod golden;
mod handheld;
mod keyboard;
mod lab;
mod library;
mod listing;
mod logs;
mod manual;
#[cfg(unix)]
mod outputs;
mod pacing;
mod power;
mod questions;
mod replays;
mod saves;
mod sound;
mod stage_files;
mod stages;
mod terrain;
mod tours;
#[cfg(unix)]
mod usb;
#[cfg(target_os = "linux")]
mod window;

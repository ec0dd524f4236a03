//! What `play`, `demo` and `replay` do.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use lob_core::{Console, Game};
use serde::Serialize;

use crate::arguments::{Command, Outputs, PlayOptions};
use crate::files::{Output, refuse_overlap};
use crate::picture::{Animation, Screen, write_png};
use crate::replay::{Recorder, Replay};
use crate::{OpenWindow, Session, WindowOptions};

/// Returns what to print.
pub fn run(command: Command, open_window: OpenWindow) -> Result<String> {
    match command {
        Command::Play { game, options } => play(game, &options, open_window),
        Command::Demo { game, seed, length_ms, outputs } => {
            let mut console = Console::new(seed);
            console.demo(game);
            watch(Session::unattended(console, length_ms), &outputs, None, run_to_end)
        }
        Command::Replay { file, window, mute, outputs } => {
            let options = WindowOptions { scale: outputs.scale.unwrap_or(3), mute };
            let drive = |session: &mut Session| {
                if window { open_window(session, options) } else { run_to_end(session) }
            };
            watch(Session::replaying(Replay::read(&file)?), &outputs, Some(&file), drive)
        }
        Command::Lab(lab) => lab.run(),
    }
}

fn play(game: Option<Game>, options: &PlayOptions, open_window: OpenWindow) -> Result<String> {
    // Six digits are easy to pass on to a friend.
    let from_clock = || {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_micros().into())
    };
    let seed = options.seed.unwrap_or_else(from_clock);
    let recorder = Output::reserve_optional(options.record.as_deref())?
        .map(|output| Recorder::new(output, seed, game));
    let mut session = Session::live(seed, game, recorder);
    let played =
        open_window(&mut session, WindowOptions { scale: options.scale, mute: options.mute });
    let finished = session.finish();
    played.and(finished).map(|()| String::new())
}

fn run_to_end(session: &mut Session) -> Result<()> {
    while !session.is_over() {
        session.tick()?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Summary {
    screen: &'static str,
    score: u32,
    checksum: String,
    time_ms: u64,
}

fn watch(
    mut session: Session,
    outputs: &Outputs,
    input: Option<&Path>,
    drive: impl FnOnce(&mut Session) -> Result<()>,
) -> Result<String> {
    let scale = outputs.scale.unwrap_or(1);
    let screenshot = Output::reserve_optional(outputs.screenshot.as_deref())?;
    let gif = Output::reserve_optional(outputs.gif.as_deref())?;
    refuse_overlap([input, outputs.screenshot.as_deref(), outputs.gif.as_deref()])?;
    if let Some(gif) = gif {
        session.film(Animation::new(gif, scale, session.length_ms())?)?;
    }
    drive(&mut session)?;
    session.finish()?;
    let console = session.console();
    if let Some(screenshot) = screenshot {
        write_png(screenshot, Screen::default().show(console), scale)?;
    }
    let summary = Summary {
        screen: console.screen(),
        score: console.score(),
        checksum: format!("{:08x}", console.checksum()),
        time_ms: console.now_ms(),
    };
    if outputs.json {
        return Ok(serde_json::to_string(&summary)?);
    }
    let Summary { screen, score, checksum, time_ms } = summary;
    Ok(format!(
        "After {:.1} s: screen {screen}, score {score}, checksum {checksum}",
        time_ms as f64 / 1000.0
    ))
}

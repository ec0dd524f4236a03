//! What `play`, `demo`, `replay`, `watch` and `from-log` do.

use std::io::Write;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use lob_core::stages::SolutionStep;
use lob_core::{Console, Date, RunFacts, RunOutcome};
use lob_host::link::Link;
use lob_host::replay::LARGEST_FILE_KIB;
use lob_host::stage_file::read_solution_beside;
use lob_host::text::read_text;
use serde::Serialize;

use crate::arguments::{Command, Outputs, PlayOptions};
use crate::calendar::today;
use crate::failure::bad_input;
use crate::files::{OutputFile, refuse_overlap};
use crate::list::list;
use crate::opening::{Opening, Part};
use crate::picture::{Animation, Screen, write_png};
use crate::replay::{Replay, replay_from_log};
use crate::stage_files::{self, WatchedStage};
use crate::wave::WavFile;
use crate::{OpenWindow, Session, WindowOptions, handheld, save};

/// Runs a command, and returns what to print.
pub fn run(command: Command, open_window: OpenWindow) -> Result<String> {
    match command {
        Command::Play { game, part, link, options } => {
            let opening = game.map(|game| part.opening(game)).transpose()?;
            let link = link.as_deref().map(check_link).transpose()?;
            play(opening, link, part.stage_file.as_deref(), &options, open_window)
        }
        Command::Demo { game, part, seed, length_ms, date, outputs } => {
            let opening = part.opening(game)?;
            let path = part.stage_file.as_deref();
            // The console follows the solution for as long as the program runs.
            let solution =
                path.map(read_solution_beside).transpose()?.flatten().map(|steps| &*steps.leak());
            let demo = || demo(&opening, seed, date.or_else(today), solution);
            let length_ms = match length_ms {
                Some(length_ms) => length_ms,
                None => default_length_ms(demo()?),
            };
            play_unattended(Session::unattended(demo()?, length_ms), &outputs, path, run_to_end)
        }
        Command::Replay { file, window, mute, outputs } => {
            let window = window.then_some((open_window, mute));
            show_replay(Replay::read(&file)?, Some(&file), window, &outputs)
        }
        Command::Watch { link, window, mute, outputs } => {
            let text = Link::read(&link).and_then(|link| link.replay()).map_err(bad_link)?;
            let window = window.then_some((open_window, mute));
            show_replay(Replay::parse(&text, "the link".as_ref())?, None, window, &outputs)
        }
        Command::Share { port } => handheld::share(&port),
        Command::FromLog { log, run, output } => from_log(&log, run, output.as_deref()),
        Command::Log { port, output, follow } => handheld::log(&port, output.as_deref(), follow),
        Command::Backup { file, port } => handheld::backup(&port, &file),
        Command::Restore { file, replace, port } => handheld::restore(&port, &file, replace),
        Command::Check { files } => stage_files::check(&files),
        Command::List { game, json } => list(game, json),
        Command::Save { file, json } => save::report(&file, json),
        Command::Lab(lab) => lab.run(),
    }
}

fn bad_link(cause: anyhow::Error) -> anyhow::Error {
    bad_input(format_args!("this link cannot be followed: {cause}"))
}

/// Reads a link and tries it on another console, so that a bad one is refused before any file is touched.
fn check_link(text: &str) -> Result<Link> {
    let link = Link::read(text).map_err(bad_link)?;
    link.open(&mut Box::new(Console::new(0))).map_err(bad_link)?;
    Ok(link)
}

/// Plays a replay with no display, or else in a `window`, which may be muted.
fn show_replay(
    replay: Replay,
    file: Option<&Path>,
    window: Option<(OpenWindow, bool)>,
    outputs: &Outputs,
) -> Result<String> {
    let drive = |session: &mut Session| match window {
        Some((open_window, mute)) => open_window(
            session,
            WindowOptions { scale: outputs.scale, is_full_screen: false, mute },
        ),
        None => run_to_end(session),
    };
    play_unattended(Session::replaying(replay)?, outputs, file, drive)
}

fn demo(
    opening: &Opening,
    seed: u64,
    date: Option<Date>,
    solution: Option<&'static [SolutionStep]>,
) -> Result<Console> {
    let mut console = Console::new(seed);
    date.into_iter().for_each(|date| console.set_date(date));
    if opening.demo(&mut console, solution) {
        Ok(console)
    } else {
        Err(bad_input(opening.not_found_message()))
    }
}

/// How long a demo runs by default. A stage or a run is played through once, to find its results.
fn default_length_ms(mut demo: Console) -> u64 {
    const MODE_MS: u64 = 20_000;
    const COUNTING_MS: u64 = 2000;
    if demo.stars().is_none() && demo.run().is_none() {
        return MODE_MS;
    }
    stage_files::play_to_end(&mut demo);
    demo.now_ms() + COUNTING_MS
}

fn play(
    opening: Option<Opening>,
    link: Option<Link>,
    stage_file: Option<&Path>,
    options: &PlayOptions,
    open_window: OpenWindow,
) -> Result<String> {
    // It is tried on another console first, so that a bad id is refused before any file is touched.
    if let Some(opening) = &opening
        && !opening.play(&mut Box::new(Console::new(0)))
    {
        return Err(bad_input(opening.not_found_message()));
    }
    // Six digits are easy to pass on to a friend.
    let from_clock = || {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_micros().into())
    };
    let seed = options.seed.unwrap_or_else(from_clock);
    let save = options.save.clone().or_else(save::default_path);
    let recording = options.record.as_deref();
    let output = OutputFile::reserve_optional(recording)?;
    refuse_overlap([stage_file, save.as_deref(), recording])?;
    let watched = match (stage_file, &opening) {
        (Some(path), Some(Opening { part: Some(Part::File(file)), .. })) => {
            Some(WatchedStage::new(path, file))
        }
        _ => None,
    };
    let mut session = Session::live_from(seed, options.date, opening, watched, save, output);
    link.iter().for_each(|link| session.open_link(link));
    let window = WindowOptions {
        scale: options.scale,
        is_full_screen: options.fullscreen,
        mute: options.mute,
    };
    let played = open_window(&mut session, window);
    let finished = session.finish();
    played.and(finished).map(|()| String::new())
}

fn from_log(log: &Path, run: Option<usize>, path: Option<&Path>) -> Result<String> {
    let replay = replay_from_log(&read_text(log, LARGEST_FILE_KIB)?, run)
        .map_err(|cause| bad_input(format_args!("{}: {cause}", log.display())))?;
    let Some(output) = OutputFile::reserve_optional(path)? else { return Ok(replay) };
    refuse_overlap([Some(log), path])?;
    output.write(|file| Ok(file.write_all(replay.as_bytes())?)).map(|()| String::new())
}

fn run_to_end(session: &mut Session) -> Result<()> {
    while !session.is_over() {
        session.tick()?;
    }
    Ok(())
}

/// How a demo or a replay ended.
#[derive(Serialize)]
struct Summary {
    screen: String,
    score: u32,
    checksum: String,
    time_ms: u64,
    rules: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u8>,
    /// The save that a power cut would leave. `None` on a frozen engine.
    saved: Option<save::Report>,
    /// The link to the present round or, on its results, the challenge.
    link: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<RunSummary>,
}

#[derive(Serialize)]
struct RunSummary {
    round: u8,
    perks: Vec<&'static str>,
    rank: u8,
    outcome: &'static str,
}

impl From<RunFacts> for RunSummary {
    fn from(run: RunFacts) -> Self {
        let outcome = match run.outcome {
            RunOutcome::Playing => "playing",
            RunOutcome::Won => "won",
            RunOutcome::Lost => "lost",
        };
        Self {
            round: run.round,
            perks: run.perks.into_iter().flatten().collect(),
            rank: run.rank,
            outcome,
        }
    }
}

/// Plays a demo or a replay with `drive`, writes the files that were asked for, and returns a summary.
fn play_unattended(
    mut session: Session,
    outputs: &Outputs,
    input: Option<&Path>,
    drive: impl FnOnce(&mut Session) -> Result<()>,
) -> Result<String> {
    let scale = outputs.scale.unwrap_or(1);
    let screenshot = OutputFile::reserve_optional(outputs.screenshot.as_deref())?;
    let gif = OutputFile::reserve_optional(outputs.gif.as_deref())?;
    let wav = OutputFile::reserve_optional(outputs.wav.as_deref())?;
    refuse_overlap([
        input,
        outputs.screenshot.as_deref(),
        outputs.gif.as_deref(),
        outputs.wav.as_deref(),
    ])?;
    if wav.is_some() {
        WavFile::check_length(session.length_ms())?;
    }
    if let Some(gif) = gif {
        session.record_animation(Animation::new(gif, scale, session.length_ms())?)?;
    }
    if let Some(wav) = wav {
        session.record_sound(WavFile::new(wav)?);
    }
    drive(&mut session)?;
    session.finish()?;
    if let Some(screenshot) = screenshot {
        write_png(screenshot, session.show(&mut Screen::default())?, scale)?;
    }
    let saved = session.stored().map(|console| save::Report::of(&console));
    let engine = session.engine();
    let summary = Summary {
        screen: engine.screen()?,
        score: engine.score()?,
        checksum: format!("{:08x}", engine.checksum()?),
        time_ms: engine.now_ms(),
        rules: engine.rules(),
        stars: engine.stars()?,
        saved,
        link: engine
            .console()
            .and_then(|console| Link::of(console, 0))
            .map(|link| link.to_string()),
        run: engine.console().and_then(Console::run).map(RunSummary::from),
    };
    if outputs.json {
        return Ok(serde_json::to_string(&summary)?);
    }
    let Summary { screen, score, checksum, time_ms, stars, .. } = summary;
    let stars = stars.map_or(String::new(), |stars| format!(", stars {stars}"));
    Ok(format!(
        "After {:.1} s: screen {screen}, score {score}{stars}, checksum {checksum}",
        time_ms as f64 / 1000.0
    ))
}

//! The command line. Its names are a contract: add freely, and rename nothing.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use lob_core::{Date, GameId};
use lob_host::replay::date_named;

use crate::handheld::PortOption;
use crate::lab::Lab;
use crate::opening::{Opening, Part};
use crate::replay::{LONGEST_MS, game_named};
use crate::stage_files;

const KEYS: &str = "Keys: arrows or WASD for the d-pad; Space, Z or Enter for A; X or Backspace for B; C for X; P or Esc for Y. F11 for full screen, and F12 for a screenshot. Ctrl+C copies a link, and Ctrl+V opens one. Gamepads work too.";

/// A pocket arcade of games about things that fly. Hold A to charge, and let go to shoot.
#[derive(Parser)]
#[command(name = "lob", version, args_conflicts_with_subcommands = true, after_help = KEYS)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: PlayOptions,
}

impl Arguments {
    pub fn command(self) -> Command {
        self.command.unwrap_or(Command::Play {
            game: None,
            part: PartOptions::default(),
            link: None,
            options: self.options,
        })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in a window (the default)
    #[command(after_help = KEYS)]
    Play {
        /// Go straight into this game
        #[arg(value_parser = game_parser(), ignore_case = true)]
        game: Option<GameId>,
        #[command(flatten)]
        part: PartOptions,
        /// Open a link: the whole address, or only what follows its ? or #
        #[arg(long, value_name = "TEXT", conflicts_with = "game")]
        link: Option<String>,
        #[command(flatten)]
        options: PlayOptions,
    },
    /// Let the CPU play, with no display
    Demo {
        /// The game to play
        #[arg(value_parser = game_parser(), ignore_case = true)]
        game: GameId,
        #[command(flatten)]
        part: PartOptions,
        /// Chooses the world and the weather
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// How much of the game to play [default: 20, or to a stage's end]
        #[arg(long = "seconds", value_name = "S", value_parser = seconds_as_ms, allow_hyphen_values = true)]
        length_ms: Option<u64>,
        /// The date, for the daily run [default: today's]
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = date_named)]
        date: Option<Date>,
        #[command(flatten)]
        outputs: Outputs,
    },
    /// Play a replay file, with no display unless --window is given
    Replay {
        /// A file from --record, or one written by hand
        file: PathBuf,
        /// Watch it in a window
        #[arg(long)]
        window: bool,
        /// No sound in the window
        #[arg(long, requires = "window")]
        mute: bool,
        #[command(flatten)]
        outputs: Outputs,
    },
    /// Watch a challenge or a turn, under the rules that it was played by
    Watch {
        /// The link
        link: String,
        /// Watch it in a window
        #[arg(long)]
        window: bool,
        /// No sound in the window
        #[arg(long, requires = "window")]
        mute: bool,
        #[command(flatten)]
        outputs: Outputs,
    },
    /// List the modes, stages, weapons and so on, with their ids
    List {
        /// Just this game
        #[arg(value_parser = game_parser(), ignore_case = true)]
        game: Option<GameId>,
        /// Answer in JSON
        #[arg(long)]
        json: bool,
    },
    /// Show what a save file holds, without changing it
    Save {
        /// The save file
        file: PathBuf,
        /// Answer in JSON
        #[arg(long)]
        json: bool,
    },
    /// Check stage files, and the solutions beside them
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Turn a handheld's log into a replay
    FromLog {
        /// The text that probe-rs or defmt-print wrote, from power-on
        log: PathBuf,
        /// Which start of the handheld, from 1 [default: the last that crashed, or else was played]
        #[arg(long, value_name = "N")]
        run: Option<usize>,
        /// Where to write it [default: standard output]
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Read a handheld's log over USB, as a replay of its game since power-on
    Log {
        #[command(flatten)]
        port: PortOption,
        /// Where to write it [default: standard output]
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Keep the file up to date until Ctrl-C, so that a game of any length fits
        #[arg(long, requires = "output")]
        follow: bool,
    },
    /// Print the challenge link of the last round that a handheld finished
    Share {
        #[command(flatten)]
        port: PortOption,
    },
    /// Copy a handheld's save over USB, to a save file
    Backup {
        /// The save file to write. One that is there is kept under another name
        file: PathBuf,
        #[command(flatten)]
        port: PortOption,
    },
    /// Merge a save file into a handheld's save, over USB
    Restore {
        /// A backup, or the desktop game's own save
        file: PathBuf,
        /// Replace the handheld's save, and keep a copy of it beside FILE
        #[arg(long)]
        replace: bool,
        #[command(flatten)]
        port: PortOption,
    },
    /// Ask the ballistics library a question, or measure the CPU players
    #[command(subcommand)]
    Lab(Lab),
}

#[derive(Args, Default)]
pub struct PartOptions {
    /// Start in this mode. `lob list` has the ids
    #[arg(long, value_name = "ID", requires = "game")]
    mode: Option<String>,
    /// Start this stage, even if it is locked
    #[arg(long, value_name = "ID", requires = "game", conflicts_with = "mode")]
    stage: Option<String>,
    /// Play the stage in this file. A window starts it again whenever the file changes
    #[arg(long, value_name = "FILE", requires = "game", conflicts_with_all = ["mode", "stage"])]
    pub stage_file: Option<PathBuf>,
}

impl PartOptions {
    /// Where these options start in a game. A stage file is read and checked here.
    pub fn opening(&self, game: GameId) -> anyhow::Result<Opening> {
        let mode = self.mode.as_ref().map(|id| Part::Mode(id.to_ascii_lowercase()));
        let stage = self.stage.as_ref().map(|id| Part::Stage(id.to_ascii_lowercase()));
        let file =
            self.stage_file.as_ref().map(|path| stage_files::read_for(game, path)).transpose()?;
        Ok(Opening { game, part: mode.or(stage).or(file.map(Part::File)), course: None })
    }
}

#[derive(Args)]
pub struct PlayOptions {
    /// Chooses the worlds and the weather [default: from the clock]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The date, for the daily run [default: today's]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date_named)]
    pub date: Option<Date>,
    /// Window pixels for each game pixel [default: 3, or what fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=16))]
    pub scale: Option<u32>,
    /// Start in full screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Keep settings and records here [default: in the platform's data folder]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// No sound
    #[arg(long)]
    pub mute: bool,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Outputs {
    /// Write the last frame
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Write an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Pixels for each game pixel [default: 1 in a picture, 3 in a window]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=16))]
    pub scale: Option<u32>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

fn game_parser() -> impl TypedValueParser<Value = GameId> {
    PossibleValuesParser::new(GameId::ALL.iter().map(|game| game.name()))
        .try_map(|name| game_named(&name))
}

fn seconds_as_ms(seconds: &str) -> Result<u64, String> {
    let longest = LONGEST_MS / 1000;
    match seconds.parse::<f64>() {
        Ok(seconds) if (0.0..=longest as f64).contains(&seconds) => {
            Ok((seconds * 1000.0).round() as u64)
        }
        _ => Err(format!("expected a number of seconds from 0 to {longest}")),
    }
}

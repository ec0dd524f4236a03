//! `lob log`: a handheld's log as a replay.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use lob_core::runner::Line;
use lob_core::usb::{Logged, Reply, Request, read_log};

use super::port::{Port, PortOption, unexpected};
use crate::files::OutputFile;
use crate::replay::replay_from_log;
use crate::warn;

/// How often `--follow` reads, and how often it writes when only the time has changed.
const POLL: Duration = Duration::from_millis(100);
const REWRITE: Duration = Duration::from_secs(2);

/// As much of a log as has been read.
#[derive(Default)]
struct Download {
    bytes: Vec<u8>,
    /// The game's time at the last of the bytes, unless the log has a gap after them.
    end_ms: Option<u64>,
}

impl Download {
    /// Reads whatever the handheld has logged since the last call.
    fn catch_up(&mut self, port: &mut Port) -> Result<()> {
        loop {
            let Reply::Log { bytes, length, now_ms } =
                port.ask(Request::Log(self.bytes.len() as u32))?
            else {
                return Err(unexpected());
            };
            if (length as usize) < self.bytes.len() + bytes.len() {
                return Err(anyhow!("the handheld has restarted"));
            }
            self.bytes.extend_from_slice(&bytes);
            self.end_ms = (self.bytes.len() == length as usize).then_some(now_ms);
            if self.end_ms.is_some() || bytes.is_empty() {
                return Ok(());
            }
        }
    }

    /// The replay, and why it does not run from power-on until now, if it does not.
    fn replay(&self) -> Result<(String, Option<String>)> {
        let mut lines = Vec::new();
        let mut starts = 0;
        let mut last_ms = 0;
        let mut crash = None;
        let is_understood = read_log(&self.bytes, |logged| match logged {
            Logged::Start => {
                starts += 1;
                last_ms = 0;
                lines.push("start lob".to_owned());
            }
            Logged::RestartedAfter(cause) => {
                let cause = cause.replace(char::is_control, " ");
                lines.push(format!("restarted after {cause}"));
                // The run that crashed is not kept if it had filled the log.
                if starts > 1 {
                    crash = Some(cause);
                }
            }
            Logged::Line(line) => {
                if let Line::Entry(entry) = line {
                    last_ms = entry.at_ms();
                }
                lines.push(line.to_string());
            }
        });
        let seconds = last_ms as f64 / 1000.0;
        let note = match (crash, self.end_ms) {
            (Some(crash), _) => Some(format!(
                "the handheld restarted after {crash}, and this is the game that led to it. Switch it off for a new log"
            )),
            (None, None) => Some(format!(
                "the game no longer fits in the handheld's log, so the replay stops at the gap, after {seconds:.1} s. \
                 For a long game, run `lob log --follow` from near its start"
            )),
            (None, Some(_)) if !is_understood => Some(format!(
                "the log has something that this version of Lob does not know, so the replay stops after {seconds:.1} s"
            )),
            (None, Some(end_ms)) => {
                last_ms = end_ms;
                None
            }
        };
        lines.push(format!("{last_ms} end"));
        let mut replay = replay_from_log(&lines.join("\n"), None).map_err(|_| unexpected())?;
        if let Some(note) = &note {
            replay += &format!("# Note: {note}\n");
        }
        Ok((replay, note))
    }
}

pub fn log(port: &PortOption, path: Option<&Path>, follow: bool) -> Result<String> {
    let output = OutputFile::reserve_optional(path)?;
    let mut port = port.open()?;
    let mut download = Download::default();
    download.catch_up(&mut port)?;
    let (replay, note) = download.replay()?;
    note.iter().for_each(warn);
    let Some(output) = output else { return Ok(replay) };
    write(output, &replay)?;
    if follow
        && note.is_none()
        && let Some(path) = path
    {
        warn(format_args!("keeping {} up to date. Ctrl-C stops", path.display()));
        keep_up_to_date(&mut port, &mut download, path)?;
    }
    Ok(String::new())
}

fn write(output: OutputFile, replay: &str) -> Result<()> {
    output.write(|file| Ok(file.write_all(replay.as_bytes())?))
}

/// Rewrites the replay as the game goes on. The file is replaced whole each time, so it can be
/// played however this ends.
fn keep_up_to_date(port: &mut Port, download: &mut Download, path: &Path) -> Result<()> {
    let mut written = Instant::now();
    loop {
        std::thread::sleep(POLL);
        let length = download.bytes.len();
        if let Err(error) = download.catch_up(port) {
            warn(format_args!(
                "{error}. The replay stops there. If it crashed, run `lob log` again with another file"
            ));
            return Ok(());
        }
        if download.bytes.len() > length || download.end_ms.is_none() || written.elapsed() > REWRITE
        {
            let (replay, note) = download.replay()?;
            write(OutputFile::reserve(path)?, &replay)?;
            written = Instant::now();
            if let Some(note) = note {
                warn(note);
                return Ok(());
            }
        }
    }
}

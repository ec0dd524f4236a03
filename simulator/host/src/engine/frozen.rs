//! A released core, as a WebAssembly module. The other side of the interface is in `simulator/engine`.

use anyhow::{Context, Error, Result, ensure};
use lob_core::save::SECTOR_BYTES;
use lob_core::{Battery, Console, Date, Edge, ImportError, Output, Tone};

use self::Argument::{U32, U64};
use super::Engine;
use crate::link::Link;
use crate::opening::Opening;
use crate::stage_file::StageFile;

const BUFFER_BYTES: usize = SECTOR_BYTES as usize;

#[derive(Clone, Copy)]
pub enum Argument {
    U32(u32),
    U64(u64),
}

/// A running WebAssembly module, in whatever runs them on this host.
pub trait Module {
    /// Whether it has this export. An older engine may lack a newer one's exports.
    fn has(&self, name: &str) -> bool;
    /// Calls an export, and returns its result as unsigned, or 0 if it has none.
    fn call(&mut self, name: &str, arguments: &[Argument]) -> Result<u64>;
    fn read(&self, address: usize, bytes: &mut [u8]) -> Result<()>;
    fn write(&mut self, address: usize, bytes: &[u8]) -> Result<()>;
}

/// An earlier release's core, running in a [`Module`].
pub struct Frozen<M> {
    module: M,
    /// The address through which bytes go in and out.
    buffer: usize,
    rules: u32,
    now_ms: u64,
    next_tick_ms: u64,
}

impl<M: Module> Frozen<M> {
    pub fn new(module: M, seed: u64) -> Result<Self> {
        let mut frozen = Self { module, buffer: 0, rules: 0, now_ms: 0, next_tick_ms: 0 };
        frozen.rules = frozen.call("rules", &[])? as u32;
        frozen.buffer = frozen.call("buffer", &[])? as usize;
        frozen.run("reset", &[U64(seed)])?;
        frozen.next_tick_ms = frozen.call("next_tick_ms", &[])?;
        Ok(frozen)
    }

    fn call(&mut self, name: &str, arguments: &[Argument]) -> Result<u64> {
        self.module.call(name, arguments).with_context(|| {
            format!("the engine for rules {} failed in `{name}` at {} ms", self.rules, self.now_ms)
        })
    }

    fn run(&mut self, name: &str, arguments: &[Argument]) -> Result<()> {
        self.call(name, arguments)?;
        Ok(())
    }

    /// Puts as many of the bytes in the buffer as fit, and returns how many.
    fn send(&mut self, bytes: &[u8]) -> Result<Argument> {
        let bytes = &bytes[..bytes.len().min(BUFFER_BYTES)];
        self.module.write(self.buffer, bytes)?;
        Ok(U32(bytes.len() as u32))
    }

    fn bytes(&self, address: usize, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.module.read(address, &mut bytes)?;
        Ok(bytes)
    }

    /// Reads a tick's output. An older engine gives fewer bytes, and the rest counts as silence.
    fn read_output(&self, length: usize) -> Result<Output> {
        let mut words = [[0; 4]; 5];
        let bytes = words
            .as_flattened_mut()
            .get_mut(..length)
            .context("the engine's output is too long")?;
        self.module.read(self.buffer, bytes)?;
        let [lead @ [.., brightness], [red, green, blue, flags], checksum, harmony, bass] = words;
        let tone = |[hz_low, hz_high, volume, _]: [u8; 4]| {
            (volume > 0).then_some(Tone::new(u16::from_le_bytes([hz_low, hz_high]), volume))
        };
        Ok(Output {
            tone: tone(lead),
            backing: [harmony, bass].map(tone),
            brightness,
            led: [red, green, blue],
            checksum: (flags & 1 != 0).then_some(u32::from_le_bytes(checksum)),
            is_time_to_save: flags & 2 != 0,
            wants_bootloader: flags & 4 != 0,
        })
    }
}

impl<M: Module> Engine for Frozen<M> {
    fn rules(&self) -> u32 {
        self.rules
    }

    fn console(&self) -> Option<&Console> {
        None
    }

    fn now_ms(&self) -> u64 {
        self.now_ms
    }

    fn next_tick_ms(&self) -> u64 {
        self.next_tick_ms
    }

    fn import(&mut self, item: &[u8]) -> Result<Result<(), ImportError>> {
        // What is cut off cannot matter: no item fills the buffer, so one that does is refused.
        let length = self.send(item)?;
        Ok(match self.call("import_item", &[length])? {
            0 => Ok(()),
            1 => Err(ImportError::Newer),
            _ => Err(ImportError::Damaged),
        })
    }

    fn play(&mut self, opening: &Opening) -> Result<bool> {
        let length = self.send(opening.words().as_bytes())?;
        Ok(self.call("play", &[length])? != 0)
    }

    fn play_stage(&mut self, file: &StageFile) -> Result<()> {
        for part in file.text.as_bytes().chunks(BUFFER_BYTES) {
            let length = self.send(part)?;
            self.run("add_stage_text", &[length])?;
        }
        let length = self.send(file.stage.id.as_bytes())?;
        ensure!(
            self.call("play_stage", &[length])? != 0,
            "rules {} cannot play this stage",
            self.rules
        );
        Ok(())
    }

    fn open_link(&mut self, link: &Link) -> Result<Result<()>> {
        let (name, length) = match link {
            Link::Round(opening) => ("open_round", self.send(opening.words().as_bytes())?),
            Link::Bytes(bytes) => ("open_link", self.send(bytes)?),
        };
        let length = self.call(name, &[length])? as usize;
        let cause = String::from_utf8_lossy(&self.bytes(self.buffer, length)?).into_owned();
        Ok(if cause.is_empty() { Ok(()) } else { Err(Error::msg(cause)) })
    }

    fn set_date(&mut self, date: Date) -> Result<()> {
        let (year, month, day) = date.parts();
        self.run("set_date", &[U32(year as u32), U32(month.into()), U32(day.into())])
    }

    fn hide_firmware(&mut self) -> Result<()> {
        self.run("hide_firmware", &[])
    }

    fn input(&mut self, edge: Edge) -> Result<()> {
        self.run("input", &[U64(edge.at_ms), U32(edge.button as u32), U32(edge.down.into())])
    }

    fn pause(&mut self) -> Result<()> {
        self.run("pause", &[])
    }

    fn sleep(&mut self) -> Result<()> {
        self.run("sleep", &[])
    }

    fn erase(&mut self) -> Result<()> {
        self.run("erase", &[])
    }

    fn set_battery(&mut self, battery: Battery) -> Result<()> {
        self.run("set_battery", &[U32(battery.millivolts.into()), U32(battery.is_charging.into())])
    }

    fn announce(&mut self, text: &str, seconds: u8) -> Result<()> {
        let length = self.send(text.as_bytes())?;
        self.run("announce", &[length, U32(seconds.into())])
    }

    fn tick(&mut self) -> Result<Output> {
        let length = self.call("tick", &[])?;
        self.now_ms = self.next_tick_ms;
        self.next_tick_ms = self.call("next_tick_ms", &[])?;
        self.read_output(length as usize)
    }

    fn draw(&mut self, pixels: &mut [u16]) -> Result<()> {
        let address = self.call("draw", &[])?;
        let bytes = self.bytes(address as usize, 2 * pixels.len())?;
        for (pixel, pair) in pixels.iter_mut().zip(bytes.as_chunks().0) {
            *pixel = u16::from_le_bytes(*pair);
        }
        Ok(())
    }

    fn screen(&mut self) -> Result<String> {
        let length = self.call("screen", &[])?;
        Ok(String::from_utf8_lossy(&self.bytes(self.buffer, length as usize)?).into_owned())
    }

    fn score(&mut self) -> Result<u32> {
        Ok(self.call("score", &[])? as u32)
    }

    fn stars(&mut self) -> Result<Option<u8>> {
        if !self.module.has("stars") {
            return Ok(None);
        }
        Ok((self.call("stars", &[])? as i32).try_into().ok())
    }

    fn checksum(&mut self) -> Result<u32> {
        Ok(self.call("checksum", &[])? as u32)
    }
}

//! What a replay is played on: the live core, or the frozen core of an earlier release.

mod frozen;

use anyhow::Result;
use lob_core::{Battery, Console, Date, Edge, ImportError, Output, RULES};

pub use self::frozen::{Argument, Frozen, Module};
use crate::link::Link;
use crate::opening::Opening;
use crate::stage_file::StageFile;

/// The part of a [`Console`] that a replay can use. A frozen engine fails where its release would
/// have panicked.
pub trait Engine {
    fn rules(&self) -> u32;
    /// The console itself, if this is the live core.
    fn console(&self) -> Option<&Console>;
    fn now_ms(&self) -> u64;
    fn next_tick_ms(&self) -> u64;
    fn import(&mut self, item: &[u8]) -> Result<Result<(), ImportError>>;
    /// Starts a round. Returns false if this engine has no such game, mode or stage.
    fn play(&mut self, opening: &Opening) -> Result<bool>;
    fn play_stage(&mut self, file: &StageFile) -> Result<()>;
    /// The inner error is the link's own.
    fn open_link(&mut self, link: &Link) -> Result<Result<()>>;
    fn set_date(&mut self, date: Date) -> Result<()>;
    fn hide_firmware(&mut self) -> Result<()>;
    fn input(&mut self, edge: Edge) -> Result<()>;
    fn pause(&mut self) -> Result<()>;
    fn sleep(&mut self) -> Result<()>;
    fn erase(&mut self) -> Result<()>;
    fn set_battery(&mut self, battery: Battery) -> Result<()>;
    fn announce(&mut self, text: &str, seconds: u8) -> Result<()>;
    fn tick(&mut self) -> Result<Output>;
    /// Fills a whole screen with RGB565.
    fn draw(&mut self, pixels: &mut [u16]) -> Result<()>;
    fn screen(&mut self) -> Result<String>;
    fn score(&mut self) -> Result<u32>;
    fn stars(&mut self) -> Result<Option<u8>>;
    fn checksum(&mut self) -> Result<u32>;
}

impl Engine for Console {
    fn rules(&self) -> u32 {
        RULES
    }

    fn console(&self) -> Option<&Console> {
        Some(self)
    }

    fn now_ms(&self) -> u64 {
        Console::now_ms(self)
    }

    fn next_tick_ms(&self) -> u64 {
        Console::next_tick_ms(self)
    }

    fn import(&mut self, item: &[u8]) -> Result<Result<(), ImportError>> {
        Ok(Console::import(self, item))
    }

    fn play(&mut self, opening: &Opening) -> Result<bool> {
        Ok(opening.play(self))
    }

    fn play_stage(&mut self, file: &StageFile) -> Result<()> {
        file.play(self);
        Ok(())
    }

    fn open_link(&mut self, link: &Link) -> Result<Result<()>> {
        Ok(link.open(self))
    }

    fn set_date(&mut self, date: Date) -> Result<()> {
        Console::set_date(self, date);
        Ok(())
    }

    fn hide_firmware(&mut self) -> Result<()> {
        Console::hide_firmware(self);
        Ok(())
    }

    fn input(&mut self, edge: Edge) -> Result<()> {
        Console::input(self, edge);
        Ok(())
    }

    fn pause(&mut self) -> Result<()> {
        Console::pause(self);
        Ok(())
    }

    fn sleep(&mut self) -> Result<()> {
        Console::sleep(self);
        Ok(())
    }

    fn erase(&mut self) -> Result<()> {
        Console::erase(self, self.erasures().saturating_add(1));
        Ok(())
    }

    fn set_battery(&mut self, battery: Battery) -> Result<()> {
        Console::set_battery(self, battery);
        Ok(())
    }

    fn announce(&mut self, text: &str, seconds: u8) -> Result<()> {
        Console::announce(self, text, seconds);
        Ok(())
    }

    fn tick(&mut self) -> Result<Output> {
        Ok(Console::tick(self))
    }

    fn draw(&mut self, pixels: &mut [u16]) -> Result<()> {
        self.draw_rows(0, pixels);
        Ok(())
    }

    fn screen(&mut self) -> Result<String> {
        Ok(Console::screen(self).into())
    }

    fn score(&mut self) -> Result<u32> {
        Ok(Console::score(self))
    }

    fn stars(&mut self) -> Result<Option<u8>> {
        Ok(Console::stars(self))
    }

    fn checksum(&mut self) -> Result<u32> {
        Ok(Console::checksum(self))
    }
}

//! The simulated display, and PNG and GIF files of it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{OutputImage, OutputSettingsBuilder, SimulatorDisplay};
use lob_core::{Console, Keyboard, SCREEN_SIZE};

use crate::engine::Engine;
use crate::failure::bad_input;
use crate::files::{OutputFile, first_free};

const LONGEST_GIF_SECONDS: u64 = 600;
/// Thirty frames a second, in a GIF's hundredths of a second.
const GIF_DELAYS: [u16; 3] = [3, 3, 4];

/// The handheld's panel, on the desktop.
pub struct Screen(SimulatorDisplay<Rgb565>);

impl Default for Screen {
    fn default() -> Self {
        Self(SimulatorDisplay::new(Size::new_equal(SCREEN_SIZE as u32)))
    }
}

impl Screen {
    /// Draws the game, and returns the display.
    pub(crate) fn show(&mut self, engine: &mut dyn Engine) -> Result<&SimulatorDisplay<Rgb565>> {
        let mut pixels = vec![0; SCREEN_SIZE * SCREEN_SIZE];
        engine.draw(&mut pixels)?;
        Ok(self.fill(pixels))
    }

    /// Draws a player's own game, whose prompts may name a keyboard's keys.
    pub(crate) fn show_console(
        &mut self,
        console: &Console,
        keyboard: Option<Keyboard>,
    ) -> &SimulatorDisplay<Rgb565> {
        let mut pixels = vec![0; SCREEN_SIZE * SCREEN_SIZE];
        console.draw_rows_for(keyboard, 0, &mut pixels);
        self.fill(pixels)
    }

    fn fill(&mut self, pixels: Vec<u16>) -> &SimulatorDisplay<Rgb565> {
        let colours = pixels.into_iter().map(|pixel| RawU16::new(pixel).into());
        let Ok(()) = self.0.fill_contiguous(&self.0.bounding_box(), colours);
        &self.0
    }
}

fn enlarged<C: PixelColor + Into<Rgb888>>(
    display: &SimulatorDisplay<C>,
    scale: u32,
) -> OutputImage<Rgb888> {
    display.to_rgb_output_image(&OutputSettingsBuilder::new().scale(scale).build())
}

pub fn write_png<C: PixelColor + Into<Rgb888>>(
    output: OutputFile,
    display: &SimulatorDisplay<C>,
    scale: u32,
) -> Result<()> {
    let image = enlarged(display, scale);
    output.write(|file| {
        let mut encoder = png::Encoder::new(file, image.size().width, image.size().height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(image.as_image_buffer().as_raw())?;
        Ok(writer.finish()?)
    })
}

/// Writes the next free `lob-N.png`, among the player's pictures or else in the present folder.
pub fn take_screenshot(display: &SimulatorDisplay<Rgb565>) -> Result<PathBuf> {
    const SCALE: u32 = 3;
    let pictures =
        directories::UserDirs::new().and_then(|user| user.picture_dir().map(PathBuf::from));
    let folder = pictures.filter(|folder| folder.is_dir()).unwrap_or_default();
    let path =
        first_free(|count| folder.join(format!("lob-{count}.png"))).context("no name is free")?;
    write_png(OutputFile::reserve(&path)?, display, SCALE)?;
    Ok(path)
}

/// A GIF, written as the game is played.
pub struct Animation {
    output: OutputFile,
    encoder: gif::Encoder<BufWriter<File>>,
    screen: Screen,
    scale: u32,
    ticks: usize,
    last_frame: Vec<u8>,
}

impl Animation {
    pub fn new(mut output: OutputFile, scale: u32, length_ms: u64) -> Result<Self> {
        if length_ms > LONGEST_GIF_SECONDS * 1000 {
            return Err(bad_input(format_args!(
                "a GIF is limited to {LONGEST_GIF_SECONDS} s, and this would be {:.1} s",
                length_ms as f64 / 1000.0
            )));
        }
        let side = SCREEN_SIZE as u16 * scale as u16;
        let mut encoder = gif::Encoder::new(output.open()?, side, side, &[])
            .with_context(|| output.cannot_write())?;
        encoder.set_repeat(gif::Repeat::Infinite).with_context(|| output.cannot_write())?;
        Ok(Self {
            output,
            encoder,
            screen: Screen::default(),
            scale,
            ticks: 0,
            last_frame: Vec::new(),
        })
    }

    /// Call it after every tick. Every other tick becomes a frame.
    pub fn add(&mut self, engine: &mut dyn Engine) -> Result<()> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(2) {
            return Ok(());
        }
        let image = enlarged(self.screen.show(engine)?, self.scale);
        let side = image.size().width as u16;
        let rgb = image.as_image_buffer().as_raw().to_vec();
        // What has not changed is left clear, which packs far smaller.
        let mut before = self.last_frame.as_chunks::<3>().0.iter();
        let mut rgba: Vec<u8> = (rgb.as_chunks::<3>().0.iter())
            .flat_map(
                |pixel @ &[r, g, b]| {
                    if before.next() == Some(pixel) { [0; 4] } else { [r, g, b, u8::MAX] }
                },
            )
            .collect();
        let mut frame = gif::Frame::from_rgba_speed(side, side, &mut rgba, 10);
        frame.delay = GIF_DELAYS[self.ticks / 2 % GIF_DELAYS.len()];
        frame.dispose = gif::DisposalMethod::Keep;
        self.last_frame = rgb;
        self.encoder.write_frame(&frame).with_context(|| self.output.cannot_write())
    }

    pub fn finish(self) -> Result<()> {
        let flushed = self
            .encoder
            .into_inner()
            .map_err(anyhow::Error::from)
            .and_then(|mut file| Ok(file.flush()?));
        flushed.with_context(|| self.output.cannot_write())?;
        self.output.finish()
    }
}

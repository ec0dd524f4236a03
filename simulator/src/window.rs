//! The desktop window.
//!
//! `embedded-graphics-simulator` is the display, but its own window sleeps between frames and
//! cannot say when a key moved. So SDL2 is driven here, and the loop waits on key events.

mod keys;
mod speaker;

use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use lob::{Screen, Session, WindowOptions, warn};
use lob_core::{Edge, SCREEN_SIZE};
use sdl2::VideoSubsystem;
use sdl2::event::Event;
use sdl2::pixels::PixelFormatEnum;

use self::keys::Keys;
use self::speaker::Speaker;

/// After a longer stall, such as a laptop's sleep, the game carries on from where it was.
const LONGEST_CATCH_UP_MS: u64 = 250;

pub fn open(session: &mut Session, options: WindowOptions) -> Result<()> {
    // On X11, SDL would send even a plain window through OpenGL, whose driver may block for a frame.
    if std::env::var_os("WAYLAND_DISPLAY").is_none() && cfg!(target_os = "linux") {
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    let sdl = sdl2::init().map_err(Error::msg)?;
    let side = SCREEN_SIZE as u32;
    let video = display(&sdl)?;
    // An input method would hold back keys, or offer accents for a held one.
    video.text_input().stop();
    let window = video
        .window("Lob", side * options.scale, side * options.scale)
        .position_centered()
        .resizable()
        .build()?;
    // No vsync: keys cannot be timed while waiting for it.
    let mut canvas = window.into_canvas().software().build()?;
    canvas.window_mut().set_minimum_size(side, side)?;
    canvas.set_logical_size(side, side)?;
    canvas.set_integer_scale(true).map_err(Error::msg)?;
    let textures = canvas.texture_creator();
    let mut texture = textures.create_texture_streaming(PixelFormatEnum::RGB565, side, side)?;
    let mut speaker = if options.mute {
        None
    } else {
        Speaker::open(&sdl)
            .inspect_err(|cause| warn(format_args!("playing without sound: {cause}")))
            .ok()
    };
    let mut events = sdl.event_pump().map_err(Error::msg)?;
    let (mut screen, mut keys, mut clock) =
        (Screen::default(), Keys::default(), GameClock(Instant::now()));

    while !session.is_over() {
        let due_ms = session.console().next_tick_ms();
        let event = match due_ms.checked_sub(clock.now_ms(due_ms)) {
            Some(wait_ms @ 1..) => events.wait_event_timeout(wait_ms as u32),
            _ => events.poll_event(),
        };
        let now_ms = clock.now_ms(due_ms);
        match event {
            Some(Event::Quit { .. }) => break,
            Some(event) => {
                if let Some((button, down)) = keys.follow(&event) {
                    session.push(Edge { at_ms: now_ms, button, down });
                }
            }
            None if now_ms >= due_ms => {
                let mut tone = None;
                while session.console().next_tick_ms() <= now_ms && !session.is_over() {
                    tone = session.tick()?;
                }
                if let Some(speaker) = &mut speaker {
                    speaker.play(tone);
                }
                texture.update(
                    None,
                    &screen.show(session.console()).to_ne_bytes(),
                    2 * SCREEN_SIZE,
                )?;
                canvas.clear();
                canvas.copy(&texture, None, None).map_err(Error::msg)?;
                canvas.present();
            }
            None => {}
        }
    }
    Ok(())
}

fn display(sdl: &sdl2::Sdl) -> Result<VideoSubsystem> {
    // With no display SDL falls back on a driver that shows nothing, and would run for ever unseen.
    let was_asked_for = std::env::var_os("SDL_VIDEODRIVER").is_some();
    let is_visible = |video: &VideoSubsystem| {
        was_asked_for || !matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev")
    };
    sdl.video().ok().filter(is_visible).ok_or_else(|| {
        anyhow!("there is no display to open a window on. `lob demo artillery --gif demo.gif` plays without one, and so does `lob replay`")
    })
}

/// When the game's time was zero.
struct GameClock(Instant);

impl GameClock {
    fn now_ms(&mut self, due_ms: u64) -> u64 {
        let now_ms = self.0.elapsed().as_millis() as u64;
        if now_ms <= due_ms + LONGEST_CATCH_UP_MS {
            return now_ms;
        }
        self.0 += Duration::from_millis(now_ms - due_ms);
        due_ms
    }
}

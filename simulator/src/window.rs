//! The desktop window.
//!
//! `embedded-graphics-simulator` is the display, but its own window sleeps between frames and
//! cannot say when a key moved. So SDL2 is driven here, and the loop waits on key events.

mod input;
mod keys;
mod speaker;

use anyhow::{Error, Result, anyhow};
use lob::{Screen, Session, WindowOptions, warn};
use lob_core::SCREEN_SIZE;
use sdl2::VideoSubsystem;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;

use self::input::Input;
use self::speaker::Speaker;

const BAND_ROWS: u32 = 24;

pub fn open(session: &mut Session, options: WindowOptions) -> Result<()> {
    // On X11, SDL would send even a plain window through OpenGL, whose driver may block for a frame.
    if std::env::var_os("WAYLAND_DISPLAY").is_none() && cfg!(target_os = "linux") {
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    // Batching would put off every band's scaling until the end.
    sdl2::hint::set("SDL_RENDER_BATCHING", "0");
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
    let (mut screen, mut input) =
        (Screen::default(), Input::new(sdl.event_pump().map_err(Error::msg)?));

    while !session.is_over() && !input.wants_to_quit {
        let now_ms = input.wait_for_tick(session);
        let mut tone = None;
        while session.console().next_tick_ms() <= now_ms && !session.is_over() {
            tone = session.tick()?;
        }
        if let Some(speaker) = &mut speaker {
            speaker.play(tone);
        }
        // A key is timed when it is read, so the frame is made in small parts, with a look between.
        let display = screen.show(session.console());
        input.listen(session);
        texture.update(None, &display.to_ne_bytes(), 2 * SCREEN_SIZE)?;
        canvas.clear();
        for top in (0..side).step_by(BAND_ROWS as usize) {
            input.listen(session);
            let band = Rect::new(0, top as i32, side, BAND_ROWS);
            canvas.copy(&texture, band, band).map_err(Error::msg)?;
        }
        input.listen(session);
        canvas.present();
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

//! The desktop window.
//!
//! `embedded-graphics-simulator` is the display, but its own window sleeps between frames and
//! cannot say when a key moved. So SDL2 is driven here, and the loop waits on key events.

mod controls;
mod input;
mod layout;
mod speaker;

use anyhow::{Error, Result, anyhow};
use lob::{Screen, Session, WindowOptions, warn};
use lob_core::{HINT_ROWS, SCREEN_SIZE, draw_keys};
use sdl2::VideoSubsystem;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::sys::SDL_WindowFlags::SDL_WINDOW_HIDDEN;
use sdl2::video::{FullscreenType, Window};

use self::input::Input;
use self::layout::{LEGEND_ROWS, Layout, SIDE};
use self::speaker::Speaker;

const BAND_ROWS: u32 = 24;
const USUAL_DISPLAY_HEIGHT: u32 = 1080;
const TITLE: &str = "Lob  (arrows move, F11 fills the screen, F12 takes a picture)";

pub fn open(session: &mut Session, options: WindowOptions) -> Result<()> {
    set_hints();
    let sdl = sdl2::init().map_err(Error::msg)?;
    let video = open_video(&sdl)?;
    // An input method would hold back keys, or offer accents for a held one.
    video.text_input().stop();
    let display_height =
        video.display_usable_bounds(0).map_or(USUAL_DISPLAY_HEIGHT, |bounds| bounds.height());
    let (width, height) = layout::first_size(options.scale, display_height);
    let window = video.window(TITLE, width, height).position_centered().resizable().build()?;
    // No vsync: keys cannot be timed while waiting for it.
    let mut canvas = window.into_canvas().software().build()?;
    canvas.window_mut().set_minimum_size(SIDE, SIDE)?;
    let textures = canvas.texture_creator();
    let mut texture = textures.create_texture_streaming(PixelFormatEnum::RGB565, SIDE, SIDE)?;
    let mut legend =
        textures.create_texture_streaming(PixelFormatEnum::RGB565, SIDE, LEGEND_ROWS)?;
    legend.update(None, &legend_pixels(), 2 * SCREEN_SIZE)?;
    let mut speaker = if options.mute {
        None
    } else {
        Speaker::open(&sdl)
            .inspect_err(|cause| warn(format_args!("playing without sound: {cause}")))
            .ok()
    };
    let mut screen = Screen::default();
    let mut shown = None;
    let mut is_full_screen = false;
    let mut input = Input::new(&sdl, options.is_full_screen).map_err(Error::msg)?;

    while !session.is_over() && !input.wants_to_quit {
        input.wait_for_tick(session);
        let mut latest = None;
        while !session.is_over() && input.take_tick(session) {
            latest = Some(session.tick()?);
        }
        if session.take_share_request() {
            input.copy_link(session);
        }
        if let Some(output) = latest {
            speaker.iter_mut().for_each(|speaker| speaker.play(&output));
            texture.set_color_mod(output.brightness, output.brightness, output.brightness);
        }
        if std::mem::replace(&mut is_full_screen, input.wants_full_screen) != is_full_screen {
            let mode = if is_full_screen { FullscreenType::Desktop } else { FullscreenType::Off };
            canvas.window_mut().set_fullscreen(mode).unwrap_or_else(warn);
            sdl.mouse().show_cursor(!is_full_screen);
        }
        if is_hidden(canvas.window()) {
            continue;
        }
        // A key is timed when it is read, so the frame is made in small parts, with a look between.
        session.set_keyboard(input.keyboard_in_use());
        let display = session.show(&mut screen)?;
        input.listen(session);
        // Scaling and sending a frame is most of the work, and a menu seldom changes.
        let frame = Some((display.clone(), texture.color_mod()));
        if frame == shown && !input.needs_redraw {
            continue;
        }
        shown = frame;
        input.needs_redraw = false;
        texture.update(None, &display.to_ne_bytes(), 2 * SCREEN_SIZE)?;
        let layout = Layout::of(canvas.output_size().map_err(Error::msg)?);
        let scale = layout.game.width() / SIDE;
        canvas.clear();
        for top in (0..SIDE).step_by(BAND_ROWS as usize) {
            input.listen(session);
            let place = Rect::new(
                layout.game.x,
                layout.game.y + (top * scale) as i32,
                SIDE * scale,
                BAND_ROWS * scale,
            );
            canvas
                .copy(&texture, Rect::new(0, top as i32, SIDE, BAND_ROWS), place)
                .map_err(Error::msg)?;
        }
        if let Some(place) = layout.legend {
            canvas.copy(&legend, None, place).map_err(Error::msg)?;
        }
        input.listen(session);
        canvas.present();
    }
    Ok(())
}

fn set_hints() {
    // On X11, SDL would send even a plain window through OpenGL, whose driver may block for a frame.
    if std::env::var_os("WAYLAND_DISPLAY").is_none() && cfg!(target_os = "linux") {
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    // Batching would put off every band's scaling until the end.
    sdl2::hint::set("SDL_RENDER_BATCHING", "0");
    // Windows would otherwise stretch the window on a dense display, and blur its pixels.
    sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
}

fn is_hidden(window: &Window) -> bool {
    window.is_minimized() || window.window_flags() & SDL_WINDOW_HIDDEN as u32 != 0
}

fn legend_pixels() -> Vec<u8> {
    let keyboard = controls::keyboard();
    let keys =
        ["A", "B", "X", "Y"].map(|button| (keyboard.key_for(button).unwrap_or(button), button));
    let mut pixels = [0; SCREEN_SIZE * HINT_ROWS];
    draw_keys(&keys, &mut pixels);
    pixels.into_iter().flat_map(u16::to_ne_bytes).collect()
}

fn open_video(sdl: &sdl2::Sdl) -> Result<VideoSubsystem> {
    // With no display SDL falls back on a driver that shows nothing, and would run for ever unseen.
    let was_asked_for = std::env::var_os("SDL_VIDEODRIVER").is_some();
    let is_visible = |video: &VideoSubsystem| {
        was_asked_for || !matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev")
    };
    sdl.video().ok().filter(is_visible).ok_or_else(|| {
        anyhow!("there is no display to open a window on. `lob demo artillery --gif demo.gif` plays without one, and so does `lob replay`")
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_is_told_not_to_stretch_the_window() {
        super::set_hints();
        assert_eq!(sdl2::hint::get("SDL_WINDOWS_DPI_AWARENESS").as_deref(), Some("permonitorv2"));
    }
}

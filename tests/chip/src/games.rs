//! Whole rounds on the console, with nothing drawn.

use lob_core::{Button, Console, Edge, GameId, Start};

use crate::stopwatch::{print, time};

/// Half an hour of play, so that a round that never ends is a failure and not a hang.
const MAX_TICKS: u32 = 108_000;

fn is_over(console: &Console) -> bool {
    console.screen().ends_with("-results")
}

/// Prints the checksum after each turn of a match between CPUs, and then the last one.
pub fn whole_match(game: GameId, seed: u64) {
    let console = &mut Console::new(seed);
    console.demo(game);
    for _ in 0..MAX_TICKS {
        if let Some(checksum) = console.tick().checksum {
            print(format_args!("checksum\t{checksum}"));
        }
        if is_over(console) {
            return print(format_args!("checksum\t{}", console.checksum()));
        }
    }
    panic!("the match did not end");
}

/// Times every tick of Archery's volley with the coach on, where high arcs are solved in one.
pub fn coached_volley(seed: u64) {
    let console = &mut Console::new(seed);
    console.play_from(GameId::Archery, Start::Mode("volley")).unwrap();
    // The round opens behind a curtain, and then X turns the coach on.
    for _ in 0..60 {
        console.tick();
    }
    press(console, Button::X, 3);
    assert_eq!(console.screen(), "archery");
    let mut turns = 0;
    for _ in 0..MAX_TICKS / 60 {
        // A full draw, which also moves on from a close-up or a scorecard.
        turns += press(console, Button::A, 57);
        if is_over(console) {
            return assert_eq!(turns, 6);
        }
    }
    panic!("the volley did not end");
}

/// Returns how many turns ended meanwhile.
fn press(console: &mut Console, button: Button, held_ticks: u32) -> u32 {
    let mut turns = 0;
    for (down, ticks) in [(true, held_ticks), (false, 3)] {
        console.input(Edge { at_ms: console.now_ms(), button, down });
        for _ in 0..ticks {
            let output = time("A tick of the volley, with the coach", &mut *console, Console::tick);
            turns += u32::from(output.checksum.is_some());
        }
    }
    turns
}

//! A round's code, or its link, gives a blank save the same round.

use super::super::round::Playable;
use super::*;
use crate::games::common::{Choices, CourseCode, Phase};

/// A player with no setting at its default, some missions done, and a timing of their own.
fn veteran(seed: u64) -> Box<Console> {
    let mut console = Box::new(Console::new(seed));
    let random = &mut Random::new(seed);
    // Bits 2 to 7 are the state of a series, which no menu sets.
    let choices = Choices::from_number(random.bits() >> 2 & !0xFC | 1).unwrap();
    console.progress.preferences.values.choices = [choices; _];
    console.progress.hop.missions_done = 0b1_0110_1101;
    for jump in 0..80 {
        let ideal_ms = 450.0 + 7.0 * jump as f32;
        console.progress.hop.calibration.record(
            ideal_ms,
            1.08 * ideal_ms + 20.0 * random.gaussian(),
            jump % 2,
        );
    }
    console
}

/// A console with a blank save, which starts `console`'s round from its code as a link would.
fn friend(console: &Console) -> Box<Console> {
    let (game, start, code) = console.round().unwrap();
    let mut friend = Box::new(Console::new(12345));
    friend.set_course(CourseCode::parse(&code.unwrap().to_string()).unwrap());
    friend.play_from(game, start).unwrap();
    friend
}

/// Plays a fixed set of presses. Returns the tick, score and state after each turn, and whether the
/// results were reached.
fn trace(console: &mut Console, ticks: u32) -> (Vec<(u32, u32, String)>, bool) {
    while console.tick_loading() {}
    let mut player = RandomPlayer::new(5);
    let mut trace = Vec::new();
    for tick in 0..ticks {
        if console.phase() == Some(Phase::Over) {
            break;
        }
        player.play(console);
        if console.tick().checksum.is_some() {
            // Between a run's rounds, the game still holds whatever it last played.
            let is_at_page = console.screen().starts_with("run-");
            let shape = if is_at_page {
                console.checksum().to_string()
            } else {
                console.active.current.shape()
            };
            trace.push((tick, console.score(), shape));
        }
    }
    player.let_go(console);
    (trace, console.is_showing_results())
}

impl Current {
    /// The round's state as text, leaving out what is only the player's own, such as Hop's flag.
    fn shape(&self) -> String {
        match self {
            Self::Artillery(game) => format!("{:?} {}", game.scene(), self.game().checksum()),
            Self::Archery(_) => self.game().checksum().to_string(),
            Self::Hop(game) => game.shape(),
        }
    }
}

#[test]
fn the_code_of_any_mode_or_rematch_gives_a_blank_save_the_same_round() {
    let mut rematches = 0;
    for (seed, (game, start)) in (0..).zip(every_mode().flat_map(|mode| [mode; 2])) {
        let mut console = veteran(seed);
        if start == Start::Mode("watch") {
            // A learner that has been trained for hours would take as long again.
            console.progress.preferences.values.choices[game as usize] =
                Choices::from_number(4 + 16 * 32 * 9 + 8).unwrap();
        }
        console.play_from(game, start).unwrap();
        for round in ["first", "next"] {
            assert_eq!(console.round().unwrap().1, start);
            let theirs = trace(&mut friend(&console), 30_000);
            assert!(trace(&mut console, 30_000) == theirs, "{start:?}, seed {seed}, {round} round");
            assert!(!theirs.0.is_empty(), "{start:?}");
            if !theirs.1 {
                break;
            }
            // A record's initials take a press each.
            while console.is_showing_results() || matches!(console.screen(), "run-setup" | "daily")
            {
                // Presses are timed to the millisecond, so both must start at the same place in 50 ms.
                wait(&mut console, 40);
                while !console.next_tick_ms().is_multiple_of(50) {
                    console.tick();
                }
                console.input(Edge { at_ms: 0, button: Button::A, down: true });
                console.input(Edge { at_ms: 0, button: Button::A, down: false });
                console.tick();
            }
            rematches += u32::from(round == "first");
        }
    }
    assert!(rematches >= 24, "{rematches}");
}

#[test]
fn a_continued_round_has_its_own_mode_and_code_wherever_the_menus_cursor_was() {
    for (game, start) in every_mode() {
        let mut console = veteran(7);
        console.play_from(game, start).unwrap();
        if console.attempt.unwrap().slot.is_none() {
            continue;
        }
        let round = console.round();
        wait(&mut console, 300);
        console
            .progress
            .preferences
            .values
            .set_bookmark(game, Playable::Mode(game.mode_count() - 1));
        console.progress.preferences.values.choices = [Choices::DEFAULT; _];
        console.tick();
        let mut later = console_with(&items(&console), 8);
        tap(&mut later, &[Button::A]);
        choose_continue(&mut later);
        assert_eq!(later.round(), round);
    }
}

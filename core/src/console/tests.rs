//! Tests of the whole console that need to see inside it.

mod by_link;
mod challenges;
mod codes;
mod dailies;
mod ghosts;
mod help;
mod leaving;
mod leaving_runs;
mod mashing;
mod merging;
mod overlap;
pub mod runs;
mod sizes;
mod words;

use super::flow::Screen;
use super::{Console, Start};
use crate::games::{Current, GameId};
use crate::input::{Button, Edge};
use crate::random::Random;

type Items = Vec<Vec<u8>>;

fn items(console: &Console) -> Items {
    let mut items = Items::new();
    console.export(|item| items.push(item.to_vec()));
    items
}

/// A new console with these items.
fn console_with(items: &[Vec<u8>], seed: u64) -> Box<Console> {
    let mut console = Box::new(Console::new(seed));
    items.iter().for_each(|item| console.import(item).unwrap());
    console
}

fn wait(console: &mut Console, ticks: u32) {
    (0..ticks).for_each(|_| _ = console.tick());
}

/// Taps each button in turn. A tap takes three ticks, which are 50 ms.
fn tap(console: &mut Console, buttons: &[Button]) {
    for &button in buttons {
        for down in [true, false] {
            console.input(Edge { at_ms: console.now_ms(), button, down });
            console.tick();
        }
        console.tick();
    }
}

/// Chooses Continue on the offer of a saved round, and waits for its "Ready".
fn choose_continue(console: &mut Console) {
    assert!(matches!(console.screen, Screen::Offer(_)), "{}", console.screen());
    tap(console, &[Button::A]);
    while console.tick_loading() {}
}

fn every_mode() -> impl Iterator<Item = (GameId, Start<'static>)> {
    GameId::ALL.iter().flat_map(|&game| game.modes().map(move |mode| (game, Start::Mode(mode.id))))
}

/// The outcome of Artillery's current battle if no person pressed anything more.
fn idle_outcome(console: &Console) -> String {
    let Current::Artillery(game) = &console.active.current else { panic!("it is another game") };
    game.future()
}

/// A player who presses anything but Y at random, for plausible lengths of time.
#[derive(Clone)]
struct RandomPlayer {
    random: Random,
    /// Each button that is down, and for how many more ticks.
    held: Vec<(Button, i32)>,
}

impl RandomPlayer {
    fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), held: Vec::new() }
    }

    /// Presses and releases buttons. Call it before each tick.
    fn play(&mut self, console: &mut Console) {
        let at_ms = console.now_ms();
        self.held.retain_mut(|(button, ticks)| {
            *ticks -= 1;
            if *ticks == 0 {
                console.input(Edge { at_ms, button: *button, down: false });
            }
            *ticks > 0
        });
        if !self.random.chance(5) || console.screen != Screen::Play {
            return;
        }
        use Button::*;
        let button = self.random.pick(match console.screen() {
            "artillery" => &[A, A, B, X, Left, Right, Up, Down],
            "archery" => &[A, A, A, Left, Right, Up, Down],
            _ => &[A, A, A, Up],
        });
        let ticks =
            if button == A { self.random.between(33, 45) } else { self.random.between(2, 30) };
        if self.held.iter().all(|held| held.0 != button) {
            console.input(Edge { at_ms, button, down: true });
            self.held.push((button, ticks));
        }
    }

    fn let_go(&mut self, console: &mut Console) {
        for (button, _) in self.held.drain(..) {
            console.input(Edge { at_ms: console.now_ms(), button, down: false });
        }
    }
}

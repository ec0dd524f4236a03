//! A seeded button-masher, on every screen. `LOB_THOROUGH=1` makes it ten million ticks or more.

use std::collections::BTreeMap;

use super::super::ending::TourEnding;
use super::super::flow::Screen;
use super::super::{Battery, Console, Start};
use crate::SCREEN_SIZE;
use crate::games::GameId;
use crate::games::artillery::content::{Preset, Weapon};
use crate::games::stages::StageId;
use crate::input::{Button, Edge};
use crate::random::Random;

/// How many names `Console::screen` has on a handheld. The masher must reach them all.
const SCREENS: usize = 41;
const HOUR_MS: u64 = 3_600_000;
/// Presses that lead from the title to screens that random presses would seldom reach.
const OPENINGS: [&str; 27] = [
    "b",
    "a a a y down down",
    "a down down down a a hit wait wait a",
    "y up up up a",
    "a",
    "a up up a down a",
    "a down down down down a up a",
    "a down down down down a a a wait a wait wait wait wait y down a",
    "a down down down down a left a a",
    "a down down down down a a a wait wait wait wait a wait wait wait wait wait wait y up a b",
    "down a",
    "down a down down down a up a",
    "down a down down down a down a",
    "up a",
    "up a up a up a",
    "up a up a up up a",
    "y up a",
    "y up up a",
    "wait wait wait wait wait wait",
    "a down a a a wait",
    "down a down a a a wait x",
    "down a down a a a wait a wait y up a",
    "up a down a a a wait a wait y up a",
    "up a down a a a wait",
    "down a down a a a wait",
    "up a down down a",
    "a down down down a a hit wait wait y",
];

pub struct Masher {
    pub console: Box<Console>,
    random: Random,
    /// Ticks on each screen.
    seen: BTreeMap<&'static str, u64>,
}

impl Masher {
    pub fn new(seed: u64) -> Self {
        Self {
            console: Box::new(Console::new(seed)),
            random: Random::new(seed),
            seen: BTreeMap::new(),
        }
    }

    fn state_has(&self, words: &str) -> bool {
        ron::to_string(&self.console.active.current).unwrap().contains(words)
    }
    fn wait(&mut self, ms: u64) -> u64 {
        let until_ms = self.console.now_ms() + ms;
        while self.console.next_tick_ms() <= until_ms {
            let output = self.console.tick();
            *self.seen.entry(self.console.screen()).or_default() += 1;
            if output.checksum.is_some() || self.random.bits().is_multiple_of(64) {
                self.inspect();
            }
        }
        until_ms
    }

    fn edge(&mut self, after_ms: u64, button: Button, down: bool) {
        let at_ms = self.wait(after_ms);
        self.console.input(Edge { at_ms, button, down });
    }

    pub fn hold(&mut self, button: Button, ms: u64) {
        self.edge(40, button, true);
        self.edge(ms, button, false);
    }

    fn follow(&mut self, presses: &str) {
        for word in presses.split_whitespace() {
            match Button::ALL.into_iter().find(|button| button.name() == word) {
                Some(button) => self.hold(button, 50),
                None if word == "hit" => self.hold(Button::A, 540),
                None => _ = self.wait(3000),
            }
        }
    }

    fn inspect(&mut self) {
        // Under test, drawing text that is cut off by the screen's edge panics.
        const UNPAINTED: u16 = 0x1234;
        let mut pixels = vec![UNPAINTED; SCREEN_SIZE * SCREEN_SIZE];
        self.console.draw_rows(0, &mut pixels);
        assert!(!pixels.contains(&UNPAINTED), "{} leaves a hole", self.console.screen());

        let console = &self.console;
        if self.random.chance(10) {
            let state = ron::to_string(&console.active.current).unwrap();
            assert!(
                !state.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "NaN"),
                "{state}"
            );
            let mut restarted = Box::new(Console::new(0));
            console.export(|item| restarted.import(item).unwrap());
        }
    }

    pub fn mash(&mut self) {
        // Going back and pausing are rarer, so that rounds get played.
        let mut button = self.random.pick(&Button::ALL);
        if matches!(button, Button::B | Button::Y) && self.random.chance(85) {
            button = Button::A;
        }
        let ms = self.random.pick(&[0, 1, 3, 20, 60, 150, 400, 650, 900, 1700]);
        match self.random.between(0, 99) {
            0..45 => self.hold(button, ms),
            45..55 => self.hold(button, 1),
            55..70 => {
                let down = self.random.chance(40);
                self.edge(ms, button, down);
            }
            70..80 => (0..self.random.between(3, 90))
                .for_each(|bounce| self.edge(bounce as u64 & 1, button, bounce % 2 == 0)),
            80..88 => {
                let chord = self.random.bits();
                Button::ALL
                    .into_iter()
                    .for_each(|button| self.edge(0, button, chord >> (2 * button as u32) & 3 == 0));
            }
            88..92 => {
                // A host whose clock has jumped.
                let at_ms =
                    self.random.pick(&[0, 1 << 32, u64::MAX, self.console.now_ms() + HOUR_MS]);
                self.console.input(Edge { at_ms, button, down: self.random.chance(50) });
            }
            92 if self.random.chance(50) => self.console.pause(),
            92 => self.console.sleep(),
            93 => self.console.set_battery(Battery {
                millivolts: self.random.bits() as u16,
                is_charging: self.random.chance(50),
            }),
            _ => _ = self.wait(4 * ms),
        }
    }

    fn leave(&mut self) {
        Button::ALL.into_iter().for_each(|button| self.edge(20, button, false));
        for _ in 0..10 {
            self.wait(700);
            match self.console.screen() {
                "title" => return,
                "artillery" | "archery" | "hop" => self.follow("y up a"),
                "run-choice" | "run-payout" | "run-offer" => self.follow("y up a"),
                "button-test" => self.hold(Button::B, 1100),
                _ => self.follow("b"),
            }
        }
        panic!("{} cannot be left", self.console.screen());
    }
}

#[test]
fn mashing_never_panics_in_any_stage() {
    for (seed, stage) in (0..).zip(StageId::ALL) {
        let mut console = Box::new(Console::new(seed));
        console.play_from(stage.info().game, Start::Stage(stage.info().id)).unwrap();
        let mut masher = Masher { console, random: Random::new(seed), seen: BTreeMap::new() };
        (0..150).for_each(|_| masher.mash());
        masher.leave();
    }
}

#[test]
fn no_mashing_panics_makes_a_nan_cuts_off_text_or_finds_a_screen_that_cannot_be_left() {
    let (runs, hour_every) = crate::soak::size((1400, 43), (76, 76));
    let mut seen = BTreeMap::new();
    let mut mashed_ticks = 0;
    for seed in 0..runs {
        let mut masher = Masher { seen, ..Masher::new(seed) };
        masher.follow(OPENINGS[seed as usize % OPENINGS.len()]);
        (0..400).for_each(|_| masher.mash());
        mashed_ticks += masher.console.now_ms() * 60 / 1000;
        if seed % hour_every == 6 {
            let button = if seed % 3 == 0 { Button::A } else { masher.random.pick(&Button::ALL) };
            masher.hold(button, HOUR_MS);
            (0..50).for_each(|_| masher.mash());
        }
        masher.leave();
        seen = masher.seen;
    }
    // No masher finishes a tour, so these begin at the endings.
    for (seed, id) in (0..).zip(["the-twins", "frost", "the-summit"]) {
        let mut masher = Masher { seen, ..Masher::new(seed) };
        let last = StageId::named(id);
        masher.console.load(last.info().game);
        masher.console.screen = Screen::Ending(TourEnding::new(last, &mut None));
        masher.follow("wait wait wait wait wait");
        (0..50).for_each(|_| masher.mash());
        masher.leave();
        seen = masher.seen;
    }
    println!(
        "{} ticks, {mashed_ticks} of them before any hour's hold: {seen:?}",
        seen.values().sum::<u64>()
    );
    assert_eq!(seen.len(), SCREENS, "it only reached {seen:?}");
}

#[test]
fn mashing_never_panics_with_any_artillery_weapon() {
    for weapon in Weapon::ALL {
        let mut masher = Masher::new(weapon.index() as u64);
        masher.console.play_from(GameId::Artillery, Start::Mode("practice-range")).unwrap();
        masher.follow(&format!("x {} a hit wait", "right ".repeat(weapon.index())));
        assert!(masher.state_has(&format!("weapon:({})", weapon.index())), "{weapon:?}");
        assert!(masher.state_has("shots:1"), "{weapon:?}");
        (0..60).for_each(|_| masher.mash());
        masher.leave();
    }
}

#[test]
fn mashing_never_panics_with_any_artillery_preset() {
    for preset in Preset::ALL {
        let mut masher = Masher::new(preset.index() as u64);
        masher.follow(&format!("a up up a down a up up up {} a", "right ".repeat(preset.index())));
        masher.follow("a");
        while masher.console.screen() == "artillery-draft" {
            masher.follow("a");
        }
        assert!(masher.state_has(&format!("preset:({})", preset.index())), "{preset:?}");
        (0..400).for_each(|_| masher.mash());
        assert!(masher.seen["artillery"] > 1000, "{preset:?}");
        masher.leave();
    }
}

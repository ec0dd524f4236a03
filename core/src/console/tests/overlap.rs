//! No words cover the player, the sight, a target or other words.

use std::collections::BTreeMap;

use super::super::{Console, Start};
use super::mashing::Masher;
use crate::SCREEN_SIZE;
use crate::games::GameId;
use crate::games::stages::StageId;
use crate::graphics::draw_log::{Drawn, record};

/// Describes each thing on the screen that words were drawn over.
fn covered(console: &Console) -> Vec<String> {
    let mut pixels = vec![0; SCREEN_SIZE * SCREEN_SIZE];
    let drawn = record(|| console.draw_rows(0, &mut pixels));
    let mut found = Vec::new();
    for (index, (over, area)) in drawn.iter().enumerate() {
        for (under, _) in drawn[..index].iter().filter(|under| under.1.overlaps(area)) {
            let is_fault = match (over, under) {
                (Drawn::Subject(_), _) | (_, Drawn::Plate) => false,
                // An outline is the same words again.
                _ => over != under,
            };
            if is_fault {
                found.push(format!("{over:?} over {under:?}"));
            }
        }
    }
    found
}

/// The faults that were seen, each with the first place where it was.
#[derive(Default)]
struct Faults(BTreeMap<String, String>);

impl Faults {
    fn look(&mut self, console: &mut Console, place: &str) {
        // A host's message, such as a low battery, is meant to take the place of the top bar.
        console.status.announce("", 0);
        let screen = console.screen();
        if GameId::ALL.iter().any(|game| game.name() == screen) || screen.ends_with("results") {
            for fault in covered(console) {
                let kind = format!("{screen}: {}", fault.replace(|c: char| c.is_ascii_digit(), ""));
                self.0.entry(kind).or_insert_with(|| format!("{place} at {} ms", console.now_ms()));
            }
        }
    }

    fn assert_none(&self) {
        assert!(self.0.is_empty(), "{:#?}", self.0);
    }
}

#[test]
fn no_words_cover_anything_in_any_stages_demo() {
    let every_ticks = crate::soak::size(1, 19);
    let mut faults = Faults::default();
    for stage in StageId::ALL {
        let mut console = Box::new(Console::new(1));
        console.demo_from(stage.info().game, Start::Stage(stage.info().id)).unwrap();
        let mut looks_at_results = 0;
        while looks_at_results < 4 && console.now_ms() < 600_000 {
            (0..every_ticks).for_each(|_| _ = console.tick());
            faults.look(&mut console, stage.info().id);
            looks_at_results += u32::from(console.is_showing_results());
        }
    }
    faults.assert_none();
}

#[test]
fn no_words_cover_anything_in_a_mashed_run_of_any_mode() {
    let mut faults = Faults::default();
    for &game in GameId::ALL {
        let mut modes = Vec::new();
        game.list(|entry| modes.extend((entry.list == "modes").then_some(entry.id)));
        for (mode, seed) in modes
            .into_iter()
            .flat_map(|mode| (0..crate::soak::size(20, 2)).map(move |seed| (mode, seed)))
        {
            let mut masher = Masher::new(seed);
            masher.console.play_from(game, Start::Mode(mode)).unwrap();
            for _ in 0..300 {
                masher.mash();
                faults.look(&mut masher.console, &format!("{mode}, seed {seed},"));
            }
        }
    }
    faults.assert_none();
}

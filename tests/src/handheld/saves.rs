//! Save regions for the emulated handheld to start with.

use lob_core::save::Store;
use lob_core::{Button, Console};
use lob_host::save::{image, summary, used};

use crate::script::{self, Edge};

/// A region that holds these items.
pub fn with_items(items: &[Vec<u8>]) -> Vec<u8> {
    let mut console = Box::new(Console::new(1));
    let mut store = Store::open(image(&[]), &mut console).unwrap();
    items.iter().for_each(|item| console.import(item).unwrap());
    store.save(&console).unwrap();
    used(&store.flash().0).to_vec()
}

/// A region with an unfinished match, which was written so often that the region is full.
pub fn well_used() -> Vec<u8> {
    let presses = format!("@artillery @quick-match a {}", "a:600 2500 ".repeat(1800));
    let mut region = Vec::new();
    let console = play(&[], &presses, |saved| saved.clone_into(&mut region));
    assert!(used(&region).len() > 120 << 10);
    assert!(summary(&console).ends_with("unfinished round"));
    used(&region).to_vec()
}

/// A full region in which the next change of a setting has to erase a sector.
pub fn about_to_erase() -> Vec<u8> {
    let full = well_used();
    let mut regions = vec![full.clone()];
    let change_brightness = "y down down left b y down down right b ".repeat(200);
    play(&full, &change_brightness, |saved| regions.push(used(saved).to_vec()));
    // Only an erase can set a bit.
    let is_erase =
        |pair: &&[Vec<u8>]| pair[0].iter().zip(&pair[1]).any(|(old, new)| !old & new != 0);
    regions.windows(2).find(is_erase).expect("nothing was erased")[0].clone()
}

/// Plays from the title on this region, and passes it to `on_save` after each save.
fn play(region: &[u8], presses: &str, mut on_save: impl FnMut(&[u8])) -> Box<Console> {
    let mut console = Box::new(Console::new(1));
    let mut store = Store::open(image(region), &mut console).unwrap();
    for Edge(at_ms, name, down) in script::edges(100.0, presses).0 {
        while console.next_tick_ms() <= at_ms as u64 {
            if console.tick().is_time_to_save {
                store.save(&console).unwrap();
                on_save(&store.flash().0);
            }
        }
        let button = Button::from_name(&name).unwrap();
        console.input(lob_core::Edge { at_ms: at_ms as u64, button, down });
    }
    console
}

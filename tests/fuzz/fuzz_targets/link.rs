//! Any bytes as a link's text, and as the bytes inside one. What opens must play, and be saved.

#![no_main]

use lob_core::{Button, Console, Edge};
use lob_host::link::Link;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let from_text = Link::read(&String::from_utf8_lossy(bytes));
    let link = from_text.unwrap_or_else(|_| Link::Bytes(bytes.to_vec()));
    let mut console = Box::new(Console::new(0));
    if link.open(&mut console).is_err() {
        return;
    }
    for button in [Button::X, Button::B, Button::A, Button::A] {
        for down in [true, false] {
            console.input(Edge { at_ms: console.now_ms(), button, down });
            (0..40).for_each(|_| _ = console.tick());
        }
        console.draw_rows(0, &mut [0; 240 * 240]);
    }
    let mut reopened = Box::new(Console::new(0));
    console.export(|item| reopened.import(item).unwrap());
});

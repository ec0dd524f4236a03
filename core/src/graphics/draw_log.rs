//! A list of what a frame has drawn and where, from which the tests find words that cover something.

use std::cell::RefCell;

use super::Area;

#[derive(Clone, Debug, PartialEq)]
pub enum Drawn {
    Text(String),
    /// The dark background of some words.
    Plate,
    /// The player, the sight or a target.
    Subject(&'static str),
}

thread_local! {
    static LOG: RefCell<Option<Vec<(Drawn, Area)>>> = const { RefCell::new(None) };
}

/// Calls `draw`, and returns all that it drew, in order.
pub fn record(draw: impl FnOnce()) -> Vec<(Drawn, Area)> {
    LOG.set(Some(Vec::new()));
    draw();
    LOG.take().unwrap_or_default()
}

pub(super) fn note(drawn: impl FnOnce() -> Drawn, area: Area) {
    LOG.with_borrow_mut(|log| {
        if let Some(log) = log.as_mut().filter(|_| area.width() > 0 && area.height() > 0) {
            log.push((drawn(), area));
        }
    });
}

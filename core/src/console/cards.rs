//! The help cards that explain each game, the first time that it is played.

use crate::graphics::palette::{NIGHT, SLATE};
use crate::graphics::widgets::{HEADING, HINTS_TOP, TEXT};
use crate::graphics::{Canvas, MIDDLE, SIZE, at};
use crate::id::handle;

pub struct CardInfo {
    pub id: &'static str,
    title: &'static str,
    goal: &'static str,
    /// Keys, and what they do.
    controls: &'static [(&'static str, &'static str)],
}

handle!(Card for CardInfo in CARDS);

static CARDS: &[CardInfo] = &[
    CardInfo {
        id: "artillery",
        title: "Artillery",
        goal: "Blast the other team off the\nmap. Mind the wind!",
        controls: &[
            ("▲▼", "Aim"),
            ("A", "Hold to charge, let go to fire"),
            ("◀ ▶", "Walk and turn round"),
            ("B", "Jump or flip. Hold to see all"),
            ("X", "Choose a weapon"),
            ("Y", "Pause"),
        ],
    },
    CardInfo {
        id: "archery",
        title: "Archery",
        goal: "Put the orange dot on the target,\nand let go as the rings meet.",
        controls: &[
            ("▲▼", "Move the sight up or down"),
            ("◀ ▶", "Move it against the wind"),
            ("A", "Hold to draw, let go to shoot"),
            ("B", "Let the bow down"),
            ("X", "Coach (then no record)"),
            ("Y", "Pause"),
        ],
    },
    CardInfo {
        id: "volley",
        title: "Volley",
        goal: "Land two arrows together:\none high, and then one low.",
        controls: &[
            ("▲▼", "Aim further or nearer"),
            ("◀ ▶", "Aim against the wind"),
            ("A", "Hold, and let go on the click"),
            ("A", "Again, when the timer says"),
            ("X", "Coach (then no record)"),
            ("Y", "Pause"),
        ],
    },
    CardInfo {
        id: "run",
        title: "A run",
        goal: "Meet each round's target, or\nlose a heart. Win twelve.",
        controls: &[
            ("1", "A shot is points x multiplier"),
            ("2", "Take a perk after each round"),
            ("3", "Three of a family double it all"),
            ("★", "A risky round: more rare perks"),
            ("X", "Your perks, between rounds"),
            ("Y", "Pause. A run is always saved"),
        ],
    },
    CardInfo {
        id: "hop",
        title: "Hop",
        goal: "Jump to the next platform.\nIts middle scores the most.",
        controls: &[
            ("A", "Hold to crouch, let go to jump"),
            ("A", "Hold longer to go further"),
            ("◀ ▶", "Choose a way at a fork"),
            ("B", "Stand up again"),
            ("X", "Your odds (then no record)"),
            ("Y", "Pause"),
        ],
    },
];

impl Card {
    pub fn draw(self, canvas: &mut Canvas<'_>) {
        let card = self.info();
        canvas.rect(at(0, 0), SIZE, SIZE, NIGHT);
        canvas.text(card.title, at(MIDDLE, 8), HEADING);
        canvas.lines(card.goal, at(MIDDLE, 40), TEXT.centred());
        canvas.rect(at(12, 77), SIZE - 24, 1, SLATE);
        // The key Space is wider than any button.
        let left = if canvas.keyboard().is_some() { 48 } else { 46 };
        for (index, (key, action)) in card.controls.iter().enumerate() {
            let top = 83 + 21 * index as i32;
            if canvas.shows(top..top + 19) {
                canvas.key(key, at(24 - canvas.key_width(key) / 2, top));
                canvas.text(action, at(left, top + 3), TEXT);
            }
        }
        canvas.rect(at(12, 211), SIZE - 24, 1, SLATE);
        canvas.hints(&[("A", "Got it")], HINTS_TOP);
    }
}

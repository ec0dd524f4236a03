//! The page before a run: choosing a character, and a rank.

use serde::Serialize;

use super::choices::{CHARACTERS, RunChoices};
use super::perk_view::{CARD_HEIGHT, draw_card};
use super::ranks::Rank;
use crate::console::progress::Progress;
use crate::games::common::SetupExit;
use crate::games::{GameId, stages};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, at, label, wave};
use crate::input::Button;
use crate::menu::{Io, LEFT_RIGHT};
use crate::sound;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RunSetup {
    pub choices: RunChoices,
    /// The choices are an entered code's, and cannot be changed.
    is_fixed: bool,
    highest_rank: Rank,
    stars: u32,
}

impl RunSetup {
    pub fn new(game: GameId, choices: RunChoices, is_fixed: bool, progress: &Progress) -> Self {
        let stars = stages::total_stars(&progress.goals);
        Self { choices, is_fixed, highest_rank: progress.runs.highest_rank(game), stars }
    }

    /// How many more stars the chosen character needs.
    fn missing_stars(&self) -> u32 {
        if self.is_fixed {
            0
        } else {
            self.choices.character().info().stars.saturating_sub(self.stars)
        }
    }

    pub fn tick(&mut self, io: &mut Io<'_>) -> Option<SetupExit> {
        if !self.is_fixed {
            let RunChoices { rank, character_index } = &mut self.choices;
            *character_index = io.cycle(*character_index, CHARACTERS.len(), LEFT_RIGHT, 1);
            let open = self.highest_rank.number().into();
            let index =
                io.cycle(usize::from(rank.number() - 1), open, (Button::Down, Button::Up), 1);
            *rank = Rank::numbered(index as u8 + 1);
        }
        if self.missing_stars() > 0 {
            io.take(Button::A, &sound::REFUSE);
        } else if io.confirmed() {
            return Some(SetupExit::Start);
        }
        io.backed_out().then_some(SetupExit::Back)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, game: GameId, progress: &Progress, ticks: i32) {
        const CARD_TOP: i32 = 112;
        const RANK_TOP: i32 = CARD_TOP + CARD_HEIGHT + 10;
        canvas.sheet("A new run", game.info().backdrop, ticks);
        let character = self.choices.character();
        if canvas.shows(42..CARD_TOP) {
            let outfit = Some(progress.preferences.values.worn.with(character).outfit());
            canvas.rounded(at(34, 47), 62, 58, 4, MIST);
            Pose {
                outfit,
                scale: 2,
                squash: wave(ticks, 1).max(0),
                ..Pose::standing(0, 1, Face::Glad)
            }
            .draw(canvas, at(65, 99));
            canvas.text(character.info().name, at(106, 58), Pen::new(GOLD));
            match self.missing_stars() {
                0 => canvas.text("starts with:", at(106, 78), TEXT),
                missing => canvas.text(&label!("Needs {missing} ★"), at(106, 78), Pen::new(PEACH)),
            }
            if !self.is_fixed {
                canvas.text("◀", at(14, 70), TEXT);
                canvas.text("▶", at(226, 70), TEXT.right());
            }
        }
        if let Some(index) =
            game.find_perk(game.info().run.first_perks[self.choices.character_index])
        {
            draw_card(canvas, game, index, "", CARD_TOP, false);
        }
        if canvas.shows(RANK_TOP..HINTS_TOP) {
            let rank = self.choices.rank;
            let arrows =
                if self.is_fixed || self.highest_rank.number() == 1 { "" } else { "▲▼ " };
            let title = label!("{arrows}Rank {} of {}", rank.number(), Rank::COUNT);
            canvas.text(&title, at(MIDDLE, RANK_TOP), Pen::new(GOLD).centred());
            let about = label!("{}{}", if rank.number() > 2 { "+ " } else { "" }, rank.about());
            canvas.text(&about, at(MIDDLE, RANK_TOP + 19), QUIET.centred());
        }
        canvas.hints(&[("A", "Start"), ("B", "Back")], HINTS_TOP);
    }
}

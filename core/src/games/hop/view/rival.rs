//! A race's rival: what it looks like, what it says, and the mark that stands in for it off the screen.

use crate::games::common::layout::Layout;
use crate::games::hop::content::WorldRival;
use crate::games::hop::rules::{HopEvent, HopRival, HopRound, HopperMotion};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::TEXT;
use crate::graphics::{Area, Canvas, Label, MARGIN, Outfit, Pen, Point, SIZE, at, label};

const SPEECH_TICKS: i32 = 110;
const MARK_HEIGHT: i32 = 27;
/// The room for the rival's picture in its mark.
const PICTURE_WIDTH: i32 = 27;

/// The character who races the player in a stage. The CPU and the twin are nobody in particular.
fn character(round: &HopRound) -> Option<&'static WorldRival> {
    round.course.stage().map(|_| &round.course.world(0).info().rival)
}

pub fn outfit(round: &HopRound) -> Option<Outfit> {
    character(round).map(|rival| rival.outfit)
}

#[derive(Default)]
pub struct RivalView {
    /// What the rival is saying, the face that goes with it, and the ticks left.
    speech: Option<(&'static str, Face, i32)>,
    speech_area: Option<Area>,
    mark: Option<(Area, Label)>,
}

impl RivalView {
    /// `event` is what has happened to the player.
    pub fn tick(&mut self, round: &HopRound, event: Option<HopEvent>) {
        let (Some(ghost), Some(rival)) = (&round.ghost, character(round)) else { return };
        self.speech = match (event, ghost.motion, self.speech) {
            _ if round.clock == 0 => Some((rival.taunt, Face::Glad, 1)),
            (Some(HopEvent::Missed(_)), ..) => Some((rival.gloat, Face::Glad, SPEECH_TICKS)),
            (_, HopperMotion::Falling(_, 0), _) => Some((rival.cry, Face::Hurt, SPEECH_TICKS)),
            (.., Some((words, face, left @ 1..))) => Some((words, face, left - 1)),
            _ => None,
        };
    }

    pub fn face(&self) -> Option<Face> {
        self.speech.map(|(_, face, _)| face)
    }

    /// Finds room for the mark and the speech. `soles` is where the rival is, if it is on the screen.
    pub fn place(&mut self, round: &HopRound, soles: Option<Point>, layout: &mut Layout) {
        self.mark = None;
        self.speech_area = None;
        let Some(ghost) = &round.ghost else { return };
        let mut speaker = soles.map(|soles| Pose::area(soles, 2));
        if let Some(area) = speaker {
            layout.take(area);
        } else {
            let lead = ghost.stance.index as i32 - round.hopper.stance.index as i32;
            let name = if round.rules.rival == Some(HopRival::Twin) { "Twin " } else { "" };
            let text = label!("{name}{}{}", if lead < 0 { "▼" } else { "▲" }, lead.abs());
            let width = PICTURE_WIDTH + TEXT.width(&text) + 5;
            let tops = if lead < 0 { [180, 150] } else { [80, 110] };
            let [near, far] = tops.map(|top| {
                [MARGIN, SIZE - MARGIN - width].map(|x| Area::new(at(x, top), width, MARK_HEIGHT))
            });
            speaker = layout.place([near, far].as_flattened());
            self.mark = speaker.map(|area| (area, text));
        }
        if let (Some((words, ..)), Some(speaker)) = (self.speech, speaker) {
            let width = TEXT.width(words) + 10;
            let x =
                ((speaker.left + speaker.right - width) / 2).clamp(MARGIN, SIZE - MARGIN - width);
            let tops = [speaker.top - 21, speaker.bottom + 4, speaker.top - 44, 80];
            self.speech_area = layout.place(&tops.map(|top| Area::new(at(x, top), width, 19)));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &HopRound) {
        if let Some((area, text)) = &self.mark
            && canvas.shows(area.top..area.bottom)
        {
            canvas.plate(area.corner(), area.width(), area.height());
            canvas.rounded(area.corner() + at(1, 1), PICTURE_WIDTH - 2, MARK_HEIGHT - 2, 2, STONE);
            Pose {
                outfit: outfit(round),
                ..Pose::standing(1, 1, self.face().unwrap_or(Face::Idle))
            }
            .draw(canvas, at(area.left + PICTURE_WIDTH / 2, area.bottom - 3));
            canvas.text(text, area.corner() + at(PICTURE_WIDTH + 2, 8), Pen::new(SKY));
        }
        if let (Some((words, ..)), Some(area)) = (self.speech, self.speech_area) {
            canvas.speech_bubble(area, words);
        }
    }
}

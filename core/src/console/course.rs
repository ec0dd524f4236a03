//! Course codes, for a host that passes them on in a link or a file.

use super::flow::Screen;
use super::lobby::{self, Row};
use super::{Console, Start};
use crate::games::common::{Code, GameId};

/// A course code, as the pause menu shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course(Code);

impl Course {
    /// Reads five characters in either case. No code has an I, L or O, so they are read as the
    /// digits that they look like.
    ///
    /// ```
    /// use lob_core::Course;
    ///
    /// assert_eq!(Course::parse("zoaj9").unwrap().to_string(), "Z0AJ9");
    /// assert_eq!(Course::parse("Z0AJ"), None);
    /// ```
    pub fn parse(text: &str) -> Option<Self> {
        let mut places: [u8; Code::LENGTH] = text.as_bytes().try_into().ok()?;
        for place in &mut places {
            let letter = match place.to_ascii_uppercase() {
                b'I' | b'L' => b'1',
                b'O' => b'0',
                other => other,
            };
            *place = Code::ALPHABET.bytes().position(|known| known == letter)? as u8;
        }
        Some(Self(Code::from_places(places)))
    }
}

impl core::fmt::Display for Course {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.fmt(f)
    }
}

impl Console {
    /// As if the player had entered this code: every round uses it, until they go back to the title.
    pub fn set_course(&mut self, course: Course) {
        self.shared.seeds.entered = Some(course.0);
    }

    /// What to give [`play_from`](Self::play_from) and [`set_course`](Self::set_course) for the
    /// round that is being played, or whose results are up. `None` in the menus outside a round.
    pub fn round(&self) -> Option<(GameId, Start<'static>, Option<Course>)> {
        let is_outside = match self.screen {
            Screen::Title(_) | Screen::Attract(_) | Screen::Wardrobe(..) | Screen::Records(..) => {
                true
            }
            Screen::Options(options, _) => options.pause.is_none(),
            _ => self.current_game().is_in_lobby(),
        };
        if is_outside {
            return None;
        }
        let game = self.current.id();
        if let Some(stage) = self.stage() {
            return Some((game, Start::Stage(stage.info().id), None));
        }
        let Row::Mode(index) = *lobby::rows(game).get(self.lobby.0)? else { return None };
        let course = self.current_game().has_code().then_some(Course(self.shared.seeds.latest));
        Some((game, Start::Mode(game.mode(index)?.id), course))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mode_and_stage_names_the_round_that_it_was_started_as() {
        let course = Course::parse("7K2QX").unwrap();
        for &game in GameId::ALL {
            game.list(|entry| {
                let start = match entry.list {
                    "modes" => Start::Mode(entry.id),
                    "stages" => Start::Stage(entry.id),
                    _ => return,
                };
                let mut console = Box::new(Console::new(3));
                assert_eq!(console.round(), None);
                console.set_course(course);
                console.play_from(game, start).unwrap();
                let expected = console.current_game().has_code().then_some(course);
                assert_eq!(console.round(), Some((game, start, expected)));
            });
        }
    }

    #[test]
    fn only_five_characters_of_the_alphabet_are_a_code() {
        for text in ["", "ABCD", "ABCDEF", "ABCDU", "ABC D", "ABCé"] {
            assert_eq!(Course::parse(text), None, "{text}");
        }
        assert_eq!(Course::parse("ilo1z").unwrap().to_string(), "1101Z");
    }
}

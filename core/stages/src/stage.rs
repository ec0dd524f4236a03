//! What the stages of every game have in common.

use heapless::String;
use serde::{Deserialize, Serialize};

use crate::archery::{self, ArcheryStage};
use crate::artillery::{self, ArtilleryStage};
use crate::hop::{self, HopStage};
use crate::mistake::{Cause, Mistake, require};
use crate::text::{File, Read, position};
use crate::typeface::TextBox;

/// A stage's id: lower-case words and numbers, with hyphens between them.
pub type Id = String<24>;
/// The name of a stage or a rival.
pub type Name = String<32>;
/// One or two lines of words, with a line feed between them.
pub type Advice = String<96>;
/// What is shown for a goal.
pub type GoalText = String<48>;

/// The room for a stage's name, on a card of the title screen.
const NAME_BOX: TextBox = TextBox { lines: 1, width: 132 };
/// The room for a stage's line or hint, on a panel in play.
const ADVICE_BOX: TextBox = TextBox { lines: 2, width: 212 };
pub(crate) const GOAL_BOX: TextBox = TextBox { lines: 1, width: 196 };

const COMMON_KEYS: &[&str] = &["name", "line", "hint", "place", "goal", "boss", "always-open"];

/// The game that a stage is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Game {
    Artillery,
    Archery,
    Hop,
}

impl Game {
    /// Every game.
    pub const ALL: [Self; 3] = [Self::Artillery, Self::Archery, Self::Hop];

    /// The game's name on the command line and in the folder of stages.
    pub const fn name(self) -> &'static str {
        ["artillery", "archery", "hop"][self as usize]
    }

    fn keys(self) -> &'static [&'static str] {
        [artillery::KEYS, archery::KEYS, hop::KEYS][self as usize]
    }
}

/// A stage of any game.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The stage's id. Stars are saved under it, and it seeds Archery's gusts.
    pub id: Id,
    /// The stage's name on the screen.
    pub name: Name,
    /// What the stage teaches, which is shown as it begins.
    pub line: Advice,
    /// A hint for a player who is stuck.
    pub hint: Option<Advice>,
    /// What is shown for each goal.
    pub goal_texts: [GoalText; 3],
    /// The map marks the stage as a boss.
    pub is_boss: bool,
    /// The map never locks the stage.
    pub is_always_open: bool,
    /// The layout and the goals, which depend on the game.
    pub content: GameStage,
}

/// The part of a stage that differs from game to game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum GameStage {
    Artillery(ArtilleryStage),
    Archery(ArcheryStage),
    Hop(HopStage),
}

impl Stage {
    /// Reads a stage's text, and checks it. The keys of its lines say which game it is for.
    pub fn read<'a>(id: &str, text: &'a str) -> Result<Self, Mistake<'a>> {
        let file = File::new(text)?;
        let game = find_game(file)?;
        let keys = [COMMON_KEYS, game.keys()];
        let is_known = |key| keys.iter().any(|keys| position(keys, key).is_some());
        if let Some(line) = file.lines().find(|line| !is_known(line.key)) {
            return Err(line.mistake(Cause::Unknown(line.key, "a key", keys)));
        }
        let name = NAME_BOX.read(file.required("name")?)?;
        let line = ADVICE_BOX.read(file.required("line")?)?;
        let hint = file.optional("hint")?.map(|line| ADVICE_BOX.read(line)).transpose()?;
        let mut goal_texts = <[GoalText; 3]>::default();
        let content = match game {
            Game::Artillery => GameStage::Artillery(artillery::read(file, &mut goal_texts)?),
            Game::Archery => GameStage::Archery(archery::read(file, &mut goal_texts)?),
            Game::Hop => GameStage::Hop(hop::read(file, &mut goal_texts)?),
        };
        let stage = Self {
            // An id that is too long is left empty, which the check refuses.
            id: id.try_into().unwrap_or_default(),
            name,
            line,
            hint,
            goal_texts,
            is_boss: file.flag("boss")?,
            is_always_open: file.flag("always-open")?,
            content,
        };
        stage.check().map_err(|cause| file.mistake_at_end(cause))?;
        Ok(stage)
    }

    /// Checks every limit and rule. A stage that passes is safe to play, but may be too hard to win.
    pub fn check(&self) -> Result<(), Cause<'static>> {
        let is_word = |word: &str| {
            !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
        };
        require(
            self.id.split('-').all(is_word),
            "an id is up to 24 of a-z and 0-9, with single hyphens between its words",
        )?;
        NAME_BOX.check(&self.name)?;
        self.hint.iter().chain([&self.line]).try_for_each(|text| ADVICE_BOX.check(text))?;
        self.goal_texts.iter().try_for_each(|text| GOAL_BOX.check(text))?;
        match &self.content {
            GameStage::Artillery(stage) => stage.check(),
            GameStage::Archery(stage) => stage.check(),
            GameStage::Hop(stage) => stage.check(),
        }
    }

    /// The game that the stage is for.
    pub fn game(&self) -> Game {
        match self.content {
            GameStage::Artillery(_) => Game::Artillery,
            GameStage::Archery(_) => Game::Archery,
            GameStage::Hop(_) => Game::Hop,
        }
    }

    /// Whether the stage is played against a rival. Such a stage differs from try to try.
    pub fn has_rival(&self) -> bool {
        match &self.content {
            GameStage::Artillery(stage) => stage.rival.is_some(),
            GameStage::Archery(stage) => stage.is_match,
            GameStage::Hop(stage) => stage.rival.is_some(),
        }
    }

    /// The stage's content, if it is for Artillery.
    pub fn artillery(&self) -> Option<&ArtilleryStage> {
        if let GameStage::Artillery(content) = &self.content { Some(content) } else { None }
    }

    /// The stage's content, if it is for Archery.
    pub fn archery(&self) -> Option<&ArcheryStage> {
        if let GameStage::Archery(content) = &self.content { Some(content) } else { None }
    }

    /// The stage's content, if it is for Hop.
    pub fn hop(&self) -> Option<&HopStage> {
        if let GameStage::Hop(content) = &self.content { Some(content) } else { None }
    }
}

/// The game whose keys match the most lines, so that one stray line is reported as the mistake.
fn find_game(file: File<'_>) -> Read<'_, Game> {
    const NO_GAME: &str = "this is not a stage: Artillery's have a `ground` line, \
                           Archery's a `wave`, and Hop's a `left` or a `right`";
    let counts = Game::ALL.map(|game| (file.all_of(game.keys()).count(), game));
    let best = counts.into_iter().filter(|&(count, _)| count > 0).max_by_key(|&(count, _)| count);
    best.map(|(_, game)| game).ok_or_else(|| file.mistake_at_end(Cause::Rule(NO_GAME)))
}

/// The id of the stage in a file with this name, less its folder and extension.
///
/// A number at the start only sets the order, so it is dropped. Any name gives a valid id.
///
/// ```
/// assert_eq!(lob_stages::id_of_file("07-old-mill"), "old-mill");
/// assert_eq!(lob_stages::id_of_file("My Hill (2)"), "my-hill-2");
/// ```
pub fn id_of_file(stem: &str) -> Id {
    let numbered = stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok());
    let name = numbered.map_or(stem, |(_, name)| name);
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut id = Id::new();
    for word in words.filter(|word| !word.is_empty()) {
        let hyphen = (!id.is_empty()).then_some('-');
        for letter in hyphen.into_iter().chain(word.chars()) {
            // A long name is cut short.
            _ = id.push(letter.to_ascii_lowercase());
        }
    }
    let id = Some(id.trim_end_matches('-')).filter(|id| !id.is_empty()).unwrap_or("stage");
    id.try_into().unwrap_or_default()
}

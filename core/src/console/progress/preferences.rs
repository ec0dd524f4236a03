//! The player's choices: settings, clothes, initials, and where they were in each game.
//!
//! Each preference counts how often it has been changed. When two saves merge, each comes from the
//! side that has changed it more, which between two open copies is the side that changed it last.

use serde::{Deserialize, Serialize};

use super::entries::Writer;
use crate::console::round::Playable;
use crate::console::unlocks::{Unlock, UnlockKind, Worn};
use crate::games::GameId;
use crate::games::common::Choices;
use crate::initials::Initials;
use crate::settings::Settings;

const GAMES: usize = GameId::ALL.len();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    pub settings: Settings,
    pub worn: Worn,
    /// The initials last entered. A new record has them until they are changed.
    pub initials: Initials,
    pub last_game: GameId,
    /// For each game: the mode or stage that its menu opens at.
    pub bookmarks: [Option<Playable>; GAMES],
    /// For each game: the CPU's level, and whatever was chosen on its setup pages.
    pub choices: [Choices; GAMES],
}

impl Values {
    pub const DEFAULT: Self = Self {
        settings: Settings::DEFAULT,
        worn: Worn::PLAIN,
        initials: Initials::DEFAULT,
        last_game: GameId::Artillery,
        bookmarks: [None; _],
        choices: [Choices::DEFAULT; _],
    };

    pub fn set_bookmark(&mut self, game: GameId, playable: Playable) {
        self.last_game = game;
        self.bookmarks[game as usize] = Some(playable);
    }
}

/// Names one preference.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Volume,
    Music,
    Brightness,
    Shake,
    CpuSpeed,
    Hat,
    Character,
    Initials,
    LastGame,
    Bookmark(GameId),
    Choices(GameId),
}

/// Each key, and the id of its entry.
const KEYS: [(Key, &str); 9 + 2 * GAMES] = [
    (Key::Volume, "volume"),
    (Key::Music, "music"),
    (Key::Brightness, "brightness"),
    (Key::Shake, "shake"),
    (Key::CpuSpeed, "cpu-speed"),
    (Key::Hat, "hat"),
    (Key::Character, "character"),
    (Key::Initials, "initials"),
    (Key::LastGame, "last-game"),
    (Key::Bookmark(GameId::Artillery), "artillery-bookmark"),
    (Key::Bookmark(GameId::Archery), "archery-bookmark"),
    (Key::Bookmark(GameId::Hop), "hop-bookmark"),
    (Key::Choices(GameId::Artillery), "artillery-choices"),
    (Key::Choices(GameId::Archery), "archery-choices"),
    (Key::Choices(GameId::Hop), "hop-choices"),
];

/// A preference's value as it is stored. Its order settles a merge in which both sides have as many
/// changes.
#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Value<'a> {
    Nothing,
    Number(u32),
    Letters([u8; 3]),
    Id(&'a str),
    StageId(&'a str),
}

impl Key {
    pub fn from_id(id: &str) -> Option<Self> {
        KEYS.iter().find(|entry| entry.1 == id).map(|entry| entry.0)
    }

    fn get(self, values: &Values) -> Value<'static> {
        let number = |index: usize| Value::Number(index as u32);
        match self {
            Self::Volume => number(values.settings.volume),
            Self::Music => number(values.settings.music),
            Self::Brightness => number(values.settings.brightness),
            Self::Shake => number(values.settings.shakes.into()),
            Self::CpuSpeed => number(values.settings.cpu_speed),
            Self::Hat => Value::Id(values.worn.hat.info().id),
            Self::Character => Value::Id(values.worn.character.info().id),
            Self::Initials => Value::Letters(values.initials.to_ascii()),
            Self::LastGame => Value::Id(values.last_game.name()),
            Self::Bookmark(game) => match values.bookmarks[game as usize] {
                Some(Playable::Stage(stage)) => Value::StageId(stage.info().id),
                Some(mode) => Value::Id(mode.id(game)),
                None => Value::Nothing,
            },
            Self::Choices(game) => Value::Number(values.choices[game as usize].number()),
        }
    }

    /// Returns `values` with this preference set, or `None` if this release has no such value for
    /// it.
    pub fn set(self, mut values: Values, value: Value<'_>) -> Option<Values> {
        let unlock = |id, kind| Unlock::from_id(id).filter(|unlock| unlock.info().kind == kind);
        let settings = &mut values.settings;
        match (self, value) {
            (Self::Volume, Value::Number(level)) => settings.volume = level as usize,
            (Self::Music, Value::Number(level)) => settings.music = level as usize,
            (Self::Brightness, Value::Number(level)) => settings.brightness = level as usize,
            (Self::Shake, Value::Number(is_on @ ..2)) => settings.shakes = is_on == 1,
            (Self::CpuSpeed, Value::Number(speed)) => settings.cpu_speed = speed as usize,
            (Self::Hat, Value::Id(id)) => values.worn.hat = unlock(id, UnlockKind::Hat)?,
            (Self::Character, Value::Id(id)) => {
                values.worn.character = unlock(id, UnlockKind::Character)?
            }
            (Self::Initials, Value::Letters(ascii)) => {
                values.initials = Initials::from_ascii(ascii)?
            }
            (Self::LastGame, Value::Id(name)) => values.last_game = GameId::from_name(name)?,
            (Self::Bookmark(game), Value::Id(id) | Value::StageId(id)) => {
                let is_stage = matches!(value, Value::StageId(_));
                values.bookmarks[game as usize] = Some(Playable::find(game, is_stage, id)?)
            }
            (Self::Choices(game), Value::Number(number)) => {
                values.choices[game as usize] = Choices::from_number(number)?
            }
            _ => return None,
        }
        values.settings.is_valid().then_some(values)
    }
}

#[derive(Clone, Copy)]
pub struct Preferences {
    /// The current values. Change them freely, and then call
    /// [`count_changes`](Self::count_changes).
    pub values: Values,
    /// The values when changes were last counted.
    counted: Values,
    /// How many times each preference in `KEYS` has been changed.
    changes: [u32; KEYS.len()],
}

impl Preferences {
    pub const DEFAULT: Self =
        Self { values: Values::DEFAULT, counted: Values::DEFAULT, changes: [0; _] };

    pub fn count_changes(&mut self) {
        if self.values == self.counted {
            return;
        }
        for ((key, _), changes) in KEYS.iter().zip(&mut self.changes) {
            *changes =
                changes.saturating_add((key.get(&self.values) != key.get(&self.counted)).into());
        }
        self.counted = self.values;
    }

    /// Takes another save's choice, if that side has changed it more.
    pub fn merge(&mut self, key: Key, changes: u32, value: Value<'_>) {
        let Some(index) = KEYS.iter().position(|entry| entry.0 == key) else { return };
        if (changes, value) > (self.changes[index], key.get(&self.values))
            && changes > 0
            && let Some(values) = key.set(self.values, value)
        {
            self.values = values;
            self.counted = values;
            self.changes[index] = changes;
        }
    }

    /// Takes choices from an earlier format, which kept no counts. Each that is not the default has been changed once.
    pub fn merge_uncounted(&mut self, values: &Values) {
        for (key, _) in KEYS {
            let value = key.get(values);
            self.merge(key, (value != key.get(&Values::DEFAULT)).into(), value);
        }
    }

    pub fn encode(&self, writer: &mut Writer<'_>) {
        for ((key, id), changes) in KEYS.into_iter().zip(self.changes) {
            if changes > 0 {
                writer.entry(id, &(changes, key.get(&self.values)));
            }
        }
    }
}

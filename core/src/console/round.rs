//! A round, as one value. Menus, links, replays, the command line and saves all start play from it.

use lob_stages::Stage;
use serde::Serialize;

use crate::games::GameId;
use crate::games::common::modes::ModeInfo;
use crate::games::common::{CourseCode, RoundKind, StageChoices};
use crate::games::stages::StageId;

/// Something that can be played in a game: a stage or a mode.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Playable {
    Stage(StageId),
    /// A mode, by its index in the game's table.
    Mode(usize),
    /// A stage that the host has given, such as one from a file. The console holds it in `stage`.
    HostStage,
}

impl Playable {
    pub fn find(game: GameId, is_stage: bool, id: &str) -> Option<Self> {
        if is_stage {
            StageId::from_id(id).filter(|stage| stage.info().game == game).map(Self::Stage)
        } else {
            game.find_mode(id).map(Self::Mode)
        }
    }

    pub fn id(self, game: GameId) -> &'static str {
        match self {
            Self::Stage(stage) => stage.info().id,
            Self::Mode(index) => game.mode(index).id,
            Self::HostStage => "",
        }
    }

    pub fn name(self, game: GameId) -> &'static str {
        match self {
            Self::Stage(stage) => stage.info().name,
            Self::Mode(index) => game.mode(index).name,
            Self::HostStage => "",
        }
    }

    pub fn stage(self) -> Option<StageId> {
        if let Self::Stage(stage) = self { Some(stage) } else { None }
    }

    /// The id of the slot that saves a round of this when it is left unfinished, if any does.
    pub fn slot_id(self, game: GameId) -> Option<&'static str> {
        match self {
            Self::Stage(stage) => stage.slot(),
            Self::HostStage => None,
            Self::Mode(index) => game.mode(index).slot,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Round {
    pub game: GameId,
    pub playable: Playable,
    /// The seed and the choices. A stage with no rival ignores it.
    pub course: CourseCode,
}

impl Round {
    pub fn mode(&self) -> Option<&'static ModeInfo> {
        if let Playable::Mode(index) = self.playable { Some(self.game.mode(index)) } else { None }
    }

    pub fn is_run(&self) -> bool {
        self.mode().is_some_and(|mode| mode.is_run)
    }

    pub fn is_daily(&self) -> bool {
        self.mode().is_some_and(|mode| mode.is_daily)
    }

    pub fn is_by_link(&self) -> bool {
        self.mode().is_some_and(|mode| mode.is_by_link)
    }

    /// The code to show and to share. A stage has none.
    pub fn code(&self) -> Option<CourseCode> {
        self.mode().map(|_| self.course)
    }

    /// The mode or stage to give the game. `buffer` already holds a stage from the host, and a
    /// built-in stage is unpacked into it.
    pub fn kind<'a>(&self, buffer: &'a mut Option<Stage>) -> Option<RoundKind<'a>> {
        match self.playable {
            Playable::Mode(index) => return Some(RoundKind::Mode(index)),
            Playable::Stage(id) => id.unpack_for(StageChoices::unpack(self.course.choices), buffer),
            Playable::HostStage => {}
        }
        buffer.as_ref().map(RoundKind::Stage)
    }
}

//! A console's save, as its host sees it: items out, items in, and erasing.

use super::Console;
use super::attempt::{Attempt, RoundRequest, Standing};
use super::flow::Screen;
use super::progress::unfinished::{RoundHeader, Slot};
use super::progress::{ImportError, Item, MAX_ITEM_BYTES, Saved};
use super::round::{Playable, Round};
use crate::checksum::checksum;
use crate::games::artillery::OldMatch;
use crate::games::common::{MAX_CHECKPOINT_BYTES, Resumable};
use crate::games::{Current, GameId};
use crate::menu::Cursor;

/// The key of the item that held any unfinished match in formats 1 and 2.
const OLD_MATCH_KEY: u8 = 6;
/// Those formats did not count ticks. With this many for each turn, a later copy is still further on.
const OLD_TICKS_PER_TURN: u32 = 600;

impl Console {
    /// Calls `keep` with the bytes of each saved item that is not empty. A recording begins with
    /// them, so that it can be played without the save.
    #[inline(never)]
    pub fn export(&self, mut keep: impl FnMut(&[u8])) {
        let mut buffer = [0; MAX_ITEM_BYTES];
        for item in Item::ALL {
            let bytes = self.progress.encode(item, &mut buffer);
            if bytes != item.head() {
                keep(bytes);
            }
        }
    }

    /// Merges in an item from [`export`](Self::export), of this release or an earlier one. Nothing
    /// that the player has earned is lost by it, and doing it again changes nothing. Give a save's
    /// items in the order that they were exported.
    ///
    /// ```
    /// use lob_core::Console;
    ///
    /// let laptop = Box::new(Console::new(1));
    /// let mut phone = Box::new(Console::new(2));
    /// laptop.export(|item| phone.import(item).unwrap());
    /// ```
    #[inline(never)]
    pub fn import(&mut self, bytes: &[u8]) -> Result<(), ImportError> {
        match *bytes {
            [OLD_MATCH_KEY, 1, 0] | [OLD_MATCH_KEY, 2] => {}
            [OLD_MATCH_KEY, version @ (1 | 2), ref body @ ..] => {
                let outcome = self.import_old_match(version, body);
                // So that this console plays just as one that was given the converted match.
                self.active.current.reset();
                self.active.run = None;
                outcome.ok_or(ImportError::Damaged)?
            }
            _ => self.progress.merge(bytes)?,
        }
        self.has_merged = true;
        self.load(self.active.id());
        if let (Screen::Title(cursor), 0) = (&mut self.screen, self.clock.now_ms()) {
            *cursor = Cursor(self.progress.preferences.values.last_game as usize);
        }
        Ok(())
    }

    /// Imports an unfinished match of format 1 or 2. Its ground is converted in the game's own
    /// memory, so whatever is being played is left first.
    fn import_old_match(&mut self, version: u8, body: &[u8]) -> Option<()> {
        let old = OldMatch::read(version, body)?;
        let game = GameId::Artillery;
        let round = Round {
            game,
            playable: Playable::find(game, old.is_stage, old.id)?,
            course: old.course,
        };
        self.go_to_title();
        self.load(game);
        let request = RoundRequest { round, standing: Standing::FirstTry };
        let launch = Attempt::new(request, 0, &self.progress).launch(&mut self.stage)?;
        let Current::Artillery(artillery) = &mut self.active.current else { return None };
        artillery.load_old_match(&launch, &old)?;
        self.merge_old_match(&round, old.turn)
    }

    // Separate from `import_old_match`, so that the buffer is not on the handheld's stack during
    // loading.
    #[inline(never)]
    fn merge_old_match(&mut self, round: &Round, turn: u32) -> Option<()> {
        let game: &mut dyn Resumable = self.active.current.resumable_mut();
        let buffer = &mut [0; MAX_CHECKPOINT_BYTES];
        let length = game.checkpoint(buffer);
        // Every copy of one match gets the same tag, however far each had got.
        let tag = checksum(&(round.playable.id(round.game), round.course));
        let mut header = RoundHeader::of(round, tag, true);
        let has_shot = !game.moves().is_empty();
        header.ticks = turn.saturating_mul(OLD_TICKS_PER_TURN).saturating_add(has_shot.into());
        let slot = Slot::of(round)?;
        self.progress.unfinished.merge_round(slot, header, &buffer[..length]);
        self.progress.unfinished.merge_moves_after(slot, &buffer[..length], game.moves());
        Some(())
    }

    /// Takes the matches by link out of the save, as a handheld has no room for them. Returns whether
    /// there were any.
    pub fn drop_link_matches(&mut self) -> bool {
        let had_any = self.progress.link_matches.listed().next().is_some();
        self.progress.link_matches.retain(|_| false);
        had_any
    }

    /// Calls `visit` with the records, the stars and the unfinished rounds.
    pub fn describe_save(&self, mut visit: impl FnMut(Saved<'_>)) {
        self.progress.describe(&mut visit);
    }

    /// How many times this save has been erased. A copy with a lower count is from before the last
    /// time, and must not be merged in unless the player asks.
    pub fn erasures(&self) -> u32 {
        self.erasures
    }

    /// Forgets everything and leaves any round, for a host whose save has been erased or replaced.
    /// The count of [erasures](Self::erasures) becomes the one given.
    pub fn erase(&mut self, erasures: u32) {
        self.go_to_title();
        self.forget_everything(erasures);
    }

    pub(super) fn forget_everything(&mut self, erasures: u32) {
        self.erasures = erasures;
        self.progress.clear();
        self.load(self.active.id());
    }

    pub(crate) fn set_erasures(&mut self, erasures: u32) {
        self.erasures = erasures;
    }

    pub(crate) fn encode<'a>(&self, item: Item, buffer: &'a mut [u8; MAX_ITEM_BYTES]) -> &'a [u8] {
        self.progress.encode(item, buffer)
    }
}

//! From the map into a stage, and from its results onward.

use super::Console;
use super::bookmarks::Bookmark;
use super::ceremony::Ceremony;
use super::flow::Screen;
use super::map::Map;
use super::results::{Choice, Results};
use super::unlocks::Unlock;
use crate::games::common::stages::StageResult;
use crate::games::stages::{self, Stage};

impl Console {
    /// The one that is being played.
    pub(super) fn stage(&self) -> Option<Stage> {
        Stage::of_layout(self.current.id(), self.current_game().stage()?)
    }

    pub(super) fn start_stage(&mut self, stage: Stage) -> Screen {
        self.sound.stop_jingle();
        self.shared.is_scripted = self.script.is_some();
        self.current.game_mut().start_stage(stage.info().layout, &mut self.shared);
        Screen::Game
    }

    pub(super) fn show_map(&mut self, map: Map) -> Screen {
        self.current.game_mut().open();
        Screen::Map(map)
    }

    pub(super) fn tick_map(&mut self, mut map: Map) -> Screen {
        let (_, mut io, shared) = self.parts();
        if io.backed_out() {
            return Screen::Game;
        }
        if !map.tick(&shared.progress, &mut io) {
            return Screen::Map(map);
        }
        self.bookmarks.set(map.stage.info().game, Bookmark::Stage(map.stage));
        self.start_stage(map.stage)
    }

    /// Returns how many times running it has now been failed or given up.
    pub(super) fn note_failure(&mut self, stage: Stage) -> u8 {
        let count = match self.failures {
            Some((failed, count)) if failed == stage => count.saturating_add(1),
            _ => 1,
        };
        self.failures = Some((stage, count));
        count
    }

    pub(super) fn end_stage(&mut self, stage: Stage, result: StageResult) -> Screen {
        let failures = if result.is_finished() { 0 } else { self.note_failure(stage) };
        let progress = &mut self.shared.progress;
        let results = Results::new(
            stage,
            result,
            stage.goals(progress),
            stages::total_stars(progress),
            failures,
        );
        self.last_stars = Some(result.goals.stars());
        let is_demo = self.script.take().is_some();
        self.shared.is_scripted = false;
        if result.is_finished() && !is_demo {
            progress.goals[stage.index()].add(result.goals);
            self.bookmarks.set(stage.info().game, Bookmark::Stage(stage.next().unwrap_or(stage)));
        }
        Screen::Results(results)
    }

    pub(super) fn tick_results(&mut self, mut results: Results) -> Screen {
        let (current_game, mut io, shared) = self.parts();
        let choice = results.tick(&mut io);
        io.pad.spend_all();
        current_game.tick(&mut io, shared);
        match choice {
            Some(choice) => self.leave_results(results.stage, choice, results.stars_before),
            None => Screen::Results(results),
        }
    }

    pub(super) fn tick_ceremony(
        &mut self,
        mut ceremony: Ceremony,
        stage: Stage,
        choice: Choice,
    ) -> Screen {
        let mut worn = self.worn;
        let is_over = ceremony.tick(&mut worn, &mut self.parts().1);
        self.worn = worn;
        if is_over {
            self.leave_results(stage, choice, ceremony.unlock.info().stars)
        } else {
            Screen::Ceremony(ceremony, stage, choice)
        }
    }

    /// First comes a ceremony for each unlock that has been earned since the player had `stars`.
    fn leave_results(&mut self, stage: Stage, choice: Choice, stars: u32) -> Screen {
        let total = stages::total_stars(&self.shared.progress);
        if let Some(unlock) = Unlock::next_after(stars).filter(|next| next.info().stars <= total) {
            return Screen::Ceremony(Ceremony::new(unlock), stage, choice);
        }
        match choice {
            Choice::Again => self.start_stage(stage),
            Choice::Next => self.show_map(Map::after(stage)),
            Choice::Map => self.show_map(Map::at(stage)),
        }
    }
}

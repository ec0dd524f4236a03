//! Playing a round again from its presses, to check its score or to watch it.

use lob_stages::Stage;

use crate::console::active::Active;
use crate::console::round::Round;
use crate::games::common::{Game, Launch, Report};
use crate::games::hop::HopProgress;
use crate::input::recording::PressPlayer;
use crate::link::{Presses, StartFacts};
use crate::menu::Io;
use crate::settings::Settings;
use crate::sound::Sequencer;

#[derive(Clone, Copy)]
pub struct Rerun {
    player: PressPlayer,
    pub ticks: u32,
}

impl Rerun {
    /// Starts the round in `active`. `stage` is room to unpack its stage in.
    pub fn start(
        round: &Round,
        presses: &Presses<'_>,
        active: &mut Active,
        stage: &mut Option<Stage>,
    ) -> Option<Self> {
        let StartFacts { has_stand_in, is_saved, can_set_record, was_helped, carry_over } =
            presses.start_facts;
        active.current.load(round.game, &HopProgress::NONE);
        active.start(&Launch {
            has_stand_in,
            is_saved,
            can_set_record,
            was_helped,
            carry_over,
            ..Launch::new(round.kind(stage)?, round.course)
        });
        Some(Self {
            player: PressPlayer::new(presses.bytes, round.game.info().timed_buttons),
            ticks: 0,
        })
    }

    /// Plays a tick. Of the `settings`, those that shape play are taken from the presses.
    pub fn tick(
        &mut self,
        presses: &Presses<'_>,
        active: &mut Active,
        sound: &mut Sequencer,
        settings: Settings,
    ) -> Report {
        let mut recorded = self.player.before_tick(presses.bytes);
        if recorded.finishes_early {
            active.finish_run_round();
        }
        let settings = &mut Settings { cpu_speed: recorded.cpu_speed, ..settings };
        let report = active.tick(&mut Io { pad: &mut recorded.pad, sound, settings });
        self.player.after_tick(&recorded.pad);
        self.ticks += 1;
        report
    }
}

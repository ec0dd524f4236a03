//! A round being played: the match, the player's controls and the picture, kept in step.

use serde::Serialize;

use super::controls::Controls;
use super::game_match::Match;
use super::moves::{self, Moves, Replay};
use super::rules::{
    ArtilleryCommand, ArtilleryEvent, Battle, BattleFormat, BattlePhase, ELEVATIONS, Ending,
    FULL_CHARGE_MS, Fighter, Ground, TeamPlayer,
};
use super::screens::draft::Draft;
use super::view::ArtilleryView;
use crate::games::artillery::content::Kit;
use crate::games::common::{DrawHud, HAS_LINKS, Report};
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;

/// The winners celebrate for this long before the results cover them.
const CHEER_TICKS: u32 = 70;
/// A beaten rival has this long for its last line, unless A is pressed.
const LAST_LINE_TICKS: u32 = 260;
/// A hit that does this much damage freezes the battle for `HIT_STOP_TICKS`.
const HIT_STOP_DAMAGE: i32 = 10;
const HIT_STOP_TICKS: u8 = 5;
/// The hit that finishes a team is played at a third of the speed, for this many ticks.
const SLOW_TICKS: u8 = 75;
/// While a friend thinks, their turn is shown at this many ticks a frame.
const DAWDLING_PACE: usize = 12;
/// The most saved ticks to replay in one frame. A tick in which anything moves or walks counts as
/// eight. The limit leaves time for a last, slow tick, such as one with an explosion.
const CATCH_UP_TICKS: u32 = 48;

#[derive(Serialize)]
pub struct ArtilleryPlay {
    pub game_match: Match,
    /// The draft, while weapons are being picked.
    pub draft: Option<Draft>,
    /// Whether the console saves this round when the player leaves it.
    #[serde(skip)]
    pub is_saved: bool,
    /// The moves since the last checkpoint, if the round is saved.
    #[serde(skip)]
    pub moves: Moves,
    /// The position in `moves`, while a resumed round is catching up.
    #[serde(skip)]
    pub replay: Option<Replay>,
    /// The position in `moves`, while a turn of a match by link is being shown.
    #[serde(skip)]
    pub shown_turn: Option<Replay>,
    controls: Controls,
    ticks_over: u32,
    stopped_ticks: u8,
    slow_ticks: u8,
    /// Whether A was pressed to set a shot off, in a tick that was skipped.
    is_set_off_waiting: bool,
}

impl ArtilleryPlay {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            is_saved: false,
            draft: None,
            game_match: Match::empty(),
            moves: Moves::default(),
            replay: None,
            shown_turn: None,
            controls: Controls::default(),
            ticks_over: 0,
            stopped_ticks: 0,
            slow_ticks: 0,
            is_set_off_waiting: false,
        }
    }

    /// Opens the draft, if the battle's preset has one.
    pub fn open_draft(&mut self) {
        let has_draft = self.battle().preset.info().kit == Kit::Draft;
        self.draft = has_draft.then(|| Draft::new(self.battle()));
    }

    pub fn battle(&self) -> &Battle {
        &self.game_match.battle
    }

    /// Whether the round is a puzzle that is played from one spot, where a new try keeps the last aim.
    fn keeps_aim(&self) -> bool {
        let stage = self.battle().stage();
        stage.is_some_and(|stage| {
            stage.rival.is_none() && stage.mark_ms.is_none() && !stage.can_walk
        })
    }

    /// The aim and the charge to keep for another try, or 0. From the lowest bit up: a 1, whether the
    /// fighter faces left, eight bits of elevation, and the last charge plus one.
    pub fn packed_aim(&self) -> u32 {
        let Fighter { facing, elevation, last_charge_ms, .. } = *self.battle().fighter();
        let charge = last_charge_ms.map_or(0, |ms| ms + 1);
        let aim = 1 | u32::from(facing < 0) << 1 | u32::from(elevation as u8) << 2 | charge << 10;
        if self.keeps_aim() { aim } else { 0 }
    }

    pub fn restore_aim(&mut self, aim: u32) {
        if aim == 0 || !self.keeps_aim() {
            return;
        }
        let battle = &mut self.game_match.battle;
        let fighter = &mut battle.world.fighters[battle.active];
        fighter.facing = if aim & 2 == 0 { 1 } else { -1 };
        fighter.elevation =
            i32::from((aim >> 2) as i8).clamp(*ELEVATIONS.start(), *ELEVATIONS.end());
        fighter.last_charge_ms = (aim >> 10).checked_sub(1).map(|ms| ms.min(FULL_CHARGE_MS));
    }

    /// Returns the ending and the ticks for which the results have been shown, once they are
    /// showing.
    pub fn shown_ending(&self) -> Option<(Ending, u32)> {
        let BattlePhase::Over(ending) = self.battle().phase else { return None };
        let wait = match ending {
            Ending::Stage(result) if result.is_finished() && self.battle().rival().is_some() => {
                // A run has six rivals or so, and is long enough already.
                if self.battle().perks.is_some() { LAST_LINE_TICKS / 2 } else { LAST_LINE_TICKS }
            }
            Ending::Stage(_) => CHEER_TICKS / 2,
            _ => CHEER_TICKS,
        };
        Some((ending, self.ticks_over.checked_sub(wait)?))
    }

    /// Replays as many of the saved moves as a frame has time for.
    #[inline(never)]
    pub fn catch_up(&mut self, ground: &mut Ground) {
        let mut work = 0;
        while let Some(replay) = &mut self.replay
            && work < CATCH_UP_TICKS
        {
            let Some(command) = replay.next(&self.moves) else {
                self.replay = None;
                break;
            };
            let feet = self.game_match.battle.fighter().feet;
            let events = self.game_match.tick(ground, command);
            let has_walked = self.battle().fighter().feet != feet;
            let has_dug = events.iter().any(|event| {
                matches!(
                    event,
                    ArtilleryEvent::Blast { .. }
                        | ArtilleryEvent::Built { .. }
                        | ArtilleryEvent::Sailed { .. }
                )
            });
            work += match self.battle().world.is_still() && !has_walked {
                _ if has_dug || self.game_match.cpu.is_thinking() => CATCH_UP_TICKS,
                true => 1,
                false => 8,
            };
        }
    }

    pub fn tick_draft(&mut self, io: &mut Io<'_>) -> Report {
        let Some(draft) = &mut self.draft else { return Report::default() };
        if io.backed_out() {
            return Report { has_quit: true, ..Report::default() };
        }
        let has_picked = draft.tick(&mut self.game_match.battle, io);
        self.draft.take_if(|draft| draft.is_over());
        Report { wants_checkpoint: has_picked, must_save: has_picked, ..Report::default() }
    }

    pub fn tick(
        &mut self,
        ground: &mut Ground,
        view: &mut ArtilleryView,
        io: &mut Io<'_>,
    ) -> Report {
        let mut report = Report::default();
        let mut command = match self.shown_turn {
            Some(_) => ArtilleryCommand::default(),
            None => self.controls.command(&self.game_match.battle, io),
        };
        if self.ticks_over > CHEER_TICKS / 2
            && self.battle().rival().is_some()
            && io.pad.pressed(Button::A)
        {
            self.ticks_over = self.ticks_over.max(LAST_LINE_TICKS);
        }
        command.set_off |= core::mem::take(&mut self.is_set_off_waiting);
        if self.skips_tick(io) {
            self.is_set_off_waiting = command.set_off;
            return report;
        }
        for _ in 0..self.ticks_per_frame(command, io) {
            let strength = self.total_strength();
            let standing = self.battle().teams_standing();
            let mut effective = moves::effective(command, self.battle());
            if let Some(replay) = self.shown_turn.as_mut().filter(|_| HAS_LINKS) {
                let shown = replay.next(&self.moves);
                // Moves that stop before the shot are not a whole turn, and there is no more to show.
                let is_waiting = matches!(
                    self.game_match.battle.phase,
                    BattlePhase::Intro(_) | BattlePhase::Aim
                );
                report.has_turn_ended |= shown.is_none() && is_waiting;
                effective = replay.with_charge(shown.unwrap_or_default());
            }
            report.has_moved |= effective
                != ArtilleryCommand { ready: effective.ready, ..ArtilleryCommand::default() };
            if self.is_saved {
                effective = self.moves.record(effective);
            }
            let is_first_team = self.battle().fighter().team == 0;
            let was_aiming = self.battle().phase == BattlePhase::Aim;
            let events = self.game_match.tick(ground, effective);
            // A run counts every turn, so one that is passed or lost must not be had back either.
            let has_spent_turn = was_aiming && self.battle().phase != BattlePhase::Aim;
            report.must_save |=
                self.battle().perks.is_some() && (has_spent_turn || effective.set_off);
            report.must_save |=
                events.iter().any(|event| matches!(event, ArtilleryEvent::Fired(_)));
            let Match { battle, cpu } = &mut self.game_match;
            view.tick(battle, ground, &events, &self.controls, &mut cpu.scratch, io);
            let battle = &self.game_match.battle;
            if matches!(battle.phase, BattlePhase::Over(_)) {
                self.ticks_over = self.ticks_over.saturating_add(1);
            }
            if battle.phase == BattlePhase::Action {
                if battle.teams_standing() < standing && battle.format != BattleFormat::Range {
                    self.slow_ticks = SLOW_TICKS;
                }
                if strength - self.total_strength() >= HIT_STOP_DAMAGE {
                    self.stopped_ticks = HIT_STOP_TICKS;
                }
            }
            if events
                .iter()
                .any(|event| matches!(event, ArtilleryEvent::TurnBegan | ArtilleryEvent::Ended(_)))
            {
                self.slow_ticks = 0;
                report.has_turn_ended = true;
                report.split = is_first_team.then(|| battle.running_score());
                break;
            }
            // Thinking and digging are never hurried: a tick's worth is all that a frame has room for.
            let has_blast =
                events.iter().any(|event| matches!(event, ArtilleryEvent::Blast { .. }));
            if has_blast
                || self.game_match.cpu.is_thinking()
                || self.ticks_per_frame(command, io) == 1
            {
                break;
            }
        }
        // A battle that is over has no checkpoint. Its moves lead to its end.
        if self.is_saved
            && !matches!(self.battle().phase, BattlePhase::Over(_))
            && (report.has_turn_ended
                || self.moves.needs_checkpoint() && self.is_waiting_for_person())
        {
            self.moves.clear();
            report.wants_checkpoint = true;
            report.must_save |= report.has_turn_ended;
        }
        report.must_save &= self.is_saved;
        report
    }

    /// Whether all is still, and a person has yet to shoot.
    fn is_waiting_for_person(&self) -> bool {
        let battle = self.battle();
        battle.team().player == TeamPlayer::Person
            && battle.is_aiming(battle.active)
            && battle.world.is_still()
    }

    fn total_strength(&self) -> i32 {
        self.battle().world.fighters.iter().map(Fighter::strength).sum()
    }

    /// Whether this tick is lost to a hit stop or to slow motion.
    fn skips_tick(&mut self, io: &Io<'_>) -> bool {
        if io.pad.is_down(Button::A) || self.battle().phase == BattlePhase::Aim {
            self.slow_ticks = 0;
        }
        if self.stopped_ticks > 0 {
            self.stopped_ticks -= 1;
            return true;
        }
        self.slow_ticks = self.slow_ticks.saturating_sub(1);
        !self.slow_ticks.is_multiple_of(3)
    }

    /// Returns how many ticks to play in this frame. Holding A hurries a CPU's turn, or a shot that
    /// needs no more input.
    fn ticks_per_frame(&self, command: ArtilleryCommand, io: &Io<'_>) -> usize {
        let battle = self.battle();
        match (battle.team().player, battle.phase) {
            (_, BattlePhase::Over(_)) => 1,
            (TeamPlayer::Cpu(_), _) => io.cpu_pace(),
            (_, BattlePhase::Intro(_) | BattlePhase::Aim)
                if self.shown_turn.is_some_and(|replay| replay.is_dawdling()) =>
            {
                DAWDLING_PACE
            }
            (_, BattlePhase::Action | BattlePhase::Aftermath(_))
                if io.pad.is_down(Button::A)
                    && command == ArtilleryCommand::default()
                    && battle.world.armed_shot().is_none() =>
            {
                io.cpu_pace()
            }
            _ => 1,
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        ground: &Ground,
        view: &ArtilleryView,
        console_hud: DrawHud<'_>,
    ) {
        view.draw(canvas, self.battle(), ground, &self.controls, console_hud);
    }
}

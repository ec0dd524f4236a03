//! Playing a whole run through the buttons: the pages here, and each round by the game's own player.

use lob_core::inspect::run::{self, Pages, Pick, RunState, RunStep, best_pick};
use lob_core::inspect::{self, Random};
use lob_core::{Button, Console, Edge, GameId, RunOutcome, Start};

use crate::players;
use crate::rig::{Rig, TAP_MS};

/// How long a person takes to read each page.
const CHOICE_MS: u32 = 2500;
const PAYOUT_MS: u32 = 1500;
const OFFER_MS: u32 = 5000;
/// The risky round is taken if the last round's score was this many times its target.
const CONFIDENCE: u32 = 2;

/// How a player takes perks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picking {
    /// Takes what suits its build, and buys a new offer if nothing does.
    Suited,
    /// Takes any perk, in the place of any other.
    Random,
    /// Keeps only its character's perk.
    Never,
}

/// How a player plays its rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skill {
    /// As the ordinary player of the tours.
    Ordinary,
    /// As the skilled one.
    Skilled,
    /// Never aims, and goes round three holds of A.
    Blind {
        /// The middle one's length.
        ms: u32,
        /// How much shorter the first is, and how much longer the last.
        step_ms: u32,
    },
}

/// Who plays a run, and which one.
#[derive(Clone, Copy, Debug)]
pub struct RunPlayer {
    /// The run's game.
    pub game: GameId,
    /// How it plays its rounds.
    pub skill: Skill,
    /// How it takes perks.
    pub picking: Picking,
    /// The run's rank, from 1.
    pub rank: u8,
}

/// How much of a run is played.
#[derive(Clone, Copy)]
enum Length {
    Whole,
    Survey,
    Rounds(usize),
}

/// One round, as it was played.
pub struct PlayedRound {
    /// The round, from 0.
    pub round: u8,
    /// The name of its idea or its boss.
    pub name: &'static str,
    /// Whether it was the risky choice.
    pub is_risky: bool,
    /// What it scored.
    pub score: u32,
    /// What it had to score.
    pub target: u32,
    /// The perks that it was played with.
    pub perks: Vec<&'static str>,
}

/// A run, as it was played.
pub struct PlayedRun {
    /// Whether the last boss was beaten.
    pub is_won: bool,
    /// How long it took, with the time to read its pages.
    pub minutes: f32,
    /// The perks that were held at the end.
    pub perks: Vec<&'static str>,
    /// Its rounds, in order.
    pub rounds: Vec<PlayedRound>,
}

fn scene(rig: &Rig) -> (&RunState, &Pages) {
    inspect::run(rig.console()).expect("a run has been started")
}

fn perks(rig: &Rig) -> Vec<&'static str> {
    rig.console().run().map_or(Vec::new(), |run| run.perks.into_iter().flatten().collect())
}

/// A console at the start of a run. The seed also picks the character, so that all take turns.
pub fn console_in_run(game: GameId, rank: u8, seed: u64) -> Box<Console> {
    let mut console = Box::new(Console::new(seed));
    console.set_course(run::course(seed, rank, seed as usize % run::CHARACTERS));
    console.play_from(game, Start::Mode("run")).expect("every game has a run");
    console
}

/// The saved items of a run that is about to choose this round, with these perks. Rounds count from
/// 0, and it cannot be the first.
pub fn saved_run(game: GameId, seed: u64, round: u8, perks: &[&str]) -> Vec<Vec<u8>> {
    const PREFERENCES_KEY: u8 = 1;
    let mut rig = Rig::on(console_in_run(game, 1, seed));
    // A run is saved when a press changes it, so this skips the offer before the round.
    rig.edit_run(|state| {
        state.skip_to(round, perks);
        state.round -= 1;
        state.step = RunStep::Offer { payout: Default::default(), new_offers: 0 };
    });
    rig.wait(OFFER_MS);
    shop(&mut rig, 2);
    let mut items = Vec::new();
    rig.console().export(|item| items.push(item.to_vec()));
    // They would move the title's cursor to this game.
    items.retain(|item| item[0] != PREFERENCES_KEY);
    items
}

impl RunPlayer {
    /// Plays the run of this seed.
    pub fn play(self, seed: u64) -> PlayedRun {
        self.play_on(&mut Rig::on(console_in_run(self.game, self.rank, seed)), seed, Length::Whole)
    }

    /// Plays all twelve rounds, as if every target were met. Targets are tuned from this.
    pub fn survey(self, seed: u64) -> PlayedRun {
        self.play_on(&mut Rig::on(console_in_run(self.game, self.rank, seed)), seed, Length::Survey)
    }

    /// Makes some presses that lead to a run's choice of round, and plays so many rounds from there.
    /// Returns every press, and the time at the end.
    pub fn record(
        self,
        console: Box<Console>,
        lead_up: impl Iterator<Item = Edge>,
        rounds: usize,
    ) -> (Vec<Edge>, u64) {
        let mut rig = Rig::on(console);
        for edge in lead_up {
            rig.wait((edge.at_ms - rig.now_ms()) as u32);
            rig.set(edge.button, edge.down);
        }
        rig.wait(TAP_MS);
        self.play_on(&mut rig, 0, Length::Rounds(rounds));
        let end_ms = rig.now_ms();
        (rig.edges, end_ms)
    }

    fn play_on(self, rig: &mut Rig, seed: u64, length: Length) -> PlayedRun {
        let random = &mut Random::new(seed);
        let mut rounds: Vec<PlayedRound> = Vec::new();
        while !rig.has_results() {
            rig.wait(CHOICE_MS);
            let last_score = rounds.last().map_or(0, |round| round.score);
            let risky = scene(rig).1.rounds.get(1);
            let is_risky = risky.is_some_and(|risky| last_score >= CONFIDENCE * risky.terms.target);
            rounds.push(self.play_round(rig, is_risky, random));
            match length {
                Length::Rounds(count) if rounds.len() == count => break,
                Length::Survey if rounds.len() == run::ROUNDS => break,
                Length::Survey => rig.edit_run(forgive),
                _ => {}
            }
            if !rig.has_results() {
                rig.wait(PAYOUT_MS);
                rig.tap(Button::A);
                self.answer_offer(rig, random);
            }
        }
        PlayedRun {
            is_won: rig.console().run().is_some_and(|run| run.outcome == RunOutcome::Won),
            minutes: rig.now_ms() as f32 / 60_000.0,
            perks: perks(rig),
            rounds,
        }
    }

    /// Chooses a round on the page that is up, and plays it.
    pub(crate) fn play_round(
        self,
        rig: &mut Rig,
        is_risky: bool,
        random: &mut Random,
    ) -> PlayedRound {
        let (state, pages) = scene(rig);
        let planned = pages.rounds[usize::from(is_risky)];
        let idea = planned.plan.idea.map(|idea| (state.rules().idea)(idea).name);
        let name = idea.or(pages.boss_name()).unwrap_or_default();
        let (round, score_before, perks) = (state.round, state.score, perks(rig));
        rig.step(Button::Up, Button::Down, is_risky.into());
        rig.tap(Button::A);
        match self.skill {
            Skill::Ordinary => (players(self.game).play_ordinary)(rig, random),
            Skill::Skilled => (players(self.game).play_skilled)(rig, random),
            Skill::Blind { ms, step_ms } => {
                for ms in [ms - step_ms, ms, ms + step_ms].into_iter().cycle() {
                    if !rig.ready() {
                        break;
                    }
                    rig.hold(Button::A, ms);
                }
            }
        }
        let score = scene(rig).0.score - score_before;
        PlayedRound { round, name, is_risky, score, target: planned.terms.target, perks }
    }

    fn answer_offer(self, rig: &mut Rig, random: &mut Random) {
        rig.wait(OFFER_MS);
        let state = scene(rig).0;
        if state.hearts == 1 && state.can_buy_heart() {
            shop(rig, 1);
        }
        let pick = match self.picking {
            Picking::Never => None,
            Picking::Random => {
                let (state, pages) = scene(rig);
                let mut below = |count: usize| random.between(0, count as i32 - 1) as usize;
                Some(Pick {
                    position: below(pages.offered.len()),
                    slot: below(state.perks.capacity()),
                })
            }
            Picking::Suited => {
                while wants_new_offer(rig) {
                    shop(rig, 0);
                    rig.wait(OFFER_MS / 2);
                }
                best_pick(scene(rig).0)
            }
        };
        let Some(Pick { position, slot }) = pick else { return shop(rig, 2) };
        rig.step(Button::Up, Button::Down, position as i32 - scene(rig).1.row as i32);
        rig.tap(Button::A);
        if let Some(view) = scene(rig).1.build_view {
            rig.wait(OFFER_MS / 2);
            rig.step(Button::Left, Button::Right, slot as i32 - view.slot as i32);
            rig.tap(Button::A);
        }
    }
}

/// Makes it as if the round that has just ended had met its target.
fn forgive(state: &mut RunState) {
    state.hearts = 3;
    if let RunStep::Paid(payout) = &mut state.step {
        payout.target = payout.target.min(payout.score);
    }
}

/// Whether nothing on offer adds to the family that the player has most of, and it can spare the coins.
fn wants_new_offer(rig: &Rig) -> bool {
    let (state, pages) = scene(rig);
    let counts = state.family_counts();
    let most = counts.into_iter().max().unwrap_or(0);
    let suits = |&index: &u8| counts[state.family_of(index)] == most;
    matches!(state.step, RunStep::Offer { .. })
        && state.can_buy_offer()
        && state.hearts > 1
        && (2..state.perks.capacity()).contains(&most)
        && !pages.offered.iter().any(suits)
}

/// Chooses the shop's item in this column.
fn shop(rig: &mut Rig, column: i32) {
    let pages = scene(rig).1;
    let (down, across) =
        (pages.offered.len() as i32 - pages.row as i32, column - pages.shop_column as i32);
    rig.step(Button::Up, Button::Down, down);
    rig.step(Button::Left, Button::Right, across);
    rig.tap(Button::A);
}

/// The ordinary player's score in one round of the second act, with these perks and no others.
pub fn round_score(game: GameId, perks: &[&str], seed: u64) -> u32 {
    let mut rig = Rig::on(console_in_run(game, 1, seed));
    rig.edit_run(|state| state.skip_to(4 + (seed % 3) as u8, perks));
    rig.wait(CHOICE_MS);
    let player = RunPlayer { game, skill: Skill::Ordinary, picking: Picking::Never, rank: 1 };
    player.play_round(&mut rig, false, &mut Random::new(seed)).score
}

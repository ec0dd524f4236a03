//! A friend's finished round: checking it, watching it, and playing against it.

use core::cmp::{Ordering, Reverse};
use core::fmt::Write;

use super::LinkScreen;
use super::rerun::Rerun;
use crate::clock::TICKS_PER_SECOND;
use crate::console::active::Active;
use crate::console::attempt::{Attempt, RoundRequest, Standing};
use crate::console::daily::{daily_round, date_of};
use crate::console::flow::Screen;
use crate::console::ghost::{Ghost, Splits};
use crate::console::lobby::LobbyCursor;
use crate::console::round::{Playable, Round};
use crate::console::trace::{can_be_challenge, final_score, is_timed};
use crate::console::{Console, RULES};
use crate::games::GameId;
use crate::games::common::ghost::GhostName;
use crate::games::common::{Choices, CourseCode, CourseSeed, Game};
use crate::games::hop::HopProgress;
use crate::graphics::{Label, label, seconds};
use crate::initials::Initials;
use crate::input::Button;
use crate::input::recording::MAX_RECORDED_TICKS;
use crate::link::{Challenge, FinalScore, LinkBytes, LinkError, Presses, StartFacts};
use crate::settings::Settings;
use crate::sound::{self, Sequencer};

/// A watched round goes on for this long after it is decided.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Holding A plays this many ticks of a watched round in a frame.
const HURRIED_PACE: usize = 4;

/// How far a challenge's score can be believed.
#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    /// Its presses have been played, and give it.
    Played,
    Claimed,
    /// Only an earlier release's engine can play its presses.
    EarlierRules,
}

/// A challenge that has been checked.
pub struct OpenChallenge {
    pub round: Round,
    pub final_score: FinalScore,
    pub was_helped: bool,
    pub proof: Proof,
    /// It has no splits unless the presses have been played.
    pub ghost: Ghost,
    start_facts: StartFacts,
    ticks: u32,
    presses: LinkBytes,
}

impl OpenChallenge {
    pub fn check(rules: u32, challenge: &Challenge<'_>) -> Result<Self, LinkError> {
        let scratch = &mut Active::new();
        let presses = challenge.presses;
        let is_cpu = presses.is_some_and(|presses| presses.start_facts.has_stand_in);
        let name =
            if is_cpu { GhostName::Cpu } else { GhostName::Friend(challenge.initials.to_ascii()) };
        let mut open = Self {
            was_helped: challenge.was_helped,
            proof: if rules < RULES { Proof::EarlierRules } else { Proof::Claimed },
            ..Self::claimed(round_of(challenge, scratch)?, name, challenge.final_score)
        };
        if let Some(presses) = presses.filter(|_| rules == RULES) {
            open.play_through(&presses, scratch)?;
        }
        Ok(open)
    }

    fn claimed(round: Round, name: GhostName, final_score: FinalScore) -> Self {
        Self {
            round,
            final_score,
            was_helped: false,
            proof: Proof::Claimed,
            ghost: Ghost { name, splits: Splits::new() },
            start_facts: StartFacts::PLAIN,
            ticks: 0,
            presses: LinkBytes::new(),
        }
    }

    /// Plays the presses with no picture, for their score and their splits.
    fn play_through(&mut self, presses: &Presses<'_>, game: &mut Active) -> Result<(), LinkError> {
        let rerun = Rerun::start(&self.round, presses, game, &mut None);
        let mut rerun =
            rerun.filter(|_| presses.ticks <= MAX_RECORDED_TICKS).ok_or(LinkError::Damaged)?;
        let sound = &mut Sequencer::new();
        while rerun.ticks < presses.ticks && game.result().is_none() {
            let report = rerun.tick(presses, game, sound, Settings::DEFAULT);
            report.split.into_iter().for_each(|split| _ = self.ghost.splits.push(split));
            self.was_helped |= game.status().is_some_and(|status| status.was_helped);
        }
        let played =
            game.result().and_then(|result| final_score(&self.round, result, game.stage_report()));
        if played != Some(self.final_score) {
            return Err(LinkError::WrongScore);
        }
        self.proof = Proof::Played;
        self.start_facts = presses.start_facts;
        self.ticks = rerun.ticks;
        self.presses = LinkBytes::from_slice(presses.bytes).map_err(|_| LinkError::Damaged)?;
        Ok(())
    }

    fn presses(&self) -> Presses<'_> {
        Presses { start_facts: self.start_facts, ticks: self.ticks, bytes: &self.presses }
    }

    /// The figure that decides a challenge, unless it is a tie.
    pub fn headline(&self, final_score: FinalScore) -> Label {
        match is_timed(&self.round) {
            true => seconds(final_score.ticks),
            false => label!("{}", final_score.score),
        }
    }
}

/// The round that a challenge names. `scratch` is room to load its game in.
fn round_of(challenge: &Challenge<'_>, scratch: &mut Active) -> Result<Round, LinkError> {
    // A later release may add a game, a mode or a stage without changing the rules.
    let game = GameId::from_name(challenge.game).ok_or(LinkError::Newer)?;
    let playable =
        Playable::find(game, challenge.is_stage, challenge.id).ok_or(LinkError::Newer)?;
    let seed = CourseSeed::from_number(challenge.seed).ok_or(LinkError::Damaged)?;
    let choices = Choices::from_number(challenge.choices).ok_or(LinkError::Damaged)?;
    let mut round = Round { game, playable, course: CourseCode { seed, choices } };
    scratch.current.load(game, &HopProgress::NONE);
    match playable {
        _ if round.is_daily() => {
            round = daily_round(game, date_of(&round).ok_or(LinkError::Damaged)?)
        }
        Playable::Mode(mode) => round.course.choices = scratch.choices_in(mode, choices),
        Playable::Stage(stage) if !stage.info().has_rival => round.course = CourseCode::ZERO,
        Playable::Stage(_) | Playable::HostStage => {}
    }
    can_be_challenge(&round).then_some(round).ok_or(LinkError::Damaged)
}

impl Console {
    pub(super) fn open_challenge(&self) -> Option<&OpenChallenge> {
        self.links.get()?.challenge.as_ref()
    }

    /// The challenge that a round answers, if it does.
    fn challenge_for(&self, round: &Round) -> Option<&OpenChallenge> {
        self.open_challenge().filter(|challenge| challenge.round == *round)
    }

    /// `None` unless the round answers a challenge. Then it is the friend's ghost, if there is one.
    pub(in crate::console) fn friends_ghost(&self, round: &Round) -> Option<Option<Ghost>> {
        let ghost = &self.challenge_for(round)?.ghost;
        Some((!ghost.splits.is_empty()).then(|| ghost.clone()))
    }

    /// The friend whose challenge a round answers, and their score.
    pub(in crate::console) fn friend_to_beat(
        &self,
        round: &Round,
    ) -> Option<(Initials, FinalScore)> {
        let challenge = self.challenge_for(round)?;
        let GhostName::Friend(ascii) = challenge.ghost.name else { return None };
        Some((Initials::from_ascii(ascii)?, challenge.final_score))
    }

    /// Brings back the challenge that a continued round answers. Only its score was saved, so it has no ghost.
    pub(in crate::console) fn reopen_challenge(&mut self, attempt: &Attempt) {
        let is_open = self.challenge_for(&attempt.round).is_some();
        let (Some((initials, final_score)), Some(links), false) =
            (attempt.friend, self.links.get_mut(), is_open)
        else {
            return;
        };
        let name = GhostName::Friend(initials.to_ascii());
        let challenge =
            links.challenge.insert(OpenChallenge::claimed(attempt.round, name, final_score));
        let words = label!("To beat: {name}'s {}", challenge.headline(final_score));
        self.announce(&words, 3);
    }

    /// A new try at the challenge that `round` answers, if it does.
    pub(in crate::console) fn challenge_request(&self, round: &Round) -> Option<RoundRequest> {
        let round = self.challenge_for(round)?.round;
        Some(match round.playable {
            _ if round.is_daily() => self.daily_request(date_of(&round)),
            Playable::Stage(_) => RoundRequest { round, standing: Standing::FirstTry },
            _ => RoundRequest { round, standing: Standing::Practice },
        })
    }

    pub(super) fn show_challenge(&mut self, challenge: OpenChallenge) -> Screen {
        let Round { game, playable, .. } = challenge.round;
        self.load(game);
        self.lobby_cursor = LobbyCursor::at(game, playable);
        self.links.get_mut().into_iter().zip([challenge]).for_each(|(links, challenge)| {
            links.challenge = Some(challenge);
        });
        Screen::Link(LinkScreen::Challenge)
    }

    pub(super) fn tick_challenge(&mut self) -> Screen {
        let Some(&OpenChallenge { round, proof, .. }) = self.open_challenge() else {
            return Screen::Lobby;
        };
        let mut io = self.io();
        if io.confirmed() {
            self.challenge_request(&round).map_or(Screen::Lobby, |request| self.request(request))
        } else if io.backed_out() {
            self.go_to_title()
        } else if proof == Proof::Played && io.take(Button::X, &sound::CONFIRM) {
            let Some(links) = self.links.get_mut() else { return Screen::Lobby };
            links.rerun = links.challenge.as_ref().and_then(|challenge| {
                Rerun::start(&round, &challenge.presses(), &mut self.active, &mut self.stage)
            });
            Screen::Link(LinkScreen::WatchingChallenge)
        } else {
            Screen::Link(LinkScreen::Challenge)
        }
    }

    pub(super) fn tick_watching_challenge(&mut self) -> Screen {
        let has_left = self.io().backed_out();
        let pace = if self.pad.is_down(Button::A) { HURRIED_PACE } else { 1 };
        let settings = self.progress.preferences.values.settings;
        let Some(super::Links { challenge: Some(challenge), rerun: Some(rerun), .. }) =
            self.links.get_mut()
        else {
            return Screen::Lobby;
        };
        for _ in 0..pace {
            rerun.tick(&challenge.presses(), &mut self.active, &mut self.sound, settings);
        }
        if has_left || rerun.ticks >= challenge.ticks + LINGER_TICKS {
            self.guard_results();
            return Screen::Link(LinkScreen::Challenge);
        }
        Screen::Link(LinkScreen::WatchingChallenge)
    }

    /// Says how a finished round compares with the challenge that it answers, if it does.
    pub(in crate::console) fn announce_verdict(&mut self) {
        let Some(attempt) = self.attempt else { return };
        let Some(challenge) = self.challenge_for(&attempt.round) else { return };
        let (name, theirs) = (challenge.ghost.name, challenge.final_score);
        let Some(own) = attempt.final_score else {
            return self
                .announce(&label!("Still to beat: {name}'s {}", challenge.headline(theirs)), 4);
        };
        let merit = |result: FinalScore| (result.score, Reverse(result.ticks));
        let mut words = heapless::String::<96>::new();
        _ = match merit(own).cmp(&merit(theirs)) {
            Ordering::Greater => write!(words, "You beat {name}! Send it back."),
            Ordering::Equal => write!(words, "A dead heat with {name}."),
            Ordering::Less => write!(words, "{name} is still ahead."),
        };
        let is_by_time = own.score == theirs.score && own.ticks != theirs.ticks;
        let [own, theirs] = [own, theirs].map(|result| match is_by_time {
            true => seconds(result.ticks),
            false => challenge.headline(result),
        });
        _ = write!(words, "\nYou: {own}   {name}: {theirs}");
        self.announce(&words, 6);
    }
}

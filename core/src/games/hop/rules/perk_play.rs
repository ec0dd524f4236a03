//! A run's part in a round: telling the scorer what each jump does, and doing what its perks ask.

use serde::Serialize;

use super::{Assist, Band, Course, HopEvent, Hopper, HopperMotion, JumpAids, Landing, Leap};
use crate::games::common::scorer::Scorer;
use crate::games::hop::content::perks::{HopCue, HopTrick, PERKS};

const COIN_POINTS: u32 = 15;
/// Each perfect in a row after the first adds to the multiplier, for up to this many.
const MAX_STREAK: u32 = 5;
/// A jump of this many pixels has no length to speak of.
const SHORT_JUMP: f32 = 100.0;
/// So many of the course's coins make one that the run can spend.
const COINS_PER_RUN_COIN: u8 = 4;
/// The most bounces in one jump. Any more are dropped, so every jump ends.
const MAX_BOUNCES: u8 = 5;
const ROCKET_BOUNCES: u8 = 3;

#[derive(Clone, Debug, Serialize)]
pub struct HopPerks {
    pub scorer: Scorer,
    /// The course's coins that have been taken.
    pub coins: u8,
    /// The bounces that the present jump has earned, and how many of them have begun.
    bounces: u8,
    bounces_begun: u8,
    pub has_rocket: bool,
}

impl HopPerks {
    pub fn new(scorer: &Scorer, hopper: &mut Hopper) -> Self {
        let mut scorer = scorer.clone();
        scorer.notify(PERKS, HopCue::RoundBegan, 1);
        let mut aids = JumpAids::NONE;
        scorer.ready_shot(PERKS, |trick| aids.add(trick));
        hopper.stance.platform.aids = aids;
        Self { scorer, coins: 0, bounces: 0, bounces_begun: 0, has_rocket: false }
    }

    /// Whether the hopper is about to bounce on, and so is not the player's to move.
    pub fn is_bouncing(&self) -> bool {
        self.bounces_begun < self.bounces
    }

    /// Follows a tick of the hopper, which was `before` until then.
    pub fn tick(
        &mut self,
        before: &Hopper,
        event: &mut Option<HopEvent>,
        hopper: &mut Hopper,
        course: &Course,
    ) {
        match (event, before.motion) {
            (
                Some(HopEvent::Landed(landing)),
                HopperMotion::Flying(leap, _) | HopperMotion::Sliding(leap, _),
            ) => {
                if leap.assist == Some(Assist::Bounce) {
                    // A bounce is not the player's doing, so it leaves their streak alone.
                    hopper.stance.combo = before.stance.combo;
                }
                self.score_landing(landing, &leap, hopper);
                if hopper.stance.index == course.jumps() {
                    self.end_jump(hopper);
                    self.scorer.pay_spare_shots();
                } else if !self.is_bouncing() {
                    self.end_jump(hopper);
                }
            }
            // A fall that a shield catches costs no jump.
            (Some(HopEvent::Missed(_)), _) if !hopper.has_shield => {
                self.cue(HopCue::Fell, 1, hopper);
                self.scorer.end_shot();
            }
            (None, HopperMotion::Standing) if self.is_bouncing() => {
                self.bounces_begun += 1;
                hopper.bounce(hopper.target(course));
            }
            _ => {}
        }
    }

    fn cue(&mut self, cue: HopCue, amount: u32, hopper: &mut Hopper) {
        for trick in self.scorer.notify(PERKS, cue, amount) {
            match trick {
                HopTrick::Bounce => self.bounces = (self.bounces + 1).min(MAX_BOUNCES),
                HopTrick::Rocket => {
                    self.bounces = (self.bounces + ROCKET_BOUNCES).min(MAX_BOUNCES);
                    self.has_rocket = true;
                }
                HopTrick::WidenNext => hopper.gifts.is_wider = true,
                HopTrick::CoinOnNext => hopper.gifts.has_coin = true,
                HopTrick::RingOnNext => hopper.gifts.has_ring = true,
                HopTrick::Shield => hopper.has_shield = true,
                _ => {}
            }
        }
    }

    fn score_landing(&mut self, landing: &mut Landing, leap: &Leap, hopper: &mut Hopper) {
        let points = match landing.band {
            Band::Perfect => 20,
            Band::Good => 10,
            Band::Normal => 5,
        };
        landing.points =
            points + leap.line.target.bonus + COIN_POINTS * u32::from(landing.took_coin);
        self.scorer.add_points(landing.points);
        if leap.assist == Some(Assist::Bounce) {
            self.scorer.add_multiplier(1);
            self.cue(HopCue::Bounced, 1, hopper);
        } else {
            self.cue_own_landing(landing.band, leap, hopper);
        }
        if landing.took_coin {
            self.coins = self.coins.saturating_add(1);
            self.scorer.sheet.coins = self.coins / COINS_PER_RUN_COIN;
            self.scorer.flash(PERKS, HopTrick::ReachCoins);
            self.cue(HopCue::Coin, 1, hopper);
        }
    }

    fn cue_own_landing(&mut self, band: Band, leap: &Leap, hopper: &mut Hopper) {
        let is_perfect = band == Band::Perfect;
        let streak = if is_perfect { hopper.stance.combo.min(MAX_STREAK) } else { 0 };
        self.scorer.add_multiplier(streak.saturating_sub(1));
        match leap.assist {
            Some(Assist::Glide) => self.scorer.flash(PERKS, HopTrick::Glide),
            Some(Assist::Brake) => self.scorer.flash(PERKS, HopTrick::Brake),
            _ if is_perfect => self.scorer.flash(PERKS, HopTrick::Pull),
            _ => {}
        }
        let is_short = leap.reach < leap.line.distance;
        let amounts = [
            (HopCue::Landed, 1),
            (HopCue::Perfect, is_perfect.into()),
            (HopCue::Inner, (band != Band::Normal).into()),
            (HopCue::Short, is_short.into()),
            (HopCue::Long, (!is_short).into()),
            (HopCue::Streak, streak),
            (HopCue::Length, (leap.line.distance - SHORT_JUMP) as u32),
            (HopCue::AirTime, leap.ticks),
            (HopCue::Stomped, matches!(leap.assist, Some(Assist::Stomp(_))).into()),
            (HopCue::Shielded, hopper.has_shield.into()),
        ];
        for (cue, amount) in amounts.into_iter().filter(|&(_, amount)| amount > 0) {
            self.cue(cue, amount, hopper);
        }
    }

    fn end_jump(&mut self, hopper: &mut Hopper) {
        let purse = u32::from(self.scorer.terms.purse) + u32::from(self.scorer.sheet.coins);
        self.cue(HopCue::Scored, 1, hopper);
        self.cue(HopCue::Purse, purse, hopper);
        self.scorer.end_shot();
        (self.bounces, self.bounces_begun, self.has_rocket) = (0, 0, false);
    }
}

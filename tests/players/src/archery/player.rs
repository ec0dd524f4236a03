//! One player for every stage and mode: look, choose a shot and its moment, move the sight, and loose.

use lob_core::Button;
use lob_core::ballistics::{Loft, Vec2, Vec3, Vector};
use lob_core::inspect::archery::{
    AimSolution, ArcheryFormat, ArcheryPhase, ArcheryRound, ArcheryWind, Arrow, AxisMotion, Draw,
    FIELD_DRAG, Field, HAND, Mount, Role, Sight, ThingKind, ThingState, sight_speed,
};
use lob_core::inspect::{self, Random};

use super::perception::Perception;
use crate::rig::Rig;
use crate::timing::{ORDINARY, Reflexes, SKILLED, misjudgement};

const OBSERVE_EVERY_MS: u32 = 34;
/// The last look at the shot is this long before the release, which leaves time for a few taps.
const LAST_LOOK_MS: u32 = 480;
const BUTTONS: [[Button; 2]; 2] = [[Button::Left, Button::Right], [Button::Down, Button::Up]];

/// A way of playing.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Knows everything, and makes no slips.
    Perfect,
    /// Sees only the screen, and has a person's timing.
    Skilled,
    /// Is slower and less exact than the skilled player, and misjudges how far to aim off.
    Ordinary,
    /// As skilled, but holds a full draw for any time from 0.5 to 1.3 seconds.
    Careless,
    /// As skilled, but takes the air to be still.
    IgnoresWind,
    /// Looks up the gauge and the distance in a faultless table, aims that far off what it sees, and holds for a set time.
    Table,
    /// Parks the sight here, and looses at the best moment, which it knows exactly.
    Waits([i32; 2]),
}

impl Style {
    /// `None` for a style that makes no slips.
    fn reflexes(self) -> Option<Reflexes> {
        match self {
            Self::Skilled | Self::Careless | Self::IgnoresWind => Some(SKILLED),
            Self::Ordinary => Some(ORDINARY),
            Self::Perfect | Self::Table | Self::Waits(_) => None,
        }
    }
}

pub fn round(rig: &Rig) -> &ArcheryRound {
    inspect::archery_round(rig.console()).expect("a round has been started")
}

#[derive(Clone, Copy)]
struct Shot {
    thing: usize,
    sight: Vec2,
    at_ms: u32,
}

struct Player<'a> {
    rig: &'a mut Rig,
    style: Style,
    random: &'a mut Random,
    perception: Perception,
    /// The share by which the aim-off is misjudged, and the wave and the thing that it is for.
    misjudged: Option<((usize, usize), f32)>,
    /// When the string is to be let go, on the rig's clock.
    release_at_ms: Option<u64>,
}

pub fn play(rig: &mut Rig, style: Style, random: &mut Random) {
    let mut player = Player {
        rig,
        style,
        random,
        perception: Perception::default(),
        misjudged: None,
        release_at_ms: None,
    };
    let mut idle_ms = 0;
    while !player.rig.is_over() {
        let round = round(player.rig);
        if round.phase != ArcheryPhase::Aim || round.cpu().is_some() {
            player.pass_time();
            idle_ms = 0;
        } else if round.is_reading {
            player.rig.tap(Button::A);
        } else if player.take_a_shot(idle_ms > 5000) {
            idle_ms = 0;
        } else if idle_ms > 10_000 {
            // It can see no way, and a round must end.
            player.rig.hold(Button::A, Draw::Full.ms());
        } else {
            player.watch(100);
            idle_ms += 100;
        }
    }
}

/// Where to aim at a thing, for an arrow loosed at `at_ms`.
fn solve(field: &Field, thing: usize, at_ms: u32) -> Option<AimSolution> {
    let refine =
        |before| AimSolution::refine(field, thing, Loft::Low, at_ms as f32 * 0.001, before);
    refine(refine(refine(None)))
}

/// How long a button has to be held to move the sight so many pixels, or a little less.
fn hold_for(pixels: i32) -> u32 {
    let mut moved = 1;
    let mut ticks = 1;
    while moved + sight_speed(ticks * 50 / 3 + 8) <= pixels {
        moved += sight_speed(ticks * 50 / 3 + 8);
        ticks += 1;
    }
    if pixels > 1 { ticks * 50 / 3 - 8 } else { 40 }
}

/// Counts the targets that an arrow would bring down, by itself or by a tool. Lighting a lantern in
/// the dark counts as one, and hurting a friend makes it 0.
fn worth(field: &Field, arrow: &Arrow) -> i32 {
    let mut after = field.clone();
    let mut worth = 0;
    for contact in &arrow.contacts {
        let thing = &field.things[contact.thing];
        match thing.role {
            Role::Friend => return 0,
            Role::Tool if thing.prop.kind == ThingKind::LANTERN && field.is_dark() => worth += 1,
            _ => after.strike(contact.thing, contact.time),
        }
    }
    after.time_ms = (arrow.contacts.first().map_or(0.0, |contact| contact.time) * 1000.0) as u32;
    after.things.iter_mut().for_each(|thing| thing.prop.until = f32::MAX);
    while !after.is_at_rest() {
        after.advance(17, |_| {});
    }
    let is_hurt = after
        .things
        .iter()
        .any(|thing| thing.role == Role::Friend && matches!(thing.state, ThingState::Down(..)));
    if is_hurt { 0 } else { worth + (field.targets_left() - after.targets_left()) as i32 }
}

/// What a run adds to a thing's worth: the mark, a face's points, and neighbours for darts and blasts.
fn worth_in_a_run(round: &ArcheryRound, index: usize) -> i32 {
    let Some(perks) = &round.perks else { return 0 };
    let things = &round.field.things;
    let is_near = |other: Vec3| {
        (other.y - things[index].home().y).hypot(other.z - things[index].home().z) < 0.9
    };
    let neighbours =
        things.iter().filter(|other| other.is_standing_target() && is_near(other.home())).count();
    let is_face = things[index].prop.kind == ThingKind::FACE;
    200 * neighbours as i32
        + 2000 * i32::from(perks.mark == Some(index))
        + 1000 * i32::from(is_face)
}

impl Player<'_> {
    fn round(&self) -> &ArcheryRound {
        round(self.rig)
    }

    fn now_ms(&self) -> u32 {
        self.round().field.time_ms
    }

    fn with_jitter(&mut self, ms: u32) -> u32 {
        self.style.reflexes().map_or(ms, |reflexes| reflexes.jittered(ms as f32, self.random))
    }

    /// Waits for `ms`, observing the field meanwhile. It lets the string go when that is due,
    /// whatever the other thumb is doing.
    fn watch(&mut self, mut ms: u32) {
        while ms > 0 {
            let until_release = self.release_at_ms.map_or(u64::MAX, |at| at - self.rig.now_ms());
            let step_ms = u64::from(ms.min(OBSERVE_EVERY_MS)).min(until_release) as u32;
            self.rig.wait(step_ms);
            ms -= step_ms;
            if self.release_at_ms.take_if(|at_ms| *at_ms <= self.rig.now_ms()).is_some() {
                self.rig.set(Button::A, false);
            }
            self.perception.observe(&round(self.rig).field);
        }
    }

    /// Where the player believes that it must aim at a thing, for an arrow loosed at `at_ms`.
    fn aim(&mut self, thing: usize, at_ms: u32) -> Option<Vec2> {
        let belief = self.belief();
        let sight = solve(&belief, thing, at_ms)?.sight;
        if self.style != Style::Ordinary {
            return Some(sight);
        }
        let target = (self.round().turn + self.round().end, thing);
        let error = match self.misjudged {
            Some((known, error)) if known == target => error,
            _ => self.misjudged.insert((target, misjudgement(self.random))).1,
        };
        let seen = belief.lane.sight_on(belief.things[thing].position(belief.time()));
        Some(sight + (sight - seen) * error)
    }

    fn pass_time(&mut self) {
        if matches!(self.round().phase, ArcheryPhase::Scorecard(_)) {
            self.rig.wait(700);
            self.rig.tap(Button::A);
        } else if self.style == Style::Perfect {
            self.rig.ready();
        } else {
            self.watch(OBSERVE_EVERY_MS);
        }
    }

    /// The field as a player of this style believes it to be.
    fn belief(&self) -> Field {
        let field = &self.round().field;
        let steady =
            |speed: f32| ArcheryWind::new([speed; 2], 0.0, field.lane.distance, Random::new(0));
        let reaction_ms = self.style.reflexes().map_or(0, |reflexes| reflexes.reaction_ms);
        let seen = || self.perception.believed_field(field, reaction_ms);
        match self.style {
            Style::Perfect | Style::Waits(_) => field.clone(),
            Style::Skilled | Style::Careless | Style::Ordinary => seen(),
            Style::IgnoresWind => seen().with_wind(steady(0.0)),
            Style::Table => {
                let mut belief = field.with_wind(steady(field.wind.at(HAND, field.time()).z));
                belief.lane.slope = 0.0;
                belief.lane.drag = FIELD_DRAG;
                for thing in &mut belief.things {
                    let position = thing.position(field.time());
                    thing.prop.home = [position.x, position.y, position.z];
                    thing.prop.path = [AxisMotion::STILL; 2];
                    if !field.is_visible(thing) {
                        thing.state = ThingState::Escaped;
                    }
                }
                belief
            }
        }
    }

    /// Chooses the best shot of the next few seconds. With `is_impatient`, any shot at a target
    /// will do.
    fn choose(&mut self, is_impatient: bool) -> Option<Shot> {
        let belief = self.belief();
        let tie_breaks: Vec<i32> =
            belief.things.iter().map(|_| self.random.between(0, 150)).collect();
        let round = self.round();
        let now_ms = self.now_ms();
        let is_changing = belief.things.iter().any(|thing| thing.is_moving());
        let patience_ms = if self.style == Style::Perfect && is_changing { 6000 } else { 2600 };
        let latest_ms =
            round.clock_ms.map_or(patience_ms, |ms| ms.saturating_sub(150).min(patience_ms));
        let is_impatient = is_impatient || latest_ms < 1500;
        let mut best: Option<(i32, Shot)> = None;
        for (index, thing) in
            belief.things.iter().enumerate().filter(|(_, thing)| belief.is_worth_a_shot(thing))
        {
            let soonest_ms = Draw::Full.ms();
            // There is no time to move the sight in a half draw, so that must be done before it.
            let settling_ms = if thing.draw == Draw::Half { soonest_ms } else { LAST_LOOK_MS + 60 };
            for wait_ms in (soonest_ms..=latest_ms.max(soonest_ms)).step_by(110) {
                let at_ms = now_ms + wait_ms;
                let Some(AimSolution { sight, meeting, .. }) = solve(&belief, index, at_ms) else {
                    continue;
                };
                let steps = round.sight.steps_to(sight, 1).map(i32::abs);
                let is_in_reach = sight.x.abs() < Sight::MOST[0] as f32
                    && (Sight::LEAST[1] as f32..Sight::MOST[1] as f32).contains(&sight.y);
                if !is_in_reach
                    || meeting.x.abs() > 116.0
                    || hold_for(steps[0].max(steps[1])) + settling_ms > wait_ms
                {
                    continue;
                }
                // A shot that is only good for an instant is not worth trying.
                let worth_at = |late: f32| {
                    let velocity =
                        belief.lane.clean_launch(sight, Loft::Low, thing.draw).unwrap_or_default();
                    worth(&belief, &Arrow::loose(&belief, velocity, at_ms as f32 * 0.001 + late))
                };
                let worth = worth_at(-0.05).min(worth_at(0.05));
                let is_last_resort = is_impatient && thing.role == Role::Target;
                if worth == 0 && !is_last_resort {
                    continue;
                }
                let is_leaving = thing.prop.until < 600.0
                    || (thing.prop.mount == Mount::Air && thing.prop.path[0].speed != 0.0);
                let urgency =
                    if is_leaving { 600 - (thing.prop.from.min(20.0) * 20.0) as i32 } else { 0 };
                let value = 1000 * worth + worth_in_a_run(round, index) + urgency
                    - wait_ms as i32 / 8
                    + tie_breaks[index];
                if best.is_none_or(|(best, _)| value > best) {
                    best = Some((value, Shot { thing: index, sight, at_ms }));
                }
                if thing.role == Role::Target && worth > 0 && !is_changing {
                    break;
                }
            }
        }
        best.map(|(_, shot)| shot)
    }

    /// Moves the sight by `steps` pixels, holding both axes' buttons at once.
    fn move_sight(&mut self, steps: [i32; 2]) {
        let mut presses: Vec<(u32, Button)> = Vec::new();
        for (steps, buttons) in steps.into_iter().zip(BUTTONS).filter(|(steps, _)| *steps != 0) {
            presses.push((
                self.with_jitter(hold_for(steps.abs())).max(20),
                buttons[usize::from(steps > 0)],
            ));
        }
        presses.sort_by_key(|press| press.0);
        presses.iter().for_each(|&(_, button)| self.rig.set(button, true));
        let mut held_ms = 0;
        for (ms, button) in presses {
            self.watch(ms - held_ms);
            held_ms = ms;
            self.rig.set(button, false);
        }
        self.watch(OBSERVE_EVERY_MS);
    }

    fn move_sight_to(&mut self, sight: Vec2) {
        self.move_sight(self.round().sight.steps_to(sight, self.round().zoom()));
    }

    /// Corrects the sight until it is on `sight` or `until_ms` is near: by taps, or by a hold if it
    /// has far to go.
    fn fine_tune(&mut self, sight: Vec2, until_ms: u32) {
        while self.round().phase == ArcheryPhase::Aim && self.now_ms() + 90 < until_ms {
            let steps = self.round().sight.steps_to(sight, self.round().zoom());
            let furthest = steps[0].abs().max(steps[1].abs());
            if furthest == 0 {
                return;
            }
            let can_hold = furthest > 3 && self.now_ms() + hold_for(furthest) + 60 < until_ms;
            self.move_sight(if can_hold { steps } else { steps.map(i32::signum) });
        }
    }

    fn watch_until(&mut self, ms: u32) {
        self.watch(ms.saturating_sub(self.now_ms()));
    }

    /// Tries one shot. Returns false if it found none, or let the bow down again.
    fn take_a_shot(&mut self, is_impatient: bool) -> bool {
        if let Style::Waits(position) = self.style {
            return self.shoot_from_parked_sight(Vec2::new(position[0] as f32, position[1] as f32));
        }
        self.perception.observe(&round(self.rig).field);
        self.perception.reroll_errors(self.random);
        let Some(mut shot) = self.choose(is_impatient) else { return false };
        let turn = (self.round().turn, self.round().tally.arrows);
        let draw = self.round().field.things[shot.thing].draw;
        let hold_ms = match (self.style, draw) {
            (Style::Careless, Draw::Full) => self.random.between(500, 1300) as u32,
            _ => draw.ms(),
        };
        shot.sight = self.aim(shot.thing, shot.at_ms).unwrap_or(shot.sight);
        if self.style == Style::Table {
            // This style aims before it draws, by a last look at the gauge.
            self.fine_tune(shot.sight, self.now_ms() + 1500);
            shot.sight = self.aim(shot.thing, self.now_ms()).unwrap_or(shot.sight);
            shot.at_ms = self.now_ms() + hold_ms;
        }
        let draw_at_ms = self.with_jitter(shot.at_ms.saturating_sub(hold_ms));
        if self.now_ms() + 300 < draw_at_ms || self.round().format == ArcheryFormat::Range {
            self.move_sight_to(shot.sight);
            self.fine_tune(shot.sight, draw_at_ms);
        }
        self.watch_until(draw_at_ms);
        if self.round().phase != ArcheryPhase::Aim
            || turn != (self.round().turn, self.round().tally.arrows)
        {
            return true;
        }
        shot.at_ms = self.now_ms() + hold_ms;
        self.draw_and_loose(shot, hold_ms, is_impatient)
    }

    /// Draws, corrects the aim and lets go. Returns false if it let the bow down instead.
    fn draw_and_loose(&mut self, mut shot: Shot, hold_ms: u32, is_impatient: bool) -> bool {
        let arrows = self.round().tally.arrows;
        self.rig.set(Button::A, true);
        self.release_at_ms = Some(self.rig.now_ms() + u64::from(self.with_jitter(hold_ms)));
        self.watch(20);
        self.move_sight_to(shot.sight);
        if self.style != Style::Table {
            self.watch_until(shot.at_ms.saturating_sub(LAST_LOOK_MS));
            if self.round().tally.arrows == arrows && shot.thing < self.round().field.things.len() {
                shot.sight = self.aim(shot.thing, shot.at_ms).unwrap_or(shot.sight);
            }
        }
        self.fine_tune(shot.sight, shot.at_ms);
        let off = (shot.sight - self.round().sight.pixels()).length();
        let is_let_down = self.style != Style::Table
            && !is_impatient
            && self.release_at_ms.is_some_and(|at_ms| at_ms > self.rig.now_ms() + 20)
            && self.round().clock_ms.is_none_or(|ms| ms > 1800)
            && off > if self.style == Style::Perfect { 2.5 } else { 6.0 };
        if is_let_down {
            self.release_at_ms = None;
            self.rig.tap(Button::B);
            self.rig.set(Button::A, false);
        }
        self.watch(self.release_at_ms.map_or(0, |at_ms| (at_ms - self.rig.now_ms()) as u32) + 50);
        // The label of a miss says how far off it was, so the same target is judged better next time.
        self.misjudged = self.misjudged.map(|(target, error)| (target, error / 2.0));
        !is_let_down
    }

    /// Parks the sight, and shoots when the target passes closest. Returns false if it is too late.
    fn shoot_from_parked_sight(&mut self, position: Vec2) -> bool {
        self.fine_tune(position, self.now_ms() + 1500);
        let field = &self.round().field;
        let miss = |at_ms: &u32| {
            solve(field, 0, *at_ms)
                .map_or(u32::MAX, |advice| ((advice.sight - position).length() * 10.0) as u32)
        };
        let at_ms = (self.now_ms() + Draw::Full.ms()
            ..(field.things[0].prop.until * 1000.0) as u32 - 600)
            .step_by(17)
            .min_by_key(miss);
        let Some(at_ms) = at_ms else { return false };
        self.watch_until(at_ms - Draw::Full.ms());
        self.rig.hold(Button::A, Draw::Full.ms());
        true
    }
}

//! A run's part in a round: telling the scorer what each arrow does, and doing what its perks ask.

use serde::{Deserialize, Serialize};

use super::darts::{Arrival, DartKind, Darts};
use super::{ArcheryEvent, ArcheryEvents, Arrow, ArrowContact, ArrowTraits, Field, HAND};
use crate::ballistics::Vec3;
use crate::games::archery::content::perks::{ArcheryCue, ArcheryTrick, PERKS};
use crate::games::archery::content::{Role, ThingKind};
use crate::games::common::scorer::Scorer;

/// A wave leaves after this many arrows, so that each is a choice of targets.
pub const ARROWS_PER_WAVE: u8 = 3;
/// A face's ring is worth this many points.
const POINTS_PER_RING: u32 = 3;
/// A perk's blast is this share of a keg's.
const BLAST_SHARE: f32 = 0.78;
const DARTS_IN_HAIL: usize = 3;
/// The most metres a second that perks add to the wind.
const MAX_STORM: u8 = 4;

/// What a round keeps from one arrow to the next. This type is part of the save's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaveState {
    pub arrows_used: u8,
    /// The metres a second that perks have added to the wind.
    pub storm: u8,
}

/// What has happened in the present shot.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct ShotState {
    targets: u32,
    has_arrow_hit: bool,
    has_hit_friend: bool,
    /// The arrow has reached the targets, whether or not it hit one.
    has_arrived: bool,
    has_rival_shot: bool,
    is_clean: bool,
    extra_shots_before: u8,
}

#[derive(Clone, Debug, Serialize)]
pub struct ArcheryPerks {
    pub scorer: Scorer,
    pub wave: WaveState,
    /// What the perks do to the next arrow.
    pub traits: ArrowTraits,
    pub darts: Darts,
    /// The index of the marked target.
    pub mark: Option<usize>,
    pub is_boss: bool,
    shot: ShotState,
}

impl ArcheryPerks {
    pub fn new(scorer: &Scorer, is_boss: bool) -> Self {
        let mut play = Self {
            scorer: scorer.clone(),
            wave: WaveState::default(),
            traits: ArrowTraits::PLAIN,
            darts: Darts::default(),
            mark: None,
            is_boss,
            shot: ShotState::default(),
        };
        play.read_traits();
        play
    }

    fn read_traits(&mut self) {
        self.traits = ArrowTraits::IN_A_RUN;
        self.scorer.ready_shot(PERKS, |trick| self.traits.add(trick));
    }

    /// Readies the next arrow.
    pub fn nock(&mut self, field: &Field) {
        self.read_traits();
        self.darts.blasts.clear();
        self.shot =
            ShotState { extra_shots_before: self.scorer.sheet.extra_shots, ..ShotState::default() };
        let targets = || {
            let things = field.things.iter().enumerate();
            things.filter(|(_, thing)| thing.is_standing_target()).map(|(index, _)| index)
        };
        let turn = 5 * usize::from(self.scorer.sheet.shots_taken);
        self.mark = targets().nth(turn % targets().count().max(1)).filter(|_| self.traits.has_mark);
    }

    pub fn note_loosed(&mut self, is_clean: bool) {
        self.shot.is_clean = is_clean;
        for trick in [ArcheryTrick::SecondArrow, ArcheryTrick::Spin, ArcheryTrick::SlowArrow] {
            self.scorer.flash(PERKS, trick);
        }
    }

    /// Tells the perks of something that happened at a place and a time, and does what they ask.
    fn cue(
        &mut self,
        cue: ArcheryCue,
        amount: u32,
        (position, time): (Vec3, f32),
        field: &mut Field,
    ) {
        for trick in self.scorer.notify(PERKS, cue, amount) {
            let mut throw = |kind| self.darts.throw(kind, position, time, field);
            match trick {
                ArcheryTrick::Dart => _ = throw(DartKind::Thrown),
                ArcheryTrick::Hail => (0..DARTS_IN_HAIL).for_each(|_| _ = throw(DartKind::Hail)),
                ArcheryTrick::Lightning => _ = throw(DartKind::Lightning),
                ArcheryTrick::Blast => self.light(position, time),
                ArcheryTrick::RaiseWind if self.wave.storm < MAX_STORM => {
                    self.wave.storm += 1;
                    field.wind.strengthen(1.0, self.traits.max_wind());
                }
                _ => {}
            }
        }
    }

    fn light(&mut self, position: Vec3, time: f32) {
        self.scorer.flash(PERKS, ArcheryTrick::WideBlasts);
        self.darts.light(position, BLAST_SHARE * self.traits.blast_radius, time);
    }

    /// Counts a target that has fallen. Each after a shot's first adds to its multiplier.
    fn count_target(
        &mut self,
        thing: usize,
        (points, is_bull): (u32, bool),
        events: &mut ArcheryEvents,
    ) {
        self.scorer.add_points(points);
        self.scorer.add_multiplier((self.shot.targets > 0).into());
        self.shot.targets += 1;
        _ = events.push(ArcheryEvent::Struck { thing, points, is_bull });
    }

    /// Scores an arrow's hit, which has been applied to the field.
    pub fn score_arrow(
        &mut self,
        arrow: &Arrow,
        contact: ArrowContact,
        field: &mut Field,
        events: &mut ArcheryEvents,
    ) {
        let thing = field.things[contact.thing];
        let place = (thing.position(contact.time), contact.time);
        self.shot.has_hit_friend |= thing.role == Role::Friend;
        if matches!(thing.role, Role::Target | Role::Tool) {
            self.note_first_hit(arrow, place, field);
        }
        if thing.prop.kind == ThingKind::KEG {
            self.cue(ArcheryCue::KegHit, 1, place, field);
        }
        if thing.role != Role::Target {
            _ = events.push(ArcheryEvent::Struck {
                thing: contact.thing,
                points: 0,
                is_bull: false,
            });
            return;
        }
        let (points, is_bull) = thing.points(contact.offset);
        let worth = if thing.prop.kind == ThingKind::FACE { POINTS_PER_RING } else { 1 };
        self.count_target(contact.thing, (worth * u32::from(points), is_bull), events);
        self.scorer.flash(PERKS, ArcheryTrick::Seek);
        let cues = [
            (ArcheryCue::Hit, true),
            (ArcheryCue::DeadCentre, is_bull),
            (ArcheryCue::CleanCentre, is_bull && self.shot.is_clean),
            (ArcheryCue::MarkHit, self.mark == Some(contact.thing)),
        ];
        for (cue, _) in cues.into_iter().filter(|&(_, has_happened)| has_happened) {
            self.cue(cue, 1, place, field);
        }
    }

    /// Tells the perks of the first arrow that hits, and what the weather has done to it.
    fn note_first_hit(&mut self, arrow: &Arrow, place: (Vec3, f32), field: &mut Field) {
        if core::mem::replace(&mut self.shot.has_arrow_hit, true) {
            return;
        }
        let (position, time) = place;
        let seconds = time - arrow.loosed_at;
        let wind = field.wind.at(position, time).z.abs();
        // A crosswind carries an arrow for as long as drag has delayed it.
        let delay = seconds - (position.x - HAND.x) / arrow.at(arrow.loosed_at).velocity.x.max(1.0);
        let wind_counts = if self.traits.has_spin { 2.0 } else { 1.0 };
        let amounts = [
            (ArcheryCue::GoldHit, u8::from(self.traits.is_gold).into()),
            (ArcheryCue::Wind, wind * wind_counts + 0.5),
            (ArcheryCue::Drift, 100.0 * wind * wind_counts * delay),
            (ArcheryCue::AirTime, 10.0 * seconds),
        ];
        for (cue, amount) in amounts {
            self.cue(cue, amount as u32, place, field);
        }
    }

    /// Scores a thing that a blast or a load has smashed.
    pub fn score_smashed(&mut self, index: usize, field: &mut Field, events: &mut ArcheryEvents) {
        let thing = field.things[index];
        self.shot.has_hit_friend |= thing.role == Role::Friend;
        if thing.role != Role::Target {
            _ = events.push(ArcheryEvent::Struck { thing: index, points: 0, is_bull: false });
            return;
        }
        self.count_target(index, (10, false), events);
        self.cue(ArcheryCue::Blasted, 1, (thing.position(field.time()), field.time()), field);
    }

    /// Plays all that is due by the field's clock: the arrow's arrival, darts and blasts.
    pub fn advance(
        &mut self,
        arrow: Option<&Arrow>,
        field: &mut Field,
        events: &mut ArcheryEvents,
    ) {
        if let Some((arrow, pass)) = arrow.and_then(|arrow| Some((arrow, arrow.nearest?)))
            && pass.time <= field.time()
            && self.traits.has_keg_tip
            && !core::mem::replace(&mut self.shot.has_arrived, true)
        {
            self.scorer.flash(PERKS, ArcheryTrick::KegTip);
            self.light(field.lane.levelled(arrow.at(pass.time).position), pass.time);
        }
        while let Some(arrival) = self.darts.next_arrival(field.time()) {
            match arrival {
                Arrival::Dart(dart) if field.things[dart.thing].is_present(dart.lands_at) => {
                    field.strike(dart.thing, dart.lands_at);
                    if dart.kind == DartKind::Rivals {
                        _ = events.push(ArcheryEvent::Taken(dart.thing));
                        continue;
                    }
                    self.count_target(dart.thing, (10, false), events);
                    self.cue(
                        ArcheryCue::DartHit,
                        1,
                        (dart.arc.end().position, dart.lands_at),
                        field,
                    );
                }
                Arrival::Dart(_) => {}
                Arrival::Blast(blast) => {
                    _ = events.push(ArcheryEvent::Burst);
                    for index in 0..field.things.len() {
                        let thing = &field.things[index];
                        if matches!(thing.role, Role::Target | Role::Tool | Role::Friend)
                            && thing.is_present(blast.time)
                            && blast.reaches(thing.position(blast.time))
                        {
                            field.strike(index, blast.time);
                            self.score_smashed(index, field, events);
                        }
                    }
                }
            }
        }
    }

    /// Call it when the arrows have landed and the field is at rest. Returns whether the shot is
    /// over, which it is not while darts fly or a boss has yet to shoot.
    pub fn settle(&mut self, field: &Field) -> bool {
        if self.darts.is_at_rest()
            && self.is_boss
            && !core::mem::replace(&mut self.shot.has_rival_shot, true)
            && field.targets_left() > 1
        {
            self.darts.throw(DartKind::Rivals, Vec3::new(0.0, 3.0, 2.0), field.time(), field);
        }
        self.darts.is_at_rest()
    }

    /// Ends the shot, and returns whether it scored.
    pub fn end_shot(&mut self) -> bool {
        let has_scored = self.shot.targets > 0 && !self.shot.has_hit_friend;
        if has_scored {
            self.scorer.notify(PERKS, ArcheryCue::Scored, 1);
        } else {
            self.scorer.void_shot();
        }
        self.scorer.end_shot();
        // An arrow that is given back is not one of the wave's.
        self.wave.arrows_used +=
            u8::from(self.scorer.sheet.extra_shots == self.shot.extra_shots_before);
        has_scored
    }

    pub fn arrows_left_in_wave(&self) -> u32 {
        u32::from(ARROWS_PER_WAVE.saturating_sub(self.wave.arrows_used))
            .min(self.scorer.shots_left())
    }
}

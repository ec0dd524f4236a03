//! What the fighters say. One speaks at a time, and nothing waits for them.

use super::camera::BattleViewport;
use super::figures::body_area;
use crate::games::artillery::content::Remark;
use crate::games::artillery::rules::{ArtilleryEvent, ArtilleryEvents, Battle, Spot, TeamPlayer};
use crate::games::common::layout::Layout;
use crate::graphics::palette::WHITE;
use crate::graphics::widgets::TEXT;
use crate::graphics::{Area, Canvas, MARGIN, Point, SIZE, at};
use crate::random::scatter;

const SPEECH_TICKS: u32 = 80;
/// An enemy within this many pixels of a harmless blast remarks on the near miss.
const NEAR: i32 = 64;

#[derive(Default)]
pub struct Speech {
    /// The speaker's index, the words, and the ticks for which they have been shown.
    line: Option<(usize, &'static str, u32)>,
    /// The bubble and the middle of the speaker, if there is room.
    bubble: Option<(Area, Point)>,
    last_blast: Option<Spot>,
}

impl Speech {
    pub fn tick(&mut self, battle: &Battle, events: &ArtilleryEvents) {
        self.line = self.line.map(|(fighter, words, age)| (fighter, words, age + 1));
        if self.line.is_some_and(|(.., age)| age > SPEECH_TICKS) || battle.charge_ms.is_some() {
            self.line = None;
        }
        for event in events {
            match *event {
                ArtilleryEvent::Fired(_) => self.last_blast = None,
                ArtilleryEvent::Blast { at, .. } => self.last_blast = Some(at),
                ArtilleryEvent::ShotOver { own_harm: 1.., .. } => {
                    self.say(battle, battle.active, Remark::OwnGoal)
                }
                ArtilleryEvent::ShotOver { harm: 1.., .. } => {
                    self.say(battle, battle.active, Remark::Hit)
                }
                ArtilleryEvent::ShotOver { .. } => self.comment_on_miss(battle),
                ArtilleryEvent::Drowned(index) => self.say(battle, index, Remark::End),
                _ => {}
            }
            // A beaten fighter's last words replace any other remark, since it leaves a moment
            // later.
            if matches!(event, ArtilleryEvent::ShotOver { .. })
                && let Some(index) = battle
                    .world
                    .fighters
                    .iter()
                    .position(|fighter| !fighter.is_alive() && !fighter.out)
            {
                self.say(battle, index, Remark::End);
            }
        }
    }

    fn comment_on_miss(&mut self, battle: &Battle) {
        let Some(blast) = self.last_blast else { return };
        match battle.enemies().find(|(_, enemy)| enemy.middle().is_within(NEAR, blast)) {
            Some((index, _)) => self.say(battle, index, Remark::NearMiss),
            None => self.say(battle, battle.active, Remark::Miss),
        }
    }

    fn say(&mut self, battle: &Battle, fighter: usize, remark: Remark) {
        if battle.teams[battle.world.fighters[fighter].team].player != TeamPlayer::Targets {
            let lines = remark.lines();
            self.line = Some((fighter, lines[scatter(battle.ticks) as usize % lines.len()], 0));
        }
    }

    /// Finds room for the bubble. A fighter who is off the screen speaks from its edge.
    pub fn place(&mut self, battle: &Battle, viewport: BattleViewport, layout: &mut Layout) {
        const HEIGHT: i32 = 19;
        self.bubble = self.line.and_then(|(fighter, words, _)| {
            let body = body_area(battle, fighter, viewport);
            let speaker = at((body.left + body.right) / 2, (body.top + body.bottom) / 2);
            let width = TEXT.width(words) + 10;
            let left = (speaker.x - width / 2).clamp(MARGIN, SIZE - MARGIN - width);
            let tops = [body.bottom + 5, body.top - 40, body.bottom + 21, body.top - 60];
            let places = tops.map(|top| Area::new(at(left, top.clamp(56, 190)), width, HEIGHT));
            Some((layout.place(&places)?, speaker))
        });
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (Some((_, words, _)), Some((area, speaker))) = (self.line, self.bubble) else { return };
        if !canvas.shows(area.top - 4..area.bottom + 4) {
            return;
        }
        canvas.speech_bubble(area, words);
        for along in 0..4 {
            let length = 7 - 2 * along;
            let tail_x = speaker.x.clamp(area.left + 8, area.right - 8) - 3 + along;
            let (corner, width, height) = match speaker.x {
                ..0 => (at(area.left - along, area.top + 6 + along), 1, length),
                SIZE.. => (at(area.right - 1 + along, area.top + 6 + along), 1, length),
                _ if speaker.y < area.top => (at(tail_x, area.top - along), length, 1),
                _ => (at(tail_x, area.bottom - 1 + along), length, 1),
            };
            canvas.rect(corner, width, height, WHITE);
        }
    }
}

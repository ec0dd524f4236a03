//! A run's part of the HUD: the shots, the score against the target, the perks, and the combo.

use super::perk_view::{TILE, draw_empty_tile, draw_gold_rim, draw_tile, short_number};
use super::state::next_goal;
use crate::games::GameId;
use crate::games::common::perks::MAX_PERKS;
use crate::games::common::runs::HUD_AREA;
use crate::games::common::scorer::{Combo, Scorer};
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Pen, at, label};
use crate::sound::Note::{Beep, Glow};
use crate::sound::{Effect, Sequencer};

const METER_LEFT: i32 = HUD_AREA.left + 34;
const METER_WIDTH: i32 = HUD_AREA.right - 2 - METER_LEFT;
const METER_HEIGHT: i32 = 14;
const PERKS_TOP: i32 = HUD_AREA.bottom - TILE;
const COMBO_WIDTH: i32 = HUD_AREA.right - HUD_AREA.left - TILE * MAX_PERKS as i32 - 7;
const FLASH_TICKS: u8 = 14;
/// A shot's combo stays up for this long after it has ended.
const COMBO_TICKS: u8 = 80;
/// A big combo is counted up in the first so many of those ticks.
const COUNTING_TICKS: u8 = 32;
/// A combo is big if its multiplier is at least this, and it scores an eighth of the target.
const BIG_MULTIPLIER: u32 = 6;

/// Once the target is met, each such cycle starts with two hints: how to finish, and why to play on.
const HINT_CYCLE_TICKS: u16 = 360;
const HINT_TICKS: u16 = 80;

const PERK: Effect = Effect { rank: 1, notes: &[Beep(2349, 2)] };
const TARGET_MET: Effect =
    Effect { rank: 5, notes: &[Glow(LIME), Beep(1047, 3), Beep(1568, 3), Beep(2093, 8)] };
/// The notes that a big combo is counted up to.
const COUNTING: [Effect; 8] = {
    macro_rules! scale {
        ($($hz:literal)*) => { [$(Effect { rank: 4, notes: &[Glow(GOLD), Beep($hz, 3)] }),*] };
    }
    scale!(784 880 1047 1175 1319 1568 1760 2093)
};

type Text = heapless::String<16>;

#[derive(Default)]
pub struct RunHud {
    /// The total as it is shown, which rolls up to the true one.
    total: u32,
    shots_taken: u8,
    acts: [u8; MAX_PERKS],
    /// The ticks for which each perk has yet to flash.
    flashes: [u8; MAX_PERKS],
    /// Ticks since the last shot ended, while its combo is shown.
    combo_age: Option<u8>,
    is_big: bool,
    /// The ticks in this cycle for which the target has been met with no combo on show.
    idle_ticks: u16,
    /// The combo and the number in the meter, as they were last put into words.
    worded: Option<(Combo, u32, bool)>,
    meter_text: Text,
    points_text: Text,
    multiplier_text: Text,
    filled: i32,
}

impl RunHud {
    pub fn new(scorer: &Scorer) -> Self {
        let (total, shots_taken) = (scorer.sheet.total, scorer.sheet.shots_taken);
        let mut hud = Self { total, shots_taken, acts: scorer.acts, ..Self::default() };
        hud.update_words(scorer);
        hud
    }

    pub fn tick(&mut self, scorer: &Scorer, sound: &mut Sequencer) {
        for slot in 0..MAX_PERKS {
            self.flashes[slot] = self.flashes[slot].saturating_sub(1);
            if core::mem::replace(&mut self.acts[slot], scorer.acts[slot]) != scorer.acts[slot] {
                self.flashes[slot] = FLASH_TICKS;
                sound.play(&PERK);
            }
        }
        let is_next_shot_scoring = scorer.combo().points > 0;
        self.combo_age = self.combo_age.map(|age| age + 1);
        self.combo_age.take_if(|age| *age >= COMBO_TICKS || is_next_shot_scoring);
        let taken = scorer.sheet.shots_taken;
        if core::mem::replace(&mut self.shots_taken, taken) != taken && scorer.last.points > 0 {
            self.combo_age = Some(0);
            self.is_big = scorer.last.multiplier >= BIG_MULTIPLIER
                && scorer.last.score() >= scorer.terms.target / 8;
        }
        if let Some(age @ ..COUNTING_TICKS) = self.big_age()
            && age % 4 == 0
        {
            sound.play(&COUNTING[usize::from(age / 4)]);
        }

        let was_met = self.total >= scorer.terms.target;
        let wanted = scorer.sheet.total;
        self.total = if self.total < wanted {
            self.total + (wanted - self.total).div_ceil(6)
        } else {
            wanted
        };
        if !was_met && self.total >= scorer.terms.target {
            sound.play(&TARGET_MET);
        }
        if was_met && self.combo_age.is_none() && !is_next_shot_scoring && scorer.shots_left() > 0 {
            self.idle_ticks = (self.idle_ticks + 1) % HINT_CYCLE_TICKS;
        }
        self.update_words(scorer);
    }

    /// Ticks since a big combo ended, while it has the meter to itself.
    fn big_age(&self) -> Option<u8> {
        self.combo_age.filter(|_| self.is_big)
    }

    fn update_words(&mut self, scorer: &Scorer) {
        let goal = next_goal(self.total, scorer.terms.target);
        let combo = if self.combo_age.is_some() { scorer.last } else { scorer.expected_combo() };
        let number = match self.big_age() {
            Some(age @ ..COUNTING_TICKS) => {
                combo.score() / u32::from(COUNTING_TICKS) * u32::from(age)
            }
            Some(_) => combo.score(),
            None => self.total,
        };
        let worded = Some((combo, number, self.big_age().is_some()));
        if core::mem::replace(&mut self.worded, worded) == worded {
            return;
        }
        let text = |words: &str| Text::try_from(words).unwrap_or_default();
        self.meter_text = text(&match (self.big_age(), goal) {
            (Some(_), _) => label!("+{number}"),
            (None, Some(goal)) => label!("{} / {}", short_number(number), short_number(goal)),
            (None, None) => short_number(number),
        });
        self.filled =
            goal.map_or(METER_WIDTH, |goal| (self.total * METER_WIDTH as u32 / goal) as i32);
        self.multiplier_text = text(&label!("x{}", short_number(combo.multiplier)));
        self.points_text = text(&short_number(combo.points));
        // A huge multiplier has the room to itself.
        let width = |words: &str| Pen::new(WHITE).width(words);
        if combo.points == 0
            || width(&self.points_text) + width(&self.multiplier_text) > COMBO_WIDTH
        {
            self.points_text.clear();
        }
    }

    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>, game: GameId, scorer: &Scorer) {
        if !canvas.shows(HUD_AREA.top..HUD_AREA.bottom) {
            return;
        }
        canvas.plate(HUD_AREA.corner(), HUD_AREA.width(), HUD_AREA.height());
        if canvas.shows(HUD_AREA.top..PERKS_TOP) {
            self.draw_meter(canvas, game, scorer);
        }
        if canvas.shows(PERKS_TOP..HUD_AREA.bottom) {
            self.draw_perks(canvas, game, scorer);
            let right = at(HUD_AREA.right - 3, PERKS_TOP + 4);
            let pen = Pen::new(ORANGE).right();
            canvas.text(&self.multiplier_text, right, pen);
            let points_right = right - at(pen.width(&self.multiplier_text) + 2, 0);
            canvas.text(&self.points_text, points_right, Pen::new(SKY).right());
        }
    }

    fn draw_meter(&self, canvas: &mut Canvas<'_>, game: GameId, scorer: &Scorer) {
        const TOP: i32 = HUD_AREA.top + 1;
        let left = scorer.shots_left();
        let colour = if left > 2 { CREAM } else { PEACH };
        canvas.icon(game.info().run.shot_icon, at(HUD_AREA.left + 8, TOP + 7));
        canvas.text(&label!("{left}"), at(HUD_AREA.left + 16, TOP + 2), Pen::new(colour));

        let (filled, fill, rest, ink) = match self.big_age() {
            Some(age) if age < COUNTING_TICKS && age & 4 == 0 => (METER_WIDTH, WHITE, WHITE, INK),
            Some(_) => (METER_WIDTH, GOLD, GOLD, INK),
            None if self.total >= scorer.terms.target => (self.filled, GOLD, LIME, INK),
            None => (self.filled, BLUE, PLUM, WHITE),
        };
        canvas.rect(at(METER_LEFT, TOP), filled, METER_HEIGHT, fill);
        canvas.rect(at(METER_LEFT + filled, TOP), METER_WIDTH - filled, METER_HEIGHT, rest);
        let is_idle = self.combo_age.is_none() && scorer.combo().points == 0 && self.idle_ticks > 0;
        let words = match self.idle_ticks / HINT_TICKS {
            0 if is_idle => "Pause to finish",
            1 if is_idle && self.filled < METER_WIDTH => "Fill it for a coin",
            _ => &self.meter_text,
        };
        canvas.text(words, at(METER_LEFT + METER_WIDTH / 2, TOP + 2), Pen::new(ink).centred());
    }

    fn draw_perks(&self, canvas: &mut Canvas<'_>, game: GameId, scorer: &Scorer) {
        for slot in 0..MAX_PERKS {
            let corner = at(HUD_AREA.left + 2 + TILE * slot as i32, PERKS_TOP);
            let Some(&index) = scorer.perks.get(slot) else {
                draw_empty_tile(canvas, corner);
                continue;
            };
            let is_jammed = slot == 0 && scorer.terms.is_jammed;
            let light = match self.flashes[slot] {
                _ if is_jammed => Some(SLATE),
                1.. => Some(WHITE),
                0 => (scorer.due >> slot & 1 == 1).then_some(GOLD),
            };
            draw_tile(canvas, game, index, corner, light);
            if scorer.sheet.memories[slot].is_gold {
                draw_gold_rim(canvas, corner);
            }
            if is_jammed {
                canvas.stroke(corner + at(2, 15), corner + at(15, 2), 3, RED);
                canvas.stroke(corner + at(2, 2), corner + at(15, 15), 3, RED);
            }
        }
    }
}

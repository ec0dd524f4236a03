//! Words over the battle: whose turn it is, advice, and what to press.

use lob_stages::artillery::Control;

use super::hud::BAR_TOP;
use super::{outfit, rival};
use crate::games::artillery::content::{Habit, NAMES};
use crate::games::artillery::controls::Controls;
use crate::games::artillery::rules::{Battle, BattleFormat, BattlePhase, TeamPlayer};
use crate::games::common::layout::Layout;
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{ADVICE_WIDTH, Keys, TEXT, prompt_area};
use crate::graphics::{Area, Canvas, Colour, MIDDLE, Pen, SIZE, at, label};

/// The screen row at which notices start, just under the top of the HUD.
pub const TOP: i32 = 37;
const KEYS_TOP: i32 = BAR_TOP - 20;
const BANNER_HEIGHT: i32 = 30;

/// The one large notice that may be up.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    /// The rival's first line.
    Greeting,
    /// Whose turn it is, with the ticks for which that has been shown.
    Turn(u16),
    /// The stage's line of advice.
    Advice,
    Chain,
    Remark(&'static str, Colour),
}

impl Heading {
    fn size(self, battle: &Battle) -> (i32, i32) {
        match self {
            Self::Greeting => (SIZE - 12, rival::HEIGHT),
            Self::Turn(_) if warning(battle).is_some() => (SIZE - 32, BANNER_HEIGHT + 20),
            Self::Turn(_) => (SIZE - 32, BANNER_HEIGHT),
            Self::Advice => (SIZE - 16, 41),
            Self::Chain => (140, 28),
            Self::Remark(words, _) => (TEXT.width(words) + 6, 15),
        }
    }
}

/// This tick's notices, and where they are.
#[derive(Default)]
pub struct BattleNotices {
    heading: Option<(Heading, Area)>,
    keys: Option<(Keys, Area)>,
}

impl BattleNotices {
    /// Puts each notice where it is clear of the fighters. A heading that has no such place stays at
    /// the top, and they are drawn over it.
    pub fn new(battle: &Battle, controls: &Controls, layout: &mut Layout) -> Self {
        let (heading, keys) = choose(battle, controls);
        let heading = heading.map(|heading| {
            let (width, height) = heading.size(battle);
            let [high, low] = [TOP, KEYS_TOP - 3 - height]
                .map(|top| Area::new(at(MIDDLE - width / 2, top), width, height));
            let area = if !layout.is_free(high) && layout.is_free(low) { low } else { high };
            layout.take(area);
            (heading, area)
        });
        let under_heading = heading.map_or(TOP, |(_, area)| area.bottom + 2) + 1;
        let rows = [KEYS_TOP, under_heading, under_heading + 19, TOP + 1];
        let area =
            (!keys.is_empty()).then(|| layout.place(&rows.map(|top| prompt_area(keys, top))));
        Self { heading, keys: area.flatten().map(|area| (keys, area)) }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, battle: &Battle, ticks: i32) {
        if let Some((keys, area)) = self.keys {
            canvas.prompt(keys, area.top + 1);
        }
        if let Some((heading, area)) = self.heading
            && canvas.shows(area.top - 12..area.bottom + 2)
        {
            draw_heading(canvas, battle, heading, area, ticks);
        }
    }
}

fn choose(battle: &Battle, controls: &Controls) -> (Option<Heading>, Keys) {
    let is_person = battle.team().player == TeamPlayer::Person;
    match battle.phase {
        BattlePhase::Intro(_) if battle.is_greeting() => {
            (Some(Heading::Greeting), &[("A", "Fight!")])
        }
        // With nobody else to take a turn, a run has no time for a banner.
        BattlePhase::Intro(_) if battle.perks.is_some() && battle.rival().is_none() => (None, &[]),
        BattlePhase::Intro(elapsed) => {
            let keys: Keys = if battle.is_handing_over() { &[("A", "Ready")] } else { &[] };
            (Some(Heading::Turn(elapsed)), keys)
        }
        BattlePhase::Action | BattlePhase::Aftermath(_) if battle.world.chain > 1 => {
            (Some(Heading::Chain), &[])
        }
        BattlePhase::Action if is_person && battle.world.armed_shot().is_some() => {
            (None, &[("A", "Set it off")])
        }
        BattlePhase::Aim if controls.tray.is_some() => (None, &[]),
        BattlePhase::Aim if is_person => choose_while_aiming(battle, controls),
        BattlePhase::Aim
            if battle.team().stats.shots == 0
                && battle.teams.iter().any(|team| team.player == TeamPlayer::Person) =>
        {
            (None, &[("A", "Hold to hurry")])
        }
        _ => (None, &[]),
    }
}

fn choose_while_aiming(battle: &Battle, controls: &Controls) -> (Option<Heading>, Keys) {
    const AIM_AND_CHARGE: Keys = &[("▲▼", "Aim"), ("A", "Hold to charge")];
    let shots = battle.team().stats.shots;
    let is_charged = battle.fighter().weapon.info().launch.is_charged();
    if battle.charge_ms.is_some() {
        let is_new = shots == 0 && is_charged;
        return (None, if is_new { &[("A", "Let go to fire"), ("B", "Cancel")] } else { &[] });
    }
    if let Some(stage) = battle.stage() {
        // A stage prompts for the one control that it teaches, on every turn.
        let keys: Keys = match stage.teaches {
            Some(Control::Charge) => &[("A", "Hold to charge")],
            Some(Control::Aim) => AIM_AND_CHARGE,
            Some(Control::Tray) if battle.fighter().weapon != stage.first_weapon => {
                &[("X", "Weapons")]
            }
            Some(Control::Walk) => &[("◀ ▶", "Walk"), ("▲▼", "Aim")],
            Some(Control::Jump) => &[("◀ ▶", "Walk"), ("B", "Jump as you walk")],
            _ if shots == 0 && is_charged => AIM_AND_CHARGE,
            _ if shots == 2 && stage.rival.is_some() => {
                &[("B", "Hold: see it all"), ("Y", "Pause")]
            }
            _ => &[],
        };
        let has_last_mark = shots == 1 && !stage.has_guide && stage.teaches.is_some();
        let heading = match has_last_mark {
            _ if controls.shows_line(battle) => Some(Heading::Advice),
            true if is_charged => Some(Heading::Remark("The meter marks your last shot", GOLD)),
            _ => None,
        };
        return (heading, keys);
    }
    match shots {
        _ if battle.format == BattleFormat::Range && controls.wants_answer => {
            (Some(Heading::Remark("The solver's shot is in green", LIME)), &[])
        }
        1 => (None, &[("X", "Weapons"), ("B", "Hold: see it all")]),
        2 => (None, &[("◀ ▶", "Walk"), ("B", "Jump"), ("Y", "Pause")]),
        _ if battle.format == BattleFormat::Range => (None, &[("X", "Weapons and solver")]),
        0 if is_charged => (None, AIM_AND_CHARGE),
        _ => (None, &[]),
    }
}

#[inline(never)]
fn draw_heading(
    canvas: &mut Canvas<'_>,
    battle: &Battle,
    heading: Heading,
    area: Area,
    ticks: i32,
) {
    match heading {
        Heading::Greeting => rival::draw_greeting(canvas, battle, area.top, ticks),
        Heading::Turn(elapsed) => draw_banner(canvas, battle, area, elapsed.into(), ticks),
        Heading::Advice => {
            canvas.panel(area.corner(), area.width(), area.height());
            let line = battle.stage().map_or("", |stage| &stage.line);
            canvas.advice(line, at(MIDDLE, area.top + 5), TEXT.centred(), ADVICE_WIDTH);
        }
        Heading::Chain => {
            let pen = Pen::new(if ticks & 8 == 0 { GOLD } else { WHITE }).large().outlined();
            let words = label!("Chain x{}", battle.world.chain);
            canvas.text(&words, at(MIDDLE, area.top + 2), pen.centred());
        }
        Heading::Remark(words, colour) => canvas.tag_in(area, words, colour),
    }
}

/// Draws the banner that says whose turn it is. It slides in, and stays until the turn begins.
fn draw_banner(canvas: &mut Canvas<'_>, battle: &Battle, area: Area, elapsed: i32, ticks: i32) {
    let team = battle.fighter().team;
    let left = area.left - (8 - elapsed).max(0).pow(2) * 4;
    let name = name(battle, battle.active);
    let text = match battle.team().player {
        // A name such as "The Mason" or "Big Yeti" is a title already.
        TeamPlayer::Cpu(_) if name.contains(' ') => label!("{name}"),
        TeamPlayer::Cpu(_) if battle.team().habit != Habit::STEADY => {
            label!("{name} the {}", battle.team().habit.info().name)
        }
        TeamPlayer::Cpu(level) => label!("{name} the {}", level.name()),
        _ if battle.is_handing_over() => label!("{}'s turn: {name}", LIVERIES[team].name),
        _ => label!("Your turn, {name}"),
    };
    canvas.panel(at(left, area.top), area.width(), BANNER_HEIGHT);
    Pose { outfit: outfit(battle, team), ..Pose::standing(team, 1, Face::Idle) }
        .draw(canvas, at(left + 18, area.top + 23));
    let pen = Pen::new(LIVERIES[team].ink).centred();
    canvas.world_text(&text, at(left + area.width() / 2 + 12, area.top + 9), pen);
    if let Some(warning) = warning(battle) {
        let top = area.top + BANNER_HEIGHT + 1;
        canvas.plate(at(area.left, top), area.width(), 19);
        let pen = Pen::new(if ticks & 16 == 0 { WHITE } else { GOLD }).centred();
        canvas.text(warning, at(MIDDLE, top + 3), pen);
    }
}

fn warning(battle: &Battle) -> Option<&'static str> {
    match battle.flood_turn().map(|first| first.saturating_sub(battle.turn)) {
        _ if battle.is_sudden_death => Some("Sudden death: one good hit!"),
        _ if battle.turns_left().is_some_and(|left| (left as usize) < battle.teams.len()) => {
            Some("Last turn: most health wins")
        }
        Some(0) => Some("The sea is rising!"),
        Some(1..=2) => Some("The sea is about to rise"),
        _ if battle.turn == 1
            && battle.stage().is_none()
            && battle.enemies().any(|(_, enemy)| enemy.shield > 0) =>
        {
            Some("Going second earns a shield")
        }
        _ => None,
    }
}

fn name(battle: &Battle, index: usize) -> &str {
    let team = battle.world.fighters[index].team;
    let rank = battle.world.fighters[..index].iter().filter(|other| other.team == team).count();
    match battle.rival() {
        Some(rival) if team == 1 && rank == 0 => &rival.name,
        _ => NAMES[team][rank % NAMES[team].len()],
    }
}

/// Returns a team's text colour. Straw targets have no livery, and get white.
pub fn team_ink(battle: &Battle, team: usize) -> Colour {
    if battle.teams[team].player == TeamPlayer::Targets { WHITE } else { LIVERIES[team].ink }
}

//! What a battle sounds like.

use super::figures::Figures;
use crate::clock::TICKS_PER_SECOND;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, BattlePhase, Ending, Jump, TeamPlayer,
};
use crate::games::common::jingles;
use crate::graphics::palette::{BLUE, GRASS, ORANGE, RED};
use crate::sound::Note::{Beep, Glow, Rest, Rumble, Slide};
use crate::sound::{self, Effect, Sequencer};

const FIRE: Effect = Effect { rank: 3, notes: &[Rumble(700, 3), Slide(500, 1400, 8)] };
const BLAST: Effect = Effect { rank: 5, notes: &[Glow(ORANGE), Rumble(900, 4), Rumble(320, 22)] };
const DIG: Effect = Effect { rank: 1, notes: &[Beep(150, 1), Beep(210, 1)] };
const THUD: Effect = Effect { rank: 1, notes: &[Slide(330, 200, 3)] };
const BUILD: Effect = Effect { rank: 4, notes: &[Slide(160, 420, 12)] };
const PLANE: Effect =
    Effect { rank: 4, notes: &[Slide(190, 260, 25), Slide(260, 150, 25), Slide(2000, 900, 24)] };
const SPLASH: Effect =
    Effect { rank: 5, notes: &[Glow(BLUE), Slide(900, 300, 6), Rumble(2400, 14)] };
const STEP: Effect = Effect { rank: 0, notes: &[Beep(260, 1)] };
const JUMP: Effect = Effect { rank: 2, notes: &[Slide(400, 900, 7)] };
const DEFEAT: Effect =
    Effect { rank: 6, notes: &[Beep(784, 5), Beep(659, 5), Slide(523, 260, 16)] };
const PRIZE: Effect =
    Effect { rank: 6, notes: &[Glow(GRASS), Beep(988, 4), Beep(1319, 4), Beep(1976, 8)] };
const TURN: Effect = Effect { rank: 2, notes: &[Beep(659, 4), Rest(1), Beep(880, 7)] };
const FLOOD: Effect = Effect { rank: 6, notes: &[Slide(220, 440, 14), Slide(220, 440, 14)] };
const FLIP: Effect = Effect { rank: 2, notes: &[Slide(300, 1200, 12), Slide(1200, 800, 5)] };
const WHACK: Effect =
    Effect { rank: 5, notes: &[Glow(ORANGE), Rumble(2600, 3), Slide(500, 1800, 14)] };
const HUM: Effect = Effect { rank: 5, notes: &[Slide(1400, 200, 16)] };
const WARP: Effect = Effect { rank: 5, notes: &[Slide(400, 2400, 6), Slide(600, 2800, 6)] };
const POP: Effect = Effect { rank: 4, notes: &[Rumble(1800, 5)] };
const ALARM: Effect = Effect {
    rank: 6,
    notes: &[Glow(RED), Beep(2093, 4), Rest(4), Beep(2093, 4), Rest(4), Beep(2093, 4)],
};
/// The sound of each blast in a chain, each a step higher than the last.
const LINKS: [Effect; 6] = {
    macro_rules! links {
        ($($hz:literal)*) => { [$(Effect { rank: 5, notes: &[Glow(ORANGE), Rumble(900, 4), Beep($hz, 4), Rumble(320, 18)] }),*] };
    }
    links!(523 659 784 1047 1319 1568)
};
const CLOCK: Effect = Effect { rank: 2, notes: &[Glow(RED), Beep(1760, 3)] };
/// The pitch at which the charging tone starts. It rises by a hertz every two milliseconds.
const CHARGE_HZ: u32 = 220;

/// Plays a tick's sounds. Call it before `figures` is updated, which it compares with the battle.
pub fn tick(battle: &Battle, events: &ArtilleryEvents, figures: &Figures, sound: &mut Sequencer) {
    if let Some(charge_ms) = battle.charge_ms
        && battle.fighter().weapon.info().launch.is_charged()
    {
        sound.drone((CHARGE_HZ + charge_ms / 2) as u16);
    }
    if battle.phase == BattlePhase::Aim {
        if figures.elevation() != battle.fighter().elevation {
            sound.play(&sound::TICK);
        }
        let second = TICKS_PER_SECOND as u16;
        if battle.ticks_left.is_some_and(|ticks| ticks <= 5 * second && ticks % second == 0) {
            sound.play(&CLOCK);
        }
    }
    for event in events {
        sound.play(match event {
            ArtilleryEvent::Blast { .. } if battle.world.chain > 0 => {
                &LINKS[usize::from(battle.world.chain - 1).min(LINKS.len() - 1)]
            }
            ArtilleryEvent::Blast { .. } => &BLAST,
            ArtilleryEvent::Scattered(_) => &POP,
            ArtilleryEvent::Whacked(_) => &WHACK,
            ArtilleryEvent::Pulled { .. } => &HUM,
            ArtilleryEvent::Teleported { .. } | ArtilleryEvent::Arrived(_) => &WARP,
            ArtilleryEvent::Tripped | ArtilleryEvent::SuddenDeath => &ALARM,
            ArtilleryEvent::ShotOver { .. }
            | ArtilleryEvent::Sailed { .. }
            | ArtilleryEvent::Impact { .. }
            | ArtilleryEvent::Extra(_) => continue,
            // The run plays its own jingle.
            ArtilleryEvent::Ended(_) if battle.perks.is_some() => continue,
            ArtilleryEvent::Bored { .. } | ArtilleryEvent::Laid(_) => &DIG,
            ArtilleryEvent::Built { .. } => &BUILD,
            ArtilleryEvent::Bounced | ArtilleryEvent::Landed(_) => &THUD,
            ArtilleryEvent::FlareLit => &PLANE,
            ArtilleryEvent::Splash(_) | ArtilleryEvent::Drowned(_) => &SPLASH,
            ArtilleryEvent::TurnBegan => &TURN,
            ArtilleryEvent::Stepped if battle.fighter().feet.x % 5 == 0 => &STEP,
            ArtilleryEvent::Stepped => continue,
            ArtilleryEvent::Jumped(Jump::Forward) => &JUMP,
            ArtilleryEvent::Jumped(Jump::Backflip) => &FLIP,
            ArtilleryEvent::Fired(_) => &FIRE,
            ArtilleryEvent::Defeated(_) => &DEFEAT,
            ArtilleryEvent::Collected { .. }
            | ArtilleryEvent::Healed(_)
            | ArtilleryEvent::Caught => &PRIZE,
            ArtilleryEvent::WaterRose => &FLOOD,
            ArtilleryEvent::Ended(ending) => {
                let deserves_win_jingle = deserves_win_jingle(*ending, battle);
                sound.play_jingle(if deserves_win_jingle { &jingles::WIN } else { &jingles::LOSE });
                continue;
            }
        });
    }
}

fn deserves_win_jingle(ending: Ending, battle: &Battle) -> bool {
    match ending {
        Ending::Winner(team) => {
            battle.teams[team].player == TeamPlayer::Person
                || battle.teams.iter().all(|team| team.player != TeamPlayer::Person)
        }
        Ending::Draw => false,
        Ending::Stage(result) => result.is_finished(),
    }
}

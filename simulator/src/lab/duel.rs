//! `lob lab duel`.

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use lob_core::lab::duel;
use serde::Serialize;

use super::{json_or, list, progress};

#[derive(Args)]
pub struct DuelQuestion {
    /// The two CPU levels, from 1 to 4
    #[arg(long, value_name = "A,B", default_value = "2,3", value_parser = levels, allow_hyphen_values = true)]
    levels: [u8; 2],
    /// How many matches. Sides and the first move are swapped in turn
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Chooses the worlds and the weather
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

fn levels(text: &str) -> Result<[u8; 2], String> {
    let levels = list::<u8, 2>(text)
        .ok()
        .filter(|levels| levels.iter().all(|level| (1..=4).contains(level)));
    levels.ok_or_else(|| "expected two levels from 1 to 4, such as 2,3".into())
}

#[derive(Default, Serialize)]
struct DuelAnswer {
    wins: [u32; 2],
    draws: u32,
    mean_turns: f64,
    max_turns: u32,
    shots: [u32; 2],
    hits: [u32; 2],
    self_hits: [u32; 2],
    left_wins: u32,
    first_mover_wins: u32,
}

impl DuelQuestion {
    pub fn answer(&self) -> Result<String> {
        let mut total = DuelAnswer::default();
        let mut turns = 0;
        for game in progress(self.games, "matches")? {
            let duel = duel(self.levels, self.seed, game).context("no such level")?;
            for side in 0..2 {
                total.wins[side] += u32::from(duel.winner == Some(side));
                total.shots[side] += duel.shots[side];
                total.hits[side] += duel.hits[side];
                total.self_hits[side] += duel.self_hits[side];
            }
            total.draws += u32::from(duel.winner.is_none());
            total.left_wins += u32::from(duel.winner == Some(duel.left));
            total.first_mover_wins += u32::from(duel.winner == Some(duel.first));
            total.max_turns = total.max_turns.max(duel.turns);
            turns += duel.turns;
        }

        total.mean_turns = f64::from(turns) / f64::from(self.games);
        json_or(self.json, &total, || Ok(self.readable(&total)))
    }

    fn readable(&self, total: &DuelAnswer) -> String {
        let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole.max(1));
        let side = |side: usize| {
            format!(
                "Level {}: {} wins ({:.1}%); {} shots, of which {:.1}% hit and {:.1}% hurt the shooter",
                self.levels[side],
                total.wins[side],
                percent(total.wins[side], self.games),
                total.shots[side],
                percent(total.hits[side], total.shots[side]),
                percent(total.self_hits[side], total.shots[side]),
            )
        };
        format!(
            "{}\n{}\nDraws: {}\nTurns: {:.1} on average, {} at most\nThe left side won {:.1}%, and the first mover {:.1}%",
            side(0),
            side(1),
            total.draws,
            total.mean_turns,
            total.max_turns,
            percent(total.left_wins, self.games),
            percent(total.first_mover_wins, self.games),
        )
    }
}

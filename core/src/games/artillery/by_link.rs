//! What the console needs for a match by link: showing a turn that has been taken, and how the match
//! stands.

use super::Artillery;
use super::rules::Ending;
use crate::games::common::Launch;

/// How a match between two teams stands.
#[derive(Clone, Copy)]
pub struct MatchStanding {
    /// The turn's number, from 1, and the team whose turn it is.
    pub turn: u32,
    pub team: usize,
    pub health: [u16; 2],
    /// Once the match is decided: the winner, if there is one.
    pub winner: Option<Option<usize>>,
}

impl Artillery {
    /// Starts to show the `moves` that follow a checkpoint. The buttons then only hurry it.
    pub fn show_turn(&mut self, launch: &Launch, checkpoint: &[u8], moves: &[u8]) -> Option<()> {
        self.resume_at_once(&Launch { is_saved: false, ..*launch }, checkpoint, moves)?;
        let play = self.play.as_mut()?;
        play.shown_turn = play.replay.take();
        self.reset_view();
        Some(())
    }

    /// Returns `None` unless two people are playing each other.
    pub fn standing(&self) -> Option<MatchStanding> {
        let battle = self.play.as_ref()?.battle();
        (battle.teams.len() == 2 && battle.is_handing_over()).then(|| MatchStanding {
            turn: battle.turn,
            team: battle.fighter().team,
            health: [0, 1].map(|team| battle.health(team) as u16),
            winner: battle.verdict.map(|ending| match ending {
                Ending::Winner(team) => Some(team),
                _ => None,
            }),
        })
    }
}

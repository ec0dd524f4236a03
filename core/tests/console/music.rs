//! When there is music, and what it gives way to.

use lob_core::{GameId, Output};

use crate::player::Player;

fn heard(player: &mut Player, presses: &str) -> Vec<Output> {
    player.outputs.clear();
    player.follow(presses).outputs.clone()
}

fn has_backing(outputs: &[Output]) -> bool {
    outputs.iter().any(|output| output.backing != [None; 2])
}

#[test]
fn music_has_a_setting_of_its_own_which_leaves_the_effects_alone() {
    let mut player = Player::at_title(1);
    assert!(has_backing(&heard(&mut player, "1000")));
    player.follow("y down left*4 b 500");
    let idle = heard(&mut player, "3000");
    assert!(!has_backing(&idle) && idle.iter().all(|output| output.tone.is_none()));
    assert!(heard(&mut player, "down").iter().any(|output| output.tone.is_some()));
}

#[test]
fn music_stops_when_paused_or_asleep() {
    let mut player = Player::in_match(1);
    assert!(!has_backing(&heard(player.follow("y 300"), "2000")));
    let mut player = Player::at_title(1);
    player.console.sleep();
    assert!(heard(&mut player, "2000").iter().all(|output| output.tone.is_none()));
}

#[test]
fn a_charge_is_one_rising_tone_with_nothing_over_it_or_under_it() {
    for &game in GameId::ALL {
        let mut player = Player::at_title(1);
        player.console.play(game);
        // Moving the aim has a sound of its own.
        let charge = heard(player.follow("1500 +a"), "up up 100");
        let pitches: Vec<u16> = charge.iter().map(|output| output.tone.unwrap().hz).collect();
        assert!(pitches.is_sorted_by(|one, next| one < next), "{game:?}: {pitches:?}");
        assert!(!has_backing(&charge), "{game:?}");
    }
}

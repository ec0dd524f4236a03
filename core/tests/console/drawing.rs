use lob_core::Game;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use crate::player::Player;

#[test]
fn strips_of_any_height_draw_every_pixel_of_the_whole_and_change_nothing() {
    for seed in 0..45 {
        let [mut drawn, mut undrawn] = [(); 2].map(|()| Player::at_title(seed));
        for player in [&mut drawn, &mut undrawn] {
            player.follow(&format!("down*{} a", seed as usize % Game::ALL.len()));
        }
        let [mut dice, mut same_dice] = [(); 2].map(|()| SplitMix64::seed_from_u64(seed));
        for step in 0..400 {
            drawn.mash(&mut dice);
            undrawn.mash(&mut same_dice);
            let rows = [1, 7, 1, 40][step % 4];
            let strips = drawn.picture(rows, 0x1234);
            let whole = drawn.picture(240, 0x4321);
            let differs = strips
                .iter()
                .zip(&whole)
                .position(|(one, other)| one != other)
                .map(|index| (index % 240, index / 240));
            assert_eq!(differs, None, "seed {seed}, step {step}, on {}", drawn.console.screen());
        }
        assert_eq!(drawn.console.checksum(), undrawn.console.checksum());
    }
}

#[test]
fn a_buffer_of_any_size_or_place_is_safe_and_only_whole_rows_on_the_screen_are_touched() {
    let player = Player::in_match(1);
    let whole = player.picture(240, 0);
    for (top, length, drawn) in [
        (0, 0, 0),
        (0, 239, 0),
        (3, 500, 480),
        (239, 960, 240),
        (240, 240, 0),
        (usize::MAX, 240, 0),
    ] {
        let mut pixels = vec![0x1234; length];
        player.console.draw_rows(top, &mut pixels);
        assert!(
            pixels[..drawn] == whole[top.min(240) * 240..][..drawn]
                && pixels[drawn..].iter().all(|&pixel| pixel == 0x1234)
        );
    }
}

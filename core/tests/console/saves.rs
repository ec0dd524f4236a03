//! What is kept, when, and what happens when the flash holds something else.

use lob_core::save::{Error, Found};
use lob_core::{Console, Date, GameId, ImportError, Start};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sequential_storage::cache::Cache;
use sequential_storage::map::{MapConfig, MapStorage};

use crate::flash::{Chip, Operation, SECTOR, SHIPPED};
use crate::player::{Items, Player, items};

const MATCH: u8 = 6;
/// What format 1's `[2, 1, 7]` becomes.
const CARDS_SEEN: &[u8] = b"\x02\x02\x09artillery\x00\x07archery\x00\x03hop\x00";

fn quieter() -> Player {
    let mut player = Player::at_title(1);
    player.follow("y left b");
    player
}

#[test]
fn only_what_has_changed_is_written() {
    let (mut store, _) = Chip::<SHIPPED>::blank().open();
    assert_eq!(store.save(&Console::new(9)), Ok(false));
    let mut player = quieter();
    assert_eq!((store.save(&player.console), store.save(&player.console)), (Ok(true), Ok(false)));

    store.flash().operations.clear();
    assert_eq!(store.save(&player.follow("y left b").console), Ok(true));
    let written = store.flash().operations.iter().map(|operation| match operation {
        Operation::Program(_, bytes) => bytes.len(),
        Operation::Erase(_) => SECTOR,
    });
    // A header, a key, a version, and an entry: "volume" and three bytes, each after its length.
    assert_eq!(written.sum::<usize>(), 8 + 1 + 1 + (1 + 6) + (1 + 3));
}

#[test]
fn the_console_never_offers_to_save_while_a_press_could_be_being_timed() {
    let mut player = Player::at_title(1);
    player.follow("@hop @sprint a");
    player.saves.clear();
    player.follow("a:640 1200 a:1400 3000 a:1400 3000");
    assert!(player.checksums.len() >= 3 && player.saves.is_empty());
    assert!(player.follow("y 300").saves[0].contains_key(&10));
}

#[test]
fn a_setting_is_offered_for_saving_without_leaving_its_screen() {
    assert!(Player::at_title(1).follow("y left 1100").saves.last().unwrap().contains_key(&1));
}

#[test]
fn nothing_replaces_an_unfinished_match_without_a_question() {
    let mut player = Player::at_title(1);
    player.follow("@artillery @quick-match a a:600").finish_turn();
    let kept = items(&player.console)[&MATCH].clone();
    let screens = ["y up a", "down a", "a", "down a", "down down a", "b", "b b a"]
        .map(|presses| player.follow(presses).console.screen());
    let (offer, menu) = ("artillery-continue", "artillery-menu");
    assert_eq!(screens, [offer, menu, offer, menu, offer, menu, offer]);
    player.console.play_from(GameId::Artillery, Start::Mode("draft")).unwrap();
    assert_eq!(player.follow("40000").console.screen(), offer);
    assert_eq!(items(&player.console)[&MATCH], kept);
    assert_eq!(player.follow("up a").console.screen(), "artillery-draft");
    assert!(!items(&player.console).contains_key(&MATCH));
}

#[test]
fn a_level_a_custom_matchs_choices_and_the_count_towards_a_hint_are_all_kept() {
    let again = |player: &mut Player| Player::with(player.follow("1100").saves.last().unwrap(), 1);
    for presses in ["@artillery down*4 a right", "@artillery @custom-match down right down*4 right"]
    {
        let mut player = Player::at_title(1);
        player.follow(presses);
        let start = |player: &mut Player| {
            let id = if presses.contains("custom") { "custom-match" } else { "quick-match" };
            player.console.play_from(GameId::Artillery, Start::Mode(id)).unwrap();
            player.console.round().unwrap().2.unwrap().to_string()
        };
        let code = start(&mut again(&mut player));
        assert!(code.contains('-') && code == start(&mut player), "{code}");
    }

    let mut player = Player::at_title(1);
    let screens = [(); 3].map(|()| {
        player = again(player.follow("y left b"));
        player.console.play_from(GameId::Artillery, Start::Stage("over-the-hill")).unwrap();
        player.play_blindly_to_end();
        // X shows the hint once there is one, and until then it is another try.
        player.follow("700 x").console.screen()
    });
    assert_eq!(screens, ["artillery", "artillery", "artillery-results"]);
}

#[test]
fn erasing_leaves_none_of_the_old_bytes_in_the_flash() {
    let (mut store, _) = Chip::<SHIPPED, 7>::blank().open();
    let mut player = Player::with(&crate::migration::exported("full"), 1);
    store.rewrite(&player.console).unwrap();
    store.rewrite(&player.console).unwrap();
    store.save(&player.follow("y up a down a").console).unwrap();
    let written = store.flash().bytes.iter().filter(|&&byte| byte != 0xFF).count();
    // The sector's mark, the label with its header, and the spare's header, struck out.
    assert!(written <= 1 + 8 + 9 + 12, "{written}");
    assert_eq!(store.flash().clone().open().1.erasures(), 1);
}

#[test]
fn flash_full_of_anything_else_gives_defaults_and_then_saves() {
    let player = quieter();
    let mut random = SplitMix64::seed_from_u64(1);
    let length = SHIPPED as usize * SECTOR;
    let mut fillings = vec![
        vec![0; length],
        b"littlefs".repeat(length / 8),
        another_programs_map(&[(0, b"\x01cfg"), (1, &[1, 0, 0, 0, 0])]),
    ];
    for kind in 0..40 {
        let mut bytes: Vec<u8> = (0..length).map(|_| random.next_u32() as u8).collect();
        // Programs leave runs of blank, which can look like free sectors.
        for _ in 0..kind {
            let from = random.next_u32() as usize % length;
            bytes[from..]
                .iter_mut()
                .take(random.next_u32() as usize % 12_000)
                .for_each(|byte| *byte = 0xFF);
        }
        fillings.push(bytes);
    }
    for bytes in fillings {
        let (mut store, console) = Chip::<SHIPPED>::holding(bytes).open();
        assert_eq!((store.found(), items(&console)), (Found::Nothing, Items::new()));
        store.save(&player.console).unwrap();
        assert_eq!(store.flash().contents(), (Found::Save, items(&player.console)));
    }
}

/// A region as `sequential-storage` itself writes it.
pub fn another_programs_map(items: &[(u8, &[u8])]) -> Vec<u8> {
    use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
    struct Plain(Vec<u8>);
    impl ErrorType for Plain {
        type Error = NorFlashErrorKind;
    }
    impl ReadNorFlash for Plain {
        const READ_SIZE: usize = 1;
        async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
            bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
            Ok(())
        }
        fn capacity(&self) -> usize {
            self.0.len()
        }
    }
    impl NorFlash for Plain {
        const WRITE_SIZE: usize = 1;
        const ERASE_SIZE: usize = SECTOR;
        async fn erase(&mut self, _: u32, _: u32) -> Result<(), Self::Error> {
            Err(NorFlashErrorKind::Other)
        }
        async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
            self.0[offset as usize..][..bytes.len()].copy_from_slice(bytes);
            Ok(())
        }
    }
    let blank = Chip::<SHIPPED>::blank().bytes;
    let config = MapConfig::new(0..blank.len() as u32);
    let mut map = MapStorage::<u8, _, _>::new(Plain(blank), config, Cache::new_uncached());
    for (key, value) in items {
        embassy_futures::block_on(map.store_item(&mut [0; SECTOR], key, value)).unwrap();
    }
    map.destroy().0.0
}

#[test]
fn a_newer_releases_save_is_read_as_far_as_it_can_be_and_never_written() {
    let label = (0, &b"\x01lob"[..]);
    let cards = (2, &[1, 7][..]);
    for newer in [(0, &b"\x04lob"[..]), (1, &[4, 9, 9]), (140, &[1, 5])] {
        let (mut store, console) =
            Chip::<SHIPPED>::holding(another_programs_map(&[label, cards, newer])).open();
        assert_eq!(
            (store.found(), items(&console)),
            (Found::Newer, Items::from([(2, CARDS_SEEN.to_vec())]))
        );
        assert_eq!(store.save(&quieter().console), Ok(false));
        assert!(store.flash().operations.is_empty());
    }
}

#[test]
fn an_item_that_makes_no_sense_is_left_out_and_the_next_save_mends_the_region() {
    let bytes = another_programs_map(&[(0, b"\x01lob"), (2, &[1, 7]), (1, &[1, 99, 0, 0, 0])]);
    let (mut store, console) = Chip::<SHIPPED>::holding(bytes).open();
    assert_eq!((store.found(), items(&console).len()), (Found::Damaged, 1));
    let mut player = Player::with(&items(&console), 0);
    store.save(&player.follow("y left b").console).unwrap();
    assert_eq!(store.flash().contents(), (Found::Save, items(&player.console)));
    assert_eq!(player.console.import(&[]), Err(ImportError::Damaged));
}

/// A stray mark could make the map's own repair erase the sector in use.
#[test]
fn whatever_marks_another_program_leaves_beside_a_save_the_next_save_keeps_everything() {
    let saved = another_programs_map(&[(0, b"\x01lob"), (2, &[1, 7])]);
    for marks in 0..64 {
        let mut bytes = saved.clone();
        let places =
            [SECTOR, 2 * SECTOR - 1, 2 * SECTOR, 3 * SECTOR - 1, 31 * SECTOR, 32 * SECTOR - 1];
        (0..6).filter(|bit| marks >> bit & 1 == 1).for_each(|bit| bytes[places[bit]] = 0x05);
        let (mut store, console) = Chip::<SHIPPED>::holding(bytes).open();
        let mut player = Player::with(&items(&console), 0);
        store.save(&player.follow("y left b").console).unwrap();
        assert_eq!(store.flash().contents(), (Found::Save, items(&player.console)), "{marks:06b}");
    }
}

#[test]
fn items_in_a_sector_that_is_marked_blank_do_not_come_back_to_life() {
    let mut bytes = another_programs_map(&[(0, b"\x01lob"), (2, &[1, 7])]);
    bytes[SECTOR - 1] = 0;
    bytes[SECTOR + 1..2 * SECTOR]
        .copy_from_slice(&another_programs_map(&[(2, &[1, 1])])[1..SECTOR]);
    let (mut store, console) = Chip::<SHIPPED>::holding(bytes).open();
    let mut player = Player::with(&items(&console), 0);
    store.save(&player.follow("y left b").console).unwrap();
    assert_eq!(store.flash().contents().1[&2], CARDS_SEEN);
}

#[test]
fn an_item_beyond_a_gap_does_not_come_back_to_life_when_the_gap_is_filled() {
    let mut bytes =
        another_programs_map(&[(0, b"\x01lob"), (1, &[1, 0, 0, 0, 0]), (1, &[1, 1, 1, 1, 1])]);
    // After the sector's mark and the label, this blanks the first of the two.
    bytes[1 + 13..][..14].fill(0xFF);
    let (mut store, _) = Chip::<SHIPPED>::holding(bytes).open();
    store.save(&quieter().console).unwrap();
    assert_eq!(store.flash().contents(), (Found::Save, items(&quieter().console)));
}

#[test]
fn a_failed_write_is_reported_and_made_at_the_next_chance() {
    let (mut store, _) = Chip::<SHIPPED>::blank().open();
    let mut player = quieter();
    for presses in ["", "y left b"] {
        store.flash().is_broken = true;
        assert_eq!(store.save(&player.follow(presses).console), Err(Error::Flash("broken")));
        store.flash().is_broken = false;
        assert_eq!(store.save(&player.console), Ok(true));
        assert_eq!(store.flash().contents(), (Found::Save, items(&player.console)));
    }
}

/// The figures in `docs/hardware.md`.
/// Plays rounds, and returns how often each sector would be erased in ten years of `a_day` of them.
/// The first `warm_up` are not counted.
fn erases_in_ten_years(
    player: &mut Player,
    [warm_up, rounds, a_day]: [u64; 3],
    play_round: impl Fn(&mut Player, u64),
) -> u64 {
    let (mut store, _) = Chip::<SHIPPED>::blank().open();
    let mut erases = [0_u64; SHIPPED as usize];
    let (mut saves, mut bytes) = (0, 0);
    for number in 0..warm_up + rounds {
        play_round(player, number);
        store.flash().operations.clear();
        let is_counted = number >= warm_up;
        for save in player.saves.drain(..) {
            saves += u64::from(store.save(&Player::with(&save, 0).console).unwrap() && is_counted);
        }
        for operation in store.flash().operations.iter().filter(|_| is_counted) {
            match operation {
                Operation::Erase(offset) => erases[offset / SECTOR] += 1,
                Operation::Program(_, written) => bytes += written.len() as u64,
            }
        }
    }
    let in_ten_years = erases.iter().sum::<u64>() * a_day * 3653 / (rounds * u64::from(SHIPPED));
    println!(
        "{} saves and {} bytes a round; {in_ten_years} erases",
        saves / rounds,
        bytes / rounds
    );
    assert!(erases.iter().max().unwrap() - erases.iter().min().unwrap() <= 1);
    assert!(in_ten_years > 0);
    in_ten_years
}

#[test]
fn ten_years_of_a_hundred_matches_a_day_stay_under_a_sectors_endurance() {
    // At level 3 there is every weapon, and so a checkpoint is at its longest.
    for level in ["", "right right"] {
        let mut player = Player::at_title(1);
        player.follow(&format!("@artillery down*4 a {level} a a"));
        assert_eq!(player.console.round().unwrap().1, Start::Mode("quick-match"));
        // Counting starts once the list of ended rounds is full, and the region has been written all round.
        let erases = erases_in_ten_years(&mut player, [64, 40, 100], |player, _| {
            player.play_blindly_to_end();
            player.follow("700 a");
        });
        assert!(erases < 100_000);
    }
}

#[test]
fn ten_years_of_fifty_dailies_a_day_stay_under_a_sectors_endurance() {
    let erases = erases_in_ten_years(&mut Player::at_title(1), [20, 20, 50], |player, number| {
        player.console.set_date(Date::new(2027 + number as i32, 1, 1).unwrap());
        player.console.play_from(GameId::Artillery, Start::Mode("daily")).unwrap();
        while !player.console.is_showing_results() {
            player.follow("a:700 1500");
        }
    });
    assert!(erases < 100_000);
}

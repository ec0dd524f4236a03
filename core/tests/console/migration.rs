//! Saves from release 0.1.0, and saves with things in them that only a later release has.

use std::collections::BTreeMap;

use lob_core::save::Found;
use lob_core::{Console, ImportError, Saved};
use serde_json::{Value, json};

use crate::flash::{Chip, SECTOR, SHIPPED};
use crate::player::{Items, Player, items};
use crate::power_cuts::each_cut;

const SAVES: [&str; 10] = [
    "full",
    "meadow",
    "canyon",
    "glacier",
    "isles",
    "any-meadow",
    "any-canyon",
    "any-glacier",
    "any-isles",
    "flood",
];
const CARDS: u8 = 2;
const RECORDS: u8 = 3;
const STARS: u8 = 4;
const MATCH: u8 = 6;

fn fixture(name: &str, extension: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/0.1.0/saves");
    std::fs::read(format!("{folder}/{name}.{extension}")).unwrap()
}

fn region(name: &str) -> Vec<u8> {
    let mut bytes = fixture(name, "save").split_off(16);
    bytes.resize(SHIPPED as usize * SECTOR, 0xFF);
    bytes
}

pub fn exported(name: &str) -> Items {
    let item = |line: &str| {
        let byte = |index: usize| u8::from_str_radix(&line[2 * index..][..2], 16).unwrap();
        (byte(0), (0..line.len() / 2).map(byte).collect())
    };
    String::from_utf8(fixture(name, "txt")).unwrap().lines().map(item).collect()
}

#[derive(Debug, Default, PartialEq)]
struct Contents {
    records: BTreeMap<String, Vec<Value>>,
    stars: BTreeMap<String, u8>,
    unfinished: Value,
}

fn contents(console: &Console) -> Contents {
    let mut contents = Contents::default();
    console.describe_save(|saved| match saved {
        Saved::Record { table, initials, score, .. } => {
            let record = json!({"initials": initials, "result": score});
            contents.records.entry(table.into()).or_default().push(record);
        }
        Saved::Stars { stage, stars, .. } => _ = contents.stars.insert(stage.into(), stars),
        Saved::Match { code, landscape, turn, .. } => {
            contents.unfinished = json!([&code.to_string()[..5], landscape, turn]);
        }
        _ => {}
    });
    contents
}

/// What a fixture should hold, from the JSON of what that release's console held.
fn expected(name: &str) -> Contents {
    let held: Value = serde_json::from_slice(&fixture(name, "json")).unwrap();
    let mut contents = Contents::default();
    for (mode, rows) in held["records"].as_object().unwrap() {
        let game = if ["endless", "sprint"].contains(&mode.as_str()) { "hop" } else { "archery" };
        if rows != &json!([]) {
            contents.records.insert(format!("{game}-{mode}"), rows.as_array().unwrap().clone());
        }
    }
    for row in held["stars"].as_array().unwrap().iter().filter(|row| row["stars"] != 0) {
        let id = row["challenge"].as_str().unwrap().to_lowercase().replace(' ', "-");
        contents.stars.insert(id, row["stars"].as_u64().unwrap() as u8);
    }
    let unfinished = &held["unfinished_match"];
    contents.unfinished = json!([unfinished["code"], unfinished["landscape"], unfinished["turn"]]);
    contents
}

#[test]
fn a_released_save_opens_whole_from_flash_or_from_its_items_and_again_once_migrated() {
    for name in SAVES {
        let (mut store, console) = Chip::<SHIPPED>::holding(region(name)).open();
        assert_eq!((store.found(), contents(&console)), (Found::Save, expected(name)), "{name}");
        assert!(store.flash().operations.is_empty());
        let old = exported(name);
        let new = items(&console);
        assert_eq!(items(&Player::with(&old, 0).console), new);
        // The timing figures have kept their form.
        assert_eq!(old.get(&5), new.get(&5));

        assert_eq!((store.save(&console), store.save(&console)), (Ok(true), Ok(false)));
        let (mut store, again) = Chip::<SHIPPED>::holding(store.flash().bytes.clone()).open();
        assert_eq!((store.found(), items(&again)), (Found::Save, new));
        assert_eq!(store.save(&again), Ok(false));
    }
}

#[test]
fn a_card_that_was_seen_stays_seen() {
    for (bit, presses) in
        ["@artillery @quick-match", "@archery @range", "@hop @endless", "@archery @volley"]
            .into_iter()
            .enumerate()
    {
        let shows_card = |bits: u8| {
            let mut player = Player::with(&Items::from([(CARDS, vec![CARDS, 1, bits])]), 0);
            player.follow(presses).console.screen() == "help"
        };
        assert!(!shows_card(1 << bit) && shows_card(15 ^ 1 << bit), "{presses}");
    }
}

#[test]
fn a_released_match_can_be_finished() {
    for name in SAVES {
        let mut player = Player::with(&exported(name), 1);
        assert_eq!(player.follow("a").console.screen(), "artillery-continue");
        player.follow("a a").play_blindly_to_end();
        assert_eq!(player.console.screen(), "artillery-results", "{name}");
        assert!(!items(&player.console).contains_key(&MATCH));
    }
}

/// Cuts the power at each byte of a migration, and checks that the next start finds everything and
/// can finish the job. Returns the number of cuts.
fn cut_migration<const SECTORS: u32>(mut bytes: Vec<u8>, name: &str) -> usize {
    let (mut store, console) = Chip::<SECTORS>::holding(bytes.clone()).open();
    let whole = items(&console);
    assert_eq!(contents(&console), expected(name));
    store.save(&console).unwrap();
    let mut cuts = 0;
    for operation in &store.flash().operations {
        each_cut(&mut bytes, operation, |bytes| {
            cuts += 1;
            let (mut store, console) = Chip::<SECTORS>::holding(bytes.to_vec()).open();
            assert_eq!((store.found(), items(&console)), (Found::Save, whole.clone()), "{cuts}");
            store.save(&console).unwrap();
            assert_eq!(store.flash().contents(), (Found::Save, whole.clone()), "{cuts}");
        });
    }
    cuts
}

#[test]
fn a_power_cut_at_any_byte_of_the_migration_loses_nothing() {
    let old = exported("full");
    let rewritten: usize = [CARDS, RECORDS, STARS, MATCH].map(|key| old[&key].len()).iter().sum();
    assert!(cut_migration::<SHIPPED>(region("full"), "full") > rewritten);
}

#[test]
fn a_power_cut_loses_nothing_when_the_migration_has_to_erase_a_sector() {
    let old = exported("full");
    let mut history = vec![(0, &b"\x01lob"[..])];
    history.extend(old.values().map(|item| (item[0], &item[1..])));
    // Earlier turns of the match fill two of three sectors.
    let turn = (MATCH, &old[&MATCH][1..]);
    let region = (0..)
        .map(|turns| {
            let items = [history.clone(), vec![turn; turns]].concat();
            crate::saves::another_programs_map(&items)[..3 * SECTOR].to_vec()
        })
        .find(|bytes| bytes[2 * SECTOR - 8 - old[&MATCH].len()] != 0xFF)
        .unwrap();
    assert!(cut_migration::<3>(region, "full") > SECTOR);
}

/// An id and a value, each after its length.
fn entry(id: &str, value: &[u8]) -> Vec<u8> {
    [&[id.len() as u8], id.as_bytes(), &[value.len() as u8], value].concat()
}

fn later_stars(count: usize) -> Vec<u8> {
    let entries = (0..count).flat_map(|stage| entry(&format!("far-away-{stage}"), &[0b101]));
    [STARS, 2].into_iter().chain(entries).collect()
}

#[test]
fn unknown_ids_are_kept_and_written_back_beside_what_changes() {
    let card = entry("curling", &[]);
    let table = entry("curling-ends", b"\x01\x07ABC\x09\x00\x00");
    let mut player = Player::with(
        &Items::from([
            (CARDS, [&[CARDS, 2], &card[..]].concat()),
            (RECORDS, [&b"\x03\x03"[..], &table[..]].concat()),
            (STARS, later_stars(150)),
        ]),
        1,
    );
    player.follow("@artillery @puzzles a 500 a:540 6000 b 2200 b b down a a");
    let (mut store, _) = Chip::<SHIPPED>::blank().open();
    store.save(&player.console).unwrap();
    let (store, console) = Chip::<SHIPPED>::holding(store.flash().bytes.clone()).open();
    assert_eq!(store.found(), Found::Save);
    assert_eq!(items(&console)[&CARDS], [vec![CARDS, 2], entry("artillery", &[]), card].concat());
    let Contents { records, stars, .. } = contents(&console);
    assert_eq!(records["curling-ends"], [json!({"initials": "ABC", "result": 7})]);
    assert_eq!((stars.len(), stars["first-shot"], stars["far-away-149"]), (151, 3, 2));
}

#[test]
fn more_unknown_ids_than_there_is_room_for_count_as_a_newer_release() {
    assert_eq!(Console::new(0).import(&later_stars(200)), Err(ImportError::Newer));
}

#[test]
fn every_stages_stars_fit_beside_all_the_unknown_ones_that_are_kept() {
    let most = (0..).take_while(|&count| Console::new(0).import(&later_stars(count)).is_ok());
    let unknown = later_stars(most.last().unwrap());
    let mut item = vec![STARS, 2];
    for game in lob_core::GameId::ALL {
        game.list(|stage| item.extend(stage.set.map_or(vec![], |_| entry(stage.id, &[7]))));
    }
    item.extend(&unknown[2..]);
    let kept = &items(&Player::with(&Items::from([(STARS, item.clone())]), 0).console)[&STARS];
    assert_eq!(kept.len(), item.len());
}

#[test]
fn a_match_with_an_unknown_landscape_is_kept_and_is_replaced_only_after_a_question() {
    let mut saved = items(&Player::with(&exported("meadow"), 0).console);
    let item = saved.get_mut(&MATCH).unwrap();
    let place = item.windows(6).position(|bytes| bytes == b"meadow").unwrap();
    item[place..][..6].copy_from_slice(b"jungle");
    let mut player = Player::with(&saved, 0);
    assert_eq!(player.follow("a 300").console.screen(), "artillery-menu");
    player.console.play(lob_core::GameId::Artillery);
    assert_eq!(player.console.screen(), "replace");
    assert_eq!(player.follow("a").console.screen(), "artillery-menu");
    assert_eq!(items(&player.console), saved);
}

//! Artillery by link: two saves that share nothing but links play a match, with no second tries.

use super::super::RULES;
use super::challenges::ROOM;
use super::*;
use crate::link::{Link, LinkBody, LinkBytes, LinkError, MAX_BYTES, TurnEnd, TurnFacts};

fn facts_in(link: &[u8]) -> (TurnFacts, bool) {
    let LinkBody::Turn(turn) = Link::read(link).unwrap().body else { panic!() };
    (turn.facts, turn.shown.is_some())
}

fn new_match(console: &mut Console) {
    console.play_from(GameId::Artillery, Start::Mode("by-link")).unwrap();
}

/// Watches any turn that is being shown, and then plays at random until a turn's result is up.
fn play_to_turns_end(console: &mut Console, seed: u64) {
    let mut player = RandomPlayer::new(seed);
    for _ in 0..100_000 {
        match console.screen() {
            "link-send" => return player.let_go(console),
            "ready" => tap(console, &[Button::A]),
            _ => player.play(console),
        }
        console.tick();
    }
    panic!("the turn does not end, on {}", console.screen());
}

fn watch_to_the_end(console: &mut Console) {
    while console.screen() == "link-watch" {
        console.tick();
    }
}

/// Plays up to `turns` turns. Each player's console is made anew from their save for every turn.
fn play_match(seed: u64, turns: usize) -> ([Items; 2], Vec<LinkBytes>) {
    let mut saves = [Items::new(), Items::new()];
    let mut links: Vec<LinkBytes> = Vec::new();
    for turn in 0..turns {
        let mut console = console_with(&saves[turn % 2], seed);
        match links.last() {
            None => new_match(&mut console),
            Some(link) => {
                console.open_link(link).unwrap();
                // What the friend is shown ends as the turn did.
                assert_eq!(console.screen(), "link-watch");
                let mut shown = None;
                while console.screen() == "link-watch" {
                    let Current::Artillery(game) = &console.active.current else { panic!() };
                    shown = game.standing().map(|standing| standing.health);
                    console.tick();
                }
                assert_eq!(shown, Some(facts_in(link).0.health[1]), "seed {seed}, turn {turn}");
            }
        }
        play_to_turns_end(&mut console, 100 * seed + turn as u64);
        saves[turn % 2] = items(&console);
        let Some(link) = console.link(ROOM) else { break };
        links.push(link);
    }
    (saves, links)
}

pub fn link_of_turn(number: usize) -> LinkBytes {
    play_match(1, number).1.pop().unwrap()
}

#[test]
fn a_whole_match_is_played_through_links_that_can_all_be_watched() {
    let mut longest = 0;
    for seed in 0..crate::soak::size(300, 6) {
        let (saves, links) = play_match(seed, 21);
        assert!(links.len() <= 20);
        for (number, link) in (1..).zip(&links) {
            let (facts, can_be_watched) = facts_in(link);
            assert_eq!((facts.number, can_be_watched), (number, true), "seed {seed}");
            longest = longest.max(link.len());
        }
        let last = facts_in(links.last().unwrap()).0;
        let [first, second] = last.health[1];
        let wanted = match first.cmp(&second) {
            core::cmp::Ordering::Equal => TurnEnd::Drawn,
            order => TurnEnd::Won { team: order.is_lt().into() },
        };
        assert_eq!(last.end, wanted, "seed {seed}");
        for save in saves {
            let console = console_with(&save, 0);
            assert_eq!(console.progress.link_matches.get(last.tag).unwrap().facts.end, wanted);
        }
    }
    println!("the longest turn has {longest} bytes");
}

#[test]
fn an_old_link_shows_the_latest_turn_and_gives_no_second_try() {
    let (saves, links) = play_match(2, 4);
    for old in &links {
        let mut second = console_with(&saves[1], 7);
        second.open_link(old).unwrap();
        assert_eq!(second.screen(), "link-watch");
        watch_to_the_end(&mut second);
        assert_eq!(second.screen(), "link-send");
        assert_eq!(second.link(ROOM).as_ref(), links.last());
    }
}

#[test]
fn a_power_cut_at_any_tick_of_a_turn_never_takes_its_shot_back() {
    let (saves, links) = play_match(3, 2);
    let mut console = console_with(&saves[0], 3);
    console.open_link(&links[1]).unwrap();
    let mut stored = saves[0].clone();
    let mut player = RandomPlayer::new(5);
    let mut cuts_after_the_shot = 0;
    let shots = |console: &Console| {
        let Current::Artillery(game) = &console.active.current else { panic!() };
        game.shots_fired()
    };
    watch_to_the_end(&mut console);
    let shots_before = shots(&console);
    while console.screen() != "link-send" {
        player.play(&mut console);
        if console.tick().is_time_to_save {
            stored = items(&console);
        }
        let mut after_cut = console_with(&stored, 4);
        after_cut.open_link(&links[1]).unwrap();
        while after_cut.tick_loading() {}
        if shots(&console) > shots_before {
            cuts_after_the_shot += 1;
            let is_sent =
                after_cut.progress.link_matches.listed().all(|held| !held.awaits_player());
            assert!(is_sent || shots(&after_cut) == shots(&console));
        }
    }
    assert!(cuts_after_the_shot > 30);
}

#[test]
fn a_turn_under_earlier_rules_is_not_shown_and_the_match_goes_on_from_its_end() {
    let link = link_of_turn(3);
    let earlier = Link { rules: RULES - 1, ..Link::read(&link).unwrap() }.write(MAX_BYTES).unwrap();
    let [mut now, mut then] = [&link, &earlier].map(|link| {
        let mut console = Box::new(Console::new(0));
        console.open_link(link).unwrap();
        console
    });
    assert_eq!((now.screen(), then.screen()), ("link-watch", "artillery"));
    watch_to_the_end(&mut now);
    assert_eq!(now.checksum(), then.checksum());
    play_to_turns_end(&mut then, 1);
    assert_eq!(Link::read(&then.link(ROOM).unwrap()).unwrap().rules, RULES);
}

#[test]
fn eight_matches_can_be_under_way_and_one_that_is_left_never_comes_back() {
    let links: Vec<_> = (0..9).map(|seed| play_match(seed, 1).1.remove(0)).collect();
    let mut console = Box::new(Console::new(50));
    links[..8].iter().for_each(|link| console.open_link(link).unwrap());
    assert_eq!(console.open_link(&links[8]), Err(LinkError::TooManyMatches));
    new_match(&mut console);
    assert_eq!(console.screen(), "link-matches");
    let full = items(&console);

    let left = console.progress.link_matches.listed().next().unwrap().facts.tag;
    tap(&mut console, &[Button::X, Button::Down, Button::A]);
    let its_link = links.iter().find(|link| facts_in(link).0.tag == left).unwrap();
    assert_eq!(console.open_link(its_link), Err(LinkError::MatchWasLeft));
    console.open_link(&links[8]).unwrap();
    for order in [[full.clone(), items(&console)], [items(&console), full]] {
        assert_eq!(items(&console_with(&order.concat(), 0)), items(&console));
    }
}

#[test]
fn a_second_tab_follows_the_turn_that_the_first_has_taken() {
    let link = link_of_turn(1);
    let [mut first, mut second] = [1, 2].map(|seed| {
        let mut console = Box::new(Console::new(seed));
        console.open_link(&link).unwrap();
        watch_to_the_end(&mut console);
        console
    });
    play_to_turns_end(&mut first, 1);
    items(&first).iter().for_each(|item| second.import(item).unwrap());
    second.tick();
    watch_to_the_end(&mut second);
    assert_eq!(second.link(ROOM), first.link(ROOM));
}

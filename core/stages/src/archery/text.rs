//! Reading the lines of an Archery stage.

use core::num::NonZeroU16;

use super::check::check_wave;
use super::*;
use crate::GoalText;
use crate::goal::{self, COUNT, OwnGoal, count};
use crate::mistake::Cause;
use crate::text::{File, Line, Read};

pub(crate) const KEYS: &[&str] =
    &["arrows", "spare", "clock", "wave", "put", "match", "teaches-controls"];
const OPTIONS: &[&str] = &[
    "beyond", "size", "after", "for", "slide", "swing", "circle", "fly", "toss", "floats", "hangs",
];

impl OwnGoal for ArcheryGoal {
    const WORDS: &[&str] = &["no-miss", "no-escape", "bulls", "at-once", "sweep"];

    fn read<'a>(word: &str, line: Line<'a>) -> Read<'a, (Self, &'static str)> {
        Ok(match word {
            "no-miss" => (Self::NoMiss, "Never miss"),
            "no-escape" => (Self::NoEscape, "Let none get away"),
            "bulls" => (Self::Bulls(count(line, COUNT)?), "Hit {} dead centre"),
            "at-once" => (Self::AtOnce(count(line, COUNT)?), "Get {} with one arrow"),
            _ => (Self::Sweep, "Win every set"),
        })
    }
}

pub(crate) fn read<'a>(file: File<'a>, goal_texts: &mut [GoalText; 3]) -> Read<'a, ArcheryStage> {
    let place = file.required("place")?;
    let is_match = file.flag("match")?;
    let arrows = file.number("arrows", ARROWS)?.or(is_match.then_some(0));
    let mut stage = ArcheryStage {
        venue: VenueId::read(place, place.values("ID")?[0])?,
        goals: goal::read(file, goal_texts)?,
        is_match,
        teaches_controls: file.flag("teaches-controls")?,
        arrows: arrows.ok_or_else(|| file.mistake_at_end(Cause::Missing("arrows")))?,
        spare: file.number("spare", SPARE)?.unwrap_or(0),
        clock_seconds: file.number("clock", CLOCK_SECONDS)?,
        waves: Vec::new(),
        things: Vec::new(),
    };
    for line in file.all_of(&["wave", "put"]) {
        if line.is("wave") {
            line.push(&mut stage.waves, read_wave(line)?, "waves")?;
            continue;
        }
        let Some(wave) = stage.waves.last_mut() else {
            return Err(line.mistake(Cause::Rule("a `wave` line must come before the first `put`")));
        };
        let index = wave.thing_count.into();
        wave.thing_count += 1;
        let thing = read_thing(line)?;
        line.blame(stage.check_thing(&thing, index))?;
        line.push(&mut stage.things, thing, "things in a stage")?;
    }
    file.all("wave")
        .zip(&stage.waves)
        .try_for_each(|(line, &wave)| line.blame(check_wave(wave)))?;
    Ok(stage)
}

fn read_wave(line: Line<'_>) -> Read<'_, Wave> {
    let words = line.values("METRES NEAR_WIND FAR_WIND GUST [RISE]")?;
    let distance: u8 = line.number(words[0], DISTANCE)?;
    let rises = -i32::from(distance)..=distance.into();
    Ok(Wave {
        distance,
        wind: [line.number(words[1], WIND)?, line.number(words[2], WIND)?],
        gust: line.number(words[3], GUST)?,
        rise: words.get(4).map_or(Ok(0), |word| line.number(word, rises))?,
        thing_count: 0,
    })
}

/// The words of a `put` line that are still to be read, and the form that they should have.
struct Words<'a, I> {
    line: Line<'a>,
    rest: I,
    form: &'static str,
}

impl<'a, I: Iterator<Item = &'a str>> Words<'a, I> {
    fn word(&mut self) -> Read<'a, &'a str> {
        self.rest.next().ok_or_else(|| self.line.expected(self.form))
    }

    fn number<T: TryFrom<i32>>(&mut self, range: RangeInclusive<i32>) -> Read<'a, T> {
        self.line.number(self.word()?, range)
    }

    fn pair(&mut self) -> Read<'a, [i16; 2]> {
        Ok([self.number(CENTIMETRES)?, self.number(CENTIMETRES)?])
    }

    fn expecting(&mut self, form: &'static str) -> &mut Self {
        self.form = form;
        self
    }
}

fn read_thing(line: Line<'_>) -> Read<'_, Thing> {
    let words = &mut Words { line, rest: line.words(), form: "KIND X Y ..." };
    let mut thing = Thing {
        kind: KindId::read(line, words.word()?)?,
        x: words.number(CENTIMETRES)?,
        y: words.number(HEIGHT)?,
        beyond: 0,
        size: 100,
        after_ms: 0,
        for_ms: None,
        mount: Mount::Post,
        motion: Motion::Still,
    };
    let mut named_mount = None;
    while let Some(word) = words.rest.next() {
        match line.choice(word, "an option of `put`", OPTIONS)? {
            "beyond" => thing.beyond = words.expecting("... beyond METRES").number(BEYOND)?,
            "size" => thing.size = words.expecting("... size PERCENT").number(SIZE)?,
            "after" => thing.after_ms = words.expecting("... after MS").number(DELAY_MS)?,
            "for" => {
                thing.for_ms = NonZeroU16::new(words.expecting("... for MS").number(PERIOD_MS)?)
            }
            "floats" => named_mount = Some(Mount::Air),
            "hangs" => named_mount = Some(Mount::Load),
            "slide" => {
                let reach = words.expecting("... slide X Y MS").pair()?;
                thing.motion = Motion::Slide(reach, words.number(PERIOD_MS)?);
                thing.mount = if reach[1] == 0 { Mount::Cart } else { Mount::Air };
            }
            "swing" => {
                let reach = words.expecting("... swing X MS").number(CENTIMETRES)?;
                thing.motion = Motion::Swing(reach, words.number(PERIOD_MS)?);
                thing.mount = Mount::Cord;
            }
            "circle" => {
                let radius = words.expecting("... circle R MS").number(CENTIMETRES)?;
                thing.motion = Motion::Circle(radius, words.number(PERIOD_MS)?);
                thing.mount = Mount::Air;
            }
            "fly" => {
                thing.motion = Motion::Fly(words.expecting("... fly X Y").pair()?);
                thing.mount = Mount::Air;
            }
            _ => {
                thing.motion = Motion::Toss(words.expecting("... toss X Y").pair()?);
                thing.mount = Mount::Air;
            }
        }
    }
    // A way of moving has its usual mount, unless another is named before or after it.
    Ok(Thing { mount: named_mount.unwrap_or(thing.mount), ..thing })
}

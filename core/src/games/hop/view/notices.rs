//! Short-lived messages: points, the reason for a fall, what is new, and secrets.

use crate::games::common::floating_text::FloatingTexts;
use crate::games::common::layout::Layout;
use crate::games::hop::content::Mission;
use crate::games::hop::rules::{Band, HopEvent, HopRound, Hopper, Landing, Miss, SECRET_TICKS};
use crate::graphics::palette::*;
use crate::graphics::sprites::hop as art;
use crate::graphics::widgets::TEXT;
use crate::graphics::{Area, Canvas, Colour, Label, MIDDLE, Pen, Point, Sprite, at, label, wave};

const BANNER_TOP: i32 = 37;
const BANNER_TICKS: i32 = 170;
/// Points start this far above the hopper's soles.
const POINTS_HEIGHT: i32 = 70;
/// A round's first few perfects are named, so that a new player learns the word.
const NAMED_PERFECTS: u32 = 3;
const SECRET_SHOWN_TICKS: i32 = 110;

struct Banner {
    text: Label,
    colour: Colour,
    ticks_left: i32,
}

#[derive(Default)]
pub struct Notices {
    /// The message across the sky, with its heading if it has one.
    banner: Option<(Option<&'static str>, Banner)>,
    /// Where the banner is, unless it has no room.
    banner_area: Option<Area>,
    /// The points that float up from where the hopper landed.
    points: FloatingTexts<Point, 2>,
    /// The secret that has come out, and its age in ticks.
    secret: Option<(&'static Sprite, i32)>,
}

pub fn miss_label(miss: Miss) -> Label {
    match miss {
        Miss::Short(ms) => label!("{ms} ms too short"),
        Miss::Long(ms) => label!("{ms} ms too long"),
        Miss::Gone => label!("The lamp was out"),
        Miss::Crumbled => label!("It crumbled"),
    }
}

impl Notices {
    fn announce(
        &mut self,
        heading: Option<&'static str>,
        text: &str,
        colour: Colour,
        ticks_left: i32,
    ) {
        self.banner = Some((heading, Banner { text: label!("{text}"), colour, ticks_left }));
    }

    pub fn mission(&mut self, mission: Mission) {
        self.announce(Some("Mission done: have a shield"), mission.info().name, LIME, BANNER_TICKS);
    }

    pub fn no_ring(&mut self) {
        self.announce(Some("No more ring"), "Now judge it by feel", GOLD, 2 * BANNER_TICKS);
    }

    pub fn tick(
        &mut self,
        round: &HopRound,
        event: Option<HopEvent>,
        soles: Point,
        best_platform: u32,
    ) {
        self.banner.take_if(|(_, notice)| notice.count_down());
        self.secret = match self.secret {
            Some((sprite, age @ ..SECRET_SHOWN_TICKS)) => Some((sprite, age + 1)),
            _ => None,
        };
        match event {
            Some(HopEvent::Landed(landing)) => self.land(round, landing, soles, best_platform),
            Some(HopEvent::Missed(miss)) => self.announce(None, &miss_label(miss), PEACH, 150),
            Some(HopEvent::Rescued) => {
                self.points.show(label!("Saved!"), Pen::new(SKY).large(), soles)
            }
            Some(HopEvent::FoundSecret) => {
                if let Some(secret) = round.hopper.stance.platform.look.info().secret {
                    self.announce(Some("A secret"), secret.line, GOLD, SECRET_SHOWN_TICKS);
                    self.secret = Some((secret.sprite, 0));
                }
            }
            _ => {}
        }
    }

    /// Puts the banner across the sky or, if a platform is there, above the foot of the screen.
    pub fn place_banner(&mut self, layout: &mut Layout) {
        self.banner_area = self.banner.as_ref().and_then(|(heading, banner)| {
            let heading_width = heading.map_or(0, |heading| TEXT.width(heading));
            let width = (TEXT.width(&banner.text).max(heading_width) + 12).min(232);
            let height = if heading.is_some() { 35 } else { 19 };
            let tops = [BANNER_TOP, 200 - height];
            layout.place(&tops.map(|top| Area::new(at(MIDDLE - width / 2, top), width, height)))
        });
    }

    pub fn place_points(&mut self, origin: Point, layout: &mut Layout) {
        self.points.tick(layout, |soles| origin + soles - at(0, POINTS_HEIGHT));
    }

    fn land(&mut self, round: &HopRound, landing: Landing, soles: Point, best_platform: u32) {
        let course = &round.course;
        let index = round.hopper.stance.index;
        let is_golden = landing.band == Band::Perfect || landing.took_coin;
        self.secret = None;
        // In a race points count for nothing.
        if !round.rules.is_race() {
            let pen = Pen::new(if is_golden { GOLD } else { SKY }).large();
            self.points.show(label!("+{}", landing.points), pen, soles);
            if landing.band == Band::Perfect && round.hopper.tally.perfects <= NAMED_PERFECTS {
                self.points.show(label!("Perfect"), Pen::new(GOLD), soles);
            }
        }
        if let Some(announcement) = course.announcement(index + 1) {
            self.announce(None, announcement, CREAM, BANNER_TICKS);
        } else if course.world(index) != course.world(index - 1) {
            self.announce(Some("Welcome to"), course.world(index).info().name, GOLD, BANNER_TICKS);
        } else if best_platform > 0 && index == best_platform + 1 {
            self.announce(None, "Past your flag!", LIME, BANNER_TICKS);
        } else if landing.won_shield {
            self.announce(None, "A shield, for one fall", SKY, 100);
        } else if landing.began_fever && !round.rules.is_race() {
            self.announce(None, "Fever: double points!", GOLD, 100);
        }
    }

    /// Draws a secret that has come out, or a glint to say that there is one to wait for.
    pub fn draw_secret(&self, canvas: &mut Canvas<'_>, origin: Point, hopper: &Hopper, ticks: i32) {
        let side = if hopper.stance.offset.x > hopper.stance.offset.y { -1 } else { 1 };
        let position = origin + at(side * 24, -hopper.stance.platform.height - 6);
        if let Some((sprite, age)) = self.secret {
            let size = sprite.size() * 2;
            let lift = (3 * age).min(18) + wave(age * 3, 3).abs();
            canvas.stretched(
                sprite,
                position - at(size.x / 2 - side * 6, size.y / 2 + lift),
                size,
                side > 0,
                &[WHITE; 3],
            );
        } else if hopper.is_on_secret() && hopper.idle_ticks > SECRET_TICKS / 4 {
            let haste = if hopper.idle_ticks > SECRET_TICKS * 2 / 3 { 2 } else { 3 };
            canvas.icon(&art::GLINT[(ticks >> haste & 1) as usize], position);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.points.draw(canvas);
        let (Some((heading, notice)), Some(area)) = (&self.banner, self.banner_area) else {
            return;
        };
        if !canvas.shows(area.top..area.bottom) {
            return;
        }
        let mut top = area.top + 4;
        canvas.plate(area.corner(), area.width(), area.height());
        if let Some(heading) = heading {
            canvas.text(heading, at(MIDDLE, top), Pen::new(MIST).centred());
            top += 16;
        }
        canvas.text(&notice.text, at(MIDDLE, top), Pen::new(notice.colour).centred());
    }
}

impl Banner {
    /// Counts one tick, and returns whether the banner's time is up.
    fn count_down(&mut self) -> bool {
        self.ticks_left -= 1;
        self.ticks_left <= 0
    }
}

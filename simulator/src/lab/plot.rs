//! Pictures of a path, on labelled axes. They are drawn with `embedded-graphics`, whose fonts are
//! built in, so a plot looks the same on a machine that has none.

use std::convert::Infallible;

use anyhow::Result;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::{FONT_8X13, FONT_9X18_BOLD};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, Polyline, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Alignment, Text};
use embedded_graphics_simulator::SimulatorDisplay;
use lob_core::ballistics::{Terrain, Vec2};

use crate::files::Output;
use crate::picture::write_png;

const CHART: Size = Size::new(900, 440);
const FRAME: Rectangle = Rectangle::new(Point::new(84, 56), Size::new(786, 330));
const INK: Rgb888 = Rgb888::new(30, 26, 44);
const GRID: Rgb888 = Rgb888::new(226, 228, 236);
const GROUND: Rgb888 = Rgb888::new(186, 214, 160);
const PATH: Rgb888 = Rgb888::new(47, 98, 201);
const TARGET: Rgb888 = Rgb888::new(220, 50, 56);

pub struct Chart<'a> {
    pub title: String,
    pub labels: [&'static str; 2],
    pub path: Vec<Vec2>,
    pub ground: Option<&'a Terrain<'a>>,
    pub target: Option<Vec2>,
}

/// Writes charts one under another.
pub fn write(output: Output, charts: &[Chart<'_>]) -> Result<()> {
    let mut display = SimulatorDisplay::with_default_color(
        Size::new(CHART.width, CHART.height * charts.len() as u32),
        Rgb888::WHITE,
    );
    for (index, chart) in charts.iter().enumerate() {
        let Ok(()) =
            chart.draw(&mut display.translated(Point::new(0, index as i32 * CHART.height as i32)));
    }
    write_png(output, &display, 1)
}

/// A range of values, laid along so many pixels.
struct Axis {
    low: f64,
    high: f64,
    pixels: f64,
}

impl Axis {
    fn around(values: impl Iterator<Item = f32>, pixels: u32) -> Self {
        let (low, high) = values
            .map(f64::from)
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let margin = (0.08 * (high - low)).max(0.05).max(1e-5 * high.abs());
        Self { low: low - margin, high: high + margin, pixels: pixels.into() }
    }

    fn pixel(&self, value: f64) -> i32 {
        ((value - self.low) / (self.high - self.low) * self.pixels)
            .clamp(0.0, self.pixels - 1.0)
            .round() as i32
    }

    fn value(&self, pixel: u32) -> f32 {
        (self.low + (self.high - self.low) * f64::from(pixel) / self.pixels) as f32
    }

    /// Round values, 1, 2 or 5 times a power of ten apart, with their labels.
    fn ticks(&self) -> impl Iterator<Item = (i32, String)> {
        let rough = (self.high - self.low) / 10.0;
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        let decimals = (-step.log10()).ceil().max(0.0) as usize;
        let counts = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        counts
            .map(move |count| count as f64 * step)
            .map(move |value| (self.pixel(value), format!("{value:.decimals$}")))
    }
}

impl<'a> Chart<'a> {
    pub fn over(
        ground: &'a Terrain<'a>,
        title: String,
        path: Vec<Vec2>,
        target: Option<Vec2>,
    ) -> Self {
        Self { title, labels: ["x", "y"], path, ground: Some(ground), target }
    }

    fn draw(
        &self,
        target: &mut impl DrawTarget<Color = Rgb888, Error = Infallible>,
    ) -> Result<(), Infallible> {
        let points = || self.path.iter().chain(&self.target);
        let across = Axis::around(points().map(|point| point.x), FRAME.size.width);
        let heights: Vec<f32> = self
            .ground
            .iter()
            .flat_map(|ground| {
                (0..FRAME.size.width).map(|pixel| ground.height(across.value(pixel)))
            })
            .collect();
        let up = Axis::around(
            points().map(|point| point.y).chain(heights.iter().copied()),
            FRAME.size.height,
        );
        let width = FRAME.size.width as i32 - 1;
        let height = FRAME.size.height as i32 - 1;
        let at = |x: i32, y: i32| FRAME.top_left + Point::new(x, height - y);
        let place = |point: &Vec2| at(across.pixel(point.x.into()), up.pixel(point.y.into()));
        let small = MonoTextStyle::new(&FONT_8X13, INK);
        let stroke = PrimitiveStyle::with_stroke;

        for (x, label) in across.ticks() {
            Line::new(at(x, 0), at(x, height)).into_styled(stroke(GRID, 1)).draw(target)?;
            Text::with_alignment(&label, at(x, -18), small, Alignment::Center).draw(target)?;
        }
        for (y, label) in up.ticks() {
            Line::new(at(0, y), at(width, y)).into_styled(stroke(GRID, 1)).draw(target)?;
            Text::with_alignment(&label, at(-8, y - 4), small, Alignment::Right).draw(target)?;
        }
        for (x, &ground) in (0..).zip(&heights) {
            Line::new(at(x, 0), at(x, up.pixel(ground.into())))
                .into_styled(stroke(GROUND, 1))
                .draw(target)?;
        }
        let mut path: Vec<Point> = self.path.iter().map(place).collect();
        path.dedup();
        for offset in [Point::zero(), Point::new(0, 1), Point::new(1, 0)] {
            Polyline::new(&path).translate(offset).into_styled(stroke(PATH, 1)).draw(target)?;
        }
        for &end in path.first().into_iter().chain(path.last()) {
            Circle::with_center(end, 7)
                .into_styled(PrimitiveStyle::with_fill(PATH))
                .draw(target)?;
        }
        if let Some(centre) = self.target.as_ref().map(place) {
            Circle::with_center(centre, 15).into_styled(stroke(TARGET, 2)).draw(target)?;
            Text::with_alignment(
                "target",
                centre + Point::new(0, 22),
                MonoTextStyle::new(&FONT_8X13, TARGET),
                Alignment::Center,
            )
            .draw(target)?;
        }
        FRAME.into_styled(stroke(INK, 1)).draw(target)?;
        Text::with_alignment(self.labels[0], at(width / 2, -40), small, Alignment::Center)
            .draw(target)?;
        Text::new(self.labels[1], at(-40, height + 10), small).draw(target)?;
        Text::with_alignment(
            &self.title,
            at(width / 2, height + 30),
            MonoTextStyle::new(&FONT_9X18_BOLD, INK),
            Alignment::Center,
        )
        .draw(target)?;
        Ok(())
    }
}

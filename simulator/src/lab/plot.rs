//! Pictures of a path, on labelled axes. The font is built in, so a plot looks the same on a
//! machine that has none.

use std::ops::Range;

use anyhow::{Result, anyhow};
use lob_core::ballistics::{Terrain, Vec2};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;

use crate::files::OutputFile;

const WIDTH: u32 = 900;
const CHART_HEIGHT: u32 = 440;
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(30, 26, 44);
const GRID: RGBColor = RGBColor(226, 228, 236);
const GROUND: RGBColor = RGBColor(186, 214, 160);
const PATH: RGBColor = RGBColor(47, 98, 201);
const TARGET: RGBColor = RGBColor(220, 50, 56);

pub struct Chart<'a> {
    pub title: String,
    pub labels: [&'static str; 2],
    pub path: Vec<Vec2>,
    pub ground: Option<&'a Terrain<'a>>,
    pub target: Option<Vec2>,
}

/// Writes charts one under another.
pub fn write(output: OutputFile, charts: &[Chart<'_>]) -> Result<()> {
    register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| anyhow!("cannot read the plot's font"))?;
    let height = CHART_HEIGHT * charts.len() as u32;
    let mut rgb = vec![u8::MAX; (3 * WIDTH * height) as usize];
    {
        let page = BitMapBackend::with_buffer(&mut rgb, (WIDTH, height)).into_drawing_area();
        for (chart, area) in charts.iter().zip(page.split_evenly((charts.len(), 1))) {
            chart.draw(&area)?;
        }
    }
    output.write(|file| {
        let mut encoder = png::Encoder::new(file, WIDTH, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    })
}

/// A range that holds the values with room to spare, even if they are all the same.
fn around(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let low = values.clone().reduce(f64::min).unwrap_or(0.0);
    let high = values.reduce(f64::max).unwrap_or(0.0);
    let margin = if high - low > 1e-6 { 0.08 * (high - low) } else { 1.0 };
    let margin = margin.max(1e-5 * high.abs());
    low - margin..high + margin
}

fn place(point: Vec2) -> (f64, f64) {
    (point.x.into(), point.y.into())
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

    fn draw(&self, area: &DrawingArea<BitMapBackend<'_>, Shift>) -> Result<()> {
        let path: Vec<_> = self.path.iter().copied().map(place).collect();
        let target = self.target.map(place);
        let points = || path.iter().chain(&target);
        let across = around(points().map(|(x, _)| *x));
        let span = across.end - across.start;
        let mut surface = Vec::new();
        if let Some(ground) = self.ground {
            let columns = (0..=WIDTH).map(|column| f64::from(column) / f64::from(WIDTH));
            let xs = columns.map(|share| (across.start + span * share).min(across.end));
            surface.extend(xs.map(|x| (x, f64::from(ground.height(x as f32)))));
        }
        let up = around(points().chain(&surface).map(|(_, y)| *y));
        let bottom = up.start;

        let text = |size| (FONT, size).into_font().color(&INK);
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, text(22))
            .margin(14)
            .margin_right(30)
            .x_label_area_size(46)
            .y_label_area_size(76)
            .build_cartesian_2d(across, up)?;
        // Rounding through `f32` gives the fewest digits, and 0 for what is nearly 0.
        let label = |value: &f64| (((value * 1e9).round() / 1e9) as f32 + 0.0).to_string();
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(INK)
            .label_style(text(15))
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_desc(self.labels[0])
            .y_desc(self.labels[1])
            .draw()?;
        chart.draw_series(AreaSeries::new(surface, bottom, GROUND))?;
        chart.draw_series(LineSeries::new(path.iter().copied(), PATH.stroke_width(2)))?;
        let ends = path.first().into_iter().chain(path.last());
        chart.draw_series(ends.map(|&end| Circle::new(end, 4, PATH.filled())))?;
        chart.draw_series(target.map(|centre| {
            EmptyElement::at(centre)
                + Circle::new((0, 0), 8, TARGET.stroke_width(2))
                + Text::new("target", (-20, 11), text(15).color(&TARGET))
        }))?;
        Ok(())
    }
}

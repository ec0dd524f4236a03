//! Terrain files. `docs/files.md` has the format.

use std::path::Path;

use anyhow::Result;
use lob_core::ballistics::{Error, Hill, Terrain, Vec2};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::files::{bad_line, read_text};

type Rows = Spanned<Vec<Spanned<Value>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    points: Rows,
    hills: Option<Rows>,
}

pub struct TerrainFile {
    points: Vec<Vec2>,
    hills: Vec<Hill>,
}

impl TerrainFile {
    pub fn level() -> Self {
        Self { points: vec![Vec2::default()], hills: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let refuse = |offset: usize, cause: &dyn std::fmt::Display| {
            bad_line(
                path,
                1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(),
                cause,
            )
        };
        let document: Document = toml::from_str(&text)
            .map_err(|error| refuse(error.span().map_or(0, |span| span.start), &error.message()))?;
        let points = document.points.get_ref();
        let hills = document.hills.as_ref().map_or(&[][..], |hills| hills.get_ref());
        let point = |row: &Spanned<Value>| {
            let [x, y] = numbers(row).ok_or_else(|| {
                refuse(row.span().start, &"a point is two numbers, such as [200, 180]")
            })?;
            Ok(Vec2::new(x, y))
        };
        let hill = |row: &Spanned<Value>| {
            let [x, y, radius] = numbers(row).ok_or_else(|| {
                refuse(
                    row.span().start,
                    &"a hill is three numbers, x, y and radius, such as [1500, 200, 120]",
                )
            })?;
            Ok(Hill { centre: Vec2::new(x, y), radius })
        };
        let file = Self {
            points: points.iter().map(point).collect::<Result<_>>()?,
            hills: hills.iter().map(hill).collect::<Result<_>>()?,
        };
        file.terrain().map_err(|error| {
            let span = match error {
                Error::BadPoint { index } | Error::UnsortedTerrain { index } => {
                    points[index].span()
                }
                Error::BadHill { index } => hills[index].span(),
                _ => document.points.span(),
            };
            refuse(span.start, &error)
        })?;
        Ok(file)
    }

    pub fn terrain(&self) -> Result<Terrain<'_>, Error> {
        Terrain::new(&self.points, &self.hills)
    }
}

fn numbers<const N: usize>(row: &Spanned<Value>) -> Option<[f32; N]> {
    let number = |value: &Value| {
        value
            .as_float()
            .or(value.as_integer().map(|whole| whole as f64))
            .map(|number| number as f32)
    };
    row.get_ref().as_array()?.iter().map(number).collect::<Option<Vec<f32>>>()?.try_into().ok()
}

//! Terrain files. `docs/files.md` has the format.

mod read;

use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use lob_core::ballistics::{Error, Hill, Terrain, Vec2};

use crate::files::{bad_line, read_text};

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
        let refuse = |offset: usize, cause: &dyn Display| {
            let lines_before = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            bad_line(path, 1 + lines_before, cause)
        };
        let (points, hills) =
            read::document(&text).map_err(|fault| refuse(fault.offset, &fault.cause))?;
        Terrain::new(&points.values, &hills.values).map_err(|error| {
            let offset = match error {
                Error::BadPoint { index } | Error::UnsortedTerrain { index } => {
                    points.offset_of(index)
                }
                Error::BadHill { index } => hills.offset_of(index),
                _ => points.offset,
            };
            refuse(offset, &error)
        })?;
        Ok(Self { points: points.values, hills: hills.values })
    }

    pub fn terrain(&self) -> Result<Terrain<'_>, Error> {
        Terrain::new(&self.points, &self.hills)
    }
}

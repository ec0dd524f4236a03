//! A handheld that is part of the way through a tour.

use std::convert::Infallible;

use lob_core::Console;
use lob_core::playtest::solution_edges;
use lob_core::save::{Flash, SECTOR_BYTES, Store};

use crate::handheld::Scenario;
use crate::script::Edge;

/// The key and the version of the saved stars.
const STARS: [u8; 2] = [4, 2];

struct Region(Vec<u8>);

impl Flash for Region {
    type Error = Infallible;
    const SECTORS: u32 = 32;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn program(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        self.0[offset as usize..].iter_mut().zip(bytes).for_each(|(held, new)| *held &= new);
        Ok(())
    }

    fn erase(&mut self, offset: u32) -> Result<(), Infallible> {
        self.0[offset as usize..][..SECTOR_BYTES as usize].fill(0xFF);
        Ok(())
    }
}

impl Scenario {
    /// Its save has every stage before this one finished, so that the map offers it. Its presses must
    /// end with the tap that starts it. Then the kept solution is followed for so long.
    pub fn with_solution(mut self, id: &str, length_ms: f64) -> Self {
        let mut stars = STARS.to_vec();
        for (_, stage) in crate::stages().into_iter().take_while(|(_, stage)| stage.id != id) {
            stars.push(stage.id.len() as u8);
            stars.extend(stage.id.bytes().chain([1, 1]));
        }
        let mut console = Box::new(Console::new(0));
        let region = Region(vec![0xFF; (Region::SECTORS * SECTOR_BYTES) as usize]);
        let mut store = Store::open(region, &mut console).unwrap();
        console.import(&stars).unwrap();
        store.save(&console).unwrap();
        // The stage begins at the end of the tick that the tap is in.
        let start_ms = self.edges[self.edges.len() - 2].0 + 8.0;
        for edge in solution_edges(id).iter().filter(|edge| (edge.at_ms as f64) < length_ms) {
            self.edges.push(Edge(
                start_ms + edge.at_ms as f64,
                edge.button.name().into(),
                edge.down,
            ));
        }
        self.end_ms = start_ms + length_ms;
        self.with_save(&store.flash().0)
    }
}

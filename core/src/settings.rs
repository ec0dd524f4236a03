//! The player's choices that hold in every game.

/// Each level's share of full volume, in 256ths. The ear hears ratios, so they grow by ratios.
const VOLUMES: [u32; 5] = [0, 24, 56, 120, 256];
/// How bright each level looks, out of 255. The lowest can still be read, to turn it up again.
const BRIGHTNESSES: [u8; 4] = [120, 165, 210, 255];

/// Each is an index into its choices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub volume: usize,
    pub brightness: usize,
    pub shakes: bool,
    pub cpu_speed: usize,
}

impl Settings {
    pub const VOLUMES: usize = VOLUMES.len();
    pub const BRIGHTNESSES: usize = BRIGHTNESSES.len();
    pub const CPU_SPEEDS: [&str; 3] = ["Normal", "Fast", "Fastest"];
    pub const DEFAULT: Self = Self {
        volume: Self::VOLUMES - 1,
        brightness: Self::BRIGHTNESSES - 1,
        shakes: true,
        cpu_speed: 0,
    };

    pub fn is_valid(&self) -> bool {
        self.volume < Self::VOLUMES
            && self.brightness < Self::BRIGHTNESSES
            && self.cpu_speed < Self::CPU_SPEEDS.len()
    }

    /// A note's volume as it is to be played, or `None` with the sound off.
    pub fn loudness(&self, volume: u8) -> Option<u8> {
        Some(((u32::from(volume) * VOLUMES[self.volume]) >> 8) as u8).filter(|&volume| volume > 0)
    }

    pub fn light(&self) -> u8 {
        BRIGHTNESSES[self.brightness]
    }
}

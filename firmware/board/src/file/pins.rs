//! The pins that a board file names, and whether each can do its job.

use toml::de::DeValue;

use super::section::{Section, alternatives, integer};
use super::{BoardError, Result};
use crate::Pin;

/// Both chips have this many, in the packages that Picos use.
const GPIO_COUNT: u8 = 30;
const A_PIN: &str = "a GPIO number, such as 18";
/// A Pico uses these itself, and does not bring them out.
const OFF_THE_HEADER: [u8; 4] = [23, 24, 25, 29];

/// What a pin has to be able to do.
#[derive(Clone, Copy)]
pub enum Use {
    Any,
    SpiClock,
    SpiData { sck: Pin },
    Adc,
}

impl Use {
    fn suits(self, pin: Pin) -> bool {
        pin.0 < GPIO_COUNT
            && match self {
                Self::Any => true,
                Self::SpiClock => pin.0 % 4 == 2,
                Self::SpiData { sck } => pin.0 % 4 == 3 && pin.spi() == sck.spi(),
                Self::Adc => pin.0 >= 26,
            }
    }

    fn why_not(self, pin: Pin) -> String {
        match self {
            _ if pin.0 >= GPIO_COUNT => {
                "which the chip does not have: give the GP number, and not the header's".into()
            }
            Self::SpiData { sck } => format!("which cannot send SPI data with `sck` on {}", sck.0),
            Self::Adc => "which cannot measure a voltage".into(),
            _ => "which cannot be the SPI clock".into(),
        }
    }
}

struct Claim {
    key: String,
    line: usize,
    pin: Pin,
    need: Use,
}

/// Every pin that has been read. They are checked at the end, when it is known which are free.
#[derive(Default)]
pub struct Pins(Vec<Claim>);

impl Pins {
    pub fn optional(&mut self, section: &Section<'_>, key: &str, need: Use) -> Result<Option<Pin>> {
        self.claim(
            section,
            key,
            need,
            &format!("{A_PIN}. If there is no such pin, leave the line out"),
        )
    }

    fn claim(
        &mut self,
        section: &Section<'_>,
        key: &str,
        need: Use,
        wanted: &str,
    ) -> Result<Option<Pin>> {
        let pin = section.read(key, wanted, pin)?;
        self.0.extend(pin.map(|pin| Claim { key: key.into(), line: section.line(key), pin, need }));
        Ok(pin)
    }

    pub fn required(&mut self, section: &Section<'_>, key: &str, need: Use) -> Result<Pin> {
        section.require(key, self.claim(section, key, need, A_PIN)?)
    }

    pub fn list(&mut self, section: &Section<'_>, key: &str) -> Result<heapless::Vec<Pin, 4>> {
        let pins =
            section.read(key, "a list of up to four GPIO numbers, such as [13]", |value| {
                let pins = value.as_array()?.iter().map(|value| pin(value.get_ref()));
                heapless::Vec::from_slice(&pins.collect::<Option<Vec<_>>>()?).ok()
            })?;
        let pins = pins.unwrap_or_default();
        let claim = |&pin| Claim { key: key.into(), line: section.line(key), pin, need: Use::Any };
        self.0.extend(pins.iter().map(claim));
        Ok(pins)
    }

    pub fn check(mut self) -> Result<()> {
        // These are in the order read, so a wrong clock is blamed before the data pin that depends on it.
        if let Some(claim) = self.0.iter().find(|claim| !claim.need.suits(claim.pin)) {
            return Err(self.refuse(claim, &claim.need.why_not(claim.pin)));
        }
        self.0.sort_by_key(|claim| claim.line);
        for (index, claim) in self.0.iter().enumerate() {
            if let Some(first) = self.0[..index].iter().find(|other| other.pin == claim.pin) {
                let cause = format!("which is already `{}`, on line {}", first.key, first.line);
                return Err(self.refuse(claim, &cause));
            }
        }
        Ok(())
    }

    fn refuse(&self, claim: &Claim, cause: &str) -> BoardError {
        let suitable = (0..GPIO_COUNT).map(Pin).filter(|&pin| claim.need.suits(pin));
        let (taken, free): (Vec<_>, Vec<_>) =
            suitable.partition(|&pin| self.0.iter().any(|other| other.pin == pin));
        let list = |pins: &[Pin]| alternatives(pins.iter().map(|pin| pin.0.to_string()));
        let advice = match (&free[..], claim.need) {
            ([], _) => format!("Move something off {}, and use that", list(&taken)),
            (_, Use::Any) => format!("Use {}", list(&free)),
            _ if taken.is_empty() => format!("Use {}", list(&free)),
            _ => format!("Use {}, or move something off {}", list(&free), list(&taken)),
        };
        let mut message = format!("`{}` is GPIO {}, {cause}. {advice}", claim.key, claim.pin.0);
        let inner = Vec::from_iter(free.into_iter().filter(|pin| OFF_THE_HEADER.contains(&pin.0)));
        if !inner.is_empty() {
            message += &format!(". A Pico's header has no GPIO {}", list(&inner));
        }
        BoardError { line: claim.line, message }
    }
}

/// A number, or its label on a Pico, such as "GP18".
fn pin(value: &DeValue<'_>) -> Option<Pin> {
    let labelled = || {
        let label = value.as_str()?.to_lowercase();
        label.trim_start_matches("gpio").trim_start_matches("gp").trim().parse().ok()
    };
    u8::try_from(integer(value).or_else(labelled)?).ok().map(Pin)
}

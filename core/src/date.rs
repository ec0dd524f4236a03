//! A day of the calendar, for the daily run.

use core::fmt;

use serde::{Deserialize, Serialize};
use time::Month;

/// The Julian day of 2000-01-01, which is day 0.
const EPOCH: i32 = 2_451_545;
/// The day of 2099-12-31.
const LAST: u16 = 36_524;

/// A day from 2000 to 2099.
///
/// ```
/// let date = lob_core::Date::new(2028, 2, 29).unwrap();
/// assert_eq!(date.to_string(), "2028-02-29");
/// assert_eq!(lob_core::Date::new(2027, 2, 29), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[serde(try_from = "u16")]
pub struct Date(u16);

impl Date {
    /// 2026-12-31, the day of the first daily run. A handheld's dial starts there.
    pub(crate) const FIRST_DAILY: Self = Self(9861);

    /// Returns `None` if there is no such day, or it is outside the years 2000 to 2099.
    pub fn new(year: i32, month: u8, day: u8) -> Option<Self> {
        let date = time::Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?;
        u16::try_from(date.to_julian_day() - EPOCH).ok()?.try_into().ok()
    }

    /// The days since 2000-01-01.
    pub(crate) fn number(self) -> u16 {
        self.0
    }

    /// The date so many days later, or the nearest that there is.
    pub(crate) fn plus_days(self, days: i32) -> Self {
        Self((i32::from(self.0) + days).clamp(0, LAST.into()) as u16)
    }

    /// The same day so many months later, or else that month's last.
    pub(crate) fn plus_months(self, months: i32) -> Self {
        let (year, month, day) = self.parts();
        let count = 12 * year + i32::from(month) - 1 + months;
        let in_that_month = |day| Self::new(count / 12, (count % 12) as u8 + 1, day);
        (1..=day).rev().find_map(in_that_month).unwrap_or(self)
    }

    /// The year, the month from 1, and the day from 1.
    pub fn parts(self) -> (i32, u8, u8) {
        let date = time::Date::from_julian_day(EPOCH + i32::from(self.0));
        let (year, month, day) = date.unwrap_or(time::Date::MIN).to_calendar_date();
        (year, month.into(), day)
    }
}

impl TryFrom<u16> for Date {
    type Error = &'static str;

    fn try_from(number: u16) -> Result<Self, Self::Error> {
        if number <= LAST { Ok(Self(number)) } else { Err("the date is after 2099") }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year}-{month:02}-{day:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dial_steps_by_days_and_months_and_stops_at_the_ends_of_the_century() {
        assert_eq!(Date::FIRST_DAILY.to_string(), "2026-12-31");
        assert_eq!(Date::FIRST_DAILY.plus_days(1).to_string(), "2027-01-01");
        assert_eq!(Date::FIRST_DAILY.plus_months(2).to_string(), "2027-02-28");
        assert_eq!(Date::FIRST_DAILY.plus_months(-1).to_string(), "2026-11-30");
        assert_eq!(Date(0).plus_days(-1).plus_months(-1).to_string(), "2000-01-01");
        assert_eq!(Date(LAST).plus_days(1).plus_months(1).to_string(), "2099-12-31");
    }
}

//! The date where the player is, for the daily run.

use lob_core::Date;
use time::OffsetDateTime;

/// Today's date, or `None` if the clock is outside the years that Lob knows.
pub fn today() -> Option<Date> {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    Date::new(now.year(), now.month().into(), now.day())
}

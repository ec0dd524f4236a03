//! Clamping a float between limits that are not constants.

/// `f32::clamp` panics if its limits cross, and the code that would print them takes 15 KiB of flash.
pub(crate) fn clamp(value: f32, least: f32, most: f32) -> f32 {
    value.max(least).min(most)
}

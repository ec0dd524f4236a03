//! The files in `assets/tunes`. `title.tune` is `TITLE`.

// A tune may arrive before the place that plays it. What is not used takes no flash.
#![allow(dead_code)]

use super::Tune;

include!(concat!(env!("OUT_DIR"), "/tunes.rs"));

//! The PNG files in `assets`. `artillery/crate.png` is `artillery::CRATE`, a file with frames is an
//! array, and each folder's `find` gives a sprite's frames by its id.

// Art may arrive before the code that draws it. What is not used takes no flash.
#![allow(dead_code)]

include!(concat!(env!("OUT_DIR"), "/sprites.rs"));

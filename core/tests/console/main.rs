//! The console, through nothing but its buttons and its public face.

mod archer;
mod challenges;
mod drawing;
mod flow;
mod hopper;
mod player;

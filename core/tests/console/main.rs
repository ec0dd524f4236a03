//! The console, through nothing but its buttons and its public face.

mod archer;
mod challenges;
mod drawing;
mod flash;
mod flow;
mod hopper;
mod menus;
mod player;
mod power_cuts;
mod saves;

//! Tests of the console through nothing but its buttons and its public API.

mod archer;
#[path = "../../../tests/src/menus.rs"]
mod by_id;
mod drawing;
mod fair;
mod flash;
mod flow;
mod hopper;
mod menus;
mod migration;
mod modes;
mod music;
mod player;
mod power_cuts;
mod repairs;
mod saves;
mod stages;
mod tours;
mod usb;

/// The step between the cases that a test tries: `sample`, or with `LOB_THOROUGH=1`, `whole`.
fn stride(whole: usize, sample: usize) -> usize {
    if std::env::var_os("LOB_THOROUGH").is_some() { whole } else { sample }
}

use crate::Table;
pub fn timings(_: &mut Table) {}
pub fn matches(_: &mut Table) {}

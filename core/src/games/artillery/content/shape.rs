//! The size of a world, and what its ground is made from.

/// Columns run from minus this to plus this. Beyond them is open water.
pub const HALF_WIDTH: i32 = 367;
pub const HEIGHT: i32 = 288;
/// Pixels of walking in a turn. With no limit, the best play would be to stroll up and shoot.
pub const STAMINA: i32 = 100;

/// A circle: x, y and radius.
pub type Disc = (i16, i16, i16);

/// A box: its left, bottom, right and top, all included.
pub type Block = (i16, i16, i16, i16);

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape<'a> {
    /// A polyline, x ascending, and level beyond its ends.
    pub points: &'a [(i16, i16)],
    /// Round tops, solid all the way down.
    pub hills: &'a [Disc],
    /// Balls of ground, which may overhang.
    pub boulders: &'a [Disc],
    /// Walls, floors and bridges.
    pub blocks: &'a [Block],
    /// These two are carved out last.
    pub holes: &'a [Disc],
    pub rooms: &'a [Block],
}

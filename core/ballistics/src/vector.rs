//! Vectors in two and three dimensions. x runs down range, y is up, z is to the shooter's right.

use core::fmt::Debug;
use core::ops::{Add, Mul, Neg, Sub};

pub(crate) use self::sealed::Parts;
use super::real::{Real, Term};

mod sealed {
    /// The library's own dealings with a vector. It cannot be named from outside.
    pub trait Parts: super::Term {
        /// The vector in the upright plane of the range with these parts.
        fn from_xy(x: f32, y: f32) -> Self;

        fn y(self) -> f32;

        #[must_use]
        fn with_y(self, y: f32) -> Self;

        /// The greatest magnitude among the parts, or NaN if one of them is.
        fn largest_part(self) -> f32;

        fn length_squared(self) -> f32;
    }
}

/// What a flight needs of [`Vec2`] and [`Vec3`], so that one integrator serves both.
pub trait Vector:
    Parts
    + Copy
    + Debug
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<f32, Output = Self>
{
    /// The origin.
    const ZERO: Self;

    /// The dot product.
    fn dot(self, other: Self) -> f32;

    /// The Euclidean length.
    fn length(self) -> f32 {
        Real(self.length_squared()).sqrt().0
    }
}

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident { $first:ident $(, $rest:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name {
            /// Down range.
            pub $first: f32,
            $(#[doc = concat!("Along ", stringify!($rest), ".")] pub $rest: f32,)*
        }

        impl $name {
            /// The vector with these parts.
            #[inline]
            pub const fn new($first: f32 $(, $rest: f32)*) -> Self {
                Self { $first $(, $rest)* }
            }
        }

        impl Vector for $name {
            const ZERO: Self = Self { $first: 0.0 $(, $rest: 0.0)* };

            #[inline]
            fn dot(self, other: Self) -> f32 {
                (Real(self.$first) * other.$first $(+ Real(self.$rest) * other.$rest)*).0
            }
        }

        impl Parts for $name {
            #[inline]
            fn from_xy(x: f32, y: f32) -> Self {
                let mut vector = Self::ZERO;
vector.x = x;
                vector.y = y;
                vector
            }

            #[inline]
            fn y(self) -> f32 {
                self.y
            }

            #[inline]
            fn with_y(mut self, y: f32) -> Self {
                self.y = y;
                self
            }

            #[inline]
            fn largest_part(self) -> f32 {
                // Magnitudes order as their bits do, with NaN last, and integers compare cheaply.
                f32::from_bits(self.$first.abs().to_bits()$(.max(self.$rest.abs().to_bits()))*)
            }

            #[inline]
            fn length_squared(self) -> f32 {
                (Real(self.$first).squared() $(+ Real(self.$rest).squared())*).0
            }
        }

        impl Term for $name {
            #[inline]
            fn add_with_loss(self, term: Self) -> (Self, Self) {
                let $first = Real(self.$first).add_with_loss(Real(term.$first));
                $(let $rest = Real(self.$rest).add_with_loss(Real(term.$rest));)*
                (Self::new($first.0.0 $(, $rest.0.0)*), Self::new($first.1.0 $(, $rest.1.0)*))
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self::new((Real(self.$first) + other.$first).0 $(, (Real(self.$rest) + other.$rest).0)*)
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self::new((Real(self.$first) - other.$first).0 $(, (Real(self.$rest) - other.$rest).0)*)
            }
        }

        impl Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self::new(-self.$first $(, -self.$rest)*)
            }
        }

        impl Mul<f32> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, factor: f32) -> Self {
                Self::new((Real(self.$first) * factor).0 $(, (Real(self.$rest) * factor).0)*)
            }
        }
    };
}

vector! {
    /// A point or a velocity in the upright plane: x is down range and y is up.
    Vec2 { x, y }
}

vector! {
    /// A point or a velocity in space: x is down range, y is up and z is to the shooter's right.
    Vec3 { x, y, z }
}

impl Vec2 {
    /// The vector of this length at an angle from +x towards +y.
    ///
    /// Angles `a` and `180 - a` give exact mirror images, and 90 degrees is exactly upright.
    pub fn from_degrees(angle: f32, length: f32) -> Self {
        let mut angle = angle;
        if angle.abs() > 180.0 {
            angle = libm::remainderf(angle, 360.0);
        }
        let from_upright = 90.0 - angle.abs();
        let from_level = 90.0 - from_upright.abs();
        Self::new(
            length * libm::sinf(from_upright.to_radians()),
            length * libm::sinf(from_level.copysign(angle).to_radians()),
        )
    }

    /// The angle from +x towards +y, from -180 to 180.
    pub fn degrees(self) -> f32 {
        libm::atan2f(self.y, self.x).to_degrees()
    }
}

impl Vec3 {
    /// The vector of this length, raised by `elevation` and turned right by `azimuth`.
    pub fn from_degrees(elevation: f32, azimuth: f32, length: f32) -> Self {
        let upright = Vec2::from_degrees(elevation, length);
        let (sin, cos) = libm::sincosf(azimuth.to_radians());
        Self::new(upright.x * cos, upright.y, upright.x * sin)
    }

    /// The angle above level, in degrees.
    pub fn elevation(self) -> f32 {
        Vec2::new(self.with_y(0.0).length(), self.y).degrees()
    }

    /// The angle to the right of +x, in degrees.
    pub fn azimuth(self) -> f32 {
        Vec2::new(self.x, self.z).degrees()
    }
}

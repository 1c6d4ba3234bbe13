//! A kind's colour.

/// A colour, as its red, green and blue bytes in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

//! Checks `effects` lists: the numbers in them, that each effect can do something, and the names
//! that they use.

mod entries;
mod given;
mod names;
mod sense;
mod words;

pub(super) use self::names::offspring_places;

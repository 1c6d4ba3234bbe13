//! The solids that stand on the land. Inside the field, a thing is tall only if it blocks sight or
//! feet, or is part of the village.

mod barriers;
mod fences;
mod gateways;
mod plants;
mod platforms;
mod rocks;
mod ruins;
mod setting;
mod surround;
mod trees;
mod village;
mod walls;

pub use self::setting::{Setting, build};

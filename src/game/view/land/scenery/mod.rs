//! Builds the solids that stand on the land. Inside the field, a thing may be tall only if it
//! blocks sight or movement, or is part of the village.

mod barriers;
mod context;
mod entrances;
mod fences;
mod plants;
mod platforms;
mod rocks;
mod ruins;
mod surround;
mod trees;
mod village;
mod walls;

pub use self::context::{SceneryContext, build};

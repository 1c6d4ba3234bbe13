//! Exact 2D line of sight. Turrets, troops' eyes, previews and the drawn cones all use this module,
//! so what is lit on screen is exactly what is seen.
//!
//! x runs right and y up. Angles are degrees, anticlockwise from east.
//!
//! ```
//! use sightline::vision::{Eye, Hidden, Scenery, Vec2};
//!
//! let wall = [Vec2::new(50.0, -20.0), Vec2::new(50.0, 20.0)];
//! let scenery = Scenery::new([wall], []);
//! let eye = Eye::new(Vec2::ZERO, 0.0, 90.0, 200.0);
//!
//! assert_eq!(scenery.look(&eye, Vec2::new(100.0, 70.0)), Ok(()));
//! assert_eq!(scenery.look(&eye, Vec2::new(100.0, 0.0)), Err(Hidden::Blocked));
//! assert!(scenery.outline(&eye).iter().any(|corner| corner.distance(wall[0]) < 0.001));
//! ```

mod angular_index;
mod cache;
mod eye;
mod line;
mod mirror;
#[cfg(test)]
mod mirror_tests;
mod occluders;
mod outline;
mod pane;
mod path;
mod reflection;
mod scenery;
mod shadow;
mod shadow_map;
mod shot;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::{
    cache::OcclusionCache,
    occluders::{DynamicOccluders, Occluders, body_hides, cloud_hides},
    path::{Bounces, LightPath, MAX_BOUNCES},
    reflection::Reflection,
    shadow_map::ShadowMap,
    shot::Shot,
    view::View,
};
pub use self::{
    eye::{Eye, Hidden},
    scenery::Scenery,
};
pub use bevy::math::Vec2;

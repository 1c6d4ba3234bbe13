//! The sketch: an approximate battle, some hundreds of times faster than the real one, which the
//! solver uses to tell good candidates from bad.
//!
//! It approximates time and motion. It takes long steps along routes and sightlines that the real
//! rules worked out once, and moves a horde as a few hundred squads. It has no rules of its own:
//! turning, targeting, firing, lenses, traits, relays and effects all call the code in `sim`.
//!
//! A sketch is never the final word. Every plan is also played by the real rules, and where the two
//! disagree, the sketch's troops are made tougher or weaker.

mod combat;
mod effects;
mod estimate;
mod fire;
mod script;
mod sightlines;
mod sketcher;
mod squads;
mod supply;
mod turrets;

pub use self::{
    estimate::Estimate,
    script::{PathPoint, WaveScript},
    sightlines::CachedSightline,
    sketcher::{Sketcher, progress_with_barricades},
};

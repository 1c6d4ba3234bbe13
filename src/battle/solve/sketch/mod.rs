//! A rough battle, some hundreds of times quicker than the real one, for sorting good ideas from
//! bad.
//!
//! It approximates time and motion. It takes long steps along routes and sightlines that the real
//! rules worked out once, and moves a horde as a few hundred squads. It has no rules of its own:
//! turning, targeting, firing, lenses and traits all call the code in `sim`.
//!
//! It decides nothing. Every plan is played for real, and where the two differ, the sketch's troops
//! are made tougher or weaker.

mod estimate;
mod fire;
mod guns;
mod script;
mod sightlines;
mod sketcher;
mod squads;

pub use self::{
    estimate::Estimate,
    script::{Place, Script},
    sightlines::CachedSightline,
    sketcher::{Sketcher, standing_with},
};

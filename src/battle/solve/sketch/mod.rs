//! A rough battle, some hundreds of times quicker than the real one, for sorting good ideas from bad.
//!
//! It takes long steps along routes and lines of sight that the real rules worked out once. It decides
//! nothing: every plan is played for real, and where the two differ the sketch's troops are made tougher
//! or weaker. So a rule that is missing here makes the search slower, and never wrong.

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
    sightlines::Sightline,
    sketcher::{Sketcher, standing_with},
};

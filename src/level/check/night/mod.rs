//! Checks a night's tables. Each value comes from the topmost file that gives it: the level, its
//! pack's nights.ron, the player's nights.ron, or the built-in one. A mistake is reported in the
//! file that holds it.

mod enemy;
mod keepers;
mod layers;
mod layouts;
mod offers;
mod ranks;
mod rules;

pub(super) use self::rules::build_night;

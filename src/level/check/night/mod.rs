//! Checks a night's tables. Each value comes from the topmost file that gives it: the level, the
//! player's nights.ron, or the built-in one. A mistake is reported in the file that holds it.

mod enemy;
mod layers;
mod offers;
mod rules;

pub(super) use self::rules::build_rules;

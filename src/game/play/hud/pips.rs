//! Shows lives and waves as rows of pips (small markers). Each state differs in shape as well as in
//! colour.

use crate::game::{
    core::theme,
    ui::{Element, row},
};

/// The largest total for which each life or wave gets its own pip.
const MOST: u64 = 15;
/// Number of pips that stand for a total greater than `MAX_PIPS`.
const SHARED: u64 = 10;
/// Diameter of a life's pip, in UI pixels.
const LAMP: f32 = 10.0;

/// Returns how many pips are drawn for `total` lives or waves.
fn pips_for(whole: u64) -> u64 {
    if whole <= MOST { whole } else { SHARED }
}

/// Builds a row of lamps for the lives `left` out of `total`. A lost life is hollow, and the last
/// lamp stays lit until no life is left.
pub(super) fn lives(left: u64, whole: u64, is_narrow: bool) -> Element {
    let pips = pips_for(whole);
    let lit = (left * pips).div_ceil(whole.max(1));
    let lamp = |index| {
        let lamp = row().fixed().size(LAMP, LAMP).round(LAMP / 2.0);
        if index < lit { lamp.fill(theme::FRIEND) } else { lamp.outline(theme::WALL_SIDE) }
    };
    row().fixed().gap(if is_narrow { 2.0 } else { 4.0 }).all((0..pips).map(lamp))
}

/// Builds a row of dashes for the waves: those `done` are bright, the current one is tall, and
/// those to come are dark.
pub(super) fn waves(done: u64, whole: u64, is_narrow: bool) -> Element {
    let pips = pips_for(whole);
    let current = done * pips / whole.max(1);
    let (room, widest) = if is_narrow { (90, 14) } else { (150, 24) };
    let width = (room / pips.max(1) - 3).min(widest) as f32;
    let dash = |index: u64| {
        let (height, color) = match index.cmp(&current) {
            std::cmp::Ordering::Less => (8.0, theme::FRIEND),
            std::cmp::Ordering::Equal => (14.0, theme::ENEMY),
            std::cmp::Ordering::Greater => (8.0, theme::TERRACE_EDGE),
        };
        row().fixed().size(width, height).round(4.0).fill(color)
    };
    row().fixed().gap(3.0).all((0..pips).map(dash))
}

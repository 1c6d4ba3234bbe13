//! Shows lives and waves as rows of pips (small markers). Each state differs in shape as well as in
//! colour.

use crate::game::{
    core::theme,
    ui::{Element, row},
};

/// The largest total for which each life or wave gets its own pip.
const MAX_PIPS: u64 = 15;
/// Number of pips that stand for a total greater than `MAX_PIPS`.
const SCALED_PIP_COUNT: u64 = 10;
/// Diameter of a life's pip, in UI pixels.
const LIFE_PIP_SIZE: f32 = 10.0;

/// Returns how many pips are drawn for `total` lives or waves.
fn pip_count(total: u64) -> u64 {
    if total <= MAX_PIPS { total } else { SCALED_PIP_COUNT }
}

/// Builds a row of lamps for the lives `left` out of `total`. A lost life is hollow, and the last
/// lamp stays lit until no life is left.
pub(super) fn life_pips(left: u64, total: u64, is_narrow: bool) -> Element {
    let pips = pip_count(total);
    let lit = (left * pips).div_ceil(total.max(1));
    let lamp = |index| {
        let lamp =
            row().no_shrink().size(LIFE_PIP_SIZE, LIFE_PIP_SIZE).rounded(LIFE_PIP_SIZE / 2.0);
        if index < lit { lamp.fill(theme::FRIEND) } else { lamp.outline(theme::WALL_SIDE) }
    };
    row().no_shrink().gap(if is_narrow { 2.0 } else { 4.0 }).with_all((0..pips).map(lamp))
}

/// Builds a row of dashes for the waves: those `done` are bright, the current one is tall, and
/// those to come are dark.
pub(super) fn wave_pips(done: u64, total: u64, is_narrow: bool) -> Element {
    let pips = pip_count(total);
    let current = done * pips / total.max(1);
    let (row_width, max_dash_width) = if is_narrow { (90, 14) } else { (150, 24) };
    let width = (row_width / pips.max(1) - 3).min(max_dash_width) as f32;
    let dash = |index: u64| {
        let (height, color) = match index.cmp(&current) {
            std::cmp::Ordering::Less => (8.0, theme::FRIEND),
            std::cmp::Ordering::Equal => (14.0, theme::ENEMY),
            std::cmp::Ordering::Greater => (8.0, theme::TERRACE_EDGE),
        };
        row().no_shrink().size(width, height).rounded(4.0).fill(color)
    };
    row().no_shrink().gap(3.0).with_all((0..pips).map(dash))
}

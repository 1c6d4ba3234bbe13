//! Shows lives and waves as rows of pips (small markers). Each state differs in shape as well as in
//! colour.

use bevy::color::Mix;

use crate::game::{
    core::theme,
    ui::{Element, row},
};

/// The largest total for which each life or wave gets its own pip.
const MAX_PIPS: u64 = 15;
/// Number of pips that stand for a total greater than `MAX_PIPS`.
const SCALED_PIP_COUNT: u64 = 10;
/// Diameter of a life's pip, in UI pixels.
const LIFE_PIP_SIZE: f32 = 9.0;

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
        if index < lit {
            lamp.fill(theme::HEAT.mix(&theme::SIGHT, 0.6))
        } else {
            lamp.outline(theme::WALL_SIDE)
        }
    };
    row().no_shrink().gap(if is_narrow { 1.0 } else { 3.0 }).with_all((0..pips).map(lamp))
}

/// Builds a row of dots for the waves: those `done` are filled, the current one is large, and those
/// to come are hollow.
pub(super) fn wave_pips(done: u64, total: u64) -> Element {
    let pips = pip_count(total);
    let current = done * pips / total.max(1);
    let dot = |size: f32| row().no_shrink().size(size, size).rounded(size);
    let pip = |index: u64| match index.cmp(&current) {
        std::cmp::Ordering::Less => dot(7.0).fill(theme::TEXT),
        std::cmp::Ordering::Equal => dot(11.0).fill(theme::ENEMY),
        std::cmp::Ordering::Greater => dot(7.0).outline(theme::WALL_TOP),
    };
    row().no_shrink().gap(4.0).with_all((0..pips).map(pip))
}

//! Arranges the panels along the bottom: the hint, the build cards, and the Start button.

use bevy::prelude::*;

use super::{
    build_bar,
    hint::Hint,
    start_button::{self, WaveControls},
};
use crate::game::{
    core::Layout,
    play::{cards::BuildCard, selection::Selection},
    session::CurrentBattle,
    ui::{FLOATING_GAP, Panels, column, row, text, widgets::*},
};

/// Height of the build cards and the Start button, in UI pixels.
pub(super) const ROW_HEIGHT: f32 = 46.0;
/// The width that the hint is given before the build cards may show their names, in UI pixels.
const PREFERRED_HINT_WIDTH: f32 = 400.0;
/// With less room than this many UI pixels beside the cards, the hint gets a row of its own.
const MIN_HINT_WIDTH: f32 = 300.0;
/// Padding at each side of the hint, in UI pixels.
const HINT_PADDING: f32 = 12.0;
/// About how wide one character of a hint is in the normal font and in the small one, in UI pixels.
const CHARACTER_WIDTHS: [f32; 2] = [7.3, 6.8];
/// Height of one line of a hint in the small font, in UI pixels.
const LINE_HEIGHT: f32 = 16.0;

/// How the width of the window is shared out. All sizes are in UI pixels.
struct Arrangement {
    card_width: f32,
    hint_width: f32,
    /// Whether the hint is above the cards, instead of beside them.
    is_hint_above: bool,
}

impl Arrangement {
    /// Arranges a hint, `card_count` build cards and the Start button across the window.
    fn new(layout: &Layout, card_count: usize) -> Self {
        let full_width = layout.size.x - 2.0 * FLOATING_GAP;
        let room = full_width - start_button::WIDTH - FLOATING_GAP;
        let left_over = |card_width: f32| room - card_count as f32 * (card_width + FLOATING_GAP);
        let card_width = if left_over(build_bar::NAMED_WIDTH) >= PREFERRED_HINT_WIDTH {
            build_bar::NAMED_WIDTH
        } else {
            build_bar::COMPACT_WIDTH.min(room / card_count as f32 - FLOATING_GAP).floor()
        };
        let is_hint_above = left_over(card_width) < MIN_HINT_WIDTH;
        let hint_width = if is_hint_above { full_width } else { left_over(card_width) };
        Self { card_width, hint_width, is_hint_above }
    }

    /// Returns how many lines a hint of `length` characters takes, if each is `character_width`
    /// wide.
    fn hint_lines(&self, length: usize, character_width: f32) -> f32 {
        (length as f32 * character_width / (self.hint_width - 2.0 * HINT_PADDING).max(1.0)).ceil()
    }

    /// Returns the height of a hint of `length` characters. A very long one scrolls.
    fn hint_height(&self, length: usize, layout: &Layout) -> f32 {
        let height = LINE_HEIGHT * self.hint_lines(length, CHARACTER_WIDTHS[1]) + 8.0;
        height.min(layout.size.y / 3.0).max(if self.is_hint_above { 0.0 } else { ROW_HEIGHT })
    }
}

/// Reserves room below the field. It fits the level's longest hint, so that the field does not move
/// as hints change.
pub(super) fn reserve_bottom_bar(battle: CurrentBattle, hint: Hint, mut layout: ResMut<Layout>) {
    let cards = BuildCard::all(&battle.battlefield.scenario, &battle.progress.picks);
    let arrangement = Arrangement::new(&layout, cards.len());
    let cards_below = if arrangement.is_hint_above { ROW_HEIGHT + FLOATING_GAP } else { 0.0 };
    layout.floating_bottom_height =
        arrangement.hint_height(hint.max_length(), &layout) + cards_below;
}

/// Builds the bottom panels for this frame.
pub(super) fn describe_bottom_bar(
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    hint: Hint,
    controls: WaveControls,
    selection: Res<Selection>,
    layout: Res<Layout>,
) {
    let cards = BuildCard::all(&battle.battlefield.scenario, &battle.progress.picks);
    let arrangement = Arrangement::new(&layout, cards.len());
    let hint = hint.current().map(|(advice, color)| {
        let length = advice.chars().count();
        let max_lines = if arrangement.is_hint_above { 1.0 } else { 2.0 };
        let label = text(advice).color(color).wrap().no_shrink();
        let fits = arrangement.hint_lines(length, CHARACTER_WIDTHS[0]) <= max_lines;
        // Automatic margins centre the text, but keep its top reachable if it has to scroll.
        let label = if fits { label } else { label.small() }
            .style(|node| node.margin = UiRect::vertical(auto()));
        let panel = floating_panel().pad(HINT_PADDING, 0.0).align(AlignItems::Stretch).scrolling();
        let panel = panel.height(arrangement.hint_height(length, &layout)).style(|node| {
            (node.max_width, node.flex_direction) =
                (px(arrangement.hint_width), FlexDirection::Column)
        });
        panel.with(label)
    });
    let (above, beside) = if arrangement.is_hint_above { (hint, None) } else { (None, hint) };
    let buttons = row()
        .gap(FLOATING_GAP)
        .align(AlignItems::End)
        .with(row().grow().with_all(beside))
        .with_all(build_bar::build_cards(&cards, arrangement.card_width, &battle, &selection))
        .with_all(controls.describe());
    panels.floating_bottom =
        Some(column().gap(FLOATING_GAP).with(row().with_all(above)).with(buttons));
}

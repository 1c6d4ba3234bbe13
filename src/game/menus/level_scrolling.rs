//! Scrolls the Levels screen to a requested card, and records which cards are in view.

use std::path::PathBuf;

use bevy::{prelude::*, ui_widgets::ScrollArea};

use super::{
    catalogue::{LevelCatalogue, LevelCategory},
    level_grid::{COLUMNS, CardGrid, Shelf, lay_out_shelves},
};
use crate::game::{
    core::{FieldInUse, FrameSystems, Layout, Menu, Screen},
    session::Session,
};

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    let systems = (scroll_to_target, mark_cards_in_view)
        .after(FrameSystems::React)
        .before(FrameSystems::Draw);
    app.init_resource::<ScrollTarget>()
        .add_observer(target_own_levels)
        .add_systems(OnExit(FieldInUse), target_current_level)
        .add_systems(Update, systems.run_if(is_showing));
}

/// Where the Levels screen should scroll to, as soon as that place is in the catalogue.
#[derive(Resource, Default)]
pub enum ScrollTarget {
    #[default]
    None,
    /// The heading of the player's own levels.
    OwnShelf,
    /// The card of the level at this path. Only the player's own levels and those in packs are
    /// scrolled to.
    Level(PathBuf),
}

/// Scrolls down to the player's own levels.
#[derive(Event, Clone)]
pub struct ShowOwnLevels;

/// Makes the Levels screen scroll to the shelf of the player's own levels.
fn target_own_levels(_: On<ShowOwnLevels>, mut scroll_target: ResMut<ScrollTarget>) {
    *scroll_target = ScrollTarget::OwnShelf;
}

/// Makes the Levels screen scroll to the card of the level that the player is leaving.
fn target_current_level(session: Res<Session>, mut scroll_target: ResMut<ScrollTarget>) {
    *scroll_target = ScrollTarget::Level(session.file.path.clone());
}

/// Scrolls the list to the `ScrollTarget` if it is listed, and then clears the target.
fn scroll_to_target(
    mut lists: Query<&mut ScrollPosition, With<ScrollArea>>,
    mut scroll_target: ResMut<ScrollTarget>,
    catalogue: Res<LevelCatalogue>,
    screen: Res<State<Screen>>,
    layout: Res<Layout>,
) {
    // The list can scroll only once it has been laid out.
    if screen.is_changed() {
        return;
    }
    let grid = CardGrid::new(&layout);
    let offset_in = |shelf: &Shelf| match (&*scroll_target, shelf.category) {
        (ScrollTarget::OwnShelf, LevelCategory::Own) => Some(shelf.top),
        (ScrollTarget::Level(path), LevelCategory::Own | LevelCategory::Pack) => {
            let slot = shelf
                .entry_indices
                .iter()
                .position(|&index| catalogue.entries[index].file.path == *path)?;
            Some(shelf.top + (slot / COLUMNS) as f32 * grid.stride.y)
        }
        _ => None,
    };
    let offset = lay_out_shelves(&catalogue.entries, grid).iter().find_map(offset_in);
    if let (Some(y), Ok(mut position)) = (offset, lists.single_mut()) {
        position.y = y;
        *scroll_target = ScrollTarget::None;
    }
}

/// Sets `is_in_view` on each shelf card that is on screen or nearly so, so that its level is
/// loaded.
fn mark_cards_in_view(
    mut catalogue: ResMut<LevelCatalogue>,
    lists: Query<&ComputedNode, With<ScrollArea>>,
    layout: Res<Layout>,
) {
    let grid = CardGrid::new(&layout);
    // Use the scroll position from layout, because the requested position may lie past the end.
    let scroll =
        lists.single().map_or(0.0, |node| node.scroll_position.y * node.inverse_scale_factor);
    let load_range = -2.0 * grid.stride.y..2.0 * layout.size.y;
    for shelf in lay_out_shelves(&catalogue.entries, grid) {
        for (slot, &index) in shelf.entry_indices.iter().enumerate() {
            let y = shelf.top + grid.height(slot / COLUMNS) - scroll;
            catalogue.entries[index].is_in_view = load_range.contains(&y);
        }
    }
}

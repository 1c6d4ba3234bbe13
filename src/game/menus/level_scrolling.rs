//! Scrolls the Levels screen to a requested card, and records which cards are in view.

use std::path::PathBuf;

use bevy::{prelude::*, ui_widgets::ScrollArea};

use super::{
    catalogue::{Catalogue, Category},
    level_grid::{ACROSS, Grid, Shelf, shelves},
};
use crate::game::{
    core::{FieldInUse, FrameSystems, Layout, Menu, Screen},
    session::Session,
};

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    let systems = (scroll_to_wanted_card, mark_cards_in_view)
        .after(FrameSystems::React)
        .before(FrameSystems::Draw);
    app.init_resource::<WantedCard>()
        .add_observer(want_own_levels)
        .add_systems(OnExit(FieldInUse), want_level_in_hand)
        .add_systems(Update, systems.run_if(is_showing));
}

/// Where the Levels screen should scroll to, as soon as that place is in the catalogue.
#[derive(Resource, Default)]
pub enum WantedCard {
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

fn want_own_levels(_: On<ShowOwnLevels>, mut wanted: ResMut<WantedCard>) {
    *wanted = WantedCard::OwnShelf;
}

fn want_level_in_hand(session: Res<Session>, mut wanted: ResMut<WantedCard>) {
    *wanted = WantedCard::Level(session.file.path.clone());
}

/// Scrolls the list to the `ScrollTarget` if it is listed, and then clears the target.
fn scroll_to_wanted_card(
    mut lists: Query<&mut ScrollPosition, With<ScrollArea>>,
    mut wanted: ResMut<WantedCard>,
    catalogue: Res<Catalogue>,
    screen: Res<State<Screen>>,
    layout: Res<Layout>,
) {
    // The list can scroll only once it has been laid out.
    if screen.is_changed() {
        return;
    }
    let grid = Grid::new(&layout);
    let place_in = |shelf: &Shelf| match (&*wanted, shelf.category) {
        (WantedCard::OwnShelf, Category::Own) => Some(shelf.top),
        (WantedCard::Level(path), Category::Own | Category::Pack) => {
            let nth =
                shelf.cards.iter().position(|&it| catalogue.entries[it].file.path == *path)?;
            Some(shelf.top + (nth / ACROSS) as f32 * grid.pitch.y)
        }
        _ => None,
    };
    let target = shelves(&catalogue.entries, grid).iter().find_map(place_in);
    if let (Some(y), Ok(mut position)) = (target, lists.single_mut()) {
        position.y = y;
        *wanted = WantedCard::None;
    }
}

/// Sets `is_in_view` on each shelf card that is on screen or nearly so, so that its level is
/// loaded.
fn mark_cards_in_view(
    mut catalogue: ResMut<Catalogue>,
    lists: Query<&ComputedNode, With<ScrollArea>>,
    layout: Res<Layout>,
) {
    let grid = Grid::new(&layout);
    // Use the scroll position from layout, because the requested position may lie past the end.
    let scroll = lists.single().map_or(0.0, |it| it.scroll_position.y * it.inverse_scale_factor);
    let nearly_shown = -2.0 * grid.pitch.y..2.0 * layout.size.y;
    for shelf in shelves(&catalogue.entries, grid) {
        for (nth, &index) in shelf.cards.iter().enumerate() {
            let y = shelf.top + grid.height(nth / ACROSS) - scroll;
            catalogue.entries[index].is_in_view = nearly_shown.contains(&y);
        }
    }
}

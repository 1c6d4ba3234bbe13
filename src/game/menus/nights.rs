//! The Nights screen: cards for Tonight and each map, beside the options for the selected night.

use std::time::SystemTime;

use bevy::prelude::*;

use super::{
    catalogue::{CatalogueEntry, LevelCatalogue, LevelCategory},
    level_card::{CARD_BORDER, badge, card_picture_size, level_card_with_prefix},
    night_options::{NightSelection, SelectNightOption, options_sheet},
};
use crate::{
    game::{
        calendar::{Today, Tonight},
        core::{Files, FrameSystems, Layout, Menu, Navigate, Screen, theme},
        save::{SaveStore, level_key},
        ui::{Element, Panels, Tip, column, row, text, title, widgets::*},
    },
    night::NightSettings,
};

/// Maximum width of the page, in UI pixels.
const MAX_PAGE_WIDTH: f32 = 1500.0;
/// Margin round the page, in UI pixels.
const MARGIN: f32 = 24.0;
/// Space between cards, in UI pixels.
const GAP: f32 = 10.0;
/// Width of the options sheet, in UI pixels.
const OPTIONS_WIDTH: f32 = 350.0;
/// Random seeds are below this limit, so that they are short enough to tell a friend.
const SEED_LIMIT: u128 = 1_000_000;
/// The one-line description of Nights, shown beside the screen's title.
const TAGLINE: &str = "Hold until dawn against an enemy that tries its waves on your defence, and sends one that hurts.";

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Nights).and_then(in_state(Menu::None));
    app.add_systems(OnEnter(Screen::Nights), init_night_selection)
        .add_systems(
            Update,
            update_tonight
                .in_set(FrameSystems::React)
                .run_if(resource_exists::<NightSelection>.and_then(resource_changed::<Today>)),
        )
        .add_systems(Update, describe_nights.in_set(FrameSystems::Draw).run_if(is_showing));
}

/// Creates the `NightSelection` with a new seed and today's daily night. It keeps the previous map,
/// keeper, rank and kind.
fn init_night_selection(
    mut commands: Commands,
    files: Res<Files>,
    today: Res<Today>,
    previous: Option<Res<NightSelection>>,
) {
    let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() % SEED_LIMIT;
    commands.insert_resource(NightSelection {
        map: previous.as_ref().and_then(|previous| previous.map.clone()),
        rank: previous.as_ref().map_or(NightSettings::DEFAULT_RANK, |previous| previous.rank),
        keeper: previous.as_ref().and_then(|previous| previous.keeper.clone()),
        kind: previous.and_then(|previous| previous.kind.clone()),
        seed: seed as u64,
        tonight: Tonight::for_date(&files, today.0),
    });
}

/// Replaces the daily night when the date changes.
fn update_tonight(mut selection: ResMut<NightSelection>, files: Res<Files>, today: Res<Today>) {
    selection.tonight = Tonight::for_date(&files, today.0);
}

/// Builds the Nights screen.
fn describe_nights(
    mut panels: ResMut<Panels>,
    catalogue: Res<LevelCatalogue>,
    selection: Res<NightSelection>,
    files: Res<Files>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    let maps = catalogue.entries.iter().filter(|entry| entry.category == LevelCategory::Nights);
    let map_with_key = |key: &str| maps.clone().find(|entry| entry.key == key);
    let tonight = selection
        .tonight
        .as_ref()
        .and_then(|night| Some((night, map_with_key(&level_key(&files, &night.map))?)));
    let selected = selection.map.as_deref().and_then(map_with_key);

    let width = layout.size.x.min(MAX_PAGE_WIDTH) - 2.0 * MARGIN;
    let columns = if layout.is_narrow() { 2 } else { 3 };
    let picture_size =
        card_picture_size(((width - OPTIONS_WIDTH - GAP) / columns as f32).floor() - GAP);
    let card = |entry: &CatalogueEntry, key: Option<String>, is_selected: bool| {
        let prefix = if key.is_none() { "Tonight: " } else { "" };
        let card = level_card_with_prefix(prefix, entry, &save, true, picture_size)
            .on_press(SelectNightOption::Map(key));
        card.with_all(is_selected.then(|| {
            row()
                .cover_parent()
                .rounded(8.0)
                .outline(theme::SIGHT)
                .style(|node| node.border = px(3).into())
        }))
    };
    let first =
        tonight.map(|(night, entry)| tonight_card(card(entry, None, selected.is_none()), night));
    let others = maps.clone().map(|entry| {
        card(entry, Some(entry.key.clone()), selected.is_some_and(|other| other.key == entry.key))
    });
    let cards = row().no_shrink().flex_wrap().gap(GAP).with_all(first).with_all(others);
    let list = column().grow().scrolling().gap(GAP).with(cards).with(rules_summary());

    let options = match (selected, tonight) {
        (Some(entry), _) => Some(options_sheet(entry, None, &selection, &save)),
        (None, tonight) => {
            tonight.map(|(night, entry)| options_sheet(entry, Some(night), &selection, &save))
        }
    };
    let body = row().grow().align(AlignItems::Stretch).gap(GAP).with(list);
    let body = body.with_all(options.map(|options| options.width(OPTIONS_WIDTH).no_shrink()));
    let title = row().gap(16.0).align(AlignItems::Baseline).with(title("Nights", 38.0));
    let title = title.with_all((!layout.is_narrow()).then(|| text(TAGLINE).dim()));
    let header = space_between(
        title,
        row()
            .gap(6.0)
            .with(button("Logbook", Navigate::OpenMenu(Menu::Logbook)))
            .with(button("Back", Navigate::Title)),
    )
    .height(60.0);
    // The maps come first in the tree, so that the keyboard starts on Tonight.
    let content = column().style(|node| node.flex_direction = FlexDirection::ColumnReverse);
    let content =
        content.width(width).with(row().no_shrink().height(MARGIN)).with(body).with(header);
    let background = LinearGradient::to_bottom(vec![theme::BACKDROP.into(), theme::GROUND.into()]);
    let page = row().key(Screen::Nights).fill(theme::BACKDROP).gradient(background);
    panels.menu =
        Some(page.align(AlignItems::Stretch).justify(JustifyContent::Center).with(content));
}

/// Adds the date badge and the Tonight tooltip to a level card.
fn tonight_card(card: Element, tonight: &Tonight) -> Element {
    let date_label = text(tonight.date.format("%-d %B").to_string()).small().bold();
    let badge = badge(date_label.color(theme::BACKDROP)).fill(theme::SIGHT).absolute();
    card.with(badge.style(|node| (node.right, node.top) = (px(8), px(8))))
        .tip(Tip::new("Tonight").paragraph("The same map and seed for everyone, until midnight."))
}

/// Builds the summary of how a night is played, shown under the map cards.
fn rules_summary() -> Element {
    let lines = [
        (
            "The market",
            "It opens after every wave. Five charms that work together are what will get you to dawn.",
        ),
        (
            "The scout",
            "When half of a wave is gone, it looks at your defence and tries several waves on it. You see the one that it chooses, and can build and re-aim before it comes.",
        ),
        (
            "The front",
            "More gates open as the night goes on. Lives carry through, and rewinds are few.",
        ),
        (
            "The score",
            "Each wave that you survive earns points: more for later waves, and for lives kept.",
        ),
        ("Ranks", "Each dawn opens the next rank for its keeper, and each rank adds a rule."),
    ];
    let line = |(name, description): (&str, &str)| {
        let name = row().no_shrink().width(84.0).with(text(name).bold());
        row()
            .no_shrink()
            .align(AlignItems::Start)
            .with(name)
            .with(row().grow().with(text(description).dim().wrap()))
    };
    column().no_shrink().pad(CARD_BORDER, 10.0).gap(10.0).with_all(lines.map(line))
}

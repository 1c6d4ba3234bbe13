//! The Nights screen: cards for Tonight and each map, beside the options for the selected night.

use std::time::SystemTime;

use bevy::prelude::*;

use super::{
    catalogue::{Catalogue, Category, Entry},
    level_card::{RIM, badge, face_size, titled_card},
    night_terms::{Choice, Choose, terms_sheet},
};
use crate::{
    game::{
        calendar::{Today, Tonight},
        core::{Files, FrameSystems, Layout, Menu, Navigate, Screen, theme},
        save::{Save, SaveStore, level_key},
        ui::{Element, Panels, Tip, column, row, text, widgets::*},
    },
    night::Terms,
};

/// Maximum width of the page, in UI pixels.
const WIDEST_PAGE: f32 = 1500.0;
/// Margin round the page, in UI pixels.
const MARGIN: f32 = 24.0;
/// Space between cards, in UI pixels.
const GAP: f32 = 10.0;
/// Width of the options sheet, in UI pixels.
const TERMS: f32 = 350.0;
/// Random seeds are below this limit, so that they are short enough to tell a friend.
const SEEDS: u128 = 1_000_000;
/// The one-line description of Nights, shown beside the screen's title.
const PITCH: &str = "Hold until dawn against an enemy that tries its waves on your defence, and sends one that hurts.";

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Nights).and_then(in_state(Menu::None));
    app.add_systems(OnEnter(Screen::Nights), draw_seed)
        .add_systems(
            Update,
            update_tonight
                .in_set(FrameSystems::React)
                .run_if(resource_exists::<Choice>.and_then(resource_changed::<Today>)),
        )
        .add_systems(Update, describe_nights.in_set(FrameSystems::Draw).run_if(is_showing));
}

/// Creates the `NightSelection` with a new seed and today's daily night. It keeps the previous map,
/// rank and kind.
fn draw_seed(
    mut commands: Commands,
    files: Res<Files>,
    today: Res<Today>,
    last: Option<Res<Choice>>,
) {
    let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() % SEEDS;
    commands.insert_resource(Choice {
        map: last.as_ref().and_then(|last| last.map.clone()),
        rank: last.as_ref().map_or(Terms::USUAL_RANK, |last| last.rank),
        kind: last.and_then(|last| last.kind.clone()),
        seed: seed as u64,
        tonight: Tonight::on(&files, today.0),
    });
}

/// Replaces the daily night when the date changes.
fn update_tonight(mut choice: ResMut<Choice>, files: Res<Files>, today: Res<Today>) {
    choice.tonight = Tonight::on(&files, today.0);
}

/// Builds the Nights screen.
fn describe_nights(
    mut panels: ResMut<Panels>,
    catalogue: Res<Catalogue>,
    choice: Res<Choice>,
    files: Res<Files>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    let maps = catalogue.entries.iter().filter(|entry| entry.category == Category::Nights);
    let named = |key: &str| maps.clone().find(|entry| entry.key == key);
    let tonight =
        choice.tonight.as_ref().and_then(|it| Some((it, named(&level_key(&files, &it.map))?)));
    let chosen = choice.map.as_deref().and_then(named);

    let width = layout.size.x.min(WIDEST_PAGE) - 2.0 * MARGIN;
    let across = if layout.is_narrow() { 2 } else { 3 };
    let face = face_size(((width - TERMS - GAP) / across as f32).floor() - GAP);
    let card = |entry: &Entry, key: Option<String>, is_chosen: bool| {
        let prefix = if key.is_none() { "Tonight: " } else { "" };
        let card = titled_card(prefix, entry, &save, true, face).on_press(Choose::Map(key));
        card.all(is_chosen.then(|| {
            row().covering().round(8.0).outline(theme::SIGHT).style(|it| it.border = px(3).into())
        }))
    };
    let first = tonight.map(|(it, entry)| tonight_card(card(entry, None, chosen.is_none()), it));
    let others = maps.clone().map(|entry| {
        card(entry, Some(entry.key.clone()), chosen.is_some_and(|it| it.key == entry.key))
    });
    let cards = row().fixed().flowing().gap(GAP).all(first).all(others);
    let list = column().grow().scrolling().gap(GAP).with(cards).with(rules(&save));

    let terms = match (chosen, tonight) {
        (Some(entry), _) => Some(terms_sheet(entry, None, &choice, &save)),
        (None, tonight) => tonight.map(|(it, entry)| terms_sheet(entry, Some(it), &choice, &save)),
    };
    let body = row().grow().align(AlignItems::Stretch).gap(GAP).with(list);
    let body = body.all(terms.map(|terms| terms.width(TERMS).fixed()));
    let title = row().gap(16.0).align(AlignItems::Baseline).with(text("Nights").font(28.0).bold());
    let title = title.all((!layout.is_narrow()).then(|| text(PITCH).quiet()));
    let head = spread(title, button("Back", Navigate::Title)).height(60.0);
    // The maps come first in the tree, so that the keyboard starts on Tonight.
    let content = column().style(|node| node.flex_direction = FlexDirection::ColumnReverse);
    let content = content.width(width).with(row().fixed().height(MARGIN)).with(body).with(head);
    let sky = LinearGradient::to_bottom(vec![theme::SURROUND.into(), theme::GROUND.into()]);
    let page = row().key(Screen::Nights).fill(theme::SURROUND).gradient(sky);
    panels.menu =
        Some(page.align(AlignItems::Stretch).justify(JustifyContent::Center).with(content));
}

/// Adds the date badge and the Tonight tooltip to a level card.
fn tonight_card(card: Element, tonight: &Tonight) -> Element {
    let words = text(tonight.date.format("%-d %B").to_string()).small().bold();
    let badge = badge(words.color(theme::SURROUND)).fill(theme::SIGHT).floating();
    card.with(badge.style(|node| (node.right, node.top) = (px(8), px(8))))
        .tip(Tip::new("Tonight").says("The same map and seed for everyone, until midnight."))
}

/// Builds the summary of how a night is played, shown under the map cards.
fn rules(save: &Save) -> Element {
    let ranks = format!(
        "Each dawn opens the next rank. You have opened rank {}.",
        save.scores.highest_open_rank()
    );
    let lines = [
        (
            "The scout",
            "When half of a wave is gone, they note your defence, and try several waves on it. You see the one that they choose, and can build and aim before it comes.",
        ),
        (
            "The draft",
            "After every second wave you pick one of three offers. That is the only way to new turrets and lenses.",
        ),
        (
            "The front",
            "More gates open as the night goes on. Lives carry through, and rewinds are few.",
        ),
        ("The score", "Each wave held scores for its number and for the lives that you have left."),
        ("Ranks", &ranks),
    ];
    let line = |(name, words): (&str, &str)| {
        let name = row().fixed().width(84.0).with(text(name).bold());
        row()
            .fixed()
            .align(AlignItems::Start)
            .with(name)
            .with(row().grow().with(text(words).quiet().wrap()))
    };
    column().fixed().pad(RIM, 10.0).gap(10.0).all(lines.map(line))
}

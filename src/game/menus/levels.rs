//! Choosing a level: the campaign, the studies and the player's own.

use bevy::{prelude::*, ui_widgets::ScrollArea};

use super::{
    catalogue::{Catalogue, Category, Entry},
    thumbnail::THUMBNAIL,
};
use crate::{
    game::{
        core::{
            Files, FrameSystems, Layout, Menu, Navigate, Screen, theme,
            words::{self, elide},
        },
        input::Action,
        platform::{Save, SaveStore},
        ui::{Element, Icon, Panels, column, row, text, widgets::*},
    },
    level::{
        files::LEVELS,
        text::{Source, plain},
    },
};

/// UI pixels.
const NARROWEST_CARD: f32 = 186.0;
const GAP: f32 = 10.0;
const MARGIN: f32 = 24.0;
/// What a card needs beside its picture.
const CARD_RIM: f32 = 10.0;
const CARD_WORDS: f32 = 66.0;
/// A heading, and the gaps round it.
const HEADING: f32 = 33.0;

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    app.add_systems(Update, describe_levels.in_set(FrameSystems::Draw).run_if(is_showing));
}

fn describe_levels(
    mut panels: ResMut<Panels>,
    mut catalogue: ResMut<Catalogue>,
    scrolled: Query<&ScrollPosition, With<ScrollArea>>,
    files: Res<Files>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    let room = layout.size.x.min(1500.0) - 2.0 * MARGIN + GAP;
    let across = (room / (NARROWEST_CARD + GAP)).floor().max(1.0);
    let width = (room / across - GAP).floor() - 1.0;
    let face = vec2(width - CARD_RIM, ((width - CARD_RIM) * THUMBNAIL.y / THUMBNAIL.x).round());
    let campaign = catalogue.entries.iter().filter(|entry| entry.category == Category::Campaign);
    let medals: Vec<u32> = campaign.map(|entry| save.medals_in(&entry.key, false).into()).collect();

    // From the top of what is in view to the top of the next category.
    let mut top = -scrolled.single().map_or(0.0, |position| position.y);
    let mut describe = |category: Category, name: &str, note: String| {
        let (mut cards, mut is_next_open, pitch) = (Vec::new(), true, face.y + CARD_WORDS + GAP);
        for entry in catalogue.entries.iter_mut().filter(|entry| entry.category == category) {
            // A win opens the level after it. A broken level cannot be won, so it bars nothing.
            let is_open =
                is_next_open || save.has_won(&entry.key) || category != Category::Campaign;
            let is_broken = entry.details.as_ref().is_some_and(|details| details.about.is_err());
            is_next_open = save.has_won(&entry.key) || is_open && is_broken;
            let y = top + (cards.len() as f32 / across).floor() * pitch;
            entry.is_in_view = category == Category::Campaign
                || (-2.0 * pitch..layout.size.y + pitch).contains(&y);
            cards.push(level_card(entry, &save, is_open, face));
        }
        top += HEADING + (cards.len() as f32 / across).ceil() * pitch;
        let title = row().gap(12.0).with(heading(name)).with(text(note).font(12.0).quiet());
        let cards = row().flowing().gap(GAP).align(AlignItems::Stretch).all(cards);
        column().fixed().gap(8.0).width(room - GAP).with(title).with(cards)
    };
    let folder = elide(&Source::shorten(&files.assets.join(LEVELS)), 70);
    let categories = [
        describe(
            Category::Campaign,
            "Campaign",
            format!("{} of {} medals", medals.iter().sum::<u32>(), 3 * medals.len()),
        ),
        describe(Category::Studies, "Studies", "Small scenes with nothing to lose".into()),
        describe(
            Category::Own,
            "Your levels",
            format!("Run `sightline new NAME`, or put a file in {folder}"),
        ),
    ];
    let head = spread(text("Levels").font(22.0).bold(), button("Back", Navigate::Title)).grow();
    let head = row().fixed().height(56.0).pad(MARGIN, 0.0).with(head);
    let list = column()
        .grow()
        .scrolling()
        .align(AlignItems::Center)
        .gap(20.0)
        .all(categories)
        .with(row().fixed().height(4.0));
    // The list comes first in the tree, so that the keyboard starts on the first level.
    let page = column().style(|node| node.flex_direction = FlexDirection::ColumnReverse);
    panels.menu = Some(page.key(Screen::Levels).fill(theme::SURROUND).with(list).with(head));
}

/// One that is out of view is left empty, so that hundreds cost little.
fn level_card(entry: &Entry, save: &Save, is_open: bool, face: Vec2) -> Element {
    let action = match is_open {
        true => Navigate::Level(entry.file.clone()).into(),
        false => Action::Explain("Win the level before it to open this one."),
    };
    let content = entry
        .is_in_view
        .then(|| [card_face(entry, is_open, face), card_words(entry, save, face.x)]);
    card()
        .style(|node| node.flex_direction = FlexDirection::Column)
        .align(AlignItems::Stretch)
        .size(face.x + CARD_RIM, face.y + CARD_WORDS)
        .clip()
        .pad(4.0, 4.0)
        .gap(4.0)
        .all(content.into_iter().flatten())
        .ready(is_open)
        .on_press(action)
}

fn card_face(entry: &Entry, is_open: bool, Vec2 { x: width, y: height }: Vec2) -> Element {
    let frame = || row().size(width, height).fixed().centred();
    match (entry.details.as_ref().map(|details| &details.about), entry.picture.clone()) {
        (Some(Err(mistake)), _) => {
            let words =
                text(elide(mistake, 130)).font(11.0).color(theme::ENEMY).wrap().width(width - 16.0);
            frame().clip().fill(theme::PANEL).with(words)
        }
        (_, picture) => {
            let veil = frame().fill(theme::PANEL.with_alpha(0.85)).with(text("Locked").quiet());
            let veil =
                (!is_open).then(|| veil.style(|node| node.position_type = PositionType::Absolute));
            frame()
                .fill(theme::PANEL)
                .all(picture.map(|picture| Icon::Ready(picture).sized(width, height)))
                .all(veil)
        }
    }
}

fn card_words(entry: &Entry, save: &Save, width: f32) -> Element {
    let (stem, details) = (plain(&entry.file.stem()), entry.details.as_ref());
    let (name, brief) = match details.map(|details| details.about.clone()) {
        Some(Ok(about)) => about,
        Some(Err(_)) => (stem.clone(), "Open it to see every mistake.".into()),
        None => (stem.clone(), String::new()),
    };
    let is_changed = details.is_some_and(|details| details.is_changed);
    let marks = [
        // A copy has the name and the picture of its original.
        (entry.category == Category::Own).then(|| format!("{}.ron", elide(&stem, 24))),
        is_changed.then(|| "Changed.".into()),
        save.battle_in(&entry.key)
            .map(|battle| format!("At wave {}.", battle.progress.wave.saturating_add(1))),
    ];
    let note = marks.into_iter().flatten().chain([brief]).collect::<Vec<_>>().join("  ");
    let number = words::level_number(&stem)
        .filter(|_| details.is_some())
        .map(|number| text(number).bold().quiet());
    let name = row().gap(6.0).all(number).with(text(elide(&name, 24)).bold());
    let won = save.medals_in(&entry.key, is_changed);
    let won = if won > 0 && details.is_some_and(|details| details.can_be_won) {
        medals(won, 13.0)
    } else {
        row()
    };
    let note = text(elide(&note, 64)).font(11.0).quiet().wrap().width(width - 8.0);
    column().pad(4.0, 2.0).gap(2.0).with(spread(name, won).gap(2.0)).with(note)
}

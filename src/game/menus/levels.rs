//! Choosing a level: the campaign, the studies and the player's own.

use bevy::prelude::*;

use super::catalogue::{Catalogue, Category, Entry, THUMBNAIL};
use crate::{
    game::{
        core::{
            Files, FrameSystems, Layout, Menu, Navigate, Screen, theme,
            words::{self, elide},
        },
        input::Action,
        platform::{SavedProgress, level_key},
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

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    app.add_systems(Update, describe_levels.in_set(FrameSystems::Draw).run_if(is_showing));
}

fn describe_levels(
    mut panels: ResMut<Panels>,
    catalogue: Res<Catalogue>,
    files: Res<Files>,
    saved: Res<SavedProgress>,
    layout: Res<Layout>,
) {
    let room = layout.size.x.min(1500.0) - 2.0 * MARGIN + GAP;
    let width = (room / (room / (NARROWEST_CARD + GAP)).floor().max(1.0) - GAP).floor() - 1.0;
    let medals_of =
        |entry: &Entry| saved.medals.get(&level_key(&files, &entry.file)).copied().unwrap_or(0);
    let shelf = |category: Category, name: &str, note: String| {
        // A win opens the level after it. A broken level cannot be won, so it bars nothing.
        let mut is_next_open = true;
        let cards = catalogue.entries.iter().filter(|(entry, _)| entry.category == category).map(
            |(entry, picture)| {
                let medals = medals_of(entry);
                let is_open = is_next_open || medals > 0 || category != Category::Campaign;
                is_next_open = medals > 0 || is_open && entry.about.is_err();
                level_card(entry, picture.clone(), medals, is_open, width)
            },
        );
        let title = row().gap(12.0).with(heading(name)).with(text(note).font(12.0).quiet());
        column()
            .fixed()
            .gap(8.0)
            .width(room - GAP)
            .with(title)
            .with(row().flowing().gap(GAP).align(AlignItems::Stretch).all(cards))
    };
    let campaign =
        catalogue.entries.iter().filter(|(entry, _)| entry.category == Category::Campaign);
    let (earned, count) = campaign.fold((0, 0), |(earned, count), (entry, _)| {
        (earned + u32::from(medals_of(entry)), count + 3)
    });
    let folder = Source::shorten(&files.assets.join(LEVELS));
    let shelves = [
        shelf(Category::Campaign, "Campaign", format!("{earned} of {count} medals")),
        shelf(Category::Studies, "Studies", "Small scenes with nothing to lose".into()),
        shelf(
            Category::Own,
            "Your levels",
            format!("Run `sightline new NAME`, or put a file in {}", elide(&folder, 70)),
        ),
    ];
    let head = row()
        .fixed()
        .height(56.0)
        .pad(MARGIN, 0.0)
        .with(spread(text("Levels").font(22.0).bold(), button("Back", Navigate::Title)).grow());
    let list = column()
        .grow()
        .scrolling()
        .align(AlignItems::Center)
        .gap(20.0)
        .all(shelves.into_iter().filter(|_| count > 0))
        .all((count == 0).then(|| text("Reading the levels…").quiet()))
        .with(row().fixed().height(4.0));
    // The list comes first in the tree, so that the keyboard starts on the first level.
    panels.menu = Some(
        column()
            .style(|node| node.flex_direction = FlexDirection::ColumnReverse)
            .key((Screen::Levels, count == 0))
            .fill(theme::SURROUND)
            .with(list)
            .with(head),
    );
}

fn level_card(
    entry: &Entry,
    picture: Option<Handle<Image>>,
    medals_won: u8,
    is_open: bool,
    width: f32,
) -> Element {
    let (stem, file) = (plain(&entry.file.stem()), entry.file.clone());
    let (inner, height) = (width - 10.0, ((width - 10.0) * THUMBNAIL.y / THUMBNAIL.x).round());
    let blank = row().size(inner, height).fixed().clip().centred().pad(8.0, 4.0).fill(theme::PANEL);
    let face = match (&entry.about, picture) {
        (Err(mistake), _) => blank.with(
            text(elide(mistake, 130)).font(11.0).color(theme::ENEMY).wrap().width(inner - 16.0),
        ),
        (Ok(_), Some(picture)) => {
            let veil = row()
                .size(inner, height)
                .centred()
                .fill(theme::PANEL.with_alpha(0.85))
                .with(text("Locked").quiet());
            row().size(inner, height).fixed().with(Icon::Ready(picture).sized(inner, height)).all(
                (!is_open).then(|| veil.style(|node| node.position_type = PositionType::Absolute)),
            )
        }
        (Ok(_), None) => blank,
    };
    let (name, brief) = entry
        .about
        .clone()
        .unwrap_or_else(|_| (stem.clone(), "Open it to see every mistake.".into()));
    // A copy has the name and the picture of its original.
    let brief = if entry.category == Category::Own {
        format!("{}.ron  {brief}", elide(&stem, 24))
    } else {
        brief
    };
    let number = words::level_number(&stem).map(|number| text(number).bold().quiet());
    let name = row().gap(6.0).all(number).with(text(elide(&name, 24)).bold());
    let title = spread(
        name,
        if entry.can_be_won && medals_won > 0 { medals(medals_won, 13.0) } else { row() },
    )
    .gap(2.0);
    let words = column()
        .pad(4.0, 2.0)
        .gap(2.0)
        .with(title)
        .with(text(elide(&brief, 64)).font(11.0).quiet().wrap().width(inner - 8.0));
    let card = card()
        .style(|node| node.flex_direction = FlexDirection::Column)
        .align(AlignItems::Stretch)
        .size(width, height + 66.0)
        .clip()
        .pad(4.0, 4.0)
        .gap(4.0)
        .with(face)
        .with(words);
    card.ready(is_open).on_press(if is_open {
        Navigate::Level(file).into()
    } else {
        Action::Explain("Win the level before it to open this one.")
    })
}

//! A level's card on the Levels and Nights screens: its thumbnail, overlaid with its name and
//! medals.

use bevy::prelude::*;

use super::catalogue::{About, Category, Entry, THUMBNAIL};
use crate::{
    game::{
        core::{
            Navigate, theme,
            words::{self, elide},
        },
        input::AnyEvent,
        save::Save,
        ui::{Element, Explain, Icon, Tip, column, row, text, widgets::*},
    },
    level::text::plain,
};

/// Width of a card's border, in UI pixels. The border lights up when the card is hovered or
/// focused.
pub const RIM: f32 = 2.0;
/// Corner radius of a card's picture, in UI pixels.
const CORNER: f32 = 8.0;
/// Height of the strip that holds the level's name, in UI pixels.
const CAPTION: f32 = 28.0;
const LOCKED: &str = "Win the level before it to open this one.";

/// Returns the size of the picture on a card that is `width` wide, in UI pixels.
pub fn face_size(width: f32) -> Vec2 {
    let width = (width - 2.0 * RIM).max(1.0);
    vec2(width, (width * THUMBNAIL.y / THUMBNAIL.x).round())
}

/// Builds a small pill-shaped label to lay over a card's picture.
pub fn badge(content: Element) -> Element {
    row().fixed().height(22.0).pad(8.0, 0.0).round(11.0).fill(theme::PANEL).with(content)
}

/// Builds the card that opens a level. A card that is out of view is left empty, so that hundreds
/// cost little.
pub fn level_card(entry: &Entry, save: &Save, is_open: bool, face: Vec2) -> Element {
    titled_card("", entry, save, is_open, face)
}

/// Builds a level's card as `level_card` does, with `prefix` before the level's name.
pub fn titled_card(prefix: &str, entry: &Entry, save: &Save, is_open: bool, face: Vec2) -> Element {
    let event: AnyEvent = match is_open {
        true => Navigate::Level(entry.file.clone()).into(),
        false => Explain(LOCKED).into(),
    };
    let card = column()
        .fixed()
        .size(face.x + 2.0 * RIM, face.y + 2.0 * RIM)
        .round(CORNER + RIM)
        .fill(theme::PANEL)
        .outline(theme::EDGE)
        .style(|node| node.border = UiRect::all(px(RIM)))
        .on_press(event);
    if !entry.is_in_view {
        return card;
    }
    let stem = plain(&entry.file.stem());
    let (name, brief, mistake) = match entry.details.as_ref().map(|details| &details.about) {
        Some(Ok(About { name, brief })) => (name.as_str(), brief.as_str(), None),
        Some(Err(mistake)) => (stem.as_str(), "Open it to see every mistake.", Some(mistake)),
        // A campaign level's or a night's file name means nothing to the player, so show no name
        // until it loads.
        None if matches!(entry.category, Category::Campaign | Category::Nights) => ("", "", None),
        None => (stem.as_str(), "", None),
    };
    let picture = entry
        .picture
        .clone()
        .map(|picture| Icon::Ready(picture).sized(face.x, face.y).round(CORNER).floating());
    let veil =
        (!is_open).then(|| row().covering().round(CORNER).fill(theme::SURROUND.with_alpha(0.7)));
    let mistake =
        mistake.map(|mistake| text(elide(mistake, 130)).small().color(theme::ENEMY).wrap());
    let upper = column().grow().clip().pad(6.0, 6.0).gap(4.0);
    let number = words::level_number(&stem).filter(|_| entry.details.is_some());
    card.all(picture)
        .all(veil)
        .with(upper.with(badges(entry, save, is_open)).all(mistake))
        .with(caption(number, &format!("{prefix}{name}"), face.x))
        .tip(Tip::new(name).says(brief).says(if is_open { "" } else { LOCKED }))
}

/// Builds the row of badges along the top of a card: medals, lock, file name, changes and saved
/// wave.
fn badges(entry: &Entry, save: &Save, is_open: bool) -> Element {
    let details = entry.details.as_ref();
    let is_changed = details.is_some_and(|details| details.is_changed);
    let notes = [
        (!is_open).then(|| "Locked".into()),
        // Show the file name, because a copy has the same name and picture as its original.
        (!matches!(entry.category, Category::Campaign | Category::Pack)
            && !entry.file.is_shipped())
        .then(|| format!("{}.ron", elide(&plain(&entry.file.stem()), 18))),
        is_changed.then(|| "Changed".into()),
        save.battle_in(&entry.key)
            .map(|battle| format!("At wave {}", battle.progress.wave.saturating_add(1))),
    ];
    let won = save.medals_in(&entry.key, is_changed);
    let won = (won > 0 && details.is_some_and(|details| details.can_be_won))
        .then(|| badge(medals(won, 16.0)));
    let notes = notes.into_iter().flatten().map(|note| badge(text(note).small()));
    row().fixed().flowing().gap(4.0).all(won).all(notes)
}

/// Builds the strip at the bottom of a card with the level's number and name. The picture fades
/// into it.
fn caption(number: Option<&str>, name: &str, width: f32) -> Element {
    const CHARACTER_WIDTH: f32 = 8.2;
    let shade = theme::SURROUND.with_alpha(0.92);
    let fade = LinearGradient::to_bottom(vec![shade.with_alpha(0.0).into(), shade.into()]);
    let fits = ((width - 40.0) / CHARACTER_WIDTH) as usize;
    let words = row()
        .height(CAPTION)
        .pad(10.0, 0.0)
        .gap(7.0)
        .clip()
        .fill(shade)
        .style(|node| node.border_radius = BorderRadius::bottom(px(CORNER)))
        .all(number.map(|number| text(number.trim_start_matches('0')).color(theme::SIGHT)))
        .with(text(elide(name, fits)));
    let size = if width < 240.0 { 14.0 } else { 16.0 };
    column().fixed().with(row().height(20.0).gradient(fade)).with(words.font(size).bold())
}

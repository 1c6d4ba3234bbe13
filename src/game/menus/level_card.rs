//! A level's card on the Levels and Nights screens: its thumbnail, overlaid with its name and
//! medals.

use bevy::prelude::*;

use super::catalogue::{CatalogueEntry, LevelCategory, LevelDescription, THUMBNAIL_SIZE};
use crate::{
    game::{
        core::{
            Navigate, theme,
            words::{self, elide},
        },
        input::AnyEvent,
        save::Save,
        ui::{Element, Icon, ShowExplanation, Tip, column, row, text, widgets::*},
    },
    level::text::sanitise,
};

/// Width of a card's border, in UI pixels. The border lights up when the card is hovered or
/// focused.
pub const CARD_BORDER: f32 = 2.0;
/// Corner radius of a card's picture, in UI pixels.
const CORNER_RADIUS: f32 = 8.0;
/// Height of the strip that holds the level's name, in UI pixels.
const CAPTION_HEIGHT: f32 = 28.0;
/// The explanation given for a level that is not unlocked yet.
const LOCKED_MESSAGE: &str = "Win the level before it to open this one.";

/// Returns the size of the picture on a card that is `width` wide, in UI pixels.
pub fn card_picture_size(width: f32) -> Vec2 {
    let width = (width - 2.0 * CARD_BORDER).max(1.0);
    vec2(width, (width * THUMBNAIL_SIZE.y / THUMBNAIL_SIZE.x).round())
}

/// Builds a small pill-shaped label to lay over a card's picture.
pub fn badge(content: Element) -> Element {
    row().no_shrink().height(22.0).pad(8.0, 0.0).rounded(11.0).fill(theme::PANEL).with(content)
}

/// Builds the card that opens a level. A card that is out of view is left empty, so that hundreds
/// cost little.
pub fn level_card(
    entry: &CatalogueEntry,
    save: &Save,
    is_unlocked: bool,
    picture_size: Vec2,
) -> Element {
    level_card_with_prefix("", entry, save, is_unlocked, picture_size)
}

/// Builds a level's card as `level_card` does, with `prefix` before the level's name.
pub fn level_card_with_prefix(
    prefix: &str,
    entry: &CatalogueEntry,
    save: &Save,
    is_unlocked: bool,
    picture_size: Vec2,
) -> Element {
    let event: AnyEvent = match is_unlocked {
        true => Navigate::Level(entry.file.clone()).into(),
        false => ShowExplanation(LOCKED_MESSAGE).into(),
    };
    let card = column()
        .no_shrink()
        .size(picture_size.x + 2.0 * CARD_BORDER, picture_size.y + 2.0 * CARD_BORDER)
        .rounded(CORNER_RADIUS + CARD_BORDER)
        .fill(theme::PANEL)
        .outline(theme::BORDER)
        .style(|node| node.border = UiRect::all(px(CARD_BORDER)))
        .on_press(event);
    if !entry.is_in_view {
        return card;
    }
    let stem = sanitise(&entry.file.stem());
    let (name, brief, error) = match entry.details.as_ref().map(|details| &details.description) {
        Some(Ok(LevelDescription { name, brief })) => (name.as_str(), brief.as_str(), None),
        Some(Err(error)) => (stem.as_str(), "Open it to see every mistake.", Some(error)),
        // A campaign level's or a night's file name means nothing to the player, so show no name
        // until it loads.
        None if matches!(entry.category, LevelCategory::Campaign | LevelCategory::Nights) => {
            ("", "", None)
        }
        None => (stem.as_str(), "", None),
    };
    let picture = entry.thumbnail.clone().map(|picture| {
        Icon::Image(picture).sized(picture_size.x, picture_size.y).rounded(CORNER_RADIUS).absolute()
    });
    let lock_overlay = (!is_unlocked)
        .then(|| row().cover_parent().rounded(CORNER_RADIUS).fill(theme::BACKDROP.with_alpha(0.7)));
    let error = error.map(|error| text(elide(error, 130)).small().color(theme::ENEMY).wrap());
    let upper = column().grow().clip().pad(6.0, 6.0).gap(4.0);
    let number = words::level_number(&stem).filter(|_| entry.details.is_some());
    card.with_all(picture)
        .with_all(lock_overlay)
        .with(upper.with(badges(entry, save, is_unlocked)).with_all(error))
        .with(caption(number, &format!("{prefix}{name}"), picture_size.x))
        .tip(Tip::new(name).paragraph(brief).paragraph(if is_unlocked {
            ""
        } else {
            LOCKED_MESSAGE
        }))
}

/// Builds the row of badges along the top of a card: medals, lock, file name, changes and saved
/// wave.
fn badges(entry: &CatalogueEntry, save: &Save, is_unlocked: bool) -> Element {
    let details = entry.details.as_ref();
    let is_changed = details.is_some_and(|details| details.is_changed);
    let notes = [
        (!is_unlocked).then(|| "Locked".into()),
        // Show the file name, because a copy has the same name and picture as its original.
        (!matches!(entry.category, LevelCategory::Campaign | LevelCategory::Pack)
            && !entry.file.is_shipped())
        .then(|| format!("{}.ron", elide(&sanitise(&entry.file.stem()), 18))),
        is_changed.then(|| "Changed".into()),
        save.battle_in(&entry.key)
            .map(|battle| format!("At wave {}", battle.progress.wave.saturating_add(1))),
    ];
    let medal_count = save.medals_in(&entry.key, is_changed);
    let medal_badge = (medal_count > 0 && details.is_some_and(|details| details.can_be_won))
        .then(|| badge(medals(medal_count, 16.0)));
    let notes = notes.into_iter().flatten().map(|note| badge(text(note).small()));
    row().no_shrink().flex_wrap().gap(4.0).with_all(medal_badge).with_all(notes)
}

/// Builds the strip at the bottom of a card with the level's number and name. The picture fades
/// into it.
fn caption(number: Option<&str>, name: &str, width: f32) -> Element {
    const CHARACTER_WIDTH: f32 = 8.2;
    let shade = theme::BACKDROP.with_alpha(0.92);
    let fade = LinearGradient::to_bottom(vec![shade.with_alpha(0.0).into(), shade.into()]);
    let max_chars = ((width - 40.0) / CHARACTER_WIDTH) as usize;
    let label = row()
        .height(CAPTION_HEIGHT)
        .pad(10.0, 0.0)
        .gap(7.0)
        .clip()
        .fill(shade)
        .style(|node| node.border_radius = BorderRadius::bottom(px(CORNER_RADIUS)))
        .with_all(number.map(|number| text(number.trim_start_matches('0')).color(theme::SIGHT)))
        .with(text(elide(name, max_chars)));
    let font_size = if width < 240.0 { 14.0 } else { 16.0 };
    column()
        .no_shrink()
        .with(row().height(20.0).gradient(fade))
        .with(label.font_size(font_size).bold())
}

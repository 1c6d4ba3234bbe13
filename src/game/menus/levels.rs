//! Choosing a level: the campaign by region, the studies, the player's own, and each pack.

use std::path::PathBuf;

use bevy::{prelude::*, ui_widgets::ScrollArea};

use super::{
    catalogue::{Catalogue, Category, Entry, THUMBNAIL},
    level_card::{RIM, level_card},
};
use crate::{
    game::{
        core::{FieldInUse, FrameSystems, Layout, Menu, Navigate, Screen, theme, words::elide},
        input::{Action, FileAction},
        platform::{Save, SaveStore},
        session::Session,
        ui::{Element, Icon, Panels, column, row, text, widgets::*},
    },
    level::{Biome, pack::Pack},
};

/// Cards across the page, and the most in one region's column.
const ACROSS: usize = 4;
const DOWN: usize = 3;
/// UI pixels.
const WIDEST_PAGE: f32 = 1700.0;
const MARGIN: f32 = 24.0;
const GAP: f32 = 10.0;
const HEADING: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    app.init_resource::<WantedCard>()
        .add_observer(want_own_levels)
        .add_systems(OnExit(FieldInUse), want_level_in_hand)
        .add_systems(Update, describe_levels.in_set(FrameSystems::Draw).run_if(is_showing));
}

/// One of the player's own levels to scroll to, once it is listed. An empty path is their shelf.
#[derive(Resource, Default)]
pub struct WantedCard(pub Option<PathBuf>);

fn want_own_levels(action: On<Action>, mut wanted: ResMut<WantedCard>) {
    if *action == Action::ShowOwnLevels {
        wanted.0 = Some(PathBuf::new());
    }
}

fn want_level_in_hand(session: Res<Session>, mut wanted: ResMut<WantedCard>) {
    wanted.0 = Some(session.file.path.clone());
}

/// The sizes that follow from the window's.
#[derive(Clone, Copy)]
struct Grid {
    /// A card's picture.
    face: Vec2,
    /// From one card to the next.
    pitch: Vec2,
}

impl Grid {
    fn new(layout: &Layout) -> Self {
        let room = layout.size.x.min(WIDEST_PAGE) - 2.0 * MARGIN + GAP;
        let width = ((room / ACROSS as f32).floor() - GAP - 2.0 * RIM).max(1.0);
        let face = vec2(width, (width * THUMBNAIL.y / THUMBNAIL.x).round());
        Self { face, pitch: face + 2.0 * RIM + GAP }
    }

    fn width(self) -> f32 {
        ACROSS as f32 * self.pitch.x - GAP
    }

    /// Of a heading and the `rows` under it.
    fn height(self, rows: usize) -> f32 {
        HEADING + GAP + rows as f32 * self.pitch.y
    }
}

fn describe_levels(
    mut panels: ResMut<Panels>,
    mut catalogue: ResMut<Catalogue>,
    mut scrolled: Query<(&mut ScrollPosition, &ComputedNode), With<ScrollArea>>,
    mut wanted: ResMut<WantedCard>,
    mut frames_shown: Local<u32>,
    screen: Res<State<Screen>>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    let grid = Grid::new(&layout);
    let campaign = catalogue.entries.iter().filter(|entry| entry.category == Category::Campaign);
    let campaign: Vec<_> = campaign.collect();
    let head = page_head(&campaign, &save).width(grid.width());
    let (acts, height) = acts(&campaign, &save, grid);

    // The list can scroll only once it has been laid out.
    *frames_shown = if screen.is_changed() { 0 } else { frames_shown.saturating_add(1) };
    // As it was laid out, since the position that is asked for may lie past the end.
    let scroll =
        scrolled.single().map_or(0.0, |(_, it)| it.scroll_position.y * it.inverse_scale_factor);
    let mut top = height;
    let mut shelf =
        |title: Element, entries: Vec<&mut Entry>, is_wanted: &dyn Fn(&Entry) -> bool| {
            let target = entries.iter().position(|entry| is_wanted(entry));
            let target = target.map(|index| top + (index / ACROSS) as f32 * grid.pitch.y);
            let (mut cards, shelf_top) = (Vec::new(), top);
            for entry in entries {
                let y = top + grid.height(cards.len() / ACROSS) - scroll;
                entry.is_in_view = (-2.0 * grid.pitch.y..2.0 * layout.size.y).contains(&y);
                cards.push(level_card(entry, &save, true, grid.face));
            }
            top += grid.height(cards.len().div_ceil(ACROSS));
            (column().fixed().gap(GAP).with(title).all(in_rows(cards)), shelf_top, target)
        };
    let is_wanted = |entry: &Entry| {
        entry.category != Category::Studies && wanted.0.as_ref() == Some(&entry.file.path)
    };
    let (mut studies, mut own, mut packed) = (Vec::new(), Vec::new(), Vec::new());
    for entry in &mut catalogue.entries {
        match entry.category {
            Category::Studies => studies.push(entry),
            Category::Own => own.push(entry),
            Category::Pack => packed.push(entry),
            Category::Campaign | Category::Nights => {}
        }
    }
    let note = text("Small scenes with nothing to lose").quiet();
    let mut shelves = vec![
        shelf(shelf_title("Studies", theme::TEXT).with(note), studies, &is_wanted),
        shelf(own_title(), own, &is_wanted),
    ];
    for pack in packed.chunk_by_mut(|a, b| a.file.path.parent() == b.file.path.parent()) {
        let title = pack_title(pack, &save);
        shelves.push(shelf(title, pack.iter_mut().map(|entry| &mut **entry).collect(), &is_wanted));
    }
    let own_shelf =
        wanted.0.as_ref().filter(|path| path.as_os_str().is_empty()).map(|_| shelves[1].1);
    let target =
        own_shelf.or(shelves.iter().find_map(|shelf| shelf.2)).filter(|_| *frames_shown > 0);
    if let (Some(y), Ok((mut position, _))) = (target, scrolled.single_mut()) {
        (position.y, wanted.0) = (y, None);
    }
    let shelves = shelves.into_iter().map(|shelf| shelf.0);
    let content = column().fixed().width(grid.width()).gap(GAP).all(acts).all(shelves);
    let list = column()
        .grow()
        .scrolling()
        .align(AlignItems::Center)
        .with(content)
        .with(row().fixed().height(MARGIN));
    let sky = LinearGradient::to_bottom(vec![theme::SURROUND.into(), theme::GROUND.into()]);
    // The list comes first in the tree, so that the keyboard starts on the first level.
    let page = column().style(|node| node.flex_direction = FlexDirection::ColumnReverse);
    let page = page.key(Screen::Levels).fill(theme::SURROUND).gradient(sky);
    panels.menu = Some(page.with(list).with(row().fixed().centred().with(head)));
}

fn own_title() -> Element {
    let folder = button("Open the folder", FileAction::OpenFolder).height(HEADING).small();
    shelf_title("Your levels", theme::TEXT)
        .with(text("Drop a level or a pack's folder on the window to add it").quiet())
        .with(folder)
}

fn pack_title(entries: &[&mut Entry], save: &Save) -> Element {
    let name = Pack::around(&entries[0].file.path).map(|pack| pack.heading()).unwrap_or_default();
    let won: u32 = entries.iter().map(|entry| u32::from(save.medals_in(&entry.key, false))).sum();
    shelf_title(&elide(&name, 50), theme::SIGHT)
        .with(text(format!("{won} of {} medals", 3 * entries.len())).quiet())
}

fn page_head(campaign: &[&Entry], save: &Save) -> Element {
    let won: u32 = campaign.iter().map(|entry| u32::from(save.medals_in(&entry.key, false))).sum();
    let tally = row()
        .gap(8.0)
        .with(Icon::Medal(true).sized(20.0, 20.0))
        .with(text(format!("{won} of {} medals", 3 * campaign.len())).font(16.0))
        .tip(medals_tip());
    let right = row()
        .fixed()
        .gap(8.0)
        .with(tally.pad(12.0, 0.0))
        .with(bare_button("Yours").on_press(Action::ShowOwnLevels))
        .with(bare_button("New level").on_press(Navigate::OpenMenu(Menu::NewLevel)))
        .with(button("Watch a plan", Navigate::OpenMenu(Menu::Plans)))
        .with(button("Back", Navigate::Title));
    spread(text("Levels").font(28.0).bold(), right).height(60.0)
}

/// Each act's heading and rows of regions, and the height of it all.
fn acts(campaign: &[&Entry], save: &Save, grid: Grid) -> (Vec<Element>, f32) {
    let (mut parts, mut height, mut is_next_open) = (Vec::new(), 0.0, true);
    for act in campaign.chunk_by(|_, next| next.act.is_empty()) {
        if !act[0].act.is_empty() {
            let rule = row().grow().height(1.0).fill(theme::EDGE);
            let name = text(elide(&act[0].act, 60)).font(16.0).bold().quiet();
            parts.push(row().fixed().height(HEADING).pad(RIM, 0.0).gap(14.0).with(name).with(rule));
            height += HEADING + GAP;
        }
        let (columns, depths): (Vec<_>, Vec<_>) =
            region_columns(act, save, grid, &mut is_next_open).into_iter().unzip();
        height += depths
            .chunks(ACROSS)
            .map(|row| grid.height(row.iter().copied().fold(0, usize::max)))
            .sum::<f32>();
        parts.extend(in_rows(columns));
    }
    (parts, height)
}

/// A column for each run of levels that share their scenery, with how many cards it has.
fn region_columns(
    act: &[&Entry],
    save: &Save,
    grid: Grid,
    is_next_open: &mut bool,
) -> Vec<(Element, usize)> {
    let mut columns: Vec<(Biome, Vec<Element>)> = Vec::new();
    for entry in act {
        // A win opens the level after it. A broken level cannot be won, so it bars nothing.
        let is_open = *is_next_open || save.has_won(&entry.key);
        let is_broken = entry.details.as_ref().is_some_and(|details| details.about.is_err());
        *is_next_open = save.has_won(&entry.key) || is_open && is_broken;
        let card = level_card(entry, save, is_open, grid.face);
        match columns.last_mut() {
            Some((region, cards))
                if cards.len() < DOWN && entry.region.is_none_or(|own| own == *region) =>
            {
                cards.push(card)
            }
            _ => columns.push((entry.region.unwrap_or_default(), vec![card])),
        }
    }
    let describe = |(region, cards): (_, Vec<_>)| {
        let (name, color) = match region {
            Biome::Moor => ("The Moor", Color::srgb_u8(0xB9, 0xD9, 0x8A)),
            Biome::Ruins => ("The Ruins", Color::srgb_u8(0xF0, 0xB9, 0x8D)),
            Biome::Marsh => ("The Marsh", Color::srgb_u8(0x7F, 0xDB, 0xC4)),
            Biome::Snow => ("The Snow", Color::srgb_u8(0xCF, 0xE2, 0xFF)),
        };
        let depth = cards.len();
        (column().fixed().gap(GAP).with(shelf_title(name, color)).all(cards), depth)
    };
    columns.into_iter().map(describe).collect()
}

fn shelf_title(name: &str, color: Color) -> Element {
    let name = text(name).font(18.0).bold().color(color);
    row().fixed().height(HEADING).pad(RIM, 0.0).gap(14.0).align(AlignItems::Baseline).with(name)
}

/// Not left to wrapping, which rounding could break a card early.
fn in_rows(cells: Vec<Element>) -> impl Iterator<Item = Element> {
    let (rows, mut cells) = (cells.len().div_ceil(ACROSS), cells.into_iter());
    (0..rows).map(move |_| {
        row().fixed().gap(GAP).align(AlignItems::Start).all(cells.by_ref().take(ACROSS))
    })
}

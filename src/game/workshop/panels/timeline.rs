//! The drawer under the field on the Waves page: a bar graph of the waves' strength, above a
//! timeline of the selected wave's groups.

use bevy::prelude::*;

use super::{balance, data::WorkshopData, parts::button_row};
use crate::{
    game::{
        core::{
            Layout, theme,
            words::{self, elide},
        },
        ui::{Element, Icon, Tip, column, row, text, widgets::*},
        workshop::{
            edits::{Grip, waves::duration},
            waves::{DragGroup, EditWaves, WavePart},
        },
    },
    level::{Level, TroopKind, format, text::plain},
};

/// Padding at each side of the drawer, in UI pixels.
const MARGIN: f32 = 10.0;
/// Width of the row labels to the left of the wave graph, in UI pixels.
const LEGEND: f32 = 84.0;
/// Width of the buttons to the right of the wave graph, in UI pixels.
const BUTTONS: f32 = 124.0;
/// Minimum width of a wave's column in the graph, in UI pixels.
const NARROWEST_COLUMN: f32 = 34.0;
/// Maximum width of a wave's column in the graph, in UI pixels.
const WIDEST_COLUMN: f32 = 60.0;
/// Height of the strongest visible wave's bar, in UI pixels.
const TALLEST_BAR: f32 = 44.0;
/// Width of a group's label on the timeline, in UI pixels.
const GROUP_LABEL: f32 = 230.0;
/// Width of the drag handle at the end of a group's bar, in UI pixels.
const GRIP: f32 = 9.0;
/// Height of one line of text in the drawer, in UI pixels.
const LINE: f32 = 17.0;
/// Maximum number of a wave's groups that are shown. The timeline lists those around the selected
/// group.
const MAX_GROUPS: usize = 40;

/// Builds the drawer with the wave graph and the timeline. It is empty for a night, or if the draft
/// does not parse.
pub fn drawer(workshop: &WorkshopData, layout: &Layout) -> Element {
    let width = layout.field.width() / layout.scale - 2.0 * MARGIN;
    let panel = column().ruled().pad(MARGIN, 4.0).gap(4.0);
    let Some(file) = workshop.document.file.as_deref().filter(|file| file.night.is_none()) else {
        return panel;
    };
    panel
        .with(graph(workshop, file, width))
        .all((!file.waves().is_empty()).then(|| timeline(workshop, width)))
}

/// Returns a range of up to `max_len` indices below `count`, centred on `selected` where possible.
fn window(selected: usize, most: usize, count: usize) -> std::ops::Range<usize> {
    let start = selected.saturating_sub(most / 2).min(count.saturating_sub(most));
    start..(start + most).min(count)
}

/// Returns the kind of troop in `group`, or None if the level has no kind with that name.
fn kind_of<'a>(group: &format::Group, level: &'a Level) -> Option<&'a TroopKind> {
    level.units.troop_named(&group.troop).map(|id| level.units.troop(id))
}

/// Returns the total health of a group's troops, including their offspring.
fn strength(group: &format::Group, level: &Level) -> f64 {
    let each =
        level.units.troop_named(&group.troop).map_or(0.0, |id| level.units.family_health(id));
    (each * group.count.unwrap_or(1.0)).clamp(0.0, 1e18).max(0.0)
}

/// Builds the bar graph of the waves' strength, with the solver's figures below it and buttons
/// beside it. `width` is in UI pixels.
fn graph(workshop: &WorkshopData, file: &format::Level, width: f32) -> Element {
    let (level, waves) = (&*workshop.document.last_good, file.waves());
    let room = width - LEGEND - BUTTONS - 8.0;
    let shown =
        window(workshop.view.wave, ((room / NARROWEST_COLUMN) as usize).max(2) - 1, waves.len());
    let pitch = (room / (shown.len() + 1) as f32).floor().clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
    let total = |wave: &format::Wave| wave.groups.iter().map(|it| strength(it, level)).sum::<f64>();
    let most = waves[shown.clone()].iter().map(total).fold(1.0, f64::max);
    let has_results = workshop.balance.as_ref().is_some_and(|run| run.report.found.is_some());

    let wave_column = |index: usize| {
        let wave = &waves[index];
        let parts = wave.groups.iter().take(MAX_GROUPS).map(|group| {
            let color = kind_of(group, level).map_or(theme::QUIET, |kind| theme::color(kind.color));
            (
                row()
                    .fixed()
                    .size(pitch - 14.0, TALLEST_BAR * (strength(group, level) / most) as f32),
                color,
            )
        });
        // Every other group is darker, since most troops share a colour.
        let parts = parts
            .zip([1.0, 0.65].into_iter().cycle())
            .map(|((part, color), alpha)| part.fill(color.with_alpha(alpha)));
        let bar = column()
            .fixed()
            .height(TALLEST_BAR)
            .style(|node| node.flex_direction = FlexDirection::ColumnReverse)
            .all(parts);
        let troops = wave.groups.iter().map(|group| group.count.unwrap_or(1.0)).sum::<f64>();
        let tip = Tip::new(format!("Wave {}", index + 1))
            .fact("Troops", words::count(troops as u64))
            .fact("Health, with offspring", words::count(total(wave) as u64))
            .fact("Pay", words::count(wave.pay as u64))
            .facts(balance::facts(workshop, index));
        let is_selected = index == workshop.view.wave;
        let number = text((index + 1).to_string()).small().bold().color(if is_selected {
            theme::FRIEND
        } else {
            theme::TEXT
        });
        column()
            .fixed()
            .width(pitch)
            .pad(0.0, 2.0)
            .round(6.0)
            .align(AlignItems::Center)
            .fill(if is_selected { theme::CARD } else { Color::NONE })
            .outline(if is_selected { theme::FRIEND } else { Color::NONE })
            .with(bar)
            .with(line(number))
            .all(
                has_results
                    .then(|| balance::cells(workshop, index))
                    .into_iter()
                    .flatten()
                    .map(line),
            )
            .tip(tip)
            .on_press(EditWaves::Select(WavePart::Wave, index))
    };
    let names = [("Wave", "Click one to change it.")]
        .into_iter()
        .chain(has_results.then_some(balance::ROWS).into_iter().flatten());
    let legend = column()
        .fixed()
        .width(LEGEND)
        .pad(0.0, 3.0)
        .with(row().fixed().height(TALLEST_BAR).with(text("Strength").small().quiet()))
        .all(names.map(|(name, meaning)| {
            line(text(name).small().quiet()).tip(Tip::new(name).says(meaning))
        }));
    let columns = row().grow().clip().align(AlignItems::Start).all(shown.map(wave_column));
    let add = tipped_button(
        "Add a wave",
        EditWaves::Add(WavePart::Wave),
        "At the end: a stronger copy of the last.",
    );
    let buttons = [add.lit(waves.is_empty())].into_iter().chain(balance::buttons(workshop));
    let buttons = column()
        .fixed()
        .width(BUTTONS)
        .gap(2.0)
        .all(buttons.map(|it| it.height(24.0).pad(0.0, 0.0).small()));
    row().fixed().gap(4.0).align(AlignItems::Start).with(legend).with(columns).with(buttons)
}

/// Wraps text in a row of height `LINE_HEIGHT`, so that the graph's columns line up.
fn line(words: Element) -> Element {
    row().fixed().height(LINE).with(words)
}

/// Builds the selected wave's timeline: a ruler in seconds, and a draggable bar for each group.
/// `width` is in UI pixels.
fn timeline(workshop: &WorkshopData, width: f32) -> Element {
    let (groups, level) =
        (workshop.document.groups(workshop.view.wave), &*workshop.document.last_good);
    // While a bar is dragged, take the scale from the groups as they were before the drag.
    let held = workshop
        .tools
        .timeline_drag
        .as_ref()
        .and_then(|it| it.file.waves().get(workshop.view.wave))
        .map(|it| &it.groups[..]);
    let end = held
        .unwrap_or(groups)
        .iter()
        .map(|it| it.delay + duration(it))
        .fold(16.0, f32::max)
        .min(1e7);
    let track = (width - GROUP_LABEL - 12.0).max(50.0);
    let per_second = track / (1.25 * end);

    let step = (0..8)
        .flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f32.powi(power)))
        .find(|it| it * per_second >= 50.0);
    let marks = step
        .into_iter()
        .flat_map(|step| (0..(track / per_second / step) as u32).map(move |nth| nth as f32 * step));
    let marks = marks.map(|at| {
        row()
            .floating()
            .style(|node| node.left = px(at * per_second))
            .with(text(format!("{at} s")).small().quiet())
    });
    let add = button_row([button("Add a group", EditWaves::Add(WavePart::Group))]).width(110.0);
    let ruler = row()
        .fixed()
        .with(row().fixed().width(GROUP_LABEL).with(add))
        .with(row().grow().height(LINE).all(marks));

    let group_row = |index: usize| {
        let (group, is_selected) = (&groups[index], index == workshop.view.group);
        let kind = kind_of(group, level);
        let color = kind.map_or(theme::QUIET, |kind| theme::color(kind.color));
        let slide = |grip| {
            move |pixels: f32, is_done| DragGroup {
                group: index,
                grip,
                seconds: pixels / per_second,
                is_done,
            }
        };
        let select = EditWaves::Select(WavePart::Group, index);
        let (left, length) = (
            (group.delay * per_second).max(0.0).min(track),
            (duration(group) * per_second).max(0.0).min(track),
        );
        let grip = row()
            .fixed()
            .size(GRIP, 16.0)
            .round(3.0)
            .fill(theme::TEXT)
            .on_press(select)
            .on_drag(slide(Grip::End));
        let can_stretch = duration(&format::Group { every: Some(1.0), ..group.clone() }) > 0.0;
        let bar = row()
            .fixed()
            .size(length + 2.0 * GRIP, 16.0)
            .round(3.0)
            .fill(color.with_alpha(if is_selected { 1.0 } else { 0.55 }))
            .justify(JustifyContent::End)
            .style(|node| node.margin.left = px(left))
            .all(can_stretch.then_some(grip))
            .on_press(select)
            .on_drag(slide(Grip::Whole));
        let title = elide(&plain(kind.map_or(&group.troop, |kind| &kind.title)), 12);
        let route = elide(&plain(&format!("{} → {}", group.entrance(), group.exit())), 22);
        let label = row()
            .fixed()
            .size(GROUP_LABEL, 22.0)
            .gap(5.0)
            .clip()
            .all(kind.map(|kind| Icon::from(kind).sized(18.0, 18.0)))
            .with(text(format!("{title} ×{}", group.count.unwrap_or(1.0))).small().bold())
            .with(text(route).small().quiet());
        let fill = if is_selected { theme::CARD } else { Color::NONE };
        row().fixed().round(4.0).fill(fill).with(label).with(bar).on_press(select)
    };
    let rows = column()
        .grow()
        .scrolling()
        .all(window(workshop.view.group, MAX_GROUPS, groups.len()).map(group_row));
    column().grow().gap(2.0).with(ruler).with(rows)
}

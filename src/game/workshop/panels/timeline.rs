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
            edits::{BarPart, waves::spawn_duration},
            waves::{DragGroup, EditWaves, WavePart},
        },
    },
    level::{Level, TroopKind, format, text::sanitise},
};

/// Padding at each side of the drawer, in UI pixels.
const DRAWER_MARGIN: f32 = 10.0;
/// Width of the row labels to the left of the wave graph, in UI pixels.
const LEGEND_WIDTH: f32 = 84.0;
/// Width of the buttons to the right of the wave graph, in UI pixels.
const BUTTONS_WIDTH: f32 = 124.0;
/// Minimum width of a wave's column in the graph, in UI pixels.
const MIN_COLUMN_WIDTH: f32 = 34.0;
/// Maximum width of a wave's column in the graph, in UI pixels.
const MAX_COLUMN_WIDTH: f32 = 60.0;
/// Height of the strongest visible wave's bar, in UI pixels.
const MAX_BAR_HEIGHT: f32 = 44.0;
/// Width of a group's label on the timeline, in UI pixels.
const GROUP_LABEL_WIDTH: f32 = 230.0;
/// Width of the drag handle at the end of a group's bar, in UI pixels.
const GRIP_WIDTH: f32 = 9.0;
/// Height of one line of text in the drawer, in UI pixels.
const LINE_HEIGHT: f32 = 17.0;
/// Maximum number of a wave's groups that are shown. The timeline lists those around the selected
/// group.
const MAX_GROUPS_SHOWN: usize = 40;

/// Builds the drawer with the wave graph and the timeline. It is empty for a night, or if the draft
/// does not parse.
pub fn drawer(workshop: &WorkshopData, layout: &Layout) -> Element {
    let width = layout.field.width() / layout.scale - 2.0 * DRAWER_MARGIN;
    let panel = column().top_border().pad(DRAWER_MARGIN, 4.0).gap(4.0);
    let Some(file) = workshop.document.file.as_deref().filter(|file| file.night.is_none()) else {
        return panel;
    };
    panel
        .with(wave_graph(workshop, file, width))
        .with_all((!file.waves().is_empty()).then(|| timeline(workshop, width)))
}

/// Returns a range of up to `max_len` indices below `count`, centred on `selected` where possible.
fn visible_range(selected: usize, max_len: usize, count: usize) -> std::ops::Range<usize> {
    let start = selected.saturating_sub(max_len / 2).min(count.saturating_sub(max_len));
    start..(start + max_len).min(count)
}

/// Returns the kind of troop in `group`, or None if the level has no kind with that name.
fn troop_kind<'a>(group: &format::Group, level: &'a Level) -> Option<&'a TroopKind> {
    level.units.troop_named(&group.troop).map(|id| level.units.troop(id))
}

/// Returns the total health of a group's troops, including their offspring.
fn total_health(group: &format::Group, level: &Level) -> f64 {
    let health_per_troop =
        level.units.troop_named(&group.troop).map_or(0.0, |id| level.units.family_health(id));
    (health_per_troop * group.count.unwrap_or(1.0)).clamp(0.0, 1e18).max(0.0)
}

/// Builds the bar graph of the waves' strength, with the solver's figures below it and buttons
/// beside it. `width` is in UI pixels.
fn wave_graph(workshop: &WorkshopData, file: &format::Level, width: f32) -> Element {
    let (level, waves) = (&*workshop.document.last_valid_level, file.waves());
    let available_width = width - LEGEND_WIDTH - BUTTONS_WIDTH - 8.0;
    let shown = visible_range(
        workshop.view.wave,
        ((available_width / MIN_COLUMN_WIDTH) as usize).max(2) - 1,
        waves.len(),
    );
    let column_width = (available_width / (shown.len() + 1) as f32)
        .floor()
        .clamp(MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH);
    let total = |wave: &format::Wave| {
        wave.groups.iter().map(|group| total_health(group, level)).sum::<f64>()
    };
    let max_strength = waves[shown.clone()].iter().map(total).fold(1.0, f64::max);
    let has_results = workshop.balance.as_ref().is_some_and(|run| run.report.best.is_some());

    let wave_column = |index: usize| {
        let wave = &waves[index];
        let parts = wave.groups.iter().take(MAX_GROUPS_SHOWN).map(|group| {
            let color =
                troop_kind(group, level).map_or(theme::MUTED_TEXT, |kind| theme::color(kind.color));
            (
                row().no_shrink().size(
                    column_width - 14.0,
                    MAX_BAR_HEIGHT * (total_health(group, level) / max_strength) as f32,
                ),
                color,
            )
        });
        // Every other group is darker, since most troops share a colour.
        let parts = parts
            .zip([1.0, 0.65].into_iter().cycle())
            .map(|((part, color), alpha)| part.fill(color.with_alpha(alpha)));
        let bar = column()
            .no_shrink()
            .height(MAX_BAR_HEIGHT)
            .style(|node| node.flex_direction = FlexDirection::ColumnReverse)
            .with_all(parts);
        let troops = wave.groups.iter().map(|group| group.count.unwrap_or(1.0)).sum::<f64>();
        let tip = Tip::new(format!("Wave {}", index + 1))
            .fact("Troops", words::format_count(troops as u64))
            .fact("Health, with offspring", words::format_count(total(wave) as u64))
            .fact("Pay", words::format_count(wave.pay as u64))
            .facts(balance::tooltip_facts(workshop, index));
        let is_selected = index == workshop.view.wave;
        let number = text((index + 1).to_string()).small().bold().color(if is_selected {
            theme::FRIEND
        } else {
            theme::TEXT
        });
        column()
            .no_shrink()
            .width(column_width)
            .pad(0.0, 2.0)
            .rounded(6.0)
            .align(AlignItems::Center)
            .fill(if is_selected { theme::CARD } else { Color::NONE })
            .outline(if is_selected { theme::FRIEND } else { Color::NONE })
            .with(bar)
            .with(text_line(number))
            .with_all(
                has_results
                    .then(|| balance::result_cells(workshop, index))
                    .into_iter()
                    .flatten()
                    .map(text_line),
            )
            .tip(tip)
            .on_press(EditWaves::Select(WavePart::Wave, index))
    };
    let names = [("Wave", "Click one to change it.")]
        .into_iter()
        .chain(has_results.then_some(balance::RESULT_ROWS).into_iter().flatten());
    let legend = column()
        .no_shrink()
        .width(LEGEND_WIDTH)
        .pad(0.0, 3.0)
        .with(row().no_shrink().height(MAX_BAR_HEIGHT).with(text("Strength").small().dim()))
        .with_all(names.map(|(name, meaning)| {
            text_line(text(name).small().dim()).tip(Tip::new(name).paragraph(meaning))
        }));
    let columns = row().grow().clip().align(AlignItems::Start).with_all(shown.map(wave_column));
    let add = button_with_tip(
        "Add a wave",
        EditWaves::Add(WavePart::Wave),
        "At the end: a stronger copy of the last.",
    );
    let buttons = [add.highlighted(waves.is_empty())].into_iter().chain(balance::buttons(workshop));
    let buttons = column()
        .no_shrink()
        .width(BUTTONS_WIDTH)
        .gap(2.0)
        .with_all(buttons.map(|button| button.height(24.0).pad(0.0, 0.0).small()));
    row().no_shrink().gap(4.0).align(AlignItems::Start).with(legend).with(columns).with(buttons)
}

/// Wraps text in a row of height `LINE_HEIGHT`, so that the graph's columns line up.
fn text_line(content: Element) -> Element {
    row().no_shrink().height(LINE_HEIGHT).with(content)
}

/// Builds the selected wave's timeline: a ruler in seconds, and a draggable bar for each group.
/// `width` is in UI pixels.
fn timeline(workshop: &WorkshopData, width: f32) -> Element {
    let (groups, level) =
        (workshop.document.groups(workshop.view.wave), &*workshop.document.last_valid_level);
    // While a bar is dragged, take the scale from the groups as they were before the drag.
    let groups_before_drag = workshop
        .tools
        .timeline_drag
        .as_ref()
        .and_then(|editor| editor.file.waves().get(workshop.view.wave))
        .map(|wave| &wave.groups[..]);
    let end = groups_before_drag
        .unwrap_or(groups)
        .iter()
        .map(|group| group.delay + spawn_duration(group))
        .fold(16.0, f32::max)
        .min(1e7);
    let track_width = (width - GROUP_LABEL_WIDTH - 12.0).max(50.0);
    let pixels_per_second = track_width / (1.25 * end);

    let step = (0..8)
        .flat_map(|power| [1.0, 2.0, 5.0].map(|mantissa| mantissa * 10f32.powi(power)))
        .find(|step| step * pixels_per_second >= 50.0);
    let marks = step.into_iter().flat_map(|step| {
        (0..(track_width / pixels_per_second / step) as u32).map(move |index| index as f32 * step)
    });
    let marks = marks.map(|at| {
        row()
            .absolute()
            .style(|node| node.left = px(at * pixels_per_second))
            .with(text(format!("{at} s")).small().dim())
    });
    let add = button_row([button("Add a group", EditWaves::Add(WavePart::Group))]).width(110.0);
    let ruler = row()
        .no_shrink()
        .with(row().no_shrink().width(GROUP_LABEL_WIDTH).with(add))
        .with(row().grow().height(LINE_HEIGHT).with_all(marks));

    let group_row = |index: usize| {
        let (group, is_selected) = (&groups[index], index == workshop.view.group);
        let kind = troop_kind(group, level);
        let color = kind.map_or(theme::MUTED_TEXT, |kind| theme::color(kind.color));
        let drag_handler = |grip| {
            move |pixels: f32, is_done| DragGroup {
                group: index,
                bar_part: grip,
                seconds: pixels / pixels_per_second,
                is_done,
            }
        };
        let select = EditWaves::Select(WavePart::Group, index);
        let (left, length) = (
            (group.delay * pixels_per_second).max(0.0).min(track_width),
            (spawn_duration(group) * pixels_per_second).max(0.0).min(track_width),
        );
        let grip = row()
            .no_shrink()
            .size(GRIP_WIDTH, 16.0)
            .rounded(3.0)
            .fill(theme::TEXT)
            .on_press(select)
            .on_drag(drag_handler(BarPart::End));
        let can_stretch =
            spawn_duration(&format::Group { every: Some(1.0), ..group.clone() }) > 0.0;
        let bar = row()
            .no_shrink()
            .size(length + 2.0 * GRIP_WIDTH, 16.0)
            .rounded(3.0)
            .fill(color.with_alpha(if is_selected { 1.0 } else { 0.55 }))
            .justify(JustifyContent::End)
            .style(|node| node.margin.left = px(left))
            .with_all(can_stretch.then_some(grip))
            .on_press(select)
            .on_drag(drag_handler(BarPart::Whole));
        let title = elide(&sanitise(kind.map_or(&group.troop, |kind| &kind.title)), 12);
        let route = elide(&sanitise(&format!("{} → {}", group.entrance(), group.exit())), 22);
        let label = row()
            .no_shrink()
            .size(GROUP_LABEL_WIDTH, 22.0)
            .gap(5.0)
            .clip()
            .with_all(kind.map(|kind| Icon::from(kind).sized(18.0, 18.0)))
            .with(text(format!("{title} ×{}", group.count.unwrap_or(1.0))).small().bold())
            .with(text(route).small().dim());
        let fill = if is_selected { theme::CARD } else { Color::NONE };
        row().no_shrink().rounded(4.0).fill(fill).with(label).with(bar).on_press(select)
    };
    let rows = column().grow().scrolling().with_all(
        visible_range(workshop.view.group, MAX_GROUPS_SHOWN, groups.len()).map(group_row),
    );
    column().grow().gap(2.0).with(ruler).with(rows)
}

//! The side panel's sections that teach sight: the current lesson, the probe's readings and the
//! overlay switches.

use bevy::prelude::*;

use super::{data::WorkshopData, parts::button_row};
use crate::{
    game::{
        core::{theme, words::elide},
        input::{Action, Cursor},
        ui::{Element, column, row, text, widgets::*},
        workshop::{
            overlays,
            verdict::{SightVerdict, cross_and_dot},
            view::DotOverlay,
        },
    },
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// Maximum number of turrets in the probe's readings. If there are more, those closest to seeing
/// the probe are listed.
const MAX_LISTED_TURRETS: usize = 8;

/// Builds the section with the current lesson's text and its Back and Next buttons. None if there
/// is no current lesson.
pub fn lesson_section(workshop: &WorkshopData) -> Option<Element> {
    let (lessons, index) = (&workshop.document.last_valid_level.lessons, workshop.view.lesson);
    let (lesson, count) = (lessons.get(index)?, lessons.len());
    let buttons = [
        button("Back", Action::StepLesson(-1)).available(index > 0),
        button("Next", Action::StepLesson(1))
            .available(index + 1 < count)
            .highlighted(index + 1 < count),
    ];
    let title = text(elide(&lesson.title, 40)).font_size(16.0).bold().color(theme::SIGHT).wrap();
    Some(
        section()
            .with(space_between(title, text(format!("{} of {count}", index + 1)).small().dim()))
            .with(button_row(buttons))
            .with(text(&lesson.text).wrap()),
    )
}

/// Builds the section that says whether each turret can see the probe's position, and which side of
/// the selected wall it is on.
pub fn probe_section(
    workshop: &WorkshopData,
    battlefield: &Battlefield,
    cursor: &Cursor,
    turrets: &Query<(&Turret, &Heading)>,
) -> Element {
    let Some(at) = workshop.view.probe_position(cursor) else {
        return section().with(heading("Probe")).with(
            text("Point at the field to see which turrets can see that spot.").small().dim().wrap(),
        );
    };
    let occluders = battlefield.terrain.scenery.occluders();
    let mut verdicts: Vec<_> = turrets
        .iter()
        .map(|(turret, heading)| {
            (
                turret,
                SightVerdict::evaluate(occluders, turret, &turret.eye(heading.degrees(turret)), at),
            )
        })
        .collect();
    let has_too_many = verdicts.len() > MAX_LISTED_TURRETS;
    verdicts.sort_by_key(|(turret, verdict)| {
        (if has_too_many { verdict.rank() } else { 0 }, turret.id)
    });
    let lines = verdicts.into_iter().take(MAX_LISTED_TURRETS).map(|(turret, verdict)| {
        let color = if verdict.is_in_reach() { verdict.color() } else { theme::MUTED_TEXT };
        let header = space_between(
            text(format!("{} {}", elide(&turret.kind.title, 14), turret.id.0)).bold(),
            text(format!("{:.0} away", verdict.path_length(turret.position, at))).dim(),
        );
        column()
            .no_shrink()
            .with(header)
            .with(text(verdict.describe(battlefield)).color(color).wrap())
            .small()
    });
    let wall = workshop.tools.selected_segment(&workshop.document).filter(|_| {
        workshop.view.dot_overlay == Some(DotOverlay::Sides) || workshop.view.pinned_probe.is_some()
    });
    let sides = wall.map(|wall| cross_and_dot(wall, at)).into_iter().flat_map(|(cross, dot)| {
        let describe_sign = |value: f32, labels: [&str; 3]| {
            format!(
                "{:.0}, {}",
                value + 0.0,
                labels[usize::from(value >= 0.0) + usize::from(value > 0.0)]
            )
        };
        [
            fact_row("Wall: cross", describe_sign(cross, ["right", "in line", "left"])),
            fact_row("Wall: dot", describe_sign(dot, ["behind", "level", "ahead"])),
        ]
    });
    let unpin = if workshop.view.pinned_probe.is_some() {
        button("Unpin", Action::UnpinProbe).height(28.0)
    } else {
        row()
    };
    section()
        .gap(4.0)
        .with(space_between(heading(&format!("Probe ({}, {})", at.x + 0.0, at.y + 0.0)), unpin))
        .with_all(lines)
        .with_all(sides)
}

/// Builds the section with the Sight, Sides and Rays switches, and the active overlay's legend.
pub fn overlay_switches(workshop: &WorkshopData) -> Element {
    let switches = [
        ("Sight", Action::ToggleSight, workshop.view.dot_overlay == Some(DotOverlay::Sight)),
        ("Sides", Action::ToggleSides, workshop.view.dot_overlay == Some(DotOverlay::Sides)),
        ("Rays", Action::ToggleRays, workshop.view.shows_rays),
    ];
    let switches = switches.map(|(label, toggle, is_on)| {
        button(label, toggle).pad(0.0, 0.0).grow().highlighted(is_on)
    });
    let legend: &[(&str, Color)] = match workshop.view.dot_overlay {
        None => &[],
        Some(DotOverlay::Sight) => &[
            ("● scorch", theme::HEAT),
            ("● laser", theme::SIGHT),
            ("● pierce", theme::BEAM),
            ("● watch", theme::FRIEND),
            ("○ lob", theme::HEAT),
            ("○ blocked", theme::ENEMY),
            ("○ too close", theme::MUTED_TEXT),
        ],
        Some(DotOverlay::Sides)
            if workshop.tools.selected_segment(&workshop.document).is_none() =>
        {
            &[("Select a wall to see its sides.", theme::SIGHT)]
        }
        Some(DotOverlay::Sides) => &[
            ("● left: cross > 0", overlays::LEFT_SIDE_COLOR),
            ("● right: cross < 0", overlays::RIGHT_SIDE_COLOR),
            ("● ahead: dot > 0", theme::MUTED_TEXT),
            ("○ behind: dot < 0", theme::MUTED_TEXT),
        ],
    };
    let legend = row()
        .flex_wrap()
        .style(|node| node.column_gap = px(10))
        .with_all(legend.iter().map(|&(label, color)| text(label).small().color(color)));
    section().with(heading("Overlays")).with(row().gap(4.0).with_all(switches)).with(legend)
}

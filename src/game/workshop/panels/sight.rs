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
            verdict::{Verdict, products},
            view::Dots,
        },
    },
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// Maximum number of turrets in the probe's readings. If there are more, those closest to seeing
/// the probe are listed.
const MAX_LISTED: usize = 8;

/// Builds the section with the current lesson's text and its Back and Next buttons. None if there
/// is no current lesson.
pub fn lesson(workshop: &WorkshopData) -> Option<Element> {
    let (lessons, index) = (&workshop.document.last_good.lessons, workshop.view.lesson);
    let (lesson, count) = (lessons.get(index)?, lessons.len());
    let buttons = [
        button("Back", Action::StepLesson(-1)).ready(index > 0),
        button("Next", Action::StepLesson(1)).ready(index + 1 < count).lit(index + 1 < count),
    ];
    let title = text(elide(&lesson.title, 40)).font(16.0).bold().color(theme::SIGHT).wrap();
    Some(
        section()
            .with(spread(title, text(format!("{} of {count}", index + 1)).small().quiet()))
            .with(button_row(buttons))
            .with(text(&lesson.text).wrap()),
    )
}

/// Builds the section that says whether each turret can see the probe's position, and which side of
/// the selected wall it is on.
pub fn probe(
    workshop: &WorkshopData,
    battlefield: &Battlefield,
    cursor: &Cursor,
    turrets: &Query<(&Turret, &Heading)>,
) -> Element {
    let Some(at) = workshop.view.probe_position(cursor) else {
        return section().with(heading("Probe")).with(
            text("Point at the field to see which turrets can see that spot.")
                .small()
                .quiet()
                .wrap(),
        );
    };
    let occluders = battlefield.terrain.scenery.occluders();
    let mut verdicts: Vec<_> = turrets
        .iter()
        .map(|(turret, heading)| {
            (turret, Verdict::of(occluders, turret, &turret.eye(heading.degrees(turret)), at))
        })
        .collect();
    let is_crowded = verdicts.len() > MAX_LISTED;
    verdicts
        .sort_by_key(|(turret, verdict)| (if is_crowded { verdict.rank() } else { 0 }, turret.id));
    let lines = verdicts.into_iter().take(MAX_LISTED).map(|(turret, verdict)| {
        let color = if verdict.is_in_reach() { verdict.color() } else { theme::QUIET };
        let who = spread(
            text(format!("{} {}", elide(&turret.kind.title, 14), turret.id.0)).bold(),
            text(format!("{:.0} away", verdict.path_length(turret.at, at))).quiet(),
        );
        column()
            .fixed()
            .with(who)
            .with(text(verdict.describe(battlefield)).color(color).wrap())
            .small()
    });
    let wall = workshop
        .tools
        .selected_segment(&workshop.document)
        .filter(|_| workshop.view.dots == Some(Dots::Sides) || workshop.view.probe.is_some());
    let sides = wall.map(|wall| products(wall, at)).into_iter().flat_map(|(cross, dot)| {
        let sign = |value: f32, words: [&str; 3]| {
            format!(
                "{:.0}, {}",
                value + 0.0,
                words[usize::from(value >= 0.0) + usize::from(value > 0.0)]
            )
        };
        [
            fact("Wall: cross", sign(cross, ["right", "in line", "left"])),
            fact("Wall: dot", sign(dot, ["behind", "level", "ahead"])),
        ]
    });
    let unpin = if workshop.view.probe.is_some() {
        button("Unpin", Action::UnpinProbe).height(28.0)
    } else {
        row()
    };
    section()
        .gap(4.0)
        .with(spread(heading(&format!("Probe ({}, {})", at.x + 0.0, at.y + 0.0)), unpin))
        .all(lines)
        .all(sides)
}

/// Builds the section with the Sight, Sides and Rays switches, and the active overlay's legend.
pub fn overlay_switches(workshop: &WorkshopData) -> Element {
    let switches = [
        ("Sight", Action::ToggleSight, workshop.view.dots == Some(Dots::Sight)),
        ("Sides", Action::ToggleSides, workshop.view.dots == Some(Dots::Sides)),
        ("Rays", Action::ToggleRays, workshop.view.shows_rays),
    ];
    let switches = switches
        .map(|(label, toggle, is_on)| button(label, toggle).pad(0.0, 0.0).grow().lit(is_on));
    let legend: &[(&str, Color)] = match workshop.view.dots {
        None => &[],
        Some(Dots::Sight) => &[
            ("● scorch", theme::HEAT),
            ("● laser", theme::SIGHT),
            ("● pierce", theme::BEAM),
            ("● watch", theme::FRIEND),
            ("○ lob", theme::HEAT),
            ("○ blocked", theme::ENEMY),
            ("○ too close", theme::QUIET),
        ],
        Some(Dots::Sides) if workshop.tools.selected_segment(&workshop.document).is_none() => {
            &[("Select a wall to see its sides.", theme::SIGHT)]
        }
        Some(Dots::Sides) => &[
            ("● left: cross > 0", overlays::LEFT),
            ("● right: cross < 0", overlays::RIGHT),
            ("● ahead: dot > 0", theme::QUIET),
            ("○ behind: dot < 0", theme::QUIET),
        ],
    };
    let legend = row()
        .flowing()
        .style(|node| node.column_gap = px(10))
        .all(legend.iter().map(|&(words, color)| text(words).small().color(color)));
    section().with(heading("Overlays")).with(row().gap(4.0).all(switches)).with(legend)
}

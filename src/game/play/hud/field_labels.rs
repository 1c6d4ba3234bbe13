//! Labels each relay with its supply, each timed wall with the wave in which it rises or falls, and
//! a night's scout and darkened terrace.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Layout, Viewport, theme, words},
        paint::turret_radius,
        preview::{Ghost, ShownSupply},
        session::CurrentBattle,
        ui::{Panels, row, text, widgets::tag},
        view::ShownScout,
    },
    geometry::Segment,
    sim::{core::Phase, turret::Turret},
};

/// Maximum number of relays that are labelled, and separately of walls.
const MAX_LABELS: usize = 12;

/// Shows the damage a second that each relay passes on, the ghost of one included.
pub(super) fn label_relays(
    mut panels: ResMut<Panels>,
    turrets: Query<&Turret>,
    supply: Res<ShownSupply>,
    ghost: Res<Ghost>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let relays = ghost.turrets_after(&turrets).filter(|turret| {
        turret.loadout.is_relay() && viewport.visible_area.contains(turret.position)
    });
    let (inflows, height) = (supply.inflows(), 2.4 * turret_radius(viewport.pixels_to_units(1.0)));
    for relay in relays.take(MAX_LABELS) {
        let output = inflows.get(&relay.id).map_or(0.0, |inflow| inflow.power);
        let color = if output > 0.0 { theme::SIGHT } else { theme::MUTED_TEXT };
        let number =
            text(words::format_count(output.round() as u64)).font_size(28.0).bold().color(color);
        let label = row().gap(4.0).pad(8.0, 0.0).rounded(10.0).fill(theme::PANEL.with_alpha(0.75));
        let pixel =
            viewport.to_pixel(relay.position + Vec2::Y * height) - Vec2::Y * 18.0 * layout.scale;
        panels.labels.add(&layout, pixel, label.with(number).with(text("a second").small().dim()));
    }
}

/// Between waves, says when each timed wall will next rise or fall.
pub(super) fn label_timed_walls(
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let (wave, wave_count) = (battle.progress.wave, battle.battlefield.scenario.waves.len());
    let walls =
        battle.battlefield.level.map.timed_walls.iter().filter(|_| *battle.phase == Phase::Waiting);
    for wall in walls.take(MAX_LABELS) {
        let (verb, when) = if wave < wall.waves.start {
            ("Rises", wall.waves.start)
        } else {
            ("Falls", wall.waves.end)
        };
        let middle = Segment::polyline(&wall.points)
            .nth((wall.points.len() - 1) / 2)
            .map(|line| line.point_at(0.5));
        if let Some(at) = middle.filter(|&at| {
            (wave + 1..wave_count).contains(&when) && viewport.visible_area.contains(at)
        }) {
            let label = tag(format!("{verb} before wave {}", when + 1), theme::MUTED_TEXT).small();
            panels.labels.add(
                &layout,
                viewport.to_pixel(at) - Vec2::Y * 24.0 * layout.scale,
                label,
            );
        }
    }
}

/// Says what a night's scout is doing, and which terrace a boss has put out.
pub(super) fn label_night(
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    scout: Res<ShownScout>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let darkened_terrace = battle
        .battlefield
        .scenario
        .darkened_terrace
        .iter()
        .map(|terrace| (terrace.bounds().center(), "The boss puts these out", theme::ENEMY));
    let scout = scout.caption.iter().map(|caption| (scout.at, &**caption, theme::SCOUT));
    for (at, caption, color) in
        darkened_terrace.chain(scout).filter(|(at, ..)| viewport.visible_area.contains(*at))
    {
        panels.labels.add(
            &layout,
            viewport.to_pixel(at) + Vec2::Y * 30.0 * layout.scale,
            tag(caption, color).small(),
        );
    }
}

//! The ring on the home turret that starts a wave, and the label that tells a new player to click
//! it.

use bevy::prelude::*;

use super::{ghost, selection::Selection};
use crate::{
    game::{
        core::{Layout, Screen, Viewport, theme},
        paint::{Overlays, PaintSystems, glyph, turret_radius},
        preview::Ghost,
        save::{Save, SaveChange, SaveStore},
        session::{Clock, OrderApplied, Session},
        ui::{Panels, widgets::*},
    },
    night::Night,
    sim::{
        core::{Battlefield, Phase},
        orders::{BattleProgress, Order},
    },
};

/// The "Click the turret" label is no longer shown once the player has started this many waves.
const WAVES_WITH_LABEL: u8 = 2;
/// Where the label goes if there is room, from the turret, in UI pixels.
const LABEL_OFFSET: Vec2 = vec2(100.0, -16.0);

pub(super) fn plugin(app: &mut App) {
    let prompt = paint_prompt.in_set(PaintSystems::Aids).after(ghost::paint_ghost);
    app.add_observer(count_started_wave.run_if(in_state(Screen::Play))).add_systems(
        Update,
        prompt.run_if(in_state(Screen::Play).and_then(not(resource_exists::<Night>))),
    );
}

/// Whether the player is new enough to need the label. Anyone who has won a medal is not.
fn is_new_player(save: &Save) -> bool {
    save.waves_started < WAVES_WITH_LABEL && save.medals.is_empty()
}

/// Counts in the save each wave that a new player starts.
fn count_started_wave(applied: On<OrderApplied>, mut store: ResMut<SaveStore>) {
    if applied.0 == Order::Start && is_new_player(&store) {
        let count = store.waves_started + 1;
        store.record(SaveChange::WavesStarted(count));
    }
}

/// While a click on the home turret would start a wave, draws a pulsing ring and a play badge on
/// it, with a label for a new player.
fn paint_prompt(
    overlays: ResMut<Overlays>,
    mut panels: ResMut<Panels>,
    progress: Res<BattleProgress>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
    session: Res<Session>,
    selection: Res<Selection>,
    ghost: Res<Ghost>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    save: Res<SaveStore>,
) {
    let is_prompt_shown = *phase == Phase::Waiting
        && selection.tool.is_none()
        && ghost.0.is_none()
        && session.has_level;
    let Some(home) = selection
        .start_turret(&progress)
        .and_then(|id| progress.turret(id))
        .filter(|_| is_prompt_shown)
    else {
        return;
    };
    let (Overlays { ground: canvas, top }, at) = (overlays.into_inner(), home.placement.at);
    let (size, pixel, pulse) =
        (turret_radius(canvas.pixel), canvas.pixel, (clock.ambient_time / 1.5 + 0.3).fract());
    canvas.circle(
        at,
        size + (7.0 + 22.0 * pulse) * pixel,
        2.0 * pixel,
        theme::TEXT.with_alpha(0.7 * (1.0 - pulse).powi(2)),
    );
    canvas.circle(at, size + 7.0 * pixel, 2.0 * pixel, theme::TEXT);
    // The badge is at the tower's foot, so that it does not hide the lamp.
    let (badge, radius) = (at - Vec2::Y * 1.05 * size, (0.5 * size).min(14.0 * pixel));
    top.disc(badge, radius + 1.5 * pixel, theme::BACKDROP);
    top.disc(badge, radius, theme::TEXT);
    glyph::arrowhead(top, badge, Vec2::X, 0.5 * radius, theme::BACKDROP);

    // On a later wave, or where there is something to build, the hint asks for something else
    // first.
    let scenario = &battlefield.scenario;
    let has_hint = scenario.waves.get(progress.wave).is_some_and(|wave| !wave.hint.is_empty());
    let has_other_task = has_hint && (progress.wave > 0 || progress.credits(scenario) > 0);
    if is_new_player(&save) && !has_other_task {
        let label = tag("Click the turret", theme::TEXT).bold();
        panels.labels.add(&layout, viewport.to_pixel(at) + LABEL_OFFSET * layout.scale, label);
    }
}

//! The ring on the home turret that starts a wave, and the label that tells a new player to click
//! it.

use bevy::prelude::*;

use super::{ghost, selection::Selection};
use crate::{
    game::{
        core::{Layout, Screen, Viewport, theme},
        paint::{Paint, PaintSystems, glyph, turret_radius},
        preview::Ghost,
        save::{Change, Save, SaveStore},
        session::{Clock, OrderObeyed, Session},
        ui::{Panels, widgets::*},
    },
    night::Night,
    sim::{
        core::Phase,
        orders::{BattleProgress, Order},
    },
};

/// The "Click the turret" label is no longer shown once the player has started this many waves.
const WAVES_TO_LEARN: u8 = 2;
/// Half the label's size, in UI pixels.
const HALF_LABEL: Vec2 = vec2(66.0, 14.0);
/// Distance that the label keeps from each turret's centre, in turret radii. A barrel extends past
/// one radius.
const CLEARANCE: f32 = 2.0;
/// Directions from the home turret in which the label may go, in order of preference. Window y
/// points down.
const SIDES: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];

pub(super) fn plugin(app: &mut App) {
    let prompt = paint_prompt.in_set(PaintSystems::Aids).after(ghost::paint_ghost);
    app.add_observer(count_started_wave.run_if(in_state(Screen::Play))).add_systems(
        Update,
        prompt.run_if(in_state(Screen::Play).and_then(not(resource_exists::<Night>))),
    );
}

/// Whether the player is new enough to need the label. Medals are checked too, because an older
/// save may have no count of waves started.
fn needs_telling(save: &Save) -> bool {
    save.waves_started < WAVES_TO_LEARN && save.medals.is_empty()
}

/// Counts in the save each wave that a new player starts.
fn count_started_wave(obeyed: On<OrderObeyed>, mut store: ResMut<SaveStore>) {
    if obeyed.0 == Order::Start && needs_telling(&store) {
        let count = store.waves_started + 1;
        store.record(Change::WavesStarted(count));
    }
}

/// Between waves, draws a pulsing ring and a play badge on the home turret, with a label for a new
/// player.
fn paint_prompt(
    paint: ResMut<Paint>,
    mut panels: ResMut<Panels>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    session: Res<Session>,
    selection: Res<Selection>,
    ghost: Res<Ghost>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    save: Res<SaveStore>,
) {
    let is_offered = *phase == Phase::Waiting
        && selection.tool.is_none()
        && ghost.0.is_none()
        && session.has_level;
    let Some(home) = progress.home().and_then(|id| progress.turret(id)).filter(|_| is_offered)
    else {
        return;
    };
    let (Paint { ground: canvas, top }, at) = (paint.into_inner(), home.placement.at);
    let (size, pixel, pulse) =
        (turret_radius(canvas.pixel), canvas.pixel, (clock.ambient / 1.5 + 0.3).fract());
    canvas.circle(
        at,
        size + (7.0 + 22.0 * pulse) * pixel,
        2.0 * pixel,
        theme::TEXT.with_alpha(0.7 * (1.0 - pulse).powi(2)),
    );
    canvas.circle(at, size + 7.0 * pixel, 2.0 * pixel, theme::TEXT);
    // The badge is at the tower's foot, so that it does not hide the lamp.
    let (badge, radius) = (at - Vec2::Y * 1.05 * size, (0.5 * size).min(14.0 * pixel));
    top.disc(badge, radius + 1.5 * pixel, theme::SURROUND);
    top.disc(badge, radius, theme::TEXT);
    glyph::arrowhead(top, badge, Vec2::X, 0.5 * radius, theme::SURROUND);

    if needs_telling(&save) {
        let turrets = progress.turrets.iter().map(|turret| viewport.to_pixel(turret.placement.at));
        let clearance = CLEARANCE * size * viewport.scale;
        if let Some(place) = clear_place(viewport.to_pixel(at), turrets, clearance, &layout) {
            let label = tag("Click the turret", theme::TEXT).bold();
            panels.labels.pin(&layout, place, HALF_LABEL, label);
        }
    }
}

/// Returns the centre for a label beside `home` that is at least `clearance` from all `turrets`, or
/// None if there is no room. All values are in window pixels.
fn clear_place(
    home: Vec2,
    turrets: impl Iterator<Item = Vec2> + Clone,
    clearance: f32,
    layout: &Layout,
) -> Option<Vec2> {
    let reach = HALF_LABEL * layout.scale + clearance;
    let places = SIDES.map(|side| layout.keep_on_field(home + side * (reach + 1.0), HALF_LABEL.x));
    places
        .into_iter()
        .find(|&place| turrets.clone().all(|turret| (turret - place).abs().cmpge(reach).any()))
}

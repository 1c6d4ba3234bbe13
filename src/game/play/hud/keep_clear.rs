//! Marks what labels, cards and tooltips must not cover: the gates, the village, the turrets and
//! their handles, and the routes.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::Viewport,
        paint::turret_radius,
        play::{aids, selection::Selection},
        preview::{Ghost, RehearsalPreview, RoutesPreview},
        session::CurrentBattle,
        ui::{Importance, Panels},
        view::ShownSite,
    },
    geometry::{Segment, angle},
    sim::{core::Phase, report::LeakReport, troop::SpawnQueue, turret::Turret},
};

/// The spacing of the squares that cover a gate or a route, in pixels.
const SPACING: f32 = 14.0;
/// Maximum number of gates, of routes, of turrets and of terraces that are kept clear.
const MAX_OF_EACH: usize = 48;
/// Half the size of the square that holds a house with its roof, in field units at a scale of 1.
const HOUSE_RADIUS: f32 = 26.0;

/// System parameter that reserves parts of the field, given in field units.
#[derive(SystemParam)]
pub(super) struct Reserver<'w> {
    panels: ResMut<'w, Panels>,
    viewport: Res<'w, Viewport>,
}

impl Reserver<'_> {
    /// Reserves the square that extends `radius` from `at`, if it is in view.
    fn square(&mut self, at: Vec2, radius: f32, importance: Importance) {
        if self.viewport.visible_area.inflate(radius).contains(at) {
            let half_size = Vec2::splat(radius * self.viewport.scale);
            let area = Rect::from_center_half_size(self.viewport.to_pixel(at), half_size);
            self.panels.labels.reserve(area, importance);
        }
    }

    /// Reserves a strip that extends `pixels` to either side of the line through `points`.
    fn strip(&mut self, points: &[Vec2], pixels: f32, importance: Importance) {
        let [spacing, radius] =
            [SPACING, pixels].map(|pixels| self.viewport.pixels_to_units(pixels));
        let mut last = Vec2::INFINITY;
        for at in Segment::polyline(points).flat_map(|segment| segment.samples(spacing / 3.0)) {
            if at.distance(last) >= spacing || Some(&at) == points.last() {
                self.square(at, radius, importance);
                last = at;
            }
        }
    }
}

/// Reserves everything on the field that the player needs to see or to reach.
pub(super) fn reserve_field(
    mut reserve: Reserver,
    turrets: Query<&Turret>,
    battle: CurrentBattle,
    site: Res<ShownSite>,
    selection: Res<Selection>,
    ghost: Res<Ghost>,
    spawn_queue: Res<SpawnQueue>,
    leak_report: Option<Res<LeakReport>>,
    routes: Res<RoutesPreview>,
    rehearsal: Res<RehearsalPreview>,
) {
    let (viewport, scenario) = (*reserve.viewport, &battle.battlefield.scenario);
    let pixel = viewport.pixels_to_units(1.0);
    let mut gates = Vec::new();
    let openings = battle.night.iter().flat_map(|night| &night.openings);
    let ends = scenario.groups_from(0).flat_map(|group| [group.from.line, group.exit()]);
    for gate in openings.map(|opening| opening.entrance.from.line).chain(ends) {
        if gates.len() < MAX_OF_EACH && !gates.contains(&gate) {
            gates.push(gate);
            reserve.strip(&[gate.a, gate.b], 18.0, Importance::Essential);
        }
    }
    if let Some(site) = &site.0 {
        let squares = site.squares.iter().map(|square| (square.at, square.scale));
        for (at, scale) in site.houses.iter().map(|house| (house.at, house.scale)).chain(squares) {
            reserve.square(at + Vec2::Y * 5.0 * scale, HOUSE_RADIUS * scale, Importance::Essential);
        }
    }

    let rehearsed = rehearsal.shown().into_iter().flat_map(|shown| &shown.rehearsal.lanes);
    let planned = routes
        .shown()
        .filter(|_| *battle.phase != Phase::Won)
        .into_iter()
        .flat_map(|routes| &routes.lanes);
    for lane in planned.chain(rehearsed).take(MAX_OF_EACH) {
        reserve.strip(&lane.path, 10.0, Importance::Route);
        lane.side_paths.iter().for_each(|path| reserve.strip(path, 7.0, Importance::Minor));
    }
    let waiting = spawn_queue.troops.iter().take_while(|troop| troop.enters_after.0 == 0);
    for troop in waiting.take(MAX_OF_EACH).filter(|_| *battle.phase == Phase::Waiting) {
        reserve.square(troop.position, 12.0 * pixel, Importance::Route);
    }
    let is_over = matches!(*battle.phase, Phase::Won | Phase::Lost);
    for leak in
        leak_report.iter().filter(|_| is_over).flat_map(|report| &report.leaks).take(MAX_OF_EACH)
    {
        reserve.square(leak.cause_position(), 20.0 * pixel, Importance::Useful);
    }
    for barricade in battle.progress.barricades.iter().take(MAX_OF_EACH) {
        reserve.strip(&barricade.ends, 10.0, Importance::Route);
    }
    for (area, ()) in battle.battlefield.level.map.terraces.iter().take(MAX_OF_EACH) {
        let bounds = area.bounds();
        let corners = [bounds.min, bounds.max].map(|corner| viewport.to_pixel(corner));
        reserve
            .panels
            .labels
            .reserve(Rect::from_corners(corners[0], corners[1]), Importance::Useful);
    }

    let selected = selection.turret(&battle.progress);
    let selected = ghost.turret().or(turrets.iter().find(|turret| Some(turret.id) == selected));
    for turret in selected.into_iter().chain(turrets.iter().take(MAX_OF_EACH)) {
        reserve.square(turret.position, turret_radius(pixel) + 10.0 * pixel, Importance::Essential);
    }
    let others = turrets.iter().take(MAX_OF_EACH).map(|turret| (turret, Importance::Minor));
    for (turret, importance) in others.chain(selected.map(|turret| (turret, Importance::Useful))) {
        let range = turret.loadout.useful_range();
        let width = (turret.sweep + turret.loadout.cone).min(360.0);
        for side in [-0.35, 0.0, 0.35].into_iter().filter(|_| aids::can_be_aimed(turret)) {
            let reach = angle::direction(turret.facing + side * width) * range;
            for fraction in [0.3, 0.6, 0.9] {
                reserve.square(turret.position + fraction * reach, 0.12 * range, importance);
            }
        }
    }
    if let Some(turret) = selected.filter(|turret| aids::can_be_aimed(turret)) {
        for bracket in aids::bracket_positions(turret, &viewport) {
            reserve.square(bracket, (aids::BRACKET_RADIUS + 4.0) * pixel, Importance::Essential);
        }
    }
}

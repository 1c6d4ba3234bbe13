//! Works out the proposed order: the one that releasing the pointer would give.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    selection::{self, DragTarget, Selection, Tool},
    turret_orders::SWEEP_STEP,
};
use crate::{
    battle::aiming::{mirror_angle, mirror_user, suggest_mirror_angle},
    game::{
        core::{FrameSystems, Screen, Viewport},
        input::{Cursor, snap},
        preview::{ProposedOrder, Ribbon, Routes},
        session::CurrentBattle,
    },
    geometry::angle,
    level::Material,
    sim::{
        orders::{Order, PlacedTurret},
        turret::Turret,
    },
};

/// The sweep of a new turret, in degrees.
pub const NEW_SWEEP: f32 = 40.0;
/// Facings and sweeps set with the pointer snap to multiples of this many degrees.
const ANGLE_SNAP: f32 = 5.0;
/// Radius, in pixels, within which a drag is too short to give a direction.
const DEAD_ZONE: f32 = 8.0;
/// Distances, in pixels, by which a new turret may be nudged to find a valid site. They are tried
/// in order.
const NUDGES: [f32; 5] = [0.0, 3.0, 6.0, 10.0, 14.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        propose_order.in_set(FrameSystems::React).after(selection::clear_selection),
    );
}

/// Updates `ProposedOrder` from the pointer and the selection. It is None outside the play screen.
fn propose_order(
    aiming: Aiming,
    selection: Res<Selection>,
    screen: Res<State<Screen>>,
    mut proposed: ResMut<ProposedOrder>,
) {
    proposed
        .set_if_neq(ProposedOrder(aiming.preview(&selection).filter(|_| *screen == Screen::Play)));
}

/// System parameter that turns the pointer's position and the selection into an order to build or
/// aim.
#[derive(SystemParam)]
pub struct Aiming<'w, 's> {
    turrets: Query<'w, 's, &'static Turret>,
    battle: CurrentBattle<'w>,
    cursor: Res<'w, Cursor>,
    viewport: Res<'w, Viewport>,
    ribbon: Res<'w, Ribbon>,
}

impl Aiming<'_, '_> {
    /// Returns the angle, in degrees, at which a mirror at `at` reflects its turret's sight in the
    /// direction `pull`, or onto a route if `pull` is None. Returns None if no turret would use the
    /// mirror, or no angle suits.
    fn mirror_angle(
        &self,
        at: Vec2,
        pull: Option<Vec2>,
        routes: impl Fn() -> Arc<Routes>,
    ) -> Option<f32> {
        let occluders = self.battle.battlefield.terrain.scenery.occluders();
        let turret = mirror_user(at, self.turrets.iter(), occluders)?;
        let angle = match pull {
            Some(way) => mirror_angle(turret.at, at, at + way),
            None => {
                let mirror = self.battle.battlefield.level.units.mirror;
                suggest_mirror_angle(mirror, at, turret, occluders, &routes().points)
            }
        };
        angle.map(f32::round)
    }

    /// Returns the nearest valid turret site close to `at`, since a small terrace is easy to miss.
    /// Returns `at` if there is none.
    fn site_near(&self, at: Vec2) -> Vec2 {
        let ways = (0..16).map(|nth| angle::direction(22.5 * nth as f32));
        let nudges = NUDGES.iter().flat_map(|&far| ways.clone().map(move |way| way * far));
        let mut sites = nudges.map(|nudge| (at + nudge * self.viewport.units(1.0)).round());
        sites
            .find(|&site| {
                self.battle.progress.check_site(&self.battle.battlefield.level, site).is_ok()
            })
            .unwrap_or(at)
    }

    /// Returns the order to give now, if any. This works out the routes at once if they are out of
    /// date.
    pub fn order(&self, selection: &Selection) -> Option<Order> {
        self.order_by(selection, || self.ribbon.exact_routes(&self.battle))
    }

    /// Returns the order to draw as a ghost, if any. Unlike `order`, it never waits for the routes
    /// to be worked out.
    fn preview(&self, selection: &Selection) -> Option<Order> {
        self.order_by(selection, || self.ribbon.latest_routes())
    }

    /// Returns the order implied by the held tool, a touchpad scroll or a drag. `routes` is called
    /// only if a new turret or mirror has to be aimed automatically.
    fn order_by(&self, selection: &Selection, routes: impl Fn() -> Arc<Routes>) -> Option<Order> {
        let snapped = |way: Vec2| {
            angle::positive(snap(angle::positive(angle::bearing(way)), ANGLE_SNAP, &self.cursor))
        };
        let pull = |from: Vec2| {
            let way = selection.drag?.dragged_to? - from;
            (way.length() > self.viewport.units(DEAD_ZONE)).then_some(way)
        };
        let turn =
            |from: Vec2| pull(from).or(selection.bearing.map(|it| angle::direction(it) * 100.0));
        let target = selection.drag.map(|drag| drag.target);
        if let Some(tool) = &selection.tool {
            let at =
                if let Some(DragTarget::Site(at)) = target { at } else { self.cursor.at?.round() };
            return Some(match tool {
                Tool::Turret(kind) => {
                    let way = turn(at).or_else(|| Some(routes().forecast.nearest(at)? - at));
                    let (facing, sweep) = (
                        snapped(way.unwrap_or(Vec2::Y)),
                        selection.sweep.unwrap_or(NEW_SWEEP).round(),
                    );
                    Order::Build { kind: kind.clone(), at: self.site_near(at), facing, sweep }
                }
                Tool::Barricade(Material::Mirror) => {
                    let along_drag = || turn(at).map_or(0.0, snapped);
                    Order::Mirror {
                        at,
                        angle: self.mirror_angle(at, turn(at), routes).unwrap_or_else(along_drag),
                    }
                }
                // The routes bend round a barricade's ghost, so they cannot be used to choose its
                // angle.
                Tool::Barricade(_) => Order::Barricade { at, angle: turn(at).map_or(0.0, snapped) },
                Tool::Flare => Order::Flare { at: at + pull(at).unwrap_or_default().round() },
            });
        }
        if let Some(scroll) = selection.scroll.filter(|_| target.is_none()) {
            let PlacedTurret { id, placement, .. } =
                selection.placed_turret(&self.battle.progress)?;
            let sweep = (placement.sweep + (SWEEP_STEP * scroll.notches).round()).clamp(0.0, 360.0);
            return Some(Order::Aim {
                turret: *id,
                facing: angle::positive(placement.facing),
                sweep,
            });
        }
        let (DragTarget::Turret(turret) | DragTarget::Cone(turret) | DragTarget::Bracket(turret)) =
            target?
        else {
            return None;
        };
        let placement = &self.battle.progress.turret(turret)?.placement;
        let (way, facing) = (pull(placement.at)?, angle::positive(placement.facing));
        Some(match target? {
            DragTarget::Bracket(_) => {
                let sweep = 2.0 * angle::signed(angle::bearing(way) - facing).abs();
                Order::Aim { turret, facing, sweep: snap(sweep, ANGLE_SNAP, &self.cursor) }
            }
            _ => Order::Aim { turret, facing: snapped(way), sweep: placement.sweep },
        })
    }
}

//! Works out the proposed order: the one that releasing the pointer would give.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    selection::{self, DragTarget, Selection, Tool},
    turret_orders::SWEEP_STEP,
};
use crate::{
    battle::{
        aiming::{mirror_angle, suggest_facing, suggest_mirror_angle, turret_for_mirror},
        rehearsal::WaveRoutes,
    },
    game::{
        core::{FrameSystems, Screen, Viewport},
        input::{Cursor, snap},
        preview::{ProposedOrder, RoutesPreview},
        session::CurrentBattle,
    },
    geometry::angle,
    level::{Group, Material, TurretPlacement},
    sim::{
        orders::{Order, PlacedTurret},
        turret::Turret,
    },
};

/// The sweep of a new turret, in degrees.
pub const DEFAULT_SWEEP: f32 = 40.0;
/// Facings and sweeps set with the pointer snap to multiples of this many degrees.
const ANGLE_SNAP: f32 = 5.0;
/// Radius, in pixels, within which a drag is too short to give a direction.
const DEAD_ZONE: f32 = 8.0;
/// Distances, in pixels, by which a new turret may be nudged to find a valid site. They are tried
/// in order.
const NUDGE_DISTANCES: [f32; 5] = [0.0, 3.0, 6.0, 10.0, 14.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        propose_order.in_set(FrameSystems::React).after(selection::clear_selection),
    );
}

/// Updates `ProposedOrder` from the pointer and the selection. It is None outside the play screen.
fn propose_order(
    proposer: OrderProposer,
    selection: Res<Selection>,
    screen: Res<State<Screen>>,
    mut proposed: ResMut<ProposedOrder>,
) {
    proposed.set_if_neq(ProposedOrder(
        proposer.preview_order(&selection).filter(|_| *screen == Screen::Play),
    ));
}

/// System parameter that turns the pointer's position and the selection into an order to build or
/// aim.
#[derive(SystemParam)]
pub struct OrderProposer<'w, 's> {
    turrets: Query<'w, 's, &'static Turret>,
    battle: CurrentBattle<'w>,
    cursor: Res<'w, Cursor>,
    viewport: Res<'w, Viewport>,
    /// The next wave's routes, by which a new turret or mirror is aimed.
    routes: Res<'w, RoutesPreview>,
}

impl OrderProposer<'_, '_> {
    /// Returns the angle, in degrees, at which a mirror at `at` reflects its turret's sight in the
    /// given `direction`, or onto a route if that is None. Returns None if no turret would use the
    /// mirror, or no angle suits.
    fn mirror_angle(
        &self,
        at: Vec2,
        direction: Option<Vec2>,
        routes: impl Fn() -> Arc<WaveRoutes>,
    ) -> Option<f32> {
        let occluders = self.battle.battlefield.terrain.scenery.occluders();
        let turret = turret_for_mirror(at, self.turrets.iter(), occluders)?;
        let angle = match direction {
            Some(direction) => mirror_angle(turret.position, at, at + direction),
            None => {
                let mirror = self.battle.battlefield.scenario.units.mirror;
                suggest_mirror_angle(mirror, at, turret, occluders, &routes().points)
            }
        };
        angle.map(f32::round)
    }

    /// Returns the facing, in degrees, for a new turret that the player has not aimed. None if the
    /// level no longer has its kind.
    fn facing(&self, placement: TurretPlacement, routes: &WaveRoutes) -> Option<f32> {
        let (battlefield, progress) = (&self.battle.battlefield, &self.battle.progress);
        let placed = PlacedTurret::new(progress.next_turret_id(), placement);
        let turret = Turret::new(&battlefield.scenario, &placed)?;
        let wave = battlefield.scenario.waves.get(progress.wave);
        let mut exits = Vec::from_iter(wave.iter().flat_map(|wave| &wave.groups).map(Group::exit));
        exits.dedup();
        Some(suggest_facing(
            &turret,
            battlefield.terrain.scenery.occluders(),
            &routes.points,
            &exits,
        ))
    }

    /// Returns the nearest valid turret site close to `at`, since a small terrace is easy to miss.
    /// Returns `at` if there is none.
    fn nearest_valid_site(&self, at: Vec2) -> Vec2 {
        let directions = (0..16).map(|index| angle::direction(22.5 * index as f32));
        let nudges = NUDGE_DISTANCES
            .iter()
            .flat_map(|&distance| directions.clone().map(move |direction| direction * distance));
        let mut sites =
            nudges.map(|nudge| (at + nudge * self.viewport.pixels_to_units(1.0)).round());
        sites
            .find(|&site| {
                self.battle.progress.check_site(&self.battle.battlefield.level, site).is_ok()
            })
            .unwrap_or(at)
    }

    /// Returns the order to give now, if any. This works out the routes at once if they are out of
    /// date.
    pub fn order(&self, selection: &Selection) -> Option<Order> {
        self.order_with_routes(selection, || self.routes.exact(&self.battle))
    }

    /// Returns the order to draw as a ghost, if any. Unlike `order`, it never waits for the routes
    /// to be worked out.
    fn preview_order(&self, selection: &Selection) -> Option<Order> {
        self.order_with_routes(selection, || self.routes.latest())
    }

    /// Returns the order implied by the held tool, a touchpad scroll or a drag. `routes` is called
    /// only if a new turret or mirror has to be aimed automatically.
    fn order_with_routes(
        &self,
        selection: &Selection,
        routes: impl Fn() -> Arc<WaveRoutes>,
    ) -> Option<Order> {
        let snapped_bearing = |direction: Vec2| {
            angle::wrap_positive(snap(
                angle::wrap_positive(angle::bearing(direction)),
                ANGLE_SNAP,
                &self.cursor,
            ))
        };
        let drag_from = |from: Vec2| {
            let offset = selection.drag?.dragged_to? - from;
            (offset.length() > self.viewport.pixels_to_units(DEAD_ZONE)).then_some(offset)
        };
        let aim_from = |from: Vec2| {
            drag_from(from).or(selection.bearing.map(|bearing| angle::direction(bearing) * 100.0))
        };
        let target = selection.drag.map(|drag| drag.target);
        if let Some(tool) = &selection.tool {
            let at = if let Some(DragTarget::Site(at)) = target {
                at
            } else {
                self.cursor.field_position?.round()
            };
            return Some(match tool {
                Tool::Turret(kind) => {
                    let site = self.nearest_valid_site(at);
                    let sweep = selection.sweep.unwrap_or(DEFAULT_SWEEP).round();
                    let facing = match aim_from(at) {
                        Some(direction) => snapped_bearing(direction),
                        None => {
                            self.facing(TurretPlacement::new(kind, site, 0.0, sweep), &routes())?
                        }
                    };
                    Order::Build { kind: kind.clone(), at: site, facing, sweep }
                }
                Tool::Barricade(Material::Mirror) => {
                    let along_drag = || aim_from(at).map_or(0.0, snapped_bearing);
                    Order::Mirror {
                        at,
                        angle: self
                            .mirror_angle(at, aim_from(at), routes)
                            .unwrap_or_else(along_drag),
                    }
                }
                // The routes bend round a barricade's ghost, so they cannot be used to choose its
                // angle.
                Tool::Barricade(_) => {
                    Order::Barricade { at, angle: aim_from(at).map_or(0.0, snapped_bearing) }
                }
                Tool::Flare => Order::Flare { at: at + drag_from(at).unwrap_or_default().round() },
            });
        }
        if let Some(scroll) = selection.scroll.filter(|_| target.is_none()) {
            let PlacedTurret { id, placement, .. } =
                selection.placed_turret(&self.battle.progress)?;
            let sweep = (placement.sweep + (SWEEP_STEP * scroll.notches).round()).clamp(0.0, 360.0);
            return Some(Order::Aim {
                turret: *id,
                facing: angle::wrap_positive(placement.facing),
                sweep,
            });
        }
        let (DragTarget::Turret(turret)
        | DragTarget::Cone(turret)
        | DragTarget::Bracket(turret, _)) = target?
        else {
            return None;
        };
        let placement = &self.battle.progress.turret(turret)?.placement;
        let (direction, facing) =
            (drag_from(placement.at)?, angle::wrap_positive(placement.facing));
        Some(match target? {
            // The other end stays where it is. Dragged past it, the two ends change places.
            DragTarget::Bracket(_, end) => {
                let to_end = end.sign() * placement.sweep / 2.0;
                let turn = angle::wrap_signed(angle::bearing(direction) - (facing + to_end));
                let span = snap(2.0 * to_end + turn, ANGLE_SNAP, &self.cursor).clamp(-360.0, 360.0);
                let facing = angle::wrap_positive(facing - to_end + span / 2.0);
                Order::Aim { turret, facing, sweep: span.abs() }
            }
            _ => Order::Aim { turret, facing: snapped_bearing(direction), sweep: placement.sweep },
        })
    }
}

//! What the turrets could do to a troop along its route.

use bevy::prelude::*;

use crate::{
    battle::survey::Route,
    geometry::Segment,
    level::{Attack, Condition, Ticks, TroopKind},
    sim::{
        core::Battlefield,
        troop::{Blow, resolve_hit},
        turret::{Sightline, Turret},
    },
    vision::{Eye, Occluders},
};

/// How dangerous a point on a route is for a troop, from least to most. No level guarantees a kill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Threat {
    /// No turret ever looks at the point.
    Unseen,
    /// A turret looks at the point, but no weapon reaches it or gets past the troop's shield.
    Seen,
    /// The point is under fire, but all the fire along the route could not kill the troop even if
    /// it came alone.
    TooLittleFire,
    /// A weapon's cone sweeps across the point, or a troop seen there would draw drones or shells.
    SweptFire,
    /// The point is always inside a weapon's cone while that turret has no target.
    SteadyFire,
}

impl Threat {
    /// Every level, from the most dangerous to the least.
    pub const ALL: [Self; 5] =
        [Self::SteadyFire, Self::SweptFire, Self::TooLittleFire, Self::Seen, Self::Unseen];

    /// Returns the label that the player sees for this level.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Unseen => "unseen",
            Self::Seen => "only seen",
            Self::TooLittleFire => "too little fire",
            Self::SweptFire => "swept by fire",
            Self::SteadyFire => "under fire",
        }
    }

    /// Returns the highest threat that any of `turrets` poses at `point`. It is never
    /// `TooLittleFire`, which depends on the whole route.
    fn at_point(point: RoutePoint, turrets: &[&Turret], occluders: Occluders) -> Self {
        let threats = turrets.iter().map(|turret| {
            let can_hurt = |eye: &Eye| point.exposed_bands(turret, eye, occluders).next().is_some();
            match turret.sees(&turret.swept_cone, occluders, point.at) {
                false => Self::Unseen,
                true if !can_hurt(&turret.swept_cone) => Self::Seen,
                true if turret.always_lit_cone.as_ref().is_some_and(can_hurt) => Self::SteadyFire,
                true => Self::SweptFire,
            }
        });
        let can_fire_indirectly =
            |turret: &&Turret| {
                turret.loadout.drones.is_some_and(|drones| {
                    turret.position.distance(point.at) <= drones.leash_distance
                }) || turret.mortar_sightline(point.at).is_some()
            };
        match threats.max() {
            Some(Self::Seen) if turrets.iter().any(can_fire_indirectly) => Self::SweptFire,
            threat => threat.unwrap_or(Self::Unseen),
        }
    }
}

/// A troop at one point of its route.
#[derive(Clone, Copy)]
struct RoutePoint<'a> {
    kind: &'a TroopKind,
    /// The troop's position on the field.
    at: Vec2,
    /// The troop's direction of travel, not normalised.
    direction: Vec2,
}

impl<'a> RoutePoint<'a> {
    /// Returns the point at the fraction `fraction` of the way along `line`.
    fn along(line: Segment, fraction: f32, kind: &'a TroopKind) -> Self {
        Self { kind, at: line.point_at(fraction), direction: line.b - line.a }
    }

    /// Returns whether the troop's shield would stop a blow that arrives from `origin`.
    fn is_shielded(self, blow: Blow, origin: Vec2) -> bool {
        resolve_hit(blow, self.kind, self.direction, origin - self.at).is_shielded
    }

    /// Returns the indices of the turret's range bands in which `eye` would see the troop and could
    /// get a beam past its shield.
    fn exposed_bands(
        self,
        turret: &Turret,
        eye: &Eye,
        occluders: Occluders,
    ) -> impl Iterator<Item = usize> {
        let gets_past_shield = move |sightline: &Sightline| {
            turret.weapon(*sightline).is_some_and(|weapon| {
                !self.is_shielded(Blow::from_weapon(turret.id, weapon), sightline.origin(turret))
            })
        };
        // A turret uses only the best sightline within one cone. But as it sweeps, each sightline
        // may at some time be the only one, so all of them count.
        let sightlines = turret.sightlines(eye, occluders, self.at);
        sightlines.filter(gets_past_shield).map(|sightline| sightline.band)
    }
}

/// A short stretch of a route, with the threat that a troop faces there.
#[derive(Clone, Copy)]
pub(super) struct RoutePiece {
    pub line: Segment,
    pub threat: Threat,
    /// The number of ticks that the troop takes to walk this piece.
    ticks: f32,
}

/// Cuts `route` into pieces no longer than `piece_length`, and works out the threat on each.
pub(super) fn rate_route(
    route: &Route,
    piece_length: f32,
    turrets: &[&Turret],
    battlefield: &Battlefield,
) -> Vec<RoutePiece> {
    let (occluders, mut pieces) = (battlefield.terrain.scenery.occluders(), Vec::new());
    let kind = battlefield.troop_kind(route.kind);
    for (segment, times) in Segment::polyline(&route.points).zip(route.ticks.windows(2)) {
        let ends: Vec<Vec2> = segment.samples(piece_length).collect();
        let ticks = (times[1] - times[0]) / (ends.len() - 1) as f32;
        let rate_piece = |line: Segment| RoutePiece {
            line,
            threat: Threat::at_point(RoutePoint::along(line, 0.5, kind), turrets, occluders),
            ticks,
        };
        pieces.extend(Segment::polyline(&ends).map(rate_piece));
    }
    let slowest_pace = turrets
        .iter()
        .fold(1.0, |slowest_pace, turret| turret.loadout.min_speed_multiplier().min(slowest_pace));
    let mut cumulative_damage = turrets.iter().scan(0.0, |sum, turret| {
        *sum += max_damage(turret, kind, slowest_pace, &pieces, occluders);
        Some(*sum)
    });
    // A troop whose leak costs no lives does not need to be killed.
    if kind.lives > 0 && !cumulative_damage.any(|sum| sum >= kind.health as f32) {
        pieces.iter_mut().for_each(|piece| piece.threat = piece.threat.min(Threat::TooLittleFire));
    }
    pieces
}

/// Returns an upper bound on the damage that `turret` could deal to one troop along `pieces`.
///
/// It assumes that the turret fires whenever it could be pointing at the troop, that every possible
/// bonus applies, and that the troop's speed is multiplied by `slowest_pace` throughout.
fn max_damage(
    turret: &Turret,
    kind: &TroopKind,
    slowest_pace: f32,
    pieces: &[RoutePiece],
    occluders: Occluders,
) -> f32 {
    let damage_along_route =
        |is_exposed: &dyn Fn(RoutePoint) -> bool, damage: f32, reload: Ticks, pace: f32| -> f32 {
            let exposed = exposure_steps(pieces, kind, is_exposed);
            let stretches = exposed.chunk_by(|a, b| a.0 == b.0).filter(|stretch| stretch[0].0);
            // A stretch is known only to within a step, and the first shot needs no reloading.
            let ticks = stretches
                .map(|stretch| stretch.iter().map(|(_, ticks)| ticks).sum::<f32>() + stretch[0].1);
            ticks
                .map(|ticks| {
                    ((ticks / (slowest_pace * pace) / reload.0 as f32).floor() + 1.0) * damage
                })
                .sum()
        };
    let bonuses = turret.loadout.bonuses().map(|bonus| {
        let multiplier = bonus.multiplier_when_met(turret.sweep, turret.loadout.cone);
        if matches!(bonus.condition, Condition::Narrow { .. }) {
            multiplier
        } else {
            multiplier.max(1.0)
        }
    });
    let (factor, seen_pace) = (bonuses.product::<f32>(), kind.speed_multiplier(true));
    let unseen_pace = seen_pace.min(kind.speed_multiplier(false));
    let damage_from_behind = |blow| resolve_hit(blow, kind, Vec2::X, Vec2::NEG_X).damage;
    let weapon_damage = turret.loadout.bands.iter().enumerate().filter_map(|(index, band)| {
        let weapon = band.act.weapon()?;
        let is_exposed = |point: RoutePoint| match weapon.attack {
            Attack::Lob => turret.mortar_sightline(point.at).is_some_and(|line| line.band == index),
            // A piercing beam also hits what it passes on the way.
            Attack::Pierce => turret
                .cones(&turret.reachable_cone.with_range(band.outer_radius))
                .any(|(cone, _)| {
                    let mut origins = occluders
                        .paths(&cone, point.at)
                        .map(|path| path.bounce.unwrap_or(turret.position));
                    origins
                        .any(|from| !point.is_shielded(Blow::from_weapon(turret.id, weapon), from))
                }),
            _ => point
                .exposed_bands(turret, &turret.reachable_cone, occluders)
                .any(|exposed_band| exposed_band == index),
        };
        let damage = damage_from_behind(Blow {
            damage: (weapon.damage as f32 * factor).ceil() as u32,
            ..Blow::from_weapon(turret.id, weapon)
        });
        let pace = if weapon.attack == Attack::Lob { unseen_pace } else { seen_pace };
        Some(damage_along_route(&is_exposed, damage as f32, weapon.reload, pace))
    });
    let drone_damage = turret.loadout.drones.map(|drones| {
        let is_exposed = |point: RoutePoint| {
            turret.position.distance(point.at) <= drones.leash_distance + drones.range
        };
        let damage = damage_from_behind(Blow::from_drone(turret.id, None, drones)) as f32
            * drones.count as f32;
        damage_along_route(&is_exposed, damage, drones.reload, unseen_pace)
    });
    weapon_damage.chain(drone_damage).sum()
}

/// Splits the route into steps, and returns whether each is exposed and how many ticks it lasts.
/// Pieces where exposure changes are subdivided, since a single shot can decide a kill.
fn exposure_steps(
    pieces: &[RoutePiece],
    kind: &TroopKind,
    is_exposed: &dyn Fn(RoutePoint) -> bool,
) -> Vec<(bool, f32)> {
    const SUBDIVISIONS: u8 = 16;
    let coarse: Vec<bool> =
        pieces.iter().map(|piece| is_exposed(RoutePoint::along(piece.line, 0.5, kind))).collect();
    let mut steps = Vec::with_capacity(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        let neighbours = &coarse[index.saturating_sub(1)..pieces.len().min(index + 2)];
        if neighbours.contains(&!coarse[index]) {
            steps.extend((0..SUBDIVISIONS).map(|subdivision| {
                let middle = RoutePoint::along(
                    piece.line,
                    (f32::from(subdivision) + 0.5) / f32::from(SUBDIVISIONS),
                    kind,
                );
                (is_exposed(middle), piece.ticks / f32::from(SUBDIVISIONS))
            }));
        } else {
            steps.push((coarse[index], piece.ticks));
        }
    }
    steps
}

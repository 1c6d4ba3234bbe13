//! The turrets of a sketch: how they turn, look and choose a target in one long step.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{
    script::{PathPoint, STEP_DURATION, SampledPath},
    sightlines::{CachedSightline, SightlineTable},
    squads::{Squad, Squads},
};
use crate::{
    geometry::angle,
    level::{Attack, Ticks},
    sim::{
        abilities::{Dazzler, sneak},
        troop::DamageCarry,
        turret::{
            Dark, Heading, Reloads, Target, TargetRank, Turret, VisibleTroop, Watched,
            coverage_angles,
            pan::{pan, track},
            spot::LatestMark,
        },
    },
};

/// A turret in a sketch. It holds the same components as a turret's entity does in a real battle.
pub struct SketchTurret {
    pub turret: Turret,
    pub target: Target,
    /// When each of the turret's weapons may next fire.
    pub reloads: Reloads,
    /// The fraction of a point of damage that is carried over to the next hit.
    pub damage_carry: DamageCarry,
    heading: Heading,
    /// Until when the turret is unable to see, after being dazzled.
    pub dark: Dark,
    /// The turret's precomputed sightlines to every spot on the wave's paths.
    sightline_table: Arc<SightlineTable>,
    pub drones: Vec<SketchDrone>,
    /// Scratch space for the indices of the squads that are in a cone.
    in_cone: Vec<usize>,
    /// Scratch space for the squads that a mortar or a relay could fire at.
    in_sweep: Vec<VisibleTroop>,
}

/// A drone in a sketch. Its shots land at once.
#[derive(Clone, Copy)]
pub struct SketchDrone {
    pub position: Vec2,
    /// The index of the squad that it hunts.
    pub target: Option<usize>,
    /// The tick from which it may fire again.
    pub ready_at: Ticks,
}

impl SketchTurret {
    /// Creates a turret at the start of a wave. `sightline_table` must have been computed for it.
    pub fn new(turret: Turret, sightline_table: Arc<SightlineTable>) -> Self {
        let drone = SketchDrone { position: turret.position, target: None, ready_at: Ticks(0) };
        Self {
            target: Target::default(),
            reloads: Reloads::default(),
            damage_carry: DamageCarry::default(),
            heading: Heading::default(),
            dark: Dark::default(),
            sightline_table,
            in_cone: Vec::new(),
            in_sweep: Vec::new(),
            drones: vec![drone; turret.loadout.drone_count()],
            turret,
        }
    }

    /// Turns for one step: after the target, or else the closest marked squad, or else along the
    /// sweep. `last_visible_count` is how many squads the turret saw in the last step.
    pub fn turn(&mut self, squads: &Squads, last_visible_count: usize, latest_mark: &LatestMark) {
        if self.dark.is_active(squads.now) {
            return;
        }
        let can_track = self.turret.loadout.track_speed > 0.0;
        let followed = can_track.then(|| {
            self.heading_to_target(squads).or_else(|| {
                latest_mark.is_active(squads.now).then(|| self.heading_to_marked(squads))?
            })
        });
        match followed.flatten() {
            Some(heading) => track(&mut self.heading, &self.turret, heading, STEP_DURATION),
            // Its target has died, and in the rest of the step it would have turned to the next.
            None if can_track && last_visible_count > 1 => {}
            None => pan(&mut self.heading, &self.turret, STEP_DURATION),
        }
    }

    /// Returns the nearest heading at which the turret looks at its target, if that is still alive.
    fn heading_to_target(&self, squads: &Squads) -> Option<f32> {
        let squad = &squads.all[Squads::index_of(self.target.chosen?.troop)];
        let current = self.heading.degrees(&self.turret);
        let lines =
            self.sightline_table.to_spot(squad.point.spot).iter().filter(|_| squad.count > 0);
        lines
            .map(|line| line.heading)
            .min_by_key(|heading| angle::wrap_signed(heading - current).abs().to_bits())
    }

    /// Returns the heading of the closest marked squad that the turret could see by turning.
    fn heading_to_marked(&mut self, squads: &Squads) -> Option<f32> {
        self.find_squads_in_sweep(squads);
        let in_sweep = self.in_cone.iter().map(|&index| &squads.all[index]);
        let lines =
            in_sweep.filter(|squad| squad.spotted.is_marked(squads.now)).filter_map(|squad| {
                let mut lines = self.sightline_table.to_spot(squad.point.spot).iter();
                lines.find(|line| line.can_see && self.can_turn_to(line))
            });
        Some(lines.min_by_key(|line| line.sightline.path.distance_squared.to_bits())?.heading)
    }

    /// Fills `in_cone` with the squads that the turret may be able to turn to.
    fn find_squads_in_sweep(&mut self, squads: &Squads) {
        let width = self.turret.sweep + self.turret.loadout.cone;
        self.sightline_table.find_squads_in_cone(
            squads,
            self.turret.facing,
            width,
            &mut self.in_cone,
        );
    }

    /// Fills `visible` with the squads in the turret's cone, and spots, marks and slows them.
    pub fn look(
        &mut self,
        squads: &mut Squads,
        visible: &mut Vec<VisibleTroop>,
        latest_mark: &mut LatestMark,
    ) {
        let (turret, now) = (&self.turret, squads.now);
        let heading = self.heading.degrees(turret);
        visible.clear();
        // Only a mortar or a relay needs the cone's direction, and working that out in every step
        // would be slow.
        let eye = || {
            if turret.loadout.has_attack(Attack::Lob) || turret.loadout.is_relay() {
                turret.eye(heading)
            } else {
                turret.reachable_cone
            }
        };
        self.target.eye = (!self.dark.is_active(now)).then(eye);
        if self.target.eye.is_none() {
            return;
        }
        self.sightline_table.find_squads_in_cone(
            squads,
            heading,
            turret.loadout.cone,
            &mut self.in_cone,
        );
        let has_sight_effects = !self.in_cone.is_empty() && turret.has_sight_effects();
        for &index in &self.in_cone {
            let point = &squads.all[index].point;
            for line in self.sightline_table.to_spot(point.spot) {
                if line.can_see
                    && line.is_within(heading, turret.loadout.cone)
                    && !squads.is_hidden(
                        &turret.reachable_cone,
                        line.sightline.origin(turret),
                        point.at,
                    )
                {
                    visible.push(VisibleTroop {
                        troop: squads.as_troop(index),
                        sightline: line.sightline,
                    });
                    let squad = &mut squads.all[index];
                    squad.spotted.record_seen(now);
                    if has_sight_effects {
                        turret.apply_sight_effects(
                            line.sightline,
                            &mut squad.spotted,
                            &mut squad.slows,
                            now,
                        );
                        latest_mark.extend_to(&squad.spotted);
                    }
                    break;
                }
            }
        }
    }

    /// Chooses a target. Every turret must have looked first, since mortars and relays rely on
    /// their sight.
    pub fn choose_target(&mut self, squads: &Squads, visible: &[VisibleTroop]) {
        let rank = |turret: &Turret, seen: &VisibleTroop| {
            let index = Squads::index_of(seen.troop);
            TargetRank::new(turret, seen, squads.all[index].kind, |stat| {
                squads.stat(index, stat).into()
            })
        };
        self.target.chosen = TargetRank::best(visible, |seen| rank(&self.turret, seen));
        if self.target.is_free_to_lob(&self.turret)
            || self.turret.loadout.is_relay() && self.target.eye.is_some()
        {
            self.find_squads_in_sweep(squads);
            self.in_sweep.clear();
            for &index in &self.in_cone {
                let Squad { spotted, point, .. } = &squads.all[index];
                if spotted.is_seen_or_marked(squads.now)
                    && let mut lines = self.sightline_table.to_spot(point.spot).iter()
                    && let Some(line) = lines.find(|line| !line.can_see && self.can_turn_to(line))
                {
                    self.in_sweep.push(VisibleTroop {
                        troop: squads.as_troop(index),
                        sightline: line.sightline,
                    });
                }
            }
            let rank = |seen: &_| {
                rank(&self.turret, seen).keeping_relay_target(&self.turret, &self.target)
            };
            self.target.chosen = TargetRank::best(&self.in_sweep, rank).or(self.target.chosen);
        }
        self.target.record_activity(&self.heading, squads.now);
        // Against a squad of several troops, a real turret would keep changing its target.
        if self
            .target
            .chosen
            .is_some_and(|chosen| squads.all[Squads::index_of(chosen.troop)].count > 1)
        {
            self.target.held_since = squads.now.0 + STEP_DURATION;
        }
    }

    /// Returns whether the turret's cone can cover `line` at some point in its sweep.
    fn can_turn_to(&self, line: &CachedSightline) -> bool {
        line.is_within(self.turret.facing, self.turret.sweep + self.turret.loadout.cone)
    }

    /// Returns how much of the time the turret lights the spot with this index, while it has no
    /// target.
    fn watch_coverage(&self, spot: u32) -> Watched {
        let (swept, always_lit) = coverage_angles(&self.turret.loadout, self.turret.sweep);
        let is_within = |width| {
            self.sightline_table
                .to_spot(spot)
                .iter()
                .any(|line| line.can_see && line.is_within(self.turret.facing, width))
        };
        Watched::new(is_within(swept), || always_lit.is_some_and(is_within))
    }
}

/// Returns what walking `path` would cost a sneak, which takes the cheapest of its paths.
pub fn sneak_cost(path: &SampledPath, turrets: &[SketchTurret]) -> f32 {
    let cost = |pair: &[PathPoint]| {
        let watched =
            turrets.iter().map(|sketch_turret| sketch_turret.watch_coverage(pair[0].spot)).max();
        sneak::cost_per_unit(watched.unwrap_or(Watched::Never)) * pair[0].at.distance(pair[1].at)
    };
    path.points.windows(2).step_by(2).map(cost).sum()
}

/// Has each ready dazzler darken the closest turret that it sees.
pub fn apply_dazzles(turrets: &mut [SketchTurret], squads: &mut Squads) {
    for slot in 0..squads.on_field.len() {
        let (index, now) = (squads.on_field[slot], squads.now);
        let Squad { dazzler, point, .. } = &squads.all[index];
        let Some(dazzler) = dazzler.as_ref().filter(|dazzler| dazzler.ready_at <= now.0) else {
            continue;
        };
        let eye = dazzler.eyes.eye(point.at, point.direction);
        let view = squads.scenery.occluders().view(&eye);
        let seen = turrets.iter_mut().filter_map(|SketchTurret { turret, dark, .. }| {
            let path = view.shortest_path(turret.position)?;
            let is_hidden = squads.is_hidden(&eye, path.bounces.last_or(point.at), turret.position);
            (Dazzler::can_dazzle(turret) && !is_hidden).then_some((path.distance_squared, dark))
        });
        if let Some((_, dark)) = seen.min_by(|a, b| a.0.total_cmp(&b.0))
            && let Some(dazzler) = &mut squads.all[index].dazzler
        {
            dazzler.dazzle(dark, now);
        }
    }
}

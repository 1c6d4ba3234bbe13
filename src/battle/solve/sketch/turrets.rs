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
            Dark, Heading, Reloads, Sightline, Supply, Target, TargetRank, Turret, VisibleTroop,
            Watched, coverage_angles,
            pan::{pan, track},
            relay::SupplyNode,
            spot::LatestMark,
        },
    },
    vision::Scenery,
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
        let sightlines_to =
            |index: usize| self.sightline_table.to_spot(squads.all[index].point.spot).iter();
        let line_to_target = || {
            let index = Squads::index_of(self.target.chosen?.troop);
            let current = self.heading.degrees(&self.turret);
            let lines = sightlines_to(index).filter(|_| squads.all[index].count > 0);
            lines.min_by_key(|line| angle::wrap_signed(line.heading - current).abs().to_bits())
        };
        let line_to_marked = || {
            let marked = squads
                .on_field
                .iter()
                .filter(|&&index| squads.all[index].spotted.is_marked(squads.now));
            let lines = marked.filter_map(|&index| {
                sightlines_to(index).find(|line| line.can_see && self.can_turn_to(line))
            });
            lines.min_by_key(|line| line.sightline.path.distance_squared.to_bits())
        };
        let can_track = self.turret.loadout.track_speed > 0.0;
        match can_track
            .then(|| {
                line_to_target()
                    .or_else(|| latest_mark.is_active(squads.now).then(line_to_marked)?)
            })
            .flatten()
        {
            Some(line) => track(&mut self.heading, &self.turret, line.heading, STEP_DURATION),
            // Its target has died, and in the rest of the step it would have turned to the next.
            None if can_track && last_visible_count > 1 => {}
            None => pan(&mut self.heading, &self.turret, STEP_DURATION),
        }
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
        for &index in &squads.on_field {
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
                    turret.apply_sight_effects(
                        line.sightline,
                        &mut squad.spotted,
                        &mut squad.slows,
                        now,
                    );
                    latest_mark.extend_to(&squad.spotted);
                    break;
                }
            }
        }
    }

    /// Chooses a target. Every turret must have looked first, since mortars and relays rely on
    /// their sight.
    pub fn choose_target(&mut self, squads: &Squads, visible: &[VisibleTroop]) {
        let rank = |seen: VisibleTroop| {
            let index = Squads::index_of(seen.troop);
            TargetRank::new(&self.turret, seen, squads.all[index].kind, |stat| {
                squads.stat(index, stat).into()
            })
        };
        self.target.chosen = TargetRank::best(visible.iter().copied(), rank);
        if self.target.is_free_to_lob(&self.turret)
            || self.turret.loadout.is_relay() && self.target.eye.is_some()
        {
            let known = squads
                .on_field
                .iter()
                .filter(|&&index| squads.all[index].spotted.is_seen_or_marked(squads.now));
            let in_sweep = known.filter_map(|&index| {
                let line = self
                    .sightline_table
                    .to_spot(squads.all[index].point.spot)
                    .iter()
                    .find(|line| !line.can_see && self.can_turn_to(line))?;
                Some(VisibleTroop { troop: squads.as_troop(index), sightline: line.sightline })
            });
            let rank = |seen| rank(seen).keeping_relay_target(&self.turret, &self.target);
            self.target.chosen = TargetRank::best(in_sweep, rank).or(self.target.chosen);
        }
        self.target.update_held_since(squads.now);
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
        let seen = turrets.iter_mut().filter_map(|SketchTurret { turret, dark, .. }| {
            let path = squads.scenery.occluders().shortest_path(&eye, turret.position)?;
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

/// The lines along which a sketch's turrets could feed its relays.
pub struct SupplyLines(Vec<Vec<Option<Sightline>>>);

impl SupplyLines {
    /// Finds the line from each turret to each relay. `None` if there is no relay.
    pub fn new(turrets: &[SketchTurret], scenery: impl FnOnce() -> Scenery) -> Option<Self> {
        let scenery = turrets.iter().any(|own| own.turret.loadout.is_relay()).then(scenery)?;
        let lines_from = |feeder: &SketchTurret| {
            let relays = turrets
                .iter()
                .map(|own| Some(&own.turret).filter(|turret| turret.loadout.is_relay()));
            relays.map(|relay| feeder.turret.supply_line(relay?, scenery.occluders())).collect()
        };
        Some(Self(turrets.iter().map(lines_from).collect()))
    }

    /// Tells each relay how much its idle feeders give it in this step. Smoke and bulwarks cut
    /// beams. A squad of moths keeps to its route, but drains the beam that is nearest to it.
    pub fn deliver(&self, turrets: &mut [SketchTurret], squads: &Squads) {
        let nodes =
            Vec::from_iter(turrets.iter().map(|own| SupplyNode::new(&own.turret, &own.target)));
        let mut supply = Supply::route(&nodes, |feeder, relay| {
            let (from, to) = (nodes[feeder].turret, nodes[relay].turret.position);
            self.0[feeder][relay]
                .filter(|line| !squads.is_hidden(&from.reachable_cone, line.origin(from), to))
        });
        let on_field = squads.on_field.iter().map(|&index| &squads.all[index]);
        for moths in on_field.filter(|squad| squad.kind.thirst() > Ticks(0)) {
            let nearest = supply
                .beams
                .iter_mut()
                .min_by_key(|beam| beam.from.distance(moths.point.at).to_bits());
            nearest.into_iter().for_each(|beam| beam.is_drained = true);
        }
        let outputs = supply.outputs();
        for SketchTurret { turret, target, .. } in turrets {
            target.supply = outputs.get(&turret.id).copied().unwrap_or(0.0);
        }
    }
}

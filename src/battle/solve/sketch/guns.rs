//! The turrets of a sketch: how they turn, look and choose a target in one long step.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{
    script::{Path, Place, STEP},
    sightlines::{CachedSightline, SightlineTable},
    squads::Squads,
};
use crate::{
    geometry::angle,
    level::{Attack, Ticks},
    sim::{
        abilities::{Dazzler, sneak},
        turret::{
            DamageCarry, Dark, Heading, Rank, Reloads, Target, Turret, VisibleTroop, Watched,
            lit_widths,
            pan::{pan, track},
            spot::LatestMark,
        },
    },
};

/// A turret in a sketch. It holds the same components as a turret's entity does in a real battle.
pub struct Gun {
    pub turret: Turret,
    pub target: Target,
    pub reloads: Reloads,
    pub carry: DamageCarry,
    heading: Heading,
    dark: Dark,
    /// The turret's precomputed sightlines to every spot on the wave's paths.
    table: Arc<SightlineTable>,
    pub drones: Vec<Drone>,
}

/// A drone in a sketch. Its shots land at once.
#[derive(Clone, Copy)]
pub struct Drone {
    pub position: Vec2,
    /// The index of the squad that it hunts.
    pub prey: Option<usize>,
    /// The tick from which it may fire again.
    pub ready_at: Ticks,
}

impl Gun {
    pub fn new(turret: Turret, table: Arc<SightlineTable>) -> Self {
        let drone = Drone { position: turret.at, prey: None, ready_at: Ticks(0) };
        Self {
            target: Target::default(),
            reloads: Reloads::default(),
            carry: DamageCarry::default(),
            heading: Heading::default(),
            dark: Dark::default(),
            table,
            drones: vec![drone; turret.loadout.drone_count()],
            turret,
        }
    }

    /// Turns for one step: after the target, or else the closest marked squad, or else along the sweep.
    /// `seen_before` is how many squads the turret saw in the last step.
    pub fn turn(&mut self, squads: &Squads, seen_before: usize, latest_mark: &LatestMark) {
        if self.dark.is_active(squads.now) {
            return;
        }
        let lines_to = |index: usize| self.table.to(squads.all[index].place.spot).iter();
        let to_target = || {
            let index = Squads::index_of(self.target.chosen?.troop);
            let current = self.heading.degrees(&self.turret);
            let lines = lines_to(index).filter(|_| squads.all[index].count > 0);
            lines.min_by_key(|line| angle::signed(line.heading - current).abs().to_bits())
        };
        let to_mark = || {
            let marked = squads
                .on_field
                .iter()
                .filter(|&&index| squads.all[index].spotted.is_marked(squads.now));
            let lines = marked.filter_map(|&index| {
                lines_to(index).find(|line| line.sees && self.can_turn_to(line))
            });
            lines.min_by_key(|line| line.sightline.path.distance_squared.to_bits())
        };
        let can_follow = self.turret.loadout.track > 0.0;
        match can_follow
            .then(|| to_target().or_else(|| latest_mark.is_active(squads.now).then(to_mark)?))
            .flatten()
        {
            Some(line) => track(&mut self.heading, &self.turret, line.heading, STEP),
            // Its target has died, and in the rest of the step it would have turned to the next.
            None if can_follow && seen_before > 1 => {}
            None => pan(&mut self.heading, &self.turret, STEP),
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
        // Only a shell needs the cone's direction, and working that out in every step would be slow.
        let eye =
            || if turret.loadout.has(Attack::Lob) { turret.eye(heading) } else { turret.reach };
        self.target.eye = (!self.dark.is_active(now)).then(eye);
        if self.target.eye.is_none() {
            return;
        }
        for &index in &squads.on_field {
            let place = &squads.all[index].place;
            for line in self.table.to(place.spot) {
                if line.sees
                    && line.is_within(heading, turret.loadout.cone)
                    && !squads.is_hidden(turret, line.sightline, place.at)
                {
                    visible.push(VisibleTroop {
                        troop: squads.as_troop(index),
                        sightline: line.sightline,
                    });
                    let squad = &mut squads.all[index];
                    squad.spotted.see(now);
                    turret.apply_sight_effects(
                        line.sightline,
                        &mut squad.spotted,
                        &mut squad.slows,
                        now,
                    );
                    latest_mark.note(&squad.spotted);
                    break;
                }
            }
        }
    }

    /// Chooses a target. Every turret must have looked first, since a mortar relies on their sight.
    pub fn choose(&mut self, squads: &Squads, visible: &[VisibleTroop]) {
        let rank = |seen: VisibleTroop| {
            let index = Squads::index_of(seen.troop);
            Rank::new(&self.turret, seen, squads.all[index].kind, |stat| {
                squads.stat(index, stat).into()
            })
        };
        self.target.chosen = Rank::best(visible.iter().copied(), rank);
        if self.target.is_free_to_lob(&self.turret) {
            let known = squads
                .on_field
                .iter()
                .filter(|&&index| squads.all[index].spotted.is_known(squads.now));
            let in_sweep = known.filter_map(|&index| {
                let line = self
                    .table
                    .to(squads.all[index].place.spot)
                    .iter()
                    .find(|line| !line.sees && self.can_turn_to(line))?;
                Some(VisibleTroop { troop: squads.as_troop(index), sightline: line.sightline })
            });
            self.target.chosen = Rank::best(in_sweep, rank).or(self.target.chosen);
        }
        self.target.note_change(squads.now);
        // Against a squad of several troops, a real turret would keep changing its target.
        if self
            .target
            .chosen
            .is_some_and(|chosen| squads.all[Squads::index_of(chosen.troop)].count > 1)
        {
            self.target.held_since = squads.now.0 + STEP;
        }
    }

    /// Returns whether the turret's cone can cover `line` at some point in its sweep.
    fn can_turn_to(&self, line: &CachedSightline) -> bool {
        line.is_within(self.turret.facing, self.turret.sweep + self.turret.loadout.cone)
    }

    /// Returns how much of the time the turret lights the spot with this index, while it has no target.
    fn watches(&self, spot: u32) -> Watched {
        let (swept, always_lit) = lit_widths(&self.turret.loadout, self.turret.sweep);
        let is_within = |width| {
            self.table
                .to(spot)
                .iter()
                .any(|line| line.sees && line.is_within(self.turret.facing, width))
        };
        match is_within(swept) {
            false => Watched::Never,
            true if always_lit.is_some_and(is_within) => Watched::Always,
            true => Watched::Swept,
        }
    }
}

/// Returns what walking `path` would cost a sneak, which takes the cheapest of its paths.
pub fn sneak_cost(path: &Path, guns: &[Gun]) -> f32 {
    let cost = |pair: &[Place]| {
        let watched = guns.iter().map(|gun| gun.watches(pair[0].spot)).max();
        sneak::cost(watched.unwrap_or(Watched::Never)) * pair[0].at.distance(pair[1].at)
    };
    path.places.windows(2).step_by(2).map(cost).sum()
}

/// Has each ready dazzler darken the closest turret in its cone. The turret's sightline stands in
/// for the dazzler's own sight of the turret.
pub fn dazzle(guns: &mut [Gun], squads: &mut Squads) {
    for &index in &squads.on_field {
        let squad = &mut squads.all[index];
        let Some(dazzler) =
            squad.dazzler.as_mut().filter(|dazzler| dazzler.ready_at <= squads.now.0)
        else {
            continue;
        };
        let (place, eye) = (squad.place, dazzler.eyes.eye(squad.place.at, squad.place.ahead));
        let seen = guns.iter_mut().filter(|gun| {
            Dazzler::can_dazzle(&gun.turret)
                && eye.contains(gun.turret.at)
                && !gun.table.to(place.spot).is_empty()
        });
        if let Some(gun) = seen.min_by_key(|gun| gun.turret.at.distance(place.at).to_bits()) {
            dazzler.dazzle(&mut gun.dark, squads.now);
        }
    }
}

//! The weapons of a sketch.

use bevy::prelude::*;

use super::{
    guns::{Drone, Gun, Sighting},
    script::STEP,
    squads::Squads,
};
use crate::{
    geometry::{Segment, angle},
    level::{Attack, Condition, Ticks, Weapon},
    sim::turret::mortar::FLIGHT,
};

pub struct Shell {
    lands: u32,
    at: Vec2,
    damage: f32,
    weapon: Weapon,
}

pub fn land_shells(shells: &mut Vec<Shell>, squads: &mut Squads) {
    let now = squads.now;
    for Shell { at, damage, weapon, .. } in shells.extract_if(.., |shell| shell.lands <= now) {
        squads.splash(at, weapon.splash, damage, weapon.slow);
    }
}

/// Every shot that the `nth` gun has time for in this step.
pub fn fire(guns: &mut [Gun], nth: usize, squads: &mut Squads, shells: &mut Vec<Shell>) {
    let gun = &guns[nth];
    let Some(target @ (index, line)) = gun.target else { return };
    let band = usize::from(line.band);
    let Some(weapon) = gun.turret.loadout.bands[band].act.weapon() else { return };
    let mut ready_at = gun.ready_at[band].max(squads.now);
    while ready_at < squads.now + STEP.0 && squads.all[index].count > 0 {
        let damage = weapon.damage as f32 * factor(guns, nth, target, squads);
        let strike = |squads: &mut Squads, (index, line): Sighting, damage: f32, hits_all: bool| {
            let (kind, place) = (squads.all[index].kind, squads.all[index].place);
            if !kind.shields(place.ahead, line.origin - place.at) {
                squads.hit(index, damage, weapon.slow, hits_all);
            }
        };
        match weapon.attack {
            Attack::Lob if !gun.faces(&line) => break,
            Attack::Lob => {
                let (lands, at) = (squads.now + FLIGHT.0, squads.lead(index, FLIGHT));
                shells.push(Shell { lands, at, damage, weapon });
            }
            Attack::Laser => {
                strike(squads, target, damage, false);
                if let Some(fork) = gun.turret.loadout.optics.fork {
                    let others = gun.seen.iter().filter(|it| it.1.is_armed);
                    let others = others.flat_map(|it| {
                        let count = squads.all[it.0].count.saturating_sub((it.0 == index).into());
                        std::iter::repeat_n(*it, count as usize)
                    });
                    for other in Vec::from_iter(others.take(fork.count as usize)) {
                        strike(squads, other, damage * fork.share, false);
                    }
                }
            }
            Attack::Scorch => {
                for &other in gun.seen.iter().filter(|it| it.1.band == line.band) {
                    strike(squads, other, damage, true);
                }
            }
            Attack::Pierce => {
                let ahead = (squads.all[index].place.at - line.origin).normalize_or_zero();
                let beam =
                    Segment::new(line.origin, line.origin + ahead * gun.turret.loadout.range());
                for &other in &gun.seen {
                    let squad = &squads.all[other.0];
                    if beam.distance(squad.place.at) <= squad.kind.radius {
                        strike(squads, other, damage, other.0 != index);
                    }
                }
            }
        }
        if weapon.splash > 0.0 && weapon.attack != Attack::Lob {
            squads.splash(squads.all[index].place.at, weapon.splash, damage, weapon.slow);
        }
        ready_at += weapon.reload.0;
    }
    guns[nth].ready_at[band] = ready_at;
}

/// What the `nth` gun's lenses multiply its damage by.
fn factor(guns: &[Gun], nth: usize, (index, line): Sighting, squads: &Squads) -> f32 {
    let (gun, squad) = (&guns[nth], &squads.all[index]);
    let share = |condition| match condition {
        Condition::Narrow { from, to } => gun.turret.narrowness(from, to),
        Condition::Held(_) if squad.count > 1 => 0.0,
        Condition::Held(full) => Ticks(squads.now - gun.held_since).seconds() / full.seconds(),
        Condition::Emerged(moment) => (squads.now - squad.emerged < moment.0).into(),
        Condition::Flanked(degrees) => {
            let mut lines = guns.iter().flat_map(|gun| &gun.seen).filter(|it| it.0 == index);
            let gap =
                |other: Vec2| angle::between(line.origin - squad.place.at, other - squad.place.at);
            lines.any(|(_, other)| gap(other.origin).abs() >= degrees).into()
        }
    };
    gun.turret.loadout.optics.bonuses.iter().map(|bonus| bonus.factor(share(bonus.when))).product()
}

/// Each drone keeps its prey while it may, and they share out those that are known.
pub fn fly_drones(gun: &mut Gun, squads: &mut Squads) {
    let (Some(model), home) = (gun.turret.loadout.drones, gun.turret.at) else { return };
    for nth in 0..gun.drones.len() {
        let is_prey = |&index: &usize| {
            let squad = &squads.all[index];
            squad.count > 0
                && squads.now - squad.seen <= model.memory.0
                && squad.place.at.distance(home) <= model.leash
        };
        let Drone { at, prey, ready_at } = gun.drones[nth];
        let hunters = |index| gun.drones.iter().filter(|drone| drone.prey == Some(index)).count();
        let prey = prey.filter(is_prey).or_else(|| {
            let known = squads.on_field.iter().copied().filter(is_prey);
            known.min_by_key(|&it| (hunters(it), squads.all[it].place.at.distance(at).to_bits()))
        });
        let goal = prey.map_or(home, |index| squads.all[index].place.at);
        let at = at.move_towards(goal, model.speed * STEP.seconds());
        let ready_at = ready_at.max(squads.now);
        let struck =
            prey.filter(|_| ready_at < squads.now + STEP.0 && at.distance(goal) <= model.range);
        match struck {
            Some(_) if model.splash > 0.0 => {
                squads.splash(goal, model.splash, model.damage as f32, model.slow)
            }
            Some(index) => squads.hit(index, model.damage as f32, model.slow, false),
            None => {}
        }
        let ready_at = ready_at + struck.map_or(0, |_| model.reload.0);
        gun.drones[nth] = Drone { at, prey, ready_at };
    }
}

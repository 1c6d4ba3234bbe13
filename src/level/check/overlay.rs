//! Which built-in kinds a file of format 1 keeps clear of. Its author could not have known of later
//! ones, and its units.ron replaced the built-in one whole. A file that names no format may be of
//! either, so it is judged by whether its kinds could stand alone.

use std::collections::HashSet;

use crate::level::{
    Units,
    format::{self, Count, Kinds},
};

/// A whole units.ron of format 1 keeps its kinds as they are, and gains only those that it lacks.
pub(super) fn base_for_units(built_in: Units, file: &format::Units) -> Units {
    let Kinds { turrets, troops, .. } = file.kinds();
    let is_whole = is_old(file.format)
        && troops.0.iter().all(|(_, kind)| is_whole_troop(kind))
        && (troops.0.iter().any(|(name, _)| built_in.troop_named(name).is_some())
            && turrets.0.iter().any(|(_, kind)| is_whole_turret(kind))
            || file.format.is_some() && turrets.0.iter().all(|(_, kind)| is_whole_turret(kind)));
    if !is_whole {
        return built_in;
    }
    let turrets = turrets.0.iter().filter(|(name, it)| turret_stands_alone(name, it, file.format));
    let troops = troops.0.iter().filter(|(name, kind)| troop_stands_alone(name, kind));
    without(
        built_in,
        turrets.map(|(name, _)| &**name).collect(),
        troops.map(|(name, _)| &**name).collect(),
    )
}

pub(super) fn base_for_level(shared: Units, file: &format::Level) -> Units {
    let [turrets, troops] = namesakes(&shared, file);
    let turrets = turrets.into_iter().map(|index| &*file.turret_kinds.0[index].0).collect();
    without(
        shared,
        turrets,
        troops.into_iter().map(|index| &*file.troop_kinds.0[index].0).collect(),
    )
}

/// The indices of a level's own kinds of turret and of troop that only share a name with later ones.
pub(super) fn namesakes(shared: &Units, file: &format::Level) -> [Vec<usize>; 2] {
    let is_later = |since: Option<u32>| is_old(file.format) && since > Some(1);
    let turrets = file.turret_kinds.0.iter().map(|(name, kind)| {
        is_later(shared.turrets.get(name).map(|kind| kind.since))
            && turret_stands_alone(name, kind, file.format)
    });
    let troops = file.troop_kinds.0.iter().map(|(name, kind)| {
        is_later(shared.troop_named(name).map(|id| shared.troop(id).since))
            && troop_stands_alone(name, kind)
    });
    [indices(turrets), indices(troops)]
}

fn indices(flags: impl Iterator<Item = bool>) -> Vec<usize> {
    flags.enumerate().filter_map(|(index, flag)| flag.then_some(index)).collect()
}

fn is_old(format: Option<Count>) -> bool {
    format.is_none_or(|format| format < 2.0)
}

fn is_whole_turret(kind: &format::TurretKind) -> bool {
    kind.like.is_some() || kind.bands.is_some() || kind.drones.is_some()
}

pub(super) fn is_whole_troop(kind: &format::TroopKind) -> bool {
    kind.like.is_some() || kind.health.is_some() && kind.speed.is_some()
}

/// Format 1 asks no field of a turret, so there even a bare one may be meant.
fn turret_stands_alone(name: &str, kind: &format::TurretKind, format: Option<Count>) -> bool {
    kind.like.as_deref() != Some(name) && (is_whole_turret(kind) || format.is_some())
}

fn troop_stands_alone(name: &str, kind: &format::TroopKind) -> bool {
    kind.like.as_deref() != Some(name) && is_whole_troop(kind)
}

fn without(mut units: Units, turrets: HashSet<&str>, troops: HashSet<&str>) -> Units {
    units.turrets.retain(|name, _| !turrets.contains(name.as_str()));
    units.troops.retain(|kind| !troops.contains(kind.name.as_str()));
    units
}

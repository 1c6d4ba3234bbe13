//! Targeting: each turret asks `vision` which troops it sees, and picks one. Unless it is told
//! otherwise, that is the closest.

use bevy::prelude::*;

use super::{
    components::{Dark, Heading, Sighting, Target, Turret},
    rank::{Rank, TroopDetails},
};
use crate::{
    sim::{
        core::{Battlefield, TickCount},
        troop::{Covers, IndexedTroop, SpawnQueue, TroopIndex},
    },
    vision::{self, Eye},
};

/// Gives each turret's [`Target`] the troop of lowest [`Rank`] that it sees.
pub fn choose_targets(
    mut turrets: Query<(&Turret, &Heading, &Dark, &mut Target)>,
    troops: Query<TroopDetails>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    spawn_queue: Res<SpawnQueue>,
    now: Res<TickCount>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    let units = &battlefield.level.units;
    let has_taunts = spawn_queue.groups.iter().any(|spawn| units.troop(spawn.group.troop).taunt);

    for (turret, heading, dark, mut target) in &mut turrets {
        let last = target.chosen.take();
        target.indirect.clear();
        target.eye = (!dark.is_active(*now)).then(|| turret.eye(heading.degrees(turret)));
        let Some(eye) = target.eye.filter(|_| turret.loadout.has_sight()) else { continue };
        let ranked = |it: Sighting| (Rank::of(it, turret, units, &troops, &spawn_queue), it);

        // The one to beat is the last target, or else one that it sees in a mirror or behind it.
        let held = last.and_then(|last| see_again(last.troop, turret, &eye, sight, &troops));
        target.indirect = turret.indirect_sightings(&eye, sight, &troop_index, |_| true);
        let known = held.into_iter().chain(target.indirect.iter().copied());
        let mut best = Rank::lowest(known.map(ranked));

        // So the turret need look no further than a better one could be.
        let range =
            best.as_ref().map_or(eye.range, |(rank, _)| rank.rivals_range(turret, has_taunts));
        let eye = eye.with_range(range.min(eye.range));

        // Range and cone come first. Walls cost most, so they are tested only for one that would win.
        let gaze = sight.gaze(&eye);
        for troop in troop_index.matching(eye.bounds(), |at| eye.contains(at)) {
            if let Some((rank, sighting)) = turret.sighting(troop).map(ranked)
                && best.as_ref().is_none_or(|(best, _)| rank < *best)
                && !gaze.is_blocked(troop.at)
            {
                best = Some((rank, sighting));
            }
        }
        target.chosen = best.map(|(_, sighting)| sighting);
    }
}

/// `troop` where it stands now, if it is still on the field and in plain view.
fn see_again(
    troop: IndexedTroop,
    turret: &Turret,
    eye: &Eye,
    sight: vision::Sight,
    troops: &Query<TroopDetails>,
) -> Option<Sighting> {
    let at = troops.get(troop.entity).ok()?.at.0;
    sight.look(eye, at).ok()?;
    turret.sighting(IndexedTroop { at, ..troop })
}

/// Notes when each turret took the target that it has now.
pub fn note_target_changes(mut targets: Query<&mut Target>, now: Res<TickCount>) {
    for mut target in &mut targets {
        let chosen = target.chosen.map(|chosen| chosen.troop.id);
        if target.before != chosen {
            target.before = chosen;
            target.held_since = now.0;
        }
    }
}

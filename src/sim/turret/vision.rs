//! The [`Vision`] system parameter, through which every system asks what an eye sees.
//!
//! The geometry is in [`crate::vision`]. This file joins it to the battle: to the map, the smoke
//! and the bodies that block sight in this tick, and to the troops that there are to see.
//!
//! Every question about troops is one scan, in three steps from the cheapest to the costliest. The
//! spatial index gives the troops near the cone, the eye tests range and angle, and only then are
//! walls tested. The questions differ in which troops they can rule out before that last step.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Sightline, TargetRanker, Turret, VisibleTroop, best_target::BestTarget, seen_troops::SeenTroops,
};
use crate::{
    sim::{
        core::{Battlefield, Position},
        troop::{IndexedTroop, Troop, TroopIndex, TroopSlot},
    },
    vision::{DynamicOccluders, Eye, LightPath, Occluders, ShadowMap},
};

/// Answers "what does this eye see?" for the current tick.
#[derive(SystemParam)]
pub struct Vision<'w, 's> {
    battlefield: Res<'w, Battlefield>,
    /// What blocks sight besides the scenery: smoke, and the bodies of troops that give cover.
    dynamic_occluders: Res<'w, DynamicOccluders>,
    troop_index: Res<'w, TroopIndex>,
    positions: Query<'w, 's, &'static Position, With<Troop>>,
}

/// Tests whether a light path is clear of occluders. A scan hands it over uncalled, because the
/// test is costly and is often not needed.
type IsClear<'a> = &'a dyn Fn() -> bool;

impl Vision<'_, '_> {
    /// Returns everything that blocks sight in this tick, for questions about points and outlines.
    pub fn occluders(&self) -> Occluders<'_> {
        Occluders::new(&self.battlefield.terrain.scenery, &self.dynamic_occluders)
    }

    /// Returns the [`Self::occluders`] for the use of `turret` alone, which its shadow map speeds
    /// up. The map is left out if a barricade has been broken since it was made.
    #[inline]
    pub(super) fn occluders_for<'a>(&'a self, turret: &'a Turret) -> Occluders<'a> {
        let (terrain, occluders) = (&self.battlefield.terrain, self.occluders());
        let (mapped_terrain, map) = turret.shadow_map.get_or_init(|| {
            (terrain.clone(), Arc::new(ShadowMap::new(occluders, &turret.reachable_cone)))
        });
        occluders.with_shadow_map(Arc::ptr_eq(terrain, mapped_terrain).then_some(map))
    }

    /// Returns each troop that at least one of the plain `eyes`, such as those of flares, sees
    /// directly or in a mirror.
    pub fn troops_seen_by(&self, eyes: impl Iterator<Item = Eye>) -> impl Iterator<Item = Entity> {
        let seen = SeenTroops::new(&self.troop_index);
        for eye in eyes {
            let is_unseen = |slot| !seen.contains(slot);
            self.scan(self.occluders(), &eye, is_unseen, |slot, _, is_clear| {
                seen.add_if(slot, is_clear)
            });
        }
        seen.into_entities()
    }

    /// Returns each troop that `turret` sees through `eye`, by its best sightline and in no
    /// promised order. Only troops for which `is_wanted` is true are looked for.
    pub fn visible_troops(
        &self,
        turret: &Turret,
        eye: &Eye,
        is_wanted: impl Fn(IndexedTroop) -> bool,
    ) -> Vec<VisibleTroop> {
        let mut visible = Vec::new();
        self.scan_cones(
            turret,
            eye,
            f32::INFINITY,
            |slot| is_wanted(self.troop_index.troop(slot)),
            |slot, sightline, is_clear| {
                if is_clear() {
                    visible.push(VisibleTroop { troop: self.troop_index.troop(slot), sightline });
                }
            },
        );
        if turret.can_see_indirectly(self.occluders()) {
            visible.sort_by_key(|seen| (seen.troop.id, turret.sightline_sort_key(&seen.sightline)));
            visible.dedup_by_key(|seen| seen.troop.id);
        }
        visible
    }

    /// Returns the troop with the best `TargetRank` among those that `turret` sees through `eye`.
    /// Under the default priority, that is the closest.
    ///
    /// `try_first` never changes the answer. It is the likeliest winner, such as the last target,
    /// and rules out most other troops before any wall is tested.
    pub fn best_visible_troop(
        &self,
        turret: &Turret,
        eye: &Eye,
        ranker: &TargetRanker,
        try_first: Option<VisibleTroop>,
    ) -> Option<VisibleTroop> {
        if turret.loadout.is_relay() || self.troop_index.len() == 0 {
            return None;
        }
        let mut best = BestTarget::new(turret, ranker);
        if let Some(seen) =
            try_first.and_then(|seen| self.recheck_visibility(turret, eye, seen.troop))
        {
            best.consider(&seen, || true);
        }
        self.scan_cones(
            turret,
            eye,
            best.max_rival_distance(),
            |_| true,
            |slot, sightline, is_clear| {
                best.consider(
                    &VisibleTroop { troop: self.troop_index.troop(slot), sightline },
                    is_clear,
                );
            },
        );
        best.troop()
    }

    /// Returns each troop that at least one of `turrets` sees through its eye. Once one turret has
    /// seen a troop, the others do not look for it.
    pub fn troops_seen_by_any<'a>(
        &self,
        turrets: impl Iterator<Item = (&'a Turret, &'a Eye)>,
    ) -> impl Iterator<Item = Entity> {
        let seen = SeenTroops::new(&self.troop_index);
        for (turret, eye) in turrets {
            let is_unseen = |slot| !seen.contains(slot);
            self.scan_cones(turret, eye, f32::INFINITY, is_unseen, |slot, _, is_clear| {
                seen.add_if(slot, is_clear)
            });
        }
        seen.into_entities()
    }

    /// Checks whether a troop from an earlier tick is visible at its current position, and returns
    /// it with its new sightline if so.
    fn recheck_visibility(
        &self,
        turret: &Turret,
        eye: &Eye,
        troop: IndexedTroop,
    ) -> Option<VisibleTroop> {
        let &Position(position) = self.positions.get(troop.entity).ok()?;
        let sightline = turret.sight(eye, self.occluders_for(turret)).best_line(position)?;
        Some(VisibleTroop { troop: IndexedTroop { position, ..troop }, sightline })
    }

    /// Does a [`Self::scan`] of each of a turret's cones, out to `max_distance`, and skips the
    /// bands in which the turret is blind.
    #[inline]
    fn scan_cones(
        &self,
        turret: &Turret,
        eye: &Eye,
        max_distance: f32,
        is_candidate: impl Fn(TroopSlot) -> bool + Copy,
        mut visit: impl FnMut(TroopSlot, Sightline, IsClear),
    ) {
        for (cone, is_behind) in turret.cones(eye).filter(|_| turret.loadout.has_sightlines()) {
            self.scan(
                self.occluders_for(turret),
                &cone.with_range(cone.range.min(max_distance)),
                is_candidate,
                |slot, path, is_clear| {
                    if let Some(sightline) = turret.sightline_along(path, is_behind) {
                        visit(slot, sightline, is_clear);
                    }
                },
            );
        }
    }

    /// Calls `visit` for each light path from `eye` to a candidate troop that is within the eye's
    /// range and cone: first the direct paths, then those by each mirror.
    #[inline]
    fn scan(
        &self,
        occluders: Occluders,
        eye: &Eye,
        is_candidate: impl Fn(TroopSlot) -> bool,
        mut visit: impl FnMut(TroopSlot, LightPath, IsClear),
    ) {
        let (view, index) = (occluders.view(eye), &self.troop_index);
        let is_in_cone = |slot, position| is_candidate(slot) && eye.contains(position);
        index.for_each_matching(eye.bounds(), is_in_cone, |slot, position| {
            visit(slot, LightPath::direct(eye.position, position), &|| {
                !view.direct.is_blocked(position)
            });
        });
        for mirror in &view.mirrors {
            index.for_each_matching(
                mirror.bounds(),
                |slot, _| is_candidate(slot),
                |slot, position| {
                    if let Some(path) = mirror.path_to(position) {
                        visit(slot, path, &|| !mirror.is_blocked(&path, position));
                    }
                },
            );
        }
    }
}

//! All the kinds that a level may use, and the descendants of its troops.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::Vec2;

use super::{CharmKind, Effects, LensKind, TroopKind, TroopKindId, TurretKind};
use crate::{
    geometry::{Segment, angle},
    level::{Material, Ticks, Trait},
};

/// Every kind of turret, troop, lens, charm, barricade and flare that a level may use.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Units {
    /// The kinds of turret, by name.
    pub turrets: BTreeMap<String, Arc<TurretKind>>,
    /// The kinds of troop, sorted by name and indexed by `TroopKindId`.
    pub troops: Vec<TroopKind>,
    /// The kinds of lens, by name.
    pub lenses: BTreeMap<String, Arc<LensKind>>,
    /// The kinds of charm, by name.
    pub charms: BTreeMap<String, Arc<CharmKind>>,
    /// The price and length of the walls that the player can place.
    pub barricade: BarricadeKind,
    /// The price and length of the mirrors that the player can place.
    pub mirror: BarricadeKind,
    pub flare: FlareKind,
    /// Whether any turret, lens or troop has effects. If none does, a battle skips all the work of
    /// them.
    pub has_effects: bool,
}

impl Units {
    pub fn troop(&self, id: TroopKindId) -> &TroopKind {
        &self.troops[usize::from(id.0)]
    }

    /// Finds a kind of troop by the name that files use, not by its title.
    pub fn troop_named(&self, name: &str) -> Option<TroopKindId> {
        let index = self.troops.binary_search_by(|kind| kind.name.as_str().cmp(name));
        index.ok().map(|index| TroopKindId(index as u16))
    }

    /// Returns the effects of every kind of turret, upgrade and lens.
    pub fn turret_effects(&self) -> impl Iterator<Item = &Effects> {
        let of_turrets = self.turrets.values().flat_map(|kind| kind.all_effects());
        of_turrets.chain(self.lenses.values().map(|lens| &lens.effects))
    }

    /// Returns the effects of every kind of turret, upgrade, lens and troop.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effects> {
        self.turret_effects().chain(self.troops.iter().map(|kind| &kind.effects))
    }

    /// Returns every kind that `id` splits into or summons, over all generations. Each is listed
    /// once, nearest generation first. `id` itself appears only if it descends from itself.
    pub fn descendants(&self, id: TroopKindId) -> impl Iterator<Item = TroopKindId> {
        let (mut found, mut next_parent) = (vec![id], 0);
        let mut pending = Vec::new();
        std::iter::from_fn(move || {
            loop {
                if let Some(child) = pending.pop() {
                    if !found[1..].contains(&child) {
                        found.push(child);
                        return Some(child);
                    }
                } else {
                    let offspring = self.troop(*found.get(next_parent)?).offspring();
                    pending.extend(offspring.filter_map(|(name, _)| self.troop_named(name)));
                    next_parent += 1;
                }
            }
        })
    }

    /// Returns whether any of these kinds, or of their descendants, leaves smoke where it dies.
    pub fn makes_smoke(&self, kinds: impl Iterator<Item = TroopKindId>) -> bool {
        let family = kinds.flat_map(|id| self.descendants(id).chain([id]));
        family
            .flat_map(|id| &self.troop(id).traits)
            .any(|troop_trait| matches!(troop_trait, Trait::Smoke { .. }))
    }

    /// Returns the price and length of a barricade of `material`, which is a wall or a mirror.
    pub fn barricade_of(&self, material: Material) -> BarricadeKind {
        if material == Material::Mirror { self.mirror } else { self.barricade }
    }

    /// Returns how many troops one of this kind can become, itself included. `cache` keeps results
    /// between calls. No kind may descend from itself.
    pub fn family_size(&self, id: TroopKindId, cache: &mut BTreeMap<TroopKindId, f64>) -> f64 {
        self.family_sum(id, |_| 1.0, cache)
    }

    /// Returns the total health of one troop of this kind and all the descendants that it can
    /// produce.
    pub fn family_health(&self, id: TroopKindId) -> f64 {
        self.family_sum(id, |kind| kind.health.into(), &mut BTreeMap::new())
    }

    /// Sums `value_of` over one troop of this kind and all the descendants that it can produce.
    /// `cache` keeps the sum for each kind.
    fn family_sum(
        &self,
        id: TroopKindId,
        value_of: fn(&TroopKind) -> f64,
        cache: &mut BTreeMap<TroopKindId, f64>,
    ) -> f64 {
        if let Some(&sum) = cache.get(&id) {
            return sum;
        }
        let broods = self.troop(id).offspring().filter_map(|(name, count)| {
            Some(count * self.family_sum(self.troop_named(name)?, value_of, cache))
        });
        let sum = value_of(self.troop(id)) + broods.sum::<f64>();
        cache.insert(id, sum);
        sum
    }
}

/// The price and length of a wall or a mirror that the player can place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BarricadeKind {
    /// The price of one, in credits.
    pub cost: u32,
    /// The length from end to end, in field units.
    pub length: f32,
    /// How far it must stand from every turret, if a night's keeper asks for more than the usual
    /// room. Otherwise it is 0.
    pub turret_distance: f32,
}

impl BarricadeKind {
    /// Returns the segment that a barricade covers when it is centred on `at` and runs in the
    /// direction `degrees`.
    pub fn line(self, at: Vec2, degrees: f32) -> Segment {
        let half = angle::direction(degrees) * self.length / 2.0;
        Segment::new(at - half, at + half)
    }
}

/// The flare that the player can drop during a wave, which sees all round and slows troops.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlareKind {
    /// How far a flare sees.
    pub range: f32,
    /// How long a flare burns.
    pub duration: Ticks,
    /// Multiplies the speed of the troops that a flare sees.
    pub speed_multiplier: f32,
}

//! An upgrade that a kind inherits is a relative change. If it gave the parent half as much damage
//! again, it gives the heir half as much again, and leaves the rest of the heir's numbers alone.

use std::mem::discriminant;

use crate::level::{
    Act, Band, Drones, Loadout, Slow, Ticks, Upgrade, UpgradeEffect, Weapon,
    limits::{self, Bounds},
};

/// The `upgrade` of a kind with the loadout `parent`, for a kind with the loadout `heir`.
pub(super) fn rebase_upgrade(upgrade: &Upgrade, parent: &Loadout, heir: &Loadout) -> Upgrade {
    use UpgradeEffect::{Bands, Cone, Pan, Track};
    let upgraded = parent.upgraded(&upgrade.effects);
    let change = Change { before: parent, after: &upgraded, heir };
    let effects = upgrade.effects.iter().map(|effect| match effect {
        Cone(_) => Cone(change.number(|loadout| loadout.cone, limits::CONE)),
        Pan(_) => Pan(change.number(|loadout| loadout.pan_speed, limits::TURN_RATE)),
        Track(_) => Track(change.number(|loadout| loadout.track_speed, limits::TURN_RATE)),
        Bands(after) => Bands(rebase_bands(&parent.bands, after, &heir.bands)),
        UpgradeEffect::Effects(_) => effect.clone(),
        UpgradeEffect::Drones(_) => {
            UpgradeEffect::Drones(rebase_drones(change.part(|loadout| loadout.drones)))
        }
    });
    Upgrade { effects: effects.collect(), ..upgrade.clone() }
}

/// The parent's value before and after the upgrade, and the heir's value to be changed in the same
/// way.
#[derive(Clone, Copy)]
struct Change<T> {
    /// The parent kind's value without the upgrade.
    before: T,
    /// The parent kind's value with the upgrade.
    after: T,
    /// The inheriting kind's value without the upgrade.
    heir: T,
}

impl<T: Copy> Change<T> {
    /// Picks the same part, such as one field, out of all three values.
    fn part<Part>(self, part: impl Fn(T) -> Part) -> Change<Part> {
        Change { before: part(self.before), after: part(self.after), heir: part(self.heir) }
    }

    /// Multiplies the heir's number as the parent's was. A rise from zero is added instead.
    fn scaled(self, field: impl Fn(T) -> f64, bounds: Bounds) -> f64 {
        let Change { before, after, heir } = self.part(field);
        if before == after {
            return heir;
        }
        let scaled = if before == 0.0 { heir + after } else { heir / before * after };
        scaled.clamp(*bounds.start(), *bounds.end())
    }

    /// Returns the heir's upgraded `field`, as [`Self::scaled`] does, as an `f32`.
    fn number(self, field: impl Fn(T) -> f32, bounds: Bounds) -> f32 {
        self.scaled(|value| field(value).into(), bounds) as f32
    }

    /// Returns the heir's upgraded `field`, as [`Self::scaled`] does, rounded to a whole number.
    fn whole_number(self, field: impl Fn(T) -> u32, bounds: Bounds) -> u32 {
        self.scaled(|value| field(value).into(), bounds).round() as u32
    }

    /// Returns the heir's upgraded duration `field`, which is at least `min_ticks` ticks.
    fn time(self, field: impl Fn(T) -> Ticks, min_ticks: u32) -> Ticks {
        let max_ticks = Ticks::from_seconds(*limits::SECONDS.end() as f32).0;
        Ticks(self.whole_number(|value| field(value).0, min_ticks.into()..=max_ticks.into()))
    }
}

/// Each of the heir's bands changes as the parent's band of the same sort did. An upgrade that
/// adds, removes or reorders bands has no such meaning, so its bands replace the heir's.
fn rebase_bands(before: &[Band], after: &[Band], heir: &[Band]) -> Vec<Band> {
    let band_type =
        |band: &Band| (discriminant(&band.act), band.act.weapon().map(|weapon| weapon.attack));
    if !before.iter().map(band_type).eq(after.iter().map(band_type)) {
        return after.to_vec();
    }
    let furthest_weapon =
        |bands: &[Band]| bands.iter().rposition(|band| band.act.weapon().is_some());
    let changed = heir.iter().enumerate().map(|(index, band)| {
        let same_type =
            (0..before.len()).filter(|&other| band_type(&before[other]) == band_type(band));
        let earlier =
            heir[..index].iter().filter(|other| band_type(other) == band_type(band)).count();
        // If the heir has swapped the parent's main weapon for another sort, that one is upgraded.
        let main_weapon = furthest_weapon(before).filter(|&main| {
            furthest_weapon(heir) == Some(index)
                && heir.iter().all(|other| band_type(other) != band_type(&before[main]))
        });
        main_weapon.or(same_type.take(earlier + 1).last()).map_or(*band, |parent_index| {
            let change =
                Change { before: before[parent_index], after: after[parent_index], heir: *band };
            Band {
                outer_radius: change.number(|band| band.outer_radius, limits::DISTANCE),
                act: rebase_act(change.part(|band| band.act)),
            }
        })
    });
    // A band that has grown may cover the next one completely.
    let mut bands = Vec::from_iter(changed);
    bands.dedup_by(|outer, inner| outer.outer_radius <= inner.outer_radius);
    bands
}

/// Returns the heir's act, with its numbers changed as the upgrade changed the parent's.
fn rebase_act(change: Change<Act>) -> Act {
    match change {
        Change {
            before: Act::Attack(before),
            after: Act::Attack(after),
            heir: Act::Attack(heir),
        } => {
            let change = Change { before, after, heir };
            Act::Attack(Weapon {
                attack: heir.attack,
                damage: change.whole_number(|weapon| weapon.damage, limits::AMOUNT),
                reload: change.time(|weapon| weapon.reload, 1),
                slow: rebase_slow(change.part(|weapon| weapon.slow)),
                splash: change.number(|weapon| weapon.splash, limits::DISTANCE),
            })
        }
        Change { heir: Act::Watch { .. }, .. } => {
            Act::Watch { mark: change.time(Act::mark_duration, 0) }
        }
        Change { heir, .. } => heir,
    }
}

/// Returns the heir's slow, changed as the upgrade changed the parent's. `None` is no slow.
fn rebase_slow(change: Change<Option<Slow>>) -> Option<Slow> {
    match change {
        Change { before, after, heir } if before == after => heir,
        Change { before: Some(before), after: Some(after), heir: Some(heir) } => {
            let change = Change { before, after, heir };
            let pace = change.number(|slow| slow.speed_multiplier, limits::SLOWING);
            (pace < 1.0).then(|| Slow {
                speed_multiplier: pace,
                duration: change.time(|slow| slow.duration, 1),
            })
        }
        // The upgrade adds a slow to a weapon that has its own, and the stronger counts.
        Change { after: Some(added), heir: Some(own), .. } => Some(Slow {
            speed_multiplier: added.speed_multiplier.min(own.speed_multiplier),
            duration: added.duration.max(own.duration),
        }),
        Change { after, .. } => after,
    }
}

/// Returns the heir's drones, changed as the upgrade changed the parent's. `None` is no drones.
fn rebase_drones(change: Change<Option<Drones>>) -> Option<Drones> {
    match change {
        Change { before, after, heir } if before == after => heir,
        Change { before: Some(before), after: Some(after), heir: Some(heir) } => {
            let change = Change { before, after, heir };
            Some(Drones {
                count: change.whole_number(|drones| drones.count, 1.0..=limits::MAX_DRONES as f64),
                speed: change.number(|drones| drones.speed, limits::SPEED),
                leash_distance: change.number(|drones| drones.leash_distance, limits::DISTANCE),
                memory_duration: change.time(|drones| drones.memory_duration, 0),
                damage: change.whole_number(|drones| drones.damage, limits::AMOUNT),
                reload: change.time(|drones| drones.reload, 1),
                range: change.number(|drones| drones.range, limits::LENGTH),
                shot_speed: change.number(|drones| drones.shot_speed, limits::LENGTH),
                slow: rebase_slow(change.part(|drones| drones.slow)),
                splash: change.number(|drones| drones.splash, limits::DISTANCE),
            })
        }
        // The upgrade adds drones to a turret that has its own, so it gets more of those.
        Change { after: Some(added), heir: Some(own), .. } => {
            Some(Drones { count: (own.count + added.count).min(limits::MAX_DRONES as u32), ..own })
        }
        Change { after, .. } => after,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::level::Level;

    fn loadouts(fields: &str) -> (Arc<Loadout>, Vec<Upgrade>) {
        let text = format!(
            r#"(format: 2, size: (9, 9), waves: [], turret_kinds: {{"mine": ({fields})}})"#
        );
        let kind = Level::parse(&text).unwrap().units.turrets["mine"].clone();
        (kind.loadout.clone(), kind.upgrades.clone())
    }

    #[test]
    fn a_built_in_upgrade_changes_a_modded_turret_in_proportion() {
        for (like, own, upgrade, upgraded) in [
            (
                "sentry",
                "bands: [(to: 400, act: Laser(damage: 10, reload: 0.1, splash: 40))]",
                "Hot beam",
                "cone: 28, bands: [(to: 400, act: Laser(damage: 15, reload: 0.1, splash: 40))]",
            ),
            (
                "sentry",
                "bands: [(to: 90, act: Scorch(damage: 4, reload: 1)), (to: 200, act: Pierce(damage: 20, reload: 1))]",
                "Hot beam",
                "cone: 28, bands: [(to: 90, act: Scorch(damage: 4, reload: 1)), (to: 200, act: Pierce(damage: 30, reload: 1))]",
            ),
            ("sentry", "cone: 100", "Wide lens", "cone: 175"),
            ("sentry", "cone: 300", "Wide lens", "cone: 360"),
            (
                "lance",
                "bands: [(to: 80, act: Blind), (to: 900, act: Pierce(damage: 7, reload: 1))]",
                "Short focus",
                "bands: [(to: 35, act: Blind), (to: 900, act: Pierce(damage: 7, reload: 1))]",
            ),
            (
                "hive",
                "drones: (count: 6, damage: 50)",
                "Five drones",
                "drones: (count: 10, damage: 50)",
            ),
            (
                "mortar",
                "bands: [(to: 300, act: Lob(damage: 1, reload: 1, splash: 90, slow: (pace: 0.2, lasts: 1)))]",
                "Tar shells",
                "bands: [(to: 300, act: Lob(damage: 1, reload: 1, splash: 90, slow: (pace: 0.2, lasts: 2)))]",
            ),
        ] {
            let (own_loadout, upgrades) = loadouts(&format!(r#"like: "{like}", {own}"#));
            let upgrade = upgrades.into_iter().find(|other| other.name == upgrade).unwrap();
            let actual = Arc::new(own_loadout.upgraded(&upgrade.effects));
            assert_eq!(actual, loadouts(&format!(r#"like: "{like}", {upgraded}"#)).0, "{own}");
        }
    }

    #[test]
    fn a_copy_of_a_built_in_turret_has_exactly_its_upgrades() {
        for (name, kind) in Level::parse("(size: (9, 9), waves: [])").unwrap().units.turrets {
            assert_eq!(loadouts(&format!(r#"like: "{name}""#)).1, kind.upgrades);
        }
    }
}

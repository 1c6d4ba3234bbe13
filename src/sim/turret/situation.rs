//! Judges an effect's conditions during a wave, and counts what its `per` asks for.

use bevy::prelude::*;

use super::{Combat, Sighting, Turret, TurretActivity, lit_share};
use crate::{
    geometry::angle,
    level::{Change, Circumstances, Condition, Gait, GiverId, Modifier, Per, Stat, TurretFacts},
    sim::{
        core::TickCount,
        orders::is_neighbour,
        troop::{EffectMemory, IndexedTroop},
    },
};

/// Who an effect belongs to and whom it is about, at one moment.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// The turret that owns the effect. If there is none, `troop` owns it.
    pub turret: Option<&'a Turret>,
    pub troop: Option<IndexedTroop>,
    /// How a shot reaches the troop, if there is a shot.
    pub approach: Option<Approach>,
    /// What the turret has been doing, if a turret owns the effect.
    pub activity: TurretActivity,
    pub now: TickCount,
}

/// How a shot reaches a troop.
#[derive(Clone, Copy)]
pub struct Approach {
    /// Where the shot arrives from: its last mirror, or else what fired it.
    pub origin: Vec2,
    pub bounce_count: u8,
    /// How many troops a piercing beam goes through first.
    pub pierced_count: u32,
}

impl<'a> Situation<'a> {
    /// Returns the situation of one of `troop`'s own effects.
    pub fn of_troop(troop: IndexedTroop, now: TickCount) -> Self {
        Self { turret: None, troop: Some(troop), approach: None, activity: default(), now }
    }

    /// Returns where the effect's owner is.
    pub fn owner_position(&self) -> Vec2 {
        let troop = self.troop.map(|troop| troop.position);
        self.turret.map(|turret| turret.position).or(troop).unwrap_or_default()
    }

    /// Joins this situation to the rest of the battle, so that conditions can be judged.
    pub fn within(self, combat: &'a impl Combat) -> impl Circumstances {
        DuringWave { situation: self, combat }
    }

    /// Returns the stacked change to `stat` from the owner's `modifiers`, and from whatever has
    /// been applied to the owner for a time.
    pub fn total(self, modifiers: &[Modifier], stat: Stat, combat: &impl Combat) -> Change {
        self.total_by_giver(modifiers, stat, combat, |_, _| ())
    }

    /// Does what [`Self::total`] does, and tells `note` of each change that a giver's modifier
    /// makes.
    pub fn total_by_giver(
        self,
        modifiers: &[Modifier],
        stat: Stat,
        combat: &impl Combat,
        mut note: impl FnMut(GiverId, Change),
    ) -> Change {
        let during_wave = DuringWave { situation: self, combat };
        let mut total = Change::NONE;
        for modifier in modifiers.iter().filter(|modifier| modifier.stat == stat) {
            let change = modifier.change_in(&during_wave);
            if let Some(giver) = modifier.giver.filter(|_| change != Change::NONE) {
                note(giver, change);
            }
            total = total.and(change);
        }
        total
            .and(during_wave.memory().map_or(Change::NONE, |memory| memory.applied(stat, self.now)))
    }
}

/// A [`Situation`], with the battle that it is in.
struct DuringWave<'a, C> {
    situation: Situation<'a>,
    combat: &'a C,
}

impl<C: Combat> DuringWave<'_, C> {
    /// Returns what the effect's owner remembers, if it remembers anything.
    fn memory(&self) -> Option<&EffectMemory> {
        let effects = self.combat.effects();
        match self.situation.turret {
            Some(turret) => effects.turrets.get(&turret.id),
            None => Some(&effects.troops.get(&self.situation.troop?.id)?.memory),
        }
    }

    fn is_by_owner(&self, sighting: &Sighting) -> bool {
        self.situation.turret.is_some_and(|turret| sighting.turret == Some(turret.id))
    }

    /// Returns how many of the eyes that see `troop` pass `is_wanted`. An eye that sees it in
    /// several ways counts once. A turret's modifiers of `Eyes` then change the number.
    fn eye_count(&self, troop: IndexedTroop, is_wanted: impl Fn(&Sighting) -> bool) -> u32 {
        let sightings = self.combat.sightings(troop, &is_wanted);
        let mut eyes = Vec::from_iter(sightings.map(|sighting| (sighting.turret, sighting.eye)));
        eyes.dedup();
        let change = self.situation.turret.map_or(Change::NONE, |turret| {
            self.situation.total(&turret.loadout.effects.modifiers, Stat::Eyes, self.combat)
        });
        change.apply_to_whole(eyes.len() as u32)
    }

    /// Returns whether `troop` is seen both directly and in a mirror.
    fn is_doubled(&self, troop: IndexedTroop) -> bool {
        let is_seen = |in_mirror: bool| {
            self.combat
                .sightings(troop, |sighting| sighting.bounces.is_empty() != in_mirror)
                .next()
                .is_some()
        };
        is_seen(true) && is_seen(false)
    }

    /// Returns the mirrors on the shot's way to `troop`. With no shot, it is the most by which the
    /// owning turret sees the troop or, for a troop's own effect, by which any eye does.
    fn bounce_count(&self, troop: IndexedTroop) -> u32 {
        let seen_by = || {
            let own = self.combat.sightings(troop, |sighting| {
                self.situation.turret.is_none() || self.is_by_owner(sighting)
            });
            own.map(|sighting| sighting.bounces.len() as u32).max().unwrap_or(0)
        };
        self.situation.approach.map_or_else(seen_by, |approach| approach.bounce_count.into())
    }

    /// Returns whether another turret sees `troop` from at least `degrees` away from the owner.
    fn is_flanked(&self, troop: IndexedTroop, degrees: f32) -> bool {
        let origin =
            self.situation.approach.map_or(self.situation.owner_position(), |shot| shot.origin);
        let is_from_the_side = |sighting: &Sighting| {
            let other = sighting.bounces.last_or(sighting.eye);
            // The tolerance lets turrets that stand exactly that far apart count, despite rounding.
            sighting.turret.is_some()
                && !self.is_by_owner(sighting)
                && angle::between(origin - troop.position, other - troop.position).abs()
                    >= degrees - 1e-3
        };
        self.combat.sightings(troop, is_from_the_side).next().is_some()
    }

    /// Returns whether a condition that is about a troop holds for `troop`.
    fn holds_for(&self, condition: &Condition, troop: IndexedTroop) -> bool {
        let (now, state) = (self.situation.now, self.combat.status(troop));
        let status = self.combat.effects().troops.get(&troop.id);
        let is_flying = state.kind.gait == Gait::Fly;
        match *condition {
            Condition::Emerged(time) => {
                state.spotted.time_since_emerged(now).is_some_and(|age| age <= time)
            }
            Condition::Flanked(degrees) => self.is_flanked(troop, degrees),
            Condition::SeenBy(count) => {
                state.spotted.is_seen(now)
                    && (count == 1 || self.eye_count(troop, |_| true) >= count)
            }
            Condition::InMirror => self.bounce_count(troop) > 0,
            Condition::Doubled => self.is_doubled(troop),
            Condition::InDark => state.spotted.is_in_dark(now),
            Condition::Marked => state.spotted.is_marked(now),
            Condition::Burning => status.is_some_and(|status| status.burn.is_some()),
            Condition::Slowed => state.is_slowed,
            Condition::Stunned => status.is_some_and(|status| status.is_stunned(now)),
            Condition::Shielded => status.is_some_and(|status| status.shield > 0),
            Condition::InRiver => !is_flying && self.combat.map().rivers.contains(troop.position),
            Condition::Flying => is_flying,
            Condition::Boss => state.kind.is_boss(),
            Condition::Kind(ref name) => state.kind.name == **name,
            Condition::Below(share) => state.health < share,
            Condition::Unhurt(time) => status
                .and_then(|status| status.hurt_at)
                .is_none_or(|hurt_at| now.since(hurt_at) >= time),
            Condition::Narrow { .. }
            | Condition::Held(_)
            | Condition::NearTurret(_)
            | Condition::Uses(_)
            | Condition::Newest
            | Condition::Fresh
            | Condition::LitBelow(_)
            | Condition::Counted(..) => false,
        }
    }
}

impl<C: Combat> Circumstances for DuringWave<'_, C> {
    fn counter(&self, name: &str, giver: Option<GiverId>) -> u32 {
        let counters = match giver.filter(|_| self.situation.turret.is_some()) {
            Some(GiverId(index)) => {
                Some(&self.combat.effects().givers[usize::from(index)].counters)
            }
            None => self.memory().map(|memory| &memory.counters),
        };
        counters.and_then(|counters| counters.get(name)).copied().unwrap_or(0)
    }

    fn turret_facts(&self) -> TurretFacts {
        self.situation.turret.map(|turret| turret.facts).unwrap_or_default()
    }

    fn turrets_within(&self, distance: f32) -> usize {
        let owner = self.situation.owner_position();
        self.combat.turrets().filter(|other| is_neighbour(owner, other.position, distance)).count()
    }

    fn waves_cleared(&self) -> usize {
        self.combat.effects().waves_cleared
    }

    fn measure(&self, condition: &Condition) -> f32 {
        let Situation { turret, troop, activity, .. } = self.situation;
        match (condition, turret) {
            (&Condition::Narrow { from, to }, Some(turret)) => {
                Condition::narrowness(from, to, turret.sweep, turret.loadout.cone)
            }
            (Condition::Held(time), _) => activity.time_on_target.seconds() / time.seconds(),
            (&Condition::LitBelow(share), _) => {
                (lit_share(self.combat.turrets(), self.combat.occluders(), self.combat.map().size)
                    < share)
                    .into()
            }
            _ => troop.is_some_and(|troop| self.holds_for(condition, troop)).into(),
        }
    }

    fn count(&self, per: &Per) -> u32 {
        let Situation { troop, approach, activity, .. } = self.situation;
        match (per, troop) {
            (Per::OtherEye, Some(troop)) => {
                self.eye_count(troop, |sighting| !self.is_by_owner(sighting))
            }
            (Per::Bounce, Some(troop)) => self.bounce_count(troop),
            (Per::Health, Some(troop)) => self.combat.status(troop).kind.health,
            (Per::Pierced, _) => approach.map_or(0, |approach| approach.pierced_count),
            (Per::Turn, _) => activity.full_turns,
            (Per::Feeder, _) => activity.inflow.feeder_count,
            (Per::Link, _) => activity.inflow.link_count,
            _ => 0,
        }
    }
}

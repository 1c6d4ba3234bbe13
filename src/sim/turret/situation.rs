//! Judges an effect's conditions during a wave, and counts what its `per` asks for.

use bevy::prelude::*;

use super::{Combat, Sighting, Turret};
use crate::{
    geometry::angle,
    level::{Change, Circumstances, Condition, Gait, Modifier, Per, Stat, Ticks},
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
    /// How long the turret has had its current target.
    pub time_on_target: Ticks,
    pub now: TickCount,
}

/// How a shot reaches a troop.
#[derive(Clone, Copy)]
pub struct Approach {
    /// Where the shot arrives from: its last mirror, or else what fired it.
    pub origin: Vec2,
    pub bounce_count: u8,
}

impl<'a> Situation<'a> {
    /// Returns the situation of one of `troop`'s own effects.
    pub fn of_troop(troop: IndexedTroop, now: TickCount) -> Self {
        Self { turret: None, troop: Some(troop), approach: None, time_on_target: Ticks(0), now }
    }

    /// Returns where the effect's owner is.
    pub fn owner_position(&self) -> Vec2 {
        let troop = self.troop.map(|troop| troop.position);
        self.turret.map(|turret| turret.position).or(troop).unwrap_or_default()
    }

    /// Joins this situation to the rest of the battle, so that conditions can be judged.
    pub fn within(self, combat: &'a impl Combat) -> impl Circumstances {
        Judge { situation: self, combat }
    }

    /// Returns the stacked change to `stat` from the owner's `modifiers`, and from whatever has
    /// been applied to the owner for a time.
    pub fn total(self, modifiers: &[Modifier], stat: Stat, combat: &impl Combat) -> Change {
        let judge = Judge { situation: self, combat };
        let applied = judge.memory().map_or(Change::NONE, |memory| memory.applied(stat, self.now));
        Modifier::total(modifiers, stat, &judge).and(applied)
    }
}

/// A [`Situation`], with the battle that it is in.
struct Judge<'a, C> {
    situation: Situation<'a>,
    combat: &'a C,
}

impl<C: Combat> Judge<'_, C> {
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
    /// several ways counts once.
    fn eye_count(&self, troop: IndexedTroop, is_wanted: impl Fn(&Sighting) -> bool) -> u32 {
        let sightings = self.combat.sightings(troop, &is_wanted);
        let mut eyes = Vec::from_iter(sightings.map(|sighting| (sighting.turret, sighting.eye)));
        eyes.dedup();
        eyes.len() as u32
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
            | Condition::Counted(..) => false,
        }
    }
}

impl<C: Combat> Circumstances for Judge<'_, C> {
    fn counter(&self, name: &str) -> u32 {
        self.memory().and_then(|memory| memory.counters.get(name)).copied().unwrap_or(0)
    }

    fn turrets_within(&self, distance: f32) -> usize {
        let owner = self.situation.owner_position();
        self.combat.turret_positions().filter(|&other| is_neighbour(owner, other, distance)).count()
    }

    fn waves_cleared(&self) -> usize {
        self.combat.effects().waves_cleared
    }

    fn measure(&self, condition: &Condition) -> f32 {
        let Situation { turret, troop, time_on_target, .. } = self.situation;
        match (condition, turret) {
            (&Condition::Narrow { from, to }, Some(turret)) => {
                Condition::narrowness(from, to, turret.sweep, turret.loadout.cone)
            }
            (Condition::Held(time), _) => time_on_target.seconds() / time.seconds(),
            _ => troop.is_some_and(|troop| self.holds_for(condition, troop)).into(),
        }
    }

    fn count(&self, per: &Per) -> u32 {
        let Some(troop) = self.situation.troop else { return 0 };
        match per {
            Per::OtherEye => self.eye_count(troop, |sighting| !self.is_by_owner(sighting)),
            Per::Bounce => self.bounce_count(troop),
            Per::Health => self.combat.status(troop).kind.health,
            Per::Counter(_) | Per::Turret(_) | Per::Wave => 0,
        }
    }
}

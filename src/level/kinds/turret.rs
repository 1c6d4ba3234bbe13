//! Kinds of turret, and what they see and fight with.

use std::sync::Arc;

use super::{Change, Effects, LensEffect, Rgb, UpgradeEffect};
pub use crate::level::format::TurretShape;
use crate::{level::Ticks, vision::Eye};

/// A kind of turret: its look, its price, its loadout and its upgrades.
#[derive(Clone, Debug, PartialEq)]
pub struct TurretKind {
    /// The name that files and orders use.
    pub name: String,
    /// The name that players see.
    pub title: String,

    /// The text that is shown while the player places the turret.
    pub description: String,
    /// How the turret is drawn.
    pub shape: TurretShape,
    /// The colour of the band round its tower, and of the start of its cone.
    pub color: Rgb,
    /// The price in credits.
    pub cost: u32,
    /// The loadout before any upgrade or lens.
    pub loadout: Arc<Loadout>,
    /// The upgrades on offer. A turret may take only one of them.
    pub upgrades: Vec<Upgrade>,
}

impl TurretKind {
    /// Returns the kind's own effects, and those of each of its upgrades.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effects> {
        let changes = self.upgrades.iter().flat_map(|upgrade| &upgrade.effects);
        let of_upgrades = changes.filter_map(|change| match change {
            UpgradeEffect::Effects(effects) => Some(effects),
            _ => None,
        });
        [&self.loadout.effects].into_iter().chain(of_upgrades)
    }
}

/// An upgrade that the player can buy for a turret, which replaces parts of its loadout.
#[derive(Clone, Debug, PartialEq)]
pub struct Upgrade {
    pub name: String,
    /// The price in credits.
    pub cost: u32,
    /// The parts of the loadout that the upgrade replaces, with their new values.
    pub effects: Vec<UpgradeEffect>,
}

/// A turret's working parts: its cone, turning speeds, range bands, drones and lens effects.
#[derive(Clone, Debug, PartialEq)]
pub struct Loadout {
    /// The full width of the cone of view, in degrees.
    pub cone: f32,
    /// The turning speed while the turret has no target, in degrees per second.
    pub pan_speed: f32,
    /// The turning speed while following a target, in degrees per second. At 0 the turret never
    /// follows one.
    pub track_speed: f32,
    /// The range bands, in order outward from the turret.
    pub bands: Vec<Band>,
    /// The turret's drones. `None` if it has none.
    pub drones: Option<Drones>,
    /// If the turret is a relay, the share of its supply that it passes on. A relay has no lamp, so
    /// it sees nothing, but it fires along the lines on which it would see.
    pub relay_share: Option<f32>,
    /// The share of its fire that the turret feeds to a relay while it has a target.
    pub busy_feeding_share: f32,
    /// Whether a night's scout overlooks the turret.
    pub is_hidden_from_scout: bool,
    /// What modifiers do to the reload of every shot in the wave. It is for display: each shot
    /// applies its own modifiers.
    pub fixed_reload_change: Change,
    /// Whether modifiers take away the damage of every shot in the wave.
    pub is_harmless: bool,
    /// How many times the turret's light can bounce, if a modifier changes the level's number.
    pub bounces: Option<u8>,
    /// The stacked optics of the turret's lenses. Those of range and cone are not listed, as they
    /// are already applied to `bands` and `cone`.
    pub optics: Vec<LensEffect>,
    /// The effects of the turret's kind, upgrade and lenses, and of its neighbours' auras.
    pub effects: Effects,
}

impl Loadout {
    /// Returns the outer radius of the furthest band, or 0 if there are no bands.
    pub fn range(&self) -> f32 {
        self.bands.last().map_or(0.0, |band| band.outer_radius)
    }

    /// Returns how far the turret's furthest weapon reaches, or 0 if it has none.
    pub fn weapon_range(&self) -> f32 {
        self.bands
            .iter()
            .rfind(|band| band.act.weapon().is_some())
            .map_or(0.0, |band| band.outer_radius)
    }

    /// Returns how far the turret's weapons reach, or how far it sees if it has no weapon.
    pub fn useful_range(&self) -> f32 {
        if self.is_armed() { self.weapon_range() } else { self.range() }
    }

    /// Returns the index of the band that contains a squared distance, or `None` if that is out of
    /// range. A border belongs to the nearer band.
    #[inline]
    pub fn band_at(&self, distance_squared: f32) -> Option<usize> {
        self.bands.iter().position(|band| Eye::is_in_range(band.outer_radius, distance_squared))
    }

    /// Returns the index of the band that contains a squared distance, but only if the turret can
    /// see in that band.
    #[inline]
    pub fn visible_band_at(&self, distance_squared: f32) -> Option<usize> {
        self.band_at(distance_squared).filter(|&band| self.bands[band].act.can_see())
    }

    pub fn is_relay(&self) -> bool {
        self.relay_share.is_some()
    }

    /// Returns whether the turret can see in any of its bands.
    pub fn has_sight(&self) -> bool {
        !self.is_relay() && self.has_sightlines()
    }

    /// Returns whether the turret has a band that needs a clear line, to see along or to fire
    /// along.
    pub fn has_sightlines(&self) -> bool {
        self.bands.iter().any(|band| band.act.can_see())
    }

    /// Returns whether any band has a weapon with this type of attack.
    pub fn has_attack(&self, attack: Attack) -> bool {
        self.weapons().any(|weapon| weapon.attack == attack)
    }

    /// Returns the weapon of each band that has one, in order outward. Drones do not count.
    pub fn weapons(&self) -> impl Iterator<Item = Weapon> {
        self.bands.iter().filter_map(|band| band.act.weapon())
    }

    /// Returns the strongest slow that the turret can put on a troop, as a multiplier of speed.
    pub fn min_speed_multiplier(&self) -> f32 {
        let on_sight = self.optics.iter().map(|effect| match *effect {
            LensEffect::Slow(slow) => Some(slow),
            _ => None,
        });
        let on_hit =
            self.weapons().map(|weapon| weapon.slow).chain(self.drones.map(|drones| drones.slow));
        on_sight
            .chain(on_hit)
            .flatten()
            .fold(1.0, |slowest, slow| slow.speed_multiplier.min(slowest))
    }

    /// Returns whether any band has a weapon. Drones do not count.
    pub fn is_armed(&self) -> bool {
        self.weapons().next().is_some()
    }

    /// Returns how fast the player can turn the turret by hand, in degrees a second. That is its
    /// tracking speed or, for a turret that never follows a target, its panning speed.
    pub fn steering_speed(&self) -> f32 {
        if self.track_speed > 0.0 { self.track_speed } else { self.pan_speed }
    }

    /// Returns whether the turret can turn, and has a cone that is narrower than a full circle.
    pub fn can_be_steered(&self) -> bool {
        self.steering_speed() > 0.0 && self.cone < 360.0
    }

    pub fn drone_count(&self) -> usize {
        self.drones.map_or(0, |drones| drones.count as usize)
    }
}

/// A ring of distances round a turret, and what the turret does to troops in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    /// The outer radius. The band starts where the previous one ends.
    pub outer_radius: f32,
    /// What the turret does to troops in this band.
    pub act: Act,
}

/// What a turret does to the troops in one band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// The turret sees nothing in this band.
    Blind,
    /// The turret sees troops without firing, and they stay marked for the time `mark`.
    Watch { mark: Ticks },
    /// The turret fires this weapon.
    Attack(Weapon),
}

impl Act {
    /// Returns whether the turret sees in a band with this act. A lobbing band is blind, and relies
    /// on what others see.
    #[inline]
    pub fn can_see(self) -> bool {
        !matches!(self, Self::Blind | Self::Attack(Weapon { attack: Attack::Lob, .. }))
    }

    /// Returns how long a troop that is seen in this band stays marked.
    pub fn mark_duration(self) -> Ticks {
        if let Self::Watch { mark } = self { mark } else { Ticks(0) }
    }

    /// Returns the weapon that is fired, or `None` if the band is blind or only watches.
    pub fn weapon(self) -> Option<Weapon> {
        match self {
            Self::Attack(weapon) => Some(weapon),
            Self::Blind | Self::Watch { .. } => None,
        }
    }
}

/// The weapon of one band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    /// The type of shot, which decides how it reaches troops.
    pub attack: Attack,
    /// The damage of one hit, before bonuses and armour.
    pub damage: u32,
    /// The time between shots. It is at least one tick.
    pub reload: Ticks,
    /// The slow that a hit applies, if any.
    pub slow: Option<Slow>,
    /// The radius round the target within which other troops are also hurt, or 0 for no splash.
    pub splash: f32,
}

/// A temporary reduction of a troop's speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slow {
    /// Multiplies a troop's speed. It is more than 0 and less than 1.
    pub speed_multiplier: f32,
    /// How long the slow lasts. It is at least one tick.
    pub duration: Ticks,
}

/// How a weapon delivers its damage. Each variant has the name that writes it in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Attack {
    /// A beam that hits the target.
    Laser,
    /// A beam that hits every troop along its line.
    Pierce,
    /// Hits every troop that the turret sees in the band.
    Scorch,
    /// A shell that flies over obstacles, at a troop that something else has spotted, and hurts by
    /// its splash.
    Lob,
}

/// The drones that a turret launches, and the weapon that each carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drones {
    /// How many drones the turret has. It is at least 1.
    pub count: u32,
    /// A drone's flying speed, in units per second.
    pub speed: f32,
    /// How far from their turret the drones may fly.
    pub leash_distance: f32,
    /// How long the drones keep hunting a troop after any turret last saw it.
    pub memory_duration: Ticks,
    /// The damage of one projectile, before armour.
    pub damage: u32,
    /// The time between one drone's shots.
    pub reload: Ticks,
    /// How far a projectile flies.
    pub range: f32,
    /// A projectile's speed, in units per second.
    pub shot_speed: f32,
    /// The slow that a hit applies, if any.
    pub slow: Option<Slow>,
    /// The radius round a hit within which other troops are also hurt, or 0 for no splash.
    pub splash: f32,
}

//! Kinds of turret, troop and lens exactly as written, in a level or in units.ron.

use serde::Deserialize;

use super::{
    choices::{Gait, TroopShape, TurretShape},
    readers::{Count, Named},
};

/// A units.ron.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Units {
    pub format: Option<Count>,
    #[serde(default)]
    pub turret_kinds: Named<TurretKind>,
    #[serde(default)]
    pub troop_kinds: Named<TroopKind>,
    #[serde(default)]
    pub lens_kinds: Named<LensKind>,
    pub barricade: Option<Barricade>,
    pub mirror: Option<Barricade>,
    pub flare: Option<Flare>,
}

impl Units {
    pub fn kinds(&self) -> Kinds<'_> {
        Kinds {
            turrets: &self.turret_kinds,
            troops: &self.troop_kinds,
            lenses: &self.lens_kinds,
            barricade: self.barricade.as_ref(),
            mirror: self.mirror.as_ref(),
            flare: self.flare.as_ref(),
        }
    }
}

/// The fields that a level and units.ron have in common.
#[derive(Clone, Copy)]
pub struct Kinds<'a> {
    pub turrets: &'a Named<TurretKind>,
    pub troops: &'a Named<TroopKind>,
    pub lenses: &'a Named<LensKind>,
    pub barricade: Option<&'a Barricade>,
    pub mirror: Option<&'a Barricade>,
    pub flare: Option<&'a Flare>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurretKind {
    pub like: Option<String>,
    pub since: Option<Count>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub shape: Option<TurretShape>,
    pub color: Option<String>,
    pub cost: Option<Count>,
    pub cone: Option<f32>,
    pub pan: Option<f32>,
    pub track: Option<f32>,
    pub bands: Option<Vec<Band>>,
    pub drones: Option<Drones>,
    pub upgrades: Option<Vec<Upgrade>>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub name: String,
    pub cost: Count,
    pub cone: Option<f32>,
    pub pan: Option<f32>,
    pub track: Option<f32>,
    pub bands: Option<Vec<Band>>,
    pub drones: Option<Drones>,
}

/// The fields of a loadout, which both a kind of turret and an upgrade can give.
pub struct LoadoutFields<'a> {
    pub cone: Option<f32>,
    pub pan: Option<f32>,
    pub track: Option<f32>,
    pub bands: Option<&'a [Band]>,
    pub drones: Option<&'a Drones>,
}

impl TurretKind {
    pub fn loadout_fields(&self) -> LoadoutFields<'_> {
        let Self { cone, pan, track, .. } = *self;
        LoadoutFields {
            cone,
            pan,
            track,
            bands: self.bands.as_deref(),
            drones: self.drones.as_ref(),
        }
    }
}

impl Upgrade {
    pub fn loadout_fields(&self) -> LoadoutFields<'_> {
        let Self { cone, pan, track, .. } = *self;
        LoadoutFields {
            cone,
            pan,
            track,
            bands: self.bands.as_deref(),
            drones: self.drones.as_ref(),
        }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub to: f32,
    pub act: Act,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Act {
    Blind,
    Watch { mark: f32 },
    Laser { damage: Count, reload: f32, slow: Option<Slow>, splash: Option<f32> },
    Pierce { damage: Count, reload: f32, slow: Option<Slow>, splash: Option<f32> },
    Scorch { damage: Count, reload: f32, slow: Option<Slow>, splash: Option<f32> },
    Lob { damage: Count, reload: f32, slow: Option<Slow>, splash: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Slow {
    pub pace: f32,
    pub lasts: f32,
}

impl Default for Slow {
    fn default() -> Self {
        Self { pace: 0.5, lasts: 1.0 }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Drones {
    pub count: Count,
    pub speed: f32,
    pub leash: f32,
    pub memory: f32,
    pub damage: Count,
    pub reload: f32,
    pub range: f32,
    pub shot_speed: f32,
    pub slow: Option<Slow>,
    pub splash: f32,
}

impl Default for Drones {
    fn default() -> Self {
        Self {
            count: 3.0,
            speed: 120.0,
            leash: 320.0,
            memory: 4.0,
            damage: 6.0,
            reload: 0.8,
            range: 90.0,
            shot_speed: 360.0,
            slow: None,
            splash: 0.0,
        }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopKind {
    pub like: Option<String>,
    pub since: Option<Count>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub shape: Option<TroopShape>,
    pub color: Option<String>,
    pub health: Option<Count>,
    pub speed: Option<f32>,
    pub radius: Option<f32>,
    pub gait: Option<Gait>,
    pub lives: Option<Count>,
    pub eyes: Option<Eyes>,
    pub cover: Option<bool>,
    pub taunt: Option<bool>,
    pub shield: Option<f32>,
    pub armour: Option<Count>,
    pub smoke: Option<Smoke>,
    pub shy: Option<f32>,
    pub splits: Option<Splits>,
    pub heals: Option<Heals>,
    pub summons: Option<Summons>,
    pub boss: Option<bool>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Smoke {
    pub radius: f32,
    pub lasts: f32,
}

impl Default for Smoke {
    fn default() -> Self {
        Self { radius: 40.0, lasts: 5.0 }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splits {
    pub troop: String,
    pub count: Count,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Heals {
    pub radius: f32,
    pub amount: Count,
    pub every: f32,
}

impl Default for Heals {
    fn default() -> Self {
        Self { radius: 60.0, amount: 1.0, every: 1.0 }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summons {
    pub troop: String,
    pub count: Count,
    pub every: f32,
    pub times: Count,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Eyes {
    pub cone: f32,
    pub range: f32,
    pub every: f32,
    pub dark: f32,
}

impl Default for Eyes {
    fn default() -> Self {
        Self { cone: 60.0, range: 200.0, every: 4.0, dark: 1.5 }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Barricade {
    pub cost: Option<Count>,
    pub length: Option<f32>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flare {
    pub range: Option<f32>,
    pub lasts: Option<f32>,
    pub pace: Option<f32>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LensKind {
    pub like: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub color: Option<String>,
    pub cost: Option<Count>,
    pub range: Option<f32>,
    pub cone: Option<f32>,
    pub mark: Option<f32>,
    pub slow: Option<Slow>,
    pub rear: Option<f32>,
    pub fork: Option<Fork>,
    pub bonuses: Option<Vec<Bonus>>,
    pub steady: Option<bool>,
    pub periscope: Option<bool>,
    pub silvered: Option<bool>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Fork {
    pub count: Count,
    pub share: f32,
}

impl Default for Fork {
    fn default() -> Self {
        Self { count: 1.0, share: 0.5 }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub times: f32,
    pub when: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Condition {
    Narrow { from: f32, to: f32 },
    Held { seconds: f32 },
    Emerged { seconds: f32 },
    Flanked { degrees: f32 },
}

//! Kinds of turret, troop and lens exactly as written, in a level or in units.ron.

use serde::Deserialize;

use super::{
    charms::CharmKind,
    choices::{Ailment, Gait, TroopShape, TurretShape},
    effects::{Bonus, Effect},
    readers::{Count, NamedEntries},
};

/// The contents of a units.ron file, before validation.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Units {
    /// The version of the file format.
    pub format: Option<Count>,
    #[serde(default)]
    pub turret_kinds: NamedEntries<TurretKind>,
    #[serde(default)]
    pub troop_kinds: NamedEntries<TroopKind>,
    #[serde(default)]
    pub lens_kinds: NamedEntries<LensKind>,
    #[serde(default)]
    pub charm_kinds: NamedEntries<CharmKind>,
    /// The price and length of the walls that the player can place.
    pub barricade: Option<Barricade>,
    /// The price and length of the mirrors that the player can place.
    pub mirror: Option<Barricade>,
    pub flare: Option<Flare>,
}

impl Units {
    /// Borrows the definitions of kinds, in the form that levels share.
    pub fn kinds(&self) -> Kinds<'_> {
        Kinds {
            turrets: &self.turret_kinds,
            troops: &self.troop_kinds,
            lenses: &self.lens_kinds,
            charms: &self.charm_kinds,
            barricade: self.barricade.as_ref(),
            mirror: self.mirror.as_ref(),
            flare: self.flare.as_ref(),
        }
    }
}

/// The definitions of kinds, which both a level and units.ron can contain.
#[derive(Clone, Copy)]
pub struct Kinds<'a> {
    pub turrets: &'a NamedEntries<TurretKind>,
    pub troops: &'a NamedEntries<TroopKind>,
    pub lenses: &'a NamedEntries<LensKind>,
    pub charms: &'a NamedEntries<CharmKind>,
    /// The price and length of the walls that the player can place, if the file sets them.
    pub barricade: Option<&'a Barricade>,
    /// The price and length of the mirrors that the player can place, if the file sets them.
    pub mirror: Option<&'a Barricade>,
    pub flare: Option<&'a Flare>,
}

/// A kind of turret as written in a file. A field that is left out is inherited, or takes its
/// default.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurretKind {
    /// The name of the kind to inherit from.
    pub like: Option<String>,
    /// For a built-in kind, the version of the file format that introduced it.
    pub since: Option<Count>,
    /// The name that players see.
    pub title: Option<String>,
    /// The text that is shown while the player places the turret.
    pub description: Option<String>,
    /// How the turret is drawn.
    pub shape: Option<TurretShape>,
    /// The colour of the band round its tower and the start of its cone, as in "#5CE1E6".
    pub color: Option<String>,
    /// The price in credits.
    pub cost: Option<Count>,
    /// The full width of the cone of view, in degrees.
    pub cone: Option<f32>,
    /// The turning speed with no target, in degrees per second.
    pub pan: Option<f32>,
    /// The turning speed while following a target, in degrees per second.
    pub track: Option<f32>,
    /// What the turret does at each range, in order outward.
    pub bands: Option<Vec<Band>>,
    /// The drones that the turret flies. A `count` of 0 removes inherited ones.
    pub drones: Option<Drones>,
    /// Makes the turret a relay, which passes on this share of its supply. 0 makes it an ordinary
    /// turret.
    pub relay: Option<f32>,
    pub effects: Option<Vec<Effect>>,
    /// The upgrades on offer. A turret may take only one of them.
    pub upgrades: Option<Vec<Upgrade>>,
}

/// A turret's upgrade as written in a file. Each field that is given replaces that part of the
/// loadout.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub name: String,
    /// The price in credits.
    pub cost: Count,
    /// The full width of the cone of view, in degrees.
    pub cone: Option<f32>,
    /// The turning speed with no target, in degrees per second.
    pub pan: Option<f32>,
    /// The turning speed while following a target, in degrees per second.
    pub track: Option<f32>,
    /// The range bands that replace all of the turret's, in order outward.
    pub bands: Option<Vec<Band>>,
    pub drones: Option<Drones>,
    /// The effects that the upgrade adds to the turret's own.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// The fields of a loadout, which both a kind of turret and an upgrade can give.
pub struct LoadoutFields<'a> {
    /// The full width of the cone of view, in degrees.
    pub cone: Option<f32>,
    /// The turning speed with no target, in degrees per second.
    pub pan: Option<f32>,
    /// The turning speed while following a target, in degrees per second.
    pub track: Option<f32>,
    /// What the turret does at each range, in order outward.
    pub bands: Option<&'a [Band]>,
    pub drones: Option<&'a Drones>,
}

impl TurretKind {
    /// Borrows the fields of the loadout, in the form that kinds and upgrades share.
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
    /// Borrows the fields of the loadout, in the form that kinds and upgrades share.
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

/// One range band of a turret, as written in a file.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// The outer radius. The band starts where the previous one ends.
    pub to: f32,
    /// What the turret does to troops in this band.
    pub act: Act,
}

/// What a turret does in one band, as written in a file. `mark` and `reload` are in seconds, and
/// `splash` is a radius.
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

/// A slow as written in a file: it multiplies a troop's speed by `pace` for `lasts` seconds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Slow {
    /// Multiplies the troop's speed, so a smaller number is a stronger slow.
    pub pace: f32,
    /// How many seconds the slow lasts.
    pub lasts: f32,
}

impl Default for Slow {
    fn default() -> Self {
        Self { pace: 0.5, lasts: 1.0 }
    }
}

/// A turret's drones as written in a file. Times are in seconds, and speeds in units per second.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Drones {
    /// How many drones each turret has. 0 means none.
    pub count: Count,
    /// A drone's flying speed, in field units per second.
    pub speed: f32,
    /// How far from their turret the drones may fly.
    pub leash: f32,
    /// How many seconds the drones keep hunting a troop after any turret last saw it.
    pub memory: f32,
    /// The damage of one projectile, before armour.
    pub damage: Count,
    /// The seconds between one drone's shots.
    pub reload: f32,
    /// How far a projectile flies.
    pub range: f32,
    /// A projectile's speed, in field units per second.
    pub shot_speed: f32,
    /// The slow that a hit applies, if any.
    pub slow: Option<Slow>,
    /// The radius round a hit within which other troops are also hurt, or 0 for no splash.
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

/// A kind of troop as written in a file. A field that is left out is inherited, or takes its
/// default.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopKind {
    /// The name of the kind to inherit from.
    pub like: Option<String>,
    /// For a built-in kind, the version of the file format that introduced it.
    pub since: Option<Count>,
    /// The name that players see.
    pub title: Option<String>,
    /// The text that is shown in a wave's preview.
    pub description: Option<String>,
    /// The creature that the troop is drawn as.
    pub shape: Option<TroopShape>,
    /// The colour, written as in "#5CE1E6".
    pub color: Option<String>,
    /// The health that each troop starts with.
    pub health: Option<Count>,
    /// The speed on dry ground, in field units per second.
    pub speed: Option<f32>,
    /// The radius of the troop's body, in field units.
    pub radius: Option<f32>,
    /// How the troop moves and finds its way.
    pub gait: Option<Gait>,
    /// How many lives the player loses when the troop leaks.
    pub lives: Option<Count>,
    /// The sight with which the troop dazzles turrets.
    pub eyes: Option<Eyes>,
    /// Whether the troop's body blocks sight.
    pub cover: Option<bool>,
    /// Whether a turret that can hit the troop must target it.
    pub taunt: Option<bool>,
    /// The width of the arc in front of the troop from which beams do nothing, in degrees.
    pub shield: Option<f32>,
    /// The damage taken off each hit.
    pub armour: Option<Count>,
    /// The cloud that the troop leaves where it dies.
    pub smoke: Option<Smoke>,
    /// Multiplies the troop's speed while it is seen.
    pub shy: Option<f32>,
    /// The troops that it splits into when it dies.
    pub splits: Option<Splits>,
    /// How the troop heals others near it.
    pub heals: Option<Heals>,
    /// The troops that it calls in at intervals.
    pub summons: Option<Summons>,
    /// Whether the troop has its title and health shown over the field, and its own music.
    pub boss: Option<bool>,
    /// For how many seconds the troop seeks and drinks relays' supply beams.
    pub drinks: Option<f32>,
    pub immune: Option<Vec<Ailment>>,
    pub effects: Option<Vec<Effect>>,
}

/// The cloud that a troop leaves where it dies, as written in a file. `lasts` is in seconds.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Smoke {
    /// The cloud's radius in field units. 0 means no smoke.
    pub radius: f32,
    /// How many seconds the cloud lasts.
    pub lasts: f32,
}

impl Default for Smoke {
    fn default() -> Self {
        Self { radius: 40.0, lasts: 5.0 }
    }
}

/// The troops that a troop splits into when it dies, as written in a file.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splits {
    /// The name of the offspring's kind.
    pub troop: String,
    /// How many offspring appear. 0 means that the troop does not split.
    pub count: Count,
}

/// A healing trait as written in a file: `amount` of health to each other troop within `radius`,
/// once per `every` seconds.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Heals {
    /// How far the healing reaches, in field units.
    pub radius: f32,
    /// The health that each troop regains each time. 0 means no healing.
    pub amount: Count,
    /// The seconds between one healing and the next.
    pub every: f32,
}

impl Default for Heals {
    fn default() -> Self {
        Self { radius: 60.0, amount: 1.0, every: 1.0 }
    }
}

/// A summoning trait as written in a file: `count` of `troop`, once per `every` seconds, at most
/// `times` times.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summons {
    /// The name of the kind that is summoned.
    pub troop: String,
    /// How many troops each summoning brings.
    pub count: Count,
    /// The seconds between one summoning and the next.
    pub every: f32,
    /// The most summonings that one troop makes.
    pub times: Count,
}

/// The sight of a troop that dazzles turrets, as written in a file.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Eyes {
    /// The full width of the cone of view, in degrees.
    pub cone: f32,
    /// How far the troop sees, in field units. 0 means that it never dazzles.
    pub range: f32,
    /// The seconds between one dazzle and the next.
    pub every: f32,
    /// The seconds that a dazzled turret stays dark.
    pub dark: f32,
}

impl Default for Eyes {
    fn default() -> Self {
        Self { cone: 60.0, range: 200.0, every: 4.0, dark: 1.5 }
    }
}

/// The price and length of a barricade or a mirror, as written in a file.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Barricade {
    /// The price of one, in credits.
    pub cost: Option<Count>,
    /// The length from end to end, in field units.
    pub length: Option<f32>,
}

/// The flare as written in a file: it sees as far as `range` for `lasts` seconds, and multiplies
/// the speed of the troops that it sees by `pace`.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flare {
    /// The radius within which the flare sees, in field units.
    pub range: Option<f32>,
    /// How many seconds the flare burns.
    pub lasts: Option<f32>,
    /// Multiplies the speed of the troops that the flare sees.
    pub pace: Option<f32>,
}

/// A kind of lens as written in a file. For the fields from `range` to `silvered`, see
/// `LensEffect`.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LensKind {
    /// The name of the kind to inherit from.
    pub like: Option<String>,
    /// The name that players see.
    pub title: Option<String>,
    pub description: Option<String>,
    /// The colour, written as in "#5CE1E6".
    pub color: Option<String>,
    /// The price in credits.
    pub cost: Option<Count>,
    /// Multiplies the distance of every band.
    pub range: Option<f32>,
    /// Multiplies the width of the cone.
    pub cone: Option<f32>,
    /// The seconds that a seen troop stays marked.
    pub mark: Option<f32>,
    /// The slow that is put on every troop that the turret sees.
    pub slow: Option<Slow>,
    /// The range of a second cone behind the turret, as a fraction of its own range.
    pub rear: Option<f32>,
    /// Makes the turret's laser strike other troops as well as its target.
    pub fork: Option<Fork>,
    /// Multipliers of damage, each with its own condition.
    pub bonuses: Option<Vec<Bonus>>,
    /// Whether the turret is immune to dazzling, and to going dark after it is aimed.
    pub steady: Option<bool>,
    /// Whether the turret sees and shoots through hedges and smoke.
    pub periscope: Option<bool>,
    /// Whether the turret's range restarts at a mirror.
    pub silvered: Option<bool>,
    pub effects: Option<Vec<Effect>>,
}

/// A lens effect as written in a file: the laser also hits `count` other troops, for the fraction
/// `share` of its damage.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Fork {
    /// How many troops are struck besides the target.
    pub count: Count,
    /// The fraction of the laser's damage that each of them takes.
    pub share: f32,
}

impl Default for Fork {
    fn default() -> Self {
        Self { count: 1.0, share: 0.5 }
    }
}

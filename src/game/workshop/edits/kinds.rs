//! Edits that change or create kinds of turret and troop, or move them to a pack.

use super::{Editor, format_number, quoted};
use crate::{
    game::input::KindName,
    level::{
        Act, Band, Drones, Level, Slow, Weapon, format,
        migrate::{FORMAT_1_TROOPS, FORMAT_1_TURRETS},
        text::{Patch, Place, Source},
    },
};

impl KindName {
    pub fn name(&self) -> &str {
        let (Self::Turret(name) | Self::Troop(name)) = self;
        name
    }

    /// Returns the place of the map that holds this kind: `turret_kinds` or `troop_kinds`.
    fn map_place(&self) -> Place {
        Place::of(if matches!(self, Self::Turret(_)) { "turret_kinds" } else { "troop_kinds" })
    }

    /// Returns the place of this kind's entry in a level or a units.ron.
    pub fn place(&self) -> Place {
        self.map_place().field(self.name().to_owned())
    }

    /// Returns the name that players see for this kind, or None if `level` has no such kind.
    pub fn title<'a>(&self, level: &'a Level) -> Option<&'a str> {
        match self {
            Self::Turret(name) => Some(&level.units.turrets.get(name)?.title),
            Self::Troop(name) => Some(&level.units.troop(level.units.troop_named(name)?).title),
        }
    }

    /// Returns the effects that `file` itself gives to this kind, if it has that field.
    pub fn written_effects<'a>(&self, file: &'a format::Level) -> Option<&'a [format::Effect]> {
        match self {
            Self::Turret(name) => {
                file.turret_kinds.0.iter().find(|entry| entry.0 == *name)?.1.effects.as_deref()
            }
            Self::Troop(name) => {
                file.troop_kinds.0.iter().find(|entry| entry.0 == *name)?.1.effects.as_deref()
            }
        }
    }

    /// Whether a built-in kind had this name when format 1 was current.
    fn is_in_format_1(&self) -> bool {
        match self {
            Self::Turret(name) => FORMAT_1_TURRETS.contains(&name.as_str()),
            Self::Troop(name) => FORMAT_1_TROOPS.contains(&name.as_str()),
        }
    }
}

/// Lists the turrets and troops that a units.ron defines. Empty if it does not parse.
pub fn kinds_in(units: &Source) -> Vec<KindName> {
    let Ok(format::Layer { units: file, .. }) = format::Layer::parse(units) else {
        return Vec::new();
    };
    let turrets = file.turret_kinds.0.into_iter().map(|(name, _)| KindName::Turret(name));
    let troops = file.troop_kinds.0.into_iter().map(|(name, _)| KindName::Troop(name));
    turrets.chain(troops).collect()
}

/// Returns the place at which a level changes `kind`, and the enclosing values that must exist
/// first, as [`Patch::required_parents`] takes them.
pub fn override_place(kind: &KindName, level: &Level) -> (Place, Vec<(Place, String)>) {
    // In a level of an older format, an entry with a newer kind's name would define a separate kind
    // unless it is `like` that name.
    let must_name_parent = !kind.is_in_format_1() && kind.title(level).is_some();
    let empty =
        if must_name_parent { format!("(like: {})", quoted(kind.name())) } else { "()".into() };
    (kind.place(), vec![(kind.map_place(), "{}".into()), (kind.place(), empty)])
}

impl Editor {
    /// Adds the kind `new` to the level, inheriting from `like`. A new turret is also put in the
    /// shop.
    pub fn create_kind(&self, new: &KindName, title: &str, like: &KindName) -> Option<Source> {
        let value = Some(format!("(like: {}, title: {})", quoted(like.name()), quoted(title)));
        let text = self.text.patched(&Patch {
            required_parents: vec![(new.map_place(), "{}".into())],
            place: new.place(),
            value,
        })?;
        let (shop, KindName::Turret(name)) = (Place::of("shop"), new) else { return Some(text) };
        text.ensure(&shop, "[]")?.insert(&shop, usize::MAX, &quoted(name))
    }

    /// Moves the level's entry for `kind` into the pack's `units`. Returns the new text of the
    /// pack's units.ron, and of the level.
    pub fn move_kind_to_pack(&self, kind: &KindName, units: &Source) -> Option<[Source; 2]> {
        let place = kind.place();
        let units = if units.has(&place) {
            let fields = self.text.fields(&place)?.into_iter().filter(|(name, _)| name != "like");
            fields.into_iter().try_fold(units.clone(), |units, (name, value)| {
                units.set(&place.field(name), &value)
            })?
        } else {
            units.ensure(&kind.map_place(), "{}")?.set(&place, &self.text.value(&place)?)?
        };
        Some([units, self.text.remove(&place)?])
    }
}

/// Formats a list of bands as RON.
pub fn format_bands(bands: &[Band]) -> String {
    let format_band = |band: &Band| {
        format!("(to: {}, act: {})", format_number(band.outer_radius), format_act(band.act))
    };
    format!("[{}]", Vec::from_iter(bands.iter().map(format_band)).join(", "))
}

/// Formats a band's `act` as RON.
pub fn format_act(act: Act) -> String {
    match act {
        Act::Blind => "Blind".into(),
        Act::Watch { mark } => format!("Watch(mark: {})", format_number(mark.seconds())),
        Act::Attack(Weapon { attack, damage, reload, slow, splash }) => {
            let name: &str = attack.into();
            format!(
                "{name}(damage: {damage}, reload: {}{})",
                format_number(reload.seconds()),
                format_splash_and_slow(splash, slow)
            )
        }
    }
}

/// Formats a turret's `drones` as RON.
pub fn format_drones(drones: &Drones) -> String {
    let Drones {
        count,
        speed,
        leash_distance: leash,
        memory_duration: memory,
        damage,
        reload,
        range,
        shot_speed,
        slow,
        splash,
    } = *drones;
    let [memory, reload] = [memory, reload].map(|time| format_number(time.seconds()));
    format!(
        "(count: {count}, speed: {speed}, leash: {leash}, memory: {memory}, damage: {damage}, reload: {reload}, range: {range}, shot_speed: {shot_speed}{})",
        format_splash_and_slow(splash, slow)
    )
}

/// Formats the `splash` and `slow` fields of a weapon that has them, each after a comma.
fn format_splash_and_slow(splash: f32, slow: Option<Slow>) -> String {
    let splash = (splash > 0.0).then(|| format!(", splash: {splash}"));
    let slow = slow.map(|slow| {
        format!(
            ", slow: (pace: {}, lasts: {})",
            slow.speed_multiplier,
            format_number(slow.duration.seconds())
        )
    });
    splash.into_iter().chain(slow).collect()
}

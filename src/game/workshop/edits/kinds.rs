//! Changing and inventing kinds of turret and troop, and moving them to a pack.

use super::{Editor, number, quoted};
use crate::{
    game::input::KindName,
    level::{
        Act, Band, Drones, Level, Slow, Weapon, format,
        text::{Patch, Place, Source},
    },
};

impl KindName {
    pub fn name(&self) -> &str {
        let (Self::Turret(name) | Self::Troop(name)) = self;
        name
    }

    fn list(&self) -> Place {
        Place::of(if matches!(self, Self::Turret(_)) { "turret_kinds" } else { "troop_kinds" })
    }

    pub fn place(&self) -> Place {
        self.list().field(self.name().to_owned())
    }

    /// The format that it came with. None if `level` has no such kind.
    pub fn since(&self, level: &Level) -> Option<u32> {
        match self {
            Self::Turret(name) => level.units.turrets.get(name).map(|kind| kind.since),
            Self::Troop(name) => {
                level.units.troop_named(name).map(|id| level.units.troop(id).since)
            }
        }
    }
}

/// The turrets and troops that a units.ron lists. Empty if it does not parse.
pub fn kinds_in(units: &Source) -> Vec<KindName> {
    let Ok(file) = units.parse(|file: &format::Units| file.format) else { return Vec::new() };
    let turrets = file.turret_kinds.0.into_iter().map(|(name, _)| KindName::Turret(name));
    let troops = file.troop_kinds.0.into_iter().map(|(name, _)| KindName::Troop(name));
    turrets.chain(troops).collect()
}

/// Where a level changes `kind` for itself, and what must be written before it can.
pub fn entry(kind: &KindName, level: &Level) -> (Place, Vec<(Place, String)>) {
    // In a file of format 1, a later kind's bare name would mean a kind of the level's own.
    let is_later = kind.since(level) > Some(1);
    let empty = if is_later { format!("(like: {})", quoted(kind.name())) } else { "()".into() };
    (kind.place(), vec![(kind.list(), "{}".into()), (kind.place(), empty)])
}

impl Editor {
    /// A turret also goes on sale.
    pub fn invent(&self, new: &KindName, title: &str, like: &KindName) -> Option<Source> {
        let value = Some(format!("(like: {}, title: {})", quoted(like.name()), quoted(title)));
        let text = self.text.patched(&Patch {
            needs: vec![(new.list(), "{}".into())],
            place: new.place(),
            value,
        })?;
        let (shop, KindName::Turret(name)) = (Place::of("shop"), new) else { return Some(text) };
        text.ensure(&shop, "[]")?.insert(&shop, usize::MAX, &quoted(name))
    }

    /// The pack's `units` with what the level says of `kind`, and the level without it.
    pub fn share(&self, kind: &KindName, units: &Source) -> Option<[Source; 2]> {
        let place = kind.place();
        let units = if units.has(&place) {
            let fields = self.text.fields(&place)?.into_iter().filter(|(name, _)| name != "like");
            fields.into_iter().try_fold(units.clone(), |units, (name, value)| {
                units.set(&place.field(name), &value)
            })?
        } else {
            units.ensure(&kind.list(), "{}")?.set(&place, &self.text.value(&place)?)?
        };
        Some([units, self.text.remove(&place)?])
    }
}

pub fn write_bands(bands: &[Band]) -> String {
    let write = |band: &Band| format!("(to: {}, act: {})", number(band.to), write_act(band.act));
    format!("[{}]", Vec::from_iter(bands.iter().map(write)).join(", "))
}

pub fn write_act(act: Act) -> String {
    match act {
        Act::Blind => "Blind".into(),
        Act::Watch { mark } => format!("Watch(mark: {})", number(mark.seconds())),
        Act::Attack(Weapon { attack, damage, reload, slow, splash }) => {
            format!(
                "{attack:?}(damage: {damage}, reload: {}{})",
                number(reload.seconds()),
                extras(splash, slow)
            )
        }
    }
}

pub fn write_drones(drones: &Drones) -> String {
    let Drones { count, speed, leash, memory, damage, reload, range, shot_speed, slow, splash } =
        *drones;
    let [memory, reload] = [memory, reload].map(|time| number(time.seconds()));
    format!(
        "(count: {count}, speed: {speed}, leash: {leash}, memory: {memory}, damage: {damage}, reload: {reload}, range: {range}, shot_speed: {shot_speed}{})",
        extras(splash, slow)
    )
}

fn extras(splash: f32, slow: Option<Slow>) -> String {
    let splash = (splash > 0.0).then(|| format!(", splash: {splash}"));
    let slow = slow
        .map(|it| format!(", slow: (pace: {}, lasts: {})", it.pace, number(it.lasts.seconds())));
    splash.into_iter().chain(slow).collect()
}

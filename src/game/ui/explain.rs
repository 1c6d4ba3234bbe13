//! Tooltips and descriptions of troops, gates, turrets, lenses and bands, shared by play and the
//! workshop.

use std::sync::Arc;

use crate::{
    game::{
        core::words::{self, elide, format_percent, format_seconds, format_whole},
        ui::{Icon, Tip},
    },
    level::{
        Act, Attack, CharmKind, Fact, Gait, Group, LensEffect, LensKind, Level, Loadout, Material,
        Owner, Ticks, Trait, TroopKind, TurretKind, Wave, Weapon, night::Keeper, text::sanitise,
    },
    sim::core::GiverRecord,
};

/// Maximum number of gates, kinds or bands that a tooltip lists.
const MAX_LISTED: usize = 5;

/// Sums the troop counts of `groups` by `key`, in order of first appearance. Empty groups are
/// skipped.
pub fn totals<'a, K: PartialEq>(
    groups: impl IntoIterator<Item = &'a Group>,
    key: impl Fn(&'a Group) -> K,
) -> Vec<(K, u64)> {
    let mut totals: Vec<(K, u64)> = Vec::new();
    for group in groups.into_iter().filter(|group| group.count > 0) {
        match totals.iter_mut().find(|(other, _)| *other == key(group)) {
            Some((_, count)) => *count += u64::from(group.count),
            None => totals.push((key(group), group.count.into())),
        }
    }
    totals
}

/// Formats named counts as tooltip rows. If there are more than `MAX_LISTED`, the last row sums the
/// rest as "Others".
fn count_rows(mut totals: Vec<(String, u64)>) -> impl Iterator<Item = (String, String)> {
    if totals.len() > MAX_LISTED {
        let rest = totals.drain(MAX_LISTED - 1..).map(|(_, count)| count).sum();
        totals.push(("Others".into(), rest));
    }
    totals.into_iter().map(|(name, count)| (name, format!("×{}", words::format_count(count))))
}

/// Formats the speed of `kind` in `groups`, as in "25", or "25–40" if the groups have different
/// paces.
fn speed(kind: &TroopKind, groups: &[&Group]) -> String {
    let paces = groups.iter().map(|group| group.pace);
    let [slowest, fastest] = [paces.clone().reduce(f32::min), paces.reduce(f32::max)]
        .map(|pace| format_whole(kind.speed * pace.unwrap_or(1.0)));
    if slowest == fastest { slowest } else { format!("{slowest}–{fastest}") }
}

/// Describes how many lives the player loses when a troop of `kind` leaks.
pub fn leak_cost(kind: &TroopKind) -> String {
    match kind.lives {
        0 => "nothing".into(),
        lives if kind.has_trait(&Trait::LeakCostFollowsHealth) => {
            format!("1 to {lives} lives, by its health")
        }
        lives => words::format_lives(lives.into()),
    }
}

/// Builds the tooltip for a kind of troop, with its speed in `groups`. `health_left` is given when
/// the tooltip is for one troop on the field.
pub fn troop(kind: &TroopKind, groups: &[&Group], health_left: Option<u32>) -> Tip {
    let max_health = words::format_count(kind.health.into());
    let health = match health_left {
        Some(left) => format!("{} of {max_health}", words::format_count(left.into())),
        None => max_health,
    };
    Tip::new(&kind.title)
        .paragraph(to_sentence(&kind.description))
        .paragraphs(kind.effects.describe(Owner::Troop))
        .fact("Health", health)
        .fact("Speed", speed(kind, groups))
        .facts(kind.traits.iter().filter_map(Trait::describe))
        .fact("A leak costs", leak_cost(kind))
}

/// Returns the icon, name and short description of a barricade made of `material`.
pub fn barricade(material: Material) -> (Icon, &'static str, &'static str) {
    match material {
        Material::Mirror => (Icon::Mirror, "Mirror", "Sends sight and beams round a corner"),
        _ => (Icon::Barricade, "Barricade", "Steers troops, and hides them"),
    }
}

/// Builds the tooltip that says what a wall of `material` blocks.
pub fn material(material: Material) -> Tip {
    Tip::new(words::capitalised(material.noun())).paragraph(match material {
        Material::Wall => "It blocks troops, sight and shots.",
        Material::Mirror => "It blocks troops. Sight and beams bounce off either face.",
        Material::Glass => "It blocks troops. Sight and shots go through.",
        Material::Hedge => "It blocks sight and shots. Troops walk through.",
    })
}

/// Builds the tooltip for a kind of lens.
pub fn lens(kind: &LensKind) -> Tip {
    Tip::new(&kind.title)
        .paragraph(to_sentence(&kind.description))
        .paragraphs(kind.all_effects().describe(Owner::Turret))
        .facts(lens_facts(kind))
}

/// Builds the tooltip for a kind of charm, with its exact rules.
pub fn charm(kind: &CharmKind) -> Tip {
    Tip::new(&kind.title)
        .paragraph(to_sentence(&kind.description))
        .paragraphs(if kind.description.is_empty() { kind.effects.describe() } else { Vec::new() })
        .facts((!kind.families.is_empty()).then(|| ("Family".into(), families(kind))))
}

/// Names a charm that has had this many `upgrades`, as in "Dread +1".
pub fn charm_name(kind: &CharmKind, upgrades: u8) -> String {
    match upgrades {
        0 => elide(&kind.title, 20),
        _ => format!("{} +{upgrades}", elide(&kind.title, 17)),
    }
}

/// Says what a charm does: its description or, if it has none, its effects.
pub fn charm_summary(kind: &CharmKind) -> String {
    if kind.description.is_empty() {
        kind.effects.describe().join(" ")
    } else {
        to_sentence(&kind.description)
    }
}

/// Names the families of a charm, as in "Dark and Mirror".
pub fn families(kind: &CharmKind) -> String {
    Vec::from_iter(kind.families.iter().take(2).map(ToString::to_string)).join(" and ")
}

/// Builds the tooltip for a keeper.
pub fn keeper(keeper: &Keeper) -> Tip {
    let line = |label: &str, sentence: &str| {
        if sentence.is_empty() { String::new() } else { format!("{label}: {sentence}") }
    };
    Tip::new(&keeper.title)
        .paragraph(line("Has", &keeper.has))
        .paragraph(line("Lacks", &keeper.lacks))
}

/// Says what a charm has earned, as in "1,240 damage, 35 credits". None if it has done nothing yet.
pub fn earnings(record: &GiverRecord) -> Option<String> {
    let parts = [
        (record.damage > 0).then(|| format!("{} damage", words::format_count(record.damage))),
        (record.credits > 0).then(|| words::plural(record.credits as u64, "credit")),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    match record.firings {
        0 => None,
        firings if parts.is_empty() => Some(format!("used {}", words::plural(firings, "time"))),
        _ => Some(parts.join(", ")),
    }
}

/// Returns a row, as (name, value), for each of a lens's own fields that has a number.
pub fn lens_facts(kind: &LensKind) -> impl Iterator<Item = Fact> {
    kind.optics.iter().filter_map(LensEffect::describe)
}

/// Returns a gate's name as plain text, shortened for display.
pub fn gate_name(name: &str) -> String {
    elide(&sanitise(name), 16)
}

/// Builds a gate's tooltip, which lists the troops that enter by it in `wave`, or that head for it
/// if `is_exit`.
pub fn gate(name: &Arc<str>, is_exit: bool, level: &Level, wave: Option<&Wave>) -> Tip {
    let groups = wave.into_iter().flat_map(|wave| &wave.groups).filter(|group| match is_exit {
        true => group.gates.last().is_some_and(|exit| exit.name == *name),
        false => group.from.name == *name,
    });
    let kinds = totals(groups, |group| elide(&level.troop_kind(group).title, 20));
    let (title, role) = match (is_exit, kinds.is_empty()) {
        (true, _) => ("Exit", "A troop that gets here has leaked."),
        (false, false) => ("Gate", "In this wave it sends:"),
        (false, true) => ("Gate", "No troops enter here in this wave."),
    };
    Tip::new(format!("{title}: {}", gate_name(name))).paragraph(role).facts(count_rows(kinds))
}

/// Builds a turret's tooltip, with the cone, bands and drones of `loadout`.
pub fn turret(kind: &TurretKind, loadout: &Loadout) -> Tip {
    let bands = (0..loadout.bands.len().min(MAX_LISTED)).map(|band| band_fact(loadout, band));
    let drones = loadout.drones.map(|drones| ("Drones".into(), drones.count.to_string()));
    Tip::new(&kind.title)
        .paragraph(to_sentence(&kind.description))
        .paragraphs(loadout.relay_share.map(relay_rule))
        .paragraphs(loadout.effects.without_given().describe(Owner::Turret))
        .fact("Cone", format!("{}°", format_whole(loadout.cone)))
        .facts(bands)
        .facts(drones)
}

/// Says how a relay works, given the `share` of its supply that it passes on.
pub fn relay_rule(share: f32) -> String {
    format!(
        "Turrets that have it in sweep and range feed it their spare fire. It fires {} of that at what others see.",
        format_percent(share)
    )
}

/// Returns the tooltip row for the band at `index`: its name and range, and its effect, as in
/// ("Laser to 240", "20 a second").
pub fn band_fact(loadout: &Loadout, index: usize) -> (String, String) {
    let band = loadout.bands[index];
    let effect = match band.act {
        Act::Blind => "too close".into(),
        Act::Watch { mark } if mark.0 == 0 => "only sees".into(),
        Act::Watch { mark } => format!("marks {}", format_seconds(mark)),
        Act::Attack(weapon) if loadout.is_relay() && weapon.damage == 0 => "its supply".into(),
        Act::Attack(weapon) => rate_of_fire(weapon.damage, weapon.reload),
    };
    (format!("{} to {}", band_name(band.act), band.outer_radius.round()), effect)
}

/// Describes a weapon's damage over time, as "30 every 2 s" or, for a quick one, "20 a second".
pub fn rate_of_fire(damage: u32, reload: Ticks) -> String {
    match reload.seconds() {
        seconds if seconds > 0.5 => format!("{damage} every {}", format_seconds(reload)),
        seconds => format!("{} a second", format_whole(damage as f32 / seconds)),
    }
}

/// Returns the name that players see for a band that does `act`.
pub fn band_name(act: Act) -> &'static str {
    match act {
        Act::Blind => "Blind",
        Act::Watch { .. } => "Watch",
        Act::Attack(weapon) => weapon.attack.into(),
    }
}

/// Builds the tooltip for the band at `index` in `loadout`.
pub fn band(loadout: &Loadout, index: usize) -> Tip {
    let band = loadout.bands[index];
    let meaning = match band.act {
        Act::Blind => "Too close: the turret sees nothing here.",
        Act::Watch { mark } if mark.0 == 0 => "The turret sees a troop here, but cannot hurt it.",
        Act::Watch { .. } => "A troop seen here is marked, and idle turrets turn to it.",
        Act::Attack(weapon) => match weapon.attack {
            _ if loadout.is_relay() => {
                "It sees nothing, but fires at what another eye sees or has marked."
            }
            Attack::Laser => "One beam, on the turret's target alone.",
            Attack::Pierce => "A shot hits every troop in line, up to the first wall or rock.",
            Attack::Scorch => "While the target is here, every troop seen here is burnt.",
            Attack::Lob => "It sees nothing here, but shells what another eye sees or has marked.",
        },
    };
    let from = index.checked_sub(1).map_or(0.0, |inner| loadout.bands[inner].outer_radius);
    let damage = band.act.weapon().map(|_| ("Damage".into(), band_fact(loadout, index).1));
    Tip::new(format!("{} band", band_name(band.act)))
        .paragraph(meaning)
        .fact("Distance", format!("{} to {}", format_whole(from), format_whole(band.outer_radius)))
        .facts(damage)
        .facts(band.act.weapon().into_iter().flat_map(side_effects))
}

/// Returns tooltip rows, as (name, value), for a weapon's splash and slowing, if it has them.
pub fn side_effects(Weapon { slow, splash, .. }: Weapon) -> impl Iterator<Item = (String, String)> {
    let slow = slow.map(|slow| {
        format!("{} for {}", format_percent(slow.speed_multiplier), format_seconds(slow.duration))
    });
    let splash = (splash > 0.0).then(|| ("Splash".into(), format_whole(splash)));
    splash.into_iter().chain(slow.map(|slow| ("Slows to".into(), slow)))
}

/// Whether the troops of `group` leak at the end of their route. Wandering troops do not.
pub fn has_exit(level: &Level, group: &Group) -> bool {
    level.troop_kind(group).gait != Gait::Wander
}

/// Turns a description into a sentence, with a capital letter and a full stop.
pub fn to_sentence(description: &str) -> String {
    let full_stop = if description.ends_with(char::is_alphanumeric) { "." } else { "" };
    words::capitalised(description) + full_stop
}

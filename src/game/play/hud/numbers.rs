//! A turret's numbers, and how an upgrade would change them.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            theme,
            words::{self, short},
        },
        ui::{Element, text, widgets::*},
    },
    level::{Act, Attack, Loadout, Ticks},
    sim::turret::Turret,
};

/// Degrees. A sweep under this hardly lets a turret follow its target.
const NARROW: f32 = 15.0;

pub(super) fn numbers(turret: &Turret) -> Vec<Element> {
    let loadout = &turret.loadout;
    let mut lines = Vec::new();
    if loadout.cone < 360.0 {
        lines.push(fact(
            "Sweep, cone",
            format!("{}°, {}°", short(turret.sweep), short(loadout.cone)),
        ));
        lines.extend(turret.longest_gap().map(|gap| {
            fact("Longest gap", if gap > 0.0 { format!("{gap:.1} s") } else { "none".into() })
        }));
        if loadout.is_armed() && loadout.track > 0.0 && turret.sweep < NARROW {
            lines.push(text("It follows a troop only within its sweep, so one that crosses this cone soon gets away.").font(11.0).color(theme::SIGHT).wrap());
        }
    }
    lines.extend(loadout.bands.iter().map(|band| {
        let (name, effect) = match band.act {
            Act::Blind => ("Blind", "sees nothing".into()),
            Act::Watch { mark: Ticks(0) } => ("Watch", "only sees".into()),
            Act::Watch { mark } => ("Watch", format!("marks {} s", short(mark.seconds()))),
            Act::Attack(weapon) if weapon.reload.seconds() > 0.5 => (
                attack_name(weapon.attack),
                format!("{} every {} s", weapon.damage, short(weapon.reload.seconds())),
            ),
            Act::Attack(weapon) => (
                attack_name(weapon.attack),
                format!("{} a second", short(weapon.damage as f32 / weapon.reload.seconds())),
            ),
        };
        fact(format!("{name} to {}", short(band.to)), effect)
    }));
    lines.extend(loadout.drones.into_iter().flat_map(|drones| {
        [
            fact(
                words::several(drones.count.into(), "drone"),
                format!("{} every {} s", drones.damage, short(drones.reload.seconds())),
            ),
            fact(
                "Leash, memory",
                format!("{}, {} s", short(drones.leash), short(drones.memory.seconds())),
            ),
        ]
    }));
    lines
}

fn attack_name(attack: Attack) -> &'static str {
    match attack {
        Attack::Laser => "Laser",
        Attack::Pierce => "Pierce",
        Attack::Scorch => "Scorch",
    }
}

/// Every number that an upgrade can change, as name, value and unit.
fn figures(loadout: &Loadout) -> Vec<(String, String, &'static str)> {
    let mut all = Vec::new();
    let mut add = |name: &str, value: f32, unit| all.push((name.to_owned(), short(value), unit));
    add("cone", loadout.cone, "°");
    add("pan", loadout.pan, "°/s");
    add("track", loadout.track, "°/s");
    for band in &loadout.bands {
        match band.act {
            Act::Blind => add("blind to", band.to, ""),
            Act::Watch { mark } => {
                add("watch to", band.to, "");
                add("mark", mark.seconds(), " s");
            }
            Act::Attack(weapon) => {
                add(&format!("{} to", attack_name(weapon.attack)), band.to, "");
                add(
                    attack_name(weapon.attack),
                    weapon.damage as f32 / weapon.reload.seconds(),
                    " a second",
                );
            }
        }
    }
    if let Some(drones) = loadout.drones {
        add("drones", drones.count as f32, "");
        add("drone damage", drones.damage as f32 / drones.reload.seconds(), " a second");
        add("drone speed", drones.speed, "");
        add("drone range", drones.range, "");
        add("leash", drones.leash, "");
        add("memory", drones.memory.seconds(), " s");
    }
    all
}

/// One line for each number that differs.
pub(super) fn changes(from: &Loadout, to: &Loadout) -> Vec<Element> {
    let (before, after) = (figures(from), figures(to));
    let line = |(name, new, unit): &(String, String, &str)| {
        let old = before.iter().find(|(other, ..)| other == name).map_or("0", |(_, old, _)| old);
        text(format!("{} {old} → {new}{unit}", name.to_lowercase())).font(11.0).quiet()
    };
    after.iter().filter(|figure| !before.contains(figure)).map(line).collect()
}

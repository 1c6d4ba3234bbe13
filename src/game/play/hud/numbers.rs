//! A turret's numbers, and how an upgrade would change them.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            theme,
            words::{self, short},
        },
        session::explain,
        ui::{Element, Tip, row, text, widgets::*},
    },
    level::{Act, Attack, Condition, Loadout},
    sim::turret::Turret,
};

/// Degrees. A sweep under this hardly lets a turret follow its target.
const NARROW: f32 = 15.0;
/// UI pixels. Lines touch, so that a tooltip does not blink between them.
const LINE: f32 = 21.0;

pub(super) fn numbers(turret: &Turret) -> Vec<Element> {
    let loadout = &turret.loadout;
    let mut lines = Vec::new();
    if loadout.cone < 360.0 {
        lines.push(number(
            "Sweep, cone",
            format!("{}°, {}°", short(turret.sweep), short(loadout.cone)),
            "The sweep is how far it pans, which you set. The cone is how wide it sees.",
        ));
        lines.extend(turret.longest_gap().filter(|_| loadout.has_sight()).map(|gap| {
            number(
                "Longest gap",
                if gap > 0.0 { format!("{gap:.1} s") } else { "none".into() },
                "The longest that a spot in its sweep goes unseen while it pans.",
            )
        }));
        // What pierces is rightly fixed down a lane.
        let needs_to_follow = loadout.is_armed() && !loadout.has(Attack::Pierce);
        if needs_to_follow && loadout.track > 0.0 && turret.sweep < NARROW {
            let warning = text("It follows a troop only within its sweep, and this one is narrow.");
            lines.push(warning.small().color(theme::SIGHT).wrap());
        }
    }
    lines.extend((0..loadout.bands.len()).map(|band| {
        let (name, effect) = explain::band_fact(loadout, band);
        let name = row().gap(6.0).with(swatch(loadout.bands[band].act)).with(text(name).quiet());
        spread(name, text(effect).bold()).height(LINE).tip(explain::band(loadout, band))
    }));
    lines.extend(loadout.optics.bonuses.iter().filter_map(|bonus| {
        let Condition::Narrow { from, to } = bonus.when else { return None };
        let factor = format!("×{} damage", short(bonus.factor(turret.narrowness(from, to))));
        Some(number("Focus", factor, "Its lens burns hotter as its sweep narrows."))
    }));
    lines.extend(loadout.drones.into_iter().flat_map(|drones| {
        [
            number(
                &words::several(drones.count.into(), "drone"),
                format!("{} every {} s", drones.damage, short(drones.reload.seconds())),
                "The damage that each one deals. They hunt whatever any turret has seen.",
            ),
            number(
                "Leash, memory",
                format!("{}, {} s", short(drones.leash), short(drones.memory.seconds())),
                "How far drones fly from home, and how long they hunt a troop once it is unseen.",
            ),
        ]
    }));
    lines
}

/// About how a band looks on the field.
fn swatch(act: Act) -> Element {
    let (fill, edge) = match act.weapon().map(|weapon| weapon.attack) {
        Some(Attack::Scorch) => (theme::HEAT, theme::HEAT),
        Some(Attack::Laser) => (theme::SIGHT, theme::SIGHT),
        Some(Attack::Pierce) => (theme::BEAM, theme::BEAM),
        Some(Attack::Lob) => (theme::SURROUND, theme::HEAT),
        None if act == Act::Blind => (theme::SURROUND, theme::WALL_SIDE),
        None => (theme::SURROUND.mix(&theme::SIGHT, 0.25), theme::SIGHT),
    };
    row().fixed().size(10.0, 10.0).round(3.0).fill(fill).outline(edge)
}

/// A line of the inspector, and what it means.
pub(super) fn number(name: &str, value: String, meaning: &str) -> Element {
    fact(name, value).height(LINE).tip(Tip::new(name).says(meaning))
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
                add(&format!("{} to", explain::band_name(band.act)), band.to, "");
                add(
                    explain::band_name(band.act),
                    weapon.damage as f32 / weapon.reload.seconds(),
                    " a second",
                );
                add("splash", weapon.splash, "");
                add("slows by", 100.0 * (1.0 - weapon.slow.map_or(1.0, |slow| slow.pace)), "%");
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

/// Each number that differs, as in "Cone" and "40 → 70°".
pub(super) fn changes(from: &Loadout, to: &Loadout) -> Vec<(String, String)> {
    let (before, after) = (figures(from), figures(to));
    let line = |(name, new, unit): &(String, String, &str)| {
        let old = before.iter().find(|(other, ..)| other == name).map_or("0", |(_, old, _)| old);
        (words::title(name), format!("{old} → {new}{unit}"))
    };
    after.iter().filter(|figure| !before.contains(figure)).map(line).collect()
}

//! A turret's stats in the inspector, and how an upgrade would change them.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            theme,
            words::{self, format_decimal},
        },
        ui::{Element, Tip, explain, row, text, widgets::*},
    },
    level::{Act, Attack, Condition, Loadout, Slow},
    sim::turret::Turret,
};

/// A sweep below this many degrees gets a warning, since the turret can hardly follow its target.
const NARROW: f32 = 15.0;
/// Height of a line of stats, in UI pixels. Lines touch, so that the tooltip does not flicker as
/// the pointer moves between them.
const LINE: f32 = 21.0;

/// Builds the inspector's lines of stats for a turret: its sweep, bands, lens focus and drones.
pub(super) fn numbers(turret: &Turret) -> Vec<Element> {
    let loadout = &turret.loadout;
    let mut lines = Vec::new();
    if loadout.cone < 360.0 {
        lines.push(number(
            "Sweep, cone",
            format!("{}°, {}°", format_decimal(turret.sweep), format_decimal(loadout.cone)),
            "The sweep is how far it pans, which you set. The cone is how wide it sees.",
        ));
        lines.extend(turret.longest_gap().filter(|_| loadout.has_sight()).map(|gap| {
            number(
                "Longest gap",
                if gap > 0.0 { format!("{gap:.1} s") } else { "none".into() },
                "The longest that a spot in its sweep goes unseen while it pans.",
            )
        }));
        // A piercing turret is meant to be fixed down a lane, so it gets no warning.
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
    lines.extend(loadout.bonuses().filter_map(|bonus| {
        let Condition::Narrow { .. } = bonus.when else { return None };
        let factor = format!(
            "×{} damage",
            format_decimal(bonus.multiplier_when_met(turret.sweep, loadout.cone))
        );
        Some(number("Focus", factor, "Its lens burns hotter as its sweep narrows."))
    }));
    lines.extend(loadout.drones.into_iter().flat_map(|drones| {
        [
            number(
                &words::plural(drones.count.into(), "drone"),
                format!("{} every {} s", drones.damage, format_decimal(drones.reload.seconds())),
                "The damage that each one deals. They hunt whatever any turret has seen.",
            ),
            number(
                "Leash, memory",
                format!(
                    "{}, {} s",
                    format_decimal(drones.leash),
                    format_decimal(drones.memory.seconds())
                ),
                "How far drones fly from home, and how long they hunt a troop once it is unseen.",
            ),
        ]
    }));
    lines
}

/// Builds a small square in roughly the colours that a band with this `act` has on the field.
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

/// Builds one line of the inspector: a name and a value, with `meaning` as its tooltip.
pub(super) fn number(name: &str, value: String, meaning: &str) -> Element {
    fact(name, value).height(LINE).tip(Tip::new(name).says(meaning))
}

/// One of a turret's stats, formatted so that it can be compared with an upgrade's.
struct Figure {
    name: String,
    /// Number of earlier stats with the same name. For example, several bands may each have a
    /// splash.
    repeat: usize,
    value: String,
    unit: &'static str,
}

/// Returns every stat of `loadout` that an upgrade can change.
fn figures(loadout: &Loadout) -> Vec<Figure> {
    let mut all = Vec::<Figure>::new();
    let mut add = |name: &str, value: f32, unit| {
        let repeat = all.iter().filter(|other| other.name == name).count();
        all.push(Figure { name: name.into(), repeat, value: format_decimal(value), unit });
    };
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
                let name = explain::band_name(band.act);
                add(&format!("{name} splash"), weapon.splash, "");
                add(&format!("{name} slow"), slowing(weapon.slow), "%");
            }
        }
    }
    if let Some(drones) = loadout.drones {
        add("drones", drones.count as f32, "");
        add("drone damage", drones.damage as f32 / drones.reload.seconds(), " a second");
        add("drone speed", drones.speed, "");
        add("drone range", drones.range, "");
        add("drone splash", drones.splash, "");
        add("drone slow", slowing(drones.slow), "%");
        add("leash", drones.leash, "");
        add("memory", drones.memory.seconds(), " s");
    }
    all
}

/// The percentage of a troop's speed that `slow` takes away.
fn slowing(slow: Option<Slow>) -> f32 {
    slow.map_or(0.0, |slow| 100.0 * (1.0 - slow.pace))
}

/// Returns the name and the change of each stat that differs, such as "Cone" and "40 → 70°". Stats
/// that would be lost altogether come first, since a card has room for only a few.
pub(super) fn changes(from: &Loadout, to: &Loadout) -> Vec<(String, String)> {
    let (before, after) = (figures(from), figures(to));
    let value_in = |figures: &[Figure], wanted: &Figure| {
        let same =
            |figure: &&Figure| (&figure.name, figure.repeat) == (&wanted.name, wanted.repeat);
        figures.iter().find(same).map_or("0".into(), |figure| figure.value.clone())
    };
    let lost = before.iter().filter(|figure| value_in(&after, figure) == "0");
    let kept = after.iter().filter(|figure| figure.value != "0");
    let line = |figure: &Figure| {
        let (old, new) = (value_in(&before, figure), value_in(&after, figure));
        (old != new).then(|| (words::title(&figure.name), format!("{old} → {new}{}", figure.unit)))
    };
    lost.chain(kept).filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    #[test]
    fn a_card_says_first_what_an_upgrade_takes_away() {
        let level = Level::parse(
            r#"(size: (9, 9), waves: [], turret_kinds: {"brine": (
                bands: [(to: 70, act: Scorch(damage: 1, reload: 1)), (to: 240, act: Laser(damage: 2, reload: 1, splash: 40))],
                upgrades: [(name: "Hot", cost: 1, cone: 28, bands: [(to: 240, act: Laser(damage: 3, reload: 1))])])})"#,
        );
        let kind = level.unwrap().units.turrets["brine"].clone();
        let changes = changes(&kind.loadout, &kind.loadout.upgraded(&kind.upgrades[0].effects));
        assert_eq!(
            Vec::from_iter(changes.iter().map(|(name, change)| format!("{name} {change}"))),
            [
                "Scorch to 70 → 0",
                "Scorch 1 → 0 a second",
                "Laser splash 40 → 0",
                "Cone 40 → 28°",
                "Laser 2 → 3 a second"
            ]
        );
    }
}

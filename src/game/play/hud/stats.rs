//! A turret's stats on its card, and how an upgrade would change them.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            theme,
            words::{self, format_seconds, format_whole},
        },
        ui::{Element, Tip, explain, row, text, widgets::*},
    },
    level::{Act, Attack, Loadout, Slow, Ticks},
    sim::turret::Turret,
};

/// Height of a line of stats, in UI pixels. Lines touch, so that the tooltip does not flicker as
/// the pointer moves between them.
const LINE_HEIGHT: f32 = 19.0;

/// Builds the card's lines of stats for a turret: its sweep, bands and drones.
pub(super) fn stat_lines(turret: &Turret) -> Vec<Element> {
    let loadout = &turret.loadout;
    let mut lines = Vec::new();
    if loadout.cone < 360.0 {
        lines.push(stat_line(
            "Sweep, cone",
            format!("{}°, {}°", format_whole(turret.sweep), format_whole(loadout.cone)),
            "The sweep is how far it pans, which you set. The cone is how wide it sees.",
        ));
        lines.extend(turret.longest_unseen_seconds().filter(|_| loadout.has_sight()).map(|gap| {
            stat_line(
                "Longest gap",
                if gap > 0.0 { format_seconds(Ticks::from_seconds(gap)) } else { "none".into() },
                "The longest that a spot in its sweep goes unseen while it pans.",
            )
        }));
    }
    lines.extend((0..loadout.bands.len()).map(|band| {
        let (name, effect) = explain::band_fact(loadout, band);
        let name = row().gap(6.0).with(band_swatch(loadout.bands[band].act)).with(text(name).dim());
        space_between(name, text(effect).bold())
            .height(LINE_HEIGHT)
            .tip(explain::band(loadout, band))
    }));
    lines.extend(loadout.drones.into_iter().flat_map(|drones| {
        [
            stat_line(
                &words::plural(drones.count.into(), "drone"),
                explain::rate_of_fire(drones.damage, drones.reload),
                "The damage that each one deals. They hunt whatever any turret has seen.",
            ),
            stat_line(
                "Leash, memory",
                format!(
                    "{}, {}",
                    format_whole(drones.leash_distance),
                    format_seconds(drones.memory_duration)
                ),
                "How far drones fly from home, and how long they hunt a troop once it is unseen.",
            ),
        ]
    }));
    lines
}

/// Builds a small square in roughly the colours that a band with this `act` has on the field.
fn band_swatch(act: Act) -> Element {
    let (fill, edge) = match act.weapon().map(|weapon| weapon.attack) {
        Some(Attack::Scorch) => (theme::HEAT, theme::HEAT),
        Some(Attack::Laser) => (theme::SIGHT, theme::SIGHT),
        Some(Attack::Pierce) => (theme::BEAM, theme::BEAM),
        Some(Attack::Lob) => (theme::BACKDROP, theme::HEAT),
        None if act == Act::Blind => (theme::BACKDROP, theme::WALL_SIDE),
        None => (theme::BACKDROP.mix(&theme::SIGHT, 0.25), theme::SIGHT),
    };
    row().no_shrink().size(10.0, 10.0).rounded(3.0).fill(fill).outline(edge)
}

/// Builds one line of the card: a name and a value, with `description` as its tooltip.
pub(super) fn stat_line(name: &str, value: String, description: &str) -> Element {
    fact_row(name, value).height(LINE_HEIGHT).tip(Tip::new(name).paragraph(description))
}

/// One of a turret's stats, formatted so that it can be compared with an upgrade's.
struct Stat {
    name: String,
    /// Number of earlier stats with the same name. For example, several bands may each have a
    /// splash.
    occurrence: usize,
    /// The number as it is displayed, without its unit.
    value: String,
    /// The suffix shown after the value, such as "°/s" or " s". It may be empty.
    unit: &'static str,
}

/// Returns every stat of `loadout` that an upgrade can change.
fn loadout_stats(loadout: &Loadout) -> Vec<Stat> {
    let mut stats = Vec::<Stat>::new();
    let mut add = |name: &str, value: f32, unit| {
        let occurrence = stats.iter().filter(|other| other.name == name).count();
        stats.push(Stat { name: name.into(), occurrence, value: format_whole(value), unit });
    };
    add("cone", loadout.cone, "°");
    add("pan", loadout.pan_speed, "°/s");
    add("track", loadout.track_speed, "°/s");
    for band in &loadout.bands {
        match band.act {
            Act::Blind => add("blind to", band.outer_radius, ""),
            Act::Watch { mark } => {
                add("watch to", band.outer_radius, "");
                add("mark", mark.seconds(), " s");
            }
            Act::Attack(weapon) => {
                add(&format!("{} to", explain::band_name(band.act)), band.outer_radius, "");
                add(
                    explain::band_name(band.act),
                    weapon.damage as f32 / weapon.reload.seconds(),
                    " a second",
                );
                let name = explain::band_name(band.act);
                add(&format!("{name} splash"), weapon.splash, "");
                add(&format!("{name} slow"), slow_percent(weapon.slow), "%");
            }
        }
    }
    if let Some(drones) = loadout.drones {
        add("drones", drones.count as f32, "");
        add("drone damage", drones.damage as f32 / drones.reload.seconds(), " a second");
        add("drone speed", drones.speed, "");
        add("drone range", drones.range, "");
        add("drone splash", drones.splash, "");
        add("drone slow", slow_percent(drones.slow), "%");
        add("leash", drones.leash_distance, "");
        add("memory", drones.memory_duration.seconds(), " s");
    }
    stats
}

/// The percentage of a troop's speed that `slow` takes away.
fn slow_percent(slow: Option<Slow>) -> f32 {
    slow.map_or(0.0, |slow| 100.0 * (1.0 - slow.speed_multiplier))
}

/// Returns the name and the change of each stat that differs, such as "Cone" and "40 → 70°". Stats
/// that would be lost altogether come first, since a tooltip has room for only a few.
pub(super) fn stat_changes(from: &Loadout, to: &Loadout) -> Vec<(String, String)> {
    let (before, after) = (loadout_stats(from), loadout_stats(to));
    let value_in = |stats: &[Stat], wanted: &Stat| {
        let is_same_stat =
            |stat: &&Stat| (&stat.name, stat.occurrence) == (&wanted.name, wanted.occurrence);
        stats.iter().find(is_same_stat).map_or("0".into(), |stat| stat.value.clone())
    };
    let lost = before.iter().filter(|stat| value_in(&after, stat) == "0");
    let kept = after.iter().filter(|stat| stat.value != "0");
    let line = |stat: &Stat| {
        let (old, new) = (value_in(&before, stat), value_in(&after, stat));
        (old != new)
            .then(|| (words::capitalised(&stat.name), format!("{old} → {new}{}", stat.unit)))
    };
    lost.chain(kept).filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    #[test]
    fn lost_stats_are_listed_before_other_upgrade_changes() {
        let level = Level::parse(
            r#"(size: (9, 9), waves: [], turret_kinds: {"brine": (
                bands: [(to: 70, act: Scorch(damage: 1, reload: 1)), (to: 240, act: Laser(damage: 2, reload: 1, splash: 40))],
                upgrades: [(name: "Hot", cost: 1, cone: 28, bands: [(to: 240, act: Laser(damage: 3, reload: 1))])])})"#,
        );
        let kind = level.unwrap().units.turrets["brine"].clone();
        let changes =
            stat_changes(&kind.loadout, &kind.loadout.upgraded(&kind.upgrades[0].effects));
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

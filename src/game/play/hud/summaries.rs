//! One-line summaries of a turret and of an upgrade, made from their numbers.

use crate::{
    game::{
        core::words::{self, elide},
        ui::explain::{rate_of_fire, relay_rule, to_sentence},
    },
    level::{Act, Attack, Effects, Loadout, Owner, Slow, TurretKind},
    sim::turret::Turret,
};

/// Says in one line what a turret does. The line is made from its numbers, so it is true of any
/// kind.
pub(super) fn turret_summary(kind: &TurretKind, loadout: &Loadout) -> String {
    let attack = |lead: String, splash: f32, slow: Option<Slow>| {
        let extras = [(splash > 0.0, ", with splash"), (slow.is_some(), ", and slows")];
        extras.into_iter().filter(|extra| extra.0).fold(lead, |line, extra| line + extra.1)
    };
    let weapons = loadout.weapons().last().map(|main| {
        if let Some(share) = loadout.relay_share {
            return relay_rule(share).trim_end_matches('.').into();
        }
        if loadout.is_harmless {
            return "Does no damage by itself".into();
        }
        let reload = loadout.fixed_reload_change.apply_to_time(main.reload);
        let rate = rate_of_fire(main.damage, reload).replacen(' ', " damage ", 1);
        let rate = if loadout.needs_mirror() { rate + ", only by a mirror" } else { rate };
        let lead = match main.attack {
            Attack::Laser => rate,
            Attack::Pierce => format!("{rate}, to all in a line"),
            Attack::Scorch => format!("{rate}, to all that it sees"),
            Attack::Lob => format!("{rate}, to what others see"),
        };
        let splash = loadout.weapons().map(|weapon| weapon.splash).fold(0.0, f32::max);
        attack(lead, splash, loadout.weapons().find_map(|weapon| weapon.slow))
    });
    let drones = loadout.drones.map(|drones| {
        let lead =
            format!("Sends {} after what others see", words::plural(drones.count.into(), "drone"));
        attack(lead, drones.splash, drones.slow)
    });
    let marks = loadout.bands.iter().any(|band| band.act.mark_duration().0 > 0);
    let marks = marks.then(|| "Marks what it sees, so that other turrets turn to it".into());
    match Vec::from_iter(weapons.into_iter().chain(drones).chain(marks)).join(". ") {
        summary if summary.is_empty() => to_sentence(&elide(&kind.description, 80)),
        summary => summary + ".",
    }
}

/// Says what a turret's effects do, apart from those of its lenses, which have entries of their
/// own.
pub(super) fn effects_summary(turret: &Turret) -> Option<String> {
    let mut of_lenses = Effects::default();
    turret.lenses.iter().for_each(|lens| of_lenses.extend(&lens.all_effects()));
    let sentences = added_effects(&of_lenses, &turret.loadout.effects.without_given());
    (!sentences.is_empty()).then(|| elide(&sentences.join(" "), 200))
}

/// Says in a few words how an upgrade changes a turret, as in "+50% damage, narrower cone".
pub(super) fn upgrade_summary(before: &Loadout, after: &Loadout) -> String {
    let damage = |loadout: &Loadout| {
        let weapon = loadout.weapons().last().map(|weapon| (weapon.damage, weapon.reload));
        let drones = loadout
            .drones
            .map(|drones| (drones.damage.saturating_mul(drones.count), drones.reload));
        weapon
            .into_iter()
            .chain(drones)
            .map(|(damage, reload)| damage as f32 / reload.seconds())
            .sum()
    };
    let splash = |loadout: &Loadout| {
        let drones = loadout.drones.map(|drones| drones.splash);
        loadout.weapons().map(|weapon| weapon.splash).chain(drones).fold(0.0, f32::max)
    };
    let mark = |loadout: &Loadout| {
        loadout.bands.iter().map(|band| band.act.mark_duration().seconds()).fold(0.0, f32::max)
    };
    let blind_radius = |loadout: &Loadout| {
        loadout
            .bands
            .first()
            .filter(|band| band.act == Act::Blind)
            .map_or(0.0, |band| band.outer_radius)
    };
    let leash = |loadout: &Loadout| loadout.drones.map_or(0.0, |drones| drones.leash_distance);
    let memory =
        |loadout: &Loadout| loadout.drones.map_or(0.0, |drones| drones.memory_duration.seconds());
    let measures: [(&dyn Fn(&Loadout) -> f32, &str, &str); 9] = [
        (&blind_radius, "larger blind spot", "smaller blind spot"),
        (&Loadout::useful_range, "longer range", "shorter range"),
        (&splash, "more splash", "less splash"),
        (&|loadout| -loadout.min_speed_multiplier(), "slows more", "slows less"),
        (&|loadout| loadout.cone, "wider cone", "narrower cone"),
        (&|loadout| loadout.pan_speed + loadout.track_speed, "turns faster", "turns slower"),
        (&mark, "longer marks", "shorter marks"),
        (&leash, "drones fly further", "drones stay nearer"),
        (&memory, "drones hunt longer", "drones give up sooner"),
    ];
    let [old, new]: [f32; 2] = [before, after].map(damage);
    let damage = (old != new).then(|| match old > 0.0 {
        true => format!("{} damage", words::format_change(new / old)),
        false => "gains a weapon".into(),
    });
    let changes = measures.into_iter().filter(|(measure, ..)| measure(before) != measure(after));
    let changes = changes.map(|(measure, more, less)| {
        if measure(after) > measure(before) { more } else { less }.into()
    });
    match Vec::from_iter(damage.into_iter().chain(changes).take(3)).join(", ") {
        summary if summary.is_empty() && before.effects != after.effects => {
            elide(&added_effects(&before.effects, &after.effects).join(" "), 100)
        }
        summary if summary.is_empty() => "Point here to see what changes".into(),
        summary => words::capitalised(&summary),
    }
}

/// Returns a sentence for each of a turret's effects that is in `after` and not in `before`.
pub(super) fn added_effects(before: &Effects, after: &Effects) -> Vec<String> {
    let mut sentences = after.describe(Owner::Turret);
    for old in before.describe(Owner::Turret) {
        if let Some(index) = sentences.iter().position(|sentence| *sentence == old) {
            sentences.remove(index);
        }
    }
    sentences
}

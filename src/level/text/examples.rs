//! Examples of how each bracketed value is written, for the help in error messages.

/// Pairs of advice and an example. Each example begins with the name of its field or enum variant.
const EXAMPLES: &[(&str, &str)] = &[
    ("write the width and the height", "size: (1040, 600)"),
    ("write a list of names", r#"shop: ["sentry", "lance"]"#),
    (
        "give each wall square brackets of its own, round its points",
        "walls: [[(200, 140), (280, 180)]]",
    ),
    (LINES_ADVICE, "mirrors: [[(200, 140), (280, 180)]]"),
    (LINES_ADVICE, "glass: [[(200, 140), (280, 180)]]"),
    (LINES_ADVICE, "hedges: [[(200, 140), (280, 180)]]"),
    ("write a list of names", r#"lenses: ["prism", "janus"]"#),
    ("write a list of rocks", "rocks: [(at: (680, 330), radius: 24)]"),
    ("write a list of fields", "rock_fields: [(area: [(750, 100), (1000, 500)], count: 8)]"),
    ("write a list of rivers", "rivers: [(area: [(0, 200), (1040, 250)])]"),
    ("write a list of terraces", "terraces: [(area: [(320, 70), (410, 140)])]"),
    ("write a list of corners", "area: [(0, 200), (1040, 250)]"),
    ("write a list of points", "line: [(0, 200), (500, 280), (1040, 220)]"),
    ("write a list of lessons", r#"lessons: [(title: "Range")]"#),
    ("write x and y", "at: (450, 80)"),
    ("write the smallest and the largest", "radius: (5, 25)"),
    ("give each gate a list of one or two points", r#"gates: {"ford": [(520, 225)]}"#),
    ("write a list of turrets", r#"turrets: [(kind: "sentry", at: (450, 80))]"#),
    ("write a list of waves", r#"waves: [(groups: [(troop: "runner")])]"#),
    ("write a list of groups", r#"groups: [(troop: "runner", count: 6)]"#),
    ("write a list of gates", r#"via: ["ford"]"#),
    ("write each kind after its name", r#"turret_kinds: {"sentry": (cone: 60)}"#),
    ("write each kind after its name", r#"troop_kinds: {"mite": (speed: 70)}"#),
    ("write each kind after its name", r#"lens_kinds: {"prism": (cost: 50)}"#),
    ("write each kind after its name", r#"charm_kinds: {"dread": (cost: 50)}"#),
    ("write a list of names", r#"charms: ["dread", "blink"]"#),
    ("write a list of bonuses", "bonuses: [(times: 2, when: Held(seconds: 3))]"),
    ("write a list of bands", "bands: [(to: 240, act: Laser(damage: 2, reload: 0.1))]"),
    ("write a list of upgrades", r#"upgrades: [(name: "Wide lens", cost: 40, cone: 70)]"#),
    (NAMED_ADVICE, "drones: (count: 3)"),
    (NAMED_ADVICE, "eyes: (range: 120)"),
    (NAMED_ADVICE, "barricade: (cost: 40, length: 80)"),
    (NAMED_ADVICE, "mirror: (cost: 50, length: 70)"),
    (NAMED_ADVICE, "flare: (range: 110, lasts: 5, pace: 0.5)"),
    (NAMED_ADVICE, "slow: (pace: 0.5, lasts: 1)"),
    (NAMED_ADVICE, "fork: (count: 2, share: 0.5)"),
    (NAMED_ADVICE, "smoke: (radius: 45, lasts: 6)"),
    (NAMED_ADVICE, r#"splits: (troop: "mite", count: 6)"#),
    (NAMED_ADVICE, "heals: (radius: 70, amount: 4, every: 0.5)"),
    (NAMED_ADVICE, r#"summons: (troop: "mite", count: 8, every: 4, times: 10)"#),
    (NAMED_ADVICE, "Narrow(from: 150, to: 50)"),
    (NAMED_ADVICE, "Held(seconds: 3)"),
    (NAMED_ADVICE, "Emerged(seconds: 1)"),
    (NAMED_ADVICE, "Flanked(degrees: 90)"),
    (NAMED_ADVICE, "SeenBy(eyes: 2)"),
    (NAMED_ADVICE, r#"Kind(name: "mite")"#),
    (NAMED_ADVICE, "Below(health: 0.5)"),
    (NAMED_ADVICE, "Unhurt(seconds: 2)"),
    (NAMED_ADVICE, "Uses(weapon: Lob)"),
    (NAMED_ADVICE, "Lit(below: 0.2)"),
    (NAMED_ADVICE, "NearTurret(within: 100)"),
    (NAMED_ADVICE, r#"Counted(name: "kills", at_least: 5)"#),
    (NAMED_ADVICE, "Every(seconds: 2)"),
    (NAMED_ADVICE, "Damage(amount: 5)"),
    (NAMED_ADVICE, "Burn(damage: 3, lasts: 4)"),
    (NAMED_ADVICE, "Slow(pace: 0.5, lasts: 1)"),
    (NAMED_ADVICE, "Stun(lasts: 1)"),
    (NAMED_ADVICE, "Push(distance: 30)"),
    (NAMED_ADVICE, "Mark(lasts: 2)"),
    (NAMED_ADVICE, "Heal(amount: 5)"),
    (NAMED_ADVICE, "Shield(amount: 5, up_to: 30)"),
    (NAMED_ADVICE, "Apply(change: Speed, times: 2, lasts: 3)"),
    (NAMED_ADVICE, r#"Spawn(troop: "mite", count: 3)"#),
    (NAMED_ADVICE, r#"Become(troop: "runner")"#),
    (NAMED_ADVICE, "Pay(credits: 5)"),
    (NAMED_ADVICE, "Light(range: 80, lasts: 2)"),
    (NAMED_ADVICE, "Break(within: 5)"),
    (NAMED_ADVICE, r#"Count(name: "kills")"#),
    (NAMED_ADVICE, r#"Reset(name: "kills")"#),
    (NAMED_ADVICE, "Troops(within: 60)"),
    (NAMED_ADVICE, "Chain(count: 3, within: 70)"),
    (NAMED_ADVICE, "Turrets(within: 100)"),
    (NAMED_ADVICE, r#"Counter(name: "kills")"#),
    (NAMED_ADVICE, "Turret(within: 100)"),
    ("write a list of effects", "effects: [(on: Hit, do: [Mark(lasts: 2)])]"),
    ("write a list of actions", "do: [Mark(lasts: 2)]"),
    ("write a list of conditions", "when: [Marked]"),
    ("write a list of conditions", "unless: [Boss]"),
    ("write a list", "immune: [Stun, Push]"),
    ("write a list of walls", "timed_walls: [(line: [(200, 140), (280, 180)], last_wave: 3)]"),
    (NAMED_ADVICE, "Lob(damage: 14, reload: 2, splash: 45)"),
    (NAMED_ADVICE, "Wedge(side: 20, back: 15)"),
    (NAMED_ADVICE, "Watch(mark: 1.5)"),
    (NAMED_ADVICE, "Laser(damage: 2, reload: 0.1)"),
    (NAMED_ADVICE, "Pierce(damage: 30, reload: 2)"),
    (NAMED_ADVICE, "Scorch(damage: 4, reload: 0.25)"),
    (NAMED_ADVICE, r#"night: (entrances: [(from: "top", to: "bottom")])"#),
    ("write a list of entrances", r#"entrances: [(from: "top", to: "bottom")]"#),
    ("write a list of ranks", "ranks: [(budget: 1, cunning: 0.5, rewinds: 3)]"),
    ("write a list of names", r#"bosses: ["warden"]"#),
    ("write a list of bargains", r#"bargains: [(name: "Haste", credits: 200, pace: 1.1)]"#),
    (NAMED_ADVICE, r#"escort: (troop: "lure", one_for: 10)"#),
    (NAMED_ADVICE, r#"joins: (troop: "wasp", count: 4)"#),
    ("write a list of orders", "orders: [(wave: 1, order: Start)]"),
    (NAMED_ADVICE, r#"Build(kind: "sentry", at: (450, 80))"#),
    (NAMED_ADVICE, "Aim(turret: 0, facing: 55, sweep: 30)"),
    (NAMED_ADVICE, "Priority(turret: 0, priority: First)"),
    (NAMED_ADVICE, r#"Upgrade(turret: 0, upgrade: "Hot beam")"#),
    (NAMED_ADVICE, "Sell(turret: 1)"),
    (NAMED_ADVICE, "Barricade(at: (302, 345), angle: 0)"),
    (NAMED_ADVICE, "Mirror(at: (302, 345), angle: 45)"),
    (NAMED_ADVICE, r#"Fit(turret: 0, lens: "prism")"#),
    (NAMED_ADVICE, "Flare(at: (450, 300))"),
    (NAMED_ADVICE, "Dismantle(barricade: 0)"),
    (NAMED_ADVICE, r#"AddTroop(kind: "mite")"#),
    (NAMED_ADVICE, "AddDrone(turret: 0)"),
    (NAMED_ADVICE, "Pick(offer: 0)"),
    (NAMED_ADVICE, "Hold(offer: 0)"),
    (NAMED_ADVICE, r#"SellCharm(charm: "dread")"#),
    (NAMED_ADVICE, r#"UpgradeCharm(charm: "dread")"#),
    (NAMED_ADVICE, r#"Unfit(turret: 0, lens: "prism")"#),
];

/// The advice for a field that holds a list of polylines, such as `walls`.
const LINES_ADVICE: &str = "give each line square brackets of its own, round its points";
/// The advice for a value whose fields must be written with their names.
const NAMED_ADVICE: &str = "write each value after its name";

/// Returns advice and an example for the field or enum variant called `name`, if there is one.
pub(super) fn how_to_write(name: &str) -> Option<String> {
    let is_for_name = |example: &str| example.split([':', '(']).next() == Some(name);
    let (advice, example) = EXAMPLES.iter().find(|(_, example)| is_for_name(example))?;
    Some(format!("{advice}, as in `{example}`"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{format::Level, text::Source};

    #[test]
    fn every_example_for_a_level_parses_where_it_belongs() {
        let templates = [
            "size: (9, 9), waves: [], §",
            "waves: [], §",
            "size: (9, 9), §",
            "size: (9, 9), waves: [(§)]",
            "size: (9, 9), night: (§)",
            "size: (9, 9), night: (waves: [(budget: 1, §)])",
            r#"size: (9, 9), night: (groups: {"a": (§)})"#,
            r#"size: (9, 9), night: (bargains: [(name: "a", credits: 1, §)])"#,
            "size: (9, 9), waves: [], rivers: [(§)]",
            "size: (9, 9), waves: [], rocks: [(radius: 1, §)]",
            "size: (9, 9), waves: [], rock_fields: [(area: [], count: 1, §)]",
            r#"size: (9, 9), waves: [(groups: [(troop: "a", §)])]"#,
            r#"size: (9, 9), waves: [(groups: [(troop: "a", formation: §)])]"#,
            r#"size: (9, 9), waves: [], troop_kinds: {"a": (§)}"#,
            r#"size: (9, 9), waves: [], lens_kinds: {"a": (§)}"#,
            r#"size: (9, 9), waves: [], lens_kinds: {"a": (bonuses: [(times: 1, when: §)])}"#,
            r#"size: (9, 9), waves: [], turret_kinds: {"a": (§)}"#,
            r#"size: (9, 9), waves: [], lens_kinds: {"a": (effects: [(§)])}"#,
            r#"size: (9, 9), waves: [], lens_kinds: {"a": (effects: [(on: §)])}"#,
            r#"size: (9, 9), waves: [], lens_kinds: {"a": (effects: [(do: [§])])}"#,
            r#"size: (9, 9), waves: [], lens_kinds: {"a": (effects: [(to: §)])}"#,
            r#"size: (9, 9), waves: [], lens_kinds: {"a": (effects: [(per: §)])}"#,
            r#"size: (9, 9), waves: [], turret_kinds: {"a": (bands: [(to: 1, act: §)])}"#,
        ];
        for (_, example) in
            EXAMPLES.iter().take_while(|(_, example)| !example.starts_with("orders"))
        {
            let parses = |place: &&str| {
                let text = format!("({})", place.replace('§', example));
                Source::new("", &text).parse(|_: &Level| None).is_ok()
            };
            assert!(templates.iter().any(parses), "{example}");
        }
    }
}

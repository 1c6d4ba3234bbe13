//! The Kinds page, which edits the stats of a turret or troop kind for this level.

use strum::VariantArray;

use super::{
    data::WorkshopData,
    effects,
    form::{Choice, Form, find_choice, labelled_row, row_with_tip, troop_choices, turret_choices},
    parts::{button_row, note},
};
use crate::{
    game::{
        ui::{Element, explain, text_field, widgets::*},
        workshop::{
            edits::{
                KindName,
                kinds::{format_act, format_bands, format_drones, override_place},
            },
            kinds::{CreateKind, MoveKindToPack, SelectKind},
        },
    },
    level::{Act, Attack, Band, Gait, Rgb, TroopKind, TurretKind, Weapon, text::Place},
};

/// The colours offered for a kind, each as a name and a hex code.
const COLORS: [(&str, &str); 8] = [
    ("Cyan", "#5CE1E6"),
    ("Ice", "#8FD8FF"),
    ("Green", "#9BE564"),
    ("Gold", "#FFC857"),
    ("Orange", "#FF8A3D"),
    ("Pink", "#FF5D8F"),
    ("Violet", "#C08BFF"),
    ("White", "#E8EDF7"),
];

/// Builds the sections of the Kinds page for the selected kind.
pub fn build_page(workshop: &WorkshopData, is_in_pack: bool) -> Vec<Element> {
    let (kind, units) = (&workshop.view.kind, &workshop.document.last_valid_level.units);
    let (place, needs) = override_place(kind, &workshop.document.last_valid_level);
    let form = Form::new(&workshop.view, place).with_needs(needs);
    let fields = match kind {
        KindName::Turret(name) => units.turrets.get(name).map(|kind| turret_sections(&form, kind)),
        KindName::Troop(name) => {
            units.troop_named(name).map(|id| troop_sections(&form, units.troop(id)))
        }
    };
    let is_defined_in_level = workshop.document.file.as_ref().is_some_and(|file| match kind {
        KindName::Turret(name) => {
            file.turret_kinds.0.iter().any(|definition| definition.0 == *name)
        }
        KindName::Troop(name) => file.troop_kinds.0.iter().any(|definition| definition.0 == *name),
    });
    let move_to_pack = button_with_tip(
        "Give to pack",
        MoveKindToPack,
        "Writes it in the pack's units.ron, for all of its levels.",
    );
    let remove =
        button_with_tip("Remove", form.patch(None), "Removes this level's definition of the kind.");
    let buttons = is_defined_in_level
        .then(|| button_row(is_in_pack.then_some(move_to_pack).into_iter().chain([remove])));
    let name = text_field("new kind", "", CreateKind);
    let header = section()
        .with(kind_dropdown(workshop))
        .with(row_with_tip(
            "New kind",
            "Type a name, for a new kind that starts as a copy of this one.",
            name,
        ))
        .with(note(if is_defined_in_level {
            "This level has its own version."
        } else if workshop.document.pack_kinds.contains(kind) {
            "It belongs to the pack. A change here applies only to this level, until you give it to the pack."
        } else {
            "Changes apply only to this level."
        }))
        .with_all(buttons);
    [header]
        .into_iter()
        .chain(fields.into_iter().flatten())
        .chain(effects::build_section(workshop, &form))
        .collect()
}

/// Builds the dropdown that selects which kind the page shows.
fn kind_dropdown(workshop: &WorkshopData) -> Element {
    let units = &workshop.document.last_valid_level.units;
    let turrets = units.turrets.keys().map(|name| KindName::Turret(name.clone()));
    let kinds = turrets.chain(units.troops.iter().map(|kind| KindName::Troop(kind.name.clone())));
    let choice = |kind: &KindName| match kind {
        KindName::Turret(name) => find_choice(name, turret_choices(workshop)),
        KindName::Troop(name) => find_choice(name, troop_choices(workshop)),
    };
    let chips = kinds.map(|kind| {
        choice(&kind).chip(SelectKind(kind.clone())).highlighted(kind == workshop.view.kind)
    });
    Form::new(&workshop.view, Place::of("turret_kinds")).dropdown_with(
        "Kind",
        &choice(&workshop.view.kind),
        chips,
    )
}

/// Builds the rows for a kind's title, description and colour.
fn appearance_rows(
    form: &Form,
    title: &str,
    description: &str,
    Rgb([red, green, blue]): Rgb,
) -> [Element; 3] {
    let colors = || COLORS.into_iter().map(|(name, color)| Choice::named(color, name, None));
    [
        labelled_row("Title", [form.field("title").text_box(title)]),
        labelled_row("About", [form.field("description").text_box(description)]),
        form.field("color").dropdown(
            "Colour",
            find_choice(&format!("#{red:02X}{green:02X}{blue:02X}"), colors()),
            colors(),
        ),
    ]
}

/// Builds the sections for a turret kind: its general stats, each band, and any drones.
fn turret_sections(form: &Form, kind: &TurretKind) -> Vec<Element> {
    let loadout = &kind.loadout;
    let general = section()
        .with_all(appearance_rows(form, &kind.title, &kind.description, kind.color))
        .with_all([
            labelled_row("Cost", [form.field("cost").number_box(kind.cost)]),
            row_with_tip(
                "Cone",
                "The full width of its field of view, in degrees.",
                form.field("cone").number_box(loadout.cone),
            ),
            row_with_tip(
                "Pan",
                "How fast it turns while it has no target, in degrees a second.",
                form.field("pan").number_box(loadout.pan_speed),
            ),
            row_with_tip(
                "Relay",
                "The share of its supply that it passes on. At 0 it is not a relay.",
                form.field("relay").number_box(loadout.relay_share.unwrap_or(0.0)),
            ),
        ]);
    let list = form.field("bands").or_default(format_bands(&loadout.bands));
    let bands = loadout
        .bands
        .iter()
        .enumerate()
        .map(|(index, band)| band_section(&list.item(index), index, band));
    let drones = loadout.drones.map(|drones| {
        let form = form.field("drones").or_default(format_drones(&drones));
        section().with(heading("Drones")).with_all([
            labelled_row("Count", [form.field("count").number_box(drones.count)]),
            labelled_row("Damage", [form.field("damage").number_box(drones.damage)]),
            labelled_row("Reload", [form.field("reload").number_box(drones.reload.seconds())]),
        ])
    });
    [general].into_iter().chain(bands).chain(drones).collect()
}

/// Builds the section for one of a turret's bands: its range and any weapon.
fn band_section(form: &Form, index: usize, band: &Band) -> Element {
    let name = match band.act {
        Act::Blind => "blind",
        Act::Watch { .. } => "watching",
        Act::Attack(_) => "a weapon",
    };
    let panel = section().with(heading(&format!("Band {}: {name}", index + 1))).with(row_with_tip(
        "Range",
        "How far out this band reaches.",
        form.field("to").number_box(band.outer_radius),
    ));
    let (Some(weapon), act) = (band.act.weapon(), form.field("act")) else { return panel };
    let attack_choice = |attack| {
        let splash = if attack == Attack::Lob { weapon.splash.max(1.0) } else { weapon.splash };
        let act = Act::Attack(Weapon { attack, splash, ..weapon });
        Choice { value: format_act(act), ..Choice::variant(explain::band_name(act)) }
    };
    let attacks = Attack::VARIANTS.iter().copied().map(attack_choice);
    let pace = act
        .field("slow")
        .or_default("(lasts: 1)")
        .field("pace")
        .number_box(weapon.slow.map_or(1.0, |slow| slow.speed_multiplier));
    panel.with_all([
        act.dropdown("Attack", attack_choice(weapon.attack), attacks),
        labelled_row("Damage", [act.field("damage").number_box(weapon.damage)]),
        row_with_tip(
            "Reload",
            "Seconds between shots.",
            act.field("reload").number_box(weapon.reload.seconds()),
        ),
        row_with_tip(
            "Splash",
            "How far round its target a shot also hurts.",
            act.field("splash").number_box(weapon.splash),
        ),
        row_with_tip("Slow", "Multiplies the speed of what it hits. 1 is no slowing.", pace),
    ])
}

/// Builds the section for a troop kind's stats.
fn troop_sections(form: &Form, kind: &TroopKind) -> Vec<Element> {
    let gaits = [Gait::March, Gait::Dodge, Gait::Sneak, Gait::Fly].map(gait_choice);
    vec![
        section()
            .with_all(appearance_rows(form, &kind.title, &kind.description, kind.color))
            .with_all([
                labelled_row("Health", [form.field("health").number_box(kind.health)]),
                labelled_row("Speed", [form.field("speed").number_box(kind.speed)]),
                labelled_row("Radius", [form.field("radius").number_box(kind.radius)]),
                form.field("gait").dropdown("Gait", gait_choice(kind.gait), gaits.into_iter()),
                row_with_tip(
                    "Armour",
                    "Subtracted from the damage of each hit.",
                    form.field("armour").number_box(kind.armour()),
                ),
                row_with_tip(
                    "Shield",
                    "The width of the arc in front of it that blocks beams, in degrees.",
                    form.field("shield").number_box(kind.shield_arc()),
                ),
                row_with_tip(
                    "Lives",
                    "The lives that the player loses if it leaks.",
                    form.field("lives").number_box(kind.lives),
                ),
                row_with_tip(
                    "Drinks",
                    "The seconds for which a flier drinks supply beams.",
                    form.field("drinks").number_box(kind.drinking_time().seconds()),
                ),
                labelled_row("Boss", [form.field("boss").switch(kind.is_boss())]),
            ]),
    ]
}

/// Returns the option that stands for `gait` in a form's list of choices.
fn gait_choice(gait: Gait) -> Choice {
    Choice::variant(match gait {
        Gait::March => "March",
        Gait::Dodge => "Dodge",
        Gait::Sneak => "Sneak",
        Gait::Fly => "Fly",
        Gait::Wander => "Wander",
    })
}

//! The Kinds page, which edits the stats of a turret or troop kind for this level.

use super::{
    data::WorkshopData,
    form::{Choice, Form, chosen, explained, labelled, troop_choices, turret_choices},
    parts::{button_row, note},
};
use crate::{
    game::{
        ui::{Element, explain, text_field, widgets::*},
        workshop::{
            edits::{
                KindName,
                kinds::{entry, write_act, write_bands, write_drones},
            },
            kinds::{InventKind, SelectKind, ShareKind},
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
pub fn describe(workshop: &WorkshopData, is_in_pack: bool) -> Vec<Element> {
    let (kind, units) = (&workshop.view.kind, &workshop.document.last_good.units);
    let (place, needs) = entry(kind, &workshop.document.last_good);
    let form = Form::new(&workshop.view, place).needing(needs);
    let fields = match kind {
        KindName::Turret(name) => units.turrets.get(name).map(|kind| turret(&form, kind)),
        KindName::Troop(name) => units.troop_named(name).map(|id| troop(&form, units.troop(id))),
    };
    let is_written = workshop.document.file.as_ref().is_some_and(|file| match kind {
        KindName::Turret(name) => file.turret_kinds.0.iter().any(|it| it.0 == *name),
        KindName::Troop(name) => file.troop_kinds.0.iter().any(|it| it.0 == *name),
    });
    let share = tipped_button(
        "Give to pack",
        ShareKind,
        "Writes it in the pack's units.ron, for all of its levels.",
    );
    let discard =
        tipped_button("Remove", form.patch(None), "Removes this level's definition of the kind.");
    let buttons =
        is_written.then(|| button_row(is_in_pack.then_some(share).into_iter().chain([discard])));
    let name = text_field("new kind", "", InventKind);
    let head = section()
        .with(chooser(workshop))
        .with(explained(
            "New kind",
            "Type a name, for a new kind that starts as a copy of this one.",
            name,
        ))
        .with(note(if is_written {
            "This level has its own version."
        } else if workshop.document.pack_kinds.contains(kind) {
            "It belongs to the pack. A change here applies only to this level, until you give it to the pack."
        } else {
            "Changes apply only to this level."
        }))
        .all(buttons);
    [head].into_iter().chain(fields.into_iter().flatten()).collect()
}

/// Builds the dropdown that selects which kind the page shows.
fn chooser(workshop: &WorkshopData) -> Element {
    let units = &workshop.document.last_good.units;
    let turrets = units.turrets.keys().map(|name| KindName::Turret(name.clone()));
    let kinds = turrets.chain(units.troops.iter().map(|kind| KindName::Troop(kind.name.clone())));
    let choice = |kind: &KindName| match kind {
        KindName::Turret(name) => chosen(name, turret_choices(workshop)),
        KindName::Troop(name) => chosen(name, troop_choices(workshop)),
    };
    let chips = kinds
        .map(|kind| choice(&kind).chip(SelectKind(kind.clone())).lit(kind == workshop.view.kind));
    Form::new(&workshop.view, Place::of("turret_kinds")).list(
        "Kind",
        &choice(&workshop.view.kind),
        chips,
    )
}

/// Builds the rows for a kind's title, description and colour.
fn looks(
    form: &Form,
    title: &str,
    description: &str,
    Rgb([red, green, blue]): Rgb,
) -> [Element; 3] {
    let colors = || COLORS.into_iter().map(|(name, color)| Choice::named(color, name, None));
    [
        labelled("Title", [form.field("title").words(title)]),
        labelled("About", [form.field("description").words(description)]),
        form.field("color").choice(
            "Colour",
            chosen(&format!("#{red:02X}{green:02X}{blue:02X}"), colors()),
            colors(),
        ),
    ]
}

/// Builds the sections for a turret kind: its general stats, each band, and any drones.
fn turret(form: &Form, kind: &TurretKind) -> Vec<Element> {
    let loadout = &kind.loadout;
    let own = section().all(looks(form, &kind.title, &kind.description, kind.color)).all([
        labelled("Cost", [form.field("cost").number(kind.cost)]),
        explained("Cone", "The full width of its field of view, in degrees.", form.field("cone").number(loadout.cone)),
        explained(
            "Pan",
            "How fast it turns while it has no target, in degrees a second.",
            form.field("pan").number(loadout.pan),
        ),
    ]);
    let list = form.field("bands").or(write_bands(&loadout.bands));
    let bands =
        loadout.bands.iter().enumerate().map(|(index, band)| band_section(&list.item(index), index, band));
    let drones = loadout.drones.map(|drones| {
        let form = form.field("drones").or(write_drones(&drones));
        section().with(heading("Drones")).all([
            labelled("Count", [form.field("count").number(drones.count)]),
            labelled("Damage", [form.field("damage").number(drones.damage)]),
            labelled("Reload", [form.field("reload").number(drones.reload.seconds())]),
        ])
    });
    [own].into_iter().chain(bands).chain(drones).collect()
}

/// Builds the section for one of a turret's bands: its range and any weapon.
fn band_section(form: &Form, index: usize, band: &Band) -> Element {
    let name = match band.act {
        Act::Blind => "blind",
        Act::Watch { .. } => "watching",
        Act::Attack(_) => "a weapon",
    };
    let panel = section().with(heading(&format!("Band {}: {name}", index + 1))).with(explained(
        "Range",
        "How far out this band reaches.",
        form.field("to").number(band.to),
    ));
    let (Some(weapon), act) = (band.act.weapon(), form.field("act")) else { return panel };
    let of = |attack| {
        let splash = if attack == Attack::Lob { weapon.splash.max(1.0) } else { weapon.splash };
        let act = Act::Attack(Weapon { attack, splash, ..weapon });
        Choice { value: write_act(act), ..Choice::variant(explain::band_name(act)) }
    };
    let attacks = [Attack::Laser, Attack::Pierce, Attack::Scorch, Attack::Lob].map(of);
    let pace = act
        .field("slow")
        .or("(lasts: 1)")
        .field("pace")
        .number(weapon.slow.map_or(1.0, |it| it.pace));
    panel.all([
        act.choice("Attack", of(weapon.attack), attacks.into_iter()),
        labelled("Damage", [act.field("damage").number(weapon.damage)]),
        explained(
            "Reload",
            "Seconds between shots.",
            act.field("reload").number(weapon.reload.seconds()),
        ),
        explained(
            "Splash",
            "How far round its target a shot also hurts.",
            act.field("splash").number(weapon.splash),
        ),
        explained("Slow", "Multiplies the speed of what it hits. 1 is no slowing.", pace),
    ])
}

/// Builds the section for a troop kind's stats.
fn troop(form: &Form, kind: &TroopKind) -> Vec<Element> {
    let gaits = [Gait::March, Gait::Dodge, Gait::Sneak, Gait::Fly].map(gait_choice);
    vec![section().all(looks(form, &kind.title, &kind.description, kind.color)).all([
        labelled("Health", [form.field("health").number(kind.health)]),
        labelled("Speed", [form.field("speed").number(kind.speed)]),
        labelled("Radius", [form.field("radius").number(kind.radius)]),
        form.field("gait").choice("Gait", gait_choice(kind.gait), gaits.into_iter()),
        explained("Armour", "Subtracted from the damage of each hit.", form.field("armour").number(kind.armour())),
        explained(
            "Shield",
            "The width of the arc in front of it that blocks beams, in degrees.",
            form.field("shield").number(kind.shield_arc()),
        ),
        explained("Lives", "The lives that the player loses if it leaks.", form.field("lives").number(kind.lives)),
        labelled("Boss", [form.field("boss").switch(kind.is_boss())]),
    ])]
}

fn gait_choice(gait: Gait) -> Choice {
    Choice::variant(match gait {
        Gait::March => "March",
        Gait::Dodge => "Dodge",
        Gait::Sneak => "Sneak",
        Gait::Fly => "Fly",
        Gait::Wander => "Wander",
    })
}

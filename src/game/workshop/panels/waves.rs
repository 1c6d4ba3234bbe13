//! The Waves page of the side panel, which edits the selected wave and its selected group.

use super::{
    data::WorkshopData,
    form::{Choice, Form, chosen, explained, labelled, troop_choices},
    parts::{button_row, note},
};
use crate::{
    game::{
        ui::{Element, widgets::*},
        workshop::{
            edits::waves::{STRONGER, groups_of},
            waves::{EditWaves, WavePart},
        },
    },
    level::{Formation, format, text::Place},
};

/// Builds the sections of the Waves page, or a note if the level has no waves to edit.
pub fn describe(workshop: &WorkshopData, file: &format::Level) -> Vec<Element> {
    let Some(wave) = file.waves().get(workshop.view.wave) else {
        let why = if file.night.is_some() {
            "A night draws its own waves, from its tables."
        } else {
            "It has no waves yet. Add one under the field."
        };
        return vec![section().with(note(why))];
    };
    let form = Form::new(&workshop.view, Place::of("waves").item(workshop.view.wave));
    let scale = |label, factor, what| tipped_button(label, EditWaves::Scale(factor), what);
    let own = section()
        .with(heading(&format!("Wave {}", workshop.view.wave + 1)))
        .with(arrange(WavePart::Wave, ["Earlier", "Later"]))
        .with(button_row([
            scale("Weaker", 1.0 / STRONGER, "A fifth fewer in each group."),
            scale("Stronger", STRONGER, "A quarter more in each group, except those of one."),
        ]))
        .with(explained(
            "Pay",
            "The credits that arrive when it ends.",
            form.field("pay").number(wave.pay),
        ))
        .with(explained(
            "Hint",
            "Shown under the field before the wave starts.",
            form.field("hint").words(&wave.hint),
        ));
    let group = wave.groups.get(workshop.view.group).map(|group| group_section(workshop, file, group));
    [own].into_iter().chain(group).collect()
}

/// Builds the buttons that copy, reorder and delete the selected wave or group. The array holds the
/// labels of the two reorder buttons.
fn arrange(part: WavePart, [earlier, later]: [&str; 2]) -> Element {
    let buttons = [
        ("Copy", EditWaves::Duplicate(part)),
        (earlier, EditWaves::Move(part, -1)),
        (later, EditWaves::Move(part, 1)),
        ("Delete", EditWaves::Delete(part)),
    ];
    button_row(buttons.map(|(label, action)| button(label, action)))
}

/// Builds the section that edits the selected group.
fn group_section(workshop: &WorkshopData, file: &format::Level, group: &format::Group) -> Element {
    let form = Form::new(&workshop.view, groups_of(workshop.view.wave).item(workshop.view.group));
    let gate = |name: &str| Choice::named(name, name, None);
    let own_gates = || file.gates.0.iter().map(|(name, _)| name.as_str());
    let edges = format::EDGES.into_iter().filter(|edge| own_gates().all(|own| own != *edge));
    let gates = || own_gates().chain(edges.clone()).map(gate);
    let formation = |formation| match formation {
        Formation::Wedge { side, back } => Choice {
            value: format!("Wedge(side: {side}, back: {back})"),
            ..Choice::variant("Wedge")
        },
        Formation::Scatter => Choice::variant("Scatter"),
        Formation::Column => Choice::variant("Column"),
        Formation::Rank => Choice::variant("Rank"),
    };
    let formations = [
        Formation::Scatter,
        Formation::Column,
        Formation::Rank,
        Formation::Wedge { side: 20.0, back: 15.0 },
    ];
    let every = form.field("every").number(group.every.unwrap_or(format::Group::EVERY));
    section().with(heading(&format!("Group {}", workshop.view.group + 1))).all([
        arrange(WavePart::Group, ["Up", "Down"]),
        form.field("troop").choice(
            "Troop",
            chosen(&group.troop, troop_choices(workshop)),
            troop_choices(workshop),
        ),
        labelled("Count", [form.field("count").number(group.count.unwrap_or(1.0))]),
        form.field("from").choice("From", gate(group.entrance()), gates()),
        form.field("via").several("Via", &group.via, own_gates().map(gate)),
        form.field("to").choice("To", gate(group.exit()), gates()),
        explained(
            "Delay",
            "Seconds before the first enters.",
            form.field("delay").number(group.delay),
        ),
        explained("Every", "Seconds between troops.", every),
        form.field("formation").choice(
            "Formation",
            formation(group.formation),
            formations.into_iter().map(formation),
        ),
        explained(
            "Pace",
            "Multiplies their speed.",
            form.field("pace").number(group.pace.unwrap_or(1.0)),
        ),
        explained(
            "Spread",
            "Each heads for a random point of the exit, not the nearest.",
            form.field("spread").switch(group.spread),
        ),
    ])
}

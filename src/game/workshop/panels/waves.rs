//! The Waves page of the side panel, which edits the selected wave and its selected group.

use super::{
    data::WorkshopData,
    form::{Choice, Form, find_choice, labelled_row, row_with_tip, troop_choices},
    parts::{button_row, note},
};
use crate::{
    game::{
        ui::{Element, widgets::*},
        workshop::{
            edits::waves::{STRONGER_FACTOR, groups_place},
            waves::{EditWaves, WavePart},
        },
    },
    level::{Formation, format, text::Place},
};

/// Builds the sections of the Waves page, or a note if the level has no waves to edit.
pub fn build_page(workshop: &WorkshopData, file: &format::Level) -> Vec<Element> {
    let Some(wave) = file.waves().get(workshop.view.wave) else {
        let reason = if file.night.is_some() {
            "A night draws its own waves, from its tables."
        } else {
            "It has no waves yet. Add one under the field."
        };
        return vec![section().with(note(reason))];
    };
    let form = Form::new(&workshop.view, Place::of("waves").item(workshop.view.wave));
    let scale =
        |label, factor, description| button_with_tip(label, EditWaves::Scale(factor), description);
    let wave_section = section()
        .with(heading(&format!("Wave {}", workshop.view.wave + 1)))
        .with(arrange_buttons(WavePart::Wave, ["Earlier", "Later"]))
        .with(button_row([
            scale("Weaker", 1.0 / STRONGER_FACTOR, "A fifth fewer in each group."),
            scale(
                "Stronger",
                STRONGER_FACTOR,
                "A quarter more in each group. A single troop stays single.",
            ),
        ]))
        .with(row_with_tip(
            "Pay",
            "The credits that arrive when it ends.",
            form.field("pay").number_box(wave.pay),
        ))
        .with(row_with_tip(
            "Hint",
            "Shown under the field before the wave starts.",
            form.field("hint").text_box(&wave.hint),
        ));
    let group =
        wave.groups.get(workshop.view.group).map(|group| group_section(workshop, file, group));
    [wave_section].into_iter().chain(group).collect()
}

/// Builds the buttons that copy, reorder and delete the selected wave or group. The array holds the
/// labels of the two reorder buttons.
fn arrange_buttons(part: WavePart, [earlier, later]: [&str; 2]) -> Element {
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
    let form =
        Form::new(&workshop.view, groups_place(workshop.view.wave).item(workshop.view.group));
    let gate = |name: &str| Choice::named(name, name, None);
    let level_gates = || file.gates.0.iter().map(|(name, _)| name.as_str());
    let edges =
        format::EDGE_GATES.into_iter().filter(|edge| level_gates().all(|name| name != *edge));
    let gates = || level_gates().chain(edges.clone()).map(gate);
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
    let every =
        form.field("every").number_box(group.every.unwrap_or(format::Group::DEFAULT_INTERVAL));
    section().with(heading(&format!("Group {}", workshop.view.group + 1))).with_all([
        arrange_buttons(WavePart::Group, ["Up", "Down"]),
        form.field("troop").dropdown(
            "Troop",
            find_choice(&group.troop, troop_choices(workshop)),
            troop_choices(workshop),
        ),
        labelled_row("Count", [form.field("count").number_box(group.count.unwrap_or(1.0))]),
        form.field("from").dropdown("From", gate(group.entrance()), gates()),
        form.field("via").multi_dropdown("Via", &group.via, level_gates().map(gate)),
        form.field("to").dropdown("To", gate(group.exit()), gates()),
        row_with_tip(
            "Delay",
            "Seconds before the first enters.",
            form.field("delay").number_box(group.delay),
        ),
        row_with_tip("Every", "Seconds between troops.", every),
        form.field("formation").dropdown(
            "Formation",
            formation(group.formation),
            formations.into_iter().map(formation),
        ),
        row_with_tip(
            "Pace",
            "Multiplies their speed.",
            form.field("pace").number_box(group.pace.unwrap_or(1.0)),
        ),
        row_with_tip(
            "Spread",
            "Each heads for a random point of the exit, not the nearest.",
            form.field("spread").switch(group.spread),
        ),
    ])
}

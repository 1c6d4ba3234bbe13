//! The tool bar, each tool's usage hint and options, and the symmetry button.

use strum::VariantArray;

use super::{
    data::WorkshopData,
    form::{Choice, chips, turret_choices},
    parts::note,
};
use crate::{
    game::{
        core::words,
        input::{Action, Bindings},
        ui::{Element, Tip, row, widgets::*},
        workshop::{
            edits::Flip,
            things::ThingCategory,
            tools::{PickKind, Tool},
        },
    },
    level::format,
};

/// Builds the tool bar, with one button for each tool.
pub fn tool_bar(workshop: &WorkshopData, bindings: &Bindings) -> Element {
    let tools = Tool::VARIANTS.iter().enumerate().map(|(index, &tool)| {
        let name = match workshop.tools.category_to_add() {
            Some(ThingCategory::Line(material)) if tool == Tool::Wall => {
                words::capitalised(material.noun())
            }
            _ => tool.to_string(),
        };
        let tip = Tip::new(&name).paragraph(usage_hint(workshop, tool, bindings));
        tall_button(&name, Action::PickTool(index))
            .pad(0.0, 0.0)
            .height(48.0)
            .grow()
            .highlighted(workshop.tools.tool == tool)
            .tip(tip)
    });
    row().pad(10.0, 0.0).gap(4.0).with_all(tools)
}

/// Returns the text that explains how to use `tool`, or how to continue its sketch.
pub fn usage_hint(workshop: &WorkshopData, tool: Tool, bindings: &Bindings) -> String {
    let escape = bindings.key_label(&Action::Cancel);
    if tool == workshop.tools.tool && !workshop.tools.sketch.is_empty() {
        let delete = bindings.key_label(&Action::Delete);
        return format!(
            "Click the next point. Click the last again, or the first, or press {escape}, to finish. {delete} takes one back."
        );
    }
    let is_rock_field = tool == workshop.tools.tool
        && workshop.tools.category_to_add() == Some(ThingCategory::RockField);
    match tool {
        Tool::Select => "Drag a thing or a handle, or a box round several. Shift adds to the selection, and snaps to 1.".into(),
        Tool::Wall => format!("Click point by point, or drag one stretch. {escape} returns to Select."),
        Tool::Terrace => "The player builds on terraces. Click corner by corner, or drag a rectangle.".into(),
        Tool::Rock if is_rock_field => "Rocks are scattered over it. Click corner by corner, or drag a rectangle.".into(),
        Tool::Rock => "Click, or press at its centre and drag to its rim.".into(),
        Tool::River => "Click along its middle. It curves through each point.".into(),
        Tool::Gate => "Troops come and go by gates. Click for a point, or drag for a line.".into(),
        Tool::Turret => "Press where it stands, and drag to face it. The first is the home turret.".into(),
        Tool::Probe => "Click or drag to pin the probe.".into(),
        Tool::Troop => format!("Click to drop a troop there. {escape} clears the field."),
    }
}

/// Builds the section for choosing what the selected tool adds. None if there is nothing to choose
/// between.
pub fn options_section(workshop: &WorkshopData) -> Option<Element> {
    let category_choice =
        |category: ThingCategory| Choice::named("", &words::capitalised(category.noun()), None);
    let choices: Vec<_> = match workshop.tools.tool {
        Tool::Turret => turret_choices(workshop).collect(),
        Tool::Troop => (workshop.document.last_valid_level.units.troops.iter())
            .map(|kind| Choice::named("", &kind.title, Some(kind.into())))
            .collect(),
        tool => tool.categories().into_iter().map(category_choice).collect(),
    };
    let current = workshop.tools.kind_index % choices.len().max(1);
    let chip = |(index, choice): (usize, &Choice)| {
        choice.chip(PickKind(index)).highlighted(index == current)
    };
    let title = space_between(
        heading(if workshop.tools.tool == Tool::Troop { "Troop to drop" } else { "To add" }),
        keycap(Action::NextKind),
    );
    (choices.len() > 1)
        .then(|| section().with(title).with(chips(choices.iter().enumerate().map(chip))))
}

/// Builds the section that suggests what to do next in a new level. None once the level has waves,
/// or if it is a level that teaches sight.
pub fn next_step_section(workshop: &WorkshopData, file: &format::Level) -> Option<Element> {
    let step = match (&file.terraces[..], &file.gates.0[..]) {
        _ if workshop.document.wave_count > 0 || file.workshop => return None,
        ([], _) => {
            "Draw walls and rivers to steer the enemy, and terraces for the player to build on."
        }
        (_, [] | [_]) => "Add a gate for the enemy to come in by, and then one for it to leave by.",
        _ => "Add a wave, on the Waves page.",
    };
    Some(section().with(heading("Next")).with(note(step)))
}

/// Builds the button that shows the current symmetry and cycles to the next.
pub fn symmetry_button(workshop: &WorkshopData) -> Element {
    let name = match workshop.tools.symmetry {
        None => "off",
        Some(Flip::LeftRight) => "left and right",
        Some(Flip::TopBottom) => "top and bottom",
        Some(Flip::HalfTurn) => "half a turn",
    };
    let tip = Tip::new("Symmetry")
        .paragraph("What you add, move or delete is done in both halves of the field.");
    button(format!("Symmetry: {name}"), Action::NextSymmetry)
        .tip(tip)
        .highlighted(workshop.tools.symmetry.is_some())
}

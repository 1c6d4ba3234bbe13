//! The tool bar, each tool's advice and options, and the symmetry switch.

use super::{
    form::{Choice, chips, turret_choices},
    parts::note,
};
use crate::{
    game::{
        core::words,
        input::{Action, Bindings, Flip},
        ui::{Element, Tip, row, widgets::*},
        workshop::{selection::Tool, state::WorkshopState, things::Sort},
    },
    level::format,
};

pub fn bar(state: &WorkshopState, bindings: &Bindings) -> Element {
    let tools = Tool::ALL.into_iter().enumerate().map(|(index, tool)| {
        let name = match state.sort_in_hand() {
            Some(Sort::Line(material)) if tool == Tool::Wall => format!("{material:?}"),
            _ => format!("{tool:?}"),
        };
        let tip = Tip::new(&name).says(advice(state, tool, bindings));
        tall_button(&name, Action::PickTool(index))
            .pad(0.0, 0.0)
            .height(48.0)
            .grow()
            .lit(state.tool == tool)
            .tip(tip)
    });
    row().pad(10.0, 0.0).gap(4.0).all(tools)
}

pub fn advice(state: &WorkshopState, tool: Tool, bindings: &Bindings) -> String {
    let escape = bindings.hint(&Action::Cancel);
    if tool == state.tool && !state.sketch.is_empty() {
        let delete = bindings.hint(&Action::Delete);
        return format!(
            "Click the next point. Click the last again, or the first, or press {escape}, to finish. {delete} takes one back."
        );
    }
    let is_field = tool == state.tool && state.sort_in_hand() == Some(Sort::RockField);
    match tool {
        Tool::Select => "Drag a thing or a handle, or a box round several. Shift adds to the selection, and snaps to 1.".into(),
        Tool::Wall => format!("Click point by point, or drag one stretch. {escape} puts the tool down."),
        Tool::Terrace => "The player builds on terraces. Click corner by corner, or drag a rectangle.".into(),
        Tool::Rock if is_field => "Rocks are scattered over it. Click corner by corner, or drag a rectangle.".into(),
        Tool::Rock => "Click, or press at its centre and drag to its rim.".into(),
        Tool::River => "Click along its middle. It curves through each point.".into(),
        Tool::Gate => "Troops come and go by gates. Click for a point, or drag for a line.".into(),
        Tool::Turret => "Press where it stands, and drag to face it. The first is the home turret.".into(),
        Tool::Probe => "Click or drag to pin the probe.".into(),
        Tool::Troop => format!("Click to drop a troop there. {escape} clears the field."),
    }
}

/// What the tool in hand makes, if there is a choice.
pub fn options(state: &WorkshopState) -> Option<Element> {
    let of_sort = |sort: Sort| Choice::named("", &words::title(sort.noun()), None);
    let choices: Vec<_> = match state.tool {
        Tool::Turret => turret_choices(state).collect(),
        Tool::Troop => (state.last_good.units.troops.iter())
            .map(|it| Choice::named("", &it.title, Some(it.into())))
            .collect(),
        tool => tool.sorts().into_iter().map(of_sort).collect(),
    };
    let current = state.variant % choices.len().max(1);
    let chip = |(index, choice): (usize, &Choice)| {
        choice.chip(Action::PickKind(index)).lit(index == current)
    };
    let title = spread(
        heading(if state.tool == Tool::Troop { "Troop to drop" } else { "To add" }),
        keycap(Action::NextKind),
    );
    (choices.len() > 1)
        .then(|| section().with(title).with(chips(choices.iter().enumerate().map(chip))))
}

/// For a level that has no waves yet.
pub fn next_step(state: &WorkshopState, file: &format::Level) -> Option<Element> {
    let step = match (&file.terraces[..], &file.gates.0[..]) {
        _ if state.wave_count > 0 || file.workshop => return None,
        ([], _) => {
            "Draw walls and rivers to steer the enemy, and terraces for the player to build on."
        }
        (_, [] | [_]) => "Add a gate for the enemy to come in by, and then one for it to leave by.",
        _ => "Add a wave, on the Waves page.",
    };
    Some(section().with(heading("Next")).with(note(step)))
}

pub fn symmetry(state: &WorkshopState) -> Element {
    let name = match state.symmetry {
        None => "off",
        Some(Flip::LeftRight) => "left and right",
        Some(Flip::TopBottom) => "top and bottom",
        Some(Flip::HalfTurn) => "half a turn",
    };
    let tip = Tip::new("Symmetry")
        .says("What you add, move or delete is done in both halves of the field.");
    button(format!("Symmetry: {name}"), Action::NextSymmetry).tip(tip).lit(state.symmetry.is_some())
}

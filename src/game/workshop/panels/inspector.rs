//! The inspector: the side panel's section for editing the selected things.

use bevy::prelude::*;

use super::{
    data::WorkshopData,
    form::{Choice, Form, chosen, explained, labelled, turret_choices},
    parts::{button_row, note},
};
use crate::{
    game::{
        core::words::{self, format_decimal},
        input::Action,
        ui::{Element, text_field, widgets::*},
        workshop::{
            arranging::AddTwins,
            draft::Workshop,
            edits::pair,
            things::{EditHandle, Part, Sort, Thing},
            tools::can_edit,
        },
    },
    geometry::Segment,
    level::{Priority, format, text::plain},
};

/// Maximum number of points that the inspector lists. For a thing with more, it shows only the
/// selected point.
const MAX_POINTS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(rename_gate.run_if(can_edit));
}

/// Renames the gate with this index, along with every use of its name.
#[derive(Event, Clone)]
struct RenameGate(usize, String);

fn rename_gate(rename: On<RenameGate>, mut workshop: Workshop) {
    let (index, name) = (rename.0, rename.1.trim());
    if name.is_empty() {
        workshop.refuse("a gate needs a name");
    } else if workshop.editor().is_some_and(|editor| editor.has_gate(name)) {
        workshop.refuse(format!("there is already a gate named \"{}\"", plain(name)));
    } else {
        workshop.edit(|editor| editor.rename_gate(index, name));
    }
}

/// Builds the inspector for the selection. None if nothing is selected.
pub fn describe(workshop: &WorkshopData, file: &format::Level) -> Option<Element> {
    let (count, single) =
        (workshop.tools.selection.things.len(), workshop.tools.selection.single());
    let title = match single {
        Some(handle) => words::title(handle.thing.sort.noun()),
        None if count > 0 => words::plural(count as u64, "thing"),
        None => return None,
    };
    let flip = |label, action: Action| {
        tipped_button(label, action, "Flips the selection about its own middle.")
    };
    let buttons = [
        tipped_button("Duplicate", Action::Duplicate, "The usual keys copy and paste, as RON."),
        flip("Flip ←→", Action::FlipLeftRight),
        flip("Flip ↑↓", Action::FlipTopBottom),
    ];
    let head = spread(heading(&title), button("Delete", Action::Delete).height(26.0).small());
    let fields =
        single.filter(|it| !it.thing.points(file).is_empty()).into_iter().flat_map(|handle| {
            own_fields(workshop, handle.thing, file)
                .into_iter()
                .chain(point_fields(workshop, handle, file))
        });
    Some(section().with(head).all(fields).with(button_row(buttons)))
}

/// Builds the "Add the other half" button. None unless symmetry is on and something is selected.
pub fn twins(workshop: &WorkshopData) -> Option<Element> {
    let button = tipped_button(
        "Add the other half",
        AddTwins,
        "Gives each selected thing a twin, if it has none.",
    );
    (workshop.tools.symmetry.is_some() && !workshop.tools.selection.things.is_empty())
        .then(|| button_row([button]).pad(12.0, 0.0))
}

/// Builds the rows that edit the coordinates of a thing's points.
fn point_fields(
    workshop: &WorkshopData,
    EditHandle { thing, part }: EditHandle,
    file: &format::Level,
) -> Vec<Element> {
    let points = thing.points(file);
    let selected = if let Part::Point(index) = part { index } else { 0 };
    let shown = points
        .iter()
        .enumerate()
        .filter(|&(index, _)| points.len() <= MAX_POINTS || index == selected);
    let field = |(index, &at): (usize, &Vec2)| {
        let label = if points.len() == 1 { "At".into() } else { format!("Point {}", index + 1) };
        labelled(&label, Form::new(&workshop.view, thing.point_place(index, file)).pair(at))
    };
    shown.map(field).collect()
}

/// Builds the rows specific to a thing's category, such as a rock's radius or a gate's name.
fn own_fields(workshop: &WorkshopData, thing: Thing, file: &format::Level) -> Vec<Element> {
    let (form, index) = (Form::new(&workshop.view, thing.place()), thing.index);
    match thing.sort {
        Sort::Line(_) => {
            let length = Segment::chain(thing.points(file)).map(|part| part.length()).sum();
            vec![fact("Length", format_decimal(length)).small()]
        }
        Sort::Rock => {
            vec![labelled("Radius", [form.field("radius").number(file.rocks[index].radius)])]
        }
        Sort::River => {
            let river = &file.rivers[index];
            let width = form.field("width").number(river.width.unwrap_or(format::River::WIDTH));
            let pace = form.field("pace").number(river.pace.unwrap_or(format::River::PACE));
            let pace = explained("Pace", "Multiplies the speed of troops in the river.", pace);
            river
                .line
                .as_ref()
                .map(|_| labelled("Width", [width]))
                .into_iter()
                .chain([pace])
                .collect()
        }
        Sort::Terrace => Vec::new(),
        Sort::RockField => {
            let field = &file.rock_fields[index];
            let radius = Vec2::from(field.radius.unwrap_or(format::RockField::RADIUS));
            let gap = form.field("gap").number(field.gap.unwrap_or(format::RockField::GAP));
            vec![
                labelled("Rocks", [form.field("count").number(field.count)]),
                labelled("Radius", form.field("radius").or(pair(radius)).pair(radius)),
                explained("Gap", "The minimum distance between each rock and anything else.", gap),
            ]
        }
        Sort::Gate => {
            let name = plain(&file.gates.0[index].0);
            vec![labelled("Name", [text_field(thing, name, move |name| RenameGate(index, name))])]
        }
        Sort::Turret => {
            let turret = &file.turrets[index];
            let kind = chosen(&turret.kind, turret_choices(workshop));
            let priority = |priority| Choice::variant(words::priority(priority));
            vec![
                form.field("kind").choice("Kind", kind, turret_choices(workshop)),
                labelled("Facing", [form.field("facing").number(turret.facing)]),
                labelled("Sweep", [form.field("sweep").number(turret.sweep)]),
                form.field("priority").choice(
                    "Target",
                    priority(turret.priority),
                    Priority::ALL.into_iter().map(priority),
                ),
                note("The cone and band handles change every turret of this kind in the level."),
            ]
        }
    }
}

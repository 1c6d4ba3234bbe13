//! The inspector: the side panel's section for editing the selected things.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    data::WorkshopData,
    form::{Choice, Form, find_choice, labelled_row, row_with_tip, turret_choices},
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
            edits::format_point,
            things::{EditHandle, Thing, ThingCategory, ThingPart},
            tools::can_edit,
        },
    },
    geometry::Segment,
    level::{Material, Priority, format, text::sanitise},
};

/// Maximum number of points that the inspector lists. For a thing with more, it shows only the
/// selected point.
const MAX_LISTED_POINTS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(rename_gate.run_if(can_edit)).add_observer(toggle_timing.run_if(can_edit));
}

/// Renames the gate with this index, along with every use of its name.
#[derive(Event, Clone)]
struct RenameGate(usize, String);

/// Renames a gate, refusing a name that is empty or already taken.
fn rename_gate(rename: On<RenameGate>, mut workshop: Workshop) {
    let (index, name) = (rename.0, rename.1.trim());
    if name.is_empty() {
        workshop.refuse("a gate needs a name");
    } else if workshop.editor().is_some_and(|editor| editor.has_gate(name)) {
        workshop.refuse(format!("there is already a gate named \"{}\"", sanitise(name)));
    } else {
        workshop.edit(|editor| editor.rename_gate(index, name));
    }
}

/// Makes this line stand for only some waves, or this timed wall stand for all.
#[derive(Event, Clone)]
struct ToggleTiming(Thing);

/// Moves a line to or from the level's `timed_walls`, and keeps it selected.
fn toggle_timing(toggle: On<ToggleTiming>, mut workshop: Workshop) {
    workshop.add_things(|editor| editor.toggle_timing(toggle.0));
}

/// Builds the inspector for the selection. None if nothing is selected.
pub fn build_section(workshop: &WorkshopData, file: &format::Level) -> Option<Element> {
    let (count, single) =
        (workshop.tools.selection.things.len(), workshop.tools.selection.single());
    let title = match single {
        Some(handle) => words::capitalised(handle.thing.category.noun()),
        None if count > 0 => words::plural(count as u64, "thing"),
        None => return None,
    };
    let flip_button = |label, action: Action| {
        button_with_tip(label, action, "Flips the selection about its own middle.")
    };
    let buttons = [
        button_with_tip("Duplicate", Action::Duplicate, "The usual keys copy and paste, as RON."),
        flip_button("Flip ←→", Action::FlipLeftRight),
        flip_button("Flip ↑↓", Action::FlipTopBottom),
    ];
    let header =
        space_between(heading(&title), button("Delete", Action::Delete).height(26.0).small());
    let fields = single
        .filter(|handle| !handle.thing.points(file).is_empty())
        .into_iter()
        .flat_map(|handle| {
            category_fields(workshop, handle.thing, file)
                .into_iter()
                .chain(point_fields(workshop, handle, file))
        });
    Some(section().with(header).with_all(fields).with(button_row(buttons)))
}

/// Builds the "Add the other half" button. None unless symmetry is on and something is selected.
pub fn add_twins_button(workshop: &WorkshopData) -> Option<Element> {
    let button = button_with_tip(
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
    let selected = if let ThingPart::Point(index) = part { index } else { 0 };
    let shown = points
        .iter()
        .enumerate()
        .filter(|&(index, _)| points.len() <= MAX_LISTED_POINTS || index == selected);
    let field = |(index, &at): (usize, &Vec2)| {
        let label = if points.len() == 1 { "At".into() } else { format!("Point {}", index + 1) };
        labelled_row(
            &label,
            Form::new(&workshop.view, thing.point_place(index, file)).pair_boxes(at),
        )
    };
    shown.map(field).collect()
}

/// Builds the rows specific to a thing's category, such as a rock's radius or a gate's name.
fn category_fields(workshop: &WorkshopData, thing: Thing, file: &format::Level) -> Vec<Element> {
    let (form, index) = (Form::new(&workshop.view, thing.place()), thing.index);
    match thing.category {
        ThingCategory::Line(_) => {
            let length =
                Segment::polyline(thing.points(file)).map(|segment| segment.length()).sum();
            let timing = button_with_tip(
                "Only some waves",
                ToggleTiming(thing),
                "Makes it rise or fall between waves.",
            );
            vec![fact_row("Length", format_decimal(length)).small(), button_row([timing])]
        }
        ThingCategory::TimedWall => {
            let (wall, choice) =
                (&file.timed_walls[index], |material: Material| Choice::variant(material.into()));
            vec![
                form.field("material").dropdown(
                    "Material",
                    choice(wall.material),
                    Material::ALL.into_iter().map(choice),
                ),
                row_with_tip(
                    "First wave",
                    "Left empty, it stands from the start.",
                    form.field("first_wave").optional_number_box(wall.first_wave),
                ),
                row_with_tip(
                    "Last wave",
                    "Left empty, it stands to the end.",
                    form.field("last_wave").optional_number_box(wall.last_wave),
                ),
                button_row([button_with_tip(
                    "Every wave",
                    ToggleTiming(thing),
                    "Makes it stand for good.",
                )]),
            ]
        }
        ThingCategory::Rock => {
            vec![labelled_row(
                "Radius",
                [form.field("radius").number_box(file.rocks[index].radius)],
            )]
        }
        ThingCategory::River => {
            let river = &file.rivers[index];
            let width =
                form.field("width").number_box(river.width.unwrap_or(format::River::DEFAULT_WIDTH));
            let pace =
                form.field("pace").number_box(river.pace.unwrap_or(format::River::DEFAULT_PACE));
            let pace = row_with_tip("Pace", "Multiplies the speed of troops in the river.", pace);
            river
                .line
                .as_ref()
                .map(|_| labelled_row("Width", [width]))
                .into_iter()
                .chain([pace])
                .collect()
        }
        ThingCategory::Terrace => Vec::new(),
        ThingCategory::RockField => {
            let field = &file.rock_fields[index];
            let radius = Vec2::from(field.radius.unwrap_or(format::RockField::DEFAULT_RADIUS));
            let gap =
                form.field("gap").number_box(field.gap.unwrap_or(format::RockField::DEFAULT_GAP));
            vec![
                labelled_row("Rocks", [form.field("count").number_box(field.count)]),
                labelled_row(
                    "Radius",
                    form.field("radius").or_default(format_point(radius)).pair_boxes(radius),
                ),
                row_with_tip(
                    "Gap",
                    "The minimum distance between each rock and anything else.",
                    gap,
                ),
            ]
        }
        ThingCategory::Gate => {
            let name = sanitise(&file.gates.0[index].0);
            vec![labelled_row(
                "Name",
                [text_field(thing, name, move |name| RenameGate(index, name))],
            )]
        }
        ThingCategory::Turret => {
            let turret = &file.turrets[index];
            let kind = find_choice(&turret.kind, turret_choices(workshop));
            let priority = |priority| Choice::variant(<&str>::from(priority));
            vec![
                form.field("kind").dropdown("Kind", kind, turret_choices(workshop)),
                labelled_row("Facing", [form.field("facing").number_box(turret.facing)]),
                labelled_row("Sweep", [form.field("sweep").number_box(turret.sweep)]),
                form.field("priority").dropdown(
                    "Target",
                    priority(turret.priority),
                    Priority::VARIANTS.iter().copied().map(priority),
                ),
                note("The cone and band handles change every turret of this kind in the level."),
            ]
        }
    }
}

//! Form widgets, each of which edits one value in the level's file.

use bevy::prelude::*;

use super::data::WorkshopData;
use crate::{
    game::{
        core::words::elide,
        input::AnyEvent,
        ui::{
            Element, Icon, ShowExplanation, Tip, column, explain, row, text, text_field, widgets::*,
        },
        workshop::{
            draft::Workshop,
            edits::{format_number, quoted},
            tools::can_edit,
            view::WorkshopView,
        },
    },
    level::text::{Patch, Place, sanitise},
};

/// Width of the label beside a form field, in UI pixels.
const LABEL_WIDTH: f32 = 74.0;
/// Maximum number of choices that a list shows. Any others can be chosen only by editing the file.
const MAX_CHOICES: usize = 80;
/// The explanation shown when the text typed in a number field cannot be parsed.
const NOT_A_NUMBER: &str = "That is not a number. Type one such as 12 or 0.5.";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(apply_patch.run_if(can_edit)).add_observer(toggle_dropdown.run_if(can_edit));
}

/// Writes one value in the draft, or removes it.
#[derive(Event, Clone)]
pub struct ApplyPatch(Patch);

/// Makes a form's change to the draft, and closes any open list of choices.
fn apply_patch(apply: On<ApplyPatch>, mut workshop: Workshop) {
    workshop.view.open_dropdown = None;
    workshop.edit(|editor| editor.patch(&apply.0));
}

/// Opens or closes the list of choices for the value at this place in the file.
#[derive(Event, Clone)]
struct ToggleDropdown(Place);

/// Opens a field's list of choices in place of any other, or closes it if it is already open.
fn toggle_dropdown(toggle: On<ToggleDropdown>, mut view: ResMut<WorkshopView>) {
    let is_open = view.open_dropdown.as_ref() == Some(&toggle.0);
    view.open_dropdown = (!is_open).then(|| toggle.0.clone());
}

/// A builder of input widgets that edit the value at one place in the level's file.
#[derive(Clone)]
pub struct Form<'a> {
    view: &'a WorkshopView,
    /// Where the value that the widgets edit is in the level's file.
    place: Place,
    /// The enclosing values that must exist before this one is written, each with its default text.
    needs: Vec<(Place, String)>,
}

/// One option in a form field's list of choices.
pub struct Choice {
    pub icon: Option<Icon>,
    pub label: String,
    pub tip: Option<Tip>,
    /// The RON text that is written to the file when this option is chosen.
    pub value: String,
}

impl Choice {
    /// Makes a choice whose value is `name` as a quoted string.
    pub fn named(name: &str, label: &str, icon: Option<Icon>) -> Self {
        Self { icon, tip: None, label: label.into(), value: quoted(name) }
    }

    /// Makes a choice whose value is the bare `name` of an enum's variant.
    pub fn variant(name: &str) -> Self {
        Self { icon: None, tip: None, label: name.into(), value: name.into() }
    }

    /// Builds a small button for this choice, which triggers `event` when pressed.
    pub fn chip(&self, event: impl Into<AnyEvent>) -> Element {
        let icon = self.icon.clone().map(|icon| icon.sized(18.0, 18.0));
        let label = text(elide(&sanitise(&self.label), 16)).small();
        let chip =
            card().height(26.0).pad(6.0, 0.0).gap(4.0).rounded(6.0).with_all(icon).with(label);
        self.tip.clone().into_iter().fold(chip, Element::tip).on_press(event)
    }
}

/// Lays out choice buttons in a wrapping row, up to `MAX_CHOICES` of them.
pub fn chips(chips: impl IntoIterator<Item = Element>) -> Element {
    row().no_shrink().flex_wrap().gap(3.0).with_all(chips.into_iter().take(MAX_CHOICES))
}

/// Builds a form row: a label, followed by `fields`, which share the remaining width.
pub fn labelled_row(label: &str, fields: impl IntoIterator<Item = Element>) -> Element {
    let label = row().no_shrink().width(LABEL_WIDTH).clip().with(text(label).small().dim());
    row().no_shrink().gap(4.0).with(label).with_all(fields.into_iter().map(Element::grow))
}

/// Builds a form row with one field, whose label shows `meaning` as a tooltip.
pub fn row_with_tip(label: &str, meaning: &str, field: Element) -> Element {
    let name =
        row().no_shrink().width(LABEL_WIDTH).height(28.0).clip().with(text(label).small().dim());
    row().no_shrink().gap(4.0).with(name.tip(Tip::new(label).paragraph(meaning))).with(field.grow())
}

impl<'a> Form<'a> {
    /// Creates a form for the value at `place`. `view` says which list of choices is open.
    pub fn new(view: &'a WorkshopView, place: Place) -> Self {
        Self { view, place, needs: Vec::new() }
    }

    /// Sets the enclosing values that must exist before this one is written, each with its default
    /// text.
    pub fn with_needs(self, needs: Vec<(Place, String)>) -> Self {
        Self { needs, ..self }
    }

    /// Returns the form for the field `name` of this value.
    pub fn field(&self, name: &'static str) -> Self {
        Self { place: self.place.field(name), ..self.clone() }
    }

    /// Returns the form for the item at `index` of this list or tuple.
    pub fn item(&self, index: usize) -> Self {
        Self { place: self.place.item(index), ..self.clone() }
    }

    /// Sets the RON text to write for this value, if the file omits it, before anything inside it
    /// is edited.
    pub fn or_default(mut self, value: impl Into<String>) -> Self {
        self.needs.push((self.place.clone(), value.into()));
        self
    }

    /// Returns the event that writes the RON text `value` here, or removes the value if it is None.
    pub fn patch(&self, value: Option<String>) -> ApplyPatch {
        ApplyPatch(Patch { required_parents: self.needs.clone(), place: self.place.clone(), value })
    }

    /// Builds a text box for a required number.
    pub fn number_box(&self, value: impl Into<f64>) -> Element {
        self.numeric_box(Some(value.into()), false)
    }

    /// Builds a text box for an optional number. Clearing the box removes the value from the file.
    pub fn optional_number_box(&self, value: Option<f64>) -> Element {
        self.numeric_box(value, true)
    }

    /// Builds a text box that accepts a finite number, or also nothing if `may_be_blank`.
    fn numeric_box(&self, value: Option<f64>, may_be_blank: bool) -> Element {
        let format_value = |value: f64| {
            if value.fract() == 0.0 { value.to_string() } else { format_number(value as f32) }
        };
        let ApplyPatch(patch) = self.patch(None);
        text_field(
            &self.place,
            value.map(format_value).unwrap_or_default(),
            move |typed| -> AnyEvent {
                match typed.trim().replace('−', "-").parse::<f64>() {
                    Ok(value) if value.is_finite() => {
                        ApplyPatch(Patch { value: Some(value.to_string()), ..patch.clone() }).into()
                    }
                    _ if may_be_blank && typed.trim().is_empty() => {
                        ApplyPatch(patch.clone()).into()
                    }
                    _ => ShowExplanation(NOT_A_NUMBER).into(),
                }
            },
        )
    }

    /// Builds two text boxes, for the two numbers of a pair such as a position.
    pub fn pair_boxes(&self, value: Vec2) -> [Element; 2] {
        [0, 1].map(|axis| self.item(axis).number_box(value[axis]))
    }

    /// Builds a text box for a string.
    pub fn text_box(&self, value: &str) -> Element {
        let ApplyPatch(patch) = self.patch(None);
        text_field(&self.place, sanitise(value), move |typed| {
            ApplyPatch(Patch { value: Some(quoted(&typed)), ..patch.clone() })
        })
    }

    /// Builds a text box for a value that is typed as it is written in the file.
    pub fn ron_box(&self, value: &str) -> Element {
        let ApplyPatch(patch) = self.patch(None);
        let one_line = Vec::from_iter(value.split_whitespace()).join(" ");
        text_field(&self.place, sanitise(&one_line), move |typed| {
            ApplyPatch(Patch {
                value: Some(typed).filter(|typed| !typed.trim().is_empty()),
                ..patch.clone()
            })
        })
    }

    /// Builds a Yes/No button that toggles a boolean.
    pub fn switch(&self, is_on: bool) -> Element {
        let patch = self.patch(Some((!is_on).to_string()));
        bare_button(if is_on { "Yes" } else { "No" }).height(26.0).small().on_press(patch)
    }

    /// Builds a dropdown that shows the `current` choice, and writes whichever of `choices` is
    /// picked.
    pub fn dropdown(
        &self,
        label: &str,
        current: Choice,
        choices: impl Iterator<Item = Choice>,
    ) -> Element {
        let chip = |choice: Choice| {
            choice
                .chip(self.patch(Some(choice.value.clone())))
                .highlighted(choice.value == current.value)
        };
        self.dropdown_with(label, &current, choices.map(chip))
    }

    /// Builds a dropdown for a list of `names`. Picking a choice adds it to the list or removes it.
    pub fn multi_dropdown(
        &self,
        label: &str,
        names: &[String],
        choices: impl Iterator<Item = Choice>,
    ) -> Element {
        let summary = if names.is_empty() { "none".into() } else { names.join(", ") };
        self.dropdown_with(label, &Choice::named("", &summary, None), self.toggles(names, choices))
    }

    /// Builds a button for each choice, which adds it to the list of `names` or removes it. Those
    /// in the list are lit.
    pub fn toggles(
        &self,
        names: &[String],
        choices: impl Iterator<Item = Choice>,
    ) -> impl Iterator<Item = Element> {
        let list = self.clone().or_default("[]");
        choices.map(move |choice| {
            match names.iter().position(|name| quoted(name) == choice.value) {
                Some(index) => choice.chip(list.item(index).patch(None)).highlighted(true),
                None => choice.chip(list.item(names.len()).patch(Some(choice.value.clone()))),
            }
        })
    }

    /// Builds a labelled button that shows `current`, with the given `options` under it while it is
    /// open.
    pub fn dropdown_with(
        &self,
        label: &str,
        current: &Choice,
        options: impl Iterator<Item = Element>,
    ) -> Element {
        let is_open = self.view.open_dropdown.as_ref() == Some(&self.place);
        let arrow = row()
            .grow()
            .justify(JustifyContent::End)
            .with(text(if is_open { "↑" } else { "↓" }).small().dim());
        let button = current.chip(ToggleDropdown(self.place.clone())).clip().with(arrow);
        column()
            .no_shrink()
            .gap(4.0)
            .with(labelled_row(label, [button]))
            .with_all(is_open.then(|| chips(options)))
    }
}

/// Returns a choice for each kind of turret available to the level.
pub fn turret_choices(workshop: &WorkshopData) -> impl Iterator<Item = Choice> {
    let kinds = workshop.document.last_valid_level.units.turrets.values();
    kinds.map(|kind| Choice::named(&kind.name, &kind.title, Some(Icon::from(&**kind))))
}

/// Returns a choice for each kind of troop available to the level, with bosses last.
pub fn troop_choices(workshop: &WorkshopData) -> impl Iterator<Item = Choice> {
    let kinds = [false, true].map(|is_boss| {
        workshop
            .document
            .last_valid_level
            .units
            .troops
            .iter()
            .filter(move |kind| kind.is_boss() == is_boss)
    });
    kinds.into_iter().flatten().map(|kind| {
        let tip = explain::troop(kind, &[], None);
        Choice { tip: Some(tip), ..Choice::named(&kind.name, &kind.title, Some(kind.into())) }
    })
}

/// Returns the choice whose value is `name`, or a plain choice labelled `name` if there is none.
pub fn find_choice(name: &str, mut choices: impl Iterator<Item = Choice>) -> Choice {
    choices
        .find(|choice| choice.value == quoted(name))
        .unwrap_or_else(|| Choice::named(name, name, None))
}

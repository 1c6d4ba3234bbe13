//! Fields that each write one value of the level's file.

use bevy::prelude::*;

use crate::{
    game::{
        core::words::elide,
        input::Action,
        session::explain,
        ui::{Element, Icon, Tip, column, row, text, text_field, widgets::*},
        workshop::{
            edits::{number, quoted},
            state::WorkshopState,
        },
    },
    level::text::{Patch, Place, plain},
};

/// UI pixels.
const LABEL: f32 = 74.0;
/// More choices than this are written in the file.
const MAX_CHOICES: usize = 80;
const NOT_A_NUMBER: &str = "That is not a number. Type one such as 12 or 0.5.";

/// The fields of the value at `place`.
#[derive(Clone)]
pub struct Form<'a> {
    state: &'a WorkshopState,
    place: Place,
    needs: Vec<(Place, String)>,
}

/// One of a field's choices.
pub struct Choice {
    pub icon: Option<Icon>,
    pub label: String,
    pub tip: Option<Tip>,
    /// As RON.
    pub value: String,
}

impl Choice {
    /// Of a value that is a name in quotes.
    pub fn named(name: &str, label: &str, icon: Option<Icon>) -> Self {
        Self { icon, tip: None, label: label.into(), value: quoted(name) }
    }

    /// Of a value that is written as Rust would show it.
    pub fn variant(value: impl std::fmt::Debug) -> Self {
        let value = format!("{value:?}");
        Self { icon: None, tip: None, label: value.clone(), value }
    }

    pub fn chip(&self, action: impl Into<Action>) -> Element {
        let icon = self.icon.clone().map(|icon| icon.sized(18.0, 18.0));
        let label = text(elide(&plain(&self.label), 16)).small();
        let chip = card().height(26.0).pad(6.0, 0.0).gap(4.0).round(6.0).all(icon).with(label);
        self.tip.clone().into_iter().fold(chip, Element::tip).on_press(action)
    }
}

pub fn chips(chips: impl IntoIterator<Item = Element>) -> Element {
    row().fixed().flowing().gap(3.0).all(chips.into_iter().take(MAX_CHOICES))
}

pub fn labelled(label: &str, fields: impl IntoIterator<Item = Element>) -> Element {
    let label = row().fixed().width(LABEL).clip().with(text(label).small().quiet());
    row().fixed().gap(4.0).with(label).all(fields.into_iter().map(Element::grow))
}

/// The same, with a tooltip on its label.
pub fn explained(label: &str, meaning: &str, field: Element) -> Element {
    let name = row().fixed().width(LABEL).height(28.0).clip().with(text(label).small().quiet());
    row().fixed().gap(4.0).with(name.tip(Tip::new(label).says(meaning))).with(field.grow())
}

impl<'a> Form<'a> {
    pub fn new(state: &'a WorkshopState, place: Place) -> Self {
        Self { state, place, needs: Vec::new() }
    }

    pub fn needing(self, needs: Vec<(Place, String)>) -> Self {
        Self { needs, ..self }
    }

    pub fn field(&self, name: &'static str) -> Self {
        Self { place: self.place.field(name), ..self.clone() }
    }

    pub fn item(&self, index: usize) -> Self {
        Self { place: self.place.item(index), ..self.clone() }
    }

    /// If it has been left out, `value` is written before anything inside it is changed.
    pub fn or(mut self, value: impl Into<String>) -> Self {
        self.needs.push((self.place.clone(), value.into()));
        self
    }

    pub fn patch(&self, value: Option<String>) -> Patch {
        Patch { needs: self.needs.clone(), place: self.place.clone(), value }
    }

    pub fn number(&self, value: impl Into<f64>) -> Element {
        self.numeric(Some(value.into()), false)
    }

    /// Emptying it leaves it out of the file.
    pub fn optional(&self, value: Option<f64>) -> Element {
        self.numeric(value, true)
    }

    fn numeric(&self, value: Option<f64>, may_be_blank: bool) -> Element {
        let show = |value: f64| {
            if value.fract() == 0.0 { value.to_string() } else { number(value as f32) }
        };
        let patch = self.patch(None);
        text_field(&self.place, value.map(show).unwrap_or_default(), move |typed| {
            match typed.trim().replace('−', "-").parse::<f64>() {
                Ok(value) if value.is_finite() => {
                    Patch { value: Some(value.to_string()), ..patch.clone() }.into()
                }
                _ if may_be_blank && typed.trim().is_empty() => patch.clone().into(),
                _ => Action::Explain(NOT_A_NUMBER),
            }
        })
    }

    pub fn pair(&self, value: Vec2) -> [Element; 2] {
        [0, 1].map(|axis| self.item(axis).number(value[axis]))
    }

    pub fn words(&self, value: &str) -> Element {
        let patch = self.patch(None);
        text_field(&self.place, plain(value), move |typed| {
            Patch { value: Some(quoted(&typed)), ..patch.clone() }.into()
        })
    }

    pub fn switch(&self, is_on: bool) -> Element {
        let patch = self.patch(Some((!is_on).to_string()));
        bare_button(if is_on { "Yes" } else { "No" }).height(26.0).small().on_press(patch)
    }

    /// A button that shows the `current` choice, and opens the `choices` under it.
    pub fn choice(
        &self,
        label: &str,
        current: Choice,
        choices: impl Iterator<Item = Choice>,
    ) -> Element {
        let chip =
            |it: Choice| it.chip(self.patch(Some(it.value.clone()))).lit(it.value == current.value);
        self.list(label, &current, choices.map(chip))
    }

    /// The same for a list of `names`. Each choice goes in or out of it.
    pub fn several(
        &self,
        label: &str,
        names: &[String],
        choices: impl Iterator<Item = Choice>,
    ) -> Element {
        let summary = if names.is_empty() { "none".into() } else { names.join(", ") };
        self.list(label, &Choice::named("", &summary, None), self.toggles(names, choices))
    }

    pub fn toggles(
        &self,
        names: &[String],
        choices: impl Iterator<Item = Choice>,
    ) -> impl Iterator<Item = Element> {
        let list = self.clone().or("[]");
        choices.map(move |it| match names.iter().position(|name| quoted(name) == it.value) {
            Some(index) => it.chip(list.item(index).patch(None)).lit(true),
            None => it.chip(list.item(names.len()).patch(Some(it.value.clone()))),
        })
    }

    /// A button that shows `current`, and opens any `options` under it.
    pub fn list(
        &self,
        label: &str,
        current: &Choice,
        options: impl Iterator<Item = Element>,
    ) -> Element {
        let is_open = self.state.choosing.as_ref() == Some(&self.place);
        let arrow = row()
            .grow()
            .justify(JustifyContent::End)
            .with(text(if is_open { "↑" } else { "↓" }).small().quiet());
        let button = current.chip(Action::ToggleChoices(self.place.clone())).clip().with(arrow);
        column()
            .fixed()
            .gap(4.0)
            .with(labelled(label, [button]))
            .all(is_open.then(|| chips(options)))
    }
}

/// Each kind of turret that the level knows.
pub fn turret_choices(state: &WorkshopState) -> impl Iterator<Item = Choice> {
    let kinds = state.last_good.units.turrets.values();
    kinds.map(|kind| Choice::named(&kind.name, &kind.title, Some(Icon::from(&**kind))))
}

/// The bosses come last.
pub fn troop_choices(state: &WorkshopState) -> impl Iterator<Item = Choice> {
    let kinds = [false, true]
        .map(|is_boss| state.last_good.units.troops.iter().filter(move |it| it.boss == is_boss));
    kinds.into_iter().flatten().map(|kind| {
        let tip = explain::troop(kind, &[], None);
        Choice { tip: Some(tip), ..Choice::named(&kind.name, &kind.title, Some(kind.into())) }
    })
}

/// The one of `choices` that is `name`, or else just that name.
pub fn chosen(name: &str, mut choices: impl Iterator<Item = Choice>) -> Choice {
    choices.find(|it| it.value == quoted(name)).unwrap_or_else(|| Choice::named(name, name, None))
}

//! The stack of files that a night's tables come from, in which each overrides those beneath it.

use crate::level::{
    Error,
    format::{Count, Night},
    limits::{self, Bounds},
    text::{Findings, Place, Source},
};

/// One file's night tables, and the mistakes found in them.
pub struct Layer<'a> {
    /// The file that contains the tables.
    source: &'a Source,
    /// The place of the tables within `source`.
    pub place: Place,
    /// The tables as they are written in this one file.
    pub night: &'a Night,
    pub findings: Findings,
}

/// The layers of a night's tables, lowest first. At least one must be added before any value is
/// looked up.
#[derive(Default)]
pub struct Layers<'a>(pub Vec<Layer<'a>>);

impl<'a> Layers<'a> {
    /// Adds a layer on top.
    pub fn push(&mut self, source: &'a Source, place: Place, night: &'a Night) {
        self.0.push(Layer { source, place, night, findings: Findings::default() });
    }

    /// Looks up the field `name` in the topmost layer that sets it. Returns that layer's findings
    /// and the field's place, for reporting mistakes, and the value. If no layer sets it, they
    /// belong to the top layer.
    pub fn topmost<T>(
        &mut self,
        name: &'static str,
        value: impl Fn(&'a Night) -> Option<T>,
    ) -> (&mut Findings, Place, Option<T>) {
        let setter = self.0.iter().rposition(|layer| value(layer.night).is_some());
        let index = setter.unwrap_or(self.0.len() - 1);
        let layer = &mut self.0[index];
        (&mut layer.findings, layer.place.field(name), value(layer.night))
    }

    /// Looks up a list like [`Self::topmost`]. Lists are replaced, never merged. A list that is too
    /// long is reported, and returned as empty.
    pub fn list<T>(
        &mut self,
        name: &'static str,
        list: impl Fn(&'a Night) -> &'a Option<Vec<T>>,
    ) -> (&mut Findings, Place, &'a [T]) {
        let (findings, place, written) = self.topmost(name, |night| list(night).as_deref());
        let fits = |items: &&[T]| {
            findings.check_count(&place, name, items.len(), limits::MAX_NIGHT_LIST_LENGTH)
        };
        let written = written.filter(fits).unwrap_or_default();
        (findings, place, written)
    }

    /// Looks up and checks a number. It is 1 if no layer sets it.
    pub fn number(
        &mut self,
        name: &'static str,
        value: fn(&Night) -> Option<f32>,
        bounds: Bounds,
    ) -> f32 {
        let (findings, place, value) = self.topmost(name, value);
        findings.check_number_or(&place, value, bounds, 1.0)
    }

    /// Looks up and checks a whole number. It is 0 if no layer sets it.
    pub fn whole_number(
        &mut self,
        name: &'static str,
        value: fn(&Night) -> Option<Count>,
        bounds: Bounds,
    ) -> u32 {
        let (findings, place, value) = self.topmost(name, value);
        findings.check_whole_or(&place, value, bounds, 0)
    }

    /// Looks up a field that is `true` or `false`. It is false if no layer sets it.
    pub fn flag(&self, value: fn(&Night) -> Option<bool>) -> bool {
        self.0.iter().rev().find_map(|layer| value(layer.night)).unwrap_or(false)
    }

    /// Whether no mistake has been found in any layer so far.
    pub fn is_valid(&self) -> bool {
        self.0.iter().all(|layer| layer.findings.count() == 0)
    }

    /// Fails with the mistakes of the lowest layer that has any.
    pub fn into_result(self) -> Result<(), Error> {
        self.0.into_iter().try_for_each(|layer| layer.findings.into_result(layer.source))
    }
}

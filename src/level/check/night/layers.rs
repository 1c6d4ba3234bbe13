//! The files that a night's tables come from, each lying over the last.

use crate::level::{
    Error,
    format::{Count, Night},
    limits::{self, Bounds},
    text::{Findings, Place, Source},
};

pub struct Layer<'a> {
    source: &'a Source,
    /// Where in that the tables are.
    pub place: Place,
    pub night: &'a Night,
    pub findings: Findings,
}

/// The lowest first. There is at least one before any is asked for a value.
#[derive(Default)]
pub struct Layers<'a>(pub Vec<Layer<'a>>);

impl<'a> Layers<'a> {
    pub fn lay(&mut self, source: &'a Source, place: Place, night: &'a Night) {
        self.0.push(Layer { source, place, night, findings: Findings::default() });
    }

    /// The topmost value of the field `name`, with where to report on it. If no file gives one, that
    /// is the top file.
    pub fn top<T>(
        &mut self,
        name: &'static str,
        value: impl Fn(&'a Night) -> Option<T>,
    ) -> (&mut Findings, Place, Option<T>) {
        let giver = self.0.iter().rposition(|layer| value(layer.night).is_some());
        let index = giver.unwrap_or(self.0.len() - 1);
        let layer = &mut self.0[index];
        (&mut layer.findings, layer.place.field(name), value(layer.night))
    }

    /// A list replaces the one underneath whole. One that is too long is reported, and is empty.
    pub fn list<T>(
        &mut self,
        name: &'static str,
        list: impl Fn(&'a Night) -> &'a Option<Vec<T>>,
    ) -> (&mut Findings, Place, &'a [T]) {
        let (findings, place, written) = self.top(name, |night| list(night).as_deref());
        let fits = |it: &&[T]| findings.at_most(&place, name, it.len(), limits::NIGHT_TABLE);
        let written = written.filter(fits).unwrap_or_default();
        (findings, place, written)
    }

    pub fn number(
        &mut self,
        name: &'static str,
        value: fn(&Night) -> Option<f32>,
        bounds: Bounds,
    ) -> f32 {
        let (findings, place, value) = self.top(name, value);
        findings.number_or(&place, value, bounds, 1.0)
    }

    pub fn whole(
        &mut self,
        name: &'static str,
        value: fn(&Night) -> Option<Count>,
        bounds: Bounds,
    ) -> u32 {
        let (findings, place, value) = self.top(name, value);
        findings.whole_or(&place, value, bounds, 0)
    }

    pub fn is_sound(&self) -> bool {
        self.0.iter().all(|layer| layer.findings.count() == 0)
    }

    /// The mistakes of the lowest file that has any.
    pub fn into_result(self) -> Result<(), Error> {
        self.0.into_iter().try_for_each(|layer| layer.findings.into_result(layer.source))
    }
}

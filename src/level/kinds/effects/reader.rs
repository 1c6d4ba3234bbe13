//! Turns the fields that a file gives for a kind into that kind's list of effects.

use crate::level::text::{Findings, Place};

/// Builds one kind's list of effects, a field at a time.
///
/// Each effect is named after the field that writes it. A field that the file gives replaces the
/// inherited effect of that name, and a field that it leaves out keeps the inherited effect.
pub(super) struct EffectReader<'a, Effect> {
    /// Where mistakes in the fields are reported.
    findings: &'a mut Findings,
    /// Where the kind is written in its file.
    place: &'a Place,
    /// The effects of the kind that this one inherits from.
    inherited: &'a [Effect],
    /// The effects of the fields that have been read so far.
    effects: Vec<Effect>,
}

impl<'a, Effect: AsRef<str> + Clone> EffectReader<'a, Effect> {
    pub fn new(findings: &'a mut Findings, place: &'a Place, inherited: &'a [Effect]) -> Self {
        Self { findings, place, inherited, effects: Vec::new() }
    }

    /// Reads the field `name`. `check` reports any mistake in its value, and returns `None` for a
    /// value that switches the effect off, such as `armour: 0`.
    pub fn field<Value>(
        mut self,
        name: &'static str,
        written: Option<Value>,
        check: impl FnOnce(&mut Findings, &Place, Value) -> Option<Effect>,
    ) -> Self {
        self.effects.extend(match written {
            Some(value) => check(self.findings, &self.place.field(name), value),
            None => self.inherited.iter().find(|effect| effect.as_ref() == name).cloned(),
        });
        self
    }

    /// Reads a field that is `true` or `false`.
    pub fn flag(self, name: &'static str, written: Option<bool>, effect: Effect) -> Self {
        self.field(name, written, |_, _, is_on| is_on.then_some(effect))
    }

    /// Returns the effects in the order that their fields were read, whether or not they were
    /// inherited.
    pub fn finish(self) -> Vec<Effect> {
        self.effects
    }
}

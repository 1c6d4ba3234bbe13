//! The things on the field that are selected.

use super::things::{EditHandle, Thing, ThingPart};

/// The things that are selected on the field.
#[derive(Clone, Default)]
pub struct Selection {
    pub things: Vec<Thing>,
    /// The selected part of the thing. Meaningful only when exactly one thing is selected.
    part: ThingPart,
}

impl Selection {
    /// Returns the selected thing and its selected part, or None unless exactly one thing is
    /// selected.
    pub fn single(&self) -> Option<EditHandle> {
        (self.things.len() == 1).then(|| EditHandle { thing: self.things[0], part: self.part })
    }

    /// Returns the selection with `thing` removed if it was selected, and otherwise added.
    pub fn toggled(mut self, thing: Thing) -> Self {
        match self.things.iter().position(|&selected| selected == thing) {
            Some(index) => drop(self.things.remove(index)),
            None => self.things.push(thing),
        }
        self.things.into_iter().collect()
    }
}

impl From<EditHandle> for Selection {
    fn from(EditHandle { thing, part }: EditHandle) -> Self {
        Self { things: vec![thing], part }
    }
}

impl FromIterator<Thing> for Selection {
    fn from_iter<Things: IntoIterator<Item = Thing>>(things: Things) -> Self {
        Self { things: things.into_iter().collect(), part: ThingPart::Whole }
    }
}

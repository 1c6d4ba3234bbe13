//! Which things are selected, and which tool is in hand.

use super::things::{EditHandle, Part, Sort, Thing};
use crate::level::Material;

#[derive(Clone, Default)]
pub struct Selection {
    pub things: Vec<Thing>,
    /// Of the only one.
    part: Part,
}

impl Selection {
    /// None unless just one thing is selected.
    pub fn single(&self) -> Option<EditHandle> {
        (self.things.len() == 1).then(|| EditHandle { thing: self.things[0], part: self.part })
    }

    pub fn toggled(mut self, thing: Thing) -> Self {
        match self.things.iter().position(|&it| it == thing) {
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
        Self { things: things.into_iter().collect(), part: Part::Whole }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Wall,
    Rock,
    River,
    Terrace,
    Gate,
    Turret,
    Probe,
    Troop,
}

impl Tool {
    /// In the order of the tool bar.
    pub const ALL: [Self; 9] = [
        Self::Select,
        Self::Wall,
        Self::Rock,
        Self::River,
        Self::Terrace,
        Self::Gate,
        Self::Turret,
        Self::Probe,
        Self::Troop,
    ];

    /// What it can add.
    pub fn sorts(self) -> Vec<Sort> {
        match self {
            Self::Wall => Material::ALL.map(Sort::Line).into(),
            Self::Rock => vec![Sort::Rock, Sort::RockField],
            Self::River => vec![Sort::River],
            Self::Terrace => vec![Sort::Terrace],
            Self::Gate => vec![Sort::Gate],
            Self::Turret => vec![Sort::Turret],
            Self::Select | Self::Probe | Self::Troop => Vec::new(),
        }
    }
}

//! Copying and pasting. A clip is RON: some of a level's fields, so any level's text can be pasted too.

use bevy::prelude::*;

use super::{Editor, adding::append, pair, quoted};
use crate::{
    game::workshop::things::{Sort, Thing, bounds},
    level::{
        Error, format,
        text::{Place, Source},
    },
};

/// One field of a clip.
pub(super) fn clip_field(name: &str, items: &[String]) -> String {
    let [open, close] = if name == Sort::Gate.field() { ['{', '}'] } else { ['[', ']'] };
    let lines = items.iter().map(|item| format!("    {},\n", item.replace('\n', "\n    ")));
    format!("{name}: {open}\n{}{close},\n", String::from_iter(lines))
}

impl Editor {
    pub fn copy(&self, things: &[Thing]) -> Option<String> {
        let field = |sort: Sort| {
            let things = Vec::from_iter(things.iter().copied().filter(|thing| thing.sort == sort));
            let items = self.items(&things, |name| name.into())?;
            Some(if items.is_empty() { String::new() } else { clip_field(sort.field(), &items) })
        };
        Sort::ALL.into_iter().map(field).collect()
    }

    /// The text of each. A gate's begins with what `rename` makes of its name.
    fn items(
        &self,
        things: &[Thing],
        mut rename: impl FnMut(&str) -> String,
    ) -> Option<Vec<String>> {
        if things.is_empty() {
            return Some(Vec::new());
        }
        let values = self.text.values(things.iter().map(|thing| thing.place()))?;
        let item = |(thing, value): (&Thing, String)| match thing.sort {
            Sort::Gate => Some(format!(
                "{}: {value}",
                quoted(&rename(&self.file.gates.0.get(thing.index)?.0))
            )),
            _ => Some(value),
        };
        things.iter().zip(values).map(item).collect()
    }

    /// An editor of the clip itself, on a field of this one's size.
    pub fn read_clip(&self, text: &str) -> Result<Self, Error> {
        let size = |text: &str| {
            Source::new("clipboard", text).set(&Place::of("size"), &pair(self.file.size))
        };
        let sized = size(text).or_else(|| size(&format!("({text}\n)")));
        let text = sized.ok_or(Error::new("it is not a part of a level"))?;
        let file = text.parse(|file: &format::Level| file.format)?.into();
        Ok(Self { text, file, symmetry: None, ..self.clone() })
    }

    /// Adds the things of `clip` with their middle near `at`, or else a little way from where they were.
    pub fn paste(&self, clip: &Self, at: Option<Vec2>) -> Option<(Source, Vec<Thing>)> {
        let all = Vec::from_iter(Thing::all(&clip.file));
        let offset = match at {
            Some(at) => self.snap(at - bounds(all.iter().copied(), &clip.file).center()),
            None => vec2(1.0, -1.0) * self.length(20.0),
        };
        let (text, added) = self.absorb(&clip.with(clip.shift(&all, offset)?)?)?;
        Some((self.with(text)?.add_twins(&added)?, added))
    }

    /// Adds the things of `clip` where they are, and gives what they have become.
    pub(super) fn absorb(&self, clip: &Self) -> Option<(Source, Vec<Thing>)> {
        let (mut text, mut added, mut names) = (self.text.clone(), Vec::new(), Vec::new());
        for sort in Sort::ALL.into_iter().filter(|sort| sort.count(&clip.file) > 0) {
            let things = Vec::from_iter(Thing::all(&clip.file).filter(|thing| thing.sort == sort));
            let items = clip.items(&things, |name| {
                let name = self.unused_gate_name(name, &names);
                names.push(name.clone());
                name
            })?;
            text = append(&text, sort, &items)?;
            added.extend(things.iter().map(|thing| sort.nth(sort.count(&self.file) + thing.index)));
        }
        Some((text, added))
    }
}

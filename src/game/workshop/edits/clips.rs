//! Copying and pasting. A clip is RON text that holds some of a level's fields, so a whole level's
//! text can be pasted too.

use bevy::prelude::*;

use super::{Editor, adding::append_items, format_point, quoted};
use crate::{
    game::workshop::things::{Thing, ThingCategory, bounds},
    level::{
        Error, format,
        text::{Place, Source},
    },
};

/// Formats `items` as the RON field `name` of a clip: a map for gates, and otherwise a list.
pub(super) fn format_clip_field(name: &str, items: &[String]) -> String {
    let [open, close] =
        if name == ThingCategory::Gate.field_name() { ['{', '}'] } else { ['[', ']'] };
    let lines = items.iter().map(|item| format!("    {},\n", item.replace('\n', "\n    ")));
    format!("{name}: {open}\n{}{close},\n", String::from_iter(lines))
}

impl Editor {
    /// Returns `things` as RON text for the clipboard, with one field for each category.
    pub fn copy(&self, things: &[Thing]) -> Option<String> {
        let field = |category: ThingCategory| {
            let things =
                Vec::from_iter(things.iter().copied().filter(|thing| thing.category == category));
            let items = self.format_items(&things, |name| name.into())?;
            Some(if items.is_empty() {
                String::new()
            } else {
                format_clip_field(category.field_name(), &items)
            })
        };
        ThingCategory::ALL.into_iter().map(field).collect()
    }

    /// Returns the RON text of each of `things`. A gate's text starts with its name, passed through
    /// `rename`.
    fn format_items(
        &self,
        things: &[Thing],
        mut rename: impl FnMut(&str) -> String,
    ) -> Option<Vec<String>> {
        if things.is_empty() {
            return Some(Vec::new());
        }
        let values = self.text.values(things.iter().map(|thing| thing.place()))?;
        let item = |(thing, value): (&Thing, String)| match thing.category {
            ThingCategory::Gate => Some(format!(
                "{}: {value}",
                quoted(&rename(&self.file.gates.0.get(thing.index)?.0))
            )),
            _ => Some(value),
        };
        things.iter().zip(values).map(item).collect()
    }

    /// Parses clipboard text into an editor of its own, with this level's field size and no
    /// symmetry.
    pub fn parse_clip(&self, text: &str) -> Result<Self, Error> {
        let with_size = |text: &str| {
            Source::new("clipboard", text).set(&Place::of("size"), &format_point(self.file.size))
        };
        let sized = with_size(text).or_else(|| with_size(&format!("({text}\n)")));
        let text = sized.ok_or(Error::new("it is not a part of a level"))?;
        let file = text.parse(|file: &format::Level| file.format)?.into();
        Ok(Self { text, file, symmetry: None, ..self.clone() })
    }

    /// Adds the things in `clip`, and their twins, centred near `at`. If `at` is None, they are
    /// offset slightly from their original positions. Returns the new text and the pasted things.
    pub fn paste(&self, clip: &Self, at: Option<Vec2>) -> Option<(Source, Vec<Thing>)> {
        let all = Vec::from_iter(Thing::all(&clip.file));
        let offset = match at {
            Some(at) => self.snap(at - bounds(all.iter().copied(), &clip.file).center()),
            None => vec2(1.0, -1.0) * self.snap_length(20.0),
        };
        let (text, added) = self.append_clip(&clip.with_text(clip.translate(&all, offset)?)?)?;
        Some((self.with_text(text)?.add_twins(&added)?, added))
    }

    /// Appends the things in `clip` without moving them, renaming any gate whose name is taken.
    /// Returns the new text and the added things.
    pub(super) fn append_clip(&self, clip: &Self) -> Option<(Source, Vec<Thing>)> {
        let (mut text, mut added, mut names) = (self.text.clone(), Vec::new(), Vec::new());
        for category in
            ThingCategory::ALL.into_iter().filter(|category| category.count(&clip.file) > 0)
        {
            let things =
                Vec::from_iter(Thing::all(&clip.file).filter(|thing| thing.category == category));
            let items = clip.format_items(&things, |name| {
                let name = self.unused_gate_name(name, &names);
                names.push(name.clone());
                name
            })?;
            text = append_items(&text, category, &items)?;
            added.extend(
                things
                    .iter()
                    .map(|thing| category.thing_at(category.count(&self.file) + thing.index)),
            );
        }
        Some((text, added))
    }
}

//! What keys do to the selected things, and the clipboard.

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    draft::Workshop,
    edits::quoted,
    selection::{Selection, Tool},
    things::{EditHandle, Part, Thing},
};
use crate::{
    game::{
        core::Toast,
        input::{Action, Page},
    },
    level::text::Patch,
};

impl Workshop<'_, '_> {
    pub fn arrange_things(&mut self, action: &Action, clipboard: &mut Clipboard) {
        let (things, single) = (self.state.selected.things.clone(), self.state.selected.single());
        let point = single.and_then(|EditHandle { thing, part }| match part {
            Part::Point(index) => Some((thing, index)),
            _ => None,
        });
        match *action {
            Action::SelectAll => {
                self.show_page(Page::Map);
                let state = &mut *self.state;
                state.selected = state.file.iter().flat_map(|file| Thing::all(file)).collect();
                state.tool = Tool::Select;
            }
            _ if things.is_empty() => {}
            Action::Nudge(way) => {
                self.edit(|editor| match point {
                    Some((thing, index)) => editor.nudge_point(thing, index, way.as_vec2()),
                    None => editor.shift(&things, way.as_vec2() * editor.step),
                });
            }
            Action::Flip(flip) => drop(self.edit(|editor| editor.flip(&things, flip))),
            Action::AddTwins => drop(self.edit(|editor| editor.add_twins(&things))),
            Action::Duplicate => self
                .add(|editor| editor.paste(&editor.read_clip(&editor.copy(&things)?).ok()?, None)),
            Action::NextKind if let Some(handle) = single => self.next_turret_kind(handle.thing),
            Action::Copy | Action::Cut => {
                let clip = self.state.editor(&self.cursor).and_then(|editor| editor.copy(&things));
                if self.copy_to(clipboard, clip) && *action == Action::Cut {
                    self.state.selected = Selection::default();
                    self.edit(|editor| editor.delete(&things));
                }
            }
            Action::Delete => {
                self.state.selected = Selection::default();
                self.edit(|editor| match point {
                    Some((thing, index)) => editor.delete_point(thing, index),
                    None => editor.delete(&things),
                });
            }
            _ => {}
        }
    }

    /// The next in the alphabet.
    fn next_turret_kind(&mut self, thing: Thing) {
        let (file, level) = (self.state.file.clone(), self.state.last_good.clone());
        let Some((placement, _)) = file.as_ref().and_then(|file| thing.turret(file, &level)) else {
            return;
        };
        let kinds = level.units.turrets.keys();
        let value =
            kinds.clone().find(|&kind| *kind > placement.kind).or(kinds.min()).map(|it| quoted(it));
        let patch = Patch { needs: Vec::new(), place: thing.place().field("kind"), value };
        self.edit(|editor| editor.patch(&patch));
    }

    /// True if `clip` is now on the clipboard.
    pub fn copy_to(&mut self, clipboard: &mut Clipboard, clip: Option<String>) -> bool {
        let Some(outcome) = clip.map(|clip| clipboard.set_text(clip)) else {
            self.refuse_edit();
            return false;
        };
        self.toasts.write(match &outcome {
            Ok(()) => Toast::Info("Copied".into()),
            Err(error) => Toast::Warning(format!("Cannot use the clipboard: {error}")),
        });
        outcome.is_ok()
    }

    /// Waves on the Waves page, and otherwise things, at the pointer.
    pub fn paste(&mut self, clipboard: &mut Clipboard) {
        let Some(editor) = self.state.editor(&self.cursor) else { return self.refuse_edit() };
        let text = clipboard.fetch_text().poll_result().and_then(Result::ok).unwrap_or_default();
        let clip = match editor.read_clip(&text) {
            Ok(clip) => clip,
            Err(error) => {
                let why = format!("Cannot paste what is on the clipboard: {}", error.gist().trim());
                self.toasts.write(Toast::Warning(why));
                return;
            }
        };
        let (has_things, has_waves) =
            (Thing::all(&clip.file).next().is_some(), !clip.file.waves().is_empty());
        if has_waves && (self.state.page == Page::Waves || !has_things) {
            let index = (self.state.wave + 1).min(editor.file.waves().len());
            self.show_page(Page::Waves);
            self.edit(|editor| editor.paste_waves(&clip, index));
            self.select_wave(index);
        } else if has_things {
            let at = self.cursor.at;
            self.show_page(Page::Map);
            self.state.tool = Tool::Select;
            self.add(|editor| editor.paste(&clip, at));
        } else {
            self.refuse("there is nothing to paste");
        }
    }
}

//! Keyboard actions on the selected things: nudging, flipping, duplicating, deleting and the
//! clipboard.

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    draft::Workshop,
    edits::{Flip, quoted},
    selection::Selection,
    things::{EditHandle, Thing, ThingPart},
    tools::{Tool, can_edit},
    view::Page,
};
use crate::{
    game::{core::Toast, input::Action},
    level::text::Patch,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add_twins.run_if(can_edit));
}

/// Adds a mirror-image twin of each selected thing under the current symmetry, unless it has one.
#[derive(Event, Clone)]
pub struct AddTwins;

/// Adds a mirror image, under the current symmetry, of each selected thing that lacks one.
fn add_twins(_: On<AddTwins>, mut workshop: Workshop) {
    let things = workshop.tools.selection.things.clone();
    if !things.is_empty() {
        workshop.edit(|editor| editor.add_twins(&things));
    }
}

impl Workshop<'_, '_> {
    /// Applies a keyboard action, such as nudge, flip, copy or delete, to the selected things.
    pub fn apply_action_to_things(&mut self, action: &Action, clipboard: &mut Clipboard) {
        let (things, single) = (self.tools.selection.things.clone(), self.tools.selection.single());
        let point = single.and_then(|EditHandle { thing, part }| match part {
            ThingPart::Point(index) => Some((thing, index)),
            _ => None,
        });
        match *action {
            Action::SelectAll => {
                self.show_page(Page::Map);
                self.tools.selection =
                    self.document.file.iter().flat_map(|file| Thing::all(file)).collect();
                self.tools.tool = Tool::Select;
            }
            _ if things.is_empty() => {}
            Action::Nudge(direction) => {
                self.edit(|editor| match point {
                    Some((thing, index)) => editor.nudge_point(thing, index, direction.as_vec2()),
                    None => editor.translate(&things, direction.as_vec2() * editor.grid_step),
                });
            }
            Action::FlipLeftRight => {
                self.edit(|editor| editor.flip(&things, Flip::LeftRight));
            }
            Action::FlipTopBottom => {
                self.edit(|editor| editor.flip(&things, Flip::TopBottom));
            }
            Action::Duplicate => self.add_things(|editor| {
                editor.paste(&editor.parse_clip(&editor.copy(&things)?).ok()?, None)
            }),
            Action::NextKind if let Some(handle) = single => self.cycle_turret_kind(handle.thing),
            Action::Copy | Action::Cut => {
                let clip = self.editor().and_then(|editor| editor.copy(&things));
                if self.copy_to_clipboard(clipboard, clip) && *action == Action::Cut {
                    self.tools.selection = Selection::default();
                    self.edit(|editor| editor.delete(&things));
                }
            }
            Action::Delete => {
                self.tools.selection = Selection::default();
                self.edit(|editor| match point {
                    Some((thing, index)) => editor.delete_point(thing, index),
                    None => editor.delete(&things),
                });
            }
            _ => {}
        }
    }

    /// Changes a placed turret to the next kind in alphabetical order, wrapping round at the end.
    fn cycle_turret_kind(&mut self, thing: Thing) {
        let (file, level) = (self.document.file.clone(), self.document.last_valid_level.clone());
        let Some((placement, _)) = file.as_ref().and_then(|file| thing.turret(file, &level)) else {
            return;
        };
        let kinds = level.units.turrets.keys();
        let value = kinds
            .clone()
            .find(|&kind| *kind > placement.kind)
            .or(kinds.min())
            .map(|kind| quoted(kind));
        let patch =
            Patch { required_parents: Vec::new(), place: thing.place().field("kind"), value };
        self.edit(|editor| editor.patch(&patch));
    }

    /// Puts `clip` on the clipboard and returns whether that worked. A `clip` of None means that
    /// the selection could not be copied. A toast reports the outcome.
    pub fn copy_to_clipboard(&mut self, clipboard: &mut Clipboard, clip: Option<String>) -> bool {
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

    /// Pastes the clipboard's things at the pointer. Pastes its waves instead if it has some, and
    /// either the Waves page is open or it has no things.
    pub fn paste(&mut self, clipboard: &mut Clipboard) {
        let Some(editor) = self.editor() else { return self.refuse_edit() };
        let text = clipboard.fetch_text().poll_result().and_then(Result::ok).unwrap_or_default();
        let clip = match editor.parse_clip(&text) {
            Ok(clip) => clip,
            Err(error) => {
                let message =
                    format!("Cannot paste what is on the clipboard: {}", error.summary().trim());
                self.toasts.write(Toast::Warning(message));
                return;
            }
        };
        let (has_things, has_waves) =
            (Thing::all(&clip.file).next().is_some(), !clip.file.waves().is_empty());
        if has_waves && (self.view.page == Page::Waves || !has_things) {
            let index = (self.view.wave + 1).min(editor.file.waves().len());
            self.show_page(Page::Waves);
            self.edit(|editor| editor.paste_waves(&clip, index));
            self.select_wave(index);
        } else if has_things {
            let at = self.cursor.field_position;
            self.show_page(Page::Map);
            self.tools.tool = Tool::Select;
            self.add_things(|editor| editor.paste(&clip, at));
        } else {
            self.refuse("there is nothing to paste");
        }
    }
}

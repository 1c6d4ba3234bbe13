//! What the wave editor's keys, buttons and drags do.

use std::sync::Arc;

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    draft::Workshop,
    edits::{BarPart, waves::groups_place},
    tools::Tools,
};
use crate::{
    game::{core::Screen, input::Action},
    level::{format, text::Place},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(edit_waves.run_if(can_edit_waves))
        .add_observer(drag_group.run_if(can_edit_waves));
}

/// A run condition like `can_edit`, which also holds while a bar of the timeline is dragged.
fn can_edit_waves(screen: Res<State<Screen>>, tools: Option<Res<Tools>>) -> bool {
    *screen == Screen::Workshop && tools.is_some_and(|tools| tools.drag.is_none())
}

/// An edit to the selected wave or its selected group, or a change to which one is selected.
#[derive(Event, Clone, Copy)]
pub enum EditWaves {
    /// Selects the wave or the group with this index.
    Select(WavePart, usize),
    Add(WavePart),
    Duplicate(WavePart),
    Delete(WavePart),
    /// Moves the wave or group this many places later in its list, or earlier if the number is
    /// negative.
    Move(WavePart, isize),
    /// Multiplies the count of each group in the wave.
    Scale(f64),
}

/// Whether an [`EditWaves`] acts on a whole wave or on one group of it.
#[derive(Clone, Copy)]
pub enum WavePart {
    Wave,
    Group,
}

fn edit_waves(edit: On<EditWaves>, mut workshop: Workshop) {
    workshop.edit_waves(*edit);
}

/// A group's bar on the timeline has been dragged.
#[derive(Event, Clone, Copy)]
pub struct DragGroup {
    /// The index of the group in the selected wave.
    pub group: usize,
    /// The part of the group's bar that is being dragged.
    pub bar_part: BarPart,
    /// The distance dragged since the press, in seconds on the timeline's scale.
    pub seconds: f32,
    /// Whether the bar has been let go.
    pub is_done: bool,
}

/// Previews a drag on the timeline, and commits it on release. Each move edits the text as it was
/// at the press, so that errors do not accumulate.
fn drag_group(drag: On<DragGroup>, mut workshop: Workshop) {
    let DragGroup { group, bar_part, seconds, is_done } = *drag;
    if workshop.file_for_wave_edit().is_none() {
        return;
    }
    let Some(before) = workshop.tools.timeline_drag.take().or_else(|| workshop.editor()) else {
        return;
    };
    let draft = before
        .retime_group(workshop.view.wave, group, bar_part, seconds)
        .unwrap_or(before.text.clone());
    if is_done {
        workshop.commit(before.text, draft);
    } else {
        workshop.tools.timeline_drag = Some(before);
        workshop.preview(draft);
    }
}

impl Workshop<'_, '_> {
    /// Selects the wave with this index and its first group, and shows that wave on the field.
    pub fn select_wave(&mut self, wave: usize) {
        (self.view.wave, self.view.group, self.view.open_dropdown) = (wave, 0, None);
        self.show_draft();
    }

    /// Applies a keyboard action on the Waves page. The arrows change the selection, and the other
    /// keys duplicate, copy, cut or delete.
    pub fn apply_action_to_waves(&mut self, action: &Action, clipboard: &mut Clipboard) {
        let (wave, group) = (self.view.wave, self.view.group);
        let edit = match *action {
            Action::Nudge(IVec2 { x, y: 0 }) => {
                EditWaves::Select(WavePart::Wave, wave.saturating_add_signed(x as isize))
            }
            Action::Nudge(direction) => EditWaves::Select(
                WavePart::Group,
                group.saturating_add_signed(-direction.y as isize),
            ),
            Action::Duplicate => EditWaves::Duplicate(WavePart::Wave),
            Action::Delete if self.document.groups(self.view.wave).is_empty() => {
                EditWaves::Delete(WavePart::Wave)
            }
            Action::Delete => EditWaves::Delete(WavePart::Group),
            Action::Copy | Action::Cut if self.document.wave_count > 0 => {
                let clip = self.editor().and_then(|editor| editor.copy_wave(wave));
                if !self.copy_to_clipboard(clipboard, clip) || *action == Action::Copy {
                    return;
                }
                EditWaves::Delete(WavePart::Wave)
            }
            _ => return,
        };
        self.edit_waves(edit);
    }

    /// Returns the parsed draft if its waves can be edited, and otherwise tells the author why not.
    fn file_for_wave_edit(&mut self) -> Option<Arc<format::Level>> {
        match self.document.file.clone() {
            None => self.refuse_edit(),
            Some(file) if file.night.is_some() => self.refuse("a night draws its own waves"),
            file => return file,
        }
        None
    }

    /// Applies `edit` to the draft, and updates which wave and group are selected.
    fn edit_waves(&mut self, edit: EditWaves) {
        let Some(file) = self.file_for_wave_edit() else { return };
        let (wave, group, group_count) =
            (self.view.wave, self.view.group, self.document.groups(self.view.wave).len());
        // Returns a part's list in the file, the selected index in that list, and the list's
        // length.
        let locate = |part| match part {
            WavePart::Wave => (Place::of("waves"), wave, file.waves().len()),
            WavePart::Group => (groups_place(wave), group, group_count),
        };
        let (part, selected) = match edit {
            EditWaves::Select(part, index) => (part, index),
            EditWaves::Add(WavePart::Wave) => {
                self.edit(|editor| editor.add_wave());
                (WavePart::Wave, file.waves().len())
            }
            _ if file.waves().is_empty() => return,
            EditWaves::Add(WavePart::Group) => {
                self.edit(|editor| editor.add_group(wave));
                (WavePart::Group, group_count)
            }
            EditWaves::Scale(factor) => {
                self.edit(|editor| editor.scale_wave(wave, factor));
                return;
            }
            EditWaves::Duplicate(part) => {
                let (list, index, _) = locate(part);
                self.edit(|editor| editor.duplicate_item(&list, index));
                (part, index + 1)
            }
            EditWaves::Delete(part) => {
                let (list, index, _) = locate(part);
                self.edit(|editor| editor.text.remove(&list.item(index)));
                (part, index)
            }
            EditWaves::Move(part, step) => {
                let (list, index, count) = locate(part);
                let Some(to) = index.checked_add_signed(step).filter(|&to| to < count) else {
                    return;
                };
                self.edit(|editor| editor.text.swap(&list, [index, to]));
                (part, to)
            }
        };
        match part {
            WavePart::Wave => self.select_wave(selected),
            WavePart::Group => {
                self.view.group =
                    selected.min(self.document.groups(self.view.wave).len().saturating_sub(1));
                self.view.open_dropdown = None;
            }
        }
    }
}

//! What the wave editor's keys, buttons and drags do.

use bevy::{clipboard::Clipboard, prelude::*};

use super::{draft::Workshop, edits::waves::groups_of};
use crate::{
    game::input::{Action, Grip, Row, WaveAction},
    level::text::Place,
};

impl Workshop<'_, '_> {
    pub fn select_wave(&mut self, wave: usize) {
        (self.state.wave, self.state.group, self.state.choosing) = (wave, 0, None);
        self.show_draft();
    }

    /// The keys that act on things elsewhere.
    pub fn arrange_waves(&mut self, action: &Action, clipboard: &mut Clipboard) {
        let (wave, group) = (self.state.wave, self.state.group);
        let action = match *action {
            Action::Nudge(IVec2 { x, y: 0 }) => {
                WaveAction::Select(Row::Wave, wave.saturating_add_signed(x as isize))
            }
            Action::Nudge(way) => {
                WaveAction::Select(Row::Group, group.saturating_add_signed(-way.y as isize))
            }
            Action::Duplicate => WaveAction::Duplicate(Row::Wave),
            Action::Delete if self.state.groups().is_empty() => WaveAction::Delete(Row::Wave),
            Action::Delete => WaveAction::Delete(Row::Group),
            Action::Copy | Action::Cut if self.state.wave_count > 0 => {
                let clip =
                    self.state.editor(&self.cursor).and_then(|editor| editor.copy_wave(wave));
                if !self.copy_to(clipboard, clip) || *action == Action::Copy {
                    return;
                }
                WaveAction::Delete(Row::Wave)
            }
            _ => return,
        };
        self.handle_wave_action(action);
    }

    pub fn handle_wave_action(&mut self, action: WaveAction) {
        let Some(file) = self.state.file.clone() else { return self.refuse_edit() };
        if file.night.is_some() {
            return self.refuse("a night draws its own waves");
        }
        let (wave, group, groups) = (self.state.wave, self.state.group, self.state.groups().len());
        // Its list, which item of that is selected, and how many there are.
        let of = |row| match row {
            Row::Wave => (Place::of("waves"), wave, file.waves().len()),
            Row::Group => (groups_of(wave), group, groups),
        };
        let (row, selected) = match action {
            WaveAction::Slide { group, grip, seconds, is_done } => {
                return self.slide(group, grip, seconds, is_done);
            }
            WaveAction::Select(row, index) => (row, index),
            WaveAction::Add(Row::Wave) => {
                self.edit(|editor| editor.add_wave());
                (Row::Wave, file.waves().len())
            }
            _ if file.waves().is_empty() => return,
            WaveAction::Add(Row::Group) => {
                self.edit(|editor| editor.add_group(wave));
                (Row::Group, groups)
            }
            WaveAction::Scale(factor) => {
                self.edit(|editor| editor.scale_wave(wave, factor));
                return;
            }
            WaveAction::Duplicate(row) => {
                let (list, index, _) = of(row);
                self.edit(|editor| editor.duplicate_item(&list, index));
                (row, index + 1)
            }
            WaveAction::Delete(row) => {
                let (list, index, _) = of(row);
                self.edit(|editor| editor.text.remove(&list.item(index)));
                (row, index)
            }
            WaveAction::Move(row, step) => {
                let (list, index, count) = of(row);
                let Some(to) = index.checked_add_signed(step).filter(|&to| to < count) else {
                    return;
                };
                self.edit(|editor| editor.text.swap(&list, [index, to]));
                (row, to)
            }
        };
        match row {
            Row::Wave => self.select_wave(selected),
            Row::Group => {
                self.state.group = selected.min(self.state.groups().len().saturating_sub(1));
                self.state.choosing = None;
            }
        }
    }

    /// Each move edits the text as it was at the press, so that nothing accumulates.
    fn slide(&mut self, group: usize, grip: Grip, seconds: f32, is_done: bool) {
        let Some(before) = self.state.slide.take().or_else(|| self.state.editor(&self.cursor))
        else {
            return;
        };
        let draft = before
            .slide_group(self.state.wave, group, grip, seconds)
            .unwrap_or(before.text.clone());
        if is_done {
            self.commit(before.text, draft);
        } else {
            self.state.slide = Some(before);
            self.preview(draft);
        }
    }
}

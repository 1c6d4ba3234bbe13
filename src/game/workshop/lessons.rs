//! The lessons of a level that teaches sight. Each sets up the probe and overlays to show one idea.

use std::sync::Arc;

use super::{
    draft::Workshop,
    selection::Selection,
    things::{Thing, ThingCategory},
    view::{DotOverlay, WorkshopView},
};
use crate::level::{
    Level,
    format::{Lesson, Overlay},
};

impl WorkshopView {
    /// Returns the index of the only turret that the current lesson shows, if it hides the others.
    fn only_visible_turret(&self, level: &Level) -> Option<usize> {
        level.lessons.get(self.lesson)?.turret.map(|turret| turret as usize)
    }

    /// Whether `thing` is visible. Only turrets that the current lesson leaves out are hidden.
    pub fn is_visible(&self, thing: Thing, level: &Level) -> bool {
        thing.category != ThingCategory::Turret
            || self.only_visible_turret(level).is_none_or(|index| index == thing.index)
    }

    /// Returns `level` without the turrets that the current lesson leaves out.
    pub fn without_hidden_turrets(&self, mut level: Arc<Level>) -> Arc<Level> {
        if let Some(turret) =
            self.only_visible_turret(&level).and_then(|index| level.turrets.get(index)).cloned()
        {
            Arc::make_mut(&mut level).turrets = vec![turret];
        }
        level
    }
}

impl Workshop<'_, '_> {
    /// Sets the probe, the overlays and the selection as the lesson with this `index` asks.
    pub fn begin_lesson(&mut self, index: usize) {
        let (view, level) = (&mut *self.view, &self.document.last_valid_level);
        view.lesson = index;
        let Some(&Lesson { overlay, probe, .. }) = level.lessons.get(index) else { return };
        (view.pinned_probe, view.shows_rays) = (probe, overlay == Some(Overlay::Rays));
        (view.dot_overlay, self.tools.selection) = (None, Selection::default());
        match overlay {
            Some(Overlay::Sight) => view.dot_overlay = Some(DotOverlay::Sight),
            Some(Overlay::Sides) => {
                view.dot_overlay = Some(DotOverlay::Sides);
                self.tools.select_first_wall(level);
            }
            Some(Overlay::Rays) | None => {}
        }
    }

    /// Goes forward or back by `step` lessons, if there is a lesson there.
    pub fn step_lesson(&mut self, step: isize) {
        let count = self.document.last_valid_level.lessons.len();
        if let Some(index) =
            self.view.lesson.checked_add_signed(step).filter(|&index| index < count)
        {
            self.begin_lesson(index);
            self.show_draft();
        }
    }
}

//! The lessons of a level that teaches sight. Each sets up the probe and overlays to show one idea.

use std::sync::Arc;

use super::{
    draft::Workshop,
    selection::Selection,
    things::{Sort, Thing},
    view::{Dots, WorkshopView},
};
use crate::level::{
    Level,
    format::{Lesson, Overlay},
};

impl WorkshopView {
    /// Returns the index of the only turret that the current lesson shows, if it hides the others.
    fn lone_turret(&self, level: &Level) -> Option<usize> {
        level.lessons.get(self.lesson)?.turret.map(|turret| turret as usize)
    }

    /// Whether `thing` is visible. Only turrets that the current lesson leaves out are hidden.
    pub fn shows(&self, thing: Thing, level: &Level) -> bool {
        thing.sort != Sort::Turret || self.lone_turret(level).is_none_or(|lone| lone == thing.index)
    }

    /// Returns `level` without the turrets that the current lesson leaves out.
    pub fn without_hidden_turrets(&self, mut level: Arc<Level>) -> Arc<Level> {
        if let Some(turret) =
            self.lone_turret(&level).and_then(|lone| level.turrets.get(lone)).cloned()
        {
            Arc::make_mut(&mut level).turrets = vec![turret];
        }
        level
    }
}

impl Workshop<'_, '_> {
    /// Sets the probe, the overlays and the selection as the lesson with this `index` asks.
    pub fn begin_lesson(&mut self, index: usize) {
        let (view, level) = (&mut *self.view, &self.document.last_good);
        view.lesson = index;
        let Some(&Lesson { overlay, probe, .. }) = level.lessons.get(index) else { return };
        (view.probe, view.shows_rays) = (probe, overlay == Some(Overlay::Rays));
        (view.dots, self.tools.selection) = (None, Selection::default());
        match overlay {
            Some(Overlay::Sight) => view.dots = Some(Dots::Sight),
            Some(Overlay::Sides) => {
                view.dots = Some(Dots::Sides);
                self.tools.select_first_wall(level);
            }
            Some(Overlay::Rays) | None => {}
        }
    }

    /// Goes forward or back by `step` lessons, if there is a lesson there.
    pub fn step_lesson(&mut self, step: isize) {
        let count = self.document.last_good.lessons.len();
        if let Some(index) =
            self.view.lesson.checked_add_signed(step).filter(|&index| index < count)
        {
            self.begin_lesson(index);
            self.show_draft();
        }
    }
}

//! A study's lessons, which show one idea at a time.

use std::sync::Arc;

use super::{
    draft::Workshop,
    selection::Selection,
    state::{Dots, WorkshopState},
    things::{Sort, Thing},
};
use crate::level::{
    Level,
    format::{Lesson, Overlay},
};

impl WorkshopState {
    pub(super) fn lesson(&self) -> Option<&Lesson> {
        self.last_good.lessons.get(self.lesson)
    }

    fn lone_turret(&self) -> Option<usize> {
        self.lesson()?.turret.map(|turret| turret as usize)
    }

    /// False for a turret that the lesson leaves out.
    pub(super) fn shows(&self, thing: Thing) -> bool {
        thing.sort != Sort::Turret || self.lone_turret().is_none_or(|lone| lone == thing.index)
    }

    /// `level`, without those.
    pub(super) fn staged(&self, mut level: Arc<Level>) -> Arc<Level> {
        if let Some(turret) = self.lone_turret().and_then(|lone| level.turrets.get(lone)).cloned() {
            Arc::make_mut(&mut level).turrets = vec![turret];
        }
        level
    }

    pub(super) fn begin_lesson(&mut self, index: usize) {
        self.lesson = index;
        let Some(&Lesson { overlay, probe, .. }) = self.lesson() else { return };
        (self.probe, self.shows_rays) = (probe, overlay == Some(Overlay::Rays));
        (self.dots, self.selected) = (None, Selection::default());
        match overlay {
            Some(Overlay::Sight) => self.dots = Some(Dots::Sight),
            Some(Overlay::Sides) => {
                self.dots = Some(Dots::Sides);
                self.select_first_wall();
            }
            Some(Overlay::Rays) | None => {}
        }
    }
}

impl Workshop<'_, '_> {
    pub fn step_lesson(&mut self, step: isize) {
        let count = self.state.last_good.lessons.len();
        if let Some(index) = self.state.lesson.checked_add_signed(step).filter(|&it| it < count) {
            self.state.begin_lesson(index);
            self.show_draft();
        }
    }
}

//! The work in hand.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    edits::{Editor, Tool},
    things::{EditHandle, Part, Thing},
};
use crate::{
    game::{
        input::Cursor,
        session::{BattleKind, BattleOrigin, Checkpoint},
    },
    geometry::Segment,
    level::{Level, Material, TroopKind, format, text::Source},
};

/// It lasts through trying the level, until the level is left.
#[derive(Resource)]
pub struct WorkshopState {
    /// The file as it was last read or written.
    pub(super) saved: Source,
    pub(super) draft: Source,
    /// The draft as written, if it parses. It may still have mistakes of meaning.
    pub(super) file: Option<Arc<format::Level>>,
    /// The last draft that had no mistake.
    pub(super) last_good: Arc<Level>,
    /// Of the last draft that could be counted.
    pub(super) wave_count: usize,
    /// The unsaved draft that the save has a copy of.
    pub(super) kept: Option<Source>,
    /// The battles that were left for the workshop: the player's own, and the last of any other kind.
    pub(super) own_battle: Option<Checkpoint>,
    pub(super) trial_battle: Option<Checkpoint>,
    /// None: the level's own.
    seed: Option<u64>,
    pub(super) conflict: Option<Conflict>,
    pub(super) undo: Vec<UndoStep>,
    pub(super) redo: Vec<UndoStep>,
    pub(super) tool: Tool,
    /// What the wall tool draws in.
    pub(super) material: Material,
    pub(super) selected: Option<EditHandle>,
    pub(super) drag: Option<EditDrag>,
    /// Where the probe is pinned. Otherwise it follows the pointer.
    pub(super) probe: Option<Vec2>,
    pub(super) dots: Option<Dots>,
    pub(super) shows_rays: bool,
    /// Units between the points that a drag snaps to.
    pub(super) grid: f32,
    /// From 0: the wave whose routes are shown, and where play starts.
    pub(super) wave: usize,
    /// An index into the kinds of troop, for dropping one.
    pub(super) troop: usize,
}

/// A text to go back or forward to.
pub struct UndoStep {
    pub text: Source,
    /// The step was a change to the file that something else had made.
    pub is_outside: bool,
}

/// The file has changed under unsaved edits.
#[derive(Clone)]
pub struct Conflict {
    pub theirs: Source,
    /// The two versions together, if their changes do not touch.
    pub merged: Option<Source>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dots {
    /// Coloured as the probe would be there.
    Sight,
    /// Coloured by their side of the selected wall, and hollow if behind its start.
    Sides,
}

/// Each move edits the text as it was at the press, so that nothing accumulates.
#[derive(Clone)]
pub struct EditDrag {
    pub target: DragTarget,
    pub from: Vec2,
    pub before: Editor,
}

#[derive(Clone, Copy)]
pub enum DragTarget {
    Handle(EditHandle),
    New(Tool),
    Probe,
    /// Bare ground, at this pixel.
    Ground(Vec2),
}

impl WorkshopState {
    pub(super) fn new(source: Source, level: Arc<Level>, seed: Option<u64>) -> Self {
        let (is_lab, size) = (level.workshop, level.map.size);
        let first_group = level.groups_from(0).next();
        Self {
            saved: source.clone(),
            draft: source,
            file: None,
            wave_count: level.waves.len(),
            kept: None,
            own_battle: None,
            trial_battle: None,
            seed,
            conflict: None,
            undo: Vec::new(),
            redo: Vec::new(),
            tool: Tool::Select,
            material: Material::Wall,
            selected: (is_lab && !level.map.lines(Material::Wall).is_empty())
                .then(|| Thing::Line(Material::Wall, 0).whole()),
            drag: None,
            probe: is_lab.then(|| (size * vec2(0.5, 0.55)).round()),
            dots: is_lab.then_some(Dots::Sight),
            shows_rays: is_lab,
            grid: if size.max_element() > 2000.0 { 50.0 } else { 10.0 },
            wave: 0,
            troop: first_group.map_or(0, |group| group.troop.0.into()),
            last_good: level,
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    pub(super) fn trial_origin(&self) -> BattleOrigin {
        BattleOrigin::new(BattleKind::Trial, self.seed, self.wave)
    }

    /// For editing the draft as it is now. None if it does not parse.
    pub(super) fn editor(&self, cursor: &Cursor) -> Option<Editor> {
        let (step, angle_step) = self.steps(cursor);
        Some(Editor {
            text: self.draft.clone(),
            file: self.file.clone()?,
            level: self.last_good.clone(),
            step,
            angle_step,
            material: self.material,
        })
    }

    /// What distances and angles snap to.
    pub(super) fn steps(&self, cursor: &Cursor) -> (f32, f32) {
        if cursor.modifiers.shift { (1.0, 1.0) } else { (self.grid, 5.0) }
    }

    /// The kind that the troop tool drops.
    pub(super) fn troop_kind(&self) -> Option<&TroopKind> {
        let kinds = &self.last_good.units.troops;
        kinds.get(self.troop % kinds.len().max(1))
    }

    pub(super) fn probed(&self, cursor: &Cursor) -> Option<Vec2> {
        self.probe.or(cursor.at.map(Vec2::round))
    }

    /// The selected wall's segment that begins at its selected point, or else its first.
    pub(super) fn selected_segment(&self) -> Option<Segment> {
        let handle = self.selected.filter(|handle| matches!(handle.thing, Thing::Line(..)))?;
        let index = if let Part::Point(index) = handle.part { index } else { 0 };
        Segment::chain(handle.thing.points(self.file.as_deref()?)).take(index + 1).last()
    }
}

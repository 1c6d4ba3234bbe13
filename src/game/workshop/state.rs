//! The work in hand.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    balance_run::BalanceRun,
    edits::Editor,
    pack_edit::PackEdit,
    selection::{Selection, Tool},
    things::{EditHandle, Part, Sort, Thing},
};
use crate::{
    game::{
        input::{Cursor, Flip, KindName, Page},
        session::{BattleKind, BattleOrigin, Checkpoint, Session},
    },
    geometry::Segment,
    level::{
        Level, Material, TroopKind, format,
        text::{Place, Source},
    },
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
    pub(super) page: Page,
    /// The field whose choices are showing.
    pub(super) choosing: Option<Place>,
    pub(super) tool: Tool,
    /// An index into what the tool can make.
    pub(super) variant: usize,
    pub(super) symmetry: Option<Flip>,
    pub(super) selected: Selection,
    pub(super) drag: Option<EditDrag>,
    /// The points clicked so far of a line or an area that is not yet in the draft.
    pub(super) sketch: Vec<Vec2>,
    /// The draft as it was when a bar of the timeline was taken hold of.
    pub(super) slide: Option<Editor>,
    /// An index into the groups of the wave in hand.
    pub(super) group: usize,
    /// The one that the Kinds page shows.
    pub(super) kind: KindName,
    /// Those that the pack's units.ron lists.
    pub(super) pack_kinds: Vec<KindName>,
    pub(super) balance: Option<BalanceRun>,
    /// An index into the level's lessons. Past the last, all of it shows.
    pub(super) lesson: usize,
    /// Where the probe is pinned. Otherwise it follows the pointer.
    pub(super) probe: Option<Vec2>,
    pub(super) dots: Option<Dots>,
    pub(super) shows_rays: bool,
    /// Units between the points that a drag snaps to.
    pub(super) grid: f32,
    /// From 0: the wave whose routes are shown, and where play starts.
    pub(super) wave: usize,
}

/// A text to go back or forward to.
pub struct UndoStep {
    pub text: Source,
    /// The step was a change to the file that something else had made.
    pub is_outside: bool,
    /// What must happen to the pack's units.ron along with it.
    pub pack_edit: Option<PackEdit>,
}

impl UndoStep {
    /// A step that changed only the level, in the workshop.
    pub fn to(text: Source) -> Self {
        Self { text, is_outside: false, pack_edit: None }
    }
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
    pub to: Vec2,
    pub before: Editor,
    pub selected_before: Selection,
}

#[derive(Clone, Copy)]
pub enum DragTarget {
    Handle(EditHandle),
    /// All that is selected, by this one of them.
    Selection(Thing),
    New(Sort),
    Probe,
    /// Bare ground, from which a box is drawn.
    Ground,
}

impl WorkshopState {
    pub(super) fn new(source: Source, level: Arc<Level>, seed: Option<u64>) -> Self {
        let (is_lab, size) = (level.workshop, level.map.size);
        let first_kind = level.turret_kinds().next().map_or("sentry", |kind| &kind.name);
        let mut state = Self {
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
            page: Page::Map,
            choosing: None,
            tool: Tool::Select,
            variant: 0,
            symmetry: None,
            selected: Selection::default(),
            drag: None,
            sketch: Vec::new(),
            slide: None,
            group: 0,
            kind: KindName::Turret(first_kind.into()),
            pack_kinds: Vec::new(),
            balance: None,
            lesson: 0,
            probe: is_lab.then(|| (size * vec2(0.5, 0.55)).round()),
            dots: is_lab.then_some(Dots::Sight),
            shows_rays: is_lab,
            grid: if size.max_element() > 2000.0 { 50.0 } else { 10.0 },
            wave: 0,
            last_good: level,
        };
        if is_lab {
            state.select_first_wall();
        }
        state.begin_lesson(0);
        state
    }

    pub(super) fn select_first_wall(&mut self) {
        let walls = self.last_good.map.lines(Material::Wall).len();
        self.selected = (0..walls.min(1)).map(|it| Sort::Line(Material::Wall).nth(it)).collect();
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some() || self.slide.is_some()
    }

    /// Each tool starts with what the level last used.
    pub(super) fn take_tool(&mut self, tool: Tool) {
        let level = &self.last_good;
        let last_turret =
            level.turrets.last().map(|it| &it.kind).or(level.shop.first().map(|it| &it.name));
        self.variant = match tool {
            Tool::Troop => level.groups_from(0).next().map_or(0, |group| group.troop.0.into()),
            Tool::Turret => {
                level.units.turrets.keys().position(|it| Some(it) == last_turret).unwrap_or(0)
            }
            _ => 0,
        };
        self.tool = tool;
    }

    /// What the tool in hand adds.
    pub(super) fn sort_in_hand(&self) -> Option<Sort> {
        let sorts = self.tool.sorts();
        sorts.get(self.variant % sorts.len().max(1)).copied()
    }

    /// The kind that the turret tool adds.
    pub(super) fn turret_kind(&self) -> String {
        let kinds = &self.last_good.units.turrets;
        kinds.keys().nth(self.variant % kinds.len().max(1)).cloned().unwrap_or_default()
    }

    /// As written. Empty if the draft does not parse.
    pub(super) fn groups(&self) -> &[format::Group] {
        let wave = self.file.as_ref().and_then(|file| file.waves().get(self.wave));
        wave.map_or(&[], |wave| &wave.groups)
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    /// From its built-in copy, if it has one.
    pub(super) fn differs_from_original(&self, session: &Session) -> bool {
        session.built_in.as_ref().is_some_and(|original| original.text != self.draft.text)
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
            symmetry: self.symmetry,
        })
    }

    /// What distances and angles snap to.
    pub(super) fn steps(&self, cursor: &Cursor) -> (f32, f32) {
        if cursor.modifiers.shift { (1.0, 1.0) } else { (self.grid, 5.0) }
    }

    /// The kind that the troop tool drops.
    pub(super) fn troop_kind(&self) -> Option<&TroopKind> {
        let kinds = &self.last_good.units.troops;
        kinds.get(self.variant % kinds.len().max(1))
    }

    pub(super) fn probed(&self, cursor: &Cursor) -> Option<Vec2> {
        self.probe.or(cursor.at.map(Vec2::round))
    }

    /// The selected wall's segment that begins at its selected point, or else its first.
    pub(super) fn selected_segment(&self) -> Option<Segment> {
        let handle =
            self.selected.single().filter(|handle| matches!(handle.thing.sort, Sort::Line(_)))?;
        let index = if let Part::Point(index) = handle.part { index } else { 0 };
        Segment::chain(handle.thing.points(self.file.as_deref()?)).take(index + 1).last()
    }
}

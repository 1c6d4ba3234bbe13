//! The selected tool, its options, and what the pointer is doing with it.

use bevy::prelude::*;

use super::{
    document::Document,
    edits::{Editor, Flip},
    selection::Selection,
    things::{EditHandle, Thing, ThingCategory, ThingPart},
};
use crate::{
    game::{core::Screen, input::Cursor},
    geometry::Segment,
    level::{Level, Material, TroopKind},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pick_kind.run_if(can_edit));
}

/// The state of the workshop's tools.
#[derive(Resource)]
pub struct Tools {
    /// The tool that is in use.
    pub tool: Tool,
    /// The index of the chosen option among the categories or kinds that the tool can add, modulo
    /// their number.
    pub kind_index: usize,
    /// The symmetry that edits maintain. None if symmetry is off.
    pub symmetry: Option<Flip>,
    /// The distance between the points that a drag snaps to, in field units.
    pub grid_step: f32,
    pub selection: Selection,
    /// The drag on the field that is in progress.
    pub drag: Option<EditDrag>,
    /// The points clicked so far of a line or an area that is not yet in the draft.
    pub sketch: Vec<Vec2>,
    /// While a bar of the timeline is being dragged, the draft as it was at the press.
    pub timeline_drag: Option<Editor>,
}

/// The workshop's tools, in the order of the tool bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Tool {
    Select,
    Wall,
    Rock,
    River,
    Terrace,
    Gate,
    Turret,
    Probe,
    Troop,
}

impl Tool {
    /// Returns the categories of thing that the tool can add.
    pub fn categories(self) -> Vec<ThingCategory> {
        match self {
            Self::Wall => Material::ALL.map(ThingCategory::Line).into(),
            Self::Rock => vec![ThingCategory::Rock, ThingCategory::RockField],
            Self::River => vec![ThingCategory::River],
            Self::Terrace => vec![ThingCategory::Terrace],
            Self::Gate => vec![ThingCategory::Gate],
            Self::Turret => vec![ThingCategory::Turret],
            Self::Select | Self::Probe | Self::Troop => Vec::new(),
        }
    }
}

/// A drag in progress on the field. Each move edits the text as it was at the press, so that errors
/// do not accumulate.
#[derive(Clone)]
pub struct EditDrag {
    /// What the drag acts on.
    pub target: DragTarget,
    /// The field position of the press.
    pub from: Vec2,
    /// The pointer's current field position.
    pub to: Vec2,
    /// The draft as it was at the press.
    pub before: Editor,
    /// The selection as it was at the press.
    pub selected_before: Selection,
}

/// What a press on the field has grabbed.
#[derive(Clone, Copy)]
pub enum DragTarget {
    Handle(EditHandle),
    /// A selection of several things, grabbed by this one.
    Selection(Thing),
    /// A thing that the drag is adding.
    New(ThingCategory),
    Probe,
    /// Bare ground, from which a selection box is drawn.
    Ground,
}

impl Tools {
    /// Starts with the Select tool and no symmetry. The size of `level` decides the grid step.
    pub fn new(level: &Level) -> Self {
        Self {
            tool: Tool::Select,
            kind_index: 0,
            symmetry: None,
            grid_step: if level.map.size.max_element() > 2000.0 { 50.0 } else { 10.0 },
            selection: Selection::default(),
            drag: None,
            sketch: Vec::new(),
            timeline_drag: None,
        }
    }

    /// Whether a drag is in progress, either on the field or on the timeline of waves.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some() || self.timeline_drag.is_some()
    }

    /// Switches to `tool`, starting with a kind that `level` already uses.
    pub fn select_tool(&mut self, tool: Tool, level: &Level) {
        let last_turret = level.turrets.last().map(|turret| &turret.kind);
        let turret = last_turret.or(level.shop.first().map(|kind| &kind.name));
        self.kind_index = match tool {
            Tool::Troop => level.groups_from(0).next().map_or(0, |group| group.troop.0.into()),
            Tool::Turret => {
                level.units.turrets.keys().position(|name| Some(name) == turret).unwrap_or(0)
            }
            _ => 0,
        };
        self.tool = tool;
    }

    /// Returns the category of thing that the selected tool adds, if it adds any.
    pub fn category_to_add(&self) -> Option<ThingCategory> {
        let categories = self.tool.categories();
        categories.get(self.kind_index % categories.len().max(1)).copied()
    }

    /// Returns the name of the kind that the turret tool adds.
    pub fn turret_kind(&self, level: &Level) -> String {
        let kinds = &level.units.turrets;
        kinds.keys().nth(self.kind_index % kinds.len().max(1)).cloned().unwrap_or_default()
    }

    /// Returns the kind that the troop tool drops.
    pub fn troop_kind<'a>(&self, level: &'a Level) -> Option<&'a TroopKind> {
        let kinds = &level.units.troops;
        kinds.get(self.kind_index % kinds.len().max(1))
    }

    /// Returns the snapping steps for distances, in field units, and for angles, in degrees. Both
    /// are 1 while Shift is held.
    pub fn snap_steps(&self, cursor: &Cursor) -> (f32, f32) {
        if cursor.modifiers.shift { (1.0, 1.0) } else { (self.grid_step, 5.0) }
    }

    /// Returns an editor of the current draft with these options, if the draft parses.
    pub fn editor(&self, document: &Document, cursor: &Cursor) -> Option<Editor> {
        let (step, angle_step) = self.snap_steps(cursor);
        Some(Editor {
            text: document.draft.clone(),
            file: document.file.clone()?,
            level: document.last_valid_level.clone(),
            grid_step: step,
            angle_step,
            symmetry: self.symmetry,
        })
    }

    /// Selects the first wall of `level`, or nothing if it has no wall.
    pub fn select_first_wall(&mut self, level: &Level) {
        let has_wall = !level.map.lines(Material::Wall).is_empty();
        self.selection =
            has_wall.then(|| ThingCategory::Line(Material::Wall).thing_at(0)).into_iter().collect();
    }

    /// Returns the selected wall's segment that begins at its selected point, or else its first.
    pub fn selected_segment(&self, document: &Document) -> Option<Segment> {
        let handle = self
            .selection
            .single()
            .filter(|handle| matches!(handle.thing.category, ThingCategory::Line(_)))?;
        let index = if let ThingPart::Point(index) = handle.part { index } else { 0 };
        Segment::polyline(handle.thing.points(document.file.as_deref()?)).take(index + 1).last()
    }
}

/// A run condition: the workshop is showing, and no drag is in progress.
pub fn can_edit(screen: Res<State<Screen>>, tools: Option<Res<Tools>>) -> bool {
    *screen == Screen::Workshop && tools.is_some_and(|tools| !tools.is_dragging())
}

/// Chooses what the selected tool makes, by its index among the tool's choices.
#[derive(Event, Clone)]
pub struct PickKind(pub usize);

/// Chooses which of its categories or kinds the current tool adds.
fn pick_kind(pick: On<PickKind>, mut tools: ResMut<Tools>) {
    tools.kind_index = pick.0;
}

//! The player's selection: the selected turret or barricade, the held tool, and any drag in
//! progress.

use bevy::prelude::*;

use crate::{
    game::{
        core::{FrameSystems, LevelOpened, Menu, Navigate, Screen},
        input::Action,
        session::OrderApplied,
    },
    level::{Material, limits},
    sim::{
        core::{BarricadeId, Battlefield, PhaseChanged, TurretId},
        orders::{BattleProgress, Order, PlacedTurret},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_observer(change_selection.run_if(in_state(Screen::Play)))
        .add_observer(update_selection_after_order)
        .add_observer(|_: On<LevelOpened>, mut selection: ResMut<Selection>| *selection = default())
        .add_systems(OnExit(Menu::None), |mut selection: ResMut<Selection>| selection.drag = None)
        .add_systems(Update, clear_selection.in_set(FrameSystems::React));
}

/// What the player has selected, is about to place, or is dragging on the play screen.
#[derive(Resource, Default)]
pub struct Selection {
    /// The selected turret or barricade. It may no longer exist, so always look it up in
    /// `BattleProgress`.
    pub(super) selected: Option<Selected>,
    /// The tool that the player has picked up from the build bar, if any.
    pub(super) tool: Option<Tool>,
    /// The press or drag in progress, if any.
    pub(super) drag: Option<DragState>,
    /// The sweep of the turret about to be built, in degrees. None until the wheel has set it.
    pub(super) sweep: Option<f32>,
    /// The direction of the held tool, in degrees. None until keys have turned it.
    pub(super) bearing: Option<f32>,
    /// A touchpad's scroll that has not yet become an order.
    pub(super) scroll: Option<PendingScroll>,
    /// Whether the side panel is showing the list of lenses for the selected turret.
    pub(super) is_lens_list_open: bool,
}

/// A turret or barricade that the player has selected.
#[derive(Clone, Copy, PartialEq)]
pub enum Selected {
    Turret(TurretId),
    Barricade(BarricadeId),
}

/// A touchpad scroll in progress, which changes the selected turret's sweep when it ends.
#[derive(Clone, Copy)]
pub struct PendingScroll {
    /// The distance scrolled so far, in notches of a mouse wheel.
    pub notches: f32,
    /// The real time of the last scroll event, in seconds.
    pub last_event_at: f32,
}

/// Something that the player has picked up from the build bar, to place on the field.
#[derive(Clone, PartialEq)]
pub enum Tool {
    /// A turret of the named kind.
    Turret(String),
    /// A wall or a mirror.
    Barricade(Material),
    Flare,
}

/// A press or drag in progress: what was pressed, and where it has been dragged to.
#[derive(Clone, Copy)]
pub struct DragState {
    /// What was pressed to begin the drag.
    pub target: DragTarget,
    /// The pointer's position on the field. None until the press becomes a drag, and while panning.
    pub dragged_to: Option<Vec2>,
}

/// What the pointer was over when it was pressed.
#[derive(Clone, Copy, PartialEq)]
pub enum DragTarget {
    /// The field position at which the held tool will be placed.
    Site(Vec2),
    /// A turret's body. Dragging turns the turret.
    Turret(TurretId),
    /// The area that the selected turret can see. Dragging turns the turret.
    Cone(TurretId),
    /// One of the selected turret's sweep handles. Dragging sets the sweep.
    Bracket(TurretId),
    /// Bare ground, with the pointer's last position in window pixels. Dragging pans the view.
    Ground(Vec2),
}

impl Selection {
    /// Returns the selected turret, or the home turret if nothing is selected. None if a barricade
    /// is selected, or there is no home turret to fall back on.
    pub fn turret(&self, progress: &BattleProgress) -> Option<TurretId> {
        match self.selected {
            Some(Selected::Turret(id)) if progress.turret(id).is_some() => Some(id),
            _ if self.barricade(progress).is_some() => None,
            _ => progress.home_turret(),
        }
    }

    /// Returns the record in `progress` of the turret that `Self::turret` gives.
    pub fn placed_turret<'a>(&self, progress: &'a BattleProgress) -> Option<&'a PlacedTurret> {
        progress.turret(self.turret(progress)?)
    }

    /// Returns the selected barricade, if it still exists.
    pub fn barricade(&self, progress: &BattleProgress) -> Option<BarricadeId> {
        let Some(Selected::Barricade(id)) = self.selected else { return None };
        progress.barricade(id).map(|_| id)
    }
}

/// Handles the actions that cycle the selection, toggle the lens list, and cancel. With nothing to
/// cancel, `Action::Cancel` opens the pause menu.
fn change_selection(
    action: On<Action>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
    battlefield: Res<Battlefield>,
    mut navigate: MessageWriter<Navigate>,
) {
    match *action {
        Action::SelectNext | Action::SelectPrevious => {
            let turrets = progress.turrets.iter().map(|turret| Selected::Turret(turret.id));
            let candidates = Vec::from_iter(turrets.chain(
                progress.barricades.iter().map(|barricade| Selected::Barricade(barricade.id)),
            ));
            let step =
                if *action == Action::SelectNext { 1 } else { candidates.len().saturating_sub(1) };
            let current = selection.turret(&progress).map(Selected::Turret).or(selection.selected);
            let index = candidates.iter().position(|&candidate| Some(candidate) == current);
            let selected =
                candidates.get(index.map_or(0, |index| (index + step) % candidates.len())).copied();
            *selection =
                Selection { selected, is_lens_list_open: selection.is_lens_list_open, ..default() };
        }
        Action::Cancel if selection.drag.is_some() || selection.tool.is_some() => {
            (selection.drag, selection.tool) = (None, None);
        }
        Action::ToggleLenses
            if !battlefield.scenario.lenses_for_sale(&progress.picks).is_empty() =>
        {
            let is_lens_list_open =
                !selection.is_lens_list_open && selection.turret(&progress).is_some();
            *selection = Selection { selected: selection.selected, is_lens_list_open, ..default() };
        }
        Action::Cancel if selection.is_lens_list_open => selection.is_lens_list_open = false,
        Action::Cancel => {
            navigate.write(Navigate::OpenMenu(Menu::Pause));
        }
        _ => {}
    }
}

/// Updates the selection after an order: puts down the tool that was used, selects a new turret,
/// and closes the lens list when it is no longer needed.
fn update_selection_after_order(
    applied: On<OrderApplied>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
) {
    match applied.0 {
        Order::Build { .. } => {
            selection.tool = None;
            selection.selected = progress.turrets.last().map(|turret| Selected::Turret(turret.id));
        }
        Order::Barricade { .. } | Order::Mirror { .. } | Order::Flare { .. } => {
            selection.tool = None
        }
        Order::Fit { turret, .. } => {
            let has_free_slot = |placed: &PlacedTurret| {
                placed.placement.lenses.len() < limits::MAX_LENSES_PER_TURRET
            };
            selection.is_lens_list_open &= progress.turret(turret).is_some_and(has_free_slot);
        }
        Order::Start | Order::Sell { .. } => selection.is_lens_list_open = false,
        _ => {}
    }
}

/// Drops any tool or drag when the battle ends or is reset. The selected item stays selected if it
/// still exists.
pub(super) fn clear_selection(
    mut changes: MessageReader<PhaseChanged>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
) {
    use PhaseChanged::*;
    if changes.read().filter(|change| matches!(change, Reset | Won | Lost)).count() > 0 {
        let selected = selection.selected.filter(|selected| match *selected {
            Selected::Turret(id) => progress.turret(id).is_some(),
            Selected::Barricade(id) => progress.barricade(id).is_some(),
        });
        *selection = Selection { selected, ..default() };
    }
}

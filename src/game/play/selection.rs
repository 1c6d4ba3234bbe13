//! What the player has selected, picked up or taken hold of.

use bevy::prelude::*;

use crate::{
    game::{
        core::{FrameSystems, LevelOpened, Menu, Navigate, Screen},
        input::Action,
        session::OrderObeyed,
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
        .add_observer(select_what_was_built)
        .add_observer(|_: On<LevelOpened>, mut selection: ResMut<Selection>| *selection = default())
        .add_systems(OnExit(Menu::None), |mut selection: ResMut<Selection>| selection.drag = None)
        .add_systems(Update, clear_selection.in_set(FrameSystems::React));
}

#[derive(Resource, Default)]
pub struct Selection {
    /// It may be gone, so it is always looked up in the battle's progress.
    pub(super) selected: Option<Selected>,
    pub(super) tool: Option<Tool>,
    pub(super) drag: Option<DragState>,
    /// For the turret about to be built, if the wheel has set it.
    pub(super) sweep: Option<f32>,
    /// The way that the tool is pulled, in degrees, if keys have turned it.
    pub(super) bearing: Option<f32>,
    /// A touchpad's scroll that has not yet become an order.
    pub(super) scroll: Option<Scroll>,
    /// The side panel lists the lenses for the selected turret.
    pub(super) shows_lenses: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Selected {
    Turret(TurretId),
    Barricade(BarricadeId),
}

#[derive(Clone, Copy)]
pub struct Scroll {
    pub notches: f32,
    /// When it last moved, in real seconds.
    pub last: f32,
}

/// Something to put on the field.
#[derive(Clone, PartialEq)]
pub enum Tool {
    /// By kind.
    Turret(String),
    /// A wall or a mirror.
    Barricade(Material),
    Flare,
}

/// What a press took hold of, and where it has been dragged to.
#[derive(Clone, Copy)]
pub struct DragState {
    pub target: DragTarget,
    pub dragged_to: Option<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DragTarget {
    /// Where the tool goes.
    Site(Vec2),
    Turret(TurretId),
    Cone(TurretId),
    Bracket(TurretId),
    /// Bare ground, at this pixel.
    Ground(Vec2),
}

impl Selection {
    /// The home turret is the selected one whenever nothing else is.
    pub fn turret(&self, progress: &BattleProgress) -> Option<TurretId> {
        match self.selected {
            Some(Selected::Turret(id)) if progress.turret(id).is_some() => Some(id),
            _ if self.barricade(progress).is_some() => None,
            _ => progress.home(),
        }
    }

    pub fn placed_turret<'a>(&self, progress: &'a BattleProgress) -> Option<&'a PlacedTurret> {
        progress.turret(self.turret(progress)?)
    }

    pub fn barricade(&self, progress: &BattleProgress) -> Option<BarricadeId> {
        let Some(Selected::Barricade(id)) = self.selected else { return None };
        progress.barricade(id).map(|_| id)
    }
}

fn change_selection(
    action: On<Action>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
    battlefield: Res<Battlefield>,
    mut navigate: MessageWriter<Navigate>,
) {
    match *action {
        Action::SelectNext | Action::SelectPrevious => {
            let turrets = progress.turrets.iter().map(|it| Selected::Turret(it.id));
            let all = Vec::from_iter(
                turrets.chain(progress.barricades.iter().map(|it| Selected::Barricade(it.id))),
            );
            let step = if *action == Action::SelectNext { 1 } else { all.len().saturating_sub(1) };
            let current = selection.turret(&progress).map(Selected::Turret).or(selection.selected);
            let index = all.iter().position(|&it| Some(it) == current);
            let selected = all.get(index.map_or(0, |index| (index + step) % all.len())).copied();
            *selection = Selection { selected, shows_lenses: selection.shows_lenses, ..default() };
        }
        Action::Cancel if selection.drag.is_some() || selection.tool.is_some() => {
            (selection.drag, selection.tool) = (None, None);
        }
        Action::ToggleLenses
            if !battlefield.scenario.lenses_for_sale(&progress.picks).is_empty() =>
        {
            let shows_lenses = !selection.shows_lenses && selection.turret(&progress).is_some();
            *selection = Selection { selected: selection.selected, shows_lenses, ..default() };
        }
        Action::Cancel if selection.shows_lenses => selection.shows_lenses = false,
        Action::Cancel => {
            navigate.write(Navigate::OpenMenu(Menu::Pause));
        }
        _ => {}
    }
}

fn select_what_was_built(
    obeyed: On<OrderObeyed>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
) {
    match obeyed.0 {
        Order::Build { .. } => {
            selection.tool = None;
            selection.selected = progress.turrets.last().map(|turret| Selected::Turret(turret.id));
        }
        Order::Barricade { .. } | Order::Mirror { .. } | Order::Flare { .. } => {
            selection.tool = None
        }
        Order::Fit { turret, .. } => {
            let has_room = |it: &PlacedTurret| it.placement.lenses.len() < limits::LENS_SLOTS;
            selection.shows_lenses &= progress.turret(turret).is_some_and(has_room);
        }
        Order::Start | Order::Sell { .. } => selection.shows_lenses = false,
        _ => {}
    }
}

/// Puts down any tool when the battle ends or goes back. What is selected stays so, if it still stands.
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

//! The player's selection: the selected turret or barricade, the held tool, and any drag in
//! progress.

use bevy::prelude::*;

use crate::{
    game::{
        core::{FrameSystems, LevelOpened, Menu, Navigate, Screen, Toast},
        input::Action,
        session::OrderApplied,
    },
    level::{Material, limits},
    sim::{
        core::{BarricadeId, Battlefield, Phase, PhaseChanged, TurretId},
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
    /// What the card beside the selected turret or barricade is showing.
    pub(super) card: CardPage,
}

/// What the card beside the selection shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CardPage {
    #[default]
    Closed,
    /// What the turret does, and what can be bought for it.
    Summary,
    /// The summary, and the turret's numbers.
    Details,
    /// The lenses that can be fitted.
    Lenses,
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
    /// The area that a turret can see. Dragging turns the turret.
    Cone(TurretId),
    /// One of the selected turret's sweep handles. Dragging moves that end of the sweep.
    Bracket(TurretId, SweepEnd),
    /// Anywhere on the field while a wave is in motion. This turret follows the pointer.
    Steering(TurretId),
    /// Bare ground, with the pointer's last position in window pixels. Dragging pans the view.
    Ground(Vec2),
}

/// One of the two ends of a turret's sweep.
#[derive(Clone, Copy, PartialEq)]
pub enum SweepEnd {
    Clockwise,
    Anticlockwise,
}

impl SweepEnd {
    pub const BOTH: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    /// Returns the sign of this end's angle from the turret's facing.
    pub fn sign(self) -> f32 {
        if self == Self::Clockwise { -1.0 } else { 1.0 }
    }
}

impl Selection {
    /// Selects a turret or barricade and opens its card, or selects nothing.
    pub(super) fn select(&mut self, selected: Option<Selected>) {
        self.card = match (selected, self.card) {
            (None, _) => CardPage::Closed,
            (_, CardPage::Closed) => CardPage::Summary,
            (_, page) => page,
        };
        self.selected = selected;
    }

    /// Selects a turret that is about to be aimed or steered, and closes any card, which would be
    /// in the way.
    pub(super) fn select_without_card(&mut self, turret: TurretId) {
        (self.selected, self.card) = (Some(Selected::Turret(turret)), CardPage::Closed);
    }

    /// Returns the home turret if a click on it would start the wave, which is when it is the only
    /// turret, or has already been selected and has its card open.
    pub(super) fn start_turret(&self, progress: &BattleProgress) -> Option<TurretId> {
        progress.home_turret().filter(|&home| {
            progress.turrets.len() == 1
                || self.selected == Some(Selected::Turret(home)) && self.card != CardPage::Closed
        })
    }

    /// Whether the player is building or dragging. Tooltips are then hidden, and labels lose
    /// theirs, since a label with a tooltip would take the click.
    pub(super) fn is_busy(&self) -> bool {
        self.tool.is_some() || self.drag.is_some()
    }

    /// Shows `page` of the selected turret's card or, if that is showing, goes back to the summary.
    fn toggle_page(&mut self, page: CardPage, progress: &BattleProgress) {
        let Some(turret) = self.turret(progress) else { return };
        let card = if self.card == page { CardPage::Summary } else { page };
        *self = Self { selected: Some(Selected::Turret(turret)), card, ..default() };
    }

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

/// Handles the actions that cycle the selection, turn the card's pages, and cancel. With nothing to
/// cancel, `Action::Cancel` opens the pause menu.
fn change_selection(
    action: On<Action>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
    battlefield: Res<Battlefield>,
    mut navigate: MessageWriter<Navigate>,
    mut toasts: MessageWriter<Toast>,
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
            *selection = Selection { card: selection.card, ..default() };
            selection.select(selected);
        }
        Action::Cancel if selection.drag.is_some() || selection.tool.is_some() => {
            (selection.drag, selection.tool) = (None, None);
        }
        Action::ToggleLenses if !progress.fittable_lenses(&battlefield.scenario).is_empty() => {
            selection.toggle_page(CardPage::Lenses, &progress)
        }
        Action::ToggleLenses => {
            let has_market = battlefield.level.night.is_some();
            let reason = if has_market {
                "Buy a lens at the market first."
            } else {
                "This level has no lenses to fit."
            };
            toasts.write(Toast::Info(reason.into()));
        }
        Action::ToggleDetails => selection.toggle_page(CardPage::Details, &progress),
        Action::Cancel if selection.card == CardPage::Lenses => selection.card = CardPage::Summary,
        Action::Cancel => {
            navigate.write(Navigate::OpenMenu(Menu::Pause));
        }
        _ => {}
    }
}

/// Updates the selection after an order: puts down the tool that was used, selects a new turret,
/// and closes the card or its list of lenses when it is no longer needed.
fn update_selection_after_order(
    applied: On<OrderApplied>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
) {
    match applied.0 {
        Order::Build { .. } => {
            selection.tool = None;
            selection.card = CardPage::Closed;
            selection.selected = progress.turrets.last().map(|turret| Selected::Turret(turret.id));
        }
        Order::Barricade { .. } | Order::Mirror { .. } | Order::Flare { .. } => {
            selection.tool = None
        }
        Order::Fit { turret, .. } => {
            let has_free_slot = |placed: &PlacedTurret| {
                placed.placement.lenses.len() < limits::MAX_LENSES_PER_TURRET
            };
            if selection.card == CardPage::Lenses
                && !progress.turret(turret).is_some_and(has_free_slot)
            {
                selection.card = CardPage::Summary;
            }
        }
        Order::Start | Order::Sell { .. } | Order::Dismantle { .. } => {
            selection.card = CardPage::Closed
        }
        _ => {}
    }
}

/// Drops any tool or drag when the battle ends or is reset. The selected item stays selected if it
/// still exists, and its card stays open through a reload.
pub(super) fn clear_selection(
    mut changes: MessageReader<PhaseChanged>,
    mut selection: ResMut<Selection>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    use PhaseChanged::*;
    if changes.read().filter(|change| matches!(change, Reset | Won | Lost)).count() > 0 {
        let selected = selection.selected.filter(|selected| match *selected {
            Selected::Turret(id) => progress.turret(id).is_some(),
            Selected::Barricade(id) => progress.barricade(id).is_some(),
        });
        let keeps_card = selected.is_some() && *phase == Phase::Waiting;
        let card = if keeps_card { selection.card } else { CardPage::Closed };
        *selection = Selection { selected, card, ..default() };
    }
}

//! Creates the workshop's resources when a level is first edited, and removes them when it is left.

use bevy::prelude::*;

use super::{
    balance_run::BalanceRun, document::Document, draft::Workshop, tools::Tools,
    trial_state::Trials, view::WorkshopView,
};
use crate::{
    game::{
        core::{FrameSystems, LevelOpened, Screen},
        platform::FileWatch,
        session::{BattleOrigin, DraftStatus, Session},
    },
    level::text::Source,
    sim::core::Battlefield,
};

pub(super) fn plugin(app: &mut App) {
    let open = (insert_resources, begin_editing).chain().run_if(not(resource_exists::<Document>));
    app.add_systems(OnEnter(Screen::Workshop), open.in_set(OpenWorkshop))
        .add_systems(OnEnter(Screen::Levels), close_workshop)
        .add_systems(OnEnter(Screen::Nights), close_workshop)
        .add_observer(|_: On<LevelOpened>, commands: Commands| close_workshop(commands))
        .add_systems(Update, publish_draft_status.in_set(FrameSystems::React));
}

/// The systems that create the workshop's resources, on entering its screen.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpenWorkshop;

/// Creates the workshop's document, tools, view and trials for the open level.
fn insert_resources(
    mut commands: Commands,
    watch: Res<FileWatch>,
    session: Res<Session>,
    battlefield: Res<Battlefield>,
    origin: Res<BattleOrigin>,
) {
    // If the file cannot be read, the workshop opens only when there are unsaved edits to recover.
    let source =
        watch.last_snapshot.level.clone().unwrap_or_else(|_| Source::new(&session.file.path, ""));
    let level = &battlefield.level;
    commands.insert_resource(Document::new(source, level.clone()));
    commands.insert_resource(Tools::new(level));
    commands.insert_resource(WorkshopView::new(level));
    commands.insert_resource(Trials { seed: origin.seed, ..default() });
}

/// Sets up a newly opened level: starts its first lesson, if any, and recovers unsaved edits.
fn begin_editing(mut workshop: Workshop) {
    if workshop.document.last_valid_level.workshop {
        workshop.tools.select_first_wall(&workshop.document.last_valid_level);
    }
    workshop.begin_lesson(0);
    workshop.recover_draft();
}

/// Removes the workshop's resources, including the draft and any run of the solver.
fn close_workshop(mut commands: Commands) {
    commands.remove_resource::<Document>();
    commands.remove_resource::<Tools>();
    commands.remove_resource::<WorkshopView>();
    commands.remove_resource::<Trials>();
    commands.remove_resource::<BalanceRun>();
}

/// Tells the other screens whether the level is open here, and whether it has unsaved edits.
fn publish_draft_status(document: Option<Res<Document>>, mut session: ResMut<Session>) {
    session.draft = document.map(|document| DraftStatus { is_unsaved: document.is_unsaved() });
}

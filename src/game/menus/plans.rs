//! The menu of plans to watch: the player's own, and the stored solutions of each campaign level
//! that they have won.

use std::cmp::Reverse;

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, words::elide},
        input::{Action, Bindings},
        save::{SaveStore, level_key},
        ui::{Element, Panels, ShowExplanation, text, widgets::*},
    },
    level::{
        files::{CAMPAIGN_FOLDER, File},
        text::sanitise,
    },
};

/// Maximum number of the player's own plans that are listed, newest first.
const MAX_PLANS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let describe = describe_plans.in_set(FrameSystems::Draw).run_if(in_state(Menu::Plans));
    app.add_systems(OnEnter(Menu::Plans), list_plans).add_systems(Update, describe);
}

/// The plans that the "Watch a plan" menu offers.
#[derive(Resource)]
struct PlanList {
    /// Plans that the player has saved, newest first.
    own: Vec<ListedPlan>,
    /// Stored solutions of the campaign levels that the player has won.
    solutions: Vec<ListedPlan>,
}

/// A plan file, and the level that it is played on.
struct ListedPlan {
    plan: File,
    /// The plan's level file and that level's name. None if the level no longer exists.
    level: Option<(File, String)>,
}

/// Builds the `PlanList` from the files on disk when the menu opens.
fn list_plans(mut commands: Commands, files: Res<Files>, save: Res<SaveStore>) {
    let (levels, mut own) = (files.levels(), files.saved_plans());
    own.sort_by_cached_key(|plan| {
        Reverse(plan.path.metadata().and_then(|metadata| metadata.modified()).ok())
    });
    let with_name = |level: &File| (level.clone(), level.level_name());
    let own = own
        .into_iter()
        .take(MAX_PLANS)
        .map(|plan| ListedPlan { level: plan.level_of_plan(&levels).map(with_name), plan });
    let won = files
        .levels_in(CAMPAIGN_FOLDER)
        .into_iter()
        .filter(|level| save.has_won(&level_key(&files, level)));
    let solutions = won.flat_map(|level| {
        files.solutions(&level).map(move |plan| ListedPlan { plan, level: Some(with_name(&level)) })
    });
    commands.insert_resource(PlanList { own: own.collect(), solutions: solutions.collect() });
}

/// Builds the "Watch a plan" menu for this frame.
fn describe_plans(mut panels: ResMut<Panels>, list: Res<PlanList>, bindings: Res<Bindings>) {
    let item = |ListedPlan { plan, level }: &ListedPlan| -> Element {
        let file = sanitise(&plan.stem());
        match level {
            Some((level, name)) => {
                let watch = Navigate::Watch { level: level.clone(), plan: plan.clone() };
                menu_item_with_note(&elide(name, 26), &file, watch)
            }
            None => {
                let explanation =
                    ShowExplanation("The level of this plan is not among your levels.");
                menu_item_with_note("No such level", &file, explanation).available(false)
            }
        }
    };
    let save_hint =
        format!("{} saves the current battle as a plan.", bindings.key_label(&Action::SavePlan));
    let sheet = menu_dialog("Watch a plan", 520.0)
        .with(heading("Yours"))
        .with_all(list.own.is_empty().then(|| text(save_hint).dim()))
        .with_all(list.own.iter().map(item))
        .with(heading("Solutions to levels you have won"))
        .with_all(
            list.solutions.is_empty().then(|| text("Win a campaign level to see one here.").dim()),
        )
        .with_all(list.solutions.iter().map(item))
        .with(menu_item("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Plans, sheet));
}

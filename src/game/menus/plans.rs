//! The menu of plans to watch: the player's own, and the stored solutions of each campaign level
//! that they have won.

use std::cmp::Reverse;

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, words::elide},
        input::{Action, Bindings},
        save::{SaveStore, level_key},
        ui::{Element, Explain, Panels, text, widgets::*},
    },
    level::{
        files::{CAMPAIGN, File},
        text::plain,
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
    own: Vec<Listed>,
    /// Stored solutions of the campaign levels that the player has won.
    stored: Vec<Listed>,
}

/// A plan file, and the level that it is played on.
struct Listed {
    plan: File,
    /// The plan's level file and that level's name. None if the level no longer exists.
    level: Option<(File, String)>,
}

/// Builds the `PlanList` from the files on disk when the menu opens.
fn list_plans(mut commands: Commands, files: Res<Files>, save: Res<SaveStore>) {
    let (levels, mut own) = (files.levels(), files.saved_plans());
    own.sort_by_cached_key(|plan| Reverse(plan.path.metadata().and_then(|it| it.modified()).ok()));
    let named = |level: &File| (level.clone(), level.level_name());
    let own = own
        .into_iter()
        .take(MAX_PLANS)
        .map(|plan| Listed { level: plan.level_of_plan(&levels).map(named), plan });
    let won = files
        .levels_in(CAMPAIGN)
        .into_iter()
        .filter(|level| save.has_won(&level_key(&files, level)));
    let stored = won.flat_map(|level| {
        files.solutions(&level).map(move |plan| Listed { plan, level: Some(named(&level)) })
    });
    commands.insert_resource(PlanList { own: own.collect(), stored: stored.collect() });
}

fn describe_plans(mut panels: ResMut<Panels>, list: Res<PlanList>, bindings: Res<Bindings>) {
    let item = |Listed { plan, level }: &Listed| -> Element {
        let file = plain(&plan.stem());
        match level {
            Some((level, name)) => {
                let watch = Navigate::Watch { level: level.clone(), plan: plan.clone() };
                noted_menu_item(&elide(name, 26), &file, watch)
            }
            None => {
                let why = Explain("The level of this plan is not among your levels.");
                noted_menu_item("No such level", &file, why).ready(false)
            }
        }
    };
    let how = format!("{} saves the current battle as a plan.", bindings.hint(&Action::SavePlan));
    let sheet = menu_sheet("Watch a plan", 520.0)
        .with(heading("Yours"))
        .all(list.own.is_empty().then(|| text(how).quiet()))
        .all(list.own.iter().map(item))
        .with(heading("Solutions to levels you have won"))
        .all(list.stored.is_empty().then(|| text("Win a campaign level to see one here.").quiet()))
        .all(list.stored.iter().map(item))
        .with(menu_item("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Plans, sheet));
}

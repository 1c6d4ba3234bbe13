//! Where plans are kept, and which level each is for.

use std::path::{Path, PathBuf};

use super::{file::File, library::Library};
use crate::level::text::sanitise;

/// Returns the comment that begins each plan that the game saves for `level`.
pub fn plan_heading(level: &File) -> String {
    format!("// Replay with: sightline play {} --plan THIS_FILE", sanitise(&level.short_name()))
}

impl File {
    /// Finds which of `levels` this plan is for: the one that its [`plan_heading`] names, or else
    /// the one with the longest name that the plan's file name begins with.
    pub fn level_of_plan<'a>(&self, levels: &'a [Self]) -> Option<&'a Self> {
        let (text, name) = (
            self.read().map(|source| source.text).unwrap_or_default(),
            format!("{}-", self.stem()),
        );
        let by_heading = levels.iter().find(|level| text.starts_with(&plan_heading(level)));
        let by_file_name =
            levels.iter().filter(|level| name.starts_with(&format!("{}-", level.stem())));
        by_heading.or_else(|| by_file_name.max_by_key(|level| level.stem().len()))
    }
}

impl Library {
    /// Returns the folder that the player's plans are saved in. It may not exist yet.
    pub fn plans_folder(&self) -> PathBuf {
        self.data.join("plans")
    }

    /// Lists the plans that the player has saved, for all levels.
    pub fn saved_plans(&self) -> Vec<File> {
        File::all_in(&self.plans_folder())
    }

    /// Lists the stored plans that solve a campaign level.
    pub fn solutions(&self, level: &File) -> impl Iterator<Item = File> + use<> {
        let plans =
            ["", "-2"].map(|suffix| self.file(format!("solutions/{}{suffix}.ron", level.stem())));
        plans.into_iter().filter(|plan| plan.shipped.is_some() || plan.path.is_file())
    }

    /// Returns the plan at `path`. If there is no such file and the path begins with `assets`, it
    /// may name a built-in plan.
    pub fn find_plan(&self, path: &Path) -> File {
        let shipped = path.strip_prefix("assets").ok().map(|inside| self.file(inside));
        shipped
            .filter(|file| file.is_shipped() && !path.exists())
            .unwrap_or_else(|| File::on_disk(path))
    }
}

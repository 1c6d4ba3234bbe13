//! Where plans are kept, and which level each is for.

use std::path::{Path, PathBuf};

use super::{file::File, library::Library};
use crate::level::text::plain;

/// The first line of a plan that the game saves.
pub fn plan_heading(level: &File) -> String {
    format!("// Replay with: sightline play {} --plan THIS_FILE", plain(&level.short_name()))
}

impl File {
    /// Of `levels`, the one that this plan's [`plan_heading`] names, or else that its own name begins with.
    pub fn level_of_plan<'a>(&self, levels: &'a [Self]) -> Option<&'a Self> {
        let (text, name) = (
            self.read().map(|source| source.text).unwrap_or_default(),
            format!("{}-", self.stem()),
        );
        let named = levels.iter().find(|level| text.starts_with(&plan_heading(level)));
        let alike = levels.iter().filter(|level| name.starts_with(&format!("{}-", level.stem())));
        named.or_else(|| alike.max_by_key(|level| level.stem().len()))
    }
}

impl Library {
    pub fn plans_folder(&self) -> PathBuf {
        self.data.join("plans")
    }

    pub fn saved_plans(&self) -> Vec<File> {
        File::all_in(&self.plans_folder())
    }

    /// The plans that come with a campaign level.
    pub fn solutions(&self, level: &File) -> impl Iterator<Item = File> + use<> {
        let plans =
            ["", "-2"].map(|suffix| self.file(format!("solutions/{}{suffix}.ron", level.stem())));
        plans.into_iter().filter(|plan| plan.shipped.is_some() || plan.path.is_file())
    }

    /// A plan's file. A path that is not there but begins `assets` may name one that is built in.
    pub fn find_plan(&self, path: &Path) -> File {
        let shipped = path.strip_prefix("assets").ok().map(|inside| self.file(inside));
        shipped
            .filter(|file| file.is_shipped() && !path.exists())
            .unwrap_or_else(|| File::on_disk(path))
    }
}

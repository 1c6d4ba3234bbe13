//! The `--rank`, `--keeper` and `--kind` flags, which choose how a night is played.

use super::failure::Failure;
use crate::{
    level::{Error, Level, limits, text::suggestion},
    night::NightSettings,
};

#[derive(clap::Args)]
#[command(next_help_heading = "For a night")]
pub struct NightFlags {
    /// How hard the enemy is, from 0 to 10 [default: the plan's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..limits::MAX_RANKS as i64))]
    rank: Option<u8>,
    /// Who keeps the night: watchman, lighthouse, poacher, glazier or gunner [default: the plan's,
    /// or watchman]
    #[arg(long, value_name = "NAME")]
    keeper: Option<String>,
    /// The second kind of turret to start with [default: the plan's, or the lance]
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
}

impl NightFlags {
    /// Returns the terms that the flags ask for, without validating them against a level.
    pub fn settings(&self) -> NightSettings {
        NightSettings {
            rank: self.rank,
            second_kind: self.kind.clone(),
            keeper: self.keeper.clone(),
            is_map_as_drawn: false,
        }
    }

    /// Returns the terms that the flags ask for, after validating them. Fails if a flag is given
    /// for a level that is not a night, or if the night does not have the chosen rank, keeper or
    /// kind.
    pub fn settings_for(&self, level: &Level) -> Result<NightSettings, Failure> {
        let Some(rules) = &level.night else {
            let message = format!(
                "--rank, --keeper and --kind are for a night, and {} is not one",
                level.name
            );
            let has_no_flags = self.settings() == NightSettings::default();
            return has_no_flags
                .then(NightSettings::default)
                .ok_or(Failure::Usage(Error::new(message)));
        };
        let refuse = |message: String, help: String| {
            Err(Failure::Usage(Error::new(message).with_help(&help)))
        };
        let keepers = rules.keepers.iter().map(|keeper| keeper.name.as_str());
        let kinds = rules.second_kinds().map(|kind| kind.name.as_str());
        let keeper = rules.keeper(self.keeper.as_deref());
        match (self.rank, &self.keeper, &self.kind) {
            (Some(rank), ..) if usize::from(rank) >= rules.ranks.len() => refuse(
                format!("this night has no rank {rank}"),
                format!("its highest is {}", rules.ranks.len() - 1),
            ),
            (_, Some(name), _) if *name != keeper.name => refuse(
                format!("there is no keeper named \"{name}\""),
                suggestion(name, keepers, '"'),
            ),
            (.., Some(_)) if !keeper.chooses_second_kind() => refuse(
                format!("the {} always starts with the same turrets", keeper.name),
                "leave out --kind".into(),
            ),
            (.., Some(name)) if kinds.clone().all(|other| other != name) => refuse(
                format!("this night cannot start with \"{name}\" as its second kind"),
                suggestion(name, kinds, '"'),
            ),
            _ => Ok(self.settings()),
        }
    }
}

//! The `--rank` and `--kind` flags, which choose a night's difficulty and its second starting
//! turret.

use super::failure::Failure;
use crate::{
    level::{Error, Level, limits, text::suggestion},
    night::NightSettings,
};

#[derive(clap::Args)]
#[command(next_help_heading = "For a night")]
pub struct NightFlags {
    /// How hard the enemy is, from 0 to 5 [default: the plan's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..limits::RANK_COUNT as i64))]
    rank: Option<u8>,
    /// The second kind of turret to start with [default: the plan's, or the lance]
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
}

impl NightFlags {
    /// Returns the terms that the flags ask for, without validating them against a level.
    pub fn settings(&self) -> NightSettings {
        NightSettings { rank: self.rank, second_kind: self.kind.clone() }
    }

    /// Returns the terms that the flags ask for, after validating them. Fails if a flag is given
    /// for a level that is not a night, or if the night does not offer the chosen kind.
    pub fn settings_for(&self, level: &Level) -> Result<NightSettings, Failure> {
        let Some(rules) = &level.night else {
            let message =
                format!("--rank and --kind are for a night, and {} is not one", level.name);
            let has_no_flags = self.settings() == NightSettings::default();
            return has_no_flags
                .then(NightSettings::default)
                .ok_or(Failure::Usage(Error::new(message)));
        };
        let known = rules.second_kinds().map(|kind| kind.name.as_str());
        match &self.kind {
            Some(name) if known.clone().all(|other| other != name) => Err(Failure::Usage(
                Error::new(format!("this night cannot start with \"{name}\" as its second kind"))
                    .with_help(&suggestion(name, known, '"')),
            )),
            _ => Ok(self.settings()),
        }
    }
}

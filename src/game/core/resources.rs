//! Resources that pass into the app at launch, or out of it at exit.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use crate::level::{Error, files::Library};

/// The locations of the game's asset and data folders.
#[derive(Resource, Deref)]
pub struct Files(pub Library);

/// Set when the game must exit with an error. It is shared, so that it outlives the app.
#[derive(Resource, Clone, Default, Deref)]
pub struct FatalError(Arc<OnceLock<Error>>);

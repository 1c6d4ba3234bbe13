//! What the game is handed at launch, and what it hands back.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use crate::level::{Error, files::Library};

/// Where the game's files are.
#[derive(Resource, Deref)]
pub struct Files(pub Library);

/// Set when the game must exit with an error. It is shared, so that it outlives the app.
#[derive(Resource, Clone, Default, Deref)]
pub struct FatalError(Arc<OnceLock<Error>>);

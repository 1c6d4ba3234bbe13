//! Ends the game properly when the graphics device is lost or refuses to draw. Bevy would only log
//! that and exit, so the player would get no message and no crash report.

use bevy::{
    prelude::*,
    render::{
        error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
        renderer::RenderAdapterInfo,
    },
};

use super::autosave;
use crate::{
    game::{
        core::{FatalError, Files},
        platform::crash,
    },
    level::Error,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(save_and_report));
}

/// Saves the battle, writes a crash report and asks the app to exit. Bevy calls this in every frame
/// until the app has exited, but only the first call does that work.
fn save_and_report(
    error: &RenderError,
    world: &mut World,
    _render_world: &mut World,
) -> RenderErrorPolicy {
    let fatal = world.resource::<FatalError>().clone();
    fatal.get_or_init(|| {
        world.write_message(AppExit::error());
        // No more frames will run, but the store writes this checkpoint to disk when it is dropped.
        world.run_system_cached(autosave::record_battle).ok();
        let adapter = world.get_resource::<RenderAdapterInfo>().map_or("unknown".into(), |info| {
            format!("{} ({:?}, {} {})", info.name, info.backend, info.driver, info.driver_info)
        });
        let RenderError { ty, description, .. } = error;
        let details = format!("Graphics error ({ty:?}): {description}\nAdapter: {adapter}\n");
        let report = crash::save_crash_report(&world.resource::<Files>().data, &details);
        Error::new(format!("the graphics adapter, {adapter}, has failed ({ty:?}); {report}"))
            .with_help("start the game again to continue; if this keeps happening, update the graphics driver")
    });
    RenderErrorPolicy::StopRendering
}

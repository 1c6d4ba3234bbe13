//! Tells the window tests what is on screen. With `SIGHTLINE_TEST_STATUS` set to a path, that file
//! is kept up to date. Its contents are no promise: only the tests read it.

use std::{fs, path::PathBuf};

use bevy::{diagnostic::FrameCount, prelude::*};
use serde_json::json;

use super::{
    Screen, camera::Fit, clock::Clock, play::Hand, screens::Menus, ui::pixels_of,
    view::ribbon::Ribbon,
};
use crate::{
    battle::Summary,
    sim::{Phase, Stage, Standing},
};

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("SIGHTLINE_TEST_STATUS").map(PathBuf::from) {
        app.add_systems(Last, move |world: &mut World| {
            let draft = path.with_extension("new");
            if let Err(error) =
                fs::write(&draft, describe(world)).and_then(|()| fs::rename(&draft, &path))
            {
                warn!("cannot write {}: {error}", path.display());
            }
        });
    }
}

fn describe(world: &mut World) -> String {
    let mut texts =
        world.query::<(&Text, &ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>)>();
    let texts: Vec<_> = (texts.iter(world))
        .map(|(text, node, transform, clip)| {
            let area = pixels_of(node, transform);
            let shown = clip.map_or(area, |clip| area.intersect(clip.clip));
            json!({"text": text.0, "min": area.min, "max": area.max, "shown": shown.size()})
        })
        .collect();
    let summary = Summary::of(world);
    let (stage, standing, fit, clock) = (
        world.resource::<Stage>(),
        world.resource::<Standing>(),
        world.resource::<Fit>(),
        world.resource::<Clock>(),
    );
    let status = json!({
        "frame": world.resource::<FrameCount>().0,
        "screen": format!("{:?}", world.resource::<Screen>()),
        "menu": world.resource::<Menus>().is_open(),
        "phase": format!("{:?}", world.resource::<Phase>()),
        "wave": standing.wave + 1,
        "credits": standing.credits(&stage.level),
        "turrets": standing.turrets,
        "selected": world.resource::<Hand>().turret(standing),
        "walls": stage.level.map.walls,
        "summary": summary,
        "speed": clock.speed,
        "paused": clock.is_paused,
        "longest_unseen": world.resource::<Ribbon>().longest_unseen(),
        // In physical pixels, as a real pointer moves.
        "origin": fit.origin * fit.density,
        "scale": fit.scale * fit.density,
        "texts": texts,
        "entities": world.entities().count_spawned(),
        "assets": world.resource::<Assets<Mesh>>().len() + world.resource::<Assets<Image>>().len(),
    });
    status.to_string()
}

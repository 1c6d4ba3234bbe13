//! Tells the window tests what is on screen. In debug builds, if `SIGHTLINE_TEST_STATUS` is set to
//! a path, that file is rewritten in every frame. Only the tests read it, so its format is not
//! stable. Creating the same path with the extension `.panic` makes the game crash.

use std::{fs, path::PathBuf};

use bevy::{diagnostic::FrameCount, prelude::*, text::EditableText};
use serde_json::{Value, json};

use crate::{
    battle::Summary,
    game::{
        core::{Menu, Screen, Viewport},
        play::Selection,
        preview::RehearsalPreview,
        session::Clock,
    },
    level::Material,
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
    },
};

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("SIGHTLINE_TEST_STATUS").map(PathBuf::from) {
        app.add_systems(Last, move |world: &mut World| {
            assert!(!path.with_extension("panic").exists(), "a test asked for this");
            let temporary_path = path.with_extension("new");
            if let Err(error) = fs::write(&temporary_path, describe_screen(world).to_string())
                .and_then(|()| fs::rename(&temporary_path, &path))
            {
                warn!("cannot write {}: {error}", path.display());
            }
        });
    }
}

/// Returns a JSON description of the screen, its visible text and the battle, for tests.
pub fn describe_screen(world: &mut World) -> Value {
    let mut texts =
        world.query::<(&Text, &ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>)>();
    let texts: Vec<_> = (texts.iter(world))
        .filter(|(text, ..)| !text.is_empty())
        .map(|(text, node, transform, clip)| {
            let area = Rect::from_center_size(transform.translation, node.size());
            let shown = clip.map_or(area, |clip| area.intersect(clip.clip));
            json!({"text": text.0, "min": area.min, "max": area.max, "shown": shown.size()})
        })
        .collect();
    let mut fields = world.query::<(&EditableText, &ComputedNode, &UiGlobalTransform)>();
    let fields = Vec::from_iter(fields.iter(world).map(|(field, node, transform)| {
        let area = Rect::from_center_size(transform.translation, node.size());
        json!({"text": field.value().to_string(), "min": area.min, "max": area.max})
    }));
    let summary = Summary::read_from_world(world);
    let phase = match world.resource() {
        Phase::Waiting => "Waiting",
        Phase::Running => "Running",
        Phase::Won => "Won",
        Phase::Lost => "Lost",
    };
    let (battlefield, progress, viewport, clock) = (
        world.resource::<Battlefield>(),
        world.resource::<BattleProgress>(),
        world.resource::<Viewport>(),
        world.resource::<Clock>(),
    );
    json!({
        "frame": world.resource::<FrameCount>().0,
        "screen": world.resource::<State<Screen>>().to_string(),
        "menu": *world.resource::<State<Menu>>() != Menu::None,
        "phase": phase,
        "wave": progress.wave + 1,
        "credits": progress.credits(&battlefield.scenario),
        "turrets": progress.turrets,
        "selected": world.resource::<Selection>().turret(progress),
        "walls": battlefield.level.map.lines(Material::Wall),
        "summary": summary,
        "speed": clock.speed,
        "paused": clock.is_paused,
        "rehearsal": world.resource::<RehearsalPreview>().current().map(|rehearsal| {
            json!({"killed": rehearsal.killed, "leaked": rehearsal.leaked})
        }),
        // In physical pixels, as a real pointer moves.
        "origin": viewport.origin * viewport.pixel_density,
        "scale": viewport.scale * viewport.pixel_density,
        "texts": texts,
        "fields": fields,
        "entities": world.entities().count_spawned(),
        "assets": world.resource::<Assets<Mesh>>().len() + world.resource::<Assets<Image>>().len(),
    })
}

//! Saving the draft, and the two times that the player must be asked: when the file has changed
//! under it, and when leaving it unsaved. No answer loses a version unless it says so.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{Bench, has_unsaved_work, load_draft, show_draft};
use crate::{
    game::{
        Files, Screen,
        hud::notice,
        reload::Watch,
        screens::{self, Menu, Menus},
        session::{self, Session},
        ui::{
            El, text,
            widgets::{menu_item, sheet},
        },
    },
    level::{
        files::{CAMPAIGN, LEVELS},
        text::Source,
        writing,
    },
    sim::Stage,
};

type Departure = fn(&mut World);

#[derive(Clone)]
pub enum Question {
    Unsaved(Departure),
    /// The file as it is now, and the two versions merged if their changes do not touch.
    Changed {
        theirs: Source,
        merged: Option<Source>,
    },
}

pub fn before_leaving(world: &mut World, leave: Departure) {
    if has_unsaved_work(world) {
        world.resource_mut::<Menus>().open(Menu::Question(Question::Unsaved(leave)))
    } else {
        leave(world)
    }
}

/// The level's file or units.ron has been saved by something else.
pub fn files_changed(world: &mut World) {
    match world.resource::<Watch>().last.level.clone() {
        // Our own save, or only the units.
        Ok(theirs) if theirs.written == world.resource::<Bench>().saved.written => refresh(world),
        Ok(theirs)
            if has_unsaved_work(world)
                && theirs.written != world.resource::<Bench>().draft.written =>
        {
            ask(world, theirs)
        }
        Ok(theirs) => take(world, theirs.clone(), theirs),
        Err(mistake) => world.resource_mut::<Session>().mistake = Some(mistake),
    }
}

/// Whether the file now holds the draft.
pub fn save(world: &mut World) -> bool {
    let file = world.resource::<Session>().opening.file.clone();
    let bench = world.resource::<Bench>();
    match file.read() {
        Ok(theirs)
            if file.path.exists()
                && ![&bench.saved.written, &bench.draft.written].contains(&&theirs.written) =>
        {
            ask(world, theirs);
            return false;
        }
        // It cannot be shown or merged, but it is someone's, so it is kept.
        Err(_)
            if file.path.exists()
                && !std::fs::read(&file.path)
                    .is_ok_and(|bytes| keep_copy(world, "disk", &bytes)) =>
        {
            notice::warn(
                world,
                format!(
                    "{} has changed and cannot be read, so it was left alone.",
                    Source::shorten(&file.path)
                ),
            );
            return false;
        }
        _ => {}
    }
    write(world)
}

fn write(world: &mut World) -> bool {
    let file = world.resource::<Session>().opening.file.clone();
    let (draft, path, is_copy) =
        (world.resource::<Bench>().draft.clone(), Source::shorten(&file.path), file.is_built_in());
    if let Err(error) = writing::write_atomically(&file.path, &draft.encode()) {
        notice::warn(world, format!("Cannot write {path}: {error}"));
        return false;
    }
    notice::post(
        world,
        if is_copy { format!("Saved your copy as {path}") } else { format!("Saved {path}") },
    );
    world.resource_mut::<Bench>().saved = draft;
    true
}

fn ask(world: &mut World, theirs: Source) {
    let bench = world.resource::<Bench>();
    let merged = diffy::merge(&bench.saved.written, &bench.draft.written, &theirs.written)
        .ok()
        .map(|text| theirs.rewritten(&text));
    world.resource_mut::<Menus>().open(Menu::Question(Question::Changed { theirs, merged }));
}

/// Goes on from `draft`, with `saved` as what the file holds. What was there can be undone to.
fn take(world: &mut World, saved: Source, draft: Source) {
    let mut bench = world.resource_mut::<Bench>();
    let old = std::mem::replace(&mut bench.draft, draft);
    (bench.saved, bench.drag) = (saved, None);
    bench.undo.push(old);
    bench.redo.clear();
    refresh(world);
}

fn refresh(world: &mut World) {
    if *world.resource::<Screen>() == Screen::Workshop {
        show_draft(world);
    } else if let Some(level) = load_draft(world)
        .filter(|level| level.fingerprint != world.resource::<Stage>().level.fingerprint)
    {
        let level = Arc::new(level);
        world.resource_mut::<Bench>().last_good = level.clone();
        session::adopt(world, level);
    }
}

/// Writes a new file beside the level, though never into the campaign. False if it could not.
fn keep_copy(world: &mut World, whose: &str, bytes: &[u8]) -> bool {
    let (assets, file) =
        (&world.resource::<Files>().assets, &world.resource::<Session>().opening.file);
    let folder = file
        .path
        .parent()
        .filter(|folder| !folder.ends_with(CAMPAIGN))
        .map_or(assets.join(LEVELS), PathBuf::from);
    let path = writing::unused_path(&folder, &format!("{}-{whose}", file.stem()));
    let outcome = writing::write_new(&path, bytes);
    match &outcome {
        Ok(()) => {
            notice::warn(world, format!("The other version is kept as {}", Source::shorten(&path)))
        }
        Err(error) => {
            notice::warn(world, format!("Cannot write {}: {error}", Source::shorten(&path)))
        }
    }
    outcome.is_ok()
}

impl Question {
    pub fn describe(&self) -> El {
        fn answer(
            label: &str,
            note: &str,
            action: impl Fn(&mut World) + Send + Sync + 'static,
        ) -> El {
            menu_item(label, note, move |world| {
                screens::back(world);
                if world.contains_resource::<Bench>() {
                    action(world);
                }
            })
        }
        let panel =
            |title: &str| sheet().width(460.0).gap(6.0).with(text(title).font(18.0).bold().wrap());
        match self.clone() {
            Self::Unsaved(leave) => panel("The workshop has changes that are not saved.")
                .with(answer("Save and leave", "", move |world| {
                    if save(world) {
                        leave(world);
                    }
                }))
                .with(answer("Leave", "and drop the changes", leave))
                .with(answer("Stay", "Esc", |_| {})),
            Self::Changed { theirs, merged } => {
                let (for_merge, for_mine) = (theirs.clone(), theirs.clone());
                let merge = merged.map(|merged| {
                    answer("Merge them", "they change different lines", move |world| {
                        take(world, for_merge.clone(), merged.clone())
                    })
                });
                let keep_mine = move |world: &mut World| {
                    // Read again: it may have changed once more while the question stood.
                    let bytes = std::fs::read(&for_mine.path).unwrap_or_else(|_| for_mine.encode());
                    keep_copy(world, "disk", &bytes).then(|| write(world));
                };
                let keep_theirs = move |world: &mut World| {
                    if keep_copy(world, "workshop", &world.resource::<Bench>().draft.encode()) {
                        take(world, theirs.clone(), theirs.clone());
                    }
                };
                panel("The file has changed on disk, and you have changes here too.")
                    .all(merge)
                    .with(answer("Save mine", "the file's is kept as a copy", keep_mine))
                    .with(answer("Load the file's", "mine is kept as a copy", keep_theirs))
                    .with(answer("Decide later", "Esc", |_| {}))
            }
        }
    }
}

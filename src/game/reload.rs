//! Notices when the level's file or units.ron is saved.
//!
//! It compares their contents a few times a second. Unlike watching for file events or times, that
//! catches every way of saving: in place, by rename, by delete and create, or an older file moved over.

use std::{sync::Arc, thread, time::Duration};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::{
    Files, Frame,
    session::{self, Session},
    workshop,
};
use crate::level::{Error, Level, files::File, text::Source};

const INTERVAL: Duration = Duration::from_millis(150);
/// A change must hold still this long, so that a file half written or briefly gone is not taken.
const SETTLE: Duration = Duration::from_millis(60);
const SETTLE_WHEN_GONE: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, poll.in_set(Frame::Act));
}

/// The two files as they were at one moment.
#[derive(Clone, PartialEq)]
pub struct Reading {
    pub level: Result<Source, Error>,
    pub units: Result<Source, Error>,
}

impl Reading {
    pub fn of(level: &File, units: &File) -> Self {
        Self { level: level.read(), units: units.read() }
    }

    pub fn build(&self) -> Result<Level, Error> {
        Level::build(self.level.clone()?, &self.units.clone()?)
    }
}

type Change = (Reading, Result<Level, Error>);

#[derive(Resource)]
pub struct Watch {
    pub last: Reading,
    task: Option<Task<Option<Change>>>,
    /// Real time since the app began.
    next_look: Duration,
}

impl Watch {
    pub fn new(last: Reading) -> Self {
        Self { last, task: None, next_look: Duration::ZERO }
    }
}

fn poll(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let watch = world.resource::<Watch>();
    if watch.task.is_none() && now >= watch.next_look {
        let (level, units, last) = (
            world.resource::<Session>().opening.file.clone(),
            world.resource::<Files>().units(),
            watch.last.clone(),
        );
        let task = IoTaskPool::get().spawn(async move { look(&level, &units, &last) });
        world.resource_mut::<Watch>().task = Some(task);
    }
    let mut watch = world.resource_mut::<Watch>();
    let Some(change) = watch.task.as_mut().and_then(check_ready) else { return };
    (watch.task, watch.next_look) = (None, now + INTERVAL);
    let Some((reading, built)) = change else { return };
    watch.last = reading;
    if world.contains_resource::<workshop::Bench>() {
        return workshop::files_changed(world);
    }
    world.resource_mut::<Session>().mistake = built.as_ref().err().cloned();
    if let Ok(level) = built {
        session::adopt(world, Arc::new(level));
    }
}

/// Runs on another thread, so that a large level loads without a hitch.
fn look(level: &File, units: &File, last: &Reading) -> Option<Change> {
    let reading = Some(Reading::of(level, units)).filter(|reading| reading != last)?;
    let is_gone =
        |file: &File, now: &Result<Source, Error>, before| now != before && !file.path.exists();
    let is_either_gone =
        is_gone(level, &reading.level, &last.level) || is_gone(units, &reading.units, &last.units);
    thread::sleep(if is_either_gone { SETTLE_WHEN_GONE } else { SETTLE });
    (Reading::of(level, units) == reading).then(|| (reading.clone(), reading.build()))
}

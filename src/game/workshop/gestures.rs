//! The workshop's pointer and keys.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Bench, Tool, commit, drop_troop,
    edits::Editor,
    handles::{Handle, Part},
    overlays::Dots,
    preview, saving, show_draft, step_history, try_out,
};
use crate::{
    game::{
        Screen,
        camera::{Fit, Zoom},
        hud::notice,
        input::{Gesture, Key, Pointer},
        screens::{Menu, Menus},
    },
    level::{Level, format, text::Source},
    sim::{Phase, Stage},
};

const GRIDS: [f32; 5] = [1.0, 5.0, 10.0, 20.0, 50.0];
/// Pixels from the pinned probe within which a press takes it.
const PROBE_REACH: f32 = 12.0;

/// Each move edits the text as it was at the press, so that nothing accumulates.
pub struct Drag {
    held: Held,
    from: Vec2,
    before: Snapshot,
}

#[derive(Clone, Copy)]
enum Held {
    Handle(Handle),
    New(Tool),
    Probe,
    /// Bare ground, at this pixel.
    Ground(Vec2),
}

#[derive(Clone)]
struct Snapshot {
    text: Source,
    file: Option<Arc<format::Level>>,
    level: Arc<Level>,
}

impl Snapshot {
    fn of(world: &World) -> Self {
        let bench = world.resource::<Bench>();
        Self {
            text: bench.draft.clone(),
            file: bench.file.clone(),
            level: world.resource::<Stage>().level.clone(),
        }
    }

    fn editor(&self, world: &World) -> Option<Editor<'_>> {
        let (step, angle_step) = if world.resource::<Pointer>().shift {
            (1.0, 1.0)
        } else {
            (world.resource::<Bench>().grid, 5.0)
        };
        Some(Editor {
            text: &self.text,
            file: self.file.as_deref()?,
            level: &self.level,
            step,
            angle_step,
        })
    }
}

pub(super) fn handle(
    mut commands: Commands,
    (mut gestures, mut keys): (MessageReader<Gesture>, MessageReader<Key>),
    screen: Res<Screen>,
    menus: Res<Menus>,
) {
    let mut gestures: Vec<Gesture> = gestures.read().copied().collect();
    let keys: Vec<Key> = keys.read().copied().filter(|_| !menus.is_open()).collect();
    // Each move loads the level again, so of several in a row only the last is followed.
    gestures.reverse();
    gestures.dedup_by(|earlier, later| {
        matches!((earlier, later), (Gesture::Drag(_), Gesture::Drag(_)))
    });
    if *screen == Screen::Workshop && !(gestures.is_empty() && keys.is_empty()) {
        commands.queue(move |world: &mut World| {
            if world.contains_resource::<Bench>() {
                gestures.into_iter().rev().for_each(|gesture| follow(world, gesture));
                keys.into_iter().for_each(|key| press(world, key));
            }
        });
    }
}

fn follow(world: &mut World, gesture: Gesture) {
    match gesture {
        Gesture::Press(at) => take_hold(world, at),
        Gesture::Drag(to) => pull(world, Some(to)),
        Gesture::Click(_) | Gesture::Drop => {
            if matches!(gesture, Gesture::Click(_)) {
                pull(world, None);
            }
            let mut bench = world.resource_mut::<Bench>();
            let Some(drag) = bench.drag.take() else { return };
            if let Held::New(_) = drag.held {
                bench.tool = Tool::Select;
            }
            let draft = bench.draft.clone();
            commit(world, drag.before.text, draft);
        }
        Gesture::Wheel(notches) => drop(world.write_message(Gesture::Zoom(notches))),
        Gesture::Zoom(_) | Gesture::Pan(_) => {}
    }
}

fn take_hold(world: &mut World, at: Vec2) {
    let (before, fit) = (Snapshot::of(world), *world.resource::<Fit>());
    let mut bench = world.resource_mut::<Bench>();
    let held = match bench.tool {
        Tool::Troop => return drop_troop(world, at),
        Tool::Probe => Held::Probe,
        Tool::Select
            if bench.probe.is_some_and(|probe| probe.distance(at) <= fit.units(PROBE_REACH)) =>
        {
            Held::Probe
        }
        Tool::Select => {
            bench.selected = bench.handle_at(at, &before.level, fit.units(1.0));
            bench.selected.map_or(Held::Ground(fit.to_pixel(at)), Held::Handle)
        }
        _ if before.file.is_none() => return notice::refuse(world, "mend the file first"),
        tool => Held::New(tool),
    };
    bench.drag = Some(Drag { held, from: at, before });
}

/// `to` is none for a click.
fn pull(world: &mut World, to: Option<Vec2>) {
    let Some(&Drag { held, from, ref before }) = world.resource::<Bench>().drag.as_ref() else {
        return;
    };
    let (before, fit) = (before.clone(), *world.resource::<Fit>());
    let editor = before.editor(world);
    let edited = match (held, to) {
        (Held::New(tool), _) => editor
            .and_then(|editor| editor.add(tool, from, to))
            .map(|(text, thing)| (text, thing.whole())),
        (Held::Handle(handle), Some(to)) => {
            let part = if let Part::Between(index) = handle.part {
                Part::Point(index)
            } else {
                handle.part
            };
            editor
                .and_then(|editor| editor.drag(handle, from, to))
                .map(|text| (text, Handle { part, ..handle }))
        }
        (Held::Probe, _) => {
            return world.resource_mut::<Bench>().probe = Some(to.unwrap_or(from).round());
        }
        (Held::Ground(pixel), Some(to)) => {
            world.resource_mut::<Zoom>().offset += fit.to_field(pixel) - to;
            return world
                .resource_mut::<Bench>()
                .drag
                .iter_mut()
                .for_each(|drag| drag.held = Held::Ground(fit.to_pixel(to)));
        }
        (Held::Handle(_) | Held::Ground(_), None) => None,
    };
    if let Some((text, handle)) = edited {
        world.resource_mut::<Bench>().selected = Some(handle);
        preview(world, text);
    }
}

/// Every button of the workshop presses its key through here.
pub(super) fn press(world: &mut World, key: Key) {
    let Some(mut bench) = world.get_resource_mut::<Bench>() else { return };
    let toggle =
        |dots: &mut Option<Dots>, which| *dots = Some(which).filter(|&which| *dots != Some(which));
    match key {
        Key::Escape => cancel(world),
        _ if bench.drag.is_some() => {}
        Key::Char(digit @ '1'..='9') => bench.tool = Tool::ALL[digit as usize - '1' as usize],
        Key::Char('g') => {
            bench.grid = GRIDS.into_iter().find(|&grid| grid > bench.grid).unwrap_or(GRIDS[0])
        }
        Key::Char('v') => toggle(&mut bench.dots, Dots::Sight),
        Key::Char('b') => toggle(&mut bench.dots, Dots::Sides),
        Key::Char('r') => bench.shows_rays ^= true,
        Key::Char('p') => bench.probe = None,
        Key::Char('k') if bench.tool == Tool::Troop => bench.troop += 1,
        Key::Char('k') => edit_selected(world, |editor, handle| editor.next_kind(handle.thing)),
        Key::Char('n') => {
            bench.wave =
                (bench.wave + 1) % bench.file.as_ref().map_or(1, |file| file.waves.len().max(1));
            show_draft(world);
        }
        Key::Char('e') | Key::Space | Key::Enter => try_out(world),
        Key::Ctrl('s') => drop(saving::save(world)),
        Key::Ctrl('z') => step_history(world, true),
        Key::Ctrl('y') => step_history(world, false),
        Key::Arrow(way) => edit_selected(world, |editor, handle| {
            let (handle, from) = match handle.part {
                Part::Point(index) => (handle, *handle.thing.points(editor.file).get(index)?),
                _ => (handle.thing.whole(), Vec2::ZERO),
            };
            editor.drag(handle, from, from + way.as_vec2() * editor.step)
        }),
        Key::Delete | Key::Backspace | Key::Char('x') => {
            edit_selected(world, |editor, handle| editor.delete(handle));
            world.resource_mut::<Bench>().selected = None;
        }
        _ => {}
    }
}

fn edit_selected(world: &mut World, edit: impl FnOnce(&Editor, Handle) -> Option<Source>) {
    let before = Snapshot::of(world);
    if let Some(draft) = before
        .editor(world)
        .zip(world.resource::<Bench>().selected)
        .and_then(|(editor, handle)| edit(&editor, handle))
    {
        commit(world, before.text, draft);
    }
}

fn cancel(world: &mut World) {
    let is_running = *world.resource::<Phase>() == Phase::Running;
    let mut bench = world.resource_mut::<Bench>();
    if let Some(drag) = bench.drag.take() {
        preview(world, drag.before.text);
    } else if is_running {
        show_draft(world);
    } else if bench.tool != Tool::Select {
        bench.tool = Tool::Select;
    } else {
        world.resource_mut::<Menus>().open(Menu::Pause);
    }
}

//! The panels round the field in the workshop.

use bevy::prelude::*;

use super::{
    Bench, Tool, gestures,
    handles::{Part, Thing},
    overlays::{self, Dots},
    probe::{Verdict, products},
};
use crate::{
    game::{
        input::{Key, Pointer},
        screens::{Menu, Menus},
        theme,
        ui::{El, Layout, Ui, column, row, text, widgets::*},
        words,
        words::{elide, short},
    },
    geometry::Segment,
    level::{Level, files, text::plain},
    sim::{Stage, turn::Heading, turret::Turret},
};

/// The probe lists this many turrets, those that come nearest to seeing it first.
const MOST_LISTED: usize = 8;

fn key_button(label: impl Into<String>, name: &str, key: Key) -> El {
    button(label, name, move |world| gestures::press(world, key))
}

pub(super) fn describe(
    mut ui: ResMut<Ui>,
    turrets: Query<(&Turret, &Heading)>,
    (bench, stage, pointer, layout): (Res<Bench>, Res<Stage>, Res<Pointer>, Res<Layout>),
) {
    let is_unsaved = bench.draft != bench.saved;
    let name = format!(
        "{}.ron{}",
        elide(&plain(&files::stem(&bench.draft.path)), 40),
        if is_unsaved { " •" } else { "" }
    );
    let title = row()
        .grow()
        .clip()
        .gap(10.0)
        .all((!layout.is_narrow()).then(|| heading("Workshop")))
        .with(text(name).font(16.0).bold());
    let place = pointer.at.map_or(String::new(), |at| {
        format!("({:.0}, {:.0})", at.x.round() + 0.0, at.y.round() + 0.0)
    });
    let buttons = [
        key_button("Undo", "Ctrl+Z", Key::Ctrl('z')).ready(!bench.undo.is_empty()),
        key_button("Redo", "Ctrl+Y", Key::Ctrl('y')).ready(!bench.redo.is_empty()),
        key_button("Save", "Ctrl+S", Key::Ctrl('s')).lit(is_unsaved),
        button("Menu", "Esc", |world| world.resource_mut::<Menus>().open(Menu::Pause)),
    ];
    ui.top = Some(
        row()
            .pad(12.0, 0.0)
            .gap(4.0)
            .with(title)
            .with(row().fixed().width(110.0).with(text(place).font(15.0).color(theme::SIGHT)))
            .all(buttons),
    );

    let tools = Tool::ALL.into_iter().zip('1'..).map(|(tool, digit)| {
        tall_button(format!("{tool:?}"), &digit.to_string(), move |world| {
            gestures::press(world, Key::Char(digit))
        })
        .pad(0.0, 0.0)
        .height(48.0)
        .grow()
        .lit(bench.tool == tool)
    });
    ui.bar = Some(row().pad(10.0, 0.0).gap(4.0).all(tools));
    ui.hint = Some(row().centred().with(text(advice(bench.tool)).font(if layout.is_narrow() {
        12.0
    } else {
        13.5
    })));

    let content = column()
        .grow()
        .scrolling()
        .all(selection(&bench, &stage.level))
        .with(probe(&bench, &stage, &pointer, &turrets))
        .with(overlay_switches(&bench));
    let waves = bench.file.as_ref().map_or(0, |file| file.waves.len());
    let settings = [
        key_button(format!("Wave {}/{waves}", (bench.wave + 1).min(waves)), "N", Key::Char('n'))
            .ready(waves > 1),
        key_button(format!("Snap {}", bench.grid), "G", Key::Char('g')),
    ];
    let play = match waves {
        0 => card().centred().ready(false).with(text("It has no waves to play").quiet()),
        _ => key_button("Play from this wave", "E", Key::Char('e')).lit(true),
    };
    let foot = foot().with(row().gap(4.0).all(settings.map(El::grow))).with(play.height(36.0));
    ui.side = Some(column().with(content).with(foot));
}

fn advice(tool: Tool) -> &'static str {
    match tool {
        Tool::Select => {
            "Drag a thing or a handle. Drag a + for a new point. Arrows nudge, and Shift snaps to 1."
        }
        Tool::Wall => "Drag from one end of the wall to the other.",
        Tool::Rock => "Press at its centre, and drag to its rim.",
        Tool::River | Tool::Terrace => "Drag from corner to corner. Then shape it by its points.",
        Tool::Gate => "Click for a point, or drag for a line. Waves in the file use it by name.",
        Tool::Turret => "Press where it stands, and drag to face it.",
        Tool::Probe => "Click or drag to pin the probe.",
        Tool::Troop => "Click to drop a troop there. Esc clears the field.",
    }
}

fn selection(bench: &Bench, level: &Level) -> Option<El> {
    if bench.tool == Tool::Troop {
        let kind = level.units.troops.get(bench.troop % level.units.troops.len().max(1))?;
        return Some(section().with(heading("Troop to drop")).with(key_button(
            elide(&words::title(&kind.name), 20),
            "K",
            Key::Char('k'),
        )));
    }
    let (handle, file) = bench.selected.zip(bench.file.as_deref())?;
    let points = handle.thing.points(file);
    let mut panel = section().gap(3.0);
    let at = points.get(if let Part::Point(index) = handle.part { index } else { 0 })?;
    let (name, mut facts) = match handle.thing {
        Thing::Wall(_) => (
            "Wall",
            vec![fact("Length", short(Segment::chain(points).map(|part| part.length()).sum()))],
        ),
        Thing::Rock(index) => ("Rock", vec![fact("Radius", short(file.rocks[index].radius))]),
        Thing::River(_) => ("River", vec![]),
        Thing::Terrace(_) => ("Terrace", vec![]),
        Thing::RockField(_) => ("Rock field", vec![]),
        Thing::Gate(index) => {
            ("Gate", vec![fact("Name", elide(&plain(&file.gates.0[index].0), 20))])
        }
        Thing::Turret(index) => (
            "Turret",
            vec![
                key_button(
                    elide(&words::title(&file.turrets[index].kind), 20),
                    "K",
                    Key::Char('k'),
                )
                .height(24.0),
            ],
        ),
    };
    if let Some((post, loadout)) = handle.thing.turret(file, level) {
        facts.push(fact(
            "Facing, sweep",
            format!("{}°, {}°", short(post.facing), short(post.sweep)),
        ));
        facts.push(fact("Cone", format!("{}°", short(loadout.cone))));
        facts.push(fact(
            "Bands to",
            elide(
                &loadout.bands.iter().map(|band| short(band.to)).collect::<Vec<_>>().join(", "),
                20,
            ),
        ));
        facts.push(
            text("Cone and bands change for every turret of this kind in the level.")
                .font(11.0)
                .quiet()
                .wrap(),
        );
    }
    panel = panel.with(spread(heading(name), key_button("Delete", "X", Key::Delete).height(24.0)));
    Some(panel.with(fact("At", format!("({}, {})", short(at.x), short(at.y)))).all(facts))
}

fn probe(
    bench: &Bench,
    stage: &Stage,
    pointer: &Pointer,
    turrets: &Query<(&Turret, &Heading)>,
) -> El {
    let Some(at) = bench.probed(pointer) else {
        return section().with(heading("Probe")).with(
            text("Point at the field to read what each turret makes of that spot.")
                .font(12.0)
                .quiet()
                .wrap(),
        );
    };
    let sight = stage.terrain.scenery.alone();
    let mut verdicts: Vec<_> = turrets
        .iter()
        .map(|(turret, heading)| {
            (turret, Verdict::of(sight, turret, &turret.eye(heading.degrees(turret)), at))
        })
        .collect();
    let is_crowded = verdicts.len() > MOST_LISTED;
    verdicts
        .sort_by_key(|(turret, verdict)| (if is_crowded { verdict.rank() } else { 0 }, turret.id));
    let lines = verdicts.into_iter().take(MOST_LISTED).map(|(turret, verdict)| {
        let color = if verdict.rank() < 4 { verdict.color() } else { theme::QUIET };
        let who = spread(
            text(format!("{} {}", elide(&words::title(&turret.kind.name), 14), turret.id.0)).bold(),
            text(format!("{:.0} away", turret.at.distance(at))).quiet(),
        );
        column().fixed().with(who).with(text(verdict.describe()).color(color).wrap()).font(12.0)
    });
    let sides = bench.selected_segment().map(|wall| products(wall, at)).into_iter().flat_map(
        |(cross, dot)| {
            let sign = |value: f32, words: [&str; 3]| {
                format!(
                    "{:.0}, {}",
                    value + 0.0,
                    words[usize::from(value >= 0.0) + usize::from(value > 0.0)]
                )
            };
            [
                fact("Wall: cross", sign(cross, ["right", "in line", "left"])),
                fact("Wall: dot", sign(dot, ["behind", "level", "ahead"])),
            ]
        },
    );
    let unpin = if bench.probe.is_some() {
        key_button("Unpin", "P", Key::Char('p')).height(24.0)
    } else {
        row()
    };
    section()
        .gap(4.0)
        .with(spread(heading(&format!("Probe ({}, {})", at.x + 0.0, at.y + 0.0)), unpin))
        .all(lines)
        .all(sides)
}

fn overlay_switches(bench: &Bench) -> El {
    let switches = [
        ("Sight", 'v', bench.dots == Some(Dots::Sight)),
        ("Sides", 'b', bench.dots == Some(Dots::Sides)),
        ("Rays", 'r', bench.shows_rays),
    ];
    let switches = switches.map(|(label, key, is_on)| {
        key_button(label, &key.to_uppercase().to_string(), Key::Char(key))
            .pad(0.0, 0.0)
            .grow()
            .lit(is_on)
    });
    let legend: &[(&str, Color)] = match bench.dots {
        None => &[],
        Some(Dots::Sight) => &[
            ("● scorch", theme::HEAT),
            ("● laser", theme::SIGHT),
            ("● pierce", theme::BEAM),
            ("● watch", theme::FRIEND),
            ("○ blocked", theme::ENEMY),
            ("○ too close", theme::QUIET),
        ],
        Some(Dots::Sides) if bench.selected_segment().is_none() => {
            &[("Select a wall to see its sides.", theme::SIGHT)]
        }
        Some(Dots::Sides) => &[
            ("● left: cross > 0", overlays::LEFT),
            ("● right: cross < 0", overlays::RIGHT),
            ("● ahead: dot > 0", theme::QUIET),
            ("○ behind: dot < 0", theme::QUIET),
        ],
    };
    let legend = row()
        .flowing()
        .style(|node| node.column_gap = px(10))
        .all(legend.iter().map(|&(words, color)| text(words).font(11.5).color(color)));
    last_section().with(heading("Overlays")).with(row().gap(4.0).all(switches)).with(legend)
}

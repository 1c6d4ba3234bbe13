//! The panels round the field in the workshop.

use bevy::prelude::*;

use super::{
    edits::Tool,
    overlays,
    state::{Dots, WorkshopState},
    things::{Part, Thing},
    verdict::{Verdict, products},
};
use crate::{
    game::{
        core::{
            Layout, theme,
            words::{self, elide, short},
        },
        input::{Action, Bindings, Cursor},
        session::Ribbon,
        ui::{Element, Panels, Tip, column, row, text, text_field, widgets::*},
        view::ribbon,
    },
    geometry::Segment,
    level::{Level, files, text::plain},
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// The probe lists this many turrets, those that come nearest to seeing it first.
const MOST_LISTED: usize = 8;

pub(super) fn describe_panels(
    mut panels: ResMut<Panels>,
    turrets: Query<(&Turret, &Heading)>,
    state: Res<WorkshopState>,
    battlefield: Res<Battlefield>,
    cursor: Res<Cursor>,
    layout: Res<Layout>,
    bindings: Res<Bindings>,
    ribbon: Res<Ribbon>,
) {
    let is_unsaved = state.is_unsaved();
    let name = format!(
        "{}.ron{}",
        elide(&plain(&files::stem(&state.draft.path)), 28),
        if is_unsaved { " •" } else { "" }
    );
    let title = row()
        .grow()
        .clip()
        .gap(10.0)
        .all((!layout.is_narrow()).then(|| heading("Workshop")))
        .with(text(name).font(18.0).bold());
    let place = cursor.at.map_or(String::new(), |at| {
        format!("({:.0}, {:.0})", at.x.round() + 0.0, at.y.round() + 0.0)
    });
    let buttons = [
        button("Undo", Action::UndoEdit).ready(!state.undo.is_empty()),
        button("Redo", Action::RedoEdit).ready(!state.redo.is_empty()),
        button("Save", Action::SaveLevel).lit(is_unsaved),
        menu_button(),
    ];
    panels.top = Some(
        row()
            .pad(12.0, 0.0)
            .gap(4.0)
            .with(title)
            .with(row().fixed().width(110.0).with(text(place).font(15.0).color(theme::SIGHT)))
            .all(buttons),
    );

    let tools = Tool::ALL.into_iter().enumerate().map(|(index, tool)| {
        let name =
            if tool == Tool::Wall { format!("{:?}", state.material) } else { format!("{tool:?}") };
        tall_button(&name, Action::PickTool(index))
            .pad(0.0, 0.0)
            .height(48.0)
            .grow()
            .lit(state.tool == tool)
            .tip(Tip::new(&name).says(advice(tool, &bindings)))
    });
    panels.bar = Some(row().pad(10.0, 0.0).gap(4.0).all(tools));
    panels.hint = Some(hint_line(&advice(state.tool, &bindings), &layout));

    let content = column()
        .grow()
        .scrolling()
        .all(selection(&state, &battlefield.level).or_else(|| level_name(&state)))
        .with(probe(&state, &battlefield, &cursor, &turrets))
        .with(overlay_switches(&state));
    let waves = state.wave_count;
    let settings = [
        button(format!("Wave {}/{waves}", (state.wave + 1).min(waves)), Action::NextWave)
            .ready(waves > 1),
        button(format!("Snap {}", state.grid), Action::NextSnap),
    ];
    let play = match waves {
        0 => card().centred().ready(false).with(text("It has no waves to play").quiet()),
        _ => button("Play from this wave", Action::TryLevel).lit(true),
    };
    let foot = foot()
        .all((waves > 0).then(|| ribbon::legend(&ribbon)))
        .with(row().gap(4.0).all(settings.map(|button| button.pad(0.0, 0.0).grow())))
        .with(play.height(40.0));
    panels.side = Some(column().with(content).with(foot));
}

fn advice(tool: Tool, bindings: &Bindings) -> String {
    let advice = match tool {
        Tool::Select => {
            "Drag a thing or a handle. Drag a + for a new point. Arrows nudge, and Shift snaps to 1."
        }
        Tool::Wall => &format!(
            "Drag from one end to the other. {} changes it: wall, mirror, glass or hedge.",
            bindings.hint(&Action::NextKind)
        ),
        Tool::Rock => "Press at its centre, and drag to its rim.",
        Tool::River | Tool::Terrace => "Drag from corner to corner. Then shape it by its points.",
        Tool::Gate => "Click for a point, or drag for a line. Waves in the file use it by name.",
        Tool::Turret => "Press where it stands, and drag to face it.",
        Tool::Probe => "Click or drag to pin the probe.",
        Tool::Troop => &format!(
            "Click to drop a troop there. {} clears the field.",
            bindings.hint(&Action::Cancel)
        ),
    };
    advice.into()
}

fn selection(state: &WorkshopState, level: &Level) -> Option<Element> {
    if state.tool == Tool::Troop {
        let kind = state.troop_kind()?;
        return Some(
            section()
                .with(heading("Troop to drop"))
                .with(button(elide(&kind.title, 20), Action::NextKind)),
        );
    }
    if state.tool == Tool::Wall {
        let choice = button(format!("{:?}", state.material), Action::NextKind);
        return Some(section().with(heading("Material")).with(choice));
    }
    let (handle, file) = state.selected.zip(state.file.as_deref())?;
    let points = handle.thing.points(file);
    let mut panel = section().gap(3.0);
    let at = points.get(if let Part::Point(index) = handle.part { index } else { 0 })?;
    let (name, mut facts) = match handle.thing {
        Thing::Line(material, _) => (
            &*words::title(material.noun()),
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
                button(elide(&words::title(&file.turrets[index].kind), 20), Action::NextKind)
                    .height(28.0),
            ],
        ),
    };
    if let Some((placement, loadout)) = handle.thing.turret(file, level) {
        facts.push(fact(
            "Facing, sweep",
            format!("{}°, {}°", short(placement.facing), short(placement.sweep)),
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
                .small()
                .quiet()
                .wrap(),
        );
    }
    panel = panel.with(spread(heading(name), button("Delete", Action::Delete).height(28.0)));
    Some(panel.with(fact("At", format!("({}, {})", short(at.x), short(at.y)))).all(facts))
}

fn level_name(state: &WorkshopState) -> Option<Element> {
    let name = state.file.as_ref()?.name.as_ref().unwrap_or(&state.last_good.name);
    Some(section().with(heading("Level name")).with(text_field(
        "level name",
        name,
        Action::RenameLevel,
    )))
}

fn probe(
    state: &WorkshopState,
    battlefield: &Battlefield,
    cursor: &Cursor,
    turrets: &Query<(&Turret, &Heading)>,
) -> Element {
    let Some(at) = state.probed(cursor) else {
        return section().with(heading("Probe")).with(
            text("Point at the field to read what each turret makes of that spot.")
                .small()
                .quiet()
                .wrap(),
        );
    };
    let sight = battlefield.terrain.scenery.without_cover();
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
            text(format!("{} {}", elide(&turret.kind.title, 14), turret.id.0)).bold(),
            text(format!("{:.0} away", verdict.path_length(turret.at, at))).quiet(),
        );
        column()
            .fixed()
            .with(who)
            .with(text(verdict.describe(battlefield)).color(color).wrap())
            .small()
    });
    let sides = state.selected_segment().map(|wall| products(wall, at)).into_iter().flat_map(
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
    let unpin = if state.probe.is_some() {
        button("Unpin", Action::UnpinProbe).height(28.0)
    } else {
        row()
    };
    section()
        .gap(4.0)
        .with(spread(heading(&format!("Probe ({}, {})", at.x + 0.0, at.y + 0.0)), unpin))
        .all(lines)
        .all(sides)
}

fn overlay_switches(state: &WorkshopState) -> Element {
    let switches = [
        ("Sight", Action::ToggleSight, state.dots == Some(Dots::Sight)),
        ("Sides", Action::ToggleSides, state.dots == Some(Dots::Sides)),
        ("Rays", Action::ToggleRays, state.shows_rays),
    ];
    let switches = switches
        .map(|(label, toggle, is_on)| button(label, toggle).pad(0.0, 0.0).grow().lit(is_on));
    let legend: &[(&str, Color)] = match state.dots {
        None => &[],
        Some(Dots::Sight) => &[
            ("● scorch", theme::HEAT),
            ("● laser", theme::SIGHT),
            ("● pierce", theme::BEAM),
            ("● watch", theme::FRIEND),
            ("○ lob", theme::HEAT),
            ("○ blocked", theme::ENEMY),
            ("○ too close", theme::QUIET),
        ],
        Some(Dots::Sides) if state.selected_segment().is_none() => {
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
        .all(legend.iter().map(|&(words, color)| text(words).small().color(color)));
    section().with(heading("Overlays")).with(row().gap(4.0).all(switches)).with(legend)
}

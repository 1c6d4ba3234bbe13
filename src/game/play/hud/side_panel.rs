//! The side panel: the next wave, the leak report, the inspector, and the buttons that run waves.

use bevy::prelude::*;

use super::{inspector::Inspector, outcome};
use crate::{
    game::{
        core::{
            Layout, theme,
            words::{self, elide},
        },
        input::{Action, Bindings},
        session::{Ribbon, Session},
        ui::{Element, Icon, Panels, column, row, text, widgets::*},
        view::ribbon,
    },
    level::{
        Level, TroopKindId, Wave,
        text::{Source, plain},
    },
    sim::{
        core::{Battlefield, Phase, TurretId},
        orders::{BattleProgress, History},
        report::LeakReport,
        troop::{SpawnQueue, Troop},
    },
};

/// Kinds past this many are left out of a wave's preview.
const MOST_KINDS: usize = 24;

pub(super) fn describe_side_panel(
    mut panels: ResMut<Panels>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    history: Res<History>,
    spawn_queue: Res<SpawnQueue>,
    session: Res<Session>,
    layout: Res<Layout>,
    leak_report: Option<Res<LeakReport>>,
    troops: Query<(), With<Troop>>,
    inspector: Inspector,
    bindings: Res<Bindings>,
    ribbon: Res<Ribbon>,
) {
    let (level, is_running) = (&battlefield.level, *phase == Phase::Running);
    let report = leak_report
        .filter(|leak_report| !is_running && !leak_report.groups.is_empty())
        .map(|leak_report| leak_causes(&leak_report, level, &progress));
    let coming =
        level.waves.get(progress.wave + usize::from(is_running)).map(|wave| ("Next wave", wave));
    let preview = coming
        .or(level.waves.get(progress.wave).map(|wave| ("This wave", wave)))
        .filter(|_| *phase != Phase::Lost && session.has_level);
    let preview = preview.map(|(title, wave)| {
        wave_preview(title, level, wave, layout.is_short() || report.is_some())
    });
    let content = column().grow().scrolling().all(report).all(preview).all(inspector.describe());

    let status = match level.waves.get(progress.wave) {
        Some(wave) if is_running => troops_left(wave, troops.count() + spawn_queue.waiting()),
        _ => {
            let is_ready = *phase == Phase::Waiting && session.has_level;
            button("Start wave", Action::StartWave).ready(is_ready).lit(is_ready)
        }
    };
    let undo = button("Undo", Action::Undo).ready(*phase == Phase::Waiting && history.can_undo());
    let rewind = button("Rewind", Action::Rewind).ready(history.can_rewind());
    let past = row().gap(4.0).with(undo.pad(6.0, 0.0)).with(rewind.pad(2.0, 0.0).grow());
    let foot = foot()
        .all((*phase == Phase::Waiting).then(|| ribbon::legend(&ribbon)))
        .with(status.height(36.0))
        .with(past)
        .with(file_line(&session, &bindings.hint(&Action::Edit)));
    let foot = if *phase == Phase::Lost { outcome::describe_loss(&progress) } else { foot };
    panels.side = Some(column().with(content).with(foot));
}

fn wave_preview(title: &str, level: &Level, wave: &Wave, is_cramped: bool) -> Element {
    let mut kinds: Vec<(TroopKindId, u64)> = Vec::new();
    for group in wave.groups.iter().filter(|group| group.count > 0) {
        match kinds.iter_mut().find(|(kind, _)| *kind == group.troop) {
            Some((_, count)) => *count += u64::from(group.count),
            None => kinds.push((group.troop, group.count.into())),
        }
    }
    let is_compact = kinds.len() > if is_cramped { 1 } else { 3 };
    let cards = kinds.into_iter().take(MOST_KINDS).map(|(kind, count)| {
        let (kind, count) =
            (level.units.troop(kind), text(format!("×{}", words::count(count))).bold());
        let name = text(elide(&words::title(&kind.name), 18));
        if is_compact {
            return card()
                .pad(4.0, 2.0)
                .gap(3.0)
                .with(Icon::from(kind).sized(18.0, 18.0))
                .with(name.font(11.0).quiet())
                .with(count.font(12.0));
        }
        let note = if kind.description.is_empty() {
            format!("{} health, speed {}", kind.health, words::short(kind.speed))
        } else {
            elide(&kind.description, 26)
        };
        let words = column().grow().clip().with(name.bold()).with(text(note).font(11.0).quiet());
        card()
            .pad(7.0, 3.0)
            .gap(6.0)
            .with(Icon::from(kind).sized(26.0, 26.0))
            .with(words)
            .with(count)
    });
    let pay = text(if wave.pay > 0 {
        format!("+{}", words::count(wave.pay.into()))
    } else {
        String::new()
    })
    .bold()
    .color(theme::SIGHT);
    section()
        .with(spread(heading(title), pay))
        .with(if is_compact { row().flowing() } else { column() }.gap(4.0).all(cards))
}

fn leak_causes(leak_report: &LeakReport, level: &Level, progress: &BattleProgress) -> Element {
    let name = |id: TurretId| {
        let kind = progress.turret(id).map_or("turret", |turret| &turret.placement.kind);
        format!("{} {}", elide(&plain(kind), 12), id.0)
    };
    let mut groups: Vec<_> = leak_report.groups.iter().collect();
    groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.count));
    let lines = groups.into_iter().take(MOST_KINDS).map(|(&(cause, kind), group)| {
        let kind = level.units.troop(kind);
        let who =
            format!("{}, {}", elide(&words::title(&kind.name), 14), group.describe_health(kind));
        let details = [who].into_iter().chain(group.describe_distraction(&level.units, name));
        let count = text(format!("×{}", words::count(group.count))).bold().color(theme::ENEMY);
        column()
            .fixed()
            .with(spread(text(cause.describe()), count))
            .all(details.map(|line| text(line).font(11.0).quiet().wrap()))
    });
    section()
        .gap(3.0)
        .with(spread(heading("Why they leaked"), text("last wave").font(11.0).quiet()))
        .all(lines)
}

fn troops_left(wave: &Wave, left: usize) -> Element {
    let share = (left as f32 / wave.troop_count().max(1) as f32).min(1.0);
    let words = format!(
        "{}{}",
        words::several(left as u64, "troop"),
        if wave.is_endless() { ", without end" } else { " left" }
    );
    let filled = row()
        .height(4.0)
        .round(2.0)
        .fill(theme::ENEMY)
        .style(|node| node.width = percent(100.0 * share));
    let gauge = row()
        .height(4.0)
        .round(2.0)
        .fill(theme::EDGE)
        .style(|node| node.width = percent(100))
        .with(filled);
    card().with(column().grow().centred().gap(3.0).with(text(words).bold()).with(gauge))
}

fn file_line(session: &Session, edit_key: &str) -> Element {
    let file = &session.file;
    let path = Source::shorten(&file.path);
    // The end of a long path is the part that tells files apart.
    let tail: String = elide(&path.chars().rev().collect::<String>(), 72).chars().rev().collect();
    let words = if file.is_built_in() {
        format!("{}.ron is built in. {edit_key} edits a copy.", file.stem())
    } else {
        format!("Saving {tail} reloads it. {edit_key} edits it here.")
    };
    text(words).font(10.5).quiet().wrap()
}

//! A card for each kind of troop in a wave. The more kinds, the less each says without its tooltip.

use crate::{
    game::{
        core::{
            theme,
            words::{self, elide},
        },
        play::explain,
        ui::{Element, Icon, Tip, column, row, text, widgets::*},
    },
    level::{Group, Level, TroopKind, Wave},
    night::Night,
};

/// Kinds past this many are left out.
const MOST_KINDS: usize = 24;
/// UI pixels that each style of card takes, with its gap.
const FULL_CARD: f32 = 70.0;
const LINE_CARD: f32 = 36.0;
/// Characters of small text across a card.
const CARD_LINE: usize = 31;

/// The cards keep to `room`, in UI pixels down, where they can.
pub(super) fn wave_preview(title: &str, level: &Level, wave: &Wave, room: f32) -> Element {
    let kinds = explain::totals(&wave.groups, |group| group.troop);
    let room_each = room / kinds.len() as f32;
    let cards = kinds.into_iter().take(MOST_KINDS).map(|(id, count)| {
        let groups = wave.groups.iter().filter(|group| group.troop == id && group.count > 0);
        let (kind, groups) = (level.units.troop(id), groups.collect::<Vec<_>>());
        let count = format!("×{}", words::count(count));
        let card = if room_each >= FULL_CARD {
            full_card(kind, count, &groups)
        } else if room_each >= LINE_CARD {
            card().pad(8.0, 0.0).height(LINE_CARD - 4.0).with(headline(kind, count).grow())
        } else {
            chip(kind, count)
        };
        card.tip(explain::troop_card(kind, &groups))
    });
    let pay = (wave.pay > 0).then(|| {
        let tip = Tip::new("Pay").says("The credits that you get when this wave ends.");
        let pay = text(format!("+{}", words::count(wave.pay.into()))).bold().color(theme::SIGHT);
        row().with(pay).tip(tip)
    });
    section()
        .with(spread(heading(title), row().all(pay)).height(20.0))
        .with(if room_each < LINE_CARD { row().flowing() } else { column() }.gap(4.0).all(cards))
}

/// The next horde or boss after `wave`, so that a draft can be made with it in mind.
pub(super) fn outlook(night: &Night, level: &Level, wave: usize) -> Option<Element> {
    let later = || (wave + 1..night.length()).map(|wave| (wave + 1, night.rules.wave(wave)));
    let horde = later().find(|(_, rule)| rule.is_horde).map(|(wave, _)| (wave, "a horde".into()));
    let boss = later().find_map(|(wave, rule)| match rule.bosses[..] {
        [] => None,
        [boss] => Some((wave, elide(&level.units.troop(boss).title, 14))),
        _ => Some((wave, "a boss".into())),
    });
    let (wave, what) = horde.into_iter().chain(boss).min()?;
    let words = text(format!("In wave {wave}: {what}")).small().quiet();
    Some(row().fixed().pad(12.0, 0.0).with(words))
}

fn headline(kind: &TroopKind, count: String) -> Element {
    let name =
        row().gap(6.0).with(Icon::from(kind).sized(22.0, 22.0)).with(text(elide(&kind.title, 14)));
    spread(name, text(count)).font(15.0).bold()
}

fn full_card(kind: &TroopKind, count: String, groups: &[&Group]) -> Element {
    let health = words::count(kind.health.into());
    let build = format!("{health} health, speed {}", explain::speed(kind, groups));
    let gates = explain::totals(groups.iter().copied(), |group| &group.from.name);
    let origin = match &gates[..] {
        [(gate, _)] => format!("From {}", explain::gate_name(gate)),
        _ => format!("From {} gates", gates.len()),
    };
    let cost = match kind.lives {
        0 => "leaks free".into(),
        lives => format!("costs {}", words::lives(lives.into())),
    };
    let origin = elide(&origin, CARD_LINE.saturating_sub(cost.len() + 2));
    let details = [elide(&build, CARD_LINE), format!("{origin}, {cost}")];
    let lines = column().grow().clip().with(headline(kind, count));
    card().pad(8.0, 5.0).with(lines.all(details.map(|line| text(line).small().quiet())))
}

/// Three fit across the panel.
fn chip(kind: &TroopKind, count: String) -> Element {
    card()
        .height(30.0)
        .pad(5.0, 0.0)
        .gap(3.0)
        .style(|node| node.min_width = bevy::ui::px(69))
        .with(Icon::from(kind).sized(22.0, 22.0))
        .with(text(count).bold())
}

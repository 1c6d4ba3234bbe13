//! The side panel's preview of a wave, with a card for each kind of troop. The more kinds there
//! are, the more each card leaves to its tooltip.

use crate::{
    game::{
        core::{
            theme,
            words::{self, elide},
        },
        ui::{Element, Icon, Tip, column, explain, row, text, widgets::*},
    },
    level::{Group, Trait, TroopKind, Units, Wave},
    night::Night,
};

/// Maximum number of troop kinds that get a card. Any more are left out.
const MAX_KINDS: usize = 24;
/// Maximum number of upcoming bosses and hordes that are listed in a night.
const MAX_UPCOMING_THREATS: usize = 5;
/// Height of a card with full details, including its gap, in UI pixels.
const FULL_CARD_HEIGHT: f32 = 70.0;
/// Maximum height of a one-line card, including its gap, in UI pixels.
const MAX_LINE_CARD_HEIGHT: f32 = 36.0;
/// Minimum height of a one-line card, including its gap, in UI pixels. With less room, chips are
/// used.
const MIN_LINE_CARD_HEIGHT: f32 = 26.0;
/// Number of characters of small text that fit across a card.
const MAX_CHARS_PER_LINE: usize = 31;

/// The height available for all the troop cards together, in UI pixels.
#[derive(Clone, Copy)]
pub(super) struct CardHeightBudget {
    /// The height that the cards keep within if they can.
    pub preferred: f32,
    /// The height that the cards may grow to, if they would otherwise lose their names.
    pub max: f32,
}

/// Builds the preview of `wave`: its pay, and a card for each kind of troop in the largest style
/// that fits.
pub(super) fn wave_preview(
    title: &str,
    units: &Units,
    wave: &Wave,
    budget: CardHeightBudget,
) -> Element {
    let kinds = explain::totals(&wave.groups, |group| group.troop);
    let count = kinds.len() as f32;
    let card_height =
        (budget.preferred / count).max((budget.max / count).min(MIN_LINE_CARD_HEIGHT));
    let cards = kinds.into_iter().take(MAX_KINDS).map(|(id, count)| {
        let groups = wave.groups.iter().filter(|group| group.troop == id && group.count > 0);
        let (kind, groups) = (units.troop(id), groups.collect::<Vec<_>>());
        let count = format!("×{}", words::format_count(count));
        let card = if card_height >= FULL_CARD_HEIGHT {
            full_card(kind, count, &groups)
        } else if card_height >= MIN_LINE_CARD_HEIGHT {
            card()
                .pad(8.0, 0.0)
                .height(card_height.min(MAX_LINE_CARD_HEIGHT).floor() - 4.0)
                .with(headline(kind, count).grow())
        } else {
            chip(kind, count)
        };
        card.tip(explain::troop_card(kind, &groups))
    });
    let pay = (wave.pay > 0).then(|| {
        let tip = Tip::new("Pay").paragraph("The credits that you get when this wave ends.");
        let pay =
            text(format!("+{}", words::format_count(wave.pay.into()))).bold().color(theme::SIGHT);
        row().with(pay).tip(tip)
    });
    section().with(space_between(heading(title), row().with_all(pay)).height(20.0)).with(
        if card_height < MIN_LINE_CARD_HEIGHT { row().flex_wrap() } else { column() }
            .gap(4.0)
            .with_all(cards),
    )
}

/// Builds a line that names the night's next horde or boss after `wave`, with later ones in its
/// tooltip, so that the player can draft with them in mind. None if no more are coming.
pub(super) fn upcoming_threats(night: &Night, units: &Units, wave: usize) -> Option<Element> {
    let threats = (wave + 1..night.wave_count()).filter_map(|wave| {
        let boss = night.boss_in(wave).map(|boss| elide(&units.troop(boss).title, 14));
        let threat = boss.or_else(|| night.rules.wave(wave).is_horde.then(|| "a horde".into()))?;
        Some((format!("In wave {}", wave + 1), threat))
    });
    let threats = Vec::from_iter(threats.take(MAX_UPCOMING_THREATS));
    let (wave_label, threat) = threats.first()?;
    let line = row()
        .no_shrink()
        .pad(12.0, 0.0)
        .with(text(format!("{wave_label}: {threat}")).small().dim());
    Some(line.tip(Tip::new("Still to come").facts(threats)))
}

/// Builds a card's first line: the troop's icon and title, and how many there are.
fn headline(kind: &TroopKind, count: String) -> Element {
    let name =
        row().gap(6.0).with(Icon::from(kind).sized(22.0, 22.0)).with(text(elide(&kind.title, 14)));
    space_between(name, text(count)).font_size(15.0).bold()
}

/// Builds the largest style of card, which adds the troop's health, speed, gates and cost in lives.
fn full_card(kind: &TroopKind, count: String, groups: &[&Group]) -> Element {
    let health = words::format_count(kind.health.into());
    let stats = format!("{health} health, speed {}", explain::speed(kind, groups));
    let gates = explain::totals(groups.iter().copied(), |group| &group.from.name);
    let origin = match &gates[..] {
        [(gate, _)] => format!("From {}", explain::gate_name(gate)),
        _ => format!("From {} gates", gates.len()),
    };
    let cost = match kind.lives {
        0 => "leaks free".into(),
        lives if kind.has_trait(&Trait::LeakCostFollowsHealth) => format!("up to {lives} lives"),
        lives => format!("costs {}", words::format_lives(lives.into())),
    };
    let origin = elide(&origin, MAX_CHARS_PER_LINE.saturating_sub(cost.len() + 2));
    let details = [elide(&stats, MAX_CHARS_PER_LINE), format!("{origin}, {cost}")];
    let lines = column().grow().clip().with(headline(kind, count));
    card().pad(8.0, 5.0).with(lines.with_all(details.map(|line| text(line).small().dim())))
}

/// Builds the smallest style of card, with only an icon and a count. Three fit across the panel.
fn chip(kind: &TroopKind, count: String) -> Element {
    card()
        .height(30.0)
        .pad(5.0, 0.0)
        .gap(3.0)
        .style(|node| node.min_width = bevy::ui::px(69))
        .with(Icon::from(kind).sized(22.0, 22.0))
        .with(text(count).bold())
}

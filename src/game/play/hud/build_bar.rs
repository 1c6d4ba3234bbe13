//! The build bar: a row of cards for the things that the player can place.

use bevy::prelude::*;

use super::bottom_bar::ROW_HEIGHT;
use crate::{
    game::{
        core::{
            theme,
            words::{self, elide},
        },
        play::{
            cards::BuildCard,
            selection::{Selection, Tool},
        },
        session::CurrentBattle,
        ui::{Element, Icon, Tip, column, explain, row, text, widgets::*},
    },
    sim::{
        core::{Phase, Scenario},
        orders::BattleProgress,
    },
};

/// Width of a card that shows its name, in UI pixels.
pub(super) const NAMED_WIDTH: f32 = 124.0;
/// Width of a card that shows its picture, its price and its key, in UI pixels.
pub(super) const COMPACT_WIDTH: f32 = 80.0;
/// Width and height of a card's picture, in UI pixels.
const ICON_SIZE: f32 = 36.0;

/// The contents of one card in the build bar.
struct CardContent {
    icon: Icon,
    name: String,
    /// The price in credits. None if the card is free.
    cost: Option<u32>,
    /// How many more the player may place, if that is limited.
    left: Option<u32>,
    /// Whether the player can afford and use the card now.
    is_enabled: bool,
    tip: Tip,
}

/// Builds the `cards`, each `width` UI pixels wide, and highlights that of the tool that is held.
pub(super) fn build_cards(
    cards: &[(usize, BuildCard)],
    width: f32,
    battle: &CurrentBattle,
    selection: &Selection,
) -> Vec<Element> {
    let describe = |(slot, choice): &(usize, BuildCard)| {
        let content =
            card_content(choice, &battle.battlefield.scenario, &battle.progress, *battle.phase)?;
        let card = describe_card(content, *slot, width);
        let is_held =
            matches!(choice, BuildCard::Tool(tool) if selection.tool.as_ref() == Some(tool));
        // Thicker as well as brighter, so that it shows without colour.
        let highlight =
            |card: Element| card.outline(theme::ACCENT).style(|node| node.border.bottom = px(4));
        Some(if is_held { highlight(card) } else { card })
    };
    let is_over = matches!(*battle.phase, Phase::Won | Phase::Lost);
    cards.iter().filter(|_| !is_over).filter_map(describe).collect()
}

/// Returns what `card` shows. None if the level no longer has its kind of turret or troop.
fn card_content(
    card: &BuildCard,
    scenario: &Scenario,
    progress: &BattleProgress,
    phase: Phase,
) -> Option<CardContent> {
    let can_afford = |cost: u32| progress.credits(scenario) >= cost.into();
    let sandbox_card = |icon, name: &str, tip| CardContent {
        icon,
        name: words::capitalised(name),
        cost: None,
        left: None,
        is_enabled: true,
        tip,
    };
    Some(match card {
        BuildCard::Tool(Tool::Turret(name)) => {
            let kind = scenario.units.turrets.get(name)?;
            CardContent {
                icon: Icon::from(&**kind),
                name: kind.title.clone(),
                is_enabled: can_afford(kind.cost),
                tip: explain::turret(kind, &kind.loadout)
                    .fact("Credits", words::format_count(kind.cost.into())),
                cost: Some(kind.cost),
                left: None,
            }
        }
        &BuildCard::Tool(Tool::Barricade(material)) => {
            let (cost, left) = (
                scenario.units.barricade_of(material).cost,
                progress.barricades_left(scenario, material),
            );
            let (icon, name, description) = explain::barricade(material);
            CardContent {
                icon,
                name: name.into(),
                cost: Some(cost),
                left: Some(left),
                is_enabled: can_afford(cost) && left > 0 && phase == Phase::Waiting,
                tip: Tip::new(name)
                    .paragraph(format!("{description}. It is laid between waves."))
                    .fact("Left to lay", left.to_string())
                    .fact("Credits", words::format_count(cost.into())),
            }
        }
        BuildCard::Tool(Tool::Flare) => {
            let (kind, left) = (scenario.units.flare, progress.flares_left(scenario));
            CardContent {
                icon: Icon::Flare,
                name: "Flare".into(),
                cost: None,
left: Some(left),
                is_enabled: left > 0 && phase == Phase::Running,
                tip: Tip::new("Flare")
                    .paragraph("Lit during a wave, even while paused. It marks and slows all that it sees.")
                    .fact("Burns for", words::format_seconds(kind.duration))
                    .fact("Left in this wave", format!("{left} of {}", scenario.supplies(&progress.picks).flares)),
            }
        }
        BuildCard::AddTroop(name) => {
            let kind = scenario.units.troop(scenario.units.troop_named(name)?);
            sandbox_card(Icon::from(kind), &kind.title, explain::troop(kind, &[], None))
        }
        BuildCard::AddDrone => {
            let tip =
                Tip::new("Drone").paragraph("One more, to hunt whatever any turret has seen.");
            sandbox_card(Icon::Drone, "drone", tip)
        }
    })
}

/// Builds a card `width` UI pixels wide. A narrow card drops its name, and a very narrow one shows
/// only its picture. The tooltip always has the full details.
fn describe_card(content: CardContent, slot: usize, width: f32) -> Element {
    let action = BuildCard::action(slot);
    let left = content.left.map(|left| {
        let badge = row().pad(2.0, 0.0).rounded(5.0).fill(theme::PANEL);
        badge.with(text(format!("×{left}")).small()).at(vec2(1.0, 26.0))
    });
    let cost = match content.cost {
        Some(cost) if width >= NAMED_WIDTH => price(cost.into(), 14.0),
        Some(cost) => text(words::format_count(cost.into())).bold().color(theme::SIGHT),
        None => text("free").small().color(theme::SIGHT),
    };
    let labels = match width {
        NAMED_WIDTH.. => {
            let name = text(elide(&content.name, 10)).small().bold();
            Some(
                column()
                    .grow()
                    .clip()
                    .with(name)
                    .with(space_between(cost, keycap(action.clone())).gap(0.0)),
            )
        }
        COMPACT_WIDTH.. => Some(column().grow().centred().with(cost).with(keycap(action.clone()))),
        _ => None,
    };
    let size = ICON_SIZE.min(width - 4.0).max(1.0);
    let card =
        floating_panel().size(width, ROW_HEIGHT).pad(if labels.is_some() { 4.0 } else { 0.0 }, 0.0);
    let card = card
        .gap(3.0)
        .centred()
        .with(content.icon.sized(size, size))
        .with_all(labels)
        .with_all(left);
    let card = card.available(content.is_enabled).fill(theme::PANEL);
    card.tip(content.tip.key_hint(action.clone())).on_press(action)
}

//! The build bar: a row of cards for the things that the player can place.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            BottomPanel, FrameSystems, Layout, MeasureLayout, Screen, theme,
            words::{self, elide},
        },
        play::{
            cards::BuildCard,
            selection::{Selection, Tool},
        },
        ui::{Element, Icon, Panels, Tip, column, explain, key_hint, row, text, widgets::*},
    },
    sim::{
        core::{Battlefield, Phase, Scenario},
        orders::BattleProgress,
    },
};

/// Padding at each end of the bar, in UI pixels.
const MARGIN: f32 = 12.0;
/// Space between two cards, in UI pixels.
const GAP: f32 = 6.0;
/// Width and height of a card's icon, in UI pixels.
const ICON_SIZE: f32 = 34.0;
/// Estimated width of one character of a card's name, in UI pixels.
const CHARACTER_WIDTH: f32 = 8.0;
/// Maximum width of a card, in UI pixels.
const MAX_CARD_WIDTH: f32 = 156.0;
/// Minimum width at which a card shows its name and price, in UI pixels.
const MIN_WIDTH_FOR_TEXT: f32 = 76.0;
/// Minimum width at which a card shows its icon beside its text, in UI pixels.
const MIN_WIDTH_FOR_ICON_AND_TEXT: f32 = 130.0;

pub(super) fn plugin(app: &mut App) {
    let systems =
        (reserve_bar.before(MeasureLayout), describe_build_bar.in_set(FrameSystems::Draw));
    app.add_systems(Update, systems.run_if(in_state(Screen::Play)));
}

/// Reserves room in the layout for the build bar, if the level offers any cards.
fn reserve_bar(
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    mut layout: ResMut<Layout>,
) {
    layout.bottom_panel = if BuildCard::all(&battlefield.scenario, &progress.picks).is_empty() {
        BottomPanel::None
    } else {
        BottomPanel::Tools
    };
}

/// The contents of one card in the build bar.
struct CardContent {
    icon: Icon,
    name: String,
    /// The text in the price's place, which may also say how many are left, as in "free ×2".
    price: String,
    /// Whether the player can afford and use the card now.
    is_enabled: bool,
    tip: Tip,
}

/// Builds the build bar, highlighting the card of the tool that the player holds.
fn describe_build_bar(
    mut panels: ResMut<Panels>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    selection: Res<Selection>,
    layout: Res<Layout>,
) {
    let (scenario, cards) =
        (&battlefield.scenario, BuildCard::all(&battlefield.scenario, &progress.picks));
    let available_width = layout.field.width() / layout.scale - 2.0 * MARGIN + GAP;
    let width = (available_width / cards.len() as f32 - GAP).floor().min(MAX_CARD_WIDTH);
    let describe = |(slot, choice): &(usize, BuildCard)| {
        let card = describe_card(card_content(choice, scenario, &progress, *phase)?, *slot, width);
        let is_held =
            matches!(choice, BuildCard::Tool(tool) if selection.tool.as_ref() == Some(tool));
        // Thicker as well as brighter, so that it shows without colour.
        let highlight =
            |card: Element| card.outline(theme::FRIEND).style(|node| node.border.bottom = px(4));
        Some(if is_held { highlight(card) } else { card })
    };
    let bar = row().pad(MARGIN, 0.0).gap(GAP).align(AlignItems::Start);
    panels.bar = (!cards.is_empty()).then(|| bar.with_all(cards.iter().filter_map(describe)));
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
        price: "add".into(),
        is_enabled: true,
        tip,
    };
    Some(match card {
        BuildCard::Tool(Tool::Turret(name)) => {
            let kind = scenario.units.turrets.get(name)?;
            let price = words::format_count(kind.cost.into());
            CardContent {
                icon: Icon::from(&**kind),
                name: kind.title.clone(),
                is_enabled: can_afford(kind.cost),
                tip: explain::turret(kind, &kind.loadout).fact("Credits", &price),
                price,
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
                price: format!("{cost}, {left} left"),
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
                price: format!("free ×{left}"),
                is_enabled: left > 0 && phase == Phase::Running,
                tip: Tip::new("Flare")
                    .paragraph("Lit during a wave, even while paused. It marks and slows all that it sees.")
                    .fact("Burns for", format!("{} s", words::format_decimal(kind.duration.seconds())))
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

/// Builds a card `width` UI pixels wide. A narrow card drops its icon, and a very narrow one shows
/// only the icon and key. The tooltip always has the full details.
fn describe_card(content: CardContent, slot: usize, width: f32) -> Element {
    let (action, has_text) = (BuildCard::action(slot), width >= MIN_WIDTH_FOR_TEXT);
    let card = card().size(width, 52.0).gap(6.0);
    let card = if has_text {
        let icon = (width >= MIN_WIDTH_FOR_ICON_AND_TEXT)
            .then(|| content.icon.sized(ICON_SIZE, ICON_SIZE));
        let available_width = width - 16.0 - if icon.is_some() { ICON_SIZE + 6.0 } else { 0.0 };
        let name = text(elide(&content.name, (available_width / CHARACTER_WIDTH) as usize)).bold();
        let price =
            space_between(text(content.price).bold().color(theme::SIGHT), key_hint(action.clone()));
        let labels = column().grow().clip().gap(2.0).with(name).with(price.gap(0.0));
        card.pad(7.0, 0.0).with_all(icon).with(labels)
    } else {
        let size = width.min(26.0);
        let icon_column = column().centred().with(content.icon.sized(size, size));
        card.pad(0.0, 0.0).centred().with(icon_column.with(key_hint(action.clone())))
    };
    card.available(content.is_enabled).tip(content.tip.key_hint(action.clone())).on_press(action)
}

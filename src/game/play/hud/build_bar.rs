//! The build bar: a row of cards for the things that the player can place.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            Bar, FrameSystems, Layout, MeasureLayout, Screen, theme,
            words::{self, elide},
        },
        play::{
            cards::Card,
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
const ICON: f32 = 34.0;
/// Estimated width of one character of a card's name, in UI pixels.
const CHARACTER_WIDTH: f32 = 8.0;
/// Maximum width of a card, in UI pixels.
const WIDEST_CARD: f32 = 156.0;
/// Minimum width at which a card shows its name and price, in UI pixels.
const WORDY_CARD: f32 = 76.0;
/// Minimum width at which a card shows its icon beside its text, in UI pixels.
const ROOMY_CARD: f32 = 130.0;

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
    layout.bar = if Card::all(&battlefield.scenario, &progress.picks).is_empty() {
        Bar::None
    } else {
        Bar::Tools
    };
}

/// The contents of one card in the build bar.
struct Face {
    icon: Icon,
    name: String,
    price: String,
    /// Whether the player can afford and use the card now.
    is_ready: bool,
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
        (&battlefield.scenario, Card::all(&battlefield.scenario, &progress.picks));
    let room = layout.field.width() / layout.scale - 2.0 * MARGIN + GAP;
    let width = (room / cards.len() as f32 - GAP).floor().min(WIDEST_CARD);
    let describe = |(slot, choice): &(usize, Card)| {
        let card = describe_card(face(choice, scenario, &progress, *phase)?, *slot, width);
        let is_held = matches!(choice, Card::Tool(tool) if selection.tool.as_ref() == Some(tool));
        // Thicker as well as brighter, so that it shows without colour.
        let held =
            |card: Element| card.outline(theme::FRIEND).style(|node| node.border.bottom = px(4));
        Some(if is_held { held(card) } else { card })
    };
    let bar = row().pad(MARGIN, 0.0).gap(GAP).align(AlignItems::Start);
    panels.bar = (!cards.is_empty()).then(|| bar.all(cards.iter().filter_map(describe)));
}

/// Returns what `card` shows. None if the level no longer has its kind of turret or troop.
fn face(card: &Card, scenario: &Scenario, progress: &BattleProgress, phase: Phase) -> Option<Face> {
    let can_pay = |cost: u32| progress.credits(scenario) >= cost.into();
    let free = |icon, name: &str, tip| Face {
        icon,
        name: words::title(name),
        price: "add".into(),
        is_ready: true,
        tip,
    };
    Some(match card {
        Card::Tool(Tool::Turret(name)) => {
            let kind = scenario.units.turrets.get(name)?;
            let price = words::count(kind.cost.into());
            Face {
                icon: Icon::from(&**kind),
                name: kind.title.clone(),
                is_ready: can_pay(kind.cost),
                tip: explain::turret(kind, &kind.loadout).fact("Credits", &price),
                price,
            }
        }
        &Card::Tool(Tool::Barricade(material)) => {
            let (cost, left) =
                (scenario.units.barricade_of(material).cost, progress.spare(scenario, material));
            let (icon, name, meaning) = explain::barricade(material);
            Face {
                icon,
                name: name.into(),
                price: format!("{cost}, {left} left"),
                is_ready: can_pay(cost) && left > 0 && phase == Phase::Waiting,
                tip: Tip::new(name)
                    .says(format!("{meaning}. It is laid between waves."))
                    .fact("Left to lay", left.to_string())
                    .fact("Credits", words::count(cost.into())),
            }
        }
        Card::Tool(Tool::Flare) => {
            let (kind, left) = (scenario.units.flare, progress.flares_left(scenario));
            Face {
                icon: Icon::Flare,
                name: "Flare".into(),
                price: format!("free ×{left}"),
                is_ready: left > 0 && phase == Phase::Running,
                tip: Tip::new("Flare")
                    .says("Lit during a wave, even while paused. It marks and slows all that it sees.")
                    .fact("Burns for", format!("{} s", words::format_decimal(kind.lasts.seconds())))
                    .fact("Left in this wave", format!("{left} of {}", scenario.supplies(&progress.picks).flares)),
            }
        }
        Card::AddTroop(name) => {
            let kind = scenario.units.troop(scenario.units.troop_named(name)?);
            free(Icon::from(kind), &kind.title, explain::troop(kind, &[], None))
        }
        Card::AddDrone => {
            let tip = Tip::new("Drone").says("One more, to hunt whatever any turret has seen.");
            free(Icon::Drone, "drone", tip)
        }
    })
}

/// Builds a card `width` UI pixels wide. A narrow card drops its icon, and a very narrow one shows
/// only the icon and key. The tooltip always has the full details.
fn describe_card(face: Face, slot: usize, width: f32) -> Element {
    let (action, has_words) = (Card::action(slot), width >= WORDY_CARD);
    let card = card().size(width, 52.0).gap(6.0);
    let card = if has_words {
        let icon = (width >= ROOMY_CARD).then(|| face.icon.sized(ICON, ICON));
        let room = width - 16.0 - if icon.is_some() { ICON + 6.0 } else { 0.0 };
        let name = text(elide(&face.name, (room / CHARACTER_WIDTH) as usize)).bold();
        let price = spread(text(face.price).bold().color(theme::SIGHT), key_hint(action.clone()));
        let words = column().grow().clip().gap(2.0).with(name).with(price.gap(0.0));
        card.pad(7.0, 0.0).all(icon).with(words)
    } else {
        let size = width.min(26.0);
        let sign = column().centred().with(face.icon.sized(size, size));
        card.pad(0.0, 0.0).centred().with(sign.with(key_hint(action.clone())))
    };
    card.ready(face.is_ready).tip(face.tip.key_of(action.clone())).on_press(action)
}

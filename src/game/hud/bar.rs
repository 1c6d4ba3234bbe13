//! The build bar.

use bevy::prelude::*;

use crate::{
    game::{
        play::{
            Hand, Tool,
            cards::{self, Card},
        },
        theme,
        ui::{Icon, Layout, Ui, column, row, text, widgets::*},
        words::{self, elide},
    },
    sim::{Phase, Stage, Standing},
};

/// UI pixels that a card needs to show its icon beside its words.
const ROOMY_CARD: f32 = 128.0;

pub(super) fn describe(
    mut ui: ResMut<Ui>,
    (stage, standing, phase): (Res<Stage>, Res<Standing>, Res<Phase>),
    (hand, layout): (Res<Hand>, Res<Layout>),
) {
    let (level, cards) = (&stage.level, Card::all(&stage.level));
    let width = (layout.field.width() / layout.scale - 16.0) / cards.len() as f32 - 6.0;
    let can_pay = |cost: u32| standing.credits(level) >= cost.into();
    let describe = |(index, choice): (usize, &Card)| {
        let (icon, name, price, is_ready) = match choice {
            Card::Tool(Tool::Turret(name)) => {
                let kind = level.units.turrets.get(name)?;
                (
                    Icon::from(&**kind),
                    name.as_str(),
                    words::count(kind.cost.into()),
                    can_pay(kind.cost),
                )
            }
            Card::Tool(Tool::Barricade) => {
                let (kind, left) = (
                    level.units.barricade?,
                    (level.barricades as usize).saturating_sub(standing.barricades.len()),
                );
                (
                    Icon::Barricade,
                    "barricade",
                    format!("{} ×{left}", kind.cost),
                    can_pay(kind.cost) && left > 0 && *phase == Phase::Waiting,
                )
            }
            Card::AddTroop(name) => (
                Icon::from(level.units.troop(level.units.troop_named(name)?)),
                name.as_str(),
                "add".into(),
                true,
            ),
            Card::AddDrone => (Icon::Drone, "drone", "add".into(), true),
        };
        let key = key_hint(&if index < 9 { (index + 1).to_string() } else { String::new() });
        let price = row().with(row().grow().with(text(price).bold().color(theme::SIGHT))).all(key);
        let words = column()
            .grow()
            .clip()
            .gap(2.0)
            .with(text(elide(&words::title(name), 14)).bold().font(if width < 90.0 {
                11.0
            } else {
                14.0
            }))
            .with(price);
        let size = if width >= ROOMY_CARD { 36.0 } else { 22.0 };
        let card = card()
            .pad(7.0, 0.0)
            .gap(5.0)
            .size(width.min(156.0), 50.0)
            .all((width >= 105.0).then(|| icon.sized(size, size)))
            .with(words)
            .ready(is_ready);
        let is_held = matches!(choice, Card::Tool(tool) if hand.tool.as_ref() == Some(tool));
        Some(
            if is_held { card.outline(theme::FRIEND) } else { card }
                .on_press(move |world| cards::use_card(world, index)),
        )
    };
    ui.bar = (!cards.is_empty())
        .then(|| row().pad(10.0, 0.0).gap(6.0).all(cards.iter().enumerate().filter_map(describe)));
}

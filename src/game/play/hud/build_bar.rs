//! The build bar.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            FrameSystems, Layout, MeasureLayout, Screen, theme,
            words::{self, elide},
        },
        input::Action,
        play::{
            cards::Card,
            selection::{Selection, Tool},
        },
        ui::{Icon, Panels, column, key_hint, row, text, widgets::*},
    },
    sim::{
        core::{Battlefield, Phase},
        orders::BattleProgress,
    },
};

/// UI pixels that a card needs to show its icon beside its words.
const ROOMY_CARD: f32 = 128.0;

pub(super) fn plugin(app: &mut App) {
    let systems =
        (reserve_bar.before(MeasureLayout), describe_build_bar.in_set(FrameSystems::Draw));
    app.add_systems(Update, systems.run_if(in_state(Screen::Play)));
}

fn reserve_bar(battlefield: Res<Battlefield>, mut layout: ResMut<Layout>) {
    layout.has_bar = !Card::all(&battlefield.level).is_empty();
}

fn describe_build_bar(
    mut panels: ResMut<Panels>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    selection: Res<Selection>,
    layout: Res<Layout>,
) {
    let (level, cards) = (&battlefield.level, Card::all(&battlefield.level));
    let width = (layout.field.width() / layout.scale - 16.0) / cards.len() as f32 - 6.0;
    let can_pay = |cost: u32| progress.credits(level) >= cost.into();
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
                    (level.barricades as usize).saturating_sub(progress.barricades.len()),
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
        let key = key_hint(Action::UseCard(index));
        let price = row().with(row().grow().with(text(price).bold().color(theme::SIGHT))).with(key);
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
        let is_held = matches!(choice, Card::Tool(tool) if selection.tool.as_ref() == Some(tool));
        Some(
            if is_held { card.outline(theme::FRIEND) } else { card }
                .on_press(Action::UseCard(index)),
        )
    };
    panels.bar = (!cards.is_empty())
        .then(|| row().pad(10.0, 0.0).gap(6.0).all(cards.iter().enumerate().filter_map(describe)));
}

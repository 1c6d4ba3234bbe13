//! The settings menu.

use bevy::prelude::*;

use crate::game::{
    save::{Save, Settings},
    sound::{self, Sound},
    ui::{El, Layout, row, text, widgets::*},
};

/// Percent.
const STEP: i8 = 10;

pub(super) fn describe(save: &Save, layout: &Layout) -> El {
    let settings = &save.settings;
    let is_limited = layout.scale < f32::from(settings.ui_scale) / 100.0 - 0.03;
    let limit = is_limited.then(|| {
        text(format!("This window has room for {:.0}%.", layout.scale * 100.0)).font(12.0).quiet()
    });
    super::menu_sheet("Settings", 380.0)
        .with(dial("Volume", settings.volume, |settings| &mut settings.volume))
        .with(switch("Mute", "M", settings.muted, |settings| &mut settings.muted))
        .with(dial("UI scale", settings.ui_scale, |settings| &mut settings.ui_scale))
        .with(switch("Full screen", "F11", settings.full_screen, |settings| {
            &mut settings.full_screen
        }))
        .with(switch("Reduced motion", "", settings.reduced_motion, |settings| {
            &mut settings.reduced_motion
        }))
        .with(menu_item("Back", "Esc", super::back))
        .all(limit)
}

fn dial(label: &str, percent: u8, field: fn(&mut Settings) -> &mut u8) -> El {
    let turn = |sign: &str, step: i8| {
        let action = move |world: &mut World| {
            let settings = &mut world.resource_mut::<Save>().into_inner().settings;
            *field(settings) = field(settings).saturating_add_signed(step);
            settings.clamp();
            sound::play(world, Sound::Order);
        };
        button(sign, "", action).width(34.0)
    };
    let value = row().width(56.0).centred().with(text(format!("{percent}%")).bold());
    spread(
        text(label).font(15.0),
        row().fixed().with(turn("−", -STEP)).with(value).with(turn("+", STEP)),
    )
    .height(36.0)
}

fn switch(label: &str, key: &str, is_on: bool, field: fn(&mut Settings) -> &mut bool) -> El {
    let flip = move |world: &mut World| *field(&mut world.resource_mut::<Save>().settings) ^= true;
    spread(
        text(label).font(15.0),
        button(if is_on { "On" } else { "Off" }, key, flip).width(124.0).lit(is_on),
    )
    .height(36.0)
}

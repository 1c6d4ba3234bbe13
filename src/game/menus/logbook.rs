//! The logbook: every charm that the player has found, by family, and their best nights.

use bevy::prelude::*;
use strum::VariantArray;

use super::catalogue::{CatalogueEntry, LevelCatalogue};
use crate::{
    game::{
        core::{
            FrameSystems, Menu, Navigate, theme,
            words::{self, elide},
        },
        save::{LoggedNight, Save, SaveStore},
        ui::{Element, Icon, Panels, Tip, column, explain, row, text, title, widgets::*},
    },
    level::{CharmKind, Family, night::NightRules},
};

/// The side of a charm's picture, in UI pixels.
const PICTURE_SIZE: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        describe_logbook.in_set(FrameSystems::Draw).run_if(in_state(Menu::Logbook)),
    );
}

/// Builds the logbook.
fn describe_logbook(
    mut panels: ResMut<Panels>,
    catalogue: Res<LevelCatalogue>,
    save: Res<SaveStore>,
) {
    let mut charms = Vec::from_iter(
        catalogue
            .entries
            .iter()
            .filter_map(night_rules)
            .flat_map(|rules| &rules.charms)
            .map(|charm| &**charm),
    );
    charms.sort_by_key(|charm| &charm.name);
    charms.dedup_by_key(|charm| &charm.name);
    let found_count =
        charms.iter().filter(|charm| save.logbook.found.contains(&charm.name)).count();
    let families = Family::VARIANTS.iter().copied().map(Some).chain([None]);
    let shelves = families.filter_map(|family| {
        let members = Vec::from_iter(
            charms
                .iter()
                .filter(|charm| charm.families.first().copied() == family)
                .map(|charm| charm_entry(charm, &save)),
        );
        let name = text(family.map_or("Others".into(), |family| family.to_string()))
            .bold()
            .color(theme::family_color(family));
        (!members.is_empty()).then(|| {
            row()
                .no_shrink()
                .with(row().no_shrink().width(74.0).with(name))
                .with(row().grow().flex_wrap().gap(3.0).with_all(members))
        })
    });
    let shelves = column()
        .no_shrink()
        .width(440.0)
        .gap(6.0)
        .scrolling()
        .with(heading(&format!("{found_count} of {} charms found", charms.len())))
        .with_all(shelves);

    let nights = save.logbook.nights.iter().map(|night| {
        night_entry(night, catalogue.entries.iter().find(|entry| entry.key == night.map), &charms)
    });
    let none = save.logbook.nights.is_empty().then(|| text("No night has ended yet.").dim());
    let nights = column()
        .grow()
        .gap(4.0)
        .scrolling()
        .with(heading("Your best nights"))
        .with_all(none)
        .with_all(nights);
    let body =
        row().gap(16.0).align(AlignItems::Stretch).max_height(480.0).with(shelves).with(nights);
    let header = space_between(title("Logbook", 34.0), button("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Logbook, dialog_box().width(940.0).with(header).with(body)));
}

fn night_rules(entry: &CatalogueEntry) -> Option<&NightRules> {
    entry.details.as_ref()?.night_rules.as_deref()
}

/// Builds a charm's picture, underlined if it has seen a dawn, or a question mark if it has not
/// been found.
fn charm_entry(charm: &CharmKind, save: &Save) -> Element {
    let slot = row().no_shrink().size(PICTURE_SIZE + 2.0, PICTURE_SIZE + 6.0).centred();
    if !save.logbook.found.contains(&charm.name) {
        let ring = row()
            .size(PICTURE_SIZE - 8.0, PICTURE_SIZE - 8.0)
            .centred()
            .rounded(PICTURE_SIZE)
            .outline(theme::BORDER)
            .with(text("?").dim());
        return slot.with(ring).tip(
            Tip::new("Not found yet").paragraph("Buy it in a market to add it to the logbook."),
        );
    }
    let (slot, tip) =
        (slot.with(Icon::from(charm).sized(PICTURE_SIZE, PICTURE_SIZE)), explain::charm(charm));
    match save.logbook.at_dawn.contains(&charm.name) {
        true => slot
            .outline(theme::SIGHT)
            .style(|node| node.border = UiRect::bottom(px(2)))
            .tip(tip.paragraph("You have held it at dawn.")),
        false => slot.tip(tip),
    }
}

/// Builds the card of one night. `map` is None if its file has gone.
fn night_entry(
    night: &LoggedNight,
    map: Option<&CatalogueEntry>,
    charms: &[&CharmKind],
) -> Element {
    let name = map
        .and_then(|map| map.details.as_ref()?.description.as_ref().ok())
        .map_or(&night.map, |description| &description.name);
    let keeper = map
        .and_then(night_rules)
        .and_then(|rules| rules.keepers.iter().find(|keeper| keeper.name == night.keeper));
    let (result, color) = match night.has_dawned {
        true => ("Dawn".into(), theme::SIGHT),
        false => (format!("{} held", words::plural(night.cleared as u64, "wave")), theme::TEXT),
    };
    let lines = column()
        .grow()
        .clip()
        .with(
            text(format!("{result}, {}", words::plural(night.score, "point"))).bold().color(color),
        )
        .with(
            text(format!("{}, rank {}, seed {}", elide(name, 16), night.rank, night.seed))
                .small()
                .dim(),
        );
    let pictures = night
        .charms
        .iter()
        .filter_map(|name| charms.iter().find(|charm| charm.name == *name))
        .map(|&charm| Icon::from(charm).sized(28.0, 28.0));
    card()
        .pad(6.0, 4.0)
        .gap(6.0)
        .with_all(keeper.map(|keeper| Icon::from(&**keeper).sized(34.0, 34.0)))
        .with(lines)
        .with(row().no_shrink().gap(1.0).with_all(pictures))
}

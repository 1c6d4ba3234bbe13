//! The Level page, which edits settings of the whole level, such as its name, size and shop.

use super::{
    data::WorkshopData,
    form::{Choice, Form, chips, labelled_row, row_with_tip, turret_choices},
};
use crate::{
    game::ui::{Element, Icon, widgets::*},
    level::{Biome, format, text::Place},
};

/// Builds the sections of the Level page.
pub fn build_page(workshop: &WorkshopData, file: &format::Level) -> Vec<Element> {
    let form = Form::new(&workshop.view, Place::default());
    let sceneries = [Biome::Moor, Biome::Marsh, Biome::Ruins, Biome::Snow].map(scenery_choice);
    let general = [
        labelled_row(
            "Name",
            [form
                .field("name")
                .text_box(file.name.as_ref().unwrap_or(&workshop.document.last_valid_level.name))],
        ),
        row_with_tip(
            "Brief",
            "One line about it, shown on Levels.",
            form.field("brief").text_box(&file.brief),
        ),
        labelled_row("Size", form.field("size").pair_boxes(file.size)),
        form.field("scenery").dropdown(
            "Scenery",
            scenery_choice(file.scenery),
            sceneries.into_iter(),
        ),
        row_with_tip(
            "Lives",
            "Left empty, they are unlimited.",
            form.field("lives").optional_number_box(file.lives),
        ),
        row_with_tip(
            "Credits",
            "What the player starts with.",
            form.field("credits").number_box(file.credits),
        ),
        row_with_tip(
            "Par",
            "The spend that earns the third medal. Balance suggests one.",
            form.field("par").optional_number_box(file.par),
        ),
        row_with_tip(
            "Crowd",
            "Whether walkers take up room, and push each other apart.",
            form.field("crowd").switch(file.crowd),
        ),
        row_with_tip(
            "Bounces",
            "How many mirrors light can bounce off, from 1 to 3.",
            form.field("bounces").number_box(file.bounces.unwrap_or(1.0)),
        ),
    ];
    let lenses = workshop.document.last_valid_level.units.lenses.values();
    let lenses =
        lenses.map(|lens| Choice::named(&lens.name, &lens.title, Some(Icon::Lens(lens.color))));
    let limit_tip = "How many the player may have standing at once.";
    let shop = [
        chips(form.field("shop").toggles(&file.shop, turret_choices(workshop))),
        row_with_tip("Barricades", limit_tip, form.field("barricades").number_box(file.barricades)),
        row_with_tip(
            "Mirrors",
            limit_tip,
            form.field("spare_mirrors").number_box(file.spare_mirrors),
        ),
        row_with_tip("Flares", "For each wave.", form.field("flares").number_box(file.flares)),
    ];
    vec![
        section().with_all(general),
        section().with(heading("Shop")).with_all(shop),
        section()
            .with(heading("Lenses for sale"))
            .with(chips(form.field("lenses").toggles(&file.lenses, lenses))),
    ]
}

/// Returns the option that stands for `biome` in a form's list of choices.
fn scenery_choice(biome: Biome) -> Choice {
    Choice::variant(match biome {
        Biome::Moor => "Moor",
        Biome::Marsh => "Marsh",
        Biome::Ruins => "Ruins",
        Biome::Snow => "Snow",
    })
}

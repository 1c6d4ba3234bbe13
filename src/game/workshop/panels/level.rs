//! The Level page, which edits settings of the whole level, such as its name, size and shop.

use super::{
    data::WorkshopData,
    form::{Choice, Form, chips, explained, labelled, turret_choices},
};
use crate::{
    game::ui::{Element, Icon, widgets::*},
    level::{Biome, format, text::Place},
};

/// Builds the sections of the Level page.
pub fn describe(workshop: &WorkshopData, file: &format::Level) -> Vec<Element> {
    let form = Form::new(&workshop.view, Place::default());
    let sceneries = [Biome::Moor, Biome::Marsh, Biome::Ruins, Biome::Snow].map(scenery_choice);
    let about = [
        labelled(
            "Name",
            [form
                .field("name")
                .words(file.name.as_ref().unwrap_or(&workshop.document.last_good.name))],
        ),
        explained(
            "Brief",
            "One line about it, shown on Levels.",
            form.field("brief").words(&file.brief),
        ),
        labelled("Size", form.field("size").pair(file.size)),
        form.field("scenery").choice(
            "Scenery",
            scenery_choice(file.scenery),
            sceneries.into_iter(),
        ),
        explained(
            "Lives",
            "Left empty, they are unlimited.",
            form.field("lives").optional(file.lives),
        ),
        explained(
            "Credits",
            "What the player starts with.",
            form.field("credits").number(file.credits),
        ),
        explained(
            "Par",
            "The spend that earns the third medal. Balance suggests one.",
            form.field("par").optional(file.par),
        ),
    ];
    let lenses = workshop.document.last_good.units.lenses.values();
    let lenses =
        lenses.map(|lens| Choice::named(&lens.name, &lens.title, Some(Icon::Lens(lens.color))));
    let at_once = "How many the player may have standing at once.";
    let shop = [
        chips(form.field("shop").toggles(&file.shop, turret_choices(workshop))),
        explained("Barricades", at_once, form.field("barricades").number(file.barricades)),
        explained("Mirrors", at_once, form.field("spare_mirrors").number(file.spare_mirrors)),
        explained("Flares", "For each wave.", form.field("flares").number(file.flares)),
    ];
    vec![
        section().all(about),
        section().with(heading("Shop")).all(shop),
        section()
            .with(heading("Lenses for sale"))
            .with(chips(form.field("lenses").toggles(&file.lenses, lenses))),
    ]
}

fn scenery_choice(biome: Biome) -> Choice {
    Choice::variant(match biome {
        Biome::Moor => "Moor",
        Biome::Marsh => "Marsh",
        Biome::Ruins => "Ruins",
        Biome::Snow => "Snow",
    })
}

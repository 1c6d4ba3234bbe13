//! The part of the Kinds page that edits a kind's effects. Each is a line of text, with the
//! sentences that players will read beneath them.

use super::{
    data::WorkshopData,
    form::{Choice, Form, chips},
    parts::note,
};
use crate::{
    game::{
        ui::{Element, Tip, row, widgets::*},
        workshop::edits::KindName,
    },
    level::{Owner, limits},
};

/// The effects that can be added to a turret with one click, to be edited afterwards.
const TURRET_STARTERS: [(&str, &str); 8] = [
    ("Burn", "(on: Hit, do: [Burn(damage: 3, lasts: 4)])"),
    ("Chain", "(on: Hit, to: Chain(count: 3, within: 70), do: [Damage(amount: 2)])"),
    ("Push", "(on: Hit, do: [Push(distance: 30, immunity: 2)])"),
    ("Stun", "(on: Hit, do: [Stun(lasts: 1, immunity: 3)])"),
    ("Bonus", "(change: Damage, times: 2, when: [Marked])"),
    ("Aura", "(change: Damage, times: 1.25, to: Turrets(within: 100))"),
    ("Farm", "(on: WaveEnd, do: [Pay(credits: 30)])"),
    ("Light", "(on: Kill, do: [Light(range: 70, lasts: 2)])"),
];
/// The same for a troop.
const TROOP_STARTERS: [(&str, &str); 6] = [
    ("Bounty", "(on: Death, do: [Pay(credits: 10)])"),
    ("Shield", "(on: Enters, do: [Shield(amount: 30)])"),
    ("Regrow", "(on: Every(seconds: 1), when: [InDark], do: [Heal(amount: 5)])"),
    ("Rage", "(change: Speed, times: 2, when: [Below(health: 0.5)])"),
    ("Aura", "(change: Speed, times: 1.5, to: Troops(within: 80))"),
    ("Breaker", "(on: Every(seconds: 0.25), do: [Break(within: 4)])"),
];

/// Builds the section for the effects of the selected kind, which `form` edits. `None` if the level
/// has no such kind.
pub fn build_section(workshop: &WorkshopData, form: &Form) -> Option<Element> {
    let (kind, units) = (&workshop.view.kind, &workshop.document.last_valid_level.units);
    let (sentences, starters) = match kind {
        KindName::Turret(name) => {
            (units.turrets.get(name)?.loadout.effects.describe(Owner::Turret), &TURRET_STARTERS[..])
        }
        KindName::Troop(name) => (
            units.troop(units.troop_named(name)?).effects.describe(Owner::Troop),
            &TROOP_STARTERS[..],
        ),
    };
    let (draft, place) = (&workshop.document.draft, kind.place().field("effects"));
    let written = workshop.document.file.as_ref().and_then(|file| kind.written_effects(file));
    let texts = draft
        .values((0..written.map_or(0, <[_]>::len)).map(|index| place.item(index)))
        .unwrap_or_default();

    let list = form.field("effects").or_default("[]");
    let lines = texts.iter().enumerate().map(|(index, text)| {
        let remove = small_button(bare_button("Remove")).on_press(list.item(index).patch(None));
        row().no_shrink().gap(4.0).with(list.item(index).ron_box(text).grow()).with(remove)
    });
    let starters =
        starters.iter().filter(|_| texts.len() < limits::MAX_EFFECTS).map(|&(name, text)| {
            let choice =
                Choice { tip: Some(Tip::new(name).paragraph(text)), ..Choice::variant(name) };
            choice.chip(list.item(texts.len()).patch(Some(text.into())))
        });
    let is_inherited = written.is_none() && !sentences.is_empty();
    Some(
        section()
            .with(heading("Effects"))
            .with_all(lines)
            .with_all(sentences.iter().map(|sentence| note(sentence)))
            .with_all(
                is_inherited
                    .then(|| note("These are inherited. Any that you add here replace them.")),
            )
            .with(note("Add one, and then edit its text:"))
            .with(chips(starters)),
    )
}

//! The inspector's view of a turret's two lens slots, and the list of lenses that can be fitted.

use crate::{
    game::{
        core::{
            theme,
            words::{self, elide},
        },
        input::Action,
        play::turret_orders::FitLens,
        ui::{Element, Icon, Tip, column, explain, row, text, widgets::*},
    },
    level::{LensKind, limits},
    sim::{
        core::Scenario,
        orders::{BattleProgress, PlacedTurret, Refusal},
        turret::Turret,
    },
};

/// Builds a line for each lens fitted to the turret, and a button to add one if a slot is free and
/// the player `can_buy` lenses.
pub(super) fn lens_slots(turret: &Turret, can_buy: bool) -> Vec<Element> {
    let fitted =
        turret.lenses.iter().map(|lens| lens_label(lens).height(21.0).tip(explain::lens(lens)));
    let free_slots = limits::MAX_LENSES_PER_TURRET.saturating_sub(turret.lenses.len());
    let add_button = (free_slots > 0 && can_buy).then(|| {
        let label =
            row().gap(6.0).with(text("Fit a lens").bold()).with(keycap(Action::ToggleLenses));
        let tip = Tip::new("Lenses").key_hint(Action::ToggleLenses);
        card()
            .height(32.0)
            .with(space_between(label, text(words::plural(free_slots as u64, "slot")).dim()).grow())
            .tip(
                tip.paragraph("A lens changes how a turret sees. Each turret takes two, for good."),
            )
            .on_press(Action::ToggleLenses)
    });
    fitted.chain(add_button).collect()
}

/// Builds the list of the level's lenses, each with its price or the reason that it cannot be
/// fitted to `turret`.
pub(super) fn lens_list(
    turret: &PlacedTurret,
    scenario: &Scenario,
    progress: &BattleProgress,
) -> Element {
    let surroundings = scenario.surroundings(&progress.picks);
    let lens_card = |(index, lens): (usize, &LensKind)| {
        let (fit_check, cost) = (
            turret.check_lens(scenario, lens, surroundings),
            words::format_count(lens.cost.into()),
        );
        let mut tip = explain::lens(lens).fact("Credits", &cost);
        if let Err(refusal) = &fit_check {
            tip = tip.paragraph(format!("{}.", words::capitalised(&refusal.to_string())));
        }
        let note = match fit_check {
            Err(Refusal::LensAlreadyFitted) => "fitted".into(),
            Err(Refusal::LensHasNoEffect) => "no use".into(),
            _ => cost,
        };
        card()
            .height(30.0)
            .with(space_between(lens_label(lens), text(note).bold().color(theme::SIGHT)).grow())
            .available(fit_check.is_ok() && progress.credits(scenario) >= lens.cost.into())
            .tip(tip)
            .on_press(FitLens(index))
    };
    let kind = turret.kind(scenario).map_or("", |kind| &kind.title);
    let title = text(format!("{} lenses", elide(kind, 9))).font_size(16.0).bold();
    section().with(space_between(title, button("Done", Action::ToggleLenses).height(28.0))).with(
        column().gap(3.0).with_all(
            scenario
                .lenses_for_sale(&progress.picks)
                .iter()
                .map(|lens| &**lens)
                .enumerate()
                .map(lens_card),
        ),
    )
}

/// Builds a row with a lens's icon and title.
fn lens_label(lens: &LensKind) -> Element {
    row()
        .no_shrink()
        .gap(6.0)
        .with(Icon::Lens(lens.color).sized(18.0, 18.0))
        .with(text(elide(&lens.title, 16)).bold())
}

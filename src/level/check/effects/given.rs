//! Checks the effects that a charm, a keeper or a rank gives to every turret and every troop.

use super::names::counters_of;
use crate::level::{
    Effects, GivenEffects, Owner, Units, format,
    text::{Findings, Place},
};

impl Findings {
    /// Checks the `effects` and the `troop_effects` of the value at `place`.
    pub fn check_given_effects(
        &mut self,
        place: &Place,
        turrets: &[format::Effect],
        troops: &[format::Effect],
        units: &Units,
    ) -> GivenEffects {
        let list = place.field("troop_effects");
        let makes_troops = |action: &format::Action| {
            matches!(action, format::Action::Spawn { .. } | format::Action::Become { .. })
        };
        if let Some(index) =
            troops.iter().position(|effect| effect.actions.iter().any(makes_troops))
        {
            self.add_with_help(
                &list.item(index).field("do"),
                "every troop gets this effect, and so would each one that it made, without end",
                "put `Spawn` and `Become` in one of `troop_kinds`",
            );
            return GivenEffects::default();
        }
        GivenEffects {
            turrets: self.check_given_list(&place.field("effects"), turrets, Owner::Turret, units),
            troops: self.check_given_list(&list, troops, Owner::Troop, units),
        }
    }

    /// Checks one of those two lists. It can read only the counters that it keeps itself.
    fn check_given_list(
        &mut self,
        list: &Place,
        written: &[format::Effect],
        owner: Owner,
        units: &Units,
    ) -> Effects {
        let mistakes_before = self.count();
        let effects = self.check_effect_list(list, written, owner);
        if self.count() == mistakes_before {
            self.check_names_in(list, written, &counters_of([&effects]), units);
        }
        effects
    }
}

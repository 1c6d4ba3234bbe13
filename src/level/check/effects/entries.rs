//! Checks each entry of an `effects` list, and sorts it into a modifier, an aura or a triggered
//! effect.

use crate::level::{
    Action, Aura, Change, Condition, Conditions, Effects, Modifier, Owner, Recipients, Scaling,
    Stat, Ticks, Trigger, TriggeredEffect, format, limits,
    text::{Findings, Place},
};

impl Findings {
    /// Checks the `effects` field of the value at `place`, which belong to `owner`.
    pub fn check_effects(
        &mut self,
        place: &Place,
        written: &[format::Effect],
        owner: Owner,
    ) -> Effects {
        self.check_effect_list(&place.field("effects"), written, owner)
    }

    /// Checks the list of effects that is written at `list`, which belong to `owner`.
    pub(super) fn check_effect_list(
        &mut self,
        list: &Place,
        written: &[format::Effect],
        owner: Owner,
    ) -> Effects {
        let mut effects = Effects::default();
        self.check_count(list, "effects", written.len(), limits::MAX_EFFECTS);
        for (index, entry) in written.iter().enumerate().take(limits::MAX_EFFECTS) {
            effects.extend(&self.check_effect(&list.item(index), entry, owner));
        }
        effects
    }

    /// Checks the `effects` of the lens or upgrade at `place`, which a turret gets once it is
    /// built.
    pub fn check_bought_effects(&mut self, place: &Place, written: &[format::Effect]) -> Effects {
        let is_own_cost =
            |entry: &format::Effect| entry.change == Some(Stat::Cost) && entry.to.is_none();
        if let Some(index) = written.iter().position(is_own_cost) {
            self.add_with_help(
                &place.field("effects").item(index),
                "this effect can never apply: its turret has already been paid for",
                "to make building nearby cheaper, add `to: Turrets(within: 100)`",
            );
        }
        self.check_effects(place, written, Owner::Turret)
    }

    /// Checks a lens's `bonuses`, and returns the modifiers of damage that they stand for.
    pub fn check_bonuses(&mut self, list: &Place, written: &[format::Bonus]) -> Vec<Modifier> {
        self.check_count(list, "bonuses", written.len(), limits::MAX_BONUSES);
        let check = |(index, bonus): (usize, &format::Bonus)| {
            let place = list.item(index);
            let times = self.check_number(&place.field("times"), bonus.times, limits::FACTOR);
            let when = vec![self.check_condition(&place.field("when"), &bonus.when)];
            Modifier {
                stat: Stat::Damage,
                change: Change { add: 0.0, times },
                conditions: Conditions { when, unless: Vec::new() },
                scaling: None,
                giver: None,
                strength: 1.0,
            }
        };
        written.iter().enumerate().take(limits::MAX_BONUSES).map(check).collect()
    }

    /// Checks one entry, and returns a list that holds it. The list is empty if it has a mistake.
    pub(super) fn check_effect(
        &mut self,
        place: &Place,
        written: &format::Effect,
        owner: Owner,
    ) -> Effects {
        let (mistakes_before, mut effects) = (self.count(), Effects::default());
        let conditions = Conditions {
            when: self.check_conditions(&place.field("when"), &written.when),
            unless: self.check_conditions(&place.field("unless"), &written.unless),
        };
        let scaling = self.check_scaling(place, written);
        self.check_lit_conditions(place, written);
        // With no `to`, a modifier or a troop's action already goes to its owner.
        let goes_to_owner = owner == Owner::Troop || written.change.is_some();
        let recipients =
            written.to.filter(|&to| !(goes_to_owner && to == format::Recipients::Itself));
        let recipients = recipients.map(|to| self.check_recipients(&place.field("to"), to));
        match (written.change, written.on) {
            (Some(stat), None) => {
                let change = self.check_change(place, written.add, written.times);
                let modifier =
                    Modifier { stat, change, conditions, scaling, giver: None, strength: 1.0 };
                self.check_modifier_sense(place, written, &modifier, recipients, owner);
                match (recipients, owner) {
                    (None, _) => effects.modifiers.push(modifier),
                    (Some(Recipients::Turrets(radius)), Owner::Turret) => effects.auras.push(Aura { radius, modifier }),
                    (Some(recipients), _) => effects.triggered.push(moving_aura(modifier, recipients)),
                }
            }
            (None, Some(trigger)) => {
                let (trigger, list) = (self.check_trigger(&place.field("on"), trigger), place.field("do"));
                self.check_count(&list, "actions", written.actions.len(), limits::MAX_EFFECT_PARTS);
                let actions = written.actions.iter().enumerate().take(limits::MAX_EFFECT_PARTS);
                let actions = actions.map(|(index, action)| self.check_action(&list.item(index), action)).collect();
                let mut count = |name, value: Option<f64>| {
                    Some(self.check_whole(&place.field(name), value?, limits::POSITIVE_AMOUNT))
                };
                // Healing can take a troop back above the line, but a phase should begin only once.
                let is_phase = owner == Owner::Troop && matches!(trigger, Trigger::Below(_));
                let effect = TriggeredEffect {
                    one_in: count("one_in", written.one_in).unwrap_or(1),
                    limit: count("limit", written.limit).or(is_phase.then_some(1)),
                    cooldown: self.check_duration(&place.field("cooldown"), written.cooldown.unwrap_or(0.0)),
                    trigger,
                    conditions,
                    actions,
                    recipients,
                    scaling,
                    giver: None,
                };
                self.check_triggered_sense(place, written, &effect, owner);
                effects.triggered.push(effect);
            }
            (Some(_), Some(_)) => self.add_with_help(
                &place.field("change"),
                "an effect has either `change` or `on`, not both",
                "to change a number when something happens, write `do: [Apply(change: Speed, times: 2, lasts: 3)]`",
            ),
            (None, None) => self.add_with_help(
                place,
                "an effect needs either `change` or `on`",
                "as in `(change: Damage, times: 2)` or `(on: Hit, do: [Mark(lasts: 2)])`",
            ),
        }
        if self.count() == mistakes_before { effects } else { Effects::default() }
    }

    fn check_conditions(&mut self, list: &Place, written: &[format::Condition]) -> Vec<Condition> {
        self.check_count(list, "conditions", written.len(), limits::MAX_EFFECT_PARTS);
        let listed = written.iter().enumerate().take(limits::MAX_EFFECT_PARTS);
        listed
            .map(|(index, condition)| self.check_condition(&list.item(index), condition))
            .collect()
    }

    /// Checks the `per`, `for_every` and `up_to` of the effect at `place`.
    fn check_scaling(&mut self, place: &Place, written: &format::Effect) -> Option<Scaling> {
        let fields = [("for_every", written.for_every, 1), ("up_to", written.up_to, u32::MAX)];
        let [for_every, up_to] = fields.map(|(name, value, default)| {
            if written.per.is_none() && value.is_some() {
                let message =
                    format!("`{name}` is about what `per` counts, and this effect has no `per`");
                self.add(&place.field(name), message);
            }
            self.check_whole_or(&place.field(name), value, limits::POSITIVE_AMOUNT, default)
        });
        Some(Scaling {
            per: self.check_per(&place.field("per"), written.per.as_ref()?),
            for_every,
            up_to,
        })
    }
}

/// Returns an effect that keeps `modifier` on whoever is among `recipients`. It serves where the
/// giver or the receiver moves.
fn moving_aura(modifier: Modifier, recipients: Recipients) -> TriggeredEffect {
    let Modifier { stat, change, conditions, .. } = modifier;
    TriggeredEffect {
        trigger: Trigger::Aura,
        conditions,
        actions: vec![Action::Apply { stat, change, duration: Trigger::AURA_INTERVAL }],
        recipients: Some(recipients),
        scaling: None,
        giver: None,
        cooldown: Ticks(0),
        one_in: 1,
        limit: None,
    }
}

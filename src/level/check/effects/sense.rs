//! Finds effects that are well formed, but could never do anything.

use crate::level::{
    Action, Condition, Conditions, Gait, Loadout, Modifier, Owner, Per, Recipients, Scaling, Stat,
    Surroundings, Trigger, TriggeredEffect, format,
    text::{Findings, Place},
};

impl Findings {
    /// Reports whatever would keep `modifier`, written at `place`, from changing anything.
    pub(super) fn check_modifier_sense(
        &mut self,
        place: &Place,
        written: &format::Effect,
        modifier: &Modifier,
        recipients: Option<Recipients>,
        owner: Owner,
    ) {
        let stray_fields = [
            ("do", !written.actions.is_empty()),
            ("cooldown", written.cooldown.is_some()),
            ("one_in", written.one_in.is_some()),
            ("limit", written.limit.is_some()),
        ];
        self.report_stray_fields(place, &stray_fields, "on", "change");
        self.check_conditions_sense(place, &modifier.conditions, &modifier.scaling, owner, true);

        let stat = modifier.stat;
        let is_for_turrets = match recipients {
            None => owner == Owner::Turret,
            Some(recipients) => recipients.are_turrets(),
        };
        let is_moving = recipients.is_some() && !(is_for_turrets && owner == Owner::Turret);
        // A turret's modifier of armour is how much of it its own hits meet.
        let is_piercing = stat == Stat::Armour && owner == Owner::Turret && is_for_turrets;
        let (message, help) = if stat.is_of_troop() && is_for_turrets && !is_piercing {
            (
                format!("a turret has no `{stat}`"),
                "to change a troop's, write `to: InSight` or `to: Troops(within: 100)`",
            )
        } else if !stat.is_of_troop() && !is_for_turrets {
            (
                format!("a troop has no `{stat}`"),
                "a troop has `Speed`, `Armour` and `DamageTaken`; `to: Turrets(within: 100)` reaches turrets",
            )
        } else if stat.is_fixed() && (is_moving || !modifier.is_fixed()) {
            (
                format!(
                    "`{stat}` is worked out between waves, so it cannot depend on troops or on the turret's aim"
                ),
                "it can use `NearTurret`, `Counted`, `Uses`, `Newest` and `Fresh`, and `per` with `Counter`, `Turret`, `Wave` or `UnaimedWave`",
            )
        } else if stat == Stat::Eyes && counts_eyes(modifier) {
            (
                "a change to `Eyes` cannot depend on how many there are".into(),
                "take out `SeenBy` and `OtherEye`",
            )
        } else if is_moving && modifier.scaling.is_some() {
            (
                "a modifier that reaches troops, or comes from one, cannot have `per`".into(),
                "take out `per` or `to`",
            )
        } else {
            return self.check_recipients_sense(place, recipients, owner);
        };
        self.add_with_help(&place.field("change"), message, help);
    }

    /// Reports whatever would keep `effect`, written at `place`, from firing or from doing
    /// anything.
    pub(super) fn check_triggered_sense(
        &mut self,
        place: &Place,
        written: &format::Effect,
        effect: &TriggeredEffect,
        owner: Owner,
    ) {
        let stray_fields = [("add", written.add.is_some()), ("times", written.times.is_some())];
        self.report_stray_fields(place, &stray_fields, "change", "on");
        self.check_recipients_sense(place, effect.recipients, owner);

        let impossible = match (effect.trigger, owner) {
            (Trigger::Kill, Owner::Troop) => {
                Some(("a troop kills nothing", "for its own end, write `on: Death`"))
            }
            (Trigger::Death, Owner::Turret) => {
                Some(("a turret never dies", "for a troop that it kills, write `on: Kill`"))
            }
            (Trigger::Enters, Owner::Turret) => {
                Some(("only a troop enters", "write `on: WaveStart` or `on: LeavesDark`"))
            }
            (Trigger::WaveStart | Trigger::WaveEnd, Owner::Troop) => Some((
                "no troop is on the field between waves",
                "write `on: Enters` or `on: Death`",
            )),
            _ => None,
        };
        if let Some((reason, help)) = impossible {
            return self.add_with_help(
                &place.field("on"),
                format!("this effect can never fire: {reason}"),
                help,
            );
        }
        if effect.actions.is_empty() {
            self.add_with_help(
                place,
                "this effect does nothing",
                "give it an action, as in `do: [Mark(lasts: 2)]`",
            );
        } else if effect.scaling.is_some()
            && effect.actions.iter().all(|action| action.scaled(2).is_none())
        {
            let help = "it multiplies `Damage`, `Burn`, `Heal`, `Shield`, `Pay` and `Count`";
            self.add_with_help(&place.field("per"), "`per` has no amount to multiply here", help);
        }
        if owner == Owner::Troop
            && effect.max_firings() == Some(1)
            && effect.limit.is_none()
            && effect.one_in > 1
        {
            self.add(
                &place.field("one_in"),
                "this effect can never fire: each troop has only one chance at it",
            );
        }

        let is_between_waves = matches!(effect.trigger, Trigger::WaveStart | Trigger::WaveEnd);
        let has_own_troop = owner == Owner::Troop || effect.trigger.has_troop();
        let has_troop = has_own_troop || effect.reaches_troops() && !is_between_waves;
        self.check_conditions_sense(place, &effect.conditions, &effect.scaling, owner, has_troop);
        // With no troop of its own, an effect may use `to` just to wait until there is one.
        if effect.recipients.is_some()
            && (has_own_troop || effect.reaches_turrets())
            && !effect.actions.is_empty()
            && !effect.actions.iter().any(|action| effect.repeats(action))
        {
            self.add_with_help(
                &place.field("to"),
                "`to` does nothing here: each of these actions happens once, to the effect's owner",
                "take out `to`, or give the effect to the troops or turrets that should do it",
            );
        }
        for (index, action) in effect.actions.iter().enumerate() {
            if let Some((message, help)) = why_action_is_useless(action, effect, owner) {
                self.add_with_help(&place.field("do").item(index), message, help);
            }
        }
    }

    /// Reports each `Lit` of an effect that is not about the start or the end of a wave.
    pub(super) fn check_lit_conditions(&mut self, place: &Place, written: &format::Effect) {
        if matches!(written.on, Some(format::Trigger::WaveStart | format::Trigger::WaveEnd)) {
            return;
        }
        for (name, list) in [("when", &written.when), ("unless", &written.unless)] {
            if let Some(index) =
                list.iter().position(|condition| matches!(condition, format::Condition::Lit { .. }))
            {
                self.add_with_help(&place.field(name).item(index), "the light is measured only as a wave starts or ends", "use it with `on: WaveStart` or `on: WaveEnd`, and keep the answer in a counter");
            }
        }
    }

    /// Reports each of a turret kind's own effects that none of its `loadouts` could use.
    pub fn check_effects_suit_turret(
        &mut self,
        place: &Place,
        written: &[format::Effect],
        loadouts: &[Loadout],
    ) {
        let surroundings = Surroundings { has_mirrors: true, has_hedges_or_smoke: true };
        for (index, entry) in written.iter().enumerate() {
            let place = place.field("effects").item(index);
            let effect = Self::default().check_effect(&place, entry, Owner::Turret);
            if !effect.is_empty()
                && !loadouts.iter().any(|loadout| effect.is_useful_on(loadout, surroundings))
            {
                self.add_with_help(
                    &place,
                    "this effect can never apply: the turret lacks the weapon or the sight that it needs",
                    "give the turret `bands`, or start from another kind with `like`",
                );
            }
        }
    }

    /// Reports each of a troop kind's own effects that its `gait` rules out.
    pub fn check_effects_suit_troop(
        &mut self,
        place: &Place,
        written: &[format::Effect],
        gait: Gait,
    ) {
        let impossible =
            if gait == Gait::Fly { format::Condition::InRiver } else { format::Condition::Flying };
        for (index, _) in
            written.iter().enumerate().filter(|(_, entry)| entry.when.contains(&impossible))
        {
            let reason = if gait == Gait::Fly {
                "a flier is never in a river"
            } else {
                "this troop does not fly"
            };
            self.add(
                &place.field("effects").item(index).field("when"),
                format!("this can never hold: {reason}"),
            );
        }
    }

    /// Reports each of `fields` that is given, though it belongs with `needed` and not `given`.
    fn report_stray_fields(
        &mut self,
        place: &Place,
        fields: &[(&'static str, bool)],
        needed: &str,
        given: &str,
    ) {
        for &(name, _) in fields.iter().filter(|(_, is_given)| *is_given) {
            let message = format!(
                "`{name}` belongs in an effect with `{needed}`, and this one has `{given}`"
            );
            self.add(&place.field(name), message);
        }
    }

    fn check_recipients_sense(
        &mut self,
        place: &Place,
        recipients: Option<Recipients>,
        owner: Owner,
    ) {
        if matches!(recipients, Some(Recipients::InSight | Recipients::OnSupply))
            && owner == Owner::Troop
        {
            self.add_with_help(
                &place.field("to"),
                if recipients == Some(Recipients::InSight) {
                    "only a turret has troops in sight"
                } else {
                    "only a relay has a supply"
                },
                "write `to: Troops(within: 60)`",
            );
        }
    }

    /// Reports conditions that contradict each other, or that ask about a troop or a turret where
    /// the effect has none.
    fn check_conditions_sense(
        &mut self,
        place: &Place,
        Conditions { when, unless }: &Conditions,
        scaling: &Option<Scaling>,
        owner: Owner,
        has_troop: bool,
    ) {
        let no_troop = "there is no troop here to ask about";
        for (name, list) in [("when", when), ("unless", unless)] {
            for (index, condition) in list.iter().enumerate() {
                let is_contradicted = |earlier: &Condition| exclude_each_other(earlier, condition);
                let reason = if condition.needs_turret() && owner == Owner::Troop {
                    "it is about a turret, and this effect is a troop's"
                } else if condition.needs_troop() && !has_troop {
                    no_troop
                } else if name == "when" && unless.contains(condition) {
                    "`unless` rules out the same thing"
                } else if name == "when" && when[..index].iter().any(is_contradicted) {
                    "it rules out a condition before it, and all of `when` must hold at once"
                } else {
                    continue;
                };
                self.add(&place.field(name).item(index), format!("this can never hold: {reason}"));
            }
        }
        match scaling.as_ref().map(|scaling| &scaling.per) {
            Some(per) if per.needs_turret() && owner == Owner::Troop => self.add(
                &place.field("per"),
                "this is always 0: it is about a turret, and this effect is a troop's",
            ),
            Some(per) if per.needs_troop() && !has_troop => {
                self.add(&place.field("per"), format!("this is always 0: {no_troop}"))
            }
            _ => {}
        }
    }
}

/// Returns whether `modifier` depends on how many eyes see a troop.
fn counts_eyes(Modifier { conditions, scaling, .. }: &Modifier) -> bool {
    conditions
        .when
        .iter()
        .chain(&conditions.unless)
        .any(|condition| matches!(condition, Condition::SeenBy(2..)))
        || scaling.as_ref().is_some_and(|scaling| scaling.per == Per::OtherEye)
}

/// Returns whether no troop could meet both conditions at once.
fn exclude_each_other(one: &Condition, other: &Condition) -> bool {
    use Condition::*;
    [(one, other), (other, one)].into_iter().any(|pair| match pair {
        (Kind(name), Kind(other)) => name != other,
        pair => matches!(pair, (InDark, SeenBy(_) | Flanked(_)) | (Flying, InRiver)),
    })
}

/// Returns why `action` would do nothing as a part of `effect`, with advice, or `None` if it is
/// fine.
fn why_action_is_useless(
    action: &Action,
    effect: &TriggeredEffect,
    owner: Owner,
) -> Option<(&'static str, &'static str)> {
    let (trigger, recipients) = (effect.trigger, effect.recipients);
    let is_for_turrets = effect.reaches_turrets();
    let has_troop = owner == Owner::Troop || trigger.has_troop();
    Some(match action {
        Action::Spawn(_) | Action::Become(_) | Action::Break(_) if owner == Owner::Turret => {
            ("only a troop can do this", "put the effect in one of `troop_kinds`")
        }
        Action::Become(_) if trigger.is_final() => (
            "the troop is gone by then, so it cannot become anything",
            "to leave another troop behind, use `Spawn`",
        ),
        Action::Spawn(_) if trigger == Trigger::Leak => (
            "what a leaking troop spawns would leak at once",
            "give the troop more `lives` instead",
        ),
        Action::Spawn(_) if effect.max_firings().is_none() => (
            "this could spawn troops without end, so its wave might never finish",
            "give the effect a `limit`, as in `limit: 5`",
        ),
        Action::Apply { stat, .. } if stat.is_fixed() => (
            "this number is worked out between waves, so it cannot change for a time",
            "`Apply` can change `Damage`, `Reload`, `Splash`, `Forks`, `Speed`, `Armour` and `DamageTaken`",
        ),
        Action::Apply { stat, .. }
            if !stat.is_of_troop() && owner == Owner::Troop && !is_for_turrets =>
        {
            (
                "a troop does not have this number",
                "to change turrets' numbers, write `to: Turrets(within: 100)`",
            )
        }
        _ if !action.is_for_troops() || is_for_turrets && action.is_for_turrets() => return None,
        _ if is_for_turrets => (
            "this cannot be done to a turret",
            "only `Stun` and `Apply` can; put it in an effect of its own",
        ),
        _ if matches!(trigger, Trigger::WaveStart | Trigger::WaveEnd) => (
            "no troop is on the field between waves, so this does nothing",
            "write `on: Every(seconds: 5)`",
        ),
        _ if recipients.is_some() => return None,
        _ if !has_troop => (
            "there is no troop to do this to",
            "say whom, as in `to: InSight`, `to: Troops(within: 100)` or `to: Itself`",
        ),
        _ if trigger.is_final() => (
            "the troop is gone by then, so this does nothing",
            "to reach those near it, write `to: Troops(within: 50)`",
        ),
        _ => return None,
    })
}

//! The effects that a charm, a keeper or a rank gives to the whole battle.

use super::{Condition, Effects, Owner, Trigger, TriggeredEffect};

/// Identifies a charm, a keeper or a rank among those that give effects to one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GiverId(pub u8);

/// Effects that every turret or every troop gets, as if they were its own.
///
/// The turrets share their giver's counters, so a charm grows for the whole defence. Each troop
/// keeps its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GivenEffects {
    pub turrets: Effects,
    pub troops: Effects,
}

impl GivenEffects {
    pub fn is_empty(&self) -> bool {
        self.turrets.is_empty() && self.troops.is_empty()
    }

    /// Adds the effects of `other` to these.
    pub fn extend(&mut self, other: &Self) {
        self.turrets.extend(&other.turrets);
        self.troops.extend(&other.troops);
    }

    /// Returns these effects, each marked as coming from `giver`.
    pub fn given_by(&self, giver: GiverId) -> Self {
        let mut given = self.clone();
        for Effects { modifiers, auras, triggered } in [&mut given.turrets, &mut given.troops] {
            let modifiers =
                modifiers.iter_mut().chain(auras.iter_mut().map(|aura| &mut aura.modifier));
            modifiers.for_each(|modifier| modifier.giver = Some(giver));
            triggered.iter_mut().for_each(|effect| effect.giver = Some(giver));
        }
        given
    }

    /// Returns whether any of these effects asks how much of the field is lit.
    pub fn asks_about_light(&self) -> bool {
        let lists = self.turrets.triggered.iter().map(|effect| &effect.conditions);
        lists
            .flat_map(|list| list.when.iter().chain(&list.unless))
            .any(|condition| matches!(condition, Condition::LitBelow(_)))
    }

    /// Returns a sentence for each effect, which says whom it is given to.
    pub fn describe(&self) -> Vec<String> {
        let mut each_turret = self.turrets.clone();
        let triggered = each_turret
            .triggered
            .extract_if(.., |effect| effect.trigger.concerns_whole_defence())
            .collect();
        let once = Effects { triggered, ..Effects::default() };
        let label = |label: &str, sentences: Vec<String>| {
            Vec::from_iter(sentences.iter().map(|sentence| format!("{label}: {sentence}")))
        };
        [
            label("Each turret", each_turret.describe(Owner::Turret)),
            once.describe(Owner::Turret),
            label("Each troop", self.troops.describe(Owner::Troop)),
        ]
        .concat()
    }
}

impl Trigger {
    /// Returns whether this happens to all turrets at once.
    fn concerns_whole_defence(self) -> bool {
        matches!(self, Self::WaveStart | Self::WaveEnd | Self::Leak)
    }
}

impl TriggeredEffect {
    /// Returns whether this effect of a turret fires once for the whole defence, and not once for
    /// each turret that was given it.
    pub fn fires_once_for_all(&self) -> bool {
        self.giver.is_some() && self.trigger.concerns_whole_defence()
    }
}

//! Checks a kind of turret, with its bands, drones and upgrades.

use std::sync::Arc;

use super::{inherited_upgrades::rebase_upgrade, kinds::Parent};
use crate::level::{
    Act, Attack, Band, Change, Drones, Effects, Loadout, Owner, Rgb, Slow, TurretKind, TurretShape,
    Upgrade, UpgradeEffect, Weapon, format, limits,
    text::{Findings, Place},
};

/// The colour of a new kind of turret that gives none.
const DEFAULT_TURRET_COLOR: Rgb = Rgb([0x5C, 0xE1, 0xE6]);

impl Findings {
    /// Validates the kind of turret that is written at `place`. Fields that it leaves out come from
    /// `parent`.
    pub(super) fn check_turret_kind(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::TurretKind,
        parent: Parent<Arc<TurretKind>>,
    ) -> Arc<TurretKind> {
        let base = match parent {
            Parent::Kind(kind) => Arc::unwrap_or_clone(kind),
            Parent::Defaults | Parent::Invalid => TurretKind {
                name: String::new(),
                title: String::new(),

                description: String::new(),
                shape: TurretShape::default(),
                color: DEFAULT_TURRET_COLOR,
                cost: 100,
                loadout: Arc::new(Loadout {
                    cone: 40.0,
                    pan_speed: 45.0,
                    track_speed: 10_800.0,
                    bands: Vec::new(),
                    drones: None,
                    relay_share: None,
                    busy_feeding_share: 0.0,
                    is_hidden_from_scout: false,
                    fixed_reload_change: Change::NONE,
                    is_harmless: false,
                    bounces: None,
                    optics: Vec::new(),
                    effects: Effects::default(),
                }),
                upgrades: Vec::new(),
            },
        };
        let changes = UpgradeEffect::read_all(self, place, written.loadout_fields());
        let mut loadout = base.loadout.upgraded(&changes);
        if let Some(share) = written.relay {
            let share = self.check_number(&place.field("relay"), share, limits::RELAY_SHARE);
            loadout.relay_share = (share > 0.0).then_some(share);
        }
        if let Some(effects) = &written.effects {
            loadout.effects = self.check_effects(place, effects, Owner::Turret);
        }
        let loadout = Arc::new(loadout);
        let upgrades: Vec<_> = match &written.upgrades {
            Some(upgrades) => self.check_upgrades(&place.field("upgrades"), upgrades),
            None => base
                .upgrades
                .iter()
                .map(|upgrade| rebase_upgrade(upgrade, &base.loadout, &loadout))
                .collect(),
        };
        if let Some(effects) = &written.effects {
            let upgraded = upgrades.iter().map(|upgrade| loadout.upgraded(&upgrade.effects));
            let loadouts = Vec::from_iter(upgraded.chain([Loadout::clone(&loadout)]));
            self.check_effects_suit_turret(place, effects, &loadouts);
        }
        let is_same = base.name == name || loadout == base.loadout;
        Arc::new(TurretKind {
            name: name.to_owned(),
            title: self.check_title(place, name, written.title.as_ref(), (&base.name, base.title)),

            description: self.check_description(
                place,
                written.description.as_ref(),
                base.description,
                is_same,
            ),
            shape: written.shape.unwrap_or(base.shape),
            color: written
                .color
                .as_ref()
                .map_or(base.color, |text| self.check_color(&place.field("color"), text)),
            cost: self.check_whole_or(
                &place.field("cost"),
                written.cost,
                limits::AMOUNT,
                base.cost,
            ),
            loadout,
            upgrades,
        })
    }

    /// Validates a turret's list of upgrades, and reports any name that is repeated.
    fn check_upgrades(&mut self, list: &Place, written: &[format::Upgrade]) -> Vec<Upgrade> {
        self.check_count(list, "upgrades", written.len(), limits::MAX_UPGRADES);
        let mut upgrades: Vec<Upgrade> = Vec::new();
        for (index, upgrade) in written.iter().enumerate().take(limits::MAX_UPGRADES) {
            let place = list.item(index);
            let name = self.check_text(&place.field("name"), &upgrade.name);
            if upgrades.iter().any(|earlier| earlier.name == name) {
                self.add(
                    &place.field("name"),
                    format!("there is already an upgrade named \"{name}\""),
                );
            }
            let mut effects = UpgradeEffect::read_all(self, &place, upgrade.loadout_fields());
            if !upgrade.effects.is_empty() {
                effects.push(UpgradeEffect::Effects(
                    self.check_bought_effects(&place, &upgrade.effects),
                ));
            }
            upgrades.push(Upgrade {
                name,
                cost: self.check_whole(&place.field("cost"), upgrade.cost, limits::AMOUNT),
                effects,
            });
        }
        upgrades
    }

    /// Validates a turret's list of bands, which must be in order outward from the turret.
    pub fn check_bands(&mut self, list: &Place, written: &[format::Band]) -> Vec<Band> {
        self.check_count(list, "bands", written.len(), limits::MAX_BANDS);
        let mut inner = 0.0;
        let band = |(index, band): (usize, &format::Band)| {
            let (border, place) = (list.item(index).field("to"), list.item(index).field("act"));
            let to = self.check_number(&border, band.to, limits::DISTANCE);
            if to == band.to && to <= inner {
                self.add_with_help(
                    &border,
                    format!("this band must end further out than {inner}"),
                    "bands go in order, outward from the turret",
                );
            }
            inner = to;
            Band { outer_radius: to, act: self.check_act(&place, &band.act) }
        };
        written.iter().enumerate().take(limits::MAX_BANDS).map(band).collect()
    }

    /// Validates what a turret does in one band.
    fn check_act(&mut self, place: &Place, written: &format::Act) -> Act {
        use format::Act::*;

        let (attack, damage, reload, slow, splash) = match *written {
            Blind => return Act::Blind,
            Watch { mark } => {
                return Act::Watch { mark: self.check_duration(&place.field("mark"), mark) };
            }
            Laser { damage, reload, slow, splash } => (Attack::Laser, damage, reload, slow, splash),
            Pierce { damage, reload, slow, splash } => {
                (Attack::Pierce, damage, reload, slow, splash)
            }
            Scorch { damage, reload, slow, splash } => {
                (Attack::Scorch, damage, reload, slow, splash)
            }
            Lob { damage, reload, slow, splash } => {
                (Attack::Lob, damage, reload, slow, Some(splash))
            }
        };
        // A shell hurts only by its splash, so its splash may not be 0.
        let bounds = if attack == Attack::Lob { limits::LENGTH } else { limits::DISTANCE };
        Act::Attack(Weapon {
            attack,
            damage: self.check_whole(&place.field("damage"), damage, limits::AMOUNT),
            reload: self.check_interval(&place.field("reload"), reload),
            slow: slow.and_then(|slow| self.check_slow(&place.field("slow"), slow)),
            splash: self.check_number_or(&place.field("splash"), splash, bounds, 0.0),
        })
    }

    /// Validates a slow. `None` if its pace is 1, which slows nothing.
    pub fn check_slow(&mut self, place: &Place, written: format::Slow) -> Option<Slow> {
        let slow = Slow {
            speed_multiplier: self.check_number(
                &place.field("pace"),
                written.pace,
                limits::SLOWING,
            ),
            duration: self.check_interval(&place.field("lasts"), written.lasts),
        };
        (slow.speed_multiplier < 1.0).then_some(slow)
    }

    /// Validates a turret's drones. `None` if their count is 0.
    pub fn check_drones(&mut self, place: &Place, written: &format::Drones) -> Option<Drones> {
        let drones = Drones {
            count: self.check_whole(
                &place.field("count"),
                written.count,
                limits::up_to(limits::MAX_DRONES),
            ),
            speed: self.check_number(&place.field("speed"), written.speed, limits::SPEED),
            leash_distance: self.check_number(
                &place.field("leash"),
                written.leash,
                limits::DISTANCE,
            ),
            memory_duration: self.check_duration(&place.field("memory"), written.memory),
            damage: self.check_whole(&place.field("damage"), written.damage, limits::AMOUNT),
            reload: self.check_interval(&place.field("reload"), written.reload),
            range: self.check_number(&place.field("range"), written.range, limits::LENGTH),
            shot_speed: self.check_number(
                &place.field("shot_speed"),
                written.shot_speed,
                limits::LENGTH,
            ),
            slow: written.slow.and_then(|slow| self.check_slow(&place.field("slow"), slow)),
            splash: self.check_number(&place.field("splash"), written.splash, limits::DISTANCE),
        };
        (drones.count > 0).then_some(drones)
    }
}

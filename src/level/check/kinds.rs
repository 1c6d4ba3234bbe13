//! Checks kinds of unit, and lays each over the one that it changes or is `like`.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use crate::level::{
    Act, Attack, Band, BarricadeKind, Drones, Eyes, Gait, Loadout, Rgb, TroopKind, TroopShape,
    TurretKind, TurretShape, Units, Upgrade, Weapon,
    format::{self, Named},
    limits,
    text::{Findings, Place},
};

const TURRET_COLOR: Rgb = Rgb([0x5C, 0xE1, 0xE6]);
const TROOP_COLOR: Rgb = Rgb([0xFF, 0x5D, 0x8F]);

/// The fields of a loadout that a kind or an upgrade gives.
struct Changes<'a> {
    cone: Option<f32>,
    pan: Option<f32>,
    track: Option<f32>,
    bands: Option<&'a [format::Band]>,
    drones: Option<&'a format::Drones>,
}

impl Findings {
    pub(super) fn units(
        &mut self,
        base: Units,
        turrets: &Named<format::TurretKind>,
        troops: &Named<format::TroopKind>,
        barricade: Option<&format::Barricade>,
    ) -> Units {
        let known = base.troops.into_iter().map(|kind| (kind.name.clone(), kind)).collect();
        Units {
            turrets: self.inherit(
                ("turret_kinds", "turret kind"),
                base.turrets,
                turrets,
                |kind| kind.like.as_deref(),
                Self::turret,
            ),
            troops: self
                .inherit(
                    ("troop_kinds", "troop kind"),
                    known,
                    troops,
                    |kind| kind.like.as_deref(),
                    Self::troop,
                )
                .into_values()
                .collect(),
            barricade: barricade
                .map(|written| self.barricade(written, base.barricade))
                .or(base.barricade),
        }
    }

    /// Adds `written` to `known`, building each kind after the one that it is `like`.
    fn inherit<Written, Kind: Clone>(
        &mut self,
        (field, what): (&'static str, &str),
        mut known: BTreeMap<String, Kind>,
        written: &Named<Written>,
        like: impl Fn(&Written) -> Option<&str>,
        build: impl Fn(&mut Self, &Place, &str, &Written, Parent<Kind>) -> Kind,
    ) -> BTreeMap<String, Kind> {
        let list = Place::of(field);
        if !self.at_most(&list, "kinds", written.0.len(), limits::KINDS) {
            return known;
        }
        self.distinct(&list, what, written);
        let mut unbuilt: HashMap<&str, usize> =
            written.0.iter().enumerate().map(|(index, (name, _))| (name.as_str(), index)).collect();
        for (name, _) in &written.0 {
            let mut chain = Vec::new();
            let mut next = Some(name.as_str());
            while let Some(index) = next.and_then(|name| unbuilt.remove(name)) {
                chain.push(index);
                next = like(&written.0[index].1);
            }
            let names: Vec<&str> = chain.iter().map(|&index| written.0[index].0.as_str()).collect();
            // A kind that is like its own name changes the one in units.ron, which is no circle.
            let circle = names.iter().position(|&name| {
                Some(name) == next && !(names.last() == Some(&name) && known.contains_key(name))
            });
            for (&index, is_eldest) in
                chain.iter().rev().zip([true].into_iter().chain(std::iter::repeat(false)))
            {
                let (name, kind) = &written.0[index];
                let place = list.item(index);
                let parent = match (like(kind), circle.filter(|_| is_eldest)) {
                    (Some(first), Some(start)) => {
                        self.add(
                            &place.field("like"),
                            format!(
                                "`like` goes in a circle: {} is like {first}",
                                names[start..].join(" is like ")
                            ),
                        );
                        Parent::Lost
                    }
                    (Some(parent), None) => known.get(parent).cloned().map_or_else(
                        || {
                            let names = known
                                .keys()
                                .map(String::as_str)
                                .chain(written.0.iter().map(|(name, _)| name.as_str()));
                            self.add_unknown(
                                &place.field("like"),
                                what,
                                parent,
                                names.filter(|other| other != name),
                            );
                            Parent::Lost
                        },
                        Parent::Kind,
                    ),
                    (None, _) => known.get(name).cloned().map_or(Parent::Defaults, Parent::Kind),
                };
                known.insert(name.clone(), build(self, &place, name, kind, parent));
            }
        }
        known
    }

    fn turret(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::TurretKind,
        parent: Parent<Arc<TurretKind>>,
    ) -> Arc<TurretKind> {
        let base = match parent {
            Parent::Kind(kind) => Arc::unwrap_or_clone(kind),
            Parent::Defaults | Parent::Lost => TurretKind {
                name: String::new(),
                description: String::new(),
                shape: TurretShape::default(),
                color: TURRET_COLOR,
                cost: 100,
                loadout: Arc::new(Loadout {
                    cone: 40.0,
                    pan: 45.0,
                    track: 10_800.0,
                    bands: Vec::new(),
                    drones: None,
                }),
                upgrades: Vec::new(),
            },
        };
        let format::TurretKind { cone, pan, track, .. } = *written;
        let loadout = self.loadout(
            place,
            Changes {
                cone,
                pan,
                track,
                bands: written.bands.as_deref(),
                drones: written.drones.as_ref(),
            },
            &base.loadout,
        );
        let upgrades = match &written.upgrades {
            Some(upgrades) => self.upgrades(&place.field("upgrades"), upgrades, &loadout),
            None => base
                .upgrades
                .iter()
                .map(|upgrade| rebase(upgrade, &base.loadout, &loadout))
                .collect(),
        };
        Arc::new(TurretKind {
            name: name.to_owned(),
            description: written
                .description
                .as_ref()
                .map_or(base.description, |text| self.text(&place.field("description"), text)),
            shape: written.shape.unwrap_or(base.shape),
            color: written
                .color
                .as_ref()
                .map_or(base.color, |text| self.color(&place.field("color"), text)),
            cost: written
                .cost
                .map_or(base.cost, |cost| self.whole(&place.field("cost"), cost, limits::AMOUNT)),
            loadout,
            upgrades,
        })
    }

    fn upgrades(
        &mut self,
        list: &Place,
        written: &[format::Upgrade],
        base: &Loadout,
    ) -> Vec<Upgrade> {
        self.at_most(list, "upgrades", written.len(), limits::UPGRADES);
        let mut upgrades: Vec<Upgrade> = Vec::new();
        for (index, upgrade) in written.iter().enumerate().take(limits::UPGRADES) {
            let (place, &format::Upgrade { cone, pan, track, .. }) = (list.item(index), upgrade);
            let name = self.text(&place.field("name"), &upgrade.name);
            if upgrades.iter().any(|earlier| earlier.name == name) {
                self.add(
                    &place.field("name"),
                    format!("there is already an upgrade named \"{name}\""),
                );
            }
            upgrades.push(Upgrade {
                name,
                cost: self.whole(&place.field("cost"), upgrade.cost, limits::AMOUNT),
                loadout: self.loadout(
                    &place,
                    Changes {
                        cone,
                        pan,
                        track,
                        bands: upgrade.bands.as_deref(),
                        drones: upgrade.drones.as_ref(),
                    },
                    base,
                ),
            });
        }
        upgrades
    }

    fn loadout(&mut self, place: &Place, changes: Changes, base: &Loadout) -> Arc<Loadout> {
        Arc::new(Loadout {
            cone: changes
                .cone
                .map_or(base.cone, |cone| self.number(&place.field("cone"), cone, limits::CONE)),
            pan: changes
                .pan
                .map_or(base.pan, |pan| self.number(&place.field("pan"), pan, limits::TURN_RATE)),
            track: changes.track.map_or(base.track, |track| {
                self.number(&place.field("track"), track, limits::TURN_RATE)
            }),
            bands: changes.bands.map_or_else(
                || base.bands.clone(),
                |bands| self.bands(&place.field("bands"), bands),
            ),
            drones: changes
                .drones
                .map_or(base.drones, |drones| self.drones(&place.field("drones"), drones)),
        })
    }

    fn bands(&mut self, list: &Place, written: &[format::Band]) -> Vec<Band> {
        self.at_most(list, "bands", written.len(), limits::BANDS);
        let mut inner = 0.0;
        let band = |(index, band): (usize, &format::Band)| {
            let (border, place) = (list.item(index).field("to"), list.item(index).field("act"));
            let to = self.number(&border, band.to, limits::DISTANCE);
            if to == band.to && to <= inner {
                self.add_with_help(
                    &border,
                    format!("this band must end further out than {inner}"),
                    "bands go in order, outward from the turret",
                );
            }
            inner = to;
            let (attack, damage, reload) = match band.act {
                format::Act::Blind => return Band { to, act: Act::Blind },
                format::Act::Watch { mark } => {
                    return Band {
                        to,
                        act: Act::Watch { mark: self.time(&place.field("mark"), mark) },
                    };
                }
                format::Act::Laser { damage, reload } => (Attack::Laser, damage, reload),
                format::Act::Pierce { damage, reload } => (Attack::Pierce, damage, reload),
                format::Act::Scorch { damage, reload } => (Attack::Scorch, damage, reload),
            };
            let damage = self.whole(&place.field("damage"), damage, limits::AMOUNT);
            Band {
                to,
                act: Act::Attack(Weapon {
                    attack,
                    damage,
                    reload: self.interval(&place.field("reload"), reload),
                }),
            }
        };
        written.iter().enumerate().take(limits::BANDS).map(band).collect()
    }

    fn drones(&mut self, place: &Place, written: &format::Drones) -> Option<Drones> {
        let drones = Drones {
            count: self.whole(&place.field("count"), written.count, limits::up_to(limits::DRONES)),
            speed: self.number(&place.field("speed"), written.speed, limits::SPEED),
            leash: self.number(&place.field("leash"), written.leash, limits::DISTANCE),
            memory: self.time(&place.field("memory"), written.memory),
            damage: self.whole(&place.field("damage"), written.damage, limits::AMOUNT),
            reload: self.interval(&place.field("reload"), written.reload),
            range: self.number(&place.field("range"), written.range, limits::LENGTH),
            shot_speed: self.number(&place.field("shot_speed"), written.shot_speed, limits::LENGTH),
        };
        (drones.count > 0).then_some(drones)
    }

    fn troop(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::TroopKind,
        parent: Parent<TroopKind>,
    ) -> TroopKind {
        for (field, is_given) in
            [("health", written.health.is_some()), ("speed", written.speed.is_some())]
        {
            if !is_given && matches!(parent, Parent::Defaults) {
                self.add_with_help(
                    place,
                    format!("the new troop kind \"{name}\" needs `{field}`"),
                    "give it one, or start from another kind with `like`",
                );
            }
        }
        let base = match parent {
            Parent::Kind(kind) => kind,
            Parent::Defaults | Parent::Lost => TroopKind {
                name: String::new(),
                description: String::new(),
                shape: TroopShape::default(),
                color: TROOP_COLOR,
                health: 1,
                speed: 0.0,
                radius: 5.0,
                gait: Gait::default(),
                lives: 1,
                eyes: None,
                cover: false,
                taunt: false,
            },
        };
        TroopKind {
            name: name.to_owned(),
            description: written
                .description
                .as_ref()
                .map_or(base.description, |text| self.text(&place.field("description"), text)),
            shape: written.shape.unwrap_or(base.shape),
            color: written
                .color
                .as_ref()
                .map_or(base.color, |text| self.color(&place.field("color"), text)),
            health: written.health.map_or(base.health, |health| {
                self.whole(&place.field("health"), health, limits::POSITIVE_AMOUNT)
            }),
            speed: written.speed.map_or(base.speed, |speed| {
                self.number(&place.field("speed"), speed, limits::SPEED)
            }),
            radius: written.radius.map_or(base.radius, |radius| {
                self.number(&place.field("radius"), radius, limits::TROOP_RADIUS)
            }),
            gait: written.gait.unwrap_or(base.gait),
            lives: written.lives.map_or(base.lives, |lives| {
                self.whole(&place.field("lives"), lives, limits::AMOUNT)
            }),
            eyes: written
                .eyes
                .as_ref()
                .map_or(base.eyes, |eyes| self.eyes(&place.field("eyes"), eyes)),
            cover: written.cover.unwrap_or(base.cover),
            taunt: written.taunt.unwrap_or(base.taunt),
        }
    }

    fn eyes(&mut self, place: &Place, written: &format::Eyes) -> Option<Eyes> {
        let eyes = Eyes {
            cone: self.number(&place.field("cone"), written.cone, limits::CONE),
            range: self.number(&place.field("range"), written.range, limits::DISTANCE),
            every: self.interval(&place.field("every"), written.every),
            dark: self.time(&place.field("dark"), written.dark),
        };
        (eyes.range > 0.0).then_some(eyes)
    }

    fn barricade(
        &mut self,
        written: &format::Barricade,
        base: Option<BarricadeKind>,
    ) -> BarricadeKind {
        let place = Place::of("barricade");
        let (cost, length) = (
            written.cost.or(base.map(|base| base.cost.into())),
            written.length.or(base.map(|base| base.length)),
        );
        if cost.is_none() || length.is_none() {
            self.add(&place, "a barricade needs `cost` and `length`");
        }
        BarricadeKind {
            cost: self.whole(&place.field("cost"), cost.unwrap_or(0.0), limits::AMOUNT),
            length: self.number(&place.field("length"), length.unwrap_or(1.0), limits::LENGTH),
        }
    }
}

/// What a kind starts from.
enum Parent<Kind> {
    Kind(Kind),
    Defaults,
    /// Its `like` was a mistake, and has been reported.
    Lost,
}

/// An inherited upgrade changes the same fields of the heir that it changed of the parent.
fn rebase(upgrade: &Upgrade, parent: &Loadout, heir: &Loadout) -> Upgrade {
    fn pick<T: PartialEq + Clone>(upgraded: &T, parent: &T, heir: &T) -> T {
        (if upgraded == parent { heir } else { upgraded }).clone()
    }
    let upgraded = &upgrade.loadout;
    let loadout = Loadout {
        cone: pick(&upgraded.cone, &parent.cone, &heir.cone),
        pan: pick(&upgraded.pan, &parent.pan, &heir.pan),
        track: pick(&upgraded.track, &parent.track, &heir.track),
        bands: pick(&upgraded.bands, &parent.bands, &heir.bands),
        drones: pick(&upgraded.drones, &parent.drones, &heir.drones),
    };
    Upgrade { loadout: Arc::new(loadout), ..upgrade.clone() }
}

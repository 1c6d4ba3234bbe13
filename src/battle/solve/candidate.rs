//! A plan in the form that the search changes: a shopping list, and aims by wave.

use bevy::math::Vec2;

use crate::{
    level::{Level, Material, Priority},
    sim::{
        core::{Phase, TurretId},
        orders::{BattleProgress, Order, Refusal},
    },
};

#[derive(Clone)]
pub struct Candidate {
    /// Bought in this order, each as soon as there are credits for it. The level's own turrets come first.
    pub pieces: Vec<Piece>,
    /// The most that it may spend.
    pub cap: u64,
}

#[derive(Clone)]
pub enum Piece {
    Turret(Site),
    Barricade { material: Material, at: Vec2, angle: f32 },
}

#[derive(Clone)]
pub struct Site {
    pub kind: String,
    pub at: Vec2,
    /// Its id, if the level lists it.
    pub listed: Option<TurretId>,
    /// Upgrades are bought after all the pieces, and lenses as soon as there are credits.
    pub upgrade: Option<String>,
    pub lenses: Vec<String>,
    /// By wave.
    pub aims: Vec<Aim>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Aim {
    pub facing: f32,
    pub sweep: f32,
    pub priority: Priority,
}

/// The orders before one wave, and how things stand after them.
#[derive(Clone)]
pub struct Preparation {
    pub orders: Vec<Order>,
    pub progress: BattleProgress,
}

impl Candidate {
    /// Does nothing.
    pub fn new(level: &Level) -> Self {
        let listed = level.turrets.iter().zip(0..).map(|(placement, id)| {
            let aims = vec![
                Aim {
                    facing: placement.facing,
                    sweep: placement.sweep,
                    priority: placement.priority
                };
                level.waves.len()
            ];
            Piece::Turret(Site {
                kind: placement.kind.clone(),
                at: placement.at,
                listed: Some(TurretId(id)),
                upgrade: None,
                lenses: placement.lenses.clone(),
                aims,
            })
        });
        Self { pieces: listed.collect(), cap: u64::MAX }
    }

    /// Turns the candidate into orders, and drops from it whatever is never bought.
    pub fn prepare(&mut self, level: &Level) -> Vec<Preparation> {
        let mut ids: Vec<Option<TurretId>> =
            self.pieces.iter().map(|piece| piece.site().and_then(|site| site.listed)).collect();
        let mut is_bought: Vec<bool> = ids.iter().map(Option::is_some).collect();
        let mut next = level.turrets.len();
        let mut progress = BattleProgress::new(level, 0);
        let mut waves = Vec::new();
        for wave in 0..level.waves.len() {
            let mut step =
                Preparation { orders: Vec::new(), progress: BattleProgress { wave, ..progress } };
            while let Some(piece) = self.pieces.get(next) {
                let id = step.progress.next_turret();
                match step.give(piece.purchase(wave), level, self.cap) {
                    Ok(()) => (is_bought[next], ids[next]) = (true, piece.site().map(|_| id)),
                    Err(Refusal::TooDear(1..)) if wave + 1 < level.waves.len() => break,
                    Err(_) => {}
                }
                next += 1;
            }
            for (site, turret) in
                self.pieces.iter().zip(&ids).filter_map(|(piece, &id)| piece.site().zip(id))
            {
                step.tend(site, turret, next == self.pieces.len(), level, self.cap);
            }
            progress = step.progress.clone();
            waves.push(step);
        }
        for (piece, id) in self.pieces.iter_mut().zip(ids) {
            if let (Piece::Turret(site), Some(turret)) =
                (piece, id.and_then(|id| progress.turret(id)))
            {
                site.upgrade.clone_from(&turret.upgrade);
                site.lenses.clone_from(&turret.placement.lenses);
            }
        }
        let mut is_bought = is_bought.into_iter();
        self.pieces.retain(|_| is_bought.next() == Some(true));
        waves
    }
}

impl Piece {
    pub fn site(&self) -> Option<&Site> {
        if let Self::Turret(site) = self { Some(site) } else { None }
    }

    pub fn site_mut(&mut self) -> Option<&mut Site> {
        if let Self::Turret(site) = self { Some(site) } else { None }
    }

    fn purchase(&self, wave: usize) -> Order {
        match *self {
            Self::Turret(Site { ref kind, at, ref aims, .. }) => Order::Build {
                kind: kind.clone(),
                at,
                facing: aims[wave].facing,
                sweep: aims[wave].sweep,
            },
            Self::Barricade { material, at, angle } => Order::erect(material, at, angle),
        }
    }
}

impl Preparation {
    /// What would pass `cap` is refused as too dear by nothing.
    fn give(&mut self, order: Order, level: &Level, cap: u64) -> Result<(), Refusal> {
        let after = self.progress.after(&order, level, Phase::Waiting)?;
        if after.spent > cap {
            return Err(Refusal::TooDear(0));
        }
        self.progress = after;
        self.orders.push(order);
        Ok(())
    }

    /// Aims a turret that stands, fits its lenses, and upgrades it if it `may_upgrade`.
    fn tend(&mut self, site: &Site, turret: TurretId, may_upgrade: bool, level: &Level, cap: u64) {
        let Some(now) = self.progress.turret(turret) else { return };
        let Aim { facing, sweep, priority } = site.aims[self.progress.wave];
        let orders = [
            ((now.placement.facing, now.placement.sweep) != (facing, sweep))
                .then_some(Order::Aim { turret, facing, sweep }),
            (now.placement.priority != priority).then_some(Order::Priority { turret, priority }),
            site.upgrade
                .clone()
                .filter(|_| may_upgrade && now.upgrade.is_none())
                .map(|upgrade| Order::Upgrade { turret, upgrade }),
        ];
        let missing = site.lenses.iter().filter(|lens| !now.placement.lenses.contains(lens));
        let fits: Vec<_> = missing.map(|lens| Order::Fit { turret, lens: lens.clone() }).collect();
        for order in orders.into_iter().flatten().chain(fits) {
            // What is too dear now is asked for again before the next wave.
            self.give(order, level, cap).ok();
        }
    }
}

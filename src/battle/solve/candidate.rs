//! A plan in the form that the search changes: a shopping list, and aims by wave.

use std::sync::Arc;

use bevy::math::Vec2;

use super::Search;
use crate::{
    geometry::Segment,
    level::{LensKind, Material, Priority},
    sim::orders::{Barricade, PlacedTurret},
};

#[derive(Clone)]
pub struct Candidate {
    pub sites: Vec<Site>,
    /// Bought in this order, each as soon as there are credits for it. What stands at the start comes
    /// first, at the price that it would sell for, so to leave it out is to sell it.
    pub list: Vec<Purchase>,
}

#[derive(Clone)]
pub struct Site {
    /// Before any upgrade or lens on the list.
    pub turret: PlacedTurret,
    /// For each wave of the search.
    pub aims: Vec<Aim>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Aim {
    pub facing: f32,
    pub sweep: f32,
    pub priority: Priority,
}

#[derive(Clone)]
pub struct Purchase {
    pub item: Item,
    pub price: u64,
    /// It stands at the start.
    pub is_kept: bool,
}

/// Each number is an index into the sites.
#[derive(Clone)]
pub enum Item {
    Turret(usize),
    Upgrade(usize, String),
    Lens(usize, Arc<LensKind>),
    Barricade { material: Material, at: Vec2, angle: f32 },
    StandingBarricade(Barricade),
}

/// What stands during one wave.
#[derive(Clone, Default, PartialEq)]
pub struct Defence {
    pub turrets: Vec<PlacedTurret>,
    /// Those that turn troops aside, and the search's own mirrors, which it keeps off the routes.
    pub obstacles: Vec<(Material, Segment)>,
    pub mirrors: Vec<(Material, Segment)>,
}

impl Defence {
    fn of_barricades(search: &Search, bought: &[Purchase]) -> Self {
        let mut defence = Self::default();
        for purchase in bought {
            match purchase.item.line(search) {
                Some(line @ (Material::Mirror, _)) if !purchase.is_kept => {
                    defence.mirrors.push(line)
                }
                line => defence.obstacles.extend(line),
            }
        }
        defence
    }

    pub fn lines(&self) -> impl Iterator<Item = (Material, Segment)> {
        self.obstacles.iter().chain(&self.mirrors).copied()
    }
}

impl Aim {
    pub fn of(turret: &PlacedTurret) -> Self {
        let placement = &turret.placement;
        Self { facing: placement.facing, sweep: placement.sweep, priority: placement.priority }
    }
}

impl Item {
    pub fn site(&self) -> Option<usize> {
        match *self {
            Self::Turret(site) | Self::Upgrade(site, _) | Self::Lens(site, _) => Some(site),
            Self::Barricade { .. } | Self::StandingBarricade(_) => None,
        }
    }

    pub fn site_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::Turret(site) | Self::Upgrade(site, _) | Self::Lens(site, _) => Some(site),
            Self::Barricade { .. } | Self::StandingBarricade(_) => None,
        }
    }

    pub fn line(&self, search: &Search) -> Option<(Material, Segment)> {
        match *self {
            Self::Barricade { material, at, angle } => {
                Some((material, search.scenario.units.barricade_of(material).line(at, angle)))
            }
            Self::StandingBarricade(ref barricade) => Some((barricade.material, barricade.line())),
            _ => None,
        }
    }

    fn fit_to(&self, turret: &mut PlacedTurret) {
        match self {
            Self::Upgrade(_, name) => turret.upgrade = Some(name.clone()),
            Self::Lens(_, lens) => turret.placement.lenses.push(lens.name.clone()),
            _ => {}
        }
    }
}

impl Candidate {
    /// Gives no order.
    pub fn new(search: &Search) -> Self {
        let start = &search.start;
        let site = |turret: &PlacedTurret| Site {
            turret: turret.clone(),
            aims: vec![Aim::of(turret); search.wave_count],
        };
        let turrets =
            start.turrets.iter().enumerate().map(|(at, it)| (Item::Turret(at), it.receipt));
        let barricades =
            start.barricades.iter().map(|it| (Item::StandingBarricade(it.clone()), it.receipt));
        let kept = turrets.chain(barricades);
        Self {
            sites: start.turrets.iter().map(site).collect(),
            list: kept
                .map(|(item, receipt)| Purchase { item, price: receipt.refund(), is_kept: true })
                .collect(),
        }
    }

    pub fn price(&self) -> u64 {
        self.list.iter().map(|purchase| purchase.price).sum()
    }

    /// The price of what does not stand already.
    pub fn bought(&self) -> u64 {
        self.list.iter().filter(|it| !it.is_kept).map(|it| it.price).sum()
    }

    /// What it buys, and half of what it sells, which nobody likes to do.
    pub fn outlay(&self, search: &Search) -> u64 {
        let kept = self.price() - self.bought();
        self.bought() + (search.start.worth() - kept) / 2
    }

    /// How much of the list `credits` pay for.
    pub fn affordable(&self, credits: u64) -> usize {
        let mut sum = 0;
        let fits = |purchase: &&Purchase| {
            sum += purchase.price;
            sum <= credits
        };
        self.list.iter().take_while(fits).count()
    }

    /// The sites of the turrets that `credits` pay for.
    pub fn sites_within(&self, credits: u64) -> Vec<usize> {
        let bought = self.list[..self.affordable(credits)].iter();
        bought
            .filter_map(|it| if let Item::Turret(site) = it.item { Some(site) } else { None })
            .collect()
    }

    /// The turret at `site` with all that `credits` pay for.
    pub fn turret(&self, site: usize, credits: u64) -> PlacedTurret {
        let mut turret = self.sites[site].turret.clone();
        let bought = self.list[..self.affordable(credits)].iter();
        bought.filter(|it| it.item.site() == Some(site)).for_each(|it| it.item.fit_to(&mut turret));
        turret
    }

    pub fn aimed_turret(&self, site: usize, wave: usize, credits: u64) -> PlacedTurret {
        let (mut turret, aim) = (self.turret(site, credits), self.sites[site].aims[wave]);
        let placement = &mut turret.placement;
        (placement.facing, placement.sweep, placement.priority) =
            (aim.facing, aim.sweep, aim.priority);
        turret
    }

    /// In the search's `wave`, with `credits` to have paid for it.
    pub fn defence(&self, search: &Search, wave: usize, credits: u64) -> Defence {
        let aimed = |site| self.aimed_turret(site, wave, credits);
        let turrets = self.sites_within(credits).into_iter().map(aimed).collect();
        Defence {
            turrets,
            ..Defence::of_barricades(search, &self.list[..self.affordable(credits)])
        }
    }

    /// All on the list, with no turret.
    pub fn barricades(&self, search: &Search) -> Defence {
        Defence::of_barricades(search, &self.list)
    }

    /// Roughly how many orders it comes to.
    pub fn order_count(&self, search: &Search) -> usize {
        let kept = self.list.iter().filter(|it| it.is_kept).count();
        let sold = search.start.turrets.len() + search.start.barricades.len() - kept;
        let aims = self.sites.iter().map(|site| {
            let changes = site.aims.windows(2).filter(|pair| pair[0] != pair[1]).count();
            changes + usize::from(site.aims[0] != Aim::of(&site.turret))
        });
        self.list.len() - kept + sold + aims.sum::<usize>()
    }

    /// Where `item` may go on the list at the earliest.
    pub fn earliest(&self, item: &Item) -> usize {
        let is_needed = |other: &Purchase| {
            other.is_kept || matches!(other.item, Item::Turret(site) if item.site() == Some(site))
        };
        self.list.iter().rposition(is_needed).map_or(0, |index| index + 1)
    }

    /// Takes a purchase off the list, and with a turret all that was bought for it. Later sites are
    /// renumbered.
    pub fn remove(&mut self, index: usize) {
        let Item::Turret(gone) = self.list.remove(index).item else { return };
        self.sites.remove(gone);
        self.list.retain(|purchase| purchase.item.site() != Some(gone));
        for site in self.list.iter_mut().filter_map(|purchase| purchase.item.site_mut()) {
            *site -= usize::from(*site > gone);
        }
    }
}

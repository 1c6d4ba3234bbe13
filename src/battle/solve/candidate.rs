//! A plan in the form that the search mutates: a shopping list, and each turret's aim in each wave.

use std::sync::Arc;

use bevy::math::Vec2;

use super::Search;
use crate::{
    geometry::Segment,
    level::{LensKind, Material, Priority},
    sim::orders::{Barricade, PlacedTurret},
};

/// A possible plan that the search is working on: what to buy, in what order, and how to aim it.
#[derive(Clone)]
pub struct Candidate {
    /// Every turret in the plan. Items on the list refer to these by index.
    pub sites: Vec<Site>,
    /// The shopping list. Items are bought in this order, each as soon as it is affordable.
    ///
    /// Whatever is already built comes first, priced at its refund, so leaving it out means selling
    /// it.
    pub shopping_list: Vec<Purchase>,
}

/// One turret of a candidate, with its aim in each wave.
#[derive(Clone)]
pub struct Site {
    /// The turret without any of the upgrades or lenses on the shopping list.
    pub turret: PlacedTurret,
    /// The turret's aim in each wave of the search.
    pub aims: Vec<Aim>,
}

/// A turret's settings for one wave. The facing and the sweep are in degrees.
#[derive(Clone, Copy, PartialEq)]
pub struct Aim {
    /// The direction of the middle of the sweep.
    pub facing: f32,
    /// The full angle that the turret may turn through.
    pub sweep: f32,
    pub priority: Priority,
}

/// An entry on a candidate's shopping list.
#[derive(Clone)]
pub struct Purchase {
    pub item: Item,
    /// The cost in credits or, for something already owned, its refund.
    pub price: u64,
    /// Whether the item is already built when the search starts.
    pub is_owned: bool,
}

/// Something on a candidate's shopping list. Each `usize` is an index into the candidate's `sites`.
#[derive(Clone)]
pub enum Item {
    Turret(usize),
    /// An upgrade, by name, for the turret at a site.
    Upgrade(usize, String),
    Lens(usize, Arc<LensKind>),
    /// A new barricade or mirror, centred on `at`, with its angle in degrees.
    Barricade {
        material: Material,
        at: Vec2,
        angle: f32,
    },
    /// A barricade or mirror that is already built when the search starts.
    ExistingBarricade(Barricade),
}

/// The turrets, barricades and mirrors that are on the field during one wave.
#[derive(Clone, Default, PartialEq)]
pub struct Defence {
    pub turrets: Vec<PlacedTurret>,
    /// The lines that can change troops' routes: every barricade, and the mirrors that were already
    /// built.
    pub obstacles: Vec<(Material, Segment)>,
    /// The mirrors that the search adds. It keeps them off the routes, so they need no new survey.
    pub mirrors: Vec<(Material, Segment)>,
}

impl Defence {
    /// Returns a defence with the barricades and mirrors among `bought`, and no turrets.
    fn from_barricades(search: &Search, bought: &[Purchase]) -> Self {
        let mut defence = Self::default();
        for purchase in bought {
            match purchase.item.line(search) {
                Some(line @ (Material::Mirror, _)) if !purchase.is_owned => {
                    defence.mirrors.push(line)
                }
                line => defence.obstacles.extend(line),
            }
        }
        defence
    }

    /// Returns every obstacle and mirror.
    pub fn lines(&self) -> impl Iterator<Item = (Material, Segment)> {
        self.obstacles.iter().chain(&self.mirrors).copied()
    }
}

impl Aim {
    /// Returns the aim that `turret` has now.
    pub fn from_turret(turret: &PlacedTurret) -> Self {
        let placement = &turret.placement;
        Self { facing: placement.facing, sweep: placement.sweep, priority: placement.priority }
    }
}

impl Item {
    /// Returns the index of the turret site that this item belongs to, or `None` for a barricade.
    pub fn site(&self) -> Option<usize> {
        match *self {
            Self::Turret(site) | Self::Upgrade(site, _) | Self::Lens(site, _) => Some(site),
            Self::Barricade { .. } | Self::ExistingBarricade(_) => None,
        }
    }

    /// Like [`Self::site`], but lets the index be changed.
    pub fn site_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::Turret(site) | Self::Upgrade(site, _) | Self::Lens(site, _) => Some(site),
            Self::Barricade { .. } | Self::ExistingBarricade(_) => None,
        }
    }

    /// Returns the material and segment of a barricade or mirror, or `None` for any other item.
    pub fn line(&self, search: &Search) -> Option<(Material, Segment)> {
        match *self {
            Self::Barricade { material, at, angle } => {
                Some((material, search.scenario.units.barricade_of(material).line(at, angle)))
            }
            Self::ExistingBarricade(ref barricade) => Some((barricade.material, barricade.line())),
            _ => None,
        }
    }

    /// Applies this item to `turret` if it is an upgrade or a lens.
    fn apply_to(&self, turret: &mut PlacedTurret) {
        match self {
            Self::Upgrade(_, name) => turret.upgrade = Some(name.clone()),
            Self::Lens(_, lens) => turret.placement.lenses.push(lens.name.clone()),
            _ => {}
        }
    }
}

impl Candidate {
    /// Creates a candidate that keeps the starting defence as it is, and so gives no orders.
    pub fn new(search: &Search) -> Self {
        let start = &search.start;
        let site = |turret: &PlacedTurret| Site {
            turret: turret.clone(),
            aims: vec![Aim::from_turret(turret); search.wave_count],
        };
        let turrets = start
            .turrets
            .iter()
            .enumerate()
            .map(|(index, turret)| (Item::Turret(index), turret.receipt));
        let barricades = start
            .barricades
            .iter()
            .map(|barricade| (Item::ExistingBarricade(barricade.clone()), barricade.receipt));
        let owned = turrets.chain(barricades);
        Self {
            sites: start.turrets.iter().map(site).collect(),
            shopping_list: owned
                .map(|(item, receipt)| Purchase { item, price: receipt.refund(), is_owned: true })
                .collect(),
        }
    }

    /// Returns the total price of the list, including the refund value of what is already owned.
    pub fn total_price(&self) -> u64 {
        self.shopping_list.iter().map(|purchase| purchase.price).sum()
    }

    /// Returns the total price of the items that are not already owned.
    pub fn new_purchases_price(&self) -> u64 {
        self.shopping_list
            .iter()
            .filter(|purchase| !purchase.is_owned)
            .map(|purchase| purchase.price)
            .sum()
    }

    /// Returns the credits that count against this candidate's score: what it buys, plus half of
    /// what it sells, because players dislike selling.
    pub fn effective_cost(&self, search: &Search) -> u64 {
        let kept_value = self.total_price() - self.new_purchases_price();
        self.new_purchases_price() + (search.start.total_refund() - kept_value) / 2
    }

    /// Returns how many items from the start of the list `credits` can pay for.
    pub fn affordable_count(&self, credits: u64) -> usize {
        let mut sum = 0;
        let fits = |purchase: &&Purchase| {
            sum += purchase.price;
            sum <= credits
        };
        self.shopping_list.iter().take_while(fits).count()
    }

    /// Returns the site indices of the turrets that `credits` can pay for.
    pub fn affordable_sites(&self, credits: u64) -> Vec<usize> {
        let bought = self.shopping_list[..self.affordable_count(credits)].iter();
        bought
            .filter_map(
                |purchase| if let Item::Turret(site) = purchase.item { Some(site) } else { None },
            )
            .collect()
    }

    /// Returns the turret at `site`, with the upgrade and lenses that `credits` can pay for.
    pub fn equipped_turret(&self, site: usize, credits: u64) -> PlacedTurret {
        let mut turret = self.sites[site].turret.clone();
        let bought = self.shopping_list[..self.affordable_count(credits)].iter();
        bought
            .filter(|purchase| purchase.item.site() == Some(site))
            .for_each(|purchase| purchase.item.apply_to(&mut turret));
        turret
    }

    /// Returns the turret at `site` with all that `credits` can pay for, aimed for the search's
    /// `wave`.
    pub fn aimed_turret(&self, site: usize, wave: usize, credits: u64) -> PlacedTurret {
        let (mut turret, aim) = (self.equipped_turret(site, credits), self.sites[site].aims[wave]);
        let placement = &mut turret.placement;
        (placement.facing, placement.sweep, placement.priority) =
            (aim.facing, aim.sweep, aim.priority);
        turret
    }

    /// Returns the defence in the search's `wave`, with as much of the list as `credits` can pay
    /// for.
    pub fn defence(&self, search: &Search, wave: usize, credits: u64) -> Defence {
        let aimed = |site| PlacedTurret {
            aimed_in_wave: self.aimed_in_wave(search, site, wave),
            ..self.aimed_turret(site, wave, credits)
        };
        let turrets = self.affordable_sites(credits).into_iter().map(aimed).collect();
        Defence {
            turrets,
            ..Defence::from_barricades(
                search,
                &self.shopping_list[..self.affordable_count(credits)],
            )
        }
    }

    /// Returns a defence with every barricade and mirror on the list, and no turrets.
    pub fn barricade_defence(&self, search: &Search) -> Defence {
        Defence::from_barricades(search, &self.shopping_list)
    }

    /// Returns roughly how many orders a player would give to follow this candidate.
    pub fn order_count(&self, search: &Search) -> usize {
        let kept_count = self.shopping_list.iter().filter(|purchase| purchase.is_owned).count();
        let sold_count = search.start.turrets.len() + search.start.barricades.len() - kept_count;
        let aim_orders = self.sites.iter().map(|site| {
            let changes = site.aims.windows(2).filter(|pair| pair[0] != pair[1]).count();
            changes + usize::from(site.aims[0] != Aim::from_turret(&site.turret))
        });
        self.shopping_list.len() - kept_count + sold_count + aim_orders.sum::<usize>()
    }

    /// Returns the first index at which `item` may be inserted in the list: after everything
    /// already owned, and after its own turret.
    pub fn earliest_index(&self, item: &Item) -> usize {
        let must_precede = |other: &Purchase| {
            other.is_owned || matches!(other.item, Item::Turret(site) if item.site() == Some(site))
        };
        self.shopping_list.iter().rposition(must_precede).map_or(0, |index| index + 1)
    }

    /// Removes a purchase from the list. Removing a turret also removes its upgrade and lenses, and
    /// renumbers the later sites.
    pub fn remove_purchase(&mut self, index: usize) {
        let Item::Turret(removed_site) = self.shopping_list.remove(index).item else { return };
        self.sites.remove(removed_site);
        self.shopping_list.retain(|purchase| purchase.item.site() != Some(removed_site));
        for site in self.shopping_list.iter_mut().filter_map(|purchase| purchase.item.site_mut()) {
            *site -= usize::from(*site > removed_site);
        }
    }
}

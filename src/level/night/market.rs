//! The terms on which a night's market trades.

/// How a market works. The default is that of an ordinary battle, which has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MarketRules {
    /// How many offers the market shows at once.
    pub offer_count: usize,
    /// The number of waves from one market to the next.
    pub interval: usize,
    /// The most offers that may be taken from one market.
    pub max_purchases: usize,
    /// Multiplies the price of every offer.
    pub price_multiplier: f32,
    /// The price of putting a kind of turret on sale.
    pub turret_price: u32,
    /// The price of an offer of mirrors, barricades or flares, and of each life.
    pub supply_price: u32,
    /// The most rerolls of one market.
    pub max_rerolls: usize,
    /// The price of a market's first reroll.
    pub reroll_price: u32,
    /// How much more each further reroll of the same market costs.
    pub reroll_rise: u32,
    /// Whether an offer can be held over, through rerolls and into the next market.
    pub can_hold: bool,
    /// The fraction of the unspent credits that is paid when a wave ends.
    pub interest_rate: f32,
    /// The most interest that one wave pays.
    pub max_interest: u32,
    /// The credits that each unused re-aim pays when a wave ends.
    pub reaim_pay: u32,
    pub charm_slots: usize,
    /// How many more slots for charms the player may buy.
    pub extra_slots: usize,
    /// The price of the first extra slot. Each further one costs twice the one before.
    pub slot_price: u32,
    /// How many times each charm may be upgraded.
    pub charm_upgrades: u8,
    /// An offer of a turret, supplies or a bargain is dropped once it has been made this many
    /// times.
    pub max_repeats: usize,
    /// The last wave, counting from 1, before which a bargain is offered.
    pub last_bargain_wave: usize,
    /// The fraction of the kinds of lens that are offered in any one night.
    pub lens_share: f32,
    /// Whether an offer of a lens includes one, and lenses can be moved between turrets.
    pub has_loose_lenses: bool,
}

impl MarketRules {
    /// Returns the interest on this many `credits`.
    pub fn interest_on(&self, credits: u64) -> u64 {
        ((credits as f32 * self.interest_rate) as u64).min(self.max_interest.into())
    }

    /// Returns what a wave's end pays for the `credits` and `reaims` that are left.
    pub fn income(&self, credits: u64, reaims: u32) -> u64 {
        self.interest_on(credits) + u64::from(reaims) * u64::from(self.reaim_pay)
    }

    /// Returns what this market asks for something whose usual price is `price`.
    pub fn marked_up(&self, price: u32) -> u32 {
        (f64::from(price) * f64::from(self.price_multiplier)).round() as u32
    }
}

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
    /// The price of an offer of mirrors, barricades, flares or lives.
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
    /// Whether an offer of a lens includes one, and lenses can be moved between turrets.
    pub has_loose_lenses: bool,
}

//! The reasons for which an order can be refused, with the messages shown to the player.

use crate::level::limits;

/// The reason that an order was refused. Its `Display` text is shown to the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The player is short by this many credits.
    #[error("needs {0} more credits")]
    NotEnoughCredits(u64),
    #[error("off the field")]
    OffField,
    #[error("turrets stand on terraces")]
    NotOnTerrace,
    #[error("too near another turret")]
    TooCloseToTurret,
    #[error("a wall or rock is in the way")]
    Obstructed,
    #[error("a turret is in the way")]
    TurretInTheWay,
    /// The barricade would block the last route between the two named gates.
    #[error("would close the last way from \"{0}\" to \"{1}\"")]
    BlocksLastRoute(String, String),
    #[error("it would have no way to its gates")]
    NoRoute,
    #[error("no barricades are left")]
    NoBarricades,
    #[error("no mirrors are left")]
    NoMirrors,
    #[error("no flares are left in this wave")]
    NoFlares,
    #[error("both slots have a lens")]
    LensSlotsFull,
    #[error("it already has that lens")]
    LensAlreadyFitted,
    #[error("that lens would do nothing on it")]
    LensHasNoEffect,
    #[error("only between waves")]
    OnlyBetweenWaves,
    #[error("only during a wave")]
    OnlyDuringWaves,
    #[error("only in a sandbox")]
    OnlyInSandbox,
    #[error("the battle is over")]
    BattleOver,
    #[error("its wave had already ended")]
    WaveAlreadyEnded,
    #[error("nothing to undo")]
    NothingToUndo,
    #[error("no wave to rewind")]
    NothingToRewind,
    #[error("no rewinds are left")]
    NoRewinds,
    #[error("the home turret cannot be sold")]
    CannotSellHome,
    #[error("that turret cannot be steered")]
    CannotBeSteered,
    #[error("already upgraded")]
    AlreadyUpgraded,
    #[error("this level does not sell \"{0}\"")]
    NotForSale(String),
    #[error("there is no kind named \"{0}\"")]
    NoSuchKind(String),
    #[error("there is no upgrade named \"{0}\"")]
    NoSuchUpgrade(String),
    #[error("there is no turret {0}")]
    NoSuchTurret(u32),
    #[error("there is no barricade {0}")]
    NoSuchBarricade(u32),
    #[error("there is no offer {0} to pick")]
    NoSuchOffer(usize),
    #[error("every charm slot is full: sell one first")]
    CharmSlotsFull,
    #[error("you have bought no charm named \"{0}\"")]
    NoSuchCharm(String),
    #[error("the market has no more rerolls")]
    NoRerolls,
    #[error("this market cannot hold an offer")]
    CannotHold,
    #[error("no re-aims are left for this wave")]
    NoReaims,
    #[error("that would take away re-aims that you have used: undo them first")]
    ReaimsAlreadyUsed,
    #[error("that charm cannot be upgraded any further")]
    CharmCannotBeUpgraded,
    #[error("mirrors must stand {0} from every turret")]
    MirrorTooClose(u32),
    #[error("no more charm slots are for sale")]
    NoSlotsForSale,
    #[error("lenses cannot be taken out here")]
    LensesAreFixed,
    #[error("it has no lens named \"{0}\"")]
    LensNotFitted(String),
    #[error("no kind of turret has drones")]
    NoDrones,
    #[error("angles must be finite, and a sweep from 0 to 360")]
    BadAngle,
    #[error("past the limit of {} turrets", limits::MAX_TURRETS)]
    TooManyTurrets,
    #[error("past the limit of {} drones", limits::MAX_DRONES)]
    TooManyDrones,
    #[error("past the limit of {0} groups")]
    TooManyGroups(usize),
}

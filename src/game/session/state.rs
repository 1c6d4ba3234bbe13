//! Resources that describe the current level, and how its battle began.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use crate::{
    battle::Plan,
    game::{
        core::words::elide,
        save::{BattleSlot, SavedBattle, level_key},
    },
    level::{
        Error, Level,
        files::{CAMPAIGN_FOLDER, File, Library},
        pack::Pack,
        text::Source,
    },
    night::{NightSettings, SavedNight},
    sim::orders::{BattleProgress, OrderLog, WaveStart},
};

/// The level that is open: which file it came from, and whether that file loaded.
#[derive(Resource)]
pub struct Session {
    pub file: File,
    /// The key that identifies the level in the save.
    pub key: String,
    /// The level's file name, preceded by its pack's name if it is in a pack.
    pub short_name: String,
    /// The pack that contains the level's file, if any.
    pub pack: Option<SessionPack>,
    /// The copy of the level that ships with the game, if there is one.
    pub built_in_copy: Option<Source>,
    /// The error in the level's files as they are now, if any. The last valid version stays
    /// playable.
    pub load_error: Option<Error>,
    /// Whether the level has ever loaded without an error. Until it has, the field is empty.
    pub has_level: bool,
    /// The state of the workshop's draft. None until the workshop is opened; after that, the level
    /// comes from the draft instead of the file.
    pub draft: Option<DraftStatus>,
}

/// The level that the current battle began on.
///
/// It changes only when a level is opened or edited, whereas `Battlefield` changes with every
/// order. So anything that is worked out from the level is out of date when this has changed.
#[derive(Resource, Deref)]
pub struct CurrentLevel(pub Arc<Level>);

/// A pack with its heading cached. Finding either asks the operating system for the working folder,
/// so it is done once.
#[derive(Deref)]
pub struct SessionPack {
    #[deref]
    pack: Pack,
    /// The pack's heading, as it is shown to the player.
    pub heading: String,
}

impl From<Pack> for SessionPack {
    fn from(pack: Pack) -> Self {
        Self { heading: pack.heading(), pack }
    }
}

/// The state of the workshop's draft of the current level.
#[derive(Clone, Copy)]
pub struct DraftStatus {
    /// Whether the draft differs from the file as it was last read or written.
    pub is_unsaved: bool,
}

impl Session {
    /// Whether the workshop has edits to this level that have not been saved.
    pub fn has_unsaved_draft(&self) -> bool {
        self.draft.is_some_and(|draft| draft.is_unsaved)
    }

    /// Whether the level belongs to the campaign or a pack, and so is meant to be played more than
    /// edited.
    pub fn is_in_series(&self) -> bool {
        Path::new(&self.key).starts_with(CAMPAIGN_FOLDER) || self.pack.is_some()
    }

    /// Returns the level that a win opens next in the campaign or the pack. There is none if the
    /// battle, which began as `origin` says, earns no medals.
    pub fn next_level(&self, library: &Library, origin: &BattleOrigin) -> Option<File> {
        let levels = library.series_of(&self.file).into_iter();
        levels
            .skip_while(|other| level_key(library, other) != self.key)
            .nth(1)
            .filter(|_| origin.earns_medals())
    }

    /// Returns a line that tells the player where the level's file is, and how to edit it. None for
    /// a level of the campaign.
    pub fn describe_file(&self, edit_key: &str) -> Option<String> {
        if Path::new(&self.key).starts_with(CAMPAIGN_FOLDER) {
            return None;
        }
        if self.file.is_built_in() {
            return Some(format!("{}.ron is built in. {edit_key} edits a copy.", self.file.stem()));
        }
        // The end of a long path is the part that tells files apart.
        let reversed: String = Source::display_path(&self.file.path).chars().rev().collect();
        let tail: String = elide(&reversed, 72).chars().rev().collect();
        Some(format!("Saving {tail} reloads it. {edit_key} edits it here."))
    }
}

/// How the current battle began. This alone decides whether it is saved and earns medals.
#[derive(Resource, Clone)]
pub struct BattleOrigin {
    pub kind: BattleKind,
    /// The seed that was asked for, or None to use the level's own.
    pub seed: Option<u64>,
    /// The index of the wave at which the battle began, counting from 0.
    pub first_wave: usize,
    /// The rank, keeper and turret kind chosen for a night. Once the battle has begun, this is Some
    /// only for a night.
    pub night_settings: Option<NightSettings>,
    /// Whether any order has been given while the level differed from its built-in copy.
    pub was_changed: bool,
}

/// Whether a battle is the player's own, a replay, or a trial of workshop edits.
#[derive(Clone)]
pub enum BattleKind {
    /// The player's own battle, on the level as it is in its file.
    Own,
    /// A replay of this plan. The battle still counts as a replay after the player takes over.
    Replay(Box<Plan>),
    /// A test of the level, started from the workshop.
    Trial,
}

impl BattleOrigin {
    /// Describes a battle that begins at the wave with index `first_wave`, counting from 0. A
    /// `seed` of None uses the level's own.
    pub fn new(kind: BattleKind, seed: Option<u64>, first_wave: usize) -> Self {
        Self { kind, seed, first_wave, night_settings: None, was_changed: false }
    }

    /// Whether this is the player's own battle, as opposed to a replay or a workshop trial.
    pub fn is_own(&self) -> bool {
        matches!(self.kind, BattleKind::Own)
    }

    /// Returns the plan that is being replayed, if this battle is a replay.
    pub fn replayed_plan(&self) -> Option<&Plan> {
        if let BattleKind::Replay(plan) = &self.kind { Some(plan) } else { None }
    }

    /// Whether a win counts: the battle must be the player's own, begun at the first wave.
    pub fn earns_medals(&self) -> bool {
        self.is_own() && self.first_wave == 0
    }

    /// Returns the slot in which this battle is saved. All nights on one map share a slot, whatever
    /// their seed.
    pub fn save_slot(&self, session: &Session) -> BattleSlot {
        let seed = self.seed.filter(|_| self.night_settings.is_none());
        BattleSlot { level: session.key.clone(), seed, first_wave: self.first_wave }
    }
}

/// Everything that is needed to resume a battle.
#[derive(Clone)]
pub struct Checkpoint {
    pub origin: BattleOrigin,
    /// The defences, spending and wave at the checkpoint.
    pub progress: BattleProgress,
    /// The orders that were given up to the checkpoint.
    pub order_log: OrderLog,
    /// The starts of the earlier waves, to which the battle can be rewound.
    pub earlier_waves: Vec<WaveStart>,
    /// The night's own state. None if the battle is not a night.
    pub night: Option<SavedNight>,
}

impl From<SavedBattle> for Checkpoint {
    fn from(saved: SavedBattle) -> Self {
        let SavedBattle { seed, was_changed, progress, order_log, earlier_waves, night, .. } =
            saved;
        let origin = BattleOrigin::new(BattleKind::Own, seed, order_log.first_wave);
        Self {
            origin: BattleOrigin { was_changed, ..origin },
            progress,
            order_log,
            earlier_waves,
            night,
        }
    }
}

/// Marks a battle in which the player has not yet given an order or played on. It holds the
/// checkpoint that the battle was resumed from, or None for a new battle.
///
/// Refitting a checkpoint to an edited level may drop things. So while this resource exists, the
/// original checkpoint is the one that counts, and undoing the edit brings everything back.
#[derive(Resource)]
pub struct UntouchedBattle(pub Option<Checkpoint>);

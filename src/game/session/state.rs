//! What is known of the level in hand, and of how its battle began.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use crate::{
    battle::Plan,
    game::{
        core::words::elide,
        save::{SavedBattle, Slot, level_key},
    },
    level::{
        Error, Level,
        files::{CAMPAIGN, File, Library},
        pack::Pack,
        text::Source,
    },
    night::{SavedNight, Terms},
    sim::orders::{BattleProgress, OrderLog, WaveStart},
};

#[derive(Resource)]
pub struct Session {
    pub file: File,
    /// Its name in the save.
    pub key: String,
    /// Its file's name, after its pack's if it is in one.
    pub short_name: String,
    /// The pack that its file lies in, if any.
    pub pack: Option<SessionPack>,
    /// The copy that ships with the game, if there is one.
    pub built_in: Option<Source>,
    /// What is wrong with the files as they are now. The last good level stays playable.
    pub mistake: Option<Error>,
    /// False until the files have been good once. Until then the field is empty.
    pub has_level: bool,
    /// Once the workshop has been opened, the level comes from its draft and not from the file.
    pub draft: Option<DraftStatus>,
}

/// The level that the current battle began on.
///
/// It changes only when a level is opened or edited, whereas `Battlefield` changes with every
/// order. So anything that is worked out from the level is out of date when this has changed.
#[derive(Resource, Deref)]
pub struct CurrentLevel(pub Arc<Level>);

/// A pack with its heading. Finding either asks the system for the working folder, so it is done once.
#[derive(Deref)]
pub struct SessionPack {
    #[deref]
    pack: Pack,
    pub heading: String,
}

impl From<Pack> for SessionPack {
    fn from(pack: Pack) -> Self {
        Self { heading: pack.heading(), pack }
    }
}

#[derive(Clone, Copy)]
pub struct DraftStatus {
    pub is_unsaved: bool,
}

impl Session {
    pub fn has_unsaved_draft(&self) -> bool {
        self.draft.is_some_and(|draft| draft.is_unsaved)
    }

    /// It is one of the campaign or of a pack, and so meant to be played more than changed.
    pub fn is_in_series(&self) -> bool {
        Path::new(&self.key).starts_with(CAMPAIGN) || self.pack.is_some()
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

    /// Tells the player where the level's file is, and how to change it.
    pub fn describe_file(&self, edit_key: &str) -> String {
        if self.file.is_built_in() {
            return format!("{}.ron is built in. {edit_key} edits a copy.", self.file.stem());
        }
        // The end of a long path is the part that tells files apart.
        let backward: String = Source::shorten(&self.file.path).chars().rev().collect();
        let tail: String = elide(&backward, 72).chars().rev().collect();
        format!("Saving {tail} reloads it. {edit_key} edits it here.")
    }
}

/// How the battle in hand began. That alone decides whether it is saved and earns medals.
#[derive(Resource, Clone)]
pub struct BattleOrigin {
    pub kind: BattleKind,
    /// None: the level's own.
    pub seed: Option<u64>,
    /// From 0.
    pub first_wave: usize,
    /// Once the battle has begun, it has these only if it is a night.
    pub terms: Option<Terms>,
    /// Some order has been given on a level that differed from its built-in copy.
    pub was_changed: bool,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum BattleKind {
    /// The player's own, on the level as it is in its file.
    Own,
    /// It stays one even after the player takes over.
    Replay(Plan),
    /// From the workshop.
    Trial,
}

impl BattleOrigin {
    pub fn new(kind: BattleKind, seed: Option<u64>, first_wave: usize) -> Self {
        Self { kind, seed, first_wave, terms: None, was_changed: false }
    }

    pub fn is_own(&self) -> bool {
        matches!(self.kind, BattleKind::Own)
    }

    pub fn replayed(&self) -> Option<&Plan> {
        if let BattleKind::Replay(plan) = &self.kind { Some(plan) } else { None }
    }

    pub fn earns_medals(&self) -> bool {
        self.is_own() && self.first_wave == 0
    }

    pub fn slot(&self, session: &Session) -> Slot {
        let seed = self.seed.filter(|_| self.terms.is_none());
        Slot { level: session.key.clone(), seed, first_wave: self.first_wave }
    }
}

/// All that it takes to come back to a battle.
#[derive(Clone)]
pub struct Checkpoint {
    pub origin: BattleOrigin,
    pub progress: BattleProgress,
    pub record: OrderLog,
    /// The waves that it can be rewound to.
    pub earlier: Vec<WaveStart>,
    pub night: Option<SavedNight>,
}

impl From<SavedBattle> for Checkpoint {
    fn from(saved: SavedBattle) -> Self {
        let SavedBattle { seed, was_changed, mut progress, record, mut earlier, night, .. } = saved;
        for progress in earlier.iter_mut().map(|start| &mut start.progress).chain([&mut progress]) {
            progress.restore_picks(&record.orders);
        }
        let origin = BattleOrigin::new(BattleKind::Own, seed, record.first_wave);
        Self { origin: BattleOrigin { was_changed, ..origin }, progress, record, earlier, night }
    }
}

/// In the world until the player gives an order or plays on, with the checkpoint that the battle was resumed
/// from, if it was. Fitting that to an edited level may drop things, so until then the original is
/// the one that counts: undoing the edit brings everything back.
#[derive(Resource)]
pub struct Untouched(pub Option<Checkpoint>);

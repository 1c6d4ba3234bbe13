//! A level as the rules see it, once it has passed every check.

use std::sync::Arc;

use super::{
    Biome, CharmKind, Group, LensKind, Map, Material, PaletteOverrides, Stat, Surroundings,
    TroopKind, TurretKind, TurretPlacement, Units, Wave, format, night::NightRules, text::Source,
    wave::Gates,
};

/// A level that has passed every check, with the kinds of unit that it may use.
///
/// ```
/// let level = sightline::Level::parse(r#"(name: "Stroll", size: (400, 300), waves: [])"#)?;
/// assert_eq!(level.name(), "Stroll");
///
/// let mistake = sightline::Level::parse("(size: (400, 300), wavs: [])").unwrap_err();
/// assert!(mistake.to_string().contains("did you mean `waves`?"));
/// # Ok::<(), sightline::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    /// The text and path of the file that the level was built from.
    pub(crate) source: Source,
    /// The name that players see. It is the file's name if the level gives none.
    pub(crate) name: String,
    /// A one-line description for the player. Empty if there is none.
    pub(crate) brief: String,
    /// The heading of the part of the campaign that begins with this level. Empty if none does.
    pub(crate) act: String,
    /// The text of the ending screen, if winning this level ends the campaign.
    pub(crate) epilogue: String,
    /// The level's look and music. It changes no rule.
    pub(crate) scenery: Biome,
    /// The colours that replace those of `scenery`.
    pub(crate) palette: PaletteOverrides,
    /// The random seed for the rock fields, the ground's texture and, by default, the battle.
    pub(crate) seed: u64,
    /// The lives that the player starts with. `None` if the level cannot be lost.
    pub(crate) lives: Option<u32>,
    /// The credits that the player starts with.
    pub(crate) credits: u32,
    /// The kinds of turret that the player may build.
    pub(crate) shop: Vec<Arc<TurretKind>>,
    /// Maximum number of barricades that the player may have on the field at once.
    pub(crate) barricades: u32,
    /// Maximum number of mirrors that the player may have placed on the field at once.
    pub(crate) spare_mirrors: u32,
    /// Number of flares that the player gets for each wave.
    pub(crate) flares: u32,
    /// The kinds of lens that are for sale.
    pub(crate) lenses: Vec<Arc<LensKind>>,
    /// The charms that the player has from the start.
    pub(crate) charms: Vec<Arc<CharmKind>>,
    /// The most credits that the player may spend and still earn the third medal, if it is set.
    pub(crate) par: Option<u32>,
    /// Whether walking troops take up room, and push each other apart.
    pub(crate) crowd: bool,
    /// Whether the player gets buttons that add troops and drones.
    pub(crate) sandbox: bool,
    /// Whether the first wave starts as soon as the level is opened in the window.
    pub(crate) autostart: bool,
    /// Whether the level opens in the workshop.
    pub(crate) workshop: bool,
    /// The tutorial steps that the workshop shows in turn.
    pub(crate) lessons: Vec<format::Lesson>,
    pub(crate) map: Arc<Map>,
    /// The level's gates, by name.
    pub(super) gates: Arc<Gates>,
    /// The turrets that stand on the field at the start. The first is the home turret.
    pub(crate) turrets: Vec<TurretPlacement>,
    pub(crate) waves: Vec<Wave>,
    /// The tables of a night. Its `waves` then have no groups, since each battle draws its own.
    pub(crate) night: Option<Arc<NightRules>>,
    /// For the level of one particular night, the level as its file has it.
    pub(crate) varied_from: Option<Arc<Level>>,
    /// For a night, a group of one troop for each kind that it may send, on each route.
    pub(crate) possible_groups: Arc<[Group]>,
    /// Every kind that the level may use, with its own changes and additions applied.
    pub(crate) units: Units,
    /// The kinds from units.ron and the level's pack, before the level changed or added any.
    pub(crate) shared_units: Units,
    /// Whether the player's units.ron makes the level play differently from the built-in one.
    pub(super) has_changed_units: bool,
    /// Changes whenever the text of the level does, or of a shared file that it uses.
    pub(crate) fingerprint: u64,
}

impl Level {
    /// The name that players see.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether some wave never ends, because its troops respawn.
    pub(crate) fn is_endless(&self) -> bool {
        self.waves.iter().any(Wave::is_endless)
    }

    /// Returns every group that may enter in the wave with index `first`, or in any later one.
    pub(crate) fn groups_from(&self, first: usize) -> impl Iterator<Item = &Group> + Clone {
        self.possible_groups
            .iter()
            .chain(self.waves.iter().skip(first).flat_map(|wave| &wave.groups))
    }

    pub(crate) fn troop_kind(&self, group: &Group) -> &TroopKind {
        self.units.troop(group.troop)
    }

    /// Returns the kinds of turret that the level places or sells. A kind may be repeated.
    pub(crate) fn turret_kinds(&self) -> impl Iterator<Item = &Arc<TurretKind>> + Clone {
        let listed = self.turrets.iter().filter_map(|turret| self.units.turrets.get(&turret.kind));
        listed.chain(&self.shop)
    }

    /// Returns whether any turret, upgrade or lens that the level places or sells modifies `stat`.
    pub(crate) fn has_modifier_of(&self, stat: Stat) -> bool {
        let fitted = self.turrets.iter().flat_map(|turret| &turret.lenses);
        let lenses = fitted.filter_map(|name| self.units.lenses.get(name)).chain(&self.lenses);
        let of_turrets = self.turret_kinds().flat_map(|kind| kind.all_effects());
        let of_charms = self.charms.iter().map(|charm| &charm.effects.turrets);
        let mut lists = of_turrets.chain(lenses.map(|lens| &lens.effects)).chain(of_charms);
        lists.any(|effects| effects.modifies(stat))
    }

    /// Whether its medals and scores must be kept apart from the original's. That is so if it
    /// differs from its built-in `copy` in more than comments and layout, or if the player's
    /// units.ron or nights.ron changes how it plays. A level of the player's own has no original,
    /// unless it is a night.
    pub(crate) fn differs_from(&self, copy: Option<&Source>) -> bool {
        let parse = |source: &Source| format::Level::parse(source).ok();
        copy.is_some_and(|copy| {
            self.has_changed_units
                || copy.text != self.source.text && parse(copy) != parse(&self.source)
        }) || self
            .night
            .as_ref()
            .is_some_and(|rules| rules.has_changed_tables || self.has_changed_units)
    }

    /// Returns, for each wave, whether any one defence fares exactly as it did in that wave of the
    /// `earlier` version of this level.
    pub(crate) fn waves_unchanged_since(&self, earlier: &Self) -> Vec<bool> {
        let parse = |level: &Self| format::Level::parse(&level.source).ok();
        let (Some(mut new), Some(mut old)) = (parse(self), parse(earlier)) else {
            return vec![false; self.waves.len()];
        };
        let (new_waves, old_waves) =
            (new.waves.take().unwrap_or_default(), old.waves.take().unwrap_or_default());
        // These do not affect how a wave plays, once the defence stands.
        let old = format::Level {
            name: new.name.clone(),
            brief: new.brief.clone(),
            lives: new.lives,
            credits: new.credits,
            par: new.par,
            ..old
        };
        let is_same_field = old == new && self.units == earlier.units;
        let is_same_wave = |index: usize| {
            let pair = new_waves.get(index).zip(old_waves.get(index));
            is_same_field && pair.is_some_and(|(new, old)| new.groups == old.groups)
        };
        (0..self.waves.len()).map(is_same_wave).collect()
    }

    /// Returns what lenses have to work with in a battle on this level against `groups`.
    pub(crate) fn surroundings<'a>(
        &self,
        groups: impl Iterator<Item = &'a Group>,
        has_spare_mirrors: bool,
    ) -> Surroundings {
        let has = |material| {
            !self.map.lines(material).is_empty()
                || self.map.timed_walls.iter().any(|wall| wall.material == material)
        };
        Surroundings {
            has_mirrors: has(Material::Mirror) || has_spare_mirrors,
            has_hedges_or_smoke: has(Material::Hedge)
                || self.units.makes_smoke(groups.map(|group| group.troop)),
        }
    }
}

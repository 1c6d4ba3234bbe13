//! The files that are built into the binary. They are listed by hand, not gathered from the folder,
//! so that a player's own levels and an editor's temporary files are never included.

use std::path::Path;

/// Embeds the named RON files of each assets folder, as pairs of a path and its bytes.
macro_rules! ron_files {
    ($($folder:literal: [$($stem:literal)*])*) => {
        &[$($((
            concat!($folder, $stem, ".ron"),
            include_bytes!(concat!("../../assets/", $folder, $stem, ".ron")),
        ),)*)*]
    };
}

/// The path inside the assets folder, and the contents, of each built-in file.
static FILES: &[(&str, &[u8])] = ron_files! {
    "": [
        "nights" "title" "units"
    ]
    "levels/": [
        "bands" "boulders" "classic" "drones" "lenses" "mirrors" "mods" "relay" "sight-lab" "swarm"
    ]
    "levels/campaign/": [
        "01-first-light" "02-wide-or-narrow" "03-blind-spot" "04-arms-length" "05-marked"
        "06-enfilade" "07-the-ford" "08-boulder-field" "09-the-long-way-round" "10-into-the-dark"
        "11-bait-and-dazzle" "12-eclipse" "13-round-the-corner" "14-glasshouse"
        "15-forward-observer" "16-shield-wall" "17-smoke" "18-the-lens-grinder" "19-the-flood"
        "20-dawn"
    ]
    "levels/nights/": [
        "crossroads" "delta" "old-town" "orangery" "two-valleys"
    ]
    "solutions/": [
        "01-first-light" "02-wide-or-narrow" "03-blind-spot" "04-arms-length" "05-marked"
        "06-enfilade" "07-the-ford" "08-boulder-field" "09-the-long-way-round" "10-into-the-dark"
        "11-bait-and-dazzle" "12-eclipse" "13-round-the-corner" "13-round-the-corner-2"
        "14-glasshouse" "14-glasshouse-2" "15-forward-observer" "15-forward-observer-2"
        "16-shield-wall" "16-shield-wall-2" "17-smoke" "17-smoke-2" "18-the-lens-grinder"
        "18-the-lens-grinder-2" "19-the-flood" "19-the-flood-2" "20-dawn" "20-dawn-2"
    ]
};

/// Returns the contents of the built-in file at `path`, which is relative to the assets folder.
pub fn bytes_of(path: &Path) -> Option<&'static [u8]> {
    FILES.iter().find(|(built_in, _)| Path::new(built_in) == path).map(|&(_, bytes)| bytes)
}

/// Lists the paths of the built-in files that are directly in `folder`.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = &'static Path> {
    FILES.iter().map(|(path, _)| Path::new(*path)).filter(move |path| path.parent() == Some(folder))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::files::{CAMPAIGN_FOLDER, File};

    #[test]
    fn the_whole_campaign_and_its_plans_are_listed() {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        for folder in [CAMPAIGN_FOLDER, "solutions"] {
            let on_disk = File::all_in(&assets.join(folder)).len();
            assert_eq!(paths_in(Path::new(folder)).count(), on_disk, "{folder}");
        }
    }
}

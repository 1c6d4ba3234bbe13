//! The code's parts import one way only, so there can be no circle between them.

use syn::visit::{self, Visit};

use super::*;

/// A part may name those of earlier layers. Parts of one layer may not name each other.
const LAYERS: [(&str, &[&str]); 3] = [
    (
        "src",
        &[
            "geometry job",
            "vision ground",
            "level",
            "sim",
            "night",
            "battle",
            "launch",
            "game",
            "cli",
        ],
    ),
    ("src/sim", &["core", "orders", "troop", "turret", "abilities", "effects", "flow", "report"]),
    (
        "src/game",
        &[
            "core",
            "platform audio save calendar input",
            "camera sculpt",
            "paint",
            "ui",
            "session",
            "preview",
            "view",
            "play workshop menus",
            "app",
            "tests",
        ],
    ),
];

/// Every path from `crate` or `super` in a file, made absolute, as in `src/sim/core/Phase`.
struct Paths {
    module: PathBuf,
    prefix: Vec<String>,
    found: Vec<PathBuf>,
}

impl Paths {
    fn note(&mut self, names: Vec<String>) {
        let mut path = match names[0].as_str() {
            "crate" => PathBuf::from("src"),
            "super" => self.module.clone(),
            _ => return,
        };
        for name in names.iter().filter(|name| *name != "crate") {
            path = if name == "super" { path.parent().unwrap().into() } else { path.join(name) };
        }
        self.found.push(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_use_tree(&mut self, tree: &syn::UseTree) {
        use syn::UseTree::*;
        let name = match tree {
            Group(_) => return visit::visit_use_tree(self, tree),
            Path(path) => path.ident.to_string(),
            Name(name) => name.ident.to_string(),
            Rename(rename) => rename.ident.to_string(),
            Glob(_) => "*".into(),
        };
        self.prefix.push(name);
        if let Path(path) = tree {
            self.visit_use_tree(&path.tree)
        } else {
            self.note(self.prefix.clone())
        }
        self.prefix.pop();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.module.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
        self.module.pop();
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// The paths in a module and all those inside it.
fn paths_in(module: &Path) -> Vec<PathBuf> {
    let on_disk = shipped(module.to_str().unwrap());
    if let Ok(entries) = fs::read_dir(&on_disk) {
        let is_code = |path: &PathBuf| path.extension().is_none_or(|end| end == "rs");
        let code = entries.map(|entry| entry.unwrap().path()).filter(is_code);
        let inside = code.map(|path| module.join(path.file_stem().unwrap()));
        return inside.flat_map(|inner| paths_in(&inner)).collect();
    }
    let file = syn::parse_file(&fs::read_to_string(on_disk.with_extension("rs")).unwrap()).unwrap();
    let module = if module.ends_with("mod") { module.parent().unwrap() } else { module };
    let mut paths = Paths { module: module.into(), prefix: Vec::new(), found: Vec::new() };
    paths.visit_file(&file);
    paths.found
}

#[test]
fn each_part_imports_only_from_the_layers_before_it() {
    for (root, layers) in LAYERS {
        let layer_of =
            |part: &str| layers.iter().position(|layer| layer.split(' ').any(|name| name == part));
        let mut downward = 0;
        for entry in fs::read_dir(shipped(root)).unwrap() {
            let part = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
            if ["mod", "lib", "main"].contains(&part.as_str()) {
                continue;
            }
            let layer = layer_of(&part).unwrap_or_else(|| panic!("{root}/{part} has no layer"));
            for path in paths_in(&Path::new(root).join(&part)).iter().filter(|_| part != "tests") {
                let Some(other) =
                    path.strip_prefix(root).ok().and_then(|inside| inside.iter().next())
                else {
                    continue;
                };
                // The root names every part, so a name in the root is no way round this.
                let is_below = layer_of(other.to_str().unwrap()).is_some_and(|other| other < layer);
                assert!(is_below || *other == *part, "{root}/{part} imports {}", path.display());
                downward += usize::from(is_below);
            }
        }
        assert!(downward > 50, "only {downward} imports were found in {root}");
    }
}

//! How long the solver takes on each campaign level: to its first clean plan, and to advise on a wave.
//!
//! `cargo bench --profile dev --no-default-features --features internals --bench solver [-- 07 13..]`

use std::{fs, path::Path, sync::Arc, time::Instant};

use sightline::{Level, Plan, bench};

fn main() {
    let asked =
        Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let folder = fs::read_dir(assets.join("levels/campaign")).expect("the campaign");
    let mut names =
        Vec::from_iter(folder.flatten().filter_map(|it| it.file_name().into_string().ok()));
    names.retain(|name| asked.is_empty() || asked.iter().any(|asked| name.starts_with(asked)));
    names.sort();
    println!("{:<28}  plan   advice, by wave", "seconds");
    for name in names {
        let level =
            Arc::new(Level::load(assets.join("levels/campaign").join(&name)).expect("a level"));
        let stored = Plan::load(assets.join("solutions").join(&name)).expect("its plan");
        let plan = time(|| bench::finds_clean_plan(&level));
        let advice = bench::advice_requests(&level, &stored).into_iter().map(time);
        println!("{name:<28} {plan} {}", String::from_iter(advice));
    }
}

/// Marked with `!` if it found nothing.
fn time(search: impl FnOnce() -> bool) -> String {
    let (began, mark) = (Instant::now(), if search() { ' ' } else { '!' });
    format!("{:>5.1}{mark}", began.elapsed().as_secs_f64())
}

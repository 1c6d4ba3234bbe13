//! The panels, cards and labels that float over the field: what they leave clear, and what they
//! say.

use std::sync::Arc;

use bevy::window::WindowResized;

use super::*;
use crate::{
    battle::Plan,
    game::{
        core::{Navigate, Viewport},
        play::{Selection, bracket_positions},
        session::{BattleKind, BattleOrigin, start_battle},
        view::{ShownSite, Site},
    },
    level::files::CAMPAIGN_FOLDER,
    sim::{
        flow::give_order,
        orders::{BattleProgress, Order},
        turret::Turret,
    },
};

impl Game {
    fn resize(&mut self, size: Vec2) -> &mut Self {
        let window = self.window;
        self.app.world_mut().get_mut::<Window>(window).unwrap().resolution.set(size.x, size.y);
        self.send(WindowResized { window, width: size.x, height: size.y });
        self.run_frames(3)
    }

    /// Begins the open level again at the wave with index `wave`, with what `plan` has built by
    /// then.
    fn go_to_wave(&mut self, wave: usize, plan: Option<&Plan>) -> &mut Self {
        let (level, world) = (self.scenario().level.clone(), self.app.world_mut());
        start_battle(level, BattleOrigin::new(BattleKind::Own, None, wave)).apply(world);
        let orders = plan.into_iter().flat_map(|plan| &plan.order_log.orders);
        for given in
            orders.filter(|given| given.wave as usize <= wave && given.order != Order::Start)
        {
            give_order(world, &given.order).ok();
        }
        self.wait_for_text("Start wave").run_frames(3)
    }

    /// Returns the bounds, in pixels, of every UI node that has a background.
    fn filled_areas(&mut self) -> Vec<Rect> {
        let world = self.app.world_mut();
        let mut nodes = world.query::<(
            &BackgroundColor,
            &ComputedNode,
            &UiGlobalTransform,
            Option<&CalculatedClip>,
        )>();
        let filled = nodes.iter(world).filter(|(fill, ..)| fill.0.alpha() > 0.0);
        let bounds = |(_, node, transform, clip): (
            _,
            &ComputedNode,
            &UiGlobalTransform,
            Option<&CalculatedClip>,
        )| {
            let area = Rect::from_center_size(transform.translation, node.size());
            clip.map_or(area, |clip| area.intersect(clip.clip))
        };
        filled.map(bounds).collect()
    }
}

/// Asserts that nothing is drawn over a gate, a house or square of `site`, or a handle of the
/// selected turret.
#[track_caller]
fn assert_field_is_clear(game: &mut Game, site: &Site, situation: &str) {
    let viewport = *game.resource::<Viewport>();
    let gates = game.scenario().groups_from(0).flat_map(|group| [group.from.line, group.exit()]);
    let mut things =
        Vec::from_iter(gates.flat_map(|gate| gate.samples(10.0)).map(|at| ("a gate", at, 8.0)));
    things.extend(
        site.houses.iter().map(|house| ("a house", house.at, 13.0 * house.scale * viewport.scale)),
    );
    things.extend(
        site.squares
            .iter()
            .map(|square| ("a square", square.at, 13.0 * square.scale * viewport.scale)),
    );
    let selected = game.resource::<Selection>().turret(game.resource::<BattleProgress>());
    let world = game.app.world_mut();
    for turret in world.query::<&Turret>().iter(world).filter(|turret| Some(turret.id) == selected)
    {
        let handles = bracket_positions(turret, &viewport).into_iter();
        things.extend(
            handles.filter(|_| turret.loadout.cone < 360.0).map(|at| ("a handle", at, 9.0)),
        );
    }
    let areas = game.filled_areas();
    assert!(areas.len() > 10);
    for (thing, at, radius) in things {
        let bounds = Rect::from_center_half_size(viewport.to_pixel(at), Vec2::splat(radius));
        let cover = areas.iter().find(|area| !area.intersect(bounds).is_empty());
        assert_eq!(cover, None, "{thing} at {at} is covered in {situation}");
    }
}

/// Checks every shipped level in a window of `size`: each wave of the campaign with the stored
/// plan's defence from the wave before, which often leaks, and with a turret's card open.
fn assert_every_level_is_clear(size: Vec2) {
    let home = Home::new();
    let (library, mut game) = (home.library(), home.play("classic"));
    game.resize(size);
    let mut checked = 0;
    for file in library.levels() {
        game.app.world_mut().write_message(Navigate::Level(file.clone()));
        if game.run_frames(3).screen() != Screen::Play {
            continue;
        }
        let site = Arc::new(Site::new(game.level()));
        game.app.insert_resource(ShownSite(Some(site.clone())));
        let viewport = game.resource::<Viewport>();
        assert_eq!((viewport.visible_area.size() * viewport.scale).round(), size);
        let plan =
            library.file(std::path::Path::new("solutions").join(file.path.file_name().unwrap()));
        let plan = plan.read().ok().map(|source| Plan::from_source(source).unwrap());
        let waves = if game.level().night.is_some() {
            vec![0, 2]
        } else {
            Vec::from_iter(0..game.level().waves.len())
        };
        for wave in waves {
            let situation = format!("{}, wave {}", file.stem(), wave + 1);
            assert_field_is_clear(game.go_to_wave(wave, plan.as_ref()), &site, &situation);
            assert_field_is_clear(game.keys("Tab"), &site, &format!("{situation}, with a card"));
            checked += 1;
        }
    }
    assert!(checked > 140, "{checked}");
}

#[test]
fn nothing_covers_a_gate_a_handle_or_the_village_at_1280_by_720() {
    assert_every_level_is_clear(vec2(1280.0, 720.0));
}

#[test]
fn nothing_covers_a_gate_a_handle_or_the_village_at_1920_by_1080() {
    assert_every_level_is_clear(vec2(1920.0, 1080.0));
}

#[test]
fn the_result_and_the_leak_report_leave_the_field_clear_on_every_campaign_level() {
    let home = Home::new();
    let mut game = home.play("classic");
    game.press("16×");
    for file in home.library().levels_in(CAMPAIGN_FOLDER) {
        game.app.world_mut().write_message(Navigate::Level(file.clone()));
        let site = Arc::new(Site::new(game.run_frames(3).level()));
        game.app.insert_resource(ShownSite(Some(site.clone())));
        let last_wave = game.level().waves.len() - 1;
        game.go_to_wave(last_wave, None).play_wave();
        assert!(game.shows("Why they leaked"), "{}", file.stem());
        assert_field_is_clear(&mut game, &site, &file.stem());
    }
}

#[test]
fn campaign_play_shows_no_decimals_ids_or_file_names_even_in_tooltips() {
    let home = Home::new();
    let (library, mut game) = (home.library(), home.play("classic"));
    let mut texts = Vec::new();
    for file in library.levels_in(CAMPAIGN_FOLDER) {
        let plan =
            library.file(std::path::Path::new("solutions").join(file.path.file_name().unwrap()));
        let plan = Plan::from_source(plan.read().unwrap()).unwrap();
        game.app.world_mut().write_message(Navigate::Level(file));
        let last_wave = game.run_frames(3).level().waves.len() - 1;
        for keys in ["k", "Tab", "Tab", "Tab", "l", "Escape Escape", "Escape"] {
            if keys == "k" {
                game.go_to_wave(last_wave, Some(&plan));
            }
            texts.extend(game.keys(keys).texts().into_iter().map(|(text, _)| text));
            let world = game.app.world_mut();
            texts.extend(
                world.query::<&crate::game::ui::Tip>().iter(world).flat_map(|tip| tip.texts()),
            );
        }
    }
    assert!(texts.len() > 5000 && texts.iter().any(|text| text.contains('½')));
    for text in texts {
        let has_decimal = text
            .as_bytes()
            .windows(3)
            .any(|part| part[0].is_ascii_digit() && part[1] == b'.' && part[2].is_ascii_digit());
        assert!(!has_decimal && !text.contains(".ron") && !text.contains("entry 1"), "{text}");
    }
}

#[test]
fn a_modded_turrets_card_tells_of_its_splash_and_slow_and_a_lens_of_its_present_bonus() {
    let home = Home::new();
    home.write(
        "assets/levels/yard.ron",
        r#"(size: (900, 600), waves: [(groups: [(troop: "mite")])], turrets: [(kind: "brine", at: (450, 300), sweep: 60, lenses: ["narrow"])],
        turret_kinds: {"brine": (cone: 20, bands: [(to: 200, act: Laser(damage: 9, reload: 1.5, splash: 30, slow: (pace: 0.5, lasts: 2)))])},
        lens_kinds: {"narrow": (cost: 1, bonuses: [(times: 2, when: Narrow(from: 120, to: 20))])})"#,
    );
    let mut game = home.play("yard");
    assert!(
        game.keys("Tab").shows("9 damage every 1½ s, with splash, and slows."),
        "{:?}",
        game.texts()
    );
    assert!(game.shows("now +40%") && game.keys("Down").shows("now +50%"));
}

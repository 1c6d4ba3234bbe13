//! The simulation, or rules of the game: plain Bevy systems over small components, in one schedule,
//! with one mechanic per file.
//!
//! Five of them are the heart of the game, and the place to start reading:
//!
//! | job | file |
//! | --- | --- |
//! | troop movement | `troop/movement.rs` |
//! | river slowdown | `troop/river.rs` |
//! | wall sliding | `troop/wall.rs` |
//! | turret panning | `turret/pan.rs` |
//! | laser firing at the closest visible troop | `turret/target.rs`, then `turret/laser.rs` |
//!
//! Orders go in through `flow::give_order`, and messages come out. The same level, seed and orders
//! give the same battle on any machine, so nothing here may depend on query order, `Entity` values
//! or real time. Ties are broken by the ids in `core`.
//!
//! A wave is thousands of ticks with little in each, and fetching a system's parameters can cost
//! more than its work. So a system that is often idle takes a `Populated` query first, which skips
//! it while the query is empty, or has a run condition.
//!
//! A short loop over every troop uses `for_each`, which Bevy runs table by table. A long one uses
//! `for`, since its closure would not be inlined, and keeps any rare, costly branch in a function
//! of its own.
//!
//! Each part imports only from those before it: `core`, `orders`, `troop`, `turret`, `abilities`,
//! `effects`, `flow`, `report`.

pub(crate) mod abilities;
pub(crate) mod core;
pub(crate) mod effects;
pub(crate) mod flow;
pub(crate) mod orders;
pub(crate) mod report;
pub(crate) mod troop;
pub(crate) mod turret;

use bevy::prelude::*;

use self::{
    core::{Tick, TickSystems},
    effects::EffectSystems,
    turret::{any_weapon_ready, mortar::any_mortar_free, relay::any_relay},
};

/// Returns a world that runs the simulation without a window, with no battle set up yet.
/// `configure` can add more plugins or systems.
pub(crate) fn headless_world(configure: impl FnOnce(&mut App)) -> World {
    let mut app = App::empty();
    plugin(&mut app);
    configure(&mut app);
    std::mem::take(app.world_mut())
}

/// Adds the simulation's resources, messages and systems.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        core::plugin,
        troop::plugin,
        turret::plugin,
        abilities::plugin,
        effects::plugin,
        flow::plugin,
    ));
    // One tick, from top to bottom.
    app.add_systems(
        Tick,
        (
            (flow::wave::advance_tick_count, flow::spawn::spawn_troops)
                .chain()
                .in_set(TickSystems::Spawn),
            (
                troop::gait::march::steer_marchers,
                troop::gait::dodge::steer_dodgers,
                troop::gait::wander::steer_wanderers,
                troop::gait::fly::steer_fliers,
                abilities::drink::steer_drinkers,
                abilities::sneak::invalidate_stale_routes,
                abilities::sneak::steer_sneaks,
            )
                .chain()
                .in_set(TickSystems::Steer),
            (
                troop::step_accumulator::add_step_accumulators,
                troop::river::slow_in_rivers,
                troop::slow::slow_troops,
                troop::trait_speed::apply_speed_traits,
                effects::systems::apply_speed_modifiers.in_set(EffectSystems),
                troop::step_accumulator::accumulate_short_steps,
                effects::systems::hold_stunned_troops.in_set(EffectSystems),
                troop::waypoints::step_onto_gates,
                troop::movement::set_velocities,
                troop::crowd::jostle_crowd,
                troop::waypoints::pass_gates_in_crowds,
                troop::shove::knock_back.in_set(EffectSystems),
                troop::wall::slide_along_walls,
                troop::shove::apply_shoves,
                troop::movement::move_troops,
                troop::gait::wander::wrap_wanderers,
                abilities::drone::flight::move_drones,
            )
                .chain()
                .in_set(TickSystems::Move),
            (
                troop::index::index_troops,
                troop::cover::update_cover_occluders,
                abilities::dazzle::dazzle_turrets,
                turret::target::choose_targets,
                turret::spot::spot_troops,
                turret::spot::apply_sight_effects,
                abilities::flare::burn_flares,
                turret::mortar::aim_mortars.run_if(any_mortar_free),
                (
                    turret::relay::aim_relays,
                    turret::relay::route_supply,
                    abilities::drink::drain_supply,
                    turret::relay::deliver_supply,
                )
                    .chain()
                    .run_if(any_relay),
                turret::target::record_activity,
                abilities::drone::targeting::assign_drones,
            )
                .chain()
                .in_set(TickSystems::See),
            (turret::pan::pan_turrets, turret::steer::steer_turrets)
                .chain()
                .in_set(TickSystems::Turn),
            (
                effects::systems::fire_timed_effects.in_set(EffectSystems),
                turret::mortar::land_shells,
                (turret::laser::fire_lasers, turret::mortar::fire_mortars)
                    .chain()
                    .run_if(any_weapon_ready),
                abilities::drone::projectile::move_projectiles,
                abilities::drone::projectile::fire_drones,
                effects::systems::fire_hit_effects.in_set(EffectSystems),
            )
                .chain()
                .in_set(TickSystems::Fire),
            (
                troop::damage::apply_damage,
                troop::heal::heal_troops,
                troop::offspring::summon_troops,
                (effects::systems::carry_out_on_troops, effects::systems::carry_out_on_defence)
                    .chain()
                    .in_set(EffectSystems),
            )
                .chain()
                .in_set(TickSystems::Damage),
            // `simulate --trace` adds its own recorder after this.
            report::leaks::record_leaks
                .run_if(resource_exists::<report::LeakReport>)
                .in_set(TickSystems::Record),
            (
                troop::removal::remove_troops,
                troop::offspring::split_troops,
                troop::smoke::update_smoke,
                (
                    flow::transform::transform_troops,
                    flow::breach::break_barricades,
                    flow::breach::reroute_troops,
                )
                    .chain()
                    .in_set(EffectSystems),
                flow::wave::check_wave_end,
            )
                .chain()
                .in_set(TickSystems::CleanUp),
        ),
    );
}

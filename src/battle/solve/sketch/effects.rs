//! The triggered effects of a sketch. They fire by the rules in `sim`, and this carries out what
//! they do to squads and turrets. Lights and credits are left to the real trials.

use super::{
    combat::{SeenSquads, SketchCombat},
    script::STEP_DURATION,
    squads::Squads,
    turrets::SketchTurret,
};
use crate::{
    level::Action,
    sim::{
        abilities::Dazzler,
        core::TickCount,
        effects::{ActionTaken, EffectRunner, Recipient},
        turret::spot::LatestMark,
    },
};

/// The two points in a step at which effects fire.
#[derive(Clone, Copy)]
pub enum Moment {
    BeforeWeapons,
    AfterWeapons,
}

/// Fires the effects of one `moment` of the current step.
pub fn fire_effects(
    moment: Moment,
    turrets: &mut [SketchTurret],
    views: &[SeenSquads],
    squads: &mut Squads,
    latest_mark: &mut LatestMark,
) {
    if !squads.effects.is_in_use {
        return;
    }
    let owners = Vec::from_iter(turrets.iter().map(|own| (&own.turret, &own.target)));
    let (units, now) = (&squads.scenario.units, squads.now);
    let troops = match moment {
        Moment::BeforeWeapons => {
            Vec::from_iter(squads.on_field.iter().map(|&index| squads.as_troop(index)))
        }
        Moment::AfterWeapons => Vec::new(),
    };
    let mut emerging = troops.clone();
    emerging.retain(|&troop| squads.all[Squads::index_of(troop)].spotted.left_dark_at == now.0);
    let mut combat = SketchCombat { squads, views, target: None };
    let runner = EffectRunner::new(&mut combat, units, &owners, now);
    let actions_taken = match moment {
        Moment::BeforeWeapons => {
            runner.run_before_weapons(&troops, &emerging, TickCount(now.since(STEP_DURATION)))
        }
        // A squad leaks as it walks, before any effect can fire.
        Moment::AfterWeapons => runner.run_after_weapons(&[]),
    };

    for ActionTaken { action, from, to, .. } in actions_taken {
        match (action, to) {
            (Action::Stun { duration, .. }, Recipient::Turret(id, _)) => {
                let SketchTurret { turret, dark, .. } = &mut turrets[id.0 as usize];
                if Dazzler::can_dazzle(turret) {
                    dark.until = dark.until.max(now.0 + duration);
                }
            }
            (action, Recipient::Troop(troop)) => {
                let index = Squads::index_of(troop);
                match action {
                    Action::Slow(slow) => squads.all[index].slows.add(slow, now),
                    Action::Mark(duration) => {
                        squads.all[index].spotted.mark(duration, now);
                        latest_mark.extend_to(&squads.all[index].spotted);
                    }
                    Action::Heal(amount) => squads.heal_squad(index, amount as f32),
                    Action::Push { distance, .. } => squads.push(index, from, distance),
                    Action::Spawn(brood) => squads.add_brood(index, &brood, 1),
                    Action::Become(kind) => squads.transform(index, &kind),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

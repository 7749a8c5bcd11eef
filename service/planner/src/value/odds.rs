//! One soldier's chance against some enemies, from the attacks that each side needs.

use rakip_engine::{Target, Unit, View};

/// Attacks are counted in thousandths.
const MILLI: i64 = 1_000;

/// The attacks that `attacker` needs to destroy `defender`, in thousandths.
pub(crate) fn attacks_to_kill(view: &View, attacker: &Unit, defender: &Unit) -> i64 {
    i64::from(defender.health) * MILLI / i64::from(view.mean_damage(attacker, Target::Unit(defender)).max(1))
}

/// The chance that `unit` outlasts all the soldiers among `enemies`.
pub(crate) fn chance_percent(view: &View, unit: &Unit, enemies: &[&Unit]) -> i32 {
    if view.rules().dice.is_some() {
        return chance_by_dice(view, unit, enemies);
    }
    let (mut to_win, mut harm) = (0, 0);
    for enemy in enemies.iter().filter(|enemy| view.kind(enemy).fights()) {
        to_win += attacks_to_kill(view, unit, enemy);
        harm += i64::from(view.mean_damage(enemy, Target::Unit(unit)));
    }
    let to_lose = i64::from(unit.health) * MILLI / harm.max(1);
    (100 * to_lose / (to_lose + to_win).max(1)) as i32
}

/// It must win against each in turn, from close by and with the wounds of the fights before.
fn chance_by_dice(view: &View, unit: &Unit, enemies: &[&Unit]) -> i32 {
    let (mut percent, mut fighter) = (100, *unit);
    for enemy in enemies.iter().filter(|enemy| view.kind(enemy).fights()) {
        let beside = view.grid().neighbours(enemy.tile).first().copied().unwrap_or(enemy.tile);
        let forecast = view.forecast(&Unit { tile: beside, ..fighter }, Target::Unit(enemy));
        let Some(lives) = forecast.outcomes().iter().find(|outcome| !outcome.effect.loses_attacker) else {
            return 0;
        };
        let dies = forecast.outcomes().iter().filter(|outcome| outcome.effect.loses_attacker);
        percent = percent * (100 - dies.map(|outcome| i32::from(outcome.chance_percent)).sum::<i32>()) / 100;
        fighter.health -= lives.effect.counter_damage;
    }
    percent
}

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
    let (mut to_win, mut harm) = (0, 0);
    for enemy in enemies.iter().filter(|enemy| view.kind(enemy).fights()) {
        to_win += attacks_to_kill(view, unit, enemy);
        harm += i64::from(view.mean_damage(enemy, Target::Unit(unit)));
    }
    let to_lose = i64::from(unit.health) * MILLI / harm.max(1);
    (100 * to_lose / (to_lose + to_win).max(1)) as i32
}

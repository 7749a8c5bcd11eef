//! Gives every soldier a task. Each step takes from those that the steps before it left free.

pub(crate) mod assault;
pub(crate) mod defence;
pub(crate) mod errands;
pub(crate) mod guards;
pub(crate) mod passes;
pub(crate) mod raids;
pub(crate) mod soldiers;
pub(crate) mod target;
pub(crate) mod villages;

use crate::Army;
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;

/// Gives what the army is after, if anything.
pub(crate) fn assign_soldiers(turn: &mut Turn<'_>) -> Option<Army> {
    let mut free = Soldiers::without_the_wounded(turn);
    let defenders = defence::defend(turn, &mut free);
    villages::claim(turn, &mut free);
    villages::search(turn, &mut free);
    defence::keep_reserve(turn, &mut free, defenders);
    if turn.input.memory.assault().is_none() {
        defence::help_allies(turn, &mut free);
        errands::escort(turn, &mut free);
        raids::raid(turn, &mut free);
    }
    let army = target::choose(turn, &free).map(|army| assault::deploy(turn, &mut free, army));
    passes::put_captors_first(turn, army.as_ref());
    errands::explore(turn, &mut free);
    defence::guard_with_the_rest(turn, &mut free);
    army
}

//! Which of a host's options may be chosen, and which of them stands for one of the planner's own commands.

use rakip_engine::rules::Work;
use rakip_engine::{Command, CommandKind, Tile, Unit, YieldId, Yields};

use crate::knowledge::host::learning::CALLS_FOR_REQUIRED;
use crate::knowledge::host::menu::Entry;
use crate::knowledge::host::purpose::Purpose;
use crate::turn::Turn;
use crate::value::preview::side_effects;
use crate::{Actor, Obstacle, Product};

/// Why `entry` may not be chosen now, if anything.
pub(crate) fn admit(turn: &Turn<'_>, entry: &Entry<'_>) -> Result<(), Obstacle> {
    admit_if_legal(turn, entry)?;
    if !entry.is_legal() {
        return Err(Obstacle::Blocked);
    }
    if shortfall(turn, entry.preview.cost) == Yields::default() {
        Ok(())
    } else {
        Err(Obstacle::Unaffordable)
    }
}

/// The same, leaving aside whether it is blocked or affordable.
pub(crate) fn admit_if_legal(turn: &Turn<'_>, entry: &Entry<'_>) -> Result<(), Obstacle> {
    let (input, option) = (turn.input, entry.option);
    let (Some(choices), Some(notes)) = (turn.choices(), &input.memory.host) else {
        return Err(Obstacle::NotOffered);
    };
    input.permit_by_request(CommandKind::Choose, || Command::Choose { option: option.id })?;
    entry.preview.item().map_or(Ok(()), |item| input.permit_item(item))?;
    if choices.orders[entry.index].is_some() || entry.group.is_some_and(|group| choices.groups_taken[group]) {
        return Err(Obstacle::GroupTaken);
    }
    // Its previews were made for the unit as it was.
    if matches!(option.actor, Actor::Unit(_)) && choices.has_order(option.actor) {
        return Err(Obstacle::Busy);
    }
    let is_spent = if choices.menu.is_required(entry) {
        notes.calls_left == 0
    } else {
        notes.calls_left <= CALLS_FOR_REQUIRED || is_repeated(&notes.chosen, entry)
    };
    if is_spent || !turn.now.lives(input.seat) { Err(Obstacle::Repeated) } else { Ok(()) }
}

fn is_repeated(chosen: &[u32], entry: &Entry<'_>) -> bool {
    if chosen.is_empty() {
        return false;
    }
    let (signature, limit) = entry.signature();
    chosen[chosen.partition_point(|&other| other < signature)..]
        .iter()
        .take_while(|&&other| other == signature)
        .count()
        >= limit
}

/// What the seat lacks to pay `cost` as well as its orders so far. The host has said that it can pay for any one option.
pub(crate) fn shortfall(turn: &Turn<'_>, cost: Yields) -> Yields {
    let (stock, spent) = (
        turn.at_start.holdings(turn.input.seat).stock,
        turn.choices().map(|it| it.spent).unwrap_or_default(),
    );
    let lacking = spent + cost - stock;
    Yields::from_fn(|id| if spent[id] > 0 && cost[id] > 0 { lacking[id].max(0) } else { 0 })
}

/// The options of `actor` for `purpose` that may be chosen.
pub(crate) fn admitted<'a, 't>(
    turn: &'t Turn<'a>,
    actor: Actor,
    purpose: Purpose,
) -> impl Iterator<Item = &'a Entry<'a>> + use<'a, 't> {
    let entries = turn.input.menu.map_or(&[][..], |menu| menu.with(actor, purpose));
    entries.iter().filter(|entry| admit(turn, entry).is_ok())
}

/// The best of them by all else that they do, and of equals the first.
pub(crate) fn best_for<'a>(turn: &Turn<'a>, actor: Actor, purpose: Purpose) -> Option<&'a Entry<'a>> {
    admitted(turn, actor, purpose).min_by_key(|entry| (-side_effects(turn, entry), !entry.preview.can_attack))
}

/// The option that does what `command` would. Attacks, builds and research are weighed as options from the start.
pub(crate) fn entry_for<'a>(turn: &Turn<'a>, command: &Command) -> Option<&'a Entry<'a>> {
    let (actor, purpose) = match *command {
        Command::Move { unit, ref path } => (Actor::Unit(unit), Purpose::Move(*path.last()?)),
        Command::FoundCity { unit } => (Actor::Unit(unit), Purpose::Found(turn.unit(unit)?.tile)),
        Command::Improve { unit, work } => return job_for(turn, Actor::Unit(unit), work),
        Command::Fortify { unit } => {
            let rest = best_for(turn, Actor::Unit(unit), Purpose::Rest);
            return rest.filter(|entry| side_effects(turn, entry) >= 0);
        }
        Command::SetAboard { unit, aboard } => (Actor::Unit(unit), Purpose::Aboard(aboard)),
        Command::Rush { city } => (Actor::City(city), Purpose::Rush),
        Command::OfferTruce { to: rival, .. } | Command::AcceptTruce { from: rival } => {
            (Actor::Seat, Purpose::Truce(rival))
        }
        Command::Attack { .. }
        | Command::SetQueue { .. }
        | Command::SetResearch { .. }
        | Command::AssignTiles { .. }
        | Command::SetFocus { .. }
        | Command::SetIdleDefault { .. }
        | Command::DeclineTruce { .. }
        | Command::Annex { .. }
        | Command::Choose { .. }
        | Command::Resign
        | Command::EndTurn => return None,
    };
    best_for(turn, actor, purpose)
}

/// The option that names `work`, or else the unnamed one that is most like it.
fn job_for<'a>(turn: &Turn<'a>, worker: Actor, work: Work) -> Option<&'a Entry<'a>> {
    let rules = turn.now.rules();
    let income = match work {
        Work::Improve(id) => rules.improvements[id.index()].income,
        Work::Road => rules.roads.as_ref()?.income,
        Work::Clean => Yields::default(),
    };
    let unlikeness = |entry: &&Entry<'_>| {
        let gap = entry.preview.income - income;
        let turns = entry.preview.turns.abs_diff(rules.work_turns(work).unwrap_or(0).into());
        (
            entry.preview.product != Some(Product::Work(work)),
            YieldId::ALL.map(|id| i64::from(gap[id]).abs()).iter().sum::<i64>(),
            turns,
        )
    };
    let jobs = admitted(turn, worker, Purpose::Job);
    jobs.filter(|entry| !matches!(entry.preview.product, Some(Product::Work(other)) if other != work))
        .min_by_key(unlikeness)
}

/// What the host's move of `unit` to `tile` does beyond moving it.
pub(crate) fn side_effects_of_move(turn: &Turn<'_>, unit: &Unit, tile: Tile) -> i64 {
    if turn.hosted.is_none() {
        return 0;
    }
    best_for(turn, Actor::Unit(unit.id), Purpose::Move(tile)).map_or(0, |entry| side_effects(turn, entry))
}

/// Whether some move of `unit` would bring the seat something.
pub(crate) fn has_rewarding_move(turn: &Turn<'_>, unit: &Unit) -> bool {
    let Some(menu) = turn.input.menu else { return false };
    menu.moves(Actor::Unit(unit.id))
        .any(|(_, entry)| side_effects(turn, entry) > 0 && admit(turn, entry).is_ok())
}

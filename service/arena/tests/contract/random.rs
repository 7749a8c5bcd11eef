//! Random commands, which reach what the planner never tries.

use rakip_engine::*;

/// Guesses that the view accepts, in order. The list does not close the turn.
pub fn legal_commands(view: &View, dice: &mut Dice) -> Vec<Command> {
    let mut view = view.clone();
    let mut commands = Vec::new();
    for _ in 0..30 + 8 * view.units_of(view.seat()).len().min(20) {
        let command = guess(&view, view.seat(), dice);
        if view.apply(&command).is_ok() {
            commands.push(command);
        }
    }
    commands
}

/// A plausible command, legal or not, that does not close the turn. Given a world's position, it aims at hidden things too.
pub fn guess(position: &Position, seat: Seat, dice: &mut Dice) -> Command {
    let command =
        if dice.chance(65) { for_unit(position, seat, dice) } else { for_city(position, seat, dice) };
    command.filter(|_| dice.chance(90)).unwrap_or_else(|| for_seat(position, dice))
}

fn for_unit(position: &Position, seat: Seat, dice: &mut Dice) -> Option<Command> {
    let units = if dice.chance(95) { position.units_of(seat) } else { position.units() };
    let unit = dice.pick(units)?;
    let grid = position.grid();
    let foreign_cities = position.cities().iter().filter(|city| city.owner != seat).map(|city| city.tile);
    let goal = foreign_cities.min_by_key(|&tile| grid.distance(unit.tile, tile));
    let near: Vec<Tile> =
        grid.within(unit.tile, position.kind(unit).range + i32::from(dice.chance(30))).collect();
    let foreign = |&tile: &Tile| position.owner_at(tile).is_some_and(|owner| owner != seat);
    let prey: Vec<Tile> = near.iter().copied().filter(foreign).collect();
    let target = match dice.below(5) {
        0 => goal,
        1..4 => dice.pick(&prey).copied(),
        _ => dice.pick(&near).copied(),
    };
    let works: Vec<_> = position.rules().works().collect();
    let odds = if position.kind(unit).role == rules::Role::Worker { 40 } else { 2 };
    if !works.is_empty() && dice.chance(odds) {
        return Some(Command::Improve { unit: unit.id, work: *dice.pick(&works)? });
    }
    let has_ship = position.units_at(unit.tile).any(|other| position.kind(other).ship);
    if dice.chance(if has_ship { 15 } else { 1 }) {
        return Some(Command::SetAboard { unit: unit.id, aboard: unit.aboard == dice.chance(10) });
    }
    Some(match dice.below(20) {
        0 => Command::Fortify { unit: unit.id },
        1..4 => Command::FoundCity { unit: unit.id },
        4..6 => Command::Annex { village: goal.filter(|_| dice.chance(80)).or(target)? },
        6..13 => Command::Attack { unit: unit.id, target: target? },
        13..18 => Command::Move { unit: unit.id, path: path(position, unit, goal, dice) },
        _ => {
            Command::Move { unit: unit.id, path: path(position, unit, nearest_unknown(position, unit), dice) }
        }
    })
}

/// Where the zones of hidden units may lie.
fn nearest_unknown(position: &Position, unit: &Unit) -> Option<Tile> {
    let grid = position.grid();
    let unknown = grid.within(unit.tile, 6).filter(|&tile| *position.land(tile) == Land::UNKNOWN);
    unknown.min_by_key(|&tile| grid.distance(unit.tile, tile))
}

/// A walk that leans towards `goal`, so that random seats come to blows, and towards ships that it could board.
fn path(position: &Position, unit: &Unit, goal: Option<Tile>, dice: &mut Dice) -> Vec<Tile> {
    let (grid, mover, mut path) = (position.grid(), unit.mover(), Vec::new());
    let moves = position.kind(unit).moves / position.rules().move_parts;
    let boards = |&tile: &Tile| position.would_board(mover, tile) && position.owner_at(tile).is_some();
    let is_open = |&tile: &Tile| position.can_enter(mover, tile) || position.can_walk_into(unit, tile);
    let mut at = unit.tile;
    for _ in 0..=dice.below(usize::from(moves) + 1) {
        let beside = grid.neighbours(at);
        let ships: Vec<Tile> = beside.iter().copied().filter(boards).collect();
        if !ships.is_empty() && dice.chance(50) {
            path.extend(dice.pick(&ships));
            break;
        }
        let open: Vec<Tile> = beside.iter().copied().filter(is_open).collect();
        let choices = if open.is_empty() || dice.chance(15) { beside } else { &open };
        let nearer = goal.and_then(|goal| choices.iter().min_by_key(|&&tile| grid.distance(tile, goal)));
        at = *nearer.filter(|_| dice.chance(65)).or_else(|| dice.pick(choices)).unwrap();
        path.push(at);
    }
    path
}

fn for_city(position: &Position, seat: Seat, dice: &mut Dice) -> Option<Command> {
    let anyones = dice.chance(10);
    let cities: Vec<&City> = position.cities().iter().filter(|city| anyones || city.owner == seat).collect();
    let (chosen, rules) = (dice.pick(&cities)?, position.rules());
    let city = chosen.tile;
    Some(match dice.below(8) {
        0 => Command::SetFocus { city: dice.chance(70).then_some(city) },
        1 => {
            let near: Vec<Tile> = position.grid().within(city, rules.city.territory + 1).collect();
            Command::AssignTiles { city, tiles: some_of(&near, dice) }
        }
        2 if dice.chance(20) => Command::Rush { city },
        // A queue that changed every turn would never finish anything.
        _ if !chosen.queue.is_empty() && dice.chance(95) => return None,
        _ => {
            let kinds = if dice.chance(60) { rules.units.len() } else { usize::MAX };
            Command::SetQueue { city, items: some_of(&rules.items().take(kinds).collect::<Vec<_>>(), dice) }
        }
    })
}

fn for_seat(position: &Position, dice: &mut Dice) -> Command {
    let rival = Seat(dice.below(position.seats().count() + 2) as u8);
    let nodes = position.rules().research.len();
    match dice.below(14) {
        12.. if nodes > 0 => Command::SetResearch { research: rules::ResearchId(dice.below(nodes) as u8) },
        0 => Command::SetIdleDefault { on: dice.chance(50) },
        1 => Command::AcceptTruce { from: rival },
        2..4 => Command::OfferTruce { to: rival, gold: dice.below(30) as i32 - 2 },
        _ => Command::DeclineTruce { from: rival },
    }
}

fn some_of<T: Copy>(all: &[T], dice: &mut Dice) -> Vec<T> {
    (0..dice.below(4)).filter_map(|_| dice.pick(all).copied()).collect()
}

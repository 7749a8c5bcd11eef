//! The commands that a seat may give. This file only proposes them, and the one `apply` judges each.

use std::cmp::Reverse;

use crate::rules::{Ability, ResearchId};
use crate::{Cancel, City, Command, Effect, Reach, Rejection, Seat, Tile, Unit, View};

/// Tries commands on a view, each as if it were the seat's next.
#[derive(Debug)]
pub struct Trial<'a> {
    view: &'a View,
    copy: View,
}

impl<'a> Trial<'a> {
    /// For commands of the seat of `view`.
    pub fn new(view: &'a View) -> Self {
        Self { view, copy: view.clone() }
    }

    /// What `command` would do, or why it would be refused.
    pub fn effect_of(&mut self, command: &Command) -> Result<Effect, Rejection> {
        if let Some(foreseen) = self.copy.foresee(command) {
            return foreseen;
        }
        let effect = self.copy.apply(command)?;
        // A refused command changes nothing, so only a legal one costs a fresh copy.
        self.copy.clone_from(self.view);
        Ok(effect)
    }

    /// The cheapest move to each tile that `unit` can stop on, and all else that it may do.
    pub fn unit_commands(&mut self, unit: &Unit, cancel: Cancel<'_>) -> Vec<(Command, Effect)> {
        self.keep_legal(of_unit(self.view, unit), cancel)
    }

    /// Each change of one entry to the queue or the assigned tiles of `city`, and all else that it may do.
    pub fn city_commands(&mut self, city: &City, cancel: Cancel<'_>) -> Vec<(Command, Effect)> {
        self.keep_legal(of_city(self.view, city), cancel)
    }

    /// The commands that name no unit and no city. A truce is offered with no gold.
    pub fn seat_commands(&mut self, cancel: Cancel<'_>) -> Vec<(Command, Effect)> {
        self.keep_legal(of_seat(self.view), cancel)
    }

    /// What a player would expect `unit` to be able to do, and why it cannot now.
    pub fn unit_refusals(&mut self, unit: &Unit) -> Vec<(Command, Rejection)> {
        self.keep_refused(expected_of_unit(self.view, unit))
    }

    /// The same for `city`, apart from what it builds.
    pub fn city_refusals(&mut self, city: &City) -> Vec<(Command, Rejection)> {
        self.keep_refused(vec![Command::Rush { city: city.tile }])
    }

    /// The same for the seat itself.
    pub fn seat_refusals(&mut self) -> Vec<(Command, Rejection)> {
        let rivals = self.view.rivals(self.view.seat());
        self.keep_refused(rivals.map(|to| Command::OfferTruce { to, gold: 0 }).collect())
    }

    fn keep_refused(&mut self, proposed: Vec<Command>) -> Vec<(Command, Rejection)> {
        let mut refused = Vec::new();
        for command in proposed {
            match self.effect_of(&command) {
                Ok(_) | Err(Rejection::WrongRole | Rejection::NotInRules) => {}
                Err(reason) => refused.push((command, reason)),
            }
        }
        refused
    }

    fn keep_legal(&mut self, proposed: Vec<Command>, cancel: Cancel<'_>) -> Vec<(Command, Effect)> {
        let mut legal = Vec::new();
        for command in proposed.into_iter().take_while(|_| !cancel.is_set()) {
            if let Ok(effect) = self.effect_of(&command) {
                legal.push((command, effect));
            }
        }
        legal
    }
}

fn of_unit(view: &View, selected: &Unit) -> Vec<Command> {
    let (unit, grid) = (selected.id, view.grid());
    let mut reach = Reach::default();
    view.reach_with_boarding(selected, &mut reach);
    let paths = reach.steps().iter().map(|step| reach.path_to(step.tile));
    let moves =
        paths.chain(paths_into_cities(view, selected, &reach)).map(|path| Command::Move { unit, path });
    let in_range = grid.within(selected.tile, view.kind(selected).range);
    moves
        .chain(in_range.map(|target| Command::Attack { unit, target }))
        .chain([
            Command::Fortify { unit },
            Command::FoundCity { unit },
            Command::SetAboard { unit, aboard: !selected.aboard },
        ])
        .chain(view.rules().works().map(|work| Command::Improve { unit, work }))
        .chain(grid.neighbours(selected.tile).iter().map(|&village| Command::Annex { village }))
        .collect()
}

/// What its kind is for, and what there is to attack or to annex around it.
fn expected_of_unit(view: &View, selected: &Unit) -> Vec<Command> {
    let (unit, kind, mut commands) = (selected.id, view.kind(selected), Vec::new());
    if kind.fights() {
        for target in view.grid().within(selected.tile, kind.range) {
            let owner = view.defender(target).map(|it| it.owner).or(view.city_at(target).map(|it| it.owner));
            if owner.is_some_and(|owner| !view.team_of(selected.owner).any(|ally| ally == owner)) {
                commands.push(Command::Attack { unit, target });
            }
        }
        commands.push(Command::Fortify { unit });
    }
    if kind.can(Ability::FoundCity) {
        commands.push(Command::FoundCity { unit });
    }
    if kind.can(Ability::Improve) {
        commands.extend(view.rules().works().map(|work| Command::Improve { unit, work }));
    }
    for &village in view.grid().neighbours(selected.tile) {
        if view.city_at(village).is_some_and(|city| city.owner == Seat::NEUTRAL) {
            commands.push(Command::Annex { village });
        }
    }
    commands
}

/// The cheapest path into each city that `unit` would take by walking in.
fn paths_into_cities(view: &View, unit: &Unit, reach: &Reach) -> Vec<Vec<Tile>> {
    let mut paths = Vec::new();
    for city in view.cities().iter().filter(|city| view.can_walk_into(unit, city.tile)) {
        let gates = view.grid().neighbours(city.tile);
        let steps = reach.steps().iter().filter(|step| gates.contains(&step.tile));
        if let Some(gate) = steps.min_by_key(|step| Reverse(step.moves_left)) {
            paths.push([reach.path_to(gate.tile), vec![city.tile]].concat());
        }
    }
    paths
}

fn of_city(view: &View, selected: &City) -> Vec<Command> {
    let city = selected.tile;
    let mut unassigned = view.workable_tiles(selected);
    unassigned.retain(|tile| !selected.assigned.contains(tile));
    let queues = edits(&selected.queue, view.rules().items()).into_iter();
    let mut assignments = edits(&selected.assigned, unassigned);
    assignments.iter_mut().for_each(|tiles| tiles.sort_unstable());
    let focused = view.holdings(selected.owner).focus == Some(city);
    let focus = Command::SetFocus { city: (!focused).then_some(city) };
    queues
        .map(|items| Command::SetQueue { city, items })
        .chain([Command::Rush { city }])
        .chain((!view.rules().economy.local).then_some(focus))
        .chain(assignments.into_iter().map(|tiles| Command::AssignTiles { city, tiles }))
        .collect()
}

/// `list` with one of `additions` at its end, with one entry taken out, and with nothing left.
fn edits<T: Copy + PartialEq>(list: &[T], additions: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
    let mut lists: Vec<_> = additions.into_iter().map(|added| [list, &[added]].concat()).collect();
    lists.extend((0..list.len()).map(|index| [&list[..index], &list[index + 1..]].concat()));
    lists.extend((list.len() > 1).then(Vec::new));
    // Taking out either of two equal neighbours leaves the same list.
    lists.dedup();
    lists
}

fn of_seat(view: &View) -> Vec<Command> {
    let truces = view.seats().flat_map(|rival| {
        [
            Command::OfferTruce { to: rival, gold: 0 },
            Command::AcceptTruce { from: rival },
            Command::DeclineTruce { from: rival },
        ]
    });
    let idle = Command::SetIdleDefault { on: view.holdings(view.seat()).idle_default_off };
    let nodes = (0..view.rules().research.len() as u8).map(ResearchId);
    let others = nodes.filter(|&node| view.holdings(view.seat()).researching != Some(node));
    truces
        .chain(others.map(|research| Command::SetResearch { research }))
        .chain(view.rules().economy.idle_research.is_some().then_some(idle))
        .chain([Command::Resign, Command::EndTurn])
        .collect()
}

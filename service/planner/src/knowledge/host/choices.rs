//! Which orders of a plan can be sent to a host now, and which must wait for its next call.
//!
//! A host lists only what may be done at present. The turn is still planned to its end, so that every unit knows what
//! the others mean to do. An order that follows from another, or touches what another has touched, is left out of the
//! plan, and the next call decides it again on the true result.

use std::collections::BTreeSet;

use rakip_engine::{Command, Item, Tile, Unit, View, YieldId, Yields};

use crate::Actor;
use crate::knowledge::host::assuming::{acting_unit, assume};
use crate::knowledge::host::menu::{Entry, Menu};

pub(crate) struct Choices<'a> {
    pub menu: &'a Menu<'a>,
    /// The view with only the orders that are sent.
    pub sent_view: View,
    /// The indexes of the orders that wait.
    pub waiting: Vec<usize>,
    /// For each option, the index of the order that chooses it.
    pub orders: Vec<Option<usize>>,
    pub groups_taken: Vec<bool>,
    /// What all the orders so far pay, sent or not.
    pub spent: Yields,
    /// The signatures of the options that are sent.
    pub chosen: Vec<u32>,
    /// Tiles that units have left or been cleared from.
    pub vacated: BTreeSet<Tile>,
    pub refused_sites: Vec<Tile>,
    /// What options, and orders that wait, have touched.
    by_options: Touched,
    /// What the planner's own commands have. The engine judges how those bear on each other.
    by_commands: Touched,
}

#[derive(Default)]
struct Touched {
    actors: BTreeSet<Actor>,
    tiles: BTreeSet<Tile>,
}

impl Touched {
    fn meets(&self, actor: Actor, tiles: &[Tile]) -> bool {
        self.actors.contains(&actor) || tiles.iter().any(|tile| self.tiles.contains(tile))
    }

    fn add(&mut self, actor: Actor, tiles: &[Tile]) {
        self.actors.insert(actor);
        self.tiles.extend(tiles);
    }
}

impl<'a> Choices<'a> {
    pub fn new(view: &View, menu: &'a Menu<'a>) -> Self {
        Self {
            menu,
            sent_view: view.clone(),
            waiting: Vec::new(),
            orders: vec![None; menu.host.options().len()],
            groups_taken: vec![false; menu.required.len()],
            spent: Yields::default(),
            chosen: Vec::new(),
            vacated: BTreeSet::new(),
            refused_sites: Vec::new(),
            by_options: Touched::default(),
            by_commands: Touched::default(),
        }
    }

    /// Whether `actor` has an order in this plan.
    pub fn has_order(&self, actor: Actor) -> bool {
        self.by_options.actors.contains(&actor) || self.by_commands.actors.contains(&actor)
    }

    /// Whether some order of this plan has changed what is on `tile`.
    pub fn has_changed(&self, tile: Tile) -> bool {
        self.vacated.contains(&tile)
            || self.by_options.tiles.contains(&tile)
            || self.by_commands.tiles.contains(&tile)
    }

    /// Notes that the order with this `index` chooses `entry`. `now` is the view before it.
    pub fn add_option(&mut self, now: &View, entry: &Entry<'_>, index: usize) {
        let (actor, tiles) = (entry.option.actor, tiles_of_option(now, entry));
        let is_sent = entry.is_legal()
            && !self.is_closed()
            && !self.by_options.meets(actor, &tiles)
            && !self.by_commands.meets(actor, &tiles);
        if is_sent {
            assume(&mut self.sent_view, entry);
            self.chosen.push(entry.signature().0);
        } else {
            self.waiting.push(index);
        }
        self.by_options.add(actor, &tiles);
        self.orders[entry.index] = Some(index);
        self.spent +=
            entry.option.outcomes.iter().fold(Yields::default(), |most, preview| {
                Yields::from_fn(|id| most[id].max(preview.cost[id]))
            });
        if let Some(group) = entry.group {
            self.groups_taken[group] = true;
        }
        if let Some(unit) = acting_unit(now, entry).filter(|_| entry.preview.ends_at.is_some()) {
            self.vacated.insert(unit.tile);
        }
        self.vacated.extend(entry.preview.harms.iter().filter(|harm| harm.destroys).map(|harm| harm.tile));
    }

    /// The same for one of the planner's own commands, for which the seat pays `gold`. `before` is its unit as it was.
    pub fn add_command(&mut self, before: Option<Unit>, command: &Command, gold: i32, index: usize) {
        let (actor, passed) = (actor_of(command), tiles_of_command(command));
        let mut tiles: Vec<Tile> = passed.last().copied().into_iter().collect();
        tiles.extend(
            before
                .filter(|unit| shares_its_tile(&self.sent_view, unit) || tiles.is_empty())
                .map(|unit| unit.tile),
        );
        let is_sent = !self.menu.covers(command.kind())
            && !self.is_closed()
            && !self.by_options.meets(actor, &[passed, &tiles].concat())
            && self.sent_view.apply(command).is_ok();
        if is_sent {
            self.by_commands.add(actor, &tiles);
        } else {
            self.waiting.push(index);
            self.by_options.add(actor, &tiles);
        }
        self.spent.credit(YieldId::GOLD, gold.max(0));
        self.vacated.extend(before.map(|unit| unit.tile));
    }

    /// Has all of the plan's `orders` wait. `view` is the one that was planned.
    pub fn send_nothing(&mut self, view: &View, orders: usize) {
        (self.sent_view, self.waiting) = (view.clone(), (0..orders).collect());
        self.chosen.clear();
    }

    /// Without the host's word that options are independent, nothing is sure after the first.
    fn is_closed(&self) -> bool {
        !self.chosen.is_empty() && !self.menu.host.is_independent()
    }
}

fn tiles_of_option(view: &View, entry: &Entry<'_>) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = entry.option.outcomes.iter().flat_map(|preview| preview.tiles()).collect();
    if matches!(entry.preview.item(), Some(Item::Unit(_))) && entry.preview.turns == 0 {
        tiles.extend(entry.place(view));
    }
    tiles.extend(entry.option.blocked.and_then(|blocked| blocked.occupied));
    let is_aboard_or_a_ship = |unit: &&Unit| shares_its_tile(view, unit) || entry.preview.aboard.is_some();
    tiles.extend(acting_unit(view, entry).filter(is_aboard_or_a_ship).map(|unit| unit.tile));
    tiles
}

/// Whether what `unit` does bears on the others on its tile, as with a ship and its cargo.
fn shares_its_tile(view: &View, unit: &Unit) -> bool {
    unit.aboard || view.kind(unit).capacity > 0
}

fn actor_of(command: &Command) -> Actor {
    if let Command::SetQueue { city, .. } | Command::Rush { city } | Command::AssignTiles { city, .. } =
        *command
    {
        return Actor::City(city);
    }
    command.unit().map_or(Actor::Seat, Actor::Unit)
}

/// The last is the one that it changes.
fn tiles_of_command(command: &Command) -> &[Tile] {
    if let Command::Move { path, .. } = command {
        path
    } else if let Command::Attack { target: tile, .. } | Command::Annex { village: tile } = command {
        std::slice::from_ref(tile)
    } else {
        &[]
    }
}

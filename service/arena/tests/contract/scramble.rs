//! Another world that a seat cannot tell from the real one, with other things in the fog and other dice.

use rakip_engine::rules::{BuildingId, Effects, ImprovementId, NodeId, ResearchId, Role, TerrainId};
use rakip_engine::*;

use crate::mask::Mask;
use crate::stacks::{Spot, random_stack};

pub fn scramble(world: &World, seat: Seat, mask: &Mask, dice: &mut Dice) -> World {
    let position = world.position();
    let others = position.rivals(seat).chain([Seat::NEUTRAL]).collect();
    let mut forger = Forger { rules: position.rules(), grid: position.grid(), seat, others, dice };
    let mut parts = world.to_parts();
    parts.seed = forger.dice.bits();
    forger.redraw_hidden_tiles(&mut parts.layout, mask);
    forger.renumber_foreign_units(&mut parts);
    for city in &mut parts.layout.cities {
        forger.refit(city);
    }
    for rival in position.seats().filter(|&rival| rival != seat) {
        forger.rewrite_affairs(&mut parts.layout, rival);
        let all_seeing = KnowledgeParts {
            sight: vec![Sight::Visible; position.grid().area()],
            ..KnowledgeParts::default()
        };
        parts.knowledge[rival.index()] = all_seeing;
    }
    World::from_parts(position.rules().clone(), parts).unwrap()
}

struct Forger<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    seat: Seat,
    /// The living rivals, and nobody.
    others: Vec<Seat>,
    dice: &'a mut Dice,
}

impl Forger<'_> {
    /// The edge of the fog is packed with units and cities, because that is where a leak would show.
    fn redraw_hidden_tiles(&mut self, layout: &mut Layout, mask: &Mask) {
        let (rules, grid) = (self.rules, self.grid);
        layout.units.retain(|unit| mask.shows(unit.tile));
        layout.cities.retain(|city| mask.shows(city.tile));
        for tile in grid.tiles().filter(|&tile| !mask.shows(tile)) {
            let mut land = Land::bare(TerrainId(self.id(rules.terrain.len())));
            land.owner = *self.dice.pick(&self.others).unwrap();
            land.node = self.maybe(rules.nodes.len()).map(NodeId);
            land.improvement = self.maybe(rules.improvements.len()).map(ImprovementId);
            land.road = rules.roads.is_some() && self.dice.chance(40);
            land.polluted = rules.pollution.is_some() && self.dice.chance(30);
            land.site = [Site::Ruin, Site::Camp].get(self.dice.below(40)).copied();
            layout.land[tile.index()] = land;
            let at_edge = grid.neighbours(tile).iter().any(|&beside| mask.shows(beside));
            let crowding = if at_edge { 30 } else { 1 };
            let has_city = rules.is_land(land.terrain) && self.dice.chance(crowding);
            if self.dice.chance(crowding) {
                let spot = Spot { tile, terrain: land.terrain, has_city };
                layout.units.extend(random_stack(rules, &spot, &[land.owner], self.dice));
            }
            if has_city {
                let mut city = City::new(rules, &Effects::default(), land.owner, tile);
                city.population = 1 + self.amount(9);
                city.capital = self.dice.chance(20) && city.owner != Seat::NEUTRAL;
                layout.land[tile.index()].site = None;
                layout.cities.push(city);
            }
        }
    }

    fn renumber_foreign_units(&mut self, parts: &mut WorldParts) {
        let (units, seat) = (&mut parts.layout.units, self.seat);
        self.dice.shuffle(units);
        for unit in units.iter_mut().filter(|unit| unit.owner != seat) {
            let last_id = &mut parts.last_ids[usize::from(unit.owner.0)];
            *last_id += 1 + self.dice.below(9) as u64;
            unit.id = UnitId(*last_id);
            unit.moves_left = self.id(usize::from(self.rules.unit(unit.kind).moves) + 1);
            (unit.moved, unit.acted) = (self.dice.chance(50), self.dice.chance(50));
            unit.camp = (unit.owner == Seat::NEUTRAL).then(|| self.tile());
            unit.job = if self.rules.unit(unit.kind).role == Role::Worker { self.job() } else { None };
        }
    }

    /// Wonders change cities too. The buildings of a city that the seat took this turn are still hidden from it.
    fn refit(&mut self, city: &mut City) {
        if city.owner != self.seat || city.taken_from.is_some() {
            let all = (0..self.rules.buildings.len() as u8).map(BuildingId);
            city.buildings = all.filter(|_| self.dice.chance(30)).collect();
        }
        if city.owner != self.seat {
            let items: Vec<Item> = self.rules.items().collect();
            (city.queue, city.progress) = (vec![*self.dice.pick(&items).unwrap()], self.amount(50));
            city.food = self.amount(99);
            city.assigned = vec![self.tile()];
            (city.ordered, city.rushed) = (self.dice.chance(50), self.dice.chance(50));
        }
    }

    fn rewrite_affairs(&mut self, layout: &mut Layout, rival: Seat) {
        let (rules, state) = (self.rules, &mut layout.seats[rival.index()]);
        let holdings = &mut state.holdings;
        holdings.stock = Yields::default();
        for (id, _) in rules.yields() {
            holdings.stock[id] = self.amount(999);
        }
        if rules.economy.research_yield.is_some() {
            holdings.researching = self.maybe(rules.research.len()).map(ResearchId);
        }
        (holdings.granary, holdings.idle_progress) = (self.amount(99), self.amount(99));
        (holdings.focus, holdings.idle_default_off) = (Some(self.tile()), self.dice.chance(50));
        holdings.research = rules.research.iter().map(|_| self.id(2).into()).collect();
        holdings.founded = self.id(99).into();
        for (index, relation) in state.relations.iter_mut().enumerate() {
            relation.met = self.dice.chance(50);
            relation.declined_on = self.dice.chance(50).then_some(layout.turn);
            if ![self.seat, rival].contains(&Seat::from_index(index)) {
                relation.truce_turns = self.id(3).into();
                relation.offer_made = self.dice.chance(30).then(|| self.amount(50));
                relation.offer_received = self.dice.chance(30).then(|| self.amount(50));
            }
        }
    }

    fn job(&mut self) -> Option<Job> {
        let work = *self.dice.pick(&self.rules.works().collect::<Vec<_>>())?;
        let turns_left = 1 + self.id(self.rules.work_turns(work)?.into());
        self.dice.chance(80).then_some(Job::new(work, turns_left))
    }

    fn maybe(&mut self, bound: usize) -> Option<u8> {
        (bound > 0 && self.dice.chance(30)).then(|| self.id(bound))
    }

    fn id(&mut self, bound: usize) -> u8 {
        self.dice.below(bound) as u8
    }

    fn amount(&mut self, bound: usize) -> i32 {
        self.dice.below(bound) as i32
    }

    fn tile(&mut self) -> Tile {
        Tile(self.dice.below(self.grid.area()) as u16)
    }
}

//! A whole world that gives a seat exactly the view that it has. What the fog hides is guessed.

use rakip_engine::rules::{NodeId, TerrainId, UnitKind, UnitKindId};
use rakip_engine::{
    City, Dice, Invalid, KnowledgeParts, Land, Layout, Relation, Seat, Sight, Tile, Unit, UnitId, View,
    World, WorldParts, limits,
};

use crate::baselines::worth;

/// A hidden city takes the best of so many random sites.
const SITE_DRAWS: usize = 6;

pub fn sample(view: &View, dice: &mut Dice) -> Result<World, Invalid> {
    let mut guess = Guess { view, layout: view.layout().clone(), dice };
    guess.terrain();
    for city in &mut guess.layout.cities {
        (city.last_seen, city.garrison) = (None, 0);
        if !view.lives(city.owner) {
            (city.owner, city.capital) = (Seat::NEUTRAL, false);
        }
    }
    for rival in view.seats().filter(|&rival| rival != view.seat() && view.lives(rival)) {
        guess.affairs(rival);
        // Allies share their sight, so none of an ally's pieces is hidden.
        if view.is_rival(view.seat(), rival) {
            guess.cities(rival);
            guess.units(rival);
        }
    }
    guess.world()
}

struct Guess<'a> {
    view: &'a View,
    layout: Layout,
    dice: &'a mut Dice,
}

impl Guess<'_> {
    /// Unseen tiles get terrain and nodes as often as a generated map has them.
    fn terrain(&mut self) {
        let (rules, area, seats) = (self.view.rules(), self.view.grid().area(), self.layout.seats.len());
        for land in self.layout.land.iter_mut().filter(|land| **land == Land::UNKNOWN) {
            let terrain =
                by_share(rules.terrain.iter().map(|terrain| terrain.map_percent), self.dice.below(100));
            *land = Land::bare(TerrainId(terrain.unwrap_or(0)));
            let node = by_share(rules.nodes.iter().map(|node| node.per_seat * seats), self.dice.below(area));
            land.node = node.map(NodeId);
        }
    }

    /// A rival is taken to know and to hold what the seat does.
    fn affairs(&mut self, rival: Seat) {
        let (view, seat) = (self.view, self.view.seat());
        let (ours, state) = (view.relation(seat, rival), &mut self.layout.seats[rival.index()]);
        state.holdings = view.holdings(seat).clone();
        state.holdings.focus = None;
        state.relations = vec![Relation::default(); view.seats().count()];
        let theirs = &mut state.relations[seat.index()];
        (theirs.met, theirs.truce_turns) = (ours.met, ours.truce_turns);
        (theirs.offer_made, theirs.offer_received) = (ours.offer_received, ours.offer_made);
    }

    /// Scores are public, so they tell how many cities a rival has for each of the seat's.
    fn cities(&mut self, rival: Seat) {
        let (view, rules, grid) = (self.view, self.view.rules(), self.view.grid());
        let (own, score) = (view.cities_of(view.seat()), |seat| view.seat_state(seat).score as usize);
        let count = own.clone().count();
        let likely = (count * score(rival) + score(view.seat()) / 2) / score(view.seat()).max(1);
        let population = own.map(|city| city.population).sum::<i32>() / count.max(1) as i32;
        for _ in view.city_count(rival)..likely.min(rules.city.quota.unwrap_or(usize::MAX)).max(1) {
            let cities = &self.layout.cities;
            let apart = |tile| cities.iter().all(|city| grid.distance(city.tile, tile) > rules.city.spacing);
            let fits = |&tile: &Tile| {
                self.hides(tile) && self.layout.land[tile.index()].site.is_none() && apart(tile)
            };
            let sites: Vec<Tile> = grid.tiles().filter(fits).collect();
            let nearest = |seat, tile| {
                cities
                    .iter()
                    .filter(|city| city.owner == seat)
                    .map(|city| grid.distance(city.tile, tile))
                    .min()
            };
            let drawn = (0..SITE_DRAWS).filter_map(|_| self.dice.pick(&sites).copied());
            let site = drawn.min_by_key(|&tile| {
                let remoteness = || -nearest(view.seat(), tile).unwrap_or(0);
                (view.sight()[tile.index()] != Sight::Unseen, nearest(rival, tile).unwrap_or_else(remoteness))
            });
            let Some(site) = site.filter(|_| cities.len() < limits::CITIES) else { return };
            let mut city = City::new(rules, &view.research_effects(view.seat()), rival, site);
            city.capital = !cities.iter().any(|other| other.owner == rival && other.capital);
            city.population = population.max(1);
            self.layout.cities.push(city);
        }
    }

    /// A rival has about as many soldiers as the seat, and at least one for each city. Those unseen are at home.
    fn units(&mut self, rival: Seat) {
        let (view, rules) = (self.view, self.view.rules());
        let kinds =
            rules.units.iter().enumerate().filter(|(_, kind)| kind.fights_on_land() && kind.cost.is_some());
        let kinds = kinds.filter(|(_, kind)| kind.needs_research.is_none());
        let kinds: Vec<_> = kinds.map(|(index, _)| UnitKindId(index as u8)).collect();
        let homes: Vec<_> =
            self.layout.cities.iter().filter(|city| city.owner == rival).map(|city| city.tile).collect();
        let likely = worth::count(view, view.seat(), UnitKind::fights).max(homes.len());
        for _ in worth::count(view, rival, UnitKind::fights)..likely {
            let (Some(&home), Some(&kind)) = (self.dice.pick(&homes), self.dice.pick(&kinds)) else { return };
            let free = |&tile: &Tile| {
                self.hides(tile)
                    && rules
                        .terrain_cost(rules.movement_class(kind), self.layout.land[tile.index()].terrain)
                        .is_some()
                    && self.layout.units.iter().all(|unit| unit.tile != tile)
                    && self.layout.cities.iter().all(|city| city.tile != tile || city.owner == rival)
            };
            let posts: Vec<_> = view.grid().within(home, rules.city.territory).filter(free).collect();
            if let Some(&tile) = self.dice.pick(&posts).filter(|_| self.layout.units.len() < limits::UNITS) {
                let research = view.research_effects(view.seat());
                self.layout.units.push(Unit::new(rules, &research, UnitId(0), rival, kind, tile));
            }
        }
    }

    /// Whether something could stand on `tile` unseen.
    fn hides(&self, tile: Tile) -> bool {
        !self.view.sees(tile) && self.view.rules().is_land(self.layout.land[tile.index()].terrain)
    }

    fn world(mut self) -> Result<World, Invalid> {
        let (view, seat, grid) = (self.view, self.view.seat(), self.view.grid());
        self.layout.derive_territory(view.rules(), grid);
        for tile in grid.tiles() {
            let land = &mut self.layout.land[tile.index()];
            if view.sees(tile) || land.owner == seat {
                land.owner = view.land(tile).owner;
            }
        }
        let mut parts =
            WorldParts { last_ids: vec![0; self.layout.seats.len() + 1], ..WorldParts::default() };
        for unit in &mut self.layout.units {
            let last_id = &mut parts.last_ids[usize::from(unit.owner.0)];
            if unit.owner != seat {
                unit.id = UnitId(*last_id + 1);
            }
            *last_id = unit.id.0.max(*last_id);
        }
        parts.knowledge = view.seats().map(|knower| knowledge(view, knower)).collect();
        (parts.width, parts.height) = (grid.width() as u32, grid.height() as u32);
        (parts.layout, parts.to_move, parts.seed) = (self.layout, seat, self.dice.bits());
        World::from_parts(view.rules().clone(), parts)
    }
}

/// The seat knows what its view holds. A rival is given the whole map, which errs on the safe side.
fn knowledge(view: &View, knower: Seat) -> KnowledgeParts {
    let mut knowledge = KnowledgeParts::default();
    if knower == view.seat() {
        let remembered = view.grid().tiles().filter(|tile| view.sight()[tile.index()] == Sight::Remembered);
        knowledge.sight = view.sight().to_vec();
        knowledge.land = remembered.map(|tile| *view.land(tile)).collect();
        knowledge.cities = view.cities().iter().filter(|city| city.last_seen.is_some()).cloned().collect();
    } else {
        knowledge.sight = vec![Sight::Visible; view.grid().area()];
    }
    knowledge
}

/// The entry into whose share `roll` falls, if any.
fn by_share(shares: impl Iterator<Item = usize>, roll: usize) -> Option<u8> {
    let mut ends = shares.scan(0, |sum, share| {
        *sum += share;
        Some(*sum)
    });
    ends.position(|end| roll < end).map(|index| index as u8)
}

#[cfg(test)]
mod tests {
    use rakip_planner::{Explain, Game, SeatChoice};

    use super::*;
    use crate::{Match, MatchSpec, Planner, Player};

    #[test]
    fn a_sampled_world_gives_the_view_that_it_was_made_from() {
        let game = Game::standard().unwrap();
        let (world, _) = MatchSpec::new(1, vec![SeatChoice::External; 3]).start(&game).unwrap();
        let players = game.opponents.personalities.iter().map(|personality| -> Box<dyn Player> {
            Box::new(Planner::new(
                game.opponents.profile(&personality.name, "hard").unwrap(),
                1,
                Explain::None,
            ))
        });
        let mut running = Match::new(world, players.collect());
        let (mut dice, mut guessed_units) = (Dice::new(1, Seat::NEUTRAL, 0, "test", 0), 0);
        while let Some(turn) = running.step().unwrap() {
            let sampled = sample(&turn.view, &mut dice).unwrap();
            let again = sampled.view(turn.view.seat()).unwrap();
            assert_eq!((again.layout(), again.sight()), (turn.view.layout(), turn.view.sight()));
            guessed_units += sampled.position().units().len() - turn.view.units().len();
        }
        assert!(guessed_units > 0);
    }
}

//! Positions that no match reaches, in which each size is small or near its limit.

use rakip_engine::rules::{BuildingId, Effects, NodeId, TerrainId, UnitKindId};
use rakip_engine::*;
use rakip_planner::Game;

use super::rules::one_of;

/// The seat whose calls are measured.
pub const SEAT: Seat = Seat(1);

/// The sizes that decide what a position costs.
#[derive(Debug, Clone, Copy)]
pub struct BoardSizes {
    pub side: usize,
    pub seats: usize,
    pub own_units: usize,
    pub other_units: usize,
    pub own_cities: usize,
    pub other_cities: usize,
    /// All of the seat's units are of this kind. Without one they are of every kind.
    pub own_kind: Option<u8>,
    /// The pieces stand in the first rows, side by side, and not all over the board.
    pub packed: bool,
    /// Every city has every building, many citizens and a full queue.
    pub grown: bool,
    /// The other seats' units and cities fall at the first blow.
    pub frail: bool,
    pub site_percent: i32,
    pub sea_percent: i32,
    pub fog_percent: i32,
}

impl BoardSizes {
    pub fn draw(dice: &mut Dice) -> Self {
        Self {
            side: one_of(dice, [64, 128, 256]),
            seats: one_of(dice, [2, limits::SEATS]),
            own_units: one_of(dice, [20, 220, 2_000]),
            other_units: one_of(dice, [0, 50, 2_000]),
            own_cities: one_of(dice, [1, 100, 500, 1_000]),
            other_cities: one_of(dice, [0, 20, 1_000]),
            own_kind: dice.chance(60).then(|| dice.below(6) as u8),
            packed: dice.chance(40),
            grown: dice.chance(40),
            frail: dice.chance(40),
            site_percent: one_of(dice, [0, 0, 2, 90]),
            sea_percent: one_of(dice, [0, 0, 45]),
            fog_percent: one_of(dice, [0, 0, 50]),
        }
    }

    /// What [`SEAT`] sees.
    pub fn view(&self, game: &Game, dice: &mut Dice) -> View {
        let grid = game.rules.board(self.side, self.side).expect("the board is within the limits");
        let mut layout = self.layout(&game.rules, &grid, dice);
        let mut sight = vec![Sight::Visible; grid.area()];
        for (land, sight) in layout.land.iter_mut().zip(&mut sight) {
            if land.owner == Seat::NEUTRAL && dice.chance(self.fog_percent) {
                (*land, *sight) = (Land::UNKNOWN, Sight::Unseen);
            }
        }
        View::new(game.rules.clone(), grid, layout, SEAT, sight).expect("the view is coherent")
    }

    /// A match in which every seat sees everything. It holds as many units as each seat's share allows.
    pub fn world(&self, game: &Game, dice: &mut Dice) -> World {
        let grid = game.rules.board(self.side, self.side).expect("the board is within the limits");
        let own_units = self.own_units.min(limits::UNITS / self.seats);
        let mut parts = WorldParts {
            layout: Self { own_units, ..*self }.layout(&game.rules, &grid, dice),
            ..WorldParts::default()
        };
        (parts.width, parts.height, parts.to_move) = (self.side as u32, self.side as u32, SEAT);
        parts.last_ids = vec![limits::UNITS as u64; self.seats + 1];
        let knowledge =
            KnowledgeParts { sight: vec![Sight::Visible; grid.area()], ..KnowledgeParts::default() };
        parts.knowledge = vec![knowledge; self.seats];
        World::from_parts(game.rules.clone(), parts).expect("the world is coherent")
    }

    fn layout(&self, rules: &Rules, grid: &Grid, dice: &mut Dice) -> Layout {
        let mut layout = Layout {
            turn: 50,
            land: grid.tiles().map(|_| self.land(rules, dice)).collect(),
            ..Layout::default()
        };
        let mut seat = SeatState::default();
        seat.holdings.stock = Yields::new(9_000, 9_000, 900_000);
        seat.holdings.research =
            (0..rules.research.len()).map(|n| (n < rules.research.len() / 2).into()).collect();
        layout.seats = vec![seat; self.seats];

        let other_cities = self.other_cities.min(limits::CITIES - self.own_cities);
        let rival = |n: usize| Seat::from_index(1 + n % (self.seats - 1));
        let owners = |own: usize, others: usize| std::iter::repeat_n(SEAT, own).chain((0..others).map(rival));
        let mut tiles: Vec<Tile> = grid.tiles().collect();
        if self.packed {
            tiles.truncate(2 * (self.own_units + self.other_units + self.own_cities + other_cities));
        }
        dice.shuffle(&mut tiles);
        for (owner, tile) in owners(self.own_cities, other_cities).zip(std::iter::from_fn(|| tiles.pop())) {
            layout.cities.push(self.city(rules, owner, tile, dice));
        }
        for (id, (owner, tile)) in owners(self.own_units, self.other_units).zip(tiles).enumerate() {
            let any_kind = dice.below(rules.units.len()) as u8;
            let kind = UnitKindId(self.own_kind.filter(|_| owner == SEAT).unwrap_or(any_kind));
            let mut unit = Unit::new(rules, &Effects::default(), UnitId(id as u64), owner, kind, tile);
            if self.frail && owner != SEAT {
                unit.health = 1;
            }
            layout.units.push(unit);
        }
        let cities = layout.cities.iter().map(|city| (city.tile, city.owner));
        for (tile, owner) in cities.chain(layout.units.iter().map(|unit| (unit.tile, unit.owner))) {
            layout.land[tile.index()] = Land::bare(TerrainId(0));
            layout.land[tile.index()].owner = owner;
        }
        layout.derive_territory(rules, grid);
        if self.grown {
            layout.wonders = (1..rules.buildings.len() as u8).step_by(2).map(BuildingId).collect();
        }
        layout
    }

    fn land(&self, rules: &Rules, dice: &mut Dice) -> Land {
        if dice.chance(self.sea_percent) {
            return Land::bare(TerrainId(2));
        }
        let mut land = Land::bare(TerrainId(dice.chance(20).into()));
        // The first node is nowhere, so whoever looks for it looks everywhere.
        if dice.chance(5) && rules.nodes.len() > 1 {
            land.node = Some(NodeId(1 + dice.below(rules.nodes.len() - 1) as u8));
        }
        if dice.chance(self.site_percent) {
            land.site = Some(one_of(dice, [Site::Ruin, Site::Camp]));
        }
        land
    }

    fn city(&self, rules: &Rules, owner: Seat, tile: Tile, dice: &mut Dice) -> City {
        let mut city = City::new(rules, &Effects::default(), owner, tile);
        if self.grown {
            city.population = 60;
            city.buildings = (0..rules.buildings.len() as u8).map(BuildingId).collect();
            let items: Vec<Item> = rules.items().collect();
            let length = if dice.chance(50) { rules.economy.queue_length } else { 0 };
            city.queue = (0..length).filter_map(|_| dice.pick(&items).copied()).collect();
        }
        if self.frail && owner != SEAT {
            city.health = 0;
        }
        city
    }
}

//! The plain data of a position, and the one check that it passes on the way in.

use std::ops::Range;

use crate::id_set::IdSet;
use crate::limits::{self, RULE_NUMBER, STOCK, STRENGTH};
use crate::rules::{Ability, BuildingId, LengthId, TerrainId};
use crate::{
    City, Grid, Invalid, Land, Relation, Rules, Seat, SeatState, Tile, Unit, UnitId, YieldId, Yields,
};

/// A position as plain data, not yet checked. Units and cities may come in any order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Layout {
    /// The turn, counted from 1.
    pub turn: u16,
    /// The match's length.
    pub length: LengthId,
    /// Every tile, in reading order.
    pub land: Vec<Land>,
    /// Units and bandits.
    pub units: Vec<Unit>,
    /// Cities and villages.
    pub cities: Vec<City>,
    /// The seats, by [`Seat::index`].
    pub seats: Vec<SeatState>,
    /// The wonders that have been finished, by anyone. Public.
    pub wonders: Vec<BuildingId>,
    /// Tells this match from others, so that a planner knows which memory is its own. It may be empty.
    pub match_token: String,
}

/// By whose rules a position came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Ruleset,
    /// Its pieces may stand where the ruleset would not let them.
    Host,
}

impl Layout {
    /// Gives each known, unowned tile to the nearest city that could claim it.
    pub fn derive_territory(&mut self, rules: &Rules, grid: &Grid) {
        let mut claims: Vec<_> = self
            .cities
            .iter()
            .filter(|city| grid.holds(city.tile))
            .map(|city| (city.tile, city.owner))
            .collect();
        claims.sort_unstable();
        for radius in 0..=rules.city.territory {
            for &(centre, owner) in &claims {
                for tile in grid.within(centre, radius) {
                    let free =
                        |land: &&mut Land| land.owner == Seat::NEUTRAL && land.terrain != TerrainId::UNKNOWN;
                    if let Some(land) = self.land.get_mut(tile.index()).filter(free) {
                        land.owner = owner;
                    }
                }
            }
        }
    }

    pub(crate) fn check(&self, rules: &Rules, grid: &Grid, source: Source) -> Result<(), Invalid> {
        let (bytes, most) = (self.match_token.len(), limits::NAME_BYTES);
        Invalid::check(
            bytes <= most,
            "match_token",
            format_args!("has {bytes} bytes, and the limit is {most}"),
        )?;
        count("seats", self.seats.len(), 2, limits::SEATS)?;
        count("units", self.units.len(), 0, limits::UNITS)?;
        count("cities", self.cities.len(), 0, limits::CITIES)?;
        count("terrain", self.land.len(), grid.area(), grid.area())?;
        let length = rules.lengths.get(self.length.index()).ok_or_else(|| Invalid::new("length", UNKNOWN))?;
        Invalid::check_range("turn", self.turn, 1..=length.turns)?;
        count("wonders", self.wonders.len(), 0, rules.buildings.len())?;
        let wonders = self
            .wonders
            .iter()
            .all(|id| rules.buildings.get(id.index()).is_some_and(|building| building.wonder));
        Invalid::check(wonders, "wonders", "lists something that is not a wonder")?;
        let checker =
            Checker { rules, grid, layout: self, land: &self.land, from_host: source == Source::Host };
        checker.lands(0..grid.area())?;
        for (index, seat) in self.seats.iter().enumerate() {
            checker.seat(seat).map_err(|fault| fault.under(format_args!("seats[{index}]")))?;
        }
        let mut city_owner = vec![None; grid.area()];
        for (index, city) in self.cities.iter().enumerate() {
            checker
                .city(city, &mut city_owner)
                .map_err(|fault| fault.under(format_args!("cities[{index}]")))?;
        }
        for (index, unit) in self.units.iter().enumerate() {
            checker.unit(unit, &city_owner).map_err(|fault| fault.under(format_args!("units[{index}]")))?;
        }
        checker.stacks()
    }

    /// Checks what a seat remembers of this layout: `land` on the tiles of `runs`, and `cities` there.
    pub(crate) fn check_memories(
        &self,
        rules: &Rules,
        grid: &Grid,
        land: &[Land],
        runs: &[Range<usize>],
        cities: &[City],
    ) -> Result<(), Invalid> {
        let checker = Checker { rules, grid, layout: self, land, from_host: false };
        for run in runs {
            checker.lands(run.clone())?;
        }
        let mut city_owner = vec![None; if cities.is_empty() { 0 } else { grid.area() }];
        for (index, city) in cities.iter().enumerate() {
            checker
                .city(city, &mut city_owner)
                .map_err(|fault| fault.under(format_args!("cities[{index}]")))?;
        }
        Ok(())
    }

    /// Whether two owners are the same, or on one team.
    #[inline]
    pub(crate) fn same_side(&self, one: Seat, other: Seat) -> bool {
        let team = |seat: Seat| self.seats.get(seat.index()).map_or(0, |state| state.team);
        one == other || team(one) != 0 && team(one) == team(other)
    }

    /// Leaves the units of all but `seat` as it sees them.
    pub(crate) fn hide_foreign_units(&mut self, rules: &Rules, seat: Seat) {
        let mut foreign: Vec<&mut Unit> = self.units.iter_mut().filter(|unit| unit.owner != seat).collect();
        for unit in &mut foreign {
            **unit = unit.seen_from_outside(rules);
        }
        // Where a tile does not tell units apart they are numbered, in an order that gives nothing away.
        if rules.features.shared_tiles {
            foreign.sort_unstable_by_key(|unit| unit.looks());
            for (unit, number) in foreign.into_iter().zip(0..) {
                unit.id = UnitId(number);
            }
        }
    }

    /// Refuses an `owner` that is out of the match, since such a seat has nothing on the board.
    pub(crate) fn check_living(&self, owner: Seat) -> Result<(), Invalid> {
        let out = self.seats.get(owner.index()).is_some_and(|seat| seat.out);
        Invalid::check(!out, "owner", format_args!("seat {owner} is out of the match"))
    }

    /// Refuses two units of one seat that share an id, among the seats for which `named` holds.
    pub(crate) fn check_ids(&self, named: impl Fn(Seat) -> bool) -> Result<(), Invalid> {
        let units = self.units.iter().enumerate().filter(|(_, unit)| named(unit.owner));
        let mut ids: Vec<_> = units.map(|(index, unit)| ((unit.owner, unit.id), index)).collect();
        ids.sort_unstable();
        match ids.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(&[((_, id), first), (_, second)]) => Err(Invalid::new(
                format_args!("units[{second}].id"),
                format_args!("{} is also the id of units[{first}]", id.0),
            )),
            _ => Ok(()),
        }
    }
}

const UNKNOWN: &str = "is not in the ruleset";

fn count(field: &str, found: usize, least: usize, most: usize) -> Result<(), Invalid> {
    let cause = format_args!("has {found} entries; {least} to {most} are allowed");
    Invalid::check((least..=most).contains(&found), field, cause)
}

fn range(field: &str, value: i32, least: i32, most: i32) -> Result<(), Invalid> {
    Invalid::check_range(field, value, least..=most).map(drop)
}

fn stocks(rules: &Rules, yields: Yields) -> Result<(), Invalid> {
    for (id, name) in rules.yields() {
        range(name, yields[id], 0, STOCK)?;
    }
    let mut unknown = YieldId::ALL.into_iter().skip(rules.yields().count());
    Invalid::check(unknown.all(|id| yields[id] == 0), "yields", UNKNOWN)
}

struct Checker<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    layout: &'a Layout,
    land: &'a [Land],
    from_host: bool,
}

impl Checker<'_> {
    fn lands(&self, tiles: Range<usize>) -> Result<(), Invalid> {
        let (terrains, seats) = (self.rules.terrain.len(), self.layout.seats.len());
        for (index, land) in tiles.clone().zip(&self.land[tiles]) {
            // Most tiles are bare, and need no more than this.
            let is_bare = land.node.is_none() & land.improvement.is_none() & !land.road & !land.polluted;
            let is_known = (land.terrain.index() < terrains) & (usize::from(land.owner.0) <= seats);
            let is_unseen =
                (land.terrain == TerrainId::UNKNOWN) & (land.owner == Seat::NEUTRAL) & land.site.is_none();
            if !(is_bare & (is_known | is_unseen)) {
                self.land(Tile(index as u16), land)?;
            }
        }
        Ok(())
    }

    fn land(&self, tile: Tile, land: &Land) -> Result<(), Invalid> {
        let (field, cause) = if land.terrain.index() >= self.rules.terrain.len() && *land != Land::UNKNOWN {
            ("terrain", "has no known terrain, so it cannot have a node, a ruin, a camp or an owner")
        } else if land.node.is_some_and(|node| node.index() >= self.rules.nodes.len()) {
            ("nodes", "has a node that is not in the ruleset")
        } else if land.improvement.is_some_and(|id| id.index() >= self.rules.improvements.len()) {
            ("improvements", "has an improvement that is not in the ruleset")
        } else if land.road && self.rules.roads.is_none() {
            ("roads", "has a road, and the ruleset has none")
        } else if land.polluted && self.rules.pollution.is_none() {
            ("pollution", "is polluted, and the ruleset has no pollution")
        } else if usize::from(land.owner.0) > self.layout.seats.len() {
            ("owner", "belongs to a seat that is not in the match")
        } else {
            return Ok(());
        };
        Err(Invalid::new(field, format_args!("the tile at {:?} {cause}", self.grid.xy(tile))))
    }

    fn seat(&self, seat: &SeatState) -> Result<(), Invalid> {
        let holdings = &seat.holdings;
        range("score", seat.score, 0, STOCK)?;
        stocks(self.rules, seat.start_bonus).map_err(|fault| fault.under("start_bonus"))?;
        stocks(self.rules, holdings.stock)?;
        range("team", seat.team.into(), 0, limits::SEATS as i32)?;
        if let Some(node) = holdings.researching {
            Invalid::check(node.index() < self.rules.research.len(), "researching", UNKNOWN)?;
            let cause = "is set, and this ruleset builds research in its cities";
            Invalid::check(self.rules.economy.research_yield.is_some(), "researching", cause)?;
        }
        range("granary", holdings.granary, 0, STOCK)?;
        range("idle_progress", holdings.idle_progress, 0, STOCK)?;
        Invalid::check(holdings.focus.is_none_or(|tile| self.grid.holds(tile)), "focus", "is off the map")?;
        count("research", holdings.research.len(), 0, self.rules.research.len())?;
        for (node, &level) in self.rules.research.iter().zip(&holdings.research) {
            let most = if node.repeats { RULE_NUMBER } else { 1 };
            let cause = format_args!("{:?} is at level {level}, and stops at {most}", node.name);
            Invalid::check(i32::from(level) <= most, "research", cause)?;
        }
        count("relations", seat.relations.len(), 0, self.layout.seats.len())?;
        seat.relations.iter().try_for_each(|relation| self.relation(relation))
    }

    fn relation(&self, relation: &Relation) -> Result<(), Invalid> {
        range("truce_turns", relation.truce_turns.into(), 0, RULE_NUMBER)?;
        range("offer_made", relation.offer_made.unwrap_or(0), 0, STOCK)?;
        range("offer_received", relation.offer_received.unwrap_or(0), 0, STOCK)?;
        range("declined_on", relation.declined_on.unwrap_or(1).into(), 1, self.layout.turn.into())
    }

    fn city(&self, city: &City, city_owner: &mut [Option<Seat>]) -> Result<(), Invalid> {
        self.on_board(city.owner, city.tile)?;
        self.on_terrain(city.tile, |terrain| self.rules.is_land(terrain))?;
        let taken = city_owner[city.tile.index()].replace(city.owner).is_some();
        Invalid::check(!taken, "", format_args!("two cities are at {:?}", self.grid.xy(city.tile)))?;
        range("population", city.population, 1, RULE_NUMBER)?;
        range("max_health", city.max_health, 1, STRENGTH)?;
        range("health", city.health, 0, city.max_health)?;
        range("defence", city.defence, 1, STRENGTH)?;
        range("production", city.production, 0, STRENGTH)?;
        range("garrison", city.garrison, 0, STRENGTH)?;
        range("progress", city.progress, 0, STOCK)?;
        range("food", city.food, 0, STOCK)?;
        range("last_seen", city.last_seen.unwrap_or(1).into(), 1, self.layout.turn.into())?;
        range("taken_from", city.taken_from.unwrap_or_default().0.into(), 0, self.layout.seats.len() as i32)?;
        Invalid::check(city.taken_from != Some(city.owner), "taken_from", "is the city's own owner")?;
        Invalid::check(!city.capital || city.owner != Seat::NEUTRAL, "capital", "is set on a village")?;
        let bare = self.land[city.tile.index()].site.is_none();
        Invalid::check(bare, "", format_args!("a ruin or a camp is at {:?} too", self.grid.xy(city.tile)))?;
        count("buildings", city.buildings.len(), 0, self.rules.buildings.len())?;
        let mut listed = IdSet::default();
        for building in &city.buildings {
            Invalid::check(building.index() < self.rules.buildings.len(), "buildings", UNKNOWN)?;
            Invalid::check(!listed.contains(building.0), "buildings", "lists one building twice")?;
            listed.insert(building.0);
        }
        count("fortifications", city.fortifications.len(), 0, self.rules.buildings.len())?;
        let fortifies = |id: &BuildingId| {
            self.rules
                .buildings
                .get(id.index())
                .is_some_and(|building| !building.defence_against.0.is_empty())
        };
        let cause = "lists a building that has no defence_against";
        Invalid::check(city.fortifications.iter().all(fortifies), "fortifications", cause)?;
        count("queue", city.queue.len(), 0, self.rules.economy.queue_length)?;
        Invalid::check(city.queue.iter().all(|&item| self.rules.has(item)), "queue", UNKNOWN)?;
        count("assigned", city.assigned.len(), 0, limits::TERRITORY.min(city.population as usize))?;
        Invalid::check(city.assigned.iter().all(|&tile| self.grid.holds(tile)), "assigned", "is off the map")
    }

    fn unit(&self, unit: &Unit, city_owner: &[Option<Seat>]) -> Result<(), Invalid> {
        self.on_board(unit.owner, unit.tile)?;
        let kind = self.rules.units.get(unit.kind.index()).ok_or_else(|| Invalid::new("kind", UNKNOWN))?;
        let class = self.rules.movement_class(unit.kind);
        let is_in_port = kind.ship && city_owner[unit.tile.index()].is_some();
        self.on_terrain(unit.tile, |terrain| {
            is_in_port || unit.aboard || self.rules.terrain_cost(class, terrain).is_some()
        })?;
        Invalid::check(!(unit.aboard && kind.ship), "aboard", "is set on a ship")?;
        let at = self.grid.xy(unit.tile);
        let at_home = self.from_host
            || city_owner[unit.tile.index()].is_none_or(|owner| self.layout.same_side(owner, unit.owner));
        Invalid::check(at_home, "owner", format_args!("the city at {at:?} belongs to another seat"))?;
        self.layout.check_living(unit.owner)?;
        range("health", unit.health, 1, if self.from_host { RULE_NUMBER } else { kind.health })?;
        let (least, most) = if kind.can(Ability::Attack) { (1, STRENGTH) } else { (0, 0) };
        range("attack", unit.attack, least, most)?;
        range("defence", unit.defence, 1, STRENGTH)?;
        range("moves_left", unit.moves_left.into(), 0, kind.moves.into())?;
        if let Some(job) = unit.job {
            Invalid::check(kind.can(Ability::Improve), "job", "only a worker has one")?;
            let turns = self.rules.work_turns(job.work).ok_or_else(|| Invalid::new("job.work", UNKNOWN))?;
            range("job.turns_left", job.turns_left.into(), 1, turns.into())?;
        }
        Invalid::check(unit.camp.is_none_or(|tile| self.grid.holds(tile)), "camp", "is off the map")
    }

    /// The units of each tile are on one side, fit the stack and have a berth if they are cargo.
    fn stacks(&self) -> Result<(), Invalid> {
        let (units, size) =
            (&self.layout.units, if self.from_host { limits::STACK } else { self.rules.stacks.size });
        let mut by_tile: Vec<(Tile, u16)> = units.iter().map(|unit| unit.tile).zip(0..).collect();
        by_tile.sort_unstable();
        for stack in by_tile.chunk_by(|one, other| one.0 == other.0) {
            let stack = stack.iter().map(|&(_, index)| (index, &units[usize::from(index)]));
            let mut berths: usize = stack.clone().map(|(_, unit)| self.rules.unit(unit.kind).capacity).sum();
            let mut standing = [0; 2];
            let mut side = None;
            for (index, unit) in stack {
                let at = self.grid.xy(unit.tile);
                let field = format_args!("units[{index}]");
                if unit.aboard {
                    Invalid::check(
                        berths > 0,
                        field,
                        format_args!("is aboard, and no ship at {at:?} has room for it"),
                    )?;
                    berths -= 1;
                } else {
                    let count = &mut standing[usize::from(self.rules.unit(unit.kind).ship)];
                    *count += 1;
                    Invalid::check(size > 1 || *count == 1, field, format_args!("two units are at {at:?}"))?;
                    Invalid::check(
                        *count <= size,
                        field,
                        format_args!("more than {size} units are at {at:?}"),
                    )?;
                }
                let is_friend =
                    self.from_host || self.layout.same_side(*side.get_or_insert(unit.owner), unit.owner);
                Invalid::check(
                    is_friend,
                    field,
                    format_args!("seats that are no allies share the tile at {at:?}"),
                )?;
            }
        }
        Ok(())
    }

    fn on_board(&self, owner: Seat, tile: Tile) -> Result<(), Invalid> {
        range("owner", owner.0.into(), 0, self.layout.seats.len() as i32)?;
        Invalid::check(self.grid.holds(tile), "", "is off the map")
    }

    fn on_terrain(&self, tile: Tile, bears: impl Fn(TerrainId) -> bool) -> Result<(), Invalid> {
        let terrain = self.land[tile.index()].terrain;
        if bears(terrain) || self.from_host && terrain != TerrainId::UNKNOWN {
            return Ok(());
        }
        let ground =
            self.rules.terrain.get(terrain.index()).map_or("unseen terrain", |terrain| &terrain.name);
        Err(Invalid::new("", format_args!("nothing can stand on the {ground} at {:?}", self.grid.xy(tile))))
    }
}

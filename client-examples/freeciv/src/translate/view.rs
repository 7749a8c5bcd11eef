//! The seat's knowledge as a Rakip view.

use std::collections::BTreeMap;

use rakip_proto::v1;

use super::names::{self, Names};
use super::options::Notes;
use super::ruleset::{MOVE_PARTS, STRENGTH_SCALE, has_building, role, strength};
use crate::game::{Game, Job, Realm, Scene};
use crate::protocol::numbers::{COINAGE_FLAG, NO_TECH, activity, cause, effect, output, relation};
use crate::protocol::state::{City, Unit};

const MOST_SEATS: u32 = 16;
/// Of the units on one tile, a view holds this many.
const MOST_ON_A_TILE: usize = 64;

/// Rakip's seat is the first. Barbarians, players who come later and any beyond the fifteenth share the last.
pub struct Seats {
    by_player: BTreeMap<u8, u32>,
    count: u32,
}

impl Seats {
    pub fn new(game: &Game) -> Self {
        let rivals = game.players.iter().filter(|&(&id, player)| id != game.me && player.barbarian == 0);
        let by_player: BTreeMap<u8, u32> =
            [game.me].into_iter().chain(rivals.map(|(&id, _)| id)).zip(1..MOST_SEATS).collect();
        Self { count: by_player.len() as u32 + 1, by_player }
    }

    pub fn of(&self, player: u8) -> u32 {
        self.by_player.get(&player).copied().unwrap_or(self.count)
    }

    /// The players who have a seat to themselves.
    pub fn rivals(&self) -> impl Iterator<Item = (u8, u32)> {
        self.by_player.iter().map(|(&player, &seat)| (player, seat)).filter(|&(_, seat)| seat > 1)
    }
}

pub fn tile(game: &Game, tile: usize) -> v1::Tile {
    let (x, y) = game.board.on_grid(tile);
    v1::Tile { x: Some(x as i32), y: Some(y as i32) }
}

pub fn view(realm: &Realm<'_>, names: &Names, seats: &Seats, notes: &Notes) -> v1::View {
    let (game, viewer) = (realm.game, Viewer { realm, game: realm.game, names, seats, notes });
    let wonders =
        game.rules.buildings.iter().filter(|it| game.is_wonder_built(it.id) && has_building(game, it));
    let mut view = v1::View {
        seat: 1,
        seat_count: Some(seats.count),
        turn: game.info.turn.max(1) as u32,
        score: game.player().score as i32,
        holdings: Some(viewer.holdings()),
        rivals: seats.rivals().map(|(player, seat)| viewer.rival(player, seat)).collect(),
        units: viewer.units(),
        cities: game.cities.values().filter(|it| game.knows(it.tile)).map(|city| viewer.city(city)).collect(),
        wonders: wonders.map(|wonder| names.building(wonder.id)).collect(),
        ..v1::View::default()
    };
    viewer.add_land(&mut view);
    view
}

struct Viewer<'a> {
    realm: &'a Realm<'a>,
    game: &'a Game,
    names: &'a Names,
    seats: &'a Seats,
    notes: &'a Notes,
}

impl Viewer<'_> {
    fn add_land(&self, view: &mut v1::View) {
        let (game, rules, (width, height)) = (self.game, &self.game.rules, self.game.board.grid_size());
        let [mut terrain, mut sight, mut owner, mut roads] =
            [b'?', b'?', b'.', b'.'].map(|blank| vec![blank; width * height]);
        let place = |tile| {
            let (x, y) = game.board.on_grid(tile);
            y * width + x
        };
        let [irrigation, mines, huts, dirt] = [cause::IRRIGATION, cause::MINE, cause::HUT, cause::POLLUTION]
            .map(|cause| rules.extras_by(cause));
        let built_roads =
            rules.extras_by(cause::ROAD).members().filter(|&id| !names::is_river(rules, id)).collect();
        for at in (0..game.board.area()).filter(|&at| game.knows(at)) {
            let (land, ground) = (game.land(at), &rules.terrain[game.land(at).terrain]);
            terrain[place(at)] = self.names.symbol(game, land) as u8;
            sight[place(at)] = if game.sees(at) { b'v' } else { b'r' };
            if game.is_foreign(at) {
                owner[place(at)] = seat_symbol(self.seats.of(land.owner));
            }
            if !rules.is_walkable(land.terrain) {
                continue;
            }
            if land.extras.meets(built_roads) {
                roads[place(at)] = b'=';
            }
            let improvement = if land.extras.meets(irrigation) && ground.irrigation.result == ground.id {
                Some(names::irrigation(ground.irrigation.gain))
            } else {
                (land.extras.meets(mines) && ground.mining.result == ground.id)
                    .then(|| names::mine(ground.mining.gain))
            };
            let v1::Tile { x, y } = tile(game, at);
            view.improvements.extend(improvement.map(|kind| v1::Improvement { kind, x, y }));
            view.ruins.extend(land.extras.meets(huts).then_some(v1::Tile { x, y }));
            view.pollution.extend(land.extras.meets(dirt).then_some(v1::Tile { x, y }));
        }
        // Rakip's territory is what cities can work. Freeciv's borders may reach further, or be switched off.
        for city in game.own_cities() {
            for at in game.board.around(city.tile, city.radius_squared) {
                if game.knows(at) && !game.is_foreign(at) {
                    owner[place(at)] = b'1';
                }
            }
        }
        for city in game.cities.values().filter(|city| game.knows(city.tile)) {
            owner[place(city.tile)] = seat_symbol(self.seats.of(city.owner));
        }
        let rows = |layer: Vec<u8>| {
            layer.chunks(width.max(1)).map(|row| String::from_utf8_lossy(row).into()).collect()
        };
        (view.terrain, view.sight, view.owner, view.roads) =
            (rows(terrain), rows(sight), rows(owner), rows(roads));
    }

    fn holdings(&self) -> v1::Holdings {
        let (research, techs) = (self.game.research(), &self.game.rules.techs);
        let known = self.realm.techs.members().filter(|&id| id != NO_TECH && techs.get(id).is_some());
        let is_chosen = techs.get(research.current).is_some() && research.open().has(research.current);
        v1::Holdings {
            gold: self.game.player().gold as i32,
            research: known.map(|id| (self.names.tech(id), 1)).collect(),
            researching: if is_chosen { self.names.tech(research.current) } else { String::new() },
            others: [("science".into(), research.bulbs as i32)].into(),
            ..v1::Holdings::default()
        }
    }

    fn rival(&self, player: u8, seat: u32) -> v1::Rival {
        let (game, standing) = (self.game, self.game.relation(player));
        let out = !game.players.get(&player).is_some_and(|it| it.lives);
        let has_a_truce = !out && standing.state == relation::CEASEFIRE;
        v1::Rival {
            seat,
            out,
            score: game.players.get(&player).map_or(0, |it| it.score as i32),
            met: standing.state != relation::UNMET,
            ally: game.is_friend(player),
            at_peace: !out && [relation::PEACE, relation::ARMISTICE].contains(&standing.state),
            truce_turns: if has_a_truce { standing.turns_left.clamp(1, 16) as u32 } else { 0 },
            offer_received: (!out && self.notes.is_offered_a_pact(game, player)).then_some(0),
            declined_on: self.notes.offered_on.get(&player).map(|&turn| turn.max(1) as u32),
            ..v1::Rival::default()
        }
    }

    fn units(&self) -> Vec<v1::Unit> {
        let (game, mut crowds) = (self.game, BTreeMap::new());
        let held = game.cities.values().filter(|city| city.is_held && !game.is_friend(city.owner));
        let hidden = held.filter_map(|city| game.likely_defender(self.realm, city));
        let units = game.units.values().copied().chain(hidden).filter(|unit| {
            let crowd = crowds.entry(unit.tile).or_insert(0);
            *crowd += 1;
            game.sees(unit.tile) && *crowd <= MOST_ON_A_TILE
        });
        units.map(|unit| self.unit(&unit)).collect()
    }

    fn unit(&self, unit: &Unit) -> v1::Unit {
        let (game, rules) = (self.game, &self.game.rules);
        let (kind, v1::Tile { x, y }) = (&rules.units[unit.kind], tile(game, unit.tile));
        let (percent, is_own) = (rules.veteran_percent(kind, unit.veteran), unit.owner == game.me);
        let moves_left = (unit.moves_left * MOVE_PARTS + rules.move_parts() - 1) / rules.move_parts();
        let is_dug_in =
            unit.activity == activity::FORTIFIED || is_own && unit.activity == activity::FORTIFYING;
        v1::Unit {
            id: is_own.then_some(unit.id.into()),
            kind: self.names.unit(unit.kind),
            x,
            y,
            owner: (!is_own).then(|| self.seats.of(unit.owner)),
            health: Some((unit.health.max(1) * STRENGTH_SCALE) as i32),
            attack: Some(strength(kind, kind.attack, percent) as i32),
            defence: Some(strength(kind, kind.defence, percent) as i32),
            moves_left: is_own.then_some(moves_left.min(12 * MOVE_PARTS) as u32),
            moved: is_own && self.notes.moved.contains(&unit.id),
            acted: is_own && unit.moves_left == 0 && kind.attack > 0,
            // In a city every soldier has that cover, and none has it twice.
            fortified: is_dug_in && kind.attack > 0 && !unit.is_carried && game.city_at(unit.tile).is_none(),
            job: self.job(unit).filter(|_| is_own && role(game, kind).0 == "worker"),
            aboard: Some(unit.is_carried && !rules.is_ship(kind.class)),
        }
    }

    fn job(&self, unit: &Unit) -> Option<v1::Job> {
        let (rules, land) = (&self.game.rules, self.game.land(unit.tile));
        let extra = rules.extras.get(unit.works_on).map(|extra| extra.id);
        let job = Job { activity: unit.activity, extra, work: 0, result: *land };
        unit.is_working().then(|| v1::Job { work: names::work(rules, land, &job), turns_left: None })
    }

    fn city(&self, city: &City) -> v1::City {
        let (game, rules, v1::Tile { x, y }) = (self.game, &self.game.rules, tile(self.game, city.tile));
        let soldier = rules.units.iter().find(|kind| kind.attack > 0 && game.can_fortify(kind));
        let walls = soldier.map_or(0, |soldier| game.walls_percent(self.realm, city, soldier));
        let hidden = city.is_held && !game.sees(city.tile);
        let defender =
            hidden.then(|| game.likely_defender(self.realm, city)).flatten().map(|it| &rules.units[it.kind]);
        let seen = v1::City {
            x,
            y,
            owner: Some(self.seats.of(city.owner)),
            capital: self.capital_of(city) && self.seats.of(city.owner) < self.seats.count,
            population: Some(city.size.max(1) as i32),
            defence: Some(((100 + Game::FORTIFIED_PERCENT) * (100 + walls) / 100) as i32),
            health: defender.map(|kind| (kind.health * STRENGTH_SCALE) as i32),
            garrison: defender.map(|kind| strength(kind, kind.defence, 100) as i32),
            ..v1::City::default()
        };
        if city.owner != game.me {
            return seen;
        }
        let stands = |&id: &u8| {
            has_building(game, &rules.buildings[id]) && !rules.buildings[id].flags.has(COINAGE_FLAG)
        };
        let head = self.notes.order_of(self.realm, city).map(|product| self.names.product(product));
        v1::City {
            production: Some(city.surplus[output::SHIELD].max(0) as i32),
            buildings: city.buildings.members().filter(stands).map(|id| self.names.building(id)).collect(),
            progress: if head.is_some() { city.shields as i32 } else { 0 },
            rushed: city.has_bought && head.is_some(),
            queue: head.into_iter().collect(),
            food: city.food as i32,
            assigned: self
                .game
                .worked_tiles(city)
                .into_iter()
                .filter(|&at| {
                    !game.is_foreign(at) && game.board.distance(at, city.tile) <= game.city_radius()
                })
                // The server may tell of a city's loss of a citizen before it tells of the tile.
                .take(city.size as usize)
                .map(|at| tile(game, at))
                .collect(),
            ..seen
        }
    }

    /// The seat may remember an old capital of a rival's beside the new one, and Rakip takes only one.
    fn capital_of(&self, city: &City) -> bool {
        let is_capital = |it: &&City| self.realm.sum(effect::CAPITAL, &Scene::of_city(self.game, it)) > 0;
        let mut cities = self.game.cities.values().filter(|other| other.owner == city.owner);
        is_capital(&city) && cities.find(is_capital).is_some_and(|first| first.id == city.id)
    }
}

fn seat_symbol(seat: u32) -> u8 {
    char::from_digit(seat, MOST_SEATS + 1).unwrap_or('.') as u8
}

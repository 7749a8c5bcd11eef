//! The costliest `ApplyCommands` calls that could be devised under `standard`.
//!
//! The state is one that no match reaches: the largest board, a node on every tile, every city in the hands
//! of seat 1, and 16 viewers who see it all.

use std::error::Error;

use rakip_arena::{Board, MatchSpec};
use rakip_engine::rules::{NodeId, TerrainId, UnitKindId};
use rakip_engine::{
    City, Command, Item, KnowledgeParts, Land, Rules, Seat, Sight, Tile, Unit, UnitId, World, limits,
};
use rakip_planner::{Game, SeatChoice};
use rakip_wire::{v1, write_command, write_state};

type Outcome<T> = Result<T, Box<dyn Error>>;

pub const CASES: [&str; 3] = ["moves", "queues", "tiles"];
const COMMANDS: usize = 32_768;
const QUEUE_ORDERS: usize = 2_048;

pub fn world(game: &Game) -> Outcome<World> {
    let rules = &game.rules;
    let mut spec = MatchSpec::new(1, vec![SeatChoice::External; limits::SEATS]);
    spec.board = Board::Sized(256, 256);
    let mut parts = spec.start(game)?.0.to_parts();
    let layout = &mut parts.layout;
    let mut land = Land::bare(layout.land[layout.units[0].tile.index()].terrain);
    let flat = (0..rules.terrain.len() as u8)
        .map(TerrainId)
        .find(|&id| rules.terrain[id.index()].move_cost == Some(1));
    (land.terrain, land.owner) = (flat.unwrap_or(land.terrain), Seat(1));
    layout.land.fill(land);
    let Item::Unit(scout) = rules.find_item("scout")? else { return Err("a scout is a unit".into()) };
    let none = Default::default();
    // Seat 1 is left room to queue more.
    let owner = |n: u16| if n < 200 { Seat(1) } else { Seat((n % 16 + 2) as u8 % 17) };
    let unit = |n: u16| Unit::new(rules, &none, UnitId(n.into()), owner(n), scout, Tile(n * 16));
    layout.units = (0..limits::UNITS as u16).map(unit).collect();
    let research: Vec<_> = rules.items().filter(|item| matches!(item, Item::Research(_))).collect();
    let city = |n: usize| {
        let mut city = City::new(rules, &none, Seat(1), Tile((n / 32 * 8 * 256 + n % 32 * 8 + 4) as u16));
        city.queue = research.iter().cycle().skip(n).take(rules.economy.queue_length).copied().collect();
        city
    };
    layout.cities = (0..limits::CITIES).map(city).collect();
    // Only the last city has the node that the queued units need.
    let needed = rules.unit(rider(rules)?).needs_node;
    let other = Some(NodeId(u8::from(needed == Some(NodeId(0)))));
    layout.land.iter_mut().for_each(|land| land.node = other);
    layout.land[layout.cities[limits::CITIES - 1].tile.index()].node = needed;
    layout.seats[0].holdings.research.fill(1);
    parts.last_ids.fill(limits::UNITS as u64);
    for knowledge in &mut parts.knowledge {
        *knowledge = KnowledgeParts { sight: vec![Sight::Visible; limits::TILES], ..Default::default() };
    }
    Ok(World::from_parts(rules.clone(), parts)?)
}

fn rider(rules: &Rules) -> Outcome<UnitKindId> {
    let index = rules.units.iter().position(|unit| unit.needs_node.is_some());
    Ok(UnitKindId(index.ok_or("no unit needs a node")? as u8))
}

pub fn request(world: &World, case: &str) -> Outcome<v1::ApplyCommandsRequest> {
    let position = world.position();
    let cities = position.cities().iter().map(|city| city.tile).cycle();
    let steps = |unit: &Unit| {
        let (id, from) = (unit.id, unit.tile.0);
        (1..=unit.moves_left)
            .map(move |step| Command::Move { unit: id, path: vec![Tile(from + u16::from(step))] })
    };
    let mut commands: Vec<_> = match case {
        "moves" => position.units_of(Seat(1)).iter().flat_map(steps).collect(),
        "queues" => {
            let items = vec![Item::Unit(rider(position.rules())?); position.rules().economy.queue_length];
            vec![Command::SetQueue { city: position.cities()[0].tile, items }; QUEUE_ORDERS]
        }
        "tiles" => {
            cities.map(|city| Command::AssignTiles { city, tiles: Vec::new() }).take(COMMANDS - 1).collect()
        }
        _ => return Err("no such case".into()),
    };
    commands.push(Command::EndTurn);
    Ok(v1::ApplyCommandsRequest {
        state: write_state(world)?.bytes,
        seat: 1,
        step: Some(0),
        commands: commands.iter().map(|command| write_command(position, command, None)).collect(),
        viewers: (1..=limits::SEATS as u32).collect(),
    })
}

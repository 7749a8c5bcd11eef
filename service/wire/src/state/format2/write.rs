//! From the engine's types to the messages of format 2.

use rakip_engine::rules::Work;
use rakip_engine::{
    City, Ending, Holdings, Item, Job, KnowledgeParts, Land, Layout, Outcome, Relation, Seat, SeatState,
    Sight, Site, Unit, WorldParts, YieldId, Yields,
};

use super::messages as stored;

pub(in crate::state) fn store(parts: WorldParts) -> stored::World {
    let WorldParts {
        width,
        height,
        layout,
        knowledge,
        last_ids,
        seed,
        first_revision,
        to_move,
        step,
        outcome,
    } = parts;
    let Layout { turn, length, land, units, cities, seats, wonders, match_token } = layout;
    let mut last_ids = last_ids.into_iter();
    let mut world = stored::World {
        width,
        height,
        turn: turn.into(),
        length: length.0.into(),
        land: Some(lands(&land)),
        units: units.into_iter().map(unit).collect(),
        cities: cities.into_iter().map(|real| city(real, Seat::NEUTRAL)).collect(),
        seats: Vec::new(),
        relations: Vec::new(),
        wonders: wonders.iter().map(|id| id.0).collect(),
        match_token,
        last_bandit_id: last_ids.next().unwrap_or(0),
        seed,
        first_revision,
        to_move: to_move.0.into(),
        step,
        outcome: outcome.map(self::outcome),
    };
    for (index, (state, knowledge)) in seats.into_iter().zip(knowledge).enumerate() {
        add_seat(&mut world, Seat::from_index(index), state, knowledge, last_ids.next().unwrap_or(0));
    }
    world
}

fn add_seat(
    world: &mut stored::World,
    seat: Seat,
    state: SeatState,
    knowledge: KnowledgeParts,
    last_id: u64,
) {
    let SeatState { out, score, start_bonus, team, holdings, relations } = state;
    let Holdings { stock, granary, focus, idle_default_off, idle_progress, research, researching, founded } =
        holdings;
    let KnowledgeParts { sight, land, cities } = knowledge;
    let sight_byte = |sight| match sight {
        Sight::Unseen => 0,
        Sight::Remembered => 1,
        Sight::Visible => 2,
    };
    world.seats.push(stored::SeatState {
        out,
        score,
        start_bonus: Some(yields(start_bonus)),
        stock: Some(yields(stock)),
        granary,
        focus: focus.map(|tile| tile.0.into()),
        idle_default_off,
        idle_progress,
        research: research.into_iter().flat_map(u16::to_le_bytes).collect(),
        founded: founded.into(),
        last_id,
        sight: sight.into_iter().map(sight_byte).collect(),
        remembered: Some(lands(&land)),
        team: team.into(),
        researching: researching.map(|id| id.0.into()),
    });
    world.relations.extend(relations.into_iter().map(|it| relation(it, seat)));
    world.cities.extend(cities.into_iter().map(|memory| city(memory, seat)));
}

fn lands(lands: &[Land]) -> stored::Lands {
    // Naming every field makes a new one fail to compile here.
    let is_worked = |&Land { terrain: _, node: _, site: _, owner: _, improvement, road, polluted }: &Land| {
        improvement.is_some() | road | polluted
    };
    let worked = if lands.iter().any(is_worked) { lands } else { &[] };
    let site = |site| match site {
        None => 0,
        Some(Site::Ruin) => 1,
        Some(Site::Camp) => 2,
    };
    stored::Lands {
        tiles: lands.len() as u32,
        terrain: column(lands, |land| land.terrain.0),
        node: column(lands, |land| land.node.map_or(0, |id| id.0 + 1)),
        site: column(lands, |land| site(land.site)),
        owner: column(lands, |land| land.owner.0),
        improvement: column(worked, |land| land.improvement.map_or(0, |id| id.0 + 1)),
        road: column(worked, |land| land.road.into()),
        polluted: column(worked, |land| land.polluted.into()),
    }
}

/// One that is all zeroes is left out.
fn column(lands: &[Land], byte: impl Fn(&Land) -> u8) -> Vec<u8> {
    let column: Vec<u8> = lands.iter().map(byte).collect();
    if column.iter().any(|&byte| byte != 0) { column } else { Vec::new() }
}

fn unit(unit: Unit) -> stored::Unit {
    let Unit {
        id,
        owner,
        kind,
        tile,
        health,
        attack,
        defence,
        moves_left,
        moved,
        acted,
        fortified,
        camp,
        job,
        aboard,
    } = unit;
    stored::Unit {
        id: id.0,
        owner: owner.0.into(),
        kind: kind.0.into(),
        tile: tile.0.into(),
        health,
        attack,
        defence,
        moves_left: moves_left.into(),
        moved,
        acted,
        fortified,
        camp: camp.map(|tile| tile.0.into()),
        job: job.map(self::job),
        aboard,
    }
}

fn job(Job { work, turns_left }: Job) -> stored::Job {
    let (work, improvement) = match work {
        Work::Clean => (1, 0),
        Work::Road => (2, 0),
        Work::Improve(id) => (3, id.0.into()),
    };
    stored::Job { work, improvement, turns_left: turns_left.into() }
}

fn city(city: City, remembered_by: Seat) -> stored::City {
    let City {
        tile,
        owner,
        capital,
        population,
        health,
        max_health,
        defence,
        production,
        garrison,
        last_seen,
        taken_from,
        buildings,
        queue,
        progress,
        food,
        assigned,
        ordered,
        rushed,
        fortifications,
    } = city;
    let item_bytes = |item| match item {
        Item::Unit(id) => [1, id.0],
        Item::Building(id) => [2, id.0],
        Item::Research(id) => [3, id.0],
    };
    stored::City {
        tile: tile.0.into(),
        owner: owner.0.into(),
        capital,
        population,
        health,
        max_health,
        defence,
        production,
        garrison,
        last_seen: last_seen.map(u32::from),
        taken_from: taken_from.map(|seat| seat.0.into()),
        buildings: buildings.into_iter().map(|id| id.0).collect(),
        queue: queue.into_iter().flat_map(item_bytes).collect(),
        progress,
        food,
        assigned: assigned.into_iter().flat_map(|tile| tile.0.to_le_bytes()).collect(),
        ordered,
        rushed,
        remembered_by: remembered_by.0.into(),
        fortifications: fortifications.into_iter().map(|id| id.0).collect(),
    }
}

fn yields(yields: Yields) -> stored::Yields {
    let [food, production, gold, fourth, fifth, sixth, seventh, eighth] = YieldId::ALL.map(|id| yields[id]);
    stored::Yields { food, production, gold, fourth, fifth, sixth, seventh, eighth }
}

fn relation(relation: Relation, seat: Seat) -> stored::Relation {
    let Relation { met, truce_turns, at_peace, offer_made, offer_received, declined_on } = relation;
    stored::Relation {
        met,
        truce_turns: truce_turns.into(),
        offer_made,
        offer_received,
        declined_on: declined_on.map(u32::from),
        seat: seat.0.into(),
        at_peace,
    }
}

fn outcome(Outcome { winner, ending }: Outcome) -> stored::Outcome {
    let ending = match ending {
        Ending::Score => 1,
        Ending::LastStanding => 2,
        Ending::Unresolved => 3,
    };
    stored::Outcome { winner: winner.map(|seat| seat.0.into()), ending }
}

//! From the bytes of format 2 to the engine's types. The engine then checks what they say.

use prost::Message;
use rakip_engine::rules::{
    BuildingId, ImprovementId, LengthId, NodeId, ResearchId, TerrainId, UnitKindId, Work,
};
use rakip_engine::{
    City, Ending, Holdings, Item, Job, KnowledgeParts, Land, Layout, Outcome, Relation, Seat, SeatState,
    Sight, Site, Tile, Unit, UnitId, WorldParts, Yields, limits,
};

use super::messages::{self as stored, Counts};
use crate::Error;
use crate::state::faults::{damaged, too_new, unreadable};

/// However a world this short is made up, it takes little memory once decoded.
const ALWAYS_LIGHT_BYTES: usize = 32 << 10;

pub(in crate::state) fn decode(plain: &[u8]) -> Result<WorldParts, Error> {
    if plain.len() > ALWAYS_LIGHT_BYTES {
        let Counts { units, cities, seats, relations } = Counts::decode(plain).map_err(damaged)?;
        check_counts(units.len(), cities.len(), seats.len(), relations.len())?;
    }
    let world = stored::World::decode(plain).map_err(damaged)?;
    check_counts(world.units.len(), world.cities.len(), world.seats.len(), world.relations.len())?;
    // Decoding skips unknown fields. To play on without them would lose them for good.
    if world.encoded_len() < plain.len() {
        return Err(too_new("it has fields that this release does not know"));
    }
    parts(world).ok_or_else(unreadable)
}

fn check_counts(units: usize, cities: usize, seats: usize, relations: usize) -> Result<(), Error> {
    let fits = units <= limits::UNITS
        && seats <= limits::SEATS
        && cities <= limits::CITIES * (seats + 1)
        && relations <= seats * seats;
    if fits { Ok(()) } else { Err(unreadable()) }
}

fn parts(world: stored::World) -> Option<WorldParts> {
    let stored::World {
        width,
        height,
        turn,
        length,
        land,
        units,
        cities,
        seats,
        relations,
        wonders,
        match_token,
        last_bandit_id,
        seed,
        first_revision,
        to_move,
        step,
        outcome,
    } = world;
    let layout = Layout {
        turn: narrow(turn)?,
        length: LengthId(narrow(length)?),
        land: lands(land?)?,
        units: units.into_iter().map(unit).collect::<Option<_>>()?,
        cities: Vec::new(),
        seats: Vec::new(),
        wonders: wonders.into_iter().map(BuildingId).collect(),
        match_token,
    };
    let mut parts = WorldParts {
        width,
        height,
        layout,
        knowledge: Vec::new(),
        last_ids: vec![last_bandit_id],
        seed,
        first_revision,
        to_move: Seat(narrow(to_move)?),
        step,
        outcome: if_given(outcome, self::outcome)?,
    };
    for seat in seats {
        add_seat(&mut parts, seat)?;
    }
    for stored in relations {
        let (relation, seat) = relation(stored)?;
        parts.layout.seats.get_mut(usize::from(seat.0.checked_sub(1)?))?.relations.push(relation);
    }
    for stored in cities {
        match city(stored)? {
            (real, Seat::NEUTRAL) => parts.layout.cities.push(real),
            (memory, seat) => parts.knowledge.get_mut(seat.index())?.cities.push(memory),
        }
    }
    Some(parts)
}

fn add_seat(parts: &mut WorldParts, seat: stored::SeatState) -> Option<()> {
    let stored::SeatState {
        out,
        score,
        start_bonus,
        stock,
        granary,
        focus,
        idle_default_off,
        idle_progress,
        research,
        founded,
        last_id,
        sight,
        remembered,
        team,
        researching,
    } = seat;
    let holdings = Holdings {
        stock: yields(stock?),
        granary,
        focus: if_given(focus, narrow)?.map(Tile),
        idle_default_off,
        idle_progress,
        research: pairs(&research)?.map(u16::from_le_bytes).collect(),
        researching: if_given(researching, narrow)?.map(ResearchId),
        founded: narrow(founded)?,
    };
    parts.layout.seats.push(SeatState {
        out,
        score,
        start_bonus: yields(start_bonus?),
        team: narrow(team)?,
        holdings,
        relations: Vec::new(),
    });
    parts.last_ids.push(last_id);
    if sight.iter().copied().fold(0, u8::max) > 2 {
        return None;
    }
    let sight = sight.into_iter().map(|byte| match byte {
        0 => Sight::Unseen,
        1 => Sight::Remembered,
        _ => Sight::Visible,
    });
    parts.knowledge.push(KnowledgeParts {
        sight: sight.collect(),
        land: lands(remembered?)?,
        cities: Vec::new(),
    });
    Some(())
}

fn lands(lands: stored::Lands) -> Option<Vec<Land>> {
    let stored::Lands { tiles, terrain, node, site, owner, improvement, road, polluted } = lands;
    let tiles = tiles as usize;
    if tiles > limits::TILES {
        return None;
    }
    let mut lands = vec![Land::bare(TerrainId(0)); tiles];
    fill(&mut lands, &terrain, u8::MAX, |land, byte| land.terrain = TerrainId(byte))?;
    fill(&mut lands, &node, u8::MAX, |land, byte| land.node = byte.checked_sub(1).map(NodeId))?;
    fill(&mut lands, &site, 2, |land, byte| {
        land.site = [None, Some(Site::Ruin), Some(Site::Camp)][usize::from(byte.min(2))]
    })?;
    fill(&mut lands, &owner, u8::MAX, |land, byte| land.owner = Seat(byte))?;
    fill(&mut lands, &improvement, u8::MAX, |land, byte| {
        land.improvement = byte.checked_sub(1).map(ImprovementId)
    })?;
    fill(&mut lands, &road, 1, |land, byte| land.road = byte == 1)?;
    fill(&mut lands, &polluted, 1, |land, byte| land.polluted = byte == 1)?;
    Some(lands)
}

/// Sets one property of every tile, from a column that is left out or has a byte up to `most` for each.
fn fill(lands: &mut [Land], column: &[u8], most: u8, set: impl Fn(&mut Land, u8)) -> Option<()> {
    if !column.is_empty() && column.len() != lands.len() || column.iter().copied().fold(0, u8::max) > most {
        return None;
    }
    for (land, &byte) in lands.iter_mut().zip(column) {
        set(land, byte);
    }
    Some(())
}

fn unit(unit: stored::Unit) -> Option<Unit> {
    let stored::Unit {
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
    Some(Unit {
        id: UnitId(id),
        owner: Seat(narrow(owner)?),
        kind: UnitKindId(narrow(kind)?),
        tile: Tile(narrow(tile)?),
        health,
        attack,
        defence,
        moves_left: narrow(moves_left)?,
        moved,
        acted,
        fortified,
        aboard,
        camp: if_given(camp, narrow)?.map(Tile),
        job: if_given(job, self::job)?,
    })
}

fn job(stored::Job { work, improvement, turns_left }: stored::Job) -> Option<Job> {
    let work = match work {
        1 => Work::Clean,
        2 => Work::Road,
        3 => Work::Improve(ImprovementId(narrow(improvement)?)),
        _ => return None,
    };
    Some(Job { work, turns_left: narrow(turns_left)? })
}

/// With the seat whose memory it is.
fn city(city: stored::City) -> Option<(City, Seat)> {
    let stored::City {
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
        remembered_by,
        fortifications,
    } = city;
    let item = |[kind, id]: [u8; 2]| match kind {
        1 => Some(Item::Unit(UnitKindId(id))),
        2 => Some(Item::Building(BuildingId(id))),
        3 => Some(Item::Research(ResearchId(id))),
        _ => None,
    };
    let city = City {
        tile: Tile(narrow(tile)?),
        owner: Seat(narrow(owner)?),
        capital,
        population,
        health,
        max_health,
        defence,
        production,
        garrison,
        last_seen: if_given(last_seen, narrow)?,
        taken_from: if_given(taken_from, narrow)?.map(Seat),
        buildings: buildings.into_iter().map(BuildingId).collect(),
        fortifications: fortifications.into_iter().map(BuildingId).collect(),
        queue: pairs(&queue)?.map(item).collect::<Option<_>>()?,
        progress,
        food,
        assigned: pairs(&assigned)?.map(|pair| Tile(u16::from_le_bytes(pair))).collect(),
        ordered,
        rushed,
    };
    Some((city, Seat(narrow(remembered_by)?)))
}

fn yields(yields: stored::Yields) -> Yields {
    let stored::Yields { food, production, gold, fourth, fifth, sixth, seventh, eighth } = yields;
    let amounts = [food, production, gold, fourth, fifth, sixth, seventh, eighth];
    Yields::from_fn(|id| amounts[id.index()])
}

/// With the seat whose relation it is.
fn relation(relation: stored::Relation) -> Option<(Relation, Seat)> {
    let stored::Relation { met, truce_turns, offer_made, offer_received, declined_on, seat, at_peace } =
        relation;
    let (truce_turns, declined_on) = (narrow(truce_turns)?, if_given(declined_on, narrow)?);
    Some((
        Relation { met, truce_turns, at_peace, offer_made, offer_received, declined_on },
        Seat(narrow(seat)?),
    ))
}

fn outcome(stored::Outcome { winner, ending }: stored::Outcome) -> Option<Outcome> {
    let ending = match ending {
        1 => Ending::Score,
        2 => Ending::LastStanding,
        3 => Ending::Unresolved,
        _ => return None,
    };
    Some(Outcome { winner: if_given(winner, narrow)?.map(Seat), ending })
}

fn narrow<T: TryFrom<u32>>(number: u32) -> Option<T> {
    number.try_into().ok()
}

/// Fails only if there is a value, and `read` fails on it.
fn if_given<T, U>(value: Option<T>, read: impl FnOnce(T) -> Option<U>) -> Option<Option<U>> {
    match value {
        Some(value) => read(value).map(Some),
        None => Some(None),
    }
}

fn pairs(bytes: &[u8]) -> Option<impl Iterator<Item = [u8; 2]>> {
    let (pairs, odd) = bytes.as_chunks();
    odd.is_empty().then(|| pairs.iter().copied())
}

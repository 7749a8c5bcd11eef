//! From the types of format 1 to the engine's. A field that the format lacks gets the value that means what its
//! matches did.

use rakip_engine::rules::{
    BuildingId, ImprovementId, LengthId, NodeId, ResearchId, TerrainId, UnitKindId, Work,
};
use rakip_engine::{
    City, Ending, Holdings, Item, Job, KnowledgeParts, Land, Layout, Outcome, Relation, Seat, SeatState,
    Sight, Site, Tile, Unit, UnitId, WorldParts, Yields,
};

use super::types::{self as stored, REVISION, all};

impl From<stored::WorldParts> for WorldParts {
    fn from(parts: stored::WorldParts) -> Self {
        let stored::WorldParts { width, height, layout, knowledge, last_ids, seed, to_move, step, outcome } =
            parts;
        Self {
            width,
            height,
            layout: layout.into(),
            knowledge: all(knowledge),
            last_ids,
            seed,
            to_move: Seat(to_move),
            step,
            outcome: outcome.map(Into::into),
            first_revision: REVISION,
        }
    }
}

impl From<stored::Layout> for Layout {
    fn from(layout: stored::Layout) -> Self {
        let stored::Layout { turn, length, land, units, cities, seats, wonders } = layout;
        Self {
            turn,
            length: LengthId(length),
            land: all(land),
            units: all(units),
            cities: all(cities),
            seats: all(seats),
            wonders: wonders.into_iter().map(BuildingId).collect(),
            match_token: String::new(),
        }
    }
}

impl From<stored::KnowledgeParts> for KnowledgeParts {
    fn from(parts: stored::KnowledgeParts) -> Self {
        let stored::KnowledgeParts { sight, land, cities } = parts;
        Self { sight: all(sight), land: all(land), cities: all(cities) }
    }
}

impl From<stored::Land> for Land {
    fn from(land: stored::Land) -> Self {
        let stored::Land { terrain, node, site, owner, improvement, road, polluted } = land;
        Self {
            terrain: TerrainId(terrain),
            node: node.map(NodeId),
            site: site.map(Into::into),
            owner: Seat(owner),
            improvement: improvement.map(ImprovementId),
            road,
            polluted,
        }
    }
}

impl From<stored::Unit> for Unit {
    fn from(unit: stored::Unit) -> Self {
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
        } = unit;
        Self {
            id: UnitId(id),
            owner: Seat(owner),
            kind: UnitKindId(kind),
            tile: Tile(tile),
            health,
            attack,
            defence,
            moves_left,
            moved,
            acted,
            fortified,
            camp: camp.map(Tile),
            job: job.map(Into::into),
            aboard: false,
        }
    }
}

impl From<stored::Job> for Job {
    fn from(job: stored::Job) -> Self {
        let stored::Job { work, turns_left } = job;
        Self { work: work.into(), turns_left }
    }
}

impl From<stored::City> for City {
    fn from(city: stored::City) -> Self {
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
        } = city;
        Self {
            tile: Tile(tile),
            owner: Seat(owner),
            capital,
            population,
            health,
            max_health,
            defence,
            production,
            garrison,
            last_seen,
            taken_from: taken_from.map(Seat),
            buildings: buildings.into_iter().map(BuildingId).collect(),
            fortifications: Vec::new(),
            queue: all(queue),
            progress,
            food,
            assigned: assigned.into_iter().map(Tile).collect(),
            ordered,
            rushed,
        }
    }
}

impl From<stored::SeatState> for SeatState {
    fn from(state: stored::SeatState) -> Self {
        let stored::SeatState { out, score, start_bonus, holdings, relations } = state;
        Self {
            out,
            score,
            start_bonus: start_bonus.into(),
            team: 0,
            holdings: holdings.into(),
            relations: all(relations),
        }
    }
}

impl From<stored::Holdings> for Holdings {
    fn from(holdings: stored::Holdings) -> Self {
        let stored::Holdings { stock, granary, focus, idle_default_off, idle_progress, research, founded } =
            holdings;
        Self {
            stock: stock.into(),
            granary,
            focus: focus.map(Tile),
            idle_default_off,
            idle_progress,
            research,
            researching: None,
            founded,
        }
    }
}

impl From<stored::Relation> for Relation {
    fn from(relation: stored::Relation) -> Self {
        let stored::Relation { met, truce_turns, offer_made, offer_received, declined_on } = relation;
        Self { met, truce_turns, at_peace: false, offer_made, offer_received, declined_on }
    }
}

impl From<stored::Outcome> for Outcome {
    fn from(outcome: stored::Outcome) -> Self {
        let stored::Outcome { winner, ending } = outcome;
        Self { winner: winner.map(Seat), ending: ending.into() }
    }
}

impl From<stored::Yields> for Yields {
    fn from(yields: stored::Yields) -> Self {
        let stored::Yields { food, production, gold } = yields;
        Self::new(food, production, gold)
    }
}

impl From<stored::Sight> for Sight {
    fn from(sight: stored::Sight) -> Self {
        match sight {
            stored::Sight::Unseen => Self::Unseen,
            stored::Sight::Remembered => Self::Remembered,
            stored::Sight::Visible => Self::Visible,
        }
    }
}

impl From<stored::Site> for Site {
    fn from(site: stored::Site) -> Self {
        match site {
            stored::Site::Ruin => Self::Ruin,
            stored::Site::Camp => Self::Camp,
        }
    }
}

impl From<stored::Ending> for Ending {
    fn from(ending: stored::Ending) -> Self {
        match ending {
            stored::Ending::Score => Self::Score,
            stored::Ending::LastStanding => Self::LastStanding,
            stored::Ending::Unresolved => Self::Unresolved,
        }
    }
}

impl From<stored::Work> for Work {
    fn from(work: stored::Work) -> Self {
        match work {
            stored::Work::Clean => Self::Clean,
            stored::Work::Road => Self::Road,
            stored::Work::Improve(id) => Self::Improve(ImprovementId(id)),
        }
    }
}

impl From<stored::Item> for Item {
    fn from(item: stored::Item) -> Self {
        match item {
            stored::Item::Unit(id) => Self::Unit(UnitKindId(id)),
            stored::Item::Building(id) => Self::Building(BuildingId(id)),
            stored::Item::Research(id) => Self::Research(ResearchId(id)),
        }
    }
}

//! From the engine's types to those of format 1.
//!
//! Every field is named, so a new one does not compile until it is handled. A match in this format is pinned to rules
//! that are older than the field, so write `field: _` once you are sure that such a match leaves it blank.

use rakip_engine::rules::Work;
use rakip_engine::{
    City, Ending, Holdings, Item, Job, KnowledgeParts, Land, Layout, Outcome, Relation, SeatState, Sight,
    Site, Unit, WorldParts, YieldId, Yields,
};

use super::types::{self as stored, all};

impl From<WorldParts> for stored::WorldParts {
    fn from(parts: WorldParts) -> Self {
        let WorldParts {
            width,
            height,
            layout,
            knowledge,
            last_ids,
            seed,
            to_move,
            step,
            outcome,
            first_revision: _,
        } = parts;
        Self {
            width,
            height,
            layout: layout.into(),
            knowledge: all(knowledge),
            last_ids,
            seed,
            to_move: to_move.0,
            step,
            outcome: outcome.map(Into::into),
        }
    }
}

impl From<Layout> for stored::Layout {
    fn from(layout: Layout) -> Self {
        let Layout { turn, length, land, units, cities, seats, wonders, match_token: _ } = layout;
        Self {
            turn,
            length: length.0,
            land: all(land),
            units: all(units),
            cities: all(cities),
            seats: all(seats),
            wonders: wonders.into_iter().map(|it| it.0).collect(),
        }
    }
}

impl From<KnowledgeParts> for stored::KnowledgeParts {
    fn from(parts: KnowledgeParts) -> Self {
        let KnowledgeParts { sight, land, cities } = parts;
        Self { sight: all(sight), land: all(land), cities: all(cities) }
    }
}

impl From<Land> for stored::Land {
    fn from(land: Land) -> Self {
        let Land { terrain, node, site, owner, improvement, road, polluted } = land;
        Self {
            terrain: terrain.0,
            node: node.map(|it| it.0),
            site: site.map(Into::into),
            owner: owner.0,
            improvement: improvement.map(|it| it.0),
            road,
            polluted,
        }
    }
}

impl From<Unit> for stored::Unit {
    fn from(unit: Unit) -> Self {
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
            aboard: _,
        } = unit;
        Self {
            id: id.0,
            owner: owner.0,
            kind: kind.0,
            tile: tile.0,
            health,
            attack,
            defence,
            moves_left,
            moved,
            acted,
            fortified,
            camp: camp.map(|it| it.0),
            job: job.map(Into::into),
        }
    }
}

impl From<Job> for stored::Job {
    fn from(job: Job) -> Self {
        let Job { work, turns_left } = job;
        Self { work: work.into(), turns_left }
    }
}

impl From<City> for stored::City {
    fn from(city: City) -> Self {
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
            fortifications: _,
        } = city;
        Self {
            tile: tile.0,
            owner: owner.0,
            capital,
            population,
            health,
            max_health,
            defence,
            production,
            garrison,
            last_seen,
            taken_from: taken_from.map(|it| it.0),
            buildings: buildings.into_iter().map(|it| it.0).collect(),
            queue: all(queue),
            progress,
            food,
            assigned: assigned.into_iter().map(|it| it.0).collect(),
            ordered,
            rushed,
        }
    }
}

impl From<SeatState> for stored::SeatState {
    fn from(state: SeatState) -> Self {
        let SeatState { out, score, start_bonus, holdings, relations, team: _ } = state;
        Self {
            out,
            score,
            start_bonus: start_bonus.into(),
            holdings: holdings.into(),
            relations: all(relations),
        }
    }
}

impl From<Holdings> for stored::Holdings {
    fn from(holdings: Holdings) -> Self {
        let Holdings {
            stock,
            granary,
            focus,
            idle_default_off,
            idle_progress,
            research,
            founded,
            researching: _,
        } = holdings;
        Self {
            stock: stock.into(),
            granary,
            focus: focus.map(|it| it.0),
            idle_default_off,
            idle_progress,
            research,
            founded,
        }
    }
}

impl From<Relation> for stored::Relation {
    fn from(relation: Relation) -> Self {
        let Relation { met, truce_turns, offer_made, offer_received, declined_on, at_peace: _ } = relation;
        Self { met, truce_turns, offer_made, offer_received, declined_on }
    }
}

impl From<Outcome> for stored::Outcome {
    fn from(outcome: Outcome) -> Self {
        let Outcome { winner, ending } = outcome;
        Self { winner: winner.map(|it| it.0), ending: ending.into() }
    }
}

impl From<Yields> for stored::Yields {
    fn from(yields: Yields) -> Self {
        let [food, production, gold] = YieldId::BASIC.map(|id| yields[id]);
        Self { food, production, gold }
    }
}

impl From<Sight> for stored::Sight {
    fn from(sight: Sight) -> Self {
        match sight {
            Sight::Unseen => Self::Unseen,
            Sight::Remembered => Self::Remembered,
            Sight::Visible => Self::Visible,
        }
    }
}

impl From<Site> for stored::Site {
    fn from(site: Site) -> Self {
        match site {
            Site::Ruin => Self::Ruin,
            Site::Camp => Self::Camp,
        }
    }
}

impl From<Ending> for stored::Ending {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Score => Self::Score,
            Ending::LastStanding => Self::LastStanding,
            Ending::Unresolved => Self::Unresolved,
        }
    }
}

impl From<Work> for stored::Work {
    fn from(work: Work) -> Self {
        match work {
            Work::Clean => Self::Clean,
            Work::Road => Self::Road,
            Work::Improve(id) => Self::Improve(id.0),
        }
    }
}

impl From<Item> for stored::Item {
    fn from(item: Item) -> Self {
        match item {
            Item::Unit(id) => Self::Unit(id.0),
            Item::Building(id) => Self::Building(id.0),
            Item::Research(id) => Self::Research(id.0),
        }
    }
}

use rakip_engine::rules::Terrain;
use rakip_engine::{City, Item, Land, Seat, Sight, Site, Unit, View, YieldId};
use rakip_proto::v1;

use super::{OWNER_SYMBOLS, SIGHT_SYMBOLS, works};
use crate::board::{other_yields, write_rows, write_tile, write_tiles, write_yields};
use crate::command::write_items;

/// A view as a message. Reading it back gives the same view.
pub fn write_view(view: &View) -> v1::View {
    let (rules, grid, land) = (view.rules(), view.grid(), &view.layout().land);
    let terrain = |land: &Land| {
        rules.terrain.get(land.terrain.index()).map_or(Terrain::UNKNOWN_SYMBOL, |terrain| terrain.symbol)
            as u8
    };
    let own = view.seat_state(view.seat());
    let mut message = v1::View {
        ruleset: rules.name.clone(),
        fingerprint: rules.fingerprint.to_string(),
        seat: view.seat().0.into(),
        turn: view.turn().into(),
        length: view.length().name.clone(),
        seat_count: Some(view.seats().count() as u32),
        terrain: write_rows(grid, land, terrain),
        sight: write_rows(grid, view.sight(), |&sight: &Sight| SIGHT_SYMBOLS[sight as usize].0),
        owner: write_rows(grid, land, |land| OWNER_SYMBOLS[usize::from(land.owner.0)]),
        units: view.units().iter().map(|unit| write_unit(view, unit)).collect(),
        cities: view.cities().iter().map(|city| write_city(view, city)).collect(),
        holdings: Some(write_holdings(view)),
        score: own.score,
        start_bonus: write_yields(rules, own.start_bonus),
        out: own.out,
        team: own.team.into(),
        match_token: view.layout().match_token.clone(),
        rivals: view
            .seats()
            .filter(|&seat| seat != view.seat())
            .map(|seat| write_rival(view, seat))
            .collect(),
        ..Default::default()
    };
    works::write(view, &mut message);
    for (tile, land) in grid.tiles().zip(land) {
        if let Some(node) = land.node {
            let v1::Tile { x, y } = write_tile(grid, tile);
            message.nodes.push(v1::Node { kind: rules.nodes[node.index()].name.clone(), x, y });
        }
        match land.site {
            Some(Site::Ruin) => message.ruins.push(write_tile(grid, tile)),
            Some(Site::Camp) => message.camps.push(write_tile(grid, tile)),
            None => {}
        }
    }
    message
}

fn write_unit(view: &View, unit: &Unit) -> v1::Unit {
    let own = unit.owner == view.seat();
    let v1::Tile { x, y } = write_tile(view.grid(), unit.tile);
    v1::Unit {
        id: own.then_some(unit.id.0),
        kind: view.kind(unit).name.clone(),
        x,
        y,
        owner: Some(unit.owner.0.into()),
        health: Some(unit.health),
        attack: Some(unit.attack),
        defence: Some(unit.defence),
        moves_left: own.then_some(unit.moves_left.into()),
        moved: unit.moved,
        acted: unit.acted,
        fortified: unit.fortified,
        aboard: unit.aboard.then_some(true),
        job: unit.job.map(|job| v1::Job {
            work: view.rules().work_name(job.work).to_owned(),
            turns_left: Some(job.turns_left.into()),
        }),
    }
}

fn write_city(view: &View, city: &City) -> v1::City {
    let v1::Tile { x, y } = write_tile(view.grid(), city.tile);
    v1::City {
        x,
        y,
        owner: Some(city.owner.0.into()),
        capital: city.capital,
        population: Some(city.population),
        health: Some(city.health),
        max_health: Some(city.max_health),
        defence: Some(city.defence),
        production: Some(city.production),
        garrison: Some(city.garrison),
        last_seen: city.last_seen.map(u32::from),
        buildings: write_items(view.rules(), city.buildings.iter().copied().map(Item::Building)),
        fortifications: write_items(view.rules(), city.fortifications.iter().copied().map(Item::Building)),
        queue: write_items(view.rules(), city.queue.iter().copied()),
        progress: city.progress,
        food: city.food,
        assigned: write_tiles(view.grid(), &city.assigned),
        ordered: city.ordered,
        rushed: city.rushed,
        taken_from: city.taken_from.map(|seat| seat.0.into()),
    }
}

fn write_holdings(view: &View) -> v1::Holdings {
    let holdings = view.holdings(view.seat());
    let known = view.rules().research.iter().zip(&holdings.research).filter(|&(_, &level)| level > 0);
    v1::Holdings {
        food: holdings.stock[YieldId::FOOD],
        production: holdings.stock[YieldId::PRODUCTION],
        gold: holdings.stock[YieldId::GOLD],
        granary: holdings.granary,
        research: known.map(|(node, &level)| (node.name.clone(), level.into())).collect(),
        focus: holdings.focus.map(|tile| write_tile(view.grid(), tile)),
        idle_default: Some(!holdings.idle_default_off),
        idle_progress: holdings.idle_progress,
        founded: Some(holdings.founded.into()),
        others: other_yields(view.rules(), holdings.stock),
        researching: holdings
            .researching
            .map_or("", |node| view.rules().item_name(Item::Research(node)))
            .to_owned(),
    }
}

fn write_rival(view: &View, rival: Seat) -> v1::Rival {
    let (state, relation) = (view.seat_state(rival), view.relation(view.seat(), rival));
    v1::Rival {
        seat: rival.0.into(),
        score: state.score,
        start_bonus: write_yields(view.rules(), state.start_bonus),
        out: state.out,
        met: relation.met,
        truce_turns: relation.truce_turns.into(),
        offer_made: relation.offer_made,
        offer_received: relation.offer_received,
        declined_on: relation.declined_on.map(u32::from),
        team: state.team.into(),
        ally: false,
        at_peace: relation.at_peace,
    }
}

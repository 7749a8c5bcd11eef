//! Large views, made by laying copies of a real match's view side by side.
//!
//! Every copy keeps its owners, so the planning seat's own work grows as fast as the board.

use std::error::Error;

use rakip_arena::{Board, Match, MatchSpec};
use rakip_engine::{Rules, Seat, View, limits};
use rakip_planner::{Explain, Game, MIXED, SeatChoice};
use rakip_proto::v1;
use rakip_wire::write_view;

/// Copies across and down.
pub const SCALES: [(usize, usize); 3] = [(1, 1), (5, 2), (10, 10)];
const MOST_COPIES: usize = 100;
const WIDTH: usize = 25;
/// Even, so that a copy's odd rows stay odd on a hex board.
const HEIGHT: usize = 26;
const UNITS: usize = limits::UNITS / MOST_COPIES;
const CITIES: usize = limits::CITIES / MOST_COPIES;
const MATCHES: usize = 3;
const SEATS: usize = 4;

/// One seat's views on two turns in a row, with no more pieces than the largest scale has room for.
pub struct Moment {
    pub seed: u64,
    pub personality: String,
    pub before: v1::View,
    pub now: v1::View,
}

/// From the middle and the last third of each of a few matches, the view that comes nearest to the limits.
pub fn moments(game: &Game) -> Result<Vec<Moment>, Box<dyn Error>> {
    let mut moments = Vec::new();
    for seed in 1..=MATCHES as u64 {
        let mut spec = MatchSpec::new(seed, vec![SeatChoice::computer(MIXED, "hard"); SEATS]);
        spec.board = Board::Sized(WIDTH, HEIGHT);
        let (_, roster) = spec.start(game)?;
        let mut running = Match::of_planners(game, &spec, Explain::None)?;
        let (mut last, mut pairs) = (vec![None::<View>; SEATS], Vec::new());
        while let Some(played) = running.step()? {
            let before = last[played.before.seat.index()].replace(played.view.clone());
            pairs.extend(before.map(|before| (before, played.view)));
        }
        for third in [1, 2] {
            let usable = |(before, now): &&(View, View)| {
                (now.turn() - 1) * 3 / now.length().turns == third && scales(before) && scales(now)
            };
            let Some((before, now)) = pairs.iter().filter(usable).min_by_key(|(_, now)| misfit(now)) else {
                continue;
            };
            let personality = roster.entries[now.seat().index()].personality.clone();
            moments.push(Moment { seed, personality, before: trimmed(before), now: trimmed(now) });
        }
    }
    if moments.is_empty() { Err("no view of the matches can be scaled".into()) } else { Ok(moments) }
}

/// The seat's own pieces must fit. A quota of cities must be full already, as it will be among the copies.
fn scales(view: &View) -> bool {
    let least = view.rules().city.quota.unwrap_or(1);
    (least..CITIES).contains(&view.cities_of(view.seat()).count()) && view.units_of(view.seat()).len() < UNITS
}

/// A missing piece weighs more than one that can be trimmed away.
fn misfit(view: &View) -> usize {
    let off =
        |found: usize, room: usize| (found.abs_diff(room) + 4 * room.saturating_sub(found)) * 100 / room;
    off(view.units().len(), UNITS) + off(view.cities().len(), CITIES)
}

/// Drops the foreign pieces that there is no room for, neutral ones first.
fn trimmed(view: &View) -> v1::View {
    let mut message = write_view(view);
    let rank = |owner: u32| (owner != u32::from(view.seat().0), owner == u32::from(Seat::NEUTRAL.0));
    message.units.sort_by_key(|unit| rank(unit.owner()));
    message.units.truncate(UNITS);
    message.cities.sort_by_key(|city| rank(city.owner()));
    message.cities.truncate(CITIES);
    for city in &mut message.cities {
        // A tile across the seam of a wrapped board would land in the wrong copy.
        let (x, y) = (city.x(), city.y());
        city.assigned.retain(|tile| (tile.x() - x).abs().max((tile.y() - y).abs()) <= limits::CITY_RADIUS);
    }
    message
}

/// `across` times `down` copies of `base`, with stores and scores to match.
pub fn tiled(rules: &Rules, base: &v1::View, (across, down): (usize, usize)) -> v1::View {
    let copies = across * down;
    let rows = |rows: &[String]| {
        rows.iter().cycle().take(rows.len() * down).map(|row| row.repeat(across)).collect::<Vec<_>>()
    };
    let mut view = base.clone();
    (view.terrain, view.sight) = (rows(&base.terrain), rows(&base.sight));
    (view.owner, view.roads) = (rows(&base.owner), rows(&base.roads));
    let ordinary = |name: &String| !rules.buildings.iter().any(|kind| kind.wonder && kind.name == *name);
    for copy in 1..copies {
        let (right, below) = ((copy % across * WIDTH) as i32, (copy / across * HEIGHT) as i32);
        macro_rules! shifted {
            ($list:expr) => {
                $list.iter().cloned().map(|mut item| {
                    (item.x, item.y) = (Some(item.x() + right), Some(item.y() + below));
                    item
                })
            };
        }
        view.nodes.extend(shifted!(base.nodes));
        view.ruins.extend(shifted!(base.ruins));
        view.camps.extend(shifted!(base.camps));
        view.improvements.extend(shifted!(base.improvements));
        view.pollution.extend(shifted!(base.pollution));
        for mut unit in shifted!(base.units) {
            unit.id = unit.id.map(|id| id + copy as u64 * 10_000);
            view.units.push(unit);
        }
        for mut city in shifted!(base.cities) {
            city.capital = false;
            city.assigned = shifted!(city.assigned).collect();
            city.buildings.retain(ordinary);
            city.queue.retain(ordinary);
            view.cities.push(city);
        }
    }
    let stores = view.holdings.iter_mut().flat_map(|own| [&mut own.food, &mut own.production, &mut own.gold]);
    let scores = view.rivals.iter_mut().map(|rival| &mut rival.score).chain([&mut view.score]);
    stores.chain(scores).for_each(|amount| *amount *= copies as i32);
    view
}

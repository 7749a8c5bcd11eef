//! Soldiers and scouts: strike, heal, defend, march, or explore.

use std::cell::OnceCell;
use std::cmp::Reverse;

use rakip_engine::rules::{Role, UnitKind};
use rakip_engine::{City, Command, Dice, Seat, Sight, Site, Tile, Unit, View, YieldId};

use super::Style;
use crate::baselines::draft::Draft;
use crate::baselines::routes::Routes;
use crate::baselines::{fights, worth};

/// A step towards its goal, in health.
const STEP: i64 = 12;
/// A unit with less of its health than this rests.
const WOUNDED_PERCENT: i32 = 45;
/// A foe so near one of the seat's cities is an intruder.
const INTRUDER_DISTANCE: i32 = 3;
/// Soldiers come so many steps to meet one.
const RECALL_STEPS: i64 = 6;
/// The army waits so many steps from its target until enough soldiers are near.
const RALLY_STEPS: i64 = 4;
/// A unit goes so many steps out of its way for a ruin or a camp.
const DETOUR_STEPS: i64 = 4;

/// Tiles to go to. The routes are worked out only if a unit asks.
struct Goals {
    tiles: Vec<Tile>,
    routes: OnceCell<Routes>,
}

impl Goals {
    fn new(tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self { tiles: tiles.into_iter().collect(), routes: OnceCell::new() }
    }

    /// The routes, if `unit` is at most `steps` from a goal.
    fn within(&self, view: &View, unit: &Unit, steps: i64) -> Option<&Routes> {
        self.tiles.iter().find(|&&tile| i64::from(view.grid().distance(unit.tile, tile)) <= steps)?;
        let routes = self.routes.get_or_init(|| Routes::to(view, self.tiles.iter().copied()));
        (routes.steps(unit.tile)? <= steps).then_some(routes)
    }

    fn any(&self, view: &View, unit: &Unit) -> Option<&Routes> {
        self.within(view, unit, i64::MAX)
    }
}

struct Campaign {
    intruders: Goals,
    target: Goals,
    /// Enough soldiers are near the target to close in.
    gathered: bool,
    ruins: Goals,
    camps: Goals,
    /// Villages that the seat can pay for.
    for_sale: Goals,
    unseen: Goals,
    home: Goals,
}

pub fn command(draft: &mut Draft, style: &Style, dice: &mut Dice) {
    let view = &draft.view;
    let campaign = Campaign::new(view, style);
    let mut units = view.units_of(draft.seat).to_vec();
    units.retain(|unit| view.kind(unit).role != Role::Settler);
    dice.shuffle(&mut units);
    // Those who strike from afar go first, so that melee finishes what they began.
    units.sort_by_key(|unit| Reverse(view.kind(unit).range));
    for unit in &units {
        let stops = draft.stops(unit);
        let fights = draft.view.kind(unit).fights();
        if !(fights && fights::strike(draft, unit, &stops, style.caution_percent, campaign.gathered)) {
            let stop = campaign.best_stop(&draft.view, unit, stops);
            if !draft.walk(unit, stop) {
                draft.give(Command::Fortify { unit: unit.id });
            }
        }
    }
}

impl Campaign {
    fn new(view: &View, style: &Style) -> Self {
        let (seat, grid) = (view.seat(), view.grid());
        let at_home =
            |tile| view.cities_of(seat).any(|city| grid.distance(city.tile, tile) <= INTRUDER_DISTANCE);
        let intruders = fights::foes(view).filter(|foe| foe.owner != Seat::NEUTRAL && at_home(foe.tile));
        let soldiers = || view.units_of(seat).iter().filter(|unit| view.kind(unit).fights());
        let force = style.strike_force.filter(|&force| worth::count(view, seat, UnitKind::fights) >= force);
        let prey = |city: &&City| {
            force.is_some()
                && view.at_war(seat, city.owner)
                && (style.storms_villages || city.owner != Seat::NEUTRAL)
        };
        let march = |city: &&City| soldiers().map(|unit| grid.distance(unit.tile, city.tile)).sum::<i32>();
        let target = view.cities().iter().filter(prey).min_by_key(march).map(|city| city.tile);
        let near = |unit: &&Unit| {
            target.is_some_and(|city| i64::from(grid.distance(unit.tile, city)) <= RALLY_STEPS + 1)
        };
        let sites = |site| Goals::new(grid.tiles().filter(|&tile| view.land(tile).site == Some(site)));
        let gold = i64::from(view.holdings(seat).stock[YieldId::GOLD]);
        let rich =
            view.rules().villages.as_ref().is_some_and(|rules| gold * 5 >= i64::from(rules.annex_gold) * 4);
        Self {
            intruders: Goals::new(intruders.map(|foe| foe.tile)),
            target: Goals::new(target),
            gathered: force.is_some_and(|force| soldiers().filter(near).count() * 4 >= force * 3),
            ruins: sites(Site::Ruin),
            camps: sites(Site::Camp),
            for_sale: Goals::new(view.cities_of(Seat::NEUTRAL).filter(|_| rich).map(|village| village.tile)),
            unseen: Goals::new(grid.tiles().filter(|tile| view.sight()[tile.index()] == Sight::Unseen)),
            home: Goals::new(view.cities_of(seat).map(|city| city.tile)),
        }
    }

    fn best_stop(&self, view: &View, unit: &Unit, stops: Vec<Tile>) -> Tile {
        let kind = view.kind(unit);
        let wounded = unit.health * 100 < kind.health * WOUNDED_PERCENT;
        if wounded && fights::danger(view, unit, unit.tile) == 0 {
            return unit.tile;
        }
        let goal =
            if wounded { self.home.any(view, unit).map(|routes| (routes, 0)) } else { self.goal(view, unit) };
        let cost = |&tile: &Tile| {
            let off = goal.map_or(0, |(routes, gap)| {
                routes.steps(tile).map_or(i32::MAX.into(), |steps| (steps - gap).abs())
            });
            off * STEP + fights::danger(view, unit, tile) / if kind.fights() && !wounded { 5 } else { 1 }
        };
        stops.into_iter().min_by_key(cost).unwrap_or(unit.tile)
    }

    /// Where `unit` heads, and how many steps short of it it stops.
    fn goal(&self, view: &View, unit: &Unit) -> Option<(&Routes, i64)> {
        let kind = view.kind(unit);
        let onto = |routes| (routes, 0);
        let in_range = |routes| (routes, i64::from(kind.range));
        let errand = || {
            let ruin =
                self.ruins.within(view, unit, DETOUR_STEPS * i64::from(fights::steps(view, kind.moves)) / 2);
            ruin.or_else(|| self.for_sale.any(view, unit)).map(onto)
        };
        let roam = || self.unseen.any(view, unit).or_else(|| self.home.any(view, unit)).map(onto);
        if !kind.fights() {
            return errand().or_else(roam);
        }
        let march = |routes| if self.gathered { in_range(routes) } else { (routes, RALLY_STEPS) };
        // The oldest soldier explores while the others guard.
        let oldest = view.units_of(unit.owner).iter().find(|other| view.kind(other).fights());
        let guard = || self.home.any(view, unit).filter(|_| oldest.is_none_or(|oldest| oldest.id != unit.id));
        let defence = self.intruders.within(view, unit, RECALL_STEPS).map(in_range);
        defence
            .or_else(|| self.target.any(view, unit).map(march))
            .or_else(errand)
            .or_else(|| self.camps.within(view, unit, DETOUR_STEPS).map(onto))
            .or_else(|| guard().map(onto))
            .or_else(roam)
    }
}

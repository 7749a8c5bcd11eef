//! What things are worth to a baseline, in hundredths of a point of score, from their effects alone.

use rakip_engine::rules::{Effects, UnitKind};
use rakip_engine::{City, Item, Position, Seat, Sight, Tile, View, YieldId, Yields};

/// What one of each yield comes to in the end.
pub const YIELDS: Yields = Yields::new(11, 18, 7);
/// A store of this size halves the worth of more.
const GLUT: i32 = 60;
/// Income further ahead than this is too uncertain to count.
const FARTHEST_TURNS: i64 = 35;
/// An investment pays nothing while it is being built.
const BUILDING_TURNS: i64 = 6;
/// A citizen's work in a turn.
const CITIZEN_WORK: i64 = 25;
/// One percent of attack or defence, for one soldier.
const STRENGTH_PERCENT: i64 = 5;

pub fn turns_left(position: &Position) -> i64 {
    i64::from(position.length().turns) - i64::from(position.turn())
}

/// The turns for which something that is started now will pay.
pub fn paying_turns(position: &Position) -> i64 {
    (turns_left(position) - BUILDING_TURNS).clamp(0, FARTHEST_TURNS)
}

/// What more of each yield is worth to `seat`: little, if it cannot use what it has.
pub fn yields(position: &Position, seat: Seat) -> Yields {
    let holdings = position.holdings(seat);
    let glut = |worth: i32, spare: i32| worth * GLUT / (GLUT + spare);
    Yields::new(
        glut(YIELDS[YieldId::FOOD], holdings.stock[YieldId::FOOD] + holdings.granary),
        glut(YIELDS[YieldId::PRODUCTION], holdings.stock[YieldId::PRODUCTION]),
        YIELDS[YieldId::GOLD],
    )
}

pub fn count(position: &Position, seat: Seat, wanted: impl Fn(&UnitKind) -> bool) -> usize {
    position.units_of(seat).iter().filter(|unit| wanted(position.kind(unit))).count()
}

/// As [`count`], with the units in the queues.
pub fn count_with_queued(position: &Position, seat: Seat, wanted: impl Fn(&UnitKind) -> bool) -> usize {
    let queued = position.cities_of(seat).flat_map(|city| &city.queue);
    let queued = queued.filter(|item| matches!(**item, Item::Unit(id) if wanted(position.rules().unit(id))));
    queued.count() + count(position, seat, wanted)
}

/// A building or a research node, if `city` made it.
pub fn investment(position: &Position, city: &City, item: Item) -> i64 {
    let (rules, seat) = (position.rules(), city.owner);
    // Points win no conquest match.
    let point = if position.length().conquest { 0 } else { 100 };
    match item {
        Item::Unit(_) => 0,
        Item::Building(id) => {
            let mut effects = rules.buildings[id.index()].effects;
            effects.income = position.building_income(city.tile, id);
            let slots = rules.city.slots.map(|slots| slots + position.city_effects(city).slots);
            let last_slot = slots == Some(city.buildings.len() as i32 + 1);
            let unbuilt = rules.buildings.iter().enumerate();
            let unbuilt =
                unbuilt.filter(|&(index, _)| city.buildings.iter().all(|built| built.index() != index));
            let best_score = unbuilt.map(|(_, building)| building.effects.score).max().unwrap_or(0);
            let forgone = if last_slot { best_score - effects.score } else { 0 };
            in_city(position, city, &effects) + i64::from(effects.score - forgone) * point
        }
        Item::Research(id) => {
            let effects = &rules.research[id.index()].effects;
            let cities: i64 = position.cities_of(seat).map(|city| in_city(position, city, effects)).sum();
            let strength = i64::from(effects.attack_percent + effects.defence_percent) * STRENGTH_PERCENT;
            let army = strength * count(position, seat, UnitKind::fights) as i64 * paying_turns(position)
                / FARTHEST_TURNS;
            cities + army + i64::from(rules.score.research + effects.score) * point
        }
    }
}

fn in_city(position: &Position, city: &City, effects: &Effects) -> i64 {
    let (turns, yields) = (paying_turns(position), yields(position, city.owner));
    // Production stands in for each of the city's yields, which saves working them out.
    let raised = effects.income_percent.weighed(yields) * i64::from(city.production) / 100;
    let mut worth = (effects.income.weighed(yields) + raised) * turns;
    if effects.population_cap > 0 {
        let room = i64::from(position.population_cap(city) - city.population).max(0);
        let citizen = i64::from(position.rules().score.citizen) * 100 + CITIZEN_WORK * turns;
        worth += i64::from(effects.population_cap) * citizen * 3 / (3 + room);
    }
    // The more production lies idle, the more it pays to draw faster.
    let comforts = effects.draw * (YIELDS[YieldId::PRODUCTION] - yields[YieldId::PRODUCTION])
        + effects.slots * 6
        + (effects.city_defence_percent + effects.city_health) / 10;
    worth + i64::from(comforts) * turns
}

/// A kind of soldier's power for its price. Striking from afar costs no health, so it counts for more.
pub fn soldier(kind: &UnitKind, against_cities: bool) -> i64 {
    let bonus = if against_cities { kind.city_attack_percent } else { 0 };
    let attack = i64::from(kind.attack) * i64::from(100 + bonus) * if kind.range > 1 { 3 } else { 2 };
    (attack + i64::from(kind.defence) * 100) * i64::from(kind.health)
        / i64::from(kind.cost.unwrap_or(1).max(1))
}

/// The free land that a city on `tile` would claim; nothing if none can be founded there.
pub fn site(view: &View, tile: Tile) -> Option<i64> {
    view.check_site(view.seat(), tile).ok()?;
    let claimed = view.grid().within(tile, view.rules().city.territory);
    let free = claimed.filter(|&near| view.land(near).owner == Seat::NEUTRAL);
    let each = |near: Tile| match view.sight()[near.index()] {
        Sight::Unseen => CITIZEN_WORK,
        Sight::Remembered | Sight::Visible => view.tile_income(near).weighed(YIELDS),
    };
    Some(free.map(each).sum::<i64>() + 4 * view.tile_income(tile).weighed(YIELDS))
}

//! What a style wants built: defenders, settlers, its army, then whatever pays best.

use rakip_engine::rules::{Role, UnitKind};
use rakip_engine::{City, Dice, Item, Seat, Sight, View};

use super::Style;
use crate::baselines::{cities, fights, worth};

/// Worth for each point of cost. A good building comes to about 80.
const DEFENDER: i64 = 500;
const SETTLER: i64 = 300;
const SCOUT: i64 = 200;
const ATTACKER: i64 = 150;
const GUARD: i64 = 70;
/// A foe so near one of its cities calls for a defender.
const ALARM_DISTANCE: i32 = 4;

pub fn item_worth(view: &View, style: &Style, city: &City, item: Item) -> i64 {
    let worth = match item {
        Item::Unit(id) => {
            urgency(view, style, view.rules().unit(id)) * i64::from(view.cost(city.owner, item).max(1))
        }
        Item::Building(_) | Item::Research(_) => worth::investment(view, city, item),
    };
    if style.whim == 0 || worth == 0 {
        return worth;
    }
    let subject = view.rules().item_index(item) as u64;
    worth * (50 + Dice::new(style.whim, Seat::NEUTRAL, 0, "whim", subject).below(100) as i64) / 100
}

fn urgency(view: &View, style: &Style, kind: &UnitKind) -> i64 {
    let seat = view.seat();
    match kind.role {
        Role::Settler if cities::wants_settler(view, style.most_cities) => SETTLER,
        Role::Scout => {
            let unseen = view.sight().iter().filter(|&&sight| sight == Sight::Unseen).count();
            let none_out = worth::count_with_queued(view, seat, |kind| kind.role == Role::Scout) == 0;
            if none_out && unseen * 2 > view.grid().area() && worth::paying_turns(view) > 0 {
                SCOUT
            } else {
                0
            }
        }
        // A script does not sail, so a warship would be of no use to it.
        _ if kind.fights_on_land() => soldier_urgency(view, style, kind),
        Role::Settler
        | Role::Melee
        | Role::Ranged
        | Role::Siege
        | Role::Support
        | Role::Worker
        | Role::Transport => 0,
    }
}

fn soldier_urgency(view: &View, style: &Style, kind: &UnitKind) -> i64 {
    let seat = view.seat();
    let soldiers = worth::count_with_queued(view, seat, UnitKind::fights);
    let near =
        |tile| view.cities_of(seat).any(|city| view.grid().distance(city.tile, tile) <= ALARM_DISTANCE);
    let foes = fights::foes(view).filter(|foe| foe.owner != Seat::NEUTRAL && near(foe.tile)).count();
    let wanted = view.city_count(seat) * style.soldiers_per_city_percent / 100;
    let attacks = style.strike_force.is_some();
    let need = if soldiers < foes * 3 / 2 {
        DEFENDER
    } else if soldiers >= wanted || worth::paying_turns(view) == 0 {
        return 0;
    } else if attacks {
        ATTACKER
    } else {
        GUARD
    };
    // Only melee takes a city, and only the others wear one down unharmed.
    let melee = worth::count_with_queued(view, seat, |kind| kind.role == Role::Melee);
    let fits = (kind.role == Role::Melee) == (melee * 5 < soldiers * 2 || melee == 0);
    let power = |kind| worth::soldier(kind, attacks && need != DEFENDER);
    let buildable = view.rules().units.iter().filter(|kind| kind.cost.is_some());
    let best = buildable.map(power).max().unwrap_or(1).max(1);
    need * (if fits { 70 } else { 30 } + 30 * power(kind) / best) / 100
}

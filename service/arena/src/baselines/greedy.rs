//! One step ahead: each unit and city takes what gains most now. It has no routes, no army and no memory.

use rakip_engine::rules::Role;
use rakip_engine::{City, Command, Dice, Item, Seat, Sight, Tile, Unit, View};

use super::draft::Draft;
use super::{cities, fights, research, worth};
use crate::{Decided, Player, PlayerError};

const CAUTION_PERCENT: i64 = 20;
/// A step towards the nearest prize, in health.
const STEP: i64 = 12;
/// A step that a settler walks, in a site's worth.
const SETTLER_STEP: i64 = 70;
const SETTLER: i64 = 5_000;
/// The first soldier. Each one more for the same cities and foes is worth less.
const SOLDIER: i64 = 900;

pub struct Greedy {
    pub seed: u64,
}

impl Player for Greedy {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut dice = Dice::new(self.seed, view.seat(), view.turn(), "greedy baseline", 0);
        let mut draft = Draft::new(view.clone());
        for unit in view.units_of(view.seat()) {
            act(&mut draft, unit, &mut dice);
        }
        cities::fill_queues(&mut draft, item_worth);
        cities::spend_gold(&mut draft, false);
        research::choose_cheapest(&mut draft);
        Ok(Decided::new(draft.end_turn(), Vec::new()))
    }
}

fn act(draft: &mut Draft, unit: &Unit, dice: &mut Dice) {
    let (mut stops, kind) = (draft.stops(unit), draft.view.kind(unit));
    let (role, fighter) = (kind.role, kind.fights());
    if role == Role::Settler && draft.give(Command::FoundCity { unit: unit.id })
        || fighter && fights::strike(draft, unit, &stops, CAUTION_PERCENT, true)
    {
        return;
    }
    let view = &draft.view;
    let prize = if role == Role::Settler { best_site(view, unit) } else { None };
    let prize = prize.or_else(|| nearest_prize(view, unit));
    let hurt = unit.health * 2 < view.kind(unit).health;
    let worth = |&tile: &Tile| {
        let steps = prize.filter(|_| !hurt).map_or(0, |prize| view.grid().distance(tile, prize));
        let risk = fights::danger(view, unit, tile) / if fighter && !hurt { 4 } else { 1 };
        i64::from(hurt && tile == unit.tile) - STEP * i64::from(steps) - risk
    };
    // Ties fall by chance, which also gets a unit around what lies in its way.
    dice.shuffle(&mut stops);
    let best = stops.into_iter().max_by_key(worth).unwrap_or(unit.tile);
    if !draft.walk(unit, best) {
        draft.give(Command::Fortify { unit: unit.id });
    } else if role == Role::Settler {
        draft.give(Command::FoundCity { unit: unit.id });
    }
}

fn best_site(view: &View, settler: &Unit) -> Option<Tile> {
    let walk = |tile| SETTLER_STEP * i64::from(view.grid().distance(settler.tile, tile));
    let sites = view.grid().tiles().filter_map(|tile| Some((worth::site(view, tile)? - walk(tile), tile)));
    sites.max().map(|(_, tile)| tile)
}

/// A soldier goes for foes at home, ruins, camps and foreign cities; whoever has none of those, for unseen land.
fn nearest_prize(view: &View, unit: &Unit) -> Option<Tile> {
    let distance = |&tile: &Tile| view.grid().distance(unit.tile, tile);
    let intruders =
        fights::foes(view).map(|foe| foe.tile).filter(|&tile| view.land(tile).owner == unit.owner);
    let sites = view.grid().tiles().filter(|&tile| view.land(tile).site.is_some());
    let cities =
        view.cities().iter().filter(|city| view.at_war(unit.owner, city.owner)).map(|city| city.tile);
    let unseen = view.grid().tiles().filter(|tile| view.sight()[tile.index()] == Sight::Unseen);
    let prizes = intruders.chain(sites).chain(cities).filter(|_| view.kind(unit).fights());
    prizes.min_by_key(distance).or_else(|| unseen.min_by_key(distance))
}

fn item_worth(view: &View, city: &City, item: Item) -> i64 {
    let Item::Unit(id) = item else { return worth::investment(view, city, item) };
    let (seat, kind) = (view.seat(), view.rules().unit(id));
    match kind.role {
        Role::Settler if cities::wants_settler(view, usize::MAX) => SETTLER,
        role if kind.fights_on_land() && worth::paying_turns(view) > 0 => {
            let foes = fights::foes(view).filter(|foe| foe.owner != Seat::NEUTRAL).count();
            let alike = worth::count_with_queued(view, seat, |kind| kind.role == role);
            let needs = view.city_count(seat) + 2 * foes;
            SOLDIER * needs as i64 / (2 + 3 * alike as i64)
        }
        Role::Scout
        | Role::Transport
        | Role::Settler
        | Role::Melee
        | Role::Ranged
        | Role::Siege
        | Role::Support
        | Role::Worker => 0,
    }
}

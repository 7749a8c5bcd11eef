//! Fills empty queues with the item that gives the most worth for its cost.

mod judge;
mod scoring;

use rakip_engine::rules::Role;
use rakip_engine::{City, Command, Item, Rules, Tile, View};

use super::Desk;
use super::census::Census;
use super::needs::Needs;
use crate::brief::Chance;
use crate::perceive::{Origin, Way};
use crate::{Choice, Reason, ReasonCode, Score, Subject, TermName};
use judge::Judge;

pub(crate) fn fill_queues(desk: &mut Desk<'_>) {
    let (brief, view) = (desk.brief, desk.orders.view());
    let open =
        view.cities_of(brief.seat).filter(|city| city.taken_from.is_none() && !city.ordered && !city.rushed);
    let undefended = |city: &City| {
        let threatened = desk.facts.known_home(city.tile).is_some_and(|home| home.threatened);
        threatened && !city.queue.first().is_some_and(|&head| defends(view.rules(), head))
    };
    let calls =
        open.map(|city| (!undefended(city), city)).filter(|(calm, city)| !calm || is_idle(view, city));
    let mut calls: Vec<(bool, Tile)> = calls.map(|(calm, city)| (calm, city.tile)).collect();
    // Threatened cities get the first claim on the room in the army.
    calls.sort_unstable();
    let (mut site_known, mut census) = (None, None);
    for (calm, tile) in calls {
        let view = desk.orders.view();
        if !brief.work.affords(view.rules().items().count() + 2 * view.cities().len()) {
            break;
        }
        let census = census.get_or_insert_with(|| Census::take(brief, desk.facts, view));
        let needs = Needs::count(brief, desk.facts, view, census);
        census.count_queue(view, tile, -1);
        let site_known = needs.settler_wanted && *site_known.get_or_insert_with(|| knows_a_site(desk));
        if calm || !choose(desk, &needs, tile, site_known, true) {
            choose(desk, &needs, tile, site_known, false);
        }
        census.count_queue(desk.orders.view(), tile, 1);
    }
    let view = desk.orders.view();
    if view.holdings(brief.seat).idle_default_off && view.rules().economy.idle_research.is_some() {
        let reason = Reason::new(ReasonCode::RestoreIdleDefault, Score::default());
        desk.orders.give(Command::SetIdleDefault { on: true }, reason);
    }
}

/// Whether the city got a new queue. One that is building already is only interrupted for its defence.
fn choose(desk: &mut Desk<'_>, needs: &Needs, tile: Tile, site_known: bool, defence: bool) -> bool {
    let (brief, view) = (desk.brief, desk.orders.view());
    let Some(city) = view.city_at(tile).filter(|city| defence || is_idle(view, city)) else { return false };
    let situations = needs.situations(brief, view, city, &desk.facts.home(brief, view, city));
    let may_expand = brief.passes(Chance::Expansion, Subject::City(tile));
    let judge = Judge { brief, orders: &desk.orders, view, city, needs, situations, site_known, defence };
    let (ballot, wanted_settler) = judge.rank(may_expand);
    let winner = match ballot.worthwhile() {
        Some((Choice::Item(item), score)) => Some((item, score.clone(), judge.queue_led_by(item))),
        _ => None,
    };
    let coinage = city.queue.first().copied().filter(|&head| is_coinage(view.rules(), head));
    if wanted_settler {
        desk.orders.dares(brief, Chance::Expansion, Subject::City(tile));
    }
    let opening_scout =
        |item| situations.has(TermName::NeedsScout) && role(brief.start, item) == Some(Role::Scout);
    match winner {
        Some((item, ..)) if coinage == Some(item) => {
            desk.orders.note(ballot, true);
            false
        }
        Some((item, score, items))
            if defence || opening_scout(item) || desk.orders.dares(brief, Chance::Build, Subject::Seat) =>
        {
            let code = if defence { ReasonCode::BuildDefence } else { ReasonCode::Build };
            let reason = Reason::new(code, score).at(tile).about(item);
            desk.orders.carry_out(ballot, Command::SetQueue { city: tile, items }, reason)
        }
        _ => {
            desk.orders.note(ballot, false);
            false
        }
    }
}

/// A city on coinage chooses afresh each turn.
fn is_idle(view: &View, city: &City) -> bool {
    city.queue.first().is_none_or(|&head| is_coinage(view.rules(), head))
}

fn is_coinage(rules: &Rules, item: Item) -> bool {
    matches!(item, Item::Building(id) if rules.buildings[id.index()].coinage_percent.is_some())
}

fn knows_a_site(desk: &mut Desk<'_>) -> bool {
    let (brief, view) = (desk.brief, desk.orders.view());
    let mut distances = desk.routes.from(brief, Origin::Homes, Way::Direct);
    let mut cursor = 0;
    let in_range = std::iter::from_fn(|| distances.next_out(&mut cursor));
    // Unseen land may hold a site, but a settler is not built on hope.
    let mut in_range =
        in_range.take_while(|&(_, steps)| steps <= brief.weights.settle_distance && brief.work.affords(16));
    in_range
        .any(|(tile, steps)| steps > view.rules().city.spacing && view.check_site(brief.seat, tile).is_ok())
}

fn role(view: &View, item: Item) -> Option<Role> {
    match item {
        Item::Unit(kind) => Some(view.rules().unit(kind).role),
        _ => None,
    }
}

fn defends(rules: &Rules, item: Item) -> bool {
    match item {
        Item::Unit(kind) => matches!(rules.unit(kind).role, Role::Melee | Role::Ranged),
        Item::Building(building) => {
            let effects = &rules.buildings[building.index()].effects;
            effects.city_defence_percent > 0 || effects.city_health > 0
        }
        Item::Research(_) => false,
    }
}

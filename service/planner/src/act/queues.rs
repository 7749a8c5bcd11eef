//! Fills empty queues with the item that gives the most worth for its cost.

use rakip_engine::rules::Role;
use rakip_engine::{Catalogue, Command, Item, Tile};

use crate::act::orders::{carry_out, give};
use crate::knowledge::census::Census;
use crate::knowledge::chance::Chance;
use crate::options::builds::{BuildChoice, defends, is_idle, is_settler, unit_kind};
use crate::ranking::Ranking;
use crate::strategy::expansion::knows_a_site;
use crate::strategy::needs::Needs;
use crate::turn::Turn;
use crate::{Choice, Obstacle, Reason, ReasonCode, Score, Skip, Subject, TermName, Topic};

/// A city that is to choose.
struct Chooser<'a> {
    tile: Tile,
    needs: &'a Needs,
    site_known: bool,
}

pub(crate) fn fill_queues(turn: &mut Turn<'_>) {
    let input = turn.input;
    let (mut site_known, mut census) = (None, None);
    for (tile, undefended) in cities_that_choose(turn) {
        if !input.work.affords(turn.now.rules().items().count() + 2 * turn.now.cities().len()) {
            break;
        }
        let census = census.get_or_insert_with(|| Census::take(input, &turn.facts, &turn.now));
        let needs = Needs::count(input, &turn.facts, &turn.now, census);
        let site_known = needs.settler_wanted && *site_known.get_or_insert_with(|| knows_a_site(turn));
        let city = Chooser { tile, needs: &needs, site_known };
        census.count_queue(&turn.now, tile, -1);
        let defended = undefended && queue_defender(turn, &city);
        if !defended {
            queue_best_item(turn, &city);
        }
        census.count_queue(&turn.now, tile, 1);
    }
    if turn.now.holdings(input.seat).idle_default_off && turn.now.rules().economy.idle_research.is_some() {
        give(
            turn,
            Command::SetIdleDefault { on: true },
            Reason::new(ReasonCode::RestoreIdleDefault, Score::default()),
        );
    }
}

/// Each with whether it is threatened and builds no defence. Those come first, for the first claim on the army's room.
fn cities_that_choose(turn: &Turn<'_>) -> Vec<(Tile, bool)> {
    let (now, mut cities) = (&turn.now, Vec::new());
    for city in now.cities_of(now.seat()) {
        let takes_orders = city.taken_from.is_none() && !city.ordered && !city.rushed;
        let builds_defence = city.queue.first().is_some_and(|&head| defends(now.rules(), head));
        let undefended = turn.facts.is_threatened(city.tile) && !builds_defence;
        if takes_orders && (undefended || is_idle(now, city)) {
            cities.push((city.tile, undefended));
        }
    }
    cities.sort_by_key(|&(_, undefended)| !undefended);
    cities
}

/// Puts a defence ahead of whatever the city builds. Says whether it did.
fn queue_defender(turn: &mut Turn<'_>, city: &Chooser<'_>) -> bool {
    let Some(Ranked { ranking, winner, .. }) = rank_items(turn, city, true) else { return false };
    match winner {
        Some(winner) => set_queue(turn, city.tile, ranking, winner, ReasonCode::BuildDefence),
        None => {
            turn.log.note(ranking, false);
            false
        }
    }
}

fn queue_best_item(turn: &mut Turn<'_>, city: &Chooser<'_>) {
    let Some(head) =
        turn.now.city_at(city.tile).filter(|it| is_idle(&turn.now, it)).map(|it| it.queue.first().copied())
    else {
        return;
    };
    let Some(Ranked { ranking, winner, needs_scout }) = rank_items(turn, city, false) else { return };
    let Some(winner) = winner else { return turn.log.note(ranking, false) };
    let is_scout = unit_kind(turn.now.rules(), winner.item).is_some_and(|kind| kind.role == Role::Scout);
    if head == Some(winner.item) {
        // It stays on coinage.
        turn.log.note(ranking, true);
    } else if needs_scout && is_scout || turn.passes_roll(Chance::Build, Subject::Seat) {
        set_queue(turn, city.tile, ranking, winner, ReasonCode::Build);
    } else {
        turn.log.note(ranking, false);
    }
}

struct Ranked {
    ranking: Ranking,
    winner: Option<Winner>,
    needs_scout: bool,
}

struct Winner {
    item: Item,
    score: Score,
    /// The queue that it leads.
    queue: Vec<Item>,
}

/// With `defence`, only what defends the city counts.
fn rank_items(turn: &mut Turn<'_>, chooser: &Chooser<'_>, defence: bool) -> Option<Ranked> {
    let (input, now, subject) = (turn.input, &turn.now, Subject::City(chooser.tile));
    let (city, needs) = (now.city_at(chooser.tile)?, chooser.needs);
    let situations = needs.situations(input, now, city, &turn.facts.of_any_city(input, now, city));
    let choice =
        BuildChoice { input, view: now, city, needs, situations, site_known: chooser.site_known, defence };
    let catalogue = Catalogue::new(now, city);
    let next_on_list = input
        .profile
        .worklists()
        .of(now, city)
        .iter()
        .copied()
        .find(|&item| choice.admit(&catalogue, item).is_ok());
    let may_expand = input.passes(Chance::Expansion, subject);
    let mut ranking = turn.log.ranking(Topic::Build, subject);
    let mut best_skipped = 0;
    for item in now.rules().items() {
        let mut verdict =
            choice.admit(&catalogue, item).and_then(|()| choice.score(item, next_on_list == Some(item)));
        if let Ok(score) = &verdict
            && !may_expand
            && is_settler(now.rules(), item)
        {
            best_skipped = score.total().max(best_skipped);
            verdict = Err(Obstacle::Skipped);
        }
        ranking.weigh(Choice::Item(item), verdict);
    }
    let mut winner = None;
    if let Some((Choice::Item(item), score)) = ranking.worthwhile() {
        winner = Some(Winner { item, score: score.clone(), queue: choice.queue_led_by(item) });
    }
    // The dice cost it something only if the settler would have won.
    if best_skipped > ranking.best().map_or(0, |(_, score)| score.total()) {
        turn.log.note_skip(Skip { subject, knob: Chance::Expansion.knob() });
    }
    Some(Ranked { ranking, winner, needs_scout: situations.has(TermName::NeedsScout) })
}

fn set_queue(turn: &mut Turn<'_>, city: Tile, ranking: Ranking, winner: Winner, code: ReasonCode) -> bool {
    let reason = Reason::new(code, winner.score).at(city).about(winner.item);
    carry_out(turn, ranking, Command::SetQueue { city, items: winner.queue }, reason)
}

//! Chooses the next research, where a yield of its own pays for it.

use std::collections::BTreeMap;

use rakip_engine::rules::ResearchId;
use rakip_engine::{Command, CommandKind, Item};

use crate::act::orders::{self, carry_out};
use crate::knowledge::census::Census;
use crate::knowledge::chance::Chance;
use crate::knowledge::host::menu::Entry;
use crate::knowledge::host::purpose::Purpose;
use crate::options::builds::BuildChoice;
use crate::options::hosted::admit;
use crate::ranking::Ranking;
use crate::strategy::fleet::FleetPlan;
use crate::strategy::needs::Needs;
use crate::turn::Turn;
use crate::value::purchase::{score_at_a_cost, score_for_cost};
use crate::{Actor, Choice, Obstacle, Reason, ReasonCode, Score, Subject, TermName, Topic};

pub(crate) fn choose(turn: &mut Turn<'_>) {
    let (input, rules) = (turn.input, turn.at_start.rules());
    let is_chosen = turn
        .now
        .holdings(input.seat)
        .researching
        .is_some_and(|node| turn.now.check_research(input.seat, node).is_ok());
    let menu = input.menu_for(CommandKind::SetResearch);
    let studies = menu.map_or(&[][..], |menu| menu.with(Actor::Seat, Purpose::Study));
    let has_choice =
        if menu.is_some() { !studies.is_empty() } else { rules.economy.research_yield.is_some() };
    if !has_choice || is_chosen || !input.work.affords(rules.items().count()) {
        return;
    }
    let fleet = FleetPlan::of(turn);
    let now = &turn.now;
    // What a node opens is judged in the largest city, as the one most like those to come.
    let Some(city) = now.cities_of(input.seat).max_by_key(|city| city.population) else { return };
    let needs = Needs::count(input, &turn.facts, now, &Census::take(input, &turn.facts, now), fleet);
    let situations = needs.situations(input, now, city, &turn.facts.of_any_city(input, now, city));
    let choice = BuildChoice {
        input,
        view: now,
        city,
        needs: &needs,
        situations,
        site_known: false,
        on_the_sea: false,
        defence: false,
    };
    // The yield has no other use, so the cheapest of the worthless is better than none.
    let score_of = |item: Item| match choice.score(item, false) {
        Ok(score) if score.total() > 0 => score,
        Ok(_) | Err(_) => Score::default().minus(TermName::Cost, now.cost(input.seat, item)),
    };
    let weigh = |research: ResearchId| {
        choice.admit_research(research)?;
        input.permit(CommandKind::SetResearch, || Command::SetResearch { research })?;
        Ok(score_of(Item::Research(research)))
    };
    let mut ranking = turn.log.ranking(Topic::Research, Subject::Seat);
    if menu.is_some() {
        let by_ruleset = |item| {
            if let Item::Research(research) = item { weigh(research) } else { Err(Obstacle::NotOffered) }
        };
        let toward_goals = steps_toward_goals(turn, studies);
        for entry in studies {
            let for_a_goal =
                entry.preview.item().and_then(|item| toward_goals.get(&item)).copied().unwrap_or(0);
            let verdict = admit(turn, entry).and_then(|()| score_for_cost(turn, entry, by_ruleset));
            let verdict = verdict.map(|score| score.plus(TermName::Payoff, for_a_goal));
            ranking.weigh(Choice::Option(entry.option.id), verdict);
        }
        return start_study(turn, studies, ranking);
    }
    for research in (0..rules.research.len() as u8).map(ResearchId) {
        ranking.weigh(Choice::Item(Item::Research(research)), weigh(research));
    }
    let Some((Choice::Item(item @ Item::Research(research)), score)) = ranking.best() else {
        return turn.log.note(ranking, false);
    };
    let reason = Reason::new(ReasonCode::Research, score.clone()).about(item);
    if turn.passes_roll(Chance::Build, Subject::Seat) {
        carry_out(turn, ranking, Command::SetResearch { research }, reason);
    } else {
        turn.log.note(ranking, false);
    }
}

/// Research that a host lists as blocked is a goal. Its worth is shared among the nodes that lead to it, by their costs.
fn steps_toward_goals(turn: &Turn<'_>, studies: &[Entry<'_>]) -> BTreeMap<Item, i64> {
    let (input, now, mut shares) = (turn.input, &turn.now, BTreeMap::new());
    let tree = &now.rules().research;
    for entry in studies.iter().filter(|entry| !entry.is_legal() && input.work.affords(tree.len())) {
        let Some(Item::Research(goal)) = entry.preview.item() else { continue };
        let (mut path, mut next) = (vec![goal], 0);
        while let Some(node) = path.get(next) {
            let missing =
                tree[node.index()].requires.iter().filter(|&&it| now.holdings(input.seat).level(it) == 0);
            path.extend(missing.filter(|node| !path.contains(node)).collect::<Vec<_>>());
            next += 1;
        }
        let cost: i64 = path.iter().map(|&node| i64::from(now.cost(input.seat, Item::Research(node)))).sum();
        let score = score_at_a_cost(turn, entry, cost);
        for node in path {
            let share = shares.entry(Item::Research(node)).or_insert(0);
            *share = score.max(*share);
        }
    }
    shares
}

fn start_study(turn: &mut Turn<'_>, studies: &[Entry<'_>], ranking: Ranking) {
    let best = ranking.best().and_then(|(choice, score)| {
        Some((studies.iter().find(|entry| choice == Choice::Option(entry.option.id))?, score.clone()))
    });
    let Some((entry, score)) = best.filter(|_| turn.passes_roll(Chance::Build, Subject::Seat)) else {
        return turn.log.note(ranking, false);
    };
    let reason = match entry.preview.item() {
        Some(item) => Reason::new(ReasonCode::Research, score).about(item),
        None => Reason::new(ReasonCode::BestOption, score),
    };
    orders::choose(turn, entry, reason, Some(ranking));
}

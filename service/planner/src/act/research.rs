//! Chooses the next research, where a yield of its own pays for it.

use rakip_engine::rules::ResearchId;
use rakip_engine::{Command, CommandKind, Item};

use crate::act::orders::carry_out;
use crate::knowledge::census::Census;
use crate::knowledge::chance::Chance;
use crate::options::builds::BuildChoice;
use crate::strategy::fleet::FleetPlan;
use crate::strategy::needs::Needs;
use crate::turn::Turn;
use crate::{Choice, Reason, ReasonCode, Score, Subject, TermName, Topic};

pub(crate) fn choose(turn: &mut Turn<'_>) {
    let (input, rules) = (turn.input, turn.at_start.rules());
    let is_chosen = turn
        .now
        .holdings(input.seat)
        .researching
        .is_some_and(|node| turn.now.check_research(input.seat, node).is_ok());
    if rules.economy.research_yield.is_none() || is_chosen || !input.work.affords(rules.items().count()) {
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
    let mut ranking = turn.log.ranking(Topic::Research, Subject::Seat);
    for research in (0..rules.research.len() as u8).map(ResearchId) {
        let item = Item::Research(research);
        let verdict = choice
            .admit_research(research)
            .and_then(|()| input.permit(CommandKind::SetResearch, || Command::SetResearch { research }))
            .map(|()| match choice.score(item, false) {
                Ok(score) if score.total() > 0 => score,
                // The yield has no other use, so the cheapest of the worthless is better than none.
                Ok(_) | Err(_) => Score::default().minus(TermName::Cost, now.cost(input.seat, item)),
            });
        ranking.weigh(Choice::Item(item), verdict);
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

//! What an item is worth to one city, for its cost.

use rakip_engine::Item;
use rakip_engine::rules::{Role, UnitKindId};

use super::judge::Judge;
use super::role;
use crate::decide::merit::{self, Appraiser};
use crate::decide::payoff::turns_to_build;
use crate::{Obstacle, Score, TermName};

/// Keeps three digits through the division by cost.
const SCALE: i32 = 1000;
/// However poor the site, a building keeps this share of its score.
const LEAST_LOCATION_PERCENT: i64 = 10;

impl Judge<'_> {
    pub fn score(&self, item: Item, next_on_list: bool) -> Result<Score, Obstacle> {
        let (brief, view, weights) = (self.brief, self.view, self.brief.weights);
        let cost = view.cost(brief.seat, item);
        if let Some(score) = self.score_of_necessity(item) {
            return score;
        }
        let listed = brief.profile.listed_weight(item);
        let score = match listed {
            Some(weight) => Score::of(TermName::Weight, weight).times(TermName::Scale, SCALE),
            None => Appraiser { brief, view, city: self.city, outlook: self.needs.outlook(brief, view) }
                .weigh(item, SCALE),
        };
        if score.total() == 0 {
            return Err(Obstacle::NoWeight);
        }
        let score =
            score.percent(TermName::Worklist, if next_on_list { weights.worklist_percent } else { 100 });
        let multipliers =
            merit::taste(brief.profile, view.rules(), item).into_iter().flat_map(|taste| &taste.when);
        let score = multipliers
            .filter(|&&(situation, _)| self.situations.has(situation))
            .fold(score, |score, &(situation, percent)| score.percent(situation, percent));
        let score = match item {
            Item::Unit(kind) => match view.rules().unit(kind).role {
                Role::Settler => self.while_it_pays_back(score),
                role if role.fights() => self.as_soldier(score, role, kind),
                _ => score,
            },
            // An appraisal has counted the site and the turns left already.
            Item::Building(_) if listed.is_none() => score.percent(TermName::Leaning, weights.civil_percent),
            Item::Research(_) if listed.is_none() => score
                .percent(TermName::ResearchTaste, brief.knobs.research_percent)
                .percent(TermName::Leaning, weights.civil_percent),
            Item::Building(id) => {
                let building = &view.rules().buildings[id.index()];
                let here = || view.building_income(self.city.tile, id).total() * 100 * 100;
                let location =
                    building.nearby.as_ref().and_then(|_| here().checked_div(building.middle_income_centi()));
                let score =
                    score.percent(TermName::Location, location.unwrap_or(100).max(LEAST_LOCATION_PERCENT));
                score.percent(TermName::Leaning, weights.civil_percent)
            }
            Item::Research(_) => self
                .while_it_pays_back(score)
                .percent(TermName::ResearchTaste, brief.knobs.research_percent)
                .percent(TermName::Leaning, weights.civil_percent),
        };
        self.with_foresight(score.divided(TermName::Cost, cost), item)
    }

    /// Coinage and a palace are not weighed against their cost. Each is called for, or it is not.
    fn score_of_necessity(&self, item: Item) -> Option<Result<Score, Obstacle>> {
        let Item::Building(id) = item else { return None };
        let (view, needs) = (self.view, self.needs);
        let building = Some(&view.rules().buildings[id.index()]).filter(|building| !building.stands())?;
        let insolvent = || needs.budget.as_ref().is_some_and(|budget| budget.needs_coinage(view, self.city));
        Some(match building.palace {
            _ if self.brief.profile.listed_weight(item) == Some(0) => Err(Obstacle::NoWeight),
            true if needs.refuge == Some(self.city.tile) => {
                Ok(Score::of(TermName::CapitalExposed, i32::MAX / 2))
            }
            true => Err(Obstacle::CapitalStays),
            false if insolvent() => Ok(Score::of(TermName::Insolvent, i32::MAX)),
            false => Ok(Score::of(TermName::LastResort, 1)),
        })
    }

    /// Gives the tier's share of the score to what the item would bring by the end of the match.
    fn with_foresight(&self, score: Score, item: Item) -> Result<Score, Obstacle> {
        let (brief, view, share) = (self.brief, self.view, self.brief.knobs.foresight_percent);
        if share == 0 {
            return Ok(score);
        }
        let outlook = self.needs.outlook(brief, view);
        let turns = turns_to_build(view, self.city, item);
        if turns > (view.length().turns - view.turn()).into() {
            return Err(Obstacle::TooLate);
        }
        if role(view, item).is_none() && brief.profile.listed_weight(item).is_none() {
            return Ok(score);
        }
        let shaded = |percent: i64| 100 + (percent - 100) * i64::from(share) / 100;
        let (payoff, kind) = (outlook.payoff(brief, view, self.city, item), role(view, item));
        Ok(match payoff.filter(|_| !self.defence) {
            Some(payoff) => {
                let for_cost = payoff * i64::from(brief.weights.payoff_scale)
                    / i64::from(view.cost(brief.seat, item).max(1));
                score
                    .percent(TermName::Foresight, 100 - share)
                    .plus(TermName::Payoff, for_cost.min(i32::MAX.into()) * i64::from(share) / 100)
            }
            None if kind.is_some_and(Role::fights) => {
                let reach = match kind {
                    Some(Role::Ranged) => brief.weights.ranged_percent,
                    Some(Role::Siege) => brief.weights.siege_percent,
                    _ => 100,
                };
                score
                    .percent(TermName::Reach, shaded(reach.into()))
                    .percent(TermName::Payoff, shaded(outlook.use_percent(brief, turns)))
            }
            None => score.percent(TermName::Payoff, shaded(outlook.use_percent(brief, turns))),
        })
    }

    fn as_soldier(&self, score: Score, role: Role, kind: UnitKindId) -> Score {
        let share_percent = self.needs.share_percent(kind);
        let (weights, needs) = (self.brief.weights, self.needs);
        let most = weights.army_need_percent;
        let need = ((needs.soldiers_wanted + 1) * 100 / (needs.soldiers + 1)).clamp(100 * 100 / most, most);
        score
            .percent(TermName::ArmyNeed, need)
            .percent(
                TermName::Captors,
                if role == Role::Melee && needs.short_of_captors { most } else { 100 },
            )
            .percent(
                TermName::Garrison,
                if needs.garrisons_lack(self.view.rules().unit(kind)) { most } else { 100 },
            )
            .percent(TermName::Variety, 100 * 100 / (100 + share_percent * weights.variety_percent / 100))
            .percent(TermName::Leaning, weights.military_percent)
    }

    fn while_it_pays_back(&self, score: Score) -> Score {
        let last = self.view.length().turns;
        score.times(TermName::TurnsLeft, last - self.view.turn()).divided(TermName::LastTurn, last)
    }
}

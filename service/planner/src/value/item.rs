//! What an item is worth to one city, for its cost.

use rakip_engine::Item;
use rakip_engine::rules::{Ability, Role, UnitKindId};

use crate::options::builds::{BuildChoice, is_settler, unit_kind};
use crate::value::final_points::turns_to_build;
use crate::value::unlisted::{UnlistedValue, preference_for};
use crate::{Obstacle, Score, TermName};

/// Keeps three digits through the division by cost.
pub(crate) const SCALE: i32 = 1000;
/// However poor the site, a building keeps this share of its score.
const LEAST_LOCATION_PERCENT: i64 = 10;
/// A settler that would long wait for its citizens keeps this share of its score.
const WAITING_SETTLER_PERCENT: i64 = 2;

impl BuildChoice<'_> {
    pub fn score(&self, item: Item, next_on_list: bool) -> Result<Score, Obstacle> {
        let (input, view, weights) = (self.input, self.view, self.input.weights);
        let cost = view.cost(input.seat, item);
        if let Some(score) = self.score_of_necessity(item) {
            return score;
        }
        let listed = input.profile.listed_weight(item);
        let score = match listed {
            Some(weight) => Score::of(TermName::Weight, weight).times(TermName::Scale, SCALE),
            None => UnlistedValue {
                input,
                view,
                city: self.city,
                needs: self.needs,
                outlook: self.needs.outlook(input, view),
            }
            .weigh(item, SCALE),
        };
        if score.total() == 0 {
            return Err(Obstacle::NoWeight);
        }
        let mut score =
            score.percent(TermName::Worklist, if next_on_list { weights.worklist_percent } else { 100 });
        for &(situation, percent) in
            preference_for(input.profile, view.rules(), item).iter().flat_map(|it| &it.when)
        {
            if self.situations.has(situation) {
                score = score.percent(situation, percent);
            }
        }
        let score = match item {
            Item::Unit(kind) if is_settler(view.rules(), item) => {
                let is_soon = self.will_have_citizens_for(item, view.rules().unit(kind).citizen_cost);
                self.while_it_pays_back(score)
                    .percent(TermName::Wait, if is_soon { 100 } else { WAITING_SETTLER_PERCENT })
            }
            Item::Unit(kind) if view.rules().unit(kind).ship => score.percent(
                TermName::FleetNeed,
                self.needs.fleet_need_percent(input, view.rules().unit(kind)).unwrap_or(100),
            ),
            Item::Unit(kind) if view.rules().unit(kind).fights() => self.as_soldier(score, kind),
            Item::Unit(kind) if view.rules().unit(kind).can(Ability::Improve) => {
                score.percent(TermName::WorkerNeed, self.needs.worker_need_percent(input))
            }
            Item::Unit(_) => score,
            // The value of an unlisted item has counted the site and the turns left already.
            Item::Building(_) if listed.is_none() => score.percent(TermName::Leaning, weights.civil_percent),
            Item::Research(_) if listed.is_none() => score
                .percent(TermName::ResearchTaste, input.knobs.research_percent)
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
                .percent(TermName::ResearchTaste, input.knobs.research_percent)
                .percent(TermName::Leaning, weights.civil_percent),
        };
        let score = self.with_foresight(score.divided(TermName::Cost, cost), item)?;
        let is_drawn = !matches!(item, Item::Research(_)) || view.rules().economy.research_yield.is_none();
        Ok(score.percent(TermName::IdleDraw, if is_drawn { self.used_draw_percent(cost) } else { 100 }))
    }

    /// A city finishes one item in a turn. While the pool piles up, the rest of that turn's draw is lost.
    fn used_draw_percent(&self, cost: i32) -> i64 {
        let (input, view) = (self.input, self.view);
        if input.knobs.prices == 0 || input.knobs.foresight_percent == 0 {
            return 100;
        }
        let (cost, draw) = (i64::from(cost.max(1)), i64::from(view.economy_of(self.city).draw_limit.max(1)));
        let used_percent = cost * 100 / ((cost + draw - 1) / draw * draw);
        100 - (100 - used_percent) * self.needs.outlook(input, view).prices.glut / 100
    }

    /// Coinage and a palace are not weighed against their cost. Each is called for, or it is not.
    fn score_of_necessity(&self, item: Item) -> Option<Result<Score, Obstacle>> {
        let Item::Building(id) = item else { return None };
        let (view, needs) = (self.view, self.needs);
        let building = &view.rules().buildings[id.index()];
        if building.stands() {
            return None;
        }
        let insolvent = || needs.needs_coinage();
        Some(match building.palace {
            _ if self.input.profile.listed_weight(item) == Some(0) => Err(Obstacle::NoWeight),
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
        let (input, view, share) = (self.input, self.view, self.input.knobs.foresight_percent);
        if share == 0 {
            return Ok(score);
        }
        let outlook = self.needs.outlook(input, view);
        let turns = turns_to_build(view, self.city, item);
        if turns > (view.length().turns - view.turn()).into() {
            return Err(Obstacle::TooLate);
        }
        let kind = unit_kind(view.rules(), item);
        if kind.is_none() && input.profile.listed_weight(item).is_none() {
            return Ok(score);
        }
        let shaded = |percent: i64| 100 + (percent - 100) * i64::from(share) / 100;
        if let Some(points) = outlook.final_points(input, view, self.city, item)
            && !self.defence
        {
            let cost_centi = input.scale.yields(view.cost(input.seat, item) * 100).max(1);
            let for_cost =
                points.min(i32::MAX.into()) * i64::from(input.weights.payoff_scale) * 100 / cost_centi;
            let foreseen = for_cost.min(i32::MAX.into()) * i64::from(share) / 100;
            return Ok(score.percent(TermName::Foresight, 100 - share).plus(TermName::Payoff, foreseen));
        }
        let reach = match kind.filter(|kind| !kind.ship).map(|kind| kind.role) {
            Some(Role::Ranged) => input.weights.ranged_percent,
            Some(Role::Siege) => input.weights.siege_percent,
            Some(
                Role::Melee | Role::Scout | Role::Settler | Role::Support | Role::Worker | Role::Transport,
            )
            | None => 100,
        };
        Ok(score
            .percent(TermName::Reach, shaded(reach.into()))
            .percent(TermName::Payoff, shaded(outlook.use_percent(input, turns))))
    }

    fn as_soldier(&self, score: Score, kind: UnitKindId) -> Score {
        let share_percent = self.needs.share_percent(kind);
        let (weights, needs) = (self.input.weights, self.needs);
        let most = weights.army_need_percent;
        let need = ((needs.soldiers_wanted + 1) * 100 / (needs.soldiers + 1)).clamp(100 * 100 / most, most);
        score
            .percent(TermName::ArmyNeed, need)
            .percent(
                TermName::Captors,
                if self.view.rules().unit(kind).can(Ability::Capture) && needs.short_of_captors {
                    most
                } else {
                    100
                },
            )
            .percent(
                TermName::Garrison,
                if needs.garrisons_lack(self.view.rules().unit(kind)) { most } else { 100 },
            )
            .percent(TermName::Variety, 100 * 100 / (100 + share_percent * weights.variety_percent / 100))
            .percent(
                TermName::IdleArmy,
                if needs.has_idle_army() && !self.defence { weights.idle_army_percent } else { 100 },
            )
            .percent(TermName::Speed, if needs.races_for_villages { self.speed_percent(kind) } else { 100 })
            .percent(TermName::Garrison, self.defender_percent(kind))
            .percent(TermName::Counter, self.counter_percent(kind))
            .percent(TermName::Leaning, weights.military_percent)
    }

    fn defender_percent(&self, kind: UnitKindId) -> i32 {
        let kind = self.view.rules().unit(kind);
        if !self.defence && !self.needs.lacks_defenders() {
            return 100;
        }
        let edge = self.input.weights.defender_percent * (kind.defence - kind.attack)
            / (kind.defence + kind.attack).max(1);
        (100 + edge).max(1)
    }

    fn speed_percent(&self, kind: UnitKindId) -> i32 {
        let moves = i32::from(self.view.rules().unit(kind).moves / self.view.rules().move_parts);
        100 + (moves - 1).max(0) * self.input.weights.village_speed_percent
    }

    /// How the bonuses between classes favour `kind` against the enemies that the seat knows of.
    fn counter_percent(&self, kind: UnitKindId) -> i32 {
        let (rules, weights) = (self.view.rules(), self.input.weights);
        let bonus = |own: UnitKindId, other: UnitKindId| {
            let against = rules.unit(other).class;
            rules.class_of(own).map_or(0, |class| {
                class.attack_percent.against(against) + class.defence_percent.against(against)
            })
        };
        // One more enemy of no class stands for those unseen.
        let (mut edge, mut foes) = (0_i64, 1_i64);
        for (foe, count) in
            self.needs.foes().filter(|&(foe, _)| !rules.unit(foe).ship && weights.heeds_class_bonuses == 1)
        {
            edge += i64::from(bonus(kind, foe) - bonus(foe, kind)) * i64::from(count);
            foes += i64::from(count);
        }
        let edge = (edge / foes * i64::from(weights.counter_percent) / 100).clamp(-900, 900) as i32;
        if edge >= 0 { 100 + edge } else { 10_000 / (100 - edge) }
    }

    fn while_it_pays_back(&self, score: Score) -> Score {
        let last = self.view.length().turns;
        score.times(TermName::TurnsLeft, last - self.view.turn()).divided(TermName::LastTurn, last)
    }
}

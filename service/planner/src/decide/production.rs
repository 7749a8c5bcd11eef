//! Fills empty queues with the item that gives the most worth for its cost.

use rakip_engine::rules::{ResearchId, Role, UnitKindId};
use rakip_engine::{Catalogue, City, Command, CommandKind, Item, Rules, Tile, View};

use super::Desk;
use super::census::Census;
use super::merit::{self, Appraiser};
use super::needs::Needs;
use super::payoff::turns_to_build;
use crate::ballot::Ballot;
use crate::brief::{Brief, Chance};
use crate::orders::Orders;
use crate::perceive::{Origin, Way};
use crate::profile::Situations;
use crate::working::Working;
use crate::{Choice, Obstacle, Reason, ReasonCode, Score, Subject, TermName, Topic};

/// Keeps three digits through the division by cost.
const SCALE: i32 = 1000;
/// However poor the site, a building keeps this share of its score.
const LEAST_LOCATION_PERCENT: i64 = 10;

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
        if !brief.affords(view.rules().items().count() + 2 * view.cities().len()) {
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

/// Whether research has a quota to wait for, and a pool whose surplus would end the wait.
fn research_waits(rules: &Rules) -> bool {
    let settles = rules
        .units
        .iter()
        .any(|kind| kind.role == Role::Settler && kind.cost.is_some() && kind.needs_research.is_none());
    rules.city.quota.is_some() && settles && !rules.economy.local
}

fn knows_a_site(desk: &mut Desk<'_>) -> bool {
    let (brief, view) = (desk.brief, desk.orders.view());
    let mut distances = desk.routes.from(brief, Origin::Homes, Way::Direct);
    let mut cursor = 0;
    let in_range = std::iter::from_fn(|| distances.next_out(&mut cursor));
    // Unseen land may hold a site, but a settler is not built on hope.
    let mut in_range =
        in_range.take_while(|&(_, steps)| steps <= brief.weights.settle_distance && brief.affords(16));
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

/// Scores the items for one city.
struct Judge<'a> {
    brief: &'a Brief<'a>,
    orders: &'a Orders<'a>,
    view: &'a Working,
    city: &'a City,
    needs: &'a Needs,
    situations: Situations,
    site_known: bool,
    /// Only what defends the city counts.
    defence: bool,
}

impl Judge<'_> {
    /// The ranking, and whether a settler would have won it if the city were allowed one this turn.
    fn rank(&self, may_expand: bool) -> (Ballot, bool) {
        let catalogue = Catalogue::new(self.view, self.city);
        let mut ballot = self.orders.ballot(Topic::Build, Subject::City(self.city.tile));
        let mut best_skipped = 0;
        let mut worklist = self.brief.profile.worklists().of(self.view, self.city).iter().copied();
        let next_on_list = worklist.find(|&item| self.admit(&catalogue, item).is_ok());
        for item in self.view.rules().items() {
            let mut verdict =
                self.admit(&catalogue, item).and_then(|()| self.score(item, next_on_list == Some(item)));
            if let (false, Some(Role::Settler), Ok(score)) = (may_expand, role(self.view, item), &verdict) {
                best_skipped = score.total().max(best_skipped);
                verdict = Err(Obstacle::Skipped);
            }
            ballot.weigh(Choice::Item(item), verdict);
        }
        let wanted_settler = best_skipped > ballot.best().map_or(0, |(_, score)| score.total());
        (ballot, wanted_settler)
    }

    fn admit(&self, catalogue: &Catalogue<'_>, item: Item) -> Result<(), Obstacle> {
        let (profile, rules) = (self.brief.profile, self.view.rules());
        merit::taste(profile, rules, item).ok_or(Obstacle::NoWeight)?.check(self.situations)?;
        if self.defence && !defends(self.view.rules(), item) {
            return Err(Obstacle::NotDefensive);
        }
        let research_open =
            self.situations.has(TermName::QuotaFull) || self.situations.has(TermName::Surplus);
        match (item, role(self.view, item)) {
            (Item::Research(_), _) if !research_open && research_waits(rules) => {
                return Err(Obstacle::ResearchGated);
            }
            (_, Some(Role::Settler)) if !self.needs.settler_wanted => return Err(Obstacle::EnoughSettlers),
            (_, Some(Role::Settler)) if !self.site_known => return Err(Obstacle::NoSite),
            _ => catalogue.check(item).map_err(Obstacle::Rules)?,
        }
        match item {
            Item::Research(node) if self.is_second_best_doctrine(node) => Err(Obstacle::OtherDoctrine),
            Item::Unit(kind) if merit::is_outclassed(profile, rules, catalogue, kind) => {
                Err(Obstacle::Outclassed)
            }
            Item::Unit(kind) if !self.defence && !self.needs.bears(rules.unit(kind).upkeep) => {
                Err(Obstacle::Upkeep)
            }
            Item::Building(id) if self.view.supplied(self.brief.seat).any(|gift| gift == id) => {
                Err(Obstacle::Supplied)
            }
            _ => Ok(()),
        }?;
        let command = || Command::SetQueue { city: self.city.tile, items: self.queue_led_by(item) };
        self.orders.permit(CommandKind::SetQueue, command)
    }

    fn score(&self, item: Item, next_on_list: bool) -> Result<Score, Obstacle> {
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

    /// A seat gets one doctrine, so it waits for its favourite even when another is open sooner.
    fn is_second_best_doctrine(&self, node: ResearchId) -> bool {
        let tree = &self.view.rules().research;
        let weight = |index: usize| {
            let item = Item::Research(ResearchId(index as u8));
            let allowed = self.brief.profile.taste(item).is_some_and(|taste| !taste.never);
            self.brief.profile.listed_weight(item).filter(|_| allowed && tree[index].doctrine)
        };
        tree[node.index()].doctrine && (0..tree.len()).any(|other| weight(other) > weight(node.index()))
    }

    /// `item`, then as much of the present queue as the city may still build.
    fn queue_led_by(&self, item: Item) -> Vec<Item> {
        let mut items = vec![item];
        if !self.city.queue.is_empty() {
            let mut catalogue = Catalogue::new(self.view, self.city);
            catalogue.reserve(item);
            let rest = self
                .city
                .queue
                .iter()
                .filter(|&&kept| !is_coinage(self.view.rules(), kept))
                .filter(|&&kept| catalogue.check(kept).map(|()| catalogue.reserve(kept)).is_ok());
            items.extend(rest.take(self.view.rules().economy.queue_length - 1));
        }
        items
    }
}

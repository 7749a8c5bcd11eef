//! Picks city sites, walks settlers to them and founds.

use rakip_engine::rules::{NodeId, Role};
use rakip_engine::{Command, CommandKind, Seat, Tile, Unit, View};

use super::needs::missing_nodes;
use super::stride::stride;
use super::{Desk, may_move};
use crate::ballot::Ballot;
use crate::brief::{Brief, Chance};
use crate::duties::Duty;
use crate::perceive::{Facts, Origin, Way};
use crate::{Choice, Obstacle, Reason, ReasonCode, Score, Subject, Task, TermName, Topic};

pub(crate) fn settle(desk: &mut Desk<'_>) {
    let mut settlers: Vec<&Unit> = desk.units_of_role(Role::Settler).collect();
    if settlers.is_empty() {
        return;
    }
    // Those already on their way keep their claims.
    settlers.sort_by_key(|settler| desk.brief.memory.goal(settler, Task::Settle).is_none());
    let (brief, facts) = (desk.brief, desk.facts);
    let mut survey = Survey { brief, facts, missing: missing_nodes(desk.orders.view()), claimed: Vec::new() };
    for settler in settlers {
        if !brief.work.affords(brief.start.cities().len()) {
            return;
        }
        let wanted = desk.orders.view().foundings_left(brief.seat) > survey.claimed.len();
        match wanted.then(|| choose_site(desk, &survey, settler)).flatten() {
            Some((site, score)) => {
                if !go_and_found(desk, settler, site, score) {
                    survey.claimed.push(site);
                }
            }
            None => shelter(desk, settler),
        }
    }
}

fn choose_site(desk: &mut Desk<'_>, survey: &Survey<'_>, settler: &Unit) -> Option<(Tile, Score)> {
    let (brief, view) = (desk.brief, desk.orders.view());
    let mut ballot = desk.orders.ballot(Topic::Site, Subject::Unit(settler.id));
    let weigh = |ballot: &mut Ballot, site: Tile, steps: i32| {
        if view.check_site(brief.seat, site).is_ok() {
            let command = || Command::FoundCity { unit: settler.id };
            let here = if site == settler.tile {
                desk.orders.permit(CommandKind::FoundCity, command)
            } else {
                Ok(())
            };
            ballot.weigh(Choice::Tile(site), here.and_then(|()| survey.score(view, site, steps)));
        }
    };
    // Every turn without a capital is lost for good, so the first city stands where it can.
    let first = view.cities_of(brief.seat).next().is_none().then_some(settler.tile);
    let kept = brief.memory.goal(settler, Task::Settle).filter(|&site| !desk.facts.danger.near_camp(site));
    let mut distances = desk.routes.from(brief, Origin::Tile(settler.tile), Way::Wary);
    for site in first.into_iter().chain(kept) {
        if ballot.best().is_none()
            && let Some(steps) = distances.to(site)
        {
            weigh(&mut ballot, site, steps);
        }
    }
    let (search, mut cursor) = (ballot.best().is_none(), 0);
    // A settler with no site in its usual range walks on to the nearest that there is.
    while search
        && let Some((site, steps)) = distances.next_out(&mut cursor)
        && (steps <= brief.weights.settle_distance || ballot.best().is_none())
        && brief.work.affords(32)
    {
        weigh(&mut ballot, site, steps);
    }
    let best = match ballot.best() {
        Some((Choice::Tile(site), score)) => Some((site, score.clone())),
        _ => None,
    };
    desk.orders.note(ballot, best.is_some());
    best
}

/// Whether the city was founded.
fn go_and_found(desk: &mut Desk<'_>, settler: &Unit, site: Tile, score: Score) -> bool {
    let (brief, duty) = (desk.brief, Duty::at(Task::Settle, site, 0));
    desk.duties.assign(settler.id, duty);
    stride(desk, settler, duty, ReasonCode::SeekSite);
    if !may_move(settler) || desk.unit(settler.id).is_none_or(|now| now.tile != site) {
        return false;
    }
    let capital = desk.orders.view().cities_of(brief.seat).next().is_none();
    let code = if capital { ReasonCode::FoundCapital } else { ReasonCode::FoundCity };
    // The engine refuses until the whole spacing radius is in sight, which it is on the turn after arriving.
    (capital || desk.orders.dares(brief, Chance::Attention, Subject::Unit(settler.id)))
        && desk.orders.give(Command::FoundCity { unit: settler.id }, Reason::new(code, score).at(site))
}

fn shelter(desk: &mut Desk<'_>, settler: &Unit) {
    let home = desk.facts.nearest_home(desk.brief, settler.tile).map(|(home, _)| desk.facts.homes[home].tile);
    let duty = Duty::at(Task::Shelter, home.unwrap_or(settler.tile), 1);
    desk.duties.assign(settler.id, duty);
    stride(desk, settler, duty, ReasonCode::Shelter);
}

struct Survey<'a> {
    brief: &'a Brief<'a>,
    facts: &'a Facts,
    missing: Vec<NodeId>,
    /// Sites that other settlers are bound for.
    claimed: Vec<Tile>,
}

impl Survey<'_> {
    fn score(&self, view: &View, site: Tile, steps: i32) -> Result<Score, Obstacle> {
        let (brief, weights, city) = (self.brief, self.brief.weights, &view.rules().city);
        if self.facts.danger.covers(site) {
            return Err(Obstacle::Dangerous);
        }
        brief.work.spend(self.claimed.len());
        if self.claimed.iter().any(|&other| view.grid().distance(other, site) <= city.spacing) {
            return Err(Obstacle::Taken);
        }
        let (mut yields, mut nodes, mut missing) = (0, 0, 0_u64);
        view.grid()
            .within(site, city.territory)
            .filter(|&tile| view.land(tile).owner == Seat::NEUTRAL)
            .for_each(|tile| {
                yields += view.tile_income(tile).total();
                if let Some(node) = view.land(tile).node {
                    nodes += 1;
                    missing |= self
                        .missing
                        .iter()
                        .position(|&wanted| wanted == node)
                        .map_or(0, |place| 1 << (place % 64));
                }
            });
        let spread = self.facts.nearest_home(brief, site).map_or(0, |(_, distance)| distance);
        let border = 2 * weights.enemy_near_distance;
        let crowding = self.facts.frontier(brief, site).map_or(0, |distance| (border - distance).max(0));
        Ok(Score::of(TermName::Yields, yields * i64::from(weights.site_yield_worth))
            .plus(TermName::Nodes, nodes * weights.node_worth)
            .plus(TermName::MissingResource, missing.count_ones() as i32 * weights.missing_resource_worth)
            .minus(TermName::Distance, steps * weights.site_distance_cost)
            .minus(TermName::Spread, spread * weights.site_spread_cost)
            .minus(TermName::RivalNear, crowding * weights.site_rival_cost)
            .minus(
                TermName::CampNear,
                if self.facts.danger.near_camp(site) { weights.site_camp_cost } else { 0 },
            ))
    }
}

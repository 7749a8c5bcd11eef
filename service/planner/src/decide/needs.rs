//! What the seat has and lacks, counting its queues as they stand after the orders so far.

use std::cell::OnceCell;

use rakip_engine::rules::{NodeId, Role, UnitKind, UnitKindId};
use rakip_engine::{City, Tile};

use super::budget::Budget;
use super::census::Census;
use super::payoff::Outlook;
use crate::TermName;
use crate::brief::Brief;
use crate::perceive::{Facts, Home, is_defender};
use crate::profile::Situations;
use crate::working::Working;

pub(super) struct Needs {
    /// Units in the field or in a queue, by kind.
    by_kind: Vec<i32>,
    pub soldiers: i32,
    pub soldiers_wanted: i32,
    /// Too little of the army could walk into a fallen city.
    pub short_of_captors: bool,
    pub settler_wanted: bool,
    situations: Situations,
    /// The army is raised, and the large cities have too few workers.
    workers_wanted: bool,
    /// Whether the garrisons are short of attackers, and of defenders.
    garrisons_lack: [bool; 2],
    /// The city to which the capital should move.
    pub refuge: Option<Tile>,
    pub budget: Option<Budget>,
    outlook: OnceCell<Outlook>,
}

impl Needs {
    pub fn count(brief: &Brief<'_>, facts: &Facts, view: &Working<'_>, census: &Census) -> Self {
        let (seat, weights, rules) = (brief.seat, brief.weights, view.rules());
        let (by_kind, garrisons) = (census.by_kind.clone(), census.garrisons);
        let of_role = |wanted: &dyn Fn(Role) -> bool| -> i32 {
            rules
                .units
                .iter()
                .zip(&by_kind)
                .filter(|(kind, _)| wanted(kind.role))
                .map(|(_, count)| count)
                .sum()
        };
        let (soldiers, settlers) = (of_role(&Role::fights), of_role(&|role| role == Role::Settler));
        let (has_scout, support) =
            (of_role(&|role| role == Role::Scout) > 0, of_role(&|role| role == Role::Support));
        let short_of_captors = of_role(&|role| role == Role::Melee) * 100 < soldiers * weights.captor_percent;
        let foundings_left = view.foundings_left(seat) as i32;
        let still_theirs = |&tile: &Tile| view.city_at(tile).is_some_and(|city| city.owner != seat);
        let (quota_full, rival_known) = (foundings_left == 0, facts.rival_cities.iter().any(still_theirs));
        let spare = i64::from(view.holdings(seat).stock.production) - census.queues_need;
        let situations = Situations::default()
            .with(TermName::NeedsScout, !has_scout && !rival_known)
            .with(TermName::ScoutOut, has_scout)
            .with(TermName::RivalCityKnown, rival_known)
            .with(TermName::QuotaFull, quota_full)
            .with(TermName::ReadyForConquest, quota_full && rival_known)
            .with(TermName::Surplus, spare >= weights.surplus_threshold.into())
            .with(TermName::ResourceMissing, !quota_full && settlers == 0 && census.lacks_a_node(view))
            .with(TermName::ArmyUntended, soldiers >= weights.soldiers_per_support * (support + 1));
        let cities = view.city_count(seat) as i32;
        let soldiers_wanted = garrisons.max(cities * weights.soldiers_per_city_percent / 100)
            + facts.estimated_soldiers.max((facts.enemies.len() + facts.hidden.len()) as i32);
        let most_settlers =
            if rules.city.quota.is_some() { i32::MAX } else { weights.most_settlers.min(cities) };
        let budget = Budget::of(brief, view, census);
        let bearable = |kind: &UnitKind| budget.as_ref().is_none_or(|budget| budget.bears(kind.upkeep));
        let armed = soldiers >= soldiers_wanted
            || !rules.units.iter().any(|kind| kind.role.fights() && kind.cost.is_some() && bearable(kind));
        let workers_wanted =
            armed && of_role(&|role| role == Role::Worker) < census.large_cities * weights.workers_per_city;
        let counted = rules.units.iter().zip(&by_kind);
        let defenders: i32 =
            counted.filter(|(kind, _)| kind.role.fights() && is_defender(kind)).map(|(_, count)| count).sum();
        Self {
            workers_wanted,
            garrisons_lack: [soldiers - defenders < garrisons / 2, defenders < (garrisons + 1) / 2],
            refuge: census.refuge,
            budget,
            by_kind,
            soldiers,
            soldiers_wanted,
            short_of_captors,
            settler_wanted: foundings_left.min(most_settlers) > settlers,
            outlook: OnceCell::new(),
            situations,
        }
    }

    pub fn outlook(&self, brief: &Brief<'_>, view: &Working<'_>) -> &Outlook {
        self.outlook.get_or_init(|| Outlook::of(brief, view, self.soldiers, !self.bears(1)))
    }

    /// Whether the seat can take on `upkeep` more.
    pub fn bears(&self, upkeep: i32) -> bool {
        self.budget.as_ref().is_none_or(|budget| budget.bears(upkeep))
    }

    pub fn garrisons_lack(&self, kind: &UnitKind) -> bool {
        self.garrisons_lack[usize::from(is_defender(kind))]
    }

    /// The share of the army that is of `kind`, in percent.
    pub fn share_percent(&self, kind: UnitKindId) -> i32 {
        self.by_kind[kind.index()] * 100 / (self.soldiers + 1)
    }

    /// The seat's situations together with those of one city.
    pub fn situations(&self, brief: &Brief<'_>, view: &Working<'_>, city: &City, home: &Home) -> Situations {
        let capped = city.population >= view.estate_of(city).population_cap;
        let spares_workers = self.workers_wanted
            && !home.enemy_near
            && city.population >= brief.weights.worker_city_size
            && view.estate_of(city).income.production >= brief.weights.worker_least_production;
        self.situations
            .with(TermName::WorkersWanted, spares_workers)
            .with(TermName::Capped, capped)
            .with(TermName::CappedAtQuota, capped && self.situations.has(TermName::QuotaFull))
            .with(TermName::EnemyNear, home.enemy_near)
            .with(
                TermName::Border,
                home.frontier.is_some_and(|distance| distance <= 2 * brief.weights.enemy_near_distance),
            )
    }
}

/// The nodes that some unit needs and the seat's territory lacks.
pub(super) fn missing_nodes(view: &Working<'_>) -> Vec<NodeId> {
    let mut nodes: Vec<NodeId> = view.rules().units.iter().filter_map(|kind| kind.needs_node).collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes.retain(|&node| !view.owns(node));
    nodes
}

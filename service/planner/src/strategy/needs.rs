//! What the seat has and lacks, counting its queues as they stand after the orders so far.

use std::cell::OnceCell;

use rakip_engine::rules::{Ability, Role, UnitKind, UnitKindId};
use rakip_engine::{City, Tile, YieldId, Yields};

use crate::TermName;
use crate::knowledge::census::Census;
use crate::knowledge::facts::{CityFacts, Facts, is_soon_at_war};
use crate::knowledge::garrisons::is_defender;
use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;
use crate::knowledge::upkeep_forecast::UpkeepForecast;
use crate::profile::Situations;
use crate::strategy::fleet::FleetPlan;
use crate::value::final_points::Outlook;

pub(crate) struct Needs {
    /// Units in the field or in a queue, by kind.
    by_kind: Vec<i32>,
    pub soldiers: i32,
    pub soldiers_wanted: i32,
    /// Too little of the army could walk into a fallen city.
    pub short_of_captors: bool,
    /// It has fewer soldiers than villages to take or to look for.
    pub races_for_villages: bool,
    pub settler_wanted: bool,
    /// It has all the settlers that it wants for now, or still only one city.
    pub is_expanding: bool,
    situations: Situations,
    /// The army is raised, and the large cities have too few workers.
    large_cities_want_workers: bool,
    workers: i32,
    /// For a tier with prices, the workers that the pressing jobs call for.
    workers_for_backlog: i32,
    /// There are more tiles with a job than there are workers.
    pub has_jobs: bool,
    /// Whether the garrisons are short of attackers, and of defenders.
    garrisons_lack: [bool; 2],
    /// The city to which the capital should move.
    pub refuge: Option<Tile>,
    pub fleet: FleetPlan,
    transports: i32,
    warships: i32,
    /// The enemy soldiers that it knows of, by kind.
    foes: Vec<i32>,
    upkeep: Option<UpkeepForecast>,
    outlook: OnceCell<Outlook>,
}

impl Needs {
    pub fn count(
        input: &TurnInput<'_>,
        facts: &Facts,
        view: &PlannedView<'_>,
        census: &Census,
        fleet: FleetPlan,
    ) -> Self {
        let (seat, weights, rules) = (input.seat, input.weights, view.rules());
        let (by_kind, garrisons) = (census.by_kind.clone(), census.garrisons);
        let with_ability = |ability| census.count(rules, |kind| kind.can(ability));
        let (soldiers, settlers) =
            (census.count(rules, UnitKind::fights_on_land), with_ability(Ability::FoundCity));
        let has_scout = census.count(rules, |kind| kind.role == Role::Scout) > 0;
        let support = census.count(rules, |kind| kind.role == Role::Support);
        let for_villages = facts.open_villages.len() as i32 + facts.village_searchers;
        let short_of_captors =
            with_ability(Ability::Capture) * 100 < soldiers * weights.captor_percent + for_villages * 100;
        let foundings_left = view.foundings_left(seat) as i32;
        let still_theirs =
            |&tile: &Tile| view.city_at(tile).is_some_and(|city| view.is_rival(seat, city.owner));
        let (quota_full, rival_known) = (foundings_left == 0, facts.rival_cities.iter().any(still_theirs));
        let spare = i64::from(view.holdings(seat).stock[YieldId::PRODUCTION]) - census.queues_need;
        let situations = Situations::default()
            .with(TermName::NeedsScout, !has_scout && !rival_known)
            .with(TermName::ScoutOut, has_scout)
            .with(TermName::RivalCityKnown, rival_known)
            .with(TermName::QuotaFull, quota_full)
            .with(TermName::ReadyForConquest, quota_full && rival_known)
            .with(TermName::Surplus, input.scale.yields(spare) >= weights.surplus_threshold.into())
            .with(TermName::ResourceMissing, !quota_full && settlers == 0 && census.lacks_a_node(view))
            .with(TermName::ArmyUntended, soldiers >= weights.soldiers_per_support * (support + 1));
        let cities = view.city_count(seat) as i32;
        let hidden = facts.hidden.iter().filter(|sighting| is_soon_at_war(input, view, sighting.owner));
        let mut foes = vec![0; rules.units.len()];
        for kind in facts.enemies.iter().map(|enemy| enemy.kind).chain(hidden.map(|sighting| sighting.kind)) {
            foes[kind.index()] += 1;
        }
        let on_land: i32 =
            rules.units.iter().zip(&foes).filter(|(kind, _)| !kind.ship).map(|(_, count)| count).sum();
        // Allies see the same enemies, and each arms against its share.
        let own_share = on_land / (1 + view.allies(seat).count() as i32);
        let soldiers_wanted = garrisons.max(cities * weights.soldiers_per_city_percent / 100)
            + facts.estimated_soldiers.max(own_share)
            + for_villages;
        let most_settlers =
            if rules.city.quota.is_some() { i32::MAX } else { weights.most_settlers.min(cities) };
        let is_ahead_of_pace = (cities + settlers - 1) * 100 > weights.settling_pace * i32::from(view.turn());
        let upkeep = UpkeepForecast::of(input, view, census);
        let bearable = |kind: &UnitKind| upkeep.as_ref().is_none_or(|forecast| forecast.bears(kind.upkeep));
        let armed = soldiers >= soldiers_wanted
            || !rules.units.iter().any(|kind| kind.fights_on_land() && kind.cost.is_some() && bearable(kind));
        let (workers, backlog) = (with_ability(Ability::Improve), census.backlog(input, view));
        let for_backlog = input.knobs.prices * backlog.pressing * weights.workers_per_job_percent / 100;
        let defenders = census.count(rules, |kind| kind.fights_on_land() && is_defender(kind));
        Self {
            large_cities_want_workers: armed && workers < census.large_cities * weights.workers_per_city,
            workers,
            workers_for_backlog: for_backlog.min(cities * weights.workers_per_city),
            has_jobs: backlog.tiles > workers,
            garrisons_lack: [soldiers - defenders < garrisons / 2, defenders < (garrisons + 1) / 2],
            refuge: census.refuge,
            fleet,
            transports: census.count(rules, |kind| kind.capacity > 0),
            warships: census.count(rules, |kind| kind.ship && kind.fights()),
            foes,
            upkeep,
            by_kind,
            soldiers,
            soldiers_wanted,
            short_of_captors,
            races_for_villages: for_villages > 0 && soldiers <= for_villages + cities,
            settler_wanted: foundings_left.min(most_settlers) > settlers && !is_ahead_of_pace,
            is_expanding: !quota_full && (cities == 1 || settlers >= most_settlers),
            outlook: OnceCell::new(),
            situations,
        }
    }

    pub fn outlook(&self, input: &TurnInput<'_>, view: &PlannedView<'_>) -> &Outlook {
        let short_of_gold = self.upkeep.as_ref().is_some_and(|forecast| forecast.is_short_of_gold(view));
        self.outlook.get_or_init(|| Outlook::of(input, view, self.soldiers, short_of_gold))
    }

    /// Multiplies the score of a worker.
    pub fn worker_need_percent(&self, input: &TurnInput<'_>) -> i32 {
        ((self.workers_for_backlog + 1) * 100 / (self.workers + 1))
            .clamp(100, input.weights.army_need_percent)
    }

    /// Multiplies the score of a ship of `kind`. Nothing if the seat has enough for all that it could do.
    pub fn fleet_need_percent(&self, input: &TurnInput<'_>, kind: &UnitKind) -> Option<i32> {
        let need = |wanted: i32, has: i32| (wanted > has).then(|| (wanted + 1) * 100 / (has + 1));
        let as_transport = need(self.fleet.transports, self.transports).filter(|_| kind.capacity > 0);
        let as_warship = need(self.fleet.warships, self.warships).filter(|_| kind.fights());
        as_transport.max(as_warship).map(|percent| percent.min(input.weights.fleet_need_percent))
    }

    /// Whether one more soldier would have nobody to fight, and no ship to take it to anybody.
    pub fn has_idle_army(&self) -> bool {
        self.fleet.is_cut_off && self.soldiers >= self.soldiers_wanted.max(self.fleet.berths)
    }

    pub fn has_most_army(&self, input: &TurnInput<'_>) -> bool {
        i64::from(self.soldiers) * 100
            >= i64::from(self.soldiers_wanted.max(1)) * i64::from(input.weights.most_army_percent)
    }

    /// The kinds of enemy soldier that it knows of, each with how many.
    pub fn foes(&self) -> impl Iterator<Item = (UnitKindId, i32)> + Clone {
        self.foes.iter().zip(0..).filter(|&(&count, _)| count > 0).map(|(&count, id)| (UnitKindId(id), count))
    }

    /// Whether the seat can take on `upkeep` more.
    pub fn bears(&self, upkeep: Yields) -> bool {
        self.upkeep.as_ref().is_none_or(|forecast| forecast.bears(upkeep))
    }

    /// Whether units would be disbanded this turn unless one more city coins.
    pub fn needs_coinage(&self) -> bool {
        self.upkeep.as_ref().is_some_and(UpkeepForecast::needs_coinage)
    }

    pub fn lacks_defenders(&self) -> bool {
        self.garrisons_lack[1]
    }

    pub fn garrisons_lack(&self, kind: &UnitKind) -> bool {
        self.garrisons_lack[usize::from(is_defender(kind))]
    }

    /// The share of the army that is of `kind`, in percent.
    pub fn share_percent(&self, kind: UnitKindId) -> i32 {
        self.by_kind[kind.index()] * 100 / (self.soldiers + 1)
    }

    /// The seat's situations together with those of one city.
    pub fn situations(
        &self,
        input: &TurnInput<'_>,
        view: &PlannedView<'_>,
        city: &City,
        city_facts: &CityFacts,
    ) -> Situations {
        let capped = city.population >= view.economy_of(city).population_cap;
        let production = input.scale.yields(view.economy_of(city).income[YieldId::PRODUCTION]);
        let is_large = city.population >= input.weights.worker_city_size
            && production >= input.weights.worker_least_production.into();
        let wants_workers =
            self.large_cities_want_workers && is_large || self.workers < self.workers_for_backlog;
        self.situations
            .with(TermName::WorkersWanted, wants_workers && !city_facts.enemy_near)
            .with(TermName::Capped, capped)
            .with(TermName::CappedAtQuota, capped && self.situations.has(TermName::QuotaFull))
            .with(TermName::EnemyNear, city_facts.enemy_near)
            .with(
                TermName::Border,
                city_facts.frontier.is_some_and(|distance| distance <= 2 * input.weights.enemy_near_distance),
            )
    }
}

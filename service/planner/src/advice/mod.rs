//! The advisors: orders for the part of a player's seat that the player has delegated.

mod delegation;
mod notice;

use rakip_engine::{Cancel, Command, Invalid, Tile, Unit, UnitId, View};

pub use self::delegation::{Delegation, Patrol, Worklists};
pub use self::notice::{Notice, NoticeCode};
use crate::brief::Brief;
use crate::decide::{Desk, governor, patrol, worklist, works};
use crate::duties::Duties;
use crate::memory::Memory;
use crate::orders::Orders;
use crate::perceive::{Facts, Routes};
use crate::{Explanation, Opponents, Order, Profile, Request, Task};

/// Everything that decides advice.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct AdviceRequest<'a> {
    /// The player's view.
    pub view: &'a View,
    /// The advisors' weights, from [`Opponents::advisor_profile`].
    pub profile: &'a Profile,
    /// Picks the cities that workers turn to last. Keep it for the whole match.
    pub seed: u64,
    /// What they may command.
    pub delegation: &'a Delegation,
}

impl<'a> AdviceRequest<'a> {
    /// A request for advice on `delegation`.
    pub fn new(view: &'a View, profile: &'a Profile, seed: u64, delegation: &'a Delegation) -> Self {
        Self { view, profile, seed, delegation }
    }
}

/// What the advisors would do now.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The commands in the order in which to apply them. None ends the turn.
    pub orders: Vec<Order>,
    /// What to tell the player.
    pub notices: Vec<Notice>,
    /// The patrols to delegate next time, each with its next stop. Those lost or handed back are left out.
    pub patrols: Vec<Patrol>,
    /// The tasks of the units that were given one.
    pub explanation: Explanation,
    /// The work budget ran out, and some units or cities were left alone.
    pub cut_short: bool,
}

impl Advice {
    /// The commands alone.
    pub fn commands(&self) -> Vec<Command> {
        self.orders.iter().map(|order| order.command.clone()).collect()
    }
}

impl Opponents {
    /// The shared weights, with no tier's lapses: an advisor weighs every tile and skips nothing.
    pub fn advisor_profile(&self) -> Result<Profile, Invalid> {
        let mut profile = self.neutral_profile(self.tiers.last().map_or("", |tier| &tier.name))?;
        (profile.knobs.candidate_tiles, profile.knobs.skip_chance) = (i32::MAX, 0);
        Ok(profile)
    }
}

/// Advises on what was delegated. Every command was applied to a copy of the view by the engine.
pub fn advise(asked: &AdviceRequest<'_>) -> Result<Advice, Invalid> {
    advise_cancellable(asked, Cancel::NEVER)
}

/// As [`advise`], unless `cancel` is set.
pub fn advise_cancellable(asked: &AdviceRequest<'_>, cancel: Cancel<'_>) -> Result<Advice, Invalid> {
    let (view, delegation) = (asked.view, asked.delegation);
    delegation.check(view)?;
    let (request, memory) = (Request::new(view, asked.profile, asked.seed), Memory::default());
    let brief = Brief::new(&request, &memory, cancel);
    // Each step is sure of its percent of the work budget, and also has what the steps before it left over.
    let step = |percent| brief.work.begin_step(percent);
    step(20);
    let facts = Facts::gather(&brief, view);
    let (routes, orders) = (Routes::new(&brief, view, &facts.danger), Orders::new(&brief));
    let mut desk = Desk { brief: &brief, facts: &facts, routes, orders, duties: Duties::new(view) };

    let unit = |id: UnitId| view.unit(view.seat(), id).copied();
    let owns = |tile: &Tile| view.city_at(*tile).is_some_and(|city| city.owner == view.seat());
    let units = delegation.workers.iter().copied().chain(delegation.patrols.iter().map(|it| it.unit));
    let mut cities: Vec<Tile> = delegation.governors.iter().map(|governor| governor.city).collect();
    cities.extend(&delegation.worklists.cities);
    cities.sort_unstable();
    cities.dedup();
    let lost_units = units.filter(|&id| unit(id).is_none());
    let lost_cities = cities.into_iter().filter(|tile| !owns(tile));
    let mut notices: Vec<Notice> = lost_units
        .map(|id| Notice::of_unit(NoticeCode::UnitGone, id, None))
        .chain(lost_cities.map(|tile| Notice::of_city(NoticeCode::CityGone, tile)))
        .collect();

    step(20);
    let patrols = patrol::walk(&mut desk, &delegation.patrols, &mut notices);

    step(15);
    // Citizens move first, so that workers improve the tiles that will be worked.
    for &governor in delegation.governors.iter().filter(|governor| owns(&governor.city)) {
        let Some(outcome) = governor::govern(&mut desk, governor) else { continue };
        notices.extend((outcome.famine > 0).then(|| Notice::of_city(NoticeCode::Starving, governor.city)));
        notices.extend(outcome.grows_unwanted.then(|| Notice::of_city(NoticeCode::Growing, governor.city)));
    }

    let mut workers: Vec<Unit> = delegation.workers.iter().filter_map(|&id| unit(id)).collect();
    workers.sort_unstable_by_key(|worker| worker.id);
    step(20);
    works::employ(&mut desk, &workers, &delegation.governors);
    let idle = workers.iter().filter(|worker| desk.duties.of(worker.id).task == Task::Shelter);
    notices.extend(idle.map(|worker| Notice::of_unit(NoticeCode::NoWork, worker.id, None)));

    step(25);
    for &city in delegation.worklists.cities.iter().filter(|city| owns(city)) {
        let code = worklist::follow(&mut desk, city, &delegation.worklists);
        notices.extend(code.map(|code| Notice::of_city(code, city)));
    }

    cancel.check()?;
    let mut tasks = desk.duties.assignments();
    tasks.retain(|assignment| assignment.task != Task::Idle);
    let (orders, skipped, detail) = desk.orders.finish();
    let explanation =
        Explanation { powers: Vec::new(), wake_up: false, stance: None, army: None, tasks, skipped, detail };
    Ok(Advice { orders, notices, patrols, explanation, cut_short: brief.work.was_cut_short() })
}

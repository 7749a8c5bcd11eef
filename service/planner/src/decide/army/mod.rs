//! Gives every soldier a task. Each step takes from those that the steps before it left free.

mod assault;
mod errands;
mod guards;
mod home;
mod target;

use rakip_engine::{CommandKind, Unit};

use super::Desk;
use crate::duties::Duty;
use crate::{Army, Task};

/// The healthy soldiers.
struct Muster<'a> {
    /// Those with no task yet, by id.
    free: Vec<&'a Unit>,
    /// How many are nearest to each city, by its place among the homes: that city's force.
    forces: Vec<i32>,
    size: i32,
}

pub(crate) fn muster(desk: &mut Desk<'_>) -> Option<Army> {
    let mut muster = stand_down_the_wounded(desk);
    let defenders = home::defend(desk, &mut muster);
    home::keep_reserve(desk, &mut muster, defenders);
    if !desk.brief.memory.campaign.is_some_and(|campaign| campaign.assaulting) {
        errands::escort(desk, &mut muster);
        errands::raid(desk, &mut muster);
    }
    let army = target::choose(desk, &muster).map(|army| assault::deploy(desk, &mut muster, army));

    errands::explore(desk, &mut muster);
    home::man_the_border(desk, &mut muster);
    army
}

fn stand_down_the_wounded<'a>(desk: &mut Desk<'a>) -> Muster<'a> {
    let (brief, view, facts) = (desk.brief, desk.brief.start, desk.facts);
    let mut muster = Muster { free: Vec::new(), forces: vec![0; facts.homes.len()], size: 0 };
    let fortifies = !brief.profile.never(CommandKind::Fortify);
    for soldier in view.units_of(brief.seat).iter().filter(|unit| view.kind(unit).role.fights()) {
        let home = facts.nearest_home(brief, soldier.tile).map(|(home, _)| home);
        let recovering = brief.memory.duty(soldier).0 == Task::Recover
            || soldier.fortified && !facts.danger.covers(soldier.tile);
        let fit_percent =
            if recovering { brief.weights.healed_percent } else { brief.weights.wounded_percent };
        if soldier.health * 100 >= view.kind(soldier).health * fit_percent {
            muster.free.push(soldier);
            muster.size += 1;
            home.into_iter().for_each(|home| muster.forces[home] += 1);
            continue;
        }
        let digs_in = fortifies && view.land(soldier.tile).owner == brief.seat;
        let duty = match home.map(|home| facts.homes[home].tile).filter(|_| !digs_in) {
            Some(city) => Duty::at(Task::Recover, city, view.unit_at(city).is_some().into()),
            None => Duty::here(Task::Recover),
        };
        desk.duties.assign(soldier.id, duty);
    }
    muster
}

impl<'a> Muster<'a> {
    /// The free soldier for which `cost` is least. One without a cost does not qualify.
    fn nearest(&self, desk: &Desk<'_>, cost: impl Fn(&Unit) -> Option<i32>) -> Option<&'a Unit> {
        desk.brief.work.spend(self.free.len());
        let priced = self.free.iter().filter_map(|&soldier| Some((cost(soldier)?, soldier)));
        priced.min_by_key(|&(cost, _)| cost).map(|(_, soldier)| soldier)
    }

    fn is_free(&self, soldier: &Unit) -> bool {
        self.free.binary_search_by_key(&soldier.id, |free| free.id).is_ok()
    }

    fn enlist(&mut self, desk: &mut Desk<'_>, soldier: &Unit, duty: Duty) {
        if let Ok(place) = self.free.binary_search_by_key(&soldier.id, |free| free.id) {
            self.free.remove(place);
        }
        desk.duties.assign(soldier.id, duty);
    }
}

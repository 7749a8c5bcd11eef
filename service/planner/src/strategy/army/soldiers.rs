//! The healthy soldiers, as tasks are handed out to them.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, CommandKind, Tile, Unit, View};

use crate::Task;
use crate::knowledge::duties::Duty;
use crate::knowledge::input::TurnInput;
use crate::turn::Turn;

pub(crate) struct Soldiers<'a> {
    /// Those with no task yet, by id.
    pub free: Vec<&'a Unit>,
    /// How many are nearest to each of the seat's cities: that city's force.
    pub forces: Vec<i32>,
    /// How many there are, free or not.
    pub count: i32,
}

impl<'a> Soldiers<'a> {
    /// The wounded are sent to recover.
    pub fn without_the_wounded(turn: &mut Turn<'a>) -> Self {
        let at_start = turn.at_start;
        let mut soldiers = Self { free: Vec::new(), forces: vec![0; turn.facts.cities.len()], count: 0 };
        for soldier in turn.units_that_can(Ability::Attack).filter(|unit| !at_start.kind(unit).ship) {
            let city = turn.facts.nearest_city(turn.input, soldier.tile).map(|(index, _)| index);
            if !is_fit(turn, soldier) && !soldier.aboard {
                turn.duties.assign(soldier.id, recovery(turn, soldier, city));
                continue;
            }
            soldiers.free.push(soldier);
            soldiers.count += 1;
            if let Some(city) = city {
                soldiers.forces[city] += 1;
            }
        }
        soldiers
    }

    /// The free soldier for which `cost` is least. One without a cost does not qualify.
    pub fn cheapest(&self, input: &TurnInput<'_>, cost: impl Fn(&Unit) -> Option<i32>) -> Option<&'a Unit> {
        input.work.spend(self.free.len());
        let priced = self.free.iter().filter_map(|&soldier| Some((cost(soldier)?, soldier)));
        priced.min_by_key(|&(cost, _)| cost).map(|(_, soldier)| soldier)
    }

    pub fn is_free(&self, soldier: &Unit) -> bool {
        self.free.binary_search_by_key(&soldier.id, |free| free.id).is_ok()
    }

    pub fn assign(&mut self, turn: &mut Turn<'_>, soldier: &Unit, duty: Duty) {
        if let Ok(index) = self.free.binary_search_by_key(&soldier.id, |free| free.id) {
            self.free.remove(index);
        }
        turn.duties.assign(soldier.id, duty);
    }
}

/// One that is recovering comes back only once it has nearly healed.
pub(crate) fn is_fit(turn: &Turn<'_>, soldier: &Unit) -> bool {
    let weights = turn.input.weights;
    let resting = soldier.fortified && !turn.facts.danger.covers(soldier.tile);
    let recovering = resting || turn.input.memory.task(soldier) == Task::Recover;
    let fit_percent = if recovering { weights.healed_percent } else { weights.wounded_percent };
    soldier.health * 100 >= turn.at_start.kind(soldier).health * fit_percent
}

/// It digs in where it stands, if it may and that heals it. Otherwise it goes to its `nearest_city`, or to the
/// nearest with room if nothing heals it outside one.
fn recovery(turn: &Turn<'_>, soldier: &Unit, nearest_city: Option<usize>) -> Duty {
    let (input, at_start) = (turn.input, turn.at_start);
    let digs_in = input.permit(CommandKind::Fortify, || Command::Fortify { unit: soldier.id }).is_ok()
        && at_start.land(soldier.tile).owner == input.seat
        && heals_dug_in(at_start, soldier)
        && !(input.knobs.replies == 1 && turn.facts.danger.is_fatal(input, at_start, soldier));
    let can_walk_to =
        |&index: &usize| !turn.facts.seas.needs_a_ship(at_start, soldier, turn.facts.cities[index].tile);
    let Some(index) = nearest_city.filter(|_| !digs_in).filter(can_walk_to) else {
        return Duty::here(Task::Recover);
    };
    let has_room = |city: Tile| city == soldier.tile || at_start.has_room(soldier.mover(), city);
    let mut city = turn.facts.cities[index].tile;
    if !has_room(city) && at_start.healing(&Unit { moved: false, acted: false, ..*soldier }) == 0 {
        input.work.spend(turn.facts.cities.len());
        let open = turn.facts.cities.iter().map(|city| city.tile).filter(|&city| has_room(city));
        city = open.min_by_key(|&city| at_start.grid().distance(city, soldier.tile)).unwrap_or(city);
    }
    Duty::at(Task::Recover, city, if has_room(city) { 0 } else { 1 })
}

/// Whether `soldier` would heal if it stayed dug in where it stands.
pub(crate) fn heals_dug_in(view: &View, soldier: &Unit) -> bool {
    view.healing(&Unit { fortified: true, moved: false, acted: false, ..*soldier }) > 0
}

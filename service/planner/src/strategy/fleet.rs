//! How many ships the seat wants, from what it has to carry and what it has to fight.

use rakip_engine::CommandKind;
use rakip_engine::rules::Ability;

use crate::Task;
use crate::knowledge::routes::Origin;
use crate::strategy::expansion::knows_a_site_by_land;
use crate::turn::Turn;

#[derive(Clone, Copy, Default)]
pub(crate) struct FleetPlan {
    pub transports: i32,
    pub warships: i32,
    /// How many those transports carry.
    pub berths: i32,
    /// No rival can be reached by land from any of its cities.
    pub is_cut_off: bool,
    /// It has settled the land that it can walk to, or can reach no rival over it.
    pub needs_the_sea: bool,
    /// And it knows no way on, with the ships that it can build.
    pub is_shut_in: bool,
}

impl FleetPlan {
    pub fn of(turn: &mut Turn<'_>) -> Self {
        let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
        if !at_start.rules().features.crossings && !at_start.rules().features.ships
            || input.weights.heeds_ships == 0
        {
            return Self::default();
        }
        let (seas, own) = (&facts.seas, at_start.units_of(input.seat));
        input.work.spend(own.len() + at_start.cities().len());
        let may_found = at_start.foundings_left(input.seat) > 0 && input.permits_kind(CommandKind::FoundCity);
        let is_full = may_found && !knows_a_site_by_land(turn, Origin::OwnCities);
        let is_cut_off = !facts.cities.iter().any(|city| seas.may_share_land(city.tile));
        let needs_the_sea = is_full || is_cut_off;

        let (mut settlers, mut soldiers) = (0, 0);
        for unit in turn.now.units_of(input.seat).iter().filter(|unit| turn.is_passenger(unit)) {
            settlers += usize::from(turn.duties.of(unit.id).task == Task::Settle);
            soldiers += usize::from(at_start.can(unit, Ability::Attack));
        }
        // Ships take as long to build as those that they will carry, so it does not wait for passengers.
        if is_cut_off && !facts.hostile_cities.is_empty() && input.weights.conquest_appetite > 0 {
            let army = own.iter().filter(|unit| at_start.kind(unit).fights_on_land()).count();
            soldiers = soldiers.max(army.saturating_sub(facts.garrisons(input) as usize));
        }
        let capacity = seas.ferry.map_or(1, |kind| at_start.rules().unit(kind).capacity);
        let for_settlers = settlers.div_ceil(capacity.min(2)).max(usize::from(needs_the_sea));
        let most = 1 + facts.cities.len() as i32 / input.weights.cities_per_transport;
        let transports = ((for_settlers + soldiers.div_ceil(capacity)) as i32).min(most);

        let in_sight = facts.enemies.iter().filter(|enemy| at_start.kind(enemy).ship).count();
        let remembered = facts.hidden.iter().filter(|it| at_start.rules().unit(it.kind).ship).count();
        let escorts = if soldiers > 0 && input.knobs.escorts == 1 { (transports + 1) / 2 } else { 0 };
        let threat =
            if needs_the_sea || soldiers + settlers > 0 { in_sight + remembered } else { in_sight / 2 };
        Self {
            transports,
            berths: transports * capacity as i32,
            is_cut_off,
            warships: escorts + threat as i32,
            needs_the_sea,
            is_shut_in: needs_the_sea
                && (!seas.can_cross || !seas.has_unseen_water && soldiers + settlers == 0),
        }
    }
}

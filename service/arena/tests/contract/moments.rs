//! Positions from real matches, at the start of a turn and in the middle of one.

use std::sync::Arc;

use rakip_arena::{Planner, Player};
use rakip_engine::{Board, Cancel, Command, Dice, Landform, Rules, Seat, Setup, View, World, Yields};
use rakip_planner::{Explain, Game};

use crate::mask::Mask;
use crate::random::legal_commands;

/// Between planners, between random seats, and between both.
const MATCHES: [(usize, &str, Seating); 4] = [
    (4, "standard", |_| true),
    (3, "conquest", |_| true),
    (4, "standard", |_| false),
    (5, "conquest", |seat| seat.0 % 2 == 0),
];
const LAST_TURN: u16 = 70;
const SAMPLED_PERCENT: i32 = 20;

/// Whether the planner plays a seat.
type Seating = fn(Seat) -> bool;

pub struct Moment {
    pub world: World,
    pub seat: Seat,
    pub mask: Mask,
    /// The planner of this seat, with the memory that it has come by.
    pub planner: Planner,
    /// Enough to find the moment again.
    pub name: String,
}

/// A crowded board and gold enough for a village, so that seats soon have dealings of every kind. Five seats play
/// in teams.
pub fn start(rules: &Arc<Rules>, seed: u64, seats: usize, length: &str) -> World {
    let side = (seats * 130).isqrt();
    let landform = if seats == 5 { rules.map.landform } else { Landform::OneMass };
    let map = Board::Formed(landform, Some((side, side))).map(rules, seed, seats, Cancel::NEVER).unwrap();
    let mut setup = Setup::new(seed, rules.find_length(length).unwrap_or(rules.default_length()));
    let gold = rules.villages.as_ref().map_or(300, |villages| 8 * villages.annex_gold);
    setup.start_bonuses = vec![Yields::new(0, 0, gold); seats];
    if seats == 5 {
        setup.teams = vec![1, 1, 2, 2, 0];
    }
    World::new(rules.clone(), map, &setup).unwrap()
}

/// One planner for each seat, of each personality and tier in turn.
pub fn planners(game: &Game, seats: usize, seed: u64) -> Vec<Planner> {
    let (opponents, first) = (&game.opponents, seed as usize);
    let personalities = opponents.personalities.iter().cycle().skip(first % opponents.personalities.len());
    let tiers = opponents.all_tiers().cycle().skip((first + 1) % opponents.all_tiers().count());
    let profiles =
        personalities.zip(tiers).map(|(who, tier)| opponents.profile(&who.name, &tier.name).unwrap());
    profiles.take(seats).map(|profile| Planner::new(profile, seed, Explain::None)).collect()
}

pub fn moments(game: &Game) -> Vec<Moment> {
    let (rules, mut moments) = (&game.rules, Vec::new());
    for (seed, (seats, length, planned)) in (0..).zip(MATCHES) {
        let mut world = start(rules, seed, seats, length);
        let mut planners = planners(game, seats, seed);
        let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "moments", 0);
        let mut mask_of_open_turn = None;
        while world.status().outcome.is_none() && world.status().turn <= LAST_TURN {
            let (seat, turn) = (world.status().seat, world.status().turn);
            let (view, planner) = (world.view(seat).unwrap(), &mut planners[seat.index()]);
            let mut commands = match planned(seat) {
                true => planner.decide(&view).unwrap().commands,
                false => legal_commands(&view, &mut dice),
            };
            let ends = commands.pop_if(|command| *command == Command::EndTurn).is_some() || !planned(seat);
            let mut mask =
                mask_of_open_turn.take().unwrap_or_else(|| Mask::at_start_of_turn(world.position(), seat));
            let mut stops = rare_moments(view, &commands);
            stops
                .extend(dice.chance(SAMPLED_PERCENT).then(|| dice.below(2) * dice.below(commands.len() + 1)));
            for done in 0..=commands.len() {
                if stops.contains(&done) {
                    let name = format!(
                        "{} {:?} match {seed}, turn {turn}, seat {seat}, after {done}",
                        rules.name, rules.grid.shape
                    );
                    let (world, mask, planner) = (world.clone(), mask.clone(), planner.clone());
                    moments.push(Moment { world, seat, mask, planner, name });
                }
                if let Some(command) = commands.get(done) {
                    mask.follow(&mut world, seat, command);
                }
            }
            if ends {
                world.apply(seat, &[Command::EndTurn]).unwrap();
            } else {
                mask_of_open_turn = Some(mask);
            }
        }
    }
    moments
}

/// How many of `commands` are done just before and after each capture or fatal attack. Sampling would miss these.
fn rare_moments(mut view: View, commands: &[Command]) -> Vec<usize> {
    let effects = commands.iter().map(|command| view.apply(command).unwrap()).enumerate();
    let rare = effects.filter(|(_, effect)| effect.captures || effect.loses_attacker);
    rare.flat_map(|(index, _)| [index, index + 1]).collect()
}

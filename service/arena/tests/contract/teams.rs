//! A team of one is no team.

use rakip_arena::{Match, Player};
use rakip_engine::*;
use rakip_planner::Game;

use crate::games::named;
use crate::moments::planners;

const SEATS: usize = 3;
const PLANS: usize = 90;

fn played(game: &Game, teams: Vec<u32>) -> WorldParts {
    let rules = &game.rules;
    let map = Map::generate(rules, 5, SEATS, Map::default_size(rules, SEATS)).unwrap();
    let setup = Setup { teams, ..Setup::new(5, rules.default_length()) };
    let players = planners(game, SEATS, 5).into_iter().map(|planner| Box::new(planner) as Box<dyn Player>);
    let mut running = Match::new(World::new(rules.clone(), map, &setup).unwrap(), players.collect());
    for _ in 0..PLANS {
        running.step().unwrap();
    }
    running.world().to_parts()
}

#[test]
fn with_every_seat_on_its_own_team_play_is_as_with_no_teams() {
    for game in named() {
        let without_teams = played(&game, Vec::new());
        assert!(played(&game, vec![7, 1, 4]) == without_teams, "{}", game.rules.name);
        assert!(played(&game, vec![7, 1, 7]).knowledge != without_teams.knowledge, "{}", game.rules.name);
    }
}

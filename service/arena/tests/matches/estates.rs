//! The engine's shortcuts, against working each figure out afresh.

use rakip_arena::{Match, MatchSpec};
use rakip_engine::rules::BuildingId;
use rakip_engine::{Seat, World};
use rakip_planner::{Explain, Game, MIXED, SeatChoice};

#[test]
fn counts_and_what_ifs_stay_true_through_a_match() {
    let (mut gifts, mut captures) = (0, 0);
    for game in [Game::standard().unwrap(), Game::classic().unwrap()] {
        let mut spec = MatchSpec::new(7, vec![SeatChoice::computer(MIXED, "hard"); 3]);
        spec.length = game.rules.find_length("long").ok();
        let mut running = Match::of_planners(&game, &spec, Explain::None).unwrap();
        while let Some(turn) = running.step().unwrap() {
            let (world, seat) = (running.world(), turn.before.seat);
            let (position, fresh) =
                (world.position(), World::from_parts(game.rules.clone(), world.to_parts()).unwrap());
            for owner in position.seats().chain([Seat::NEUTRAL]) {
                let owned = || position.cities().iter().filter(|city| city.owner == owner);
                assert!(position.cities_of(owner).eq(owned()));
                assert_eq!(position.city_count(owner), owned().count());
                assert_eq!(position.supplied(owner), fresh.position().supplied(owner));
                for node in (0..position.rules().nodes.len() as u8).map(rakip_engine::rules::NodeId) {
                    assert_eq!(position.has_node(owner, node), fresh.position().has_node(owner, node));
                }
            }
            gifts += position.supplied(seat).len();
            captures += turn
                .decided
                .plan
                .iter()
                .flat_map(|plan| &plan.orders)
                .filter(|order| order.effect.captures)
                .count();
            for city in position.cities_of(seat).take(2) {
                for building in (0..game.rules.buildings.len() as u8).map(BuildingId) {
                    let mut built = city.clone();
                    built.buildings.push(building);
                    assert_eq!(
                        position.income_with(city, &position.city_economy(city), building),
                        position.city_income(&built)
                    );
                }
            }
        }
    }
    assert!(gifts > 0 && captures > 0, "{gifts} gifts and {captures} captures");
}

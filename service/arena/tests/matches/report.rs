use rakip_arena::{Decided, Match, MatchSpec, Player, PlayerError};
use rakip_engine::{Command, Tile, View};
use rakip_planner::{Game, SeatChoice};

/// Walks its last unit to and fro between two tiles on every other turn.
#[derive(Default)]
struct Pacer(Option<Tile>);

impl Player for Pacer {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut commands = vec![Command::EndTurn];
        if view.turn() <= 10 && view.turn().is_multiple_of(2) {
            let unit = view.units_of(view.seat()).last().unwrap();
            let open = |&tile: &Tile| {
                view.can_enter(view.units_of(view.seat())[0].mover(), tile) && view.defender(tile).is_none()
            };
            let to =
                self.0.replace(unit.tile).or(view.grid().neighbours(unit.tile).iter().copied().find(open));
            commands.insert(0, Command::Move { unit: unit.id, path: vec![to.unwrap()] });
        }
        Ok(Decided::new(commands, Vec::new()))
    }
}

#[test]
fn a_unit_that_paces_between_two_tiles_is_counted_from_its_third_walk() {
    let (world, _) =
        MatchSpec::new(1, vec![SeatChoice::External; 2]).start(&Game::standard().unwrap()).unwrap();
    let players: Vec<Box<dyn Player>> = vec![Box::<Pacer>::default(), Box::<Pacer>::default()];
    assert_eq!(Match::new(world, players).report(|_, _| {}).unwrap().seats[0].shuttle_turns, 3);
}

//! What happens in a game, as lines for whoever watches.

use crate::game::Game;
use crate::protocol::numbers::output;
use crate::seat::Event;

pub fn of(event: &Event<'_>, game: &Game) -> Option<String> {
    let turn = game.info.turn;
    match event {
        Event::TurnBegins => None,
        Event::Refused(order) => Some(format!("turn {turn}: the server refused {order:?}")),
        Event::Failed(error) => Some(format!("turn {turn} was ended early: {error:#}")),
        Event::TurnEnds => Some(format!("turn {turn}: {}", state_of(game))),
    }
}

fn state_of(game: &Game) -> String {
    let (player, rates) = (game.player(), game.player().rates);
    let sum = |output: usize| game.own_cities().map(|city| city.surplus[output]).sum::<i64>();
    format!(
        "{} points, {} cities, {} citizens, {} units, {} techs, {} gold; {} at {}% tax and {}% luxury; {:+} food, {:+} shields, {:+} gold, {:+} science",
        player.score,
        game.own_cities().count(),
        game.own_cities().map(|city| city.size).sum::<i64>(),
        game.own_units().count(),
        game.research().count - 1,
        player.gold,
        game.rules.governments[player.government].name,
        rates.tax,
        rates.luxury,
        sum(output::FOOD),
        sum(output::SHIELD),
        sum(output::GOLD),
        sum(output::SCIENCE),
    )
}

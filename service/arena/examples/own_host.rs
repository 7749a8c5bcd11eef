//! Plays Hard through host options against Hard planning natively: `own_host RULESET MATCHES FIRST_SEED [one-by-one]`.

use std::error::Error;
use std::sync::Arc;

use rakip_arena::{Calls, Conditions, Entrant, ThroughOptions, Tournament};
use rakip_planner::{Game, MIXED};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [ruleset, matches, seed, rest @ ..] = &args[..] else {
        return Err("usage: own_host RULESET MATCHES FIRST_SEED [one-by-one]".into());
    };
    let games = [Game::standard()?, Game::classic()?, Game::empires()?];
    let game = games
        .into_iter()
        .find(|game| game.rules.name == *ruleset)
        .ok_or("no shipped ruleset has that name")?;
    let (independent, calls) = (rest.is_empty(), Arc::<Calls>::default());
    let (opponents, counted) = (game.opponents.clone(), calls.clone());
    let hosted = Entrant::foreign("through options", &game.opponents, MIXED, move |personality, seed| {
        let profile = opponents.profile(personality, "hard").expect("the name is one of the ruleset's");
        Box::new(ThroughOptions::new(profile, seed, independent, counted.clone()))
    });
    let native = Entrant::profile("natively", &game.opponents, MIXED, "hard")?;
    let tournament = Tournament::new(Conditions::new(game), matches.parse()?, seed.parse()?);
    let report = tournament.run(&[hosted, native], &|_| {})?;
    let duel = &report.results.duels[0];
    let (record, rate) = (&duel.sides[0].record, duel.sides[0].record.win_rate);
    println!(
        "{ruleset}: won {} of {}, {:.1}% ({:.1} to {:.1}); {} forfeits; {:.2} calls a turn",
        record.wins,
        record.matches,
        100.0 * rate.mean,
        100.0 * rate.low,
        100.0 * rate.high,
        record.forfeits,
        calls.a_turn()
    );
    for side in &duel.sides {
        println!("{}: {:?}", side.name, side.play);
    }
    for forfeit in &duel.forfeits {
        println!("seed {}: {}", forfeit.seed, forfeit.cause);
    }
    Ok(())
}

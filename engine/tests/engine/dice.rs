//! Fights by rounds of dice. A round costs its loser 30, so a soldier survives three.

use rakip_engine::{Effect, Seat};

use crate::game::{At, DICE, Game};

const FROM: At = (2, 0);
const ROLLS: u64 = 3000;

/// The health that the attacker and its target have left after a roll.
fn rolled(game: &Game, target: At, seed: u64) -> (i32, i32) {
    let (mut world, attacker) = (game.rerolled(seed).world, game.unit(FROM));
    world.apply(Seat(1), &[game.attack(FROM, target)]).unwrap();
    let (position, tile) = (world.position(), game.tile(target));
    let defender = position.defender(tile).map_or(0, |unit| unit.health);
    let own = position.unit(Seat(1), attacker.id).map_or(0, |unit| unit.health);
    (own, position.city_at(tile).map_or(defender, |city| city.health))
}

fn preview(cells: &str, target: At) -> Effect {
    let game = Game::at_sea(&[DICE], &format!("1C . {cells} . . . 2C"));
    game.preview(&game.attack(FROM, target))
}

#[test]
fn the_forecast_agrees_with_rolled_fights() {
    let duels = ["1s 2s", "1s f2s", "1r 2r", "1z 2s", "1s 2C", "1a . 2s", "1a . 2w", "1c . 2C"];
    for duel in duels {
        let game = Game::at_sea(&[DICE], &format!("1C . {duel} . . . 2C"));
        let target = (1 + duel.split(' ').count() as i64, 0);
        let forecast = game.view(1).forecast_attack(&game.unit(FROM), game.tile(target)).unwrap();
        let full_health = if duel.ends_with('w') { 50 } else { 100 };
        let fights: Vec<(i32, i32)> = (0..ROLLS).map(|seed| rolled(&game, target, seed)).collect();
        assert_eq!(forecast.outcomes().iter().map(|it| it.chance_percent).sum::<u8>(), 100);
        for outcome in forecast.outcomes() {
            let is_won = outcome.effect.damage == full_health;
            let alike: Vec<_> = fights.iter().filter(|fight| (fight.1 == 0) == is_won).collect();
            let percent = (100 * alike.len() as u64 / ROLLS) as u8;
            assert!(percent.abs_diff(outcome.chance_percent) <= 3, "{duel}: {percent}% came to {outcome:?}");
            if alike.len() >= 200 {
                let mean = |loss: &dyn Fn(&(i32, i32)) -> i32| {
                    alike.iter().map(|fight| loss(fight)).sum::<i32>() / alike.len() as i32
                };
                let (suffered, dealt) = (mean(&|fight| 100 - fight.0), mean(&|fight| full_health - fight.1));
                assert!(
                    suffered.abs_diff(outcome.effect.counter_damage) <= 4,
                    "{duel}: {suffered}, {outcome:?}"
                );
                assert!(dealt.abs_diff(outcome.effect.damage) <= 4, "{duel}: {dealt}, {outcome:?}");
            }
        }
    }
}

#[test]
fn the_odds_are_those_of_a_race_to_four_rounds() {
    // At 2 to 1 a round, that is 1808 in 2187.
    assert_eq!(preview("1s 2s", (3, 0)).win_percent, Some(50));
    assert_eq!(preview("1r 2r", (3, 0)).win_percent, Some(83));
    assert_eq!(preview("1z 2a", (3, 0)).win_percent, Some(99), "only a sure thing is 100");
    // All four volleys must hit.
    assert_eq!(preview("1a . 2s", (4, 0)).win_percent, Some(6));
}

#[test]
fn exactly_one_side_of_an_answered_fight_dies() {
    let game = Game::at_sea(&[DICE], "1C . 1s 2s . . 2C");
    assert!((0..200).map(|seed| rolled(&game, (3, 0), seed)).all(|(own, other)| (own == 0) != (other == 0)));
}

#[test]
fn a_soldier_needs_no_dice_against_a_civilian() {
    let effect = preview("1s 2w", (3, 0));
    assert!(effect.destroys_target && !effect.unsettled && effect.win_percent.is_none());
}

#[test]
fn a_seed_gives_one_roll_which_no_view_tells() {
    let game = Game::at_sea(&[DICE], "1C . 1s 2s . . 2C");
    assert_eq!(rolled(&game, (3, 0), 1), rolled(&game, (3, 0), 1));
    let other = (2..).find(|&seed| rolled(&game, (3, 0), seed) != rolled(&game, (3, 0), 1)).unwrap();
    let [one, other] = [1, other].map(|seed| game.rerolled(seed));
    assert_eq!(one.view(1).layout(), other.view(1).layout());
    assert_eq!(one.preview(&game.attack(FROM, (3, 0))), other.preview(&game.attack(FROM, (3, 0))));
}

#[test]
fn a_city_that_dice_bring_down_is_taken_by_a_further_attack() {
    let game = Game::at_sea(&[DICE], "1C . 1z 2C 1s . . 2C");
    let mut game = game.rerolled((0..).find(|&seed| rolled(&game, (3, 0), seed).1 == 0).unwrap());
    game.play(1, &[game.attack(FROM, (3, 0))]);
    assert_eq!(game.city((3, 0)).owner, Seat(2));
    game.play(1, &[game.attack((4, 0), (3, 0))]);
    assert_eq!((game.city((3, 0)).owner, game.signs((3, 0))), (Seat(1), "s".into()));
}

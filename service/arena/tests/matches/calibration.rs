use crate::forecasts::tenths;
use crate::variety::shipped_games;

/// So few matches leave a wide margin. The `calibration` example prints the same table for more.
#[test]
fn seats_that_give_a_low_middling_or_high_chance_win_about_that_often() {
    for game in shipped_games() {
        let tenths = tenths(&game, 500..540).unwrap();
        let turns: u32 = tenths.iter().map(|tenth| tenth.turns).sum();
        let misses =
            tenths.iter().map(|it| f64::from(it.turns) * (it.said_percent() - it.won_percent()).abs());
        assert!(misses.sum::<f64>() / f64::from(turns) < 8.0, "{}: {tenths:?}", game.rules.name);
        assert!(
            tenths[0].won_percent() < 10.0 && tenths[9].won_percent() > 90.0,
            "{}: {tenths:?}",
            game.rules.name
        );
    }
}

//! Prints `win_percent` beside how often such seats won, by tenths, under each shipped ruleset.
//!
//! `cargo run --release -p rakip-arena --example calibration -- MATCHES FIRST_SEED`

#[path = "../tests/matches/forecasts.rs"]
mod forecasts;
#[path = "../tests/matches/variety.rs"]
mod variety;

fn main() -> Result<(), forecasts::Failure> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|number| number.parse()).collect::<Result<_, _>>()?;
    let [matches, first_seed] = numbers[..] else {
        return Err("usage: calibration MATCHES FIRST_SEED".into());
    };
    for game in variety::shipped_games() {
        let tenths = forecasts::tenths(&game, first_seed..first_seed + matches)?;
        let cells = tenths.map(|tenth| format!("{:.0}, {:.0}", tenth.said_percent(), tenth.won_percent()));
        let turns: u32 = tenths.iter().map(|tenth| tenth.turns).sum();
        println!("| `{}` | {turns} | {} |", game.rules.name, cells.join(" | "));
    }
    Ok(())
}

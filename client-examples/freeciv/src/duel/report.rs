//! What the duels came to, as JSON and as text.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::protocol::state::Standing;

#[derive(Serialize)]
pub struct Report {
    ruleset: String,
    skill: String,
    difficulty: String,
    games: usize,
    wins: usize,
    orders: u32,
    refused: u32,
    failed_turns: u32,
    calls_per_turn: f64,
    rakip: Means,
    freeciv: Means,
    results: Vec<Outcome>,
}

#[derive(Serialize)]
struct Means {
    score: f64,
    cities: f64,
    technologies: f64,
    cpu_ms_per_turn: Option<f64>,
}

/// One game.
#[derive(Serialize, Default)]
pub struct Outcome {
    pub seed: u32,
    pub personality: String,
    pub won: bool,
    pub turns: u32,
    pub calls: u32,
    pub orders: u32,
    pub refused: u32,
    pub failed_turns: u32,
    pub rakip: Side,
    pub freeciv: Side,
    pub deeds: Deeds,
    #[serde(skip)]
    pub freeciv_cpu: Option<Duration>,
}

#[derive(Serialize, Default, Clone, Copy)]
pub struct Side {
    pub score: i64,
    pub cities: i64,
    pub technologies: i64,
    pub eliminated: bool,
}

/// What Rakip did in a game.
#[derive(Serialize, Default)]
pub struct Deeds {
    pub governments: Vec<String>,
    pub cities_taken: usize,
    pub cities_lost: usize,
    pub most_ships: usize,
    pub turns_at_war: u32,
}

impl Side {
    pub fn new(standing: Standing, eliminated: bool) -> Self {
        Self {
            score: standing.score,
            cities: standing.cities,
            technologies: standing.technologies,
            eliminated,
        }
    }
}

impl Report {
    pub fn new(
        [ruleset, skill, difficulty]: [String; 3],
        results: Vec<Outcome>,
        rakip_cpu: Duration,
    ) -> Self {
        let total = |of: fn(&Outcome) -> u32| results.iter().map(of).sum::<u32>();
        let turns = f64::from(total(|it| it.turns).max(1));
        let means = |side: fn(&Outcome) -> Side, cpu: Option<Duration>| {
            let mean = |of: fn(Side) -> i64| {
                results.iter().map(|it| of(side(it))).sum::<i64>() as f64 / results.len() as f64
            };
            Means {
                score: mean(|it| it.score),
                cities: mean(|it| it.cities),
                technologies: mean(|it| it.technologies),
                cpu_ms_per_turn: cpu.map(|cpu| cpu.as_secs_f64() * 1e3 / turns),
            }
        };
        Self {
            ruleset,
            skill,
            difficulty,
            games: results.len(),
            wins: results.iter().filter(|it| it.won).count(),
            orders: total(|it| it.orders),
            refused: total(|it| it.refused),
            failed_turns: total(|it| it.failed_turns),
            calls_per_turn: f64::from(total(|it| it.calls)) / turns,
            rakip: means(|it| it.rakip, Some(rakip_cpu)),
            freeciv: means(|it| it.freeciv, results.iter().map(|it| it.freeciv_cpu).sum()),
            results,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "      Seed  Personality   Result      Score   Cities  Technologies")?;
        for Outcome { seed, personality, won, rakip, freeciv, .. } in &self.results {
            let pair = |of: fn(&Side) -> i64| format!("{}:{}", of(rakip), of(freeciv));
            let (score, cities, techs) =
                (pair(|it| it.score), pair(|it| it.cities), pair(|it| it.technologies));
            let result = if *won { "won" } else { "lost" };
            writeln!(
                out,
                "{seed:>10}  {personality:<12}  {result:<6}  {score:>9}  {cities:>7}  {techs:>12}"
            )?;
        }
        let Self { wins, games, difficulty, skill, ruleset, refused, orders, .. } = self;
        writeln!(
            out,
            "\nRakip at {difficulty} won {wins} of {games} against Freeciv's {skill} AI on {ruleset}."
        )?;
        writeln!(out, "The server refused {refused} of {orders} orders.")?;
        for (name, side) in [("Rakip", &self.rakip), ("Freeciv", &self.freeciv)] {
            let Means { score, cities, technologies, cpu_ms_per_turn } = side;
            let cpu = cpu_ms_per_turn.map_or(String::new(), |cpu| format!(", and {cpu:.1} ms of CPU a turn"));
            writeln!(
                out,
                "{name}, on average: {score:.0} points, {cities:.1} cities, {technologies:.1} technologies{cpu}."
            )?;
        }
        Ok(())
    }
}

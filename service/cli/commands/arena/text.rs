//! A tournament's report in words.

use std::iter::once;

use rakip_arena::{Duel, Placing, Play, Record, SprtReport, Timing, TournamentReport, Verdict};

use crate::output::escaped;
use crate::words::figures::{elo, number, rate, sweep_note, venue};
use crate::words::table;

pub fn report(report: &TournamentReport) -> String {
    let results = &report.results;
    let same = if results.same_personality { ", the same personality on both sides" } else { "" };
    let mut ranked: Vec<_> = results.entrants.iter().zip(&report.timing).collect();
    ranked.sort_by(|(a, _), (b, _)| b.elo.total_cmp(&a.elo));
    let mut parts = vec![format!("{}{same}. Intervals are 95%.", venue(&results.venue))];
    parts.extend(results.duels.iter().map(duel));
    parts.push(table(
        ["Entrant", "Elo", "Matches", "Win rate", "Calls a turn", "CPU ms a turn", "Wall ms a turn"],
        ranked.iter().copied().map(placing),
    ));
    parts.extend(sweep_note(results).map(str::to_owned));
    parts.push(table(
        ["Mean of a match", "Score", "Cities", "Captures", "Villages", "Kills", "Truces"],
        ranked.iter().map(|(placing, _)| play(placing)),
    ));
    parts.join("\n\n")
}

fn duel(duel: &Duel) -> String {
    let [first, second] = duel.sides.each_ref().map(|side| escaped(&side.name));
    let rows = duel.sides.iter().flat_map(|side| {
        let personalities = side.personalities.iter().filter(|_| side.personalities.len() > 1);
        once(row(side.name.clone(), &side.record, number(side.median_win_turn, 1)))
            .chain(personalities.map(|one| row(format!("  as {}", one.name), &one.record, String::new())))
    });
    let mut lines = vec![
        format!("== {first} against {second}: Elo {}", elo(duel.elo)),
        table(["", "Matches", "Won", "Lost", "Forfeited", "Win rate", "Median turn of wins"], rows),
        format!(
            "Mean length {} turns; {:.1}% unresolved; mean score gap {}, or {} without its sign.",
            number(duel.mean_turns, 1),
            100.0 * duel.unresolved,
            number(duel.mean_score_gap, 1),
            number(duel.mean_absolute_score_gap, 1),
        ),
    ];
    lines.extend(duel.sprt.map(|test| verdict(&test, &first)));
    let forfeits = duel.forfeits.iter();
    lines.extend(
        forfeits.map(|lost| {
            escaped(format_args!("{} forfeited seed {}, {}", lost.entrant, lost.seed, lost.cause))
        }),
    );
    let unlisted = duel.sides.iter().map(|side| side.record.forfeits).sum::<usize>() - duel.forfeits.len();
    lines.extend((unlisted > 0).then(|| format!("{unlisted} more matches were forfeited.")));
    lines.join("\n")
}

fn verdict(test: &SprtReport, name: &str) -> String {
    let SprtReport { elo0, elo1, llr, bound, .. } = test;
    let verdict = match test.verdict {
        Verdict::Helps => format!("{name} helps"),
        Verdict::DoesNotHelp => format!("{name} does not help"),
        Verdict::Undecided => "undecided; allow more --matches".to_owned(),
    };
    format!(
        "Sequential test of {elo0:+} against {elo1:+} Elo: {verdict} (log-likelihood ratio {llr:.2}, bounds ±{bound:.2})."
    )
}

fn row(name: String, record: &Record, median_turn: String) -> [String; 7] {
    let [matches, wins, losses, forfeits] =
        [record.matches, record.wins, record.losses, record.forfeits].map(|count| count.to_string());
    [name, matches, wins, losses, forfeits, rate(record.win_rate), median_turn]
}

fn placing((placing, timing): (&Placing, &Timing)) -> [String; 7] {
    [
        placing.name.clone(),
        format!("{:+.0}", placing.elo),
        placing.record.matches.to_string(),
        rate(placing.record.win_rate),
        number(timing.calls_per_turn, 2),
        number(timing.cpu_ms_per_turn, 3),
        number(timing.wall_ms_per_turn, 3),
    ]
}

fn play(placing: &Placing) -> [String; 7] {
    let of = |figure: fn(&Play) -> Option<f64>| number(placing.play.as_ref().and_then(figure), 2);
    [
        placing.name.clone(),
        of(|play| play.score),
        of(|play| play.cities),
        of(|play| play.captures),
        of(|play| play.villages),
        of(|play| play.kills),
        of(|play| play.truces),
    ]
}

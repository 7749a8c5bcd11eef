//! What a tournament shows, in one sentence.

use rakip_arena::{Duel, Placing, Results, Side, Verdict};

use crate::report::{count, percent};

/// `ranked` has the highest rating first.
pub fn sentence(results: &Results, ranked: &[&Placing]) -> String {
    let matches = count(matches(results));
    match (results.duels.as_slice(), ranked.first()) {
        ([duel], _) if ranked.iter().any(|placing| placing.record.wins > 0) => of_duel(duel),
        (_, Some(best)) if best.record.wins > 0 => of_field(results, best),
        _ => format!("Nobody won: all {matches} matches ended unresolved."),
    }
}

pub fn matches(results: &Results) -> usize {
    results.duels.iter().map(|duel| duel.sides[0].record.matches).sum()
}

/// The sides of the duel between two entrants, in the order asked for.
pub fn meeting<'a>(results: &'a Results, own: &str, rival: &str) -> Option<[&'a Side; 2]> {
    let mut sides = results.duels.iter().flat_map(|Duel { sides: [a, b], .. }| [[a, b], [b, a]]);
    sides.find(|[a, b]| a.name == own && b.name == rival)
}

/// Whether the whole interval of its points is above one half.
pub fn is_stronger(side: &Side) -> bool {
    side.record.points.low > 0.5
}

fn of_duel(duel: &Duel) -> String {
    let [first, second] = &duel.sides;
    let [ahead, behind] =
        if second.record.wins > first.record.wins { [second, first] } else { [first, second] };
    let won = |side: &Side| {
        format!("{} of {} matches", percent(side.record.win_rate.mean), count(side.record.matches))
    };
    if let Some(test) = duel.sprt {
        let verdict = match test.verdict {
            Verdict::Helps => "helps",
            Verdict::DoesNotHelp => "does not help",
            Verdict::Undecided => "needs more matches for a verdict",
        };
        return format!(
            "By the sequential test, {} {verdict}: it won {} against {}.",
            first.name,
            won(first),
            second.name
        );
    }
    if is_stronger(ahead) {
        format!("{} is stronger than {}: it won {}.", ahead.name, behind.name, won(ahead))
    } else {
        format!("Neither is clearly stronger: {} won {} against {}.", ahead.name, won(ahead), behind.name)
    }
}

fn of_field(results: &Results, best: &Placing) -> String {
    let duels = results.entrants.iter().filter_map(|rival| meeting(results, &best.name, &rival.name));
    let close: Vec<_> = duels.filter(|[own, _]| !is_stronger(own)).map(|[_, rival]| &rival.name).collect();
    let (name, rivals) = (&best.name, results.entrants.len() - 1);
    let unbeaten = match close.as_slice() {
        [] => return format!("{name} is the strongest: it clearly beat each of its {rivals} rivals."),
        [one] => (*one).clone(),
        [one, other] => format!("{one} or {other}"),
        all if all.len() == rivals => "any rival".to_owned(),
        many => format!("{} of its {rivals} rivals", many.len()),
    };
    format!("{name} has the highest rating, but did not clearly beat {unbeaten}.")
}

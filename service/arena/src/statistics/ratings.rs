//! One rating for each entrant, from all the duels.

use super::mean;

const MOST_ROUNDS: usize = 100_000;

/// Bradley-Terry ratings in Elo, with a mean of 0. `points[a][b]` is what `a` scored against `b`. Every two
/// entrants get one more drawn match, which keeps the rating of an unbeaten one finite.
pub(crate) fn ratings(points: &[Vec<f64>]) -> Vec<f64> {
    let mut strengths = vec![1.0; points.len()];
    for _ in 0..MOST_ROUNDS {
        let mut moved: f64 = 0.0;
        for a in 0..points.len() {
            let others = || (0..points.len()).filter(|&b| b != a);
            let scored: f64 = others().map(|b| points[a][b] + 0.5).sum();
            let met = |b: usize| (points[a][b] + points[b][a] + 1.0) / (strengths[a] + strengths[b]);
            let strength = scored / others().map(met).sum::<f64>();
            moved = moved.max((strength / strengths[a] - 1.0).abs());
            strengths[a] = strength;
        }
        if moved < 1e-10 {
            break;
        }
    }
    let elos = || strengths.iter().map(|strength| 400.0 * strength.log10());
    let centre = mean(elos()).unwrap_or(0.0);
    elos().map(|elo| elo - centre).collect()
}

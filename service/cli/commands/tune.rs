//! `rakip tune`.

use std::path::PathBuf;

use anyhow::Result;
use rakip_arena::{Fit, Tuning, TuningReport, Verdict, WeightTest};

use crate::contest::Contest;
use crate::destination::Destination;
use crate::output::{self, escaped};
use crate::words::{figures, table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The personality to tune, or mixed for each in turn; with :DIFFICULTY, at another tier than hard
    #[arg(value_name = "PERSONALITY", default_value = rakip_planner::MIXED)]
    profile: String,
    /// Write the tuned opponents.toml here. A file that is there already is kept as FILE.old-N
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most matches to play, of which a fifth confirm the result
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    budget: usize,
    /// The first seed; each pair of matches takes the next
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    seed: u64,
    /// Tune only these weights, even fixed ones. A name may end in *, as in items.*
    #[arg(long, value_name = "WEIGHT", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these weights alone
    #[arg(long, value_name = "WEIGHT", value_delimiter = ',')]
    keep: Vec<String>,
    #[command(flatten)]
    contest: Contest,
}

pub fn run(args: &Args) -> Result<()> {
    let (personality, difficulty) = args.profile.split_once(':').unwrap_or((&args.profile, "hard"));
    let rulesets = args.contest.rulesets.read()?;
    let mut tuning = Tuning::new(
        args.contest.conditions(&rulesets)?.0,
        personality.trim(),
        difficulty.trim(),
        args.budget,
        args.seed,
    );
    (tuning.only, tuning.keep) = (args.only.clone(), args.keep.clone());
    // The one input that may be replaced is the file that is being tuned.
    let tuned = rulesets.opponents_file(&tuning.conditions.game);
    let mut inputs = args.contest.rulesets.files();
    inputs.retain(|file| Some(file) != tuned.as_ref());
    let out = Destination::new("--out", &args.out, &inputs)?;

    let report = args.contest.play(args.budget, |progress| tuning.run(progress))??;
    // The report holds the changes too, so it is printed even if the file cannot be written.
    let written = out.write_keeping_old(report.opponents.as_bytes());
    if let Ok(Some(kept)) = &written {
        output::note(format_args!("note: the old file is kept as {}", kept.display()));
    }
    written.and(output::print(if args.contest.json {
        serde_json::to_string_pretty(&report)?
    } else {
        words(&report)
    }))
}

fn words(report: &TuningReport) -> String {
    let TuningReport { venue, difficulty, matches, budget, .. } = report;
    let fits: Vec<_> = report.personalities.iter().map(fit).collect();
    format!(
        "{}. Played {matches} of {budget} matches at {difficulty}.\n\n{}",
        figures::venue(venue),
        fits.join("\n\n")
    )
}

fn fit(fit: &Fit) -> String {
    let title =
        format!("== {}: {} weights, {} steps tested", escaped(&fit.name), fit.weights, fit.trials.len());
    let Some(check) = &fit.confirmation else {
        return format!("{title}\nNo step helped, so its weights stay.");
    };
    let taken = fit.trials.iter().filter(|trial| trial.verdict == Verdict::Helps);
    let row = |step: &WeightTest| {
        [step.weight.clone(), step.from.to_string(), step.to.to_string(), step.matches.to_string()]
    };
    format!(
        "{title}\n{}\nAgainst the original, in {} matches on new seeds from {}: wins {}, Elo {}.\n{}",
        table(["Step that helped", "From", "To", "Matches"], taken.map(row)),
        check.record.matches,
        check.first_seed,
        figures::rate(check.record.win_rate),
        figures::elo(check.elo),
        if check.confirmed {
            "Confirmed."
        } else {
            "Not confirmed, so its weights stay. A larger --budget may tell."
        },
    )
}

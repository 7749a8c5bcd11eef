//! Time and peak heap of a whole PlanTurn, from bytes to bytes, as views grow to the stated limits.
//!
//! `cargo bench -p rakip-wire --bench scaling -- [RULESET] [TIER] [--requests DIR]`
//!
//! `--requests` times nothing and writes the requests there for `rakip load`, in a folder for each ruleset, tier and scale.

mod views;

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use peak_alloc::PeakAlloc;
use prost::Message;
use rakip_planner::Game;
use rakip_proto::v1;
use rakip_wire::{Library, decode, plan_turn};

use views::{Moment, SCALES};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const PASSES: usize = 15;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The requests of one scale, and what they cost.
struct Step {
    copies: usize,
    requests: Vec<v1::PlanTurnRequest>,
    /// The mean of each pass.
    milliseconds: Vec<f64>,
    mean_peak_kib: f64,
    cut_short: usize,
}

fn main() -> Outcome<()> {
    let (mut names, mut folder) = (Vec::new(), None);
    // Cargo adds `--bench`.
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--requests" => folder = Some(PathBuf::from(args.next().ok_or("--requests needs a folder")?)),
            _ => names.push(arg),
        }
    }
    let library = Library::shipped()?;
    let mut found = false;
    if folder.is_none() {
        println!(
            "| Ruleset | Tier | Tiles | Units | Cities | Time, ms | Ratio | Peak heap, KiB | Ratio | Cut short |"
        );
        println!("{}|", "|---".repeat(10));
    }
    for game in library.games() {
        let wanted = |tier: &&String| names.iter().all(|name| name == *tier || *name == game.rules.name);
        let tiers: Vec<_> = game.opponents.all_tiers().map(|tier| &tier.name).filter(wanted).collect();
        let moments = if tiers.is_empty() { continue } else { views::moments(game)? };
        for tier in tiers {
            found = true;
            let steps = SCALES.iter().map(|&scale| Step::new(&library, game, tier, &moments, scale));
            let mut steps = steps.collect::<Outcome<Vec<_>>>()?;
            if let Some(folder) = &folder {
                steps.iter().try_for_each(|step| step.save(folder, game, tier))?;
                continue;
            }
            // The scales take turns, so that a slow spell of the machine does not fall on one of them.
            for _ in 0..PASSES {
                steps.iter_mut().try_for_each(|step| step.pass(&library))?;
            }
            print(game, tier, &steps);
        }
    }
    if found { Ok(()) } else { Err(format!("no ruleset and tier match {names:?}").into()) }
}

impl Step {
    fn new(
        library: &Library,
        game: &Game,
        tier: &str,
        moments: &[Moment],
        scale: (usize, usize),
    ) -> Outcome<Self> {
        let mut requests = Vec::new();
        for moment in moments {
            let mut request = v1::PlanTurnRequest {
                view: Some(views::tiled(&game.rules, &moment.before, scale)),
                seed: Some(moment.seed),
                personality: moment.personality.clone(),
                difficulty: tier.to_owned(),
                ..Default::default()
            };
            request.memory = plan_turn(library, &request)?.memory;
            request.view = Some(views::tiled(&game.rules, &moment.now, scale));
            requests.push(request);
        }
        let copies = scale.0 * scale.1;
        Ok(Self { copies, requests, milliseconds: Vec::new(), mean_peak_kib: 0.0, cut_short: 0 })
    }

    fn save(&self, folder: &Path, game: &Game, tier: &str) -> Outcome<()> {
        let folder = folder.join(format!("{}-{tier}-{}x", game.rules.name, self.copies));
        fs::create_dir_all(&folder)?;
        for (index, request) in self.requests.iter().enumerate() {
            fs::write(folder.join(format!("{index}.json")), rakip_wire::to_json(request)?)?;
        }
        Ok(())
    }

    fn pass(&mut self, library: &Library) -> Outcome<()> {
        let (mut seconds, mut peaks, mut cut_short) = (0.0, 0, 0);
        for request in &self.requests {
            let bytes = request.encode_to_vec();
            HEAP.reset_peak_usage();
            let (held, start) = (HEAP.current_usage(), Instant::now());
            let answer = black_box(plan_turn(library, &decode(black_box(&bytes))?)?.encode_to_vec());
            seconds += start.elapsed().as_secs_f64();
            peaks += HEAP.peak_usage() - held;
            let answer = v1::PlanTurnResponse::decode(&answer[..])?;
            if answer.memory_status() != v1::MemoryStatus::Used {
                return Err(format!("the memory was not used: {:?}", answer.memory_status()).into());
            }
            cut_short += usize::from(answer.cut_short);
        }
        let count = self.requests.len() as f64;
        self.milliseconds.push(seconds * 1e3 / count);
        self.milliseconds.sort_by(f64::total_cmp);
        (self.mean_peak_kib, self.cut_short) = (peaks as f64 / 1024.0 / count, cut_short);
        Ok(())
    }

    fn median_milliseconds(&self) -> f64 {
        self.milliseconds[self.milliseconds.len() / 2]
    }

    fn mean(&self, count: fn(&v1::View) -> usize) -> usize {
        self.requests.iter().flat_map(|request| &request.view).map(count).sum::<usize>() / self.requests.len()
    }
}

fn print(game: &Game, tier: &str, steps: &[Step]) {
    for (index, step) in steps.iter().enumerate() {
        let ratio = |figure: fn(&Step) -> f64| {
            steps[..index].last().map_or(String::new(), |last| format!("{:.1}", figure(step) / figure(last)))
        };
        println!(
            "| {} | {tier} | {} | {} | {} | {:.2} | {} | {:.0} | {} | {} of {} |",
            game.rules.name,
            step.mean(|view| view.terrain.iter().map(String::len).sum()),
            step.mean(|view| view.units.len()),
            step.mean(|view| view.cities.len()),
            step.median_milliseconds(),
            ratio(Step::median_milliseconds),
            step.mean_peak_kib,
            ratio(|step| step.mean_peak_kib),
            step.cut_short,
            step.requests.len(),
        );
    }
}

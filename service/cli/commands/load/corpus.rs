//! The requests of a run, encoded once and sent round and round.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rakip_arena::Match;
use rakip_engine::Status;
use rakip_planner::{Explain, Roster};
use rakip_proto::v1;
use rakip_wire::{from_json, write_view};

use super::Work;
use super::caller::Encoded;
use super::report::Requests;
use crate::input;
use crate::output;
use crate::remote::request_of;

const MOST_MEBIBYTES: usize = 512;

/// It is never empty.
#[derive(Default)]
pub struct Corpus {
    samples: Vec<Sample>,
    bytes: usize,
    next: Cell<usize>,
}

pub struct Sample {
    pub request: Encoded,
    /// Its file, or its place in a match.
    pub origin: String,
}

impl Corpus {
    /// The `.json` files of `folder`, by name.
    pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
        let listed =
            fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<_> = listed.with_context(|| format!("cannot list {}", folder.display()))?;
        // Hidden files are the leftovers of editors and archivers.
        files.retain(|file| {
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
                && file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        ensure!(!files.is_empty(), "{} holds no .json file", folder.display());
        files.sort();
        Ok(files)
    }

    /// The requests in `folder`, for the method at `path`.
    pub fn read(folder: &Path, path: &'static str) -> Result<Self> {
        let mut corpus = Self::default();
        for file in Self::files(folder)? {
            let parse =
                |bytes: &[u8]| Ok(from_json(str::from_utf8(bytes).context("it is not text in UTF-8")?)?);
            corpus.push(path, &input::read(&file, parse)?, file.display().to_string())?;
        }
        Ok(corpus)
    }

    /// The requests of matches that are played here, with the memory that each seat really had.
    pub fn play(work: &Work) -> Result<Self> {
        let game = &work.setup.game()?;
        let (mut corpus, bar) = (Self::default(), output::bar(work.matches.get().into()));
        bar.set_message("playing the matches that the requests come from");
        for seed in work.seeds() {
            let spec = work.setup.spec(game, seed)?;
            let mut running = Match::of_planners(game, &spec, Explain::None)?;
            let roster = Roster::deal(&game.opponents, seed, &spec.seats)?;
            while let Some(played) = running.step()? {
                // A turn may take several calls, which only the step tells apart.
                let Status { turn, seat, step, .. } = played.before;
                if turn >= work.from_turn {
                    let entry = roster.entry(seat).context("a seat that is not in the roster has moved")?;
                    let mut request = request_of(entry, seed, played.decided.incoming_memory);
                    request.view = Some(write_view(&played.view));
                    request.set_explain(work.explain());
                    corpus.push(
                        work.path(),
                        &request,
                        format!("seed {seed}, turn {turn}, seat {seat}, step {step}"),
                    )?;
                }
            }
            bar.inc(1);
        }
        ensure!(!corpus.samples.is_empty(), "--from-turn: no match lasted until turn {}", work.from_turn);
        // Late turns cost more, so in a match's order the load would rise and fall.
        fastrand::Rng::with_seed(work.setup.seed).shuffle(&mut corpus.samples);
        Ok(corpus)
    }

    fn push(&mut self, path: &'static str, request: &v1::PlanTurnRequest, origin: String) -> Result<()> {
        let request = Encoded::new(path, request);
        self.bytes += request.bytes.len();
        ensure!(
            self.bytes <= MOST_MEBIBYTES << 20,
            "the requests take more than {MOST_MEBIBYTES} MiB; use fewer"
        );
        self.samples.push(Sample { request, origin });
        Ok(())
    }

    /// The request whose turn it is.
    pub fn next(&self) -> &Sample {
        &self.samples[self.next.replace((self.next.get() + 1) % self.samples.len())]
    }

    pub fn summary(&self) -> Requests {
        let largest_bytes = self.samples.iter().map(|sample| sample.request.bytes.len()).max().unwrap_or(0);
        Requests { count: self.samples.len(), mean_bytes: self.bytes / self.samples.len(), largest_bytes }
    }
}

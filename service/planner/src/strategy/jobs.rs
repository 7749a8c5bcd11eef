//! Finds the job for one worker: of the most urgent kind that has one in reach, the most gain for its turns.

use std::cell::{Cell, OnceCell};
use std::cmp::Reverse;

use rakip_engine::{Command, CommandKind, Dice, Tile, Unit};
use smallvec::SmallVec;

use crate::Score;
use crate::knowledge::nearby::{nearest, outward};
use crate::knowledge::routes::{Origin, Routes, Way};
use crate::options::job::{JobOption, Need};
use crate::turn::Turn;
use crate::value::job::{JOB_SCALE, job_score};

/// For more jobs than this, one search from the worker is cheaper than one from each.
const MOST_MEASURED_APART: usize = 20;

/// A job as one worker sees it.
pub(crate) struct ChosenJob {
    pub job: JobOption,
    pub urgency: Urgency,
    pub score: Score,
    /// The other jobs whose walks were measured, for a full explanation.
    pub others: Vec<(Tile, Score)>,
}

/// The order in which jobs are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    Clean,
    Connect,
    /// It raises a city's income at once.
    Worked,
    /// A tier with prices puts income before links.
    ConnectLater,
    NearestCity,
    /// With the city's index in the order that the seed gives them.
    OtherCity(u64),
    Replace,
}

/// The turn's jobs.
pub(crate) struct JobBoard {
    /// By need, each in reading order.
    by_need: [Vec<Offer>; Need::COUNT],
    most_gains: [i64; Need::COUNT],
    /// The spare ones again, by city, in the order that the seed gives the cities.
    by_city: OnceCell<Vec<(u64, Vec<Offer>)>>,
    cities: Vec<Tile>,
    /// By tile.
    taken: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Offer {
    job: JobOption,
    turns: i32,
    /// Of equal jobs, the one that was found first is taken.
    found: usize,
}

/// A worker while it looks for a job.
struct Seeker<'a> {
    worker: &'a Unit,
    /// It had no way to one job. Others are likely to be as far, and a search from each would cover all the land in reach.
    cut_off: Cell<bool>,
}

impl Seeker<'_> {
    /// The moves to `job`, if at most `most`. A walk is as long both ways, so for one of `few` jobs it is measured from the job,
    /// where it serves every worker that wants the same one.
    fn walk(&self, routes: &mut Routes<'_>, job: Tile, most: i64, few: bool) -> Option<i32> {
        let here = self.worker.tile;
        let (from, to) = if few && !self.cut_off.get() { (job, here) } else { (here, job) };
        routes.from(Origin::Tile(from), Way::Safe, self.worker.kind).steps_within(to, most)
    }
}

impl ChosenJob {
    pub fn rank(&self) -> (Urgency, Reverse<i64>) {
        (self.urgency, Reverse(self.score.total()))
    }
}

impl JobBoard {
    pub fn new(turn: &Turn<'_>, jobs: impl Iterator<Item = JobOption>) -> Self {
        let view = &turn.now;
        let (mut by_need, mut most_gains) = ([const { Vec::new() }; Need::COUNT], [0; Need::COUNT]);
        for (found, job) in jobs.enumerate() {
            let turns =
                job.turns.or(view.rules().work_turns(job.work).map(u16::from)).unwrap_or(1).max(1).into();
            by_need[job.need.list()].push(Offer { job, turns, found });
            most_gains[job.need.list()] = job.gain.max(most_gains[job.need.list()]);
        }
        for offers in &mut by_need {
            offers.sort_unstable_by_key(|offer| offer.job.tile);
        }
        let cities = view.cities_of(view.seat()).map(|city| city.tile).collect();
        Self { by_need, most_gains, by_city: OnceCell::new(), cities, taken: vec![false; view.grid().area()] }
    }

    /// Keeps `tile` from all other workers. False if one has it already.
    pub fn take(&mut self, tile: Tile) -> bool {
        !std::mem::replace(&mut self.taken[tile.index()], true)
    }

    pub fn choose(&self, turn: &mut Turn<'_>, worker: &Unit) -> Option<ChosenJob> {
        let (input, grid) = (turn.input, turn.at_start.grid());
        if !input.work.affords(Need::COUNT) {
            return None;
        }
        let city = self.cities[nearest(input, &self.cities, |&city| city, worker.tile)?.1];
        let seeker = &Seeker { worker, cut_off: Cell::new(false) };
        let anywhere = |turn: &mut Turn<'_>, need: Need, urgency| {
            self.best(turn, seeker, &self.by_need[need as usize], urgency, |_| true)
        };
        let (spare, radius) = (&self.by_need[Need::Spare as usize], input.weights.work_distance);
        let [first, second] = if input.knobs.prices == 1 {
            [(Need::Worked, Urgency::Worked), (Need::Connect, Urgency::ConnectLater)]
        } else {
            [(Need::Connect, Urgency::Connect), (Need::Worked, Urgency::Worked)]
        };
        anywhere(turn, Need::Clean, Urgency::Clean)
            .or_else(|| anywhere(turn, first.0, first.1))
            .or_else(|| anywhere(turn, second.0, second.1))
            .or_else(|| {
                let rows = grid.in_rows_near(spare, |offer| offer.job.tile, city, radius);
                self.best(turn, seeker, rows, Urgency::NearestCity, |tile| {
                    grid.distance(city, tile) <= radius
                })
            })
            .or_else(|| {
                let mut cities = self.by_city.get_or_init(|| by_city(turn, spare)).iter();
                cities.find_map(|(draw, offers)| {
                    self.best(turn, seeker, offers, Urgency::OtherCity(*draw), |_| true)
                })
            })
            .or_else(|| anywhere(turn, Need::Replace, Urgency::Replace))
    }

    /// No walk is shorter than the straight line, so only jobs that could win by that line have their walk worked out.
    fn best(
        &self,
        turn: &mut Turn<'_>,
        seeker: &Seeker<'_>,
        offers: &[Offer],
        urgency: Urgency,
        wanted: impl Fn(Tile) -> bool,
    ) -> Option<ChosenJob> {
        let (input, view, worker) = (turn.input, &turn.now, seeker.worker);
        if !input.work.affords(0) {
            return None;
        }
        let moves = input.steps_a_turn(worker.kind);
        let score = |offer: &Offer, walk: i32| job_score(offer.job.gain, offer.turns, moves, walk);
        let scaled = |gain: i64| gain.min(i32::MAX.into()) * i64::from(JOB_SCALE * moves);
        let most_gain = self.most_gains[offers.first()?.job.need.list()];
        let reach = i64::from(input.weights.work_reach);
        // The longest walk after which a job could still score `total`.
        let longest = |gain: i64, turns: i32, total: i64| {
            scaled(gain)
                .checked_div(total)
                .map_or(reach, |labour| reach.min(labour - i64::from(turns * moves)))
        };
        let radius_for = |total: i64| longest(most_gain, 1, total) as i32;
        let least_labour = |offer: &Offer| {
            i64::from(offer.turns * moves + view.grid().distance(worker.tile, offer.job.tile))
        };
        let could_reach = |offer: &Offer, total: i64| {
            let JobOption { tile, work, gain, .. } = offer.job;
            !self.taken[tile.index()]
                && i64::from(view.grid().distance(worker.tile, tile)) <= reach
                && scaled(gain) >= total.saturating_mul(least_labour(offer))
                && (tile == worker.tile || view.has_room(worker.mover(), tile))
                && wanted(tile)
                && turn
                    .input
                    .permit(CommandKind::Improve, || Command::Improve { unit: worker.id, work })
                    .is_ok()
        };
        let (mut likeliest, mut bar, mut radius) = (None, 0, radius_for(0));
        outward(
            input,
            offers,
            |offer| offer.job.tile,
            worker.tile,
            |index| {
                if could_reach(&offers[index], bar) {
                    bar = scaled(offers[index].job.gain) / least_labour(&offers[index]) + 1;
                    (likeliest, radius) = (Some(&offers[index]), radius_for(bar));
                }
                radius
            },
        );
        let likeliest = likeliest?;
        let walk = seeker.walk(&mut turn.routes, likeliest.job.tile, reach, true);
        seeker.cut_off.set(seeker.cut_off.get() || walk.is_none());
        let mut best = walk.map(|walk| (score(likeliest, walk), likeliest));
        let total = |best: &Option<(Score, &Offer)>| best.as_ref().map_or(0, |(score, _)| score.total());
        let (mut rivals, radius) = (SmallVec::<[&Offer; 16]>::new(), radius_for(total(&best)));
        outward(
            input,
            offers,
            |offer| offer.job.tile,
            worker.tile,
            |index| {
                if offers[index].found != likeliest.found && could_reach(&offers[index], total(&best)) {
                    rivals.push(&offers[index]);
                }
                radius
            },
        );
        let mut others = Vec::new();
        let few = rivals.len() <= MOST_MEASURED_APART;
        let rank = |(score, offer): &(Score, &Offer)| (score.total(), Reverse(offer.found));
        for offer in rivals.into_iter().take_while(|_| input.work.affords(0)) {
            if could_reach(offer, total(&best)) {
                let most = longest(offer.job.gain, offer.turns, total(&best));
                let walk = seeker.walk(&mut turn.routes, offer.job.tile, most, few);
                let mut weighed = walk.map(|walk| (score(offer, walk), offer));
                if weighed.as_ref().map(rank) > best.as_ref().map(rank) {
                    std::mem::swap(&mut best, &mut weighed);
                }
                if turn.log.detail.is_some() {
                    others.extend(weighed.map(|(score, offer)| (offer.job.tile, score)));
                }
            }
        }
        best.map(|(score, offer)| ChosenJob { job: offer.job, urgency, score, others })
    }
}

fn by_city(turn: &Turn<'_>, spare: &[Offer]) -> Vec<(u64, Vec<Offer>)> {
    let mut offers = spare.to_vec();
    offers.sort_by_key(|offer| offer.job.city);
    // The turn is left out of the dice, or a worker would set off for another city every turn.
    let draw =
        |city: Tile| Dice::new(turn.input.request.seed, turn.input.seat, 0, "works", city.0.into()).bits();
    let cities = offers.chunk_by(|one, other| one.job.city == other.job.city);
    let mut cities: Vec<_> = cities.map(|offers| (draw(offers[0].job.city), offers.to_vec())).collect();
    cities.sort_by_key(|&(draw, _)| draw);
    cities
}

//! Finds the job for one worker: of the earliest step that has one in reach, the most gain for its turns.

use std::cell::OnceCell;
use std::cmp::Reverse;

use rakip_engine::{Command, CommandKind, Dice, Tile, Unit};
use smallvec::SmallVec;

use super::chores::{Chore, Need};
use crate::decide::Desk;
use crate::perceive::{Origin, Way, nearest, outward};
use crate::{Score, TermName};

/// Keeps precision when a gain is divided by its turns.
const SCALE: i32 = 100;
/// For more jobs than this, one search from the worker is cheaper than one from each.
const MOST_MEASURED_APART: usize = 20;

/// A job as one worker sees it.
pub(super) struct Pick {
    pub chore: Chore,
    pub step: Step,
    pub score: Score,
}

/// The order in which jobs are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Clean,
    Connect,
    Worked,
    NearestCity,
    /// With the city's place in the order that the seed gives them.
    OtherCity(u64),
    Replace,
}

/// The turn's jobs.
pub(super) struct Offers {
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
    chore: Chore,
    turns: i32,
    /// Of equal jobs, the one that was found first is taken.
    found: usize,
}

impl Pick {
    pub fn rank(&self) -> (Step, Reverse<i64>) {
        (self.step, Reverse(self.score.total()))
    }
}

impl Offers {
    pub fn new(desk: &Desk<'_>, chores: impl Iterator<Item = Chore>) -> Self {
        let view = desk.orders.view();
        let (mut by_need, mut most_gains) = ([const { Vec::new() }; Need::COUNT], [0; Need::COUNT]);
        for (found, chore) in chores.enumerate() {
            let turns = view.rules().work_turns(chore.work).unwrap_or(1).into();
            by_need[chore.need as usize].push(Offer { chore, turns, found });
            most_gains[chore.need as usize] = chore.gain.max(most_gains[chore.need as usize]);
        }
        by_need.iter_mut().for_each(|offers| offers.sort_unstable_by_key(|offer| offer.chore.tile));
        let cities = view.cities_of(view.seat()).map(|city| city.tile).collect();
        Self { by_need, most_gains, by_city: OnceCell::new(), cities, taken: vec![false; view.grid().area()] }
    }

    /// Keeps `tile` from all other workers. False if one has it already.
    pub fn take(&mut self, tile: Tile) -> bool {
        !std::mem::replace(&mut self.taken[tile.index()], true)
    }

    pub fn choose(&self, desk: &mut Desk<'_>, worker: &Unit) -> Option<Pick> {
        let (brief, grid) = (desk.brief, desk.brief.start.grid());
        if !brief.work.affords(Need::COUNT) {
            return None;
        }
        let city = self.cities[nearest(brief, &self.cities, |&city| city, worker.tile)?.1];
        let anywhere = |desk: &mut Desk<'_>, need: Need, step| {
            self.best(desk, worker, &self.by_need[need as usize], step, |_| true)
        };
        let (spare, radius) = (&self.by_need[Need::Spare as usize], brief.weights.work_distance);
        anywhere(desk, Need::Clean, Step::Clean)
            .or_else(|| anywhere(desk, Need::Connect, Step::Connect))
            .or_else(|| anywhere(desk, Need::Worked, Step::Worked))
            .or_else(|| {
                let rows = grid.in_rows_near(spare, |offer| offer.chore.tile, city, radius);
                self.best(desk, worker, rows, Step::NearestCity, |tile| grid.distance(city, tile) <= radius)
            })
            .or_else(|| {
                let mut cities = self.by_city.get_or_init(|| by_city(desk, spare)).iter();
                cities.find_map(|(draw, offers)| {
                    self.best(desk, worker, offers, Step::OtherCity(*draw), |_| true)
                })
            })
            .or_else(|| anywhere(desk, Need::Replace, Step::Replace))
    }

    /// No walk is shorter than the straight line, so only jobs that could win by that line have their walk worked out.
    fn best(
        &self,
        desk: &mut Desk<'_>,
        worker: &Unit,
        offers: &[Offer],
        step: Step,
        wanted: impl Fn(Tile) -> bool,
    ) -> Option<Pick> {
        let (brief, view) = (desk.brief, desk.orders.view());
        if !brief.work.affords(0) {
            return None;
        }
        let moves = i32::from(view.kind(worker).moves).max(1);
        let score = |offer: &Offer, walk: i32| {
            Score::of(TermName::Gain, offer.chore.gain)
                .times(TermName::Scale, SCALE * moves)
                .divided(TermName::Labour, offer.turns * moves + walk)
        };
        let scaled = |gain: i64| gain.min(i32::MAX.into()) * i64::from(SCALE * moves);
        let most_gain = self.most_gains[offers.first()?.chore.need as usize];
        let reach = i64::from(brief.weights.work_reach);
        // The longest walk after which a job could still score `total`.
        let longest = |gain: i64, turns: i32, total: i64| {
            scaled(gain)
                .checked_div(total)
                .map_or(reach, |labour| reach.min(labour - i64::from(turns * moves)))
        };
        let radius_for = |total: i64| longest(most_gain, 1, total) as i32;
        let least_labour = |offer: &Offer| {
            i64::from(offer.turns * moves + view.grid().distance(worker.tile, offer.chore.tile))
        };
        let could_reach = |offer: &Offer, total: i64| {
            let Chore { tile, work, gain, .. } = offer.chore;
            !self.taken[tile.index()]
                && i64::from(view.grid().distance(worker.tile, tile)) <= reach
                && scaled(gain) >= total.saturating_mul(least_labour(offer))
                && (tile == worker.tile || view.unit_at(tile).is_none())
                && wanted(tile)
                && desk
                    .orders
                    .permit(CommandKind::Improve, || Command::Improve { unit: worker.id, work })
                    .is_ok()
        };
        let (mut likeliest, mut bar, mut radius) = (None, 0, radius_for(0));
        outward(
            brief,
            offers,
            |offer| offer.chore.tile,
            worker.tile,
            |place| {
                if could_reach(&offers[place], bar) {
                    bar = scaled(offers[place].chore.gain) / least_labour(&offers[place]) + 1;
                    (likeliest, radius) = (Some(&offers[place]), radius_for(bar));
                }
                radius
            },
        );
        let likeliest = likeliest?;
        // A walk is as long both ways. Measured from the job, it serves every worker that wants the same one.
        let walk = desk
            .routes
            .from(brief, Origin::Tile(likeliest.chore.tile), Way::Wary)
            .steps_within(worker.tile, reach);
        let mut best = walk.map(|walk| (score(likeliest, walk), likeliest));
        let total = |best: &Option<(Score, &Offer)>| best.as_ref().map_or(0, |(score, _)| score.total());
        let (mut rivals, radius) = (SmallVec::<[&Offer; 16]>::new(), radius_for(total(&best)));
        outward(
            brief,
            offers,
            |offer| offer.chore.tile,
            worker.tile,
            |place| {
                if offers[place].found != likeliest.found && could_reach(&offers[place], total(&best)) {
                    rivals.push(&offers[place]);
                }
                radius
            },
        );
        let few = rivals.len() <= MOST_MEASURED_APART;
        let rank = |(score, offer): &(Score, &Offer)| (score.total(), Reverse(offer.found));
        for offer in rivals.into_iter().take_while(|_| brief.work.affords(0)) {
            if could_reach(offer, total(&best)) {
                let (from, to) =
                    if few { (offer.chore.tile, worker.tile) } else { (worker.tile, offer.chore.tile) };
                let most = longest(offer.chore.gain, offer.turns, total(&best));
                let walk = desk.routes.from(brief, Origin::Tile(from), Way::Wary).steps_within(to, most);
                let weighed = walk.map(|walk| (score(offer, walk), offer));
                if weighed.as_ref().map(rank) > best.as_ref().map(rank) {
                    best = weighed;
                }
            }
        }
        best.map(|(score, offer)| Pick { chore: offer.chore, step, score })
    }
}

fn by_city(desk: &Desk<'_>, spare: &[Offer]) -> Vec<(u64, Vec<Offer>)> {
    let mut offers = spare.to_vec();
    offers.sort_by_key(|offer| offer.chore.city);
    // The turn is left out of the dice, or a worker would set off for another city every turn.
    let draw =
        |city: Tile| Dice::new(desk.brief.request.seed, desk.brief.seat, 0, "works", city.0.into()).bits();
    let cities = offers.chunk_by(|one, other| one.chore.city == other.chore.city);
    let mut cities: Vec<_> = cities.map(|offers| (draw(offers[0].chore.city), offers.to_vec())).collect();
    cities.sort_by_key(|&(draw, _)| draw);
    cities
}

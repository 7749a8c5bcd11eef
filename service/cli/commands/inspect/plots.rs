//! The plots of a match: each seat's chance of winning, score and cities, and each planner's power ratios.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use askama::Template;
use rakip_engine::{Position, limits};
use serde::Serialize;

use crate::report::{Axis, Lines, Mark, Point, Series};

const MOST_DOUBLINGS: u8 = 3;
const SWINGS: usize = 4;

/// By seat: its name, and the colour that the page gives it.
static SEATS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    (0..=limits::SEATS).map(|seat| (seat.to_string(), format!("var(--seat-{seat})"))).collect()
});

/// By seat and then by turn. A turn with no value breaks the line.
type Values = BTreeMap<u8, BTreeMap<u16, Option<f64>>>;

/// One call of a match.
#[derive(Clone, Copy)]
pub struct Moment {
    pub frame: usize,
    pub turn: u16,
    pub seat: u8,
}

/// What a seat did at a moment. The number is the other seat.
#[derive(Clone, Copy)]
pub enum Deed {
    Wakes,
    Truce(u8),
    Captures(u8),
}

/// What is plotted, as the match goes.
#[derive(Default)]
pub struct History {
    scores: Values,
    cities: Values,
    chances: Values,
    out_since: BTreeMap<u8, u16>,
    /// By the seat that judges.
    powers: BTreeMap<u8, Values>,
    deeds: Vec<(Moment, Deed)>,
    /// Each with the chance of winning before and after.
    swings: Vec<(Moment, i32, i32)>,
}

/// Each plot is SVG.
#[derive(Serialize)]
pub struct Plots {
    chances: String,
    scores: String,
    cities: String,
    powers: BTreeMap<u8, String>,
    /// The frames in which a chance of winning moved most, in order, each with its seat and the change.
    swings: Vec<(usize, u8, i32)>,
}

impl History {
    /// The last position of a turn is the one that counts.
    pub fn note_world(&mut self, position: &Position) {
        let turn = position.turn();
        for seat in position.seats() {
            note(&mut self.scores, seat.0, turn, Some(position.seat_state(seat).score.into()));
            note(&mut self.cities, seat.0, turn, Some(position.city_count(seat) as f64));
            if !position.lives(seat) {
                self.out_since.entry(seat.0).or_insert(turn);
            }
        }
    }

    /// A turn's first call is the one that counts. `powers` has each rival with the ratio, if the fog allows one.
    pub fn note_plan(&mut self, at: Moment, chance: i32, powers: impl Iterator<Item = (u8, Option<i32>)>) {
        let last = self.chances.get(&at.seat).and_then(BTreeMap::last_key_value);
        match last {
            Some((&turn, _)) if turn == at.turn => return,
            Some((_, &Some(before))) => self.swings.push((at, before as i32, chance)),
            Some(_) | None => {}
        }
        note(&mut self.chances, at.seat, at.turn, Some(chance.into()));
        let judged = self.powers.entry(at.seat).or_default();
        for (rival, percent) in powers {
            note(judged, rival, at.turn, percent.map(|percent| (f64::from(percent.max(1)) / 100.0).log2()));
        }
    }

    pub fn note_deed(&mut self, at: Moment, deed: Deed) {
        self.deeds.push((at, deed));
    }

    pub fn draw(mut self, last_turn: u16) -> Result<Plots> {
        let draw = |y, values: &Values, marks| {
            Lines { x: Axis::turns(last_turn.into()), y, series: series(values), marks }.draw_small().render()
        };
        for (seat, &turn) in &self.out_since {
            if let Some(chances) = self.chances.get_mut(seat) {
                chances.extend([(turn, Some(0.0)), (last_turn, Some(0.0))]);
            }
        }
        let swings = largest(std::mem::take(&mut self.swings));
        let swing_marks = swings.iter().map(|&(at, from, to)| {
            mark(at, "swing", to.into(), &format!("goes from {from}% to {to}% to win"))
        });
        let (mut wakes, mut captures) = (Vec::new(), Vec::new());
        for &(at, deed) in &self.deeds {
            let level = |values| value(values, at.seat, at.turn).unwrap_or(0.0);
            match deed {
                Deed::Wakes => wakes.push(mark(at, "wake", level(&self.scores), "wakes up")),
                Deed::Captures(0) => {
                    captures.push(mark(at, "capture", level(&self.cities), "takes a village"))
                }
                Deed::Captures(loser) => {
                    let told = format!("takes a city of seat {loser}");
                    captures.push(mark(at, "capture", level(&self.cities), &told));
                }
                Deed::Truce(_) => {}
            }
        }
        let mut powers = BTreeMap::new();
        for (&judge, ratios) in &self.powers {
            let axis = Axis::doublings("Power ratio", MOST_DOUBLINGS);
            powers.insert(judge, draw(axis, ratios, self.truces_of(judge, ratios))?);
        }
        Ok(Plots {
            chances: draw(Axis::percents("Chance of winning"), &self.chances, swing_marks.collect())?,
            scores: draw(Axis::counts("Score", most(&self.scores)), &self.scores, wakes)?,
            cities: draw(Axis::counts("Cities", most(&self.cities)), &self.cities, captures)?,
            powers,
            swings: swings.iter().map(|&(at, from, to)| (at.frame, at.seat, to - from)).collect(),
        })
    }

    fn truces_of(&self, judge: u8, ratios: &Values) -> Vec<Mark> {
        let mut marks = Vec::new();
        for &(at, deed) in &self.deeds {
            if let Deed::Truce(other) = deed
                && [at.seat, other].contains(&judge)
            {
                // With no ratio to sit on, a mark goes on the axis of time.
                let level = value(ratios, at.seat + other - judge, at.turn).unwrap_or(f64::MIN);
                marks.push(mark(at, "truce", level, &format!("accepts the truce of seat {other}")));
            }
        }
        marks
    }
}

/// At most one for a turn, since one seat's gain is another's loss.
fn largest(mut swings: Vec<(Moment, i32, i32)>) -> Vec<(Moment, i32, i32)> {
    swings.sort_by_key(|&(_, from, to)| Reverse(from.abs_diff(to)));
    let mut kept: Vec<(Moment, i32, i32)> = Vec::new();
    for (at, from, to) in swings {
        if from != to && kept.len() < SWINGS && kept.iter().all(|(other, ..)| other.turn != at.turn) {
            kept.push((at, from, to));
        }
    }
    kept.sort_by_key(|(at, ..)| at.frame);
    kept
}

fn note(values: &mut Values, seat: u8, turn: u16, value: Option<f64>) {
    values.entry(seat).or_default().insert(turn, value);
}

fn value(values: &Values, seat: u8, turn: u16) -> Option<f64> {
    *values.get(&seat)?.get(&turn)?
}

fn most(values: &Values) -> f64 {
    values.values().flat_map(BTreeMap::values).flatten().copied().fold(0.0, f64::max)
}

fn series(values: &Values) -> Vec<Series> {
    let mut all = Vec::new();
    for (&seat, turns) in values {
        let (name, colour) = &SEATS[usize::from(seat)];
        let points =
            turns.iter().map(|(&turn, y)| y.map(|y| Point { x: turn.into(), y, tip: String::new() }));
        all.push(Series { name, colour, points: points.collect() });
    }
    all
}

fn mark(at: Moment, kind: &'static str, y: f64, deed: &str) -> Mark {
    let tip = format!("Turn {}: seat {} {deed}", at.turn, at.seat);
    Mark {
        at: Point { x: at.turn.into(), y, tip },
        kind,
        colour: &SEATS[usize::from(at.seat)].1,
        target: at.frame,
    }
}

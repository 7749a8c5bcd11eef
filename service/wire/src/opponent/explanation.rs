//! Explanations as messages.

use rakip_engine::{Item, Tile, View};
use rakip_planner::{
    Army, Assignment, Candidate, Choice, Decision, Detail, Estimate, Explanation, Host, Obstacle, Op,
    OptionVerdict, Order, Reason, Score, Skip, Stance, Subject, Term,
};
use rakip_proto::v1;

use super::power::write_powers;
use crate::board::write_tile;
use crate::command::write_items;

pub(super) fn write_explanation(
    view: &View,
    host: Option<&Host>,
    orders: &[Order],
    explanation: &Explanation,
) -> v1::Explanation {
    let writer = Writer(view, host);
    v1::Explanation {
        reasons: orders.iter().map(|order| writer.reason(&order.reason)).collect(),
        powers: write_powers(&explanation.powers),
        wake_up: explanation.wake_up,
        army: explanation.army.as_ref().map(|army| writer.army(army)),
        tasks: explanation.tasks.iter().map(|task| writer.assignment(task)).collect(),
        skipped: explanation.skipped.iter().map(|skip| writer.skip(skip)).collect(),
        detail: explanation.detail.as_ref().map(|detail| writer.detail(detail)),
        stance: explanation.stance.as_ref().map(stance),
        win_percent: explanation.win_percent.as_ref().map(|score| score.total() as i32),
        win_terms: explanation.win_percent.iter().flat_map(Score::terms).map(term).collect(),
    }
}

fn stance(stance: &Stance) -> v1::Stance {
    v1::Stance {
        place: Some(stance.place),
        sentence: stance.to_string(),
        tier_below: stance.tier_below.clone().unwrap_or_default(),
        tier_above: stance.tier_above.clone().unwrap_or_default(),
        score: stance.score,
        rival_score: stance.rival_score,
        start: stance.start,
        for_gap: stance.for_gap,
        for_trend: stance.for_trend,
        for_history: stance.for_history,
        lowest: stance.lowest,
        highest: stance.highest,
        knobs: stance.knobs.iter().map(|knob| (knob.name.clone(), knob.value)).collect(),
    }
}

/// Gives tiles their coordinates, items their names and options their labels.
struct Writer<'a>(&'a View, Option<&'a Host>);

impl Writer<'_> {
    fn reason(&self, reason: &Reason) -> v1::Reason {
        v1::Reason {
            code: reason.code.code().to_owned(),
            sentence: reason.sentence(self.0),
            tile: reason.tile.map(|tile| self.tile(tile)),
            item: reason.item.map(|item| self.item(item)).unwrap_or_default(),
            seat: reason.seat.map(|seat| seat.0.into()),
            score: Some(score(&reason.score)),
        }
    }

    fn army(&self, army: &Army) -> v1::Army {
        v1::Army {
            target: Some(self.tile(army.target)),
            owner: Some(army.owner.0.into()),
            rally: Some(self.tile(army.rally)),
            waiting: army.waiting.map(obstacle),
            score: Some(score(&army.score)),
        }
    }

    fn assignment(&self, assignment: &Assignment) -> v1::Assignment {
        v1::Assignment {
            unit: Some(assignment.unit.0),
            kind: self.item(Item::Unit(assignment.kind)),
            tile: Some(self.tile(assignment.tile)),
            task: assignment.task.code().to_owned(),
            text: assignment.task.text().to_owned(),
            goal: assignment.goal.map(|tile| self.tile(tile)),
        }
    }

    fn skip(&self, skip: &Skip) -> v1::Skip {
        v1::Skip { subject: Some(self.subject(skip.subject)), knob: skip.knob.to_owned() }
    }

    fn detail(&self, detail: &Detail) -> v1::Detail {
        let danger = |&(tile, attack): &(Tile, i32)| v1::Danger { tile: Some(self.tile(tile)), attack };
        v1::Detail {
            decisions: detail.decisions.iter().map(|decision| self.decision(decision)).collect(),
            truncated: detail.truncated,
            danger: detail.danger.iter().map(danger).collect(),
            estimates: detail.estimates.iter().map(|estimate| self.estimate(estimate)).collect(),
            options: detail.options.iter().map(|verdict| self.verdict(verdict)).collect(),
        }
    }

    fn verdict(&self, verdict: &OptionVerdict) -> v1::OptionVerdict {
        let option = self.1.and_then(|host| host.option(verdict.option));
        v1::OptionVerdict {
            option: Some(verdict.option),
            label: self.label(verdict.option),
            subject: option.map(|option| self.subject(option.actor.into())),
            command: verdict.order.ok().map(|index| index as u32),
            passed_over: verdict.order.err().map(obstacle),
            score: verdict.score.as_ref().map(score),
        }
    }

    fn label(&self, option: u64) -> String {
        self.1.and_then(|host| host.option(option)).map(|option| option.label.clone()).unwrap_or_default()
    }

    fn decision(&self, decision: &Decision) -> v1::Decision {
        v1::Decision {
            topic: decision.topic.code().to_owned(),
            text: decision.topic.text().to_owned(),
            subject: Some(self.subject(decision.subject)),
            candidates: decision.candidates.iter().map(|candidate| self.candidate(candidate)).collect(),
            chosen: decision.chosen,
            command: decision.order.map(|index| index as u32),
        }
    }

    fn candidate(&self, candidate: &Candidate) -> v1::Candidate {
        let mut message = v1::Candidate {
            score: candidate.excluded.is_none().then(|| score(&candidate.score)),
            excluded: candidate.excluded.map(obstacle),
            ..v1::Candidate::default()
        };
        match candidate.choice {
            Choice::Item(item) => message.item = self.item(item),
            Choice::Tile(tile) => message.tile = Some(self.tile(tile)),
            Choice::Attack { from, target, .. } => {
                (message.tile, message.target) = (Some(self.tile(from)), Some(self.tile(target)));
            }
            Choice::Truce(rival) => message.rival = Some(rival.0.into()),
            Choice::Option(id) => (message.option, message.label) = (Some(id), self.label(id)),
        }
        message
    }

    fn estimate(&self, estimate: &Estimate) -> v1::Estimate {
        v1::Estimate {
            seat: estimate.seat.0.into(),
            cities: estimate.cities,
            might: estimate.might,
            production: estimate.production,
            soldiers_ahead: estimate.soldiers_ahead,
            own_soldiers_ahead: estimate.own_soldiers_ahead,
            research: write_items(self.0.rules(), estimate.research.iter().copied()),
        }
    }

    fn subject(&self, subject: Subject) -> v1::Subject {
        use v1::subject::Kind;
        let kind = match subject {
            Subject::Unit(id) => Some(Kind::Unit(id.0)),
            Subject::City(tile) => Some(Kind::City(self.tile(tile))),
            Subject::Rival(seat) => Some(Kind::Rival(seat.0.into())),
            Subject::Seat => None,
        };
        v1::Subject { kind }
    }

    fn tile(&self, tile: Tile) -> v1::Tile {
        write_tile(self.0.grid(), tile)
    }

    fn item(&self, item: Item) -> String {
        self.0.rules().item_name(item).to_owned()
    }
}

fn score(score: &Score) -> v1::Score {
    // The planner keeps totals within 32 bits.
    v1::Score { total: Some(score.total() as i32), terms: score.terms().iter().map(term).collect() }
}

fn term(term: &Term) -> v1::Term {
    let op = match term.op {
        Op::Add => v1::Op::Add,
        Op::Percent => v1::Op::Percent,
        Op::Times => v1::Op::Times,
        Op::Divide => v1::Op::Divide,
    };
    v1::Term { name: term.name.code().to_owned(), op: op.into(), value: Some(term.value) }
}

fn obstacle(exclusion: Obstacle) -> v1::Obstacle {
    v1::Obstacle { code: exclusion.code().to_owned(), text: exclusion.to_string() }
}

//! What happened in a match, counted from the outside.

use std::collections::BTreeMap;

use rakip_engine::{Command, CommandKind, Item, Outcome, Position, Seat, Tile, Unit, UnitId};
use rakip_planner::Task;

use crate::{Match, MatchError, Turn};

/// The story of a finished match in numbers.
#[derive(Debug, Clone)]
pub struct Report {
    /// How it ended.
    pub outcome: Outcome,
    /// The seat that won, with its allies. Empty if nobody did.
    pub winners: Vec<Seat>,
    /// Its last turn.
    pub turns: u16,
    /// By [`Seat::index`].
    pub seats: Vec<SeatReport>,
}

/// One seat's part in a match.
#[derive(Debug, Clone, Default)]
pub struct SeatReport {
    /// Its final score.
    pub score: i32,
    /// What it had after each of its turns.
    pub standing: Vec<Headcount>,
    /// How many commands of each kind it gave.
    pub commands: BTreeMap<CommandKind, u32>,
    /// How often it put each item at the head of a queue.
    pub queued: BTreeMap<Item, u32>,
    /// The research that it finished.
    pub researched: Vec<Item>,
    /// Rivals' cities that it took, by an attack or by walking in.
    pub cities_taken: u32,
    /// Villages that it took.
    pub villages_taken: u32,
    /// Its cities that rivals took.
    pub cities_lost: u32,
    /// Units that its attacks destroyed, with the stacks and the cargo that went with them.
    pub kills: u32,
    /// The most rivals that it attacked in one turn.
    pub most_fronts: usize,
    /// The sum of its units over its turns.
    pub unit_turns: u32,
    /// Unit-turns with no task. Known only for a planner in this process.
    pub idle_turns: u32,
    /// Unit-turns that completed a walk there, back and there again, with any pauses but no attack on the way.
    pub shuttle_turns: u32,
}

/// What a seat has at one moment.
#[derive(Debug, Clone, Copy, Default)]
pub struct Headcount {
    /// Cities.
    pub cities: u32,
    /// Units that fight.
    pub soldiers: u32,
}

/// The two tiles that each unit has left last since it attacked, oldest first.
type Trails = BTreeMap<UnitId, [Option<Tile>; 2]>;

/// What the calls of one seat's turn have shown so far. With dice, a turn takes several.
struct TurnSoFar {
    /// The seat's units as the turn began.
    units: Vec<Unit>,
    attackers: Vec<UnitId>,
    fronts: Vec<Seat>,
}

impl TurnSoFar {
    fn new(first: &Turn) -> Self {
        Self {
            units: first.view.units_of(first.before.seat).to_vec(),
            attackers: Vec::new(),
            fronts: Vec::new(),
        }
    }

    fn note_attackers(&mut self, call: &Turn) {
        for command in &call.decided.commands {
            if let Command::Attack { unit, .. } = *command {
                self.attackers.push(unit);
            }
        }
    }
}

impl Match {
    /// Plays to the end, and shows `watch` each answer with the position that it led to.
    pub fn report(&mut self, mut watch: impl FnMut(&Turn, &Position)) -> Result<Report, MatchError> {
        let count = self.world().position().seats().count();
        let (mut seats, mut trails) = (vec![SeatReport::default(); count], vec![Trails::new(); count]);
        let mut so_far: Option<TurnSoFar> = None;
        while let Some(turn) = self.step()? {
            let (seat, after) = (turn.before.seat, self.world().position());
            watch(&turn, after);
            let calls = so_far.get_or_insert_with(|| TurnSoFar::new(&turn));
            count_commands(&mut seats, &turn, &mut calls.fronts);
            calls.note_attackers(&turn);
            let now = self.world().status();
            if now.outcome.is_none() && (now.turn, now.seat) == (turn.before.turn, seat) {
                continue;
            }
            let report = &mut seats[seat.index()];
            report.count_units(calls, &turn, after, &mut trails[seat.index()]);
            so_far = None;
            let cities = after.city_count(seat) as u32;
            let soldiers =
                after.units_of(seat).iter().filter(|unit| after.kind(unit).fights()).count() as u32;
            report.standing.resize(turn.before.turn.into(), Headcount::default());
            report.standing[usize::from(turn.before.turn) - 1] = Headcount { cities, soldiers };
        }
        let outcome = self.finish()?;
        let end = self.world().position();
        for (seat, report) in end.seats().zip(&mut seats) {
            let known =
                |item: &Item| matches!(*item, Item::Research(node) if end.holdings(seat).level(node) > 0);
            (report.score, report.researched) =
                (end.seat_state(seat).score, end.rules().items().filter(known).collect());
        }
        Ok(Report { outcome, winners: self.world().winners(), turns: end.turn(), seats })
    }
}

impl SeatReport {
    /// What it had after `turn`; nothing if it was out by then.
    pub fn after_turn(&self, turn: u16) -> Headcount {
        self.standing.get(usize::from(turn).wrapping_sub(1)).copied().unwrap_or_default()
    }

    /// How many commands of `kind` it gave.
    pub fn gave(&self, kind: CommandKind) -> u32 {
        self.commands.get(&kind).copied().unwrap_or(0)
    }

    /// Counts a whole turn, of which `turn` was the last call.
    fn count_units(&mut self, calls: &TurnSoFar, turn: &Turn, after: &Position, trails: &mut Trails) {
        let seat = turn.before.seat;
        let tasks = turn.decided.plan.iter().flat_map(|plan| &plan.indicator.tasks);
        self.idle_turns +=
            tasks.filter(|(task, _)| *task == Task::Idle).map(|&(_, count)| count as u32).sum::<u32>();
        for unit in &calls.units {
            self.unit_turns += 1;
            let trail = trails.entry(unit.id).or_default();
            let moved_to = after.unit(seat, unit.id).map(|now| now.tile).filter(|&tile| tile != unit.tile);
            if calls.attackers.contains(&unit.id) {
                *trail = [None; 2];
            } else if moved_to.is_some() {
                self.shuttle_turns += u32::from(*trail == [Some(unit.tile), moved_to]);
                *trail = [trail[1], Some(unit.tile)];
            }
        }
    }
}

/// `fronts` holds the rivals that the seat has attacked in this turn's earlier calls.
fn count_commands(seats: &mut [SeatReport], turn: &Turn, fronts: &mut Vec<Seat>) {
    let seat = turn.before.seat;
    for (command, happened) in turn.decided.commands.iter().zip(turn.happened()) {
        let captures = happened.real.captures;
        let rival = happened.victim.filter(|&victim| victim != Seat::NEUTRAL);
        fronts.extend(rival.filter(|rival| !fronts.contains(rival)));
        if let Some(loser) = rival.filter(|_| captures) {
            seats[loser.index()].cities_lost += 1;
        }
        let report = &mut seats[seat.index()];
        *report.commands.entry(command.kind()).or_default() += 1;
        report.kills += happened.kills;
        report.cities_taken += u32::from(captures && rival.is_some());
        report.villages_taken += u32::from(captures && rival.is_none());
        report.most_fronts = report.most_fronts.max(fronts.len());
        if let Command::SetQueue { items, .. } = command
            && let Some(&head) = items.first()
        {
            *report.queued.entry(head).or_default() += 1;
        }
    }
}

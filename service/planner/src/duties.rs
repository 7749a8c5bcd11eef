use rakip_engine::{Tile, Unit, UnitId, View};

use crate::{Assignment, Task};

/// A unit's task, and where it leads.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Duty {
    pub task: Task,
    pub goal: Option<Tile>,
    /// The unit has arrived once it is this near its goal.
    pub radius: i32,
}

impl Duty {
    const NONE: Self = Self::here(Task::Idle);

    pub const fn here(task: Task) -> Self {
        Self { task, goal: None, radius: 0 }
    }

    pub fn at(task: Task, goal: Tile, radius: i32) -> Self {
        Self { task, goal: Some(goal), radius }
    }
}

/// The duty of each of the seat's units.
pub(crate) struct Duties<'a> {
    /// As they stood in the request's view, by id.
    units: &'a [Unit],
    duties: Vec<Duty>,
    /// A search has placed the unit, and nothing else may move it this turn.
    settled: Vec<bool>,
}

impl<'a> Duties<'a> {
    pub fn new(view: &'a View) -> Self {
        let units = view.units_of(view.seat());
        Self { units, duties: vec![Duty::NONE; units.len()], settled: vec![false; units.len()] }
    }

    pub fn of(&self, unit: UnitId) -> Duty {
        self.place(unit).map_or(Duty::NONE, |place| self.duties[place])
    }

    pub fn assign(&mut self, unit: UnitId, duty: Duty) {
        if let Some(place) = self.place(unit) {
            self.duties[place] = duty;
        }
    }

    pub fn settle(&mut self, unit: UnitId) {
        if let Some(place) = self.place(unit) {
            self.settled[place] = true;
        }
    }

    pub fn is_settled(&self, unit: UnitId) -> bool {
        self.place(unit).is_some_and(|place| self.settled[place])
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a Unit, Duty)> {
        self.units.iter().zip(self.duties.iter().copied())
    }

    pub fn assignments(&self) -> Vec<Assignment> {
        let assignment = |(unit, duty): (&Unit, Duty)| Assignment {
            unit: unit.id,
            kind: unit.kind,
            tile: unit.tile,
            task: duty.task,
            goal: duty.goal,
        };
        self.iter().map(assignment).collect()
    }

    pub fn counts(&self) -> Vec<(Task, usize)> {
        let count = |task| self.duties.iter().filter(|duty| duty.task == task).count();
        Task::ALL.iter().map(|&task| (task, count(task))).filter(|&(_, count)| count > 0).collect()
    }

    fn place(&self, unit: UnitId) -> Option<usize> {
        self.units.binary_search_by_key(&unit, |unit| unit.id).ok()
    }
}

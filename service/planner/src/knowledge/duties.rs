use rakip_engine::{Tile, Unit, UnitId, View};

use crate::{Assignment, Task};

/// A unit's task, and where it leads.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Duty {
    pub task: Task,
    pub goal: Option<Tile>,
    /// The unit has arrived once it is this near its goal.
    pub radius: i32,
    /// What its reason names, if that is not the goal.
    pub about: Option<Tile>,
}

impl Duty {
    const NONE: Self = Self::here(Task::Idle);

    pub const fn here(task: Task) -> Self {
        Self { task, goal: None, radius: 0, about: None }
    }

    /// Whether the unit was sent to take what stands on `tile`.
    pub fn is_to_take(self, tile: Tile) -> bool {
        matches!(self.task, Task::Attack | Task::Raid) && self.goal == Some(tile)
    }

    pub fn at(task: Task, goal: Tile, radius: i32) -> Self {
        Self { task, goal: Some(goal), radius, about: None }
    }
}

/// The duty of each of the seat's units.
pub(crate) struct Duties<'a> {
    /// As they stood in the request's view, by id.
    units: &'a [Unit],
    duties: Vec<Duty>,
    /// A search has chosen its tile, and nothing else may move it this turn.
    pinned: Vec<bool>,
    /// The passes before the cities that it attacks, which only soldiers that can take a city may enter.
    pub captors_pass: Vec<Tile>,
    /// Each warship that sails with a transport, and that transport.
    pub escorts: Vec<(UnitId, UnitId)>,
}

impl<'a> Duties<'a> {
    pub fn new(view: &'a View) -> Self {
        let units = view.units_of(view.seat());
        Self {
            units,
            duties: vec![Duty::NONE; units.len()],
            pinned: vec![false; units.len()],
            captors_pass: Vec::new(),
            escorts: Vec::new(),
        }
    }

    pub fn of(&self, unit: UnitId) -> Duty {
        self.index(unit).map_or(Duty::NONE, |index| self.duties[index])
    }

    pub fn assign(&mut self, unit: UnitId, duty: Duty) {
        if let Some(index) = self.index(unit) {
            self.duties[index] = duty;
        }
    }

    pub fn pin(&mut self, unit: UnitId) {
        if let Some(index) = self.index(unit) {
            self.pinned[index] = true;
        }
    }

    pub fn is_pinned(&self, unit: UnitId) -> bool {
        self.index(unit).is_some_and(|index| self.pinned[index])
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

    fn index(&self, unit: UnitId) -> Option<usize> {
        self.units.binary_search_by_key(&unit, |unit| unit.id).ok()
    }
}

//! A plan, and the ways to ask it questions.

use rakip_engine::{Command, Tile, View};
use rakip_planner::{
    Candidate, Choice, Decision, Detail, Explanation, Order, Plan, Score, Subject, Task, TermName, Topic,
};

use super::At;

pub struct Planned {
    pub view: View,
    pub plan: Plan,
    /// One for each order: the command, with a unit named by its tile, and then the reason's code.
    pub lines: Vec<String>,
}

impl Planned {
    pub fn new(view: View, plan: Plan) -> Self {
        let lines = lines_of(&view, &plan.orders);
        Self { view, plan, lines }
    }

    /// Each pattern must match a line, in this order. One that starts with `!` must match none.
    #[track_caller]
    pub fn check(&self, expected: &[&str]) -> &Self {
        check_lines(&self.lines, expected);
        self
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.count(pattern) > 0
    }

    pub fn count(&self, pattern: &str) -> usize {
        self.lines.iter().filter(|line| matches(pattern, line)).count()
    }

    pub fn explanation(&self) -> &Explanation {
        self.plan.explanation.as_ref().unwrap()
    }

    pub fn detail(&self) -> &Detail {
        self.explanation().detail.as_ref().unwrap()
    }

    pub fn tile(&self, (x, y): At) -> Tile {
        self.view.grid().tile(x, y).unwrap()
    }

    /// The task of the unit that started at `at`.
    #[track_caller]
    pub fn task(&self, at: At) -> Task {
        self.explanation().tasks.iter().find(|task| task.tile == self.tile(at)).unwrap().task
    }

    /// The first decision on `topic` for the unit that started at `at`, or for the city there.
    #[track_caller]
    pub fn decision(&self, topic: Topic, at: At) -> &Decision {
        let tile = self.tile(at);
        let subject = match topic {
            Topic::Build | Topic::Rush => Subject::City(tile),
            _ => Subject::Unit(self.view.defender(tile).unwrap().id),
        };
        let found =
            self.detail().decisions.iter().find(|made| (made.topic, made.subject) == (topic, subject));
        found.unwrap_or_else(|| panic!("no {topic:?} decision at {at:?} in\n{}", self.lines.join("\n")))
    }

    /// How the city at `at` ranked `item`.
    #[track_caller]
    pub fn ranking(&self, at: At, item: &str) -> &Candidate {
        let choice = Choice::Item(self.view.rules().find_item(item).unwrap());
        self.decision(Topic::Build, at)
            .candidates
            .iter()
            .find(|candidate| candidate.choice == choice)
            .unwrap()
    }
}

/// The value of the term called `name`, if the score has one.
pub fn term(score: &Score, name: TermName) -> Option<i32> {
    score.terms().iter().find(|term| term.name == name).map(|term| term.value)
}

pub fn lines_of(view: &View, orders: &[Order]) -> Vec<String> {
    let (mut now, mut lines) = (view.clone(), Vec::new());
    for order in orders {
        lines.push(format!("{} {}", describe(&now, &order.command), order.reason.code.code()));
        now.apply(&order.command).unwrap();
    }
    lines
}

#[track_caller]
pub fn check_lines(lines: &[String], expected: &[&str]) {
    let mut rest = lines.iter();
    for pattern in expected {
        let holds = match pattern.strip_prefix('!') {
            Some(unwanted) => !lines.iter().any(|line| matches(unwanted, line)),
            None => rest.any(|line| matches(pattern, line)),
        };
        assert!(holds, "expected {pattern:?} of\n{}", lines.join("\n"));
    }
}

/// A pattern's words must be the line's first words. `*` stands for any one.
fn matches(pattern: &str, line: &str) -> bool {
    let mut words = line.split(' ');
    pattern.split(' ').all(|wanted| words.next().is_some_and(|word| wanted == "*" || wanted == word))
}

fn describe(view: &View, command: &Command) -> String {
    let at = |tile: Tile| {
        let (x, y) = view.grid().xy(tile);
        format!("{x},{y}")
    };
    let unit_at = |id| at(view.unit(view.seat(), id).unwrap().tile);
    match *command {
        Command::Move { unit, ref path } => format!("move {} {}", unit_at(unit), at(path[path.len() - 1])),
        Command::Attack { unit, target } => format!("attack {} {}", unit_at(unit), at(target)),
        Command::Fortify { unit } => format!("fortify {}", unit_at(unit)),
        Command::FoundCity { unit } => format!("found {}", unit_at(unit)),
        Command::SetQueue { city, ref items } => {
            format!(
                "queue {} {}",
                at(city),
                items.first().map_or("nothing", |&head| view.rules().item_name(head))
            )
        }
        Command::Improve { unit, work } => {
            format!("improve {} {}", unit_at(unit), view.rules().work_name(work))
        }
        Command::SetResearch { research } => {
            format!("research {}", view.rules().item_name(rakip_engine::Item::Research(research)))
        }
        Command::Rush { city } => format!("rush {}", at(city)),
        Command::OfferTruce { to, gold } => format!("offer {to} {gold}"),
        Command::AcceptTruce { from } => format!("accept {from}"),
        Command::DeclineTruce { from } => format!("decline {from}"),
        Command::EndTurn => "end".into(),
        _ => command.kind().code().into(),
    }
}

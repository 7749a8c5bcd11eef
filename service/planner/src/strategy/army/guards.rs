//! Hands out the guard posts of the seat's cities.

use rakip_engine::rules::Role;
use rakip_engine::{Tile, Unit, UnitId};

use crate::Task;
use crate::knowledge::duties::Duty;
use crate::knowledge::facts::CityFacts;
use crate::knowledge::garrisons::is_defender;
use crate::knowledge::input::TurnInput;
use crate::knowledge::nearby::outward;
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;

/// A soldier's station in or around a city.
#[derive(Clone, Copy)]
struct Post {
    city: Tile,
    /// How many posts that city has before this one.
    number: i32,
}

/// A free soldier, with what does not change from one post to the next.
struct Recruit<'a> {
    unit: &'a Unit,
    /// The city that it guarded last turn.
    kept: Option<Tile>,
    /// Added to its distance from a post, for being of more use elsewhere.
    reluctance: i32,
    defender: bool,
    posted: bool,
}

/// Fills `count` more posts, those of the most exposed cities first.
pub(crate) fn post_guards(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>, count: usize) {
    let (input, facts) = (turn.input, turn.facts.clone());
    if count == 0 || facts.cities.is_empty() || !input.work.affords(soldiers.free.len() + count) {
        return;
    }
    let mut cities: Vec<&CityFacts> = facts.cities.iter().collect();
    cities.sort_by_key(|city| (city.frontier, !city.capital));
    let filled = turn.duties.iter().filter(|(_, duty)| duty.task == Task::Guard).count();
    let mut recruits: Vec<Recruit<'_>> = soldiers.free.iter().map(|unit| Recruit::new(input, unit)).collect();

    // Guards keep their posts before any is handed out afresh.
    recruits.sort_unstable_by_key(|recruit| recruit.kept);
    let mut open = Vec::new();
    for post in posts(&cities).skip(filled).take(count) {
        let first = recruits.partition_point(|recruit| recruit.kept < Some(post.city));
        let keepers = recruits[first..].iter_mut().take_while(|recruit| recruit.kept == Some(post.city));
        match keepers.filter(|recruit| !recruit.posted).min_by_key(|recruit| recruit.rank(input, post)) {
            Some(guard) => guard.take(turn, post),
            None => open.push(post),
        }
    }
    recruits.retain(|recruit| !recruit.posted);
    recruits.sort_unstable_by_key(|recruit| recruit.unit.tile);
    for post in open.into_iter().take_while(|_| input.work.affords(1)) {
        if let Some(index) = best_recruit(input, &recruits, post) {
            recruits.remove(index).take(turn, post);
        }
    }
    soldiers.free = recruits.iter().map(|recruit| recruit.unit).collect();
    soldiers.free.sort_unstable_by_key(|soldier| soldier.id);
}

/// `recruits` are in reading order.
fn best_recruit(input: &TurnInput<'_>, recruits: &[Recruit<'_>], post: Post) -> Option<usize> {
    let (mut least, mut best) = ((i32::MAX, UnitId(u64::MAX)), None);
    let visit = |index: usize| {
        let rank = recruits[index].rank(input, post);
        if rank < least {
            (least, best) = (rank, Some(index));
        }
        least.0
    };
    outward(input, recruits, |recruit| recruit.unit.tile, post.city, visit);
    best
}

impl<'a> Recruit<'a> {
    fn new(input: &TurnInput<'_>, unit: &'a Unit) -> Self {
        let (kind, task) = (input.at_start.kind(unit), input.memory.task(unit));
        let unsuited = kind.role == Role::Siege || task == Task::Attack;
        let busy = matches!(task, Task::Gather | Task::Raid);
        Self {
            unit,
            kept: input.memory.goal(unit, Task::Guard),
            reluctance: (i32::from(unsuited) * 4 + i32::from(busy)) * input.weights.recall_distance,
            defender: is_defender(kind),
            posted: false,
        }
    }

    /// The least gets the post. A garrison's posts go to defenders and to attackers by turns.
    #[inline]
    fn rank(&self, input: &TurnInput<'_>, post: Post) -> (i32, UnitId) {
        let miscast = input.weights.garrison_percent > 0 && self.defender != (post.number % 2 == 0);
        let distance = input.at_start.grid().distance(self.unit.tile, post.city);
        (distance + self.reluctance + i32::from(miscast) * input.weights.rally_distance, self.unit.id)
    }

    fn take(&mut self, turn: &mut Turn<'_>, post: Post) {
        self.posted = true;
        let radius = post.number.min(turn.at_start.rules().city.territory);
        turn.duties.assign(self.unit.id, Duty::at(Task::Guard, post.city, radius));
    }
}

/// Every post. Each city gets a first, and then the garrisons fill in step with each other. Beyond those the
/// posts go round all cities without end.
fn posts<'a>(cities: &'a [&CityFacts]) -> impl Iterator<Item = Post> + 'a {
    let mut garrisons = Vec::new();
    for city in cities {
        for number in 0..city.garrison.soldiers {
            let filled_percent = number * 100 / city.garrison.soldiers;
            garrisons.push((filled_percent, Post { city: city.tile, number }));
        }
    }
    garrisons.sort_by_key(|&(filled_percent, _)| filled_percent);
    let round = move |extra| {
        cities.iter().map(move |city| Post { city: city.tile, number: city.garrison.soldiers + extra })
    };
    garrisons.into_iter().map(|(_, post)| post).chain((0..).flat_map(round))
}

//! Hands out the guard posts of the seat's cities.

use rakip_engine::rules::Role;
use rakip_engine::{Tile, Unit, UnitId};

use smallvec::SmallVec;

use crate::knowledge::duties::Duty;
use crate::knowledge::facts::CityFacts;
use crate::knowledge::garrisons::is_defender;
use crate::knowledge::input::TurnInput;
use crate::knowledge::nearby::outward;
use crate::knowledge::seas::Seas;
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;
use crate::{Choice, Score, Subject, Task, TermName, Topic};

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
    cities.sort_by_key(|city| (!city.lies_open, city.frontier.unwrap_or(i32::MAX), !city.capital));
    let is_at_the_front = |city: &&&CityFacts| match (city.frontier, cities[0].frontier) {
        (Some(own), Some(least)) => input.knobs.replies == 0 || own - least <= input.weights.front_depth,
        _ => true,
    };
    let front = cities.iter().filter(is_at_the_front).count();
    let filled = turn.duties.iter().filter(|(_, duty)| duty.task == Task::Guard).count();
    let mut recruits: Vec<Recruit<'_>> = soldiers.free.iter().map(|unit| Recruit::new(input, unit)).collect();

    // Guards keep their posts before any is handed out afresh.
    recruits.sort_unstable_by_key(|recruit| recruit.kept);
    let mut open = Vec::new();
    for post in posts(&cities, front, facts.home_guard).skip(filled).take(count) {
        let first = recruits.partition_point(|recruit| recruit.kept < Some(post.city));
        let keepers = recruits[first..].iter_mut().take_while(|recruit| recruit.kept == Some(post.city));
        let mut keepers: SmallVec<[&mut Recruit<'_>; 8]> =
            keepers.filter(|recruit| !recruit.posted).collect();
        keepers.sort_unstable_by_key(|recruit| recruit.rank(input, post));
        note_choice(turn, post, keepers.iter().map(|recruit| &**recruit));
        match keepers.first_mut() {
            Some(guard) => guard.take(turn, post),
            None => open.push(post),
        }
    }
    recruits.retain(|recruit| !recruit.posted);
    recruits.sort_unstable_by_key(|recruit| recruit.unit.tile);
    for post in open.into_iter().take_while(|_| input.work.affords(1)) {
        if let Some(index) = best_recruit(input, &facts.seas, &recruits, post) {
            let mut guard = recruits.remove(index);
            let others = recruits.iter().filter(|other| can_take_post(input, &facts.seas, other.unit, post));
            note_choice(turn, post, std::iter::once(&guard).chain(others));
            guard.take(turn, post);
        }
    }
    soldiers.free = recruits.iter().map(|recruit| recruit.unit).collect();
    soldiers.free.sort_unstable_by_key(|soldier| soldier.id);
}

/// The first of `recruits` gets the post.
fn note_choice<'r>(turn: &mut Turn<'_>, post: Post, recruits: impl Iterator<Item = &'r Recruit<'r>>) {
    let mut ranking = turn.log.ranking(Topic::Guard, Subject::City(post.city));
    if !ranking.keeps_all() {
        return;
    }
    for recruit in recruits {
        let distance = turn.at_start.grid().distance(recruit.unit.tile, post.city);
        let score = Score::default()
            .minus(TermName::Distance, distance)
            .minus(TermName::Needed, recruit.rank(turn.input, post).0 - distance);
        ranking.weigh(Choice::Tile(recruit.unit.tile), Ok(score));
    }
    turn.log.note(ranking, true);
}

/// `recruits` are in reading order.
fn best_recruit(input: &TurnInput<'_>, seas: &Seas, recruits: &[Recruit<'_>], post: Post) -> Option<usize> {
    let (mut least, mut best) = ((i32::MAX, UnitId(u64::MAX)), None);
    let visit = |index: usize| {
        let rank = recruits[index].rank(input, post);
        if rank < least && can_take_post(input, seas, recruits[index].unit, post) {
            (least, best) = (rank, Some(index));
        }
        least.0
    };
    outward(input, recruits, |recruit| recruit.unit.tile, post.city, visit);
    best
}

/// No ship is sent for a guard, unless it has no city on its side of the sea.
fn can_take_post(input: &TurnInput<'_>, seas: &Seas, soldier: &Unit, post: Post) -> bool {
    !seas.needs_a_ship(input.at_start, soldier, post.city) || seas.is_away(input.at_start, soldier)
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
        let fits_inside = (post.number as usize) < turn.at_start.stack_size();
        let radius = if fits_inside { 0 } else { post.number.min(turn.at_start.rules().city.territory) };
        turn.duties.assign(self.unit.id, Duty::at(Task::Guard, post.city, radius));
    }
}

/// Every post. After the capital's `home_guard`, each city gets a first, and then the garrisons fill in step with
/// each other. Beyond those the posts go round the first `front` cities without end.
fn posts<'a>(cities: &'a [&CityFacts], front: usize, home_guard: i32) -> impl Iterator<Item = Post> + 'a {
    let size = move |city: &CityFacts| city.garrison.soldiers.max(if city.capital { home_guard } else { 0 });
    let mut garrisons = Vec::new();
    for city in cities {
        for number in 0..size(city) {
            let filled_percent =
                if city.capital && number < home_guard { -1 } else { number * 100 / size(city) };
            garrisons.push((filled_percent, Post { city: city.tile, number }));
        }
    }
    garrisons.sort_by_key(|&(filled_percent, _)| filled_percent);
    let round = move |extra| {
        cities[..front].iter().map(move |city| Post { city: city.tile, number: size(city) + extra })
    };
    garrisons.into_iter().map(|(_, post)| post).chain((0..).flat_map(round))
}

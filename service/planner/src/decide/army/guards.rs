//! Hands out the guard posts of the seat's cities.

use rakip_engine::rules::Role;
use rakip_engine::{Tile, Unit};

use super::{Desk, Muster};
use crate::Task;
use crate::brief::Brief;
use crate::duties::Duty;
use crate::perceive::{Home, is_defender, outward};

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
pub(super) fn post_guards(desk: &mut Desk<'_>, muster: &mut Muster<'_>, count: usize) {
    let (brief, view) = (desk.brief, desk.brief.start);
    if count == 0 || desk.facts.homes.is_empty() || !brief.work.affords(muster.free.len() + count) {
        return;
    }
    let mut homes: Vec<&Home> = desk.facts.homes.iter().collect();
    homes.sort_by_key(|home| (home.frontier, !home.capital));
    let posted = desk.duties.iter().filter(|(_, duty)| duty.task == Task::Guard).count();
    let mut posts: Vec<(Tile, i32)> = posts(&homes).skip(posted).take(count).collect();
    let mut post = |recruit: &mut Recruit<'_>, city: Tile, round: i32| {
        recruit.posted = true;
        desk.duties
            .assign(recruit.unit.id, Duty::at(Task::Guard, city, round.min(view.rules().city.territory)));
    };
    let mut recruits: Vec<Recruit<'_>> = muster.free.iter().map(|unit| Recruit::new(brief, unit)).collect();

    // Guards keep their posts before any is handed out afresh.
    recruits.sort_unstable_by_key(|recruit| recruit.kept);
    posts.retain(|&(city, round)| {
        let first = recruits.partition_point(|recruit| recruit.kept < Some(city));
        let keepers = recruits[first..].iter_mut().take_while(|recruit| recruit.kept == Some(city));
        let guard =
            keepers.filter(|recruit| !recruit.posted).min_by_key(|recruit| recruit.rank(brief, city, round));
        guard.map(|guard| post(guard, city, round)).is_none()
    });

    recruits.retain(|recruit| !recruit.posted);
    recruits.sort_unstable_by_key(|recruit| recruit.unit.tile);
    for (city, round) in posts.into_iter().take_while(|_| brief.work.affords(1)) {
        let mut best = None;
        outward(
            brief,
            &recruits,
            |recruit| recruit.unit.tile,
            city,
            |place| {
                let this = (recruits[place].rank(brief, city, round), place);
                let ((cost, _), _) = *best.insert(best.map_or(this, |best| this.min(best)));
                cost
            },
        );
        if let Some((_, place)) = best {
            post(&mut recruits.remove(place), city, round);
        }
    }
    muster.free = recruits.iter().map(|recruit| recruit.unit).collect();
    muster.free.sort_unstable_by_key(|soldier| soldier.id);
}

impl<'a> Recruit<'a> {
    fn new(brief: &Brief<'_>, unit: &'a Unit) -> Self {
        let (kind, (task, goal)) = (brief.start.kind(unit), brief.memory.duty(unit));
        let unsuited = kind.role == Role::Siege || task == Task::Attack;
        let busy = matches!(task, Task::Gather | Task::Raid);
        Self {
            unit,
            kept: goal.filter(|_| task == Task::Guard),
            reluctance: (i32::from(unsuited) * 4 + i32::from(busy)) * brief.weights.recall_distance,
            defender: is_defender(kind),
            posted: false,
        }
    }

    /// The least gets the post. A garrison's posts go to defenders and to attackers by turns.
    #[inline]
    fn rank(&self, brief: &Brief<'_>, city: Tile, round: i32) -> (i32, u64) {
        let miscast = brief.weights.garrison_percent > 0 && self.defender != (round % 2 == 0);
        let distance = brief.start.grid().distance(self.unit.tile, city);
        (distance + self.reluctance + i32::from(miscast) * brief.weights.rally_distance, self.unit.id.0)
    }
}

/// Every post, as its city and how many that city has before it. Each city gets a first, and then the garrisons
/// fill in step with each other. Beyond those the posts go round all cities without end.
fn posts<'a>(homes: &'a [&Home]) -> impl Iterator<Item = (Tile, i32)> + 'a {
    let of = |home: &&Home| {
        let Home { tile, garrison, .. } = **home;
        (0..garrison.soldiers).map(move |round| (round * 100 / garrison.soldiers, tile, round))
    };
    let mut garrisons: Vec<(i32, Tile, i32)> = homes.iter().flat_map(of).collect();
    garrisons.sort_by_key(|&(filled_percent, ..)| filled_percent);
    let beyond = (0..)
        .flat_map(move |round| homes.iter().map(move |home| (home.tile, home.garrison.soldiers + round)));
    garrisons.into_iter().map(|(_, tile, round)| (tile, round)).chain(beyond)
}

//! Picks the sites of new cities.

use rakip_engine::rules::{Ability, UnitKindId};
use rakip_engine::{Command, CommandKind, Tile, Unit};

use crate::knowledge::routes::{Origin, Way};
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::value::site::SiteValues;
use crate::{Choice, Score, Subject, Task, Topic};

/// The best site for `settler`, with its score.
pub(crate) fn choose_site(
    turn: &mut Turn<'_>,
    values: &SiteValues<'_>,
    settler: &Unit,
) -> Option<(Tile, Score)> {
    let (input, now) = (turn.input, &turn.now);
    let weigh = |ranking: &mut Ranking, site: Tile, steps: i32| {
        if now.check_site(input.seat, site).is_err() {
            return;
        }
        let mut permitted = Ok(());
        if site == settler.tile {
            permitted = input.permit(CommandKind::FoundCity, || Command::FoundCity { unit: settler.id });
        }
        ranking.weigh(Choice::Tile(site), permitted.and_then(|()| values.score(now, site, steps)));
    };
    let mut ranking = turn.log.ranking(Topic::Site, Subject::Unit(settler.id));
    let mut distances = turn.routes.from(Origin::Tile(settler.tile), Way::Wary, settler.kind);
    // Every turn without a capital is lost for good, so the first city stands where it can.
    let here = (now.city_count(input.seat) == 0).then_some(settler.tile);
    let kept = input.memory.goal(settler, Task::Settle).filter(|&site| !turn.facts.danger.near_camp(site));
    for site in here.into_iter().chain(kept) {
        if ranking.best().is_none()
            && let Some(steps) = distances.to(site)
        {
            weigh(&mut ranking, site, steps);
        }
    }
    if ranking.best().is_none() {
        let mut cursor = 0;
        while let Some((site, steps)) = distances.next_out(&mut cursor) {
            // A settler with no site in its usual range walks on to the nearest that there is.
            let far_enough = steps > input.weights.settle_distance && ranking.best().is_some();
            if far_enough || !input.work.affords(32) {
                break;
            }
            weigh(&mut ranking, site, steps);
        }
    }
    let best = ranking.best_tile();
    turn.log.note(ranking, best.is_some());
    best
}

/// Whether a new settler would have a site within its usual range. Unseen land may hold one, but does not count.
pub(crate) fn knows_a_site(turn: &mut Turn<'_>) -> bool {
    let (input, now, rules) = (turn.input, &turn.now, turn.at_start.rules());
    let Some(settler) = rules.units.iter().position(|kind| kind.can(Ability::FoundCity)) else {
        return false;
    };
    let mut distances = turn.routes.from(Origin::OwnCities, Way::Direct, UnitKindId(settler as u8));
    let mut cursor = 0;
    while let Some((tile, steps)) = distances.next_out(&mut cursor) {
        if steps > input.weights.settle_distance || !input.work.affords(16) {
            break;
        }
        if steps > rules.city.spacing && now.check_site(input.seat, tile).is_ok() {
            return true;
        }
    }
    false
}

//! What each reason claims is checked against the view, by the engine's queries alone.

use std::collections::BTreeSet;

use rakip_arena::Match;
use rakip_engine::rules::{Ability, Role, Work};
use rakip_engine::{City, Command, Item, Reach, Seat, Sight, Site, Target, Tile, Unit, View, YieldId};
use rakip_planner::{Explain, Game, Order, ReasonCode as Code, TermName};
use rayon::prelude::*;

use crate::variety::{shipped_games, varied_match};

/// One order, in its place in a plan.
struct Moment<'a> {
    start: &'a View,
    /// The view before each order so far, this one included.
    so_far: &'a [View],
    before: &'a View,
    after: &'a View,
    order: &'a Order,
    later: &'a [Order],
}

impl Moment<'_> {
    fn claim_holds(&self) -> Option<bool> {
        let Self { start, before, after, order, later, .. } = *self;
        let (reason, effect, seat, grid) = (&order.reason, order.effect, start.seat(), start.grid());
        let tile = || reason.tile;
        let city = || before.city_at(tile()?);
        let is_own_city = || Some(city()?.owner == seat);
        let is_hostile_city = || Some(start.at_war(seat, start.city_at(tile()?)?.owner));
        let weaker = || Some(strength(start, seat) < strength(start, reason.seat?));
        let is_water = |tile| start.rules().is_water(start.land(tile).terrain);
        let is_head = || Some(after.city_at(tile()?)?.queue.first() == reason.item.as_ref());
        Some(match reason.code {
            // Only a host's options are given these.
            Code::Buy | Code::BestOption | Code::UsefulOption | Code::RequiredOption | Code::ClearTile => {
                false
            }
            Code::FoundCapital => after.city_at(tile()?)?.capital && city().is_none(),
            Code::FoundCity => after.city_at(tile()?)?.owner == seat && city().is_none(),
            Code::SeekSite => before.check_site(seat, tile()?).is_ok(),
            Code::Shelter => !before.kind(self.unit()?).fights(),
            Code::Explore => {
                grid.neighbours(tile()?).iter().any(|near| start.sight()[near.index()] == Sight::Unseen)
            }
            Code::SeekRuin => start.land(tile()?).site == Some(Site::Ruin),
            Code::Watch => start.is_rival(seat, start.city_at(tile()?)?.owner) && !start.sees(tile()?),
            Code::Tend => {
                before.units_at(tile()?).any(|unit| unit.owner == seat && before.kind(unit).fights())
            }
            Code::Escort => {
                start.units_at(tile()?).any(|unit| unit.owner == seat && start.can(unit, Ability::FoundCity))
            }
            Code::Guard => is_own_city()?,
            Code::Defend => is_own_city()? && self.enemy_is_about(tile()?),
            Code::HoldCity => {
                let tile = tile()?;
                let could_fall =
                    |view: &View| view.city_at(tile).is_some_and(|city| damage_to(view, city) >= city.health);
                is_own_city()? && self.end()? == tile && self.so_far.iter().any(could_fall)
            }
            Code::Gather => start.cities().iter().any(|city| start.is_rival(seat, city.owner)),
            Code::Besiege | Code::BackOut => is_hostile_city()? && city()?.owner != seat,
            Code::Raid => start.land(tile()?).site == Some(Site::Camp) || city()?.owner == Seat::NEUTRAL,
            Code::Recover => is_own_city()? && self.is_wounded()?,
            // Where an unseen zone may halt it, the attack waits for the next call.
            Code::CloseIn => {
                effect.unsettled
                    || later.iter().any(|it| {
                        it.command
                            == Command::Attack { unit: self.unit().unwrap().id, target: reason.tile.unwrap() }
                    })
            }
            Code::Manoeuvre => self.end()? == tile()?,
            Code::Withdraw => self.end()? == tile()? && self.was_threatened(self.unit()?.tile),
            Code::StepAside => {
                let unit = self.unit()?;
                let is_near = |friend: &Unit| {
                    grid.distance(friend.tile, unit.tile)
                        <= before.rules().most_steps(friend.kind, before.kind(friend).moves)
                };
                before.units_of(seat).iter().any(|friend| friend.id != unit.id && is_near(friend))
            }
            Code::MakeWay => city()?.health == 0 && grid.distance(self.unit()?.tile, tile()?) == 1,
            Code::Strike | Code::Kill => {
                let Target::Unit(victim) =
                    before.target_for(before.unit(seat, self.order.command.unit()?)?, tile()?)?
                else {
                    return None;
                };
                reason.item == Some(Item::Unit(victim.kind))
                    && (effect.destroys_target && !effect.unsettled) == (reason.code == Code::Kill)
            }
            Code::Bombard => after.city_at(tile()?)?.owner != seat && effect.damage > 0,
            Code::Capture => after.city_at(tile()?)?.owner == seat && city()?.owner != seat,
            Code::DigInWounded => self.is_wounded()? && before.land(tile()?).owner == seat,
            Code::DigInThreatened => {
                let tile = tile()?;
                before.land(tile).owner == seat && self.was_threatened(tile)
            }
            Code::SeekWork => {
                before.rules().works().any(|work| before.check_work(seat, reason.tile.unwrap(), work).is_ok())
            }
            Code::CleanPollution => self.work()? == Work::Clean && before.land(tile()?).polluted,
            Code::ConnectCities => self.work()? == Work::Road && before.city_count(seat) >= 2,
            Code::ImproveWorked => self.is_worked(tile()?),
            Code::ImproveForCitizen | Code::ImproveNearby | Code::ImproveElsewhere => {
                !self.is_worked(tile()?)
            }
            Code::ReplaceImprovement => before.land(tile()?).improvement.is_some(),
            Code::AssignCitizens => after.city_at(tile()?)?.assigned != city()?.assigned,
            Code::Build => is_head()?,
            Code::BuildDefence => is_head()? && strikers(self.start, tile()?).next().is_some(),
            Code::BuildAgainstArmy => is_head()? && self.enemy_is_about(tile()?),
            Code::BuildHomeGuard => {
                is_head()? && city()?.capital && (start.length().conquest || start.city_count(seat) == 1)
            }
            Code::BuildInstead => is_head()? && city()?.queue.first() != reason.item.as_ref(),
            Code::BuildForUpkeep => {
                is_head()? && before.holdings(seat).stock[YieldId::GOLD] < before.upkeep(seat)[YieldId::GOLD]
            }
            Code::Rush | Code::RushForPoints => is_head()? && after.head_needs(after.city_at(tile()?)?) == 0,
            Code::RestoreIdleDefault => before.holdings(seat).idle_default_off,
            Code::OfferTruce | Code::AcceptWeaker | Code::AcceptCrushed => weaker()?,
            // No shipped personality has a `peace_worth`.
            Code::AcceptToBuild => false,
            Code::AcceptFronts => start.rivals(seat).filter(|&rival| start.at_war(seat, rival)).count() >= 2,
            Code::AcceptForCapital => {
                let capital = before.cities_of(seat).find(|city| city.capital)?;
                damage_to(start, capital) >= capital.health
            }
            Code::DeclineLeading => {
                start.length().conquest && start.seat_state(seat).score > start.seat_state(reason.seat?).score
            }
            Code::DeclineNotCrushed => strength(start, seat) * 2 >= strength(start, reason.seat?),
            Code::DeclineTruce | Code::DeclineAssaulting => !weaker()?,
            Code::Research => after.holdings(seat).researching.map(Item::Research) == reason.item,
            Code::Fetch => before.kind(self.unit()?).capacity > 0 && is_water(tile()?),
            Code::Carry => !before.cargo_of(self.unit()?).is_empty() && is_water(tile()?),
            Code::AwaitShip => !self.unit()?.aboard && !before.kind(self.unit()?).ship,
            Code::Board => !self.unit()?.aboard && before.free_berths(tile()?) > 0,
            Code::GoAshore => self.unit()?.aboard && !is_water(tile()?),
            Code::Convoy => before.units_at(tile()?).any(|ship| before.kind(ship).capacity > 0),
            Code::Hunt => {
                start.units_at(tile()?).any(|ship| start.kind(ship).ship && start.is_rival(seat, ship.owner))
            }
            Code::Moor => {
                before.kind(self.unit()?).ship
                    && (is_own_city() == Some(true) || self.unit()?.tile == tile()?)
            }
            Code::HelpAlly => start.allies(seat).any(|ally| Some(ally) == city().map(|city| city.owner)),
            Code::BuildGarrison => is_head()? && city()?.health == 0,
            Code::TurnDone => later.is_empty(),
            // Only advisors, exclusions and other personalities give these.
            Code::Patrol
            | Code::Intercept
            | Code::PatrolAttack
            | Code::JointAttack
            | Code::AvoidGrowth
            | Code::BuildOverriding
            | Code::BuildOwn
            | Code::BuildNormal
            | Code::BuildCoinage
            | Code::DeclineAlways
            | Code::DeclineExcluded
            | Code::OutOfBudget => false,
        })
    }

    /// A term that names a result stands only in the reason of an attack that has that result.
    fn terms_hold(&self) -> bool {
        let Command::Attack { target, .. } = self.order.command else { return true };
        let has = |name| self.order.reason.score.terms().iter().any(|term| term.name == name);
        let (effect, on_city) = (self.order.effect, self.before.city_at(target).is_some());
        has(TermName::Capture) == effect.captures
            && (!has(TermName::Kill) || effect.destroys_target || effect.unsettled)
            && (!has(TermName::Assault) || on_city)
            && (!has(TermName::Damage)
                || !on_city
                || effect.captures
                || !self.before.rules().cities_have_health())
    }

    fn unit(&self) -> Option<&Unit> {
        self.before.unit(self.before.seat(), self.order.command.unit()?)
    }

    fn end(&self) -> Option<Tile> {
        Some(self.after.unit(self.after.seat(), self.unit()?.id)?.tile)
    }

    fn work(&self) -> Option<Work> {
        if let Command::Improve { work, .. } = self.order.command { Some(work) } else { None }
    }

    /// The planner maps the danger after its first orders, which can open a way for an enemy.
    fn was_threatened(&self, tile: Tile) -> bool {
        self.so_far.iter().any(|view| strikers(view, tile).next().is_some())
    }

    fn is_wounded(&self) -> Option<bool> {
        self.unit().map(|unit| unit.health < self.before.kind(unit).health)
    }

    fn is_worked(&self, tile: Tile) -> bool {
        let view = self.before;
        view.cities_of(view.seat())
            .any(|city| view.city_economy(city).tiles().iter().any(|it| it.tile == tile && it.worked))
    }

    /// Whether a rival's soldier could attack `tile` in two turns, over open ground.
    fn enemy_is_about(&self, tile: Tile) -> bool {
        let view = self.start;
        let mut soldiers = view.units().iter().filter(|unit| view.is_rival(view.seat(), unit.owner));
        soldiers.any(|unit| {
            let kind = view.kind(unit);
            kind.role != Role::Scout
                && view.grid().distance(unit.tile, tile)
                    <= 2 * view.rules().most_steps(unit.kind, kind.moves) + kind.range
        })
    }
}

fn strength(view: &View, seat: Seat) -> i64 {
    view.team_of(seat).flat_map(|member| view.units_of(member)).map(|unit| view.attack_centi(unit)).sum()
}

fn damage_to(view: &View, city: &City) -> i32 {
    strikers(view, city.tile).map(|enemy| view.mean_damage(enemy, Target::City(city))).sum()
}

/// The foreign soldiers that could attack `tile`.
fn strikers(view: &View, tile: Tile) -> impl Iterator<Item = &Unit> {
    let mut reach = Reach::default();
    view.units().iter().filter(move |unit| {
        if !view.may_attack_before_next_turn(view.seat(), unit.owner) || !view.kind(unit).fights() {
            return false;
        }
        let ship = view.units_at(unit.tile).find(|ship| unit.aboard && view.kind(ship).capacity > 0);
        view.foreign_reach(ship.unwrap_or(unit), &mut reach);
        reach.steps().iter().any(|step| view.grid().distance(step.tile, tile) <= view.kind(unit).range)
    })
}

/// Each reason of one match, and where it was false if it was.
fn judge(game: &Game, seed: u64) -> Vec<(&'static str, Option<String>)> {
    let mut running = Match::of_planners(game, &varied_match(game, seed), Explain::None).unwrap();
    let mut verdicts = Vec::new();
    while let Some(turn) = running.step().unwrap() {
        let (start, orders) = (&turn.view, turn.decided.plan.unwrap().orders);
        let mut so_far = vec![start.clone()];
        for (index, order) in orders.iter().enumerate() {
            let before = &so_far[index];
            let mut after = before.clone();
            after.apply(&order.command).unwrap();
            let moment =
                Moment { start, so_far: &so_far, before, after: &after, order, later: &orders[index + 1..] };
            let is_true = moment.claim_holds() == Some(true) && moment.terms_hold();
            let place = || {
                format!("{} {seed}, turn {}, seat {}: {order:?}", game.rules.name, start.turn(), start.seat())
            };
            verdicts.push((order.reason.code.code(), (!is_true).then(place)));
            so_far.push(after);
        }
    }
    verdicts
}

#[test]
fn every_reason_is_true_under_every_ruleset() {
    let matches = std::env::var("RAKIP_MATCHES").map_or(12, |count| count.parse().unwrap());
    let (mut seen, mut false_ones) = (BTreeSet::new(), std::collections::BTreeMap::<_, Vec<_>>::new());
    for game in shipped_games() {
        let verdicts: Vec<_> =
            (0..matches).into_par_iter().flat_map_iter(|seed| judge(&game, seed)).collect();
        for (code, place) in verdicts {
            seen.insert(code);
            if let Some(place) = place {
                false_ones.entry(code).or_default().push(place);
            }
        }
    }
    let firsts: Vec<String> =
        false_ones.values().map(|places| format!("{} like {}", places.len(), places[0])).collect();
    assert!(firsts.is_empty(), "{}", firsts.join("\n"));
    assert!(seen.len() >= 40, "{seen:?}");
}

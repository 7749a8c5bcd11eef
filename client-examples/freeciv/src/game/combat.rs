//! Who would fight for a tile, and the odds.

use super::{Game, Realm, Scene};
use crate::protocol::numbers::{action, activity, class_flag, effect, unit_flag};
use crate::protocol::ruleset::UnitKind;
use crate::protocol::state::{City, Unit};

/// The two ends of a fight.
pub struct Odds {
    pub win_percent: u32,
    /// What the attacker loses, on average, if it wins.
    pub wounds_taken: i64,
    /// What the defender loses, on average, if it does.
    pub wounds_dealt: i64,
}

impl Game {
    /// Freeciv hides the units in a foreign city. This is the best defender that its owner has been seen to have, or
    /// that the seat could build itself.
    pub fn likely_defender(&self, realm: &Realm<'_>, city: &City) -> Option<Unit> {
        let seen = self.kinds_seen.get(&city.owner).copied().unwrap_or_default();
        let kinds = self.rules.units.iter().filter(|kind| {
            let guards = self.rules.class_has(kind, class_flag::FORTIFIES) && self.rules.is_soldier(kind);
            guards && kind.attack > 0 && (seen.has(kind.id) || realm.knows_how(kind))
        });
        let kind = kinds.max_by_key(|kind| (kind.defence * kind.health * kind.firepower, -kind.attack))?;
        Some(Unit {
            owner: city.owner,
            tile: city.tile,
            kind: kind.id,
            health: kind.health,
            ..Unit::default()
        })
    }

    /// By how many percent the defence of `city` against `attacker` is raised, as far as its buildings can be seen.
    pub fn walls_percent(&self, realm: &Realm<'_>, city: &City, attacker: &UnitKind) -> i64 {
        let mut owner = realm.clone();
        if city.owner != self.me {
            owner.wonders = self
                .info
                .wonder_owners
                .iter()
                .filter(|&(_, &it)| it == city.owner)
                .map(|(&id, _)| id)
                .collect();
        }
        owner.sum(effect::DEFENCE_PERCENT, &Scene { kind: Some(attacker), ..Scene::of_city(self, city) })
    }
}

impl Realm<'_> {
    /// Against the one of the `defenders`, all on one tile, who would fight. Nothing if `unit` may not attack them.
    pub fn odds(&self, unit: &Unit, defenders: &[Unit]) -> Option<Odds> {
        let (game, rules, first) = (self.game, &self.game.rules, defenders.first()?);
        let kind = &rules.units[unit.kind];
        let can_reach = |defender: &Unit| {
            let other = &rules.units[defender.kind];
            !rules.class_has(other, class_flag::UNREACHABLE) || kind.target_classes.has(other.class)
        };
        let suits_the_terrain = game.is_native(kind.class, first.tile)
            || rules.class_has(kind, class_flag::ATTACKS_ANY_TERRAIN)
                && !kind.flags.has(unit_flag::ATTACKS_ONLY_ITS_TERRAIN);
        let is_allowed = kind.attack > 0
            && suits_the_terrain
            && defenders.iter().all(|defender| game.is_enemy(defender.owner) && can_reach(defender))
            && game.city_at(first.tile).is_none_or(|city| game.is_enemy(city.owner))
            && self.enables(action::ATTACK, unit, first.tile, Some(first.owner))
            && self
                .action_instead_of_attack(unit, defenders)
                .is_none_or(|instead| instead == action::CAPTURE_UNITS);
        let fighters =
            defenders.iter().filter(|defender| !defender.is_carried || game.city_at(first.tile).is_some());
        fighters
            .filter(|_| is_allowed)
            .map(|defender| self.duel(unit, defender))
            .min_by_key(|odds| odds.win_percent)
    }

    /// What the ruleset would have `unit` do, and not attack.
    pub fn action_instead_of_attack(&self, unit: &Unit, defenders: &[Unit]) -> Option<u8> {
        let (game, actor) =
            (self.game, Scene { other: Some(defenders.first()?.owner), ..Scene::of_unit(self.game, unit) });
        let is_possible = |&instead: &u8| {
            game.rules.enablers[instead].iter().any(|enabler| {
                let suits = |it: &Unit| self.may_hold(&enabler.of_target, &Scene::of_unit(game, it));
                self.all_hold(&enabler.of_actor, &actor) && defenders.iter().all(suits)
            })
        };
        let is_in_a_city = game.city_at(defenders[0].tile).is_some();
        let blockers = game.rules.actions[action::ATTACK].blocked_by.members();
        blockers.filter(|&instead| instead != action::CAPTURE_UNITS || !is_in_a_city).find(is_possible)
    }

    fn duel(&self, unit: &Unit, defender: &Unit) -> Odds {
        let (game, rules) = (self.game, &self.game.rules);
        let (kind, other) = (&rules.units[unit.kind], &rules.units[defender.kind]);
        let mut attack = (kind.attack * rules.veteran_percent(kind, unit.veteran)) as f64;
        if game.info.attacks_tire {
            attack *= (unit.moves_left as f64 / rules.move_parts() as f64).min(1.0);
        }
        let defence = self.defence(kind, defender);
        let is_from_the_sea = !game.is_native(kind.class, defender.tile);
        let blow = |kind: &UnitKind| if is_from_the_sea { 1 } else { kind.firepower.max(1) };
        let rounds = |health: i64, blow: i64| (health.max(1) + blow - 1) / blow;
        let (to_win, to_lose) = (rounds(defender.health, blow(kind)), rounds(unit.health, blow(other)));
        let chance = if defence > 0.0 { attack / (attack + defence) } else { 1.0 };
        let (wins, rounds_lost) = race(chance, to_win, to_lose);
        let (_, rounds_won) = race(1.0 - chance, to_lose, to_win);
        Odds {
            win_percent: ((wins * 100.0).round() as u32).min(100),
            wounds_taken: rounds_lost.round() as i64 * blow(other),
            wounds_dealt: rounds_won.round() as i64 * blow(kind),
        }
    }

    fn defence(&self, attacker: &UnitKind, defender: &Unit) -> f64 {
        let (game, rules, land) = (self.game, &self.game.rules, self.game.land(defender.tile));
        let (kind, city) = (&rules.units[defender.kind], game.city_at(defender.tile));
        let bonus = |of: &UnitKind, against: &UnitKind, way| -> i64 {
            let bonuses =
                rules.bonuses[of.id].iter().filter(|it| it.way == way && against.flags.has(it.against));
            100 * bonuses.map(|bonus| bonus.value).sum::<i64>()
        };
        let extras =
            land.extras.members().map(|id| &rules.extras[id]).filter(|it| it.native_to.has(kind.class));
        let is_dug_in =
            (city.is_some() || defender.activity == activity::FORTIFIED) && game.can_fortify(kind);
        let percents = [
            i64::from(rules.class_has(kind, class_flag::COVERED_BY_TERRAIN))
                * rules.terrain[land.terrain].defence_percent,
            extras.map(|extra| extra.defence_percent).sum(),
            match city {
                Some(city) => game.walls_percent(self, city, attacker),
                None => self.sum(
                    effect::DEFENCE_PERCENT,
                    &Scene { kind: Some(attacker), ..Scene::of_tile(game, defender.tile) },
                ),
            },
            if is_dug_in { Game::FORTIFIED_PERCENT } else { 0 },
            bonus(kind, attacker, 0),
        ];
        let raised = |defence: f64, percent: i64| defence * (1.0 + percent as f64 / 100.0);
        let plain = (kind.defence * rules.veteran_percent(kind, defender.veteran)) as f64;
        percents.into_iter().fold(plain, raised) / raised(1.0, bonus(attacker, kind, 1))
    }
}

impl Game {
    /// A unit in a city has it too.
    pub const FORTIFIED_PERCENT: i64 = 50;

    pub fn can_fortify(&self, kind: &UnitKind) -> bool {
        self.rules.class_has(kind, class_flag::FORTIFIES) && !kind.flags.has(unit_flag::CANNOT_FORTIFY)
    }
}

/// The chance of winning `to_win` rounds before losing `to_lose`, and the rounds that are then lost on average.
fn race(chance: f64, to_win: i64, to_lose: i64) -> (f64, f64) {
    let (mut with_so_many_lost, mut wins, mut lost_in_wins) = (chance.powi(to_win as i32), 0.0, 0.0);
    for lost in 0..to_lose {
        wins += with_so_many_lost;
        lost_in_wins += with_so_many_lost * lost as f64;
        with_so_many_lost *= (1.0 - chance) * (to_win + lost) as f64 / (lost + 1) as f64;
    }
    (wins, if wins > 0.0 { lost_in_wins / wins } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::race;

    #[test]
    fn a_race_has_the_odds_that_counting_gives() {
        // Two rounds before two: WW, WLW and LWW.
        let (wins, lost) = race(0.6, 2, 2);
        assert!((wins - 0.648).abs() < 1e-9 && (lost - 0.288 / 0.648).abs() < 1e-9);
        assert!((race(0.5, 10, 10).0 - 0.5).abs() < 1e-9);
        assert_eq!([race(0.0, 10, 10), race(1.0, 10, 10)], [(0.0, 0.0), (1.0, 0.0)]);
    }
}

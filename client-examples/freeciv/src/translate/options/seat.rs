//! The options of the seat as a whole: tax rates, governments, research and pacts.

use rakip_proto::v1;

use super::cities::lasting_harvest;
use super::{Lister, option, yields};
use crate::game::{Harvest, Realm, Scene, Taste, Town};
use crate::orders::Order;
use crate::protocol::numbers::{FUTURE_TECH, NO_TECH, about, clause, effect, relation};
use crate::protocol::state::{City, Rates};

/// Rates are offered only if the stores would last this many turns. When they run out, Freeciv sells a building or
/// takes a tech away.
const TURNS_OF_COVER: i64 = 2;

/// For about this long a city has the food and the room to grow by celebrating.
const TURNS_OF_CELEBRATION: i64 = 3;

impl Lister<'_> {
    pub(super) fn list_for_the_seat(&mut self, towns: &[(&City, Town)]) {
        let game = self.game;
        if !towns.is_empty() && self.realm.government != game.info.anarchy {
            self.list_rates(towns);
        }
        let is_adrift = self.realm.government == game.info.anarchy && !game.has_a_government_coming();
        let has_learned = std::mem::replace(&mut self.notes.techs, self.realm.techs) != self.realm.techs;
        if !towns.is_empty()
            && (is_adrift || self.realm.government != game.info.anarchy && (has_learned || self.is_due(0)))
        {
            self.list_governments();
        }
        self.list_research();
        self.list_pacts();
    }

    fn list_rates(&mut self, towns: &[(&City, Town)]) {
        let (game, present) = (self.game, self.game.player().rates);
        let harvest = |rates| -> Harvest {
            towns.iter().map(|(_, town)| town.arrange(Taste::SERVERS, rates).harvest).sum()
        };
        let shortfall = |harvest: Harvest| {
            let gold = game.player().gold + TURNS_OF_COVER * harvest.gold;
            let bulbs =
                game.research().bulbs.max(0) + TURNS_OF_COVER * (harvest.science - game.player().tech_upkeep);
            -gold.min(0) - bulbs.min(0)
        };
        // More luxury than a step helps only where it makes cities celebrate.
        let may_celebrate = towns.iter().any(|(_, town)| town.grows_by_celebrating());
        let is_near = |rates: &Rates| {
            rates.luxury == 0
                || rates.luxury.abs_diff(present.luxury) <= 10
                || may_celebrate && rates.luxury.is_multiple_of(20)
        };
        let all = self
            .realm
            .all_rates()
            .into_iter()
            .filter(|rates| game.info.can_set_rates && *rates != present && is_near(rates));
        let (now, all): (Harvest, Vec<(Rates, Harvest)>) =
            (harvest(present), all.map(|rates| (rates, harvest(rates))).collect());
        let least = all.iter().map(|&(_, harvest)| shortfall(harvest)).fold(shortfall(now), i64::min);
        for (rates, then) in all.into_iter().filter(|&(_, harvest)| shortfall(harvest) == least) {
            let label = format!("{}% tax, {}% luxury, {}% science", rates.tax, rates.luxury, rates.science());
            let change = option(label, v1::Preview { income: yields(then - now), ..Default::default() });
            let required = shortfall(now) > least;
            self.add(v1::HostOption { group: "rates".into(), required, ..change }, Some(Order::Rates(rates)));
        }
    }

    fn list_governments(&mut self) {
        let (game, realm) = (self.game, self.realm);
        let others: Vec<u8> = realm.governments().filter(|&id| id != realm.government).collect();
        if others.is_empty() {
            return;
        }
        let (now, is_adrift) = (harvest_of_all(realm), realm.government == game.info.anarchy);
        let has_a_revolution = !is_adrift && realm.sum(effect::NO_ANARCHY, &Scene::default()) <= 0;
        // Its length is drawn by lot, up to the setting.
        let turns = if has_a_revolution { (game.setting("revolen").unwrap_or(5) + 2) / 2 } else { 0 };
        let lost = harvest_of_all(&realm.with_government(game.info.anarchy)) - now;
        let feasts_now = celebrations(realm);
        for id in others {
            let then = realm.with_government(id);
            let preview = v1::Preview {
                income: yields(harvest_of_all(&then) - now),
                gain: yields(
                    (0..turns.clamp(0, 100)).map(|_| lost).sum::<Harvest>() + celebrations(&then)
                        - feasts_now,
                ),
                turns: turns.clamp(0, 100) as u32,
                ..Default::default()
            };
            let change = option(format!("change to {}", game.rules.governments[id].name), preview);
            self.add(
                v1::HostOption { group: "government".into(), required: is_adrift, ..change },
                Some(Order::Government(id)),
            );
        }
    }

    /// A tech whose turn has not come is listed as blocked, if it would change the seat's income.
    fn list_research(&mut self) {
        let (game, realm, research) = (self.game, self.realm, self.game.research());
        let (open, techs) = (research.open(), &game.rules.techs);
        if open.has(research.current) || research.current == FUTURE_TECH || realm.city_count == 0 {
            return;
        }
        let (now, best_now) = (harvest_of_all(realm), best_government(realm));
        for tech in techs.iter().filter(|tech| tech.id != NO_TECH && !realm.techs.has(tech.id)) {
            let (with_it, mut income, mut gain) =
                (realm.with_tech(tech.id), Harvest::default(), Harvest::default());
            let mut needs = game.rules.effects.iter().flatten().flat_map(|effect| &effect.needs);
            if let Some(new) = with_it.governments().find(|&id| realm.governments().all(|open| open != id)) {
                let then = with_it.with_government(new);
                (income, gain) = (harvest_of_all(&then) - best_now.0, celebrations(&then) - best_now.1);
                // The seat need not take it up.
                if Taste::SERVERS.of(income) < 0 {
                    income = Harvest::default();
                }
            } else if open.has(tech.id) && needs.any(|need| need.about == about::TECH && need.id() == tech.id)
            {
                income = harvest_of_all(&with_it) - now;
            }
            let preview = v1::Preview {
                learns: self.names.tech(tech.id),
                income: yields(income),
                gain: yields(gain),
                turns: 1,
                ..Default::default()
            };
            if open.has(tech.id) || [income, gain] != [Harvest::default(); 2] {
                self.add(option("", preview), open.has(tech.id).then_some(Order::Research(tech.id)));
            }
        }
        if !techs.iter().any(|tech| open.has(tech.id)) {
            let preview =
                v1::Preview { learns: "a future tech".into(), score: 2, turns: 1, ..Default::default() };
            self.add(option("", preview), Some(Order::Research(FUTURE_TECH)));
        }
    }

    fn list_pacts(&mut self) {
        let game = self.game;
        for (player, seat) in self.seats.rivals() {
            let (standing, preview) =
                (game.relation(player), v1::Preview { truce_with: seat, ..Default::default() });
            let can_meet = standing.contact_turns > 0
                && game.info.diplomacy == 0
                && game.players.get(&player).is_some_and(|it| it.lives)
                && !game.meetings.contains_key(&player);
            if self.notes.is_offered_a_pact(game, player) {
                self.add(option("sign", preview), Some(Order::Sign { with: player, state: standing.state }));
            } else if can_meet && standing.state == relation::WAR {
                self.add(
                    option("offer a ceasefire", preview),
                    Some(Order::Offer { to: player, clause: clause::CEASEFIRE }),
                );
            } else if can_meet && standing.state == relation::CEASEFIRE {
                self.add(
                    option("offer peace", preview),
                    Some(Order::Offer { to: player, clause: clause::PEACE }),
                );
            }
        }
    }
}

/// Each city is taken to have one more citizen, since governments and techs are for the long run.
fn harvest_of_all(realm: &Realm<'_>) -> Harvest {
    realm.game.own_cities().map(|city| lasting_harvest(realm, city, city.size + 1, None)).sum()
}

/// The citizens who would come by celebrating if luxury were at its highest, as food. It stops when their food runs out.
fn celebrations(realm: &Realm<'_>) -> Harvest {
    let feast = realm.all_rates().into_iter().max_by_key(|rates| rates.luxury).unwrap_or_default();
    let mut food = 0;
    for city in realm.game.own_cities() {
        let town =
            Town::new(realm, city, (city.size + 1).max(realm.game.info.size_to_celebrate), city.buildings);
        if town.grows_by_celebrating() {
            let (with, without) =
                (town.arrange(Taste::SERVERS, feast), town.in_the_long_run().arrange(Taste::SERVERS, feast));
            food += (with.harvest.food - without.harvest.food).max(0) * TURNS_OF_CELEBRATION;
        }
    }
    Harvest { food, ..Harvest::default() }
}

/// Its harvest and its celebrations.
fn best_government(realm: &Realm<'_>) -> (Harvest, Harvest) {
    let outlooks = realm
        .governments()
        .map(|id| realm.with_government(id))
        .map(|it| (harvest_of_all(&it), celebrations(&it)));
    outlooks.max_by_key(|&(harvest, _)| Taste::SERVERS.of(harvest)).unwrap_or_default()
}

//! What an option of Rakip's stands for: the requests that carry it out, and how to tell that the server obeyed.

use crate::game::{Game, Realm, Taste, Town};
use crate::protocol::numbers::{action, activity};
use crate::protocol::state::{Product, Rates, Unit};
use crate::protocol::{Request, Step};

#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    Move {
        unit: u16,
        from: usize,
        to: usize,
        directions: Vec<u8>,
    },
    /// The unit is as it was before.
    Strike {
        unit: Unit,
        action: u8,
        direction: u8,
        target: usize,
    },
    Found {
        unit: u16,
        tile: usize,
    },
    /// With no direction, it is in the city.
    Join {
        unit: u16,
        from: usize,
        city: usize,
        direction: Option<u8>,
    },
    Activity {
        unit: u16,
        activity: u8,
        extra: Option<u8>,
    },
    Board {
        unit: u16,
        ship: u16,
        tile: usize,
    },
    Leave {
        unit: u16,
        ship: u16,
    },
    Build {
        city: u16,
        product: Product,
    },
    Buy {
        city: u16,
    },
    /// In rising order.
    Arrange {
        city: u16,
        tiles: Vec<usize>,
    },
    Rates(Rates),
    Government(u8),
    Research(u8),
    Offer {
        to: u8,
        clause: u8,
    },
    /// With the relation as it was before.
    Sign {
        with: u8,
        state: u8,
    },
}

impl Order {
    pub fn requests(&self, game: &Game) -> Vec<Request> {
        let act = |unit, from, to, action, direction| Request::Steps {
            unit,
            from,
            to,
            steps: vec![Step::Act { action, direction }],
        };
        vec![match *self {
            Self::Move { unit, from, to, ref directions } => Request::Steps {
                unit,
                from,
                to,
                steps: directions.iter().map(|&direction| Step::Move { direction }).collect(),
            },
            Self::Strike { unit, action, direction, target } => {
                act(unit.id, unit.tile, target, action, Some(direction))
            }
            Self::Found { unit, tile } => act(unit, tile, tile, action::FOUND_CITY, None),
            Self::Join { unit, from, city, direction } => act(unit, from, city, action::JOIN_CITY, direction),
            Self::Activity { unit, activity, extra } => Request::Activity { unit, activity, extra },
            Self::Board { unit, ship, tile } => Request::Board { unit, ship, tile },
            Self::Leave { unit, ship } => Request::Leave { unit, ship },
            Self::Build { city, product } => Request::Build { city, product },
            Self::Buy { city } => Request::Buy { city },
            Self::Arrange { city, ref tiles } => return rearranging(game, city, tiles),
            Self::Rates(rates) => Request::Rates(rates),
            Self::Government(government) => Request::Government(government),
            Self::Research(tech) => Request::Research(tech),
            Self::Offer { to, clause } => {
                return vec![
                    Request::Meet(to),
                    Request::Propose { with: to, giver: game.me, clause },
                    Request::Sign(to),
                ];
            }
            Self::Sign { with, .. } => Request::Sign(with),
        }]
    }

    /// The server passes over most orders that it refuses without a word, so this goes by what has changed. A march that
    /// something unseen cut short was obeyed.
    pub fn was_obeyed(&self, game: &Game) -> bool {
        let of_unit = |id: u16, holds: &dyn Fn(&Unit) -> bool| game.units.get(&id).is_none_or(holds);
        match *self {
            Self::Move { unit, from, .. } => of_unit(unit, &|now| now.tile != from),
            Self::Strike { unit, .. } => {
                of_unit(unit.id, &|now| now.moves_left < unit.moves_left || now.tile != unit.tile)
            }
            Self::Found { tile, .. } => game.city_at(tile).is_some(),
            Self::Activity { unit, activity, .. } => {
                of_unit(unit, &|now| now.activity == activity || now.activity == activity::FORTIFIED)
            }
            Self::Join { unit, .. } => !game.units.contains_key(&unit),
            Self::Board { unit, .. } => of_unit(unit, &|now| now.is_carried),
            Self::Leave { unit, .. } => of_unit(unit, &|now| !now.is_carried),
            Self::Build { city, product } => {
                game.cities.get(&city).is_some_and(|city| city.product == product)
            }
            Self::Buy { city } => game.cities.get(&city).is_some_and(|city| city.has_bought),
            Self::Arrange { city, ref tiles } => tiles.iter().all(|&tile| game.land(tile).worked_by == city),
            Self::Rates(rates) => game.player().rates == rates,
            Self::Government(id) => [game.player().government, game.player().next_government].contains(&id),
            Self::Research(tech) => game.research().current == tech || game.research().known().has(tech),
            Self::Offer { to, .. } => game.meetings.contains_key(&to) || !game.is_enemy(to),
            Self::Sign { with, state } => {
                game.relation(with).state != state || game.meetings.contains_key(&with)
            }
        }
    }

    /// The rest of what a change of rates was previewed with: each city arranged to suit them, if it is not.
    pub fn after_new_rates(game: &Game) -> Vec<Self> {
        let (realm, mut orders, mut taken) = (Realm::of(game), Vec::new(), Vec::new());
        for city in game.own_cities() {
            let town = Town::of(&realm, city);
            let (best, present) =
                (town.arrange(Taste::SERVERS, game.player().rates), realm.present_harvest(city, &town));
            let is_better = best.tiles.len() != game.worked_tiles(city).len()
                && Taste::SERVERS.of(best.harvest) > Taste::SERVERS.of(present);
            if is_better && !best.tiles.iter().any(|tile| taken.contains(tile)) {
                taken.extend(&best.tiles);
                orders.push(Self::Arrange { city: city.id, tiles: best.tiles });
            }
        }
        orders
    }
}

fn rearranging(game: &Game, id: u16, tiles: &[usize]) -> Vec<Request> {
    let Some(city) = game.cities.get(&id) else { return Vec::new() };
    let (usual, worked) = (game.rules.basics.usual_specialist, game.worked_tiles(city));
    let mut requests = Vec::new();
    for (&count, from) in city.specialists.iter().zip(0..=u8::MAX).filter(|&(_, kind)| kind != usual) {
        requests.extend(vec![Request::Retrain { city: id, from, to: usual }; count.into()]);
    }
    requests.extend(
        worked.iter().filter(|tile| !tiles.contains(tile)).map(|&tile| Request::Vacate { city: id, tile }),
    );
    requests.extend(
        tiles.iter().filter(|tile| !worked.contains(tile)).map(|&tile| Request::Work { city: id, tile }),
    );
    requests
}

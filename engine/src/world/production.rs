//! Spending production at upkeep.

use super::{EventKind, World};
use crate::rules::{BuildingId, UnitKindId};
use crate::{Item, Mover, Seat, Tile, Unit, UnitId, YieldId, limits};

impl World {
    pub(super) fn produce(&mut self, seat: Seat) {
        let cities: Vec<Tile> = self.position.cities_of(seat).map(|city| city.tile).collect();
        for &tile in &cities {
            self.drop_locked_heads(seat, tile);
        }
        if self.position.rules.economy.local {
            for tile in cities {
                self.produce_locally(seat, tile);
            }
            return;
        }
        for &tile in &cities {
            let Some(city) = self.position.city_at(tile) else { continue };
            if self.position.coinage_percent(city).is_none() {
                continue;
            }
            let drawn =
                self.position.draw_limit(city).min(self.position.holdings(seat).stock[YieldId::PRODUCTION]);
            self.position.holdings_mut(seat).stock[YieldId::PRODUCTION] -= drawn;
            self.coin(seat, tile, drawn);
        }
        let idle = self.position.cities_of(seat).filter(|city| city.queue.is_empty());
        let idle_draw: i64 = idle.map(|city| i64::from(self.position.draw_limit(city))).sum();
        let draws = self.position.draws(seat, self.position.holdings(seat).stock[YieldId::PRODUCTION]);
        self.position.holdings_mut(seat).stock[YieldId::PRODUCTION] -= draws.iter().sum::<i32>();
        for (tile, draw) in cities.into_iter().zip(draws) {
            if let Some(city) = self.position.city_mut(tile) {
                city.progress += draw;
            }
            self.finish_head(seat, tile);
        }
        self.feed_idle_research(seat, limits::stock(idle_draw));
    }

    /// A city with an empty queue makes nothing. Production from rewards goes to the first that builds.
    fn produce_locally(&mut self, seat: Seat, tile: Tile) {
        let Some(city) = self.position.city_at(tile).filter(|city| !city.queue.is_empty()) else { return };
        let made = self.position.draw_limit(city);
        if self.coin(seat, tile, made) {
            return;
        }
        let gift = std::mem::take(&mut self.position.holdings_mut(seat).stock[YieldId::PRODUCTION]);
        if let Some(city) = self.position.city_mut(tile) {
            city.progress = limits::stock(i64::from(city.progress) + i64::from(made) + i64::from(gift));
        }
        self.finish_head(seat, tile);
    }

    /// Turns `production` into gold, if the city on `tile` is on coinage.
    fn coin(&mut self, seat: Seat, tile: Tile, production: i32) -> bool {
        let Some(percent) = self.position.city_at(tile).and_then(|city| self.position.coinage_percent(city))
        else {
            return false;
        };
        let gold = limits::stock(i64::from(production) * i64::from(percent) / 100);
        self.position.holdings_mut(seat).stock.credit(YieldId::GOLD, gold);
        true
    }

    fn raise_building(&mut self, seat: Seat, tile: Tile, id: BuildingId) {
        let rules = self.position.rules.clone();
        let building = &rules.buildings[id.index()];
        if building.palace {
            let own = self.position.layout.cities.iter_mut().filter(|city| city.owner == seat);
            for city in own {
                city.capital = city.tile == tile;
            }
            self.report_at(EventKind::CapitalMoved, seat, tile, |_, _| {});
        } else {
            self.position.add_building(tile, id);
        }
        if building.wonder {
            self.report(|witness| witness.tell(EventKind::WonderFinished).item = Some(Item::Building(id)));
        }
        self.report_completed(seat, Item::Building(id), Some(tile));
    }

    /// Puts a new unit on the free tile nearest to `near`, within `radius`. Fails if there is none.
    pub(super) fn raise_unit(
        &mut self,
        owner: Seat,
        kind: UnitKindId,
        near: Tile,
        radius: i32,
    ) -> Option<Unit> {
        let position = &self.position;
        let cap = if owner == Seat::NEUTRAL { limits::BANDITS } else { position.unit_share() };
        if position.units_of(owner).len() >= cap {
            return None;
        }
        // Through open ground only, so that nobody is raised on the far side of a lake.
        let mut reach = crate::Reach::default();
        let mover = Mover { owner, kind };
        reach.explore(&position.grid, near, radius as u8, |from, to| {
            position.step(mover, from, to).map(|_| 1)
        });
        let free = |&tile: &Tile| {
            position.bears(kind, tile)
                && position.has_room(mover, tile)
                && (owner != Seat::NEUTRAL || position.city_at(tile).is_none())
        };
        let tile = reach.steps().iter().map(|step| step.tile).find(free)?;
        let last_id = &mut self.last_ids[usize::from(owner.0)];
        *last_id = last_id.checked_add(1)?;
        let unit = Unit::new(
            &position.rules,
            &position.research_effects(owner),
            UnitId(*last_id),
            owner,
            kind,
            tile,
        );
        self.position.add_unit(unit);
        self.report_unit(EventKind::UnitRaised, &unit, 0);
        Some(unit)
    }

    fn drop_locked_heads(&mut self, seat: Seat, tile: Tile) {
        while let Some(city) = self.position.city_at(tile)
            && let Some(&head) = city.queue.first()
            && self.position.check_unlocked(city, head).is_err()
        {
            self.advance_queue(tile, 0);
            self.report_to(&[seat], EventKind::Dropped, seat, |event| {
                (event.item, event.at) = (Some(head), Some(tile))
            });
        }
    }

    fn finish_head(&mut self, seat: Seat, tile: Tile) {
        let Some(city) = self.position.city_at(tile) else { return };
        let paid = |&&head: &&Item| {
            self.position.head_needs(city) == 0
                && self.position.coinage_percent(city).is_none()
                && self.position.check_unlocked(city, head).is_ok()
        };
        let Some(&head) = city.queue.first().filter(paid) else { return };
        let cost = self.position.cost(seat, head);
        match head {
            // A unit with too few citizens to take, or nowhere to stand, waits fully paid.
            Item::Unit(kind) => {
                let population = city.population - self.position.rules.unit(kind).citizen_cost;
                if population < 1
                    || self.raise_unit(seat, kind, tile, self.position.rules.city.territory).is_none()
                {
                    return;
                }
                if let Some(city) = self.position.city_mut(tile) {
                    city.population = population;
                    city.assigned.truncate(population as usize);
                }
            }
            Item::Building(building) => self.raise_building(seat, tile, building),
            Item::Research(node) => self.learn(seat, node, Some(tile)),
        }
        self.advance_queue(tile, cost);
    }

    /// Takes the head off a queue. Progress beyond `spent` goes back to the pool.
    fn advance_queue(&mut self, tile: Tile, spent: i32) {
        if let Some(city) = self.position.city_mut(tile) {
            city.queue.remove(0);
            city.progress = (city.progress - spent).max(0);
            city.rushed = false;
        }
        self.position.refund_progress(tile);
    }

    fn feed_idle_research(&mut self, seat: Seat, draw_limit: i32) {
        let Some(node) = self.position.rules.economy.idle_research else { return };
        let cost = self.position.cost(seat, Item::Research(node));
        let holdings = self.position.holdings_mut(seat);
        if holdings.idle_default_off || i32::from(holdings.level(node)) >= limits::RULE_NUMBER {
            return;
        }
        let draw =
            draw_limit.min(holdings.stock[YieldId::PRODUCTION]).min((cost - holdings.idle_progress).max(0));
        holdings.stock[YieldId::PRODUCTION] -= draw;
        holdings.idle_progress += draw;
        if holdings.idle_progress >= cost {
            holdings.idle_progress -= cost;
            self.learn(seat, node, None);
        }
    }

    pub(super) fn report_completed(&mut self, seat: Seat, item: Item, city: Option<Tile>) {
        self.report_to(&[seat], EventKind::Completed, seat, |event| {
            (event.item, event.at) = (Some(item), city)
        });
    }
}

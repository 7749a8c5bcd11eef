//! The commands that choose what is built and researched.

use super::Actor;
use crate::command::require;
use crate::rules::ResearchId;
use crate::{Catalogue, Item, Rejection, Tile};

impl Actor<'_> {
    pub(super) fn set_queue(&mut self, tile: Tile, items: &[Item]) -> Result<(), Rejection> {
        self.check_queue(tile, items)?;
        if self.own_city(tile)?.queue.first() != items.first() {
            self.position.refund_progress(tile);
        }
        if let Some(city) = self.position.city_mut(tile) {
            city.queue = items.to_vec();
            city.ordered = true;
        }
        Ok(())
    }

    pub(super) fn check_queue(&self, tile: Tile, items: &[Item]) -> Result<(), Rejection> {
        let city = self.own_city(tile)?;
        require(!city.rushed, Rejection::AlreadyRushed)?;
        require(items.len() <= self.position.rules.economy.queue_length, Rejection::QueueTooLong)?;
        let mut catalogue = Catalogue::new(self.position, city);
        for &item in items {
            catalogue.check(item)?;
            catalogue.reserve(item);
        }
        Ok(())
    }

    pub(super) fn set_research(&mut self, node: ResearchId) -> Result<(), Rejection> {
        require(self.position.rules.economy.research_yield.is_some(), Rejection::NotInRules)?;
        self.position.check_research(self.seat, node)?;
        self.position.holdings_mut(self.seat).researching = Some(node);
        Ok(())
    }

    pub(super) fn rush(&mut self, tile: Tile) -> Result<(), Rejection> {
        let city = self.own_city(tile)?;
        require(!city.rushed, Rejection::AlreadyRushed)?;
        let needs = self.position.head_needs(city);
        let &head = city.queue.first().filter(|_| needs > 0).ok_or(Rejection::NothingToRush)?;
        self.position.check_unlocked(city, head)?;
        self.pay(self.position.rush_price(city))?;
        if let Some(city) = self.position.city_mut(tile) {
            city.progress += needs;
            city.rushed = true;
        }
        Ok(())
    }
}

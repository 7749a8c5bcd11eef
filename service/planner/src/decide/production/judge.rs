//! Which items one city may choose from, and their ranking.

use rakip_engine::rules::{ResearchId, Role};
use rakip_engine::{Catalogue, City, Command, CommandKind, Item, Rules};

use super::{defends, is_coinage, role};
use crate::ballot::Ballot;
use crate::brief::Brief;
use crate::decide::merit;
use crate::decide::needs::Needs;
use crate::orders::Orders;
use crate::profile::Situations;
use crate::working::Working;
use crate::{Choice, Obstacle, Subject, TermName, Topic};

pub(super) struct Judge<'a> {
    pub brief: &'a Brief<'a>,
    pub orders: &'a Orders<'a>,
    pub view: &'a Working<'a>,
    pub city: &'a City,
    pub needs: &'a Needs,
    pub situations: Situations,
    pub site_known: bool,
    /// Only what defends the city counts.
    pub defence: bool,
}

impl Judge<'_> {
    /// The ranking, and whether a settler would have won it if the city were allowed one this turn.
    pub fn rank(&self, may_expand: bool) -> (Ballot, bool) {
        let catalogue = Catalogue::new(self.view, self.city);
        let mut ballot = self.orders.ballot(Topic::Build, Subject::City(self.city.tile));
        let mut best_skipped = 0;
        let mut worklist = self.brief.profile.worklists().of(self.view, self.city).iter().copied();
        let next_on_list = worklist.find(|&item| self.admit(&catalogue, item).is_ok());
        for item in self.view.rules().items() {
            let mut verdict =
                self.admit(&catalogue, item).and_then(|()| self.score(item, next_on_list == Some(item)));
            if let (false, Some(Role::Settler), Ok(score)) = (may_expand, role(self.view, item), &verdict) {
                best_skipped = score.total().max(best_skipped);
                verdict = Err(Obstacle::Skipped);
            }
            ballot.weigh(Choice::Item(item), verdict);
        }
        let wanted_settler = best_skipped > ballot.best().map_or(0, |(_, score)| score.total());
        (ballot, wanted_settler)
    }

    fn admit(&self, catalogue: &Catalogue<'_>, item: Item) -> Result<(), Obstacle> {
        let (profile, rules) = (self.brief.profile, self.view.rules());
        merit::taste(profile, rules, item).ok_or(Obstacle::NoWeight)?.check(self.situations)?;
        if self.defence && !defends(self.view.rules(), item) {
            return Err(Obstacle::NotDefensive);
        }
        let research_open =
            self.situations.has(TermName::QuotaFull) || self.situations.has(TermName::Surplus);
        match (item, role(self.view, item)) {
            (Item::Research(_), _) if !research_open && research_waits(rules) => {
                return Err(Obstacle::ResearchGated);
            }
            (_, Some(Role::Settler)) if !self.needs.settler_wanted => return Err(Obstacle::EnoughSettlers),
            (_, Some(Role::Settler)) if !self.site_known => return Err(Obstacle::NoSite),
            _ => catalogue.check(item).map_err(Obstacle::Rules)?,
        }
        match item {
            Item::Research(node) if self.is_second_best_doctrine(node) => Err(Obstacle::OtherDoctrine),
            Item::Unit(kind) if merit::is_outclassed(profile, rules, catalogue, kind) => {
                Err(Obstacle::Outclassed)
            }
            Item::Unit(kind) if !self.defence && !self.needs.bears(rules.unit(kind).upkeep) => {
                Err(Obstacle::Upkeep)
            }
            Item::Building(id) if self.view.supplied(self.brief.seat).contains(&id) => {
                Err(Obstacle::Supplied)
            }
            _ => Ok(()),
        }?;
        let command = || Command::SetQueue { city: self.city.tile, items: self.queue_led_by(item) };
        self.orders.permit(CommandKind::SetQueue, command)
    }

    /// A seat gets one doctrine, so it waits for its favourite even when another is open sooner.
    fn is_second_best_doctrine(&self, node: ResearchId) -> bool {
        let tree = &self.view.rules().research;
        let weight = |index: usize| {
            let item = Item::Research(ResearchId(index as u8));
            let allowed = self.brief.profile.taste(item).is_some_and(|taste| !taste.never);
            self.brief.profile.listed_weight(item).filter(|_| allowed && tree[index].doctrine)
        };
        tree[node.index()].doctrine && (0..tree.len()).any(|other| weight(other) > weight(node.index()))
    }

    /// `item`, then as much of the present queue as the city may still build.
    pub fn queue_led_by(&self, item: Item) -> Vec<Item> {
        let mut items = vec![item];
        if !self.city.queue.is_empty() {
            let mut catalogue = Catalogue::new(self.view, self.city);
            catalogue.reserve(item);
            let rest = self
                .city
                .queue
                .iter()
                .filter(|&&kept| !is_coinage(self.view.rules(), kept))
                .filter(|&&kept| catalogue.check(kept).map(|()| catalogue.reserve(kept)).is_ok());
            items.extend(rest.take(self.view.rules().economy.queue_length - 1));
        }
        items
    }
}

/// Whether research has a quota to wait for, and a pool whose surplus would end the wait.
fn research_waits(rules: &Rules) -> bool {
    let settles = rules
        .units
        .iter()
        .any(|kind| kind.role == Role::Settler && kind.cost.is_some() && kind.needs_research.is_none());
    rules.city.quota.is_some() && settles && !rules.economy.local
}

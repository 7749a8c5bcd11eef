//! Reads a host's options. The planner checks them against the view, under the same field names.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rakip_engine::limits::{self, RULE_NUMBER, STOCK, STRENGTH};
use rakip_engine::{Invalid, Rules, Seat, UnitId, View, Yields, names};
use rakip_planner::{Actor, Blocked, Harm, Host, HostOption, Preview, Product};
use rakip_proto::v1;

use super::exclusions::read_kinds;
use crate::board::{read_tile, read_tile_if_given};
use crate::field::{self, Under, at_most, each, given, required};

/// Refuses too many options before anything else is read.
pub(super) fn check_size(host: Option<&v1::Host>) -> Result<(), Invalid> {
    at_most("host.options", host.map_or(0, |host| host.options.len()), Host::MOST_OPTIONS)
}

pub(super) fn read_host(view: &View, host: Option<&v1::Host>) -> Result<Option<Host>, Invalid> {
    let read = |host: &v1::Host| {
        let mut reader = Reader { view, products: BTreeMap::new() };
        let mut options = Vec::with_capacity(host.options.len());
        for (index, option) in host.options.iter().enumerate() {
            options.push(reader.option(option).under(format_args!("options[{index}]"))?);
        }
        let mut read = Host::new(view, read_kinds("covers", &host.covers)?, options, host.independent)?;
        each("surpluses", &host.surpluses, limits::CITIES, |given| {
            let city = required("city", read_tile_if_given("city", view.grid(), given.city)?)?;
            read.set_surplus(
                view,
                city,
                read_amounts("yields", view.rules(), &given.yields, -STRENGTH..=STRENGTH)?,
            )
        })?;
        Ok(read)
    };
    host.map(read).transpose().under("host")
}

struct Reader<'a> {
    view: &'a View,
    /// Many options name the same few.
    products: BTreeMap<String, Product>,
}

impl Reader<'_> {
    fn option(&mut self, given: &v1::HostOption) -> Result<HostOption, Invalid> {
        let actor = match &given.actor {
            Some(v1::host_option::Actor::Unit(id)) => Actor::Unit(UnitId(*id)),
            Some(v1::host_option::Actor::City(tile)) => {
                Actor::City(read_tile(self.view.grid(), tile).under("city")?)
            }
            None => Actor::Seat,
        };
        let is_certain = given.outcomes.len() == 1;
        Ok(HostOption {
            id: required("id", given.id)?,
            label: given.label.clone(),
            actor,
            outcomes: each("outcomes", &given.outcomes, Host::MOST_OUTCOMES, |it| {
                self.preview(it, is_certain)
            })?,
            group: given.group.clone(),
            required: given.required,
            blocked: given.blocked.as_ref().map(|it| self.blocked(it)).transpose().under("blocked")?,
        })
    }

    fn preview(&mut self, given: &v1::Preview, is_certain: bool) -> Result<Preview, Invalid> {
        let (grid, rules) = (self.view.grid(), self.view.rules());
        let chance = required("chance_percent", given.chance_percent.or(is_certain.then_some(100)))?;
        let harm = |harm: &v1::Harm| {
            let tile = required("tile", read_tile_if_given("tile", grid, harm.tile)?)?;
            Ok(Harm { tile, damage: harm.damage, destroys: harm.destroys })
        };
        let rival =
            (given.truce_with != 0).then(|| field::seat("truce_with", given.truce_with, limits::SEATS));
        let rival: Option<Seat> = rival.transpose()?;
        Ok(Preview {
            chance_percent: Invalid::check_range("chance_percent", chance, 0..=100)? as u8,
            ends_at: read_tile_if_given("ends_at", grid, given.ends_at)?,
            harms: each("harms", &given.harms, Host::MOST_HARMS, harm)?,
            cost: read_amounts("cost", rules, &given.cost, 0..=STOCK)?,
            gain: read_amounts("gain", rules, &given.gain, -STOCK..=STOCK)?,
            income: read_amounts("income", rules, &given.income, -STOCK..=STOCK)?,
            founds: read_tile_if_given("founds", grid, given.founds)?,
            takes: read_tile_if_given("takes", grid, given.takes)?,
            turns: Invalid::check_range("turns", given.turns, 0..=RULE_NUMBER as u32)? as u16,
            can_move: given.can_move,
            can_attack: given.can_attack,
            score: given.score,
            worth: given.worth,
            truce_with: rival,
            aboard: given.aboard,
            product: self.product(given)?,
        })
    }

    fn blocked(&self, given: &v1::Blocked) -> Result<Blocked, Invalid> {
        Ok(Blocked {
            occupied: read_tile_if_given("occupied", self.view.grid(), given.occupied)?,
            short_by: read_amounts("short_by", self.view.rules(), &given.short_by, 0..=STOCK)?,
        })
    }

    /// What it creates, or else what it learns.
    fn product(&mut self, preview: &v1::Preview) -> Result<Option<Product>, Invalid> {
        let created = given(&preview.creates).map(|name| ("creates", name));
        let Some((field, name)) = created.or(given(&preview.learns).map(|name| ("learns", name))) else {
            return Ok(None);
        };
        let (bytes, most) = (name.len(), limits::NAME_BYTES);
        Invalid::check(bytes <= most, field, format_args!("has {bytes} bytes, and the limit is {most}"))?;
        if let Some(&known) = self.products.get(name) {
            return Ok(Some(known));
        }
        let rules = self.view.rules();
        let item = rules.items().find(|&item| names::same(rules.item_name(item), name)).map(Product::Item);
        let work = || rules.works().find(|&work| names::same(rules.work_name(work), name)).map(Product::Work);
        let product = item.or_else(work).unwrap_or(Product::Unknown);
        self.products.insert(name.to_owned(), product);
        Ok(Some(product))
    }
}

fn read_amounts(
    field: &str,
    rules: &Rules,
    given: &BTreeMap<String, i32>,
    allowed: RangeInclusive<i32>,
) -> Result<Yields, Invalid> {
    at_most(field, given.len(), limits::YIELDS)?;
    let (mut amounts, mut is_listed) = (Yields::default(), [false; limits::YIELDS]);
    for (name, &amount) in given {
        let id = rules.find_yield(name).under(field)?;
        let twice = std::mem::replace(&mut is_listed[id.index()], true);
        Invalid::check(!twice, field, format_args!("{name:?} is listed twice"))?;
        amounts[id] = Invalid::check_range(format_args!("{field}[{name:?}]"), amount, allowed.clone())?;
    }
    Ok(amounts)
}

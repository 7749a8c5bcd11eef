//! Tells from its previews what an option is for, and so which step of the turn weighs it.

use rakip_engine::rules::Ability;
use rakip_engine::{CommandKind, Item, Seat, Tile, Unit, View, YieldId, Yields};

use crate::{Actor, Host, HostOption, Preview, Product};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Move(Tile),
    /// It may include the move to `from`.
    Attack {
        from: Tile,
        target: Tile,
    },
    Found(Tile),
    /// A worker's job on its own tile.
    Job,
    /// A job that a city's land has for any worker who goes there.
    OpenJob(Tile),
    /// The unit ends its turn where it stands.
    Rest,
    Aboard(bool),
    /// A city starts on something.
    Order,
    /// The seat starts on research.
    Study,
    Rush,
    /// A city trades some yields for others.
    Citizens,
    Truce(Seat),
    /// It is paid for now, and none of the above.
    Purchase,
    Other,
}

impl Purpose {
    /// As one number, by which options are sorted and found far faster.
    #[inline]
    pub fn key(self) -> u64 {
        let (kind, first, second) = match self {
            Self::Move(tile) => (0, tile.0, 0),
            Self::Attack { from, target } => (1, target.0, from.0),
            Self::Found(tile) => (2, tile.0, 0),
            Self::Job => (3, 0, 0),
            Self::Rest => (4, 0, 0),
            Self::Aboard(aboard) => (5, aboard.into(), 0),
            Self::Order => (6, 0, 0),
            Self::Study => (7, 0, 0),
            Self::Rush => (8, 0, 0),
            Self::Citizens => (9, 0, 0),
            Self::Truce(rival) => (10, rival.0.into(), 0),
            Self::Purchase => (11, 0, 0),
            Self::Other => (12, 0, 0),
            Self::OpenJob(tile) => (13, tile.0, 0),
        };
        kind << 32 | u64::from(first) << 16 | u64::from(second)
    }

    /// `likeliest` is one of the option's outcomes.
    pub fn of(view: &View, host: &Host, option: &HostOption, likeliest: &Preview) -> Self {
        let particular = match option.actor {
            Actor::Unit(id) => {
                view.unit(view.seat(), id).and_then(|unit| of_unit(view, host, option, likeliest, unit))
            }
            Actor::City(tile) => of_city(view, host, option, likeliest, tile),
            Actor::Seat => of_seat(host, option, likeliest),
        };
        particular.unwrap_or(if is_free(likeliest) { Self::Other } else { Self::Purchase })
    }
}

fn of_unit(
    view: &View,
    host: &Host,
    option: &HostOption,
    likeliest: &Preview,
    unit: &Unit,
) -> Option<Purpose> {
    if let Some(target) = target_of(view, option, unit) {
        let mut stands = option.outcomes.iter().filter_map(|preview| preview.ends_at);
        let from = stands.find(|&tile| tile != target).unwrap_or(unit.tile);
        return view.kind(unit).fights().then_some(Purpose::Attack { from, target });
    }
    if let Some(site) = likeliest.founds {
        return view.can(unit, Ability::FoundCity).then_some(Purpose::Found(site));
    }
    let destination = likeliest.ends_at.filter(|&tile| tile != unit.tile);
    let is_job = match likeliest.product {
        Some(Product::Work(_)) => true,
        Some(Product::Unknown) | None => likeliest.turns > 0 && view.rules().works().next().is_some(),
        Some(Product::Item(_)) => false,
    };
    if is_job
        && destination.is_none()
        && view.can(unit, Ability::Improve)
        && host.covers(CommandKind::Improve)
    {
        return Some(Purpose::Job);
    }
    if likeliest.product.is_some() {
        return None;
    }
    if let Some(tile) = destination {
        return Some(Purpose::Move(tile));
    }
    let only_heals_itself =
        likeliest.harms.iter().all(|harm| harm.tile == unit.tile && harm.damage <= 0 && !harm.destroys);
    let rests = only_heals_itself && !likeliest.can_move && !likeliest.can_attack && is_free(likeliest);
    likeliest.aboard.map(Purpose::Aboard).or(rests.then_some(Purpose::Rest))
}

/// The enemy that it takes, or else the one that it harms most. To step onto an enemy's city is to begin taking it.
fn target_of(view: &View, option: &HostOption, unit: &Unit) -> Option<Tile> {
    let is_hostile = |owner: Seat| view.at_war(view.seat(), owner);
    let is_hostile_city =
        |tile: &Tile| view.sees(*tile) && view.city_at(*tile).is_some_and(|city| is_hostile(city.owner));
    let mut best = None;
    for preview in &option.outcomes {
        let entered = preview.ends_at.filter(|&tile| tile != unit.tile && view.can(unit, Ability::Capture));
        if let Some(city) = preview.takes.or(entered).filter(is_hostile_city) {
            return Some(city);
        }
        for harm in
            preview.harms.iter().filter(|harm| harm.tile != unit.tile && (harm.damage > 0 || harm.destroys))
        {
            if view.units_at(harm.tile).any(|other| is_hostile(other.owner)) || is_hostile_city(&harm.tile) {
                best = best.max(Some((harm.destroys, harm.damage, harm.tile)));
            }
        }
    }
    best.map(|(.., tile)| tile)
}

fn of_city(
    view: &View,
    host: &Host,
    option: &HostOption,
    likeliest: &Preview,
    tile: Tile,
) -> Option<Purpose> {
    if let (Some(Product::Work(_)), Some(place), Some(_)) =
        (likeliest.product, likeliest.ends_at, option.blocked)
    {
        return Some(Purpose::OpenJob(place));
    }
    if likeliest.product.is_none() {
        let trades = YieldId::ALL.iter().any(|&id| likeliest.income[id] < 0);
        let is_citizens =
            trades && is_free(likeliest) && host.covers(CommandKind::AssignTiles) && !option.required;
        return is_citizens.then_some(Purpose::Citizens);
    }
    let head = view.city_at(tile)?.queue.first().copied();
    if head.is_some() && likeliest.item() == head && likeliest.cost[YieldId::GOLD] > 0 {
        return Some(Purpose::Rush);
    }
    (host.covers(CommandKind::SetQueue) && takes_time(option, likeliest)).then_some(Purpose::Order)
}

fn of_seat(host: &Host, option: &HostOption, likeliest: &Preview) -> Option<Purpose> {
    if let Some(rival) = likeliest.truce_with {
        return Some(Purpose::Truce(rival));
    }
    let learns = matches!(likeliest.product, Some(Product::Item(Item::Research(_)) | Product::Unknown));
    (learns && host.covers(CommandKind::SetResearch) && takes_time(option, likeliest))
        .then_some(Purpose::Study)
}

/// What is free, and neither placed nor a forced reward, is an order too: a host need not know how long it will take.
fn takes_time(option: &HostOption, preview: &Preview) -> bool {
    preview.turns > 0 || is_free(preview) && !option.required && preview.ends_at.is_none()
}

fn is_free(preview: &Preview) -> bool {
    preview.cost == Yields::default()
}

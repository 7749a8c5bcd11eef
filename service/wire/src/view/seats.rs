//! Reads the seats' affairs, which a view splits into its own fields, `holdings` and `rivals`.

use rakip_engine::limits::{self, RULE_NUMBER, STOCK};
use rakip_engine::{Grid, Holdings, Invalid, Layout, Relation, Rules, Seat, SeatState, Yields};
use rakip_proto::v1;

use crate::board::{read_tile_if_given, read_yields, with_other_yields};
use crate::field::{self, Under, at_most, each};

pub(super) fn read(
    rules: &Rules,
    view: &v1::View,
    layout: &Layout,
    seat: Seat,
    mut holdings: Holdings,
    stated_seats: Option<usize>,
) -> Result<Vec<SeatState>, Invalid> {
    let most_seats = stated_seats.unwrap_or(limits::SEATS);
    let mut listed = [false; limits::SEATS];
    let rivals = each("rivals", &view.rivals, limits::SEATS, |rival| {
        let other = field::seat("seat", rival.seat, most_seats)?;
        Invalid::check(other != seat, "seat", "is the view's own seat")?;
        let twice = std::mem::replace(&mut listed[other.index()], true);
        Invalid::check(!twice, "seat", format_args!("{other} is listed twice"))?;
        Ok((other, read_relation(rival, layout.turn)?))
    })?;
    let count = stated_seats.unwrap_or_else(|| {
        let named = rivals.iter().map(|&(rival, _)| rival).chain([seat, Seat(2)]);
        named.chain(owners(layout)).max().unwrap_or(seat).0.into()
    });
    if view.holdings.as_ref().is_none_or(|holdings| holdings.founded.is_none()) {
        holdings.founded = layout.cities.iter().filter(|city| city.owner == seat).count() as u16;
    }

    let mut seats = vec![SeatState::default(); count];
    let mut relations = vec![Relation::default(); count];
    let public = |out, score, start_bonus: &Option<v1::Yields>, team| -> Result<SeatState, Invalid> {
        let start_bonus = read_yields(rules, start_bonus.as_ref(), 0..=STOCK).under("start_bonus")?;
        let team = Invalid::check_range("team", team, 0..=limits::SEATS as u32)? as u8;
        Ok(SeatState { out, score, start_bonus, team, ..SeatState::default() })
    };
    let own_team = own_team(view)?;
    for (index, (given, (rival, relation))) in view.rivals.iter().zip(rivals).enumerate() {
        let team = if given.ally { own_team } else { given.team };
        seats[rival.index()] = public(given.out, given.score, &given.start_bonus, team)
            .under(format_args!("rivals[{index}]"))?;
        relations[rival.index()] = relation;
    }
    let own = &mut seats[seat.index()];
    *own = public(view.out, view.score, &view.start_bonus, own_team)?;
    (own.holdings, own.relations) = (holdings, relations);
    Ok(seats)
}

/// The view's `team`. If it has none, and calls some rival an ally, a number that no other seat has.
fn own_team(view: &v1::View) -> Result<u32, Invalid> {
    for (index, rival) in view.rivals.iter().enumerate() {
        let agrees = !rival.ally || rival.team == 0 || rival.team == view.team;
        Invalid::check(
            agrees,
            format_args!("rivals[{index}].ally"),
            "is set, and its `team` is another than the view's",
        )?;
    }
    if view.team != 0 || !view.rivals.iter().any(|rival| rival.ally) {
        return Ok(view.team);
    }
    Ok((1..).find(|&team| view.rivals.iter().all(|rival| rival.team != team)).unwrap_or(0))
}

pub(super) fn read_holdings(
    rules: &Rules,
    grid: &Grid,
    given: Option<&v1::Holdings>,
    from_host: bool,
) -> Result<Holdings, Invalid> {
    let mut holdings = Holdings { research: vec![0; rules.research.len()], ..Holdings::default() };
    let Some(given) = given else { return Ok(holdings) };
    at_most("research", given.research.len(), limits::CONTENT)?;
    for (name, &level) in &given.research {
        let index = rules.find_research(name).under("research")?.index();
        let most = if rules.research[index].repeats { RULE_NUMBER as u32 } else { 1 };
        let level = Invalid::check_range(format_args!("research[{name:?}]"), level, 0..=most)?;
        let twice = std::mem::replace(&mut holdings.research[index], level as u16) != 0;
        Invalid::check(!twice, "research", format_args!("{name:?} is listed twice"))?;
    }
    holdings.stock = with_other_yields(
        rules,
        Yields::new(given.food, given.production, given.gold),
        &given.others,
        if from_host { -STOCK } else { 0 }..=STOCK,
    )?;
    holdings.researching = field::given(&given.researching)
        .map(|name| rules.find_research(name))
        .transpose()
        .under("researching")?;
    (holdings.granary, holdings.idle_progress) = (given.granary, given.idle_progress);
    holdings.focus = read_tile_if_given("focus", grid, given.focus)?;
    holdings.idle_default_off = given.idle_default == Some(false);
    holdings.founded =
        Invalid::check_range("founded", given.founded.unwrap_or(0), 0..=limits::CITIES as u32)? as u16;
    Ok(holdings)
}

/// The engine finds faults in its list of seats, which a request does not have. This names the request's field.
pub(super) fn translate(view: &v1::View, fault: Invalid) -> Invalid {
    let in_seat = fault.field.strip_prefix("seats[").and_then(|rest| rest.split_once("]."));
    let Some((Ok(index), field)) = in_seat.map(|(index, field)| (index.parse::<u32>(), field)) else {
        return fault;
    };
    let moved = Invalid::new(field, &fault.cause);
    match view.rivals.iter().position(|rival| rival.seat == index + 1) {
        Some(rival) => moved.under(format_args!("rivals[{rival}]")),
        None if field == "score" || field.starts_with("start_bonus") => moved,
        None => moved.under("holdings"),
    }
}

fn read_relation(rival: &v1::Rival, turn: u16) -> Result<Relation, Invalid> {
    let gold = |field, offer: Option<i32>| {
        offer.map(|gold| Invalid::check_range(field, gold, 0..=STOCK)).transpose()
    };
    let relation = Relation {
        met: rival.met,
        at_peace: rival.at_peace,
        truce_turns: Invalid::check_range("truce_turns", rival.truce_turns, 0..=RULE_NUMBER as u32)? as u16,
        offer_made: gold("offer_made", rival.offer_made)?,
        offer_received: gold("offer_received", rival.offer_received)?,
        declined_on: rival.declined_on.map(|on| field::turn("declined_on", on, turn)).transpose()?,
    };
    Ok(relation)
}

fn owners(layout: &Layout) -> impl Iterator<Item = Seat> {
    let cities = layout.cities.iter().flat_map(|city| [city.owner, city.taken_from.unwrap_or_default()]);
    layout.land.iter().map(|land| land.owner).chain(layout.units.iter().map(|unit| unit.owner)).chain(cities)
}

//! The engine's legal commands, each as the option that a host would list for it.

use rakip_engine::{
    Cancel, City, Command, Effect, Item, Tile, Trial, Unit, View, WeightedEffect, YieldId, Yields,
};
use rakip_planner::{Actor, Harm, HostOption, Preview, Product};

/// Each legal command of `view` with its option, whose id is its place in the list.
pub fn legal_options(view: &View) -> Vec<(Command, HostOption)> {
    let (seat, mut trial, mut listed) = (view.seat(), Trial::new(view), Vec::new());
    let mut add = |actor, command: Command, outcomes: Vec<Preview>| {
        let (id, label, group) =
            (listed.len() as u64, command.kind().code().to_owned(), group_of(view, &command, &outcomes[0]));
        listed.push((command, HostOption { id, label, actor, outcomes, group, ..HostOption::default() }));
    };
    for unit in view.units_of(seat) {
        for (command, effect) in trial.unit_commands(unit, Cancel::NEVER) {
            let outcomes = of_unit(view, unit, &command, effect);
            add(if command.unit().is_some() { Actor::Unit(unit.id) } else { Actor::Seat }, command, outcomes);
        }
    }
    for city in view.cities_of(seat) {
        for (command, preview) in of_city(view, city) {
            if let Ok(effect) = trial.effect_of(&command) {
                add(Actor::City(city.tile), command, vec![Preview { cost: price(effect), ..preview }]);
            }
        }
    }
    for (command, effect) in
        trial.seat_commands(Cancel::NEVER).into_iter().filter(|(it, _)| *it != Command::EndTurn)
    {
        let preview = of_seat(&command, effect);
        add(Actor::Seat, command, vec![preview]);
    }
    listed
}

/// Options of different actors that could not all be carried out, which an `independent` host must keep apart.
fn group_of(view: &View, command: &Command, preview: &Preview) -> String {
    // A new city may crowd another's site, and makes some units dearer.
    let gets_dearer = |city: &City| matches!(city.queue.first(), Some(&Item::Unit(kind)) if view.rules().unit(kind).cost_per_city > 0);
    let depends_on_cities =
        matches!(*command, Command::Rush { city } if view.city_at(city).is_some_and(gets_dearer));
    if preview.founds.is_some()
        || depends_on_cities
        || preview.takes.is_some() && view.cities_of(view.seat()).any(gets_dearer)
    {
        return "cities".to_owned();
    }
    let Command::SetQueue { items, .. } = command else { return String::new() };
    let (seat, rules) = (view.seat(), view.rules());
    match items.first() {
        Some(Item::Unit(_)) => {
            let cities = view.cities_of(seat);
            let queued: usize = cities.map(|city| 1 + city.queue.len()).sum();
            let is_near_the_cap = view.units_of(seat).len() + queued > view.unit_cap(seat);
            if is_near_the_cap { "units".to_owned() } else { String::new() }
        }
        Some(Item::Research(node)) if rules.research[node.index()].doctrine => "doctrines".to_owned(),
        Some(Item::Building(id)) if !rules.buildings[id.index()].is_unique() => String::new(),
        Some(&item) => rules.item_name(item).to_owned(),
        None => String::new(),
    }
}

fn of_unit(view: &View, unit: &Unit, command: &Command, effect: Effect) -> Vec<Preview> {
    let kind = view.kind(unit);
    let mut preview = Preview { cost: price(effect), ..Preview::default() };
    if let Command::Attack { target, .. } = *command
        && let Ok(forecast) = view.forecast_attack(unit, target)
    {
        return forecast.outcomes().iter().map(|outcome| of_attack(unit, target, outcome)).collect();
    } else if let Command::Move { path, .. } = command {
        preview.ends_at = effect.halted_at.or(path.last().copied());
        preview.takes = preview.ends_at.filter(|_| effect.captures);
        preview.can_move = effect.moves_left > 0;
        preview.can_attack = kind.fights() && unit.may_attack() && !kind.moves_or_attacks && !effect.captures;
    } else if let Command::Improve { work, .. } = *command {
        preview.product = Some(Product::Work(work));
        preview.turns = view.rules().work_turns(work).unwrap_or(1).into();
    } else if let Command::SetAboard { aboard, .. } = *command {
        (preview.aboard, preview.can_move, preview.can_attack) =
            (Some(aboard), unit.moves_left > 0, unit.may_attack());
    } else if let Command::Annex { village } = *command {
        preview.takes = Some(village);
    } else if matches!(command, Command::FoundCity { .. }) {
        preview.founds = Some(unit.tile);
    }
    vec![preview]
}

fn of_attack(
    unit: &Unit,
    target: Tile,
    &WeightedEffect { chance_percent, effect }: &WeightedEffect,
) -> Preview {
    let mut harms = vec![Harm { tile: target, damage: effect.damage, destroys: effect.destroys_target }];
    if effect.counter_damage > 0 {
        harms.push(Harm { tile: unit.tile, damage: effect.counter_damage, destroys: effect.loses_attacker });
    }
    Preview {
        chance_percent,
        harms,
        ends_at: (effect.advances || effect.captures).then_some(target),
        takes: effect.captures.then_some(target),
        can_move: effect.moves_left > 0,
        ..Preview::default()
    }
}

/// Starting on each item, buying the present one, and moving one citizen. Not all of these are legal.
fn of_city(view: &View, city: &City) -> Vec<(Command, Preview)> {
    let (tile, economy) = (city.tile, view.city_economy(city));
    let making = |item, turns| Preview { product: Some(Product::Item(item)), turns, ..Preview::default() };
    let mut proposed = Vec::new();
    for item in view.rules().items() {
        let turns = view.cost(city.owner, item) / economy.draw_limit.max(1) + 1;
        proposed.push((
            Command::SetQueue { city: tile, items: vec![item] },
            making(item, turns.min(10_000) as u16),
        ));
    }
    proposed.extend(city.queue.first().map(|&head| (Command::Rush { city: tile }, making(head, 0))));
    let (worked, free): (Vec<&_>, Vec<_>) = economy.tiles().iter().partition(|it| it.worked);
    let harvest = worked.iter().fold(Yields::default(), |sum, it| sum + it.income);
    let mut changes = vec![Yields::default()];
    for (left, taken) in worked.iter().flat_map(|left| free.iter().map(move |taken| (left, taken))) {
        let income = economy.income_from(harvest - left.income + taken.income) - economy.income;
        if !changes.contains(&income) {
            changes.push(income);
            let tiles =
                worked.iter().map(|it| if it.tile == left.tile { taken.tile } else { it.tile }).collect();
            proposed
                .push((Command::AssignTiles { city: tile, tiles }, Preview { income, ..Preview::default() }));
        }
    }
    proposed
}

fn of_seat(command: &Command, effect: Effect) -> Preview {
    let mut preview = Preview { cost: price(effect), ..Preview::default() };
    if let Command::OfferTruce { to: rival, .. } | Command::AcceptTruce { from: rival } = *command {
        preview.truce_with = Some(rival);
        preview.gain[YieldId::GOLD] = effect.gold.max(0);
    } else if let Command::SetResearch { research } = *command {
        (preview.product, preview.turns) = (Some(Product::Item(Item::Research(research))), 1);
    }
    preview
}

fn price(effect: Effect) -> Yields {
    Yields::new(0, 0, (-effect.gold).max(0))
}

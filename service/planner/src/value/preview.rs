//! What the previews of a host's option are worth. Harm goes by the same measures as in any attack.

use rakip_engine::{Item, Target, Tile, Unit, YieldId, Yields};

use crate::knowledge::host::assuming::{acting_unit, health_lost, victim};
use crate::knowledge::host::menu::Entry;
use crate::knowledge::host::purpose::Purpose;
use crate::turn::Turn;
use crate::value::option_prices::OptionPrices;
use crate::{Preview, Score, TermName};

/// The mean of an option's outcomes, in points.
#[derive(Clone, Copy, Default)]
pub(crate) struct PreviewValue {
    /// To enemies, less that to friends.
    pub harm: i64,
    pub healing: i64,
    /// Those that it founds or takes.
    pub cities: i64,
    pub gain: i64,
    pub income: i64,
    pub points: i64,
    pub hint: i64,
    pub cost: i64,
}

impl PreviewValue {
    /// It leaves out what the steps that weigh attacks and city sites count by themselves.
    pub fn of(turn: &Turn<'_>, prices: &OptionPrices, entry: &Entry<'_>) -> Self {
        Self::as_if(entry.purpose, turn, prices, entry)
    }

    fn as_if(purpose: Purpose, turn: &Turn<'_>, prices: &OptionPrices, entry: &Entry<'_>) -> Self {
        let mut mean = Self::default();
        for preview in &entry.option.outcomes {
            let weighed = |points: i64| points * i64::from(preview.chance_percent) / 100;
            let turns = (prices.turns - i64::from(preview.turns)).max(0);
            let (harm, healing) = harm_and_healing(turn, entry, purpose, preview);
            mean.harm += weighed(harm);
            mean.healing += weighed(healing);
            if !matches!(purpose, Purpose::Attack { .. } | Purpose::Found(_)) {
                mean.cities += weighed(new_cities(turn, preview) * city_worth(turn, prices, turns));
            }
            mean.gain += weighed(prices.yields(preview.gain));
            mean.income += weighed(prices.yields(preview.income) * turns);
            mean.points += weighed(if i64::from(preview.turns) > turn.input.turns_left() {
                0
            } else {
                prices.points(preview.score)
            });
            mean.hint += weighed(prices.gold(preview.worth));
            mean.cost += weighed(prices.yields(preview.cost));
        }
        mean
    }

    pub fn benefit(&self) -> i64 {
        self.harm + self.healing + self.cities + self.gain + self.income + self.points + self.hint
    }

    pub fn score(&self) -> Score {
        Score::of(TermName::Damage, self.harm)
            .plus(TermName::Healing, self.healing)
            .plus(TermName::CityWorth, self.cities)
            .plus(TermName::Gain, self.gain)
            .plus(TermName::Income, self.income)
            .plus(TermName::Points, self.points)
            .plus(TermName::Hint, self.hint)
            .minus(TermName::Price, self.cost)
    }
}

/// What a move, an attack or a founding does beyond being one.
pub(crate) fn side_effects(turn: &Turn<'_>, entry: &Entry<'_>) -> i64 {
    let is_plain = |preview: &Preview| {
        let none = Yields::default();
        preview.harms.is_empty()
            && [preview.cost, preview.gain, preview.income] == [none; 3]
            && [preview.score, preview.worth] == [0; 2]
    };
    match &turn.hosted {
        Some(hosted) if !entry.option.outcomes.iter().all(is_plain) => {
            let value = PreviewValue::of(turn, &hosted.prices, entry);
            (value.benefit() - value.cost).clamp((-i32::MAX).into(), i32::MAX.into())
        }
        Some(_) | None => 0,
    }
}

/// The whole worth of an option, with no regard to where it leaves its unit. What it creates is worth its cost in the ruleset.
pub(crate) fn whole_score(turn: &Turn<'_>, entry: &Entry<'_>) -> Score {
    let Some(prices) = turn.hosted.as_ref().map(|hosted| &hosted.prices) else { return Score::default() };
    let (input, preview) = (turn.input, entry.preview);
    let is_previewed = preview.score != 0 || YieldId::ALL.iter().any(|&id| preview.income[id] > 0);
    let product = match preview.item() {
        Some(Item::Building(_)) if is_previewed => 0,
        Some(item @ Item::Unit(kind)) if turn.now.cost(input.seat, item) == 0 => {
            let kind = turn.now.rules().unit(kind);
            (kind.attack + kind.defence).into()
        }
        Some(item) => input.scale.yields(turn.now.cost(input.seat, item)),
        None => preview.product.is_some().into(),
    };
    PreviewValue::as_if(Purpose::Other, turn, prices, entry)
        .score()
        .plus(TermName::Product, prices.production(product))
}

fn harm_and_healing(turn: &Turn<'_>, entry: &Entry<'_>, purpose: Purpose, preview: &Preview) -> (i64, i64) {
    let (now, values, actor) = (&turn.now, &turn.values, acting_unit(&turn.now, entry));
    let (mut harm_done, mut healing_done) = (0, 0);
    for harm in &preview.harms {
        let Some(victim) = victim(now, actor, preview, harm) else { continue };
        let lost = health_lost(victim, harm);
        if lost > 0 && is_part_of_the_fight(turn, purpose, preview, victim, actor) {
            continue;
        }
        let sign = if now.at_war(now.seat(), victim.owner()) { 1 } else { -1 };
        match victim {
            Target::Unit(unit) if lost >= 0 => harm_done += sign * values.harm(unit, lost),
            Target::Unit(unit) => {
                let whole = Unit { health: now.kind(unit).health.max(unit.health), ..*unit };
                let healed = values.wound(&whole, (-lost).min(whole.health - unit.health));
                healing_done -= sign * healed * i64::from(values.weights.healing_percent) / 100;
            }
            Target::City(city) => {
                let lost = lost.max(city.health - city.max_health);
                harm_done +=
                    sign * values.city_in_battle() * i64::from(lost) / i64::from(city.max_health.max(1));
            }
        }
    }
    (harm_done, healing_done)
}

/// An attack's own score has its target and its attacker, unless that target is a city and a soldier dies in it.
fn is_part_of_the_fight(
    turn: &Turn<'_>,
    purpose: Purpose,
    preview: &Preview,
    victim: Target<'_>,
    actor: Option<&Unit>,
) -> bool {
    let Purpose::Attack { target, .. } = purpose else { return false };
    let Target::Unit(unit) = victim else { return victim.tile() == target };
    let is_hostile_city =
        |tile: Tile| turn.now.city_at(tile).is_some_and(|city| turn.now.at_war(turn.input.seat, city.owner));
    let takes_it = is_hostile_city(target) && (preview.takes.is_some() || preview.ends_at == Some(target));
    actor.is_some_and(|actor| actor.key() == unit.key()) || unit.tile == target && !takes_it
}

fn new_cities(turn: &Turn<'_>, preview: &Preview) -> i64 {
    let taken =
        preview.takes.and_then(|tile| turn.now.city_at(tile)).filter(|city| city.owner != turn.input.seat);
    i64::from(preview.founds.is_some()) + i64::from(taken.is_some())
}

fn city_worth(turn: &Turn<'_>, prices: &OptionPrices, turns: i64) -> i64 {
    let weights = turn.input.weights;
    let income =
        prices.production(i64::from(weights.new_city_worth) * turns / i64::from(weights.purchase_worth));
    prices.points(turn.now.rules().score.city) + income
}

//! Fights: who may strike what, what may come of it, and what it leaves.

use super::rounds::{Losses, Rounds, Side};
use crate::board::sees;
use crate::command::require;
use crate::rules::{Ability, Role};
use crate::{Dice, Effect, Forecast, Position, Rejection, Sight, Standing, Target, Tile, Unit, limits};

impl Position {
    /// What `attacker` would strike on `tile`: a city that has health or no soldiers, or else the unit that defends it.
    #[inline]
    pub fn target_for(&self, attacker: &Unit, tile: Tile) -> Option<Target<'_>> {
        match self.city_at(tile) {
            Some(_) if self.is_occupied(tile) => self.defender_against(attacker, tile).map(Target::Unit),
            Some(city) if self.rules.cities_have_health() || city.health == 0 || city.last_seen.is_some() => {
                Some(Target::City(city))
            }
            Some(_) | None => self.defender_against(attacker, tile).map(Target::Unit),
        }
    }

    /// Whose city or units stand on `tile`.
    #[inline]
    pub fn owner_at(&self, tile: Tile) -> Option<crate::Seat> {
        self.city_at(tile)
            .map(|city| city.owner)
            .or_else(|| self.units_at(tile).next().map(|unit| unit.owner))
    }

    /// Whether the terrain lets `attacker` strike what stands on `tile`. A melee unit strikes only where it could
    /// stand, and a land unit that is afloat only the shore.
    #[inline]
    pub fn can_strike(&self, attacker: &Unit, tile: Tile) -> bool {
        if self.rules.classes.is_empty() {
            return true;
        }
        let (kind, terrain) = (self.kind(attacker), self.land(tile).terrain);
        let is_water = self.rules.is_water(terrain);
        if kind.role != Role::Melee {
            return !is_water || !self.is_afloat(attacker);
        }
        kind.ship == is_water
            && self.rules.terrain_cost(self.rules.movement_class(attacker.kind), terrain).is_some()
    }

    /// What may come of `attacker` striking `target`, if it is allowed to. Either may be a what-if copy.
    #[inline]
    pub fn forecast(&self, attacker: &Unit, target: Target<'_>) -> Forecast {
        if self.rules.dice.is_none() {
            return Forecast::certain(self.effect_of(
                attacker,
                target,
                self.exchange_of_blows(attacker, target),
            ));
        }
        let Some(rounds) = self.rounds(attacker, target) else {
            return Forecast::certain(self.effect_of(attacker, target, unopposed(target)));
        };
        let odds = rounds.odds();
        let effect = |losses| Effect {
            win_percent: Some(odds.win_percent),
            unsettled: true,
            ..self.effect_of(attacker, target, losses)
        };
        let forecast = Forecast::either(odds.win_percent, effect(odds.if_won), effect(odds.if_not));
        if self.overlooked.odds { Forecast::certain(forecast.likeliest()) } else { forecast }
    }

    /// The mean damage of `attacker` striking `target` from wherever it can, before the target's health limits it.
    ///
    /// Against a city with no health of its own, that is damage to its soldiers, of whom one attack meets only one.
    #[inline]
    pub fn mean_damage(&self, attacker: &Unit, target: Target<'_>) -> i32 {
        if !self.can_strike(attacker, target.tile()) {
            return 0;
        }
        let damage = if self.rules.dice.is_some() {
            self.mean_damage_by_dice(attacker, target)
        } else {
            let (attack, defence) = self.strengths(attacker, target);
            self.blow(self.rules.combat.damage, attack, defence)
        };
        let meets_a_soldier = matches!(target, Target::City(_)) && !self.rules.cities_have_health();
        if meets_a_soldier { damage.min(self.rules.features.most_health) } else { damage }
    }

    /// The forecast of an attack on `tile`, or why it is refused to a seat with this `sight`.
    #[inline]
    pub(crate) fn check_attack(
        &self,
        sight: &[Sight],
        attacker: &Unit,
        tile: Tile,
    ) -> Result<Forecast, Rejection> {
        let kind = self.kind(attacker);
        require(kind.can(Ability::Attack), Rejection::WrongRole)?;
        require(
            attacker.may_attack() && !(kind.moves_or_attacks && attacker.moved),
            Rejection::AlreadyActed,
        )?;
        sees(sight, tile)?;
        let range = if self.is_afloat(attacker) { 1 } else { kind.range };
        require(self.grid.distance(attacker.tile, tile) <= range, Rejection::OutOfRange)?;
        require(!self.doubts.contested.contains(&tile), Rejection::Unsettled)?;
        // The seat's own units may stand there or not.
        require(!self.doubts.crowds.contains_key(&tile), Rejection::NoTarget)?;
        let target = self.target_for(attacker, tile).ok_or(Rejection::NoTarget)?;
        match self.standing(attacker.owner, target.owner()) {
            Standing::Own | Standing::Ally => return Err(Rejection::NoTarget),
            Standing::Truce => return Err(Rejection::UnderTruce),
            Standing::War => {}
        }
        require(self.can_strike(attacker, tile), Rejection::OutOfRange)?;
        Ok(self.forecast(attacker, target))
    }

    /// What an attack that was allowed really does. Without `dice`, what it most likely does.
    pub(crate) fn fight(&self, attacker: &Unit, target: Target<'_>, dice: Option<Dice>) -> Effect {
        let likeliest = self.forecast(attacker, target).likeliest();
        match (dice, likeliest.unsettled.then(|| self.rounds(attacker, target)).flatten()) {
            (Some(mut dice), Some(rounds)) => Effect {
                win_percent: likeliest.win_percent,
                unsettled: true,
                ..self.effect_of(attacker, target, rounds.roll(&mut dice))
            },
            _ => likeliest,
        }
    }

    pub(crate) fn resolve_attack(&mut self, attacker: Unit, tile: Tile, effect: Effect) {
        let mut after = attacker;
        if let Some(Target::Unit(&(mut defender))) = self.target_for(&attacker, tile) {
            effect.apply_to(&mut after, tile, &mut defender.health);
            if effect.destroys_target {
                self.remove_with(self.lost_with(&defender).into_iter().copied().collect(), &defender);
            } else {
                self.replace_unit(defender);
            }
        } else if let Some(city) = self.city_mut(tile) {
            effect.apply_to(&mut after, tile, &mut city.health);
        }
        if effect.captures {
            self.hand_over(tile, attacker.owner);
        }
        if effect.loses_attacker {
            return self.remove_with(self.drowned_with(&attacker).into_iter().copied().collect(), &attacker);
        }
        self.replace_unit(Unit { tile: attacker.tile, ..after });
        if after.tile != attacker.tile {
            self.move_with_cargo(&attacker, after.tile);
        }
    }

    fn remove_with(&mut self, others: Vec<Unit>, unit: &Unit) {
        for lost in others.iter().chain([unit]) {
            self.remove_unit(lost.key());
        }
    }

    /// A fight without dice: one blow, and one in return from a target that is left standing.
    #[inline]
    fn exchange_of_blows(&self, attacker: &Unit, target: Target<'_>) -> Losses {
        let (attack, defence) = self.strengths(attacker, target);
        let damage = self.blow(self.rules.combat.damage, attack, defence).min(target.health());
        let mut losses = Losses { attacker: 0, defender: damage };
        if damage < target.health() && self.strikes_back(attacker, target) {
            losses.attacker =
                self.blow(self.rules.combat.counter_damage, defence, attack).min(attacker.health);
        }
        losses
    }

    /// The rounds of a fight with dice. Nothing if it needs none, since the target cannot help but fall.
    #[inline]
    fn rounds(&self, attacker: &Unit, target: Target<'_>) -> Option<Rounds> {
        self.rounds_if(attacker, target, self.strikes_back(attacker, target))
    }

    #[inline]
    fn rounds_if(&self, attacker: &Unit, target: Target<'_>, is_answered: bool) -> Option<Rounds> {
        if target.health() == 0 || !is_answered && self.kind(attacker).role == Role::Melee {
            return None;
        }
        let (attack, defence) = self.strengths(attacker, target);
        Some(Rounds {
            attack,
            defence,
            attacker: Side::new(attacker.health, self.rules.combat.damage),
            defender: Side::new(target.health(), self.rules.combat.damage),
            volleys: self.rules.dice.as_ref().filter(|_| !is_answered).map(|dice| dice.volleys),
        })
    }

    fn mean_damage_by_dice(&self, attacker: &Unit, target: Target<'_>) -> i32 {
        // One that has the longer range is taken to use it.
        let is_answered = self.answers_at(attacker, target, self.kind(attacker).range);
        match self.rounds_if(attacker, target, is_answered) {
            Some(rounds) => rounds.mean_damage(),
            None => target.health().max(self.rules.features.most_health),
        }
    }

    #[inline]
    fn strikes_back(&self, attacker: &Unit, target: Target<'_>) -> bool {
        self.answers_at(attacker, target, self.grid.distance(attacker.tile, target.tile()))
    }

    #[inline]
    fn answers_at(&self, attacker: &Unit, target: Target<'_>, distance: i32) -> bool {
        let is_a_ship = self.kind(attacker).ship;
        match target {
            Target::City(_) => distance <= 1 && (!is_a_ship || self.rules.cities_have_health()),
            Target::Unit(defender) => {
                let kind = self.kind(defender);
                // Whoever comes over the beach is met on it.
                let reaches = kind.role != Role::Melee || kind.ship == is_a_ship;
                kind.fights() && distance <= kind.range && reaches && !self.is_afloat(defender)
            }
        }
    }

    #[inline]
    fn effect_of(&self, attacker: &Unit, target: Target<'_>, losses: Losses) -> Effect {
        let (kind, falls) = (self.kind(attacker), losses.defender == target.health());
        let mut effect = Effect {
            damage: losses.defender,
            counter_damage: losses.attacker,
            loses_attacker: losses.attacker == attacker.health,
            ..Effect::default()
        };
        if kind.moves_after_attack {
            effect.moves_left = attacker.moves_left.saturating_sub(self.rules.move_parts);
        }
        match target {
            Target::Unit(defender) => {
                effect.destroys_target = falls;
                effect.advances =
                    falls && self.rules.combat.victor_advances && self.would_advance(attacker, defender);
            }
            // No city changes hands by dice: one that they bring down is taken by a further attack.
            Target::City(city) => {
                effect.captures =
                    falls && kind.can(Ability::Capture) && (self.rules.dice.is_none() || city.health == 0);
            }
        }
        effect
    }

    fn would_advance(&self, attacker: &Unit, defender: &Unit) -> bool {
        self.kind(attacker).role == Role::Melee
            && self.city_at(attacker.tile).is_none()
            && self.city_at(defender.tile).is_none()
            && self.cost_on(attacker.mover(), defender.tile).is_some()
            && self.units_at(defender.tile).count() <= 1 + self.lost_with(defender).len()
    }

    #[inline]
    fn blow(&self, base: i32, strength: i64, against: i64) -> i32 {
        let least = self.rules.combat.least_damage.min(base);
        limits::strength(i64::from(base).saturating_mul(strength) / against.max(1)).max(least)
    }
}

fn unopposed(target: Target<'_>) -> Losses {
    Losses { attacker: 0, defender: target.health() }
}

//! One seat's knowledge of a match.

mod assuming;
mod fitting;
mod leniency;

use std::ops::Deref;
use std::sync::Arc;

pub use fitting::Fit;

use crate::command::Actor;
use crate::command::require;
use crate::mechanics::ALL_MOVES;
use crate::position::Source;
use crate::rules::TerrainId;
use crate::{
    City, Command, Effect, Forecast, Grid, Invalid, Layout, Overlooked, Position, Reach, Rejection, Rules,
    Seat, SeatState, Sight, Tile, Unit, UnitId,
};

/// One seat's knowledge of a match: a [`Position`] with the hidden parts left out.
///
/// Applying commands to it reveals nothing and runs no upkeep.
#[derive(Debug, Clone)]
pub struct View {
    position: Position,
    seat: Seat,
    sight: Vec<Sight>,
    ended: bool,
}

impl View {
    /// Checks a view that was made outside the engine, and drops whatever it tells of rivals' inner affairs.
    pub fn new(
        rules: Arc<Rules>,
        grid: Grid,
        layout: Layout,
        seat: Seat,
        sight: Vec<Sight>,
    ) -> Result<Self, Invalid> {
        layout.check(&rules, &grid, Source::Ruleset)?;
        Self::of_checked(rules, grid, layout, seat, sight)
    }

    /// The same for a game with rules of its own, whose state the ruleset may not allow: a unit on water or on a
    /// foreign city, health above its kind's, a debt, or a turn past the last.
    pub fn of_host(
        rules: Arc<Rules>,
        grid: Grid,
        mut layout: Layout,
        seat: Seat,
        sight: Vec<Sight>,
    ) -> Result<Self, Invalid> {
        let rules = leniency::with_overtime(rules, &layout);
        leniency::bring_into_range(&rules, &mut layout);
        layout.check(&rules, &grid, Source::Host)?;
        Self::of_checked(rules, grid, layout, seat, sight)
    }

    fn of_checked(
        rules: Arc<Rules>,
        grid: Grid,
        mut layout: Layout,
        seat: Seat,
        sight: Vec<Sight>,
    ) -> Result<Self, Invalid> {
        Invalid::check_range("seat", usize::from(seat.0), 1..=layout.seats.len())?;
        layout.check_ids(|owner| owner == seat)?;
        check_sight(&grid, &layout, seat, &sight)?;
        for (index, state) in layout.seats.iter_mut().enumerate() {
            if index != seat.index() {
                *state = state.seen_from_outside();
            }
        }
        layout.hide_foreign_units(&rules, seat);
        for city in &mut layout.cities {
            let hidden = sight[city.tile.index()] != Sight::Visible;
            let last_seen = hidden.then(|| city.last_seen.unwrap_or(layout.turn));
            if city.owner != seat {
                *city = city.seen_from_outside(city.garrison);
            }
            city.last_seen = last_seen;
        }
        let mut view = Self::trusted(Position::trusted(rules, grid, layout), seat, sight);
        view.meet_known_rivals();
        Ok(view)
    }

    pub(crate) fn trusted(mut position: Position, seat: Seat, sight: Vec<Sight>) -> Self {
        position.viewer = Some(seat);
        Self { position, seat, sight, ended: false }
    }

    /// Whose view it is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What the seat knows of each tile, in reading order.
    #[inline]
    pub fn sight(&self) -> &[Sight] {
        &self.sight
    }

    /// Whether `tile` is in sight.
    #[inline]
    pub fn sees(&self, tile: Tile) -> bool {
        self.sight[tile.index()] == Sight::Visible
    }

    /// Leaves some mechanics out of its what-ifs from now on.
    pub fn overlook(&mut self, overlooked: Overlooked) {
        self.position.overlooked = overlooked;
    }

    /// Whether the commands so far have left open what became of one of the seat's units.
    #[inline]
    pub fn is_in_doubt(&self, unit: UnitId) -> bool {
        self.doubts.units.contains(&unit)
    }

    /// The tiles that those commands attacked with dice, in reading order.
    pub fn contested(&self) -> impl Iterator<Item = Tile> + Clone {
        self.doubts.contested.iter().copied()
    }

    /// Applies the next command of one list. A refused command changes nothing.
    ///
    /// A result that hangs on dice or on the fog is taken to be the likeliest, and a later command that depends on it
    /// is refused. To go on from the true result, send the list and take a new view.
    pub fn apply(&mut self, command: &Command) -> Result<Effect, Rejection> {
        require(!self.ended, Rejection::TurnEnded)?;
        require(self.lives(self.seat), Rejection::SeatOut)?;
        let overlooked = std::mem::take(&mut self.position.overlooked);
        let applied = Actor { position: &mut self.position, seat: self.seat, sight: &self.sight, seed: None }
            .apply(command);
        self.position.overlooked = overlooked;
        let effect = applied?;
        self.ended = matches!(command, Command::EndTurn | Command::Resign);
        Ok(effect)
    }

    /// What [`Self::apply`] would answer, if that can be told without applying it.
    pub(crate) fn foresee(&mut self, command: &Command) -> Option<Result<Effect, Rejection>> {
        if self.ended || !self.lives(self.seat) || self.overlooked != Overlooked::default() {
            return None;
        }
        Actor { position: &mut self.position, seat: self.seat, sight: &self.sight, seed: None }
            .foresee(command)
    }

    /// What an attack on `tile` may do, or why it would be refused. The `attacker` may be a what-if copy.
    #[inline]
    pub fn forecast_attack(&self, attacker: &Unit, tile: Tile) -> Result<Forecast, Rejection> {
        self.position.check_attack(&self.sight, attacker, tile)
    }

    /// Lists the tiles that one of the seat's units can enter with the moves it has left, without boarding a ship.
    pub fn reach(&self, unit: &Unit, reach: &mut Reach) {
        reach.explore(self.grid(), unit.tile, unit.moves_left, |from, to| self.own_step(unit, from, to));
    }

    /// The same, with the ships that it can board.
    pub fn reach_with_boarding(&self, unit: &Unit, reach: &mut Reach) {
        let boards = |to| self.would_board(unit.mover(), to) && self.has_berth(unit.mover(), to);
        let cost = |from, to| self.own_step(unit, from, to).or_else(|| boards(to).then_some(ALL_MOVES));
        reach.explore(self.grid(), unit.tile, unit.moves_left, cost);
    }

    /// Lists the known tiles that a foreign unit could enter on its next turn.
    pub fn foreign_reach(&self, unit: &Unit, reach: &mut Reach) {
        reach.explore(self.grid(), unit.tile, self.kind(unit).moves, |from, to| {
            self.step_or_halt(unit.mover(), from, to)
        });
    }

    #[inline]
    fn own_step(&self, unit: &Unit, from: Tile, to: Tile) -> Option<u8> {
        if !self.sees(to) || self.doubts.contested.contains(&to) {
            return None;
        }
        self.step_or_halt(unit.mover(), from, to)
    }

    /// A view need not say that the seat has met a rival whose unit, city or offer it shows.
    fn meet_known_rivals(&mut self) {
        let seat = self.seat;
        for rival in self.seats().filter(|&rival| rival != seat) {
            let relation = self.relation(seat, rival);
            let dealings = self.turns_of_peace(seat, rival) > 0
                || relation.offer_received.or(relation.offer_made).is_some();
            let known =
                dealings || !self.units_of(rival).is_empty() || self.cities_of(rival).next().is_some();
            self.position.relation_mut(seat, rival).met |= known;
        }
    }
}

impl Deref for View {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl SeatState {
    pub(crate) fn seen_from_outside(&self) -> Self {
        Self {
            out: self.out,
            score: self.score,
            start_bonus: self.start_bonus,
            team: self.team,
            ..Self::default()
        }
    }
}

fn check_sight(grid: &Grid, layout: &Layout, seat: Seat, sight: &[Sight]) -> Result<(), Invalid> {
    let (found, area) = (sight.len(), grid.area());
    Invalid::check(found == area, "sight", format_args!("has {found} tiles, and the terrain has {area}"))?;
    let disagrees = |tile: &Tile| {
        (sight[tile.index()] == Sight::Unseen) != (layout.land[tile.index()].terrain == TerrainId::UNKNOWN)
    };
    if let Some(tile) = grid.tiles().find(disagrees) {
        let cause =
            format_args!("the tile at {:?} must be unseen exactly if its terrain is unknown", grid.xy(tile));
        return Err(Invalid::new("sight", cause));
    }
    let hidden = |tile: Tile| sight[tile.index()] != Sight::Visible;
    let fault = |list: &str, index: usize, tile: Tile| {
        let cause = format_args!("is at {:?}, which the sight layer does not show as visible", grid.xy(tile));
        Err(Invalid::new(format_args!("{list}[{index}]"), cause))
    };
    if let Some(index) = layout.units.iter().position(|unit| hidden(unit.tile)) {
        return fault("units", index, layout.units[index].tile);
    }
    for (index, city) in layout.cities.iter().enumerate().filter(|(_, city)| !hidden(city.tile)) {
        layout.check_living(city.owner).map_err(|fault| fault.under(format_args!("cities[{index}]")))?;
    }
    match layout.cities.iter().position(|city: &City| city.owner == seat && hidden(city.tile)) {
        Some(index) => fault("cities", index, layout.cities[index].tile),
        None => Ok(()),
    }
}

//! Sight and meetings, and the view that a seat is given.

use super::knowledge::runs;
use super::{EventKind, Knowledge, World};
use crate::{Cancel, City, Layout, Position, Seat, SeatState, Sight, Tile, View, limits};

impl World {
    /// What `seat` knows, or nothing if there is no such seat.
    pub fn view(&self, seat: Seat) -> Option<View> {
        let (knowledge, position) = (self.knowledge.get(seat.index())?, &self.position);
        let layout = self.known_layout(seat, knowledge);
        let fogged = Position::trusted(position.rules.clone(), position.grid.clone(), layout);
        Some(View::trusted(fogged, seat, knowledge.sight.clone()))
    }

    fn known_layout(&self, seat: Seat, knowledge: &Knowledge) -> Layout {
        let position = &self.position;
        let truth = &position.layout;
        let mut land = knowledge.land.clone();
        for run in runs(&knowledge.sight, Sight::Visible) {
            land[run.clone()].copy_from_slice(&truth.land[run]);
        }
        let units = truth.units.iter().filter(|unit| knowledge.sees(unit.tile));
        let cities =
            truth.cities.iter().filter(|city| knowledge.sees(city.tile)).map(|city| match city.taken_from {
                _ if city.owner != seat => city.seen_from_outside(position.garrison(city.tile)),
                // Its buildings stay hidden until upkeep, as they did in the view from which it was taken.
                Some(_) => City { taken_from: city.taken_from, ..city.seen_from_outside(0) },
                None => city.clone(),
            });
        let affairs = |(index, state): (usize, &SeatState)| {
            if index == seat.index() { state.clone() } else { state.seen_from_outside() }
        };
        let mut layout = Layout {
            turn: truth.turn,
            length: truth.length,
            land,
            units: units.copied().collect(),
            cities: cities.chain(knowledge.cities.iter().cloned()).collect(),
            seats: truth.seats.iter().enumerate().map(affairs).collect(),
            wonders: truth.wonders.clone(),
            match_token: truth.match_token.clone(),
        };
        layout.hide_foreign_units(&position.rules, seat);
        layout
    }

    /// Adds what lies around `centres` to what `seat` and its allies see. It stays in sight until the next
    /// [`World::refresh_sight`].
    pub(super) fn reveal(&mut self, seat: Seat, centres: &[Tile], radius: i32) {
        for member in self.position.team_of(seat) {
            let knowledge = &mut self.knowledge[member.index()];
            for &centre in centres {
                knowledge.look(&self.position, centre, radius);
            }
            knowledge.drop_snapshots_in_sight();
        }
    }

    /// Narrows the sight of `seat` and its allies to what their units, cities and territory give now, and remembers the rest.
    pub(super) fn refresh_sight(&mut self, seat: Seat) {
        let team: Vec<Seat> = self.position.team_of(seat).collect();
        let Some((&first, others)) = team.split_first() else { return };
        for &member in &team {
            self.remember_all_but_territory(member);
        }
        // All see the same, so only one of them looks.
        self.look_from_the_teams_pieces(first);
        for member in others {
            if let Ok([looked, ally]) = self.knowledge.get_disjoint_mut([first.index(), member.index()]) {
                ally.share_sight_of(looked);
            }
        }
        for member in team {
            let knowledge = &mut self.knowledge[member.index()];
            knowledge.drop_snapshots_in_sight();
            knowledge.cities.sort_unstable_by_key(|city| city.tile);
        }
    }

    fn remember_all_but_territory(&mut self, seat: Seat) {
        // A view takes a remembered city as proof of a meeting, so none may be remembered without one.
        self.meet_those_in_sight(seat);
        let (position, knowledge) = (&self.position, &mut self.knowledge[seat.index()]);
        for city in position.cities() {
            // The team's own cities stay in sight.
            if !position.layout.same_side(city.owner, seat) && knowledge.sees(city.tile) {
                let seen = city.seen_from_outside(position.garrison(city.tile));
                knowledge.cities.push(City { last_seen: Some(position.turn()), ..seen });
            }
        }
        let team = position.team_of(seat).fold(0_u32, |team, member| team | 1 << member.0);
        for ((sight, memory), land) in
            knowledge.sight.iter_mut().zip(&mut knowledge.land).zip(&position.layout.land)
        {
            if team >> land.owner.0 & 1 == 1 {
                *sight = Sight::Visible;
            } else if *sight == Sight::Visible {
                (*sight, *memory) = (Sight::Remembered, *land);
            }
        }
    }

    fn look_from_the_teams_pieces(&mut self, seat: Seat) {
        let (position, knowledge) = (&self.position, &mut self.knowledge[seat.index()]);
        for unit in position.team_of(seat).flat_map(|member| position.units_of(member)) {
            knowledge.look(position, unit.tile, position.kind(unit).sight);
        }
        for city in position.team_of(seat).flat_map(|member| position.cities_of(member)) {
            let radius = position.rules.city.sight + position.city_effects(city).sight;
            knowledge.look(position, city.tile, radius.clamp(1, limits::RADIUS));
        }
    }

    /// Each seat meets its allies, and the rivals whose units, cities or land it sees.
    ///
    /// Meeting is one-way, because being told of a watcher would give a hidden unit away.
    pub(super) fn make_contacts(&mut self, cancel: Cancel<'_>) {
        for seat in self.position.seats().take_while(|_| !cancel.is_set()) {
            self.meet_those_in_sight(seat);
        }
    }

    fn meet_those_in_sight(&mut self, seat: Seat) {
        let position = &self.position;
        let Some(knowledge) = self.knowledge.get(seat.index()) else { return };
        if position.seats().all(|rival| rival == seat || position.relation(seat, rival).met) {
            return;
        }
        let lands = runs(&knowledge.sight, Sight::Visible).flat_map(|run| &position.layout.land[run]);
        let lands = lands.map(|land| land.owner);
        let units = position.units().iter().filter(|unit| knowledge.sees(unit.tile)).map(|unit| unit.owner);
        let cities = position.cities().iter().filter(|city| knowledge.sees(city.tile)).map(|city| city.owner);
        let allies = position.team_of(seat);
        let seen =
            lands.chain(units).chain(cities).chain(allies).fold(0_u32, |seen, owner| seen | 1 << owner.0);
        for rival in self.position.seats().filter(|rival| seen >> rival.0 & 1 == 1) {
            self.meet(seat, rival);
        }
    }

    /// Whoever sees one of `tiles` meets `owner`, whose unit was just there.
    pub(super) fn show(&mut self, owner: Seat, tiles: &[Tile]) {
        for seat in self.position.seats() {
            if tiles.iter().any(|&tile| self.knowledge[seat.index()].sees(tile)) {
                self.meet(seat, owner);
            }
        }
    }

    pub(super) fn meet(&mut self, seat: Seat, rival: Seat) {
        let seats = seat != rival && seat != Seat::NEUTRAL && rival != Seat::NEUTRAL;
        if seats && !std::mem::replace(&mut self.position.relation_mut(seat, rival).met, true) {
            self.report_to(&[seat], EventKind::Met, seat, |event| event.other = Some(rival));
        }
    }
}

//! All that the server has told the seat. That is what a person's client is told, and no more.

use std::collections::BTreeMap;

use super::{Board, BoardError, Rules};
use crate::protocol::numbers::{NOBODY, clause, relation, sight};
use crate::protocol::state::{City, Clause, Info, Land, Player, Relation, Research, Standing, Unit};
use crate::protocol::{News, Set};

#[derive(Debug, Default)]
pub struct Game {
    pub rules: Rules,
    pub info: Info,
    pub board: Board,
    /// The player whose seat this is.
    pub me: u8,
    pub cities: BTreeMap<u16, City>,
    pub units: BTreeMap<u16, Unit>,
    pub players: BTreeMap<u8, Player>,
    /// The terms on the table in each meeting.
    pub meetings: BTreeMap<u8, Vec<Clause>>,
    /// The kinds of unit that each player has been seen to have.
    pub kinds_seen: BTreeMap<u8, Set>,
    /// Empty until the game is over.
    pub standings: Vec<Standing>,
    lands: Vec<Land>,
    cities_by_tile: BTreeMap<usize, u16>,
    relations: BTreeMap<u8, Relation>,
    research: BTreeMap<u8, Research>,
    setting_names: BTreeMap<u16, String>,
    setting_numbers: BTreeMap<u16, i64>,
    /// What stands for a tile, a player or a research that the server has not described.
    blanks: (Land, Player, Research),
}

impl Game {
    pub fn learn(&mut self, news: News) -> Result<(), BoardError> {
        match news {
            News::Info(info) => self.info = *info,
            News::MapShape(shape) => {
                self.board = Board::new(shape)?;
                self.lands.resize(self.board.area(), Land::default());
            }
            News::Land(tile, land) => {
                if let Some(known) = self.lands.get_mut(tile) {
                    *known = land;
                }
            }
            News::City(city) => self.learn_of_city(*city),
            News::CityGone(id) => self.forget_city(id),
            News::Unit(unit) if unit.tile < self.lands.len() => {
                let seen = self.kinds_seen.entry(unit.owner).or_default();
                *seen = seen.with(unit.kind);
                self.units.insert(unit.id, unit);
            }
            News::Unit(Unit { id, .. }) | News::UnitGone(id) => drop(self.units.remove(&id)),
            News::Player(id, mut player) => {
                // A rival's score is told only while there is contact, so the last one stands.
                if player.score == 0 {
                    player.score = self.players.get(&id).map_or(0, |known| known.score);
                }
                self.players.insert(id, player);
            }
            News::PlayerGone(id) => drop(self.players.remove(&id)),
            News::Relation(relation) if relation.player == self.me => {
                self.relations.insert(relation.other, relation);
            }
            News::Research(id, research) => drop(self.research.insert(id, research)),
            News::MeetingBegins(with) => drop(self.meetings.insert(with, Vec::new())),
            News::MeetingEnds(with) => drop(self.meetings.remove(&with)),
            News::ClauseAdded(clause) => {
                let terms = self.meetings.entry(clause.with).or_default();
                // A treaty holds one pact, and one sum from each side.
                terms.retain(|term| !(is_pact(term) && is_pact(&clause)) && *term != clause);
                terms.push(clause);
            }
            News::ClauseRemoved(clause) => {
                self.meetings.entry(clause.with).or_default().retain(|term| *term != clause);
            }
            News::Standing(standing) => self.standings.push(standing),
            News::SettingName(id, name) => drop(self.setting_names.insert(id, name)),
            News::SettingNumber(id, number) => drop(self.setting_numbers.insert(id, number)),
            News::Rule(rule) => self.rules.learn(*rule),
            News::Relation(_) => {}
        }
        Ok(())
    }

    /// Forgets what the last seat knew.
    pub fn take_seat(&mut self, player: u8) {
        self.me = player;
        self.lands.fill(Land::default());
        (self.cities, self.cities_by_tile, self.units, self.kinds_seen) = Default::default();
        (self.meetings, self.relations, self.research) = Default::default();
    }

    fn learn_of_city(&mut self, city: City) {
        if city.tile >= self.lands.len() {
            return;
        }
        self.forget_city(city.id);
        if let Some(razed) = self.cities_by_tile.insert(city.tile, city.id) {
            self.cities.remove(&razed);
        }
        self.cities.insert(city.id, city);
    }

    fn forget_city(&mut self, id: u16) {
        if let Some(city) = self.cities.remove(&id) {
            self.cities_by_tile.remove(&city.tile);
        }
    }

    pub fn land(&self, tile: usize) -> &Land {
        self.lands.get(tile).unwrap_or(&self.blanks.0)
    }

    pub fn knows(&self, tile: usize) -> bool {
        self.land(tile).sight != sight::UNSEEN
    }

    pub fn sees(&self, tile: usize) -> bool {
        self.land(tile).sight == sight::VISIBLE
    }

    /// Whether the tile is within another player's borders.
    pub fn is_foreign(&self, tile: usize) -> bool {
        ![NOBODY, self.me].contains(&self.land(tile).owner)
    }

    pub fn city_at(&self, tile: usize) -> Option<&City> {
        self.cities.get(self.cities_by_tile.get(&tile)?)
    }

    pub fn own_cities(&self) -> impl Iterator<Item = &City> {
        self.cities.values().filter(|city| city.owner == self.me)
    }

    pub fn own_units(&self) -> impl Iterator<Item = &Unit> {
        self.units.values().filter(|unit| unit.owner == self.me)
    }

    pub fn player(&self) -> &Player {
        self.players.get(&self.me).unwrap_or(&self.blanks.1)
    }

    pub fn research(&self) -> &Research {
        let id = if self.info.teams_share_research { self.player().team } else { self.me };
        self.research.get(&id).unwrap_or(&self.blanks.2)
    }

    pub fn relation(&self, other: u8) -> Relation {
        let unmet = Relation { player: self.me, other, state: relation::UNMET, ..Relation::default() };
        self.relations.get(&other).copied().unwrap_or(unmet)
    }

    pub fn is_friend(&self, player: u8) -> bool {
        player == self.me || [relation::ALLIANCE, relation::TEAM].contains(&self.relation(player).state)
    }

    pub fn is_enemy(&self, player: u8) -> bool {
        player != self.me && self.relation(player).state == relation::WAR
    }

    pub fn is_to_move(&self, phase: u16) -> bool {
        let mover = [phase, self.me.into(), self.player().team.into()]
            .get(usize::from(self.info.phase_mode))
            .copied();
        mover == Some(phase) && self.player().lives && !self.player().is_done
    }

    pub fn has_a_government_coming(&self) -> bool {
        let next = self.rules.governments.get(self.player().next_government);
        next.is_some_and(|next| next.id != self.info.anarchy)
    }

    /// In steps, for a new city.
    pub fn city_radius(&self) -> i64 {
        self.info.city_radius_squared.isqrt().clamp(1, 5)
    }

    /// But for its centre, in rising order.
    pub fn worked_tiles(&self, city: &City) -> Vec<usize> {
        let mut tiles = self.board.around(city.tile, city.radius_squared);
        tiles.retain(|&tile| tile != city.tile && self.land(tile).worked_by == city.id);
        tiles
    }

    pub fn setting(&self, name: &str) -> Option<i64> {
        let (id, _) = self.setting_names.iter().find(|&(_, other)| other == name)?;
        self.setting_numbers.get(id).copied()
    }

    /// The food that a city of this size needs to grow.
    pub fn granary(&self, size: i64) -> i64 {
        let listed = size.min(self.info.first_granary_count as i64).max(1);
        let first = self.info.first_granaries.get(listed as usize - 1).copied().unwrap_or(0);
        ((first + self.info.granary_step * (size - listed)) * self.info.granary_percent / 100)
            .clamp(1, 10_000)
    }
}

fn is_pact(term: &Clause) -> bool {
    [clause::CEASEFIRE, clause::PEACE, clause::ALLIANCE].contains(&term.kind)
}

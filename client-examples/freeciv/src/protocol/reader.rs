//! Turns the server's bytes into whole packets.

use std::any::Any;
use std::collections::BTreeMap;

use super::fields::{Bytes, Delta, Fields};
use super::frames::{Frames, ProtocolError};
use super::state::{FirstByte, FirstWord, ForeignCity, ForeignUnit};
use super::{Set, ruleset, state};

/// The most packets that are kept for later deltas. The largest game that Rakip plays needs a third of that.
const MOST_KEPT: usize = 250_000;

// The types whose kept packets another one cancels.
const LAND: u16 = 15;
const CITY: u16 = 31;
const FOREIGN_CITY: u16 = 32;
const PLAYER: u16 = 51;
const RESEARCH: u16 = 60;
const UNIT: u16 = 63;
const FOREIGN_UNIT: u16 = 64;

#[derive(Debug, Clone, PartialEq)]
pub enum Packet {
    /// The server has dealt with one more request.
    Done,
    Joined {
        connection: u16,
    },
    TurnedAway(String),
    PasswordWanted,
    Ping,
    Closing,
    Connection(u16, state::Connection),
    Message(state::Message),
    PhaseBegins(u16),
    News(News),
}

/// What a seat learns of the game.
#[derive(Debug, Clone, PartialEq)]
pub enum News {
    Standing(state::Standing),
    Info(Box<state::Info>),
    MapShape(state::MapShape),
    Land(usize, state::Land),
    City(Box<state::City>),
    CityGone(u16),
    Unit(state::Unit),
    UnitGone(u16),
    Player(u8, state::Player),
    PlayerGone(u8),
    Relation(state::Relation),
    Research(u8, state::Research),
    MeetingBegins(u8),
    MeetingEnds(u8),
    ClauseAdded(state::Clause),
    ClauseRemoved(state::Clause),
    Rule(Box<Rule>),
    SettingName(u16, String),
    SettingNumber(u16, i64),
}

/// A part of the ruleset.
#[derive(Debug, Clone, PartialEq)]
pub enum Rule {
    /// A new ruleset follows.
    Begins,
    Basics(ruleset::Basics),
    MoveRules(ruleset::MoveRules),
    UnitKind(ruleset::UnitKind),
    Bonus(ruleset::Bonus),
    Class(ruleset::Class),
    Tech(ruleset::Tech),
    Government(ruleset::Government),
    Building(ruleset::Building),
    Terrain(ruleset::Terrain),
    Extra(ruleset::Extra),
    Road(ruleset::Road),
    Resource(ruleset::Resource),
    Effect(ruleset::Effect),
    Enabler(ruleset::Enabler),
    Action(ruleset::Action),
}

#[derive(Default)]
pub struct Reader {
    frames: Frames,
    kept: Kept,
    /// From then on a packet's type has two bytes.
    has_joined: bool,
}

/// The last packet of each type and key.
#[derive(Default)]
struct Kept(BTreeMap<(u16, u32), Box<dyn Any + Send>>);

impl Reader {
    pub fn push(&mut self, bytes: &[u8]) {
        self.frames.push(bytes);
    }

    /// The next packet of a type that a seat needs, or nothing until more has come. Other types are passed over.
    pub fn next(&mut self) -> Result<Option<Packet>, ProtocolError> {
        while let Some(frame) = self.frames.next()? {
            let mut bytes = Bytes::new(frame);
            let kind = if self.has_joined { bytes.u16() } else { bytes.u8().into() };
            let packet = self.kept.read(kind, &mut bytes);
            if bytes.ran_out {
                return Err(ProtocolError::CutShort(kind));
            }
            if self.kept.0.len() > MOST_KEPT {
                return Err(ProtocolError::TooMany(kind));
            }
            self.has_joined |= matches!(packet, Some(Packet::Joined { .. }));
            if packet.is_some() {
                return Ok(packet);
            }
        }
        Ok(None)
    }

    /// The server starts these afresh when a connection gets another seat.
    pub fn forget_the_board(&mut self) {
        let of_the_board = [LAND, CITY, FOREIGN_CITY, RESEARCH, UNIT, FOREIGN_UNIT];
        self.kept.0.retain(|(kind, _), _| !of_the_board.contains(kind));
    }
}

impl Kept {
    fn read(&mut self, kind: u16, bytes: &mut Bytes<'_>) -> Option<Packet> {
        Some(match kind {
            1 => Packet::Done,
            5 => {
                let (may_join, message) = (bytes.u8() != 0, bytes.text());
                let (_capabilities, _challenge, connection) = (bytes.text(), bytes.text(), bytes.u16());
                if may_join { Packet::Joined { connection } } else { Packet::TurnedAway(message) }
            }
            6 => Packet::PasswordWanted,
            8 => Packet::Closing,
            25 | 28 => Packet::Message(self.next(kind, bytes)),
            88 => Packet::Ping,
            115 => {
                let (id, connection) = self.keyed(kind, bytes);
                Packet::Connection(id as u16, connection)
            }
            126 => Packet::PhaseBegins(self.next::<FirstWord>(kind, bytes).0),
            _ => Packet::News(self.read_of_the_game(kind, bytes)?),
        })
    }

    fn read_of_the_game(&mut self, kind: u16, bytes: &mut Bytes<'_>) -> Option<News> {
        Some(match kind {
            LAND => {
                let (tile, land) = self.keyed(kind, bytes);
                News::Land(tile as usize, land)
            }
            16 => News::Info(self.next::<state::Info>(kind, bytes).into()),
            17 => News::MapShape(self.next(kind, bytes)),
            30 => {
                let FirstWord(id) = self.next(kind, bytes);
                self.cancel(&[CITY, FOREIGN_CITY], id.into());
                News::CityGone(id)
            }
            CITY => {
                let (id, city) = self.keyed(kind, bytes);
                self.cancel(&[FOREIGN_CITY], id);
                News::City(state::City { id: id as u16, ..city }.into())
            }
            FOREIGN_CITY => {
                let (id, ForeignCity(mut city)) = self.keyed(kind, bytes);
                self.cancel(&[CITY], id);
                city.id = id as u16;
                News::City(city.into())
            }
            50 => {
                let FirstByte(id) = self.next(kind, bytes);
                self.cancel(&[PLAYER], id.into());
                News::PlayerGone(id)
            }
            PLAYER => {
                let (id, player) = self.keyed(kind, bytes);
                News::Player(id as u8, player)
            }
            59 => News::Relation(self.next(kind, bytes)),
            RESEARCH => {
                let (id, research) = self.keyed(kind, bytes);
                News::Research(id as u8, research)
            }
            62 => {
                let FirstWord(id) = self.next(kind, bytes);
                self.cancel(&[UNIT, FOREIGN_UNIT], id.into());
                News::UnitGone(id)
            }
            UNIT => {
                let (id, unit) = self.keyed(kind, bytes);
                self.cancel(&[FOREIGN_UNIT], id);
                News::Unit(state::Unit { id: id as u16, ..unit })
            }
            FOREIGN_UNIT => {
                let (id, ForeignUnit(unit)) = self.keyed(kind, bytes);
                self.cancel(&[UNIT], id);
                News::Unit(state::Unit { id: id as u16, ..unit })
            }
            66 => {
                let FirstByte(id) = self.next(kind, bytes);
                self.cancel(&[RESEARCH], id.into());
                News::Research(id, state::Research::default())
            }
            96 => News::MeetingBegins(self.next::<FirstByte>(kind, bytes).0),
            98 => News::MeetingEnds(self.next::<FirstByte>(kind, bytes).0),
            100 => News::ClauseAdded(self.next(kind, bytes)),
            102 => News::ClauseRemoved(self.next(kind, bytes)),
            165 => {
                let (id, ruleset::SettingName(name)) = self.keyed(kind, bytes);
                News::SettingName(id as u16, name)
            }
            167 => {
                let (id, ruleset::SettingNumber(value)) = self.keyed(kind, bytes);
                News::SettingNumber(id as u16, value)
            }
            223 => News::Standing(state::Standing::read(bytes)),
            _ => News::Rule(self.read_of_the_ruleset(kind, bytes)?.into()),
        })
    }

    fn read_of_the_ruleset(&mut self, kind: u16, bytes: &mut Bytes<'_>) -> Option<Rule> {
        Some(match kind {
            140 => Rule::UnitKind(self.next(kind, bytes)),
            141 => Rule::Basics(self.next(kind, bytes)),
            144 => Rule::Tech(self.next(kind, bytes)),
            145 => Rule::Government(self.next(kind, bytes)),
            146 => Rule::MoveRules(self.next(kind, bytes)),
            150 => Rule::Building(self.next(kind, bytes)),
            151 => Rule::Terrain(self.next(kind, bytes)),
            152 => Rule::Class(self.next(kind, bytes)),
            155 => Rule::Begins,
            175 => Rule::Effect(self.next(kind, bytes)),
            177 => Rule::Resource(self.next(kind, bytes)),
            220 => Rule::Road(self.next(kind, bytes)),
            228 => Rule::Bonus(self.next(kind, bytes)),
            232 => Rule::Extra(self.next(kind, bytes)),
            235 => Rule::Enabler(self.next(kind, bytes)),
            246 => Rule::Action(self.next(kind, bytes)),
            _ => return None,
        })
    }

    fn next<T: Delta + Send + 'static>(&mut self, kind: u16, bytes: &mut Bytes<'_>) -> T {
        self.keyed(kind, bytes).1
    }

    fn keyed<T: Delta + Send + 'static>(&mut self, kind: u16, bytes: &mut Bytes<'_>) -> (u32, T) {
        let changed = Set::from_bytes(bytes.take(T::FIELDS.div_ceil(8)));
        let key = bytes.take(T::KEY).iter().fold(0, |key, &byte| key << 8 | u32::from(byte));
        let last = self.0.entry((kind, key)).or_insert_with(|| Box::new(T::default()));
        let Some(packet) = last.downcast_mut::<T>() else { return (key, T::default()) };
        packet.update(&mut Fields::new(changed, bytes));
        (key, packet.clone())
    }

    fn cancel(&mut self, kinds: &[u16], key: u32) {
        for &kind in kinds {
            self.0.remove(&(kind, key));
        }
    }
}

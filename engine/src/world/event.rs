use crate::{Item, Seat, Sight, Tile, Unit, UnitId, Yields};

coded! {
    /// What happened. Each kind says which fields of an [`Event`] it fills.
    pub enum EventKind {
        Moved "MOVED" "A unit walked `path`: an unbroken run of the tiles that the viewer saw it on. A ship's cargo has no event of its own.",
        Attacked "ATTACKED" "A unit on `origin` did `amount` damage to what `other` has `at`. An unseen side is left out.",
        StruckBack "STRUCK_BACK" "The attacking unit `at` took `amount` damage in return.",
        UnitLost "UNIT_LOST" "The unit `at` was destroyed.",
        Fortified "FORTIFIED" "The unit `at` dug in.",
        UnitRaised "UNIT_RAISED" "A new unit appeared `at`.",
        CityFounded "CITY_FOUNDED" "`seat` founded the city `at`.",
        CityCaptured "CITY_CAPTURED" "`seat` took the city `at` from `other`.",
        VillageAnnexed "VILLAGE_ANNEXED" "`seat` bought the village `at`.",
        CityGrew "CITY_GREW" "The city `at` now has `amount` citizens.",
        Completed "COMPLETED" "The viewer finished the building or research `item`, in the city `at` if in one.",
        Dropped "DROPPED" "The viewer's city `at` can no longer build `item`, and took it off its queue.",
        RuinExplored "RUIN_EXPLORED" "`seat` explored the ruin `at`. Only that seat is told the `reward`.",
        CampCleared "CAMP_CLEARED" "`seat` cleared the camp `at`. Only that seat is told the `reward`.",
        Plundered "PLUNDERED" "`seat` took `amount` gold from `other`, with the city `at`.",
        Met "MET" "The viewer, `seat`, met `other`.",
        TruceOffered "TRUCE_OFFERED" "`seat` offered `other` a truce with `amount` gold.",
        TruceAccepted "TRUCE_ACCEPTED" "`seat` accepted the offer of `other`.",
        TruceDeclined "TRUCE_DECLINED" "`seat` declined the offer of `other`, or let it lapse.",
        TruceEnded "TRUCE_ENDED" "The truce between `seat` and `other` ran out.",
        SeatOut "SEAT_OUT" "`seat` lost or resigned.",
        TurnEnded "TURN_ENDED" "`seat` ended its turn.",
        TileImproved "TILE_IMPROVED" "A worker of `seat` finished its job `at`.",
        Polluted "POLLUTED" "A city of `seat` polluted the tile `at`.",
        CityStarved "CITY_STARVED" "The city `at` starved, and now has `amount` citizens.",
        Disbanded "DISBANDED" "The unit `at` left, or the city `at` lost the building `item`, because its upkeep was not paid.",
        WonderFinished "WONDER_FINISHED" "Some seat finished the wonder `item`.",
        CapitalMoved "CAPITAL_MOVED" "The capital of `seat` is now the city `at`.",
        CityAbandoned "CITY_ABANDONED" "`seat` went out with no conqueror, and its city `at` became a village.",
        Evicted "EVICTED" "The unit on `origin` lost its ally's city or ship, and was put `at`.",
    }
}

/// Something that one viewer saw happen, with whatever it could not see left out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The turn on which it happened.
    pub turn: u16,
    /// Who did it, or whose unit or city it is about; [`Seat::NEUTRAL`] for bandits.
    pub seat: Option<Seat>,
    /// The other party.
    pub other: Option<Seat>,
    /// The unit's id, if it is the viewer's.
    pub unit: Option<UnitId>,
    /// The kind of that unit, or what was built.
    pub item: Option<Item>,
    /// Where an attack came from.
    pub origin: Option<Tile>,
    /// Where it happened.
    pub at: Option<Tile>,
    /// The tiles of a move.
    pub path: Vec<Tile>,
    /// Damage, citizens or gold.
    pub amount: i32,
    /// What a ruin or a camp gave.
    pub reward: Yields,
}

/// One viewer at the moment of an event.
pub(super) struct Witness<'a> {
    pub seat: Seat,
    pub turn: u16,
    pub sight: &'a [Sight],
    pub events: &'a mut Vec<Event>,
}

impl Witness<'_> {
    pub fn sees(&self, tile: Tile) -> bool {
        self.sight.get(tile.index()) == Some(&Sight::Visible)
    }

    /// Adds an event that the caller goes on to fill in.
    pub fn tell(&mut self, kind: EventKind) -> &mut Event {
        self.events.push_mut(Event {
            kind,
            turn: self.turn,
            seat: None,
            other: None,
            unit: None,
            item: None,
            origin: None,
            at: None,
            path: Vec::new(),
            amount: 0,
            reward: Yields::default(),
        })
    }

    pub fn tell_of_unit(&mut self, kind: EventKind, unit: &Unit) -> &mut Event {
        let id = (unit.owner == self.seat).then_some(unit.id);
        let event = self.tell(kind);
        (event.seat, event.unit, event.item) = (Some(unit.owner), id, Some(Item::Unit(unit.kind)));
        event
    }

    pub fn tell_at(&mut self, kind: EventKind, seat: Seat, tile: Tile) -> &mut Event {
        let event = self.tell(kind);
        (event.seat, event.at) = (Some(seat), Some(tile));
        event
    }
}

/// The events of one call, for each viewer that was asked for.
#[derive(Debug, Clone, Default)]
pub(super) struct Journal(pub Vec<(Seat, Vec<Event>)>);

impl Journal {
    pub fn new(viewers: &[Seat]) -> Self {
        Self(viewers.iter().map(|&viewer| (viewer, Vec::new())).collect())
    }

    pub fn into_events(self) -> Vec<Vec<Event>> {
        self.0.into_iter().map(|(_, events)| events).collect()
    }
}

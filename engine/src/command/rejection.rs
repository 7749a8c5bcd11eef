use std::fmt;

coded! {
    /// Why a command was refused. A reason uses only what the seat can see.
    pub enum Rejection {
        MatchOver "MATCH_OVER" "the match is over",
        OutOfTurn "OUT_OF_TURN" "it is not this seat's turn",
        SeatOut "SEAT_OUT" "this seat is not in the match",
        TurnEnded "TURN_ENDED" "nothing may follow the end of a turn or a resignation",
        NoSuchUnit "NO_SUCH_UNIT" "the seat has no unit with this id",
        NoSuchCity "NO_SUCH_CITY" "the seat has no city on this tile",
        NotVisible "NOT_VISIBLE" "a tile that the command names or reads is not in sight",
        BrokenPath "BROKEN_PATH" "the path is empty, or a step is not beside the one before",
        Blocked "BLOCKED" "terrain, a foreign unit or a foreign city blocks the path",
        Occupied "OCCUPIED" "the path ends on a tile with no room for the unit",
        NoMovesLeft "NO_MOVES_LEFT" "the unit has no moves left for this",
        AlreadyActed "ALREADY_ACTED" "the unit has already attacked, fortified or taken up a job, or has moved and may not also attack",
        WrongRole "WRONG_ROLE" "this kind of unit cannot do that",
        OutOfRange "OUT_OF_RANGE" "the target is out of range, or on terrain that the unit cannot strike",
        NoTarget "NO_TARGET" "there is nothing on this tile to do that to",
        UnderTruce "UNDER_TRUCE" "a truce holds with this seat",
        QuotaFull "QUOTA_FULL" "the seat may found no more cities",
        TooClose "TOO_CLOSE" "another city is too close",
        BadSite "BAD_SITE" "the tile is foreign territory, or holds a ruin or a camp",
        JustCaptured "JUST_CAPTURED" "a city takes no orders on the turn that it changes hands",
        QueueTooLong "QUEUE_TOO_LONG" "the queue is too long",
        NotBuildable "NOT_BUILDABLE" "this item cannot be built",
        NeedsResearch "NEEDS_RESEARCH" "the item needs research that the seat lacks",
        NeedsNode "NEEDS_NODE" "the item needs a resource that is not in the seat's territory",
        AlreadyHave "ALREADY_HAVE" "the item is already built, researched or queued",
        NoFreeSlot "NO_FREE_SLOT" "the city has no free building slot",
        DoctrineClosed "DOCTRINE_CLOSED" "the seat has taken another doctrine",
        UnitCap "UNIT_CAP" "the seat can support no more units",
        NothingToRush "NOTHING_TO_RUSH" "the queue is empty, or its head is paid for",
        AlreadyRushed "ALREADY_RUSHED" "the city has rushed this turn",
        NotEnoughGold "NOT_ENOUGH_GOLD" "the seat does not have that much gold",
        NotMet "NOT_MET" "the seat has met no such living rival",
        OfferPending "OFFER_PENDING" "an offer between the two seats awaits its answer",
        NoOffer "NO_OFFER" "this seat has made no offer",
        NotWorkable "NOT_WORKABLE" "the city cannot work these tiles",
        CannotImprove "CANNOT_IMPROVE" "the tile does not suit this work, has it already, or is not the seat's",
        Obsolete "OBSOLETE" "the seat's research has made this unit obsolete",
        WonderTaken "WONDER_TAKEN" "this wonder has been built",
        NeedsTerrain "NEEDS_TERRAIN" "the building needs a terrain that is not beside the city",
        NeedsPort "NEEDS_PORT" "a ship is built only beside water that it can enter",
        NeedsBuilding "NEEDS_BUILDING" "the building needs another that the city lacks",
        Unsettled "UNSETTLED" "it depends on how an earlier command of the same list turns out",
        NotInRules "NOT_IN_RULES" "this ruleset has no such command",
        Afloat "AFLOAT" "the unit is aboard a ship or on the water",
        NoBerth "NO_BERTH" "no ship on the tile has room for the unit",
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.text())
    }
}

impl std::error::Error for Rejection {}

/// The first command of a list that was refused. None of the list was applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("command {index} was rejected: {reason}")]
pub struct Rejected {
    /// Its place in the list, from 0.
    pub index: usize,
    /// Why.
    pub reason: Rejection,
}

pub(crate) fn require(holds: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(otherwise) }
}

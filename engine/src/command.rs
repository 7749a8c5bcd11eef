use crate::rules::Work;
use crate::{Item, Seat, Tile, UnitId};

/// An order from a seat. Units are named by id and cities by tile.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Walks a unit along visible tiles. It passes through friends, and stops on an empty tile.
    Move {
        /// The unit.
        unit: UnitId,
        /// Every tile that it enters, in order.
        path: Vec<Tile>,
    },
    /// Strikes the city on a visible tile, or else the unit on it. It ends the unit's turn.
    Attack {
        /// The attacker.
        unit: UnitId,
        /// The tile.
        target: Tile,
    },
    /// Digs a soldier in. It ends the unit's turn.
    Fortify {
        /// The soldier.
        unit: UnitId,
    },
    /// Turns a settler into a city where it stands.
    FoundCity {
        /// The settler.
        unit: UnitId,
    },
    /// Replaces a city's queue. If the head changes, its progress goes back to the pool.
    SetQueue {
        /// The city.
        city: Tile,
        /// The new queue, head first.
        items: Vec<Item>,
    },
    /// Buys the head of a city's queue, which is finished at upkeep.
    Rush {
        /// The city.
        city: Tile,
    },
    /// Chooses the city that grows first.
    SetFocus {
        /// The city, or none for the least populous.
        city: Option<Tile>,
    },
    /// Chooses whether cities with an empty queue feed the idle research.
    SetIdleDefault {
        /// Whether they do.
        on: bool,
    },
    /// Offers a truce. Its gold is set aside until the rival answers.
    OfferTruce {
        /// The rival.
        to: Seat,
        /// What the rival gets for accepting.
        gold: i32,
    },
    /// Accepts a pending offer.
    AcceptTruce {
        /// The rival that made it.
        from: Seat,
    },
    /// Declines a pending offer.
    DeclineTruce {
        /// The rival that made it.
        from: Seat,
    },
    /// Buys a neutral village that one of the seat's units stands beside.
    Annex {
        /// The village.
        village: Tile,
    },
    /// Names the tiles that a city works before any others.
    AssignTiles {
        /// The city.
        city: Tile,
        /// At most one for each citizen.
        tiles: Vec<Tile>,
    },
    /// Sets a worker to a job on its tile. It needs no moves, and ends the unit's turn.
    Improve {
        /// The worker.
        unit: UnitId,
        /// The job.
        work: Work,
    },
    /// Leaves the match, in or out of turn. Nothing may follow it.
    Resign,
    /// Runs the seat's upkeep and passes the turn. Nothing may follow it.
    EndTurn,
}

macro_rules! command_kinds {
    ($($kind:ident $name:literal,)*) => {
        /// A [`Command`] without its particulars.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum CommandKind {
            $(#[doc = concat!("[`Command::", stringify!($kind), "`].")] $kind,)*
        }

        impl CommandKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// Its name in snake case.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }

        impl Command {
            /// Its kind.
            pub fn kind(&self) -> CommandKind {
                match self {
                    $(Self::$kind { .. } => CommandKind::$kind,)*
                }
            }
        }
    };
}

command_kinds! {
    Move "move",
    Attack "attack",
    Fortify "fortify",
    FoundCity "found_city",
    SetQueue "set_queue",
    Rush "rush",
    SetFocus "set_focus",
    SetIdleDefault "set_idle_default",
    OfferTruce "offer_truce",
    AcceptTruce "accept_truce",
    DeclineTruce "decline_truce",
    Annex "annex",
    AssignTiles "assign_tiles",
    Resign "resign",
    EndTurn "end_turn",
    Improve "improve",
}

/// What a command did, beyond what it says itself. Fields that do not apply are zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// Health that the target lost.
    pub damage: i32,
    /// Health that the attacker lost.
    pub counter_damage: i32,
    /// The target unit is gone.
    pub destroys_target: bool,
    /// The attacker is gone.
    pub loses_attacker: bool,
    /// The city changed hands.
    pub captures: bool,
    /// The moves that a unit has left after its move.
    pub moves_left: u8,
    /// The change in the seat's gold.
    pub gold: i32,
}

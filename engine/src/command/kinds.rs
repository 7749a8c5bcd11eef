use crate::rules::{ResearchId, Work};
use crate::{Item, Seat, Tile, UnitId};

/// An order from a seat. Units are named by id and cities by tile.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    /// Walks a unit along visible tiles. It passes through friends, and stops where it has room. Its last step may
    /// board a ship, or take a city that has neither health nor soldiers. A zone of control may halt it early.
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
    /// Chooses the node that the research yield pays for next.
    SetResearch {
        /// The node.
        research: ResearchId,
    },
    /// Has a land unit go aboard a ship on its own tile, or leave it. It takes no moves.
    SetAboard {
        /// The unit.
        unit: UnitId,
        /// Whether it is to be cargo.
        aboard: bool,
    },
    /// Takes one of the options that a host listed. Only that host can apply it.
    Choose {
        /// The option's id.
        option: u64,
    },
    /// Leaves the match, in or out of turn. Nothing may follow it.
    Resign,
    /// Runs the seat's upkeep and passes the turn. Nothing may follow it.
    EndTurn,
}

coded! {
    /// A [`Command`] without its particulars.
    pub enum CommandKind {
        Move "move" "A `move` command.",
        Attack "attack" "A `attack` command.",
        Fortify "fortify" "A `fortify` command.",
        FoundCity "found_city" "A `found_city` command.",
        SetQueue "set_queue" "A `set_queue` command.",
        Rush "rush" "A `rush` command.",
        SetFocus "set_focus" "A `set_focus` command.",
        SetIdleDefault "set_idle_default" "A `set_idle_default` command.",
        OfferTruce "offer_truce" "A `offer_truce` command.",
        AcceptTruce "accept_truce" "A `accept_truce` command.",
        DeclineTruce "decline_truce" "A `decline_truce` command.",
        Annex "annex" "A `annex` command.",
        AssignTiles "assign_tiles" "A `assign_tiles` command.",
        Resign "resign" "A `resign` command.",
        EndTurn "end_turn" "A `end_turn` command.",
        Improve "improve" "A `improve` command.",
        SetResearch "set_research" "A `set_research` command.",
        SetAboard "set_aboard" "A `set_aboard` command.",
        Choose "choose" "A `choose` command.",
    }
}

impl Command {
    /// The unit that it is for, if it is for one.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Move { unit, .. }
            | Self::Attack { unit, .. }
            | Self::Fortify { unit }
            | Self::FoundCity { unit }
            | Self::SetAboard { unit, .. }
            | Self::Improve { unit, .. } => Some(unit),
            Self::SetQueue { .. }
            | Self::Rush { .. }
            | Self::SetFocus { .. }
            | Self::SetIdleDefault { .. }
            | Self::OfferTruce { .. }
            | Self::AcceptTruce { .. }
            | Self::DeclineTruce { .. }
            | Self::Annex { .. }
            | Self::AssignTiles { .. }
            | Self::SetResearch { .. }
            | Self::Choose { .. }
            | Self::Resign
            | Self::EndTurn => None,
        }
    }
    /// Its kind.
    pub fn kind(&self) -> CommandKind {
        match self {
            Self::Move { .. } => CommandKind::Move,
            Self::Attack { .. } => CommandKind::Attack,
            Self::Fortify { .. } => CommandKind::Fortify,
            Self::FoundCity { .. } => CommandKind::FoundCity,
            Self::SetQueue { .. } => CommandKind::SetQueue,
            Self::Rush { .. } => CommandKind::Rush,
            Self::SetFocus { .. } => CommandKind::SetFocus,
            Self::SetIdleDefault { .. } => CommandKind::SetIdleDefault,
            Self::OfferTruce { .. } => CommandKind::OfferTruce,
            Self::AcceptTruce { .. } => CommandKind::AcceptTruce,
            Self::DeclineTruce { .. } => CommandKind::DeclineTruce,
            Self::Annex { .. } => CommandKind::Annex,
            Self::AssignTiles { .. } => CommandKind::AssignTiles,
            Self::Choose { .. } => CommandKind::Choose,
            Self::Resign => CommandKind::Resign,
            Self::EndTurn => CommandKind::EndTurn,
            Self::Improve { .. } => CommandKind::Improve,
            Self::SetResearch { .. } => CommandKind::SetResearch,
            Self::SetAboard { .. } => CommandKind::SetAboard,
        }
    }
}

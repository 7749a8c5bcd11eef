//! The record of a turn's thinking. It reveals plans, so it is for tools and not for rivals.

use rakip_engine::rules::UnitKindId;
use rakip_engine::{Item, Seat, Tile, UnitId};

use crate::{Actor, Obstacle, Power, Score, Stance, Task};

/// Why a plan is as it is. Each command's own reason is on its order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Explanation {
    /// Its strength against each living rival.
    pub powers: Vec<Power>,
    /// Whether the late-game wake-up is on.
    pub wake_up: bool,
    /// Its chance of winning the match, in percent, judged from its own view. Advice has none.
    pub win_percent: Option<Score>,
    /// Where a difficulty that slides stands, and why.
    pub stance: Option<Stance>,
    /// What the army is after, if anything.
    pub army: Option<Army>,
    /// Each unit's task, by id.
    pub tasks: Vec<Assignment>,
    /// What the tier's dice made it leave undone.
    pub skipped: Vec<Skip>,
    /// The rest, in a full explanation.
    pub detail: Option<Detail>,
}

/// The army's target.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Army {
    /// The city.
    pub target: Tile,
    /// Whose it is.
    pub owner: Seat,
    /// Where the army meets.
    pub rally: Tile,
    /// Why it is still gathering; nothing once the assault is on.
    pub waiting: Option<Obstacle>,
    /// Why this city.
    pub score: Score,
}

/// One unit's task.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Assignment {
    /// The unit.
    pub unit: UnitId,
    /// Its kind.
    pub kind: UnitKindId,
    /// Where it stood in the view.
    pub tile: Tile,
    /// Its task.
    pub task: Task,
    /// The tile that the task is about.
    pub goal: Option<Tile>,
}

/// An action that the tier's dice left undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Skip {
    /// Who would have acted.
    pub subject: Subject,
    /// The name of the knob whose chance it was.
    pub knob: &'static str,
}

/// What a decision is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// The whole seat.
    Seat,
    /// One of its units.
    Unit(UnitId),
    /// One of its cities.
    City(Tile),
    /// A rival.
    Rival(Seat),
}

impl From<Actor> for Subject {
    fn from(actor: Actor) -> Self {
        match actor {
            Actor::Seat => Self::Seat,
            Actor::Unit(id) => Self::Unit(id),
            Actor::City(tile) => Self::City(tile),
        }
    }
}

/// What only a full explanation has.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Detail {
    /// Every decision, in the order in which it was made.
    pub decisions: Vec<Decision>,
    /// Later decisions were left out, to stay within [`Detail::MOST_CANDIDATES`].
    pub truncated: bool,
    /// The tiles that visible enemies could attack next turn, in reading order, each with their summed attack.
    pub danger: Vec<(Tile, i32)>,
    /// Guesses at each living rival that it has met.
    pub estimates: Vec<Estimate>,
    /// What became of each of the host's options, by id.
    pub options: Vec<OptionVerdict>,
}

impl Detail {
    /// The most candidates in one explanation, over all its decisions.
    pub const MOST_CANDIDATES: usize = 8_000;
}

/// Why one of the host's options was or was not chosen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OptionVerdict {
    /// Its id.
    pub option: u64,
    /// The index of the order that chooses it, or why none does.
    pub order: Result<usize, Obstacle>,
    /// Its score, if it was weighed. Only those of one decision can be compared.
    pub score: Option<Score>,
}

/// One choice among candidates.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    /// What was decided.
    pub topic: Topic,
    /// For whom.
    pub subject: Subject,
    /// Best first, and the excluded ones last.
    pub candidates: Vec<Candidate>,
    /// Whether the first candidate was taken.
    pub chosen: bool,
    /// The index of the order that carries it out, if it needed one.
    pub order: Option<usize>,
}

rakip_engine::coded! {
    /// A kind of decision.
    pub enum Topic {
        Truce "TRUCE" "whether to offer or accept a truce",
        Target "TARGET" "which city the army goes for",
        Attack "ATTACK" "what a soldier attacks, and from where",
        Battle "BATTLE" "where a soldier stands and what it strikes, as its part in a searched battle",
        Move "MOVE" "where a unit steps",
        Site "SITE" "where a settler founds",
        Exploration "EXPLORATION" "where a unit explores",
        Build "BUILD" "what a city builds",
        Rush "RUSH" "whether to buy the head of a queue",
        Job "JOB" "which tile a worker works on, among the jobs of the most urgent kind",
        Citizens "CITIZENS" "which tiles a city's citizens work, as many of the first as it has citizens",
        Guard "GUARD" "which soldier, named by its tile, takes a post at a city",
        Research "RESEARCH" "what the seat researches next",
        Beach "BEACH" "from which tile of the sea a transport lands its cargo",
        Pickup "PICKUP" "on which tile of the sea a transport takes its cargo aboard",
        Purchase "PURCHASE" "which of the host's options the seat pays for",
        HostOption "HOST_OPTION" "which of the host's other options is taken",
        Raid "RAID" "which ruins, camps and unguarded cities nearby soldiers go for, the first before the others",
    }
}

/// One thing that could have been chosen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    /// The thing.
    pub choice: Choice,
    /// Its score; 0 with no terms if it was excluded.
    pub score: Score,
    /// Why it was not weighed.
    pub excluded: Option<Obstacle>,
}

/// The subject matter of a candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// An item to build or to buy.
    Item(Item),
    /// A tile to go to, to settle or to take.
    Tile(Tile),
    /// An attack.
    Attack {
        /// Where the attacker stands.
        from: Tile,
        /// What it strikes.
        target: Tile,
    },
    /// A truce with a rival.
    Truce(Seat),
    /// One of the host's options, by id.
    Option(u64),
}

/// A guess at a rival, from the land and the cities that the seat has seen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Estimate {
    /// The rival.
    pub seat: Seat,
    /// Its cities, judged by its known territory.
    pub cities: i32,
    /// Those cities times the median garrison of the ones seen lately.
    pub might: i64,
    /// Those cities times the median production of the ones seen lately.
    pub production: i64,
    /// The soldiers that it could raise over the coming turns, at the cost of the best one seen.
    pub soldiers_ahead: i64,
    /// The same for the planning seat, at the cost of its own best.
    pub own_soldiers_ahead: i64,
    /// The least research that explains its units in sight.
    pub research: Vec<Item>,
}

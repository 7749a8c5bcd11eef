//! The record of a turn's thinking. It reveals plans, so it is for tools and not for rivals.

use rakip_engine::rules::UnitKindId;
use rakip_engine::{Item, Rejection, Seat, Tile, UnitId};

use crate::{Power, Score, Stance};

/// Why a plan is as it is. Each command's own reason is on its order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Its strength against each living rival.
    pub powers: Vec<Power>,
    /// Whether the late-game wake-up is on.
    pub wake_up: bool,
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
#[non_exhaustive]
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
#[non_exhaustive]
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

coded! {
    /// What a unit is doing. Memory stores a task by its place here, so new ones go last.
    pub enum Task {
        Idle "IDLE" "has no task",
        Explore "EXPLORE" "explores",
        Watch "WATCH" "watches a rival",
        Settle "SETTLE" "settles",
        Shelter "SHELTER" "waits in safety",
        Support "SUPPORT" "tends soldiers",
        Escort "ESCORT" "escorts a settler",
        Guard "GUARD" "guards a city",
        Defend "DEFEND" "defends a threatened city",
        Gather "GATHER" "gathers with the army",
        Attack "ATTACK" "assaults the target",
        Raid "RAID" "raids a camp, a village or a ruin",
        Recover "RECOVER" "recovers from wounds",
        Work "WORK" "works on the land",
        Patrol "PATROL" "patrols",
    }
}

/// An action that the tier's dice left undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skip {
    /// Who would have acted.
    pub subject: Subject,
    /// The name of the knob whose chance it was.
    pub knob: &'static str,
}

/// What a decision is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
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

/// What only a full explanation has.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// Every decision, in the order in which it was made.
    pub decisions: Vec<Decision>,
    /// Later decisions were left out, to stay within [`Detail::MOST_CANDIDATES`].
    pub truncated: bool,
    /// The tiles that visible enemies could attack next turn, in reading order, each with their summed attack.
    pub danger: Vec<(Tile, i32)>,
    /// Guesses at each living rival that it has met.
    pub estimates: Vec<Estimate>,
}

impl Detail {
    /// The most candidates in one explanation, over all its decisions.
    pub const MOST_CANDIDATES: usize = 8_000;
}

/// One choice among candidates.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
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

coded! {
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
    }
}

/// One thing that could have been chosen.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
pub enum Choice {
    /// An item to build or to buy.
    Item(Item),
    /// A tile to go to, to settle or to take.
    Tile(Tile),
    /// An attack.
    #[non_exhaustive]
    Attack {
        /// Where the attacker stands.
        from: Tile,
        /// What it strikes.
        target: Tile,
    },
    /// A truce with a rival.
    Truce(Seat),
}

macro_rules! obstacles {
    ($($value:ident $code:literal $text:literal,)*) => {
        /// Why a candidate was not weighed, or why the army waits.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Obstacle {
            /// The engine would refuse it.
            Rules(Rejection),
            /// The item needs this situation, or one of some others, and none holds.
            OnlyWhen(crate::TermName),
            /// The item is never built in this situation, which holds.
            NeverWhen(crate::TermName),
            $(#[doc = $text] $value,)*
        }

        impl Obstacle {
            /// Its stable code. The engine's refusals keep theirs.
            pub fn code(self) -> &'static str {
                match self {
                    Self::Rules(rejection) => rejection.code(),
                    Self::OnlyWhen(_) => "ONLY_WHEN",
                    Self::NeverWhen(_) => "NEVER_WHEN",
                    $(Self::$value => $code,)*
                }
            }
        }

        impl std::fmt::Display for Obstacle {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    Self::Rules(rejection) => rejection.fmt(out),
                    Self::OnlyWhen(situation) => write!(out, "only when {}", situation.text()),
                    Self::NeverWhen(situation) => write!(out, "not while {}", situation.text()),
                    $(Self::$value => out.write_str($text),)*
                }
            }
        }
    };
}

obstacles! {
    Never "NEVER" "the personality never does this",
    ByRequest "BY_REQUEST" "the request excludes it",
    Skipped "SKIPPED" "the tier's dice skipped it this turn",
    NoWeight "NO_WEIGHT" "the personality gives it no weight",
    ResearchGated "RESEARCH_GATED" "research waits for a full quota or a production surplus",
    OtherDoctrine "OTHER_DOCTRINE" "the personality prefers another doctrine",
    EnoughSettlers "ENOUGH_SETTLERS" "there are settlers for every city that may still be founded",
    NoSite "NO_SITE" "no free city site is known",
    Outclassed "OUTCLASSED" "the city can build a unit that is better in some way and worse in none",
    Upkeep "UPKEEP" "the seat could not pay its upkeep",
    Supplied "SUPPLIED" "a wonder supplies it already",
    CapitalStays "CAPITAL_STAYS" "the capital need not move, or another city is safer",
    NotDefensive "NOT_DEFENSIVE" "the city is threatened, and this would not defend it",
    Dangerous "DANGEROUS" "an enemy could attack the tile next turn",
    Taken "TAKEN" "another settler is bound for that land",
    Truce "TRUCE" "a truce holds with its owner",
    Unreachable "UNREACHABLE" "no known land leads there",
    Unwinnable "UNWINNABLE" "the army could not take it",
    TooEarly "TOO_EARLY" "the tier assaults no capital this early",
    TooFew "TOO_FEW" "fewer soldiers are ready than the tier attacks with",
    NoCaptor "NO_CAPTOR" "no melee soldier is ready to take the city",
    TooLittleDamage "TOO_LITTLE_DAMAGE" "the gathered soldiers could not bring the city down",
    NoAdvantage "NO_ADVANTAGE" "the gathered soldiers lack the advantage that the tier wants",
    Stragglers "STRAGGLERS" "much of the army is about to arrive",
    HoldsPost "HOLDS_POST" "its city would be threatened without it",
    Wounded "WOUNDED" "it is wounded, and the blow would finish nothing",
    NotAssaulting "NOT_ASSAULTING" "the city would not fall, and the unit is not in an assault on it",
    TooLate "TOO_LATE" "it would not be finished before the match ends",
    DueAnyway "DUE_ANYWAY" "it will be finished by next turn anyway",
    NoDeficit "NO_DEFICIT" "it is not the weaker as far as it sees",
    Cooldown "COOLDOWN" "the rival declined an offer a short time ago",
}

/// A guess at a rival, from the land and the cities that the seat has seen.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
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

use std::fmt;

use rakip_engine::Rejection;

use crate::TermName;

/// Why a candidate was not weighed, or why the army waits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "each says what it means when it is displayed")]
pub enum Obstacle {
    /// The engine would refuse it.
    Rules(Rejection),
    /// The item needs this situation, or one of some others, and none holds.
    OnlyWhen(TermName),
    /// The item is never built in this situation, which holds.
    NeverWhen(TermName),
    Never,
    ByRequest,
    Skipped,
    NoWeight,
    ResearchGated,
    OtherDoctrine,
    EnoughSettlers,
    NoSite,
    Outclassed,
    Upkeep,
    Supplied,
    CapitalStays,
    NotDefensive,
    Dangerous,
    Taken,
    Truce,
    Unreachable,
    Unwinnable,
    TooEarly,
    TooFew,
    NoCaptor,
    TooLittleDamage,
    NoAdvantage,
    Stragglers,
    HoldsPost,
    Wounded,
    NotAssaulting,
    TooLate,
    DueAnyway,
    NoDeficit,
    Cooldown,
    Occupied,
    NoJobs,
    SlowerCity,
    NotCrushed,
    LeadsConquest,
    Assaulting,
    OutOfReach,
    KeptForCaptor,
    WrongHarvest,
    TooFar,
    Guarded,
    NoSea,
    EnoughShips,
    TooFewCitizens,
    Laden,
    OtherShip,
    AllyFirst,
    Blocked,
    Waits,
    Outranked,
    NotWorthwhile,
    NotWeighed,
    Busy,
    GroupTaken,
    Repeated,
    Unaffordable,
    SavingUp,
    KeptForBetter,
    NotOffered,
}

impl Obstacle {
    /// Its stable code. The engine's refusals keep theirs.
    pub fn code(self) -> &'static str {
        self.code_and_text().0
    }

#[rustfmt::skip]
    fn code_and_text(self) -> (&'static str, &'static str) {
        match self {
            Self::Rules(rejection) => (rejection.code(), rejection.text()),
            Self::OnlyWhen(_) => ("ONLY_WHEN", "only when"),
            Self::NeverWhen(_) => ("NEVER_WHEN", "not while"),
            Self::Never => ("NEVER", "the personality never does this"),
            Self::ByRequest => ("BY_REQUEST", "the request excludes it"),
            Self::Skipped => ("SKIPPED", "the tier's dice skipped it this turn"),
            Self::NoWeight => ("NO_WEIGHT", "the personality gives it no weight"),
            Self::ResearchGated => ("RESEARCH_GATED", "research waits for a full quota or a production surplus"),
            Self::OtherDoctrine => ("OTHER_DOCTRINE", "the personality prefers another doctrine"),
            Self::EnoughSettlers => ("ENOUGH_SETTLERS", "there are settlers for every city that may still be founded"),
            Self::NoSite => ("NO_SITE", "no free city site is known"),
            Self::Outclassed => ("OUTCLASSED", "the city can build a unit that is better in some way and worse in none"),
            Self::Upkeep => ("UPKEEP", "the seat could not pay its upkeep"),
            Self::Supplied => ("SUPPLIED", "a wonder supplies it already"),
            Self::CapitalStays => ("CAPITAL_STAYS", "the capital need not move, or another city is safer"),
            Self::NotDefensive => ("NOT_DEFENSIVE", "the city is threatened, and this would not defend it"),
            Self::Dangerous => ("DANGEROUS", "an enemy could attack the tile next turn"),
            Self::Taken => ("TAKEN", "another settler is bound for that land"),
            Self::Truce => ("TRUCE", "a truce holds with its owner"),
            Self::Unreachable => ("UNREACHABLE", "no known land leads there"),
            Self::Unwinnable => ("UNWINNABLE", "the army could not take it"),
            Self::TooEarly => ("TOO_EARLY", "the tier assaults no capital this early"),
            Self::TooFew => ("TOO_FEW", "fewer soldiers are ready than the tier attacks with"),
            Self::NoCaptor => ("NO_CAPTOR", "no melee soldier is ready to take the city"),
            Self::TooLittleDamage => ("TOO_LITTLE_DAMAGE", "the gathered soldiers could not bring the city down"),
            Self::NoAdvantage => ("NO_ADVANTAGE", "the gathered soldiers lack the advantage that the tier wants"),
            Self::Stragglers => ("STRAGGLERS", "much of the army is about to arrive"),
            Self::HoldsPost => ("HOLDS_POST", "its city would be threatened without it"),
            Self::Wounded => ("WOUNDED", "it is wounded, and the attack would finish nothing"),
            Self::NotAssaulting => ("NOT_ASSAULTING", "the city would not fall, and the unit is not in an assault on it"),
            Self::TooLate => ("TOO_LATE", "the match would end first"),
            Self::DueAnyway => ("DUE_ANYWAY", "it will be finished by next turn anyway"),
            Self::NoDeficit => ("NO_DEFICIT", "it is not the weaker as far as it sees"),
            Self::Cooldown => ("COOLDOWN", "the rival declined an offer a short time ago"),
            Self::Occupied => ("OCCUPIED", "a foreign unit stands there"),
            Self::NoJobs => ("NO_JOBS", "the workers that it has can do every job that is left"),
            Self::SlowerCity => ("SLOWER_CITY", "another of its cities would build this wonder much sooner"),
            Self::NotCrushed => ("NOT_CRUSHED", "the personality accepts a truce only when it is crushed"),
            Self::LeadsConquest => ("LEADS_CONQUEST", "it leads a conquest against its last rival"),
            Self::Assaulting => ("ASSAULTING", "its army is assaulting that rival's city"),
            Self::OutOfReach => ("OUT_OF_REACH", "no land leads from that rival's soldiers to its cities"),
            Self::KeptForCaptor => ("KEPT_FOR_CAPTOR", "the pass is kept clear for a soldier that can take the city"),
            Self::WrongHarvest => ("WRONG_HARVEST", "working it would leave the city short of food, or make it grow against orders"),
            Self::TooFar => ("TOO_FAR", "no free soldier is near enough"),
            Self::Guarded => ("GUARDED", "the rival's soldiers are in it or near it"),
            Self::NoSea => ("NO_SEA", "the city's water leads to no other land"),
            Self::EnoughShips => ("ENOUGH_SHIPS", "the ships that it has are enough for their work"),
            Self::TooFewCitizens => ("TOO_FEW_CITIZENS", "the city would not have the citizens that it takes"),
            Self::Laden => ("LADEN", "it carries land units"),
            Self::OtherShip => ("OTHER_SHIP", "another transport lies there, and their cargo would mix"),
            Self::AllyFirst => ("ALLY_FIRST", "an ally is about to take it"),
            Self::Blocked => ("BLOCKED", "the host says that it is not legal now"),
            Self::Waits => ("WAITS", "it is planned, and waits for the next call"),
            Self::Outranked => ("OUTRANKED", "another choice is better"),
            Self::NotWorthwhile => ("NOT_WORTHWHILE", "it is worth no more than it costs"),
            Self::NotWeighed => ("NOT_WEIGHED", "its actor has no use for it at present"),
            Self::Busy => ("BUSY", "its unit has another order in this plan"),
            Self::GroupTaken => ("GROUP_TAKEN", "another option of its group is chosen"),
            Self::Repeated => ("REPEATED", "it, or the turn, has had as many choices as are allowed"),
            Self::Unaffordable => ("UNAFFORDABLE", "the seat could not pay for it as well as for better options"),
            Self::SavingUp => ("SAVING_UP", "the seat saves up for it"),
            Self::KeptForBetter => ("KEPT_FOR_BETTER", "the seat keeps its price for a better option"),
            Self::NotOffered => ("NOT_OFFERED", "the host does not offer it"),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.code_and_text().1)?;
        if let Self::OnlyWhen(situation) | Self::NeverWhen(situation) = self {
            write!(out, " {}", situation.text())?;
        }
        Ok(())
    }
}

use std::fmt::Write;

use rakip_engine::{Effect, Item, Position, Seat, Target, Tile};

use crate::Score;

/// Why a command was given: a stable code, its values, and the terms that decided it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reason {
    /// The kind of reason.
    pub code: ReasonCode,
    /// The tile that it is about: a goal, a target or a city.
    pub tile: Option<Tile>,
    /// The item or the kind of unit that it is about.
    pub item: Option<Item>,
    /// The rival that it is about.
    pub seat: Option<Seat>,
    /// The score that won. A command that follows from a rule and not from a choice has no terms.
    pub score: Score,
}

rakip_engine::coded! {
    /// A kind of reason. In its text, braces stand for the values of the [`Reason`].
    pub enum ReasonCode {
        FoundCapital "FOUND_CAPITAL" "Founds the capital at {tile}.",
        FoundCity "FOUND_CITY" "Founds a city at {tile}, the best site within reach.",
        SeekSite "SEEK_SITE" "Heads for the city site at {tile}.",
        Shelter "SHELTER" "Has nothing to do in the field, and goes to wait by {tile}.",
        Explore "EXPLORE" "Explores toward {tile}.",
        SeekRuin "SEEK_RUIN" "Heads for the ruin at {tile}.",
        Watch "WATCH" "Goes to look at {tile} again.",
        Tend "TEND" "Goes to tend the soldiers at {tile}.",
        Escort "ESCORT" "Escorts the settler at {tile}.",
        Guard "GUARD" "Goes to guard the city at {tile}.",
        Defend "DEFEND" "Turns back to defend the city at {tile}.",
        Gather "GATHER" "Joins the army at the rally tile {tile}.",
        Besiege "BESIEGE" "Marches on the city at {tile}.",
        Raid "RAID" "Raids the camp or village at {tile}.",
        Recover "RECOVER" "Is wounded, and goes back to the city at {tile}.",
        CloseIn "CLOSE_IN" "Moves to attack {tile}.",
        Manoeuvre "MANOEUVRE" "Takes its stand at {tile}, where the battle goes best after the enemy's reply.",
        Withdraw "WITHDRAW" "Steps to {tile}, where the enemies in sight could harm it less.",
        StepAside "STEP_ASIDE" "Steps aside for a friend that is bound for {tile}.",
        BackOut "BACK_OUT" "Backs away from the pass to {tile}, to let a soldier that can take the city go first.",
        HoldCity "HOLD_CITY" "Garrisons the city at {tile}, which could otherwise fall before its next turn.",
        MakeWay "MAKE_WAY" "Steps aside so that the fallen city at {tile} can be taken.",
        Strike "STRIKE" "Strikes the {item} at {tile}.",
        Kill "KILL" "Destroys the {item} at {tile}.",
        Bombard "BOMBARD" "Wears down the city at {tile}.",
        Capture "CAPTURE" "Takes the city at {tile}.",
        DigInWounded "DIG_IN_WOUNDED" "Digs in to heal inside its own territory.",
        DigInThreatened "DIG_IN_THREATENED" "Digs in to hold its own territory against a threat.",
        Patrol "PATROL" "Patrols toward {tile}.",
        Intercept "INTERCEPT" "Heads for the enemy at {tile}.",
        PatrolAttack "PATROL_ATTACK" "Attacks {tile} alone, since its chances are high.",
        JointAttack "JOINT_ATTACK" "Attacks {tile} with whichever patrols could be called.",
        SeekWork "SEEK_WORK" "Heads for the job at {tile}.",
        CleanPollution "CLEAN_POLLUTION" "Cleans the pollution at {tile}.",
        ConnectCities "CONNECT_CITIES" "Builds a road at {tile}, to connect two cities.",
        ImproveWorked "IMPROVE_WORKED" "Improves {tile}, which a citizen works.",
        ImproveForCitizen "IMPROVE_FOR_CITIZEN" "Improves {tile}, which will then be better than a tile that a citizen works.",
        ImproveNearby "IMPROVE_NEARBY" "Improves {tile}, near the nearest city.",
        ImproveElsewhere "IMPROVE_ELSEWHERE" "Improves {tile}, of a city picked by the seed.",
        ReplaceImprovement "REPLACE_IMPROVEMENT" "Replaces the improvement at {tile} with a clearly better one.",
        AssignCitizens "ASSIGN_CITIZENS" "Puts the citizens of {tile} on the tiles worth most that feed them.",
        AvoidGrowth "AVOID_GROWTH" "Puts the citizens of {tile} on tiles that feed them and keep the city at its size.",
        Build "BUILD" "Queues {item} at {tile}: the most worth for its cost.",
        BuildDefence "BUILD_DEFENCE" "Puts {item} first at {tile}, which is threatened.",
        BuildAgainstArmy "BUILD_AGAINST_ARMY" "Puts {item} first at {tile}, which a stronger army could reach in two turns.",
        BuildHomeGuard "BUILD_HOME_GUARD" "Puts {item} first at the capital at {tile}, whose loss would end its match.",
        BuildInstead "BUILD_INSTEAD" "Queues {item} at {tile}, in place of something that no longer pays.",
        BuildForUpkeep "BUILD_FOR_UPKEEP" "Puts {item} first at {tile}, so that no unit is disbanded for want of gold.",
        BuildOverriding "BUILD_OVERRIDING" "Queues {item} at {tile}, from the overriding list.",
        BuildOwn "BUILD_OWN" "Turns to {item} at {tile}, from the city's own list.",
        BuildNormal "BUILD_NORMAL" "Queues {item} at {tile}, from the normal list.",
        BuildCoinage "BUILD_COINAGE" "Queues {item} at {tile}, having nothing else on its lists.",
        Rush "RUSH" "Buys {item} at {tile}: the turns saved are worth more than the gold.",
        RushForPoints "RUSH_FOR_POINTS" "Buys {item} at {tile}: it scores more than the gold, and would else come too late.",
        RestoreIdleDefault "RESTORE_IDLE_DEFAULT" "Lets idle cities feed research again.",
        OfferTruce "OFFER_TRUCE" "Offers seat {seat} a truce, being the weaker as far as it sees.",
        AcceptWeaker "ACCEPT_WEAKER" "Accepts the truce of seat {seat}, being the weaker as far as it sees.",
        AcceptFronts "ACCEPT_FRONTS" "Accepts the truce of seat {seat} to close one of its fronts.",
        AcceptToBuild "ACCEPT_TO_BUILD" "Accepts the truce of seat {seat}, since it would rather build than fight.",
        AcceptCrushed "ACCEPT_CRUSHED" "Accepts the truce of seat {seat}, being crushed.",
        AcceptForCapital "ACCEPT_FOR_CAPITAL" "Accepts the truce of seat {seat}, which could take its capital.",
        DeclineTruce "DECLINE_TRUCE" "Declines the truce of seat {seat}, having too little need of it.",
        DeclineNotCrushed "DECLINE_NOT_CRUSHED" "Declines the truce of seat {seat}, since it is not crushed.",
        DeclineAlways "DECLINE_ALWAYS" "Declines the truce of seat {seat}, as the personality always does.",
        DeclineLeading "DECLINE_LEADING" "Declines the truce of seat {seat}, since it leads the conquest.",
        DeclineAssaulting "DECLINE_ASSAULTING" "Declines the truce of seat {seat}, whose city it is assaulting.",
        DeclineExcluded "DECLINE_EXCLUDED" "Declines the truce of seat {seat}, since the request excludes accepting it.",
        Research "RESEARCH" "Researches {item}: the most worth for its cost.",
        Fetch "FETCH" "Sails for {tile}, to take land units aboard.",
        Carry "CARRY" "Carries its cargo to the beach by {tile}.",
        AwaitShip "AWAIT_SHIP" "Goes to wait for a ship by {tile}.",
        Board "BOARD" "Boards the ship at {tile}.",
        GoAshore "GO_ASHORE" "Goes ashore, bound for {tile}.",
        Convoy "CONVOY" "Sails with the transport at {tile}.",
        Hunt "HUNT" "Heads for the enemy ship at {tile}.",
        Moor "MOOR" "Has nothing to carry, and goes to lie in the port at {tile}.",
        HelpAlly "HELP_ALLY" "Goes to defend its ally's city at {tile}.",
        BuildGarrison "BUILD_GARRISON" "Puts {item} first at {tile}, which any enemy could walk into.",
        Buy "BUY" "Buys {item}: the most worth for its cost.",
        BestOption "BEST_OPTION" "Takes this option: the most worth for its cost.",
        UsefulOption "USEFUL_OPTION" "Takes this option, which is worth more than it gives up.",
        RequiredOption "REQUIRED_OPTION" "Takes the best option of a group that requires one.",
        ClearTile "CLEAR_TILE" "Steps aside, since a better option needs {tile}.",
        TurnDone "TURN_DONE" "Has nothing more to do this turn.",
        OutOfBudget "OUT_OF_BUDGET" "Ends the turn early: the work budget is spent.",
    }
}

impl Reason {
    /// The reason as an English sentence. `position` is the view that was planned.
    pub fn sentence(&self, position: &Position) -> String {
        let mut sentence = String::with_capacity(80);
        for piece in self.code.text().split(['{', '}']) {
            // Writing to a string cannot fail.
            let _ = match (piece, self.tile, self.item, self.seat) {
                ("tile", Some(tile), ..) => {
                    let (x, y) = position.grid().xy(tile);
                    write!(sentence, "({x}, {y})")
                }
                ("item", _, Some(item), _) => sentence.write_str(position.rules().item_name(item)),
                ("seat", .., Some(seat)) => write!(sentence, "{seat}"),
                _ => sentence.write_str(piece),
            };
        }
        sentence
    }

    pub(crate) fn new(code: ReasonCode, score: Score) -> Self {
        Self { code, tile: None, item: None, seat: None, score }
    }

    /// For an attack on `target` that will most likely have this `effect`.
    pub(crate) fn for_attack(target: Target<'_>, effect: Effect, score: Score) -> Self {
        let reason = |code| Self::new(code, score).at(target.tile());
        match target {
            Target::Unit(victim) if effect.destroys_target && !effect.unsettled => {
                reason(ReasonCode::Kill).about(Item::Unit(victim.kind))
            }
            Target::Unit(victim) => reason(ReasonCode::Strike).about(Item::Unit(victim.kind)),
            Target::City(_) if effect.captures => reason(ReasonCode::Capture),
            Target::City(_) => reason(ReasonCode::Bombard),
        }
    }

    pub(crate) fn at(self, tile: Tile) -> Self {
        Self { tile: Some(tile), ..self }
    }

    pub(crate) fn about(self, item: Item) -> Self {
        Self { item: Some(item), ..self }
    }

    pub(crate) fn toward(self, seat: Seat) -> Self {
        Self { seat: Some(seat), ..self }
    }
}

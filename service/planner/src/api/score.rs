use smallvec::SmallVec;

/// A whole number, kept with the terms that made it.
///
/// Starting from 0 and applying each term in order gives [`Score::total`] exactly.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Score {
    total: i64,
    terms: SmallVec<[Term; 8]>,
}

/// One step in working out a [`Score`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    /// What it stands for.
    pub name: TermName,
    /// How it acts on the total so far.
    pub op: Op,
    /// Its number.
    pub value: i32,
}

rakip_engine::coded! {
    /// How a term acts on the total so far. Division rounds toward zero.
    pub enum Op {
        Add "ADD" "total + value",
        Percent "PERCENT" "total * value / 100",
        Times "TIMES" "total * value",
        Divide "DIVIDE" "total / value",
    }
}

/// Totals stay this small, so that any further term fits in 64 bits.
const LARGEST_TOTAL: i64 = i32::MAX as i64;

impl Score {
    /// The result.
    #[inline]
    pub fn total(&self) -> i64 {
        self.total
    }

    /// The terms, in order. Those that changed nothing are left out.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    #[inline(always)]
    pub(crate) fn of(name: TermName, value: impl Into<i64>) -> Self {
        Self::default().plus(name, value)
    }

    #[inline(always)]
    pub(crate) fn plus(self, name: TermName, value: impl Into<i64>) -> Self {
        self.with(name, Op::Add, value.into(), 0)
    }

    #[inline(always)]
    pub(crate) fn minus(self, name: TermName, value: impl Into<i64>) -> Self {
        self.plus(name, -value.into())
    }

    #[inline(always)]
    pub(crate) fn percent(self, name: TermName, value: impl Into<i64>) -> Self {
        self.with(name, Op::Percent, value.into(), 100)
    }

    #[inline(always)]
    pub(crate) fn times(self, name: TermName, value: impl Into<i64>) -> Self {
        self.with(name, Op::Times, value.into(), 1)
    }

    #[inline(always)]
    pub(crate) fn divided(self, name: TermName, value: impl Into<i64>) -> Self {
        self.with(name, Op::Divide, value.into().max(1), 1)
    }

    #[inline(always)]
    fn with(mut self, name: TermName, op: Op, value: i64, neutral: i64) -> Self {
        if value == neutral {
            return self;
        }
        let value = value.clamp(-LARGEST_TOTAL, LARGEST_TOTAL);
        self.total = match op {
            Op::Add => self.total + value,
            Op::Percent => self.total * value / 100,
            Op::Times => self.total * value,
            Op::Divide => self.total / value,
        };
        self.terms.push(Term { name, op, value: value as i32 });
        if self.total.abs() > LARGEST_TOTAL {
            self.restart_from_the_ceiling();
        }
        self
    }

    /// So that the terms still give the total.
    #[cold]
    fn restart_from_the_ceiling(&mut self) {
        self.total = self.total.clamp(-LARGEST_TOTAL, LARGEST_TOTAL);
        self.terms.clear();
        self.terms.push(Term { name: TermName::Ceiling, op: Op::Add, value: self.total as i32 });
    }
}

rakip_engine::coded! {
    /// What a term of a score stands for.
    pub enum TermName {
        Ceiling "ceiling" "the largest score, which the true one passed",
        Weight "weight" "the personality's weight for the item",
        Scale "scale" "a constant that keeps precision through the division",
        Cost "cost" "the item's cost",
        Location "location" "the building's income here, against its middle income",
        TurnsLeft "turns_left" "the turns that remain",
        LastTurn "last_turn" "the match's length",
        ResearchTaste "research_taste" "the tier's weight on research",
        Leaning "leaning" "the personality's leaning to soldiers or to buildings and research",
        Foresight "foresight" "the share of the score that is left to the personality",
        Payoff "payoff" "the final points that it would bring, for its cost",
        IdleDraw "idle_draw" "the draw that the city leaves unused on the turn that it finishes the item",
        Reach "reach" "what its way of fighting is worth in a searched battle",
        ArmyNeed "army_need" "the army that it wants, against the army that it has",
        Captors "captors" "the army is short of soldiers that can take a city",
        Variety "variety" "how much of the army is of this kind already",
        NeedsScout "needs_scout" "no scout is out and no rival city is known",
        ScoutOut "scout_out" "a scout is out or queued",
        RivalCityKnown "rival_city_known" "a rival's city is known",
        QuotaFull "quota_full" "the city quota is full",
        ReadyForConquest "ready_for_conquest" "the quota is full and a rival's city is known",
        Surplus "surplus" "the production pool has a surplus",
        Capped "capped" "the city is at its population cap",
        CappedAtQuota "capped_at_quota" "the city is at its population cap and the quota is full",
        ResourceMissing "resource_missing" "a strategic resource is missing and no settler is out",
        EnemyNear "enemy_near" "an enemy soldier is near the city",
        Border "border" "the city faces a rival",
        ArmyUntended "army_untended" "the army is large and short of support",
        TurnsSaved "turns_saved" "the worth of the turns that rushing saves",
        Urgency "urgency" "the city is threatened",
        GoldForgone "gold_forgone" "the points that the gold would have scored",
        Deficit "deficit" "how far its strength falls short of the rival's",
        Fronts "fronts" "its other fronts",
        Reluctance "reluctance" "what it takes to ask for peace",
        Peace "peace" "what peace is worth in itself",
        CityWorth "city_worth" "the worth of the city and its citizens",
        Capital "capital" "the city is a capital",
        Weakness "weakness" "its strength against the rival's visible strength",
        Odds "odds" "its army against the city's defence",
        Aggression "aggression" "the personality's appetite for attack",
        WakeUp "wake_up" "the late-game wake-up",
        SecondFront "second_front" "it is already fighting another seat",
        Loyalty "loyalty" "it is the present goal",
        Distance "distance" "the way still to go",
        Damage "damage" "the worth of the damage dealt",
        Kill "kill" "the target is destroyed",
        FocusFire "focus_fire" "others can finish the same target this turn",
        Prey "prey" "the target is a civilian",
        Capture "capture" "the city is taken",
        Assault "assault" "a share of the city that the army is taking together",
        Retaliation "retaliation" "the damage expected in return",
        Reply "reply" "the change in the harm of the enemy's best reply",
        Danger "danger" "the damage expected on the tile",
        Cover "cover" "the tile's defence",
        Reveal "reveal" "unseen tiles that come into sight",
        Ruin "ruin" "a ruin",
        Backtrack "backtrack" "the unit has just come from there",
        Effort "effort" "moving at all",
        Yields "yields" "the income of the free land around the site",
        Nodes "nodes" "resource nodes around the site",
        MissingResource "missing_resource" "a strategic resource that the seat lacks",
        Spread "spread" "the site's distance from the seat's cities",
        RivalNear "rival_near" "the site's nearness to a rival's city",
        CampNear "camp_near" "a bandit camp near the site",
        Gain "gain" "the yields, each times its weight",
        Labour "labour" "the moves that the walk and the job take",
        Chances "chances" "the estimated chance of winning the fight, in percent",
        Threat "threat" "next turn's possible damage, in percent of the city's health",
        RoleWeight "role_weight" "the weight of an ordinary item of this role, or of the listed unit most like it",
        Merit "merit" "what the item does, against that one",
        WorkersWanted "workers_wanted" "workers are few, for the large cities or for the jobs that wait",
        RoomToExpand "room_to_expand" "the seat is still settling",
        Worklist "worklist" "the item is next on the city's worklist",
        Garrison "garrison" "the garrisons are short of defenders or of attackers, and this is one",
        LastResort "last_resort" "gold is better than an idle city",
        Insolvent "insolvent" "units would be disbanded for want of gold",
        CapitalExposed "capital_exposed" "the capital would need too large a garrison",
        WornDown "worn_down" "the city's full health, against what it has left",
        Fatal "fatal" "the enemies in sight could destroy the unit there",
        Abroad "abroad" "the personality's taste for war outside its own land, before the late game",
        Allies "allies" "what the other soldiers of the same battle gain by their attacks",
        Healing "healing" "the health that the battle's soldiers regain by resting",
        Formation "formation" "how the battle's soldiers stand: together, and on their own land",
        WorkerNeed "worker_need" "the workers that the land has jobs for, against the workers that it has",
        Points "points" "the points that the item scores, which it would miss unless bought",
        Needed "needed" "the soldier is of more use elsewhere, or of the wrong kind for the post",
        Prize "prize" "what a raid may win",
        Stack "stack" "the risk of being destroyed with the others on the tile",
        Counter "counter" "its bonuses against the classes of the enemies that it knows of, and theirs against it",
        FleetNeed "fleet_need" "the ships that it wants, against the ships that it has",
        Crossing "crossing" "the sea that lies between",
        Port "port" "the seat has no port yet, and this would be one",
        Sailing "sailing" "the way by sea",
        Cramped "cramped" "the beach has no room for the whole party",
        Landed "landed" "its soldiers are already on that land, or at sea",
        Inland "inland" "the city lies over the sea, and has no coast to land on",
        IdleArmy "idle_army" "it has more soldiers than it needs at home or could ship",
        AllyNear "ally_near" "an ally's soldiers are near it too",
        Speed "speed" "its moves, in the race for villages",
        Income "income" "what it brings in each turn, over the turns that count",
        Hint "hint" "the worth that the host gives it",
        Product "product" "what it creates or learns",
        Price "price" "what the host charges for it",
        SideEffects "side_effects" "all else that the host's option does",
        Forgone "forgone" "the attack or the move that the unit gives up",
        Wait "wait" "the turns of saving up, or the further call, that it takes",
        EvenChance "even_chance" "one chance in as many as there are living seats",
        ScoreLead "score_lead" "its score against its rivals', for the turns that are left",
        ArmyLead "army_lead" "its army against the rivals' soldiers in sight",
    }
}

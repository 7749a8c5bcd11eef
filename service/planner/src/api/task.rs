rakip_engine::coded! {
    /// What a unit is doing. A memory stores a task by its index here, so new ones go last.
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
        Raid "RAID" "raids a camp, a ruin, a village or an unguarded city",
        Recover "RECOVER" "recovers from wounds",
        Work "WORK" "works on the land",
        Patrol "PATROL" "patrols",
        BackOut "BACK_OUT" "backs out of a pass",
        Ferry "FERRY" "fetches or carries land units over the sea",
        Hunt "HUNT" "hunts an enemy ship",
    }
}

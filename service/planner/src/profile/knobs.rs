table! {
    /// How well a tier plays. No knob gives it anything to play with.
    struct Knobs, "knob" {
        candidate_tiles 1..=10000 "The most tiles that a unit weighs for a move. The seed samples them.",
        second_look 0..=1 "With 1, a unit looks for an attack after it has moved.",
        horizon 1..=2 "With 2, a tile is also valued by the best attack from it.",
        build_chance 0..=100 "Percent chance each turn that empty queues are filled.",
        expansion_chance 0..=100 "Percent chance for each city and turn that it may start a settler.",
        attack_chance 0..=100 "Percent chance for each city and turn that its force joins a viable attack.",
        reserve_percent 0..=100 "The share of the army that stays home.",
        commit_percent 0..=100 "The largest share of one city's force that goes on an attack.",
        least_force 0..=10000 "The least force for an attack, at `soldier_points` a soldier.",
        advantage_percent 0..=10000 "The advantage that one city's force needs to attack alone.",
        siege_advantage_percent 0..=10000 "The advantage that a siege pooled from several cities needs.",
        capital_turn 0..=10000 "The first turn on which it assaults a capital.",
        skip_chance 0..=100 "Percent chance for each unit and turn that it skips an action that is not critical.",
        research_percent 0..=1000 "Multiplies the score of research.",
        focus_fire_percent 0..=100 "How much it values an attack on a target that others can finish this turn.",
        escorts 0..=1 "With 1, a free soldier walks with each settler whose tile or site is not safe, unless an assault is on.",
        search_positions 0..=100000 "The most positions that it weighs in a turn, searching the joint moves and the order of attacks in its battles. It needs `horizon` 2 and `second_look`.",
        recollection_turns 0..=100 "For how many turns it remembers a soldier that went back into the fog.",
        estimate_percent 0..=1000 "The share of the best-armed rival's estimated army that it arms against, if it sees and remembers fewer.",
        foresight_percent 0..=100 "How much of an item's score is what it would add to the final score, and not the personality's weight.",
    }
}

//! The research tree.

use crate::Faults;
use crate::rules::Rules;

pub(super) fn check(rules: &Rules, faults: &Faults) {
    if let Some(id) = rules.economy.idle_research
        && faults.entry("research", id.index()).was_read("repeats")
    {
        let node = &rules.research[id.index()];
        let is_always_open = node.repeats && !node.doctrine && node.requires.is_empty();
        faults.check(
            is_always_open,
            "economy.idle_research",
            "must repeat, require nothing and be no doctrine",
        );
    }
    let mut reached = vec![false; rules.research.len()];
    while let Some(stuck) = first_out_of_reach(rules, &mut reached) {
        let cycle = cycle_from(rules, stuck, &reached);
        let names: Vec<&str> = cycle.iter().map(|&node| rules.research[node].name.as_str()).collect();
        let cause = format_args!("leads into a cycle: {}", names.join(", "));
        faults.entry("research", cycle[0]).add("requires", cause);
        // What only waits for this cycle is no fault of its own.
        for node in cycle {
            reached[node] = true;
        }
    }
}

/// Marks all that can be researched once the `reached` nodes are, and gives the first node that is left.
fn first_out_of_reach(rules: &Rules, reached: &mut [bool]) -> Option<usize> {
    while let Some(next) = (0..reached.len())
        .find(|&node| !reached[node] && rules.research[node].requires.iter().all(|id| reached[id.index()]))
    {
        reached[next] = true;
    }
    reached.iter().position(|reached| !reached)
}

/// The cycle that keeps `stuck` out of reach. Its first node is also its last.
fn cycle_from(rules: &Rules, stuck: usize, reached: &[bool]) -> Vec<usize> {
    let mut path = vec![stuck];
    let mut at = stuck;
    while let Some(next) = rules.research[at].requires.iter().find(|id| !reached[id.index()]) {
        at = next.index();
        let earlier = path.iter().position(|&node| node == at);
        path.push(at);
        if let Some(start) = earlier {
            return path.split_off(start);
        }
    }
    path
}

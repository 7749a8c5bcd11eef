//! The lengths of the lists, and the names of their entries.

use crate::rules::{Rules, Work};
use crate::{Faults, YieldId, limits, names};

/// Also cuts a list that is too long, so that every entry has an id.
pub(in crate::rules) fn lists(rules: &mut Rules, faults: &Faults) {
    faults.attempt("", || names::check_new(&rules.name, std::iter::empty()));
    let mut items = Vec::new();
    named("units", 1, &mut rules.units, |it| &it.name, &mut items, faults);
    named("buildings", 0, &mut rules.buildings, |it| &it.name, &mut items, faults);
    named("research", 0, &mut rules.research, |it| &it.name, &mut items, faults);
    named("terrain", 1, &mut rules.terrain, |it| &it.name, &mut Vec::new(), faults);
    named("classes", 0, &mut rules.classes, |it| &it.name, &mut Vec::new(), faults);
    named("nodes", 0, &mut rules.nodes, |it| &it.name, &mut Vec::new(), faults);
    named("lengths", 1, &mut rules.lengths, |it| &it.name, &mut Vec::new(), faults);
    let mut jobs = Work::RESERVED.map(String::from).to_vec();
    named("improvements", 0, &mut rules.improvements, |it| &it.name, &mut jobs, faults);

    let mut yields = YieldId::BASIC_NAMES.to_vec();
    count("yields", 0, limits::YIELDS - yields.len(), &mut rules.own_yields, faults);
    for (index, name) in rules.own_yields.iter().enumerate() {
        if let Err(fault) = names::check_new(name, yields.iter().copied()) {
            faults.entry("yields", index).add("", fault.cause);
        }
        yields.push(name);
    }
}

/// Whether the name of each of the `entries` of `list` was read. If not, an unknown name may be one of those.
pub(in crate::rules) fn has_all_names(list: &str, entries: usize, faults: &Faults) -> bool {
    faults.was_read(list) && (0..entries).all(|index| faults.entry(list, index).was_read("name"))
}

fn named<T>(
    list: &str,
    least: usize,
    entries: &mut Vec<T>,
    name_of: fn(&T) -> &String,
    taken: &mut Vec<String>,
    faults: &Faults,
) {
    count(list, least, limits::CONTENT, entries, faults);
    for (index, name) in entries.iter().map(name_of).enumerate() {
        faults.entry(list, index).attempt("", || names::check_new(name, taken.iter().map(String::as_str)));
        taken.push(name.clone());
    }
}

fn count<T>(list: &str, least: usize, most: usize, entries: &mut Vec<T>, faults: &Faults) {
    let count = entries.len();
    if count < least || count > most {
        faults.add(list, format_args!("has {count} entries; {least} to {most} are allowed"));
        faults.give_up_on(list);
        entries.truncate(most);
    }
}

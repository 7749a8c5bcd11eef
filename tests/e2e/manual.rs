//! docs/ruleset.md says of each key what the checker does.

use std::collections::BTreeSet;

use rakip_engine::{Invalid, Rules};
use serde_json::Value;

const MANUAL: &str = include_str!("../../docs/ruleset.md");

/// One row of the manual.
struct Row {
    /// As in `units` or `buildings.effects`. Empty at the top level.
    table: &'static str,
    key: &'static str,
    values: &'static str,
    if_left_out: &'static str,
}

fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for section in MANUAL.split("\n## ").skip(1) {
        let heading = section.lines().next().unwrap();
        let mut tables: Vec<&str> = heading.split('`').skip(1).step_by(2).collect();
        if tables.is_empty() {
            tables.push("");
        }
        for line in section.lines().filter(|line| line.starts_with("| `")) {
            let cells: Vec<&str> = line.split('|').map(str::trim).collect();
            for table in &tables {
                let table = table.trim_matches(['[', ']']);
                rows.push(Row {
                    table,
                    key: cells[1].trim_matches('`'),
                    values: cells[2],
                    if_left_out: cells[3],
                });
            }
        }
    }
    rows
}

impl Row {
    fn path(&self) -> String {
        format!("{}.{}", self.table, self.key).trim_start_matches('.').to_owned()
    }

    /// What the checker finds wrong with this key, in a file whose only table holds `keys`.
    fn faults_given(&self, keys: &str) -> Vec<Invalid> {
        let outer = self.table.split('.').next().unwrap();
        let is_list = MANUAL.contains(&format!("## `[[{outer}]]`"));
        let mut text = if is_list { format!("[[{outer}]]\n") } else { String::new() };
        if !self.table.is_empty() && (!is_list || outer != self.table) {
            text += &format!("[{}]\n", self.table);
        }
        let mut faults = Rules::draft(&(text + keys)).unwrap().faults.all();
        let path = self.path();
        faults
            .retain(|fault| format!("{}.", fault.field.replace("[0]", "")).starts_with(&format!("{path}.")));
        faults
    }

    /// The range in the column of values, if it has one.
    fn range(&self) -> Option<(i64, i64)> {
        let (before, after) = self.values.split_once(" to ")?;
        Some((before.rsplit(' ').next()?.parse().ok()?, after.split(',').next()?.parse().ok()?))
    }

    fn written_with(&self, number: i64) -> String {
        let value = match self.values.split(',').next().unwrap() {
            "Yields" | "Gold or yields" | "By class" | "By terrain" => format!("{{ gold = {number} }}"),
            "A list of yields" => format!("[{{ gold = {number} }}]"),
            _ => number.to_string(),
        };
        format!("{} = {value}", self.key)
    }
}

#[test]
fn it_lists_exactly_the_keys_that_are_read_and_a_range_for_each_number() {
    let (mut keys, mut numbers) = (BTreeSet::new(), BTreeSet::new());
    rakip_engine::schema::visit(&mut Rules::schema(), "", &mut |key, part| {
        let is_a_yield = [".food", ".production", ".gold"].iter().any(|name| key.ends_with(name));
        if !key.is_empty() && !is_a_yield {
            keys.insert(key.to_owned());
            if part.get("type").and_then(Value::as_str) == Some("integer") {
                numbers.insert(key.to_owned());
            }
        }
    });
    let rows = rows();
    assert_eq!(rows.iter().map(Row::path).collect::<BTreeSet<_>>(), keys);
    assert_eq!(
        rows.iter().filter(|row| row.range().is_some()).map(Row::path).collect::<BTreeSet<_>>(),
        numbers
    );
}

#[test]
fn the_keys_that_it_calls_required_are_those_that_are_missed() {
    for row in rows() {
        let is_missed = row.faults_given("").iter().any(|fault| fault.cause == "is missing");
        assert_eq!(is_missed, row.if_left_out == "Required", "{}", row.path());
    }
}

#[test]
fn its_ranges_are_those_that_are_taken() {
    for row in rows() {
        let Some((least, most)) = row.range() else { continue };
        for (number, is_taken) in [(least - 1, false), (least, true), (most, true), (most + 1, false)] {
            let faults = row.faults_given(&row.written_with(number));
            let is_refused = faults.iter().any(|fault| fault.cause.contains("is outside"));
            assert_eq!(!is_refused, is_taken, "{} = {number}: {faults:?}", row.path());
        }
    }
}

#[test]
fn a_key_whose_range_has_0_refuses_it_only_where_the_manual_says() {
    // What makes each condition hold, and what makes it fail.
    let conditions = [
        ("Above 0 with `health`", "health = 1", ""),
        ("Above 0 without `local`", "", "local = true"),
        ("Above 0 without `[dice]`", "", "[dice]"),
        ("Above 0 for a soldier", "role = 'ranged'", "role = 'scout'"),
        ("Above 0 for a transport", "role = 'transport'", "role = 'scout'"),
    ];
    let mut met = 0;
    for row in rows().iter().filter(|row| row.range().is_some_and(|(least, _)| least <= 0)) {
        for (condition, holds, fails) in conditions {
            for (others, is_needed) in [(holds, row.if_left_out == condition), (fails, false)] {
                // A table of names has its own faults here, and the other conditions may hold by chance.
                if row.values.starts_with("By")
                    || row.if_left_out.starts_with("Above") && row.if_left_out != condition
                {
                    continue;
                }
                let faults = row.faults_given(&format!("{}\n{others}", row.written_with(0)));
                assert_eq!(!faults.is_empty(), is_needed, "{} = 0 with {others:?}: {faults:?}", row.path());
                met += usize::from(is_needed);
            }
        }
    }
    assert_eq!(met, rows().iter().filter(|row| row.if_left_out.starts_with("Above")).count());
}

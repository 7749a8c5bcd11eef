//! An `opponents.toml` that is being edited, with its comments.

use std::sync::Arc;

use rakip_engine::{CommandKind, Invalid, Rules, names};
use rakip_planner::{Game, Opponents, STANDARD, Setting};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

/// The text, and the opponents that it loads as.
#[derive(Clone)]
pub(super) struct Sheet {
    pub opponents: Arc<Opponents>,
    rules: Arc<Rules>,
}

impl Sheet {
    /// The game's own file, or else the one that it plays by for lack of one.
    pub fn of(game: &Game) -> Result<Self, Invalid> {
        let sheet = Self { opponents: game.opponents.clone(), rules: game.rules.clone() };
        if !game.opponents.text.is_empty() {
            return Ok(sheet);
        }
        let mut document = parse(STANDARD)?;
        drop_names(document.as_table_mut());
        personalities(&mut document).into_iter().for_each(drop_names);
        sheet.loading(&document)
    }

    /// The weights of the personality at `place`.
    pub fn weights(&self, place: usize) -> Vec<Setting> {
        self.opponents.personalities[place].weights()
    }

    /// The sheet in which a personality's weight is `value`, or as near as its traits allow.
    pub fn with(&self, place: usize, name: &str, value: i32) -> Result<Self, Invalid> {
        let sheet = self.writing(place, name, value)?;
        // Traits scale what is written, so the scale is taken out again.
        match sheet.weights(place).into_iter().find(|weight| weight.name == name) {
            Some(got) if got.value != value && got.value > 0 => {
                let written = (f64::from(value).powi(2) / f64::from(got.value)).round() as i32;
                self.writing(place, name, written.clamp(got.least, got.most))
            }
            _ => Ok(sheet),
        }
    }

    fn writing(&self, place: usize, name: &str, value: i32) -> Result<Self, Invalid> {
        let path = match name.split_once('.') {
            Some(("items", item)) => vec!["items", item, "weight"],
            Some((table, key)) => vec![table, key],
            None => vec!["weights", name],
        };
        let mut document = parse(&self.opponents.text)?;
        let written =
            personalities(&mut document).into_iter().nth(place).and_then(|table| set(table, &path, value));
        written.ok_or_else(|| Invalid::new(name, "has no place in opponents.toml"))?;
        self.loading(&document)
    }

    fn loading(&self, document: &DocumentMut) -> Result<Self, Invalid> {
        let mut text = document.to_string();
        if self.opponents.text.contains("\r\n") {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Ok(Self {
            opponents: Arc::new(Opponents::parse(self.rules.clone(), &text)?),
            rules: self.rules.clone(),
        })
    }
}

fn parse(text: &str) -> Result<DocumentMut, Invalid> {
    text.trim_start_matches('\u{feff}').parse().map_err(|error| Invalid::new("opponents.toml", error))
}

fn personalities(document: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    match document.get_mut("personalities") {
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
        Some(Item::Value(Value::Array(values))) => {
            values.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as _).collect()
        }
        _ => Vec::new(),
    }
}

fn set(table: &mut dyn TableLike, path: &[&str], number: i32) -> Option<()> {
    let (&name, rest) = path.split_first()?;
    let key = table.iter().map(|(key, _)| key).find(|key| names::same(key, name)).unwrap_or(name).to_owned();
    let blank = if rest.is_empty() { Value::from(0) } else { InlineTable::new().into() };
    let item = table.entry(&key).or_insert(blank.into());
    if rest.is_empty() {
        let value = item.as_value_mut()?;
        let comments = value.decor().clone();
        *value = i64::from(number).into();
        *value.decor_mut() = comments;
        return Some(());
    }
    let size = item.as_table_like()?.len();
    set(item.as_table_like_mut()?, rest, number)?;
    // The space before the closing brace would otherwise end up before the new comma.
    item.as_inline_table_mut().filter(|table| table.len() > size).into_iter().for_each(InlineTable::fmt);
    Some(())
}

/// The default opponents know no names of content.
fn drop_names(table: &mut dyn TableLike) {
    table.remove("items");
    table.remove("branches");
    if let Some(never) = table.get_mut("never").and_then(Item::as_array_mut) {
        never.retain(|name| CommandKind::ALL.iter().any(|kind| name.as_str() == Some(kind.code())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(sheet: &Sheet, place: usize, name: &str) -> i32 {
        sheet.weights(place).into_iter().find(|weight| weight.name == name).unwrap().value
    }

    #[test]
    fn an_edit_keeps_comments_line_ends_and_spelling() {
        let text =
            STANDARD.replace("crushed_percent = 50", "Crushed_Percent = 50 # beaten").replace('\n', "\r\n");
        let sheet = Sheet::of(&Game::parse(rakip_engine::rules::STANDARD, Some(&text)).unwrap()).unwrap();
        let edited = sheet.with(0, "crushed_percent", 45).unwrap();
        assert_eq!(edited.opponents.text, text.replace("Crushed_Percent = 50", "Crushed_Percent = 45"));
        for name in ["kill_worth", "items.hamam", "items.pioneer", "branches.harp"] {
            let edited = sheet.with(1, name, 7).unwrap();
            assert_eq!((value(&edited, 1, name), edited.weights(0)), (7, sheet.weights(0)));
        }
    }

    #[test]
    fn traits_do_not_skew_a_change() {
        let text =
            STANDARD.replace("name = \"defensive\"", "name = \"defensive\"\ntraits = { aggressive = 5 }");
        let sheet = Sheet::of(&Game::parse(rakip_engine::rules::STANDARD, Some(&text)).unwrap()).unwrap();
        assert_eq!(value(&sheet.with(1, "attack_appetite", 320).unwrap(), 1, "attack_appetite"), 320);
    }
}

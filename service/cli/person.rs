//! A seat that a person plays: its view goes to standard error, and its commands come from standard input.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rakip_arena::{Decided, Happened, NoAnswer, Player, PlayerError};
use rakip_engine::{Cancel, Command, Event, Trial, UnitId, View};
use rakip_proto::v1;
use rakip_wire::{from_json, read_commands, to_json, write_command};

use crate::output;
use crate::words::{map, orders, pieces, plan};

/// Every failure to get an answer from a person names this.
pub const INPUT: &str = "standard input";
const MOST_LINE_BYTES: u64 = 1 << 20;
const HELP: &str = r#"Type one command a line, in proto JSON, such as {"foundCity": {"unit": 1}} or {"endTurn": {}}. Or:
  list         the commands that name no unit and no city, ready to copy
  list UNIT    those of the unit with this id
  list X,Y     those of the city on this tile
  look         the board again
  help         this text, and the map's legend"#;

/// It gives one command at a time, so that the person sees each result before choosing the next.
#[derive(Default)]
pub struct Person {
    has_seen_help: bool,
    /// The command that is being applied, with the view in which it was chosen.
    given: Option<(View, Command)>,
}

impl Player for Person {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        if !std::mem::replace(&mut self.has_seen_help, true) {
            say(&help(view));
        }
        say(&look(view));
        loop {
            let line = read_line().map_err(|error| NoAnswer(output::with_causes(&error)))?;
            match understand(view, &line) {
                Ok(Some(command)) => {
                    self.given = Some((view.clone(), command.clone()));
                    return Ok(Decided::new(vec![command], Vec::new()));
                }
                Ok(None) => {}
                Err(error) => {
                    output::note(format_args!(
                        "Refused: {}. Try again, or type help.",
                        output::with_causes(&error)
                    ));
                }
            }
        }
    }

    fn witness(&mut self, events: &[Event]) {
        let Some((view, command)) = self.given.take() else { return };
        let action = orders::action(&view, &command);
        for happened in Happened::list(&view, &[command], events) {
            let outcome = orders::outcome(&view, happened);
            let colon = if outcome.is_empty() { "" } else { ": " };
            output::note(format_args!("Done: {action}{colon}{outcome}."));
        }
    }
}

/// The legal command that `line` gives. Nothing if it only asks to be shown something.
fn understand(view: &View, line: &[u8]) -> Result<Option<Command>> {
    ensure!(line.len() as u64 <= MOST_LINE_BYTES, "the line is longer than {MOST_LINE_BYTES} bytes");
    let line = str::from_utf8(line).context("the line is not text in UTF-8")?;
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match word {
        "" => {}
        "help" => say(&help(view)),
        "look" => say(&look(view)),
        "list" => say(&list(view, rest.trim())?),
        _ if line.starts_with('{') => return legal_command(view, line).map(Some),
        _ => bail!("the line is neither a command in JSON nor one of list, look and help"),
    }
    Ok(None)
}

/// What the view accepts, the world accepts too. So a person's mistake never ends the match.
fn legal_command(view: &View, json: &str) -> Result<Command> {
    let message: v1::Command = from_json(json)?;
    let command = read_commands(view, &[message])?.pop().context("the line holds no command")?;
    Trial::new(view).effect_of(&command).map_err(|reason| anyhow!("{reason} ({})", reason.code()))?;
    Ok(command)
}

fn list(view: &View, subject: &str) -> Result<String> {
    let (mut trial, seat) = (Trial::new(view), view.seat());
    let legal = if subject.is_empty() {
        trial.seat_commands(Cancel::NEVER)
    } else if let Some((x, y)) = subject.split_once(',') {
        let tile = x.trim().parse().ok().zip(y.trim().parse().ok()).and_then(|(x, y)| view.grid().tile(x, y));
        let city = tile.and_then(|tile| view.city_at(tile)).filter(|city| city.owner == seat);
        trial.city_commands(city.context("the seat has no city on that tile")?, Cancel::NEVER)
    } else {
        let unit = subject.parse().ok().and_then(|id| view.unit(seat, UnitId(id)));
        trial.unit_commands(unit.context("the seat has no unit with that id")?, Cancel::NEVER)
    };
    let mut lines = Vec::new();
    for (command, effect) in legal {
        let json: serde_json::Value = serde_json::from_str(&to_json(&write_command(view, &command, None))?)?;
        let effect = orders::forecast(view, effect);
        let colon = if effect.is_empty() { "" } else { ": " };
        lines.push(format!("{}{colon}{effect}\n    {json}", orders::action(view, &command)));
    }
    Ok(if lines.is_empty() { "It can do nothing more this turn.".to_owned() } else { lines.join("\n") })
}

fn help(view: &View) -> String {
    format!("{HELP}\n\n{}", map::legend(view.rules()))
}

fn look(view: &View) -> String {
    let scores: Vec<_> = view.seats().map(|seat| view.seat_state(seat).score).collect();
    let (turn, last_turn, seat) = (view.turn(), view.length().turns, view.seat());
    let parts = [
        format!("\n== Turn {turn} of {last_turn}, seat {seat}; scores {scores:?}"),
        [plan::stores(view), plan::relations(view)].join(" "),
        map::of_view(view),
        pieces::cities(view),
        pieces::units(view),
        format!("Seat {seat}, your command:"),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Standard output is left for the result, which may be JSON.
fn say(text: &str) {
    text.lines().for_each(output::note);
}

/// Of a line that is too long, only enough is kept to tell that it is.
fn read_line() -> Result<Vec<u8>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let unreadable = || format!("cannot read {INPUT}");
    input.by_ref().take(MOST_LINE_BYTES + 1).read_until(b'\n', &mut line).with_context(unreadable)?;
    ensure!(!line.is_empty(), r#"{INPUT} ended before the match did; {{"resign": {{}}}} leaves a match"#);
    if line.len() as u64 > MOST_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').with_context(unreadable)?;
    }
    Ok(line)
}

//! A tournament's report as a page.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use rakip_arena::{Duel, Placing, Play, Rate, Results, Timing, Tournament, TournamentReport, Verdict};

use super::verdict::{self, is_stronger, meeting};
use crate::connection::Secrets;
use crate::report::{Axis, BLUE, Bar, Bars, Body, COLOURS, Card, Cell, Figure, ORANGE, Page, count, percent};
use crate::words::figures::{elo, elo_figures, number, rate, sweep_note, venue};

/// With more entrants, the cross table needs the page's width and has no room for names on top.
const MOST_NAMED_COLUMNS: usize = 5;

struct Sheet<'a> {
    results: &'a Results,
    timing: &'a [Timing],
    /// The highest rating first.
    ranked: Vec<&'a Placing>,
}

pub fn page(report: &TournamentReport, tournament: &Tournament, secrets: &Secrets) -> Page {
    let TournamentReport { results, timing, .. } = &without(secrets, report.clone());
    let mut ranked: Vec<_> = results.entrants.iter().collect();
    ranked.sort_by(|a, b| b.elo.total_cmp(&a.elo));
    let sheet = Sheet { results, timing, ranked };

    let mut cards = vec![sheet.win_rates(), sheet.ratings()];
    if results.duels.len() > 1 {
        cards.push(sheet.cross_table());
    }
    cards.extend(sheet.personalities());
    cards.push(sheet.times());
    // A half card that is left over would leave a hole beside it.
    if cards.iter().filter(|card| !card.is_wide()).count() % 2 == 1 {
        cards.push(sheet.scores());
    }
    cards.extend(sheet.tests());
    cards.extend(sheet.forfeits());
    cards.extend([sheet.duels(), sheet.play(), settings(results, tournament, secrets)]);

    let mut summary = format!("{}. Intervals are 95%.", venue(&results.venue));
    if sheet.forfeited() > 0 {
        summary += &format!(" Forfeits decided {} of the matches.", count(sheet.forfeited()));
    }
    Page {
        title: "arena report",
        verdict: verdict::sentence(results, &sheet.ranked),
        colour: if sheet.forfeited() > 0 { ORANGE } else { BLUE },
        summary,
        figures: sheet.figures(),
        cards,
    }
}

/// A name may be a URL, and a cause may be a service's own words.
fn without(secrets: &Secrets, mut report: TournamentReport) -> TournamentReport {
    let mut texts: Vec<_> = report.results.entrants.iter_mut().map(|placing| &mut placing.name).collect();
    for Duel { sides, forfeits, .. } in &mut report.results.duels {
        texts.extend(sides.iter_mut().map(|side| &mut side.name));
        texts.extend(forfeits.iter_mut().flat_map(|lost| [&mut lost.entrant, &mut lost.cause]));
    }
    texts.extend(report.timing.iter_mut().map(|timing| &mut timing.name));
    texts.into_iter().for_each(|text| *text = secrets.hide(text));
    report
}

impl Sheet<'_> {
    fn forfeited(&self) -> usize {
        self.ranked.iter().map(|placing| placing.record.forfeits).sum()
    }

    fn figures(&self) -> Vec<Figure> {
        let matches = verdict::matches(self.results);
        let unresolved = matches - self.ranked.iter().map(|placing| placing.record.wins).sum::<usize>();
        let share = |part: usize| format!("{} of the matches", percent(part as f64 / matches as f64));
        let mut figures = Vec::new();
        if let Some(Placing { name, record, elo: rating, .. }) = self.ranked.first() {
            let Rate { mean, low, high, .. } = record.win_rate;
            let interval = format!("{} to {}", percent(low), percent(high));
            figures.push(Figure::new(format!("Win rate of {name}"), percent(mean), interval));
            figures.push(match self.results.duels.as_slice() {
                [duel] => {
                    let lead = meeting(self.results, name, &self.ranked[1].name)
                        .map_or(duel.elo, |[own, _]| own.record.points.elo());
                    let [figure, remark] = elo_figures(lead);
                    Figure::new("Its lead in Elo", figure, remark)
                }
                _ => Figure::new("Its rating", format!("{rating:+.0}"), "Elo above the mean"),
            });
        }
        figures.extend([
            Figure::new("Matches", count(matches), format!("between {} entrants", self.ranked.len())),
            Figure::new("Unresolved", count(unresolved), share(unresolved)),
            Figure::new("Forfeited", count(self.forfeited()), share(self.forfeited())),
        ]);
        figures
    }

    /// An entrant keeps its colour through the page.
    fn bar(&self, name: &str, value: f64, text: String) -> Bar {
        let place = self.ranked.iter().position(|placing| placing.name == name).unwrap_or(0);
        Bar { name: name.to_owned(), colour: COLOURS[place % COLOURS.len()], value, interval: None, text }
    }

    fn rate_bar(&self, name: &str, won: Rate) -> Bar {
        Bar { interval: Some((won.low, won.high)), ..self.bar(name, won.mean, rate(won)) }
    }

    fn win_rates(&self) -> Card {
        let rows = self.ranked.iter().map(|placing| self.rate_bar(&placing.name, placing.record.win_rate));
        Card::half(
            "Win rate",
            "Over all its matches, with the interval. The dashed line is an even result.",
            rates(rows),
        )
    }

    fn ratings(&self) -> Card {
        let rows = self.ranked.iter().map(|one| self.bar(&one.name, one.elo, format!("{:+.0}", one.elo)));
        let notes = once("Fitted to all duels, with a mean of 0.").chain(sweep_note(self.results));
        Card::half("Rating", notes.collect::<Vec<_>>().join(" "), amounts("Elo", Some(0.0), rows))
    }

    fn scores(&self) -> Card {
        let scores =
            self.ranked.iter().filter_map(|placing| Some((&placing.name, placing.play.as_ref()?.score?)));
        let rows = scores.map(|(name, score)| self.bar(name, score, format!("{score:.2}")));
        Card::half(
            "Final score",
            "The mean of the matches that were played to the end.",
            amounts("Score", None, rows),
        )
    }

    fn times(&self) -> Card {
        let rows = self.ranked.iter().filter_map(|placing| {
            let timing = self.timing.iter().find(|timing| timing.name == placing.name)?;
            let time = timing.cpu_ms_per_turn.or(timing.wall_ms_per_turn)?;
            let clock = if timing.cpu_ms_per_turn.is_some() { "CPU" } else { "wall" };
            Some(self.bar(&placing.name, time, format!("{time:.3} ms {clock}")))
        });
        let note = "The mean CPU time, or the wall time for a service. It differs from run to run.";
        Card::half("Time a turn", note, amounts("Milliseconds", None, rows))
    }

    fn cross_table(&self) -> Card {
        let named = self.ranked.len() <= MOST_NAMED_COLUMNS;
        let places = || (1..).zip(self.ranked.iter().map(|placing| &placing.name));
        let heading = |(place, name): (usize, &String)| {
            let fits = self.ranked.iter().all(|placing| placing.name.len() <= 10);
            if named && fits { Cell::number(name) } else { Cell::number(place) }.with_tip(name.clone())
        };
        let cell = |own: &str, rival: &str| {
            let Some(sides @ [side, _]) = meeting(self.results, own, rival) else { return Cell::number("") };
            let (record, clear) = (&side.record, if sides.into_iter().any(is_stronger) { "*" } else { "" });
            let tip = format!(
                "{own} against {rival}: {}, {} won, {} lost",
                rate(record.points),
                record.wins,
                record.losses
            );
            Cell::heat(record.points.mean, format!("{}{clear}", percent(record.points.mean))).with_tip(tip)
        };
        let rows = places().map(|(place, own)| {
            once(Cell::text(format!("{place}. {own}")).with_tip(own.clone()))
                .chain(places().map(|(_, rival)| cell(own, rival)))
                .collect()
        });
        let table =
            Body::heat_map(once(Cell::text("")).chain(places().map(heading)).collect(), rows.collect());
        let note = "The row's points against the column, with an unresolved match as half a win. \
                    Blue is ahead and orange is behind. A * marks an interval that is clear of 50%.";
        if named { Card::half("Cross table", note, table) } else { Card::wide("Cross table", note, table) }
    }

    /// Only of a single duel: a personality's intervals from several cannot be added up.
    fn personalities(&self) -> Vec<Card> {
        let [duel] = self.results.duels.as_slice() else { return Vec::new() };
        let cards = duel.sides.iter().filter(|side| side.personalities.len() > 1).map(|side| {
            let personalities = side.personalities.iter();
            let rows = personalities
                .map(|one| Bar { name: one.name.clone(), ..self.rate_bar(&side.name, one.record.win_rate) });
            Card::half("Win rate by personality", format!("The matches of {}.", side.name), rates(rows))
        });
        cards.collect()
    }

    fn duels(&self) -> Card {
        let header = [
            "Duel",
            "Won",
            "Lost",
            "Win rate",
            "Elo",
            "Unresolved",
            "Mean turns",
            "Median turn of wins",
            "Score gap",
            "Absolute gap",
        ];
        let rows = self.results.duels.iter().map(|duel| {
            let first = &duel.sides[0];
            let figures = [
                count(first.record.wins),
                count(first.record.losses),
                rate(first.record.win_rate),
                elo(duel.elo),
                percent(duel.unresolved),
                number(duel.mean_turns, 1),
                number(first.median_win_turn, 1),
                number(duel.mean_score_gap, 1),
                number(duel.mean_absolute_score_gap, 1),
            ];
            once(Cell::text(title(duel))).chain(figures.map(Cell::number)).collect()
        });
        let note =
            "As the first of the two sees it. Lengths and mean score gaps leave forfeited matches out.";
        Card::wide("Duels", note, Body::table(&header, rows))
    }

    fn play(&self) -> Card {
        let figures: [fn(&Play) -> Option<f64>; 6] = [
            |play| play.score,
            |play| play.cities,
            |play| play.captures,
            |play| play.villages,
            |play| play.kills,
            |play| play.truces,
        ];
        let rows = self.ranked.iter().map(|placing| {
            let cells = figures.map(|figure| Cell::number(number(placing.play.as_ref().and_then(figure), 2)));
            once(Cell::text(&placing.name)).chain(cells).collect()
        });
        let header = ["Entrant", "Score", "Cities held", "Cities captured", "Villages", "Kills", "Truces"];
        Card::wide("How they played", "The mean of a match.", Body::table(&header, rows))
    }

    fn tests(&self) -> Option<Card> {
        let claims = self.results.duels.first()?.sprt?;
        let rows = self.results.duels.iter().filter_map(|duel| {
            let test = duel.sprt?;
            let verdict = match test.verdict {
                Verdict::Helps => "Helps",
                Verdict::DoesNotHelp => "Does not help",
                Verdict::Undecided => "Undecided",
            };
            let figures = [
                count(duel.sides[0].record.matches),
                format!("{:.2}", test.llr),
                format!("±{:.2}", test.bound),
            ];
            Some(
                [Cell::text(title(duel)), Cell::text(verdict)]
                    .into_iter()
                    .chain(figures.map(Cell::number))
                    .collect(),
            )
        });
        let note = format!(
            "Whether the first gains {:+} or {:+} Elo, with an error rate of {}. Stopping early biases the win rates.",
            claims.elo0, claims.elo1, claims.error_rate
        );
        let header = ["Duel", "Verdict", "Matches", "Log-likelihood ratio", "Bounds"];
        Some(Card::wide("Sequential test", note, Body::table(&header, rows)))
    }

    fn forfeits(&self) -> Option<Card> {
        let mut causes: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for lost in self.results.duels.iter().flat_map(|duel| &duel.forfeits) {
            causes.entry((&lost.entrant, &lost.cause)).or_default().insert(lost.seed);
        }
        let rows = causes.iter().map(|((entrant, cause), seeds)| {
            let seeds: Vec<_> = seeds.iter().map(ToString::to_string).collect();
            vec![Cell::text(entrant), Cell::text(seeds.join(", ")), Cell::text(cause)]
        });
        let note = "The causes of each duel's first ten. A forfeit counts as a loss.";
        (!causes.is_empty())
            .then(|| Card::wide("Forfeits", note, Body::table(&["Entrant", "Seeds", "Cause"], rows)))
    }
}

fn title(duel: &Duel) -> String {
    format!("{} against {}", duel.sides[0].name, duel.sides[1].name)
}

fn rates(rows: impl Iterator<Item = Bar>) -> Body {
    Bars { axis: Axis::shares("Matches won"), mark: Some(0.5), rows: rows.collect() }.draw()
}

fn amounts(title: &str, mark: Option<f64>, rows: impl Iterator<Item = Bar>) -> Body {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        return Body::Empty("No match got far enough.");
    }
    Bars { axis: Axis::around(title, rows.iter().map(|row| row.value)), mark, rows }.draw()
}

fn settings(results: &Results, tournament: &Tournament, secrets: &Secrets) -> Card {
    let (venue, game) = (&results.venue, &tournament.conditions.game);
    let pairs = results.duels.iter().map(|duel| duel.sides[0].record.matches / 2).fold(1, usize::max);
    let last_seed = venue.first_seed.wrapping_add(pairs as u64 - 1);
    let landform = venue.landform.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    let mut settings = vec![
        ("Seeds, each from both seats", format!("{} to {last_seed}", venue.first_seed)),
        ("Ruleset", venue.ruleset.clone()),
        ("Length", venue.length.clone()),
        ("Map", format!("{}x{}{landform}", venue.width, venue.height)),
        ("Seats a side", venue.team_size.to_string()),
        ("Start bonus", if venue.start_bonus { "on" } else { "off" }.to_owned()),
        (
            "Personalities",
            if results.same_personality { "the same on both sides" } else { "every pairing" }.to_owned(),
        ),
        ("Fingerprint of the rules", game.rules.fingerprint.to_string()),
        ("Fingerprint of the opponents", game.opponents.fingerprint.to_string()),
    ];
    if let Some(host) = &venue.host {
        settings.retain(|(name, _)| !["Length", "Map", "Start bonus"].contains(name));
        settings.insert(1, ("Played by", host.clone()));
    }
    Card::settings(
        "With the same version and files, this command gives the same results on any number of threads.",
        settings,
        secrets,
    )
}

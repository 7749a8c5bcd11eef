//! What is reported, in each form, when a service fails or a person leaves. The matches before that are left out: they are whichever
//! happened to finish first.

use anyhow::Result;
use rakip_arena::Failure;
use serde_json::json;

use crate::connection::Secrets;
use crate::output::escaped;
use crate::person;
use crate::report::{Card, Page, RED};

pub fn text(failure: &Failure) -> String {
    escaped(sentence(failure))
}

pub fn json(failure: &Failure) -> Result<String> {
    Ok(serde_json::to_string_pretty(&json!({"results": null, "timing": null, "failure": failure}))?)
}

pub fn page(failure: &Failure, secrets: &Secrets) -> Page {
    Page {
        title: "arena report",
        verdict: secrets.hide(&sentence(failure)),
        colour: RED,
        summary: secrets.hide(&format!("Seed {}, {}", failure.seed, failure.cause)),
        figures: Vec::new(),
        cards: vec![Card::settings("The command that was run.", Vec::new(), secrets)],
    }
}

fn sentence(failure: &Failure) -> String {
    if failure.cause.contains(person::INPUT) {
        return format!("No verdict: the input of {} ended.", failure.entrant);
    }
    if failure.entrant == Failure::HOST {
        return "No verdict: the host's program failed.".to_owned();
    }
    format!("No verdict: the service of {} failed.", failure.entrant)
}

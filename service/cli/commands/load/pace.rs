//! The two ways to offer load: a fixed arrival rate, and a fixed number in flight.

use std::num::NonZeroU16;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::caller::Caller;
use super::corpus::Corpus;

/// Starts calls on a timetable that the service cannot slow, so a stall shows in every call that it held up.
pub async fn at_rate(caller: &Rc<Caller>, corpus: &Rc<Corpus>, rate: f64, most: NonZeroU16) -> Result<()> {
    let schedule = &caller.schedule;
    let (mut timetable, mut calls) = (timetable(schedule.began, schedule.end(), rate)?, JoinSet::new());
    while let Some(due) = timetable.recv().await.filter(|due| schedule.admit(*due)) {
        while let Some(ended) = calls.try_join_next() {
            ended?;
        }
        if calls.len() < most.get().into() {
            let (caller, corpus) = (caller.clone(), corpus.clone());
            calls.spawn_local(async move { call_next(&caller, &corpus, due).await });
        } else {
            caller.tally.borrow_mut().record_unsent(due);
        }
    }
    finish(calls).await
}

/// Gives each due time as it comes. tokio's timers would add up to a millisecond to every latency.
fn timetable(began: Instant, end: Option<Instant>, rate: f64) -> Result<mpsc::Receiver<Instant>> {
    let (sender, receiver) = mpsc::channel(64);
    thread::Builder::new().name("timetable".into()).spawn(move || {
        for index in 0_u64.. {
            let due = began + Duration::from_secs_f64(index as f64 / rate);
            let due = end.map_or(due, |end| end.min(due));
            thread::sleep(due.saturating_duration_since(Instant::now()));
            if sender.blocking_send(due).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// Runs `count` workers to their end.
pub async fn side_by_side<Worker>(count: NonZeroU16, worker: impl Fn() -> Worker) -> Result<()>
where
    Worker: Future<Output = ()> + 'static,
{
    let mut workers = JoinSet::new();
    for _ in 0..count.get() {
        workers.spawn_local(worker());
    }
    finish(workers).await
}

/// Makes each call when the last has ended.
pub async fn in_turn(caller: Rc<Caller>, corpus: Rc<Corpus>) {
    while let Some(due) = Some(Instant::now()).filter(|now| caller.schedule.admit(*now)) {
        call_next(&caller, &corpus, due).await;
    }
}

async fn call_next(caller: &Caller, corpus: &Corpus, due: Instant) {
    let sample = corpus.next();
    // The tally has all that is wanted of the answer.
    let _ = caller.call(&sample.request, due, &sample.origin).await;
}

async fn finish(mut tasks: JoinSet<()>) -> Result<()> {
    while let Some(ended) = tasks.join_next().await {
        ended?;
    }
    Ok(())
}

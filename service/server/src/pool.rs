//! A fixed number of threads behind a bounded queue. No work runs on the async threads, so health always answers.

use std::io;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use crossbeam_channel::{Sender, bounded};
use tokio::sync::oneshot;

use crate::failure::Failure;

type Job = Box<dyn FnOnce() + Send>;

/// Its threads end once it is dropped and its queue is empty.
pub(crate) struct Pool {
    queue: Sender<Job>,
}

impl Pool {
    pub fn start(name: &str, workers: NonZeroUsize, queue: NonZeroUsize) -> io::Result<Self> {
        let (queue, jobs) = bounded::<Job>(queue.get());
        for _ in 0..workers.get() {
            let jobs = jobs.clone();
            // A job owns or only reads what it touches, so a panic leaves nothing half changed.
            let work = move || jobs.iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))));
            thread::Builder::new().name(format!("rakip-{name}")).spawn(work)?;
        }
        Ok(Self { queue })
    }

    /// The jobs that wait for a worker.
    pub fn depth(&self) -> usize {
        self.queue.len()
    }

    pub fn is_full(&self) -> bool {
        self.queue.is_full()
    }

    /// Runs `work`, which is told how to ask whether anyone still waits. Dropping the future calls it off.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (reply, answer) = oneshot::channel();
        let job = move || {
            if !reply.is_closed() {
                let done = work(&|| !reply.is_closed());
                drop(reply.send(done));
            }
        };
        self.queue.try_send(Box::new(job)).map_err(|_| Failure::Overloaded)?;
        answer.await.map_err(|_| Failure::Panicked)
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::sync::mpsc;
    use std::task::{Context, Waker};

    use super::*;

    fn one_worker() -> Pool {
        Pool::start("test", NonZeroUsize::MIN, NonZeroUsize::MIN).unwrap()
    }

    fn submit(call: std::pin::Pin<&mut impl Future>) {
        assert!(call.poll(&mut Context::from_waker(Waker::noop())).is_pending());
    }

    #[tokio::test]
    async fn a_panic_costs_one_job() {
        let pool = one_worker();
        assert!(matches!(pool.run(|_| panic!("on purpose")).await, Err::<(), _>(Failure::Panicked)));
        assert_eq!(pool.run(|_| 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_full_queue_refuses_and_an_abandoned_job_never_runs() {
        let pool = one_worker();
        let ((release, gate), (tell, heard)) = (mpsc::channel::<()>(), mpsc::channel());
        let (started, ran) = (tell.clone(), tell);
        let mut running = pin!(pool.run(move |_| (started.send("started"), gate.recv())));
        submit(running.as_mut());
        assert_eq!(heard.recv(), Ok("started"));
        let mut queued = Box::pin(pool.run(move |_| ran.send("ran")));
        submit(queued.as_mut());
        assert!(matches!(pool.run(|_| ()).await, Err(Failure::Overloaded)));
        drop((queued, release));
        assert!(running.await.is_ok());
        assert_eq!(heard.recv(), Err(mpsc::RecvError));
    }

    #[test]
    fn running_work_learns_that_its_caller_has_gone() {
        let pool = one_worker();
        let ((release, gate), (tell, heard)) = (mpsc::channel::<()>(), mpsc::channel());
        let mut running =
            Box::pin(pool.run(move |wanted| (tell.send(wanted()), gate.recv(), tell.send(wanted()))));
        submit(running.as_mut());
        assert_eq!(heard.recv(), Ok(true));
        drop((running, release));
        assert_eq!(heard.recv(), Ok(false));
    }
}

//! A fixed number of threads behind a bounded queue. No work runs on the async threads, so health always answers.

use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use tokio::sync::oneshot;

use crate::failure::Failure;

/// Its threads end once it is dropped.
pub(crate) struct Pool {
    shared: Arc<Shared>,
    capacity: usize,
}

/// Not a channel, because a job whose caller has gone must give its place up while the workers are busy.
#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Box<dyn Job>>,
    closed: bool,
}

trait Job: Send {
    fn is_wanted(&self) -> bool;
    fn run(self: Box<Self>);
}

impl<T: Send, F: FnOnce(&dyn Fn() -> bool) -> T + Send> Job for (F, oneshot::Sender<T>) {
    fn is_wanted(&self) -> bool {
        !self.1.is_closed()
    }

    fn run(self: Box<Self>) {
        let (work, reply) = *self;
        let done = work(&|| !reply.is_closed());
        drop(reply.send(done));
    }
}

impl Pool {
    pub fn start(name: &str, workers: NonZeroUsize, queue: NonZeroUsize) -> io::Result<Self> {
        let pool = Self { shared: Arc::default(), capacity: queue.get() };
        for _ in 0..workers.get() {
            let shared = pool.shared.clone();
            thread::Builder::new().name(format!("rakip-{name}")).spawn(move || shared.work())?;
        }
        Ok(pool)
    }

    /// The jobs that wait for a worker, and that somebody still waits for.
    pub fn depth(&self) -> usize {
        let mut queue = self.shared.lock();
        queue.jobs.retain(|job| job.is_wanted());
        queue.jobs.len()
    }

    pub fn is_full(&self) -> bool {
        self.shared.lock().is_full(self.capacity)
    }

    /// Runs `work`, which is told how to ask whether anyone still waits. Dropping the future calls it off.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (reply, answer) = oneshot::channel();
        {
            let mut queue = self.shared.lock();
            if queue.is_full(self.capacity) {
                return Err(Failure::Overloaded);
            }
            queue.jobs.push_back(Box::new((work, reply)));
        }
        self.shared.changed.notify_one();
        answer.await.map_err(|_| Failure::Internal)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.changed.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        while let Some(job) = self.next() {
            // A job owns or only reads what it touches, so a panic leaves nothing half changed.
            drop(catch_unwind(AssertUnwindSafe(|| job.is_wanted().then(|| job.run()))));
        }
    }

    fn next(&self) -> Option<Box<dyn Job>> {
        let woken = self.changed.wait_while(self.lock(), |queue| queue.jobs.is_empty() && !queue.closed);
        woken.unwrap_or_else(PoisonError::into_inner).jobs.pop_front()
    }
}

impl Queue {
    fn is_full(&mut self, capacity: usize) -> bool {
        if self.jobs.len() >= capacity {
            self.jobs.retain(|job| job.is_wanted());
        }
        self.jobs.len() >= capacity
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
        assert!(matches!(pool.run(|_| panic!("on purpose")).await, Err::<(), _>(Failure::Internal)));
        assert_eq!(pool.run(|_| 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_full_queue_refuses_and_an_abandoned_job_leaves_it() {
        let pool = one_worker();
        let ((release, gate), (tell, heard)) = (mpsc::channel::<()>(), mpsc::channel());
        let (started, ran) = (tell.clone(), tell);
        let mut running = pin!(pool.run(move |_| (started.send("started"), gate.recv())));
        submit(running.as_mut());
        assert_eq!(heard.recv(), Ok("started"));
        let mut queued = Box::pin(pool.run(move |_| ran.send("ran")));
        submit(queued.as_mut());
        assert!(matches!(pool.run(|_| ()).await, Err(Failure::Overloaded)));
        drop(queued);
        assert!(!pool.is_full());
        drop(release);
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

//! The pools of threads that all backends share.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` where rayon's parallel iterators use `threads` threads, and tells it that they do.
///
/// With one thread, or if the system refuses more, `work` runs on the caller's and is told `false`.
/// No thread is started until some work needs it, and pools are kept for the next call. A process
/// that was forked starts pools of its own.
pub fn with_threads<R: Send>(threads: usize, work: impl FnOnce(bool) -> R + Send) -> R {
    match (threads > 1).then(|| pool(threads)).flatten() {
        Some(pool) => pool.install(|| work(true)),
        None => work(false),
    }
}

/// One of a list that only grows. No lock is held while a pool is built or used, so a fork cannot
/// copy one then.
struct Kept {
    /// A fork copies the pool, but not its threads.
    process: u32,
    threads: usize,
    pool: ThreadPool,
    next: OnceLock<Box<Kept>>,
}

fn pool(threads: usize) -> Option<&'static ThreadPool> {
    static FIRST: OnceLock<Box<Kept>> = OnceLock::new();
    // WebAssembly has no processes, and asking for this one's id would panic.
    let process = if cfg!(unix) { std::process::id() } else { 0 };
    let mut place = &FIRST;
    loop {
        match place.get() {
            Some(kept) if (kept.process, kept.threads) == (process, threads) => {
                return Some(&kept.pool);
            }
            Some(kept) => place = &kept.next,
            None => {
                let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
                // If another thread has taken the place meanwhile, the search goes on from there.
                let _ = place.set(Box::new(Kept {
                    process,
                    threads,
                    pool,
                    next: OnceLock::new(),
                }));
            }
        }
    }
}

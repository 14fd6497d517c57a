use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` where rayon's parallel iterators use `threads` threads, and tells it that they do.
///
/// With one thread, or if the system refuses more, `work` runs on the caller's and is told `false`.
/// No thread is started until some work needs it, and pools are kept for the next call.
pub fn with_threads<R: Send>(threads: usize, work: impl FnOnce(bool) -> R + Send) -> R {
    match (threads > 1).then(|| pool(threads)).flatten() {
        Some(pool) => pool.install(|| work(true)),
        None => work(false),
    }
}

fn pool(threads: usize) -> Option<Arc<ThreadPool>> {
    static POOLS: Mutex<Vec<(usize, Arc<ThreadPool>)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pools.iter().find(|(size, _)| *size == threads) {
        return Some(pool.clone());
    }
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().ok()?);
    pools.push((threads, pool.clone()));
    Some(pool)
}

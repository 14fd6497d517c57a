//! The thread pools that all backends share. There is one pool for each number of threads.

use std::process;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` in a rayon pool of `threads` threads.
///
/// In the pool, `work` is called with `true`, which tells it that it may use parallel iterators. If
/// `threads` is at most 1, or the system refuses to start the threads, `work` is called with
/// `false` on the calling thread.
///
/// A pool is started when it is first needed, and is kept for later calls. A process that was
/// forked starts pools of its own.
pub fn with_threads<R: Send>(threads: usize, work: impl FnOnce(bool) -> R + Send) -> R {
    if threads > 1
        && let Some(pool) = find_or_start_pool(threads)
    {
        pool.install(|| work(true))
    } else {
        work(false)
    }
}

/// A node in the linked list of pools, which only ever grows.
///
/// Unlike a `Mutex`, this list holds no lock while a pool is built or used. That matters if the
/// process forks: the child would inherit the held lock, but not the thread that releases it.
struct PoolNode {
    /// The process that started the pool. A fork copies the pool but not its threads, so no other
    /// process can use the pool.
    process_id: u32,
    threads: usize,
    pool: ThreadPool,
    next: OnceLock<Box<PoolNode>>,
}

/// This process's pool of `threads` threads, or `None` if the system refuses to start them.
fn find_or_start_pool(threads: usize) -> Option<&'static ThreadPool> {
    static FIRST_NODE: OnceLock<Box<PoolNode>> = OnceLock::new();

    // Only Unix can fork, and on WebAssembly `process::id` would panic.
    let process_id = if cfg!(unix) { process::id() } else { 0 };
    let mut link = &FIRST_NODE;
    loop {
        match link.get() {
            Some(node) if node.process_id == process_id && node.threads == threads => {
                return Some(&node.pool);
            }
            Some(node) => link = &node.next,
            None => {
                let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
                let node = PoolNode {
                    process_id,
                    threads,
                    pool,
                    next: OnceLock::new(),
                };
                // This fails if another thread has just added a node here. Either way, the next
                // iteration examines whichever node was added.
                let _ = link.set(Box::new(node));
            }
        }
    }
}

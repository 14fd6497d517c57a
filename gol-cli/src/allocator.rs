//! Sets glibc's allocator for a small memory limit.
//!
//! Left alone, it keeps freed blocks of up to 32 MiB for reuse, which adds half again to a limit of 100 MiB. It also
//! reserves 64 MiB of addresses for each thread, which `ulimit -v` counts. Safe code can change that only through the
//! environment, and the environment is read when a program starts. So the program starts itself again.

use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, getrlimit};

/// From this limit on, what glibc keeps is within the margin that the docs allow.
const ROOMY: u64 = 1 << 30;

/// It must come before anything is read, printed or started. If it returns, the program goes on as it is.
pub(crate) fn suit_to(limit: u64) {
    let mut settings = vec![("MALLOC_MMAP_THRESHOLD_", "131072"), ("MALLOC_TRIM_THRESHOLD_", "2097152")];
    settings.extend(getrlimit(Resource::As).current.map(|_| ("MALLOC_ARENA_MAX", "1")));
    settings.retain(|(name, _)| std::env::var_os(name).is_none());
    if limit >= ROOMY || settings.is_empty() {
        return;
    }
    // A program that was started by naming the loader cannot find itself.
    let is_loader = |name: &std::ffi::OsStr| name.to_string_lossy().starts_with("ld-");
    let program = std::env::current_exe().ok().filter(|program| !program.file_name().is_some_and(is_loader));
    let mut arguments = std::env::args_os();
    if let Some((program, name)) = program.zip(arguments.next()) {
        let _ = Command::new(program).arg0(name).args(arguments).envs(settings).exec();
    }
}

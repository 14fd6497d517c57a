//! Makes the system's allocator give back memory that is freed, when the limit is small enough for that to matter.
//!
//! glibc learns to keep blocks of up to 32 MiB for reuse, and they add half again to a limit of 100 MiB. It stops if
//! it is given a fixed threshold. Safe code can give one only through the environment, which is read at the start.

/// From this limit on, what is kept is within the margin that the docs allow.
const ROOMY: u64 = 1 << 30;
const THRESHOLD: &str = "MALLOC_MMAP_THRESHOLD_";

/// It may start the program again, so it must come before anything is read, printed or kept.
pub(crate) fn suit_to(limit: u64) {
    if cfg!(all(target_os = "linux", target_env = "gnu")) && limit < ROOMY && std::env::var_os(THRESHOLD).is_none() {
        #[cfg(unix)]
        start_again();
    }
}

/// If this returns, the program goes on as it is.
#[cfg(unix)]
fn start_again() {
    use std::os::unix::process::CommandExt;
    // A program that was started by naming the loader cannot find itself.
    let is_loader = |name: &std::ffi::OsStr| name.to_string_lossy().starts_with("ld-");
    let program = std::env::current_exe().ok().filter(|program| !program.file_name().is_some_and(is_loader));
    let mut arguments = std::env::args_os();
    if let Some((program, name)) = program.zip(arguments.next()) {
        let mut command = std::process::Command::new(program);
        let _ = command
            .arg0(name)
            .args(arguments)
            .env(THRESHOLD, "1048576")
            .env("MALLOC_TRIM_THRESHOLD_", "2097152")
            .exec();
    }
}

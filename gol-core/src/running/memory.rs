//! How much memory the system has for this process, from which the default limit follows.

/// Assumed where the system does not say.
const MODEST: u64 = 8 << 30;

/// The least of what the machine has free, what the container allows and what `ulimit -v` allows.
pub(crate) fn available() -> u64 {
    let read = |path| if cfg!(target_os = "linux") { std::fs::read_to_string(path).ok() } else { None };
    let free = read("/proc/meminfo").and_then(|text| number_after(&text, "MemAvailable:"));
    let caps = [
        ("/sys/fs/cgroup/memory.max", ""),
        ("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
        ("/proc/self/limits", "Max address space"),
    ];
    caps.into_iter()
        .filter_map(|(path, label)| number_after(&read(path)?, label))
        .fold(free.map_or(MODEST, |kibibytes| kibibytes << 10), u64::min)
        .min(isize::MAX as u64)
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::number_after;

    #[test]
    fn a_limit_is_the_first_word_after_its_label() {
        assert_eq!(number_after("MemTotal: 9 kB\nMemAvailable:   7 kB\n", "MemAvailable:"), Some(7));
        assert_eq!(number_after("Max address space  unlimited  4096  bytes", "Max address space"), None);
        assert_eq!(number_after("max\n", ""), None);
    }
}

//! Tests that `gol` keeps within its memory limit, as Linux measures it, and that it copes with the
//! limits that `ulimit` and cgroups set. See `docs/memory.md`.

use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use gol::Soup;

use crate::support::{EXIT_LIMIT, GOL, TestFolder, kill, parse_json, run_to_end, wait_until};

/// The most memory that a process has held so far, in MiB, or 0 if the process has ended.
fn peak_mib_so_far(child: &Child) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    // The "high water mark" is on a line such as `VmHWM:     5120 kB`.
    let Some(line) = status.lines().find(|line| line.starts_with("VmHWM:")) else {
        return 0;
    };
    let kib: u64 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
    kib / 1024
}

struct Measurement {
    exit_code: i32,
    /// The most memory that the process was seen to hold, or 0 if it ended before the first sample.
    peak_mib: u64,
}

/// Runs a command, and samples its memory until it ends.
fn measure_once(mut command: Command) -> Measurement {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut peak_mib = 0;
    loop {
        peak_mib = peak_mib.max(peak_mib_so_far(&child));
        if let Some(status) = child.try_wait().unwrap() {
            let exit_code = status.code().unwrap_or(-1);
            return Measurement {
                exit_code,
                peak_mib,
            };
        }
        thread::sleep(Duration::from_micros(200));
    }
}

/// Like [`measure_once`], but tries again if the command ends before it has been sampled. That can
/// happen to a quick command on a busy machine.
fn measure(folder: &TestFolder, arguments: &str) -> Measurement {
    const MAX_ATTEMPTS: u32 = 20;
    for _ in 0..MAX_ATTEMPTS {
        let measurement = measure_once(folder.command(arguments));
        if measurement.peak_mib > 0 {
            return measurement;
        }
    }
    panic!("gol {arguments} always ended before it was sampled");
}

/// The most memory that a command may hold. `docs/memory.md` allows 1.25 times the limit, plus
/// 16 MiB.
fn allowed_mib(limit_mib: u64) -> u64 {
    limit_mib * 5 / 4 + 16
}

/// Runs `gol` with `--memory`, and checks its exit code, its memory and whether it saves a file.
#[track_caller]
fn assert_keeps_within(folder: &TestFolder, arguments: &str, limit_mib: u64, expected_code: i32) {
    let Measurement {
        exit_code,
        peak_mib,
    } = measure(folder, &format!("{arguments} --memory {limit_mib}M"));
    assert_eq!(exit_code, expected_code, "{arguments}");
    assert!(
        peak_mib <= allowed_mib(limit_mib),
        "{arguments}: {peak_mib} MiB"
    );

    // `gol run` saves what it has reached even if it fails.
    let should_save = arguments.starts_with("run") || (exit_code == 0 && arguments.contains("-o"));
    let names = folder.file_names();
    let saved = names.iter().find(|name| name.starts_with("out."));
    assert_eq!(saved.is_some(), should_save, "{arguments}");
    if let Some(name) = saved {
        fs::remove_file(folder.path(name)).unwrap();
    }
}

/// Two random numbers, which are always the same for the same seed and index.
fn random_pair(seed: u64, index: u64) -> (u64, u64) {
    // Inverting the index's bits gives a second index that no other pair uses.
    (
        Soup::seed_in_series(seed, index),
        Soup::seed_in_series(seed, !index),
    )
}

/// Writes `seeds.l106`, which has 400 small clusters of random cells, far apart. Under its rule,
/// Seeds (`B2/S`), they grow to fill any memory within a few hundred generations.
fn write_seeds_pattern(folder: &TestFolder) {
    const CLUSTERS_PER_SIDE: u64 = 20;
    const CLUSTER_SPACING: u64 = 3001;
    const CLUSTER_SIDE: u64 = 9;
    const CELL_COUNT: u64 = 8000;
    const RANDOM_SEED: u64 = 1;
    let mut text = String::from("#Life 1.06\n#R B2/S\n");
    for index in 0..CELL_COUNT {
        let column = index % CLUSTERS_PER_SIDE;
        let row = (index / CLUSTERS_PER_SIDE) % CLUSTERS_PER_SIDE;
        let (random_x, random_y) = random_pair(RANDOM_SEED, index);
        let x = column * CLUSTER_SPACING + random_x % CLUSTER_SIDE;
        let y = row * CLUSTER_SPACING + random_y % CLUSTER_SIDE;
        text += &format!("{x} {y}\n");
    }
    folder.write("seeds.l106", text);
}

/// Writes `scattered.l106`, which has blinkers at random places in a square 2^40 cells across.
/// They are so far apart that the pattern's quadtree is nearly all branches.
fn write_scattered_blinkers(folder: &TestFolder) {
    const COORDINATE_BITS: u32 = 40;
    const BLINKER_COUNT: u64 = 20_000;
    const RANDOM_SEED: u64 = 2;
    let mut text = String::new();
    for index in 0..BLINKER_COUNT {
        let (random_x, random_y) = random_pair(RANDOM_SEED, index);
        let left = random_x >> (u64::BITS - COORDINATE_BITS);
        let y = random_y >> (u64::BITS - COORDINATE_BITS);
        for x in left..left + 3 {
            text += &format!("{x} {y}\n");
        }
    }
    folder.write("scattered.l106", text);
}

/// A folder with the patterns `seeds.l106`, `scattered.l106`, `soup.rle` and `lines.rle`.
fn folder_with_large_patterns() -> TestFolder {
    let folder = TestFolder::new();
    write_seeds_pattern(&folder);
    write_scattered_blinkers(&folder);
    folder.run("soup 1024x1024 -o soup.rle");
    // Nine rows, each of nearly a billion alive cells.
    folder.write("lines.rle", "999999999o$".repeat(9));
    folder
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn a_command_that_needs_too_much_memory_stops_within_the_limit() {
    let folder = folder_with_large_patterns();
    for (arguments, limit_mib) in [
        ("run seeds.l106 -g 1e5 -o out.mc", 16),
        ("run seeds.l106 -g 1e5 -o out.mc --backend tile", 32),
        ("run seeds.l106 -g 1e5 -o out.mc --backend hashlife", 8),
        (
            "run acorn --rule B2/S -g 1e5 -o out.mc --backend dense --threads 1000",
            8,
        ),
        (
            "run seeds.l106 --rule /2/4 -g 1e5 -o out.mc --backend states",
            24,
        ),
        (
            "run seeds.l106 --rule R3,C3,S0-48,B1-48 -g 1e5 -o out.mc",
            64,
        ),
        ("run seeds.l106 --until repeats -o out.mc", 16),
        ("find blinker scattered.l106 --any-phase", 48),
        ("convert lines.rle out.mc", 8),
        ("soup 40000x40000 -o out.mc", 16),
        ("identify seeds.l106 -g 1e5", 8),
    ] {
        assert_keeps_within(&folder, arguments, limit_mib, EXIT_LIMIT);
    }
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn a_command_that_has_enough_memory_finishes_within_the_limit() {
    let folder = folder_with_large_patterns();
    let large_picture = "render glider --region 0,0,8000,8000 --max-size 16384";
    for (arguments, limit_mib) in [
        ("run gosper-gun -g 1e7 -o out.rle", 4),
        ("run scattered.l106 -g 1001 -o out.mc", 48),
        ("soup 6000x6000 -o out.mc", 8),
        (&format!("{large_picture} -o out.png"), 4),
        (&format!("{large_picture} --frames 1 -o out.gif"), 4),
        (&format!("{large_picture} -o out.svg"), 4),
        ("plot block -g 999999 --every 1 -o out.svg", 8),
        ("identify soup.rle -g 200", 16),
        ("census --soups 400 --threads 1000", 4),
    ] {
        let expected_code = 0;
        assert_keeps_within(&folder, arguments, limit_mib, expected_code);
    }
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn results_do_not_pile_up_in_memory_while_the_output_is_not_read() {
    let folder = TestFolder::new();
    let patterns = "acorn ".repeat(30_000);
    let mut command = folder.command(&format!("run {patterns} --json --memory 8M"));
    let child = command.stdout(Stdio::piped()).spawn().unwrap();

    // The statistics include the processor time, so they stop changing once the process is blocked.
    let statistics = || fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    wait_until(|| {
        let before = statistics();
        thread::sleep(Duration::from_millis(300));
        before == statistics()
    });
    let peak_mib = peak_mib_so_far(&child);
    kill(child);
    assert!(peak_mib > 0, "the memory was not measured");
    assert!(peak_mib <= allowed_mib(8), "{peak_mib} MiB");
}

#[test]
fn the_error_gives_the_least_memory_that_any_backend_needs() {
    let folder = TestFolder::new();
    folder.run("run gosper-gun -g 1e100 -o far.mc");
    let result = folder.try_run("run far.mc -g 1000 --memory 4M");
    // The message has the form "needs about 4.x MiB of memory". That is the figure for the backend
    // that came closest to fitting, which needs only a little more than the limit.
    result.assert_failed(EXIT_LIMIT, "needs about 4.");
    result.assert_stderr_contains("MiB of memory");
}

// `ulimit -v` limits a process's address space and `ulimit -d` its data, both in KiB.

#[test]
#[ignore = "slow, so only CI runs it"]
fn under_ulimit_a_run_stops_and_saves_what_it_reached() {
    let folder = TestFolder::new();
    write_seeds_pattern(&folder);
    for (ulimit, flags) in [
        ("ulimit -v 40000", ""),
        ("ulimit -v 40000", "--memory 8G --backend tile"),
        ("ulimit -d 30000", "--backend tile"),
    ] {
        let arguments = format!("run seeds.l106 -g 1e5 -o reached.mc --json {flags}");
        let result = run_to_end(&mut folder.command_with_shell_setup(ulimit, &arguments));
        result.assert_code(EXIT_LIMIT);

        let reported = parse_json(&result.stdout);
        let saved = folder.run_json("info reached.mc");
        assert_ne!(saved["generation"], "0");
        assert_eq!(saved["generation"], reported["generation"]);
        assert_eq!(saved["population"], reported["population"]);
        fs::remove_file(folder.path("reached.mc")).unwrap();
    }
}

#[test]
fn under_ulimit_a_command_finishes_or_is_refused_but_does_not_crash() {
    let folder = TestFolder::new();
    let run_under =
        |ulimit, arguments| run_to_end(&mut folder.command_with_shell_setup(ulimit, arguments));
    run_under("ulimit -v 40000", "run gosper-gun -g 1e7 -o far.rle").assert_succeeded();
    run_under("ulimit -v 80000", "run glider -g 10^1000").assert_succeeded();
    run_under("ulimit -d 200000", "soup 40000x40000 -o big.mc").assert_code(EXIT_LIMIT);
    run_under("ulimit -v 200000", "census --soups 400 --threads 1000").assert_succeeded();
    assert_eq!(folder.file_names(), ["far.rle"]);
}

/// Writes the files of an imitation cgroup, with this limit and no memory in use.
fn write_cgroup(folder: &TestFolder, path: &str, limit: &str) {
    fs::create_dir_all(folder.path(path)).unwrap();
    folder.write(&format!("{path}/memory.max"), limit);
    folder.write(&format!("{path}/memory.current"), "0");
    folder.write(&format!("{path}/memory.stat"), "anon 0\n");
}

/// A cgroup is a group of processes that Linux limits together. `gol` is shown an imitation tree of
/// cgroups, like those that the job scheduler Slurm makes: `gol`'s own cgroup has no limit, but the
/// parent cgroup has one.
#[test]
#[ignore = "needs unshare, and permission to make a mount namespace"]
fn the_default_limit_is_half_that_of_a_parent_cgroup() {
    let folder = TestFolder::new();
    let hundred_mib = (100 << 20).to_string();
    write_cgroup(&folder, "tree/job", &hundred_mib);
    write_cgroup(&folder, "tree/job/step", "max");
    folder.write("tree/cgroup.controllers", "memory");

    // The file `cgroup` says which cgroup a process is in, and `mountinfo` says where the tree is.
    // In a private mount namespace, the script mounts both files over the real ones. It then runs
    // `$0`, which is `gol`.
    folder.write("cgroup", "0::/job/step\n");
    let tree = folder.path("tree");
    let mount = format!("30 20 0:26 / {} rw - cgroup2 cgroup2 rw\n", tree.display());
    folder.write("mountinfo", mount);
    let script = "for name in cgroup mountinfo; do mount --bind $name /proc/$$/$name; done; \
                  exec \"$0\" soup 99999x99999";

    let mut command = folder.program("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-ec", script, GOL]);
    let result = run_to_end(command.stdout(Stdio::null()));
    result.assert_failed(EXIT_LIMIT, "the limit is 50 MiB");
}

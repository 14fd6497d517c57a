//! The memory limit holds: by the system's measure of the peak, and under `ulimit`.

use std::process::{Child, Command, Stdio};

use crate::{Desk, await_that, outcome};

/// In KiB, or 0 once it has ended.
fn peak_so_far(child: &Child) -> u64 {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim_end_matches("kB")
            .trim()
            .parse()
            .ok()
    });
    peak.unwrap_or(0)
}

/// The exit code, and the most memory that the system saw the process hold, in MiB.
fn peak_of(mut command: Command) -> (i32, u64) {
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = 0;
    loop {
        peak = peak_so_far(&child).max(peak);
        if let Some(status) = child.try_wait().unwrap() {
            return (status.code().unwrap_or(-1), peak >> 10);
        }
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
}

/// A desk with 400 small soups, far apart. Under Seeds they fill any memory within a few hundred
/// generations.
fn desk_with_seeds() -> Desk {
    let desk = Desk::new();
    let random = |index| gol::Soup::seed_in_series(1, index) % 9;
    let cell = |at: u64| {
        format!(
            "{} {}\n",
            at % 20 * 3001 + random(at),
            at / 20 % 20 * 3001 + random(!at)
        )
    };
    desk.write(
        "seeds.l106",
        format!(
            "#Life 1.06\n#R B2/S\n{}",
            (0..8000).map(cell).collect::<String>()
        ),
    );
    desk
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn every_command_keeps_within_the_limit() {
    let desk = desk_with_seeds();
    desk.text("soup 1024x1024 -o soup.rle");
    // Blinkers so far apart that the tree is nearly all branches.
    let place = |index| gol::Soup::seed_in_series(2, index) >> 24;
    let blinker = |at: u64| (0..3).map(move |dx| format!("{} {}\n", place(at) + dx, place(!at)));
    desk.write(
        "scattered.l106",
        (0..20_000).flat_map(blinker).collect::<String>(),
    );
    desk.write("lines.rle", "999999999o$".repeat(9));
    for (arguments, limit, expected) in [
        ("run seeds.l106 -g 1e5 -o out.mc", 16, 3),
        ("run seeds.l106 -g 1e5 -o out.mc --backend tile", 32, 3),
        ("run seeds.l106 -g 1e5 -o out.mc --backend hashlife", 8, 3),
        (
            "run acorn --rule B2/S -g 1e5 -o out.mc --backend dense --threads 1000",
            8,
            3,
        ),
        (
            "run seeds.l106 --rule /2/4 -g 1e5 -o out.mc --backend states",
            24,
            3,
        ),
        (
            "run seeds.l106 --rule R3,C3,S0-48,B1-48 -g 1e5 -o out.mc",
            64,
            3,
        ),
        ("run gosper-gun -g 1e7 -o out.rle", 4, 0),
        ("run scattered.l106 -g 1001 -o out.mc", 48, 0),
        ("run seeds.l106 --until repeats -o out.mc", 16, 3),
        ("find blinker scattered.l106 --any-phase", 48, 3),
        ("convert lines.rle out.mc", 8, 3),
        ("soup 6000x6000 -o out.mc", 8, 0),
        ("soup 40000x40000 -o out.mc", 16, 3),
        (
            "render glider --region 0,0,8000,8000 --max-size 16384 -o out.png",
            4,
            0,
        ),
        (
            "render glider --region 0,0,8000,8000 --max-size 16384 --frames 1 -o out.gif",
            4,
            0,
        ),
        (
            "render glider --region 0,0,8000,8000 --max-size 16384 -o out.svg",
            4,
            0,
        ),
        ("plot block -g 999999 --every 1 -o out.svg", 8, 0),
        ("identify soup.rle -g 200", 16, 0),
        ("identify seeds.l106 -g 1e5", 8, 3),
        ("census --soups 400 --threads 1000", 4, 0),
    ] {
        // On a busy machine, a quick command can be over before it has been looked at.
        let mut runs =
            (0..20).map(|_| peak_of(desk.command(&format!("{arguments} --memory {limit}M"))));
        let (code, peak) = runs.find(|&(_, peak)| peak > 0).expect("it is never seen");
        assert!(
            code == expected && peak <= limit * 5 / 4 + 16,
            "{arguments}: {code}, {peak} MiB"
        );
        let saved = desk
            .names()
            .into_iter()
            .find(|name| name.starts_with("out."));
        assert_eq!(
            saved.is_some(),
            arguments.starts_with("run") || (code == 0 && arguments.contains("-o")),
            "{arguments}"
        );
        saved
            .into_iter()
            .for_each(|name| std::fs::remove_file(desk.path(&name)).unwrap());
    }
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn answers_do_not_pile_up_for_a_reader_that_is_slow() {
    let desk = Desk::new();
    let mut command = desk.command(&format!(
        "run {} --json --memory 8M",
        "acorn ".repeat(30_000)
    ));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // It has done all that it will once it takes no more processor time.
    let figures = || std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    await_that(|| {
        let before = figures();
        std::thread::sleep(std::time::Duration::from_millis(300));
        before == figures()
    });
    let peak = peak_so_far(&child) >> 10;
    child.kill().unwrap();
    child.wait().unwrap();
    assert!((1..=26).contains(&peak), "{peak} MiB");
}

#[test]
fn the_memory_that_is_asked_for_is_the_least_that_any_backend_needs() {
    let desk = Desk::new();
    desk.text("run gosper-gun -g 1e100 -o far.mc");
    let (code, _, errors) = desk.run("run far.mc -g 1000 --memory 4M");
    assert!(
        code == 3 && errors.contains("needs about 4.") && errors.contains("MiB of memory"),
        "{errors}"
    );
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn under_ulimit_a_run_stops_and_saves_what_it_reached() {
    let desk = desk_with_seeds();
    for (limit, flags) in [
        ("-v 40000", ""),
        ("-v 40000", "--memory 8G --backend tile"),
        ("-d 30000", "--backend tile"),
    ] {
        let arguments = format!("run seeds.l106 -g 1e5 -o reached.mc --json {flags}");
        let (code, output, errors) = outcome(
            desk.in_shell(&format!("ulimit {limit}"), &arguments)
                .output()
                .unwrap(),
        );
        assert_eq!(code, 3, "{limit}: {errors}");
        let reported: serde_json::Value = serde_json::from_str(&output).unwrap();
        let saved = desk.json("info reached.mc");
        std::fs::remove_file(desk.path("reached.mc")).unwrap();
        assert!(
            saved["generation"] != "0"
                && ["generation", "population"]
                    .iter()
                    .all(|field| saved[field] == reported[field])
        );
    }
}

#[test]
fn under_ulimit_other_work_finishes_or_is_refused() {
    let desk = Desk::new();
    for (limit, arguments, expected) in [
        ("-v 40000", "run gosper-gun -g 1e7 -o far.rle", 0),
        ("-v 80000", "run glider -g 10^1000", 0),
        ("-d 200000", "soup 40000x40000 -o big.mc", 3),
        ("-v 200000", "census --soups 400 --threads 1000", 0),
    ] {
        let (code, _, errors) = outcome(
            desk.in_shell(&format!("ulimit {limit}"), arguments)
                .output()
                .unwrap(),
        );
        assert_eq!(code, expected, "{arguments}: {errors}");
    }
    assert_eq!(desk.names(), ["far.rle"]);
}

/// The process is shown a made-up tree of cgroups, in which its parent's limit is the lowest, as
/// under Slurm.
#[test]
#[ignore = "needs unshare, and leave to make a mount namespace"]
fn the_default_limit_follows_a_nested_cgroup() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("tree/job/step")).unwrap();
    desk.write("tree/cgroup.controllers", "memory");
    for (group, most) in [("job", "104857600"), ("job/step", "max")] {
        for (name, text) in [("max", most), ("current", "0"), ("stat", "anon 0\n")] {
            desk.write(&format!("tree/{group}/memory.{name}"), text);
        }
    }
    desk.write("cgroup", "0::/job/step\n");
    desk.write(
        "mountinfo",
        format!(
            "30 20 0:26 / {} rw - cgroup2 cgroup2 rw\n",
            desk.path("tree").display()
        ),
    );
    let script = "for name in cgroup mountinfo; do mount --bind $name /proc/$$/$name; done; exec \"$0\" soup 99999x99999";
    let mut command = Command::new("unshare");
    command
        .args([
            "--map-root-user",
            "--mount",
            "sh",
            "-ec",
            script,
            env!("CARGO_BIN_EXE_gol"),
        ])
        .current_dir(desk.path(""));
    let (code, _, errors) = outcome(command.stdout(Stdio::null()).output().unwrap());
    assert!(
        code == 3 && errors.contains("the limit is 50 MiB"),
        "{errors}"
    );
}

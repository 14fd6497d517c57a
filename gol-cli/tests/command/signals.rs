//! Ctrl-C, hang-ups, and readers that go away or stop reading.
//!
//! Nothing here is timed. Each command would run for hours or wait for ever, so ending at all is
//! the proof.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use crate::{Desk, await_that, exit_code, outcome, signal};

const ENDLESS: &str = "run gosper-gun --backend tile -g 1e15 --every 1e14";

/// Starts a command, and waits for its first line. For `--every`, that comes once the run has
/// begun.
fn started(mut command: Command) -> Child {
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    child
}

#[track_caller]
fn assert_is_a_generation_of(desk: &Desk, pattern: &str, file: &str) {
    let reached = desk.json(&format!("info {file}"));
    desk.text(&format!(
        "run {pattern} -g {} -o again.mc",
        reached["generation"].as_str().unwrap()
    ));
    assert_eq!(desk.read(file), desk.read("again.mc"));
}

#[test]
fn an_interrupted_run_saves_a_whole_generation() {
    for name in ["INT", "TERM", "HUP", "XCPU", "USR1"] {
        let desk = Desk::new();
        let child = started(desk.command(&format!("{ENDLESS} -o reached.mc")));
        // This test may itself have been started under `nohup`.
        signal(
            &child,
            if name == "HUP" && hang_ups_are_ignored() {
                "TERM"
            } else {
                name
            },
        );
        assert_eq!(exit_code(child), Some(130), "{name}");
        assert_is_a_generation_of(&desk, "gosper-gun", "reached.mc");
    }
}

fn hang_ups_are_ignored() -> bool {
    !cfg!(target_os = "linux")
        || Command::new("sh")
            .args(["-c", "kill -HUP $$"])
            .status()
            .unwrap()
            .success()
}

#[test]
fn under_nohup_a_hang_up_does_not_stop_the_run() {
    let desk = Desk::new();
    // The rows fill the pipe, so the run cannot end before the signal comes.
    let mut child =
        started(desk.in_shell("trap '' HUP", "run blinker -g 30000 --every 1 -o end.mc"));
    signal(&child, "HUP");
    child
        .stdout
        .take()
        .unwrap()
        .read_to_end(&mut Vec::new())
        .unwrap();
    assert_eq!(
        (exit_code(child), &desk.json("info end.mc")["generation"]),
        (Some(0), &"30000".into())
    );
}

#[test]
fn a_run_whose_reader_has_gone_finishes_and_is_saved() {
    let desk = Desk::new();
    let mut child = started(desk.command("run acorn -g 100000 --every 1 -o end.rle"));
    drop(child.stdout.take());
    assert_eq!(exit_code(child), Some(0));
    let end = desk.json("info end.rle");
    assert_eq!([&end["generation"], &end["population"]], ["100000", "633"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_whose_reader_has_stopped_is_interrupted_and_saved() {
    let desk = Desk::new();
    let child = started(desk.command("run blinker -g 1e15 --every 1 -o reached.mc"));
    await_that(|| is_waiting(&child));
    signal(&child, "INT");
    assert_eq!(exit_code(child), Some(130));
    assert_is_a_generation_of(&desk, "blinker", "reached.mc");
}

/// Whether its main thread stays asleep.
#[cfg(target_os = "linux")]
fn is_waiting(child: &Child) -> bool {
    (0..20).all(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        std::fs::read_to_string(format!("/proc/{}/stat", child.id()))
            .unwrap()
            .contains(") S ")
    })
}

#[test]
#[cfg(target_os = "linux")]
fn one_signal_ends_a_wait_on_a_pipe() {
    let desk = Desk::new();
    assert!(
        Command::new("mkfifo")
            .arg(desk.path("fifo.rle"))
            .status()
            .unwrap()
            .success()
    );
    let commands = [
        "soup 2000x2000",
        "convert glider fifo.rle",
        "run glider -o fifo.rle",
        "info fifo.rle",
        "census --soups 2 -o fifo.rle",
    ];
    for (arguments, name) in commands
        .into_iter()
        .flat_map(|arguments| [(arguments, "INT"), (arguments, "TERM")])
    {
        let child = desk
            .command(arguments)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        await_that(|| is_waiting(&child));
        signal(&child, name);
        assert_eq!(exit_code(child), Some(130), "{arguments}, {name}");
    }
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn ctrl_c_abandons_a_long_save_and_leaves_the_old_file_alone() {
    let drawing = "render gosper-gun --region 0,0,16000,16000 --max-size 16384";
    for (arguments, name) in [
        ("run gosper-gun -g 1e9", "old.rle.gz"),
        (drawing, "old.png"),
        (drawing, "old.gif"),
    ] {
        let desk = Desk::new();
        desk.write(name, "old");
        let child = desk
            .command(&format!("{arguments} -o {name}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        await_that(|| desk.is_saving());
        signal(&child, "INT");
        assert_eq!(
            (exit_code(child), desk.names(), desk.read(name)),
            (Some(130), vec![name.into()], "old".into())
        );
    }
}

#[test]
fn a_save_that_goes_on_says_so_and_a_second_signal_ends_it() {
    let desk = Desk::new();
    desk.write("old.rle.gz", "old");
    let mut child = started(desk.command("run gosper-gun -g 1e9 -o old.rle.gz"));
    await_that(|| desk.is_saving());
    signal(&child, "TERM");
    let mut answer = String::new();
    BufReader::new(child.stderr.as_mut().unwrap())
        .read_line(&mut answer)
        .unwrap();
    assert!(answer.contains("Ctrl-C again"), "{answer}");
    signal(&child, "TERM");
    assert_eq!(
        (
            exit_code(child),
            desk.names().len(),
            desk.read("old.rle.gz")
        ),
        (Some(130), 1, "old".into())
    );
}

/// Only then does a shell stop its loop.
#[test]
fn after_ctrl_c_it_saves_and_dies_of_that_signal() {
    use std::os::unix::process::ExitStatusExt;
    let desk = Desk::new();
    let mut child = started(desk.command(&format!("{ENDLESS} -o reached.mc")));
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_is_a_generation_of(&desk, "gosper-gun", "reached.mc");
}

#[test]
fn an_interrupted_run_goes_beside_an_earlier_result() {
    let desk = Desk::new();
    desk.write("result.mc", "finished");
    let child = started(desk.command(&format!("{ENDLESS} -o result.mc")));
    signal(&child, "TERM");
    let errors = outcome(child.wait_with_output().unwrap()).2;
    assert!(
        desk.read("result.mc") == "finished" && errors.contains("result-partial.mc"),
        "{errors}"
    );
    assert_is_a_generation_of(&desk, "gosper-gun", "result-partial.mc");
}

#[test]
fn a_slurm_task_takes_its_whole_node_and_queues_itself_again_at_the_time_limit() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let gol = format!(
        "echo \"$@\" >arguments; exec {} \"$@\"",
        env!("CARGO_BIN_EXE_gol")
    );
    for (name, script) in [("scontrol", "echo \"$@\" >asked"), ("gol", &gol)] {
        // A file that this process wrote may still be open in another test's child, and then could
        // not be run.
        desk.write("script", format!("#!/bin/sh\n{script}\n"));
        assert!(
            Command::new("cp")
                .args([desk.path("script"), desk.path(name)])
                .status()
                .unwrap()
                .success()
        );
        std::fs::set_permissions(desk.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tools/cluster/census.sbatch"
    );
    let directives = std::fs::read_to_string(script).unwrap();
    assert!(
        directives.contains("#SBATCH --open-mode=append")
            && directives.contains("#SBATCH --signal=B:USR1@")
    );
    // A shard with soups in it makes the command say when it has started.
    desk.text("census --shard 1/2 --soups 4 --seed 0 -o shard-1.json");
    let mut task = Command::new("bash");
    task.args([script, "2", "1e15", "0", "."])
        .current_dir(desk.path(""))
        .env_remove("SLURM_CPUS_PER_TASK")
        .env_remove("GOL");
    task.env(
        "PATH",
        format!(
            "{}:{}",
            desk.path("").display(),
            std::env::var("PATH").unwrap()
        ),
    );
    task.envs([
        ("SLURM_ARRAY_TASK_ID", "1"),
        ("SLURM_ARRAY_JOB_ID", "77"),
        ("SLURM_CPUS_ON_NODE", "3"),
    ]);
    let mut child = task
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stderr.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    signal(&child, "USR1");
    assert_eq!(
        (exit_code(child), desk.read("asked")),
        (Some(0), "requeue 77_1\n".into())
    );
    assert!(desk.read("arguments").contains("--threads 3"));
}

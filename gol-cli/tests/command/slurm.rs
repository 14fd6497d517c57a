//! Tests of `tools/cluster/census.sbatch`, the script that runs a census on a cluster under the job
//! scheduler Slurm. The tests imitate Slurm, and do not need it.
//!
//! A *census* counts the objects that many random patterns, or *soups*, leave behind. Each task of
//! the job runs one *shard*, or share, of the soups. The script's arguments are
//! `SHARDS SOUPS SERIES FOLDER [FLAG...]`, where `SERIES` says where the soups come from.

use std::process::Stdio;
use std::{env, fs};

use serde_json::Value;

use crate::support::{
    GOL, TestFolder, parse_json, run_to_end, send_signal, wait_for_exit_code, wait_for_line,
};

const SCRIPT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../tools/cluster/census.sbatch"
);

/// Runs the script as the task for shard 1, with 2 shards and 4 soups, and returns what it saves.
#[track_caller]
fn run_task(series: &str, flags: &str) -> Value {
    let folder = TestFolder::new();
    folder.write("soups.rle", "3o!\n2o$o!\n");
    let mut task = folder.program("bash");
    task.args([SCRIPT, "2", "4", series, "shards"])
        .args(flags.split_whitespace())
        .env("SLURM_ARRAY_TASK_ID", "1")
        .env("GOL", GOL);
    run_to_end(&mut task).assert_succeeded();
    parse_json(&folder.read("shards/shard-1.json"))
}

#[test]
fn a_slurm_task_takes_every_kind_of_soup() {
    let from_seed = run_task("7", "--rule B36/S23");
    assert_eq!(from_seed["seed"], "7");

    let from_root = run_task("--root=k_test", "--symmetry D4_+1");
    assert_eq!(from_root["symmetry"], "D4_+1");

    let from_file = run_task("--stdin=soups.rle", "");
    // The file has two soups, and each shard gets one.
    assert_eq!(from_file["soups"], "1");
}

#[test]
fn the_script_asks_slurm_to_keep_its_log_and_to_signal_before_the_time_limit() {
    let script = fs::read_to_string(SCRIPT).unwrap();
    assert!(script.contains("#SBATCH --open-mode=append"));
    assert!(script.contains("#SBATCH --signal=B:USR1@"));
}

/// Puts an executable shell script in the folder.
fn write_executable(folder: &TestFolder, name: &str, script: &str) {
    // A file cannot be run while any process has it open for writing. If this process opened the
    // executable, another test's child might inherit it and keep it open. So `cp` writes it
    // instead.
    folder.write("script", format!("#!/bin/sh\n{script}\n"));
    run_to_end(folder.program("cp").args(["script", name])).assert_succeeded();
    folder.set_permissions(name, 0o755);
}

#[test]
fn a_slurm_task_takes_its_whole_node_and_queues_itself_again_at_the_time_limit() {
    let folder = TestFolder::new();
    // These stand-ins record their arguments. `scontrol` is Slurm's command for managing jobs.
    write_executable(&folder, "scontrol", r#"echo "$@" >scontrol-arguments"#);
    let recording_gol = format!(r#"echo "$@" >gol-arguments; exec {GOL} "$@""#);
    write_executable(&folder, "gol", &recording_gol);
    let path = format!("{}:{}", folder.root().display(), env::var("PATH").unwrap());

    // Save a shard first. `gol` then prints a line on resuming it, which shows that it has started.
    folder.run("census --shard 1/2 --soups 4 --seed 0 -o shard-1.json");
    let endless_soups = "1e15";
    let mut task = folder.program("bash");
    task.args([SCRIPT, "2", endless_soups, "0", "."])
        .env_remove("SLURM_CPUS_PER_TASK")
        .env_remove("GOL")
        .env("PATH", path)
        .env("SLURM_ARRAY_TASK_ID", "1")
        .env("SLURM_ARRAY_JOB_ID", "77")
        .env("SLURM_CPUS_ON_NODE", "3")
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut child = task.spawn().unwrap();
    wait_for_line(child.stderr.as_mut().unwrap());

    // Slurm sends this signal shortly before the time limit.
    send_signal(&child, "USR1");
    assert_eq!(wait_for_exit_code(child), 0);
    assert_eq!(folder.read("scontrol-arguments"), "requeue 77_1\n");
    assert!(folder.read("gol-arguments").contains("--threads 3"));
}

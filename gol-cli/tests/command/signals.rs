//! Tests of how `gol` responds to signals, and to a pipe whose reader goes away or stops reading.
//!
//! No test here measures time. Each command would otherwise run for hours or wait for ever, so the
//! fact that it ends shows that it responded.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
#[cfg(target_os = "linux")]
use std::{fs, thread, time::Duration};

use crate::support::{
    EXIT_INTERRUPTED, TestFolder, send_signal, wait_for_exit_code, wait_for_line, wait_until,
};

/// The `tile` backend works out every generation, so this run never finishes in practice.
const ENDLESS_RUN: &str = "run gosper-gun --backend tile -g 1e15 --every 1e14";

/// Starts a command, and waits for its first line of output. With `--every`, that line shows that
/// the run has begun.
fn start_and_wait_for_output(mut command: Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    wait_for_line(child.stdout.as_mut().unwrap());
    child
}

fn start_endless_run(folder: &TestFolder, output_file: &str) -> Child {
    start_and_wait_for_output(folder.command(&format!("{ENDLESS_RUN} -o {output_file}")))
}

/// Runs `pattern` again to the generation that `file` records, and checks that the files are equal.
#[track_caller]
fn assert_is_a_generation_of(folder: &TestFolder, pattern: &str, file: &str) {
    let generation = folder.generation_in(file);
    folder.run(&format!("run {pattern} -g {generation} -o again.mc"));
    assert_eq!(folder.read(file), folder.read("again.mc"));
}

/// Whether `gol` is sure to respond to SIGHUP. It would not if these tests were started under
/// `nohup`. To find out, a shell sends that signal to itself.
fn can_test_hang_ups() -> bool {
    // SIGHUP is tested only on Linux. On other systems `gol` detects `nohup` in another way.
    if !cfg!(target_os = "linux") {
        return false;
    }
    let hang_up_itself = ["-c", "kill -HUP $$"];
    let status = Command::new("sh").args(hang_up_itself).status().unwrap();
    let shell_survived = status.success();
    !shell_survived
}

/// Whether a process is waiting for something: its main thread is asleep at each of 20 samples.
#[cfg(target_os = "linux")]
fn is_blocked(child: &Child) -> bool {
    for _ in 0..20 {
        thread::sleep(Duration::from_millis(5));
        // The line has the form `pid (name) state ...`, where the state S means asleep.
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        if !stat.contains(") S ") {
            return false;
        }
    }
    true
}

#[test]
fn an_interrupted_run_saves_a_whole_generation() {
    let mut signals = vec!["INT", "TERM", "XCPU", "USR1"];
    if can_test_hang_ups() {
        signals.push("HUP");
    }
    for signal in signals {
        let folder = TestFolder::new();
        let child = start_endless_run(&folder, "reached.mc");
        send_signal(&child, signal);
        assert_eq!(wait_for_exit_code(child), EXIT_INTERRUPTED, "{signal}");
        assert_is_a_generation_of(&folder, "gosper-gun", "reached.mc");
    }
}

#[test]
fn under_nohup_a_hang_up_does_not_stop_the_run() {
    let folder = TestFolder::new();
    let ignore_hang_ups = "trap '' HUP";
    // The output fills the pipe, so the run cannot end before the signal comes.
    let arguments = "run blinker -g 30000 --every 1 -o end.mc";
    let command = folder.command_with_shell_setup(ignore_hang_ups, arguments);
    let mut child = start_and_wait_for_output(command);
    send_signal(&child, "HUP");
    let mut stdout = child.stdout.take().unwrap();
    stdout.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(wait_for_exit_code(child), 0);
    assert_eq!(folder.generation_in("end.mc"), 30_000);
}

#[test]
fn a_run_whose_output_pipe_is_closed_finishes_and_is_saved() {
    let folder = TestFolder::new();
    let command = folder.command("run acorn -g 100000 --every 1 -o end.rle");
    let mut child = start_and_wait_for_output(command);
    drop(child.stdout.take());
    assert_eq!(wait_for_exit_code(child), 0);
    let saved = folder.run_json("info end.rle");
    assert_eq!(saved["generation"], "100000");
    // The acorn settles with 633 cells.
    assert_eq!(saved["population"], "633");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_whose_output_pipe_is_full_can_be_interrupted_and_is_saved() {
    let folder = TestFolder::new();
    let command = folder.command("run blinker -g 1e15 --every 1 -o reached.mc");
    let child = start_and_wait_for_output(command);
    wait_until(|| is_blocked(&child));
    send_signal(&child, "INT");
    assert_eq!(wait_for_exit_code(child), EXIT_INTERRUPTED);
    assert_is_a_generation_of(&folder, "blinker", "reached.mc");
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_blocked_on_a_pipe_ends_at_the_first_signal() {
    let folder = TestFolder::new();
    let status = folder.program("mkfifo").arg("fifo.rle").status().unwrap();
    assert!(status.success());
    // Nothing reads standard output, and nothing opens the other end of the FIFO.
    for arguments in [
        "soup 2000x2000",
        "convert glider fifo.rle",
        "run glider -o fifo.rle",
        "info fifo.rle",
        "census --soups 2 -o fifo.rle",
    ] {
        for signal in ["INT", "TERM"] {
            let child = folder
                .command(arguments)
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            wait_until(|| is_blocked(&child));
            send_signal(&child, signal);
            let code = wait_for_exit_code(child);
            assert_eq!(code, EXIT_INTERRUPTED, "{arguments}, {signal}");
        }
    }
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn ctrl_c_abandons_a_long_save_and_leaves_the_old_file_alone() {
    let huge_picture = "render gosper-gun --region 0,0,16000,16000 --max-size 16384";
    for (arguments, file) in [
        ("run gosper-gun -g 1e9", "old.rle.gz"),
        (huge_picture, "old.png"),
        (huge_picture, "old.gif"),
    ] {
        let folder = TestFolder::new();
        folder.write(file, "old");
        let mut command = folder.command(&format!("{arguments} -o {file}"));
        let child = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| folder.is_saving());
        send_signal(&child, "INT");
        assert_eq!(wait_for_exit_code(child), EXIT_INTERRUPTED);
        assert_eq!(folder.file_names(), [file]);
        assert_eq!(folder.read(file), "old");
    }
}

#[test]
fn sigterm_lets_a_save_continue_with_a_message_and_a_second_signal_ends_it() {
    let folder = TestFolder::new();
    folder.write("old.rle.gz", "old");
    // The run is quick, but writing its 33 million gliders as RLE is slow.
    let command = folder.command("run gosper-gun -g 1e9 -o old.rle.gz");
    let mut child = start_and_wait_for_output(command);
    wait_until(|| folder.is_saving());

    send_signal(&child, "TERM");
    let message = wait_for_line(child.stderr.as_mut().unwrap());
    assert!(message.contains("Ctrl-C again"), "{message}");

    send_signal(&child, "TERM");
    assert_eq!(wait_for_exit_code(child), EXIT_INTERRUPTED);
    assert_eq!(folder.file_names().len(), 1);
    assert_eq!(folder.read("old.rle.gz"), "old");
}

/// After Ctrl-C, a shell leaves a loop only if the running command died of SIGINT. Exiting with an
/// error code would let the loop go on.
#[test]
fn after_ctrl_c_a_run_saves_and_then_dies_of_sigint() {
    const SIGINT: i32 = 2;
    let folder = TestFolder::new();
    let mut child = start_endless_run(&folder, "reached.mc");
    send_signal(&child, "INT");
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    assert_is_a_generation_of(&folder, "gosper-gun", "reached.mc");
}

#[test]
fn an_interrupted_run_is_saved_beside_an_earlier_result() {
    let folder = TestFolder::new();
    folder.write("result.mc", "finished");
    let child = start_endless_run(&folder, "result.mc");
    send_signal(&child, "TERM");
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains("result-partial.mc"), "{stderr}");
    assert_eq!(folder.read("result.mc"), "finished");
    assert_is_a_generation_of(&folder, "gosper-gun", "result-partial.mc");
}

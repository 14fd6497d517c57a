//! Ctrl-C.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::Desk;

#[test]
fn an_interrupted_run_saves_a_whole_generation() {
    let desk = Desk::new();
    let endless = "run gosper-gun --backend tile -g 1e15 --every 1e14 -o reached.mc";
    let mut child = desk.command(endless).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The heading comes once the run has begun.
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    output.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    let reached = desk.json("info reached.mc");
    desk.text(&format!("run gosper-gun -g {} -o again.mc", reached["generation"].as_str().unwrap()));
    assert_eq!(desk.read("reached.mc"), desk.read("again.mc"));
}

//! `--to`, `--until`, `--checkpoint` and `--numbered`, and many patterns at once.

use serde_json::{Value, json};

use crate::Desk;

#[test]
fn until_stops_where_the_published_histories_say() {
    let desk = Desk::new();
    for (arguments, generation, stopped) in [
        ("diehard --until dies", "130", true),
        ("diehard --until dies -g 129", "129", false),
        ("diehard --until repeats --to 1e9", "131", true),
        ("pentadecathlon --until repeats", "15", true),
        ("lwss --until repeats", "4", true),
        // Its greatest population is 319, at generation 821.
        ("r-pentomino --until population>318", "821", true),
        ("r-pentomino --until population>319 -g 2000", "2000", false),
        ("r-pentomino --until population<6", "0", true),
    ] {
        let run = desk.json(&format!("run {arguments}"));
        assert_eq!(
            (&run["generation"], &run["stopped"]),
            (&json!(generation), &json!(stopped)),
            "{arguments}"
        );
    }
    assert_eq!(
        desk.text("run diehard --until dies --every 100"),
        "generation,population\n0,7\n100,23\n130,0\n"
    );
}

#[test]
fn to_goes_on_from_a_saved_file_and_never_back() {
    let desk = Desk::new();
    desk.text("run acorn --to 3000 -o acorn.rle");
    assert_eq!(desk.json("run acorn.rle --to 5206")["population"], "633");
    assert_eq!(desk.json("run acorn.rle --to 3000")["generation"], "3000");
    let (code, _, errors) = desk.run("run acorn.rle --to 2999");
    assert!(
        code == 1
            && errors.contains("acorn.rle: it is at generation 3000, which is past --to 2999"),
        "{errors}"
    );
}

#[test]
fn each_generation_of_every_has_a_numbered_file() {
    let desk = Desk::new();
    desk.text("run glider -g 100 --every 40 --numbered -o at.0.rle.gz");
    for (name, generation) in [
        ("at.0-000", "0"),
        ("at.0-040", "40"),
        ("at.0-080", "80"),
        ("at.0-100", "100"),
        ("at.0", "100"),
    ] {
        assert_eq!(
            desk.json(&format!("info {name}.rle.gz"))["generation"],
            generation
        );
    }
}

#[test]
#[cfg(unix)]
fn a_killed_run_goes_on_from_its_checkpoint_to_the_same_cells() {
    let desk = Desk::new();
    desk.text("soup 200x200 -o soup.rle");
    for (until, saved) in [("", "saved.rle"), ("--until population<9", "saved.mc")] {
        let flags = format!("--rule B34/S34:T200,200 --checkpoint 0.02 {until} -o {saved}");
        let mut endless = desk
            .command(&format!("run soup.rle --to 1e15 {flags}"))
            .spawn()
            .unwrap();
        crate::await_that(|| desk.path(saved).exists());
        endless.kill().unwrap();
        endless.wait().unwrap();
        let reached: u64 = desk.json(&format!("info {saved}"))["generation"]
            .as_str()
            .unwrap()
            .parse()
            .unwrap();
        let end = reached + 5001;
        desk.text(&format!("run {saved} --to {end} {flags}"));
        desk.text(&format!(
            "run soup.rle --to {end} --rule B34/S34:T200,200 -o straight-{saved}"
        ));
        assert!(reached > 0 && desk.read(saved) == desk.read(&format!("straight-{saved}")));
    }
}

#[test]
fn checkpoints_do_not_move_the_generation_that_a_run_stops_at() {
    let desk = Desk::new();
    desk.text("soup 90x90 --seed 3 -o soup.rle");
    let command = "run soup.rle --rule B3/S23:T90,90 --until repeats -o end.rle";
    let straight = desk.json(command)["generation"].clone();
    let cells = desk.read("end.rle");
    assert_eq!(
        (
            &desk.json(&format!("{command} --checkpoint 0.00001"))["generation"],
            desk.read("end.rle")
        ),
        (&straight, cells)
    );
}

#[test]
fn a_run_that_meets_a_limit_is_not_saved_past_its_first_repeat() {
    let desk = Desk::new();
    desk.text("soup 1024x1024 --seed 1 -o soup.rle");
    let flags = "--rule B3/S23:T1024,1024 --until repeats";
    assert_eq!(
        desk.run(&format!("run soup.rle {flags} --memory 1M -o saved.rle"))
            .0,
        3
    );
    let ends = ["soup", "saved"]
        .map(|start| desk.json(&format!("run {start}.rle {flags}"))["generation"].clone());
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn checkpoints_that_outgrow_their_format_go_on_as_macrocell() {
    let desk = Desk::new();
    desk.text("run gosper-gun -g 1e15 -o far.mc");
    let (code, _, errors) = desk.run("run far.mc -g 100 --checkpoint 1e-9 -o far.rle");
    assert!(
        code == 3 && errors.matches("checkpoints go to far.rle.mc").count() == 1,
        "{errors}"
    );
    assert_ne!(
        desk.json("info far.rle.mc")["generation"],
        desk.json("info far.mc")["generation"]
    );
}

#[test]
fn many_patterns_are_answered_in_order_and_one_failure_stops_no_other() {
    let desk = Desk::new();
    desk.write("bad.rle", "x = 3, y = 1\n3?!");
    for (command, field, values) in [
        ("run -g 130", "population", ["0", "178", "4"]),
        ("info", "population", ["7", "5", "4"]),
        ("identify", "kind", ["dies", "settles", "still-life"]),
    ] {
        let (code, text, errors) = desk.run(&format!(
            "{command} diehard bad.rle r-pentomino block --json --threads 3"
        ));
        let mut lines = Vec::from_iter(
            text.lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap()),
        );
        assert_eq!(
            Vec::from_iter(lines.iter().map(|line| &line["file"])),
            ["diehard", "bad.rle", "r-pentomino", "block"]
        );
        assert!(
            lines.remove(1)["error"]
                .as_str()
                .unwrap()
                .contains("column 2")
        );
        assert_eq!(
            Vec::from_iter(lines.iter().map(|line| &line[field])),
            values
        );
        assert!(code == 1 && errors.contains("1 of 4"), "{errors}");
    }
    assert!(
        desk.text("info block glider")
            .contains("B3/S23\n\nfile        glider\n")
    );
}

#[test]
fn a_pattern_that_needs_all_the_memory_gets_it() {
    let desk = Desk::new();
    desk.text("soup 3000x3000 -o soup.mc");
    let least = (1..64)
        .find(|size| desk.run(&format!("info soup.mc --memory {size}M")).0 == 0)
        .unwrap();
    assert_eq!(
        desk.text(&format!(
            "info soup.mc block soup.mc --memory {least}M --threads 3 --json"
        ))
        .lines()
        .count(),
        3
    );
}

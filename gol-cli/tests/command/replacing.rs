//! Which files may be replaced: a partial or earlier result never replaces a better one.

use crate::{Desk, await_that};

fn generation_in(desk: &Desk, file: &str) -> u64 {
    desk.json(&format!("info {file}"))["generation"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap()
}

/// Kills a run as soon as its file changes.
fn kill_at_next_save(desk: &Desk, arguments: &str, file: &str) {
    let contents = || std::fs::read(desk.path(file)).unwrap_or_default();
    let before = contents();
    let mut child = desk
        .command(arguments)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    await_that(|| contents() != before);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_command_that_is_typed_again_goes_on_from_its_checkpoint() {
    let desk = Desk::new();
    desk.text("soup 200x200 -o soup.rle");
    let run = "run soup.rle --rule B34/S34:T200,200 -o r.mc";
    kill_at_next_save(&desk, &format!("{run} --to 1e12 --checkpoint 0.3"), "r.mc");
    let first = generation_in(&desk, "r.mc");
    kill_at_next_save(
        &desk,
        &format!("{run} --to 1e12 --checkpoint 0.001"),
        "r.mc",
    );
    let second = generation_in(&desk, "r.mc");
    assert!(second > first, "{first}, and then {second}");

    let checkpoint = desk.read("r.mc");
    for (flags, cause) in [
        ("--to 1 --checkpoint 1", "past the end"),
        ("--until dies --checkpoint 1", "another"),
    ] {
        let (code, _, errors) = desk.run(&format!("{run} {flags}"));
        assert!(
            code == 1 && errors.contains(cause) && desk.read("r.mc") == checkpoint,
            "{flags}: {errors}"
        );
    }

    let end = second + 101;
    let notes = desk.run(&format!("{run} --to {end} --checkpoint 1")).2;
    desk.text(&format!(
        "run soup.rle --rule B34/S34:T200,200 --to {end} -o straight.mc"
    ));
    assert!(
        notes.contains("r.mc") && desk.read("r.mc") == desk.read("straight.mc"),
        "{notes}"
    );
}

#[test]
fn a_run_that_fails_goes_beside_an_earlier_result() {
    let desk = Desk::new();
    desk.text("run acorn -g 10 -o result.mc");
    for name in ["result-partial.mc", "result-partial-2.mc"] {
        let (code, _, errors) =
            desk.run("run acorn --rule B2/S -g 1e6 --memory 1M --backend tile -o result.mc");
        assert!(code == 3 && errors.contains(name), "{errors}");
        assert!(generation_in(&desk, name) > 10 && generation_in(&desk, "result.mc") == 10);
    }
}

#[test]
fn a_source_that_was_not_read_whole_is_not_replaced() {
    let desk = Desk::new();
    let two = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n";
    desk.write("two.rle", two);
    for arguments in [
        "convert two.rle two.rle",
        "run two.rle -o two.rle",
        "place two.rle glider@9,9 -o ./two.rle",
    ] {
        let (code, _, errors) = desk.run(arguments);
        assert!(
            code == 1 && errors.contains("not all of it was read") && desk.read("two.rle") == two,
            "{errors}"
        );
    }
    desk.write("r-0.rle", two);
    assert_eq!(
        (
            desk.run("run r-0.rle --every 1 --numbered -o r.rle").0,
            desk.read("r-0.rle")
        ),
        (1, two.into())
    );
    if cfg!(target_os = "linux") {
        let input = std::fs::File::open(desk.path("two.rle")).unwrap();
        let status = desk
            .command("convert - two.rle")
            .stdin(input)
            .output()
            .unwrap()
            .status;
        assert_eq!((status.code(), desk.read("two.rle")), (Some(1), two.into()));
    }
}

#[test]
fn a_merge_replaces_only_a_census_whose_soups_it_has() {
    let desk = Desk::new();
    desk.text("census --soups 6 --shard 0/2 -o s0.json");
    desk.text("census --soups 6 --shard 1/2 -o s1.json");
    desk.text("census --soups 6 --seed 1 -o other.json");
    desk.write("notes.json", "{}");
    for (target, sources) in [
        ("s0.json", "s1.json"),
        ("other.json", "s0.json s1.json"),
        ("notes.json", "s0.json"),
    ] {
        let before = desk.read(target);
        let (code, _, errors) = desk.run(&format!("merge -o {target} {sources}"));
        assert!(
            code == 1 && errors.contains("not replaced") && desk.read(target) == before,
            "{errors}"
        );
    }
    desk.text("merge s0.json s1.json -o s0.json");
    assert_eq!(desk.json("merge s0.json")["soups"], "6");
}

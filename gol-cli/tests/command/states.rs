//! Each command, under rules of many states and of long range.

use serde_json::json;

use crate::{Desk, outcome};

/// An electron on a loop of eight cells.
const LOOP: &str = "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!";
/// It moves a cell of state 2 to the right.
const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,2,0,2\n2,0,0,0\n";

#[test]
fn run_and_info_count_each_state() {
    let desk = Desk::new();
    desk.write("loop.rle", LOOP);
    let report = desk.json("run loop.rle -g 1e30 -o later.mc");
    assert_eq!(
        (&report["population"], &report["states"]),
        (&json!("8"), &json!({ "1": "1", "2": "1", "3": "6" }))
    );
    assert_eq!(desk.json("info later.mc")["states"], report["states"]);
    assert!(
        desk.text("convert later.mc -")
            .ends_with(&format!("{LOOP}\n"))
    );
    assert_eq!(
        desk.json("info glider --rule WireWorld")["states"],
        json!({ "1": "5" })
    );
    assert_eq!(desk.json("info glider").get("states"), None);
}

#[test]
fn a_history_pattern_keeps_its_markings_unless_its_objects_are_looked_for() {
    let desk = Desk::new();
    desk.write("blinker.rle", "x = 5, y = 1, rule = LifeHistory\n3A.D!");
    assert_eq!(
        desk.json("run blinker.rle")["states"],
        json!({ "1": "3", "2": "2", "4": "1" })
    );
    assert_eq!(
        desk.json("info blinker.rle")["states"],
        json!({ "1": "3", "4": "1" })
    );
    for arguments in ["convert blinker.rle -", "place blinker.rle -o -"] {
        assert_eq!(
            desk.run(arguments),
            (
                0,
                "x = 5, y = 1, rule = LifeHistory\n3A.D!\n".into(),
                String::new()
            )
        );
    }
    desk.text("render blinker.rle -o all.svg");
    assert!(
        ["#303030", "#00ff00", "#ff0000"]
            .iter()
            .all(|colour| desk.read("all.svg").contains(colour))
    );

    let alive = desk.json("run blinker.rle --alive-cells --backend tile");
    assert_eq!([&alive["rule"], &alive["population"]], ["B3/S23", "3"]);
    assert_eq!(desk.json("identify blinker.rle")["apgcode"], "xp2_7");
    assert_eq!(desk.json("find blinker blinker.rle")["count"], "1");
}

#[test]
fn markings_neither_cover_alive_cells_nor_keep_a_pattern_alive() {
    let desk = Desk::new();
    desk.write("marks.rle", "x = 3, y = 1, rule = LifeHistory\nBDC!");
    assert!(
        desk.text("place blinker marks.rle -o -")
            .ends_with("\n2AC!\n")
    );
    assert_eq!(
        desk.json("run diehard --rule LifeHistory --until dies")["generation"],
        "130"
    );
}

#[test]
fn an_edited_rule_file_is_told_of_and_is_taken_when_it_is_named() {
    let desk = Desk::new();
    desk.write("Drift.rule", DRIFT);
    desk.text("convert B! --rule Drift --rules . drift.mc");
    assert_eq!(desk.run("run drift.mc").2, "");
    desk.write("Drift.rule", DRIFT.replace("0,2,0,2", "0,0,2,2"));
    assert!(
        desk.run("run drift.mc")
            .2
            .contains("Drift.rule was not used")
    );
    assert_eq!(desk.json("run drift.mc")["bounds"]["x"], "1");
    desk.text("run drift.mc --rule Drift --rules . -o drift.mc");
    assert_eq!(desk.json("info drift.mc")["bounds"]["x"], "-1");
}

/// A cell beside a wall dies, and none is born there.
#[test]
fn walls_act_in_every_command() {
    let desk = Desk::new();
    desk.write("walled.rle", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    assert_eq!(
        desk.json("run walled.rle -g 2")["states"],
        json!({ "2": "4", "6": "1" })
    );
    assert_ne!(desk.json("identify walled.rle")["kind"], "still-life");
}

#[test]
fn a_rule_file_is_kept_in_a_checkpoint_and_when_a_file_is_run_in_place() {
    let desk = Desk::new();
    desk.write(
        "drift.rle",
        format!("x = 1, y = 1, rule = Drift\nB!\n{DRIFT}"),
    );
    desk.text("run drift.rle -g 5 --checkpoint 600 -o drift.mc");
    desk.text("run drift.mc -g 5 -o drift.mc");
    assert_eq!(desk.json("run drift.mc -g 5")["bounds"]["x"], "15");
}

/// It takes the place of HighLife, and changes nothing.
#[test]
fn every_command_obeys_a_rule_file_in_a_folder_that_is_named() {
    let desk = Desk::new();
    desk.write(
        "HighLife.rule",
        "@RULE HighLife\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n",
    );
    assert_eq!(
        desk.json("identify blinker --rule HighLife --rules .")["kind"],
        "still-life"
    );
    assert_eq!(
        desk.json("identify blinker --rule HighLife")["kind"],
        "oscillator"
    );
    let census = desk
        .run_on("census --stdin --rule HighLife --rules . --json", "3o!")
        .1;
    assert!(census.contains("\"rule\":\"B/S012345678\""), "{census}");
}

#[test]
fn larger_than_life_with_b0_is_the_life_like_rule_that_it_spells() {
    for rule in ["R1,C2,S2-3,8,B0,3:T8,8", "B03/S238:T8,8"] {
        assert_eq!(
            Desk::new().json(&format!("run 3o! --rule {rule} -g 2"))["population"],
            "24",
            "{rule}"
        );
    }
}

#[test]
fn rule_files_are_found_by_flag_and_by_variable() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/Drift.rule", DRIFT);
    desk.write("dot.rle", "x = 1, y = 1, rule = Drift\nB!");
    assert_eq!(
        desk.json("run dot.rle -g 1e20 --rules mine")["bounds"]["x"],
        "100000000000000000000"
    );
    assert_eq!(
        desk.json("info glider --rule Drift:T9,9 --rules mine")["rule"],
        "Drift:T9,9"
    );
    assert_eq!(
        outcome(
            desk.command("info dot.rle")
                .env("GOL_RULES", "mine")
                .output()
                .unwrap()
        )
        .0,
        0
    );
    let (code, _, error) = outcome(
        desk.command("info dot.rle")
            .env("GOL_RULES", "elsewhere")
            .output()
            .unwrap(),
    );
    assert!(
        code == 1 && error.contains("Drift.rule is not in") && error.contains("elsewhere"),
        "{error}"
    );
}

#[test]
fn identify_gives_period_and_speed() {
    let desk = Desk::new();
    desk.write("loop.rle", LOOP);
    desk.write("ship.rle", "x = 2, y = 2, rule = /2/3\nBA$BA!");
    desk.write(
        "late.rle",
        "x = 9, y = 3, rule = WireWorld\n.BAC3.AC$C3.C$.3C!",
    );
    desk.write("spark.rle", "x = 1, y = 1, rule = /2/5\nA!");
    for (file, kind, period, speed) in [
        ("loop.rle", "oscillator", "8", "stationary"),
        ("ship.rle", "spaceship", "1", "c orthogonal"),
        ("late.rle", "settles", "8", "stationary"),
    ] {
        let identity = desk.json(&format!("identify {file}"));
        assert_eq!(
            [&identity["kind"], &identity["period"], &identity["speed"]],
            [kind, period, speed]
        );
    }
    let dies =
        json!({ "kind": "dies", "lifespan": "4", "peak_population": "1", "peak_generation": "0" });
    assert_eq!(desk.json("identify spark.rle"), dies);
}

/// Only the states tell one generation of the loop from another, so a search for cycles must
/// compare them.
#[test]
fn cycles_on_a_torus_are_skipped_with_their_states() {
    let desk = Desk::new();
    desk.write(
        "loop.rle",
        "x = 77, y = 6, rule = WireWorld:T77,9\n.BAC$C3.C$.3C$$$BA75C!",
    );
    let cells = |generations: u64| {
        desk.text(&format!("run loop.rle -g {generations} -o -"))
            .split_once("x =")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(cells(616 * 1_000_000_000_000 + 5), cells(5));
    assert_ne!(cells(960), cells(0));
}

#[test]
fn what_cannot_be_done_is_refused_before_any_work() {
    let desk = Desk::new();
    desk.write("loop.rle", LOOP);
    for (arguments, cause) in [
        (
            "run acorn --rule /2/3 -g 1e15 -o out.cells",
            "holds only two states",
        ),
        (
            "run loop.rle --backend tile",
            "does not run many-state rules such as WireWorld",
        ),
        (
            "run acorn --rule 5,34,45,34,58 --backend hashlife",
            "does not run Larger than Life",
        ),
        (
            "run acorn --rule R2,C3,M0,S1..2,B0..3,NM",
            "needs a finite grid",
        ),
        ("run loop.rle --rules nowhere", "--rules takes a folder"),
        ("census --rule /2/3 -o out.json", "only rules of two states"),
        ("census --rule R1,C3,S2-3,B0,3", "fills it"),
        ("census --rule Nowhere", "Nowhere.rule is not in"),
    ] {
        let (code, _, error) = desk.run(arguments);
        assert!(code == 1 && error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn pictures_have_a_colour_for_each_state() {
    let desk = Desk::new();
    desk.write("row.rle", "x = 3, y = 1, rule = /2/201\nAsEwH!");
    desk.text("render row.rle --region 0,0,3,1 --cell-size 1 -o out.png");
    desk.text("render row.rle --region 0,0,3,1 --cell-size 1 --frames 2 -o out.gif");
    let open = |name| std::io::BufReader::new(std::fs::File::open(desk.path(name)).unwrap());
    let mut png = png::Decoder::new(open("out.png")).read_info().unwrap();
    let mut pixels = [0; 3];
    png.next_frame(&mut pixels).unwrap();
    let palette = png.info().palette.as_deref().unwrap().as_chunks::<3>().0;
    assert_eq!(
        pixels.map(|state| palette[usize::from(state)]),
        [[255, 0, 0], [255, 128, 0], [255, 255, 0]]
    );
    let frames = gif::DecodeOptions::new()
        .read_info(open("out.gif"))
        .unwrap()
        .into_iter();
    assert_eq!(
        Vec::from_iter(frames.map(|frame| frame.unwrap().buffer)),
        [[1, 101, 200].as_slice(), &[2, 102, 0]]
    );
}

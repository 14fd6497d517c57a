//! Tests of each command under rules that have more than two states, or distant neighbours.
//! `docs/rules.md` describes the rules. Those used most here are:
//!
//! - WireWorld, whose states 1, 2 and 3 are an electron's head, an electron's tail, and wire.
//! - LifeHistory, which is Life with *markings*. Odd states are alive. State 2 marks a cell that
//!   was once alive, state 4 is a marked dead cell, and state 6 is a *wall*.
//! - Generations rules, such as `/2/3`, in which a cell that dies goes through the higher states.
//!
//! In RLE, `.` is state 0, and `A`, `B`, `C` and so on are states 1, 2, 3 and so on.

use std::fs;
use std::io::BufReader;

use serde_json::json;

use crate::support::{EXIT_BAD_INPUT, TestFolder, run_to_end};

/// An electron on a loop of eight cells of wire.
const WIRE_LOOP: &str = "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!";

/// A rule file under which a cell of state 2 moves one place to the right in each generation. Each
/// line of numbers gives a cell's state, its left and right neighbours' states, and its next state.
const DRIFT_RULE: &str = "\
@RULE Drift
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
0,2,0,2
2,0,0,0
";

#[test]
fn run_and_info_count_each_state() {
    let folder = TestFolder::new();
    folder.write("loop.rle", WIRE_LOOP);
    let report = folder.run_json("run loop.rle -g 1e30 -o later.mc");
    assert_eq!(report["population"], "8");
    assert_eq!(report["states"], json!({ "1": "1", "2": "1", "3": "6" }));
    assert_eq!(folder.run_json("info later.mc")["states"], report["states"]);
    // The loop's period is 8, which divides 10^30. So the electron is back where it started.
    let later = folder.run("convert later.mc -");
    assert!(later.ends_with(&format!("{WIRE_LOOP}\n")));
}

#[test]
fn states_are_listed_only_if_the_rule_has_more_than_two() {
    let folder = TestFolder::new();
    let under_wireworld = folder.run_json("info glider --rule WireWorld");
    assert_eq!(under_wireworld["states"], json!({ "1": "5" }));
    let under_life = folder.run_json("info glider");
    assert_eq!(under_life.get("states"), None);
}

/// A blinker, and beside it a marked dead cell.
const MARKED_BLINKER: &str = "x = 5, y = 1, rule = LifeHistory\n3A.D!";

#[test]
fn a_history_pattern_keeps_its_markings() {
    let folder = TestFolder::new();
    folder.write("blinker.rle", MARKED_BLINKER);
    // The blinker turns, and the two cells that it leaves go to state 2.
    let after_one_step = folder.run_json("run blinker.rle");
    assert_eq!(
        after_one_step["states"],
        json!({ "1": "3", "2": "2", "4": "1" })
    );
    let info = folder.run_json("info blinker.rle");
    assert_eq!(info["states"], json!({ "1": "3", "4": "1" }));

    for arguments in ["convert blinker.rle -", "place blinker.rle -o -"] {
        let result = folder.try_run(arguments);
        result.assert_succeeded();
        assert_eq!(result.stdout, format!("{MARKED_BLINKER}\n"));
        assert_eq!(result.stderr, "");
    }

    folder.run("render blinker.rle -o all.svg");
    let svg = folder.read("all.svg");
    let colours_of_states_0_1_and_4 = ["#303030", "#00ff00", "#ff0000"];
    for colour in colours_of_states_0_1_and_4 {
        assert!(svg.contains(colour), "{colour}");
    }
}

#[test]
fn markings_are_ignored_where_only_the_alive_cells_are_wanted() {
    let folder = TestFolder::new();
    folder.write("blinker.rle", MARKED_BLINKER);
    let report = folder.run_json("run blinker.rle --alive-cells --backend tile");
    assert_eq!(report["rule"], "B3/S23");
    assert_eq!(report["population"], "3");
    let blinker_apgcode = "xp2_7";
    assert_eq!(
        folder.run_json("identify blinker.rle")["apgcode"],
        blinker_apgcode
    );
    assert_eq!(folder.run_json("find blinker blinker.rle")["count"], "1");
}

#[test]
fn a_dead_marking_does_not_cover_an_alive_cell() {
    let folder = TestFolder::new();
    // `B` and `D` are dead, and `C` is alive. They are placed over the blinker, which is `AAA`.
    folder.write("marks.rle", "x = 3, y = 1, rule = LifeHistory\nBDC!");
    let rle = folder.run("place blinker marks.rle -o -");
    // Only the `C` has replaced an `A`.
    assert!(rle.ends_with("\n2AC!\n"));
}

#[test]
fn a_pattern_that_leaves_only_markings_has_died() {
    let report = TestFolder::new().run_json("run diehard --rule LifeHistory --until dies");
    assert_eq!(report["generation"], "130");
}

/// A cell beside a wall dies, and no cell is born there.
#[test]
fn walls_take_effect_in_run_and_identify() {
    let folder = TestFolder::new();
    // A block, which would be a still life without the wall `F`.
    folder.write("walled.rle", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    let report = folder.run_json("run walled.rle -g 2");
    // All four cells of the block have died, and the wall remains.
    assert_eq!(report["states"], json!({ "2": "4", "6": "1" }));
    assert_ne!(folder.run_json("identify walled.rle")["kind"], "still-life");
}

#[test]
fn a_changed_rule_file_gets_a_warning_and_is_used_only_on_request() {
    let folder = TestFolder::new();
    folder.write("Drift.rule", DRIFT_RULE);
    // This saves a copy of the rule inside `drift.mc`.
    folder.run("convert B! --rule Drift --rules . drift.mc");
    assert_eq!(folder.try_run("run drift.mc").stderr, "");

    let drift_to_the_left = DRIFT_RULE.replace("0,2,0,2", "0,0,2,2");
    folder.write("Drift.rule", drift_to_the_left);
    let result = folder.try_run("run drift.mc");
    result.assert_stderr_contains("Drift.rule was not used");
    // The saved rule still applies, so the cell moves to the right.
    assert_eq!(folder.run_json("run drift.mc")["bounds"]["x"], "1");

    folder.run("run drift.mc --rule Drift --rules . -o drift.mc");
    assert_eq!(folder.run_json("info drift.mc")["bounds"]["x"], "-1");
}

#[test]
fn an_embedded_rule_survives_a_checkpoint_and_a_run_that_overwrites_its_input() {
    let folder = TestFolder::new();
    let pattern_with_rule = format!("x = 1, y = 1, rule = Drift\nB!\n{DRIFT_RULE}");
    folder.write("drift.rle", pattern_with_rule);
    folder.run("run drift.rle -g 5 --checkpoint 600 -o drift.mc");
    folder.run("run drift.mc -g 5 -o drift.mc");
    // The cell has moved one place in each generation of the three runs.
    assert_eq!(folder.run_json("run drift.mc -g 5")["bounds"]["x"], "15");
}

#[test]
fn a_rule_file_in_a_named_folder_overrides_a_built_in_rule() {
    let folder = TestFolder::new();
    // This table has no transitions, so no cell ever changes.
    let empty_table = "@RULE HighLife\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    folder.write("HighLife.rule", empty_table);

    let overridden = folder.run_json("identify blinker --rule HighLife --rules .");
    assert_eq!(overridden["kind"], "still-life");
    let built_in = folder.run_json("identify blinker --rule HighLife");
    assert_eq!(built_in["kind"], "oscillator");

    let arguments = "census --stdin --rule HighLife --rules . --json";
    let census = folder.try_run_with_stdin(arguments, "3o!").stdout;
    // A rule under which nothing changes has no births, and survival with any number of neighbours.
    assert!(census.contains(r#""rule":"B/S012345678""#), "{census}");
}

#[test]
fn a_b0_rule_runs_the_same_in_larger_than_life_and_life_like_notation() {
    // Under both rules, a cell is born with 0 or 3 neighbours and survives with 2, 3 or 8, on a
    // torus.
    let larger_than_life = "R1,C2,S2-3,8,B0,3:T8,8";
    let life_like = "B03/S238:T8,8";
    for rule in [larger_than_life, life_like] {
        let report = TestFolder::new().run_json(&format!("run 3o! --rule {rule} -g 2"));
        assert_eq!(report["population"], "24", "{rule}");
    }
}

#[test]
fn rule_files_are_found_by_flag_and_by_environment_variable() {
    let folder = TestFolder::new();
    fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/Drift.rule", DRIFT_RULE);
    folder.write("dot.rle", "x = 1, y = 1, rule = Drift\nB!");

    let report = folder.run_json("run dot.rle -g 1e20 --rules mine");
    assert_eq!(report["bounds"]["x"], "100000000000000000000");
    let info = folder.run_json("info glider --rule Drift:T9,9 --rules mine");
    assert_eq!(info["rule"], "Drift:T9,9");

    let found = run_to_end(folder.command("info dot.rle").env("GOL_RULES", "mine"));
    found.assert_succeeded();
    let not_found = run_to_end(folder.command("info dot.rle").env("GOL_RULES", "elsewhere"));
    not_found.assert_failed(EXIT_BAD_INPUT, "Drift.rule is not in");
    not_found.assert_stderr_contains("elsewhere");
}

#[test]
fn identify_gives_period_and_speed() {
    let folder = TestFolder::new();
    folder.write("loop.rle", WIRE_LOOP);
    let wire_loop = folder.run_json("identify loop.rle");
    assert_eq!(wire_loop["kind"], "oscillator");
    assert_eq!(wire_loop["period"], "8");
    assert_eq!(wire_loop["speed"], "stationary");

    folder.write("ship.rle", "x = 2, y = 2, rule = /2/3\nBA$BA!");
    let ship = folder.run_json("identify ship.rle");
    assert_eq!(ship["kind"], "spaceship");
    assert_eq!(ship["period"], "1");
    assert_eq!(ship["speed"], "c orthogonal");

    // The loop again, beside a short wire whose electron dies out.
    folder.write(
        "late.rle",
        "x = 9, y = 3, rule = WireWorld\n.BAC3.AC$C3.C$.3C!",
    );
    let late = folder.run_json("identify late.rle");
    assert_eq!(late["kind"], "settles");
    assert_eq!(late["period"], "8");
    assert_eq!(late["speed"], "stationary");
}

#[test]
fn a_lifespan_includes_the_generations_spent_in_dying_states() {
    let folder = TestFolder::new();
    // The cell goes through states 2, 3 and 4, and is dead in generation 4.
    folder.write("spark.rle", "x = 1, y = 1, rule = /2/5\nA!");
    let expected = json!({
        "kind": "dies",
        "lifespan": "4",
        "peak_population": "1",
        "peak_generation": "0",
    });
    assert_eq!(folder.run_json("identify spark.rle"), expected);
}

/// A long run on a torus finds the pattern's cycle, and skips ahead. In WireWorld the same cells
/// are occupied in every generation, so the search for a cycle must compare their states.
#[test]
fn cycles_on_a_torus_are_found_by_comparing_states() {
    // One loop has period 8. The other goes right round the torus, and has period 77.
    const PERIOD: u64 = 8 * 77;
    let folder = TestFolder::new();
    let two_loops = "x = 77, y = 6, rule = WireWorld:T77,9\n.BAC$C3.C$.3C$$$BA75C!";
    folder.write("loop.rle", two_loops);
    let cells_after = |generations: u64| {
        let rle = folder.run(&format!("run loop.rle -g {generations} -o -"));
        // The lines before the header have the generation number.
        let (_, from_header) = rle.split_once("x =").unwrap();
        from_header.to_owned()
    };
    assert_eq!(cells_after(PERIOD * 1_000_000_000_000 + 5), cells_after(5));
    // 960 is a multiple of 8 but not of 77, so only the small loop has repeated.
    assert_ne!(cells_after(960), cells_after(0));
}

#[test]
fn what_cannot_be_done_is_refused_before_any_work() {
    let folder = TestFolder::new();
    folder.write("loop.rle", WIRE_LOOP);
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
        folder
            .try_run(arguments)
            .assert_failed(EXIT_BAD_INPUT, cause);
    }
    assert_eq!(folder.file_names(), ["loop.rle"]);
}

/// Three cells, in states 1 (`A`), 101 (`sE`) and 200 (`wH`), under a rule of 201 states.
const FIRST_MIDDLE_AND_LAST_STATE: &str = "x = 3, y = 1, rule = /2/201\nAsEwH!";

#[test]
fn a_png_has_a_colour_for_each_state() {
    let folder = TestFolder::new();
    folder.write("row.rle", FIRST_MIDDLE_AND_LAST_STATE);
    folder.run("render row.rle --region 0,0,3,1 --cell-size 1 -o out.png");

    let file = BufReader::new(folder.open("out.png"));
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = [0; 3];
    png.next_frame(&mut pixels).unwrap();
    let (palette, _) = png.info().palette.as_deref().unwrap().as_chunks::<3>();
    let colours = pixels.map(|index| palette[usize::from(index)]);

    // The colours of the states run evenly from red to yellow.
    let red = [255, 0, 0];
    let orange = [255, 128, 0];
    let yellow = [255, 255, 0];
    assert_eq!(colours, [red, orange, yellow]);
}

#[test]
fn a_gif_has_a_palette_index_for_each_state() {
    let folder = TestFolder::new();
    folder.write("row.rle", FIRST_MIDDLE_AND_LAST_STATE);
    folder.run("render row.rle --region 0,0,3,1 --cell-size 1 --frames 2 -o out.gif");

    let gif = gif::DecodeOptions::new()
        .read_info(folder.open("out.gif"))
        .unwrap();
    let frames: Vec<_> = gif
        .into_iter()
        .map(|frame| frame.unwrap().buffer.to_vec())
        .collect();
    // In the second frame, each cell has gone on to the next state, and the last has died.
    assert_eq!(frames, [[1, 101, 200], [2, 102, 0]]);
}

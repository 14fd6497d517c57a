//! How a file sets its rule, its grid, its position and its generation.
//!
//! `#R` gives the rule, `#G` the generation and `#P` the position. `#CXRLE` is the line that the
//! Life program Golly uses for the position and the generation together. A suffix on a rule gives a
//! bounded grid: `:T9,9` is a torus, and `:P100,100` is a bounded plane.

use gol::{Reader, Simulation, Universe, Warning};

use crate::{GLIDER_NODES, GLIDER_PICTURE, GLIDER_RLE, read, read_universe};

const GLIDER_APGCODE: &str = "xq4_153";

/// The `(x, y)` of the top left corner of the rectangle around the cells.
fn top_left(universe: &Universe) -> (i64, i64) {
    let corner = universe.pattern().bounds().unwrap().top_left;
    (corner.x.try_into().unwrap(), corner.y.try_into().unwrap())
}

#[test]
fn the_rule_and_generation_lines_need_no_space_and_work_in_every_format() {
    let rule_lines = [
        "#RB36/S23",
        "#r23/36",
        "#R\tB36/S23",
        "#Rule: HighLife",
        "#RULE 23/36",
    ];
    let generation_lines = ["#G77", "#G\t77", "#CXRLE Gen=77"];
    let first_lines_and_cells = [
        ("", GLIDER_RLE),
        ("", GLIDER_PICTURE),
        ("[M2] (x)\n", GLIDER_NODES),
        ("#Life 1.05\n", GLIDER_PICTURE),
        ("", GLIDER_APGCODE),
    ];
    for rule_line in rule_lines {
        for generation_line in generation_lines {
            for (first_line, cells) in first_lines_and_cells {
                let text = format!("{first_line}{rule_line}\n{generation_line}\n{cells}");
                let loaded = read(&text);
                let universe = loaded.file.universe;
                assert_eq!(universe.rule().to_string(), "B36/S23", "{text}");
                assert_eq!(universe.generation().to_string(), "77", "{text}");
                assert_eq!(loaded.warnings, [], "{text}");
            }
        }
    }
}

#[test]
fn the_keywords_of_an_mcell_file_need_no_space() {
    // `23/36` is the older way to write `B36/S23`, and `#WRAP1` makes the board a torus.
    let universe = read_universe("#MCell 4\n#RULE23/36\n#BOARD\t9x9\n#WRAP1\n#L 3A");
    assert_eq!(universe.rule_string().to_string(), "B36/S23:T9,9");
}

#[test]
fn a_title_gives_the_rule_if_nothing_else_does() {
    let coordinate_list = "0 0\n1 0\n";
    for cells in [GLIDER_RLE, GLIDER_PICTURE, coordinate_list, GLIDER_APGCODE] {
        let text = format!("Rule: B36/S23\n\n{cells}");
        assert_eq!(read_universe(&text).rule().to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn a_second_cxrle_line_below_a_comment_is_ignored_as_in_golly() {
    let loaded = read(format!(
        "#CXRLE Pos=10,10 Gen=500\n\
         #C note\n\
         #CXRLE Pos=-3,-3 Gen=7\n\
         {GLIDER_RLE}"
    ));
    assert_eq!(top_left(&loaded.file.universe), (10, 10));
    assert_eq!(*loaded.file.universe.generation(), 500u32.into());
    assert!(matches!(
        loaded.warnings[..],
        [Warning::LineNotUsed { line: 3, .. }]
    ));
}

#[test]
fn a_cxrle_line_places_a_picture_too() {
    let universe = read_universe(format!("#CXRLE Pos=4,5\n{GLIDER_PICTURE}"));
    assert_eq!(top_left(&universe), (4, 5));
}

#[test]
fn a_word_that_starts_with_p_is_not_a_position() {
    let universe = read_universe(format!("#Life 1.05\n#Period 4\n#P 0 0\n{GLIDER_PICTURE}"));
    assert_eq!(universe.pattern().to_string(), GLIDER_PICTURE);
}

/// The `#L` line has a glider, after two empty rows and three empty columns. The reader centres the
/// 3x3 alive cells, which gives (-1, -1). It then adds the empty columns and rows, to get (2, 1).
#[test]
fn an_mcell_pattern_is_centred_as_if_it_had_no_leading_empty_space() {
    let text = "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 20x20\n#WRAP 1\n#L $$4.A$5.A$3.3A";
    assert_eq!(top_left(&read_universe(text)), (2, 1));
}

const R_PENTOMINO: &str = "b2o$2o$bo!";

fn reader_with_bounded_plane() -> Reader {
    Reader::new().with_rule("B3/S23:P100,100".parse().unwrap())
}

#[test]
fn rle_with_a_missing_or_wrong_size_is_centred_on_a_grid_that_the_caller_gives() {
    let reader = reader_with_bounded_plane();
    for header in ["", "x = 0, y = 0\n", "x = 500, y = 500\n"] {
        let loaded = reader.read_bytes(format!("{header}{R_PENTOMINO}")).unwrap();
        let mut simulation = Simulation::new(loaded.file).unwrap();
        simulation.advance(100).unwrap();
        // The R-pentomino has 121 cells at generation 100 on the unbounded plane. It has as many
        // here only if it was centred, and so stayed clear of the grid's edges.
        assert_eq!(simulation.population().unwrap(), 121u32.into(), "{header}");
    }
}

#[test]
fn rle_with_a_size_of_zero_starts_in_the_corner_if_its_own_header_gives_the_grid() {
    let text = format!("x = 0, y = 0, rule = B3/S23:P100,100\n{R_PENTOMINO}");
    let loaded = reader_with_bounded_plane().read_bytes(text).unwrap();
    assert_eq!(top_left(&loaded.file.universe), (-50, -50));
}

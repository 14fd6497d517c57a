//! Reading pictures: patterns that are drawn with one symbol for alive cells and another for dead.

use gol::{Reader, Simulation, Warning};

use crate::{GLIDER_PICTURE, read, read_universe};

const BLINKER_PICTURE: &str = "OOO\n";
const BLOCK_PICTURE: &str = "OO\nOO\n";

/// Draws a glider with these symbols, and with `separator` between the cells of a row.
fn draw_glider(alive: char, dead: char, separator: &str) -> String {
    format!(
        "{dead}{separator}{alive}{separator}{dead}\n\
         {dead}{separator}{dead}{separator}{alive}\n\
         {alive}{separator}{alive}{separator}{alive}\n"
    )
}

/// Asserts that `text` has the cells of `picture`, in which `O` is alive and `.` is dead.
#[track_caller]
fn assert_cells(text: &str, picture: &str) {
    assert_eq!(read_universe(text).pattern().to_string(), picture, "{text}");
}

#[track_caller]
fn assert_is_glider_without_warning(text: &str) {
    assert_cells(text, GLIDER_PICTURE);
    assert_eq!(read(text).warnings, [], "{text}");
}

#[test]
fn any_pair_of_symbols_draws_the_same_glider() {
    for alive in ['#', 'x', 'X', '1', '*', 'O', '@'] {
        for dead in ['.', '0', '-', '_', ' '] {
            let picture = draw_glider(alive, dead, "");
            assert_is_glider_without_warning(&picture);
            assert_is_glider_without_warning(&format!("!Name: glider\n{picture}"));
            assert_is_glider_without_warning(&format!("My glider\n\n{picture}\nHave fun.\n"));

            // Cells may have separators between them only if dead cells are visible.
            if dead != ' ' {
                for separator in [" ", ",", ", ", ";", "\t"] {
                    assert_is_glider_without_warning(&draw_glider(alive, dead, separator));
                }
            }
        }
    }
}

#[test]
fn a_row_that_starts_with_a_hash_can_be_cells() {
    assert_cells("##..\n##..\n....\n....\n", BLOCK_PICTURE);
    assert_cells("##\n##\n..\n", BLOCK_PICTURE);
    assert_cells("###", BLINKER_PICTURE);
    assert_cells("# A glider\n###\n#..\n.#.\n", "OOO\nO..\n.O.\n");
}

#[test]
fn a_banner_of_hashes_is_not_cells() {
    let banner = "##########\n# A glider\n##########\n";
    assert_cells(&format!("{banner}.O.\n..O\nOOO\n"), GLIDER_PICTURE);
    assert_cells(&format!("{banner}.x.\n..x\nxxx\n"), GLIDER_PICTURE);
    assert_cells("##########\n#--------#\nbo$2bo$3o!\n", GLIDER_PICTURE);
    assert_cells("#-------\n#-------\nxq4_456\n", GLIDER_PICTURE);
    assert_cells("#######\n#     #\n#######\n3o!\n", BLINKER_PICTURE);
}

#[test]
fn an_underline_or_a_signature_is_not_cells() {
    assert_cells("Glider\n------\n O\n  O\nOOO\n\n--\nBob\n", GLIDER_PICTURE);
    assert_cells("Glider\n------\n X\n  X\nXXX\n\n...\n", GLIDER_PICTURE);
    assert_cells("OO\nOO\n\nxoxo\n", BLOCK_PICTURE);
}

#[test]
fn empty_lines_between_comma_separated_rows_are_skipped() {
    assert_cells("0,1,0\n\n0,0,1\n,,\n1,1,1\n", GLIDER_PICTURE);
}

#[test]
fn lines_of_two_numbers_are_coordinates_and_not_a_picture() {
    assert_cells("1\n\n0 0\n0 1\n1 0\n1 1\n", BLOCK_PICTURE);
    assert_cells("0 1\n1 0\n1 1\n", ".O\nOO\n");
}

#[test]
fn a_picture_of_hashes_is_centred_on_its_grid() {
    let picture = "\
#..#..
.##..#
#...#.
..##..
.#..##
##.#..
";
    // The picture fills a bounded plane of 6x6 cells, so it fits only if it is centred.
    let reader = Reader::new().with_rule("B3/S23:P6,6".parse().unwrap());
    let file = reader.read_bytes(picture).unwrap().file;
    let mut simulation = Simulation::new(file).unwrap();
    simulation.advance(4).unwrap();
    // Conway's rules give this population if every cell outside the 6x6 square stays dead.
    assert_eq!(simulation.population().unwrap(), 10u32.into());
}

#[test]
fn the_letter_o_means_dead_in_a_picture_with_asterisks() {
    assert_cells("oo*o\nooo*\no***\n", GLIDER_PICTURE);
}

#[test]
fn the_letter_o_means_dead_in_a_picture_with_the_letter_x_but_gives_a_warning() {
    let loaded = read(draw_glider('X', 'O', ""));
    assert_eq!(loaded.file.universe.pattern().to_string(), GLIDER_PICTURE);
    let [Warning::Guessed { reading, .. }] = &loaded.warnings[..] else {
        panic!("{:?}", loaded.warnings);
    };
    assert!(reading.contains("O as dead"));
}

/// A reader that scanned the whole text once for each row would take far too long here.
#[test]
fn a_tall_picture_of_one_symbol_is_read() {
    let height = 200_000;
    for row in ["O", "#", "111"] {
        let picture = format!("{row}\n").repeat(height);
        let universe = read_universe(format!("!Name: line\n{picture}"));
        assert_eq!(universe.pattern().population(), (height * row.len()).into());
    }
}

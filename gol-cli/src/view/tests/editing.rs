//! Tests of editing in the viewer, from the keys and the mouse all the way to the cells.
//!
//! Pasted cells *float* above the pattern until Enter *lands* them. To move a selection, the user
//! *lifts* it, which makes it float too. These are the keys that the tests use most:
//!
//! | Key | Meaning | Key | Meaning |
//! |---|---|---|---|
//! | `h` `j` `k` `l` | move left, down, up, right | `H` `J` `K` `L` | move by ten cells |
//! | `v` | start a selection | `a` | select all |
//! | `c`, `d`, `p` | copy, cut, paste | `m` | lift the selection |
//! | `>` | rotate | `\|`, `_` | flip |
//! | `u`, `U` | undo, redo | `n` | step one generation |
//! | `t` | toggle a cell | `i` | zoom in |
//! | `w` | identify the pattern | `q` | quit |
//! | `\n` | Enter | | |
//!
//! In a pattern such as `2o$obo!`, `o` is an alive cell, `b` is a dead cell, a number repeats what
//! follows it, and `$` ends a row.

use std::collections::BTreeMap;

use gol::{BigUint, Reader};
use gol_editor::Mode;
use ratatui::crossterm::event::KeyCode::{Delete, Enter, Esc, Left};

use super::helpers::{ESC, PROMPT_ROW, screen_rows};
use super::viewer::TestViewer;

/// A still life that destroys the gliders which hit it.
const EATER: &str = "2o$obo$2bo$2b2o!";
const BLOCK: &str = "2o$2o!";
const BLOCK_POPULATION: u64 = 4;
const GLIDER_POPULATION: usize = 5;
const GUN_POPULATION: u64 = 36;

/// A viewer with a glider gun, and with an eater that floats in the path of the gliders.
fn gun_with_floating_eater() -> TestViewer {
    let mut viewer = TestViewer::open("gosper-gun");
    viewer.paste(EATER);
    // The two flips make a half turn, so with the two quarter turns the eater ends as it began.
    viewer.type_keys(">|_>");
    let right_14_and_down_14 = "LllllJjjjj";
    viewer.type_keys(right_14_and_down_14);
    viewer
}

#[test]
fn a_paste_is_turned_and_moved_without_changing_the_pattern_under_it() {
    let viewer = gun_with_floating_eater();
    let eater_bounds = &viewer.state.floating().unwrap().bounds;
    assert_eq!(eater_bounds.to_string(), "4x4 at (30, 16)");
    assert_eq!(viewer.generation(), 0);
    assert_eq!(viewer.population(), GUN_POPULATION);
}

#[test]
fn an_edited_pattern_is_identified() {
    let mut viewer = gun_with_floating_eater();
    viewer.press(Enter);

    // The eater destroys every glider, so `w` identifies the whole as an oscillator.
    viewer.go_to_generation("3000");
    viewer.type_keys("w");
    assert!(matches!(
        &viewer.state.mode,
        Mode::ShowingIdentity(description) if description.starts_with("oscillator of period 30")
    ));
}

#[test]
fn a_paste_and_a_run_are_undone_and_redone_and_what_is_shown_is_saved() {
    let mut viewer = gun_with_floating_eater();
    viewer.press(Enter);
    let gun_with_eater = viewer.universe();
    viewer.go_to_generation("3000");
    // Identifying the pattern, and closing the description, adds no step to undo.
    viewer.type_keys("w");
    viewer.press(Esc);

    // The first undo takes back the run, and the second the paste.
    viewer.type_keys("u");
    assert_eq!(viewer.universe(), gun_with_eater);
    viewer.type_keys("u");
    assert_eq!(viewer.generation(), 0);
    assert_eq!(viewer.population(), GUN_POPULATION);
    viewer.type_keys("u");
    assert_eq!(viewer.message(), "there is nothing to undo");

    viewer.type_keys("UU");
    assert_eq!(viewer.generation(), 3000);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gun.rle");
    viewer.type_keys("u");
    viewer.save_as(&path);
    let saved = Reader::new().open(path).unwrap().file.universe;
    assert_eq!(saved, gun_with_eater);
}

#[test]
#[rustfmt::skip]
fn a_drag_draws_an_unbroken_line_in_the_chosen_state_and_is_undone_as_one_step() {
    let mut viewer = TestViewer::open("x = 1, y = 1, rule = WireWorld\nA!");
    // Each `]` chooses the next cell state to draw in, so this goes from state 1 to state 3.
    viewer.type_keys("i]]");
    viewer.drag(&[(1, 0), (4, 0), (6, 2)]);
    assert_eq!(viewer.picture(), [
        "OOOOO..",
        ".....O.",
        "......O",
    ]);
    let cells_in_each_state = BTreeMap::from([(1, BigUint::from(1u32)), (3, BigUint::from(6u32))]);
    assert_eq!(viewer.universe().states().populations(), cells_in_each_state);

    // A drag that starts on a cell in the chosen state erases.
    viewer.drag(&[(2, 0), (0, 0)]);
    assert_eq!(viewer.picture(), [
        "OO..",
        "..O.",
        "...O",
    ]);

    viewer.type_keys("uu");
    assert_eq!(viewer.picture(), ["O"]);
    viewer.type_keys("U");
    assert_eq!(viewer.generation(), 0);
    assert_eq!(viewer.population(), 7);
}

#[test]
#[rustfmt::skip]
fn a_selection_is_copied_moved_cleared_and_cut() {
    let original = [
        "OOO...OO",
        "O.....OO",
    ];
    let mut viewer = TestViewer::open("3o3b2o$o5b2o!");
    viewer.type_keys("i");

    // Copy the shape on the left.
    viewer.type_keys("v");
    viewer.drag(&[(-1, -1), (3, 2)]);
    viewer.type_keys("c");
    assert_eq!(viewer.clipboard.as_deref(), Some("x = 3, y = 2, rule = B3/S23\n3o$o!\n"));

    // Paste the copy, rotate it, and land it on the right.
    viewer.type_keys("p>");
    viewer.drag(&[(11, 1)]);
    viewer.press(Enter);
    assert_eq!(viewer.picture(), [
        "OOO...OO..OO",
        "O.....OO...O",
        "...........O",
    ]);

    // Move the block in the middle down by one cell.
    viewer.type_keys("v");
    viewer.drag(&[(5, 0), (8, 1)]);
    viewer.type_keys("mj");
    viewer.press(Enter);
    assert_eq!(viewer.picture(), [
        "OOO.......OO",
        "O.....OO...O",
        "......OO...O",
    ]);

    // Clear the shape on the left, and the top of the block.
    viewer.type_keys("v");
    viewer.drag(&[(0, 0), (7, 1)]);
    viewer.press(Delete);
    assert_eq!(viewer.picture(), [
        "....OO",
        ".....O",
        "OO...O",
    ]);

    // Cut everything.
    viewer.type_keys("ad");
    assert_eq!(viewer.generation(), 0);
    assert_eq!(viewer.population(), 0);

    // A paste that is cancelled is not an edit, so there are four edits to undo.
    viewer.type_keys("p");
    viewer.press(Esc);
    viewer.type_keys("uuuu");
    assert_eq!(viewer.picture(), original);
}

#[test]
fn lifted_cells_return_to_their_place_if_the_move_is_cancelled_or_undone() {
    let mut viewer = TestViewer::open("gosper-gun");
    let gun = viewer.universe();

    let move_and_cancel = format!("lll{ESC}");
    let move_and_start_a_selection = format!("lv{ESC}");
    let rotate_land_and_undo = ">l\nu";
    let move_step_and_undo = "lnu";
    for typed in [
        &move_and_cancel,
        &move_and_start_a_selection,
        rotate_land_and_undo,
        move_step_and_undo,
    ] {
        // This lifts the whole gun.
        viewer.type_keys("am");
        viewer.type_keys(typed);
        assert_eq!(viewer.universe(), gun, "{typed}");
        assert_eq!(viewer.state.floating(), None, "{typed}");
    }
}

#[test]
fn a_paste_puts_lifted_cells_back_where_they_came_from() {
    let mut viewer = TestViewer::open("gosper-gun");
    let lift_all_and_move_right = "aml";
    viewer.type_keys(lift_all_and_move_right);
    viewer.paste(BLOCK);
    viewer.type_keys("KK");
    viewer.press(Enter);
    assert_eq!(viewer.generation(), 0);
    assert_eq!(viewer.population(), GUN_POPULATION + BLOCK_POPULATION);
}

#[test]
fn floating_cells_are_saved_where_they_were_lifted_from_and_the_move_counts_as_unsaved() {
    let mut viewer = TestViewer::open("gosper-gun");
    let gun = viewer.universe();
    // An earlier paste that has been undone is not saved.
    viewer.paste(BLOCK);
    let move_up_land_and_undo = "KK\nu";
    viewer.type_keys(move_up_land_and_undo);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gun.rle");
    let lift_all_and_move_down = "amJ";
    viewer.type_keys(lift_all_and_move_down);
    viewer.save_as(&path);
    assert!(viewer.message().contains("without the floating cells"));
    viewer.type_keys("q");
    assert!(!viewer.state.has_quit);
    assert_eq!(Reader::new().open(path).unwrap().file.universe, gun);
}

#[test]
fn any_generation_since_the_last_edit_can_be_reached_and_a_reset_returns_to_that_edit() {
    // The R-pentomino has 121 cells at generation 100, and ends with 116.
    let mut viewer = TestViewer::open("r-pentomino");
    viewer.go_to_generation("1e12");
    assert_eq!(viewer.generation(), 1_000_000_000_000);
    assert_eq!(viewer.population(), 116);
    viewer.go_to_generation("100");
    assert_eq!(viewer.generation(), 100);
    assert_eq!(viewer.population(), 121);

    viewer.type_keys("t");
    let edited = viewer.universe();
    viewer.go_to_generation("99");
    assert!(viewer.message().contains("edited at generation 100"));
    viewer.go_to_generation("soon");
    assert!(viewer.message().contains("whole number"));

    // Step three times, reset with `r`, and undo the reset.
    viewer.type_keys("nnnr");
    assert_eq!(viewer.universe(), edited);
    viewer.type_keys("u");
    assert_eq!(viewer.generation(), 103);
}

#[test]
#[rustfmt::skip]
fn a_bounded_grid_shows_its_edges_and_takes_only_what_fits() {
    let mut viewer = TestViewer::open("glider");
    let plane_of_6x6 = "B3/S23:P6,6";
    viewer.change_rule(plane_of_6x6);
    viewer.type_keys("i");
    let rows = screen_rows(&viewer.state);
    let dead_cell_count = rows.concat().matches("· ").count();
    assert_eq!(dead_cell_count, 6 * 6 - GLIDER_POPULATION);
    // The top row of the screen is outside the grid, so all 80 of its columns are shaded.
    assert_eq!(rows[0], "░".repeat(80));

    // A row of three cells cannot land across the edge.
    viewer.paste("3o!");
    viewer.type_keys("lll");
    viewer.press(Enter);
    assert!(viewer.state.floating().is_some());
    assert!(viewer.message().contains("does not fit"));
    // The message is wider than the screen. Its last word is visible, so it has not been cut off.
    assert!(screen_rows(&viewer.state)[PROMPT_ROW].ends_with("centred"));

    // On a torus, the three cells wrap round the edge. They land just above the glider.
    let torus_of_6x6 = "B3/S23:T6,6";
    viewer.change_rule(torus_of_6x6);
    viewer.type_keys("kkhh");
    viewer.press(Enter);
    assert_eq!(viewer.picture(), [
        "O...OO",
        "....O.",
        ".....O",
        "...OOO",
    ]);

    // An invalid rule is refused, and adds no step to undo. So three undos take back the paste, the
    // torus and the plane.
    viewer.change_rule("B9/S");
    assert!(viewer.state.message.is_some());
    viewer.type_keys("uuu");
    assert_eq!(viewer.universe().rule_string().to_string(), "B3/S23");
}

#[test]
fn a_rotation_that_would_change_the_rule_is_refused() {
    // A hexagonal rule is not the same after a quarter turn.
    let mut viewer = TestViewer::open("x = 2, y = 1, rule = B2/S34H\n2o!");
    viewer.type_keys("am>");
    assert!(viewer.message().contains("B2/S34H"));
    viewer.press(Enter);
    assert_eq!(viewer.picture(), ["OO"]);
}

#[test]
fn a_paste_into_an_empty_viewer_brings_its_rule_and_lands_when_it_is_run() {
    let mut viewer = TestViewer::open("x = 0, y = 0\n!");
    // Terminals send `\r` for the end of a pasted line.
    viewer.paste("x = 3, y = 1, rule = B36/S23\r3o!");
    viewer.type_keys("n");
    assert_eq!(viewer.picture(), ["O", "O", "O"]);
    assert_eq!(viewer.universe().rule().to_string(), "B36/S23");
}

fn is_pattern_in_view(viewer: &TestViewer) -> bool {
    let bounds = viewer.state.scene.bounds.as_ref().unwrap();
    viewer
        .state
        .camera
        .screen_position_of(&bounds.top_left)
        .is_some()
}

#[test]
fn the_camera_follows_a_spaceship_until_it_is_panned() {
    let mut viewer = TestViewer::open("glider");
    // `F` makes the camera follow the pattern, and an arrow key pans it.
    viewer.type_keys("F");
    viewer.go_to_generation("1e9");
    assert!(is_pattern_in_view(&viewer));

    viewer.press(Left);
    viewer.go_to_generation("2e9");
    assert!(!is_pattern_in_view(&viewer));
}

#[test]
fn a_rule_that_is_defined_in_the_pattern_can_be_named_in_a_new_grid_and_in_a_paste() {
    let pattern_with_rule_file = "x = 1, y = 1, rule = Swap\n\
        A!\n\
        @RULE Swap\n\
        @TABLE\n\
        n_states:3\n\
        neighborhood:oneDimensional\n\
        symmetries:none\n\
        1,0,0,2";
    let mut viewer = TestViewer::open(pattern_with_rule_file);
    viewer.change_rule("Swap:T8,8");
    viewer.paste("x = 3, y = 1, rule = Swap\nB.B!");
    viewer.press(Enter);

    let universe = viewer.universe();
    assert_eq!(universe.rule_string().to_string(), "Swap:T8,8");
    let cells_in_state_2 = &universe.states().populations()[&2];
    assert_eq!(*cells_in_state_2, BigUint::from(2u32));
}

fn quits_without_asking_after(typed: &str) -> bool {
    let mut viewer = TestViewer::open("block");
    viewer.type_keys(typed);
    viewer.type_keys("q");
    viewer.state.has_quit
}

#[test]
fn quitting_asks_after_any_change_but_not_after_one_that_was_refused() {
    let toggle_a_cell = "t";
    let fill_with_random_cells = "x";
    let change_the_rule = "RHighLife\n";
    let ask_for_an_unknown_rule = "RBlorp\n";
    assert!(!quits_without_asking_after(toggle_a_cell));
    assert!(!quits_without_asking_after(fill_with_random_cells));
    assert!(!quits_without_asking_after(change_the_rule));
    assert!(quits_without_asking_after(ask_for_an_unknown_rule));
}

#[test]
fn a_history_pattern_keeps_only_its_alive_cells_under_a_plain_rule() {
    // The cells are in states 1 to 5, of which the odd ones are alive.
    let mut viewer = TestViewer::open("x = 5, y = 1, rule = LifeHistory\nABCDE!");
    viewer.change_rule("Life");
    assert_eq!(viewer.picture(), ["O.O.O"]);
}

#[test]
fn a_copy_that_is_too_large_for_a_terminal_is_not_sent_to_the_clipboard() {
    // This text has about 890,000 bytes, and the limit for the clipboard is 750 KiB.
    let row = "ob".repeat(500) + "$";
    let rle = row.repeat(890) + "!";
    let mut viewer = TestViewer::open(&rle);
    viewer.type_keys("ac");
    assert!(viewer.clipboard.is_none());
    assert!(
        viewer
            .message()
            .contains("too many for the system's clipboard")
    );
}

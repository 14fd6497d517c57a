//! A saved pattern evolves as the original would have, in whichever folder it is opened. If a
//! format cannot promise that, the save is refused.

use std::fs;

use gol::{CellState, Control, Format, Reader, Simulation, StatePattern, Universe, Writer};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::random_files::{RULES, any_file};
use crate::{FORMATS_WITH_COMMENTS, read, seeded_runner_with_cases, written_as};

/// The cells five generations later, and the state of the empty space around them.
fn after_five_generations(universe: &Universe) -> (StatePattern, CellState) {
    let mut simulation = Simulation::new(universe.clone()).unwrap();
    simulation.advance(5).unwrap();
    let mut later = simulation.snapshot().unwrap().universe;
    // On an unbounded grid the position changes nothing, and some formats do not keep it.
    if later.topology().is_unbounded() {
        later = later.placed_at(0, 0, &Control::new()).unwrap();
    }
    (later.states().clone(), later.background())
}

/// A folder that has a rule file under the name of every rule that the random patterns use. Each
/// file defines a different rule from the real one, so a reader that used it would be caught.
fn folder_of_wrong_rules() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, _) in RULES {
        // A slash in the name of a rule becomes an underscore in the name of its file.
        let file_name = format!("{}.rule", name.replace('/', "_"));
        let text =
            format!("@RULE {name}\n@TABLE\nn_states:99\nneighborhood:Moore\nsymmetries:none\n");
        fs::write(folder.path().join(file_name), text).unwrap();
    }
    folder
}

#[test]
fn a_saved_pattern_evolves_the_same_in_any_folder() {
    let folder = folder_of_wrong_rules();
    let result = seeded_runner_with_cases(200).run(&any_file(), |file| {
        let original = &file.universe;
        let expected = after_five_generations(original);
        for name in ["p.rle", "p.mc", "p.mc.gz", "p.cells", "p.lif", "p.l106"] {
            let path = folder.path().join(name);
            let writer = Writer::for_path(&path).unwrap();
            let mut bytes = Vec::new();
            if writer.write(&file, &mut bytes).is_err() {
                // The only good reason to refuse is that the format cannot hold so many states.
                prop_assert!(!writer.holds_everything(), "{name}");
                prop_assert!(original.rule().number_of_states() > 2, "{name}");
                continue;
            }

            fs::write(&path, bytes).unwrap();
            let reopened = Reader::new().open(&path).unwrap().file.universe;
            prop_assert_eq!(&after_five_generations(&reopened), &expected, "{}", name);
            if writer.holds_everything() {
                prop_assert_eq!(&reopened, original);
                prop_assert_eq!(reopened.rule().colours(), original.rule().colours());
            }
        }
        Ok(())
    });
    result.unwrap();
}

/// The suffix `:T8,8` is a torus, on which the position matters. A `#CXRLE` line gives that
/// position, and `!` starts a comment in plaintext.
#[test]
fn plaintext_keeps_its_rule_grid_and_position_in_comments() {
    let file = read("#CXRLE Pos=1,2\nx = 3, y = 1, rule = B36/S23:T8,8\n3o!").file;
    let text = written_as(Format::Plaintext, &file);
    assert_eq!(text, "!Rule: B36/S23:T8,8\n!#CXRLE Pos=1,2\nOOO\n");
    assert_eq!(read(text).file, file);
}

#[test]
fn text_above_and_below_a_pattern_is_saved_as_comments() {
    let file = read("A short row\nx = 3, y = 1\n3o!\nFound in 1969\n").file;
    for format in FORMATS_WITH_COMMENTS {
        let copy = read(written_as(format, &file)).file;
        assert_eq!(copy.comments, ["A short row", "Found in 1969"], "{format}");
    }
}

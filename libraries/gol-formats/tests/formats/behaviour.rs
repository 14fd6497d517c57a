//! Whatever is saved goes on as it would have, wherever it is opened, or the save is refused.

use gol::{CellState, Control, Format, Reader, Simulation, StatePattern, Universe, Writer};
use proptest::prelude::*;

use crate::any_file::{RULES, any_file};
use crate::{read, runner_of, written_as};

/// Some formats keep no position on the plane, where it changes nothing.
fn future_of(universe: &Universe) -> (StatePattern, CellState) {
    let mut simulation = Simulation::new(universe.clone()).unwrap();
    simulation.advance(5).unwrap();
    let mut later = simulation.snapshot().unwrap().universe;
    if later.topology().is_unbounded() {
        later = later.placed_at(0, 0, &Control::new()).unwrap();
    }
    (later.states().clone(), later.background())
}

/// It has a rule that does nothing under every name that the patterns use.
fn folder_of_other_rules() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, _) in RULES {
        let text =
            format!("@RULE {name}\n@TABLE\nn_states:99\nneighborhood:Moore\nsymmetries:none\n");
        std::fs::write(folder.path().join(name.replace('/', "_") + ".rule"), text).unwrap();
    }
    folder
}

#[test]
fn what_is_saved_behaves_the_same_in_any_folder() {
    let folder = folder_of_other_rules();
    let outcome = runner_of(200).run(&any_file(), |file| {
        let future = future_of(&file.universe);
        for name in ["p.rle", "p.mc", "p.mc.gz", "p.cells", "p.lif", "p.l106"] {
            let path = folder.path().join(name);
            let writer = Writer::for_path(&path).unwrap();
            let mut bytes = Vec::new();
            if writer.write(&file, &mut bytes).is_err() {
                prop_assert!(
                    !writer.holds_everything() && file.universe.rule().number_of_states() > 2,
                    "{name}"
                );
                continue;
            }
            std::fs::write(&path, bytes).unwrap();
            let opened = Reader::new().open(&path).unwrap().file.universe;
            prop_assert_eq!(&future_of(&opened), &future, "{}", name);
            if writer.holds_everything() {
                prop_assert_eq!(
                    (&opened, opened.rule().colours()),
                    (&file.universe, file.universe.rule().colours())
                );
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn plaintext_has_its_rule_and_grid_in_a_comment() {
    let file = read("#CXRLE Pos=1,2\nx = 3, y = 1, rule = B36/S23:T8,8\n3o!").file;
    let text = written_as(Format::Plaintext, &file).0;
    assert_eq!(text, "!Rule: B36/S23:T8,8\n!#CXRLE Pos=1,2\nOOO\n");
    assert_eq!(read(text).file, file);
}

#[test]
fn a_title_and_a_credit_become_comments() {
    let file = read("A short row\nx = 3, y = 1\n3o!\nFound in 1969\n").file;
    for format in [
        Format::Rle,
        Format::Macrocell,
        Format::Plaintext,
        Format::Life105,
    ] {
        assert_eq!(
            read(written_as(format, &file).0).file.comments,
            ["A short row", "Found in 1969"],
            "{format}"
        );
    }
}

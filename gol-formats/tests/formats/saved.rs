//! Files that released versions wrote. Every later version must open them, so never change one.

use std::collections::BTreeSet;

use gol_core::{Coordinate, Pattern};
use gol_formats::Reader;

use crate::path_of;

#[test]
fn each_saved_file_opens_whole() {
    let glider =
        Pattern::from_cells([(-4, 7), (-3, 8), (-5, 9), (-4, 9), (-3, 9)].map(Coordinate::from), &Default::default());
    let glider = glider.unwrap();
    for (extension, has_remarks, has_setting, generation) in [
        ("rle", true, true, 12u32),
        ("mc", true, true, 12),
        ("mc.gz", true, true, 12),
        ("lif", true, true, 0),
        ("l106", false, true, 0),
        ("cells", true, false, 0),
    ] {
        let file = Reader::new().open(path_of(&format!("saved/glider.{extension}"))).unwrap().file;
        assert_eq!(file.universe.pattern().to_string(), glider.to_string(), "{extension}");
        assert_eq!(*file.universe.generation(), generation.into(), "{extension}");
        if has_setting {
            assert_eq!(*file.universe.pattern(), glider, "{extension}");
            assert_eq!(file.universe.rule_string().to_string(), "B36/S23:T40,30", "{extension}");
        }
        if has_remarks {
            assert_eq!((file.name.as_deref(), file.author.as_deref()), (Some("Glider"), Some("Richard K. Guy")));
            assert_eq!(file.comments, ["The smallest spaceship."], "{extension}");
        }
    }
}

#[test]
fn each_form_that_was_added_later_opens_whole() {
    let open = |name: &str| Reader::new().with_all_states(true).open(path_of(&format!("saved/{name}"))).unwrap().file;
    let fading: &[_] = &[(-3, 5, 1), (-1, 5, 25), (-1, 6, 2), (0, 6, 199)];
    let row: &[_] = &[(0, 0, 1), (1, 0, 1), (2, 0, 1)];
    for (name, rule, generation, cells) in [
        ("many-states.rle", "345/2/200", 12u32, fading),
        ("many-states.mc", "345/2/200", 12, fading),
        ("history.rle", "LifeHistory", 0, &[(0, 0, 1), (1, 0, 2), (2, 0, 6)]),
        ("larger-than-life.rle", "R2,C3,S4-7,B5-6,NH:T20,10", 0, &[(-1, 0, 1), (1, 0, 2)]),
        ("rule-file.rle", "Drift", 0, &[(0, 0, 2), (2, 0, 1)]),
        ("odd-generation.lif", "B03/S23", 7, row),
        ("odd-generation.l106", "B03/S23", 7, row),
    ] {
        let universe = open(name).universe;
        let found = universe.pattern().cells().unwrap().map(|at: Coordinate| (at.x, at.y, universe.states().at(&at)));
        assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(cells.iter().copied()), "{name}");
        assert_eq!((universe.rule_string().to_string(), universe.generation()), (rule.into(), &generation.into()));
    }
    assert_eq!(open("with-level.mc"), open("glider.mc"));
    let drift = open("rule-file.rle").universe.rule().clone();
    assert_eq!(drift.as_transition().unwrap().next([0, 0, 0, 2, 0, 0, 0, 0, 0]), 2);
    assert_eq!(drift.colours().unwrap()[2], [10, 20, 30]);
}

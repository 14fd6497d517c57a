//! Files that released versions wrote. Every later version must open them, so never change one.

use std::collections::BTreeSet;

use gol::{Control, Coordinate, Pattern, Reader, Simulation};

use crate::path_of;

#[test]
fn each_saved_file_opens_whole() {
    let glider = Pattern::from_cells(
        [(-4, 7), (-3, 8), (-5, 9), (-4, 9), (-3, 9)].map(Coordinate::from),
        &Default::default(),
    );
    let glider = glider.unwrap();
    for (extension, has_remarks, has_setting, generation) in [
        ("rle", true, true, 12u32),
        ("mc", true, true, 12),
        ("mc.gz", true, true, 12),
        ("lif", true, true, 0),
        ("l106", false, true, 0),
        ("cells", true, false, 0),
    ] {
        let file = Reader::new()
            .open(path_of(&format!("saved/glider.{extension}")))
            .unwrap()
            .file;
        assert_eq!(
            file.universe.pattern().to_string(),
            glider.to_string(),
            "{extension}"
        );
        assert_eq!(
            *file.universe.generation(),
            generation.into(),
            "{extension}"
        );
        if has_setting {
            assert_eq!(*file.universe.pattern(), glider, "{extension}");
            assert_eq!(
                file.universe.rule_string().to_string(),
                "B36/S23:T40,30",
                "{extension}"
            );
        }
        if has_remarks {
            assert_eq!(
                (file.name.as_deref(), file.author.as_deref()),
                (Some("Glider"), Some("Richard K. Guy"))
            );
            assert_eq!(file.comments, ["The smallest spaceship."], "{extension}");
        }
    }
}

#[test]
fn each_form_that_was_added_later_opens_whole() {
    let open = |name: &str| {
        Reader::new()
            .open(path_of(&format!("saved/{name}")))
            .unwrap()
            .file
    };
    let fading: &[_] = &[(-3, 5, 1), (-1, 5, 25), (-1, 6, 2), (0, 6, 199)];
    let row: &[_] = &[(0, 0, 1), (1, 0, 1), (2, 0, 1)];
    for (name, rule, generation, cells) in [
        ("many-states.rle", "345/2/200", 12u32, fading),
        ("many-states.mc", "345/2/200", 12, fading),
        (
            "history.rle",
            "LifeHistory",
            0,
            &[(0, 0, 1), (1, 0, 2), (2, 0, 6)],
        ),
        (
            "larger-than-life.rle",
            "R2,C3,S4-7,B5-6,NH:T20,10",
            0,
            &[(-1, 0, 1), (1, 0, 2)],
        ),
        ("rule-file.rle", "Drift", 0, &[(0, 0, 2), (2, 0, 1)]),
        ("odd-generation.lif", "B03/S23", 7, row),
        ("odd-generation.l106", "B03/S23", 7, row),
    ] {
        let universe = open(name).universe;
        let found = universe
            .pattern()
            .cells()
            .unwrap()
            .map(|at: Coordinate| (at.x, at.y, universe.states().at(&at)));
        assert_eq!(
            BTreeSet::from_iter(found),
            BTreeSet::from_iter(cells.iter().copied()),
            "{name}"
        );
        assert_eq!(
            (universe.rule_string().to_string(), universe.generation()),
            (rule.into(), &generation.into())
        );
    }
    assert_eq!(open("with-level.mc"), open("glider.mc"));
    let drift = open("rule-file.rle").universe.rule().clone();
    assert_eq!(
        drift
            .as_transition()
            .unwrap()
            .next([0, 0, 0, 2, 0, 0, 0, 0, 0]),
        2
    );
    assert_eq!(drift.colours().unwrap()[2], [10, 20, 30]);
}

#[test]
fn what_later_releases_write_in_another_way_opens_whole() {
    let open = |name: &str| {
        Reader::new()
            .open(path_of(&format!("saved/{name}")))
            .unwrap()
            .file
            .universe
    };
    assert_eq!(
        open("colours.rle").rule().colours().unwrap()[1],
        [10, 20, 30]
    );
    assert!(open("empty.mc").pattern().is_empty());
}

/// Version 0.5 kept empty space dead under this rule, and had all 144 cells alive at generation 7.
/// Its file has the alive cells, and they are now taken as those that differ from an alive
/// background. The upgrade step inverts them.
#[test]
fn larger_than_life_with_b0_keeps_its_cells_and_goes_on_as_before_once_inverted() {
    let control = &Control::new();
    let saved = Reader::new()
        .open(path_of("saved/larger-than-life-b0.rle"))
        .unwrap()
        .file
        .universe;
    assert_eq!(
        (saved.pattern().population(), saved.generation()),
        (124u32.into(), &3u32.into())
    );
    assert!(saved.background().is_alive());

    let everywhere = (-6..6).flat_map(|y| (-6..6).map(move |x| Coordinate::new(x, y)));
    let full = saved
        .with_pattern(Pattern::from_cells(everywhere, control).unwrap())
        .unwrap();
    let mut simulation = Simulation::new(full.difference(&saved, control).unwrap()).unwrap();
    simulation.advance(4).unwrap();
    let later = simulation.snapshot().unwrap().universe;
    assert!(later.background().is_alive() && later.pattern().is_empty());
}

#[test]
fn a_rule_is_read_from_each_place_that_holds_one() {
    let open = |name: &str| {
        Reader::new()
            .open(path_of(&format!("saved/{name}")))
            .unwrap()
    };
    let first = open("rule-file.rle").file;
    for name in ["rule-file-with-end.rle", "rule-file.mc"] {
        let loaded = open(name);
        assert_eq!(
            (&loaded.file, &loaded.warnings[..]),
            (&first, &[][..]),
            "{name}"
        );
        assert_eq!(
            loaded.file.universe.rule().colours(),
            first.universe.rule().colours()
        );
    }
    assert_eq!(open("with-rule.cells").file, open("glider.rle").file);
    assert_eq!(open("empty-with-root.mc").file, open("empty.mc").file);
}

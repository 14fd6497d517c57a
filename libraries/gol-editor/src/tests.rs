//! The timeline and the edits. The command's tests drive the rest, by its keys.

use gol::engines::AutoEngine;
use gol::{
    Bounds, Control, Coordinate, Engine, Pattern, PatternFile, Quadtree, Reader, Soup,
    StatePattern, Universe, Viewport, Warning,
};

use crate::timeline::Timeline;
use crate::{Cell, EditedPattern, Host, Outcome};

struct NoFiles;

impl Host for NoFiles {
    fn engine(&self) -> Box<dyn Engine> {
        Box::new(AutoEngine::new())
    }

    fn backend_name(&self) -> String {
        "auto".into()
    }

    fn random_seed(&self) -> u64 {
        1
    }

    fn would_replace(&self, _: &str) -> Outcome<bool> {
        Ok(false)
    }

    fn save(&self, _: &PatternFile, _: &str, _: &Control) -> Outcome<Vec<Warning>> {
        Err("there are no files".into())
    }

    fn rescue(&self, _: &PatternFile, _: &Control) -> Option<String> {
        None
    }
}

fn timeline(pattern: &str) -> Timeline {
    let seed = gol::load(pattern, &Reader::new()).unwrap().file;
    Timeline::new(seed, Box::new(NoFiles), Control::new()).unwrap()
}

#[test]
fn stepping_back_retraces_generations() {
    let mut run = timeline("r-pentomino");
    run.advance(&101u32.into(), Control::new()).unwrap();
    run.step_back().unwrap();
    assert_eq!(
        (run.generation(), run.scene().population),
        (&100u32.into(), 121u32.into())
    );
    (0..100).for_each(|_| run.step_back().unwrap());
    assert_eq!(run.present(), timeline("r-pentomino").present());
    assert!(run.step_back().is_err());
}

#[test]
fn a_soup_is_undone_however_long_it_has_run() {
    // So little memory that old frames are forgotten.
    let first = timeline("glider").file().unwrap();
    let mut run = Timeline::new(
        first.clone(),
        Box::new(NoFiles),
        Control::new().with_memory_limit(400 << 10),
    )
    .unwrap();
    run.restart(timeline("blinker").file().unwrap()).unwrap();
    (0..300).for_each(|_| run.advance(&1u32.into(), run.control()).unwrap());
    while run.step_back().is_ok() {}
    assert_eq!(run.file().unwrap(), timeline("blinker").file().unwrap());
    (0..2).for_each(|_| run.travel(true).unwrap());
    assert_eq!(run.file().unwrap(), first);
}

#[test]
fn a_pattern_in_the_history_takes_no_memory_besides_the_room_that_is_set_aside() {
    let memory_left_after_replacing_a_soup = |side: u32| {
        let control = Control::new().with_memory_limit(16 << 20);
        let soup = Universe::new(Soup::new(side, side).to_pattern(&control).unwrap());
        let mut run = Timeline::new(soup.into(), Box::new(NoFiles), control).unwrap();
        run.restart(timeline("blinker").file().unwrap()).unwrap();
        run.control().memory_limit()
    };
    assert_eq!(
        memory_left_after_replacing_a_soup(1000),
        memory_left_after_replacing_a_soup(10)
    );
}

#[test]
fn an_edit_keeps_the_pattern_that_it_is_made_to_and_shows_as_if_it_did_not() {
    let control = &Control::new();
    let soup = Soup::new(700, 500)
        .with_density(0.002)
        .to_pattern(control)
        .unwrap()
        .shifted(-300, -100, control)
        .unwrap();
    let first = EditedPattern::of(Universe::new(soup.clone()));
    let mut expected = soup;
    let mut sketch = first.clone();
    for (x, y, side) in [
        (-20, -20, 50),
        (-300, -100, 290),
        (1, 1, 128),
        (350, 0, 5000),
    ] {
        let cleared = expected
            .cropped(&Bounds::new(x, y, side, side).unwrap(), control)
            .unwrap();
        let dot = Pattern::from_cells([Coordinate::new(x + 3, y + side / 2)], control).unwrap();
        sketch = sketch
            .edited(&cleared, &StatePattern::from(dot.clone()), control)
            .unwrap();
        expected = expected
            .difference(&cleared, control)
            .unwrap()
            .union(&dot, control)
            .unwrap();
        assert!(std::sync::Arc::ptr_eq(&sketch.base, &first.base));
        assert_eq!(
            (sketch.population(), sketch.bounds()),
            (expected.population(), expected.bounds())
        );
        assert_eq!(*sketch.whole(control).unwrap().pattern(), expected);
        for scale in [0, 2, 6, 7, 8] {
            let viewport = Viewport::new(&Cell::new((-310).into(), (-110).into()), scale, 400, 200);
            assert!(
                sketch.raster(&viewport) == expected.raster(&viewport),
                "{x} {scale}"
            );
        }
    }
}

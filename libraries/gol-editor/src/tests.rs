//! Tests of the timeline and of edited patterns. The rest of this crate is tested by pressing keys,
//! in `gol-cli/src/view/tests`.

use std::sync::Arc;

use gol::engines::AutoEngine;
use gol::{
    BigUint, Bounds, Control, Coordinate, Engine, Pattern, PatternFile, Quadtree, Reader, Soup,
    StatePattern, Universe, Viewport, Warning,
};

use crate::timeline::Timeline;
use crate::{Cell, EditedPattern, Host, HostResult};

struct HostWithoutFiles;

impl Host for HostWithoutFiles {
    fn engine(&self) -> Box<dyn Engine> {
        Box::new(AutoEngine::new())
    }

    fn backend_name(&self) -> String {
        "auto".into()
    }

    fn random_seed(&self) -> u64 {
        1
    }

    fn would_replace(&self, _: &str) -> HostResult<bool> {
        Ok(false)
    }

    fn save(&self, _: &PatternFile, _: &str, _: &Control) -> HostResult<Vec<Warning>> {
        Err("there are no files".into())
    }

    fn rescue(&self, _: &PatternFile, _: &Control) -> Option<String> {
        None
    }
}

fn built_in(name: &str) -> PatternFile {
    gol::load(name, &Reader::new()).unwrap().file
}

fn new_timeline(seed: PatternFile, control: Control) -> Timeline {
    Timeline::new(seed, Box::new(HostWithoutFiles), control).unwrap()
}

#[test]
fn stepping_back_retraces_generations() {
    let mut timeline = new_timeline(built_in("r-pentomino"), Control::new());
    let start = timeline.pattern().clone();
    timeline
        .advance(&BigUint::from(101u32), Control::new())
        .unwrap();

    timeline.step_back().unwrap();
    assert_eq!(*timeline.generation(), BigUint::from(100u32));
    // The R-pentomino has 121 cells at generation 100.
    assert_eq!(timeline.scene().population, BigUint::from(121u32));

    for _ in 0..100 {
        timeline.step_back().unwrap();
    }
    assert_eq!(*timeline.pattern(), start);
    assert!(timeline.step_back().is_err());
}

#[test]
fn replacing_the_pattern_can_be_undone_however_long_the_new_one_has_run() {
    // With so little memory, the history cannot hold all 300 generations.
    let control = Control::new().with_memory_limit(400 << 10);
    let mut timeline = new_timeline(built_in("glider"), control);
    timeline.replace_pattern(built_in("blinker")).unwrap();
    for _ in 0..300 {
        timeline
            .advance(&BigUint::from(1u32), timeline.control())
            .unwrap();
    }

    // Step back as far as possible.
    while timeline.step_back().is_ok() {}
    assert_eq!(timeline.to_file().unwrap(), built_in("blinker"));

    // The steps forward and back are together one undo step, and the replacement is another.
    timeline.undo().unwrap();
    timeline.undo().unwrap();
    assert_eq!(timeline.to_file().unwrap(), built_in("glider"));
}

/// Starts with a random square of this size, and replaces it, which moves it to the undo history.
/// Returns the bytes that are then free.
fn memory_left_after_replacing_a_soup(side: u32) -> u64 {
    let control = Control::new().with_memory_limit(16 << 20);
    let soup = Universe::new(Soup::new(side, side).to_pattern(&control).unwrap());
    let mut timeline = new_timeline(soup.into(), control);
    timeline.replace_pattern(built_in("blinker")).unwrap();
    timeline.control().memory_left()
}

#[test]
fn the_history_reserves_a_fixed_amount_of_memory_whatever_it_holds() {
    assert_eq!(
        memory_left_after_replacing_a_soup(1000),
        memory_left_after_replacing_a_soup(10)
    );
}

#[test]
fn edits_give_the_correct_cells_without_copying_the_base_pattern() {
    let control = &Control::new();
    let soup = Soup::new(700, 500)
        .with_density(0.002)
        .to_pattern(control)
        .unwrap();
    let soup = soup.shifted(-300, -100, control).unwrap();
    let original = EditedPattern::new(Universe::new(soup.clone()));
    let mut edited = original.clone();
    let mut expected = soup;

    // Each edit clears a square, given as its left, top and side, and draws one cell inside it.
    let squares = [
        (-20, -20, 50),    // Around the origin.
        (-300, -100, 290), // In the soup's corner.
        (1, 1, 128),       // Across several 64x64 blocks of the quadtree.
        (350, 0, 5000),    // Past the soup's edge.
    ];
    for (left, top, side) in squares {
        let square = Bounds::new(left, top, side, side).unwrap();
        let to_clear = expected.cropped(&square, control).unwrap();
        let cell = Coordinate::new(left + 3, top + side / 2);
        let to_draw = Pattern::from_cells([cell], control).unwrap();
        let states_to_draw = StatePattern::from(to_draw.clone());

        edited = edited
            .with_edit(&to_clear, &states_to_draw, control)
            .unwrap();
        expected = expected.difference(&to_clear, control).unwrap();
        expected = expected.union(&to_draw, control).unwrap();

        assert!(Arc::ptr_eq(&edited.base, &original.base));
        assert_eq!(edited.population(), expected.population());
        assert_eq!(edited.bounds(), expected.bounds());
        assert_eq!(*edited.merged(control).unwrap().pattern(), expected);
        // A pixel is 2^scale cells across. At scale 6 that is exactly one block of the quadtree.
        for scale in [0, 2, 6, 7, 8] {
            let top_left = Cell::new((-310).into(), (-110).into());
            let viewport = Viewport::new(&top_left, scale, 400, 200);
            let is_same = edited.raster(&viewport) == expected.raster(&viewport);
            assert!(is_same, "after clearing {square}, at scale {scale}");
        }
    }
}

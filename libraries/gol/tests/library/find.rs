//! A search finds what a look at every place does.

use std::collections::BTreeSet;

use fastrand::Rng;
use gol::{BigUint, Control, Coordinate, Error, Finder, Orientation, Universe};

use crate::{after, cells_of, named, setting, soup, with_cells};

/// `part` has its top left at (0, 0). Places wrap on a torus.
fn by_looking_everywhere(pattern: &Universe, part: &Universe) -> BTreeSet<Coordinate> {
    let cells = cells_of(pattern);
    let part = cells_of(part);
    let torus = pattern.topology().as_torus();
    let wrapped = |at: i64, side: u32| {
        (at + i64::from(side / 2)).rem_euclid(side.into()) - i64::from(side / 2)
    };
    let on_the_grid = |x, y| {
        Coordinate::from(torus.map_or((x, y), |(width, height)| {
            (wrapped(x, width), wrapped(y, height))
        }))
    };
    let first = part.keys().next().unwrap();
    let is_match = |place: &Coordinate| {
        let mut tested = part.keys().flat_map(Coordinate::neighbourhood);
        tested.all(|cell| {
            cells.get(&on_the_grid(place.x + cell.x, place.y + cell.y)) == part.get(&cell)
        })
    };
    cells
        .keys()
        .map(|cell| on_the_grid(cell.x - first.x, cell.y - first.y))
        .filter(is_match)
        .collect()
}

#[test]
fn each_copy_with_dead_cells_around_it_is_found_and_no_other() {
    let random = &mut Rng::with_seed(1);
    let control = &Control::new();
    let mut total = 0;
    for rule in [
        "B3/S23",
        "B3/S23:T150,131",
        "B3/S23:P150,150",
        "WireWorld",
        "WireWorld:T150,140",
    ]
    .repeat(4)
    {
        let grid = setting(rule);
        let plane = setting(rule.split(':').next().unwrap());
        // Some parts are in pieces that are more than a block apart.
        let far = soup(&plane, 1, random).shifted(
            random.i8(-60..60) * i8::from(random.bool()),
            70 * random.i8(0..2),
            control,
        );
        let part = soup(&plane, 1, random)
            .union(&far.unwrap(), control)
            .unwrap()
            .placed_at(0, 0, control)
            .unwrap();
        let mut pattern = with_cells(
            &grid,
            (0..400).map(|at| (Coordinate::new(at % 140 - 70, random.i64(-65..65)), 1)),
        );
        let centred = grid
            .with_states(part.shifted(-40, -40, control).unwrap().states().clone())
            .unwrap();
        for copy in (0..30).filter_map(|_| {
            centred
                .shifted(random.i8(-70..70), random.i8(-70..70), control)
                .ok()
        }) {
            pattern = pattern.union(&copy, control).unwrap();
        }
        let expected = by_looking_everywhere(&pattern, &part);
        let found = pattern
            .matches(part.shifted(-9, 1000, control).unwrap().states(), control)
            .unwrap();
        assert_eq!(
            BTreeSet::from_iter(found.cells().unwrap()),
            expected,
            "{rule}"
        );
        total += expected.len();
    }
    assert!(total > 100, "{total}");
}

fn count(part: &str, pattern: &Universe, any_orientation: bool, any_phase: bool) -> BigUint {
    let finder = Finder::new(named(part))
        .with_any_orientation(any_orientation)
        .with_any_phase(any_phase);
    finder
        .find_in(pattern, &Control::new())
        .unwrap()
        .iter()
        .map(|found| found.places.population())
        .sum()
}

/// LifeWiki gives its census: 8 blocks, 6 gliders, 4 beehives, 4 blinkers, a boat, a loaf and a
/// ship.
#[test]
fn the_r_pentominos_ash_has_its_published_objects() {
    let ash = after(&named("r-pentomino"), 1103);
    let counts = [
        "block", "glider", "beehive", "blinker", "boat", "loaf", "ship", "toad",
    ]
    .map(|part| count(part, &ash, true, true));
    assert_eq!(counts, [8u32, 6, 4, 4, 1, 1, 1, 0].map(BigUint::from));
}

#[test]
fn each_flag_widens_the_search_and_the_same_cells_count_once() {
    let mut all = Universe::default();
    let control = &Control::new();
    for (at, turn) in Orientation::ALL.into_iter().enumerate() {
        for phase in 0..4 {
            let one = after(&named("glider"), phase)
                .turned(turn, control)
                .unwrap();
            all = all
                .union(
                    &one.placed_at(10 * at, 10 * phase, control).unwrap(),
                    control,
                )
                .unwrap();
        }
    }
    // Two generations on, a glider is its own reflection. So each of its 16 shapes is there twice.
    let counts = [(false, false), (false, true), (true, false), (true, true)]
        .map(|(turns, runs)| count("glider", &all, turns, runs));
    assert_eq!(counts, [2u32, 8, 16, 32].map(BigUint::from));
    let not_periodic = Finder::new(named("diehard"))
        .with_any_phase(true)
        .find_in(&all, control);
    assert!(matches!(not_periodic, Err(Error::NotPeriodic(_))));
}

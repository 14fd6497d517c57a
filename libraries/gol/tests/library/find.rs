//! Tests the search for the copies of a small pattern, the *part*, in a larger one.
//!
//! A position matches if each alive cell of the part is there in the same state, and all the other
//! neighbours of those cells are dead.

use std::collections::BTreeSet;

use fastrand::Rng;
use gol::{BigUint, Control, Coordinate, Error, Finder, Orientation, Pattern, Topology, Universe};

use crate::support::{advanced, built_in, cells_of, empty_universe, random_soup, with_cells};

/// Finds the copies of `part` by testing every position, and returns their top left corners. The
/// top left corner of `part` must be at (0, 0).
fn find_by_brute_force(pattern: &Universe, part: &Universe) -> BTreeSet<Coordinate> {
    let topology = pattern.topology();
    let pattern_cells = cells_of(pattern);
    let part_cells = cells_of(part);
    let first_of_part = part_cells.keys().next().unwrap();

    let mut positions = BTreeSet::new();
    for cell in pattern_cells.keys() {
        // Suppose that this cell is the first cell of a copy.
        let corner = wrapped(cell.x - first_of_part.x, cell.y - first_of_part.y, topology);
        let mut offsets_to_test = part_cells.keys().flat_map(Coordinate::neighbourhood);
        let is_match = offsets_to_test.all(|offset| {
            let in_pattern = wrapped(corner.x + offset.x, corner.y + offset.y, topology);
            pattern_cells.get(&in_pattern) == part_cells.get(&offset)
        });
        if is_match {
            positions.insert(corner);
        }
    }
    positions
}

/// The cell (`x`, `y`), wrapped round the edges if the grid is a torus.
fn wrapped(x: i64, y: i64, topology: Topology) -> Coordinate {
    match topology.as_torus() {
        Some((width, height)) => Coordinate::new(wrap(x, width), wrap(y, height)),
        None => Coordinate::new(x, y),
    }
}

/// Wraps an x or a y round a torus that is `side` cells across and centred on 0.
fn wrap(position: i64, side: u32) -> i64 {
    let half = i64::from(side / 2);
    (position + half).rem_euclid(side.into()) - half
}

/// Two patches of 3x3 random cells, with the top left corner at (0, 0). The patches may be more
/// than 64 cells apart, which puts them in different 64x64 squares of the pattern's quadtree.
fn random_part(empty_plane: &Universe, random: &mut Rng) -> Result<Universe, Error> {
    let control = &Control::new();
    let radius = 1;
    let fixed_patch = random_soup(empty_plane, radius, random);
    let moved_patch = random_soup(empty_plane, radius, random);
    let dx = if random.bool() { random.i8(-60..60) } else { 0 };
    let dy = if random.bool() { 70 } else { 0 };
    fixed_patch
        .union(&moved_patch.shifted(dx, dy, control)?, control)?
        .placed_at(0, 0, control)
}

/// Up to 30 copies of `part`, among 400 stray cells that spoil some of them. The stray cells lie
/// within 140x130 cells, so that they fit on every grid that is tested.
fn scatter_copies(
    part: &Universe,
    empty_grid: &Universe,
    random: &mut Rng,
) -> Result<Universe, Error> {
    let control = &Control::new();
    let stray_state = 1;
    let mut stray_cells = Vec::new();
    for _ in 0..400 {
        let x = random.i64(-70..70);
        let y = random.i64(-65..65);
        stray_cells.push((Coordinate::new(x, y), stray_state));
    }
    let mut pattern = with_cells(empty_grid, stray_cells);

    // The part may be over 70 cells tall, so it fits on a bounded grid only near the centre.
    let near_centre = part.shifted(-40, -40, control)?;
    // Put the part's cells on the grid, so that a shift obeys the grid's edges.
    let part_on_grid = empty_grid.with_states(near_centre.states().clone())?;
    for _ in 0..30 {
        let dx = random.i8(-70..70);
        let dy = random.i8(-70..70);
        // A shift fails if it takes the part past a dead edge. That copy is left out.
        if let Ok(copy) = part_on_grid.shifted(dx, dy, control) {
            pattern = pattern.union(&copy, control)?;
        }
    }
    Ok(pattern)
}

#[test]
fn each_copy_with_dead_cells_around_it_is_found_and_no_other() -> Result<(), Error> {
    // `:T` adds a torus to a rule, and `:P` a plane with dead edges.
    const RULES_AND_GRIDS: [(&str, &str); 5] = [
        ("B3/S23", ""),
        ("B3/S23", ":T150,131"),
        ("B3/S23", ":P150,150"),
        ("WireWorld", ""),
        ("WireWorld", ":T150,140"),
    ];

    let random = &mut Rng::with_seed(1);
    let control = &Control::new();
    let mut total_matches = 0;
    for (rule, grid) in RULES_AND_GRIDS.repeat(4) {
        let rule_text = format!("{rule}{grid}");
        let part = random_part(&empty_universe(rule), random)?;
        let pattern = scatter_copies(&part, &empty_universe(&rule_text), random)?;
        let expected = find_by_brute_force(&pattern, &part);

        // The part's own position must make no difference.
        let moved_part = part.shifted(-9, 1000, control)?;
        let matches = pattern.matches(moved_part.states(), control)?;
        let actual: BTreeSet<Coordinate> = matches.cells()?.collect();
        assert_eq!(actual, expected, "{rule_text}");
        total_matches += expected.len();
    }
    // The comparisons would prove little if nearly all the copies were spoiled.
    assert!(total_matches > 100, "{total_matches}");
    Ok(())
}

fn count_matches(finder: &Finder, pattern: &Universe) -> BigUint {
    let found = finder.find_in(pattern, &Control::new()).unwrap();
    found
        .iter()
        .map(|matches| matches.positions.population())
        .sum()
}

/// The R-pentomino settles after 1103 generations. LifeWiki lists the objects that it leaves.
#[test]
fn the_r_pentomino_leaves_its_published_objects() {
    let settled = advanced(&built_in("r-pentomino"), 1103);
    for (object, expected_count) in [
        ("block", 8u32),
        ("glider", 6),
        ("beehive", 4),
        ("blinker", 4),
        ("boat", 1),
        ("loaf", 1),
        ("ship", 1),
        ("toad", 0),
    ] {
        let finder = Finder::new(built_in(object))
            .with_any_orientation(true)
            .with_any_phase(true);
        assert_eq!(
            count_matches(&finder, &settled),
            expected_count.into(),
            "{object}"
        );
    }
}

/// A table of 32 gliders, with a column for each orientation and a row for each phase.
fn gliders_in_every_orientation_and_phase() -> Result<Universe, Error> {
    let control = &Control::new();
    let mut gliders = Universe::default();
    for (column, orientation) in Orientation::ALL.into_iter().enumerate() {
        for phase in 0..4 {
            let glider = advanced(&built_in("glider"), phase)
                .turned(orientation, control)?
                .placed_at(10 * column, 10 * phase, control)?;
            gliders = gliders.union(&glider, control)?;
        }
    }
    Ok(gliders)
}

/// After two generations a glider is its own reflection. So the table has only 16 distinct shapes,
/// each of them twice. The four finders match 1, 4, 8 and all 16 of those shapes.
#[test]
fn each_option_widens_the_search_and_no_copy_counts_twice() -> Result<(), Error> {
    let gliders = gliders_in_every_orientation_and_phase()?;
    let exact = Finder::new(built_in("glider"));
    let any_phase = exact.clone().with_any_phase(true);
    let any_orientation = exact.clone().with_any_orientation(true);
    let any_phase_and_orientation = any_orientation.clone().with_any_phase(true);
    assert_eq!(count_matches(&exact, &gliders), 2u32.into());
    assert_eq!(count_matches(&any_phase, &gliders), 8u32.into());
    assert_eq!(count_matches(&any_orientation, &gliders), 16u32.into());
    assert_eq!(
        count_matches(&any_phase_and_orientation, &gliders),
        32u32.into()
    );
    Ok(())
}

#[test]
fn a_part_that_is_not_periodic_cannot_be_found_in_any_phase() -> Result<(), Error> {
    let gliders = gliders_in_every_orientation_and_phase()?;
    let finder = Finder::new(built_in("diehard")).with_any_phase(true);
    let outcome = finder.find_in(&gliders, &Control::new());
    assert!(matches!(outcome, Err(Error::NotPeriodic(_))));
    Ok(())
}

/// A grid is *skewed* if two of its edges are joined with a twist or a shift.
#[test]
fn a_match_on_a_skewed_grid_has_no_alive_neighbour_across_an_edge() -> Result<(), Error> {
    let control = &Control::new();
    // Each grid runs from -5 to 4 along both axes. Its left and right edges join as on a plain
    // torus.
    let klein_bottle = "K10*,10";
    let shifted_torus = "T10+1,10";
    for grid in [klein_bottle, shifted_torus] {
        let cells = [
            // A row of three that crosses the right edge. No two of its cells match, because the
            // third touches them.
            [(4, 0), (-5, 0), (-4, 0)].as_slice(),
            // A pair that ends at the right edge.
            [(3, 3), (4, 3)].as_slice(),
        ];
        let cells = cells.concat().into_iter().map(Coordinate::from);
        let pattern = Pattern::from_cells(cells, control)?;
        let universe = Universe::new(pattern).with_topology(grid.parse().unwrap())?;

        let pair: Pattern = "OO".parse()?;
        let positions = universe.matches(&pair.into(), control)?;
        let positions: Vec<Coordinate> = positions.cells()?.collect();
        assert_eq!(positions, [Coordinate::new(3, 3)], "{grid}");

        let wider_than_the_grid: Pattern = "O".repeat(11).parse()?;
        let positions = universe.matches(&wider_than_the_grid.into(), control)?;
        assert!(positions.is_empty(), "{grid}");
    }
    Ok(())
}

//! Tests that a `StatePattern` behaves like a plain map from cells to states, and that a `Universe`
//! checks those states against its rule.
//!
//! A `StatePattern` is stored as *layers*, each a two-state `Pattern`. The first layer has the
//! cells that are not in state 0, and the others have the bits of `state - 1`, from the lowest.

use std::collections::BTreeMap;

use gol_core::{
    BigInt, BigUint, Control, Coordinate, Error, Pattern, Position, Soup, StatePattern, Universe,
    Viewport,
};
use gol_grid_set::SetGrid;

type StatesByCell = BTreeMap<Coordinate, u8>;

/// Up to 400 random cells. Half are near the origin and may have any state, and half are spread far
/// out and have only low states. So the layers of their pattern have quadtrees of different sizes.
fn random_cells(seed: u64) -> StatesByCell {
    // `seed_in_series` gives a different random number for each `draw`. Each cell needs three.
    let random_below = |limit: u64, draw: u64| Soup::seed_in_series(seed, draw) % limit;
    let mut cells = StatesByCell::new();
    for index in 0..400 {
        let is_near_origin = index % 2 == seed % 2;
        let spread = if is_near_origin { 90 } else { 3000 };
        let max_state = if is_near_origin { 255 } else { 1 + seed * 3 };

        let x = random_below(spread, 3 * index) as i64 - 40;
        let y = random_below(spread, 3 * index + 1) as i64 - 40;
        let state = 1 + random_below(max_state, 3 * index + 2) as u8;
        cells.insert(Coordinate::new(x, y), state);
    }
    cells
}

/// Six sets of random cells, each with its pattern.
fn random_cases() -> impl Iterator<Item = (StatesByCell, StatePattern)> {
    (0..6).map(|seed| {
        let cells = random_cells(seed);
        let pattern = StatePattern::from_cells(cells.clone(), &Control::new()).unwrap();
        (cells, pattern)
    })
}

#[test]
fn a_pattern_reports_the_states_of_its_cells() {
    for (cells, pattern) in random_cases() {
        let mut populations: BTreeMap<u8, BigUint> = BTreeMap::new();
        for &state in cells.values() {
            *populations.entry(state).or_default() += 1u32;
        }
        assert_eq!(pattern.populations(), populations);
        assert_eq!(pattern.highest_state(), *cells.values().max().unwrap());
        for (cell, &state) in cells.iter().take(50) {
            assert_eq!(pattern.at(cell), state);
        }
    }
}

#[test]
fn a_pattern_can_be_rebuilt_from_its_tree() -> Result<(), Error> {
    for (_, pattern) in random_cases() {
        let tree = pattern.tree();
        let states_of = |square| tree.states(square);
        let rebuilt = StatePattern::from_quadtree(&tree, states_of, &Control::new())?;
        assert_eq!(rebuilt, pattern);
    }
    Ok(())
}

#[test]
fn each_pixel_shows_the_lowest_non_zero_state_under_it() {
    let corner = Coordinate::new(-30, -21).to_big();
    let width = 80;
    let height = 70;
    for (cells, pattern) in random_cases() {
        for scale in [0, 2, 6, 9] {
            let viewport = Viewport::new(&corner, scale, width, height);
            let raster = pattern.raster(&viewport);
            let rows: Vec<&[u8]> = raster.rows().collect();
            assert_eq!(rows, expected_pixels(&cells, &viewport), "scale {scale}");
        }
    }
}

/// The rows of pixels that a viewport should show, worked out one cell at a time.
fn expected_pixels(cells: &StatesByCell, viewport: &Viewport) -> Vec<Vec<u8>> {
    let left = viewport.corner().x().unwrap();
    let top = viewport.corner().y().unwrap();
    let width = i64::from(viewport.width());
    let height = i64::from(viewport.height());

    let mut rows = vec![vec![0; width as usize]; height as usize];
    for (cell, &state) in cells {
        // A pixel is 2^scale cells across.
        let x = (cell.x - left) >> viewport.scale();
        let y = (cell.y - top) >> viewport.scale();
        if (0..width).contains(&x) && (0..height).contains(&y) {
            let pixel = &mut rows[y as usize][x as usize];
            if *pixel == 0 || state < *pixel {
                *pixel = state;
            }
        }
    }
    rows
}

#[test]
fn rows_of_any_length_give_the_cells_in_them() -> Result<(), Error> {
    // Rows are read 64 cells at a time, so most of these lengths are near multiples of 64.
    let rows = [0, 1, 63, 64, 65, 0, 128, 200].map(random_row);
    let mut cells = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, &state) in row.iter().enumerate() {
            cells.push((Coordinate::new(x as i64, y as i64), state));
        }
    }

    let from_rows = StatePattern::from_rows(&rows, &Control::new())?;
    let from_cells = StatePattern::from_cells(cells, &Control::new())?;
    assert_eq!(from_rows, from_cells);
    Ok(())
}

/// A row of random states, of which most are 0.
fn random_row(length: u64) -> Vec<u8> {
    let seed = length;
    let mut row = Vec::new();
    for x in 0..length {
        // Any number above 255 stands for state 0.
        let number = Soup::seed_in_series(seed, x) % 700;
        row.push(u8::try_from(number).unwrap_or(0));
    }
    row
}

#[test]
fn more_cells_than_memory_could_list_are_counted_and_drawn() -> Result<(), Error> {
    let control = &Control::new();
    // Double a pair of cells 100 times, to make a row of 2^100 pairs that are 64 cells apart.
    let pair = [(Coordinate::new(0, 0), 7), (Coordinate::new(1, 0), 3)];
    let mut pattern = StatePattern::from_cells(pair, control)?;
    for doubling in 0..100 {
        let distance: BigInt = BigInt::from(64) << doubling;
        let double_layer = |layer: &Pattern| {
            let copy = layer.shifted(distance.clone(), 0, control)?;
            layer.union(&copy, control)
        };
        pattern = pattern.map_layers(double_layer, control)?;
    }

    let pair_count: BigUint = BigUint::from(1u32) << 100;
    let expected = BTreeMap::from([(3, pair_count.clone()), (7, pair_count)]);
    assert_eq!(pattern.populations(), expected);

    // A pixel is 2^90 cells across, and shows the lower of the two states.
    let scale = 90;
    let viewport = Viewport::new(&Coordinate::default(), scale, 2, 2);
    assert_eq!(pattern.raster(&viewport).at(1, 0), 3);
    Ok(())
}

#[test]
fn a_cell_of_a_later_layer_is_added_to_the_first_layer() -> Result<(), Error> {
    let control = &Control::new();
    let empty = Pattern::default();
    let cell: Pattern = "O".parse()?;
    // The third layer is bit 1 of `state - 1`, so the cell is in state 3.
    let from_layers = StatePattern::from_layers([empty.clone(), empty, cell], control)?;
    let expected = StatePattern::from_cells([(Coordinate::new(0, 0), 3)], control)?;
    assert_eq!(from_layers, expected);
    Ok(())
}

#[test]
fn layers_that_give_a_state_above_255_are_refused() -> Result<(), Error> {
    // A cell that is in all nine layers would be in state 256.
    let cell: Pattern = "O".parse()?;
    let result = StatePattern::from_layers(vec![cell; 9], &Control::new());
    assert!(result.unwrap_err().is_limit());
    Ok(())
}

#[test]
fn a_universe_never_has_a_state_that_its_rule_lacks() -> Result<(), Box<dyn std::error::Error>> {
    // WireWorld and Star Wars both have the states 0 to 3.
    let cells = [(Coordinate::new(0, 0), 2), (Coordinate::new(1, 0), 3)];
    let pattern = StatePattern::from_cells(cells, &Control::new())?;
    let wireworld = Universe::default()
        .with_rule("WireWorld".parse()?)?
        .with_states(pattern.clone())?;
    let star_wars = wireworld.clone().with_rule("Star Wars".parse()?)?;
    assert_eq!(*star_wars.states(), pattern);

    let three_state_rule = "/2/3".parse()?;
    let error = wireworld.clone().with_rule(three_state_rule).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a cell is in state 3, and the rule /2/3 has only 3 states"
    );

    let two_state_grid = wireworld.to_grid::<SetGrid>();
    assert!(matches!(
        two_state_grid,
        Err(Error::StateNotInRule { state: 3, .. })
    ));
    Ok(())
}

//! Tests the methods that every [`Backend`] has, on extreme inputs: full grids, empty frames, and
//! coordinates and populations that do not fit in 64 bits.
//!
//! `picture().frame(left, top, width, height)` draws just one rectangle of a grid, the *frame*.

use std::fs;
use std::path::Path;

use gol::grids::{BigIntGrid, DenseGrid, FocusedGrid, HashLifeGrid, SetGrid};
use gol::{
    Backend, CellState, Control, Coordinate, Engine, Error, FileError, Pattern, Position,
    Rectangle, Stepper, Topology, Universe, tick_under,
};

#[test]
fn a_picture_as_large_as_the_grid_fits_only_if_it_is_centred() {
    let five_by_five = "\
        O...O\n\
        .....\n\
        ..O..\n\
        .....\n\
        O...O\n";
    let four_by_two = "\
        ...O\n\
        ....\n";
    for (picture, width, height) in [(five_by_five, 5, 5), (four_by_two, 4, 2)] {
        let torus = Topology::torus(width, height).unwrap();
        let builder = || FocusedGrid::<CellState>::builder().topology(torus);

        let grid = builder().centred_picture(picture).build().unwrap();
        let left = -i64::from(width / 2);
        let top = -i64::from(height / 2);
        let whole_grid = grid.picture().frame(left, top, width, height);
        assert_eq!(whole_grid.to_string(), picture);

        let error = builder().picture(picture).build().unwrap_err().to_string();
        assert!(
            error.ends_with("it would fit if it were centred"),
            "{error}"
        );
    }
}

#[test]
fn centring_is_not_suggested_for_a_picture_that_is_wider_than_the_grid() {
    let outcome = DenseGrid::builder()
        .topology(Topology::torus(2, 2).unwrap())
        .picture("OOO")
        .build();
    assert!(!outcome.unwrap_err().to_string().contains("centred"));
}

#[test]
fn a_frame_may_be_empty_or_reach_past_the_largest_i64() -> Result<(), Error> {
    let past_i64 = i64::MAX as u64 + 1;
    let far = BigIntGrid::builder().alive(past_i64, 0).build()?;
    assert_eq!(far.picture().frame(i64::MAX, 0, 3, 1).to_string(), ".O.\n");
    let no_columns = far.picture().frame(0, 0, 0, 3);
    assert_eq!(no_columns.to_string(), "");

    let empty = SetGrid::default();
    assert_eq!(empty.picture().frame(0, 0, 2, 2).to_string(), "..\n..\n");
    Ok(())
}

#[test]
fn a_coordinate_that_does_not_fit_in_an_i64_is_an_error() -> Result<(), Error> {
    let far = HashLifeGrid::builder().alive(1u128 << 64, 7).build()?;
    assert_eq!(
        far.bounds().unwrap_err().to_string(),
        "the cell (18446744073709551616, 7) is too far out for 64-bit integers"
    );
    assert!(far.alive_cells().all(|cell| cell.x().is_err()));
    Ok(())
}

#[test]
fn an_empty_grid_has_no_bounds() -> Result<(), Error> {
    assert_eq!(SetGrid::default().bounds()?, None);
    Ok(())
}

#[test]
fn the_sides_of_a_rectangle_saturate_and_do_not_overflow() {
    // The rectangle is 2^64 cells wide, and its top is below its bottom.
    let top_left = Coordinate::new(i64::MIN, 1);
    let bottom_right = Coordinate::new(i64::MAX, 0);
    let rectangle = Rectangle::with_corners(top_left, bottom_right);
    assert_eq!(rectangle.width(), u64::MAX);
    assert_eq!(rectangle.height(), 0);
}

#[test]
fn a_rule_that_a_grid_cannot_run_is_refused_with_the_name_of_its_family() {
    for (rule, family) in [
        ("B03/S23", "B0"),
        ("B2/S34H", "hexagonal"),
        ("B3/S2-i34q", "isotropic"),
    ] {
        let outcome = tick_under(&SetGrid::default(), &rule.parse().unwrap());
        let error = outcome.unwrap_err().to_string();
        let expected_words = format!("does not run {family} ");
        assert!(error.contains(&expected_words), "{error}");
    }
}

#[test]
fn a_hashlife_grid_can_jump_billions_of_generations() -> Result<(), FileError> {
    // The gun has 36 cells, and makes a glider of 5 cells every 30 generations.
    let gun = gol::open_grid::<HashLifeGrid>("gosper-gun")?.grid;
    let gliders = 100_000_000;
    assert_eq!(gun.after(30 * gliders).population(), 36 + 5 * gliders);
    Ok(())
}

#[test]
fn a_hashlife_grid_can_jump_almost_u64_max_generations() -> Result<(), Error> {
    // The glider moves one cell diagonally in 4 generations. Its top cell starts at (1, 0).
    let glider = HashLifeGrid::from_picture(".O.\n..O\nOOO")?;
    let distance: i64 = (1 << 62) - 1;
    let generations = 4 * distance as u64;
    assert!(glider.after(generations).is_alive(1 + distance, distance));
    Ok(())
}

#[test]
fn a_stepper_counts_more_cells_than_a_u64_can() -> Result<(), Error> {
    let control = Control::new();
    // Double a row of cells 70 times, by adding a copy at its end.
    let mut row: Pattern = "O".parse()?;
    for doublings in 0..70 {
        let length = 1u128 << doublings;
        let copy = row.shifted(length, 0, &control)?;
        row = row.union(&copy, &control)?;
    }
    let mut stepper = Stepper::<HashLifeGrid>::new();
    stepper.load(&Universe::new(row), &control)?;
    assert_eq!(stepper.population(&control)?, (1u128 << 70).into());
    Ok(())
}

#[test]
fn a_file_opens_with_its_rule_and_its_topology() -> Result<(), FileError> {
    // The file has three cells in a row, under the rule HighLife, on an 8x6 torus.
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("high-life-on-a-torus.rle");
    fs::write(&path, "x = 3, y = 1, rule = B36/S23:T8,6\n3o!")?;

    let opened = gol::open_grid::<FocusedGrid<CellState>>(&path)?;
    assert_eq!(opened.grid.population(), 3);
    assert_eq!(opened.rule, "HighLife".parse()?);
    let topology = Universe::from_grid(&opened.grid)?.topology();
    assert_eq!(topology, Topology::torus(8, 6)?);

    // A `SetGrid` supports only the infinite plane.
    let error = gol::open_grid::<SetGrid>(&path).unwrap_err();
    assert!(error.to_string().contains("8x6 torus"));
    Ok(())
}

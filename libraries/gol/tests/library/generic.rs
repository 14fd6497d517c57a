//! What generic code can do with any backend, at the edges of what it takes.

use gol::grids::{BigIntGrid, DenseGrid, FocusedGrid, HashLifeGrid, SetGrid};
use gol::{
    Backend, CellState, Control, Coordinate, Engine, Error, Pattern, Position, Rectangle, Stepper,
    Topology, Universe, tick_under,
};

#[test]
fn a_picture_as_large_as_the_grid_fills_it() {
    for (picture, width, height) in [
        ("O...O\n.....\n..O..\n.....\nO...O\n", 5, 5),
        ("...O\n....\n", 4, 2),
    ] {
        let on_torus = || {
            FocusedGrid::<CellState>::builder().topology(Topology::torus(width, height).unwrap())
        };
        let grid = on_torus().centred_picture(picture).build().unwrap();
        let left = -i64::from(width / 2);
        let top = -i64::from(height / 2);
        assert_eq!(
            grid.picture().frame(left, top, width, height).to_string(),
            picture
        );
        let error = on_torus().picture(picture).build().unwrap_err().to_string();
        assert!(error.ends_with("it would if it were centred"), "{error}");
    }
    let too_wide = DenseGrid::builder()
        .topology(Topology::torus(2, 2).unwrap())
        .picture("OOO")
        .build();
    assert!(!too_wide.unwrap_err().to_string().contains("centred"));
}

#[test]
fn a_frame_may_be_empty_or_at_the_end_of_the_integers() -> Result<(), Error> {
    let far = BigIntGrid::builder()
        .alive(i64::MAX as u64 + 1, 0)
        .build()?;
    assert_eq!(far.picture().frame(i64::MAX, 0, 3, 1).to_string(), ".O.\n");
    assert_eq!(far.picture().frame(0, 0, 0, 3).to_string(), "");
    assert_eq!(
        SetGrid::default().picture().frame(0, 0, 2, 2).to_string(),
        "..\n..\n"
    );
    Ok(())
}

#[test]
fn what_is_too_far_for_a_plain_integer_is_an_error() -> Result<(), Error> {
    let far = HashLifeGrid::builder().alive(1u128 << 64, 7).build()?;
    let error = far.bounds().unwrap_err().to_string();
    assert_eq!(
        error,
        "the cell (18446744073709551616, 7) is too far out for 64-bit integers"
    );
    assert!(far.alive_cells().all(|cell| cell.x().is_err()));
    assert_eq!(SetGrid::default().bounds()?, None);
    let widest =
        Rectangle::with_corners(Coordinate::new(i64::MIN, 1), Coordinate::new(i64::MAX, 0));
    assert_eq!((widest.width(), widest.height()), (u64::MAX, 0));
    Ok(())
}

#[test]
fn a_rule_that_a_grid_cannot_run_is_refused() {
    for (rule, family) in [
        ("B03/S23", "B0"),
        ("B2/S34H", "hexagonal"),
        ("B3/S2-i34q", "isotropic"),
    ] {
        let error = tick_under(&SetGrid::default(), &rule.parse().unwrap())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(&format!("does not run {family} ")),
            "{error}"
        );
    }
}

#[test]
fn hashlife_leaps_as_a_grid() -> Result<(), gol::FileError> {
    let gun = gol::open_grid::<HashLifeGrid>("gosper-gun")?.grid;
    assert_eq!(gun.after(3_000_000_000).population(), 36 + 5 * 100_000_000);
    let glider = HashLifeGrid::from_picture(".O.\n..O\nOOO")?;
    assert!(glider.after(u64::MAX - 3).is_alive(1 << 62, (1 << 62) - 1));
    Ok(())
}

#[test]
fn a_stepper_counts_more_cells_than_a_u64_can() -> Result<(), Error> {
    let control = Control::new();
    let mut row: Pattern = "O".parse()?;
    for power in 0..70 {
        let copy = row.shifted(1u128 << power, 0, &control)?;
        row = row.union(&copy, &control)?;
    }
    let mut stepper = Stepper::<HashLifeGrid>::new();
    stepper.load(&Universe::new(row), &control)?;
    assert_eq!(stepper.population(&control)?, (1u128 << 70).into());
    Ok(())
}

#[test]
fn a_file_opens_with_its_rule_and_its_topology() -> Result<(), gol::FileError> {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("high-life-on-a-torus.rle");
    std::fs::write(&path, "x = 3, y = 1, rule = B36/S23:T8,6\n3o!")?;
    let opened = gol::open_grid::<FocusedGrid<CellState>>(&path)?;
    assert_eq!(
        (opened.grid.population(), opened.rule),
        (3, "HighLife".parse()?)
    );
    assert_eq!(
        Universe::from_grid(&opened.grid)?.topology(),
        Topology::torus(8, 6)?
    );
    assert!(
        gol::open_grid::<SetGrid>(&path)
            .is_err_and(|error| error.to_string().contains("8x6 torus"))
    );
    Ok(())
}

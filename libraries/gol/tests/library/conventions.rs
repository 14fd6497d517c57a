//! Tests that every grid type follows Rust's conventions in the same way: in parsing, printing,
//! iterating and collecting, and in how it refuses bad input.

use gol::CellState::{Alive, Dead};
use gol::grids::{BigIntGrid, DenseGrid, FocusedGrid, ListGrid, SetGrid};
use gol::{Backend, BigInt, CellState, Error, Grid, Position, Topology, tick, tick_cell};

const GLIDER: &str = ".O.\n..O\nOOO\n";
const GLIDER_CELLS: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The (x, y) of each cell, sorted from top to bottom and then from left to right.
fn in_reading_order(cells: impl IntoIterator<Item = impl Position>) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort();
    cells
        .iter()
        .map(|cell| (cell.x().unwrap(), cell.y().unwrap()))
        .collect()
}

/// Makes a module of tests for one grid type.
macro_rules! convention_tests {
    ($module:ident, $grid:ident) => {
        mod $module {
            use gol::grids::$grid as TestedGrid;

            use super::*;

            #[test]
            fn a_picture_and_a_list_of_cells_make_the_same_grid() -> Result<(), Error> {
                let glider: TestedGrid = GLIDER.parse()?;
                assert_eq!(glider.to_string(), GLIDER);
                assert_eq!(TestedGrid::from_cells(GLIDER_CELLS)?, glider);
                assert_eq!(GLIDER_CELLS.into_iter().collect::<TestedGrid>(), glider);
                Ok(())
            }

            #[test]
            fn a_bad_symbol_in_a_picture_is_reported_with_its_position() {
                assert!(matches!(
                    "O?".parse::<TestedGrid>(),
                    Err(Error::InvalidPicture {
                        line: 1,
                        column: 2,
                        ..
                    })
                ));
            }

            #[test]
            fn iteration_gives_the_alive_cells() -> Result<(), Error> {
                let glider: TestedGrid = GLIDER.parse()?;
                assert_eq!(in_reading_order(glider.iter()), GLIDER_CELLS);
                assert_eq!(in_reading_order(&glider), GLIDER_CELLS);
                assert_eq!(in_reading_order(glider), GLIDER_CELLS);
                Ok(())
            }

            #[test]
            fn the_cells_of_a_grid_collect_into_a_grid() -> Result<(), Error> {
                let glider: TestedGrid = GLIDER.parse()?;
                let bottom_cells = glider.iter().filter(|cell| cell.y() == Ok(2));
                let bottom_row: TestedGrid = bottom_cells.collect();
                assert_eq!(
                    bottom_row,
                    TestedGrid::from_cells([(0, 2), (1, 2), (2, 2)])?
                );
                Ok(())
            }

            #[test]
            fn a_lone_cell_can_be_set_and_then_dies() -> Result<(), Error> {
                let mut grid: TestedGrid = "".parse()?;
                grid.set_cell(-7, 3, Alive)?;
                assert!(grid.is_alive(-7, 3));
                assert!(!grid.is_empty());
                assert!(tick(&grid).is_empty());
                Ok(())
            }

            /// The grid's `Debug` output, with `NAME` in place of the name of its type.
            fn debug_text(grid: TestedGrid) -> String {
                format!("{grid:?}").replacen(stringify!($grid), "NAME", 1)
            }

            #[test]
            fn debug_shows_the_bounds_and_the_cells() -> Result<(), Error> {
                let glider: TestedGrid = GLIDER.parse()?;
                assert_eq!(
                    debug_text(glider.after(4)),
                    format!("NAME(3x3 at (1, 1), population 5)\n{GLIDER}")
                );
                assert_eq!(debug_text("".parse()?), "NAME(empty)");
                let too_wide_to_draw = TestedGrid::from_cells([(500, 0), (0, 0)])?;
                assert_eq!(
                    debug_text(too_wide_to_draw),
                    "NAME(501x1 at (0, 0), population 2) (0, 0) (500, 0)"
                );
                Ok(())
            }
        }
    };
}

convention_tests!(set, SetGrid);
convention_tests!(list, ListGrid);
convention_tests!(bigint, BigIntGrid);
convention_tests!(tile, TileGrid);
convention_tests!(dense, DenseGrid);
convention_tests!(hashlife, HashLifeGrid);

#[test]
fn debug_names_a_bounded_grid() -> Result<(), Error> {
    let on_a_torus = DenseGrid::builder()
        .topology(Topology::torus(8, 6).unwrap())
        .picture("O")
        .build()?;
    assert_eq!(
        format!("{on_a_torus:?}"),
        "DenseGrid:T8,6(1x1 at (0, 0), population 1)\nO\n"
    );
    Ok(())
}

#[test]
fn debug_lists_only_the_first_200_cells() -> Result<(), Error> {
    let row = SetGrid::from_cells((0..1000).map(|x| (x, 0)))?;
    assert!(format!("{row:?}").ends_with("(198, 0) (199, 0) ..."));
    Ok(())
}

/// Tries to make the cell (`x`, 0) alive, although a `G` cannot hold it, and returns the error.
/// Also checks that making the same cell dead succeeds, and that neither call changes the grid.
fn error_from_setting_cell<G: Backend>(topology: Topology, x: i64) -> Result<Error, Error> {
    let before = G::builder().topology(topology).picture("OO").build()?;
    let mut grid = before.clone();
    let error = grid.set_cell(x, 0, Alive).unwrap_err();
    grid.set_cell(x, 0, Dead)?;
    assert_eq!(grid, before);
    Ok(error)
}

#[test]
fn a_cell_that_a_grid_cannot_hold_is_refused_and_nothing_is_lost() -> Result<(), Error> {
    let out_of_range = Error::OutOfRange(BigIntGrid::cell(i64::MAX, 0));
    let set_error = error_from_setting_cell::<SetGrid>(Topology::UNBOUNDED, i64::MAX)?;
    assert_eq!(set_error, out_of_range);
    let list_error = error_from_setting_cell::<ListGrid>(Topology::UNBOUNDED, i64::MAX)?;
    assert_eq!(list_error, out_of_range);
    assert_eq!(SetGrid::from_cells([(i64::MAX, 0)]), Err(out_of_range));

    // On this torus, x goes from -4 to 3.
    let torus = Topology::torus(8, 8).unwrap();
    let torus_error = error_from_setting_cell::<FocusedGrid<CellState>>(torus, 4)?;
    assert!(matches!(torus_error, Error::DoesNotFit { .. }));
    Ok(())
}

/// A `FocusedGrid` has one cell in focus, whose state `extract` returns. The focus is counted from
/// the top left corner, but a cell's coordinates are counted from the centre. On an 8x8 grid the
/// difference is 4, so the focus (5, 6) is the cell (1, 2).
#[test]
fn setting_a_cell_leaves_the_focus_where_it_is() -> Result<(), Box<dyn std::error::Error>> {
    let empty = FocusedGrid::<CellState>::builder()
        .topology(Topology::torus(8, 8)?)
        .build()?;
    let mut grid = empty.with_focus(5, 6)?;
    grid.set_cell(1, 2, Alive)?;
    assert_eq!(grid.focus(), (5, 6));
    assert_eq!(*grid.extract(), Alive);
    Ok(())
}

#[test]
#[should_panic(expected = "outside this backend's range")]
fn collecting_a_cell_that_a_grid_cannot_hold_panics_with_the_reason() {
    let _: SetGrid = [(i64::MAX, 0)].into_iter().collect();
}

#[test]
fn a_cloned_builder_keeps_its_cells_and_its_error() -> Result<(), Error> {
    let pair = SetGrid::builder().picture("OO");
    assert_eq!(pair.clone().alive(2, 0).build()?.to_string(), "OOO\n");
    assert_eq!(pair.build()?.to_string(), "OO\n");
    let with_bad_symbol = SetGrid::builder().picture("O?");
    assert_eq!(
        with_bad_symbol.clone().build().unwrap_err(),
        with_bad_symbol.build().unwrap_err()
    );
    Ok(())
}

/// To tick quickly, `BigIntGrid` renumbers the columns with small integers, and leaves out those
/// that touch no alive cell. That must not change how two objects interact, however wide the gap
/// between them is.
#[test]
fn the_fast_tick_of_big_integers_agrees_with_the_definition() -> Result<(), Error> {
    let googol = BigInt::from(10).pow(100);
    let glider_width = 3;
    for gap in 0..6 {
        // Two gliders are very far apart, and a blinker is `gap` columns to the right of the
        // second.
        let grid = BigIntGrid::builder()
            .picture_at(-&googol, 0, GLIDER)
            .picture_at(googol.clone(), 1, GLIDER)
            .picture_at(&googol + glider_width + gap, 0, "O\nO\nO")
            .build()?;
        assert_eq!(tick(&grid), tick_cell_by_cell(&grid));
    }
    Ok(())
}

/// The next generation, computed with only the three basic methods of [`Grid`].
fn tick_cell_by_cell<G: Grid>(grid: &G) -> G {
    grid.map_participating_cells(|cell| {
        tick_cell(grid.at(cell), grid.number_of_alive_neighbours(cell))
    })
}

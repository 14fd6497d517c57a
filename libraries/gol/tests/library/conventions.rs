//! The grids follow Rust's conventions, each in the same way.

use gol::CellState::{Alive, Dead};
use gol::grids::{BigIntGrid, DenseGrid, FocusedGrid, ListGrid, SetGrid};
use gol::{Backend, BigInt, CellState, Error, Position, Topology, tick};

const GLIDER: &str = ".O.\n..O\nOOO\n";
const GLIDER_CELLS: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn in_reading_order(cells: impl IntoIterator<Item = impl Position>) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort();
    cells
        .iter()
        .map(|cell| (cell.x().unwrap(), cell.y().unwrap()))
        .collect()
}

macro_rules! conventions_of {
    ($module:ident, $grid:ident) => {
        mod $module {
            use gol::grids::$grid as Life;

            use super::*;

            #[test]
            fn a_picture_and_pairs_make_the_same_grid() -> Result<(), Error> {
                let glider: Life = GLIDER.parse()?;
                assert_eq!(glider.to_string(), GLIDER);
                assert_eq!(Life::from_cells(GLIDER_CELLS)?, glider);
                assert_eq!(GLIDER_CELLS.into_iter().collect::<Life>(), glider);
                assert!(matches!(
                    "O?".parse::<Life>(),
                    Err(Error::InvalidPicture {
                        line: 1,
                        column: 2,
                        ..
                    })
                ));
                Ok(())
            }

            #[test]
            fn iteration_gives_the_alive_cells() -> Result<(), Error> {
                let glider: Life = GLIDER.parse()?;
                assert_eq!(in_reading_order(glider.iter()), GLIDER_CELLS);
                assert_eq!(in_reading_order(&glider), GLIDER_CELLS);
                assert_eq!(in_reading_order(glider), GLIDER_CELLS);
                Ok(())
            }

            #[test]
            fn the_cells_of_a_grid_collect_into_a_grid() -> Result<(), Error> {
                let glider: Life = GLIDER.parse()?;
                let bottom_row: Life = glider.iter().filter(|cell| cell.y() == Ok(2)).collect();
                assert_eq!(bottom_row, Life::from_cells([(0, 2), (1, 2), (2, 2)])?);
                Ok(())
            }

            #[test]
            fn a_lone_cell_leaves_an_empty_grid() -> Result<(), Error> {
                let mut grid: Life = "".parse()?;
                grid.set_cell(-7, 3, Alive)?;
                assert!(grid.is_alive(-7, 3) && !grid.is_empty());
                assert!(tick(&grid).is_empty());
                Ok(())
            }

            #[test]
            fn debug_shows_the_place_and_the_cells() -> Result<(), Error> {
                let shown = |grid: Life| format!("{grid:?}").replacen(stringify!($grid), "NAME", 1);
                let glider: Life = GLIDER.parse()?;
                assert_eq!(
                    shown(glider.after(4)),
                    format!("NAME(3x3 at (1, 1), population 5)\n{GLIDER}")
                );
                assert_eq!(shown("".parse()?), "NAME(empty)");
                let too_wide_to_draw = Life::from_cells([(500, 0), (0, 0)])?;
                assert_eq!(
                    shown(too_wide_to_draw),
                    "NAME(501x1 at (0, 0), population 2) (0, 0) (500, 0)"
                );
                Ok(())
            }
        }
    };
}

conventions_of!(set, SetGrid);
conventions_of!(list, ListGrid);
conventions_of!(bigint, BigIntGrid);
conventions_of!(tile, TileGrid);
conventions_of!(dense, DenseGrid);
conventions_of!(hashlife, HashLifeGrid);

#[test]
fn debug_names_a_bounded_grid_and_cuts_a_long_list_short() -> Result<(), Error> {
    let on_a_torus = DenseGrid::builder()
        .topology(Topology::torus(8, 6).unwrap())
        .picture("O")
        .build()?;
    assert_eq!(
        format!("{on_a_torus:?}"),
        "DenseGrid:T8,6(1x1 at (0, 0), population 1)\nO\n"
    );
    let row = SetGrid::from_cells((0..1000).map(|x| (x, 0)))?;
    assert!(format!("{row:?}").ends_with("(198, 0) (199, 0) ..."));
    Ok(())
}

#[test]
fn a_cell_that_a_grid_cannot_hold_is_refused_and_nothing_is_lost() -> Result<(), Error> {
    fn refusal<G: Backend>(topology: Topology, x: i64) -> Result<Error, Error> {
        let before = G::builder().topology(topology).picture("OO").build()?;
        let mut grid = before.clone();
        let error = grid.set_cell(x, 0, Alive).unwrap_err();
        grid.set_cell(x, 0, Dead)?;
        assert_eq!(grid, before);
        Ok(error)
    }
    let out_of_range = Error::OutOfRange(BigIntGrid::cell(i64::MAX, 0));
    assert_eq!(
        refusal::<SetGrid>(Topology::UNBOUNDED, i64::MAX)?,
        out_of_range
    );
    assert_eq!(
        refusal::<ListGrid>(Topology::UNBOUNDED, i64::MAX)?,
        out_of_range
    );
    assert_eq!(SetGrid::from_cells([(i64::MAX, 0)]), Err(out_of_range));
    let off_the_torus = refusal::<FocusedGrid<CellState>>(Topology::torus(8, 8).unwrap(), 4)?;
    assert!(matches!(off_the_torus, Error::DoesNotFit { .. }));
    Ok(())
}

#[test]
fn setting_a_cell_leaves_the_focus_where_it_is() -> Result<(), Box<dyn std::error::Error>> {
    let empty = FocusedGrid::<CellState>::builder()
        .topology(Topology::torus(8, 8)?)
        .build()?;
    let mut grid = empty.with_focus(5, 6)?;
    grid.set_cell(1, 2, Alive)?;
    assert_eq!((grid.focus(), *grid.extract()), ((5, 6), Alive));
    Ok(())
}

#[test]
#[should_panic(expected = "outside this backend's range")]
fn collecting_such_a_cell_panics_with_the_reason() {
    let _: SetGrid = [(i64::MAX, 0)].into_iter().collect();
}

#[test]
fn a_cloned_builder_keeps_its_cells_and_its_mistake() -> Result<(), Error> {
    let pair = SetGrid::builder().picture("OO");
    assert_eq!(pair.clone().alive(2, 0).build()?.to_string(), "OOO\n");
    assert_eq!(pair.build()?.to_string(), "OO\n");
    let mistaken = SetGrid::builder().picture("O?");
    assert_eq!(
        mistaken.clone().build().unwrap_err(),
        mistaken.build().unwrap_err()
    );
    Ok(())
}

/// Only the columns that touch an alive cell get a rank, so gaps of every width must stay gaps.
#[test]
fn big_integers_tick_far_apart_cells_as_the_three_methods_do() -> Result<(), Error> {
    let googol = BigInt::from(10).pow(100);
    for gap in 0..6 {
        let grid = BigIntGrid::builder()
            .picture_at(-&googol, 0, GLIDER)
            .picture_at(googol.clone(), 1, GLIDER)
            .picture_at(&googol + 3 + gap, 0, "O\nO\nO")
            .build()?;
        assert_eq!(tick(&grid), tick_cell_by_cell(&grid));
    }
    Ok(())
}

fn tick_cell_by_cell<G: gol::Grid>(grid: &G) -> G {
    grid.map_participating_cells(|cell| {
        gol::tick_cell(grid.at(cell), grid.number_of_alive_neighbours(cell))
    })
}

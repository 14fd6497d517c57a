//! One function that works with every type of grid. It builds a glider, runs it, and asks about the
//! result, all with plain integers. Only the type and the topology differ between its calls.
#![expect(clippy::print_stdout, reason = "the example prints its results")]

use std::error::Error;
use std::fmt::Write;

use gol::grids::{FocusedGrid, SetGrid};
use gol::{Backend, CellState, Position, Topology, tick_under};

/// Runs a glider for four generations on a grid of type `G`, and describes the result.
fn describe_glider<G: Backend>(topology: Topology) -> Result<String, Box<dyn Error>> {
    let glider = G::builder()
        .centred_picture(".O.\n..O\nOOO")
        .topology(topology)
        .build()?;
    let later = glider.after(4);

    // Draw the 6x6 cells whose top left corner is at (-2, -2).
    let mut text = later.picture().frame(-2, -2, 6, 6).to_string();

    let population = later.population();
    let bounds = later.bounds()?.ok_or("the glider died")?;
    let width = bounds.width();
    let height = bounds.height();
    let corner = bounds.top_left;
    writeln!(text, "{population} cells in {width}x{height} from {corner}")?;

    // Cells are ordered from top to bottom, and then from left to right.
    let last = later.alive_cells().max().ok_or("the glider died")?;
    writeln!(text, "the last is {last}, in column {}", last.x()?)?;

    let origin = G::cell(0, 0);
    let state = later.at(&origin);
    let neighbours = later.number_of_alive_neighbours(&origin);
    writeln!(text, "{origin} is {state}, with {neighbours} neighbour")?;
    writeln!(text, "is (1, 0) alive? {}", later.is_alive(1, 0))?;

    let life_without_births = "B/S23".parse()?;
    let survivors = tick_under(&later, &life_without_births)?;
    writeln!(text, "a tick of B/S23 leaves {}", survivors.population())?;
    Ok(text)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", describe_glider::<SetGrid>(Topology::UNBOUNDED)?);

    let torus = Topology::torus(12, 12)?;
    print!("{}", describe_glider::<FocusedGrid<CellState>>(torus)?);
    Ok(())
}

#[test]
fn every_grid_gives_the_same_description() {
    const EXPECTED: &str = "\
        ......\n\
        ......\n\
        ...O..\n\
        ....O.\n\
        ..OOO.\n\
        ......\n\
        5 cells in 3x3 from (0, 0)\n\
        the last is (2, 2), in column 2\n\
        (0, 0) is dead, with 1 neighbour\n\
        is (1, 0) alive? true\n\
        a tick of B/S23 leaves 3\n";

    struct DescriptionChecker {
        grids_checked: usize,
    }

    impl gol::GridVisitor for DescriptionChecker {
        fn visit<G: Backend>(&mut self, name: &'static str) {
            // The `focused` backend supports only finite grids.
            let topology = if name == "focused" {
                Topology::torus(12, 12).unwrap()
            } else {
                Topology::UNBOUNDED
            };
            assert_eq!(describe_glider::<G>(topology).unwrap(), EXPECTED, "{name}");
            self.grids_checked += 1;
        }
    }

    let mut checker = DescriptionChecker { grids_checked: 0 };
    gol::visit_grids(&mut checker);
    // The grids are set, list, bigint, focused, tile, dense and hashlife.
    assert_eq!(checker.grids_checked, 7);
}

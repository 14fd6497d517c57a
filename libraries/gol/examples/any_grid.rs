//! One program for every grid: it builds, asks and prints with plain integers. Only the type and
//! the topology change.
#![allow(clippy::print_stdout)]

use std::error::Error;

use gol::grids::*;
use gol::{Backend, CellState, Position, Topology, tick_under};

fn story<G: Backend>(topology: Topology) -> Result<String, Box<dyn Error>> {
    let glider = G::builder()
        .centred_picture(".O.\n..O\nOOO")
        .topology(topology)
        .build()?;
    let later = glider.after(4);
    let bounds = later.bounds()?.ok_or("the glider died")?;
    let last = later.alive_cells().max().ok_or("the glider died")?;
    let origin = G::cell(0, 0);
    let lines = [
        later.picture().frame(-2, -2, 6, 6).to_string(),
        format!(
            "{} cells in {}x{} from {}\n",
            later.population(),
            bounds.width(),
            bounds.height(),
            bounds.top_left
        ),
        format!("the last is {last}, in column {}\n", last.x()?),
        format!(
            "{origin} is {}, with {} neighbour\n",
            later.at(&origin),
            later.number_of_alive_neighbours(&origin)
        ),
        format!("is (1, 0) alive? {}\n", later.is_alive(1, 0)),
        format!(
            "a tick of B/S23 leaves {}\n",
            tick_under(&later, &"B/S23".parse()?)?.population()
        ),
    ];
    Ok(lines.concat())
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", story::<SetGrid>(Topology::UNBOUNDED)?);
    print!(
        "{}",
        story::<FocusedGrid<CellState>>(Topology::torus(12, 12)?)?
    );
    Ok(())
}

#[test]
fn every_grid_tells_the_same_story() {
    struct Each(usize);

    impl gol::GridVisitor for Each {
        fn visit<G: Backend>(&mut self, name: &'static str) {
            let topology = if name == "focused" { ":T12,12" } else { "" };
            let expected = "......\n......\n...O..\n....O.\n..OOO.\n......\n\
                5 cells in 3x3 from (0, 0)\n\
                the last is (2, 2), in column 2\n\
                (0, 0) is dead, with 1 neighbour\n\
                is (1, 0) alive? true\n\
                a tick of B/S23 leaves 3\n";
            assert_eq!(
                story::<G>(topology.parse().unwrap()).unwrap(),
                expected,
                "{name}"
            );
            self.0 += 1;
        }
    }

    let mut each = Each(0);
    gol::visit_grids(&mut each);
    assert_eq!(each.0, 7);
}

//! `Sample`: a backend's grid beside the cells that it should hold. Every call to the backend goes
//! through here.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gol_core::{CellState, Error};

use super::erased::{AnyBackend, AnyGrid};
use crate::cases::{pattern, topology};
use crate::fault::{Fault, Kind, Outcome, broken_rule, same_cells};
use crate::figure::Figure;
use crate::oracle::{self, Cell, Cells, Rule, Space};
use crate::watch::Call;

/// No case has as many cells, so a listing that never ends is cut off here.
const MAX_LISTED: usize = 1 << 20;

/// A backend that scans the box around its cells is right, and would take many minutes once gliders
/// have stretched it.
const LONGEST_FOLLOWED: Duration = Duration::from_secs(10);

pub(super) struct Sample {
    pub(super) backend: AnyBackend,
    pub(super) grid: AnyGrid,
    pub(super) cells: Arc<Cells>,
    pub(super) space: Space,
}

impl Sample {
    /// The backend's own answer, which may be a refusal. Nothing is checked.
    pub(super) fn attempt(
        backend: AnyBackend,
        cells: &Cells,
        space: &Space,
    ) -> Result<Result<Self, Error>, Fault> {
        let seed = pattern(cells)?;
        let topology = topology(space)?;
        let cells = Arc::new(cells.clone());
        let method = if topology.is_unbounded() {
            "from_alive_cells"
        } else {
            "from_pattern"
        };
        let grid =
            Call::new(method, &cells, space).make(|| (backend.from_pattern)(&seed, topology))?;
        Ok(grid.map(|grid| Self {
            backend,
            grid,
            cells,
            space: *space,
        }))
    }

    /// A grid that has been seen to hold these cells.
    pub(super) fn new(backend: AnyBackend, cells: &Cells, space: &Space) -> Result<Self, Fault> {
        let sample = Self::attempt(backend, cells, space)?
            .map_err(|error| refusal(&error, space).showing(cells, space))?;
        sample.verify(
            None,
            "A new grid does not list the cells that it was built from",
        )?;
        Ok(sample)
    }

    pub(super) fn call(&self, method: &'static str) -> Call {
        Call::new(method, &self.cells, &self.space)
    }

    pub(super) fn listed(&self) -> Result<Vec<Cell>, Fault> {
        self.call("alive_cells")
            .make(|| self.grid.alive_cells(MAX_LISTED))
    }

    pub(super) fn at(&self, place: Cell) -> Result<bool, Fault> {
        Call {
            about: Some(place),
            ..self.call("at")
        }
        .make(|| self.grid.at(place).is_alive())
    }

    pub(super) fn count(&self, place: Cell) -> Result<u8, Fault> {
        let call = Call {
            about: Some(place),
            ..self.call("number_of_alive_neighbours")
        };
        call.make(|| self.grid.number_of_alive_neighbours(place))
    }

    /// Reads the grid both as a list and through `at`.
    pub(super) fn verify(&self, before: Option<&Cells>, what: &str) -> Outcome {
        let listed = self.listed()?;
        same_cells(
            &listed.iter().copied().collect(),
            &self.cells,
            before,
            &self.space,
            what,
        )?;
        if listed.len() != self.cells.len() {
            return Err(self.repeats(listed, before));
        }
        let some = self.cells.iter().step_by(1 + self.cells.len() / 50);
        let places = some.flat_map(|&(x, y)| [(x, y), (x + 1, y), (x - 1, y - 1)]);
        for place in places.filter(|&place| self.space.contains(place)) {
            if self.at(place)? != self.cells.contains(&place) {
                let [right, wrong] =
                    [true, false].map(|is| CellState::from(is == self.cells.contains(&place)));
                let finding = format!(
                    "`at` says that {place:?} is {wrong}. It is {right}, and `alive_cells` agrees."
                );
                return Err(self.wrong_answer(finding, place));
            }
        }
        Ok(())
    }

    pub(super) fn wrong_answer(&self, finding: String, asked: Cell) -> Fault {
        let figure = Figure::of(&self.space, "the cells", &self.cells)
            .marking("asked", Cells::from([asked]));
        Fault::new(finding)
            .of_kind(Kind::Cells)
            .showing_figure(figure)
    }

    fn repeats(&self, mut listed: Vec<Cell>, before: Option<&Cells>) -> Fault {
        listed.sort_unstable();
        let repeated = Cells::from_iter(
            listed
                .windows(2)
                .filter(|pair| pair[0] == pair[1])
                .map(|pair| pair[0]),
        );
        let first = repeated.first().copied().unwrap_or_default();
        let times = listed.iter().filter(|&&alive| alive == first).count();
        let figure = Figure::listing(&self.space, before, &self.cells, &self.cells)
            .marking("repeated", repeated);
        let hint = match before {
            _ if listed.len() == MAX_LISTED => "Likely cause: the iterator never ends.",
            Some(_) => {
                "Likely cause: a forgotten `dedup`. A cell participates once for each alive cell beside it, and the \
                 new grid keeps every copy. Collect into a set, or sort and then `dedup`."
            }
            None => {
                "Likely cause: a forgotten `dedup`. `from_alive_cells` may be given a cell twice, and keeps both."
            }
        };
        let finding =
            format!("The right cells are alive, but `alive_cells` lists {first:?} {times} times.");
        Fault::new(finding)
            .of_kind(Kind::Repeats)
            .showing_figure(figure)
            .hinting(hint)
    }

    /// The grid that a call makes from this one. Nothing is checked.
    pub(super) fn derive(
        &self,
        call: Call,
        expected: Cells,
        make: &dyn Fn(&AnyGrid) -> AnyGrid,
    ) -> Result<Self, Fault> {
        Ok(Self {
            backend: self.backend,
            grid: call.make(|| make(&self.grid))?,
            cells: Arc::new(expected),
            space: self.space,
        })
    }

    /// The grid that a call makes from this one, which must be its next generation under `rule`.
    pub(super) fn step(
        &self,
        call: Call,
        rule: &Rule,
        make: &dyn Fn(&AnyGrid) -> AnyGrid,
    ) -> Result<Self, Fault> {
        let what = format!("`{}` went wrong", call.method);
        let next = self.derive(call, oracle::tick(&self.cells, rule, &self.space), make)?;
        next.verify(Some(&self.cells), &what)
            .map_err(|fault| match &fault.figure {
                Some(figure) if fault.kind == Kind::Cells && figure.before.is_some() => {
                    let broken = broken_rule(figure.focus, &self.cells, rule, &self.space);
                    let count = self.miscount(figure.focus);
                    count.into_iter().fold(fault.saying(broken), Fault::saying)
                }
                _ => fault,
            })?;
        Ok(next)
    }

    /// The backend's own count for a cell, if that is wrong though the grid still holds the right
    /// cells.
    fn miscount(&self, place: Cell) -> Option<String> {
        let count = self
            .count(place)
            .ok()
            .filter(|_| self.space.contains(place) && self.verify(None, "").is_ok())?;
        (count != self.space.alive_neighbours(&self.cells, place))
            .then(|| format!("For that cell, `number_of_alive_neighbours` says {count}."))
    }

    pub(super) fn tick(&self) -> Result<Self, Fault> {
        self.step(self.call("tick"), &Rule::conway(), &|grid| grid.tick())
    }

    /// Ticks, and checks each generation on the way. Gives the last one's cells, unless the backend
    /// is too slow.
    pub(super) fn follow(mut self, generations: u32) -> Result<Option<Arc<Cells>>, Fault> {
        let conway = Rule::conway();
        let mut last = Duration::ZERO;
        let beginning = Instant::now();
        for generation in 0..generations {
            if beginning.elapsed() > LONGEST_FOLLOWED {
                return Ok(None);
            }
            let suspicion = (last > Duration::from_millis(100)).then(|| {
                format!(
                    "This was tick {}, and the one before took {last:.1?}. Likely cause: something piles up from \
                     tick to tick, such as copies of cells after a forgotten `dedup`.",
                    generation + 1
                )
            });
            let started = Instant::now();
            self = self.step(
                Call {
                    suspicion,
                    ..self.call("tick")
                },
                &conway,
                &|grid| grid.tick(),
            )?;
            last = started.elapsed();
        }
        Ok(Some(self.cells))
    }

    /// `map_participating_cells`, with a closure that takes plain cells. Nothing is checked.
    pub(super) fn map(
        &self,
        expected: Cells,
        next: &(dyn Fn(Cell) -> bool + Sync),
    ) -> Result<Self, Fault> {
        let call = self.call("map_participating_cells");
        self.derive(call, expected, &|grid| grid.map_participating_cells(next))
    }
}

fn refusal(error: &Error, space: &Space) -> Fault {
    let fault = Fault::new(format!(
        "Building a grid gave an unexpected error: {error}."
    ));
    match error {
        Error::OutsideBoard { width, height, .. } if space.is_board() => {
            if [space.width, space.height].map(|side| side as usize) == [*width, *height] {
                return fault;
            }
            let declared = format!("{}x{}", space.width, space.height);
            fault.hinting(format!("The board was declared as {declared}: the width comes first, and then the height."))
        }
        Error::OutsideBoard { width, height, .. } => fault.hinting(format!(
            "A board of fixed size is declared as [Fixed({width}, {height})] or [Wrapping({width}, {height})]."
        )),
        Error::UnsupportedTopology(_) if !space.is_board() => fault.hinting(
            "Without `Unbounded`, or with `Finite`, `from_pattern` must make a grid of any size. A board of one size \
             is declared as [Fixed(width, height)] or [Wrapping(width, height)].",
        ),
        _ => fault.of_kind(Kind::Cells),
    }
}

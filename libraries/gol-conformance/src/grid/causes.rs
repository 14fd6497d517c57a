//! Experiments in the middle of a grid that tell the usual mistakes apart. Each says something only
//! if it sees it.

use std::collections::BTreeSet;
use std::sync::Mutex;

use gol_core::CellState;

use super::count_causes;
use super::erased::{AnyBackend, AnyGrid};
use super::probes::{SIDES, by_counts, in_words, unchecked, unvisited, visited};
use super::sample::Sample;
use crate::cases::{self, middle, moved};
use crate::fault::NOTATION;
use crate::oracle::{self, Cell, Cells, Rule, Space};

/// It has no symmetry, a dead cell inside its box, and births on each side of that.
const SHAPE: &str = "OOOO O..O OO.O OOO.";

/// The earlier experiments test what the later ones rely on.
pub(super) fn likely_cause(backend: AnyBackend, space: &Space) -> Option<String> {
    let experiments = [
        storing,
        reading,
        ordering,
        in_place,
        count_causes::counting,
        visiting,
        mapping,
        own_step,
    ];
    experiments
        .iter()
        .find_map(|experiment| experiment(backend, space))
}

/// The cells that participate stay clear of the edges, even on a board of 8x8.
fn shape(backend: AnyBackend, space: &Space) -> Option<Sample> {
    let (x, y) = middle(space);
    let x = if space.contains((x + 3, y)) { x } else { x - 1 };
    unchecked(backend, &moved(&cases::drawn(SHAPE), (x - 2, y - 2)), space)
}

fn cells_of(sample: &Sample) -> Option<Cells> {
    Some(sample.listed().ok()?.into_iter().collect())
}

fn stepped(sample: &Sample, step: &dyn Fn(&AnyGrid) -> AnyGrid) -> Option<Cells> {
    cells_of(
        &sample
            .derive(sample.call("tick"), Cells::new(), step)
            .ok()?,
    )
}

/// How `found` is a misplaced copy of `right`, if it is one.
fn misplaced(found: &Cells, right: &Cells) -> Option<String> {
    let here = found.first()?;
    let there = right.first()?;
    let shift = (here.0.checked_sub(there.0)?, here.1.checked_sub(there.1)?);
    match () {
        () if found == right => None,
        () if *found == right.iter().map(|&(x, y)| (y, x)).collect() => {
            Some("x and y are swapped".into())
        }
        () => (*found == moved(right, shift)).then(|| format!("every cell is moved by {shift:?}")),
    }
}

fn storing(backend: AnyBackend, space: &Space) -> Option<String> {
    let sample = shape(backend, space)?;
    let listed = cells_of(&sample)?;
    (listed != *sample.cells).then(|| match misplaced(&listed, &sample.cells) {
        Some(how) => format!("{how} between `from_alive_cells` and `alive_cells`."),
        None => {
            "`alive_cells` does not undo what `from_alive_cells` does. Compare the way from a cell to its place in \
                 the store with the way back."
                .into()
        }
    })
}

fn reading(backend: AnyBackend, space: &Space) -> Option<String> {
    let sample = shape(backend, space)?;
    let near = oracle::participating(&sample.cells, space);
    let is_alive = |place: &Cell| sample.at(*place).unwrap_or(sample.cells.contains(place));
    let seen = Cells::from_iter(near.iter().copied().filter(is_alive));
    if seen == *sample.cells {
        return None;
    } else if seen == &near - &sample.cells {
        return Some("`at` has alive and dead the wrong way round.".into());
    }
    let seen = near
        .iter()
        .flat_map(|&(x, y)| [(x, y), (y, x)])
        .filter(is_alive)
        .collect();
    Some(match misplaced(&seen, &sample.cells) {
        Some(how) => format!("{how} in `at`."),
        None => {
            "`at` does not look where `from_alive_cells` puts a cell. Compare their indices, or if `at` is a binary \
                 search, see that the cells are sorted in its order."
                .into()
        }
    })
}

/// A backend that keeps the order that it is given works wherever the suite happens to give the
/// right one.
fn ordering(backend: AnyBackend, space: &Space) -> Option<String> {
    let sample = shape(backend, space)?;
    let finds_all = |order: &[Cell]| {
        let build_and_read = || {
            let grid = (backend.from_alive_cells)(order).ok()?;
            Some(order.iter().all(|&place| grid.at(place).is_alive()))
        };
        sample.call("from_alive_cells").make(build_and_read).ok()?
    };
    let mut order = sample.listed().ok()?;
    let is_right_in_its_own_order = finds_all(&order)?;
    order.reverse();
    (is_right_in_its_own_order && !finds_all(&order)?).then(|| {
        "`at` finds the cells only if `from_alive_cells` is given them in order. They come in any order, so sort them \
         there."
            .into()
    })
}

fn in_place(backend: AnyBackend, space: &Space) -> Option<String> {
    const WHY: &str = "Cells that have had their turn are then counted as neighbours of those that have not. \
                       Read only the old grid, and write to a new one.";
    let sample = shape(backend, space)?;
    let before = cells_of(&sample)?;
    let next = stepped(&sample, &|grid| grid.tick())?;
    if cells_of(&sample)? != before {
        return Some(format!(
            "it updates in place: the old grid changes when it is ticked. {WHY}"
        ));
    }
    // What the rules are asked cannot depend on what they answer, unless an answer is written where
    // it is read.
    let questions = |rule: &Rule| {
        let sample = shape(backend, space)?;
        let asked = Mutex::new(BTreeSet::new());
        let rules = |cell: CellState, count| {
            asked
                .lock()
                .expect("no holder panics")
                .extend((cell.is_alive() || count > 0).then_some((cell, count)));
            by_counts(rule)(cell, count)
        };
        sample
            .call("apply_simultaneously")
            .make(|| sample.grid.apply_simultaneously(&rules))
            .ok()?;
        asked.into_inner().ok()
    };
    let is_swept = [false, true]
        .into_iter()
        .any(|by_columns| next == swept(&before, by_columns, space));
    (is_swept || questions(&Rule::conway())? != questions(&Rule::counting(0, 0x1FF, ""))?)
        .then(|| format!("it updates in place: the counts of neighbours change while a tick is under way. {WHY}"))
}

/// What a tick in place would make of the cells.
fn swept(cells: &Cells, by_columns: bool, space: &Space) -> Cells {
    let (columns, rows) = Space::UNBOUNDED.reach(cells, 4);
    let mut order = Vec::from_iter(rows.flat_map(|y| columns.clone().map(move |x| (x, y))));
    if by_columns {
        order.sort_unstable();
    }
    let conway = Rule::conway();
    let mut cells = cells.clone();
    for place in order {
        let lives = conway.lives(
            cells.contains(&place),
            space.alive_neighbours(&cells, place),
        );
        _ = if lives {
            cells.insert(place)
        } else {
            cells.remove(&place)
        };
    }
    cells
}

fn visiting(backend: AnyBackend, space: &Space) -> Option<String> {
    let sample = shape(backend, space)?;
    let participating = oracle::participating(&sample.cells, space);
    let visited = visited(&sample)?;
    let unvisited = &participating - &visited;
    if visited.is_empty() {
        return Some(
            "`map_participating_cells` never calls `next`, which is what decides each cell.".into(),
        );
    }
    if let Some(how) = misplaced(&visited, &participating) {
        return Some(format!(
            "{how} in `map_participating_cells`, where it calls `next`."
        ));
    }
    if unvisited.is_empty() {
        let forgets_itself = !self::unvisited(&unchecked(
            backend,
            &cases::in_the_middle("O", space),
            space,
        )?)?
        .is_empty();
        return forgets_itself.then(|| {
            "`map_participating_cells` skips an alive cell that has no neighbour.".into()
        });
    }
    if unvisited == &participating - &sample.cells {
        let cause = "`map_participating_cells` visits only the alive cells, so none is ever born.";
        return Some(format!("{cause} Their dead neighbours participate too."));
    }
    let (columns, rows) = Space::UNBOUNDED.reach(&sample.cells, 0);
    let is_inside = |(x, y): Cell| columns.contains(&x) && rows.contains(&y);
    if unvisited.iter().any(|&place| is_inside(place)) {
        return Some(
            "`map_participating_cells` does not ask about every alive cell and each of its neighbours.".into(),
        );
    }
    let is_short = |(dx, dy): Cell| {
        unvisited
            .iter()
            .filter(|&&(x, y)| is_inside((x - dx, y - dy)))
            .count()
            > 2
    };
    let sides = Vec::from_iter(
        SIDES
            .iter()
            .filter(|(_, outwards)| is_short(*outwards))
            .map(|(name, _)| name),
    );
    let visits = "`map_participating_cells` never visits the cells just past";
    Some(match sides.len() {
        0 => "`map_participating_cells` skips some of an alive cell's neighbours.".into(),
        4 => format!(
            "no births outside the box. {visits} the box around the alive cells: widen it by one all round."
        ),
        _ => format!(
            "no births outside the box, at its {}. {visits} there: a range over the alive cells' box is off by one.",
            in_words(&sides)
        ),
    })
}

/// Whether it asks about too many cells, as well as all the right ones.
pub(super) fn overreaching(sample: &Sample) -> Option<&'static str> {
    let participating = oracle::participating(&sample.cells, &sample.space);
    let visited = visited(sample)?;
    (!sample.space.is_board() && visited != participating && visited.is_superset(&participating)).then_some(
        "Likely cause: it asks about dead cells that have no alive neighbour, as a scan of the whole box does. They do \
         not participate, so skip them.",
    )
}

fn mapping(backend: AnyBackend, space: &Space) -> Option<String> {
    let sample = shape(backend, space)?;
    let mapped =
        |next: &(dyn Fn(Cell) -> bool + Sync)| cells_of(&sample.map(Cells::new(), next).ok()?);
    let copy = sample
        .map(Cells::clone(&sample.cells), &|place| {
            sample.cells.contains(&place)
        })
        .ok()?;
    let copied = cells_of(&copy)?;
    if copied != *sample.cells {
        return Some(match misplaced(&copied, &sample.cells) {
            Some(how) => format!("{how} in `map_participating_cells`, between asking about a cell and storing it."),
            None => {
                "`map_participating_cells` does not store each answer at the cell that it asked about. Compare its \
                     indices, or the order of its loops, with `from_alive_cells`."
                    .into()
            }
        });
    }
    if copy
        .cells
        .iter()
        .any(|&place| copy.at(place).is_ok_and(|is_alive| !is_alive))
    {
        let cause = "`at` finds the cells of a grid from `from_alive_cells`, and not of one from";
        return Some(format!(
            "{cause} `map_participating_cells`. The two must keep their cells in the same order."
        ));
    }
    if mapped(&|_| false)? == *sample.cells {
        let cause = "no cell ever dies. `map_participating_cells` keeps an alive cell even when told that it is dead.";
        return Some(format!(
            "{cause} Start the new grid empty, and not from a copy of the old one."
        ));
    }
    let participating = oracle::participating(&sample.cells, space);
    (mapped(&|place| participating.contains(&place))?.is_subset(&sample.cells))
        .then(|| "no cell is ever born. `map_participating_cells` does not store a dead cell that comes alive.".into())
}

/// For a backend that overrides `apply_simultaneously`: a tick is wrong, and the same tick cell by
/// cell is right.
fn own_step(backend: AnyBackend, space: &Space) -> Option<String> {
    let sample = shape(backend, space)?;
    let centre = middle(space);
    let conway = Rule::conway();
    // The rule that a step follows, if it is the same from whichever neighbour the ring starts.
    let rule_of = |step: &dyn Fn(&AnyGrid) -> AnyGrid| {
        let [birth, survival] = [false, true].map(|is_alive| {
            (0..=8).try_fold(0u16, |counts, count| {
                let [one, other] = [0, 3].map(|start| {
                    let ring = count_causes::ring(backend, is_alive, count, start, space)?;
                    Some(stepped(&ring, step)?.contains(&centre))
                });
                (one? == other?).then_some(counts | (u16::from(one?) << count))
            })
        });
        Some(Rule::counting(birth?, survival?, "").name)
    };
    let by_cell = |grid: &AnyGrid| grid.apply_cell_by_cell(&by_counts(&conway));
    let right = oracle::tick(&sample.cells, &conway, space);
    if stepped(&sample, &by_cell)? != right || rule_of(&by_cell)? != conway.name {
        return None;
    }
    let ignores_rules = !stepped(&sample, &|grid| {
        grid.apply_simultaneously(&|_, _| CellState::Dead)
    })?
    .is_empty();
    match rule_of(&|grid| grid.tick()).as_deref() {
        Some("B3/S12") => Some("in `apply_simultaneously`, a cell counts itself among its neighbours.".into()),
        Some(rule) if ignores_rules => Some(format!(
            "`apply_simultaneously` ignores the rules that it is given, and always follows {rule}. {NOTATION}"
        )),
        Some(rule) if rule != conway.name => {
            Some(format!("`apply_simultaneously` follows {rule}, when it is given Conway's B3/S23. {NOTATION}"))
        }
        _ => (stepped(&sample, &|grid| grid.tick())? != right)
            .then(|| "`apply_simultaneously` is wrong, though the three methods that it stands for are right.".into()),
    }
}

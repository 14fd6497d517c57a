//! Experiments in the middle of a grid that tell the usual mistakes apart. Each says something only if it sees it.

use std::sync::Mutex;

use gol_core::{Backend, CellState, tick};

use super::by_counts;
use super::sample::Sample;
use crate::cases::{self, middle, moved};
use crate::oracle::{self, Cell, Cells, Rule, Space};

/// It has no symmetry, a dead cell inside its box, and births on each side of that.
const SHAPE: &str = "OOOO O..O O.OO OOO.";
pub(super) const SIDES: [(&str, Cell); 4] =
    [("left", (-1, 0)), ("right", (1, 0)), ("top", (0, -1)), ("bottom", (0, 1))];

/// The earlier experiments test what the later ones rely on.
pub(super) fn in_the_middle<G: Backend>(space: &Space) -> Option<String> {
    let experiments = [storing::<G>, in_place::<G>, counting::<G>, visiting::<G>, mapping::<G>, own_step::<G>];
    experiments.iter().find_map(|experiment| experiment(space))
}

pub(super) fn unchecked<G: Backend>(cells: &Cells, space: &Space) -> Option<Sample<G>> {
    Sample::attempt(cells, space).ok()?.ok()
}

fn shape<G: Backend>(space: &Space) -> Option<Sample<G>> {
    unchecked(&moved(&cases::in_the_middle(SHAPE, space), (-2, -2)), space)
}

fn cells_of<G: Backend>(sample: &Sample<G>) -> Option<Cells> {
    Some(sample.listed().ok()?.into_iter().collect())
}

fn ticked<G: Backend>(sample: &Sample<G>) -> Option<Cells> {
    cells_of(&sample.derive(sample.call("tick"), Cells::new(), tick).ok()?)
}

/// The cells that participate, and that `map_participating_cells` does not ask about.
pub(super) fn unvisited<G: Backend>(sample: &Sample<G>) -> Option<Cells> {
    let left = Mutex::new(oracle::participating(&sample.cells, &sample.space));
    let visit = |place| {
        left.lock().expect("no holder panics").remove(&sample.space.find(place).unwrap_or(place));
        false
    };
    sample.map(Cells::new(), visit).ok()?;
    left.into_inner().ok()
}

/// Such as "left, top and bottom".
pub(super) fn in_words(names: &[impl AsRef<str>]) -> String {
    match &Vec::from_iter(names.iter().map(AsRef::as_ref))[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// How `found` is a misplaced copy of `right`, if it is one.
fn misplaced(found: &Cells, right: &Cells) -> Option<String> {
    let (here, there) = (found.first()?, right.first()?);
    let shift = (here.0.checked_sub(there.0)?, here.1.checked_sub(there.1)?);
    match () {
        () if found == right => None,
        () if *found == right.iter().map(|&(x, y)| (y, x)).collect() => Some("x and y are swapped".into()),
        () => (*found == moved(right, shift)).then(|| format!("every cell is moved by {shift:?}")),
    }
}

fn storing<G: Backend>(space: &Space) -> Option<String> {
    let sample = shape::<G>(space)?;
    if let Some(how) = misplaced(&cells_of(&sample)?, &sample.cells) {
        return Some(format!("{how} between `from_alive_cells` and `alive_cells`."));
    }
    let near = oracle::participating(&sample.cells, space).into_iter().flat_map(|(x, y)| [(x, y), (y, x)]);
    let seen = near.filter(|&place| sample.at(place).unwrap_or(false)).collect();
    misplaced(&seen, &sample.cells).map(|how| format!("{how} in `at`."))
}

fn in_place<G: Backend>(space: &Space) -> Option<String> {
    const WHY: &str = "Cells that have had their turn are then counted as neighbours of those that have not. \
                       Read only the old grid, and write to a new one.";
    let sample = shape::<G>(space)?;
    let (before, next) = (cells_of(&sample)?, ticked(&sample)?);
    if cells_of(&sample)? != before {
        return Some(format!("it updates in place: the old grid changes when it is ticked. {WHY}"));
    }
    // What the rules are asked cannot depend on what they answer, unless an answer is written where it is read.
    let questions = |rule: &Rule| {
        let (sample, asked) = (shape::<G>(space)?, Mutex::new(Vec::new()));
        let rules = |cell: CellState, count| {
            asked.lock().expect("no holder panics").extend((cell.is_alive() || count > 0).then_some((cell, count)));
            by_counts(rule)(cell, count)
        };
        sample.call("apply_simultaneously").make(|| sample.grid.apply_simultaneously(rules)).ok()?;
        let mut asked = asked.into_inner().ok()?;
        asked.sort_unstable();
        Some(asked)
    };
    let is_swept = [false, true].into_iter().any(|by_columns| next == swept(&before, by_columns, space));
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
    let (conway, mut cells) = (Rule::conway(), cells.clone());
    for place in order {
        let lives = conway.lives(cells.contains(&place), space.alive_neighbours(&cells, place));
        _ = if lives { cells.insert(place) } else { cells.remove(&place) };
    }
    cells
}

fn counting<G: Backend>(space: &Space) -> Option<String> {
    let (x, y) = middle(space);
    let (mut missed, mut doubled, mut strangers) = (Vec::new(), Vec::new(), Vec::new());
    for (dx, dy) in (-2..=2).flat_map(|dy| (-2..=2).map(move |dx| (dx, dy))) {
        let times = unchecked::<G>(&Cells::from([(x + dx, y + dy)]), space)?.count((x, y)).ok()?;
        match (i64::max(dx, -dx).max(i64::abs(dy)), times) {
            (0, 1..) => return Some("a cell counts itself among its neighbours. Leave out the offset (0, 0).".into()),
            (1, 0) => missed.push((dx, dy)),
            (1, 2..) => doubled.push((dx, dy)),
            (2, 1..) => strangers.push((dx, dy)),
            _ => {}
        }
    }
    let findings = [("misses", &missed), ("counts twice", &doubled), ("wrongly counts", &strangers)];
    let findings = Vec::from_iter(findings.iter().filter(|(_, offsets)| !offsets.is_empty()).map(|(verb, offsets)| {
        let plural = if offsets.len() == 1 { "" } else { "s" };
        let offsets = Vec::from_iter(offsets.iter().map(|offset| format!("{offset:?}")));
        format!("{verb} the cell{plural} at offset{plural} {}", in_words(&offsets))
    }));
    let why = match missed[..] {
        _ if !doubled.is_empty() => " Look for a slip in the list of offsets.",
        [(-1, -1), (1, -1), (-1, 1), (1, 1)] => " Those are the diagonals: a cell has eight neighbours, not four.",
        [(0, -1), (-1, 0), (1, 0), (0, 1)] => " Those are in line with the cell: skip only where dx and dy are both 0.",
        [(1, -1), (1, 0), (-1, 1), (0, 1), (1, 1)] | [(1, -1), (1, 0), (1, 1)] | [(-1, 1), (0, 1), (1, 1)] => {
            " A range is off by one: `-1..1` stops at 0, and `-1..=1` is needed."
        }
        _ => "",
    };
    (!findings.is_empty()).then(|| format!("`number_of_alive_neighbours` {}.{why}", findings.join(", and ")))
}

fn visiting<G: Backend>(space: &Space) -> Option<String> {
    let sample = shape::<G>(space)?;
    let unvisited = unvisited(&sample)?;
    if unvisited.is_empty() {
        let forgets_itself = !self::unvisited(&unchecked::<G>(&cases::in_the_middle("O", space), space)?)?.is_empty();
        return forgets_itself.then(|| "`map_participating_cells` skips an alive cell that has no neighbour.".into());
    }
    if unvisited == &oracle::participating(&sample.cells, space) - &sample.cells {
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
    let is_short = |(dx, dy): Cell| unvisited.iter().filter(|&&(x, y)| is_inside((x - dx, y - dy))).count() > 2;
    let sides = Vec::from_iter(SIDES.iter().filter(|(_, outwards)| is_short(*outwards)).map(|(name, _)| name));
    let visits = "`map_participating_cells` never visits the cells just past";
    Some(match sides.len() {
        0 => "`map_participating_cells` skips some of an alive cell's neighbours.".into(),
        4 => format!("no births outside the box. {visits} the box around the alive cells: widen it by one all round."),
        _ => format!(
            "no births outside the box, at its {}. {visits} there: a range over the alive cells' box is off by one.",
            in_words(&sides)
        ),
    })
}

fn mapping<G: Backend>(space: &Space) -> Option<String> {
    let sample = shape::<G>(space)?;
    let mapped = |next: &(dyn Fn(Cell) -> bool + Sync)| cells_of(&sample.map(Cells::new(), next).ok()?);
    if let Some(how) = misplaced(&mapped(&|place| sample.cells.contains(&place))?, &sample.cells) {
        return Some(format!("{how} in `map_participating_cells`, between asking about a cell and storing it."));
    }
    if mapped(&|_| false)? == *sample.cells {
        let cause = "no cell ever dies. `map_participating_cells` keeps an alive cell even when told that it is dead.";
        return Some(format!("{cause} Start the new grid empty, and not from a copy of the old one."));
    }
    let participating = oracle::participating(&sample.cells, space);
    (mapped(&|place| participating.contains(&place))?.is_subset(&sample.cells))
        .then(|| "no cell is ever born. `map_participating_cells` does not store a dead cell that comes alive.".into())
}

/// For a backend that overrides `apply_simultaneously`.
fn own_step<G: Backend>(space: &Space) -> Option<String> {
    const RING: [Cell; 8] = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];
    let (sample, centre, conway) = (shape::<G>(space)?, middle(space), Rule::conway());
    // The counts that bring a cell to life, if they are the same from whichever neighbour the ring starts.
    let counts = |is_alive: bool| {
        (0..=8).try_fold(0u16, |counts, count| {
            let [one, other] = [0, 3].map(|start| {
                let ring = RING.into_iter().cycle().skip(start).take(count).chain(is_alive.then_some((0, 0)));
                Some(ticked(&unchecked::<G>(&moved(&ring.collect(), centre), space)?)?.contains(&centre))
            });
            (one? == other?).then_some(counts | u16::from(one?) << count)
        })
    };
    let followed = counts(false).zip(counts(true)).map(|(birth, survival)| Rule::counting(birth, survival, "").name);
    let deadly = |grid: &G| grid.apply_simultaneously(|_, _| CellState::Dead);
    let is_deaf =
        !cells_of(&sample.derive(sample.call("apply_simultaneously"), Cells::new(), deadly).ok()?)?.is_empty();
    match followed.as_deref() {
        Some("B3/S12") => Some("in `apply_simultaneously`, a cell counts itself among its neighbours.".into()),
        Some(rule) if is_deaf => {
            Some(format!("`apply_simultaneously` ignores the rules that it is given, and always follows {rule}."))
        }
        Some(rule) if rule != conway.name => {
            Some(format!("`apply_simultaneously` follows {rule}, when it is given Conway's B3/S23."))
        }
        _ => (ticked(&sample)? != oracle::tick(&sample.cells, &conway, space))
            .then(|| "`apply_simultaneously` is wrong, though the three methods that it stands for are right.".into()),
    }
}

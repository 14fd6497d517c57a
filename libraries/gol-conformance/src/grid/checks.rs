//! What each check on a grid tries. The list in the parent module says what each is for.

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use gol_core::{CellState, Coordinate, Rectangle};

use super::erased::AnyGrid;
use super::explain::{on_cells, on_soups};
use super::probes::by_counts;
use super::sample::Sample;
use super::{Declared, causes, equality, far};
use crate::capability::{needed_for, unless_refused};
use crate::cases::*;
use crate::fault::{Fault, Outcome, require, same};
use crate::oracle::{self, Cell, Cells, Rule, Shape, Space};
use crate::watch::Call;

pub(super) fn four_rules(declared: &Declared) -> Outcome {
    let space = declared.default_space(16);
    let one_tick = |cells: &Cells| {
        on_cells(
            declared.backend,
            &folded(cells, &space),
            &space,
            &|sample| sample.tick().map(drop),
        )
    };
    // These show a fault best, if they show it at all.
    for picture in ["", "O", "OOO", "OO O.", "OO OO"] {
        one_tick(&in_the_middle(picture, &space))?;
    }
    // A board's tick costs the same however few cells are alive, so it takes as many neighbourhoods
    // as fit.
    let fitting = |side: i64| {
        if space.is_board() {
            ((side - 2) / 5).clamp(1, 23)
        } else {
            1
        }
    };
    let across = fitting(space.width);
    let at_once = fitting(space.width) * fitting(space.height);
    let corner = if space.is_board() { 2 } else { -1 };
    Vec::from_iter(0..512)
        .chunks(at_once as usize)
        .try_for_each(|neighbourhoods| {
            let cells = neighbourhoods.iter().zip(0..).flat_map(|(bits, slot)| {
                let x = corner + slot % across * 5;
                let y = corner + slot / across * 5;
                (0..9)
                    .filter(move |at| (bits >> at) & 1 == 1)
                    .map(move |at| (x + at % 3, y + at / 3))
            });
            one_tick(&cells.collect())
        })
}

pub(super) fn known_patterns(declared: &Declared) -> Outcome {
    let space = declared.default_space(64);
    let follow =
        |name: &str, picture: &str, generations: u32, is_as_published: &dyn Fn(&Cells) -> bool| {
            let seed = in_the_middle(picture, &space);
            let end = std::cell::RefCell::new(None);
            on_cells(declared.backend, &seed, &space, &|sample| {
                end.replace(sample.follow(generations)?);
                Ok(())
            })?;
            // On a board the edges may be in the way, and then the oracle is the only judge.
            let end = end.take().filter(|_| !space.is_board());
            require(
                end.is_none_or(|end| is_as_published(&end)),
                &format!("The {name} is not as published."),
            )
        };
    for (name, picture, period, displacement) in PERIODIC {
        follow(name, picture, period, &|end| {
            *end == moved(&in_the_middle(picture, &space), displacement)
        })?;
    }
    if space.width * space.height <= 1 << 16 {
        follow("diehard", DIEHARD, 130, &Cells::is_empty)?;
    }
    if space == Space::UNBOUNDED {
        follow("R-pentomino", R_PENTOMINO, 1103, &|end| end.len() == 116)?;
    }
    Ok(())
}

pub(super) fn queries(declared: &Declared) -> Outcome {
    let space = declared.default_space(33);
    let check = |sample: Sample| {
        let around = sample
            .cells
            .iter()
            .flat_map(|&(x, y)| [(x, y), (x + 1, y), (x - 1, y + 1)]);
        for place in around.filter_map(|place| space.find(place)) {
            let found = sample.count(place)?;
            let right = space.alive_neighbours(&sample.cells, place);
            if found != right {
                let finding = format!(
                    "`number_of_alive_neighbours` says {found} for {place:?}. It has {right}."
                );
                return Err(sample.wrong_answer(finding, place));
            }
        }
        sample.follow(5).map(drop)
    };
    if space != Space::UNBOUNDED {
        soups_on_edges(&space)
            .iter()
            .try_for_each(|cells| on_cells(declared.backend, cells, &space, &check))?;
    }
    on_soups(declared.backend, 24, &space, &check)
}

pub(super) fn other_rules(declared: &Declared) -> Outcome {
    let space = declared.default_space(33);
    random_cases(48, &space).try_for_each(|mut random| {
        let rule = &Rule::counting(random.u16(..256) << 1, random.u16(..512), "");
        on_cells(
            declared.backend,
            &soup(&mut random, &space),
            &space,
            &|sample| {
                let at_once = |grid: &AnyGrid| grid.apply_simultaneously(&by_counts(rule));
                sample.step(sample.call("apply_simultaneously"), rule, &at_once)?;
                sample
                    .step(sample.call("map_participating_cells"), rule, &|grid| {
                        grid.apply_cell_by_cell(&by_counts(rule))
                    })
                    .map(drop)
            },
        )
    })
}

pub(super) fn closures(declared: &Declared) -> Outcome {
    let space = declared.default_space(33);
    let check = |sample: Sample| {
        let participating = oracle::participating(&sample.cells, &space);
        let answers: [(&str, &(dyn Fn(Cell) -> bool + Sync)); 3] = [
            ("that each cell stays as it is", &|place| {
                sample.cells.contains(&place)
            }),
            ("that every cell it asks about is alive", &|_| true),
            (
                "that a cell is alive if x + 2y is a multiple of 3",
                &|(x, y)| x.wrapping_add(y.wrapping_mul(2)) % 3 == 0,
            ),
        ];
        answers.into_iter().try_for_each(|(told, answer)| {
            let next = |place: Cell| match space.is_board() {
                true => space
                    .find(place)
                    .is_some_and(|place| participating.contains(&place) && answer(place)),
                false => answer(place),
            };
            let mapped = sample.map(
                participating
                    .iter()
                    .copied()
                    .filter(|&place| answer(place))
                    .collect(),
                &next,
            )?;
            let outcome = mapped.verify(
                Some(&sample.cells),
                &format!("`map_participating_cells` was told {told}"),
            );
            outcome.map_err(|fault| {
                causes::overreaching(&sample)
                    .into_iter()
                    .fold(fault, Fault::hinting)
            })
        })
    };
    on_cells(
        declared.backend,
        &in_the_middle("O", &space),
        &space,
        &check,
    )?;
    on_soups(declared.backend, 24, &space, &check)
}

pub(super) fn questions(declared: &Declared) -> Outcome {
    let space = declared.default_space(33);
    on_soups(declared.backend, 8, &space, &|sample| {
        let [about_nothing, about_too_many] = [false; 2].map(AtomicBool::new);
        let rules = |cell: CellState, count: u8| {
            about_nothing.fetch_or(!cell.is_alive() && count == 0, Ordering::Relaxed);
            about_too_many.fetch_or(count > 8, Ordering::Relaxed);
            cell
        };
        sample
            .call("apply_simultaneously")
            .make(|| sample.grid.apply_simultaneously(&rules))?;
        require(
            !about_too_many.into_inner(),
            "The rules were asked about a cell with more than eight neighbours.",
        )?;
        require(
            space.is_board() || !about_nothing.into_inner(),
            "The rules were asked about a dead cell with no alive neighbour. Only alive cells and their \
                 neighbours participate, so leave the others out.",
        )
    })
}

pub(super) fn symmetries(declared: &Declared) -> Outcome {
    let space = declared.default_space(65);
    let three_ticks = |cells: &Cells| {
        on_cells(
            declared.backend,
            &folded(cells, &space),
            &space,
            &|sample| sample.follow(3).map(drop),
        )
    };
    if space.is_board() {
        // A seam may be anywhere, so these bands run the whole length of each edge and of each
        // middle line.
        let random = &mut Rng::with_seed(1);
        let (x, y) = middle(&space);
        for (x, y) in [(0, 0), (x, y)] {
            three_ticks(&scattered(0..space.width, y - 3..y + 3, random, 3))?;
            three_ticks(&scattered(x - 3..x + 3, 0..space.height, random, 3))?;
        }
    }
    const SEAMS: [i64; 11] = [
        0,
        32,
        48,
        64,
        96,
        128,
        1 << 16,
        1 << 31,
        1 << 32,
        1 << 48,
        (1 << 62) - 32,
    ];
    random_cases(if space.is_board() { 16 } else { 64 }, &space).try_for_each(|mut random| {
        let cells = soup(&mut random, &space);
        let turn = random.u8(..8);
        let [across, down] =
            [(); 2].map(|()| SEAMS[random.usize(..SEAMS.len())] * [-1, 1][random.usize(..2)]);
        let flip = |at: i64, bit: u8| if turn & bit == 0 { at } else { -at };
        let turned = cells
            .iter()
            .map(|&(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
        three_ticks(&moved(
            &turned.map(|(x, y)| (flip(x, 1), flip(y, 2))).collect(),
            (across, down),
        ))
    })
}

pub(super) fn values(declared: &Declared) -> Outcome {
    let space = declared.default_space(64);
    on_soups(declared.backend, 24, &space, &|sample| {
        if space == Space::UNBOUNDED || space.is_board() {
            equality::order_and_repeats_do_not_show(&sample)?;
        }
        equality::history_does_not_show(&sample)?;
        equality::one_cell_shows(&sample)
    })
}

pub(super) fn provided_methods(declared: &Declared) -> Outcome {
    let space = declared.default_space(33);
    // A large board gets only the first two.
    let lengths = [1, 7, 0, 2, 3, 16, 33, 100];
    random_cases(16, &space)
        .zip(lengths.into_iter().cycle())
        .try_for_each(|(mut random, generations)| {
            on_cells(
                declared.backend,
                &soup(&mut random, &space),
                &space,
                &|sample| {
                    let conway = Rule::conway();
                    let end = (0..generations).fold(Cells::clone(&sample.cells), |cells, _| {
                        oracle::tick(&cells, &conway, &space)
                    });
                    let later = sample.derive(
                        Call {
                            generations,
                            ..sample.call("after")
                        },
                        end,
                        &|grid| grid.after(generations),
                    )?;
                    later.verify(
                        Some(&sample.cells),
                        &format!("`after({generations})` went wrong"),
                    )?;

                    let grid = &later.grid;
                    let cells = &later.cells;
                    let named = |method: &str| {
                        format!("`after({generations})` of these cells, and then `{method}`")
                    };
                    let bounds =
                        Rectangle::around(cells.iter().map(|&alive| Coordinate::from(alive)));
                    same(
                        later.call("is_empty").make(|| grid.is_empty())?,
                        cells.is_empty(),
                        named("is_empty"),
                    )?;
                    same(
                        later.call("population").make(|| grid.population())?,
                        cells.len() as u64,
                        named("population"),
                    )?;
                    same(
                        later.call("bounds").make(|| grid.bounds())??,
                        bounds,
                        named("bounds"),
                    )?;
                    same(
                        later.call("to_pattern").make(|| grid.to_pattern())??,
                        pattern(cells)?,
                        named("to_pattern"),
                    )?;
                    sample.cells.iter().try_for_each(|&(x, y)| {
                        let is_alive = later.call("is_alive").make(|| grid.is_alive((x, y)))?;
                        same(
                            is_alive,
                            cells.contains(&(x, y)),
                            named(&format!("is_alive({x}, {y})")),
                        )
                    })
                },
            )
        })
}

pub(super) fn setting_cells(declared: &Declared) -> Outcome {
    let space = declared.default_space(33);
    on_soups(declared.backend, 4, &space, &|sample| {
        let empty_cell = sample
            .cells
            .iter()
            .map(|&(x, y)| (x + 1, y))
            .find(|place| !sample.cells.contains(place));
        let places = [
            sample.cells.first().copied(),
            sample.cells.last().copied(),
            empty_cell,
            Some(middle(&space)),
        ];
        for place in places
            .into_iter()
            .flatten()
            .filter(|&place| space.contains(place))
        {
            set_cell(&sample, place, CellState::Alive)?;
            set_cell(&sample, place, CellState::Dead)?;
        }
        sample.verify(None, "`set_cell` on a clone changed the grid itself")
    })
}

fn set_cell(sample: &Sample, place: Cell, state: CellState) -> Outcome {
    let mut expected = Cells::clone(&sample.cells);
    match state {
        CellState::Alive => expected.insert(place),
        CellState::Dead => expected.remove(&place),
    };
    let built = Sample::new(sample.backend, &expected, &sample.space)?;
    let grid = sample
        .call("set_cell")
        .make(|| sample.grid.with_cell(place, state))??;
    let is_equal = built.call("eq").make(|| grid.equals(&built.grid))?;
    let what = format!("`set_cell`, told to make {place:?} {state},");
    Sample { grid, ..built }.verify(Some(&sample.cells), &format!("{what} went wrong"))?;
    require(
        is_equal,
        &format!("{what} left a grid that is not `==` to one built from the same cells."),
    )
}

pub(super) fn edges(declared: &Declared) -> Outcome {
    let space = declared.default_space(8);
    if space.is_board() {
        return far::outside_the_board(declared.backend, &space);
    }
    far::questions_from_afar(declared.backend, &space)?;
    far::distant_gliders(declared.backend, &declared.capabilities)
}

pub(super) fn topologies(declared: &Declared) -> Outcome {
    // A board accepts `UNBOUNDED` but keeps its edges, so those cases are skipped.
    let has_plane = !declared.default_space(1).is_board();
    let roomy = [Shape::Torus(0, 0), Shape::Plane].map(|shape| Space {
        shape,
        width: 18,
        height: 14,
    });
    let on_edges = roomy
        .iter()
        .flat_map(|space| soups_on_edges(space).map(|cells| (*space, cells)));
    let any = (1..)
        .map(|seed| populated_space(&mut Rng::with_seed(seed)))
        .filter(|(_, cells)| cells.len() < 600);
    for (space, cells) in on_edges
        .chain(any.take(96))
        .filter(|(space, _)| has_plane || *space != Space::UNBOUNDED)
    {
        let attempt = Sample::attempt(declared.backend, &cells, &space)?;
        if unless_refused(attempt, &[needed_for(&space)], &declared.capabilities)
            .is_ok_and(|built| built.is_none())
        {
            continue;
        }
        on_cells(declared.backend, &cells, &space, &|sample| {
            let next = sample.tick()?;
            let conway = &Rule::conway();
            let by_cell = sample.step(sample.call("map_participating_cells"), conway, &|grid| {
                grid.apply_cell_by_cell(&by_counts(conway))
            })?;
            require(
                next.call("eq").make(|| by_cell.grid.equals(&next.grid))?,
                "A tick cell by cell is not `==` to a tick.",
            )?;
            same(
                next.call("topology").make(|| next.grid.topology())?,
                topology(&space)?,
                "`topology` after a tick",
            )?;
            next.tick().map(drop)
        })?;
    }
    let [torus, plane] = [Shape::Torus(0, 0), Shape::Plane].map(|shape| Space {
        shape,
        width: 5,
        height: 4,
    });
    [(-3, 0), (3, 0), (0, -3), (0, 2)]
        .into_iter()
        .try_for_each(|outside| far::is_refused(declared.backend, outside, &torus))?;
    match (
        Sample::attempt(declared.backend, &Cells::new(), &torus)?,
        Sample::attempt(declared.backend, &Cells::new(), &plane)?,
    ) {
        (Ok(torus), Ok(plane)) => require(
            torus.call("eq").make(|| !torus.grid.equals(&plane.grid))?,
            "An empty torus is `==` to an empty plane.",
        ),
        _ => Ok(()),
    }
}

//! Chooses the kind of [`Board`] for a pattern, and moves the pattern between two kinds as it runs.
//!
//! The rule decides the kind of tile. But tiles with a byte for each cell are slow if only a few of
//! their cells change, so such a pattern moves to a [`ChangeList`]. It moves back if it becomes
//! busy. It also moves back from time to time, because a list never frees empty space, and does not
//! notice when a pattern has settled into a short period.

use std::ops::{Deref, DerefMut};

use gol_core::{Control, Error, Setting, Universe};
use gol_kernel::{GenerationSpan, InstructionSet, LayerKernel, RangeKernel, StateKernel};

use super::change_list::ChangeList;
use super::{Board, Tiles};
use crate::geometry::add;
use crate::kinds::{BitLayerKind, ByteKind, LongRangeKind};
use crate::window::MARGIN;

/// The highest state of LifeHistory and the other History rules. A Super rule, such as LifeSuper,
/// adds higher states, which [`LayerKernel`] cannot run.
const HIGHEST_HISTORY_STATE: u8 = 6;
/// A list is faster than tiles if no more cells than this change for each awake tile. The number
/// comes from timing both on Golly's turmites, loops and von Neumann machines.
const MAX_CHANGES_PER_AWAKE_TILE: usize = 12;
/// About how long it takes to move one tile's cells to a list and back. Most of that is the first
/// step afterwards, which must look up every cell.
const NANOSECONDS_PER_TILE_MOVED: u64 = 20_000;
/// A pattern that moves to a list after running for time `t` moves back at this many times `t`. A
/// larger factor saves moves, but it then takes longer to notice that the pattern has settled.
const RUN_GROWTH_PER_STAY: u64 = 16;
/// A pattern also leaves its list when the time of a step, or the memory, has grown by this factor.
const MAX_GROWTH_IN_LIST: u64 = 4;
/// A new list's steps are taken to last at least this long. So a tiny list may grow by more than
/// [`MAX_GROWTH_IN_LIST`], since it still costs less than one tile.
const MIN_NANOSECONDS_PER_STEP: u64 = 2000;

/// A board of any kind.
pub(crate) enum AnyBoard {
    /// Tiles that keep the pattern for the whole run.
    Fixed(Box<dyn Board>),
    /// Tiles with a byte for each cell, whose pattern may move to a list.
    Bytes {
        tiles: Tiles<ByteKind>,
        /// When to consider a move, in nanoseconds of the run.
        next_review: u64,
    },
    /// A list, which the pattern leaves for tiles of bytes when it exceeds the `limits`.
    Changes {
        list: ChangeList,
        limits: ListLimits,
    },
}

/// A pattern leaves its list when any of these is exceeded.
pub(crate) struct ListLimits {
    run_nanoseconds: u64,
    step_nanoseconds: u64,
    bytes: u64,
}

impl AnyBoard {
    /// Loads `universe` into the fastest kind of tile that can run its rule. `run_nanoseconds` is
    /// roughly how long the pattern has been running.
    pub(crate) fn load(
        universe: &Universe,
        instruction_set: InstructionSet,
        run_nanoseconds: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        let rule = universe.rule();
        let topology = universe.topology();
        let fills_empty_space = rule.fills_empty_space();
        if fills_empty_space && !topology.is_finite() {
            return Err(Error::FillsEmptySpace(rule.clone()));
        }

        let uses_super_states = rule.as_history().is_some()
            && universe.states().highest_state() > HIGHEST_HISTORY_STATE;
        if !uses_super_states && let Ok(kernel) = LayerKernel::new(rule, instruction_set) {
            let tiles = Tiles::load(BitLayerKind { kernel }, universe, control)?;
            return Ok(Self::Fixed(Box::new(tiles)));
        }

        if let Some(larger_than_life) = rule.as_larger_than_life() {
            // Where edges are shifted or twisted as they join, only the first cell past an edge is
            // defined.
            if topology.is_skewed() && larger_than_life.range() > 1 {
                return Err(Error::UnsupportedTopology(topology));
            }
            let kernel = RangeKernel::new(rule, instruction_set)?;
            let kind = LongRangeKind::new(larger_than_life, kernel);
            return Ok(Self::Fixed(Box::new(Tiles::load(kind, universe, control)?)));
        }

        let kind = ByteKind {
            kernel: StateKernel::new(rule)?,
            fills_empty_space,
        };
        let tiles = Tiles::load(kind, universe, control)?;
        if !topology.is_unbounded() {
            return Ok(Self::Fixed(Box::new(tiles)));
        }
        let next_review = run_nanoseconds + nanoseconds_to_move(&tiles);
        Ok(Self::Bytes { tiles, next_review })
    }

    /// Moves the pattern to another kind of board, if it is time to. A move that fails, for lack of
    /// memory or because it was cancelled, leaves the pattern where it is.
    pub(crate) fn review(
        &mut self,
        setting: &Setting,
        instruction_set: InstructionSet,
        run_nanoseconds: u64,
        control: &Control,
    ) {
        match self {
            Self::Bytes { tiles, next_review } if run_nanoseconds >= *next_review => {
                // The reviews get further apart, because each reads all the tiles.
                *next_review = 2 * run_nanoseconds;
                let has_room = control.check_memory(MAX_GROWTH_IN_LIST * tiles.bytes_used());
                if has_room.is_ok() && has_few_changes(tiles) {
                    let list = to_change_list(tiles);
                    let limits = ListLimits::for_new(&list, run_nanoseconds);
                    *self = Self::Changes { list, limits };
                }
            }
            Self::Changes { list, limits } if limits.are_exceeded(list, run_nanoseconds) => {
                let control = &control.with_memory_held(list.bytes_used());
                let load = |cells| {
                    let universe = Universe::of(setting.clone(), cells)?;
                    Self::load(&universe, instruction_set, run_nanoseconds, control)
                };
                match list.to_pattern(control).and_then(load) {
                    Ok(tiles) => *self = tiles,
                    Err(_) => *limits = ListLimits::for_new(list, run_nanoseconds),
                }
            }
            _ => {}
        }
    }
}

impl Deref for AnyBoard {
    type Target = dyn Board;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Fixed(tiles) => tiles.as_ref(),
            Self::Bytes { tiles, .. } => tiles,
            Self::Changes { list, .. } => list,
        }
    }
}

impl DerefMut for AnyBoard {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Fixed(tiles) => tiles.as_mut(),
            Self::Bytes { tiles, .. } => tiles,
            Self::Changes { list, .. } => list,
        }
    }
}

impl ListLimits {
    /// The limits for a `list` that a pattern has entered at `run_nanoseconds`.
    fn for_new(list: &ChangeList, run_nanoseconds: u64) -> Self {
        let step_nanoseconds = nanoseconds_per_tile_step(list).max(MIN_NANOSECONDS_PER_STEP);
        Self {
            run_nanoseconds: RUN_GROWTH_PER_STAY * run_nanoseconds,
            step_nanoseconds: MAX_GROWTH_IN_LIST * step_nanoseconds,
            bytes: MAX_GROWTH_IN_LIST * list.bytes_used(),
        }
    }

    fn are_exceeded(&self, list: &ChangeList, run_nanoseconds: u64) -> bool {
        run_nanoseconds > self.run_nanoseconds
            || nanoseconds_per_tile_step(list) > self.step_nanoseconds
            || list.bytes_used() > self.bytes
    }
}

/// How long `list` takes for as many generations as tiles run in one step.
fn nanoseconds_per_tile_step(list: &ChangeList) -> u64 {
    list.step_nanoseconds(GenerationSpan::starting_even(MARGIN))
}

fn nanoseconds_to_move(tiles: &Tiles<ByteKind>) -> u64 {
    tiles.tiles.len() as u64 * NANOSECONDS_PER_TILE_MOVED
}

fn has_few_changes(tiles: &Tiles<ByteKind>) -> bool {
    // Sleeping tiles count too, because a list would have to compute their oscillators.
    let change_count: usize = tiles.tiles.values().map(|tile| tile.change_count()).sum();
    let awake_count = tiles.awake_count();
    awake_count > 0 && change_count <= MAX_CHANGES_PER_AWAKE_TILE * awake_count
}

fn to_change_list(tiles: &Tiles<ByteKind>) -> ChangeList {
    let mut list = ChangeList::new(tiles.kind.kernel.clone(), tiles.layer_count);
    for (&top_left, tile) in &tiles.tiles {
        for (offset, row) in tile.occupied_rows() {
            list.add_row(add(top_left, offset), row);
        }
        for offset in tile.changed_cells() {
            list.add_candidates_around(add(top_left, offset));
        }
    }
    list
}

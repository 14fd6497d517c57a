//! What the engine holds, and how it loads, advances and reads back a board.
//!
//! The *host* is the processor and main memory, as opposed to the graphics device. A *pass* is one
//! sweep over the board, which advances it by up to [`MAX_GENERATIONS_PER_PASS`] generations. A
//! *batch* is a number of identical passes that are sent to the device together.
//!
//! A board has a fixed size. On the unbounded plane it covers the pattern and a margin, and is
//! replaced with a new board whenever the pattern comes near an edge.

use std::time::{Duration, Instant};

use gol_core::{BigUint, Bounds, Control, Error, LifeLike, Rectangle, Universe};

use crate::board::Board;
use crate::context::Context;
use crate::device::DRIVER_BYTES;
use crate::layout::{CELLS_PER_QUAD, Layout, MAX_GENERATIONS_PER_PASS};
use crate::shader::Pass;

/// Batches grow or shrink until each takes about this long. Longer batches delay cancellation and
/// progress reports, and shorter ones spend more of the time on submitting.
const TARGET_BATCH_TIME: Duration = Duration::from_millis(20);

/// Limits the number of commands in one submission, for a board so small that its passes take
/// almost no time.
const MAX_PASSES_PER_BATCH: u64 = 256;

/// The cells on the host and on the device.
#[derive(Debug, Default)]
pub(super) struct State {
    /// The last generation that was loaded or read back. It survives a failure of the device.
    host_copy: Universe,
    /// The current generation, counting passes that were submitted and may still be running.
    generation: BigUint,
    /// `None` until the first load, and after the device has failed.
    pub(super) context: Option<Context>,
    /// If this is `None`, the current cells are those of `host_copy`.
    board: Option<Board>,
    /// The number of generations that can still be run with no risk of an alive cell leaving the
    /// board. On a finite grid, which the board covers entirely, this is `u64::MAX`.
    safe_generations: u64,
}

/// The outcome of [`State::make_room_for_a_pass`].
#[derive(PartialEq, Eq)]
enum Room {
    Made,
    BoardIsEmpty,
}

impl State {
    pub(super) fn generation(&self) -> &BigUint {
        &self.generation
    }

    pub(super) fn device_has_failed(&self) -> bool {
        self.context
            .as_ref()
            .is_some_and(|context| context.device.check_health().is_err())
    }

    /// Drops everything on the device, and goes back to the generation that the host has.
    pub(super) fn close_device_and_roll_back(&mut self) {
        self.board = None;
        self.context = None;
        self.generation = self.host_copy.generation().clone();
    }

    fn host_copy_is_current(&self) -> bool {
        self.generation == *self.host_copy.generation()
    }

    fn board_and_context(&mut self) -> Option<(&mut Board, &mut Context)> {
        Some((self.board.as_mut()?, self.context.as_mut()?))
    }

    /// Replaces the board with a new one that holds `universe`. Opens a device if none is open.
    pub(super) fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        require_supported(universe)?;
        control.check_memory(DRIVER_BYTES)?;
        // If the device has no room for the new board, it fails and loses the old board too. So the
        // old cells are first read back to the host. If they would not fit within the memory limit,
        // the load goes ahead without that precaution.
        if let Err(error) = self.read_back(control)
            && !error.is_limit()
        {
            return Err(error);
        }
        let old_board_is_saved = self.host_copy_is_current();

        let context = match &mut self.context {
            Some(context) => context,
            None => self.context.insert(Context::open()?),
        };
        let topology = universe.topology();
        let pattern = universe.pattern();
        let layout = Layout::new(topology, pattern.bounds(), context.device.capacity, control)?;
        if old_board_is_saved {
            // Freeing the old board first means that the device need not hold two at once.
            self.board = None;
        }
        self.board = Some(Board::new(pattern, layout, context, control)?);
        self.host_copy = universe.clone();
        self.generation = universe.generation().clone();
        // On the unbounded plane, 0 makes the next run start by measuring the room around the
        // cells.
        self.safe_generations = if topology.is_finite() { u64::MAX } else { 0 };
        Ok(())
    }

    /// Brings the host's copy up to date, and returns it.
    pub(super) fn read_back(&mut self, control: &Control) -> Result<Universe, Error> {
        if !self.host_copy_is_current()
            && let Some((board, context)) = self.board_and_context()
        {
            let pattern = board.to_pattern(&context.device, control)?;
            let universe = self.host_copy.with_pattern(pattern)?;
            self.host_copy = universe.with_generation(self.generation.clone());
        }
        Ok(self.host_copy.clone())
    }

    pub(super) fn population(&mut self) -> Result<BigUint, Error> {
        match self.board_and_context() {
            Some((board, context)) => Ok(board.statistics(context)?.population.into()),
            None => Ok(self.host_copy.pattern().population()),
        }
    }

    pub(super) fn bounds(&mut self) -> Result<Option<Bounds>, Error> {
        match self.board_and_context() {
            Some((board, context)) => Ok(board.statistics(context)?.bounding_box.map(Bounds::from)),
            None => Ok(self.host_copy.pattern().bounds()),
        }
    }

    /// Runs this many generations, and waits until the device has finished.
    pub(super) fn advance(
        &mut self,
        generations: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        let end = &self.generation + generations;
        self.submit_batches_until(&end, control)?;
        if let Some(context) = &self.context {
            context.device.finish()?;
        }
        // Only a cancellation stops the batches early without an error.
        if self.generation < end {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Submits passes until generation `end` is reached or the run is cancelled. The device may
    /// still be running them when this returns.
    fn submit_batches_until(&mut self, end: &BigUint, control: &Control) -> Result<(), Error> {
        let mut batch_size = 1;
        let mut previous_batch = None;
        while self.generation < *end && control.check_cancelled().is_ok() {
            if self.make_room_for_a_pass(control)? == Room::BoardIsEmpty {
                // An empty board stays empty, so the remaining generations need no work.
                self.generation = end.clone();
                break;
            }
            let remaining = u64::try_from(end - &self.generation).unwrap_or(u64::MAX);
            let max_generations = remaining.min(self.safe_generations);
            let rules = self.next_two_rules()?;
            let (board, context) = self
                .board_and_context()
                .expect("make_room_for_a_pass has loaded a board");
            let pass = choose_pass(&board.layout, rules, max_generations);
            let pass_count = batch_size.min(max_repeats(pass, max_generations));

            // Waiting for the previous batch, and not for this one, keeps the device busy while the
            // host records the next.
            let started = Instant::now();
            let batch = board.submit_passes(pass, pass_count, context)?;
            if let Some(previous) = previous_batch {
                context.device.wait_for(previous)?;
                // The device began the previous batch at about the time that this one was
                // submitted.
                let previous_batch_time = started.elapsed();
                batch_size = next_batch_size(batch_size, previous_batch_time);
            }
            previous_batch = Some(batch);

            let generations = pass_count * u64::from(pass.generations);
            if board.layout.topology.is_unbounded() {
                self.safe_generations -= generations;
            }
            self.generation += generations;
            control.report(|| self.generation.clone());
        }
        Ok(())
    }

    /// The rules to apply to the current generation and to the next. See [`even_and_odd_rules`].
    fn next_two_rules(&self) -> Result<[LifeLike; 2], Error> {
        let [even_rule, odd_rule] = even_and_odd_rules(&self.host_copy)?;
        let generation_is_odd = self.generation.bit(0);
        if generation_is_odd {
            Ok([odd_rule, even_rule])
        } else {
            Ok([even_rule, odd_rule])
        }
    }

    /// Whether there is a board, and no alive cell can leave it during one pass.
    fn has_room_for_a_pass(&self) -> bool {
        self.board.is_some() && self.safe_generations >= u64::from(MAX_GENERATIONS_PER_PASS)
    }

    /// Makes sure that [`has_room_for_a_pass`](Self::has_room_for_a_pass) holds, by loading a new
    /// board if necessary. Stops early if it finds that no cell is alive.
    fn make_room_for_a_pass(&mut self, control: &Control) -> Result<Room, Error> {
        while !self.has_room_for_a_pass() {
            // A pattern spreads by at most one cell in a generation, and usually by much less. So
            // measuring it again often shows that there is still room.
            if let Some((board, context)) = self.board_and_context() {
                let Some(bounding_box) = board.statistics(context)?.bounding_box else {
                    return Ok(Room::BoardIsEmpty);
                };
                self.safe_generations = narrowest_margin(bounding_box, &board.layout);
            }
            if !self.has_room_for_a_pass() {
                // Loading the cells again makes a new board, with a fresh margin round them.
                let universe = self.read_back(control)?;
                self.load(&universe, control)?;
            }
        }
        Ok(Room::Made)
    }
}

/// Returns an error if the engine cannot run the universe's rule or topology.
fn require_supported(universe: &Universe) -> Result<(), Error> {
    // This fails unless the rule is Life-like.
    even_and_odd_rules(universe)?;
    let topology = universe.topology();
    if topology.as_torus().is_some() || topology.as_bounded_plane().is_some() {
        return Ok(());
    }
    topology.require_unbounded()
}

/// The rule to apply to an even generation, and the rule to apply to an odd one.
///
/// They differ only if the universe's rule has B0, which means that a cell with no alive neighbours
/// is born. Such a rule is run as two alternating rules that both keep empty space empty.
fn even_and_odd_rules(universe: &Universe) -> Result<[LifeLike; 2], Error> {
    let rule = universe.rule();
    match rule.as_life_like() {
        Some(life_like) => Ok(life_like.without_b0()),
        None => Err(Error::UnsupportedRule(rule.clone())),
    }
}

/// The number of empty cells between a pattern's bounding box and the nearest edge of the board.
fn narrowest_margin(bounding_box: Rectangle, layout: &Layout) -> u64 {
    let board_right = layout.top_left.x + i64::from(layout.width) - 1;
    let board_bottom = layout.top_left.y + i64::from(layout.height) - 1;
    let left = bounding_box.top_left.x - layout.top_left.x;
    let top = bounding_box.top_left.y - layout.top_left.y;
    let right = board_right - bounding_box.bottom_right.x;
    let bottom = board_bottom - bounding_box.bottom_right.y;
    left.min(top).min(right).min(bottom) as u64
}

/// Chooses the longest pass that the board allows, if that is at most `max_generations`. Otherwise
/// chooses a pass of one generation. Lengths in between are not used, because each length needs a
/// shader of its own.
fn choose_pass(layout: &Layout, rules: [LifeLike; 2], max_generations: u64) -> Pass {
    let full_length = layout.max_generations_per_pass();
    let generations = if u64::from(full_length) <= max_generations {
        full_length
    } else {
        1
    };
    Pass {
        generations,
        rules,
        has_dead_edges: layout.topology.as_bounded_plane().is_some(),
        cells_in_partial_quad: layout.width % CELLS_PER_QUAD,
    }
}

/// How many times in a row a pass can run, without going past `max_generations`.
fn max_repeats(pass: Pass, max_generations: u64) -> u64 {
    let [first_rule, second_rule] = pass.rules;
    if pass.generations % 2 == 1 && first_rule != second_rule {
        // The rules alternate, so after an odd number of generations the next pass must start with
        // the other rule. That makes it a different pass.
        return 1;
    }
    max_generations / u64::from(pass.generations)
}

/// Doubles or halves the number of passes in a batch, to move towards [`TARGET_BATCH_TIME`].
fn next_batch_size(batch_size: u64, batch_time: Duration) -> u64 {
    if batch_time < TARGET_BATCH_TIME {
        (2 * batch_size).min(MAX_PASSES_PER_BATCH)
    } else {
        batch_size.div_ceil(2)
    }
}

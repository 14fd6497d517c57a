//! HashLife as an [`Engine`].
//!
//! A *leap* is one run of the HashLife recursion, which advances the whole universe by any number
//! of generations. If a leap is interrupted, the universe stays where it was. So the engine divides
//! a long advance into leaps, whose lengths [`Stride`] chooses.

use gol_core::{
    BigUint, Bounds, Control, Engine, Error, LifeLike, Pattern, Quadtree, Raster, Setting,
    StatePattern, Universe, Viewport,
};
use gol_kernel::InstructionSet;

use crate::base_case::{BaseCase, prefers_small_leaves};
use crate::leap::{Leap, PartialStepIds, too_wide_error};
use crate::seams::{has_seams, max_leap_generations};
use crate::store::{EMPTY, History, Memos, Store};
use crate::stride::Stride;

/// In a *partial step*, a square is advanced by fewer generations than its size allows. Each length
/// of partial step has an id, under which its results are cached. Once there are more ids than
/// this, few of the lengths are likely to recur, so those results are discarded.
const MAX_PARTIAL_STEP_IDS: usize = 1 << 14;

/// When every generation is counted, a leap is at most this long. Each large square keeps a number
/// for each generation of the leap, so longer leaps would cost more memory than they save time.
const MAX_COUNTED_LEAP_GENERATIONS: u64 = 1 << 10;

/// HashLife as an [`Engine`].
///
/// It runs on every shape of grid, and runs every rule of range 1 in which empty space stays empty.
/// It also runs two-state rules in which empty space comes alive (B0). The pattern is then the
/// cells whose state differs from that of empty space.
///
/// It keeps its cached results from one call to the next, and from one load to the next if the rule
/// is the same. At the memory limit it discards results that it can compute again, so it slows down
/// rather than fails.
#[derive(Debug)]
pub struct HashLifeEngine {
    instruction_set: InstructionSet,
    base_case: BaseCase,
    /// The rule, the shape of the grid and the current generation.
    setting: Setting,
    /// The quadtree and the cached results. The root holds the current cells, unless
    /// `clipped_cells` is `Some`.
    store: Store,
    /// The current cells, if the grid has [seams](crate::seams): edges that are joined, as on a
    /// torus. The store's root is then only working space, and includes copies of cells from across
    /// the seams.
    clipped_cells: Option<StatePattern>,
    partial_step_ids: PartialStepIds,
    stride: Stride,
}

impl HashLifeEngine {
    /// An empty engine that uses the best instruction set that this processor has.
    pub fn new() -> Self {
        Self::with_instruction_set(InstructionSet::best())
    }

    /// An empty engine that uses the given instruction set.
    pub fn with_instruction_set(instruction_set: InstructionSet) -> Self {
        Self {
            instruction_set,
            base_case: BaseCase::life_like(LifeLike::conway(), instruction_set),
            setting: Setting::default(),
            store: Store::new(),
            clipped_cells: None,
            partial_step_ids: PartialStepIds::default(),
            stride: Stride::default(),
        }
    }

    /// Loads the cells and the rule of `universe`, and discards all cached results. On failure the
    /// engine still has its old cells and rule.
    fn load_into_new_store(
        &mut self,
        universe: &Universe,
        wants_small_leaves: bool,
        control: &Control,
    ) -> Result<(), Error> {
        let base_case = BaseCase::new(universe.rule(), wants_small_leaves, self.instruction_set)?;
        let mut store = Store::new();
        // The old store is kept until the new one is complete, so it counts against the limit.
        self.shrink_to_fit();
        let control = control.with_memory_held(self.memory_used());
        write_root(&mut store, &base_case, universe.states(), &control)?;
        self.base_case = base_case;
        self.store = store;
        Ok(())
    }

    /// The length of the next leap on the way to `end_generation`.
    fn next_leap_generations(&self, end_generation: &BigUint) -> BigUint {
        let current_generation = &self.setting.generation;
        if self.base_case.alternates() && is_odd(current_generation) {
            // Odd and even generations follow different rules, so long leaps must start at an even
            // generation.
            return BigUint::from(1u32);
        }
        // Seams limit the length of a leap.
        let max_log2 = match &self.clipped_cells {
            Some(cells) => max_leap_generations(cells.occupied(), self.setting.topology).ilog2(),
            None => u32::MAX,
        };
        self.stride
            .next_leap(current_generation, end_generation, max_log2.into())
    }

    /// Advances the cells, but not the generation count. On failure the cells are unchanged.
    fn leap(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let Some(cells) = &self.clipped_cells else {
            return self.advance_root(generations, control);
        };

        // The grid has seams. The cells get a margin of copies from across the seams, and are then
        // moved into the store, advanced, moved out again and clipped to the grid. The store may
        // use half of the free memory, which leaves half for the patterns outside the store.
        let topology = self.setting.topology;
        let control = control.counting(cells);
        let store_control = control.share(control.memory_left() / 2);
        self.store.keep_within_limit(&store_control)?;

        // A cell's influence travels one cell in each generation.
        let margin_depth = u32::try_from(generations).expect("a leap is no longer than the grid");
        let margin_control = control.with_memory_held(self.store.bytes() as u64);
        let add_margin =
            |layer: &Pattern| topology.with_margin(layer, margin_depth, &margin_control);
        let cells_with_margin = cells.map_layers(add_margin, &margin_control)?;
        write_root(
            &mut self.store,
            &self.base_case,
            &cells_with_margin,
            &control,
        )?;
        drop(cells_with_margin);

        self.advance_root(generations, &store_control)?;

        let clip_control = control.with_memory_held(self.store.bytes() as u64);
        let clip = |layer: &Pattern| topology.clip(layer, &clip_control);
        let advanced_cells = self.read_root(&clip_control)?;
        self.clipped_cells = Some(advanced_cells.map_layers(clip, &clip_control)?);
        Ok(())
    }

    /// Advances the store's root in one leap.
    fn advance_root(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.prepare_leap(generations, control).run()
    }

    /// Gathers the inputs for a leap of `generations` from the current generation.
    fn prepare_leap<'a>(&'a mut self, generations: &'a BigUint, control: &'a Control) -> Leap<'a> {
        Leap {
            store: &mut self.store,
            step_ids: &mut self.partial_step_ids,
            base_case: &self.base_case,
            control,
            start_generation: &self.setting.generation,
            generations,
            topology: self.setting.topology,
            work_limit: self.stride.work_limit(),
        }
    }

    /// The population in each of the next few generations, up to `max_generations` of them. The
    /// cells are not advanced. Returns `None` if the generations must be counted one at a time.
    fn populations_ahead(
        &mut self,
        max_generations: u64,
        control: &Control,
    ) -> Result<Option<History>, Error> {
        let starts_odd = self.base_case.alternates() && is_odd(&self.setting.generation);
        if !self.setting.topology.is_unbounded() || starts_odd {
            return Ok(None);
        }
        // The long first leap may be given up part of the way, and would then count nothing.
        self.stride.give_up_long_first_leap();

        let generations =
            BigUint::from(1u32) << self.stride.log2().min(max_generations.ilog2().into());
        match self.prepare_leap(&generations, control).count_populations() {
            Ok(history) => Ok(Some(history)),
            Err(error) if error.is_limit() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Copies the cells out of the store's root.
    fn read_root(&self, control: &Control) -> Result<StatePattern, Error> {
        match self.base_case {
            BaseCase::TwoState(_) => {
                let pattern = Pattern::from_quadtree(&self.store.two_state_view(), control)?;
                Ok(StatePattern::from(pattern))
            }
            BaseCase::MultiState(_) => self.store.multi_state_view().to_pattern(control),
        }
    }

    /// Whether the engine takes less than half of the memory that `control` allows.
    fn has_room_for_new_cells(&self, control: &Control) -> bool {
        self.memory_used() < control.memory_left() / 2
    }

    fn is_empty(&self) -> bool {
        match &self.clipped_cells {
            Some(cells) => cells.occupied().is_empty(),
            None => self.store.root.id == EMPTY,
        }
    }
}

/// Makes `cells` the root of `store`, in the format that `base_case` works on.
fn write_root(
    store: &mut Store,
    base_case: &BaseCase,
    cells: &StatePattern,
    control: &Control,
) -> Result<(), Error> {
    match base_case {
        BaseCase::TwoState(_) => store.load_two_state(cells.occupied(), control),
        BaseCase::MultiState(_) => store.load_multi_state(cells, control),
    }
}

fn is_odd(number: &BigUint) -> bool {
    number.bit(0)
}

impl Default for HashLifeEngine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for HashLifeEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        // The cached results are kept only if they are still valid and are not too large.
        let has_same_rule = universe.rule() == &self.setting.rule;
        let has_small_leaves = self.base_case.two_state_kernel().is_none();
        let wants_small_leaves = prefers_small_leaves(universe, control);
        let has_same_leaves = has_small_leaves == wants_small_leaves;
        if has_same_rule && has_same_leaves && self.has_room_for_new_cells(control) {
            write_root(&mut self.store, &self.base_case, universe.states(), control)?;
        } else {
            self.load_into_new_store(universe, wants_small_leaves, control)?;
        }
        self.clipped_cells = has_seams(universe.topology()).then(|| universe.states().clone());
        self.setting = universe.setting().clone();
        self.stride = Stride::new(universe, self.base_case.alternates(), self.store.work);
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        // To leave room for the cells to spread, the tree must be four times as wide as the number
        // of generations. A tree of level n is 2^n cells wide, so the factor of four adds 2.
        let needed_level = generations.bits() + 2;
        if needed_level > Pattern::MAX_LEVEL.into() && !self.is_empty() {
            return Err(too_wide_error());
        }
        let end_generation = &self.setting.generation + generations;
        self.stride.forget_memory_limit();
        while self.setting.generation < end_generation {
            control.check_cancelled()?;
            if self.is_empty() {
                // Cells that have died out need no more work.
                self.setting.generation = end_generation;
                break;
            }
            if self.partial_step_ids.len() > MAX_PARTIAL_STEP_IDS {
                self.partial_step_ids.clear();
                self.store.memos = Memos::default();
            }
            let leap_generations = self.next_leap_generations(&end_generation);
            let leap_log2 = leap_generations.bits() - 1;
            match self.leap(&leap_generations, control) {
                Ok(()) => {
                    self.stride.lengthen(leap_log2, self.store.work);
                    self.setting.generation += leap_generations;
                    control.report(|| self.setting.generation.clone());
                }
                Err(Error::Cancelled) if self.store.work >= self.stride.work_limit() => {
                    self.stride.give_up_long_first_leap();
                }
                // A shorter leap keeps fewer recursive calls in memory, so it may still fit.
                Err(Error::MemoryLimit { .. }) if leap_log2 > 0 => {
                    self.stride.keep_well_below(leap_log2);
                }
                Err(error) => return Err(error),
            }
        }

        Ok(())
    }

    fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        let mut remaining = generations;
        let mut max_length = MAX_COUNTED_LEAP_GENERATIONS;
        while remaining > 0 {
            let history = self.populations_ahead(remaining.min(max_length), control)?;
            if history.is_none() {
                // If a limit was the cause, a shorter count may fit, or at least wastes less.
                max_length = max_length.div_ceil(2);
            }
            let length = history.as_ref().map_or(1, |history| history.len());
            let start = self.generation();
            // Even if this fails, the generations that it has reached must be counted.
            let outcome = self.advance(&length.into(), control);
            let reached =
                usize::try_from(self.generation() - start).expect("it is at most `length`");
            match history {
                Some(history) => {
                    populations.extend(history[..reached].iter().map(|&count| count.into()));
                }
                None if reached == 1 => populations.push(self.population(control)?),
                None => {}
            }
            outcome?;
            remaining -= length as u64;
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let cells = match &self.clipped_cells {
            Some(cells) => cells.clone(),
            None => self.read_root(control)?,
        };
        Universe::of(self.setting.clone(), cells)
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok(match (&self.clipped_cells, &self.base_case) {
            (Some(cells), _) => cells.occupied().population(),
            (None, BaseCase::TwoState(_)) => self.store.two_state_view().population(),
            (None, BaseCase::MultiState(_)) => self.store.multi_state_view().population(),
        })
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        Ok(match (&self.clipped_cells, &self.base_case) {
            (Some(cells), _) => cells.occupied().bounds(),
            (None, BaseCase::TwoState(_)) => self.store.two_state_view().bounds(),
            (None, BaseCase::MultiState(_)) => self.store.multi_state_view().bounds(),
        })
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        Ok(match (&self.clipped_cells, &self.base_case) {
            (Some(cells), _) => cells.occupied().raster(viewport),
            (None, BaseCase::TwoState(_)) => self.store.two_state_view().raster(viewport),
            (None, BaseCase::MultiState(_)) => self.store.multi_state_view().raster(viewport),
        })
    }

    fn memory_used(&self) -> u64 {
        let clipped_bytes = match &self.clipped_cells {
            Some(cells) => cells.memory_used(),
            None => 0,
        };
        self.store.bytes() as u64 + self.base_case.bytes() as u64 + clipped_bytes
    }

    fn shrink_to_fit(&mut self) {
        self.store.shrink_to_fit();
    }
}

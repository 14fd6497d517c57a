//! HashLife as an `Engine`: a run as a series of leaps that grow.

use gol_core::{
    BigUint, Bounds, Control, Engine, Error, Pattern, Quadtree, Raster, Setting, StatePattern,
    Universe, Viewport,
};
use gol_kernel::{InstructionSet, Kernel};

use crate::base::Base;
use crate::leap::{Leap, Spans, too_deep};
use crate::seams::{has_seams, longest_leap};
use crate::store::{EMPTY, Memos, Store};

/// The first leap is 2^4 generations, which is what the kernel runs at once.
const FIRST_STRIDE: u64 = 4;
/// So many different spans mean that few are being asked for twice.
const MAX_SPANS: usize = 1 << 14;

/// HashLife as an [`Engine`], on every grid. It runs every rule of range 1 that leaves empty space
/// empty, or has a background.
///
/// It keeps what it has learnt from one call to the next, and from one load to the next under the
/// same rule. At the memory limit it forgets what it can work out again, and so slows down rather
/// than fails.
#[derive(Debug)]
pub struct HashLifeEngine {
    instruction_set: InstructionSet,
    base: Base,
    setting: Setting,
    /// The generation that was loaded.
    origin: BigUint,
    store: Store,
    /// On a grid with seams, the cells. The store's root then has a margin too, and is only working
    /// space.
    clipped: Option<StatePattern>,
    spans: Spans,
    /// Leaps end at multiples of 2^`stride` generations after loading.
    ///
    /// An interrupted leap is lost, so a run is made of leaps that grow. Ending them at multiples
    /// of a power of two lets each reuse the results of those before.
    stride: u64,
}

impl HashLifeEngine {
    /// An empty engine on the best instruction set.
    pub fn new() -> Self {
        Self::with_instruction_set(InstructionSet::best())
    }

    /// An empty engine on this instruction set.
    pub fn with_instruction_set(instruction_set: InstructionSet) -> Self {
        Self {
            instruction_set,
            base: Base::TwoStates(Kernel::life_like(
                gol_core::LifeLike::conway(),
                instruction_set,
            )),
            setting: Setting::default(),
            origin: BigUint::ZERO,
            store: Store::new(),
            clipped: None,
            spans: Spans::new(),
            stride: FIRST_STRIDE,
        }
    }

    fn next_leap(&self, end: &BigUint) -> BigUint {
        if self.base.alternates() && self.setting.generation.bit(0) {
            return 1u32.into();
        }
        let origin = &self.origin;
        let even_origin = origin + u32::from(self.base.alternates() && origin.bit(0));
        let stride = match &self.clipped {
            Some(cells) => self.stride.min(
                longest_leap(cells.occupied(), self.setting.topology)
                    .ilog2()
                    .into(),
            ),
            None => self.stride,
        };
        let stop = ((((&self.setting.generation - &even_origin) >> stride) + 1u32) << stride)
            + even_origin;
        stop.min(end.clone()) - &self.setting.generation
    }

    /// Returns how many squares were worked out. On failure the cells are as they were.
    fn leap(&mut self, generations: &BigUint, control: &Control) -> Result<u64, Error> {
        let Self {
            store,
            base,
            spans,
            clipped,
            setting,
            ..
        } = self;
        let start = &setting.generation;
        let topology = setting.topology;
        let Some(cells) = clipped else {
            return Leap {
                store,
                base,
                control,
                start,
                generations,
                topology,
            }
            .take(spans);
        };
        // The cells are copied several times on their way in and out, so the store may have only
        // half of the limit.
        let depth = u32::try_from(generations).expect("a leap is no longer than the grid");
        let control = &cells.counted_in(control);
        let half = &control.share(control.memory_limit() / 2);
        store.keep_within_limit(half)?;
        let beside_the_store = &control.with_memory_held(store.bytes() as u64);
        let unrolled = cells.map_layers(
            |layer| topology.with_margin(layer, depth, beside_the_store),
            beside_the_store,
        )?;
        load(store, base, &unrolled, control)?;
        drop(unrolled);
        let work = Leap {
            store,
            base,
            control: half,
            start,
            generations,
            topology,
        }
        .take(spans)?;
        let control = &control.with_memory_held(store.bytes() as u64);
        let unrolled = unload(store, base, control)?;
        *cells = unrolled.map_layers(|layer| topology.clip(layer, control), control)?;
        Ok(work)
    }

    fn is_empty(&self) -> bool {
        self.clipped
            .as_ref()
            .map_or(self.store.root == EMPTY, |cells| {
                cells.occupied().is_empty()
            })
    }
}

fn load(
    store: &mut Store,
    base: &Base,
    cells: &StatePattern,
    control: &Control,
) -> Result<(), Error> {
    match base {
        Base::TwoStates(_) => store.load(cells.occupied(), control),
        Base::MoreStates(_) => store.load_states(cells, control),
    }
}

fn unload(store: &Store, base: &Base, control: &Control) -> Result<StatePattern, Error> {
    match base {
        Base::TwoStates(_) => Ok(Pattern::from_quadtree(&store.view(), control)?.into()),
        Base::MoreStates(_) => store.view_of_states().to_pattern(control),
    }
}

/// Calls a method of [`Quadtree`] on the occupied cells, wherever they are.
macro_rules! of_the_cells {
    ($engine:ident.$($call:tt)*) => {
        match (&$engine.clipped, &$engine.base) {
            (Some(cells), _) => cells.occupied().$($call)*,
            (None, Base::TwoStates(_)) => $engine.store.view().$($call)*,
            (None, Base::MoreStates(_)) => $engine.store.view_of_states().$($call)*,
        }
    };
}

impl Default for HashLifeEngine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for HashLifeEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        if universe.rule() == &self.setting.rule && self.memory_used() < control.memory_limit() / 2
        {
            load(&mut self.store, &self.base, universe.states(), control)?;
        } else {
            let base = Base::new(universe.rule(), self.instruction_set)?;
            let mut store = Store::new();
            self.shrink_to_fit();
            load(
                &mut store,
                &base,
                universe.states(),
                &control.with_memory_held(self.memory_used()),
            )?;
            (self.base, self.store) = (base, store);
        }
        self.clipped = has_seams(universe.topology()).then(|| universe.states().clone());
        self.setting = universe.setting().clone();
        self.origin = universe.generation().clone();
        self.stride = FIRST_STRIDE;
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        if generations.bits() + 2 > Pattern::MAX_LEVEL.into() && !self.is_empty() {
            return Err(too_deep());
        }
        let end = &self.setting.generation + generations;
        let mut longest = u64::MAX;
        while self.setting.generation < end && !self.is_empty() {
            control.check_cancelled()?;
            if self.spans.len() > MAX_SPANS {
                self.spans.clear();
                self.store.memos = Memos::default();
            }
            let generations = self.next_leap(&end);
            match self.leap(&generations, control) {
                Ok(work) => {
                    // The cheaper a leap was, the less a much longer one can lose.
                    let growth = match work {
                        ..50_000 => (self.stride / 4).max(4),
                        50_000..500_000 => 2,
                        _ => 1,
                    };
                    self.stride = self
                        .stride
                        .max((generations.bits() - 1).min(self.stride) + growth)
                        .min(longest);
                    self.setting.generation += generations;
                    control.report(|| self.setting.generation.clone());
                }
                // A shorter leap has fewer calls in progress to keep.
                Err(Error::MemoryLimit { .. }) if generations.bits() > 1 => {
                    longest = (generations.bits() - 1) / 2;
                    self.stride = longest;
                }
                Err(error) => return Err(error),
            }
        }
        self.setting.generation = end;
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let cells = self
            .clipped
            .clone()
            .map_or_else(|| unload(&self.store, &self.base, control), Ok)?;
        Universe::of(self.setting.clone(), cells)
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok(of_the_cells!(self.population()))
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        Ok(of_the_cells!(self.bounds()))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        Ok(of_the_cells!(self.raster(viewport)))
    }

    fn memory_used(&self) -> u64 {
        (self.store.bytes() + self.base.bytes()) as u64
            + self.clipped.as_ref().map_or(0, StatePattern::memory_used)
    }

    fn shrink_to_fit(&mut self) {
        self.store.shrink_to_fit();
    }
}

use gol_core::{BigUint, Bounds, Control, Engine, Error, Pattern, Quadtree, Raster, Universe, Viewport};
use gol_kernel::{InstructionSet, Kernel};

use crate::leap::{Leap, Spans, too_deep};
use crate::store::Store;

/// The first leap is 2^4 generations, which is what the kernel runs at once.
const FIRST_STRIDE: u64 = 4;
/// So many different spans mean that few are being asked for twice.
const MOST_SPANS: usize = 1 << 14;

/// HashLife as an [`Engine`], for every two-state rule on the unbounded plane.
///
/// It keeps what it has learnt from one call to the next, and from one load to the next under the same
/// rule. At the memory limit it forgets what it can work out again, and so slows down rather than fails.
#[derive(Debug)]
pub struct HashLifeEngine {
    kernel: Kernel,
    /// The rule, and the generation that was loaded, with no cells.
    setting: Universe,
    generation: BigUint,
    store: Store,
    spans: Spans,
    /// Leaps end at multiples of 2^`stride` generations after loading.
    ///
    /// An interrupted leap is lost, so a run is made of leaps that grow. Ending them at multiples of
    /// a power of two lets each reuse the results of those before.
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
            kernel: Kernel::life_like(gol_core::LifeLike::conway(), instruction_set),
            setting: Universe::default(),
            generation: BigUint::ZERO,
            store: Store::new(),
            spans: Spans::new(),
            stride: FIRST_STRIDE,
        }
    }

    /// The bytes that it holds now.
    pub fn memory_used(&self) -> u64 {
        self.store.bytes() as u64
    }

    fn next_leap(&self, end: &BigUint) -> BigUint {
        if self.kernel.alternates() && self.generation.bit(0) {
            return 1u32.into();
        }
        let origin = self.setting.generation();
        let even_origin = origin + u32::from(self.kernel.alternates() && origin.bit(0));
        let stop = ((((&self.generation - &even_origin) >> self.stride) + 1u32) << self.stride) + even_origin;
        stop.min(end.clone()) - &self.generation
    }
}

impl Default for HashLifeEngine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for HashLifeEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        universe.topology().require_unbounded()?;
        if universe.rule() == self.setting.rule() && self.memory_used() < control.memory_limit() / 2 {
            self.store.load(universe.pattern(), control)?;
        } else {
            let (kernel, mut store) = (Kernel::new(universe.rule(), self.kernel.instruction_set())?, Store::new());
            store.load(universe.pattern(), control)?;
            (self.kernel, self.store) = (kernel, store);
        }
        self.setting = universe.with_pattern(Pattern::default())?;
        (self.generation, self.stride) = (universe.generation().clone(), FIRST_STRIDE);
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        if generations.bits() + 2 > Pattern::MAX_LEVEL.into() && self.store.root().is_some() {
            return Err(too_deep());
        }
        let end = &self.generation + generations;
        let mut longest = u64::MAX;
        while self.generation < end && self.store.root().is_some() {
            control.check_cancelled()?;
            if self.spans.len() > MOST_SPANS {
                self.spans.clear();
                self.store.levels.iter_mut().for_each(|level| level.partial_results.clear());
            }
            let generations = self.next_leap(&end);
            let Self { store, kernel, generation: start, spans, .. } = self;
            match (Leap { store, kernel, control, start, generations: &generations }).take(spans) {
                Ok(work) => {
                    // The cheaper a leap was, the less a much longer one can lose.
                    let growth = match work {
                        ..50_000 => (self.stride / 4).max(4),
                        50_000..500_000 => 2,
                        _ => 1,
                    };
                    self.stride = self.stride.max((generations.bits() - 1).min(self.stride) + growth).min(longest);
                    self.generation += generations;
                    control.report(|| self.generation.clone());
                }
                // A shorter leap has fewer calls in progress to keep.
                Err(Error::MemoryLimit { .. }) if generations.bits() > 1 => {
                    longest = (generations.bits() - 1) / 2;
                    self.stride = longest;
                }
                Err(error) => return Err(error),
            }
        }
        self.generation = end;
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let pattern = Pattern::from_quadtree(&self.store, control)?;
        Ok(self.setting.with_pattern(pattern)?.with_generation(self.generation()))
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok(self.store.population())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        Ok(self.store.bounds())
    }

    fn raster(&self, viewport: &Viewport, _: &Control) -> Result<Raster, Error> {
        Ok(self.store.raster(viewport))
    }
}

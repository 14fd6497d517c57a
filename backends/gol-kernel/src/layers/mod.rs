//! The kernel for Generations and History rules, whose extra states are stored as layers of bits.
//!
//! Both families add states to a two-state *base rule*. Under Generations, a cell that dies fades
//! through the extra states. Under History, the extra states record where cells have been alive.
//!
//! A *layer* has one bit for each cell. As in a [`StatePattern`], the first layer has the
//! *occupied* cells, whose state is not 0. The other layers are the bits of `state - 1`, lowest
//! first. The base rule's circuit advances the alive cells, and a few more logic gates
//! update the extra states.

mod aligned;
mod generations;
mod history;

use gol_core::{Block, Error, Rectangle, Rule, StatePattern};

use crate::vector::{Vector, VectorJob};
use crate::{GenerationSpan, InstructionSet, Kernel};
pub(crate) use generations::tick_generations_rule;
use history::tick_history_rule;

/// A two-state, Generations or History rule, ready to run on the layers of a [`StatePattern`].
#[derive(Clone, Debug)]
pub struct LayerKernel {
    /// The kernel for the two-state rule that decides births and survivals.
    base: Kernel,
    family: RuleFamily,
}

#[derive(Clone, Copy, Debug)]
enum RuleFamily {
    TwoState,
    Generations {
        highest_state: u8,
    },
    History {
        /// The cells of the 3x3 square that count as neighbours, with a bit for each as in a
        /// [`RuleTable`](gol_core::RuleTable).
        neighbours: u16,
    },
}

impl LayerKernel {
    /// The kernel for a two-state, Generations or History rule.
    ///
    /// A Super rule extends a History rule with states above 6. The kernel runs a Super rule as
    /// that History rule, so the caller must ensure that no cell is in a state above 6.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other rule.
    pub fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        let (base_rule, family) = base_rule_and_family(rule);
        Ok(Self {
            base: Kernel::new(&base_rule, instruction_set)?,
            family,
        })
    }

    /// The number of layers that the kernel works on.
    pub fn layer_count(&self) -> usize {
        let highest_state = match self.family {
            RuleFamily::TwoState => 1,
            RuleFamily::Generations { highest_state } => highest_state,
            RuleFamily::History { .. } => history::HIGHEST_STATE,
        };
        StatePattern::layers_for(highest_state)
    }

    /// Whether even and odd generations follow different rules. See
    /// [`Kernel::has_alternating_rules`].
    pub fn has_alternating_rules(&self) -> bool {
        self.base.has_alternating_rules()
    }

    /// Advances 64x64 cells in place, as [`Kernel::advance_block`] does. The cells are given as one
    /// block for each layer.
    ///
    /// # Panics
    /// If the number of blocks is not [`layer_count`](Self::layer_count).
    pub fn advance_block(&self, layers: &mut [Block], span: GenerationSpan, bounds: Rectangle) {
        assert_eq!(layers.len(), self.layer_count());
        self.base.instruction_set().run(AdvanceLayers {
            kernel: self,
            layers,
            span,
            bounds,
        });
    }
}

/// Splits a Generations or History rule into its two-state base and its family.
///
/// Any other rule is assumed to have two states. If it does not, [`Kernel::new`] will refuse it.
fn base_rule_and_family(rule: &Rule) -> (Rule, RuleFamily) {
    if let Some(table) = rule.as_generations() {
        let highest_state = (rule.number_of_states() - 1) as u8;
        return (table.into(), RuleFamily::Generations { highest_state });
    }
    if let Some(base_rule) = rule.as_history()
        && let Some(transition) = rule.as_transition()
    {
        let neighbours = transition.neighbours();
        return (base_rule, RuleFamily::History { neighbours });
    }
    (rule.clone(), RuleFamily::TwoState)
}

/// The work of [`LayerKernel::advance_block`], compiled for each instruction set. Its loops work on
/// plain words, and the compiler vectorises them.
struct AdvanceLayers<'a> {
    kernel: &'a LayerKernel,
    layers: &'a mut [Block],
    span: GenerationSpan,
    bounds: Rectangle,
}

impl VectorJob for AdvanceLayers<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self {
            kernel,
            layers,
            span,
            bounds,
        } = self;
        // Under Generations and History, the base rule is the same in even and odd generations. So
        // every generation can be treated as even.
        let one_generation = GenerationSpan::starting_even(1);
        let tick_base =
            |alive: &mut Block| kernel.base.advance_block(alive, one_generation, bounds);

        match (kernel.family, layers) {
            (RuleFamily::Generations { highest_state }, [occupied, age_bits @ ..]) => {
                for _ in 0..span.generations() {
                    tick_generations_rule(occupied, age_bits, highest_state, tick_base);
                }
            }
            (RuleFamily::History { neighbours }, [occupied, dead, marked, special]) => {
                for _ in 0..span.generations() {
                    tick_history_rule([occupied, dead, marked, special], neighbours, tick_base);
                }
            }
            // This is a two-state rule, which has only one layer.
            (_, layers) => kernel.base.advance_block(&mut layers[0], span, bounds),
        }
    }
}

//! Generations and History rules, a bit for each cell of each layer.
//!
//! The layers are those of a [`StatePattern`](gol_core::StatePattern): the occupied cells, and then
//! the bits of `state - 1`. The alive cells go through the two-state circuit, and a few gates on
//! the layers do the rest.

use gol_core::{Block, Error, Rectangle, Rule, StatePattern};

use crate::vector::{Job, Vector};
use crate::{InstructionSet, Kernel, Span};

/// A two-state, Generations or History rule, ready to run on layers of bits.
#[derive(Clone, Debug)]
pub struct LayerKernel {
    plain: Kernel,
    family: Family,
}

#[derive(Clone, Copy, Debug)]
enum Family {
    TwoState,
    Generations {
        highest_state: u8,
    },
    /// With a bit for each neighbour, as in a [`RuleTable`](gol_core::RuleTable).
    History {
        neighbours: u16,
    },
}

impl LayerKernel {
    /// The kernel for a rule of one of those families. A Super rule counts as History, and so runs
    /// only states up to 6.
    ///
    /// # Errors
    /// [`Error::UnsupportedRule`] for any other.
    pub fn new(rule: &Rule, instruction_set: InstructionSet) -> Result<Self, Error> {
        let (plain, family) = match (
            rule.as_generations(),
            rule.as_history().zip(rule.as_transition()),
        ) {
            (Some(table), _) => (
                table.into(),
                Family::Generations {
                    highest_state: (rule.number_of_states() - 1) as u8,
                },
            ),
            (_, Some((plain, all))) => (
                plain,
                Family::History {
                    neighbours: all.neighbours(),
                },
            ),
            _ => (rule.clone(), Family::TwoState),
        };
        Ok(Self {
            plain: Kernel::new(&plain, instruction_set)?,
            family,
        })
    }

    /// How many layers it works on.
    pub fn layers(&self) -> usize {
        StatePattern::layers_for(match self.family {
            Family::TwoState => 1,
            Family::Generations { highest_state } => highest_state,
            Family::History { .. } => 6,
        })
    }

    /// As [`Kernel::alternates`].
    pub fn alternates(&self) -> bool {
        self.plain.alternates()
    }

    /// As [`Kernel::advance_block`], for a block of each layer.
    ///
    /// # Panics
    /// If there are not [so many](Self::layers) layers.
    pub fn advance_block(&self, layers: &mut [Block], span: Span, inside: Rectangle) {
        assert_eq!(layers.len(), self.layers());
        self.plain.instruction_set().run(Advance {
            kernel: self,
            layers,
            span,
            inside,
        });
    }
}

struct Advance<'a> {
    kernel: &'a LayerKernel,
    layers: &'a mut [Block],
    span: Span,
    inside: Rectangle,
}

impl Job for Advance<'_> {
    type Output = ();

    /// The loops over rows are plain, and the compiler puts them in this instruction set's vectors.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self {
            kernel,
            layers,
            span,
            inside,
        } = self;
        let tick = |alive: &mut Block| {
            kernel
                .plain
                .advance_block(alive, Span::new(1, false), inside);
        };
        match (kernel.family, layers) {
            (Family::Generations { highest_state }, [occupied, bits @ ..]) => {
                for _ in 0..span.generations() {
                    decay(occupied, bits, highest_state, tick);
                }
            }
            (Family::History { neighbours }, [occupied, one, two, four]) => {
                for _ in 0..span.generations() {
                    record([occupied, one, two, four], neighbours, tick);
                }
            }
            (_, layers) => kernel.plain.advance_block(&mut layers[0], span, inside),
        }
    }
}

/// One generation of a Generations rule. `bits` count how long each cell has been dying.
#[inline(always)]
pub(crate) fn decay<const N: usize>(
    occupied: &mut [u64; N],
    bits: &mut [[u64; N]],
    highest_state: u8,
    tick: impl Fn(&mut [u64; N]),
) {
    let mut dying = [0; N];
    let mut expiring = [u64::MAX; N];
    let mut alive = *occupied;
    for (place, bit) in bits.iter().enumerate() {
        let flip = if ((highest_state - 1) >> place) & 1 == 1 {
            0
        } else {
            u64::MAX
        };
        for y in 0..N {
            dying[y] |= bit[y];
            expiring[y] &= bit[y] ^ flip;
            alive[y] &= !bit[y];
        }
    }
    tick(&mut alive);
    let mut carry = [0; N];
    for y in 0..N {
        alive[y] &= !dying[y];
        carry[y] = occupied[y] & !alive[y];
        occupied[y] = occupied[y] & !expiring[y] | alive[y];
    }
    for bit in bits {
        for y in 0..N {
            (bit[y], carry[y]) = ((bit[y] ^ carry[y]) & !expiring[y], bit[y] & carry[y]);
        }
    }
}

/// One generation of a History rule. The bits of `state - 1` turn out to mean: dead, marked, and
/// either alive from the start or a wall.
#[inline(always)]
fn record(
    [occupied, dead, marked, special]: [&mut Block; 4],
    neighbours: u16,
    tick: impl Fn(&mut Block),
) {
    let mut walls = [0; 64];
    let mut alive = [0; 64];
    let mut any_wall = 0;
    for y in 0..64 {
        (walls[y], alive[y]) = (special[y] & dead[y], occupied[y] & !dead[y]);
        any_wall |= walls[y];
    }
    tick(&mut alive);
    if any_wall != 0 {
        for place in (0..9).filter(|place| neighbours & (256 >> place) != 0) {
            for y in 1..63 {
                let beside = walls[y + place / 3 - 1]
                    .rotate_left(1)
                    .rotate_right(place as u32 % 3);
                alive[y] &= !(walls[y] | beside & occupied[y] & !dead[y]);
            }
        }
    }
    for y in 0..64 {
        let first_death = special[y] & !dead[y] & !alive[y];
        occupied[y] |= alive[y];
        (dead[y], marked[y], special[y]) = (
            occupied[y] & !alive[y],
            marked[y] | first_death,
            special[y] ^ first_death,
        );
    }
}

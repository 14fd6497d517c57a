//! The states of a cell under von Neumann's rule and its extensions.
//!
//! - An *arrow* passes a signal to the cell that it points at. It is *excited* while it holds a
//!   signal. An arrow is *ordinary* or *special*, and a signal of one kind destroys an arrow of the
//!   other kind.
//! - A *junction* is an AND gate. It is *charged* for one generation after its inputs are excited,
//!   and then it *fires*, which excites the arrows that lead away from it.
//! - A *crossing* is a junction that fires along one axis or both, so that two signals can cross.
//! - A signal that reaches the empty *ground* starts *construction*. In each of the following
//!   generations the cell receives a bit, 1 for a signal and 0 for none, and those bits choose
//!   which arrow or junction the cell becomes.

pub(super) const GROUND: u8 = 0;

pub(super) const FIRST_UNDER_CONSTRUCTION: u8 = 1;
pub(super) const LAST_UNDER_CONSTRUCTION: u8 = 8;

const FIRST_ARROW: u8 = 9;
const LAST_ARROW: u8 = 24;

pub(super) const FIRST_JUNCTION: u8 = 25;
pub(super) const IDLE_JUNCTION: u8 = 25;
pub(super) const CHARGED_JUNCTION: u8 = 26;
pub(super) const FIRING_JUNCTION: u8 = 27;
pub(super) const FIRING_AND_CHARGED_JUNCTION: u8 = 28;

pub(super) const FIRST_CROSSING: u8 = 29;
pub(super) const HORIZONTAL_CROSSING: u8 = 29;
pub(super) const VERTICAL_CROSSING: u8 = 30;
pub(super) const TWO_WAY_CROSSING: u8 = 31;

/// A number of quarter turns anticlockwise from the east, from 0 to 3. It says where an arrow
/// points, or which side of a cell a neighbour is on.
pub(super) type Direction = u8;

pub(super) const EAST: Direction = 0;
pub(super) const NORTH: Direction = 1;
pub(super) const WEST: Direction = 2;
pub(super) const SOUTH: Direction = 3;

#[inline]
pub(super) fn opposite(direction: Direction) -> Direction {
    (direction + 2) % 4
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ArrowKind {
    Ordinary,
    Special,
}

impl ArrowKind {
    #[inline]
    pub(super) fn other(self) -> Self {
        match self {
            Self::Ordinary => Self::Special,
            Self::Special => Self::Ordinary,
        }
    }
}

/// One of the 16 arrow states.
#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub(super) direction: Direction,
    pub(super) is_excited: bool,
    pub(super) kind: ArrowKind,
}

impl Arrow {
    // The state of an arrow is `FIRST_ARROW` plus these four bits.
    const DIRECTION_BITS: u8 = 0b0011;
    const EXCITED_BIT: u8 = 0b0100;
    const SPECIAL_BIT: u8 = 0b1000;

    /// An arrow that is not excited.
    #[inline]
    pub(super) fn new(direction: Direction, kind: ArrowKind) -> Self {
        Self {
            direction,
            is_excited: false,
            kind,
        }
    }

    /// Returns `None` if the state is not an arrow.
    #[inline]
    pub(super) fn from_state(state: u8) -> Option<Self> {
        if !(FIRST_ARROW..=LAST_ARROW).contains(&state) {
            return None;
        }
        let bits = state - FIRST_ARROW;
        let kind = if bits & Self::SPECIAL_BIT == 0 {
            ArrowKind::Ordinary
        } else {
            ArrowKind::Special
        };
        Some(Self {
            direction: bits & Self::DIRECTION_BITS,
            is_excited: bits & Self::EXCITED_BIT != 0,
            kind,
        })
    }

    #[inline]
    pub(super) fn to_state(self) -> u8 {
        let mut bits = self.direction;
        if self.is_excited {
            bits |= Self::EXCITED_BIT;
        }
        if self.kind == ArrowKind::Special {
            bits |= Self::SPECIAL_BIT;
        }
        FIRST_ARROW + bits
    }

    /// The same arrow, excited.
    #[inline]
    pub(super) fn excited(self) -> Self {
        Self {
            is_excited: true,
            ..self
        }
    }

    /// The same arrow, excited if `is_excited` is true, and otherwise not excited.
    #[inline]
    pub(super) fn excited_if(self, is_excited: bool) -> Self {
        Self { is_excited, ..self }
    }
}

/// For the ground and for each state under construction: the next state without a signal, and the
/// next state with a signal. A state from 9 to 24 is a finished arrow, and 25 is a junction.
const CONSTRUCTION: [[u8; 2]; 9] = [
    [0, 1],   // from the ground
    [2, 3],   // from 1
    [4, 5],   // from 2
    [6, 7],   // from 3
    [8, 11],  // from 4
    [12, 17], // from 5
    [18, 19], // from 6
    [20, 25], // from 7
    [9, 10],  // from 8
];

/// The next state of a cell that is the ground or is under construction.
#[inline]
pub(super) fn construct(state: u8, has_signal: bool) -> u8 {
    let [without_signal, with_signal] = CONSTRUCTION[usize::from(state)];
    if has_signal {
        with_signal
    } else {
        without_signal
    }
}

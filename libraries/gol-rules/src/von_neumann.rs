//! Von Neumann's rule for self-replicating machines, and Nobili's and Hutton's extensions of it.
//!
//! State 0 is the ground, and 1 to 8 are under construction. *Arrows*, 9 to 24, carry signals.
//! *Junctions*, from 25, join and split them. A side or a direction is 0 for east, 1 for north, 2
//! for west and 3 for south.

const JUNCTION: u8 = 25;
/// For a state under construction, the next on a bit of 0 and on a bit of 1.
const CONSTRUCTION: [[u8; 2]; 9] = [
    [0, 1],
    [2, 3],
    [4, 5],
    [6, 7],
    [8, 11],
    [12, 17],
    [18, 19],
    [20, 25],
    [9, 10],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Constructor {
    JvN29,
    Nobili32,
    Hutton32,
}

#[derive(Clone, Copy)]
struct Arrow {
    direction: u8,
    is_excited: bool,
    /// A special arrow's signal destroys an ordinary arrow, and the other way round.
    is_special: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let bits = state.checked_sub(9).filter(|&bits| bits < 16)?;
        Some(Self {
            direction: bits % 4,
            is_excited: bits & 4 != 0,
            is_special: bits & 8 != 0,
        })
    }

    /// The state of an arrow in the same direction.
    fn with(self, is_excited: bool, is_special: bool) -> u8 {
        9 + self.direction + 4 * u8::from(is_excited) + 8 * u8::from(is_special)
    }
}

/// What is beside a cell. Each set has a bit for each side.
#[derive(Default)]
struct Around {
    states: [u8; 4],
    /// The arrows that point at the cell.
    inputs: u8,
    /// The other arrows.
    outlets: u8,
    excited: u8,
    special: u8,
    /// The junctions that fire this way.
    firing: u8,
}

const EAST_AND_WEST: u8 = 0b0101;
const NORTH_AND_SOUTH: u8 = 0b1010;

impl Around {
    fn new(states: [u8; 4]) -> Self {
        let mut around = Self {
            states,
            ..Self::default()
        };
        for (side, state) in (0..).zip(states) {
            if let Some(arrow) = Arrow::of(state) {
                *(if arrow.direction == side ^ 2 {
                    &mut around.inputs
                } else {
                    &mut around.outlets
                }) |= 1 << side;
                around.excited |= u8::from(arrow.is_excited) << side;
                around.special |= u8::from(arrow.is_special) << side;
            }
            around.firing |= u8::from(matches!(
                (state, side % 2),
                (27 | 28 | 31, _) | (29, 0) | (30, 1)
            )) << side;
        }
        around
    }

    fn ordinary_inputs(&self) -> u8 {
        self.inputs & !self.special
    }

    /// The excited inputs of one kind.
    fn signals(&self, is_special: bool) -> u8 {
        self.inputs
            & self.excited
            & if is_special {
                self.special
            } else {
                !self.special
            }
    }

    /// A junction is an AND gate.
    fn excites_a_junction(&self) -> bool {
        self.ordinary_inputs() != 0 && self.ordinary_inputs() == self.signals(false)
    }

    /// A junction delays a signal by one more generation than an arrow does.
    fn junction_step(&self, junction: u8) -> u8 {
        JUNCTION + 2 * u8::from(matches!(junction, 26 | 28)) + u8::from(self.excites_a_junction())
    }

    fn crossing_step(&self) -> u8 {
        match [EAST_AND_WEST, NORTH_AND_SOUTH].map(|axis| self.signals(false) & axis != 0) {
            [false, false] => JUNCTION,
            [true, false] => 29,
            [false, true] => 30,
            [true, true] => 31,
        }
    }
}

impl Constructor {
    pub(crate) const ALL: [Self; 3] = [Self::JvN29, Self::Nobili32, Self::Hutton32];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::JvN29 => "JvN29",
            Self::Nobili32 => "Nobili32",
            Self::Hutton32 => "Hutton32",
        }
    }

    pub(crate) fn states(self) -> u16 {
        if self == Self::JvN29 { 29 } else { 32 }
    }

    pub(crate) fn next(self, cells: [u8; 9]) -> u8 {
        let cell = cells[4];
        let around = &Around::new([5, 1, 3, 7].map(|at| cells[at]));
        match (self, Arrow::of(cell)) {
            (Self::Hutton32, Some(arrow)) => huttons_arrow(arrow, around),
            (_, Some(arrow)) if around.signals(!arrow.is_special) != 0 => 0,
            (_, Some(arrow)) => {
                let behind =
                    (around.signals(arrow.is_special) | around.firing) & !(1 << arrow.direction);
                arrow.with(behind != 0, arrow.is_special)
            }
            (Self::Hutton32, None) if cell < JUNCTION => huttons_construction(cell, around),
            _ if cell < JUNCTION => {
                CONSTRUCTION[usize::from(cell)][usize::from(around.inputs & around.excited != 0)]
            }
            _ if around.signals(true) != 0 => 0,
            (Self::JvN29, _) => around.junction_step(cell),
            (Self::Nobili32, _) => nobilis_junction(cell, around),
            (Self::Hutton32, _) => match (
                cell,
                around.inputs.count_ones(),
                around.outlets.count_ones(),
            ) {
                (29.., ..) | (JUNCTION, 2, 2) => around.crossing_step(),
                _ => around.junction_step(cell),
            },
        }
    }
}

fn nobilis_junction(junction: u8, around: &Around) -> u8 {
    let is_on_both_axes = |sides: u8| sides & EAST_AND_WEST != 0 && sides & NORTH_AND_SOUTH != 0;
    let junction = if junction >= 29 { JUNCTION } else { junction };
    if is_on_both_axes(around.ordinary_inputs()) && is_on_both_axes(around.outlets) {
        around.crossing_step()
    } else if around.outlets == 0 && !around.excites_a_junction() {
        junction
    } else {
        around.junction_step(junction)
    }
}

fn huttons_arrow(arrow: Arrow, around: &Around) -> u8 {
    let Arrow {
        direction,
        is_excited,
        is_special,
    } = arrow;
    let behind = !(1 << direction);
    let target = around.states[usize::from(direction)];
    let [ordinary, special] = [false, true].map(|kind| {
        around.signals(kind) & (if kind == is_special { behind } else { u8::MAX }) != 0
    });
    let is_fired = around.firing & behind != 0;
    let is_building = matches!(
        (target, is_excited, is_special),
        (1..=3, ..) | (0, true, _) | (4, _, true)
    );
    if !is_special {
        return match (target, is_excited) {
            _ if special => 0,
            (8 | 17..=20, _) | (4, true) | (5, false) if ordinary || is_fired => 0,
            (7, true) => u8::from(ordinary || is_fired),
            _ if ordinary || is_fired => arrow.with(true, false),
            (_, true) if is_building => arrow.with(true, true),
            _ => arrow.with(false, false),
        };
    }
    match (target, is_excited) {
        (1..=8, true) if around.ordinary_inputs() != 0 => match (is_building, ordinary) {
            (true, _) => arrow.with(true, !ordinary),
            (false, true) => 0,
            (false, false) => arrow.with(false, false),
        },
        (0, true) => arrow.with(special, true),
        _ if ordinary => 0,
        _ => arrow.with(special || is_fired, true),
    }
}

/// What is built points away from the signal that builds it.
fn huttons_construction(cell: u8, around: &Around) -> u8 {
    let is_signal = |side: &u8| ((around.inputs & around.excited) >> side) & 1 == 1;
    let Some(side) = [2, 3, 0, 1].into_iter().find(is_signal) else {
        return match cell {
            5 => 7,
            6 => 17,
            7 => 15,
            8 => 8,
            _ => CONSTRUCTION[usize::from(cell)][0],
        };
    };
    let heading = side ^ 2;
    let bit = around.signals(false) != 0;
    let built = CONSTRUCTION[usize::from(cell)][usize::from(bit)];
    match (cell, bit, Arrow::of(built)) {
        (0, false, _) => 9 + heading,
        (5, true, _) => 17 + heading + 8 * ((around.special >> side) & 1),
        (.., Some(arrow)) => built - arrow.direction + (arrow.direction + heading) % 4,
        _ => built,
    }
}

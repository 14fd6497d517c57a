//! One step of a field: gather the windows, run them, and put back what has changed.

use bytemuck::{Pod, Zeroable, cast, cast_mut, pod_read_unaligned};
use gol_core::Coordinate;

use super::agenda::{INNER, Place, WINDOW};
use super::{Field, FieldRow, HALO, INSIDE, PLANE, STRIP, STRIP_WIDTH, corner_of};
use crate::Kernel;
use crate::circuit::Circuit;
use crate::kernel::Task;
use crate::vector::{Gates, Octet, Vector};

/// The columns of a strip that its western neighbour can see, all of them, and those that its eastern one can.
pub(super) const SEEN: [u32; 3] = [0xF << HALO, INSIDE, 0xF << STRIP_WIDTH];
const INNER_CELLS: [u32; WINDOW] = [0, INSIDE, INSIDE, INSIDE, INSIDE, INSIDE, INSIDE, 0];

/// Two windows, with each register of the first before that of the second, so that AVX-512 runs both at once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Pair([[[u32; WINDOW]; 2]; 4]);

impl Kernel {
    /// Moves a field ahead by [`Field::STEP`] generations, from an even one. If its cells have come too near to its
    /// edge, this does nothing and returns `false`.
    #[must_use]
    #[inline]
    pub fn advance_field(&self, field: &mut Field) -> bool {
        let has_room = field.agenda.has_room();
        if has_room {
            self.run(Step(field));
        }
        has_room
    }

    /// Adds the rows of a field that have a cell in their envelope, in no order. The generation must be even, and the
    /// envelope is whole only if the field is asleep.
    pub fn list_field(&self, field: &Field, rows: &mut Vec<FieldRow>) {
        self.run(List(field, rows));
    }
}

#[inline(always)]
fn load<O: Octet>(words: &[u32], at: usize) -> O {
    pod_read_unaligned(bytemuck::cast_slice(&words[at..at + WINDOW]))
}

#[inline(always)]
pub(super) fn gather<O: Octet>(words: &[u32], place: Place) -> [O; 4] {
    let words = &words[(place.strip() - 1) * STRIP + place.lane()..][..3 * STRIP - PLANE + WINDOW];
    let mut window = [O::splat(0); 4];
    for (plane, register) in window.iter_mut().enumerate() {
        let (west, east) = (load::<O>(words, plane * PLANE), load::<O>(words, 2 * STRIP + plane * PLANE));
        let sides = west.shr_lanes(STRIP_WIDTH as u32) | east.shl_lanes(STRIP_WIDTH as u32);
        *register = load::<O>(words, STRIP + plane * PLANE) | sides;
    }
    window
}

struct Step<'a>(&'a mut Field);

impl Task for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Field { words, agenda, windows } = self.0;
        agenda.plan();
        let count = agenda.places().len();
        if windows.len() < count.div_ceil(2) {
            windows.resize(count, Pair::zeroed());
        }
        for (at, &place) in agenda.places().iter().enumerate() {
            let window = gather::<V::Octet>(words, place);
            for (registers, register) in windows[at / 2].0.iter_mut().zip(window) {
                registers[at % 2] = cast(register);
            }
        }
        let mut registers = Zeroable::zeroed();
        let together = size_of::<V::Octets>() / size_of::<V::Octet>();
        for at in 0..count.div_ceil(together) {
            let pair: &mut [V::Octets] = bytemuck::cast_slice_mut(&mut cast_mut::<_, [Pair; 1]>(&mut windows[at * together / 2])[..]);
            let (half, halves) = (at * together % 2, 2 / together);
            let mut rows = [pair[half], pair[halves + half], pair[2 * halves + half], pair[3 * halves + half]];
            for generation in 0..HALO {
                circuits[generation % 2].tick_window(&mut rows, &mut registers);
            }
            for (plane, register) in rows.into_iter().enumerate() {
                pair[plane * halves + half] = register;
            }
        }
        for at in 0..count {
            let place = agenda.places()[at];
            let words = &mut words[place.strip() * STRIP + place.lane()..][..STRIP - PLANE + WINDOW];
            let mut changed = V::Octet::splat(0);
            for (plane, registers) in windows[at / 2].0.iter().enumerate() {
                let before = load::<V::Octet>(words, plane * PLANE);
                let changes = (before ^ cast(registers[at % 2])) & cast(INNER_CELLS);
                words[plane * PLANE..][..WINDOW].copy_from_slice(&cast::<_, [u32; WINDOW]>(before ^ changes));
                changed = changed | changes;
            }
            agenda.wake(place, [changed.lanes_with(SEEN[0]), changed.lanes_with(SEEN[1]), changed.lanes_with(SEEN[2])]);
        }
    }
}

struct List<'a>(&'a Field, &'a mut Vec<FieldRow>);

impl Task for List<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Self(Field { words, agenda, .. }, rows) = self;
        let ((strips, lanes), mut registers) = (agenda.touched(), Zeroable::zeroed());
        for strip in strips {
            for lane in lanes.clone().step_by(INNER) {
                let first = gather::<V::Octet>(words, Place::new(strip, lane - 1));
                if (first[0] | first[1] | first[2] | first[3]).lanes_with(u32::MAX) == 0 {
                    continue;
                }
                let (mut later, mut envelope) = (first, first);
                for generation in 0..HALO - 1 {
                    circuits[generation % 2].tick_window(&mut later, &mut registers);
                    (0..4).for_each(|plane| envelope[plane] = envelope[plane] | later[plane]);
                }
                let mut occupied = 0;
                for (plane, register) in envelope.into_iter().enumerate() {
                    occupied |= u32::from((register & cast(INNER_CELLS)).lanes_with(INSIDE)) << (plane * WINDOW);
                }
                let corner = corner_of(strip, lane - 1);
                let [first, envelope] = cast::<_, [[u32; 4 * WINDOW]; 2]>([first, envelope]);
                while occupied != 0 {
                    let at = occupied.trailing_zeros() as usize;
                    occupied &= occupied - 1;
                    rows.push(FieldRow {
                        start: Coordinate::new(corner.x, corner.y + (at % WINDOW * HALO + at / WINDOW) as i64),
                        alive: (first[at] & INSIDE) >> HALO,
                        envelope: (envelope[at] & INSIDE) >> HALO,
                    });
                }
            }
        }
    }
}

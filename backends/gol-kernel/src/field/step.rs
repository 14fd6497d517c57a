//! One step of a field: gather the windows, run them, and put back what has changed.

use bytemuck::{Zeroable, cast, cast_slice, pod_read_unaligned};

use super::agenda::{INNER, Place, WINDOW};
use super::{Field, HALO, PLANE, STRIP, STRIP_WIDTH, Visit, WORDS};
use crate::Kernel;
use crate::circuit::Circuit;
use crate::kernel::Task;
use crate::small_tile::{OWN, SEEN};
use crate::vector::{Gates, Octet, Vector};

/// The words from the first that a window reads to the last.
const AROUND: usize = 3 * STRIP - PLANE + WINDOW;

impl Kernel {
    /// Takes up to so many steps of [`Field::STEP`] generations, from an even one, and returns how
    /// many. It stops early once the field is asleep, or its cells have come too near to its edge.
    #[must_use]
    pub fn advance_field(&self, field: &mut Field, steps: u64) -> u64 {
        self.run(Steps(field, steps))
    }
}

#[inline(always)]
pub(super) fn load<O: Octet>(words: &[u32], at: usize) -> O {
    pod_read_unaligned(cast_slice(&words[at..at + WINDOW]))
}

/// Where the words that a window reads start. The limit changes nothing, but spares each load its
/// check of the index.
#[inline(always)]
fn start_of(place: Place) -> usize {
    ((place.strip - 1) * STRIP + place.lane).min(WORDS - AROUND)
}

#[inline(always)]
fn around(words: &[u32; WORDS], place: Place) -> &[u32] {
    &words[start_of(place)..][..AROUND]
}

#[inline(always)]
pub(super) fn gather<O: Octet>(words: &[u32; WORDS], place: Place) -> [O; 4] {
    let words = around(words, place);
    let mut window = [O::splat(0); 4];
    for (plane, register) in window.iter_mut().enumerate() {
        let west = load::<O>(words, plane * PLANE);
        let east = load::<O>(words, 2 * STRIP + plane * PLANE);
        let sides = west.shr_lanes(STRIP_WIDTH as u32) | east.shl_lanes(STRIP_WIDTH as u32);
        *register = load::<O>(words, STRIP + plane * PLANE) | sides;
    }
    window
}

struct Steps<'a>(&'a mut Field, u64);

impl Task for Steps<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> u64 {
        let Self(field, steps) = self;
        let mut registers = Zeroable::zeroed();
        let mut taken = 0;
        while taken < steps && !field.is_asleep() && field.touched.has_room() {
            step::<V, C>(field, circuits, &mut registers);
            taken += 1;
        }
        taken
    }
}

/// All but the copying back is one loop, so that the processor does the bookkeeping while it waits
/// for the gates.
#[inline(always)]
fn step<V: Vector, C: Circuit>(
    field: &mut Field,
    circuits: &[C; 2],
    registers: &mut C::Registers<V::Octets>,
) {
    let Field {
        words,
        agendas,
        is_second_due,
        touched,
        visits,
        visited,
    } = field;
    let words = &mut **words;
    let mut count = 0;
    let [first, second] = &mut **agendas;
    let (due, next) = if *is_second_due {
        (second, first)
    } else {
        (first, second)
    };
    *is_second_due = !*is_second_due;
    let mut places = due.take_windows(touched);
    // AVX-512 runs two windows at once.
    let together = size_of::<V::Octets>() / size_of::<V::Octet>();
    while let Some(first) = places.next() {
        if count + together > visits.len() {
            make_room(visits);
        }
        let second = if together == 2 { places.next() } else { None };
        let one = gather::<V::Octet>(words, first);
        let other = if let Some(second) = second {
            gather(words, second)
        } else {
            one
        };
        let mut rows = [V::Octets::splat(0); 4];
        for plane in 0..4 {
            rows[plane] = pod_read_unaligned(cast_slice(&[one[plane], other[plane]][..together]));
        }
        for generation in 0..HALO {
            circuits[generation % 2].tick_window(&mut rows, registers);
        }
        let rows: &[V::Octet] = cast_slice(&rows);
        for (at, place) in [Some(first), second].into_iter().enumerate().take(together) {
            let Some(place) = place else { break };
            let before = &around(words, place)[STRIP..];
            let visit = &mut visits[count];
            let mut changed = V::Octet::splat(0);
            for plane in 0..4 {
                let after = rows[plane * together + at] & cast(OWN);
                changed = changed | (after ^ load(before, plane * PLANE));
                visit.after[plane] = cast(after);
            }
            let changed = changed & cast(OWN);
            next.wake(
                place,
                [
                    changed.lanes_with(SEEN[0]),
                    changed.lanes_with(u32::MAX),
                    changed.lanes_with(SEEN[2]),
                ],
            );
            (visit.place, count) = (place, count + 1);
        }
    }
    *visited = count;
    for Visit { after, place } in &visits[..count] {
        let words = &mut words[start_of(*place) + STRIP + 1..];
        for plane in 0..4 {
            words[plane * PLANE..][..INNER].copy_from_slice(&after[plane][1..=INNER]);
        }
    }
}

#[cold]
fn make_room(visits: &mut Vec<Visit>) {
    visits.resize(2 * visits.len() + 16, Visit::default());
}

//! Reads a field: its cells, its population, its empty areas, and the small shapes that may be
//! spaceships.

use bytemuck::{Zeroable, cast};
use gol_core::{Coordinate, Rectangle};

use super::agenda::{INNER, Place, WINDOW};
use super::step::{gather, load};
use super::{Field, HALO, INSIDE, ORIGIN, PLANE, STRIP, STRIP_WIDTH, Visit, corner_of};
use crate::circuit::Circuit;
use crate::kernel::Task;
use crate::small_tile::OWN;
use crate::vector::{Job, Octet, PortableOctet, Vector};
use crate::{InstructionSet, Kernel};

/// Up to 32 cells of one row of a [`Field`], low bit leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldRow {
    /// The cell of the lowest bit.
    pub start: Coordinate,
    /// The cells that are alive.
    pub alive: u32,
    /// Those that are alive now, or will be in one of the next three generations.
    pub envelope: u32,
}

impl Kernel {
    /// Adds the rows of a field that have a cell in their envelope, in no order. The generation
    /// must be even, and the envelope is whole only if the field is asleep.
    pub fn list_field(&self, field: &Field, rows: &mut Vec<FieldRow>) {
        self.run(List(field, rows));
    }
}

impl Field {
    /// The number of alive cells.
    pub fn population(&self) -> u64 {
        InstructionSet::best().run(Count(self))
    }

    /// Whether no cell of the area is alive. It is widened to whole fours of rows, counted from the
    /// origin.
    pub fn is_clear(&self, area: Rectangle) -> bool {
        let Some(Rectangle {
            top_left: first,
            bottom_right: last,
        }) = area.intersection(self.extent())
        else {
            return true;
        };
        let [left, right] = [first.x, last.x].map(|x| (x + ORIGIN.x) as usize);
        let [top, bottom] = [first.y, last.y].map(|y| (y + ORIGIN.y) as usize / HALO);
        let mut found = 0;
        for strip in left / STRIP_WIDTH..right / STRIP_WIDTH + 1 {
            let from = left.saturating_sub(strip * STRIP_WIDTH);
            let to = (right - strip * STRIP_WIDTH).min(STRIP_WIDTH - 1);
            for lane in (top..bottom + 1).step_by(WINDOW) {
                let [a, b, c, d] = [0, 1, 2, 3].map(|plane| {
                    load::<PortableOctet>(&self.words[..], strip * STRIP + plane * PLANE + lane)
                });
                let rows: [u32; WINDOW] = cast(a | b | c | d);
                let within = |at: usize| if lane + at <= bottom { rows[at] } else { 0 };
                found |= ((0..WINDOW).fold(0, |alive, at| alive | within(at)) >> (HALO + from))
                    & ((2 << (to - from)) - 1);
            }
        }
        found == 0
    }

    /// The small shapes that were alone in a window of the last step. Each is the top left of its
    /// cells, and those in eight rows of eight bits, low bit first. A shape can come twice, and can
    /// be part of something larger.
    #[inline]
    pub fn isolated_shapes(&self) -> impl Iterator<Item = (Coordinate, u64)> {
        self.visits[..self.visited]
            .iter()
            .filter_map(|Visit { after, place }| {
                let columns = after
                    .as_flattened()
                    .iter()
                    .fold(0, |columns, row| columns | row);
                let left = columns.trailing_zeros() % 32;
                if (columns >> left).wrapping_sub(1) >= 0xFF {
                    return None;
                }
                let occupied = |lane: &usize| after.iter().any(|plane| plane[*lane] != 0);
                let lanes = (0..WINDOW).find(occupied)?..(0..WINDOW).rfind(occupied)? + 1;
                let rows =
                    Some(lanes.start * HALO..lanes.end * HALO).filter(|rows| rows.len() <= 16)?;
                let shape = rows.clone().rfold(0, |shape, y| {
                    (shape << 8) | u128::from(after[y % HALO][y / HALO] >> left)
                });
                let skipped = shape.trailing_zeros() / 8;
                let corner = corner_of(place.strip, place.lane);
                let x = corner.x - HALO as i64 + i64::from(left);
                let y = corner.y + rows.start as i64 + i64::from(skipped);
                Some((
                    Coordinate::new(x, y),
                    u64::try_from(shape >> (8 * skipped)).ok()?,
                ))
            })
    }
}

struct Count<'a>(&'a Field);

impl Job for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let (strips, lanes) = self.0.touched.ranges();
        let mut count = 0;
        for strip in strips {
            // The lanes after the last are empty.
            for lane in lanes.clone().step_by(WINDOW) {
                for plane in 0..4 {
                    for word in cast::<V::Octet, [u64; 4]>(load(
                        &self.0.words[..],
                        strip * STRIP + plane * PLANE + lane,
                    )) {
                        count += u64::from(word.count_ones());
                    }
                }
            }
        }
        count
    }
}

struct List<'a>(&'a Field, &'a mut Vec<FieldRow>);

impl Task for List<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Self(Field { words, touched, .. }, rows) = self;
        let (strips, lanes) = touched.ranges();
        let mut registers = Zeroable::zeroed();
        for strip in strips {
            for lane in lanes.clone().step_by(INNER) {
                let first = gather::<V::Octet>(
                    words,
                    Place {
                        strip,
                        lane: lane - 1,
                    },
                );
                if (first[0] | first[1] | first[2] | first[3]).lanes_with(u32::MAX) == 0 {
                    continue;
                }
                let mut later = first;
                let mut envelope = first;
                for generation in 0..HALO - 1 {
                    circuits[generation % 2].tick_window(&mut later, &mut registers);
                    (0..4).for_each(|plane| envelope[plane] = envelope[plane] | later[plane]);
                }
                let mut occupied = 0;
                for (plane, register) in envelope.into_iter().enumerate() {
                    occupied |=
                        u32::from((register & cast(OWN)).lanes_with(INSIDE)) << (plane * WINDOW);
                }
                let corner = corner_of(strip, lane - 1);
                let [first, envelope] = cast::<_, [[u32; 4 * WINDOW]; 2]>([first, envelope]);
                while occupied != 0 {
                    let at = occupied.trailing_zeros() as usize;
                    occupied &= occupied - 1;
                    rows.push(FieldRow {
                        start: Coordinate::new(
                            corner.x,
                            corner.y + (at % WINDOW * HALO + at / WINDOW) as i64,
                        ),
                        alive: (first[at] & INSIDE) >> HALO,
                        envelope: (envelope[at] & INSIDE) >> HALO,
                    });
                }
            }
        }
    }
}

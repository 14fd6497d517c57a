//! Between the bands' layout and plain rows, in which cell `x` is bit `x % 64` of word `x / 64`.

use super::advance::Ends;
use super::{Bands, Shape};
use crate::vector::{Job, Vector};

impl Bands {
    /// Reads one row of every band as plain words: word `w` of band `b` goes to
    /// `plain[w * lanes + b]`.
    pub fn read_plain(&self, row: usize, plain: &mut [u64]) {
        let strided = &self.words[self.row(row as isize)];
        self.shape.instruction_set.run(Unstride {
            shape: self.shape,
            strided,
            plain,
        });
    }

    /// For filling new bands: makes cells alive, given as rows of 64 from column `x` of a row of a
    /// band. Call [`arrange`](Self::arrange) once when all are drawn, and nothing else before.
    pub fn draw(&mut self, band: usize, row: usize, x: isize, cells: &[u64]) {
        // Until then, a row is the plain words of one band after another.
        let stride = self.shape.stride();
        let length = self.row(0).len();
        let start = self.row(row as isize).start;
        let rows = &mut self.words[start + band * stride..];
        for (word, half) in [(x >> 6, 0), ((x >> 6) + 1, 64)] {
            if (0..stride as isize).contains(&word) {
                for (row, &cells) in rows.chunks_mut(length).zip(cells) {
                    row[word as usize] |= (u128::from(cells) << (x & 63) >> half) as u64;
                }
            }
        }
    }

    /// Turns what was [drawn](Self::draw) into the bands' own layout. Cells past the width are
    /// ignored.
    pub fn arrange(&mut self) {
        let shape = self.shape;
        let lanes = self.lanes();
        let mut plain = vec![0; shape.stride() * lanes];
        for row in 0..shape.height {
            let range = self.row(row as isize);
            let drawn = &self.words[range.clone()][..plain.len()];
            if drawn.iter().any(|&cells| cells != 0) {
                for (band, words) in drawn.chunks_exact(shape.stride()).enumerate() {
                    plain
                        .chunks_exact_mut(lanes)
                        .zip(words)
                        .for_each(|(vector, &cells)| vector[band] = cells);
                }
                shape.instruction_set.run(Stride {
                    shape,
                    strided: &mut self.words[range],
                    plain: &plain,
                });
            }
        }
    }

    /// The population of each row of each band, at `row * lanes + band`.
    pub fn populations(&self) -> Vec<u64> {
        self.shape.instruction_set.run(Count(self))
    }

    /// Which columns have an alive cell in any band, as one plain row; and which rows do, at
    /// `row * lanes + band`.
    pub fn occupied(&self) -> (Vec<u64>, Vec<bool>) {
        let (strided, rows) = self.shape.instruction_set.run(Merge(self));
        let mut plain = vec![0; self.shape.stride() * self.lanes()];
        self.shape.instruction_set.run(Unstride {
            shape: self.shape,
            strided: &strided,
            plain: &mut plain,
        });
        (
            plain
                .chunks(self.lanes())
                .map(|bands| bands.iter().fold(0, |all, band| all | band))
                .collect(),
            rows,
        )
    }

    pub(super) fn masks(&self) -> Vec<u64> {
        (0..self.shape.stride())
            .map(|word| self.shape.cells_in(word))
            .collect()
    }
}

struct Count<'a>(&'a Bands);

impl Job for Count<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<u64> {
        let masks = self.0.masks();
        let mut counts = vec![0; self.0.shape.height * V::LANES];
        for (row, counts) in counts.chunks_exact_mut(V::LANES).enumerate() {
            for (vector, mask) in self.0.words[self.0.row(row as isize)]
                .chunks_exact(V::LANES)
                .skip(1)
                .zip(&masks)
            {
                for lane in 0..V::LANES {
                    counts[lane] += u64::from((vector[lane] & mask).count_ones());
                }
            }
        }
        counts
    }
}

struct Merge<'a>(&'a Bands);

impl Job for Merge<'_> {
    type Output = (Vec<u64>, Vec<bool>);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let masks = self.0.masks();
        let mut columns = vec![V::splat(0); masks.len() + 2];
        let mut rows = Vec::with_capacity(self.0.shape.height * V::LANES);
        for row in 0..self.0.shape.height {
            let vectors: &[V] = bytemuck::cast_slice(&self.0.words[self.0.row(row as isize)]);
            let mut any = V::splat(0);
            for ((column, &vector), &mask) in columns[1..].iter_mut().zip(&vectors[1..]).zip(&masks)
            {
                *column = *column | vector;
                any = any | (vector & V::splat(mask));
            }
            rows.extend(
                bytemuck::cast_slice::<V, u64>(&[any])
                    .iter()
                    .map(|&cells| cells != 0),
            );
        }
        (bytemuck::cast_slice(&columns).to_vec(), rows)
    }
}

/// Bit `b` of up to 64 strided words in a row is a run of neighbouring cells. So transposing those
/// words gives 64 runs, each of which is shifted to its place in the plain row.
struct Unstride<'a> {
    shape: Shape,
    strided: &'a [u64],
    plain: &'a mut [u64],
}

impl Job for Unstride<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let stride = self.shape.stride();
        let plain = &mut self.plain[..stride * V::LANES];
        plain.fill(0);
        for start in (0..stride).step_by(64) {
            let mut runs = [V::splat(0); 64];
            for (run, word) in runs.iter_mut().zip(start..stride) {
                *run = V::load(&self.strided[(word + 1) * V::LANES..]);
            }
            transpose_bits(&mut runs);
            for (bit, run) in runs.into_iter().enumerate() {
                let word = (bit * stride + start) / 64;
                let shift = (bit * stride + start) as u32 % 64;
                for (word, part) in [
                    (word, run.shl(shift)),
                    (word + 1, run.shr(1).shr(63 - shift)),
                ] {
                    if word < stride {
                        (V::load(&plain[word * V::LANES..]) | part)
                            .store(&mut plain[word * V::LANES..]);
                    }
                }
            }
        }
        let last = &mut plain[(stride - 1) * V::LANES..];
        (V::load(last) & V::splat(u64::MAX >> (64 * stride - self.shape.width))).store(last);
    }
}

struct Stride<'a> {
    shape: Shape,
    strided: &'a mut [u64],
    plain: &'a [u64],
}

impl Job for Stride<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let stride = self.shape.stride();
        let strided: &mut [V] = bytemuck::cast_slice_mut(self.strided);
        for start in (0..stride).step_by(64) {
            let mut runs = [V::splat(0); 64];
            for (bit, run) in runs.iter_mut().enumerate() {
                let word = (bit * stride + start) / 64;
                let shift = (bit * stride + start) as u32 % 64;
                let next = V::load(&self.plain[(word + 1).min(stride - 1) * V::LANES..]);
                *run = V::load(&self.plain[word * V::LANES..]).shr(shift)
                    | next.shl(1).shl(63 - shift);
            }
            transpose_bits(&mut runs);
            let count = (stride - start).min(64);
            strided[start + 1..][..count].copy_from_slice(&runs[..count]);
        }
        Ends::of(&self.shape).seal(strided);
    }
}

/// In each lane, swaps words for bits, by exchanging the corners of ever smaller squares.
#[inline(always)]
fn transpose_bits<V: Vector>(words: &mut [V; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = V::splat(u64::MAX / ((1 << half) + 1));
        for square in words.chunks_exact_mut(2 * half) {
            let (tops, bottoms) = square.split_at_mut(half);
            for (top, bottom) in tops.iter_mut().zip(bottoms) {
                let differences = (top.shr(half as u32) ^ *bottom) & low_halves;
                (*top, *bottom) = (*top ^ differences.shl(half as u32), *bottom ^ differences);
            }
        }
    }
}

//! The HashLife recursion, for any number of generations and on many squares at once.
//!
//! A square 4w across decides its middle, 2w across, for w generations. That is found in two
//! halves:
//!
//! ```text
//!   . . . .
//!   . . . .     nine overlapping       . . .      four overlapping       . .
//!   . . . .     squares, advanced ->   . . .      squares, advanced ->   . .
//!   . . . .                            . . .
//! ```
//!
//! Done depth first, nearly every lookup waits for memory on its own. Here each call takes a batch
//! of squares of one level through each half together, so that many lookups wait at the same time.

use std::ops::Range;

use gol_core::Error;
use gol_kernel::Span;

use super::frame::{BATCH, Frame};
use super::scratch::Scratch;
use super::worker::Worker;
use crate::base::Base;
use crate::store::{Access, EMPTY, Id, PENDING, Quadrants, Square, Step, prefetch_square};
use crate::streams::LOWEST_SHORTCUT;

/// A multiple of any kernel's lanes, and few enough for the nearest cache.
const BLOCKS_AT_ONCE: usize = 16;

/// Makes `list` hold `N` things for each item.
#[inline(always)]
fn expand<I, T: Copy, const N: usize>(
    items: impl ExactSizeIterator<Item = I>,
    list: &mut Vec<T>,
    each: impl Fn(I) -> [T; N],
) {
    list.clear();
    list.reserve(N * items.len());
    items.for_each(|item| list.extend_from_slice(&each(item)));
}

/// Of the nine overlapping squares in the sixteen `parts` of one, the five that are not its
/// quadrants.
#[inline]
pub(crate) fn five_between(parts: &[Quadrants; 4]) -> [Quadrants; 5] {
    let [[_, b, e, f], [c, _, g, h], [i, j, _, n], [k, l, o, _]] = parts.map(|quadrant| quadrant.0);
    [
        [b, c, f, g],
        [e, f, i, j],
        [f, g, j, k],
        [g, h, k, l],
        [j, k, n, o],
    ]
    .map(Quadrants)
}

impl Worker<'_> {
    /// The result of one square, of the level at this index.
    pub(super) fn advance_one(&mut self, at: usize, square: Id, step: Step) -> Result<Id, Error> {
        self.scratch.asked.clear();
        self.scratch.asked.push(square);
        self.advance(at, step)?;
        Ok(self.next_frame().results[0])
    }

    /// Leaves the results of the squares in `asked` in the [next frame](Self::next_frame).
    #[inline]
    fn advance(&mut self, at: usize, step: Step) -> Result<(), Error> {
        let frame = self.next_frame();
        (frame.at, frame.step, frame.started) = (at, step, 0);
        let Self {
            tables,
            frames,
            depth,
            scratch,
            leader,
            ..
        } = self;
        let frame = &mut frames[*depth];
        match (step, leader) {
            (Step::Still, _) => return self.take_middles(at),
            (Step::Part(span), Some(leader)) => frame.ask_part(&scratch.asked, span, leader.memos),
            _ => frame.ask(&scratch.asked, tables.branches(at), tables.is_shared),
        }
        if frame.missing.is_empty() {
            return Ok(());
        }
        self.depth += 1;
        self.work_through()?;
        if !self.fill_in_results() {
            self.wait_for_results()?;
        }
        self.depth -= 1;
        Ok(())
    }

    #[cold]
    fn wait_for_results(&mut self) -> Result<(), Error> {
        let depth = self.depth - 1;
        let mut known = 0;
        self.wait(self.frames[depth].at, |worker| {
            let Frame { at, missing, .. } = &worker.frames[depth];
            let is_known = |[_, square]: &&[Id; 2]| {
                worker.tables.branches(*at)[*square as usize].result.get() != PENDING
            };
            known += missing[known..].iter().take_while(is_known).count();
            known == missing.len()
        })?;
        self.fill_in_results();
        Ok(())
    }

    /// Works out the squares that the latest call has claimed, but for those that it hands to other
    /// threads.
    pub(super) fn work_through(&mut self) -> Result<(), Error> {
        let depth = self.depth - 1;
        let &Frame { at, step, .. } = &self.frames[self.depth - 1];
        while self.frames[depth].started < self.frames[depth].unknown.len() {
            self.share_work();
            let mut batch = self.frames[depth].next_batch(BATCH);
            self.count_work(at, batch.len())?;
            if at >= LOWEST_SHORTCUT && step == Step::Full && self.team.base.two_states().is_some()
            {
                let mut unknown = std::mem::take(&mut self.frames[depth].unknown);
                let taken = self.take_shortcuts(at, &mut unknown[batch.clone()]);
                self.frames[depth].unknown = unknown;
                batch.start += taken?;
            }
            if batch.is_empty() {
                continue;
            }
            if at == 0 {
                let Self {
                    team,
                    tables,
                    frames,
                    scratch,
                    ..
                } = self;
                let blocks = &frames[depth].unknown[batch.clone()];
                run_blocks(team.base, team.plan.span(step), blocks, tables, scratch)?;
            } else {
                self.run_branches(at, step, batch.clone())?;
            }
            self.record(batch);
        }
        Ok(())
    }

    /// Keeps `ids` as the results of a batch of the latest call.
    #[inline]
    fn record(&mut self, batch: Range<usize>) {
        let Frame {
            at, step, unknown, ..
        } = &self.frames[self.depth - 1];
        let pairs = unknown[batch].iter().zip(&self.scratch.ids);
        if let (Step::Part(span), Some(leader)) = (*step, &mut self.leader) {
            leader
                .memos
                .at(*at)
                .partial_results
                .extend(pairs.map(|(&square, &result)| ((square, span), result)));
        } else {
            let squares = self.tables.branches(*at);
            pairs.for_each(|(&square, &result)| squares[square as usize].result.set(result));
        }
    }

    /// Completes the results of the latest call. Returns `false` if another thread is still working
    /// on some.
    #[inline]
    fn fill_in_results(&mut self) -> bool {
        let Frame {
            at,
            step,
            results,
            missing,
            ..
        } = &mut self.frames[self.depth - 1];
        if let (Step::Part(span), Some(leader)) = (*step, &mut self.leader) {
            let known = &leader.memos.at(*at).partial_results;
            missing
                .iter()
                .for_each(|&[place, square]| results[place as usize] = known[&(square, span)]);
            return true;
        }
        let squares = self.tables.branches(*at);
        let mut are_known = true;
        for &[place, square] in &*missing {
            results[place as usize] = squares[square as usize].result.get();
            are_known &= results[place as usize] != PENDING;
        }
        are_known
    }

    /// Leaves the results of a batch of the latest call in `ids`.
    fn run_branches(&mut self, at: usize, step: Step, batch: Range<usize>) -> Result<(), Error> {
        let (first_half, second_half) = self.team.plan.halves(at, step);
        let Self {
            tables,
            frames,
            depth,
            scratch,
            ..
        } = self;
        let unknown = &frames[*depth - 1].unknown;
        let done = batch.start as f32 / unknown.len() as f32;
        let share = batch.len() as f32 / unknown.len() as f32;
        let halfway = match (first_half, second_half) {
            (Step::Still, _) => 0.0,
            (_, Step::Still) => 1.0,
            _ => 0.5,
        };

        scratch.open_twice(tables, at, &unknown[batch])?;
        expand(
            scratch.parts.as_chunks().0.iter(),
            &mut scratch.contents,
            five_between,
        );
        scratch.intern(tables, at - 1)?;
        // The nine of one square stay together, so that a thread which is given some of them has a
        // region to itself.
        let corners = scratch.corners.iter();
        let others = scratch.ids.as_chunks().0;
        expand(
            corners.zip(others),
            &mut scratch.asked,
            |(&Quadrants([nw, ne, sw, se]), &[n, w, c, e, s])| [nw, n, ne, w, c, e, sw, s, se],
        );
        self.note_share(at, done, share * halfway);
        self.advance(at - 1, first_half)?;

        let Self {
            tables,
            frames,
            depth,
            scratch,
            ..
        } = self;
        expand(
            frames[*depth].results.as_chunks().0.iter(),
            &mut scratch.contents,
            |&[nw, n, ne, w, c, e, sw, s, se]| {
                [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]].map(Quadrants)
            },
        );
        scratch.intern(tables, at - 1)?;
        std::mem::swap(&mut scratch.asked, &mut scratch.ids);
        self.note_share(at, done + share * halfway, share * (1.0 - halfway));
        self.advance(at - 1, second_half)?;

        let Self {
            tables,
            frames,
            depth,
            scratch,
            ..
        } = self;
        scratch.contents.clear();
        scratch.contents.extend(
            frames[*depth]
                .results
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(Quadrants),
        );
        scratch.intern(tables, at - 1)
    }

    /// As [`advance`](Self::advance), by no generations.
    fn take_middles(&mut self, at: usize) -> Result<(), Error> {
        let Self {
            team,
            tables,
            frames,
            depth,
            scratch,
            ..
        } = self;
        let squares = std::mem::take(&mut scratch.asked);
        if at == 0 {
            run_blocks(
                team.base,
                team.plan.span(Step::Still),
                &squares,
                tables,
                scratch,
            )?;
        } else {
            scratch.open_twice(tables, at, &squares)?;
            let middle = |parts: &[Quadrants; 4]| {
                [Quadrants(
                    [0, 1, 2, 3].map(|corner| parts[corner].0[3 - corner]),
                )]
            };
            expand(
                scratch.parts.as_chunks().0.iter(),
                &mut scratch.contents,
                middle,
            );
            scratch.intern(tables, at - 1)?;
        }
        frames[*depth].results.clone_from(&scratch.ids);
        scratch.asked = squares;
        Ok(())
    }
}

/// Leaves the results of some blocks in `ids`.
fn run_blocks(
    base: &Base,
    span: Span,
    blocks: &[Id],
    tables: &mut Access<'_>,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    tables.open(0, blocks, &mut scratch.corners)?;
    for &leaf in scratch.corners.iter().flat_map(|corners| &corners.0) {
        prefetch_square(tables.leaves.squares(), leaf);
    }
    scratch
        .leaves
        .resize(scratch.leaves.len().max(blocks.len()), [0; 16]);
    scratch.blocks.resize(
        BLOCKS_AT_ONCE.min(blocks.len()).max(scratch.blocks.len()),
        [[0; 16]; 4],
    );
    for (corners, centres) in scratch
        .corners
        .chunks(BLOCKS_AT_ONCE)
        .zip(scratch.leaves.chunks_mut(BLOCKS_AT_ONCE))
    {
        let cells = &mut scratch.blocks[..corners.len()];
        let centres = &mut centres[..corners.len()];
        for (words, &leaf) in cells
            .as_flattened_mut()
            .iter_mut()
            .zip(bytemuck::cast_slice::<_, Id>(corners))
        {
            tables.leaves.squares()[leaf as usize].copy_to(words);
        }
        base.advance_all(cells, span, centres);
    }
    scratch.ids.resize(blocks.len(), EMPTY);
    tables.intern_leaves(&scratch.leaves[..blocks.len()], &mut scratch.ids)
}

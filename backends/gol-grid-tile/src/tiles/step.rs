//! One step: visits the tiles that are awake, and wakes those that can see a change.

use gol_kernel::{Kernel, SmallTile, Span, Visit};
use rayon::prelude::*;

use super::counts::Changes;
use super::phase::{FEW_TILES, PHASES};
use super::{Links, Tiles};

/// With fewer tiles awake than this under Conway's rule, handing work to another thread costs more
/// than it saves.
const WORTH_THREADS: usize = 1024;
/// Each thread's work comes in so many shares, since the tiles that are awake are not spread
/// evenly.
const SHARES_PER_THREAD: usize = 2;

/// Looking over so many tiles for those that are awake costs as much as listing each as a visit
/// wakes it.
const TILES_LISTED_PER_VISIT: usize = 200;

/// Working space for a step.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// One list for each share of the tiles.
    visits: Vec<Vec<Visit>>,
    /// The tiles of the rim that changed, each with the cells that did.
    rim_changes: Vec<(u32, SmallTile)>,
}

impl Scratch {
    pub(crate) fn bytes(&self) -> usize {
        self.visits
            .iter()
            .map(|visits| visits.capacity() * size_of::<Visit>())
            .sum()
    }
}

impl Tiles {
    /// Whether steps of this span would only go round the phases.
    pub(crate) fn is_settled(&self, span: Span) -> bool {
        self.phases
            .iter()
            .all(|phase| phase.awake().is_empty() && phase.is_ready_for(span))
    }

    /// Takes so many steps at once. The tiles must be [settled](Self::is_settled).
    pub(crate) fn skip(&mut self, steps: usize) {
        self.now = (self.now + steps) % PHASES;
    }

    /// About how many tiles a step of this span would visit.
    pub(crate) fn visits_for(&self, span: Span) -> usize {
        if self.phase().may_need_missing_tiles(span) {
            self.len()
        } else {
            self.awake_count()
        }
    }

    pub(crate) fn is_worth_threads(&self, kernel: &Kernel, span: Span) -> bool {
        // Much of a visit is loading and storing, so a short step costs about half of a whole one.
        let least = if span.generations() == SmallTile::MAX_GENERATIONS {
            WORTH_THREADS
        } else {
            2 * WORTH_THREADS
        };
        self.visits_for(span) * kernel.cost() >= least
    }

    /// `allow` is asked whether some more tiles fit. If those that the step would add do not, no
    /// cell changes.
    pub(crate) fn step<E>(
        &mut self,
        kernel: &Kernel,
        span: Span,
        parallel: bool,
        scratch: &mut Scratch,
        allow: impl Fn(&Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.phase().is_ready_for(span) {
            self.get_ready_for(span);
        }
        let now = self.now;
        let next = (self.now + 1) % PHASES;
        let awake = self.awake_count();
        let shares = if parallel && self.is_worth_threads(kernel, span) {
            SHARES_PER_THREAD * rayon::current_num_threads()
        } else {
            1
        };
        self.visit_inner_tiles(kernel, span, shares, &mut scratch.visits);
        self.visit_rim(kernel, span, &mut scratch.rim_changes);

        if awake > FEW_TILES && allow(self, 8 * awake).is_err() {
            let missing = |visit: &Visit| {
                (visit.seen_by & !self.links[visit.around[4] as usize].present).count_ones()
            };
            let more = scratch.visits[..shares]
                .iter()
                .flatten()
                .map(|visit| missing(visit) as usize)
                .sum();
            allow(self, more).inspect_err(|_| self.forget_the_past())?;
        }
        let will_list =
            self.links.len() < TILES_LISTED_PER_VISIT * awake && self.phases[next].is_ready();
        for visits in &scratch.visits[..shares] {
            for &Visit {
                around: [_, _, _, _, id, ..],
                seen_by,
                ..
            } in visits
            {
                self.phases[now].visited(id, seen_by != 0);
                if will_list {
                    self.add_missing(id, seen_by);
                    self.phases[next].wake_unlisted(&self.links[id as usize].around, seen_by);
                } else {
                    self.wake(next, id, seen_by);
                }
            }
        }
        if will_list {
            self.phases[next].list_awake();
        }
        for (id, changes) in scratch.rim_changes.drain(..) {
            self.phases[now].visited(id, !changes.is_empty());
            self.wake_for(next, id, &changes);
        }
        self.phases[now].end_step();
        self.now = next;
        Ok(())
    }

    #[cold]
    fn get_ready_for(&mut self, span: Span) {
        if self.phase().may_need_missing_tiles(span) {
            for id in 1..self.links.len() as u32 {
                let cells = self.phase().cells[id as usize].clone();
                self.wake_for(self.now, id, &cells);
            }
        }
        self.phases[self.now].get_ready_for(span);
    }

    /// Writes the next phase of the awake tiles that are not on the rim. Each share has a range of
    /// ids to itself.
    fn visit_inner_tiles(
        &mut self,
        kernel: &Kernel,
        span: Span,
        shares: usize,
        lists: &mut Vec<Vec<Visit>>,
    ) {
        let [now, next] = self
            .phases
            .get_disjoint_mut([self.now, (self.now + 1) % PHASES])
            .expect("they differ");
        let now = &*now;
        let links = &self.links[..];
        let size = self.links.len().div_ceil(shares);
        let list = |share: usize, length: usize, visits: &mut Vec<Visit>| {
            for &id in now.awake() {
                let place = id.wrapping_sub((share * size) as u32);
                if (place as usize) < length && !links[id as usize].is_on_rim {
                    visits.push(Visit::new(links[id as usize].around, place));
                }
            }
        };
        lists.resize_with(shares.max(lists.len()), Vec::new);
        lists[..shares].iter_mut().for_each(Vec::clear);
        if let Some(counts) = self.counts.as_mut().filter(|counts| counts.span == span) {
            let by_tile = &mut counts.by_tile[self.now];
            by_tile.resize(links.len(), Default::default());
            let visit = |(share, ((later, counts), visits)): (
                usize,
                ((&mut [SmallTile], _), &mut Vec<Visit>),
            )| {
                list(share, later.len(), visits);
                kernel.advance_small_tiles_counting(&now.cells, visits, span, later, counts)
            };
            let changes: Vec<Changes> = match shares {
                1 => vec![visit((
                    0,
                    ((&mut next.cells, &mut by_tile[..]), &mut lists[0]),
                ))],
                _ => next
                    .cells
                    .par_chunks_mut(size)
                    .zip(by_tile.par_chunks_mut(size))
                    .zip(lists)
                    .enumerate()
                    .map(visit)
                    .collect(),
            };
            return changes
                .into_iter()
                .for_each(|changes| counts.add(self.now, changes));
        }
        let visit = |(share, (later, visits)): (usize, (&mut [SmallTile], &mut Vec<Visit>))| {
            list(share, later.len(), visits);
            kernel.advance_small_tiles(&now.cells, visits, span, later);
        };
        if shares == 1 {
            visit((0, (&mut next.cells, &mut lists[0])));
        } else {
            next.cells
                .par_chunks_mut(size)
                .zip(lists)
                .enumerate()
                .for_each(visit);
        }
    }

    /// Writes the next phase of the awake tiles that are on the rim.
    fn visit_rim(&mut self, kernel: &Kernel, span: Span, all_changes: &mut Vec<(u32, SmallTile)>) {
        all_changes.clear();
        for at in 0..if self.on_rim.is_empty() {
            0
        } else {
            self.awake_count()
        } {
            let id = self.phase().awake()[at];
            let Links {
                place,
                is_on_rim: true,
                ..
            } = self.links[id as usize]
            else {
                continue;
            };
            let mut counts = self
                .counts
                .as_ref()
                .filter(|counts| counts.span == span)
                .map(|_| Default::default());
            let later = self.rim.advance(
                place,
                |place| self.get(place),
                kernel,
                span,
                counts.as_mut(),
            );
            if let Some((all, counts)) = self.counts.as_mut().zip(counts) {
                all.replace(self.now, id, counts);
            }
            let rows = later.rows();
            let mut changes = std::mem::replace(
                &mut self.phases[(self.now + 1) % PHASES].cells[id as usize],
                later,
            );
            rows.into_iter()
                .enumerate()
                .for_each(|(y, row)| changes.toggle(y, row));
            all_changes.push((id, changes));
        }
    }
}

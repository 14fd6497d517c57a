//! The tiles: where they are, how they are linked, and what they hold.
//!
//! A tile's next step depends on itself and on the four rows or columns nearest it of each
//! neighbour. It is visited only if some of that has changed: see [`phase`].

mod counting;
mod counts;
mod phase;
mod step;

use gol_core::{Canvas, Control, Coordinate, Error, Pattern, Rectangle, Topology};
use gol_kernel::SmallTile;
use hashbrown::HashMap;

use counts::Counts;
pub(crate) use phase::PHASES;
use phase::{MISSING, Phase, grow_gently};
pub(crate) use step::Scratch;

use crate::places::{SIDE, bounding_box, cells_of, corner_of, including};
use crate::rim::Rim;

const BYTES_PER_TILE: usize = PHASES * size_of::<SmallTile>() + size_of::<Links>() + 64;
/// Room is made for these at once. Growing to so many shows in the time of a small pattern's short
/// run.
const FIRST_TILES: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    /// Counted in tiles.
    place: Coordinate,
    /// The tile itself and its neighbours, in reading order.
    around: [u32; 9],
    /// One bit for each of those that exists.
    present: u16,
    is_on_rim: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    phases: [Phase; PHASES],
    /// The phase of the current generation.
    now: usize,
    links: Vec<Links>,
    by_place: HashMap<Coordinate, u32>,
    free: Vec<u32>,
    pub(crate) rim: Rim,
    on_rim: Vec<u32>,
    /// The rectangle around all tiles.
    extent: Option<Rectangle>,
    counts: Option<Box<Counts>>,
}

impl Default for Tiles {
    fn default() -> Self {
        let (phases, now, by_place, free, on_rim, extent) = Default::default();
        let links = vec![Links::default()];
        let rim = Rim::new(Topology::UNBOUNDED);
        Self {
            phases,
            now,
            links,
            by_place,
            free,
            rim,
            on_rim,
            extent,
            counts: None,
        }
    }
}

impl Tiles {
    pub(crate) fn empty(topology: Topology) -> Self {
        Self {
            rim: Rim::new(topology),
            ..Self::default()
        }
    }

    pub(crate) fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        topology.require_fit(pattern)?;
        control.check_memory(pattern.block_count() * BYTES_PER_TILE)?;
        pattern.require_range::<Coordinate>()?;
        let mut tiles = Self::empty(topology);
        tiles
            .phases
            .iter_mut()
            .for_each(|phase| phase.reserve(FIRST_TILES));
        tiles.links.reserve(FIRST_TILES);
        tiles.by_place.reserve(FIRST_TILES);
        for (corner, block) in pattern.blocks()? {
            tiles.check(control)?;
            tiles.toggle(corner, &block);
        }
        Ok(tiles)
    }

    pub(crate) fn check(&self, control: &Control) -> Result<(), Error> {
        control.check_cancelled()?;
        if self.links.len() > u32::MAX as usize / 16 {
            return Err(Error::SizeLimit(
                "the pattern needs more than 2^28 tiles".into(),
            ));
        }
        self.check_room_for(0, control)
    }

    pub(crate) fn check_room_for(&self, more: usize, control: &Control) -> Result<(), Error> {
        // Tiles that were freed keep their memory. There is also room for a copy of the cells.
        let blocks_across = |cells: u64| cells / 64 + 2;
        let blocks = self.extent.map_or(0, |all| {
            blocks_across(all.width()).saturating_mul(blocks_across(all.height()))
        });
        let blocks = blocks.min(self.len() as u64) as usize + more;
        control.check_memory(
            (self.len() + more.max(self.free.len())) * BYTES_PER_TILE
                + blocks * Canvas::BYTES_PER_BLOCK,
        )
    }

    #[inline]
    fn phase(&self) -> &Phase {
        &self.phases[self.now]
    }

    pub(crate) fn bytes(&self) -> usize {
        self.links.len() * BYTES_PER_TILE
    }

    pub(crate) fn len(&self) -> usize {
        self.by_place.len()
    }

    pub(crate) fn population(&self) -> u64 {
        SmallTile::population(&self.phase().cells[1..])
    }

    pub(crate) fn awake_count(&self) -> usize {
        self.phase().awake().len()
    }

    pub(crate) fn awake_places(&self) -> Vec<Coordinate> {
        self.phase()
            .awake()
            .iter()
            .map(|&id| self.links[id as usize].place)
            .collect()
    }

    pub(crate) fn extent(&self) -> Option<Rectangle> {
        self.extent
    }

    /// As [`extent`](Self::extent), around only the tiles that have alive cells. While all tiles
    /// sleep, steps are skipped unseen, so then the cells of every phase count.
    pub(crate) fn occupied_extent(&self) -> Option<Rectangle> {
        let all_sleep = self.phases.iter().all(|phase| phase.awake().is_empty());
        let phases = if all_sleep {
            &self.phases[..]
        } else {
            std::slice::from_ref(self.phase())
        };
        phases
            .iter()
            .flat_map(|phase| self.links.iter().zip(&phase.cells))
            .fold(None, |extent, (links, tile)| {
                let grown = including(extent, cells_of(links.place));
                if grown == extent || tile.is_empty() {
                    extent
                } else {
                    grown
                }
            })
    }

    /// Whether some cells are near enough to a skewed edge that the next step must be of one
    /// generation.
    pub(crate) fn is_near_a_skewed_edge(&self) -> bool {
        self.rim.is_skewed
            && self
                .on_rim
                .iter()
                .any(|&id| !self.phase().cells[id as usize].is_empty())
    }

    pub(crate) fn get(&self, place: Coordinate) -> &SmallTile {
        &self.phase().cells[self.by_place.get(&place).map_or(MISSING, |&id| id) as usize]
    }

    /// Each tile that has alive cells, after the place of its top left cell.
    pub(crate) fn occupied(&self) -> impl Iterator<Item = (Coordinate, &SmallTile)> {
        let tiles = self
            .links
            .iter()
            .zip(&self.phase().cells)
            .filter(|(_, tile)| !tile.is_empty());
        tiles.map(|(links, tile)| (corner_of(links.place), tile))
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) -> Result<(), Error> {
        self.occupied()
            .try_for_each(|(corner, tile)| canvas.draw(corner, &tile.rows()))
    }

    /// Flips cells, given as rows of 64 from `corner`, and wakes whoever can see them.
    pub(crate) fn toggle(&mut self, corner: Coordinate, rows: &[u64]) {
        let mut y = corner.y;
        let mut rows = rows;
        while !rows.is_empty() {
            let (top, band);
            top = y.rem_euclid(SIDE) as usize;
            (band, rows) = rows.split_at(rows.len().min(SmallTile::SIDE - top));
            let columns = band.iter().fold(0, |all, row| all | row);
            for column in corner.x.div_euclid(SIDE)..=(corner.x + 63).div_euclid(SIDE) {
                let offset = corner.x - column * SIDE;
                let moved = |row: u64| {
                    (if offset >= 0 {
                        row << offset
                    } else {
                        row >> -offset
                    }) & ((1 << SIDE) - 1)
                };
                if moved(columns) != 0 {
                    let id = self.find_or_add(Coordinate::new(column, y.div_euclid(SIDE)));
                    let mut flipped = SmallTile::EMPTY;
                    for (&row, y) in band.iter().zip(top..) {
                        self.phases[self.now].cells[id as usize].toggle(y, moved(row));
                        flipped.toggle(y, moved(row));
                    }
                    self.wake_for(self.now, id, &flipped);
                    // The step before no longer leads to what the tile holds.
                    self.phases[(self.now + PHASES - 1) % PHASES].wake(id);
                }
            }
            y += band.len() as i64;
        }
    }

    /// Keeps only the current generation, as when the rule changes.
    pub(crate) fn forget_the_past(&mut self) {
        self.stop_counting();
        for (at, phase) in self.phases.iter_mut().enumerate() {
            if at != self.now {
                phase.cells.fill(SmallTile::EMPTY);
            }
        }
        self.free_where(|tiles, id| tiles.phase().cells[id as usize].is_empty());
        self.phases
            .iter_mut()
            .for_each(|phase| phase.forget_sleep(self.by_place.values().copied()));
    }

    /// In one phase, wakes every tile that can see these cells of a tile, making any that is
    /// missing.
    fn wake_for(&mut self, phase: usize, id: u32, cells: &SmallTile) {
        let Links {
            place, is_on_rim, ..
        } = self.links[id as usize];
        if !is_on_rim {
            return self.wake(phase, id, cells.seen_by());
        }
        let Some(cells) = bounding_box(corner_of(place), &cells.rows()) else {
            return;
        };
        let rim = self.rim;
        for place in rim.places_that_see(cells) {
            let id = self.find_or_add(place);
            self.phases[phase].wake(id);
        }
    }

    /// In one phase, wakes those of a tile and its neighbours that are in the set, making any that
    /// is missing.
    fn wake(&mut self, phase: usize, id: u32, set: u16) {
        self.add_missing(id, set);
        for at in (0..9).filter(|at| (set >> at) & 1 == 1) {
            self.phases[phase].wake(self.links[id as usize].around[at]);
        }
    }

    /// Makes those of a tile's neighbours that are in the set, and are missing.
    #[inline]
    fn add_missing(&mut self, id: u32, set: u16) {
        let Links { place, present, .. } = self.links[id as usize];
        if set & !present != 0 {
            for at in (0..9).filter(|at| ((set & !present) >> at) & 1 == 1) {
                self.find_or_add(Coordinate::new(place.x + at % 3 - 1, place.y + at / 3 - 1));
            }
        }
    }

    fn find_or_add(&mut self, place: Coordinate) -> u32 {
        if let Some(&id) = self.by_place.get(&place) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| {
            grow_gently(&mut self.links);
            self.links.push(Links::default());
            self.links.len() as u32 - 1
        });
        self.phases.iter_mut().for_each(|phase| phase.add(id));
        self.by_place.insert(place, id);
        self.links[id as usize] = Links {
            place,
            is_on_rim: self.rim.has(place),
            ..Links::default()
        };
        if self.links[id as usize].is_on_rim {
            self.on_rim.push(id);
        }
        for at in 0..9 {
            let beside = Coordinate::new(place.x + at as i64 % 3 - 1, place.y + at as i64 / 3 - 1);
            if let Some(&other) = self.by_place.get(&beside) {
                self.links[id as usize].point(at, other);
                self.links[other as usize].point(8 - at, id);
            }
        }
        self.extent = including(self.extent, cells_of(place));
        id
    }

    /// Frees the tiles that are empty and asleep in every phase. A missing tile counts as empty and
    /// asleep.
    pub(crate) fn free_empty(&mut self) {
        self.free_where(|tiles, id| {
            tiles
                .phases
                .iter()
                .all(|phase| !phase.is_awake(id) && phase.cells[id as usize].is_empty())
                && !tiles
                    .counts
                    .as_ref()
                    .is_some_and(|counts| counts.has_any(id))
        });
    }

    fn free_where(&mut self, is_unused: impl Fn(&Self, u32) -> bool) {
        self.extent = None;
        for id in 1..self.links.len() as u32 {
            let Links {
                place,
                around,
                present,
                ..
            } = self.links[id as usize];
            // A tile that is in use is among its own nine.
            if present == 0 {
                continue;
            }
            if !is_unused(self, id) {
                self.extent = including(self.extent, cells_of(place));
                continue;
            }
            around
                .into_iter()
                .enumerate()
                .for_each(|(at, other)| self.links[other as usize].point(8 - at, MISSING));
            self.links[id as usize].present = 0;
            self.phases.iter_mut().for_each(|phase| phase.free(id));
            self.by_place.remove(&place);
            self.free.push(id);
        }
        self.on_rim
            .retain(|&id| self.links[id as usize].present != 0);
    }
}

impl Links {
    fn point(&mut self, at: usize, id: u32) {
        self.around[at] = id;
        self.present = self.present & !(1 << at) | (u16::from(id != MISSING) << at);
    }
}

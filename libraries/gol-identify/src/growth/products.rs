//! Names what a source makes: the objects that a pattern has more of after a lap.

use std::collections::BTreeMap;

use gol::{Control, Error, Universe};
use hashbrown::HashMap;

use gol_objects::cells::{Cells, TOUCHING, bounding_box, moved, sorted};
use gol_objects::finder::ClusterFinder;
use gol_objects::near::{join_near, touching};

/// A pattern at two times, a *lap* apart. All its parts have periods that divide that.
pub(super) struct Lap {
    pub(super) start: Universe,
    pub(super) end: Universe,
    pub(super) generations: u64,
}

/// Cell updates allowed for one shape, and the widest gap within an object.
const WORK: u64 = 1 << 18;
const MAX_REACH: i64 = 64;

/// The objects made in `period` generations, if they can be separated.
pub(super) fn of(
    lap: &Lap,
    period: u64,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Option<BTreeMap<String, u64>>, Error> {
    let cells = [
        sorted(lap.start.pattern().cells()?),
        sorted(lap.end.pattern().cells()?),
    ];
    let mut joined = cells.each_ref().map(|cells| touching(cells));
    let mut reach = TOUCHING;
    let generation = lap.start.generation().bit(0).into();
    while reach <= MAX_REACH {
        // For each shape, the cells of each of its copies, before and after.
        let mut copies = HashMap::<Cells, [Vec<Vec<usize>>; 2]>::new();
        for (time, cells) in cells.iter().enumerate() {
            for set in joined[time].gather(0..cells.len()) {
                let corner = bounding_box(set.iter().map(|&at| cells[at])).top_left;
                copies
                    .entry(set.iter().map(|&at| moved(cells[at], corner, -1)).collect())
                    .or_default()[time]
                    .push(set);
            }
        }
        let mut made = BTreeMap::new();
        let mut is_aperiodic = cells.each_ref().map(|cells| vec![false; cells.len()]);
        for (shape, [before, after]) in copies
            .iter()
            .filter(|(_, [before, after])| before.len() != after.len())
        {
            let is_made = after.len() > before.len();
            let cluster = if is_made {
                finder.cluster(shape.iter().copied(), generation, WORK, control)?
            } else {
                None
            };
            match cluster {
                Some(cluster) => cluster
                    .shape
                    .apgcodes(&finder.rule)
                    .iter()
                    .for_each(|code| {
                        *made.entry(code.clone()).or_insert(0) +=
                            (after.len() - before.len()) as u64;
                    }),
                None => {
                    for (is_aperiodic, sets) in is_aperiodic.iter_mut().zip([before, after]) {
                        sets.iter()
                            .flatten()
                            .for_each(|&at| is_aperiodic[at] = true);
                    }
                }
            }
        }
        if !is_aperiodic
            .iter()
            .flatten()
            .any(|&is_aperiodic| is_aperiodic)
        {
            let periods = lap.generations / period;
            return Ok(made
                .into_iter()
                .map(|(code, count)| (count % periods == 0).then_some((code, count / periods)))
                .collect());
        }
        reach += reach / 2;
        (0..2).for_each(|time| {
            _ = join_near(&mut joined[time], &cells[time], &is_aperiodic[time], reach);
        });
    }
    Ok(None)
}

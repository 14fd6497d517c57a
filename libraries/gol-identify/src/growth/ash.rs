//! Names the objects of a soup that does not settle, if it grows in a regular way. Every number
//! here that decides whether it does is part of the version of census files.
//!
//! What does not repeat alone is gathered into *parts*, as small as will each do alone just what it
//! does in company. A part that grows is one object, with a `yl` or a `zz_` code. What a `yl`
//! object has made is not counted, since there is no end to it.

use std::collections::BTreeMap;

use gol::{Control, Coordinate, Error, Pattern, Universe};
use gol_objects::cells::{Cells, moved, sorted};
use gol_objects::cluster::{Cluster, count_objects};
use gol_objects::finder::ClusterFinder;
use gol_objects::near::{join_near, touching};

use super::chaos::is_chaos;
use super::codes::{self, LINEAR_GENERATIONS, OTHER_SAMPLES, OTHER_STEP};
use super::sources;
use crate::run::{Run, after};

/// The distances within which cells are taken to be of one part. After the last, the whole soup is.
const REACHES: [i64; 6] = [8, 16, 32, 64, 128, 256];
/// The generations for which the parts, each run alone, must add up to the whole.
const PROOF: u64 = 1 << 14;
/// Cell updates allowed for finding that some touching cells repeat alone.
const WORK: u64 = 1 << 13;
/// The same for finding that a whole part does.
const MAX_WORK_FOR_A_PART: u64 = 1 << 19;
/// Cells are not listed past this many, nor counted in every generation.
const MAX_CELLS: u32 = 1 << 18;

type Objects = BTreeMap<String, u64>;

/// The objects of a soup that has not settled, by apgcode. `None` unless it grows in a regular way.
/// It is given at an even generation.
///
/// # Errors
/// If cancelled, or at the memory limit.
pub fn objects_of_growing_soup(
    soup: &Universe,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Option<Objects>, Error> {
    let Some(later) = regular_future(soup, control)? else {
        return Ok(None);
    };
    let (mut quiet, parts) = match later.pattern().population() <= MAX_CELLS.into() {
        true => split(soup, &later, finder, control)?,
        false => (Vec::new(), vec![soup.clone()]),
    };
    let mut objects = Objects::new();
    let mut trails = Vec::new();
    for part in parts {
        if let Some(clusters) = finder.clusters(
            &sorted(part.pattern().cells()?),
            0,
            MAX_WORK_FOR_A_PART,
            control,
        )? {
            quiet.extend(clusters);
            continue;
        }
        let Some((code, period)) = code_of(&part, control)? else {
            return Ok(None);
        };
        *objects.entry(code).or_default() += 1;
        trails.extend(period.map(|period| (part, period)));
    }
    // It has yet to settle, and nothing in it grows.
    if objects.is_empty() {
        return Ok(None);
    }
    for (part, period) in trails {
        leave_out_trail(&mut quiet, soup, &part, period, control)?;
    }
    objects.extend(count_objects(&quiet, &finder.rule));
    Ok(Some(objects))
}

/// The soup after [`PROOF`] generations, unless it turns out to be chaos.
fn regular_future(soup: &Universe, control: &Control) -> Result<Option<Universe>, Error> {
    let mut run = Run::leaping(soup, control)?;
    let mut later = soup.clone();
    while !is_chaos(later.pattern())? {
        if run.age() == PROOF {
            return Ok(Some(later));
        }
        later = run.leap(64)?.snapshot()?;
    }
    Ok(None)
}

/// The clusters that repeat alone, and the parts. Each run alone, they add up to `later`.
fn split(
    soup: &Universe,
    later: &Universe,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<(Vec<Cluster>, Vec<Universe>), Error> {
    let cells = sorted(soup.pattern().cells()?);
    let expected = sorted(later.pattern().cells()?);
    let mut joined = touching(&cells);
    let mut is_aperiodic = vec![false; cells.len()];
    let mut clusters = Vec::new();
    for set in joined.gather(0..cells.len()) {
        match finder.cluster(set.iter().map(|&at| cells[at]), 0, WORK, control)? {
            Some(cluster) => clusters.push((set[0], cluster)),
            None => set.iter().for_each(|&at| is_aperiodic[at] = true),
        }
    }
    'reaches: for reach in REACHES {
        join_near(&mut joined, &cells, &is_aperiodic, reach);
        let mut parts = Vec::new();
        let mut is_taken = vec![false; cells.len()];
        let mut found = Cells::new();
        for set in joined
            .gather(0..cells.len())
            .into_iter()
            .filter(|set| set.iter().any(|&at| is_aperiodic[at]))
        {
            set.iter().for_each(|&at| is_taken[at] = true);
            let part = soup.with_pattern(Pattern::from_cells(
                set.iter().map(|&at| cells[at]),
                control,
            )?)?;
            let own = regular_future(&part, control)?
                .filter(|own| own.pattern().population() <= expected.len().into());
            let Some(own) = own else { continue 'reaches };
            let start = found.len();
            found.extend(own.pattern().cells::<Coordinate>()?);
            if !found[start..]
                .iter()
                .all(|cell| expected.binary_search(cell).is_ok())
            {
                continue 'reaches;
            }
            parts.push(part);
        }
        let quiet = Vec::from_iter(
            clusters
                .iter()
                .filter(|(at, _)| !is_taken[*at])
                .map(|(_, cluster)| cluster.clone()),
        );
        found.extend(quiet.iter().flat_map(|cluster| cluster.at(PROOF as i64)));
        found.sort_unstable();
        if found == expected {
            return Ok((quiet, parts));
        }
    }
    Ok((Vec::new(), vec![soup.clone()]))
}

/// A growing part's code, with its period if that is linear.
fn code_of(part: &Universe, control: &Control) -> Result<Option<(String, Option<u64>)>, Error> {
    let mut run = Run::stepping(part, control)?;
    let mut populations = Vec::new();
    while populations.len() < LINEAR_GENERATIONS as usize
        && populations.last() <= Some(&MAX_CELLS.into())
    {
        populations.push(run.go_to(populations.len() as u64)?.population()?);
    }
    if let Some((code, period)) = codes::linear(&populations) {
        return Ok(Some((code, Some(period))));
    }
    let mut run = Run::leaping(part, control)?;
    let mut populations = Vec::new();
    for sample in 0..OTHER_SAMPLES as u64 {
        populations.push(run.go_to(sample * OTHER_STEP)?.population()?);
        if (sample.is_power_of_two() || sample % 256 == 0) && is_chaos(run.snapshot()?.pattern())? {
            return Ok(None);
        }
    }
    Ok(codes::other(&populations).map(|code| (code.into(), None)))
}

/// Each thing that a source has made will be followed by another, which is where it is now, as seen
/// from the source. If the source cannot be found, neither can what it has not made, and nothing is
/// left.
fn leave_out_trail(
    quiet: &mut Vec<Cluster>,
    soup: &Universe,
    part: &Universe,
    period: u64,
    control: &Control,
) -> Result<(), Error> {
    let steady = after(part, PROOF, control)?;
    let Some(sources::Sources { sources, lap, .. }) = sources::of(&steady, period, None, control)?
    else {
        quiet.clear();
        return Ok(());
    };
    let later = sorted(
        Run::stepping(soup, control)?
            .go_to(lap)?
            .snapshot()?
            .pattern()
            .cells()?,
    );
    for source in sources {
        let step = Coordinate::new(source.motion.dx, source.motion.dy);
        let shift = moved(
            Coordinate::default(),
            step,
            (lap / source.motion.period) as i64,
        );
        quiet.retain(|cluster| {
            let followed = || cluster.at(0).map(|cell| moved(cell, shift, 1));
            followed().eq(cluster.at(lap as i64))
                || !followed().all(|cell| later.binary_search(&cell).is_ok())
        });
    }
    Ok(())
}

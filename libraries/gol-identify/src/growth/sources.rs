//! Finds the guns, puffers and rakes of a pattern whose growth is linear.
//!
//! Each convoy of landmarks may be one. Where there are several, each is cut out and run alone:
//! debris does not grow, and something that burns a trail runs out of it.

use gol::{Apgcode, Control, Coordinate, Error, ObjectKind, Pattern, Rectangle, Universe};
use gol_objects::cells::{Cells, bounding_box, for_each_near_pair, moved, sorted};
use gol_objects::finder::ClusterFinder;
use gol_objects::memory::{BYTES_PER_CELL, require_room};
use gol_objects::near::touching;
use gol_objects::union_find::UnionFind;
use num_integer::gcd;

use super::far::FarRun;
use super::landmarks::{Convoy, Survey};
use super::products::{self, Lap};
use super::source::{Source, SourceKind};
use crate::run::{Run, after};
use crate::{Motion, Trend};

/// A pattern that has come back turned or reflected has the same population. So its own period can
/// be this many times as long.
const TURNS: [u64; 5] = [1, 2, 3, 4, 6];
/// A pattern of more cells is not studied, nor one of more convoys.
const MAX_CELLS: u32 = 1 << 19;
const MAX_CONVOYS: usize = 64;
/// A source's period is that of all that moves with it within this distance of its landmarks.
const MARGIN: i64 = 16;
/// So many groups of landmarks are tried as bystanders, from the smallest.
const MAX_BYSTANDERS: usize = 8;

pub(super) struct Sources {
    /// Never empty.
    pub(super) sources: Vec<Source>,
    /// The generations of a lap.
    pub(super) lap: u64,
    /// The pattern. Where it has one source, debris that does not keep pace with that is left out.
    pub(super) growing: Universe,
}

/// Those of a pattern whose population has this period already.
pub(super) fn of(
    steady: &Universe,
    period: u64,
    mut finder: Option<&mut ClusterFinder>,
    control: &Control,
) -> Result<Option<Sources>, Error> {
    let Some((lap, convoys)) = convoys_of(steady, period, control)? else {
        return Ok(None);
    };
    let mut found = Vec::new();
    for convoy in &convoys {
        let (alone, cells) = if convoys.len() == 1 {
            (steady.clone(), Cells::new())
        } else {
            cut_out(&lap, convoy, control)?
        };
        if convoys.len() == 1 || keeps_growing(&alone, lap.generations, control)? {
            found.push((convoy, alone, cells));
        }
    }
    // Both ends of a wick are cut out with all of it. The one that moves is what stretches it.
    let is_pulled = |fixed: &Convoy| {
        let holds_it = |cells: &Cells| {
            fixed
                .landmarks
                .iter()
                .any(|cell| cells.binary_search(cell).is_ok())
        };
        fixed.shift == Coordinate::default()
            && found
                .iter()
                .any(|(other, _, cells)| other.shift != fixed.shift && holds_it(cells))
    };
    let mut sources = Vec::new();
    let mut growing = steady.clone();
    for (convoy, alone, _) in found.iter().filter(|(convoy, ..)| !is_pulled(convoy)) {
        let end = if convoys.len() == 1 {
            lap.end.clone()
        } else {
            after(alone, lap.generations, control)?
        };
        let (own_lap, convoy) = without_bystanders(
            Lap {
                start: alone.clone(),
                end,
                ..lap
            },
            convoy,
            control,
        )?;
        let motion = least_motion(&own_lap, &convoy, control)?;
        let made = finder
            .as_deref_mut()
            .map(|finder| products::of(&own_lap, motion.period, finder, control));
        let products = made.transpose()?.flatten().unwrap_or_default();
        let only_ships = !products.is_empty()
            && products
                .keys()
                .all(|code| Apgcode::is_of(code, ObjectKind::Spaceship));
        let kind = match (motion.moves(), only_ships) {
            (false, _) => SourceKind::Gun,
            (true, false) => SourceKind::Puffer,
            (true, true) => SourceKind::Rake,
        };
        growing = if sources.is_empty() {
            own_lap.start
        } else {
            steady.clone()
        };
        sources.push(Source {
            kind,
            motion,
            products,
        });
    }
    Ok((!sources.is_empty()).then_some(Sources {
        sources,
        lap: lap.generations,
        growing,
    }))
}

fn convoys_of(
    steady: &Universe,
    period: u64,
    control: &Control,
) -> Result<Option<(Lap, Vec<Convoy>)>, Error> {
    let survey = |universe: &Universe| match u32::try_from(universe.pattern().population()) {
        Ok(cells @ ..=MAX_CELLS) => require_room(2 * cells as usize * BYTES_PER_CELL, control)
            .and_then(|()| Survey::of(universe))
            .map(Some),
        _ => Ok(None),
    };
    let (Some(before), mut run) = (survey(steady)?, Run::leaping(steady, control)?) else {
        return Ok(None);
    };
    for generations in TURNS.map(|turns| turns * period) {
        let end = run.go_to(generations)?.snapshot()?;
        let Some(after) = survey(&end)? else { break };
        if let Some(convoys) = before
            .convoys(&after)
            .filter(|convoys| convoys.len() <= MAX_CONVOYS)
        {
            return Ok(Some((
                Lap {
                    start: steady.clone(),
                    end,
                    generations,
                },
                convoys,
            )));
        }
    }
    Ok(None)
}

/// All that has one of the convoy's landmarks, or is found again where the convoy would take it.
/// That includes what a source has made, since each thing takes the place of the one before.
fn cut_out(lap: &Lap, convoy: &Convoy, control: &Control) -> Result<(Universe, Cells), Error> {
    let cells = sorted(lap.start.pattern().cells()?);
    let later = sorted(lap.end.pattern().cells()?);
    let belongs = |set: &Cells| {
        set.iter()
            .all(|&cell| later.binary_search(&moved(cell, convoy.shift, 1)).is_ok())
            || set
                .iter()
                .any(|cell| convoy.landmarks.binary_search(cell).is_ok())
    };
    let kept = sorted(
        touching(&cells)
            .gather(cells.iter().copied())
            .into_iter()
            .filter(belongs)
            .flatten(),
    );
    Ok((
        only(&lap.start, |cell| kept.binary_search(cell).is_ok(), control)?,
        kept,
    ))
}

fn only(
    universe: &Universe,
    is_kept: impl Fn(&Coordinate) -> bool,
    control: &Control,
) -> Result<Universe, Error> {
    let of_layer = |layer: &Pattern| Pattern::from_cells(layer.cells()?.filter(&is_kept), control);
    universe.with_states(universe.states().map_layers(of_layer, control)?)
}

/// Leaves out what only happens to keep pace with a source, such as an oscillator beside a gun.
/// That is a group of landmarks which comes back alone, and without which the rest does just the
/// same.
fn without_bystanders(
    mut lap: Lap,
    convoy: &Convoy,
    control: &Control,
) -> Result<(Lap, Convoy), Error> {
    let Convoy { shift, landmarks } = convoy;
    let mut joined = UnionFind::new(convoy.landmarks.len());
    for_each_near_pair(landmarks, 2 * MARGIN, |one, other| {
        _ = joined.join(one, other);
    });
    let mut groups = joined.gather(landmarks.iter().copied());
    groups.sort_by_key(Vec::len);
    let mut kept = Cells::new();
    let mut tries = 0..MAX_BYSTANDERS;
    for group in groups {
        let area = bounding_box(group.iter().copied()).grown(MARGIN / 2);
        let areas = [area, area.shifted(*shift)];
        let cut = |inside: bool| {
            let is_kept = |time: usize, cell: &Coordinate| {
                areas[time].contains(Rectangle::with_corners(*cell, *cell)) == inside
            };
            let start = only(&lap.start, |cell| is_kept(0, cell), control)?;
            let end = only(&lap.end, |cell| is_kept(1, cell), control)?;
            Ok::<_, Error>(Lap { start, end, ..lap })
        };
        let holds = |lap: &Lap| {
            Ok::<_, Error>(
                after(&lap.start, lap.generations, control)?.states() == lap.end.states(),
            )
        };
        let own = cut(true)?;
        // A still life changes no period.
        let is_still = after(&own.start, 1, control)?.states() == own.start.states();
        if group.len() < landmarks.len() && !is_still && tries.next().is_some() && holds(&own)? {
            let rest = cut(false)?;
            if own.start.pattern().population() == own.end.pattern().population() && holds(&rest)? {
                lap = rest;
                continue;
            }
        }
        kept.extend(group);
    }
    Ok((
        lap,
        Convoy {
            shift: *shift,
            landmarks: sorted(kept),
        },
    ))
}

fn keeps_growing(alone: &Universe, lap: u64, control: &Control) -> Result<bool, Error> {
    let mut run = Run::leaping(alone, control)?;
    // Most convoys are debris, which this finds sooner.
    if run.population()? == run.go_to(lap)?.population()? {
        return Ok(false);
    }
    let far = FarRun::of(alone, control)?;
    // A census must not count otherwise for want of memory.
    if !far.is_far_enough() {
        control.check_memory(FarRun::MEMORY_WANTED)?;
    }
    Ok(far.is_far_enough() && Trend::of(&far.samples) == Trend::SteadyGrowth)
}

/// The first time that the convoy, and all that keeps pace with it close by, is back.
fn least_motion(lap: &Lap, convoy: &Convoy, control: &Control) -> Result<Motion, Error> {
    let Convoy { shift, .. } = convoy;
    let area = convoy.extent().grown(MARGIN);
    let survey = |universe: &Universe, shift| Survey::within(universe, area.shifted(shift));
    let own =
        survey(&lap.start, Coordinate::default())?.kept_in(&survey(&lap.end, *shift)?, *shift);
    let most_times = gcd(gcd(shift.x, shift.y), lap.generations as i64);
    let mut run = Run::leaping(&lap.start, control)?;
    for times in (2..=most_times)
        .rev()
        .filter(|times| most_times % times == 0)
    {
        let period = lap.generations / times as u64;
        let shift = Coordinate::new(shift.x / times, shift.y / times);
        let later = run.go_to(period)?.snapshot()?;
        if later.background() == lap.start.background()
            && own.is_all_in(&survey(&later, shift)?, shift)
        {
            return Ok(Motion {
                period,
                dx: shift.x,
                dy: shift.y,
            });
        }
    }
    Ok(Motion {
        period: lap.generations,
        dx: shift.x,
        dy: shift.y,
    })
}

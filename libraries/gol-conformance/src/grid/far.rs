//! Checks of cells that are off the board, or at the ends of the integers.

use std::sync::Arc;

use gol_core::{BigInt, Control, Coordinate, Topology};

use super::erased::AnyBackend;
use super::sample::Sample;
use crate::Capability;
use crate::assertion::same_patterns;
use crate::capability::unless_refused;
use crate::cases::*;
use crate::fault::{Fault, Outcome};
use crate::oracle::{Cell, Cells, Space};
use crate::watch::Call;

pub(super) fn is_refused(backend: AnyBackend, outside: Cell, space: &Space) -> Outcome {
    let cells = Cells::from([outside]);
    let hint = "A cell outside the grid must be an error, so that it is not lost unseen. \
                On a board of fixed size, `cell.within_board(width, height)?` gives that error.";
    let Ok(sample) =
        Sample::attempt(backend, &cells, space).map_err(|fault| fault.hinting(hint))?
    else {
        return Ok(());
    };
    let fate = sample
        .listed()?
        .first()
        .map_or("dropped it".into(), |place| format!("put it at {place:?}"));
    let finding = format!(
        "The backend was given {outside:?}, which is outside its grid. It gave no error, and {fate}."
    );
    Err(Fault::new(finding).showing(&cells, space).hinting(hint))
}

pub(super) fn outside_the_board(backend: AnyBackend, space: &Space) -> Outcome {
    let width = space.width;
    let height = space.height;
    let far = 1 << 62;
    let outside = [
        (width, 0),
        (0, height),
        (-1, 0),
        (0, -1),
        (-1, height),
        (1 << 32, 0),
        (0, -far),
        (far, far),
    ];
    let corners = Cells::from([
        (0, 0),
        (width - 1, 0),
        (0, height - 1),
        (width - 1, height - 1),
        (0, 1 % height),
    ]);
    let sample = Sample::new(backend, &corners, space)?;
    outside.into_iter().try_for_each(|place| {
        is_refused(backend, place, space)?;
        let remedy = if space.wraps() {
            "Wrap it with `rem_euclid`"
        } else {
            "Check that it is on the board first"
        };
        let hint = |fault: Fault| {
            fault.hinting(format!(
                "Any cell may be asked about, however far off. {remedy}."
            ))
        };
        sample.count(place).map_err(hint)?;
        let may_wrap = space.wraps() && folded(&Cells::from([place]), space).is_subset(&corners);
        if sample.at(place).map_err(hint)? && !may_wrap {
            return Err(hint(sample.wrong_answer(
                format!("`at` says that {place:?}, outside the board, is alive."),
                place,
            )));
        }
        Ok(())
    })
}

pub(super) fn questions_from_afar(backend: AnyBackend, space: &Space) -> Outcome {
    let glider = Sample::new(backend, &drawn(GLIDER), space)?;
    let places = [
        (1 << 32, 1),
        (1 + (1 << 32), 2 - (1 << 32)),
        (i64::MAX, 1),
        (1, i64::MIN),
        (i64::MIN, i64::MAX),
    ];
    places.into_iter().try_for_each(|far| {
        let hint = "Any cell may be asked about, even at the end of `i64`, where `x + 1` overflows. \
                    `Coordinate::neighbours` leaves out the cells past that end.";
        let answers_at = |cell| glider.at(cell).and_then(|alive| Ok((alive, glider.count(cell)?)));
        let answers = answers_at(far).map_err(|fault| fault.hinting(hint))?;
        let wrapped = || folded(&Cells::from([(far.0 % space.width, far.1 % space.height)]), space);
        if answers == (false, 0) || (space.wraps() && answers == answers_at(Vec::from_iter(wrapped())[0])?) {
            return Ok(());
        }
        let fault = glider.wrong_answer(format!("The backend sees something alive at {far:?}, or beside it."), far);
        Err(fault.hinting("Likely cause: a coordinate is cut down to a smaller integer."))
    })
}

pub(super) fn distant_gliders(backend: AnyBackend, capabilities: &[Capability]) -> Outcome {
    let control = Control::new();
    let two = BigInt::from(2);
    let glider = Arc::new(drawn(GLIDER));
    let unbounded = Capability::Unbounded;
    let huge = Capability::HugeCoordinates;
    let places = [
        (two.pow(62) - 2, unbounded),
        (-two.pow(62), unbounded),
        (two.pow(63) - 3, huge),
        (-two.pow(63), huge),
    ];
    places.into_iter().chain([(BigInt::from(10).pow(100), huge)]).try_for_each(|(at, capability)| {
        let call = |method| Call { generations: 16, ..Call::new(method, &glider, &Space::UNBOUNDED) };
        let there = |by: i64| pattern(&moved(&glider, (by, by)))?.shifted(at.clone(), at.clone(), &control);
        let flight = || {
            let seed = there(0)?;
            let listed = call("from_alive_cells").make(|| (backend.from_far_cells)(&seed))?;
            for attempt in [call("from_pattern").make(|| (backend.from_pattern)(&seed, Topology::UNBOUNDED))?, listed] {
                let Some(grid) = unless_refused(attempt, &[unbounded, capability], capabilities)? else { continue };
                let later = call("tick").make(|| (0..16).fold(grid, |grid, _| grid.tick()).far_cells())??;
                same_patterns(&later, &there(4)?, "Sixteen ticks went wrong. ")?;
            }
            Ok(())
        };
        flight().map_err(|fault: Fault| {
            let fault = fault.saying(format!("The case is a glider that starts at {}.", Coordinate::new(&at, &at)));
            if capabilities.contains(&capability) {
                return fault;
            }
            fault.hinting("A cell beyond ±2^62 may be refused: pass each through `Coordinate::within_range`.")
        })
    })
}

//! Prepares the pattern of a [`Row`], which is one contest in the race. The pattern must be in a
//! file that every program in that contest can read.
//!
//! Golly is one of the programs in the race. It comes with a collection of example patterns, and
//! its command is `bgolly`.

use std::fs;

use crate::golly;
use crate::programs::{AnyResult, CRATE_FOLDER, Programs, stdout_of};
use crate::rows::Row;

/// Returns the path of the row's pattern file. A census has no file, so for a census this returns
/// the text from which its random patterns are generated.
pub(crate) fn prepare(row: &Row, programs: &Programs) -> AnyResult<String> {
    if row.is_census() {
        return Ok(row.pattern.into());
    }
    // The pattern is a Golly example such as `HashLife/gotts-dots.mc`, a file in this crate such as
    // `passing-streams.mc.gz`, or a soup's size such as `64x64`.
    let is_golly_example = row.pattern.contains('/');
    let is_soup = !row.pattern.contains('.');
    if is_golly_example && row.group == "states" {
        // Only Golly and `gol` run the many-state examples, and both can read the original file.
        return Ok(format!("{}/{}", golly::PATTERNS_FOLDER, row.pattern));
    }

    // A macrocell file keeps its format, and Golly's HashLife is always given that format. Every
    // other row uses RLE.
    let needs_macrocell = row.pattern.contains(".mc") || row.peers.contains("HashLife");
    let destination = if needs_macrocell {
        programs.temporary_path("pattern.mc")
    } else {
        programs.temporary_path("pattern.rle")
    };
    if is_soup {
        write_soup(row, &destination, programs)?;
    } else {
        let folder = if is_golly_example {
            golly::PATTERNS_FOLDER
        } else {
            CRATE_FOLDER
        };
        convert(&format!("{folder}/{}", row.pattern), &destination, programs)?;
    }
    Ok(destination)
}

/// Has Golly run a pattern for zero generations, and save it in the destination's format.
fn convert(source: &str, destination: &str, programs: &Programs) -> AnyResult<()> {
    // `-a` chooses the algorithm, and `-m` the generation to stop at.
    let mut command = vec!["bgolly", "-a", "HashLife", "-m", "0"];
    command.extend(["-o", destination, source]);
    programs.run_timed(&command)?;
    Ok(())
}

/// Writes a rectangle of random cells, with the row's size and rule.
fn write_soup(row: &Row, destination: &str, programs: &Programs) -> AnyResult<()> {
    // One peer, gol_engines, cannot read a grid such as `:T64,64`, so the file has none.
    // `gol` gets the grid from `--rule`, and gol_engines from its `torus` argument.
    let rule = match row.rule.split_once(':') {
        Some((rule, _grid)) => rule,
        None => row.rule,
    };
    let size = row.pattern;
    let soup = stdout_of(&[&programs.gol, "soup", size, "--seed", "1"])?;
    // `gol soup` writes Conway's rule in the file's header.
    fs::write(destination, soup.replace("B3/S23", rule))?;
    Ok(())
}

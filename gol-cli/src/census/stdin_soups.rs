//! Reads the user's own soups (starting patterns) from standard input, for `gol census --stdin`.

use std::io::{self, BufRead, BufReader, IsTerminal};
use std::iter;

use encoding_rs_io::DecodeReaderBytes;
use gol::{Control, Pattern, Reader, Rule, Universe};
use gol_census::{Census, CensusError};

use super::soup_splitter::{SoupSplitter, SoupText};
use crate::console;
use crate::failure::{CommandResult, Context, Failure};
use crate::input::RuleOptions;

// A census stores each soup as a list of *strips*. A strip is up to 64 cells from one row, of which
// at least one is alive. These constants give an upper bound on the memory that this takes.
const CELLS_PER_STRIP: u32 = 64;
const BYTES_PER_STRIP: u64 = 24;
const OVERHEAD_BYTES_PER_SOUP: u64 = 64;
/// This cap only keeps the estimate from overflowing. The census refuses a soup of more than 20,000
/// cells, so no valid soup has this many strips.
const MAX_STRIPS_PER_SOUP: u64 = 1 << 20;

/// Reads up to `max_soups` soups from standard input, and returns a census that has yet to run
/// them.
pub(super) fn read_census(
    max_soups: u64,
    rule: &Rule,
    rule_options: &RuleOptions,
    control: &Control,
) -> CommandResult<Census> {
    if io::stdin().is_terminal() {
        console::note("paste the soups, and then end the input");
    }
    // The decoder converts UTF-16, which some Windows shells write, to UTF-8.
    let input = BufReader::new(DecodeReaderBytes::new(io::stdin().lock()));
    let soup_reader = SoupReader {
        splitter: SoupSplitter::new(input),
        pattern_reader: rule_options.reader(control)?,
        rule,
        rule_options,
        control,
        bytes_stored: 0,
    };

    let census = soup_reader
        .into_census(max_soups)
        .context("standard input")?;
    // Empty input is an error, unless the user asked for 0 soups.
    let soups_read = census.soups_when_finished();
    if soups_read == 0 && max_soups > 0 {
        return Err(Failure::new("standard input has no soups"));
    }
    Ok(census)
}

/// Reads soups one at a time, and checks that they all fit in memory.
struct SoupReader<'a, R> {
    splitter: SoupSplitter<R>,
    pattern_reader: Reader,
    /// The rule of the census.
    rule: &'a Rule,
    rule_options: &'a RuleOptions,
    control: &'a Control,
    /// An upper bound on the memory that the census needs for the soups that have been read.
    bytes_stored: u64,
}

impl<R: BufRead> SoupReader<'_, R> {
    fn into_census(mut self, max_soups: u64) -> CommandResult<Census> {
        // The census packs each soup as it arrives, so the soups are passed as an iterator and are
        // never collected. The iterator ends at the first failure, which is kept here.
        let mut read_failure = None;
        let soups = iter::from_fn(|| match self.next_soup() {
            Ok(soup) => soup,
            Err(failure) => {
                read_failure = Some(failure);
                None
            }
        });
        let max_soups = usize::try_from(max_soups).unwrap_or(usize::MAX);
        let census = Census::from_patterns(soups.take(max_soups));
        match read_failure {
            Some(failure) => Err(failure),
            None => Ok(census?),
        }
    }

    /// Returns the next soup, or `None` at the end of the input.
    fn next_soup(&mut self) -> CommandResult<Option<Pattern>> {
        let Some(SoupText { first_line, text }) = self.splitter.next_soup()? else {
            return Ok(None);
        };
        let soup_name = format!("the soup at line {first_line}");
        let universe = self.parse(text, &soup_name)?;
        let soup = Census::soup_from_universe(&universe, self.rule)
            .map_err(explain_unsuitable_soup)
            .context(&soup_name)?;

        // The soups may take half of the memory limit, so twice their size must fit within it.
        self.bytes_stored = self.bytes_stored.saturating_add(max_bytes_to_store(&soup));
        self.control.check_memory(2 * self.bytes_stored)?;
        Ok(Some(soup))
    }

    /// Parses the text of one soup, and prints any warnings about it. If the text names no rule,
    /// the soup gets the rule of the census.
    fn parse(&self, text: Vec<u8>, soup_name: &str) -> CommandResult<Universe> {
        let mut loaded = self.pattern_reader.read_bytes(text).context(soup_name)?;
        if !loaded.names_a_rule {
            loaded.file.universe = loaded.file.universe.with_rule(self.rule.clone())?;
        }
        // A soup may be an apgcode, such as `xp2_7`, which includes a period. Add a warning if that
        // period is wrong under the soup's rule.
        let loaded = gol::check_period(loaded);
        for warning in &loaded.warnings {
            console::warn(format_args!("standard input: {soup_name}: {warning}"));
        }
        // This drops any markings, such as a History rule's, unless `--all-states` is given.
        self.rule_options
            .drop_markings_unless_all_states(loaded.file.universe, self.control)
    }
}

fn explain_unsuitable_soup(error: CensusError) -> Failure {
    match error {
        CensusError::Mismatch { .. } => {
            Failure::from(error).with_advice("name the soups' rule with --rule")
        }
        _ => Failure::from(error),
    }
}

/// An upper bound on the memory that a census needs to store `soup`.
fn max_bytes_to_store(soup: &Pattern) -> u64 {
    let Some(bounds) = soup.bounds() else {
        return OVERHEAD_BYTES_PER_SOUP;
    };
    // Add one, to round up.
    let strips_per_row = bounds.width() / CELLS_PER_STRIP + 1u32;
    let strips_in_bounds = bounds.height() * strips_per_row;
    // Each strip has an alive cell, so a sparse soup has no more strips than cells.
    let strips = strips_in_bounds.min(soup.population());
    // If the count overflows, the census will refuse the soup and store none of its strips.
    let strips = u64::try_from(strips).unwrap_or(0);
    OVERHEAD_BYTES_PER_SOUP + strips.min(MAX_STRIPS_PER_SOUP) * BYTES_PER_STRIP
}

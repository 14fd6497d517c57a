//! Brings a census that was read from a file of version 1 up to date.
//!
//! An object's *code* is made from its cells, in whichever orientation gives the shortest text.
//! Version 1 differs from later versions in four ways:
//!
//! - It tried only four of the twelve orientations of a hexagonal object, so one object could have
//!   several codes.
//! - It encoded objects of any size, where later versions give a very large one a code such as
//!   `ov_p2`.
//! - It listed a soup that grows in a regular way as unsettled.
//! - It kept no records of the longest-lived and the largest soups.

use gol::{Control, Error};
use gol_objects::apgcode;
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use crate::Census;
use crate::tally::Counts;

/// The most work that is spent on running one object, as the sum of its populations. Version 1
/// allowed this much for a whole soup, so it is enough for any object that version 1 found.
const MAX_WORK: u64 = 1 << 19;
/// Any object that now gets an `ov_` code had a version 1 code of at least this length.
const MIN_OVERSIZED_CODE_LENGTH: usize = 32;

pub(super) fn upgrade_from_version_1(census: &mut Census) -> Result<(), Error> {
    // Version 1 measured no lifespans or populations.
    census.unmeasured_soups = census.soups();
    // Some of these soups may now be recognised as growing.
    census.soups_to_rerun = census.tally.unsettled.clone();

    let Ok(rule) = ListRule::new(&census.rule) else {
        // The objects cannot be run under this rule, so they keep their codes.
        return Ok(());
    };
    let mut finder = ClusterFinder::new(rule);
    let mut objects = Counts::default();
    for (old_code, occurrences) in &census.tally.objects.by_code {
        for code in current_codes(old_code, &mut finder)? {
            objects.add(&code, occurrences.count, &occurrences.samples);
        }
    }
    census.tally.objects = objects;
    Ok(())
}

/// The codes that the current version gives to the cells of an old code. There are several if the
/// cells separate into several objects. An old code whose cells cannot be run is kept as it is.
fn current_codes(old_code: &str, finder: &mut ClusterFinder) -> Result<Vec<String>, Error> {
    let may_have_changed = finder.rule.is_hexagonal || old_code.len() >= MIN_OVERSIZED_CODE_LENGTH;
    if may_have_changed && let Some(cells) = apgcode::decode(old_code) {
        let generation = 0;
        let cluster =
            finder.find_single_cluster(cells.into_iter(), generation, MAX_WORK, &Control::new())?;
        if let Some(cluster) = cluster {
            return Ok(cluster.shape.apgcodes(&finder.rule).to_vec());
        }
    }
    Ok(vec![old_code.to_owned()])
}

//! Brings the counts of a census file of version 1 up to date.
//!
//! That version turned hexagonal objects only four ways, so one object could have several codes. It
//! also encoded objects of any size, listed a soup that grows as unsettled, and kept no records.

use gol::{Control, Error};
use gol_objects::apgcode;
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use crate::Census;
use crate::tally::Counts;

/// Version 1 allowed no more cell updates for a whole soup.
const WORK: u64 = 1 << 19;
/// Only a code at least this long can be of an object whose box is too large.
const MIN_OVERSIZED: usize = 32;

pub(crate) fn from_version_1(mut census: Census) -> Result<Census, Error> {
    (census.unmeasured, census.untried) = (census.soups(), census.tally.unsettled.clone());
    let Ok(rule) = ListRule::new(&census.rule) else {
        return Ok(census);
    };
    let mut finder = ClusterFinder::new(rule);
    let mut objects = Counts::default();
    for (code, (count, soups)) in &census.tally.objects.0 {
        let may_change = finder.rule.is_hexagonal || code.len() >= MIN_OVERSIZED;
        let cluster = match may_change.then(|| apgcode::decode(code)).flatten() {
            Some(cells) => finder.cluster(cells.into_iter(), 0, WORK, &Control::new())?,
            None => None,
        };
        let codes = cluster.as_ref().map_or(std::slice::from_ref(code), |one| {
            one.shape.apgcodes(&finder.rule)
        });
        codes
            .iter()
            .for_each(|code| objects.add(code, *count, soups));
    }
    census.tally.objects = objects;
    Ok(census)
}

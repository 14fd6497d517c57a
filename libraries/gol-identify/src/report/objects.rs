//! How a report lists objects.

use std::collections::BTreeMap;

use gol::Rule;

use crate::common_name;

pub(super) fn commonest_first(
    objects: &BTreeMap<String, u64>,
) -> impl Iterator<Item = (&String, &u64)> {
    let mut objects = Vec::from_iter(objects);
    objects.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    objects.into_iter()
}

/// An apgcode, with its common name if it has one.
pub fn labelled(apgcode: &str, rule: &Rule) -> String {
    common_name(apgcode, rule).map_or(apgcode.into(), |name| format!("{apgcode} ({name})"))
}

//! How reports order and label objects. An *apgcode* is the standard code for an object, such as
//! `xq4_153` for the glider.

use std::cmp::Reverse;

use gol::Rule;

use crate::common_name;
use crate::identity::ObjectCounts;

/// Each apgcode with its count, from the largest count down. Ties stay in the order of their
/// apgcodes.
pub(super) fn commonest_first(objects: &ObjectCounts) -> Vec<(&String, &u64)> {
    let mut objects: Vec<_> = objects.iter().collect();
    objects.sort_by_key(|&(_, count)| Reverse(count));
    objects
}

/// An apgcode, followed by the object's common name if it has one, as in `xq4_153 (glider)`.
pub fn labelled(apgcode: &str, rule: &Rule) -> String {
    match common_name(apgcode, rule) {
        Some(name) => format!("{apgcode} ({name})"),
        None => apgcode.to_owned(),
    }
}

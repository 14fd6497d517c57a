//! An assertion about the report of a failed check, which several modules of tests share.

use gol_conformance::Failure;

/// Asserts that a check failed, and that its report contains `phrase`. Line breaks count as spaces.
#[track_caller]
pub(crate) fn assert_fails_saying(result: Result<(), Failure>, phrase: &str) {
    let report = result.expect_err("the check passed").to_string();
    assert!(
        report.replace('\n', " ").contains(phrase),
        "the report does not say {phrase:?}:\n{report}"
    );
}

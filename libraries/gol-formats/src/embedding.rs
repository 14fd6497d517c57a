//! The lines by which a pattern file holds its rule file, and shows that it is whole.
//!
//! In RLE the rule file follows the `!`, where Golly 5 and LifeViewer look for it. That leaves the
//! file with no end of its own, so a line at the top announces a line at the bottom. In macrocell
//! Golly takes nothing but nodes and comments, so each line of the rule file is a comment above the
//! nodes.

pub(crate) const START_MARK: &str = "#Start of a file that gol wrote. Its last line marks its end.";
pub(crate) const END_MARK: &str = "#End of the file that gol wrote.";
/// Starts each line of a rule file in macrocell.
pub(crate) const RULE_LINE_MARK: &str = "#|";

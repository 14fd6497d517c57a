//! The marks that embed a rule file in a pattern file, and show where the pattern file ends.
//!
//! A rule file is a text that defines a rule. It is saved with the pattern, in a way that the Life
//! programs Golly and LifeViewer accept.
//!
//! In RLE, the rule file follows the `!` that ends the cells, where Golly 5 and LifeViewer look for
//! it. Such a file could be cut short and still have its `!`. To make that detectable, a line at
//! the top announces that the file ends with a marker line:
//!
//! ```text
//! #Start of a file that gol wrote. Its last line marks its end.
//! x = 3, y = 1, rule = Drift
//! B.A!
//!
//! @RULE Drift
//! ...
//! #End of the file that gol wrote.
//! ```
//!
//! In macrocell, a format that lists the nodes of a quadtree, Golly accepts only nodes and
//! comments. So each line of the rule file becomes a comment above the nodes, such as
//! `#| @RULE Drift`.

/// This line, near the top of an RLE file, promises that the file ends with [`END_MARK`].
pub(crate) const START_MARK: &str = "#Start of a file that gol wrote. Its last line marks its end.";

/// The last line of an RLE file that has a [`START_MARK`].
pub(crate) const END_MARK: &str = "#End of the file that gol wrote.";

/// The prefix of each line of a rule file that is embedded in a macrocell file.
pub(crate) const RULE_LINE_MARK: &str = "#|";

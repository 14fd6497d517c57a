//! Parses the prefix of an apgcode.
//!
//! An apgcode is the name that Catagolue, the online census of Life objects, gives to an object.
//! The prefix says what kind of object it is, and the rest usually encodes its cells:
//!
//! | Code | Meaning |
//! |---|---|
//! | `xs4_33` | a still life with 4 cells |
//! | `xp2_7` | an oscillator with period 2 |
//! | `xq4_153` | a spaceship with period 4 |
//! | `ov_s9000` | an oversized still life, whose 9,000 cells are too many to encode |
//! | `yl144_…` | a pattern that grows linearly, with period 144 |
//! | `zz_…` | any other pattern that grows |

/// The kind of object that an apgcode names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    /// An object that never changes. Its code starts with `xs` or `ov_s`.
    StillLife,
    /// An object that repeats in place. Its code starts with `xp` or `ov_p`.
    Oscillator,
    /// An object that repeats as it moves. Its code starts with `xq` or `ov_q`.
    Spaceship,
    /// An object that grows without end. Its code starts with `yl` or `zz`.
    Growing,
}

/// What the prefix of an apgcode, such as `xq4_153`, says about an object. To decode the object's
/// cells, pass the code to a [`Reader`](crate::Reader).
///
/// ```
/// use gol_formats::{Apgcode, ObjectKind};
///
/// let glider = Apgcode::parse("xq4_153").unwrap();
/// assert_eq!(glider.kind, ObjectKind::Spaceship);
/// assert_eq!(glider.number, Some("4"));
/// assert!(glider.has_cells);
///
/// assert!(!Apgcode::parse("ov_s9000").unwrap().has_cells);
/// assert_eq!(Apgcode::parse("xs_notes"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Apgcode<'a> {
    /// The kind of object.
    pub kind: ObjectKind,
    /// The population of a still life, or the period of any other object, in decimal digits. A `zz`
    /// code has no number.
    pub number: Option<&'a str>,
    /// Whether the code encodes the object's cells. This is false if the object is oversized or
    /// grows.
    pub has_cells: bool,
}

impl<'a> Apgcode<'a> {
    /// Parses the prefix of `text`, or returns `None` if `text` does not start as an apgcode does.
    /// The encoded cells are not checked.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (prefix, rest) = text.split_once('_')?;
        if prefix == "zz" {
            return Some(Self {
                kind: ObjectKind::Growing,
                number: None,
                has_cells: false,
            });
        }

        // The number comes before the `_` in `yl144_…` and `xs4_33`, but after it in `ov_s9000`.
        let (kind, digits) = if let Some(digits) = prefix.strip_prefix("yl") {
            (ObjectKind::Growing, digits)
        } else if prefix == "ov" {
            split_kind_letter(rest)?
        } else {
            let after_x = prefix.strip_prefix('x')?;
            split_kind_letter(after_x)?
        };
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        if !is_number {
            return None;
        }
        Some(Self {
            kind,
            number: Some(digits),
            has_cells: prefix.starts_with('x'),
        })
    }

    /// Whether the text is the apgcode of an object of this kind.
    pub fn has_kind(text: &'a str, kind: ObjectKind) -> bool {
        Self::parse(text).is_some_and(|code| code.kind == kind)
    }
}

/// Splits a text such as `q4` into the kind that its first letter stands for, and the rest.
fn split_kind_letter(text: &str) -> Option<(ObjectKind, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let kind = match letter {
        "s" => ObjectKind::StillLife,
        "p" => ObjectKind::Oscillator,
        "q" => ObjectKind::Spaceship,
        _ => return None,
    };
    Some((kind, rest))
}

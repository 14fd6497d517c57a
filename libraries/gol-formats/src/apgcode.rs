//! `Apgcode`: the parts of one of Catagolue's names for an object.

/// What the start of an apgcode says that an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    /// `xs` or `ov_s`.
    StillLife,
    /// `xp` or `ov_p`.
    Oscillator,
    /// `xq` or `ov_q`.
    Spaceship,
    /// `yl` or `zz`.
    Growing,
}

/// One of Catagolue's names for an object, taken apart. A [`Reader`](crate::Reader) gives its
/// cells.
///
/// ```
/// use gol_formats::{Apgcode, ObjectKind};
///
/// let glider = Apgcode::parse("xq4_153").unwrap();
/// assert_eq!((glider.kind, glider.number, glider.has_cells), (ObjectKind::Spaceship, Some("4"), true));
/// assert!(!Apgcode::parse("ov_s9000").unwrap().has_cells);
/// assert_eq!(Apgcode::parse("xs_notes"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Apgcode<'a> {
    /// What it names.
    pub kind: ObjectKind,
    /// The digits of a still life's population, or of any other period. A `zz` code has none.
    pub number: Option<&'a str>,
    /// Whether it spells out the cells. That of an oversized or a growing object does not.
    pub has_cells: bool,
}

impl<'a> Apgcode<'a> {
    /// `None` if the text does not start as an apgcode does. The rest is not checked.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (prefix, rest) = text.split_once('_')?;
        let (letter, digits) = match prefix {
            "zz" => {
                return Some(Self {
                    kind: ObjectKind::Growing,
                    number: None,
                    has_cells: false,
                });
            }
            "ov" => rest.split_at_checked(1)?,
            _ if prefix.starts_with('x') => prefix[1..].split_at_checked(1)?,
            _ => prefix.split_at_checked(2)?,
        };
        let kind = match letter {
            "s" => ObjectKind::StillLife,
            "p" => ObjectKind::Oscillator,
            "q" => ObjectKind::Spaceship,
            "yl" => ObjectKind::Growing,
            _ => return None,
        };
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some(Self {
            kind,
            number: Some(digits),
            has_cells: prefix.starts_with('x'),
        })
    }

    /// Whether the text is the apgcode of an object of this kind.
    pub fn is_of(text: &'a str, kind: ObjectKind) -> bool {
        Self::parse(text).is_some_and(|code| code.kind == kind)
    }
}

//! Parses an *apgcode*: an object's name in Catagolue, the online census.
//!
//! A code starts with `xs` and the population of a still life, or with `xp` or `xq` and the period
//! of an oscillator or a spaceship. After an underscore come the cells, in *strips* that are five
//! rows tall. Each character is a digit in base 36:
//!
//! | Digit      | Meaning                                                        |
//! |------------|----------------------------------------------------------------|
//! | `0` to `v` | a column of five cells, with the top cell in the lowest bit    |
//! | `w`, `x`   | two or three empty columns                                     |
//! | `y`        | four empty columns, and as many more as the next digit's value |
//! | `z`        | the end of a strip                                             |
//!
//! So the glider `xq4_153` has the columns 1, 5 and 3:
//!
//! ```text
//! OOO
//! ..O
//! .O.
//! ```

use std::{array, iter};

use gol_core::{Canvas, Control, Coordinate, StatePattern};

use crate::FileError;
use crate::read::directives;
use crate::read::draft::{Draft, Size};
use crate::read::recognise::FoundPattern;
use crate::read::text::Text;

const STRIP_HEIGHT: usize = 5;

// These are the values of the digits `w`, `x`, `y` and `z`.
const TWO_EMPTY_COLUMNS: u32 = 32;
const THREE_EMPTY_COLUMNS: u32 = 33;
const MANY_EMPTY_COLUMNS: u32 = 34;
const END_OF_STRIP: u32 = 35;

pub(super) fn read(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<StatePattern, FileError> {
    for line in found.above.lines().filter(|line| line.starts_with('#')) {
        directives::read_hash_line(line, draft)?;
    }
    draft.read_titles(found.above, |line| line.starts_with('#'))?;

    let code = CodeText::at_start_of(found.pattern);
    let after_code = found.pattern.starting_at(code.end_offset());
    draft.add_surrounding_text(after_code)?;
    if !code.is_still_life() {
        draft.stated_period = code.number.parse().ok();
        // A still life's population, checked below, shows whether its code was read in full. Other
        // codes have no such check, so they get a warning if there is any doubt.
        warn_of_unclear_end(&code, after_code, draft);
    }

    let drawing = draw(&code, draft.control)?;
    if code.first_cells.is_empty() {
        return Err(code
            .first_word
            .error("the apgcode ends early, before its cells"));
    }
    if code.is_still_life() {
        check_population(&code, drawing.population)?;
    }
    draft.place(drawing.canvas, drawing.size)
}

/// The parts of a code, which may have been wrapped onto several lines.
struct CodeText<'a> {
    /// The part of the code that is on its first line, such as `xq4_153`.
    first_word: Text<'a>,
    /// The population or the period, such as `4`.
    number: Text<'a>,
    /// The digits of the cells that are on the first line, such as `153`.
    first_cells: Text<'a>,
    /// All the text below the first line, whether or not the code continues there.
    below: Text<'a>,
}

impl<'a> CodeText<'a> {
    fn at_start_of(text: Text<'a>) -> Self {
        let first_word = text.first_word().unwrap_or(text);
        let underscore = first_word
            .find('_')
            .expect("an apgcode is recognised by its underscore");
        Self {
            first_word,
            number: first_word.slice("xs".len()..underscore),
            first_cells: first_word.skip(underscore + 1),
            below: text.after_first_line(),
        }
    }

    fn is_still_life(&self) -> bool {
        self.first_word.starts_with_ignore_case("xs")
    }

    /// The lines onto which the code was wrapped.
    fn further_lines(&self) -> impl Iterator<Item = Text<'a>> {
        self.below.lines().take_while(|&line| is_continuation(line))
    }

    /// Where the code ends, in bytes from the start of the file's text.
    fn end_offset(&self) -> usize {
        let last_part = self.further_lines().last().unwrap_or(self.first_word);
        last_part.end_offset()
    }

    /// The value of each digit of the cells, or an error for a character that is not a digit.
    fn digits(&self) -> impl Iterator<Item = Result<u32, FileError>> {
        let parts = iter::once(self.first_cells).chain(self.further_lines());
        parts.flat_map(base_36_digits)
    }
}

/// Whether a text looks like more of a code: a single word with a decimal digit in it.
fn is_continuation(text: Text<'_>) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric()) && text.contains_digit()
}

fn base_36_digits(text: Text<'_>) -> impl Iterator<Item = Result<u32, FileError>> {
    text.as_str().char_indices().map(move |(index, symbol)| {
        let digit = symbol.to_digit(36);
        digit.ok_or_else(|| text.unexpected_character(index, "part of an apgcode"))
    })
}

/// Warns if further lines were read as part of the code, or if what follows the code could be part
/// of it too.
fn warn_of_unclear_end(code: &CodeText<'_>, after_code: Text<'_>, draft: &mut Draft<'_>) {
    if code.further_lines().next().is_some() {
        draft.warn_of_guess("the lines below the apgcode were read as more of it");
    }
    let (rest_of_line, below) = after_code.split_line();
    // The text in doubt is the next word on the code's line, or else the line below.
    let following = match rest_of_line.first_word() {
        Some(word) if is_continuation(word) => word,
        _ => below.first_line().contents(),
    };
    let is_base_36 = following
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    if !following.is_empty() && is_base_36 {
        let quoted = following.quoted();
        draft.warn_of_guess(format!(
            "{quoted} was not read as more of the apgcode before it"
        ));
    }
}

/// The cells of a code, with their top left corner at the origin.
struct Drawing {
    canvas: Canvas,
    size: Size,
    population: u64,
}

fn draw(code: &CodeText<'_>, control: &Control) -> Result<Drawing, FileError> {
    let mut drawing = Drawing {
        canvas: Canvas::new(control),
        size: Size::default(),
        population: 0,
    };
    let mut column_top = Coordinate::new(0, 0);
    let mut digits = code.digits();
    while let Some(digit) = digits.next() {
        match digit? {
            TWO_EMPTY_COLUMNS => column_top.x += 2,
            THREE_EMPTY_COLUMNS => column_top.x += 3,
            MANY_EMPTY_COLUMNS => {
                let Some(extra_columns) = digits.next() else {
                    return Err(code.first_word.error("the apgcode ends early, after a y"));
                };
                column_top.x += 4 + i64::from(extra_columns?);
            }
            END_OF_STRIP => column_top = Coordinate::new(0, column_top.y + STRIP_HEIGHT as i64),
            cells => {
                drawing.add_column(column_top, cells)?;
                column_top.x += 1;
            }
        }
    }
    Ok(drawing)
}

impl Drawing {
    /// Draws one column of a strip. The lowest bit of `cells` is the cell at `top`.
    fn add_column(&mut self, top: Coordinate, cells: u32) -> Result<(), FileError> {
        let rows: [u64; STRIP_HEIGHT] = array::from_fn(|row| u64::from((cells >> row) & 1));
        self.canvas.draw(top, &rows)?;

        // Higher bits are further down, so the highest set bit is the last row with an alive cell.
        let rows_used = u32::BITS - cells.leading_zeros();
        self.size.width = self.size.width.max(top.x as u64 + 1);
        self.size.height = self.size.height.max(top.y as u64 + u64::from(rows_used));
        self.population += u64::from(cells.count_ones());
        Ok(())
    }
}

fn check_population(code: &CodeText<'_>, population: u64) -> Result<(), FileError> {
    let stated: u64 = code.number.parse_number("a population")?;
    if stated != population {
        return Err(code.first_word.error(format!(
            "the apgcode names a still life of {stated} cells, but holds {population}. \
             Copy it again"
        )));
    }
    Ok(())
}

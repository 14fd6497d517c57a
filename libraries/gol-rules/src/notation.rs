//! Reads and writes two-state rules, such as `B3/S23`, `B2o/S2m34H`, `W30` or `MAP` and base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::hensel::{self, NO_LETTER};
use crate::hexagonal;
use crate::table::{CENTRE, HEXAGONAL, NEIGHBOURS, RuleTable, VON_NEUMANN};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(crate) const UNDERSTOOD: &str = "Understood are Life-like rules (B36/S23), hexagonal (B2/S34H), \
    von Neumann (B2/S13V), isotropic (B2n3/S23-q), MAP, Generations (345/2/4), History and Super (LifeHistory), \
    Larger than Life (R5,C0,M1,S34..58,B34..45,NM), Wolfram's (W30), rule files, and common names such as HighLife";

/// The plainest notation that can express a rule.
#[derive(Clone, Copy)]
pub(crate) enum Notation {
    /// These neighbours are counted.
    Counting(u16),
    /// Letters tell the arrangements of these neighbours apart.
    Isotropic(u16),
    Wolfram,
    /// The table covers the cell and these neighbours.
    Map(u16),
}

impl Notation {
    const PLAINEST_FIRST: [Self; 8] = [
        Self::Counting(NEIGHBOURS),
        Self::Counting(VON_NEUMANN),
        Self::Counting(HEXAGONAL),
        Self::Isotropic(NEIGHBOURS),
        Self::Isotropic(HEXAGONAL),
        Self::Wolfram,
        Self::Map(VON_NEUMANN),
        Self::Map(NEIGHBOURS),
    ];

    pub(crate) fn of(table: &RuleTable) -> Self {
        Self::first_of(Self::PLAINEST_FIRST.into_iter(), table)
    }

    /// The plainest of those that have these neighbours.
    pub(crate) fn on(neighbours: u16, table: &RuleTable) -> Self {
        Self::first_of(
            Self::PLAINEST_FIRST
                .into_iter()
                .filter(|notation| notation.neighbours() == neighbours),
            table,
        )
    }

    fn first_of(mut notations: impl Iterator<Item = Self>, table: &RuleTable) -> Self {
        let expresses = |notation: &Self| match *notation {
            Self::Counting(counted) => table.counts_over(counted).is_some(),
            _ => parse(&notation.spell(table), false).is_ok_and(|(read, _)| read == *table),
        };
        notations.find(expresses).unwrap_or(Self::Map(NEIGHBOURS))
    }

    fn neighbours(self) -> u16 {
        match self {
            Self::Counting(neighbours) | Self::Isotropic(neighbours) | Self::Map(neighbours) => {
                neighbours
            }
            Self::Wolfram => NEIGHBOURS,
        }
    }

    pub(crate) fn family(self) -> &'static str {
        match self {
            Self::Counting(VON_NEUMANN) => "von Neumann",
            Self::Counting(HEXAGONAL) => "hexagonal",
            Self::Counting(_) => "Life-like",
            Self::Isotropic(HEXAGONAL) => "isotropic hexagonal",
            Self::Isotropic(_) => "isotropic non-totalistic",
            Self::Wolfram => "one-dimensional",
            Self::Map(_) => "MAP",
        }
    }

    pub(crate) fn spell(self, table: &RuleTable) -> String {
        match self {
            Self::Map(neighbours) => spell_map(table, neighbours | CENTRE),
            Self::Wolfram => format!(
                "W{}",
                (0..8)
                    .map(|above| (table.next(above << 6) as u8) << above)
                    .sum::<u8>()
            ),
            _ => {
                let ([birth, survival], suffix) = self.counts_and_suffix(table);
                format!("B{birth}/S{survival}{suffix}")
            }
        }
    }

    pub(crate) fn spell_generations(self, table: &RuleTable, states: u16) -> String {
        if let Self::Map(_) | Self::Wolfram = self {
            return format!("{}/{states}", spell_map(table, self.neighbours() | CENTRE));
        }
        let ([birth, survival], suffix) = self.counts_and_suffix(table);
        format!("{survival}/{birth}/{states}{suffix}")
    }

    fn counts_and_suffix(self, table: &RuleTable) -> ([String; 2], &'static str) {
        let counted = self.neighbours();
        let counts = [0, CENTRE].map(|centre| {
            (0..=counted.count_ones())
                .map(|count| spell_count(table, centre, counted, count))
                .collect::<String>()
        });
        match counted {
            VON_NEUMANN => (counts, "V"),
            HEXAGONAL => (counts, "H"),
            _ => (counts, ""),
        }
    }
}

/// Every arrangement of this many of the counted neighbours, with its letter.
fn arrangements(count: u32, counted: u16) -> impl Iterator<Item = (u16, char)> {
    let letter = move |cells| match counted {
        NEIGHBOURS => hensel::letter(cells),
        HEXAGONAL => hexagonal::letter(cells),
        _ => NO_LETTER,
    };
    hensel::arrangements(count)
        .filter(move |cells| cells & counted == *cells)
        .map(move |cells| (cells, letter(cells)))
}

fn spell_count(table: &RuleTable, centre: u16, counted: u16, count: u32) -> String {
    let letters = |alive: bool| -> String {
        let chosen = arrangements(count, counted)
            .filter(|(cells, _)| table.next(cells | centre).is_alive() == alive);
        let mut letters = Vec::from_iter(chosen.map(|(_, letter)| letter));
        // Hensel's go by the alphabet, and the hexagonal ones are o, m, p.
        letters.sort_unstable_by_key(|&letter| (letter != 'o', letter));
        letters.dedup();
        letters.into_iter().collect()
    };
    match (letters(true), letters(false)) {
        (with, _) if with.is_empty() => String::new(),
        (_, without) if without.is_empty() => count.to_string(),
        (with, without) if with.len() <= without.len() + 1 => format!("{count}{with}"),
        (_, without) => format!("{count}-{without}"),
    }
}

/// The neighbourhoods that a MAP table lists, in its order.
fn map_entries(covered: u16) -> Vec<u16> {
    (0..512).filter(|cells| cells & covered == *cells).collect()
}

fn spell_map(table: &RuleTable, covered: u16) -> String {
    let byte = |entries: &[u16]| {
        entries
            .iter()
            .fold(0, |byte, &cells| (byte << 1) | table.next(cells) as u8)
    };
    format!(
        "MAP{}",
        BASE64.encode(
            map_entries(covered)
                .chunks(8)
                .map(byte)
                .collect::<Vec<u8>>()
        )
    )
}

/// Reads a rule with no blanks in it: its table, and the neighbours that its notation has. An error
/// completes the sentence "the rule ... ".
pub(crate) fn parse(text: &str, is_of_generations: bool) -> Result<(RuleTable, u16), String> {
    if let Some(encoded) = after_map(text) {
        return parse_map(encoded, is_of_generations);
    }
    let text = text.to_ascii_lowercase();
    if let Some(number) = text
        .strip_prefix('w')
        .filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    {
        let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
        let number = number.ok_or(
            "is not valid: after W, a one-dimensional rule has an even number from 0 to 254",
        )?;
        let table = RuleTable::from_fn(|cells| {
            (cells & CENTRE != 0 || (number >> (cells >> 6)) & 1 == 1).into()
        });
        return Ok((table, NEIGHBOURS));
    }
    let (body, counted) = match text.split_at_checked(text.len().saturating_sub(1)) {
        Some((body, "h")) => (body, HEXAGONAL),
        Some((body, "v")) => (body, VON_NEUMANN),
        _ => (&text[..], NEIGHBOURS),
    };
    let [birth, survival] = split(body).ok_or_else(|| format!("is unknown. {UNDERSTOOD}"))?;
    let alive = [
        parse_counts(birth, counted)?,
        parse_counts(survival, counted)?,
    ];
    let next =
        |cells: u16| alive[usize::from(cells & CENTRE != 0)][usize::from(cells & counted)].into();
    Ok((RuleTable::from_fn(next), counted))
}

pub(crate) fn after_map(text: &str) -> Option<&str> {
    text.split_at_checked(3)
        .filter(|(start, _)| start.eq_ignore_ascii_case("map"))
        .map(|(_, encoded)| encoded)
}

pub(crate) fn is_a_maps_length(encoded: &str) -> bool {
    [86, 22, 6].contains(&encoded.trim_end_matches('=').len())
}

fn parse_map(encoded: &str, is_of_generations: bool) -> Result<(RuleTable, u16), String> {
    let neighbours = match encoded.trim_end_matches('=').len() {
        86 => NEIGHBOURS,
        6 => VON_NEUMANN,
        // Only one of Golly's engines runs Generations, so there the order is not in doubt.
        22 if is_of_generations => HEXAGONAL,
        22 => return Err(
            "is a hexagonal MAP, whose cell order programs disagree on. Use the 86-character form"
                .into(),
        ),
        length => {
            return Err(format!(
                "has {length} characters after MAP, where 86 or 6 are needed"
            ));
        }
    };
    let bytes = BASE64
        .decode(encoded)
        .map_err(|error| format!("is not valid base64 after MAP: {error}"))?;
    let entries = map_entries(neighbours | CENTRE);
    let next = |cells: u16| {
        let entry = entries.partition_point(|&earlier| earlier < cells & (neighbours | CENTRE));
        ((bytes[entry / 8] << (entry % 8)) & 0x80 != 0).into()
    };
    Ok((RuleTable::from_fn(next), neighbours))
}

/// The birth and survival parts, if the text has the shape of a rule rather than of a word.
pub(crate) fn split(body: &str) -> Option<[&str; 2]> {
    let (first, second) = match body.split_once(['/', '_']) {
        Some(parts) => parts,
        None if body.starts_with('b') => body.split_at(body.find('s').unwrap_or(body.len())),
        None if body.starts_with('s') => body.split_at(body.find('b').unwrap_or(body.len())),
        None => return None,
    };
    // With no letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first {
        (first, second)
    } else {
        (second, first)
    };
    let parts = [
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ];
    parts
        .iter()
        .all(|part| {
            part.chars()
                .next()
                .is_none_or(|first| first.is_ascii_digit())
        })
        .then_some(parts)
}

/// For each arrangement of the counted neighbours, whether a part such as `2-a3` lists it.
fn parse_counts(mut part: &str, counted: u16) -> Result<[bool; 512], String> {
    let mut listed = [false; 512];
    let mut conditions = [None; 9];
    while let Some(count) = part.chars().next().and_then(|digit| digit.to_digit(10)) {
        let condition;
        (condition, part) = part[1..].split_at(
            part[1..]
                .find(|c: char| c.is_ascii_digit())
                .unwrap_or(part.len() - 1),
        );
        let letters = condition.strip_prefix('-').unwrap_or(condition);
        let most = counted.count_ones();
        if count > most {
            return Err(format!(
                "is not valid: {count} is not a possible neighbour count (0 to {most})"
            ));
        }
        if let Some(stray) = letters.chars().find(char::is_ascii_punctuation) {
            return Err(format!(
                "is not valid: {stray:?} cannot follow a neighbour count. {UNDERSTOOD}"
            ));
        }
        // Programs agree that lists of letters add up. They differ on what a minus or a bare count
        // does to another.
        let is_list =
            |condition: &str| condition.starts_with(|first: char| first.is_ascii_alphabetic());
        if conditions[count as usize]
            .replace(condition)
            .is_some_and(|earlier| {
                earlier != condition && !(is_list(earlier) && is_list(condition))
            })
        {
            return Err(format!(
                "is ambiguous: it lists {count} twice, in ways that differ. List each count once"
            ));
        }
        let known = |letter| {
            letter != NO_LETTER && arrangements(count, counted).any(|(_, known)| known == letter)
        };
        if let Some(stray) = letters
            .chars()
            .find(|&letter| !known(letter))
            .or((condition == "-").then_some('-'))
        {
            return Err(match counted {
                NEIGHBOURS => {
                    format!("is not valid: {stray:?} is not a Hensel letter for {count} neighbours")
                }
                HEXAGONAL => format!(
                    "is not valid: {stray:?} is no hexagonal letter. 2, 3 and 4 take o, m and p"
                ),
                _ => "has letters with V: isotropic rules on that neighbourhood are not supported"
                    .into(),
            });
        }
        for (cells, letter) in arrangements(count, counted) {
            listed[usize::from(cells)] |=
                condition.is_empty() || letters.contains(letter) == (letters == condition);
        }
    }
    Ok(listed)
}

//! Reads and writes the part of a rule string before the colon, such as `B3/S23`, `B2/S34H` or `MAP` and base64.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::hensel::{self, NO_LETTER};
use super::table::{CENTRE, NEIGHBOURS, RuleTable};

const VON_NEUMANN: u16 = 0b010_101_010;
/// All but north-east and south-west.
const HEXAGONAL: u16 = 0b110_101_011;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const UNDERSTOOD: &str = "Understood are Life-like rules (B36/S23), hexagonal (B2/S34H), von Neumann (B2/S13V), \
    isotropic with Hensel letters (B2n3/S23-q), MAP, and common names such as HighLife";

/// The plainest notation that can express a rule.
pub(super) enum Notation {
    /// These neighbours are counted.
    Counting(u16),
    Hensel,
    /// The table covers these cells.
    Map(u16),
}

impl Notation {
    pub(super) fn of(table: &RuleTable) -> Self {
        let counting =
            [NEIGHBOURS, VON_NEUMANN, HEXAGONAL].into_iter().find(|&cells| table.counts_over(cells).is_some());
        match counting {
            Some(counted) => Self::Counting(counted),
            None if parse(&Self::Hensel.spell(table)).as_ref() == Ok(table) => Self::Hensel,
            None if (0..512).all(|cells| table.next(cells) == table.next(cells & (VON_NEUMANN | CENTRE))) => {
                Self::Map(VON_NEUMANN | CENTRE)
            }
            None => Self::Map(NEIGHBOURS | CENTRE),
        }
    }

    pub(super) fn family(&self) -> &'static str {
        match *self {
            Self::Counting(VON_NEUMANN) => "von Neumann",
            Self::Counting(HEXAGONAL) => "hexagonal",
            Self::Counting(_) => "Life-like",
            Self::Hensel => "isotropic non-totalistic",
            Self::Map(_) => "MAP",
        }
    }

    pub(super) fn spell(&self, table: &RuleTable) -> String {
        let (counted, suffix) = match *self {
            Self::Map(covered) => return spell_map(table, covered),
            Self::Counting(VON_NEUMANN) => (VON_NEUMANN, "V"),
            Self::Counting(HEXAGONAL) => (HEXAGONAL, "H"),
            Self::Counting(_) | Self::Hensel => (NEIGHBOURS, ""),
        };
        let [birth, survival] = [0, CENTRE].map(|centre| {
            (0..=counted.count_ones()).map(|count| spell_count(table, centre, counted, count)).collect::<String>()
        });
        format!("B{birth}/S{survival}{suffix}")
    }
}

fn spell_count(table: &RuleTable, centre: u16, counted: u16, count: u32) -> String {
    let letters = |alive: bool| -> String {
        let cases = hensel::arrangements(count).filter(|cells| cells & counted == *cells);
        let chosen = cases.filter(|cells| table.next(cells | centre).is_alive() == alive);
        chosen.map(hensel::letter).collect::<BTreeSet<_>>().into_iter().collect()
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
    let byte = |entries: &[u16]| entries.iter().fold(0, |byte, &cells| byte << 1 | table.next(cells) as u8);
    format!("MAP{}", BASE64.encode(map_entries(covered).chunks(8).map(byte).collect::<Vec<u8>>()))
}

/// Reads a rule with no blanks in it. An error completes the sentence "the rule ... ".
pub(super) fn parse(text: &str) -> Result<RuleTable, String> {
    if let Some((_, grid)) = text.split_once(':') {
        return Err(format!(
            "names the grid :{}, where only a rule can be given",
            grid.chars().take(40).collect::<String>().escape_debug()
        ));
    }
    if text.contains('|') {
        return Err(format!("is an alternating rule (two rules in turn), which is not supported. {UNDERSTOOD}"));
    }
    if let Some(encoded) = text.get(..3).filter(|start| start.eq_ignore_ascii_case("map")).map(|_| &text[3..]) {
        return parse_map(encoded);
    }
    let text = without_two_states(&text.to_ascii_lowercase());
    if let Some(family) = other_family(&text) {
        return Err(format!("is {family}, which is not supported. {UNDERSTOOD}"));
    }
    let (body, counted) = match text.split_at_checked(text.len().saturating_sub(1)) {
        Some((body, "h")) => (body, HEXAGONAL),
        Some((body, "v")) => (body, VON_NEUMANN),
        _ => (&text[..], NEIGHBOURS),
    };
    let Some([birth, survival]) = split(body) else {
        return Err(format!(
            "is unknown. If it names a rule table, as WireWorld does, rule tables are not supported. {UNDERSTOOD}"
        ));
    };
    let alive = [parse_counts(birth, counted)?, parse_counts(survival, counted)?];
    Ok(RuleTable::from_fn(|cells| alive[usize::from(cells & CENTRE != 0)][usize::from(cells & counted)].into()))
}

fn parse_map(encoded: &str) -> Result<RuleTable, String> {
    let covered = match encoded.trim_end_matches('=').len() {
        86 => NEIGHBOURS | CENTRE,
        6 => VON_NEUMANN | CENTRE,
        22 => return Err("is a hexagonal MAP, whose cell order programs disagree on. Use the 86-character form".into()),
        _ if encoded.rsplit_once('/').is_some_and(|(table, states)| {
            [86, 22, 6].contains(&table.trim_end_matches('=').len()) && states.parse::<u16>().is_ok()
        }) =>
        {
            let many_states = || Err("is a Generations rule (more than two states), which is not supported".into());
            return encoded.strip_suffix("/2").map_or_else(many_states, parse_map);
        }
        length => return Err(format!("has {length} characters after MAP, where 86 or 6 are needed")),
    };
    let bytes = BASE64.decode(encoded).map_err(|error| format!("is not valid base64 after MAP: {error}"))?;
    let entries = map_entries(covered);
    Ok(RuleTable::from_fn(|cells| {
        let entry = entries.partition_point(|&earlier| earlier < cells & covered);
        (bytes[entry / 8] << (entry % 8) & 0x80 != 0).into()
    }))
}

/// A Generations rule of two states is the plain rule, so `b3/s23/2`, `b3/s23/c2` and `g2b3s23` lose that count.
fn without_two_states(text: &str) -> String {
    let (rule, states) = text.rsplit_once('/').filter(|(rule, _)| rule.contains('/')).unwrap_or((text, ""));
    match states.trim_start_matches(['c', 'g']).strip_prefix('2') {
        Some(neighbourhood @ ("" | "h" | "v")) => format!("{rule}{neighbourhood}"),
        _ => text.strip_prefix("g2").filter(|rule| rule.starts_with('b')).unwrap_or(text).to_owned(),
    }
}

/// Recognises the families that have more states, or another geometry.
fn other_family(text: &str) -> Option<&'static str> {
    let numbered =
        |letter| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let states = |part: &str| part.trim_start_matches(['c', 'g']).trim_end_matches(['h', 'v']).parse::<u32>().is_ok();
    if numbered('w') {
        Some("a one-dimensional rule")
    } else if numbered('r') || (text.split(',').count() == 5 && text.starts_with(|c: char| c.is_ascii_digit())) {
        Some("a Larger than Life rule")
    } else if numbered('g') || text.split('/').nth(2).is_some_and(states) {
        Some("a Generations rule (more than two states)")
    } else if text.ends_with("investigator") {
        Some("an Investigator rule (more than two states)")
    } else if text.ends_with("history") || text.ends_with("super") {
        Some("a History or Super rule (more than two states)")
    } else if numbered('m') && text.contains(',') {
        Some("a Margolus rule (on blocks of 2x2 cells)")
    } else if text.contains(|c: char| c.is_ascii_digit()) && split(text).is_some() {
        let is_triangular = ["l", "le", "lv", "li", "lo"].iter().any(|suffix| text.ends_with(suffix));
        is_triangular.then_some("a triangular rule").or(text.ends_with("ht").then_some("a tripod rule"))
    } else {
        None
    }
}

/// The birth and survival parts, if the text has the shape of a rule rather than of a word.
fn split(body: &str) -> Option<[&str; 2]> {
    let (first, second) = match body.split_once(['/', '_']) {
        Some(parts) => parts,
        None if body.starts_with('b') => body.split_at(body.find('s').unwrap_or(body.len())),
        None if body.starts_with('s') => body.split_at(body.find('b').unwrap_or(body.len())),
        None => return None,
    };
    // With no letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let parts = [birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)];
    parts.iter().all(|part| part.chars().next().is_none_or(|first| first.is_ascii_digit())).then_some(parts)
}

/// For each arrangement of the counted neighbours, whether a part such as `2-a3` lists it.
fn parse_counts(mut part: &str, counted: u16) -> Result<[bool; 512], String> {
    let (mut listed, mut conditions) = ([false; 512], [None; 9]);
    while let Some(count) = part.chars().next().and_then(|digit| digit.to_digit(10)) {
        let condition;
        (condition, part) = part[1..].split_at(part[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(part.len() - 1));
        let letters = condition.strip_prefix('-').unwrap_or(condition);
        let most = counted.count_ones();
        if count > most {
            return Err(format!("is not valid: {count} is not a possible neighbour count (0 to {most})"));
        }
        if let Some(stray) = letters.chars().find(char::is_ascii_punctuation) {
            return Err(format!("is not valid: {stray:?} cannot follow a neighbour count. {UNDERSTOOD}"));
        }
        // Programs agree that lists of letters add up. They differ on what a minus or a bare count does to another.
        let is_list = |condition: &str| condition.starts_with(|first: char| first.is_ascii_alphabetic());
        if conditions[count as usize]
            .replace(condition)
            .is_some_and(|earlier| earlier != condition && !(is_list(earlier) && is_list(condition)))
        {
            return Err(format!("is ambiguous: it lists {count} twice, in ways that differ. List each count once"));
        }
        if !condition.is_empty() && counted != NEIGHBOURS {
            return Err("has letters with H or V: isotropic rules on those neighbourhoods are not supported".into());
        }
        let known = |letter| letter != NO_LETTER && hensel::arrangements(count).any(|c| hensel::letter(c) == letter);
        if let Some(stray) = letters.chars().find(|&letter| !known(letter)).or((condition == "-").then_some('-')) {
            return Err(format!("is not valid: {stray:?} is not a Hensel letter for {count} neighbours"));
        }
        for cells in hensel::arrangements(count) {
            listed[usize::from(cells)] |=
                condition.is_empty() || letters.contains(hensel::letter(cells)) == (letters == condition);
        }
    }
    Ok(listed)
}

//! The common names of rules, such as "HighLife" for `B36/S23`.

/// Each name, and the rule string that it stands for.
///
/// A name has a space wherever people may break it into words. So "high life" matches `HighLife`,
/// `high-life` and `High_Life`.
const NAMES: [(&str, &str); 36] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conway's life", "B3/S23"),
    ("game of life", "B3/S23"),
    ("high life", "B36/S23"),
    ("seeds", "B2/S"),
    ("day & night", "B3678/S34678"),
    ("day and night", "B3678/S34678"),
    ("dry life", "B37/S23"),
    ("pedestrian life", "B38/S23"),
    ("eight life", "B3/S238"),
    ("honey life", "B38/S238"),
    ("life without death", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("3 4 life", "B34/S34"), // "34 Life" or "3-4 Life"
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("move", "B368/S245"),
    ("morley", "B368/S245"),
    ("replicator", "B1357/S1357"),
    ("diamoeba", "B35678/S5678"),
    ("anneal", "B4678/S35678"),
    ("coral", "B3/S45678"),
    ("anti life", "B0123478/S01234678"),
    ("live free or die", "B2/S0"),
    ("long life", "B345/S5"),
    ("gnarl", "B1/S1"),
    ("t life", "B3/S2-i34q"),
    ("leap life", "B2n3/S23-q"),
    ("just friends", "B2-a/S12"),
    ("brian's brain", "/2/3"),
    ("star wars", "345/2/4"),
    ("wire world", "WireWorld"),
    ("jvn 29", "JvN29"),
    ("jvn 32", "Nobili32"),
    ("mod jvn 32", "Hutton32"),
];

/// The rule string that `text` stands for, if `text` is a common name. The caller must have removed
/// all whitespace from `text`.
pub(crate) fn look_up(text: &str) -> Option<&'static str> {
    NAMES
        .iter()
        .find(|(name, _)| is_spelling_of(name, text))
        .map(|&(_, rule_string)| rule_string)
}

/// Whether `text` is a way to type `name`.
///
/// Case is ignored, the name's own punctuation may be left out, and one `-` or `_` may stand
/// between its words. Any other punctuation makes a different name: `Conway--` is not Conway's
/// rule.
fn is_spelling_of(name: &str, text: &str) -> bool {
    let mut typed = text.chars().peekable();
    for expected in name.chars() {
        if let Some(spellings) = spellings_of_punctuation(expected) {
            // Skip the punctuation if it was typed.
            typed.next_if(|symbol| spellings.contains(symbol));
            continue;
        }
        let Some(symbol) = typed.next() else {
            return false;
        };
        if !symbol.eq_ignore_ascii_case(&expected) {
            return false;
        }
    }
    typed.next().is_none()
}

/// The characters that may be typed for a space or a punctuation mark in a name. Returns `None` for
/// a letter or a digit.
fn spellings_of_punctuation(symbol: char) -> Option<&'static [char]> {
    match symbol {
        ' ' => Some(&['-', '_']),
        '\'' => Some(&['\'', '’']),
        '&' => Some(&['&']),
        _ => None,
    }
}

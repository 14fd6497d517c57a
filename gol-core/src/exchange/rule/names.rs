//! Rules that people know by name.

const NAMES: [(&str, &str); 36] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("gameoflife", "B3/S23"),
    ("highlife", "B36/S23"),
    ("seeds", "B2/S"),
    ("daynight", "B3678/S34678"),
    ("dayandnight", "B3678/S34678"),
    ("drylife", "B37/S23"),
    ("pedestrianlife", "B38/S23"),
    ("eightlife", "B3/S238"),
    ("honeylife", "B38/S238"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("move", "B368/S245"),
    ("morley", "B368/S245"),
    ("replicator", "B1357/S1357"),
    ("diamoeba", "B35678/S5678"),
    ("anneal", "B4678/S35678"),
    ("coral", "B3/S45678"),
    ("antilife", "B0123478/S01234678"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("gnarl", "B1/S1"),
    ("tlife", "B3/S2-i34q"),
    ("leaplife", "B2n3/S23-q"),
    ("justfriends", "B2-a/S12"),
    ("briansbrain", "/2/3"),
    ("starwars", "345/2/4"),
    ("wireworld", "WireWorld"),
    ("jvn29", "JvN29"),
    ("jvn32", "Nobili32"),
    ("modjvn32", "Hutton32"),
];

/// The notation for a name, whatever its case and punctuation.
pub(super) fn look_up(name: &str) -> Option<&'static str> {
    let plain = name.replace(['\'', '’', '&', '-', '_'], "");
    NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&plain)).map(|&(_, notation)| notation)
}

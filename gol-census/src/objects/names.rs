//! The common names of objects, such as "glider", by apgcode.

use gol::Rule;

/// The name by which people know an object, if it is a common one.
///
/// A still life keeps its name under any rule. What moves or blinks has one only under Conway's.
///
/// ```
/// assert_eq!(gol_census::common_name("xq4_153", &gol::Rule::default()), Some("glider"));
/// ```
pub fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let name = NAMES.iter().find(|(code, _)| *code == apgcode).map(|&(_, name)| name);
    name.filter(|_| apgcode.starts_with("xs") || *rule == Rule::default())
}

const NAMES: [(&str, &str); 40] = [
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_25ako", "very long boat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bipond"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

#[cfg(test)]
mod tests {
    use crate::{Identity, identify};

    #[test]
    fn every_named_code_is_its_own_canonical_form() -> Result<(), gol::FileError> {
        for (code, name) in super::NAMES {
            let seed = gol::Reader::new().read_bytes(code)?.file.universe;
            let identity = identify(&seed, None, &gol::Control::new())?;
            assert!(matches!(&identity, Identity::Periodic { apgcode, .. } if apgcode == code), "{name}: {identity:?}");
        }
        Ok(())
    }
}

//! The common names of well-known objects under Conway's rule, each with the object's apgcode.
//!
//! An *apgcode* is the standard code for an object. Its prefix says what kind of object it is:
//!
//! | Prefix | Object |
//! |---|---|
//! | `xs4` | a still life of 4 cells |
//! | `xp2` | an oscillator of period 2 |
//! | `xq4` | a spaceship of period 4 |
//! | `yl30` | a pattern that grows for ever, with period 30 |
//!
//! For the first three kinds, the rest of the code encodes the cells.

/// The common name of the object with this apgcode, under Conway's rule. [`load`](crate::load())
/// opens the object by that name.
///
/// ```
/// assert_eq!(gol::name_of_apgcode("xq7_3nw17862z6952"), Some("loafer"));
/// ```
pub fn name_of_apgcode(apgcode: &str) -> Option<&'static str> {
    PERIODIC_OBJECTS
        .iter()
        .chain(&GROWING_OBJECTS)
        .find(|(_, code)| *code == apgcode)
        .map(|&(name, _)| name)
}

/// Pairs of a name and an apgcode, for patterns that grow for ever. The cells of such a pattern
/// cannot be recovered from its code, so `built_in.rs` has them written out.
const GROWING_OBJECTS: [(&str, &str); 3] = [
    (
        "Gosper glider gun",
        "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03",
    ),
    (
        "block-laying switch engine",
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
    ),
    (
        "glider-producing switch engine",
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
    ),
];

/// Pairs of an alternative name and the name of the built-in pattern that it stands for.
pub(crate) const ALIASES: &[(&str, &str)] = &[
    // These two are starter patterns, which `built_in.rs` lists under their short names.
    ("Gosper glider gun", "gosper-gun"),
    ("lightweight spaceship", "lwss"),
    // The others stand for names in `PERIODIC_OBJECTS`.
    ("mwss", "middleweight spaceship"),
    ("hwss", "heavyweight spaceship"),
    ("eater", "eater 1"),
    ("bi-loaf", "half-bakery"),
    ("figure 8", "figure eight"),
    ("galaxy", "Kok's galaxy"),
    ("trans-queen bee shuttle", "queen bee shuttle"),
    ("cis-twin bees shuttle", "twin bees shuttle"),
];

/// Pairs of a name and an apgcode, for still lifes, oscillators and spaceships.
pub(crate) const PERIODIC_OBJECTS: &[(&str, &str)] = &[
    ("block", "xs4_33"),
    ("tub", "xs4_252"),
    ("boat", "xs5_253"),
    ("beehive", "xs6_696"),
    ("ship", "xs6_356"),
    ("barge", "xs6_25a4"),
    ("aircraft carrier", "xs6_39c"),
    ("snake", "xs6_bd"),
    ("loaf", "xs7_2596"),
    ("long boat", "xs7_25ac"),
    ("eater 1", "xs7_178c"),
    ("long snake", "xs7_3lo"),
    ("pond", "xs8_6996"),
    ("mango", "xs8_69ic"),
    ("long barge", "xs8_25ak8"),
    ("long ship", "xs8_35ac"),
    ("shillelagh", "xs8_3pm"),
    ("tub with tail", "xs8_178k8"),
    ("canoe", "xs8_312ko"),
    ("hook with tail", "xs8_32qk"),
    ("integral sign", "xs9_31ego"),
    ("hat", "xs9_4aar"),
    ("trans-boat with tail", "xs9_178ko"),
    ("very long boat", "xs9_25ako"),
    ("cis-boat with tail", "xs9_178kc"),
    ("long shillelagh", "xs9_312453"),
    ("boat-tie", "xs10_g8o652z01"),
    ("block on table", "xs10_32qr"),
    ("loop", "xs10_69ar"),
    ("beehive with tail", "xs10_178kk8"),
    ("boat tie ship", "xs11_g8o652z11"),
    ("elevener", "xs11_g0s453z11"),
    ("ship-tie", "xs12_g8o653z11"),
    ("table on table", "xs12_raar"),
    ("honeycomb", "xs12_4alla4"),
    ("half-bakery", "xs14_g88m952z121"),
    ("paperclip", "xs14_69bqic"),
    ("big S", "xs14_g88b96z123"),
    ("moose antlers", "xs15_354cgc453"),
    ("bipond", "xs16_g88m996z1221"),
    ("scorpion", "xs16_69egmiczx1"),
    ("dead spark coil", "xs18_rhe0ehr"),
    ("eater 2", "xs19_4aar0rbzx121"),
    ("spiral", "xs20_178kai3z311w32"),
    ("blinker", "xp2_7"),
    ("toad", "xp2_7e"),
    ("beacon", "xp2_318c"),
    ("clock", "xp2_2a54"),
    ("bipole", "xp2_31ago"),
    ("tripole", "xp2_g0k053z11"),
    ("quadpole", "xp2_0g0k053z32"),
    ("spark coil", "xp2_rhewehr"),
    ("great on-off", "xp2_g8gid1e8z1226"),
    ("test tube baby", "xp2_31egge13"),
    ("phoenix 1", "xp2_882030kgz010602"),
    ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ("jam", "xp3_695qc8zx33"),
    ("caterer", "xp3_4hh186z07"),
    ("cross", "xp3_s471174sz11744711"),
    ("star", "xp3_0gs46364sgz13e8ogo8e31zy11"),
    ("mold", "xp4_37bkic"),
    ("mazing", "xp4_ssj3744zw3"),
    ("Achim's p4", "xp4_8eh5e0e5he8z178a707a871"),
    ("pinwheel", "xp4_gg0g88bbgz11078c9a7066zy033"),
    ("MW emulator", "xp4_c4o796zevvz643sic"),
    ("HW emulator", "xp4_c4o796zuvvzc97o4ozx11"),
    ("LW emulator", "xp4_c4o796z6fvz321e96"),
    ("monogram", "xp4_hv4a4vh"),
    ("octagon 2", "xp5_idiidiz01w1"),
    ("fumarole", "xp5_3pmwmp3zx11"),
    ("pseudo-barberpole", "xp5_y2g0k413zwo0a02z32"),
    ("unix", "xp6_ccb7w66z066"),
    ("A for all", "xp6_g80e55e08gz120ekke021"),
    ("burloaferimeter", "xp7_0g88b5oz1255kk3033zy011"),
    ("figure eight", "xp8_gk2gb3z11"),
    ("Kok's galaxy", "xp8_4b23021eaz57840c4d2"),
    ("blocker", "xp8_g3jgz1ut"),
    ("Coe's p8", "xp8_wgovnz234z33"),
    ("Hertz oscillator", "xp8_gg0gba9jz11078987066zx3213"),
    ("worker bee", "xp9_32acxca23zy0cuczggkcxckggz1y51"),
    ("snacker", "xp9_32acxca23zy04r4zy04r4zo8a6x6a8o"),
    ("tumbler", "xp14_j9d0d9j"),
    ("pentadecathlon", "xp15_4r4z4r4"),
    ("Achim's p16", "xp16_g8cgx7964z1110gy08kkczw1347y01"),
    ("Rich's p16", "xp16_om999e0e999mozx8kc0ck8"),
    ("eureka", "xp30_252y1252z04r4x4r4zz252y1252"),
    ("queen bee shuttle", "xp30_w33z8kqrqk8zzzx33"),
    ("cis-queen bee shuttle", "xp30_w33z8kqrqk8zzzw33"),
    (
        "gourmet",
        "xp32_wg4cx178kc0c4gozwdl8y0kksy1ggoz311y82lmzw31460652sgx641",
    ),
    ("twin bees shuttle", "xp46_330279cx1aad3y833zx4e93x855bc"),
    (
        "trans-twin bees shuttle",
        "xp46_330279cx1aad3zx4e93x855bcy8cc",
    ),
    ("Gabriel's p138", "xp138_w8gw259r84z79431y1go4iszx42rik8w12"),
    (
        "Achim's p144",
        "xp144_33y18kk8yb33zy8equzy9757wggzccyb1221y1cc",
    ),
    ("dart", "xq3_mhqkzarahh0heezdhb5"),
    ("brain", "xq3_07gg2u3t0t3u2gg7zcinjq9630369qjniczw1y71"),
    ("turtle", "xq3_3u0228mc53bgzof0882d6koq1"),
    (
        "fly",
        "xq3_22a0n48bbo88ow88g80k2sy1gzx77t13213v1xvtuu10u60o0oor3zwg7f5kmismnswgndj3c0r3y26imgz2\
         22071066y7121y38id5",
    ),
    ("wasp", "xq3_0keh2ze1k8z7th322az01hs5logzx1221"),
    ("glider", "xq4_153"),
    ("lightweight spaceship", "xq4_6frc"),
    ("middleweight spaceship", "xq4_27dee6"),
    ("heavyweight spaceship", "xq4_27deee6"),
    ("Canada goose", "xq4_3518ow8c4624zwgc2e0kt288zw33"),
    ("Orion", "xq4_y1e3a1zg8w80e705d4q2cz111d8b"),
    ("swan", "xq4_bh1cgzw1020msze28aehnfzxopp1zw62"),
    ("x66", "xq4_0oorxroozdjio404oijd"),
    ("sidecar", "xq4_027deee6z4eqscc6"),
    (
        "big glider",
        "xq4_gx18nj88gz662p6401w1eck0gzy0112e68y16jv8zy51675c6",
    ),
    ("hivenudger", "xq4_8444sx5889ezhwh4rrez24447xk22ie"),
    ("spider", "xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421"),
    (
        "snail",
        "xq5_xg8ud2x2du8gz0ggt884y1488tggz0g804a4y14a408gzw2hb4wo0ow4bh2zy0pnp0v0v0pnpzy25rh0hr5z\
         xgo89b707b98ogz772y9277",
    ),
    (
        "dragon",
        "xq6_03m0m3y03m0m3zw3gn3aaaa3ng3zwu97y279uz22qggy2ggq22zxq03q22q30qzxdidy0did",
    ),
    (
        "Sir Robin",
        "xq6_yyocxukcy6gocs20h0a38bac2qq73uszyjo4w8y0e4mo0vu0o606s6444u08clav0h03g440qq1333333x11\
         zy9ecec2ik032i210sw3f0hy011w70401011033547442zy0emj896he1e1kif6q2gc50ew9qb30dzgo403gg066\
         m32w11z34407q441n6zy311",
    ),
    ("loafer", "xq7_3nw17862z6952"),
    ("weekender", "xq7_7dfxg88gxfd7zw123u2222u321"),
    ("copperhead", "xq10_o5995ozes88sezw33"),
    ("fireship", "xq10_ss1w1ssz0gommogz0r1gg1rzw5445"),
    ("Schick engine", "xq12_fh1i0i1hfzw8sms8zxfjf"),
    ("Coe ship", "xq16_gcbgzvgg826frc"),
    (
        "ecologist",
        "xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5",
    ),
    (
        "2-engine Cordership",
        "xq96_y8573w8aegvzys33zwg8gyvoozsvv0338gy2442cia049uo239e4z037e8x1z08464ogzy011zy3oozyf51\
         guozyd2451032",
    ),
];

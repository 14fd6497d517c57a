//! Tests the names by which a user chooses an instruction set.

use gol_kernel::InstructionSet;

#[test]
fn each_available_instruction_set_is_found_by_its_name() {
    for set in InstructionSet::available() {
        assert_eq!(set.to_string().parse(), Ok(set));
    }
}

#[test]
fn neon_is_found_only_on_arm() {
    let is_found = "neon".parse::<InstructionSet>().is_ok();
    assert_eq!(is_found, cfg!(target_arch = "aarch64"));
}

#[test]
fn the_error_for_an_unknown_name_lists_the_available_names() {
    let error = "mmx".parse::<InstructionSet>().unwrap_err();
    let last_name_in_list = "portable";
    assert!(error.to_string().ends_with(last_name_in_list));
}

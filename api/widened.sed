# Signatures that now accept more than a release's did. Each has a test that uses it as the release allowed.
# `local_sum_takes_any_sum`, in gol-grid-focused/tests/laws.rs.
s/(::local_sum\(&self\)) -> A where A: core::clone::Clone \+ core::iter::traits::accum::Sum$/\1 -> <A as gol_core::Summable>::Sum where A: gol_core::Summable/

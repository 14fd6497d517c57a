//! Averages and prints the ratios of two programs' times.

pub(crate) fn format_ratio(ratio: f64) -> String {
    format!("{ratio:.1}x")
}

pub(crate) fn geometric_mean(ratios: &[f64]) -> f64 {
    let sum_of_logs: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
    (sum_of_logs / ratios.len() as f64).exp()
}

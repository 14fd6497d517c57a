//! Detects the processor's SIMD instruction sets, and runs code that was compiled for one of them.

#[cfg(target_arch = "x86_64")]
use std::arch::is_x86_feature_detected;
use std::str::FromStr;
use std::sync::LazyLock;
use std::{env, fmt};

use crate::vector::{self, Vector, VectorJob};

/// A SIMD instruction set that this processor supports.
///
/// A value can be made only after its instruction set has been detected, so using it is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstructionSet(Extension);

/// The SIMD extensions that can exist on the target. The processor may still lack some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Extension {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ))]
    Neon,
    Portable,
}

impl Extension {
    /// Every variant, fastest first.
    const ALL: &[Self] = &[
        #[cfg(target_arch = "x86_64")]
        Self::Avx512,
        #[cfg(target_arch = "x86_64")]
        Self::Avx2,
        #[cfg(all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_endian = "little"
        ))]
        Self::Neon,
        Self::Portable,
    ];

    /// Whether this processor has every feature that the code for this extension uses.
    fn is_supported(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_supported()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Self::Neon => true,
            Self::Portable => true,
        }
    }
}

impl InstructionSet {
    /// The instruction sets that this processor supports, fastest first. The last is always
    /// `portable`.
    pub fn available() -> impl Iterator<Item = Self> {
        Extension::ALL
            .iter()
            .copied()
            .filter(|extension| extension.is_supported())
            .map(Self)
    }

    /// The instruction set that the environment variable `GOL_KERNEL` names. If the variable is
    /// unset or empty, this is the fastest instruction set.
    ///
    /// # Errors
    /// If the variable does not name an [available](Self::available) instruction set.
    pub fn from_environment() -> Result<Self, UnknownInstructionSet> {
        match env::var_os("GOL_KERNEL") {
            Some(name) if !name.is_empty() => name.to_string_lossy().parse(),
            _ => Ok(Self::fastest()),
        }
    }

    /// The result of [`from_environment`](Self::from_environment), or the fastest instruction set
    /// if that fails. The environment is read only on the first call.
    pub fn best() -> Self {
        static BEST: LazyLock<InstructionSet> = LazyLock::new(|| {
            InstructionSet::from_environment().unwrap_or_else(|_| InstructionSet::fastest())
        });
        *BEST
    }

    fn fastest() -> Self {
        Self::available()
            .next()
            .unwrap_or(Self(Extension::Portable))
    }

    /// The number of 64-bit words in a vector.
    pub fn lanes(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Extension::Avx512 => 8,
            #[cfg(target_arch = "x86_64")]
            Extension::Avx2 => 4,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Extension::Neon => 2,
            Extension::Portable => 2,
        }
    }

    fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Extension::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Extension::Avx2 => "avx2",
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Extension::Neon => "neon",
            Extension::Portable => "portable",
        }
    }

    /// Runs the version of `job` that was compiled for this instruction set.
    #[inline]
    #[allow(
        unsafe_code,
        reason = "on x86-64 this calls `#[target_feature]` functions"
    )]
    pub(crate) fn run<J: VectorJob>(self, job: J) -> J::Output {
        match self.0 {
            // SAFETY: only `available` makes this value, after detecting every feature that
            // `run_with_avx512` enables.
            #[cfg(target_arch = "x86_64")]
            Extension::Avx512 => unsafe { vector::run_with_avx512(job) },
            // SAFETY: only `available` makes this value, after detecting every feature that
            // `run_with_avx2` enables.
            #[cfg(target_arch = "x86_64")]
            Extension::Avx2 => unsafe { vector::run_with_avx2(job) },
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Extension::Neon => run_out_of_line::<vector::Neon, J>(job),
            Extension::Portable => run_out_of_line::<vector::Portable, J>(job),
        }
    }
}

/// Runs a job on a vector type that needs no `#[target_feature]`. Without this function, the job's
/// whole body would be inlined into every caller of [`InstructionSet::run`].
#[inline(never)]
fn run_out_of_line<V: Vector, J: VectorJob>(job: J) -> J::Output {
    job.run::<V>()
}

/// The default is [`InstructionSet::best`].
impl Default for InstructionSet {
    fn default() -> Self {
        Self::best()
    }
}

/// Writes `avx512`, `avx2`, `neon` or `portable`.
impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InstructionSet {
    type Err = UnknownInstructionSet;

    fn from_str(name: &str) -> Result<Self, UnknownInstructionSet> {
        Self::available()
            .find(|set| set.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownInstructionSet(name.into()))
    }
}

/// The error for a name that no available [`InstructionSet`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no kernel is named {0:?} on this processor, which has {names}", names = available_names())]
pub struct UnknownInstructionSet(String);

/// The names of the available instruction sets, such as "avx2, portable".
fn available_names() -> String {
    let names: Vec<_> = InstructionSet::available()
        .map(InstructionSet::name)
        .collect();
    names.join(", ")
}

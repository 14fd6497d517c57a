use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::vector::{self, Job, Vector};

/// A kind of vector that this processor has. Holding one proves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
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

impl InstructionSet {
    /// Those that this processor has, fastest first. The last is always `portable`.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let special = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 = avx2 && has!("avx512f") && has!("avx512bw") && has!("avx512vl");
            [avx512.then_some(Kind::Avx512), avx2.then_some(Kind::Avx2)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let special: [Option<Kind>; 0] = [];
        let built_in = [
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Kind::Neon,
            Kind::Portable,
        ];
        special.into_iter().flatten().chain(built_in).map(Self)
    }

    /// The one that the environment variable `GOL_KERNEL` names, or else the fastest.
    ///
    /// # Errors
    /// If the variable names none of those [available](Self::available).
    pub fn from_environment() -> Result<Self, UnknownInstructionSet> {
        match std::env::var_os("GOL_KERNEL").filter(|name| !name.is_empty()) {
            Some(name) => name.to_string_lossy().parse(),
            None => Ok(Self::fastest()),
        }
    }

    /// As [`from_environment`](Self::from_environment), but a name that is not available is
    /// ignored.
    pub fn best() -> Self {
        static BEST: LazyLock<InstructionSet> = LazyLock::new(|| {
            InstructionSet::from_environment().unwrap_or_else(|_| InstructionSet::fastest())
        });
        *BEST
    }

    fn fastest() -> Self {
        Self::available().next().unwrap_or(Self(Kind::Portable))
    }

    /// The number of 64-bit words in a vector.
    pub fn lanes(self) -> usize {
        self.name_and_lanes().1
    }

    fn name_and_lanes(self) -> (&'static str, usize) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => ("avx512", 8),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => ("avx2", 4),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Kind::Neon => ("neon", 2),
            Kind::Portable => ("portable", 2),
        }
    }

    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        #[inline(never)]
        fn with<V: Vector, J: Job>(job: J) -> J::Output {
            job.run::<V>()
        }
        match self.0 {
            // SAFETY: only `available` makes this kind, after detecting every feature that the
            // function enables.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { vector::with_avx512(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { vector::with_avx2(job) },
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Kind::Neon => with::<vector::Neon, J>(job),
            Kind::Portable => with::<vector::Portable, J>(job),
        }
    }
}

/// [`InstructionSet::best`].
impl Default for InstructionSet {
    fn default() -> Self {
        Self::best()
    }
}

/// `avx512`, `avx2`, `neon` or `portable`.
impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_lanes().0)
    }
}

impl FromStr for InstructionSet {
    type Err = UnknownInstructionSet;

    fn from_str(name: &str) -> Result<Self, UnknownInstructionSet> {
        let named = Self::available().find(|set| set.name_and_lanes().0.eq_ignore_ascii_case(name));
        named.ok_or_else(|| UnknownInstructionSet(name.into()))
    }
}

/// A name that is not that of an available [`InstructionSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no kernel is named {0:?} on this processor, which has {names}", names = names())]
pub struct UnknownInstructionSet(String);

fn names() -> String {
    InstructionSet::available()
        .map(|set| set.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

//! What a block of work comes to, in a form that can travel between processes.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Merging is exact, so the whole does not depend on how the work was split.
pub trait Summary: Serialize + DeserializeOwned {
    #[must_use]
    fn merge(self, other: Self) -> Self;

    /// The summary of all `parts`, of which there must be one.
    fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().reduce(Self::merge).expect("there is a part")
    }

    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a summary is plain numbers")
    }

    /// The inverse of [`Summary::to_bytes`], in the same version of the package.
    fn from_bytes(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes).expect("the bytes are those of a summary")
    }
}

/// Counts, which add element by element.
impl Summary for Vec<u64> {
    fn merge(self, other: Self) -> Self {
        self.iter().zip(other).map(|(a, b)| a + b).collect()
    }
}

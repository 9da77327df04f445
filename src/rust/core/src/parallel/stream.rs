//! Random numbers that do not depend on which thread draws them.

use rand::SeedableRng;

/// A named algorithm, because rand's `StdRng` may change between releases.
pub type Stream = rand::rngs::ChaCha8Rng;

/// The stream of block `index` under `seed`.
pub fn stream(seed: u64, index: usize) -> Stream {
    let mut stream = Stream::seed_from_u64(seed);
    stream.set_stream(index as u64);
    stream
}

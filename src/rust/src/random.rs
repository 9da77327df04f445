//! Draws from R's own generator, the very numbers that `runif()` and `rpois()` would give.

use std::marker::PhantomData;

unsafe extern "C" {
    fn GetRNGstate();
    fn PutRNGstate();
    fn unif_rand() -> f64;
    fn Rf_rpois(mean: f64) -> f64;
}

/// R's generator, between loading `.Random.seed` and saving it. It cannot leave R's thread.
pub struct Generator(PhantomData<*const ()>);

impl Generator {
    /// Lends the generator to `draw`. Call this only from R's thread.
    pub fn with<T>(draw: impl FnOnce(&mut Self) -> T) -> T {
        // SAFETY: on R's thread.
        unsafe { GetRNGstate() };
        let drawn = draw(&mut Self(PhantomData));
        // SAFETY: on R's thread, after the state was loaded.
        unsafe { PutRNGstate() };
        drawn
    }

    pub fn uniform(&mut self) -> f64 {
        // SAFETY: the state is loaded, and `self` is on R's thread.
        unsafe { unif_rand() }
    }

    pub fn poisson(&mut self, mean: f64) -> f64 {
        // SAFETY: as above. A bad mean gives NaN, and no R condition.
        unsafe { Rf_rpois(mean) }
    }
}

//! Reading the named lists in which R passes its checked arguments.

use extendr_api::prelude::*;
use pergene_core::model::Factor;
use pergene_core::multiplicity::Correction;

use crate::memory::slice;

/// R's positions or factor codes, counted from 0.
pub fn positions(vector: &Robj) -> Vec<usize> {
    slice::<i32>(vector).iter().map(|&position| position as usize - 1).collect()
}

/// Positions as R counts them.
pub fn from_one(positions: impl IntoIterator<Item = usize>) -> Vec<i32> {
    positions.into_iter().map(|position| position as i32 + 1).collect()
}

/// [`positions`], with `None` for NA.
pub fn optional_positions(vector: &Robj) -> Vec<Option<usize>> {
    slice::<i32>(vector).iter().map(|&position| Some(usize::try_from(position).ok()? - 1)).collect()
}

/// [`from_one`], with NA for `None`.
pub fn optional_from_one(positions: Vec<Option<usize>>) -> Vec<Option<i32>> {
    positions.into_iter().map(|position| Some(position? as i32 + 1)).collect()
}

/// A named list from R. A missing or mistyped field is a fault of the package, so it panics.
pub trait Fields {
    fn field(&self, name: &str) -> Robj;

    fn value<T: TryFrom<Robj>>(&self, name: &str) -> T {
        T::try_from(self.field(name)).unwrap_or_else(|_| panic!("field {name} has the wrong type"))
    }

    fn positions(&self, name: &str) -> Vec<usize> {
        positions(&self.field(name))
    }

    fn factor(&self, name: &str) -> Factor {
        Factor::new(self.positions(name))
    }

    fn correction(&self, name: &str) -> Correction {
        match self.value::<String>(name).as_str() {
            "Bonferroni" => Correction::Bonferroni,
            "Holm" => Correction::Holm,
            "Hochberg" => Correction::Hochberg,
            "SidakSS" => Correction::SidakSingleStep,
            "SidakSD" => Correction::SidakStepDown,
            // R scales BH to q-values, as their null share comes from `smooth.spline()`.
            "BH" | "qvalue" => Correction::BenjaminiHochberg,
            "BY" => Correction::BenjaminiYekutieli,
            "ABH" => Correction::Adaptive,
            "TSBH" => Correction::TwoStage,
            _ => panic!("field {name} names no correction"),
        }
    }
}

impl Fields for List {
    fn field(&self, name: &str) -> Robj {
        let found = self.iter().find(|&(key, _)| key == name);
        found.unwrap_or_else(|| panic!("field {name} is missing")).1
    }
}

//! SAM: reading the `engine` list of a fit, which `sam_engine()` in R describes.

use extendr_api::prelude::*;
use ndarray::{ArrayView2, Axis};
use pergene_core::parallel::{Cancelled, Job};
use pergene_core::sam::engine::Columns;
use pergene_core::sam::{
    Channel, FoldChange, FoldFilter, Model, Null, Response, Rule, TwoClassScore,
};

use crate::arguments::Fields;
use crate::memory::{slice_in, view_in};

type Source<'a> = Result<Box<dyn Columns + 'a>, Cancelled>;

/// Where the null scores come from. Fields that R has not filled in are empty.
pub struct Engine<'a> {
    model: Model<'a>,
    pub arrangements: ArrayView2<'a, i32>,
    /// Null scores that are kept, in place of arrangements.
    stored: ArrayView2<'a, f64>,
    pub trivial: Vec<bool>,
    s0: f64,
    fold: Option<(FoldChange, ArrayView2<'a, f64>)>,
    /// The observed scores and fold changes of the analysed genes.
    pub scores: &'a [f64],
    folds: &'a [f64],
    expected: &'a [f64],
    filter: Option<FoldFilter>,
}

/// Calls `work` with the engine in `list`, and its analysed rows.
pub fn with_engine<T>(list: &List, work: impl FnOnce(&Engine, &[usize]) -> T) -> T {
    let rows = list.positions("rows");
    work(&Engine::new(list, &rows), &rows)
}

fn response(list: &List) -> Response<'_> {
    let (outcome, labels) = (slice_in(list, "outcome"), slice_in::<i32>(list, "labels"));
    match list.value::<String>("score").as_str() {
        "standard" => Response::TwoClass(TwoClassScore::Standard),
        "welch" => Response::TwoClass(TwoClassScore::Welch),
        "wilcoxon" => Response::TwoClass(TwoClassScore::Wilcoxon),
        "paired" => Response::Paired,
        "one_class" => Response::OneClass,
        "multiclass" => {
            Response::Multiclass { classes: labels.iter().max().map_or(0, |&k| k as usize) }
        }
        "quantitative" => Response::Quantitative(outcome),
        "survival" => Response::Survival { times: outcome, events: slice_in(list, "events") },
        _ => panic!("field score names no score"),
    }
}

fn fold_change(list: &List) -> Option<FoldChange> {
    list.value::<Option<String>>("fold").map(|name| match name.as_str() {
        "of_logs" => FoldChange::OfLogs,
        "ratio_of_means" => FoldChange::RatioOfMeans,
        "mean_of_ratios" => FoldChange::MeanOfRatios,
        "ratio_of_medians" => FoldChange::RatioOfMedians,
        "median_of_ratios" => FoldChange::MedianOfRatios,
        _ => panic!("field fold names no fold change"),
    })
}

impl<'a> Engine<'a> {
    /// `rows` are the analysed rows of `list`, from 0.
    fn new(list: &'a List, rows: &'a [usize]) -> Self {
        let (fold, min_fold) = (fold_change(list), list.value("min_fold"));
        Self {
            model: Model {
                x: view_in(list, "x").split_at(Axis(1), list.value("columns")).0,
                rows,
                is_counts: list.value("is_counts"),
                response: response(list),
                labels: slice_in(list, "labels"),
                fixed_spread: Some(slice_in(list, "fixed_spread")).filter(|s| !s.is_empty()),
            },
            arrangements: view_in(list, "arrangements"),
            stored: view_in(list, "stored"),
            trivial: slice_in::<i32>(list, "trivial").iter().map(|&flag| flag != 0).collect(),
            s0: list.value("s0"),
            fold: fold.map(|fold| (fold, view_in(list, "fold_x"))),
            scores: slice_in(list, "scores"),
            folds: slice_in(list, "folds"),
            expected: slice_in(list, "expected"),
            filter: (fold.is_some() && min_fold > 0.0).then_some(FoldFilter(min_fold)),
        }
    }

    pub fn contrasts(&self) -> Vec<Channel> {
        let classes =
            if let Response::Multiclass { classes } = self.model.response { classes } else { 0 };
        (0..classes).map(Channel::Contrast).collect()
    }

    /// The given channels of the score under each arrangement.
    pub fn channels(&self, job: &Job, channels: Vec<Channel>) -> Source<'a> {
        self.model.scores(job, self.arrangements, channels)
    }

    /// The null scores, followed by the channels in `more`.
    pub fn null_scores(&self, job: &Job, more: Vec<Channel>) -> Source<'a> {
        if self.stored.is_empty() {
            self.channels(job, [vec![Channel::Score { s0: self.s0 }], more].concat())
        } else {
            Ok(Box::new(self.stored))
        }
    }

    pub fn count(&self) -> usize {
        self.arrangements.ncols().max(self.stored.ncols())
    }

    pub fn null_folds(&self, job: &Job) -> Source<'a> {
        let (fold, x) = self.fold.expect("the response has fold changes");
        fold.columns(job, (x, self.model.rows), self.arrangements)
    }

    /// Calls `work` with the null scores, the channels in `more`, and any fold filter.
    pub fn with_null<T>(
        &self,
        job: &Job,
        more: Vec<Channel>,
        work: impl FnOnce(&Null) -> Result<T, Cancelled>,
    ) -> Result<T, Cancelled> {
        let folds = self.filter.map(|_| self.null_folds(job)).transpose()?;
        work(&Null {
            scores: &*self.null_scores(job, more)?,
            folds: self.filter.zip(folds.as_deref()),
            trivial: &self.trivial,
            two_sided: self.is_two_sided(),
        })
    }

    pub fn is_two_sided(&self) -> bool {
        self.contrasts().is_empty()
    }

    pub fn rule(&self) -> Rule {
        Rule::new(self.scores, self.expected, self.filter.map(|filter| (filter, self.folds)))
    }
}

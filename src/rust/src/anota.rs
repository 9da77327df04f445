//! anota. `data` is a list of the matrices `x` and `y` and the codes `classes` and `batches`.

use extendr_api::prelude::*;
use pergene_core::anota::{
    self, ContrastOptions, ContrastTables, Covariate, Design, EnvelopeOptions, Pairs, PriorFit,
    QualityOptions, QualityTables, RvmVariance, Tally,
};

use crate::arguments::Fields;
use crate::memory::{Output, doubles, slice, view, view_in};
use crate::session::{answer, fill, run};

struct Data<'a> {
    pairs: Pairs<'a>,
    design: Design,
}

impl<'a> Data<'a> {
    fn new(data: &'a List) -> Self {
        let design = Design { classes: data.factor("classes"), batches: data.factor("batches") };
        Self { pairs: Pairs { x: view_in(data, "x"), y: view_in(data, "y") }, design }
    }

    fn borrow(&self) -> (Pairs<'a>, &Design) {
        (self.pairs, &self.design)
    }

    fn table(&self, columns: usize) -> Output<f64> {
        Output::doubles(self.pairs.x.nrows(), columns)
    }

    fn tables(&self, count: usize, columns: usize) -> Vec<Output<f64>> {
        (0..count).map(|_| self.table(columns)).collect()
    }
}

fn prior_list(fit: PriorFit) -> List {
    list!(ab = doubles(fit.shape_and_scale()), probabilities = fit.probabilities)
}

fn tally_list(tally: Tally) -> List {
    list!(usable = tally.usable, incomplete = tally.incomplete)
}

#[extendr]
fn rs_anota_quality(data: List, options: List, session: List) -> Robj {
    let data = Data::new(&data);
    let options = QualityOptions {
        interaction: options.value("interaction"),
        influence: options.value("influence"),
        simulated_genes: options.value("simulated_genes"),
        seed: options.value("seed"),
        rvm: options.value("rvm"),
        correction: options.correction("correction"),
    };
    let (k, n) = (data.design.classes.levels(), data.design.samples());
    let [mut interaction, mut class, mut intercepts, mut dfbetas, mut residuals, mut fitted] =
        [11, 13, k, n, n, n].map(|columns| data.table(columns));
    answer(|| {
        let tables = QualityTables {
            interaction: interaction.view_mut(),
            class: class.view_mut(),
            intercepts: intercepts.view_mut(),
            dfbetas: dfbetas.view_mut(),
            residuals: residuals.view_mut(),
            fitted: fitted.view_mut(),
        };
        let input = data.borrow();
        let summary = run(&session, |job| anota::check_quality(job, input, options, tables))?;
        let rates = [
            summary.obtained.positive(),
            summary.obtained.negative(),
            summary.simulated.positive(),
        ];
        Ok(list!(
            interaction = interaction,
            class = class,
            intercepts = intercepts,
            dfbetas = dfbetas,
            residuals = residuals,
            fitted = fitted,
            rates = doubles(rates.concat()),
            priors = list!(
                interaction = prior_list(summary.interaction_prior),
                group = prior_list(summary.class_prior)
            ),
            interaction_genes = summary.interaction_genes as f64,
            tally = tally_list(summary.tally)
        ))
    })
}

#[extendr]
fn rs_anota_contrasts(data: List, options: List, session: List) -> Robj {
    let data = Data::new(&data);
    let contrasts = options.field("contrasts");
    let by_contrast = options.value::<String>("variance") == "contrast";
    let variance = if by_contrast { RvmVariance::Contrast } else { RvmVariance::Residual };
    let options = ContrastOptions {
        covariate: match options.value::<String>("covariate").as_str() {
            "dataT" => Covariate::Total,
            "dataP" => Covariate::Translated,
            _ => Covariate::Unused,
        },
        contrasts: view(&contrasts),
        rvm: options.value::<bool>("rvm").then_some(variance),
        correction: options.correction("correction"),
    };
    let slopes = options.covariate.slope_columns();
    let mut plain = data.tables(contrasts.ncols(), slopes + 7);
    let mut moderated = data.tables(options.rvm.map_or(0, |_| contrasts.ncols()), slopes + 6);
    let mut intercepts = data.table(data.design.classes.levels());
    answer(|| {
        let tables = ContrastTables {
            plain: plain.iter_mut().map(Output::view_mut).collect(),
            moderated: moderated.iter_mut().map(Output::view_mut).collect(),
            intercepts: intercepts.view_mut(),
        };
        let input = data.borrow();
        let (tally, priors) =
            run(&session, |job| anota::test_contrasts(job, input, options, tables))?;
        Ok(list!(
            plain = List::from_values(plain),
            moderated = List::from_values(moderated),
            intercepts = intercepts,
            priors = priors.into_iter().map(prior_list).collect::<List>(),
            tally = tally_list(tally)
        ))
    })
}

#[extendr]
fn rs_anota_deltas(data: List, contrast: Robj, session: List) -> Robj {
    let data = Data::new(&data);
    let (input, contrast) = (data.borrow(), slice(&contrast));
    fill(&session, (data.pairs.x.nrows(), 3), |job, table| {
        anota::deltas(job, input, contrast, table)
    })
}

#[extendr]
fn rs_anota_outliers(data: List, residuals: Robj, options: List, session: List) -> Robj {
    let data = Data::new(&data);
    let options = EnvelopeOptions {
        tested: &options.positions("tested"),
        simulated_genes: options.value("simulated_genes"),
        depth: options.value("depth"),
        iterations: options.value("iterations"),
        seed: options.value("seed"),
    };
    let mut flags = Output::logicals(residuals.nrows(), residuals.ncols());
    answer(|| {
        let (input, residuals) = ((data.pairs.x, &data.design), view(&residuals));
        let marked = (flags.view_mut(), [false.into(), true.into(), Rbool::na()]);
        let (outliers, envelope) =
            run(&session, |job| anota::test_residuals(job, input, residuals, options, marked))?;
        Ok(list!(
            flags = flags,
            per_iteration = outliers.per_iteration,
            per_rank = outliers.per_rank,
            lower = doubles(envelope.iter().map(|limits| limits[0])),
            upper = doubles(envelope.iter().map(|limits| limits[1]))
        ))
    })
}

#[extendr]
fn rs_anota_sorted_residuals(residuals: Robj) -> Robj {
    let mut sorted = Output::doubles(residuals.nrows(), residuals.ncols());
    anota::sort_residuals(view(&residuals), sorted.view_mut());
    sorted.into()
}

extendr_module! {
    mod anota;
    fn rs_anota_quality;
    fn rs_anota_contrasts;
    fn rs_anota_deltas;
    fn rs_anota_outliers;
    fn rs_anota_sorted_residuals;
}

//! Whether a change helped: two captures by one yardstick, with a verdict.

mod chance;
mod rows;
mod side;

use super::statistics::percentile_shares;
use super::study::Study;
use crate::record::record;
use crate::words::say;
use rows::{Figure, figures};
use side::{Side, Yardstick};

record! {
    struct ComparisonRow {
        id: String,
        name: String,
        /// Absent where that file cannot give the figure.
        before: Option<String>,
        after: Option<String>,
        /// `better`, `worse` or `same`. Absent where the figure is not ranked.
        verdict: Option<String>,
    }
}

record! {
    /// The frame time that a share of each capture's frames do not exceed.
    struct Percentile {
        share: f64,
        before_ms: f64,
        after_ms: f64,
    }
}

record! {
    struct Comparison {
        /// `better`, `worse`, `mixed` or `same`.
        verdict: String,
        /// The verdict and its reason, in a sentence.
        text: String,
        /// What the comparison could not see.
        notes: Vec<String>,
        rows: Vec<ComparisonRow>,
        percentiles: Vec<Percentile>,
    }
}

impl Comparison {
    pub(crate) fn of(before: &Study, after: &Study) -> Comparison {
        let yardstick = Yardstick::of([before, after]);
        let sides = [before, after].map(|study| Side::of(study, yardstick));
        let [was, is] = &sides;
        let (mut rows, mut gain, mut loss) = (Vec::new(), None, None);
        for Figure { id, name, text, ranking } in figures(&sides) {
            let (before, after) = (text(was), text(is));
            let verdict = ranking.filter(|_| before.is_some() && after.is_some()).map(|ranking| {
                let (verdict, reason) =
                    match [(was, is), (is, was)].map(|(a, b)| (ranking.is_worse)(a, b)) {
                        [true, false] if before != after => ("better", &mut gain),
                        [false, true] if before != after => ("worse", &mut loss),
                        _ => return "same".into(),
                    };
                reason.get_or_insert_with(|| (ranking.change)(was, is));
                verdict.into()
            });
            rows.push(ComparisonRow { id: id.into(), name, before, after, verdict });
        }
        let (verdict, text) = match (gain, loss) {
            (Some(gain), Some(loss)) => ("mixed", say!("Mixed: {0}, but {1}.", gain, loss)),
            (Some(gain), None) => ("better", say!("Better: {0}.", gain)),
            (None, Some(loss)) => ("worse", say!("Worse: {0}.", loss)),
            (None, None) => {
                ("same", say!("The same: no figure differs by more than two runs of one game can."))
            }
        };
        let both = was.statistics.percentiles_ms.iter().zip(&is.statistics.percentiles_ms);
        let percentile =
            |(share, (&before_ms, &after_ms))| Percentile { share, before_ms, after_ms };
        let percentiles = percentile_shares().zip(both).map(percentile).collect();
        Comparison {
            verdict: verdict.into(),
            text,
            notes: notes([before, after]),
            rows,
            percentiles,
        }
    }
}

fn notes(studies: [&Study; 2]) -> Vec<String> {
    let either = |holds: fn(&Study) -> bool| studies.into_iter().any(holds);
    let notes = [
        either(|study| study.capture.is_sampled()).then(|| {
            say!("Samples miss most frames, so only the mean is judged, and hitches are not.")
        }),
        either(|study| study.capture.is_of_rates() && !study.capture.is_sampled())
            .then(|| say!("A column of rates may hold averages, which hide hitches.")),
        either(|study| study.is_short() && !study.capture.is_sampled()).then(|| {
            say!("A capture this short shows only a large change. Capture a minute of play.")
        }),
        either(|study| !study.survey.pauses.is_empty()).then(|| {
            say!("Pauses are not judged, because these files cannot tell a pause from a freeze.")
        }),
    ];
    notes.into_iter().flatten().collect()
}

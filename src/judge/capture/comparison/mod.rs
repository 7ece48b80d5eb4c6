//! Whether a change helped: two captures by one yardstick, with a verdict.

mod chance;
mod rows;
mod side;
mod tails;

use super::statistics::percentile_shares;
use super::study::Study;
use crate::judge::measures::sum;
use crate::record::record;
use crate::words::say;
use rows::{Figure, figures};
use side::{Side, Yardstick};
use tails::{Tail, excesses};

/// Pauses may take this many times the share of the time before they could be hiding freezes.
const PAUSE_TOLERANCE: f64 = 1.1;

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
        /// `better`, `worse`, `mixed`, `same`, or `unclear` if the files may hide something that is worse.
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
        let mut sides = [before, after].map(|study| Side::of(study, yardstick));
        let excesses = excesses(&sides);
        for excess in &excesses {
            let side = &mut sides[excess.worse];
            match excess.tail {
                Tail::Bouts => side.has_more_bouts = true,
                Tail::SlowPlay => side.has_more_slow_play = true,
            }
        }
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
        let place = rows.iter().rposition(|row| row.verdict.is_some()).map_or(0, |last| last + 1);
        for (index, excess) in excesses.iter().enumerate() {
            let id = match (excess.tail, index > 0 && excesses[index - 1].tail == excess.tail) {
                (Tail::Bouts, false) => "bouts",
                (Tail::Bouts, true) => "longer-bouts",
                (Tail::SlowPlay, false) => "slow-play",
                (Tail::SlowPlay, true) => "slower-play",
            };
            let (verdict, reason) =
                if excess.worse == 0 { ("better", &mut gain) } else { ("worse", &mut loss) };
            reason.get_or_insert_with(|| excess.change());
            let [before, after] = excess.amounts.clone().map(Some);
            let (name, verdict) = (excess.name(), Some(verdict.into()));
            rows.insert(
                place + index,
                ComparisonRow { id: id.into(), name, before, after, verdict },
            );
        }
        let doubt = doubt(before, after);
        if doubt.is_some() {
            // What is hidden could undo any gain, but no loss.
            gain = None;
            for row in &mut rows {
                row.verdict.take_if(|verdict| verdict != "worse");
            }
        }
        let mut notes = notes([before, after]);
        let (verdict, text) = match (gain, loss, doubt) {
            (Some(gain), Some(loss), _) => ("mixed", say!("Mixed: {0}, but {1}.", gain, loss)),
            (Some(gain), None, _) => ("better", say!("Better: {0}.", gain)),
            (None, Some(loss), doubt) => {
                notes.extend(doubt);
                ("worse", say!("Worse: {0}.", loss))
            }
            (None, None, Some(doubt)) => ("unclear", say!("Cannot tell. {0}", doubt)),
            (None, None, None) if was.sample_ms.is_some() => {
                ("same", say!("The same on average, which is all that samples show."))
            }
            (None, None, None) => {
                ("same", say!("The same: no figure differs by more than two runs of one game can."))
            }
        };
        let both = was.statistics.percentiles_ms.iter().zip(&is.statistics.percentiles_ms);
        let percentile =
            |(share, (&before_ms, &after_ms))| Percentile { share, before_ms, after_ms };
        let percentiles = percentile_shares().zip(both).map(percentile).collect();
        Comparison { verdict: verdict.into(), text, notes, rows, percentiles }
    }
}

/// Why `after` may be worse in a way that no row can show.
fn doubt(before: &Study, after: &Study) -> Option<String> {
    let [was_paused, is_paused] = [before, after].map(|study| {
        sum(study.survey.pauses.iter().map(|pause| pause.ms)) / study.statistics.total_ms
    });
    if before.capture.is_sampled() != after.capture.is_sampled() {
        Some(say!(
            "One file has samples and the other has every frame, so their hitches cannot be compared. Log both in the same way."
        ))
    } else if before.capture.omits_swap_chain || after.capture.omits_swap_chain {
        Some(say!(
            "The game also drew to another swap chain, which was left out. Choose the stream to judge."
        ))
    } else if is_paused > was_paused * PAUSE_TOLERANCE {
        Some(say!(
            "After spends more of its time in pauses, which may be freezes. Capture a scene that never stops moving."
        ))
    } else {
        None
    }
}

fn notes(studies: [&Study; 2]) -> Vec<String> {
    let either = |holds: fn(&Study) -> bool| studies.into_iter().any(holds);
    let notes = [
        either(|study| study.capture.is_sampled()).then(|| {
            say!("Samples miss most frames, so only the rate is judged, and hitches are not.")
        }),
        either(|study| study.capture.is_of_rates() && !study.capture.is_sampled())
            .then(|| say!("A column of rates may hold averages, which hide hitches.")),
        either(|study| study.is_short() && !study.capture.is_sampled()).then(|| {
            say!("A capture this short shows only a large change. Capture a minute of play.")
        }),
        either(|study| !study.survey.stills.is_empty()).then(|| {
            say!("Where frames never reached the screen, the picture that stayed counts as one long frame.")
        }),
        either(|study| !study.survey.pauses.is_empty()).then(|| {
            say!("Pauses are not judged, because these files cannot tell a pause from a freeze.")
        }),
    ];
    notes.into_iter().flatten().collect()
}

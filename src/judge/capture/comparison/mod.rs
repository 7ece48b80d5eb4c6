//! Whether a change helped: two captures by one yardstick, with a verdict.

mod chance;
mod rows;
mod side;
mod tails;

use super::statistics::percentile_shares;
use super::study::Study;
use crate::judge::measures;
use crate::number::grouped;
use crate::record::record;
use crate::words::say;
use rows::{Figure, figures};
use side::{Side, Yardstick};
use tails::{Excess, Tail, excesses};

/// Pauses may take this many times the share of the time before they could be hiding freezes.
const PAUSE_TOLERANCE: f64 = 1.1;
/// Captures that differ in length by this factor may well be of different scenes.
const UNLIKE_LENGTHS: f64 = 1.5;
/// The time that long frames lose in a minute is worth a note if it grows by this much.
const NOTABLE_LOSS: measures::Excess = measures::Excess { factor: 1.5, ms: 100.0 };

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

/// The rows so far, with the first reason for each way.
#[derive(Default)]
struct Table {
    rows: Vec<ComparisonRow>,
    gain: Option<String>,
    loss: Option<String>,
}

impl Table {
    fn of(sides: &[Side; 2], excesses: &[Excess]) -> Table {
        let mut table = Table::default();
        for figure in figures(sides) {
            table.add_figure(figure, sides);
        }
        let ranked = table.rows.iter().rposition(|row| row.verdict.is_some());
        let unranked = table.rows.split_off(ranked.map_or(0, |last| last + 1));
        for excess in excesses {
            let verdict = Some(table.note(excess.worse == 1, excess.change()));
            let [before, after] = excess.amounts.clone().map(Some);
            let (id, name) = (excess.id().into(), excess.name());
            table.rows.push(ComparisonRow { id, name, before, after, verdict });
        }
        table.rows.extend(unranked);
        table
    }

    fn add_figure(&mut self, Figure { id, name, text, ranking }: Figure, [was, is]: &[Side; 2]) {
        let (before, after) = (text(was), text(is));
        let verdict = ranking.filter(|_| before.is_some() && after.is_some()).map(|ranking| {
            let (is_better, is_worse) = ((ranking.is_worse)(was, is), (ranking.is_worse)(is, was));
            match is_better != is_worse && before != after {
                true => self.note(is_worse, (ranking.change)(was, is)),
                false => "same".into(),
            }
        });
        self.rows.push(ComparisonRow { id: id.into(), name, before, after, verdict });
    }

    /// Returns the verdict of the row that has this reason.
    fn note(&mut self, is_worse: bool, reason: String) -> String {
        let (verdict, first) =
            if is_worse { ("worse", &mut self.loss) } else { ("better", &mut self.gain) };
        first.get_or_insert(reason);
        verdict.into()
    }

    /// What is hidden could undo any gain, but no loss.
    fn keep_only_losses(&mut self) {
        self.gain = None;
        for row in &mut self.rows {
            row.verdict.take_if(|verdict| verdict != "worse");
        }
    }
}

impl Comparison {
    pub(crate) fn of(before: &Study, after: &Study) -> Comparison {
        let yardstick = Yardstick::of([before, after]);
        let mut sides = [before, after].map(|study| Side::of(study, yardstick));
        let excesses = excesses(&sides);
        for excess in excesses.iter().filter(|excess| excess.part_ms.is_none()) {
            let side = &mut sides[excess.worse];
            match excess.tail {
                Tail::Bouts => side.has_more_bouts = true,
                Tail::SlowPlay => side.has_more_slow_play = true,
            }
        }
        let (mut table, doubt) = (Table::of(&sides, &excesses), doubt(before, after));
        if doubt.is_some() {
            table.keep_only_losses();
        }
        let mut notes = notes(&sides);
        notes.extend(unproven_loss(&sides).filter(|_| table.loss.is_none()));
        let (verdict, text) = match (table.gain, table.loss, doubt) {
            (Some(gain), Some(loss), _) => ("mixed", say!("Mixed: {0}, but {1}.", gain, loss)),
            (Some(gain), None, _) => ("better", say!("Better: {0}.", gain)),
            (None, Some(loss), doubt) => {
                notes.extend(doubt);
                ("worse", say!("Worse: {0}.", loss))
            }
            (None, None, Some(doubt)) => ("unclear", say!("Cannot tell. {0}", doubt)),
            (None, None, None) if yardstick.sample_ms.is_some() => {
                ("same", say!("The same on average, which is all that samples show."))
            }
            (None, None, None) => {
                ("same", say!("The same: no figure differs by more than two runs of one game can."))
            }
        };
        let percentiles = percentiles(&sides);
        Comparison { verdict: verdict.into(), text, notes, rows: table.rows, percentiles }
    }
}

fn percentiles([was, is]: &[Side; 2]) -> Vec<Percentile> {
    let both = was.statistics.percentiles_ms.iter().zip(&is.statistics.percentiles_ms);
    let percentile = |(share, (&before_ms, &after_ms))| Percentile { share, before_ms, after_ms };
    percentile_shares().zip(both).map(percentile).collect()
}

/// Why `after` may be worse in a way that no row can show.
fn doubt(before: &Study, after: &Study) -> Option<String> {
    let [was_paused, is_paused] = [before, after].map(Study::paused_share);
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

/// Hitches are few, so they can grow a good deal before a row may call it more than chance.
fn unproven_loss(sides: &[Side; 2]) -> Option<String> {
    let [was_ms, is_ms] = sides.each_ref().map(Side::lost_ms_a_minute);
    (sides[0].yardstick.sample_ms.is_none() && is_ms > NOTABLE_LOSS.limit(was_ms)).then(|| {
        say!(
            "Long frames lose {0} ms a minute before, and {1} after. With so few, that could be chance or a real loss. Capture for longer to tell.",
            grouped(was_ms.round()),
            grouped(is_ms.round())
        )
    })
}

fn notes(sides: &[Side; 2]) -> Vec<String> {
    let (studies, [was_ms, is_ms]) =
        (sides.each_ref().map(|side| side.study), sides.each_ref().map(Side::length_ms));
    let either = |holds: fn(&Study) -> bool| studies.into_iter().any(holds);
    let notes = [
        (was_ms.max(is_ms) > was_ms.min(is_ms) * UNLIKE_LENGTHS).then(|| {
            say!("One capture is much longer than the other. The verdict holds only if they are of the same scenes.")
        }),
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

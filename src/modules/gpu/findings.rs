//! What the way to the screen does to frames: tears, and waiting.

use crate::judge::measures::share;
use crate::judge::{
    Finding, FindingRule, Judgement, Sign, Topic, Verdict, Weight, fps, stutter_detail,
};
use crate::number::{percent, readable};
use crate::time::Span;
use crate::words::say;

/// Below this, evenness is no praise.
const LEAST_FPS: f64 = 15.0;

pub(super) const TORN: FindingRule = FindingRule {
    find: |judged| {
        Some(Verdict::warning(Sign::Uneven, say!("Tears"), torn_detail(judged)?).of("torn"))
    },
    weight: Weight::Blemish(|headline| say!("{0}, tears", headline)),
};

pub(super) const DISPLAY: Topic = Topic::of_loop("display", display_verdict);

fn torn_detail(judged: &Judgement) -> Option<String> {
    let presents = judged.recent.presents;
    let is_torn = judged.recent.pacing.last_tear.is_some_and(|at| judged.recent.is_news(at));
    (judged.recent.has_rates() && is_torn).then(|| match presents.torn * 100 < presents.shown {
        true => say!("torn frames: {0}", presents.torn),
        false => {
            say!("{0} of frames are torn", percent(share(presents.torn, presents.shown)))
        }
    })
}

/// It says nothing of the frame rate, unless that is too low to play at.
fn display_verdict(judged: &Judgement) -> Verdict {
    let Some((delay, wait)) = judged.recent.pacing.throughput.delay_and_wait() else {
        return judged.too_little();
    };
    let is_late = wait * 2 > delay && wait > judged.lane.config().pace();
    let is_too_slow = judged.has(Finding::LowRate) && judged.recent.frame_rate < LEAST_FPS;
    let figures = say!("{0}, mean delay {1}", fps(judged), readable(delay));
    let waiting = (wait >= Span::ms(1)).then(|| say!("{0} of it is waiting", readable(wait)));
    let warn = |sign, headline| Verdict::warning(sign, headline, figures.clone());
    match (torn_detail(judged), judged.has(Finding::Stutter)) {
        (Some(tears), true) => warn(Sign::Uneven, say!("Tears and stutters")).and(Some(tears)),
        (Some(tears), false) => warn(Sign::Uneven, say!("Tears")).and(Some(tears)),
        (None, true) => warn(Sign::Uneven, say!("Stutters")).and(Some(stutter_detail(judged))),
        (None, false) if is_too_slow => warn(Sign::Dropped, say!("Even, but slow")).and(waiting),
        (None, false) if is_late => warn(Sign::Slow, say!("Even, but mostly waiting")).and(waiting),
        (None, false) => Verdict::good(say!("Even, no tearing"), figures).and(waiting),
    }
}

//! What a player would call each fault. `docs/network.md` gives the rules in words.

use super::arena::RADIUS;
use super::diary::{Count, Kind, Tally};
use super::duel::Duel;
use crate::judge::{Finding, Judgement, Sign, Tone, Topic, Verdict, auto_verdict};
use crate::number::{percent, readable, rounded};
use crate::time::{Instant, Span};
use crate::words::say;

/// Our assumptions of what players bear: from a press to its picture, and for the age of the other player.
pub(super) const LATE_ANSWER: Span = Span::ms(100);
const OLD_PICTURE: Span = Span::ms(250);
/// In ticks.
const OUT_OF_STEP: f64 = 1.75;
/// A rarer fault is given as a count, and not as a share. Rarer waiting is only a warning.
const OFTEN: f64 = 0.02;
/// Long enough for both players to turn and to shoot.
const EVIDENCE: Span = Span::ms(1500);

pub(super) const RESPONSE: Topic = Topic::of_loop("response", |judged| {
    on_topic(judged, &[cut_off, waiting, rubber_banding, late_response, rough_machine], |case| {
        Some(Verdict::good(say!("Answers in time"), case.delay_detail()?))
    })
});

pub(super) const OPPONENT: Topic = Topic::of_loop("opponent", |judged| {
    let faults: &[Rule] =
        &[cut_off, waiting, out_of_step, jumps, frozen, choppy, seen_late, rough_machine];
    on_topic(judged, faults, |case| {
        Some(Verdict::good(say!("They move smoothly"), case.age_detail()?).and(case.delay_detail()))
    })
});

pub(super) const SHOTS: Topic = Topic::of_loop("shots", |judged| {
    on_topic(judged, &[cut_off, missed_shots, behind_cover], |case| {
        (case.tally.shots() > 0)
            .then(|| Verdict::good(say!("Shots count"), hits_detail(case.tally)))
    })
});

type Rule = fn(&Case) -> Option<Verdict>;

/// Among faults of one tone, the earlier is told first.
const FAULTS: &[Rule] = &[
    cut_off,
    waiting,
    dear_rollbacks,
    out_of_step,
    jumps,
    rubber_banding,
    frozen,
    choppy,
    late_response,
    seen_late,
    missed_shots,
    behind_cover,
];

/// A lane since its settings last changed.
struct Case<'a> {
    duel: &'a Duel,
    tally: &'a Tally,
    judged: &'a Judgement<'a>,
}

impl<'a> Case<'a> {
    fn of(duel: &'a Duel, judged: &'a Judgement) -> Case<'a> {
        Case { duel, tally: &duel.diary.since_change, judged }
    }

    /// The tally with the notes of a kind, if the last is still news.
    fn tally_with(&self, kind: Kind) -> Option<&Tally> {
        let tally = self.duel.diary.tally_with(kind);
        tally.filter(|tally| self.judged.recent.is_news(tally[kind].last.end))
    }

    fn news(&self, kind: Kind) -> Option<&Count> {
        Some(&self.tally_with(kind)?[kind])
    }

    fn time_since_start_of(&self, tally: &Tally) -> Span {
        self.judged.lane.time() - tally.stretch.start
    }

    /// Worst first. With no fault, it is the praise, once that is earned.
    fn verdicts(&self, faults: &[Rule], praise: Rule) -> Vec<Verdict> {
        let mut found = Vec::new();
        for verdict in faults.iter().filter_map(|rule| rule(self)) {
            found.insert(found.partition_point(|it: &Verdict| it.tone <= verdict.tone), verdict);
        }
        if found.is_empty() {
            let has_evidence =
                self.time_since_start_of(self.tally) >= EVIDENCE && self.is_under_way();
            let earned = praise(self).filter(|_| has_evidence);
            found.push(earned.unwrap_or_else(|| self.too_soon(has_evidence)));
        }
        found
    }

    fn too_soon(&self, has_evidence: bool) -> Verdict {
        let detail = if self.judged.lane.time() < self.duel.settles_at || self.duel.has_changed {
            say!("the change is taking effect")
        } else if has_evidence && self.delay_detail().is_none() {
            say!("no turn of yours to time")
        } else {
            say!("no fault seen so far")
        };
        Verdict::waiting(say!("Too soon to tell"), detail)
    }

    /// Whether the round is old enough for a packet to have come.
    fn is_under_way(&self) -> bool {
        self.duel.round.last_heard <= self.judged.lane.time()
    }

    fn delay_detail(&self) -> Option<String> {
        Some(say!("a press shows after {0}", readable(self.judged.recent.latency()?)))
    }

    fn age_detail(&self) -> Option<String> {
        Some(match self.tally.other_age()? {
            age if age < Span::ms(1) => say!("they are not drawn late"),
            age => say!("they are drawn {0} late", readable(age)),
        })
    }
}

fn hits_detail(tally: &Tally) -> String {
    say!("{0} of {1} counted", tally[Kind::Hit].times, tally.shots())
}

pub(super) fn all(duel: &Duel, judged: &Judgement) -> Vec<Verdict> {
    Case::of(duel, judged).verdicts(FAULTS, |case| {
        Some(
            Verdict::good(say!("No fault seen"), case.age_detail()?)
                .and(Some(case.delay_detail()?)),
        )
    })
}

fn on_topic(judged: &Judgement, faults: &[Rule], praise: Rule) -> Verdict {
    match judged.lane.scene().as_kind() {
        Some(duel) => Case::of(duel, judged).verdicts(faults, praise).swap_remove(0),
        None => Verdict::waiting(say!("No network"), say!("this verdict needs scene=duel")),
    }
}

fn fault(is_bad: bool, sign: Sign, headline: String, detail: String) -> Verdict {
    Verdict::new(if is_bad { Tone::Bad } else { Tone::Warning }, sign, headline, detail)
}

fn cut_off(case: &Case) -> Option<Verdict> {
    let silence = readable(Span::from_ms(case.news(Kind::Silent)?.largest));
    Some(Verdict::bad(say!("Cut off"), say!("nothing arrived for {0}", silence)).of("cut-off"))
}

const LEAST_TICKS_FOR_A_SHARE: i64 = 20;

fn waiting(case: &Case) -> Option<Verdict> {
    let tally = case.tally_with(Kind::Stalled)?;
    let (stalls, step) = (tally[Kind::Stalled].times, case.duel.rules.tick.period());
    let time = case.time_since_start_of(tally);
    let share = (step * stalls.into() / time.max(step)).min(1.0);
    // A share of the first few ticks would say nothing of the run.
    let is_often = share >= OFTEN && time >= step * LEAST_TICKS_FOR_A_SHARE;
    let detail = match is_often {
        true => say!("{0} of ticks are lost", percent(share)),
        false => say!("ticks lost: {0}", stalls),
    };
    Some(fault(is_often, Sign::Pause, say!("Waits for the other player"), detail).of("waiting"))
}

fn dear_rollbacks(case: &Case) -> Option<Verdict> {
    let cost = readable(Span::from_ms(case.news(Kind::Overran)?.largest));
    let detail = say!("{0} of a {1} budget", cost, readable(case.judged.lane.config().allowance()));
    Some(fault(true, Sign::Dropped, say!("Rollbacks miss the frame"), detail).of("dear-rollbacks"))
}

fn out_of_step(case: &Case) -> Option<Verdict> {
    let advantage = case.duel.round.peer.sync.advantage;
    let ticks = rounded(advantage.abs(), 0);
    let detail = match advantage > 0.0 {
        true => say!("you are {0} ticks ahead", ticks),
        false => say!("they are {0} ticks ahead", ticks),
    };
    (advantage.abs() >= OUT_OF_STEP)
        .then(|| fault(false, Sign::Uneven, say!("Out of step"), detail).of("out-of-step"))
}

fn jumps(case: &Case) -> Option<Verdict> {
    let detail = say!("by up to {0} px", rounded(case.news(Kind::Jumped)?.largest, 0));
    let rollback = case.news(Kind::RolledBack);
    let (headline, cause) = match rollback {
        Some(count) => {
            (say!("They teleport"), say!("rollbacks of up to {0} ticks", count.largest as u32))
        }
        None => (say!("They overshoot, then jump"), say!("each turn proves a guess wrong")),
    };
    Some(fault(false, Sign::Uneven, headline, detail).and(Some(cause)).of("teleport"))
}

fn rubber_banding(case: &Case) -> Option<Verdict> {
    let Count { times, largest, .. } = *case.news(Kind::Pulled)?;
    // Dead reckoning guesses at both players alike, and is named for that.
    let is_bad = largest > RADIUS && case.duel.rules.netcode.interpolates();
    let detail = say!("you are pulled by up to {0} px", rounded(largest.max(1.0), 0));
    let verdict = fault(is_bad, Sign::Uneven, say!("Rubber-banding"), detail);
    Some(verdict.and(Some(say!("corrections: {0}", times))).of("rubber-banding"))
}

fn frames_detail(case: &Case, kind: Kind) -> Option<String> {
    let tally = case.tally_with(kind)?;
    let (share, is_opening) = (tally.share_of_frames(kind), tally.stretch.start == Instant::START);
    if share >= OFTEN && !is_opening {
        return Some(say!("in {0} of frames", percent(share)));
    }
    let frames = case.tally.frames + if is_opening { tally.frames } else { 0 };
    Some(say!("in {0} of {1} frames", tally[kind].times, frames))
}

fn frozen(case: &Case) -> Option<Verdict> {
    let verdict =
        fault(false, Sign::Pause, say!("They freeze"), frames_detail(case, Kind::Frozen)?);
    Some(verdict.and(case.age_detail()).of("frozen"))
}

fn choppy(case: &Case) -> Option<Verdict> {
    let detail = say!("no movement {0}", frames_detail(case, Kind::Unmoved)?);
    Some(
        fault(false, Sign::Dropped, say!("Moves in jerks"), detail)
            .and(case.delay_detail())
            .of("choppy"),
    )
}

fn late_response(case: &Case) -> Option<Verdict> {
    let now = case.judged.lane.time();
    let detail = match (case.judged.recent.latency(), case.duel.diary.presses.front()) {
        (Some(delay), _) if delay > LATE_ANSWER => case.delay_detail()?,
        (None, Some((_, press))) if now - *press > LATE_ANSWER => {
            say!("no answer yet after {0}", readable(now - *press))
        }
        _ => return None,
    };
    Some(fault(false, Sign::Slow, say!("Answers late"), detail).of("late-response"))
}

fn seen_late(case: &Case) -> Option<Verdict> {
    case.tally.other_age().filter(|age| *age > OLD_PICTURE)?;
    Some(fault(false, Sign::Slow, say!("Far in the past"), case.age_detail()?).of("seen-late"))
}

/// The loop's own findings name this. It keeps a topic from praising a picture that the machine has spoilt.
fn rough_machine(case: &Case) -> Option<Verdict> {
    let is_rough =
        [Finding::LostTime, Finding::Stutter, Finding::LowRate].map(|it| case.judged.has(it));
    is_rough.contains(&true).then(|| auto_verdict(case.judged))
}

fn missed_shots(case: &Case) -> Option<Verdict> {
    let detail = hits_detail(case.tally_with(Kind::Missed)?);
    Some(fault(false, Sign::Cross, say!("Shots do not count"), detail).of("missed-shots"))
}

fn behind_cover(case: &Case) -> Option<Verdict> {
    let detail = say!("hits on you: {0}", case.news(Kind::HitInCover)?.times);
    let verdict = fault(false, Sign::Cross, say!("Shot behind cover"), detail);
    let yours = (case.tally.shots() > 0).then(|| say!("yours: {0}", hits_detail(case.tally)));
    Some(verdict.and(yours).of("behind-cover"))
}

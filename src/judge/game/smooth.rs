//! The check `smooth`: whatever travels does so evenly, on each display.

use super::recording::{Kind, Recording};
use super::reference::{Reference, WATCHED, Witness};
use super::trial::{Change, Needs, REFERENCE_HZ};
use super::unevenness::{Motion, motion};
use super::verdict::Verdict;
use crate::judge::measures::median;
use crate::judge::thresholds::stutter::CHECK_JUDDER_MS;
use crate::number::rounded;
use crate::words::say;

/// At 30 Hz, frames are too far apart to tell a curve from a jolt.
const DISPLAYS: [f64; 3] = [144.0, REFERENCE_HZ, FASTEST_HZ];
const FASTEST_HZ: f64 = 240.0;

struct Display<'a> {
    hz: f64,
    change: Change,
    run: &'a Recording,
    motions: Vec<(&'a Witness<'a>, Motion)>,
}

pub(super) fn smooth<'a>(reference: &'a Reference<'a>) -> Needs<Verdict> {
    let displays =
        DISPLAYS.into_iter().map(|hz| Display::of(reference, hz)).collect::<Needs<Vec<_>>>()?;
    let skips = || displays.iter().find(|display| display.hz == REFERENCE_HZ)?.skipped_frames();
    let others =
        || skips().or_else(|| displays.iter().find_map(|display| display.doubt(reference)));
    Ok(displays.iter().find_map(|display| display.failure(&displays)).or_else(others).unwrap_or_else(|| {
        let judders = displays.iter().flat_map(|display| &display.motions).map(|(_, motion)| match motion {
            Motion::Even { judder_ms, .. } => *judder_ms,
            _ => 0.0,
        });
        Verdict::held(say!(
            "On displays of 60, 144 and 240 Hz, what travels has at most {0} ms of judder; the limit is {1}.",
            rounded(judders.fold(0.0, f64::max), 1),
            CHECK_JUDDER_MS
        ))
    }))
}

impl<'a> Display<'a> {
    fn of(reference: &'a Reference<'a>, hz: f64) -> Needs<Display<'a>> {
        let change = if hz == REFERENCE_HZ { Change::Nothing } else { Change::Display(hz) };
        let run = reference.run(change)?;
        let of_kind =
            |kind: Kind| reference.witnesses.iter().filter(move |it| it.series.kind == kind);
        // The browser's own animations are always even, so they count only in a game that has nothing else.
        let has_own = of_kind(Kind::Position).any(|it| it.series.steps(&WATCHED).len() > 1);
        let motions = of_kind(if has_own { Kind::Position } else { Kind::Animation })
            .filter_map(|witness| Some((witness, motion(run.find(&witness.series.id)?))))
            .collect();
        Ok(Display { hz, change, run, motions })
    }

    fn fps(&self) -> f64 {
        self.run.fps(&WATCHED)
    }

    fn is_uneven(&self, witness: &Witness) -> bool {
        self.motions.iter().any(|it| it.0.series.id == witness.series.id && is_uneven(&it.1))
    }

    fn count(&self, test: fn(&Motion) -> bool) -> usize {
        self.motions.iter().filter(|(_, motion)| test(motion)).count()
    }

    fn failure(&self, displays: &[Display]) -> Option<Verdict> {
        // What moves in every frame may be uneven on purpose, or be two things that are taken for one.
        let is_most = self.count(is_uneven) >= self.count(is_even);
        let is_meant = |steps: f64| steps > self.hz * 0.9 && (self.run.is_random() || !is_most);
        let uneven = self.motions.iter().filter_map(|&(witness, motion)| match motion {
            Motion::Uneven { judder_ms, steps_a_second: steps, from_ms } if !is_meant(steps) => {
                Some((witness, [judder_ms, steps, from_ms]))
            }
            _ => None,
        });
        // A loop's steps show on two displays. On one alone, things may have been mistaken for each other or rounded
        // twice, and at 240 Hz a clock of whole milliseconds, such as that of Phaser's tweens, is too coarse.
        let is_enough = is_most && self.hz < FASTEST_HZ;
        let is_sure =
            |witness| is_enough || displays.iter().filter(|it| it.is_uneven(witness)).count() > 1;
        let (parts, figures): (Vec<_>, Vec<_>) = uneven.filter(|it| is_sure(it.0)).unzip();
        let from_ms = figures.first()?[2];
        let [judder_ms, steps] =
            [0, 1].map(|place| median(&figures.iter().map(|it| it[place]).collect::<Vec<_>>()));
        let is_whole = self.count(is_even) == 0;
        let finding = match is_whole {
            true => say!("On a {0} Hz monitor your game stutters.", self.hz),
            false => say!("On a {0} Hz monitor part of your game stutters.", self.hz),
        };
        let verdict = Verdict::failed(finding)
            .adding(say!(
                "Its judder is about {0} ms; the limit is {1}.",
                rounded(judder_ms, if judder_ms < 3.0 { 1 } else { 0 }),
                CHECK_JUDDER_MS
            ))
            .adding(self.advice(steps));
        Some(verdict.about(parts).shown_by(self.change, from_ms..from_ms + 250.0))
    }

    /// Each picture is right for its moment, but some refreshes get none.
    fn skipped_frames(&self) -> Option<Verdict> {
        let skips = |motion: &Motion| matches!(motion, Motion::Even { held_share, .. } if *held_share > 0.1);
        (self.count(skips) * 2 > self.count(is_even) && self.fps() < self.hz * 0.92).then(|| {
            Verdict::failed(say!("On a {0} Hz monitor your game stutters.", self.hz))
                .adding(say!(
                    "It skips some refreshes and not others, and draws {0} frames a second. Draw in every requestAnimationFrame. If you must cap the rate, allow a frame to come 2 ms early.",
                    rounded(self.fps(), 0)
                ))
                .about(self.motions.iter().filter(|it| skips(&it.1)).map(|it| it.0))
                .shown_by(self.change, 700.0..1300.0)
        })
    }

    fn advice(&self, steps_a_second: f64) -> String {
        let (fps, steps) = (self.fps(), rounded(steps_a_second, 0));
        if steps_a_second < fps * 0.9 {
            say!(
                "It moves about {0} times a second, and stands still in the frames between. Draw each thing between its last two positions, by the share of a step that is left over.",
                steps
            )
        } else if fps < self.hz * 0.9 {
            say!(
                "It is drawn about {0} times a second, out of step with the display. Draw in every requestAnimationFrame, not on a timer, and move by the elapsed time or interpolate between the steps.",
                steps
            )
        } else {
            say!(
                "It moves by uneven amounts. Move by exactly the time between the frames' timestamps. If it updates at a fixed rate, draw at the time left over divided by the step."
            )
        }
    }

    /// The player must be among what is even, and so must most of the rest.
    fn doubt(&self, reference: &Reference) -> Option<Verdict> {
        let having = |test: fn(&Motion) -> bool| -> Vec<&Witness> {
            self.motions.iter().filter(|it| test(&it.1)).map(|it| it.0).collect()
        };
        let is_steered = |parts: &[&Witness]| parts.iter().any(|part| part.is_steered);
        let even = having(is_even);
        let matters = |parts: &[&Witness]| {
            !is_steered(&even) && (is_steered(parts) || parts.len() > even.len())
        };
        let stepwise = having(|motion| *motion == Motion::Stepwise);
        let unclear = having(|motion| is_uneven(motion) || *motion == Motion::Unclear);
        if matters(&stepwise) {
            let advice = say!(
                "That is right for a game on a grid. If it is meant to glide, interpolate between the steps."
            );
            Some(
                Verdict::untold(say!("It moves in steps, fewer than 20 a second."))
                    .adding(advice)
                    .about(stepwise),
            )
        } else if matters(&unclear) || unclear.len() > even.len() {
            let reason = say!(
                "At {0} Hz it moves a little unevenly, but that may be meant, or come from rounding.",
                self.hz
            );
            let advice = say!(
                "If it runs on a timer or at a fixed rate, draw it in every frame, between its last two positions."
            );
            Some(Verdict::untold(reason).adding(advice).about(unclear))
        } else {
            let reason =
                say!("At {0} Hz nothing travelled one way for long enough to judge.", self.hz);
            even.is_empty().then(|| Verdict::untold(reason).adding(reference.how_to_start()))
        }
    }
}

fn is_even(motion: &Motion) -> bool {
    matches!(motion, Motion::Even { .. })
}

fn is_uneven(motion: &Motion) -> bool {
    matches!(motion, Motion::Uneven { .. })
}

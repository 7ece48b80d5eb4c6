//! A capture's findings, with the advice that helped the lanes that replay it.
//!
//! The findings are known at once. Advice needs trial runs, and a lane may run a visitor's code, which only the caller
//! can do. So a diagnosis asks for one trial at a time, and the caller hands back how each lane fared.

use super::advice::{Advice, Change, Remedy, remedies};
use super::findings::{Place, findings};
use super::lane::{Lane, LaneOutcome};
use super::study::Study;
use super::tick::Tick;
use super::walls::{SafeWalls, safe_walls};
use crate::record::record;
use crate::words::{Joined, say};
use std::collections::VecDeque;

const MOST_FRAMES_TRIED: usize = 5000;
const USUAL_TICK_HZ: f64 = 60.0;

record! {
    /// The frames from `from` up to but not including `to`.
    struct FrameRange {
        from: usize,
        to: usize,
    }
}

record! {
    struct AdvisedFinding {
        kind: String,
        /// `cpu`, `gpu`, `display` or `unknown`.
        cause: String,
        text: String,
        /// The lesson that explains it.
        lesson: Option<String>,
        /// What shows it, if anything does: a frame to aim the ball by, or some frames to replay whole.
        frame: Option<usize>,
        frames: Option<FrameRange>,
        advice: Vec<Advice>,
    }
}

record! {
    struct Diagnosed {
        findings: Vec<AdvisedFinding>,
        walls: Option<SafeWalls>,
    }
}

record! {
    /// A run of the lanes on some frames, as they are or after a change.
    struct AdviceTrial {
        /// The pair that gives a scenario those frames.
        frames: String,
        change: Option<Change>,
    }
}

/// What a trial is run to learn.
enum Purpose {
    /// How the lanes fare as they are. The remedies that follow are compared with it.
    Baseline,
    Remedy {
        finding: usize,
        remedy: Remedy,
    },
    Walls {
        frame: usize,
    },
}

pub(crate) struct Diagnosis {
    lanes: Vec<Lane>,
    /// The trials that are still to be run, each with its frames.
    trials: VecDeque<(String, Purpose)>,
    baseline: Vec<LaneOutcome>,
    result: Diagnosed,
}

impl Diagnosis {
    /// `to_wall_ms` is the ball's way to the wall, where the replay has one. Then a trial of one frame is aimed so that
    /// they meet at it, and the walls are judged too. `is_chosen` says that the visitor gave the lanes' loops or tick.
    pub(crate) fn of(
        study: &Study,
        lanes: Vec<Lane>,
        is_chosen: bool,
        may_add_lane: bool,
        to_wall_ms: Option<f64>,
    ) -> Diagnosis {
        let frames_at = |place: &Place| match (place, to_wall_ms) {
            (Place::Frame(frame), Some(ms)) => study.replay_aimed_at(*frame, ms).pair,
            (Place::Frame(frame), None) => study.replay_leading_to(*frame).pair,
            (Place::Frames(frames), _) => study.replay_of(frames.clone(), MOST_FRAMES_TRIED).pair,
        };
        let (tick, usual_ms) = (tick_of(&lanes, is_chosen), study.survey.usual_ms());
        let (mut told, mut trials) = (Vec::new(), VecDeque::new());
        for (index, finding) in findings(study, tick).iter().enumerate() {
            let place = finding.place();
            let remedies = remedies(finding, usual_ms, &lanes, may_add_lane);
            if let Some(frames) = place.as_ref().filter(|_| !remedies.is_empty()).map(frames_at) {
                trials.push_back((frames.clone(), Purpose::Baseline));
                for remedy in remedies {
                    trials.push_back((frames.clone(), Purpose::Remedy { finding: index, remedy }));
                }
            }
            let (frame, frames) = match place {
                Some(Place::Frame(frame)) => (Some(frame), None),
                Some(Place::Frames(frames)) => {
                    (None, Some(FrameRange { from: frames.start, to: frames.end }))
                }
                None => (None, None),
            };
            let (kind, lesson) = finding.kind_and_lesson();
            told.push(AdvisedFinding {
                kind: kind.into(),
                cause: finding.cause(study).name().into(),
                text: finding.text(study, tick),
                lesson: lesson.map(String::from),
                frame,
                frames,
                advice: Vec::new(),
            });
        }
        if to_wall_ms.is_some() && !study.capture.is_sampled() {
            // Every loop's longest step comes at the longest frame.
            let frame = study.statistics.worst_frame();
            trials.push_back((frames_at(&Place::Frame(frame)), Purpose::Walls { frame }));
        }
        Diagnosis {
            lanes,
            trials,
            baseline: Vec::new(),
            result: Diagnosed { findings: told, walls: None },
        }
    }

    /// The trial that is waited for, or `None` once all have been run.
    pub(crate) fn next_trial(&self) -> Option<AdviceTrial> {
        let (frames, purpose) = self.trials.front()?;
        let change = match purpose {
            Purpose::Remedy { remedy, .. } => Some(remedy.change()),
            Purpose::Baseline | Purpose::Walls { .. } => None,
        };
        Some(AdviceTrial { frames: frames.clone(), change })
    }

    /// Takes how each lane fared in the trial that was waited for.
    pub(crate) fn record(&mut self, outcomes: Vec<LaneOutcome>) {
        let Some((_, purpose)) = self.trials.pop_front() else { return };
        match purpose {
            Purpose::Baseline => self.baseline = outcomes,
            Purpose::Remedy { finding, remedy } => {
                let finding = &mut self.result.findings[finding];
                let Some(mut advice) = remedy.advice(&self.lanes, &self.baseline, &outcomes) else {
                    return;
                };
                if finding.frame.is_some() {
                    advice.effect = [advice.effect, say!("That is around the worst hitch alone.")]
                        .iter()
                        .joined(" ");
                }
                finding.advice.push(advice);
            }
            Purpose::Walls { frame } => {
                self.result.walls = safe_walls(frame, &self.lanes, &outcomes)
            }
        }
    }

    /// Every finding, with the advice of the trials so far.
    pub(crate) fn result(&self) -> &Diagnosed {
        &self.result
    }
}

/// The tick rate of the first lane that reads one.
fn tick_of(lanes: &[Lane], is_chosen: bool) -> Tick {
    let ticking = lanes.iter().find(|lane| lane.reads("tick"));
    let hz = ticking.or(lanes.first()).and_then(|lane| lane.amount("tick"));
    Tick { hz: hz.unwrap_or(USUAL_TICK_HZ), is_chosen: is_chosen && ticking.is_some() }
}

//! One run of a visitor's loop on one test machine, and what it shows of the loop. Times are in milliseconds.

use super::machine::TestMachine;
use crate::judge::measures::{Sample, between, game_speed, motion_errors, peak, rate_during, rms};
use crate::sim::{CallKind, Caller, LaneView};
use std::ops::Range;

pub(super) struct Trial {
    pub machine: TestMachine,
    /// When each update began, and its step.
    pub steps: Vec<Sample>,
    /// When each render began, whether or not it was shown.
    pub renders: Vec<Sample>,
    /// When each picture was shown, and the game time that it drew.
    pub pictures: Vec<Sample>,
    /// The code had nothing scheduled before the run's end.
    pub has_stopped: bool,
    /// An event of the keyboard, the mouse or the like that the code listens for. None ever comes.
    pub awaited_input: Option<String>,
    /// Of the updates and the renders, how many a timer's callback made.
    timer_updates: usize,
    timer_renders: usize,
    /// When each animation frame that called `lab` began.
    frame_starts: Vec<f64>,
    /// When each render that was given an alpha began, and that alpha.
    pub alphas: Vec<(f64, f64)>,
}

impl Trial {
    /// `lane` has run to the end of the machine's scenario, and has kept every frame.
    pub(super) fn of(
        machine: TestMachine,
        lane: &LaneView,
        awaited_input: Option<String>,
    ) -> Trial {
        let shown = lane.scanouts().iter();
        let mut trial = Trial {
            machine,
            steps: Vec::new(),
            renders: Vec::new(),
            pictures: shown
                .map(|scanout| Sample { at: scanout.at.as_ms(), ms: scanout.image.drawn.as_ms() })
                .collect(),
            has_stopped: lane.ending().is_some(),
            awaited_input,
            timer_updates: 0,
            timer_renders: 0,
            frame_starts: Vec::new(),
            alphas: Vec::new(),
        };
        let mut is_in_timer = false;
        // The code runs ahead of the lane, so its call log goes on past the end.
        for call in lane.call_log().calls().take_while(|call| call.at.as_ms() < machine.end_ms()) {
            let at = call.at.as_ms();
            match call.kind {
                CallKind::Input(caller) | CallKind::Restart(caller, _) => {
                    is_in_timer = caller == Caller::Timer;
                    trial.frame_starts.extend((caller == Caller::AnimationFrame).then_some(at));
                }
                CallKind::Update(step) => {
                    trial.steps.push(Sample { at, ms: step.as_ms() });
                    trial.timer_updates += usize::from(is_in_timer);
                }
                CallKind::Render(alpha) => {
                    trial.renders.push(Sample { at, ms: 0.0 });
                    trial.timer_renders += usize::from(is_in_timer);
                    trial.alphas.extend(alpha.map(|alpha| (at, alpha)));
                }
                _ => {}
            }
        }
        trial
    }

    /// The steps in which game time passed. The first may come after loading or a countdown.
    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = Sample> {
        self.steps.iter().copied().filter(|step| step.ms != 0.0)
    }

    /// The mean time from one update to the next.
    pub(super) fn update_interval_ms(&self) -> f64 {
        let times = self.machine.settled();
        (times.end - times.start) / self.settled_steps().len() as f64
    }

    /// By then a figure's charts have filled, so a fault that is always there is shown then.
    pub(super) fn charts_full_ms(&self) -> f64 {
        self.machine.settled().start + 1000.0
    }

    /// The sample that is furthest from zero. If all are zero, the start of what is judged stands for them.
    pub(super) fn worst_of(&self, samples: impl IntoIterator<Item = Sample>) -> Sample {
        peak(samples).unwrap_or(Sample { at: self.machine.settled().start, ms: 0.0 })
    }

    pub(super) fn settled_steps(&self) -> &[Sample] {
        between(&self.steps, self.machine.settled())
    }

    pub(super) fn settled_pictures(&self) -> &[Sample] {
        between(&self.pictures, self.machine.settled())
    }

    /// Game time over real time.
    pub(super) fn speed(&self) -> f64 {
        game_speed(&self.steps, self.machine.settled())
    }

    pub(super) fn judder_ms(&self) -> f64 {
        rms(motion_errors(self.settled_pictures()).map(|error| error.ms))
    }

    /// Renders a second.
    pub(super) fn render_rate(&self, times: Range<f64>) -> f64 {
        rate_during(&self.renders, times)
    }

    /// Each whole second that is judged.
    pub(super) fn seconds(&self) -> impl Iterator<Item = Range<f64>> {
        let Range { start, end } = self.machine.settled();
        let starts = (0..).map(move |second| start + f64::from(second) * 1000.0);
        starts.map(|start| start..start + 1000.0).take_while(move |second| second.end <= end)
    }

    /// Whether animation frames alone cannot explain so many renders.
    pub(super) fn draws_twice_a_refresh(&self) -> bool {
        !self.renders_on_timer()
            && self.render_rate(self.machine.settled()) >= self.machine.refresh_hz * 1.5
    }

    /// Whether many refreshes got their callbacks late. On a quick machine, they were asked for late.
    pub(super) fn starts_frames_late(&self) -> bool {
        let period = 1000.0 / self.machine.refresh_hz;
        let refresh_of = |at: f64| (at / period + 1e-3).floor();
        let firsts =
            self.frame_starts.chunk_by(|a, b| refresh_of(*a) == refresh_of(*b)).map(|same| same[0]);
        let lateness: Vec<f64> = firsts.map(|at| at - refresh_of(at) * period).collect();
        lateness.iter().filter(|ms| **ms > 0.1).count() * 4 > lateness.len()
    }

    pub(super) fn updates_on_timer(&self) -> bool {
        self.timer_updates * 2 > self.steps.len()
    }

    pub(super) fn renders_on_timer(&self) -> bool {
        self.timer_renders * 2 > self.renders.len()
    }
}

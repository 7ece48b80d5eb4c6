//! A capture's findings in words. People count frames from 1.

use super::cause::Cause;
use super::cuts::ALIKE;
use super::findings::{Finding, START_UP_MS, worst_dip};
use super::generated::Bursts;
use super::hitches::{LONGEST_HITCH, PAUSE_MS};
use super::late::Late;
use super::phrases::{rate, seconds};
use super::slowdown::{Shape, Slowdown, count_falls, extremes_ms};
use super::stills::held_ms;
use super::stretch::Stretch;
use super::study::Study;
use super::tick::{Beat, Tick};
use super::uneven::{Pattern, Unevenness};
use crate::judge::measures::sum;
use crate::judge::thresholds::too_slow::CAPTURE_FALL;
use crate::number::{grouped, to_fixed};
use crate::words::{Joined, say};

/// What runs fast may be a menu if it is under this share of the capture.
const MENU_SHARE: f64 = 0.25;

fn sentences(all: impl IntoIterator<Item = Option<String>>) -> String {
    all.into_iter().flatten().joined(" ")
}

impl Finding<'_> {
    /// Its name for programs, and the lesson that explains it.
    pub(super) fn kind_and_lesson(&self) -> (&'static str, Option<&'static str>) {
        match self {
            Finding::Generated { .. } => ("generated", None),
            Finding::Undisplayed { .. } => ("undisplayed", None),
            Finding::LatePictures { .. } => ("late-pictures", None),
            Finding::Partial => ("partial", None),
            Finding::Slowdown(_) => ("slowdown", Some("catch-up")),
            Finding::Hitches { .. } => ("hitches", Some("tunnelling")),
            Finding::Overload { .. } => ("overload", Some("catch-up")),
            Finding::Dips { .. } => ("dips", Some("catch-up")),
            Finding::Uneven(_) => ("uneven", Some("steady-30")),
            Finding::Capped(_) => ("capped", Some("steady-30")),
            Finding::Beat(_) => ("beat", Some("beat")),
            Finding::Pauses { .. } => ("pauses", None),
            Finding::Samples | Finding::Rates => ("samples", None),
            Finding::Short => ("short", None),
            Finding::Clean => ("clean", None),
        }
    }

    pub(super) fn text(&self, study: &Study, tick: Tick) -> String {
        sentences([Some(self.what(study, tick)), self.why(study), self.menu(study)])
    }

    /// A menu or a loading screen runs far faster than play, and no file says which its frames are of.
    fn menu(&self, study: &Study) -> Option<String> {
        let all = &study.survey.stretches;
        let (fast_ms, slow_ms, beside) = match self {
            Finding::Slowdown(fall @ Slowdown { shape: Shape::Sudden, .. }) => {
                let before = all.partition_point(|it| it.frames.start < fall.frames().start);
                (fall.fast_ms, fall.slow_ms, &all[..before])
            }
            Finding::Dips { slow_start: Some(start), .. } => {
                (start.fast_ms, start.slow_ms, &all[..])
            }
            _ => return None,
        };
        // Without a menu's frames, nothing that is much faster may be left.
        let faster = || beside.iter().filter(|it| CAPTURE_FALL.limit(it.pace_ms) < slow_ms);
        let ms = sum(faster().map(|it| it.ms));
        let is_one_pace = faster().all(|it| it.pace_ms < fast_ms * ALIKE);
        (is_one_pace && ms > 0.0 && ms < study.statistics.total_ms * MENU_SHARE).then(|| {
            say!(
                "If the {0} s at {1} fps were a menu or a loading screen, that change is no fault. Capture play alone to be sure.",
                seconds(ms),
                rate(fast_ms)
            )
        })
    }

    /// The cause of the worst hitch, if it is not that of them all.
    fn worst_cause(&self, study: &Study) -> Option<Cause> {
        let Finding::Hitches { worst, .. } = self else { return None };
        Some(study.evidence().of_late([*worst].into_iter())).filter(|own| *own != self.cause(study))
    }

    fn what(&self, study: &Study, tick: Tick) -> String {
        let (Study { survey, statistics, .. }, frames) = (study, study.frame_ms().len() as f64);
        let length = seconds(statistics.total_ms);
        let [fastest_ms, slowest_ms] = extremes_ms(&survey.stretches);
        match *self {
            Finding::Generated { game_fps, screen_fps, ms } => say!(
                "Frame generation: for {0} s of {1} s, presents come in bursts that reach the screen evenly. The game runs at {2} fps, and the screen shows {3}. The figures here count each burst as one frame.",
                seconds(ms),
                length,
                to_fixed(game_fps, 0),
                to_fixed(screen_fps, 0)
            ),
            Finding::Undisplayed { longest } => say!(
                "Frames that never reached the screen held the picture still for {0} s of {1} s. The longest time is {2} s, from frame {3}. The rates here count those frames too. Check whether the window was hidden or covered.",
                seconds(sum(survey.stills.iter().map(|still| held_ms(
                    still,
                    study.frame_ms(),
                    &survey.pace
                )))),
                length,
                seconds(held_ms(longest, study.frame_ms(), &survey.pace)),
                longest.frames.start + 1
            ),
            Finding::LatePictures { longest } => say!(
                "The screen is less even than the game's frames: {0} of {1} pictures stayed much longer than any frame near them took. The longest stayed {2} ms, at frame {3}, among frames of at most {4} ms. Look at the GPU's work, the compositor, and whether the rate suits the display's.",
                grouped(survey.late_pictures.len() as f64),
                grouped(frames),
                to_fixed(longest.ms, 1),
                longest.frames.end,
                to_fixed(longest.usual_ms, 1)
            ),
            Finding::Partial => say!(
                "Nothing stands out in these frames, but the game also drew to another swap chain, which was left out. Choose each stream in turn."
            ),
            Finding::Slowdown(ref slowdown) => {
                let falls = count_falls(&survey.stretches);
                let others = (falls > 1).then(|| say!("There are {0} such falls in all.", falls));
                sentences([Some(fall(slowdown, study)), others])
            }
            Finding::Hitches { worst, every_ms, may_be_start_up, worst_after_start_up, .. } => {
                sentences([
                    Some(say!("Isolated hitches: {0}.", grouped(survey.hitches.len() as f64))),
                    Some(worst_hitch(worst)),
                    self.worst_cause(study).and_then(worst_hitchs_cause),
                    every_ms.map(on_a_timer),
                    may_be_start_up.then(start_up),
                    worst_after_start_up.filter(|_| may_be_start_up).map(later_hitch),
                ])
            }
            Finding::Overload { total_ms, mean_ms, .. } => say!(
                "Sustained overload: for {0} s of {1} s, frames took about {2} ms against a step of {3} ms. A fixed rate would run slow there, and a catch-up loop would need extra updates.",
                seconds(total_ms),
                length,
                to_fixed(mean_ms, 1),
                to_fixed(tick.step_ms(), 1)
            ),
            Finding::Dips { ref slow_start, ref dips } => sentences([
                worst_dip(dips).map(|worst| dip(worst, dips.len())),
                dips.last()
                    .filter(|last| last.frames.end == study.frame_ms().len())
                    .map(|_| say!("The capture ends during a dip, so the rate may stay down.")),
                slow_start.as_ref().map(slow_beginning),
            ]),
            Finding::Uneven(Unevenness { pattern, every_ms, .. }) => sentences([
                Some(say!(
                    "Uneven frames: {0} of {1} are much longer than the frames around them, and the mean is {2} fps.",
                    grouped(survey.uneven.len() as f64),
                    grouped(frames),
                    rate(survey.pace.mean_ms(survey.pace.all_frames()))
                )),
                Some(unevenness(pattern, study)),
                every_ms.map(on_a_timer),
            ]),
            Finding::Capped(stretch) => cap(stretch, tick, study),
            Finding::Beat(ref found) => beat(found, tick),
            Finding::Pauses { longest } => say!(
                "Pauses of over {0} ms: {1}. The longest is {2} s, at frame {3}. Nothing is drawn while nothing changes, so they are not counted as hitches. If the picture should have been moving, they are freezes: this file cannot tell.",
                PAUSE_MS,
                grouped(survey.pauses.len() as f64),
                seconds(longest.ms),
                longest.frames.end
            ),
            Finding::Samples => say!(
                "These are {0} samples, not every frame. The game averages {1} fps, and the slowest sample is {2} ms. What happened between them is unknown, so hitches and beats can be neither found nor ruled out. Log every frame for a diagnosis.",
                grouped(frames),
                rate(study.mean_frame_ms()),
                to_fixed(statistics.longest_ms, 1)
            ),
            Finding::Rates => say!(
                "Nothing stands out, but a column of rates may hold averages, which hide hitches. Log frame times to be sure."
            ),
            Finding::Short => say!(
                "Nothing stands out, but {0} s is too short to tell. Capture a minute of play.",
                length
            ),
            Finding::Clean if slowest_ms > fastest_ms * ALIKE => say!(
                "No hitch and no dip in these {0} s. The rate moves between {1} and {2} fps, in changes of frame time that are too small to count as a fault.",
                length,
                rate(slowest_ms),
                rate(fastest_ms)
            ),
            Finding::Clean => say!(
                "A clean bill for these {0} s: no hitch, no dip and no slowdown. Uneven frames: {1} of {2}.",
                length,
                survey.uneven.len(),
                grouped(frames)
            ),
        }
    }

    /// The cause of a fault, or that the file cannot tell it.
    fn why(&self, study: &Study) -> Option<String> {
        let is_brief = match self {
            Finding::Hitches { .. }
            | Finding::Uneven(_)
            | Finding::Dips { slow_start: None, .. } => true,
            Finding::Slowdown(_) | Finding::Overload { .. } | Finding::Dips { .. } => false,
            _ => return None,
        };
        let (timings, cause) = (&study.capture.timings, self.cause(study));
        let is_guess = study.is_inferred(cause);
        let is_split = self.worst_cause(study).is_some();
        Some(match (cause, is_brief) {
            (Cause::Gpu, true) if is_split => {
                say!("Over all the hitches, most of the lost time went to the GPU.")
            }
            (Cause::Cpu, true) if is_split => {
                say!("Over all the hitches, most of the lost time went to the CPU.")
            }
            (Cause::Unknown, true) if is_split => {
                say!("No one part explains most of the time that all the hitches lost.")
            }
            (Cause::Gpu, true) => say!("Most of the lost time went to the GPU."),
            (Cause::Cpu, true) => say!("Most of the lost time went to the CPU."),
            (Cause::Gpu, false) if is_guess => say!("The GPU probably sets the pace there."),
            (Cause::Gpu, false) => say!("The GPU sets the pace there."),
            (Cause::Cpu, false) if is_guess => say!("The CPU probably sets the pace there."),
            (Cause::Cpu, false) => {
                say!("The CPU sets the pace there, unless the game holds its own rate down.")
            }
            (Cause::Display, _) => say!("Vsync sets the pace there."),
            (Cause::Unknown, _)
                if timings.gpu_busy_ms.is_recorded() && timings.cpu_busy_ms.is_recorded() =>
            {
                say!("Neither the CPU's work nor the GPU's explains most of it.")
            }
            (Cause::Unknown, _) if study.capture.has_unread_timings() => {
                say!(
                    "Unreal's thread and GPU times are not read. For the cause, look at them in these frames."
                )
            }
            (Cause::Unknown, _) => say!("This file cannot tell the cause."),
        })
    }
}

fn fall(slowdown: &Slowdown, study: &Study) -> String {
    let (from, to) = (rate(slowdown.fast_ms), rate(slowdown.slow_ms));
    let (start, length) = (seconds(slowdown.stretches[0].start_ms), seconds(slowdown.ms()));
    match (slowdown.shape, slowdown.frames().end == study.frame_ms().len()) {
        (Shape::Stages, _) => say!(
            "A slowdown: the rate falls by stages, from {0} fps until {1} s to {2} fps at {3} s.",
            from,
            start,
            to,
            seconds(slowdown.stretches[slowdown.stretches.len() - 1].start_ms)
        ),
        (Shape::Sudden, true) => say!(
            "A slowdown: after {0} s the rate falls from {1} to {2} fps, and stays down for the last {3} s.",
            start,
            from,
            to,
            length
        ),
        (Shape::Sudden, false) => say!(
            "A slowdown: after {0} s the rate falls from {1} to {2} fps, and stays down for {3} s.",
            start,
            from,
            to,
            length
        ),
        (Shape::Slide, lasts) => {
            let frames = slowdown.sliding_frames(&study.survey.pace);
            let slide = say!(
                "A slowdown: the rate slides from {0} to {1} fps over {2} s, starting at frame {3}.",
                from,
                to,
                seconds(study.ms_of(frames.clone())),
                frames.start + 1
            );
            let advice =
                say!("Look for something that builds up, such as objects, memory or heat.");
            sentences([Some(slide), lasts.then_some(advice)])
        }
    }
}

fn slow_beginning(start: &Slowdown) -> String {
    say!(
        "A slow start: the game opens at {0} fps, and reaches {1} only after {2} s or more.",
        rate(start.slow_ms),
        rate(start.fast_ms),
        seconds(start.ms())
    )
}

fn dip(worst: &Late, count: usize) -> String {
    say!(
        "Dips: {0}. In the worst, the rate falls from {1} to {2} fps for {3} s, starting at frame {4}. Look at what the game was doing there: no loop can draw frames that it has no time for.",
        count,
        rate(worst.usual_ms),
        rate(worst.mean_ms()),
        seconds(worst.ms),
        worst.frames.start + 1
    )
}

fn worst_hitch(Late { frames, ms, usual_ms }: &Late) -> String {
    let (together, usual) = (to_fixed(*ms, 1), to_fixed(*usual_ms, 1));
    match frames.len() {
        1 => say!(
            "The worst is frame {0}, which took {1} ms among frames of {2} ms.",
            frames.end,
            together,
            usual
        ),
        count if count > LONGEST_HITCH && *ms >= 1000.0 => say!(
            "The worst is a freeze: frames {0} to {1} took {2} s together, among frames of {3} ms.",
            frames.start + 1,
            frames.end,
            seconds(*ms),
            usual
        ),
        _ => say!(
            "The worst spans frames {0} to {1}, which took {2} ms together, among frames of {3} ms.",
            frames.start + 1,
            frames.end,
            together,
            usual
        ),
    }
}

fn worst_hitchs_cause(cause: Cause) -> Option<String> {
    match cause {
        Cause::Gpu => Some(say!("That one's time went to the GPU.")),
        Cause::Cpu => Some(say!("That one's time went to the CPU.")),
        Cause::Display | Cause::Unknown => None,
    }
}

fn on_a_timer(every_ms: f64) -> String {
    say!(
        "They come about every {0} s, which points to work on a timer, such as saving, collecting garbage or redrawing a map.",
        seconds(every_ms)
    )
}

fn start_up() -> String {
    say!("It comes in the first {0} s, so it may be start-up and not play.", seconds(START_UP_MS))
}

fn later_hitch(Late { frames, ms, .. }: &Late) -> String {
    say!("The worst after that is {0} ms, at frame {1}.", to_fixed(*ms, 1), frames.start + 1)
}

fn unevenness(pattern: &Pattern, study: &Study) -> String {
    let has_display_times = study.capture.timings.display_interval_ms.is_recorded();
    match (study.bursts, pattern) {
        (Bursts::Unexplained, _) if has_display_times => say!(
            "Presents come in bursts, as under frame generation, and do not all reach the screen evenly. This file cannot tell the game's own rate."
        ),
        (Bursts::Unexplained, _) => say!(
            "Frames come in bursts, as under frame generation. This file cannot tell the game's own rate, or whether the screen shows them evenly."
        ),
        (_, Pattern::Alternating) => {
            say!(
                "Short and long frames alternate, so the mean rate looks better than the game does."
            )
        }
        (_, Pattern::MissedRefreshes) => say!(
            "Most last twice as long, as when a frame misses a refresh. A steady lower rate can look smoother."
        ),
        (_, Pattern::Irregular) => say!("That shows as stutter, even at a high mean rate."),
    }
}

fn beat(&Beat { stretch, every_ms, .. }: &Beat, tick: Tick) -> String {
    let (fps, hz) = (to_fixed(stretch.cadence.fps, 2), to_fixed(tick.hz, 2));
    let every = match every_ms < 1000.0 {
        true => to_fixed(every_ms, 0) + " ms",
        false => seconds(every_ms) + " s",
    };
    // Where an update usually lasts for several frames, a frame without one is nothing odd.
    match (stretch.cadence.fps / tick.hz).round() > 1.0 {
        true => say!(
            "A beat: steady frames at {0} a second do not line up with {1} ticks a second, so about every {2} an update stays on the screen for one frame more or fewer than the rest, even where none is late.",
            fps,
            hz,
            every
        ),
        false => say!(
            "A beat: steady frames at {0} a second do not line up with {1} ticks a second, so about every {2} a frame gets one update more or fewer than the rest, even where none is late.",
            fps,
            hz,
            every
        ),
    }
}

fn cap(stretch: &Stretch, tick: Tick, study: &Study) -> String {
    let (fps, total_ms) = (stretch.cadence.fps, study.statistics.total_ms);
    let held = say!(
        "Held at {0} fps, as a cap or vsync would hold it. If that is meant, it is no fault: at {1} ticks a second, a catch-up loop runs {2} updates a frame.",
        to_fixed(fps, 1),
        to_fixed(tick.hz, 2),
        to_fixed(tick.hz / fps, 2)
    );
    let part = (study.survey.stretches.len() > 1)
        .then(|| say!("That is for {0} s of {1} s.", seconds(stretch.ms), seconds(total_ms)));
    let may_miss = stretch.bottleneck != Cause::Display
        && stretch.load.sync_interval != Some(0.0)
        && stretch.load.gpu_ms.is_none();
    let doubt = may_miss.then(|| say!("A game that is just too slow for vsync looks the same, and this file cannot tell which it is."));
    sentences([Some(held), part, doubt])
}

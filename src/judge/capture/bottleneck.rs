//! What holds the slowest stretch back, in words, and a simulated machine like it.

use super::cause::Cause;
use super::load::{BUSY, Load};
use super::refresh::display_above;
use super::screen::share_despite_drops;
use super::stretch::Stretch;
use super::study::Study;
use crate::capture::Presenting;
use crate::judge::measures::{Distribution, fps};
use crate::number::{percent, to_fixed, within};
use crate::record::record;
use crate::words::{Joined, say};

const ASSUMED_HZ: f64 = 60.0;
/// Frames whose mean is this many times what vsync allows do not all keep to it.
const MISSING_SOME: f64 = 1.01;
/// A delay is given as a range if it differs by this factor.
const WIDE_DELAY: f64 = 1.5;

record! {
    struct Bottleneck {
        kind: String,
        text: String,
        lesson: String,
        /// A machine like the captured one in the first lane, and in the second the same one starting its frames late.
        scenario: Option<String>,
    }
}

impl Study {
    /// `None` if the file does not say how its frames were made, or has only samples of them.
    pub(crate) fn bottleneck(&self) -> Option<Bottleneck> {
        let (timings, stretch) = (&self.capture.timings, self.survey.slowest());
        let Stretch { frames, bottleneck, load, .. } = stretch;
        if self.capture.is_sampled() {
            return None;
        }
        let unsaid = Presenting::default();
        let presenting =
            self.capture.presenting.as_ref().or((!self.is_guessing()).then_some(&unsaid))?;
        let lesson = match bottleneck {
            Cause::Gpu => "gpu-bound",
            Cause::Cpu => "render-thread",
            Cause::Display => "vsync-lag",
            Cause::Unknown => "tearing",
        };
        let sentences = [
            (self.survey.stretches.len() > 1)
                .then(|| say!("The slowest stretch is frames {0} to {1}.", frames.start + 1, frames.end)),
            Some(self.verdict(stretch)),
            self.delay(stretch),
            share_despite_drops(&self.capture)
                .map(|share| say!("Of all the frames, {0} reach the screen.", percent(share))),
            (!presenting.mode.is_empty()).then(|| say!("Present mode: {0}.", presenting.mode)),
            load.sync_interval.map(|n| if n > 0.0 { say!("Vsync is on.") } else { say!("Vsync is off.") }),
            (!timings.presents.is_recorded()).then(|| {
                say!("No frame is marked as generated, so if frame generation was on, the game's own rate is lower.")
            }),
        ];
        Some(Bottleneck {
            kind: bottleneck.name().into(),
            text: sentences.into_iter().flatten().joined(" "),
            lesson: lesson.into(),
            scenario: likeness(stretch, presenting, self.refresh_hz())
                .filter(|_| timings.gpu_busy_ms.is_recorded()),
        })
    }

    /// A mean of two levels would be a delay that no frame had.
    fn delay(&self, Stretch { frames, .. }: &Stretch) -> Option<String> {
        let (pace, delays) = (&self.survey.pace, &self.capture.timings.display_latency_ms);
        let mean_ms = delays.mean(pace.calm(frames.clone()))?;
        let blocks = pace.blocks(frames.clone()).into_iter();
        let levels = Distribution::of(blocks.filter_map(|it| delays.mean(pace.calm(it))).collect());
        let [low_ms, high_ms] = [0.1, 0.9].map(|share| levels.percentile(share));
        Some(match high_ms > low_ms * WIDE_DELAY {
            true => say!(
                "The time from a frame's start to the display moves between {0} and {1} ms.",
                to_fixed(low_ms, 1),
                to_fixed(high_ms, 1)
            ),
            false => {
                say!("A frame reaches the display {0} ms after it starts.", to_fixed(mean_ms, 1))
            }
        })
    }

    fn verdict(&self, stretch @ Stretch { load, .. }: &Stretch) -> String {
        let printed = |ms: Option<f64>| to_fixed(ms.unwrap_or_default(), 1);
        let (frame, lateness) = (to_fixed(load.frame_ms, 1), printed(load.until_rendered_ms));
        let (gpu, cpu) = (printed(load.gpu_ms), printed(load.cpu_ms));
        let percent = to_fixed(load.gpu_ms.unwrap_or_default() / load.frame_ms * 100.0, 0);
        let (is_guess, is_timed) =
            (self.is_guessing(), self.capture.timings.gpu_busy_ms.is_recorded());
        let allowed_ms =
            load.vsync().zip(self.refresh_hz()).map(|(refreshes, hz)| refreshes * 1000.0 / hz);
        let is_rounded_up = allowed_ms.is_some();
        match stretch.bottleneck {
            Cause::Display if allowed_ms.is_some_and(|ms| load.frame_ms > ms * MISSING_SOME) => {
                say!(
                    "Mostly waiting for the display: vsync allows a frame every {0} ms, and the frames that take longer make the mean {1} ms.",
                    printed(allowed_ms),
                    frame
                )
            }
            Cause::Display => {
                say!("Waiting for the display: vsync sets the pace of {0} ms a frame.", frame)
            }
            Cause::Gpu if is_guess => say!(
                "Probably GPU-bound: the GPU finishes a frame {0} ms after it is handed over, and one comes every {1} ms.",
                lateness,
                frame
            ),
            Cause::Gpu if is_rounded_up && !load.is_gpu_busy() => say!(
                "GPU-bound: the GPU works for {0} ms on a mean frame and misses refreshes, so vsync makes that {1} ms.",
                gpu,
                frame
            ),
            Cause::Gpu if is_timed => {
                say!("GPU-bound: the GPU works for {0} ms of each {1} ms frame.", gpu, frame)
            }
            Cause::Gpu => {
                say!("GPU-bound: the GPU's load is {0}%, with frames of {1} ms.", percent, frame)
            }
            Cause::Cpu if is_guess => say!(
                "Probably CPU-bound, or capped: the GPU finishes a frame {0} ms after it is handed over, and one comes only every {1} ms.",
                lateness,
                frame
            ),
            Cause::Cpu if is_rounded_up && !load.is_cpu_busy() => say!(
                "CPU-bound: the CPU works for {0} ms on a mean frame and misses refreshes, so vsync makes that {1} ms.",
                cpu,
                frame
            ),
            Cause::Cpu if is_timed => say!(
                "CPU-bound, unless the game holds its own rate down: the CPU takes {0} ms of each {1} ms frame, and the GPU only {2}.",
                cpu,
                frame,
                gpu
            ),
            Cause::Cpu => say!(
                "Probably CPU-bound, or capped: the GPU's load is only {0}%, with frames of {1} ms.",
                percent,
                frame
            ),
            Cause::Unknown if stretch.cadence.is_cap() => say!(
                "Probably capped: frames keep very exactly to {0} a second.",
                to_fixed(stretch.cadence.fps, 1)
            ),
            Cause::Unknown if stretch.cadence.is_near_cap && !is_timed && !is_guess => say!(
                "Probably capped: frames keep close to {0} a second, and the GPU's load is only {1}%.",
                to_fixed(stretch.cadence.fps, 1),
                percent
            ),
            Cause::Unknown if is_guess => say!(
                "This file does not say how busy the GPU was, so it cannot tell GPU-bound from CPU-bound. PresentMon 2 records that."
            ),
            Cause::Unknown if load.cpu_ms.is_none() => say!(
                "The GPU is busy for only {0}% of the time, and this file does not say how busy the CPU was.",
                percent
            ),
            Cause::Unknown => say!(
                "Neither the CPU nor the GPU is busy for the whole of most frames, so something else sets the pace, such as a cap."
            ),
        }
    }
}

/// The scenario of a simulated machine with a stretch's mean costs.
fn likeness(stretch: &Stretch, presenting: &Presenting, refresh_hz: Option<f64>) -> Option<String> {
    let load @ Load { frame_ms, .. } = &stretch.load;
    let (gpu_ms, busy_ms) = (load.gpu_ms?, load.cpu_ms?);
    let (cpu_ms, remedy) = match stretch.bottleneck {
        Cause::Unknown => return None,
        // A CPU that limits the rate and has time to spare must be waiting for each refresh.
        Cause::Cpu if !load.is_cpu_busy() && load.vsync().is_some() => (busy_ms, "wait=display"),
        Cause::Cpu => (busy_ms, ""),
        // Time spent waiting outside the present call is counted as busy, so it can be no more than a guess.
        Cause::Gpu | Cause::Display => (busy_ms.min(frame_ms * BUSY), "wait=off,gpu"),
    };
    let display = display_like(load, presenting, refresh_hz);
    let [render, gpu] = [cpu_ms, gpu_ms].map(|ms| to_fixed(within(ms, 0.01, 10_000.0), 2));
    let scenario =
        format!("loop=variable update=0ms render={render}ms gpu={gpu}ms {display} {remedy}");
    Some(scenario.trim_end().into())
}

/// The settings of a display that lets such frames through at the rate that they had.
fn display_like(load: &Load, presenting: &Presenting, refresh_hz: Option<f64>) -> String {
    let hz = refresh_hz.unwrap_or(ASSUMED_HZ);
    let is_composed = presenting.mode.to_ascii_lowercase().starts_with("composed");
    match load.vsync().map(|interval| interval.min(4.0)) {
        // Frames that keep to no refresh are not held for one.
        Some(interval) if refresh_hz.is_none() => {
            let hz = display_above(fps(load.frame_ms) * interval).max(hz);
            format!("refresh={hz}Hz vsync={interval} vrr=1Hz")
        }
        // With two buffers, the GPU would be idle until each refresh.
        Some(interval) if load.is_gpu_saturated() => {
            format!("refresh={hz}Hz vsync={interval} buffers=3")
        }
        Some(interval) => format!("refresh={hz}Hz vsync={interval}"),
        None if presenting.tearing == Some(false) || is_composed => {
            format!("refresh={hz}Hz present=mailbox")
        }
        None => format!("refresh={hz}Hz"),
    }
}

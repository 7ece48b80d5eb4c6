//! What held the game back, by the means of the columns that PresentMon and its kin record.

use crate::capture::Presenting;
use crate::number::{to_fixed, within};
use crate::record::record;
use crate::words::{Joined, say};

/// A part that is busy for this share of each frame is what limits the rate.
const SATURATED: f64 = 0.85;
/// A game keeps up with vsync while a second's refreshes take it no longer than this.
const KEEPING_UP_MS: f64 = 1030.0;
const ASSUMED_HZ: f64 = 60.0;

/// The part that sets the pace.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Limit {
    Gpu,
    Cpu,
    Display,
    Unknown,
}

/// The refreshes that each frame waits for, if vsync is on.
fn vsync_of(presenting: &Presenting) -> Option<f64> {
    presenting.sync_interval.filter(|interval| *interval > 0.0)
}

impl Limit {
    pub(super) fn of(presenting: &Presenting, mean_ms: f64, refresh_hz: Option<f64>) -> Limit {
        let vsync = vsync_of(presenting);
        let is_saturated = |busy_ms: f64| busy_ms >= mean_ms * SATURATED;
        let is_cpu_busy = presenting.cpu_busy_ms.is_some_and(is_saturated);
        if vsync.zip(refresh_hz).is_some_and(|(vsync, hz)| mean_ms < KEEPING_UP_MS * vsync / hz) {
            return Limit::Display;
        }
        // A GPU that is still on one frame when the next arrives is never idle. With vsync it may only be held up.
        let until_rendered_ms = presenting.until_rendered_ms.filter(|_| vsync.is_none());
        match (presenting.gpu_busy_ms, until_rendered_ms) {
            (Some(busy_ms), _) if is_saturated(busy_ms) => Limit::Gpu,
            (Some(_), _) if is_cpu_busy => Limit::Cpu,
            (Some(_), _) if vsync.is_some() => Limit::Display,
            (None, Some(ms)) if ms >= mean_ms => Limit::Gpu,
            (None, Some(ms)) if is_cpu_busy && ms < mean_ms / 2.0 => Limit::Cpu,
            _ => Limit::Unknown,
        }
    }
}

record! {
    struct Bottleneck {
        kind: String,
        text: String,
        lesson: String,
        /// A machine like the captured one in the first lane, and in the second the same one starting its frames late.
        scenario: Option<String>,
    }
}

impl Bottleneck {
    pub(super) fn of(presenting: &Presenting, mean_ms: f64, refresh_hz: Option<f64>) -> Bottleneck {
        let limit = Limit::of(presenting, mean_ms, refresh_hz);
        let (kind, lesson) = match limit {
            Limit::Gpu => ("gpu", "gpu-bound"),
            Limit::Cpu => ("cpu", "render-thread"),
            Limit::Display => ("display", "vsync-lag"),
            Limit::Unknown => ("unknown", "tearing"),
        };
        let Presenting { display_latency_ms, mode, sync_interval, .. } = presenting;
        let sentences = [
            Some(verdict(limit, presenting, mean_ms)),
            display_latency_ms.map(|ms| {
                say!("A frame reaches the display {0} ms after it starts.", to_fixed(ms, 1))
            }),
            (!mode.is_empty()).then(|| say!("Present mode: {0}.", mode)),
            sync_interval
                .map(|n| if n > 0.0 { say!("Vsync is on.") } else { say!("Vsync is off.") }),
        ];
        Bottleneck {
            kind: kind.into(),
            text: sentences.into_iter().flatten().joined(" "),
            lesson: lesson.into(),
            scenario: likeness(limit, presenting, mean_ms, refresh_hz.unwrap_or(ASSUMED_HZ)),
        }
    }
}

fn verdict(limit: Limit, presenting: &Presenting, mean_ms: f64) -> String {
    let printed = |ms: Option<f64>| to_fixed(ms.unwrap_or_default(), 1);
    let (frame, lateness) = (to_fixed(mean_ms, 1), printed(presenting.until_rendered_ms));
    let (gpu, cpu) = (printed(presenting.gpu_busy_ms), printed(presenting.cpu_busy_ms));
    match (limit, presenting.gpu_busy_ms) {
        (Limit::Display, _) => {
            say!("Waiting for the display: vsync sets the pace of {0} ms a frame.", frame)
        }
        (Limit::Gpu, None) => say!(
            "Probably GPU-bound: the GPU finishes a frame {0} ms after it is handed over, and one comes every {1} ms.",
            lateness,
            frame
        ),
        (Limit::Cpu, None) => say!(
            "Probably CPU-bound, or capped: the GPU finishes a frame {0} ms after it is handed over, and one comes only every {1} ms.",
            lateness,
            frame
        ),
        (Limit::Unknown, None) => say!(
            "This file does not say how busy the GPU was, so it cannot tell GPU-bound from CPU-bound. PresentMon 2 records that."
        ),
        (Limit::Gpu, Some(_)) => {
            say!("GPU-bound: the GPU works for {0} ms of each {1} ms frame.", gpu, frame)
        }
        (Limit::Cpu, Some(_)) => say!(
            "CPU-bound, unless the game holds its own rate down: the CPU takes {0} ms of each {1} ms frame, and the GPU only {2}.",
            cpu,
            frame,
            gpu
        ),
        (Limit::Unknown, Some(_)) => say!(
            "Neither the CPU nor the GPU is busy for a whole frame, so something else sets the pace, such as a cap."
        ),
    }
}

/// The scenario of a simulated machine with the capture's mean costs.
fn likeness(
    limit: Limit,
    presenting: &Presenting,
    mean_ms: f64,
    refresh_hz: f64,
) -> Option<String> {
    let (gpu_ms, busy_ms) = (presenting.gpu_busy_ms?, presenting.cpu_busy_ms?);
    let (cpu_ms, remedy) = match limit {
        Limit::Unknown => return None,
        Limit::Cpu => (busy_ms, ""),
        // Time spent waiting outside the present call is counted as busy, so it can be no more than a guess.
        Limit::Gpu | Limit::Display => (busy_ms.min(mean_ms * SATURATED), "wait=off,gpu"),
    };
    let is_composed = presenting.mode.to_ascii_lowercase().starts_with("composed");
    let present = match vsync_of(presenting) {
        Some(interval) => format!("vsync={}", interval.min(4.0)),
        None if presenting.tearing == Some(false) || is_composed => "present=mailbox".into(),
        None => String::new(),
    };
    let [render, gpu] = [cpu_ms, gpu_ms].map(|ms| to_fixed(within(ms, 0.01, 10_000.0), 2));
    Some(format!(
        "loop=variable update=0ms render={render}ms gpu={gpu}ms refresh={refresh_hz}Hz {present} {remedy}"
    ))
}

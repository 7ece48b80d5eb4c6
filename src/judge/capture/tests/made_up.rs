//! Makes up captures, and asks what is said of them.

use crate::capture::{Capture, CaptureReader};
use crate::judge::capture::findings::findings;
use crate::judge::capture::tick::Tick;
use crate::judge::capture::{Measured, Study};
use crate::words::Joined;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

pub(super) const SIXTY: f64 = 1000.0 / 60.0;
/// The tick rate of a visitor who gave none.
pub(super) const UNCHOSEN: Tick = Tick { hz: 60.0, is_chosen: false };

pub(super) struct Luck(Pcg32);

impl Luck {
    pub(super) fn new(seed: u64) -> Luck {
        Luck(Pcg32::seed_from_u64(seed))
    }

    pub(super) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    /// Some seconds of frames that slide from one length to another, each off by up to a share of itself.
    pub(super) fn slide(&mut self, from_ms: f64, to_ms: f64, seconds: f64, noise: f64) -> Vec<f64> {
        let (mut frame_ms, mut at_ms) = (Vec::new(), 0.0);
        while at_ms < seconds * 1000.0 {
            let usual_ms = from_ms + (to_ms - from_ms) * at_ms / 1000.0 / seconds;
            let ms = usual_ms * (1.0 + self.between(-noise, noise));
            frame_ms.push(ms);
            at_ms += ms;
        }
        frame_ms
    }

    pub(super) fn level(&mut self, ms: f64, seconds: f64, noise: f64) -> Vec<f64> {
        self.slide(ms, ms, seconds, noise)
    }
}

/// Frames that are up to `spread_ms` either side of `ms`.
pub(super) fn noisy(count: usize, ms: f64, spread_ms: f64) -> Vec<f64> {
    let mut luck = Luck::new(count as u64 ^ ms.to_bits());
    (0..count).map(|_| ms + luck.between(-spread_ms, spread_ms)).collect()
}

pub(super) fn steady(count: usize, ms: f64) -> Vec<f64> {
    noisy(count, ms, 0.2)
}

/// Runs of frames, each a length and a count, over and over.
pub(super) fn runs(repeats: usize, pattern: &[(f64, usize)]) -> Vec<f64> {
    pattern.iter().flat_map(|&(ms, count)| vec![ms; count]).collect::<Vec<_>>().repeat(repeats)
}

pub(super) fn with(mut frame_ms: Vec<f64>, changes: &[(usize, f64)]) -> Vec<f64> {
    changes.iter().for_each(|&(frame, ms)| frame_ms[frame] = ms);
    frame_ms
}

pub(super) fn with_spikes(mut frame_ms: Vec<f64>, every: usize, ms: f64) -> Vec<f64> {
    frame_ms.iter_mut().skip(every - 1).step_by(every).for_each(|frame| *frame = ms);
    frame_ms
}

pub(super) fn read(file: &str) -> Capture {
    let mut reader = CaptureReader::new("", "", "", "").unwrap();
    reader.push(file.as_bytes()).unwrap();
    reader.finish().unwrap()
}

pub(super) fn study_file(file: &str) -> Study {
    Study::of(Measured::of(read(file)))
}

/// A file of frame times alone. The properties need thousands, so the frames are not written out and read back.
pub(super) fn study(frame_ms: &[f64]) -> Study {
    let mut capture = read("MsBetweenPresents\n16\n");
    capture.frame_ms = frame_ms.to_vec();
    Study::of(Measured::of(capture))
}

/// A row of PresentMon's.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub ms: f64,
    pub cpu_ms: f64,
    pub gpu_ms: f64,
    pub sync_interval: f64,
    pub delay_ms: f64,
}

/// Frames in which each part is busy for a share of the time.
pub(super) fn worked(frame_ms: Vec<f64>, cpu: f64, gpu: f64, sync_interval: f64) -> Vec<Frame> {
    let frame =
        |ms| Frame { ms, cpu_ms: ms * cpu, gpu_ms: ms * gpu, sync_interval, delay_ms: ms * 2.0 };
    frame_ms.into_iter().map(frame).collect()
}

pub(super) fn study_frames(frames: &[Frame]) -> Study {
    let mut capture = read("Application,FrameTime,AllowsTearing\na.exe,16,0\n");
    capture.frame_ms = frames.iter().map(|frame| frame.ms).collect();
    let timings = &mut capture.timings;
    for (index, frame) in frames.iter().enumerate() {
        timings.cpu_busy_ms.set(index, Some(frame.cpu_ms));
        timings.gpu_busy_ms.set(index, Some(frame.gpu_ms));
        timings.sync_interval.set(index, Some(frame.sync_interval));
        timings.display_interval_ms.set(index, Some(frame.ms));
        timings.display_latency_ms.set(index, Some(frame.delay_ms));
    }
    Study::of(Measured::of(capture))
}

/// A Chrome trace with these gaps between its drawings.
pub(super) fn trace(frame_ms: &[f64]) -> Study {
    let mut at_ms = 0.0;
    let events = [1000.0].iter().chain(frame_ms).map(|ms| {
        at_ms += ms;
        format!(r#"{{"name":"DrawFrame","ph":"I","pid":1,"ts":{:.0}}}"#, at_ms * 1000.0)
    });
    study_file(&format!("[{}]", events.joined(",")))
}

/// A MangoHud log of one sample a second.
pub(super) fn samples(sample_ms: &[f64]) -> Study {
    let row =
        |(ms, second): (&f64, u64)| format!("{},{ms},{}", 1000.0 / ms, second * 1_000_000_000);
    let rows = sample_ms.iter().zip(1..).map(row).joined("\n");
    study_file(&format!("os,cpu,gpu\nLinux,a,b\nfps,frametime,elapsed\n{rows}\n"))
}

/// The kinds that are found, and all that is said of them.
pub(super) fn told(study: &Study, tick: Tick) -> (String, String) {
    let found = findings(study, tick);
    let kinds = found.iter().map(|finding| finding.kind_and_lesson().0).joined(" ");
    (kinds, found.iter().map(|finding| finding.text(study, tick)).joined(" "))
}

pub(super) fn kinds(study: &Study) -> String {
    told(study, UNCHOSEN).0
}

/// The cause of the finding of this kind, if there is one.
pub(super) fn cause(study: &Study, kind: &str) -> Option<&'static str> {
    let found = findings(study, UNCHOSEN);
    let finding = found.iter().find(|finding| finding.kind_and_lesson().0 == kind)?;
    Some(finding.cause(study).name())
}

pub(super) fn bottlenecks(study: &Study) -> String {
    study.stretches().into_iter().map(|stretch| stretch.bottleneck).joined(" ")
}

#[track_caller]
pub(super) fn assert_told(frame_ms: &[f64], kinds: &str, phrases: &[&str]) -> String {
    let (found, text) = told(&study(frame_ms), UNCHOSEN);
    assert_eq!(found, kinds, "{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "{text}");
    }
    text
}

pub(super) fn simulated_lanes(scenario: &str) -> serde_json::Value {
    crate::simulate(scenario, false).unwrap().parse::<serde_json::Value>().unwrap()["lanes"].take()
}

/// What frames that are finished at this pace last for on a display with vsync, if the game has a buffer to spare.
pub(super) fn on_refreshes(frame_ms: &[f64], hz: f64) -> Vec<f64> {
    let (mut at_ms, mut shown) = (0.0, 0.0);
    let picture_ms = |ms: &f64| {
        at_ms += ms;
        let refreshes = ((at_ms * hz / 1000.0).ceil() - shown).max(1.0);
        shown += refreshes;
        refreshes * 1000.0 / hz
    };
    frame_ms.iter().map(picture_ms).collect()
}

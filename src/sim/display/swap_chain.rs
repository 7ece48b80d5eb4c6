//! When the GPU takes each frame, and how far the CPU may run ahead of it and of the screen.

use super::gpu::{Gpu, Wait};
use crate::sim::history::records::Frame;
use crate::time::{Instant, Span};

/// No rule looks further back than this many frames.
const REMEMBERED: usize = 3;

/// When the CPU may go on after a frame.
#[derive(Clone, Copy, Default)]
pub(in crate::sim) struct Release {
    /// Presenting returns, on the thread that rendered.
    pub renderer: Instant,
    /// The next frame may start.
    pub next_frame: Instant,
}

#[derive(Clone, Copy, Default)]
struct Job {
    start: Instant,
    ready: Instant,
    shown: Instant,
}

/// The frames that the GPU has been given. Each one's times follow from those before it, so they are known at once.
#[derive(Clone, Default)]
pub(crate) struct SwapChain {
    /// The newest first.
    jobs: [Job; REMEMBERED],
    busy: Span,
    /// The main thread's total when the newest was handed over.
    main_busy: Span,
}

impl SwapChain {
    /// When it can begin another frame.
    pub(in crate::sim) fn free_at(&self, gpu: &Gpu) -> Instant {
        // A buffer is free once the frame after the one that it held is on screen.
        let buffer = self.jobs[gpu.buffers - 2].shown;
        if gpu.present.queues() { self.last_ready().max(buffer) } else { self.last_ready() }
    }

    pub(super) fn last_ready(&self) -> Instant {
        self.jobs[0].ready
    }

    pub(super) fn submit(&mut self, frame: &Frame, shown: Instant, gpu: &Gpu) -> Release {
        self.jobs.copy_within(..REMEMBERED - 1, 1);
        self.jobs[0] = Job { start: frame.gpu_start, ready: frame.ready, shown };
        self.busy += frame.gpu_cost();
        let main_busy = std::mem::replace(&mut self.main_busy, frame.totals.main_busy);
        let cpu_work = frame.totals.main_busy - main_busy + frame.render_cost;
        Release {
            renderer: frame.end.max(self.jobs[gpu.in_flight - 1].ready),
            next_frame: match gpu.wait {
                Wait::Off => Instant::START,
                Wait::Display => shown,
                Wait::Gpu => self.free_at(gpu) - cpu_work,
            },
        }
    }

    /// The time that it has spent working by `time`.
    pub(crate) fn busy_by(&self, time: Instant) -> Span {
        let to_come = |job: &Job| job.ready.max(time) - job.start.max(time);
        self.jobs.iter().fold(self.busy, |busy, job| busy - to_come(job))
    }
}

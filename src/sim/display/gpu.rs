//! The settings of a lane's GPU and its swap chain.

use crate::time::Span;

/// How a finished frame reaches the screen, by Vulkan's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Present {
    Fifo,
    Mailbox,
    Immediate,
    Relaxed,
}

impl Present {
    /// Whether frames wait in line for refreshes, each holding a buffer.
    pub(crate) fn queues(self) -> bool {
        matches!(self, Present::Fifo | Present::Relaxed)
    }
}

/// What the start of a frame is put off for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    Off,
    Display,
    Gpu,
}

#[derive(Clone, Copy)]
pub(crate) struct Gpu {
    pub cost: Span,
    pub present: Present,
    pub buffers: usize,
    pub in_flight: usize,
    /// The longest that a variable-refresh display goes between scans.
    pub longest_hold: Option<Span>,
    pub wait: Wait,
}

impl Gpu {
    /// The time from one frame to the next that these costs allow at best.
    pub(in crate::sim) fn cycle(&self, cpu: Span, gpu: Span) -> Span {
        let overlaps = self.in_flight > 1 && self.wait != Wait::Display;
        if overlaps { cpu.max(gpu) } else { cpu + gpu }
    }
}

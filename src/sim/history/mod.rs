//! What a machine writes down as it runs: logs for the picture, running totals, and checkpoints for a rewind.

pub(super) mod checkpoints;
pub(super) mod frame_stats;
pub(super) mod log;
pub(super) mod records;
pub(super) mod ring_buffer;
pub(super) mod stats_window;

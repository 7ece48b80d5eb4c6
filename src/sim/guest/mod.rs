//! A visitor's own JavaScript loop: the browser that it runs in, and the replay of its calls in a lane.

pub(super) mod browser;
pub(super) mod call_log;
mod lost_time;
pub(super) mod replay;
pub(super) mod tab;

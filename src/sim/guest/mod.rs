//! A visitor's own JavaScript loop: the browser that it runs in, and the replay of its calls in a lane.

pub(super) mod browser;
pub(super) mod call_log;
pub(super) mod replay;

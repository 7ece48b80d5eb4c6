//! A visitor's own JavaScript loop: the browser that it runs in, and the replay of its calls in a lane.

#[cfg(feature = "tools")]
pub(super) mod browser;
#[cfg(feature = "full")]
pub(super) mod call_log;
#[cfg(feature = "full")]
pub(super) mod replay;

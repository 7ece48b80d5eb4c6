//! The simulated machines that a loop is tried on.

use crate::number::rounded;

/// A quick machine at 60 Hz is [`USUAL`], and every other differs from it in a field or two.
/// Each text is the value of the scenario's key of that name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TestMachine {
    pub update: &'static str,
    pub render: &'static str,
    pub refresh_hz: f64,
    pub clock: Option<&'static str>,
    pub hitch: Option<&'static str>,
    pub hidden: Option<&'static str>,
    pub seconds: u32,
}

pub(super) const USUAL: TestMachine = TestMachine {
    update: "0.2ms",
    render: "1ms",
    refresh_hz: 60.0,
    clock: None,
    hitch: None,
    hidden: None,
    seconds: 10,
};

impl TestMachine {
    pub(super) fn scenario(&self) -> String {
        let TestMachine { update, render, seconds, .. } = self;
        let refresh = self.refresh_text();
        let mut text = format!("loop=yours update={update} render={render} refresh={refresh}Hz");
        for (key, value) in [("clock", self.clock), ("hitch", self.hitch), ("hidden", self.hidden)]
        {
            text.extend(value.map(|value| format!(" {key}={value}")));
        }
        format!("{text} duration={seconds}s")
    }

    pub(super) fn refresh_text(&self) -> String {
        rounded(self.refresh_hz, 2)
    }

    pub(super) fn end_ms(&self) -> f64 {
        f64::from(self.seconds) * 1000.0
    }
}

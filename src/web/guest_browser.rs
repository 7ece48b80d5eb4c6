//! The simulated browser, for the script that runs a visitor's code in it. Times are in ms.

use crate::refusal::{ScenarioError, refuse};
use crate::scenario::{Plan, split_fields};
use crate::sim::{self, Browser, BrowserSnapshot};
use crate::time::{Instant, Span};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct GuestBrowser {
    browser: Browser,
    plan: Plan,
    lane: usize,
}

#[wasm_bindgen]
pub struct GuestBrowserSnapshot(BrowserSnapshot);

/// What ends a wait.
#[wasm_bindgen]
pub enum WakeReason {
    Frame = "frame",
    Timers = "timers",
    Blurred = "blurred",
    Hidden = "hidden",
    Shown = "shown",
    Focused = "focused",
    Never = "never",
}

fn browser(plan: &Plan, lane: usize, from: Option<BrowserSnapshot>) -> Browser {
    Browser::new(plan.setups().swap_remove(lane), plan.base.workload(), from)
}

fn read_plan(plan: &str, lane: usize) -> Result<Plan, ScenarioError> {
    let plan = Plan::from_fields(&split_fields(plan))?;
    if lane >= plan.base.given.lanes() {
        refuse!("There is no lane {0}.", lane.saturating_add(1));
    }
    Ok(plan)
}

#[wasm_bindgen]
impl GuestBrowser {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &str, lane: usize) -> Result<GuestBrowser, ScenarioError> {
        let plan = read_plan(plan, lane)?;
        Ok(GuestBrowser { browser: browser(&plan, lane, None), plan, lane })
    }

    /// Goes on from where it is, under a plan that differs only later or after the next [`GuestBrowser::restore`].
    pub fn replan(&mut self, plan: &str) -> Result<(), ScenarioError> {
        self.plan = read_plan(plan, self.lane)?;
        self.restore(&self.snapshot());
        Ok(())
    }

    pub fn snapshot(&self) -> GuestBrowserSnapshot {
        GuestBrowserSnapshot(self.browser.snapshot())
    }

    pub fn restore(&mut self, to: &GuestBrowserSnapshot) {
        self.browser = browser(&self.plan, self.lane, Some(to.0.clone()));
    }

    /// The machine's own time.
    pub fn now(&self) -> f64 {
        self.browser.now().as_ms()
    }

    pub fn performance_now(&self) -> f64 {
        self.browser.performance_now()
    }

    pub fn frame_timestamp(&self) -> f64 {
        self.browser.frame_timestamp()
    }

    pub fn tick_rate(&self) -> f64 {
        self.browser.tick_rate()
    }

    pub fn seed(&self) -> u32 {
        self.browser.seed()
    }

    pub fn calls_made(&self) -> f64 {
        self.browser.calls_made() as f64
    }

    pub fn line(&mut self, line: u32) {
        self.browser.trace_line(line);
    }

    pub fn numbers(&mut self, numbers: Vec<f64>) {
        self.browser.trace_numbers(numbers.into());
    }

    pub fn update(&mut self, line: u32, dt: f64) {
        self.browser.update(line, Span::from_ms(dt));
    }

    pub fn render(&mut self, line: u32, alpha: Option<f64>) {
        self.browser.render(line, alpha);
    }

    /// Lets the thread rest until there is a callback to run. `timer` is when the earliest is due.
    pub fn wait(&mut self, wants_frame: bool, timer: Option<f64>) -> WakeReason {
        match self.browser.wait(wants_frame, timer.map(|ms| Instant::at(Span::from_ms(ms)))) {
            sim::WakeReason::Frame => WakeReason::Frame,
            sim::WakeReason::Timers => WakeReason::Timers,
            sim::WakeReason::Hidden => WakeReason::Hidden,
            sim::WakeReason::Shown => WakeReason::Shown,
            sim::WakeReason::Blurred => WakeReason::Blurred,
            sim::WakeReason::Focused => WakeReason::Focused,
            sim::WakeReason::Never => WakeReason::Never,
        }
    }

    /// A delivery's batch, of the calls made since it was last asked. Those from index `before` on are forgotten.
    pub fn take_batch(&mut self, before: f64) -> Vec<f64> {
        let calls = self.browser.take_calls();
        let from = self.browser.calls_made() - calls.len() as u64;
        let count = (before as u64).saturating_sub(from) as usize;
        let reached = calls.get(count).map_or(self.browser.now(), |call| call.at);
        let mut packed = vec![from as f64, reached.since_start().0 as f64];
        calls.iter().take(count).for_each(|call| call.pack(&mut packed));
        packed
    }
}

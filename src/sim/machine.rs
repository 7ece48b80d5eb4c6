//! The verbs that a loop is written in. Awaiting one means "time passes here".
//!
//! They are plain functions that return a future, because `#[track_caller]`, which ties each event to
//! its line of the listing, does nothing on an `async fn`.

use super::processor::{Draw, Processor};
use super::trace::Verb;
use crate::scenario::{Key, Settings};
use crate::time::Span;
use std::cell::{Ref, RefCell, RefMut};
use std::panic::Location;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

/// A browser's clock starts well before a game does. The offset decides how its milliseconds round.
const PAGE_AGE: Span = Span::secs(1);

pub(crate) struct Machine(RefCell<Processor>);

#[must_use = "time passes only when this is awaited"]
pub(crate) struct Busy<'m>(&'m Machine);

impl Future for Busy<'_> {
    type Output = ();
    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        if self.0.processor_mut().resume() { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Machine {
    pub(super) fn new(processor: Processor) -> Machine {
        Machine(RefCell::new(processor))
    }

    pub(super) fn processor(&self) -> Ref<'_, Processor> {
        self.0.borrow()
    }

    pub(super) fn processor_mut(&self) -> RefMut<'_, Processor> {
        self.0.borrow_mut()
    }

    #[track_caller]
    fn act(&self, verb: Verb, action: impl FnOnce(&mut Processor)) -> Busy<'_> {
        let mut processor = self.processor_mut();
        action(&mut processor);
        processor.trace(Location::caller().line(), verb);
        Busy(self)
    }

    #[track_caller]
    fn traced(&self) -> RefMut<'_, Processor> {
        let mut processor = self.processor_mut();
        processor.trace(Location::caller().line(), Verb::Compute);
        processor
    }

    /// The top of a frame. A rewind restarts the loop's function and picks up here, so whatever must
    /// outlast a frame goes in a [`Machine::watch`] or through [`Machine::running_with`].
    #[track_caller]
    pub(crate) fn running(&self) -> bool {
        self.running_with(&())
    }

    #[track_caller]
    pub(crate) fn running_with<T: Clone + 'static>(&self, kept: &T) -> bool {
        let mut processor = self.processor_mut();
        processor.resuming = false;
        if processor.wants_checkpoint() {
            processor.state.kept = Some(Rc::new(kept.clone()));
            processor.checkpoint();
        }
        processor.trace(Location::caller().line(), Verb::Compute);
        true
    }

    /// `initial`, or after a rewind what was passed to [`Machine::running_with`].
    pub(crate) fn recall<T: Clone + 'static>(&self, initial: T) -> T {
        let processor = self.processor();
        processor
            .state
            .kept
            .as_ref()
            .and_then(|kept| kept.downcast_ref().cloned())
            .unwrap_or(initial)
    }

    #[track_caller]
    pub(crate) fn now(&self) -> Span {
        let processor = self.traced();
        let now = processor.state.now;
        processor.state.settings.optional_span(Key::Clock).map_or(now, |step| now.whole(step))
    }

    /// The time as `requestAnimationFrame` gives it: floating-point milliseconds.
    #[track_caller]
    pub(crate) fn timestamp(&self) -> f64 {
        (PAGE_AGE + self.now()).as_ms()
    }

    fn settings(&self) -> Ref<'_, Settings> {
        Ref::map(self.processor(), |processor| &processor.state.settings)
    }

    pub(crate) fn step(&self) -> Span {
        self.settings().step()
    }

    pub(crate) fn tick_rate(&self) -> f64 {
        self.settings().rate(Key::Tick).hz()
    }

    /// The step as JavaScript engines compute it.
    pub(crate) fn step_ms(&self) -> f64 {
        1000.0 / self.tick_rate()
    }

    pub(crate) fn budget(&self) -> Span {
        self.settings().budget()
    }

    pub(crate) fn substeps(&self) -> i64 {
        self.settings().raw(Key::Substeps)
    }

    pub(crate) fn has_vsync(&self) -> bool {
        self.settings().vsync() > 0
    }

    pub(crate) fn time_scale(&self) -> f64 {
        self.settings().number(Key::TimeScale)
    }

    pub(crate) fn max_steps(&self) -> i64 {
        let settings = self.settings();
        if settings.is_off(Key::MaxSteps) { i64::MAX } else { settings.raw(Key::MaxSteps) }
    }

    /// Whether this frame has used up `max-steps`.
    #[track_caller]
    pub(crate) fn out_of_steps(&self) -> bool {
        let updates = self.processor().state.frame.updates as i64;
        updates >= self.max_steps()
    }

    /// How much of `time` is beyond `clamp`.
    pub(crate) fn over_clamp(&self, time: Span) -> Span {
        self.settings().optional_span(Key::Clamp).map_or(Span::ZERO, |most| time - time.min(most))
    }

    /// A frame's elapsed time cut to `clamp`; the rest counts as discarded.
    #[track_caller]
    pub(crate) fn clamp(&self, time: Span) -> Span {
        let kept = time - self.discard(self.over_clamp(time));
        self.processor_mut().state.frame.elapsed = kept;
        kept
    }

    /// Counts `time` as thrown away if it is positive, and returns it.
    #[track_caller]
    pub(crate) fn discard(&self, time: Span) -> Span {
        self.traced().state.totals.discarded += time.max(Span::ZERO);
        time
    }

    /// Puts a flag among the variables that the code panel shows.
    #[track_caller]
    pub(crate) fn show(&self, name: &'static str, on: bool) {
        self.processor_mut().state.flag = Some((name, on));
        self.traced();
    }

    /// Starts a frame.
    #[track_caller]
    pub(crate) fn input(&self) -> Busy<'_> {
        self.act(Verb::Input, Processor::input)
    }

    #[track_caller]
    pub(crate) fn update(&self, dt: Span) -> Busy<'_> {
        self.act(Verb::Update, |processor| processor.update(dt))
    }

    /// Callbacks and loading, once a frame. A render does this first if the loop has not.
    #[track_caller]
    pub(crate) fn frame_logic(&self) -> Busy<'_> {
        self.act(Verb::Other, |processor| processor.logic(None))
    }

    #[track_caller]
    pub(crate) fn render(&self) -> Busy<'_> {
        self.act(Verb::Other, |processor| processor.render(Draw::Latest))
    }

    /// Draws `alpha` of the way from the state before the last update to the one after.
    #[track_caller]
    pub(crate) fn render_between(&self, alpha: f64) -> Busy<'_> {
        self.act(Verb::Other, |processor| processor.render(Draw::Between(alpha)))
    }

    /// Draws where the latest velocity would lead in `lag`.
    #[track_caller]
    pub(crate) fn render_ahead(&self, lag: Span) -> Busy<'_> {
        self.act(Verb::Other, |processor| processor.render(Draw::Ahead(lag)))
    }

    #[track_caller]
    pub(crate) fn present(&self) -> Busy<'_> {
        self.act(Verb::Other, Processor::present)
    }

    /// Does nothing unless `length` is positive, or in a replay, whose frame times include any sleep.
    #[track_caller]
    pub(crate) fn sleep(&self, length: Span) -> Busy<'_> {
        self.act(Verb::Other, |processor| processor.sleep(length))
    }

    /// Sleeps out the budget of a frame that began at `start`, if `fps` is on.
    #[track_caller]
    pub(crate) fn limit_rate(&self, start: Span) -> Busy<'_> {
        let limits = !self.settings().is_off(Key::Fps);
        self.sleep(if limits { start + self.budget() - self.now() } else { Span::ZERO })
    }

    /// Puts off the frame by sleeping; in a replay, until the next recorded one.
    #[track_caller]
    pub(crate) fn postpone(&self, length: Span) -> Busy<'_> {
        // Waking before a coarse clock has moved would change nothing, perhaps millions of times over.
        let clock = self.settings().optional_span(Key::Clock).unwrap_or(Span(1));
        let length = length.max(clock - self.processor().state.now % clock);
        self.act(Verb::Other, |p| {
            if p.workload.is_replay() { p.skip_recorded_frame() } else { p.sleep(length) }
        })
    }

    /// Puts off the frame until the next refresh; in a replay, until the next recorded one.
    #[track_caller]
    pub(crate) fn next_refresh(&self) -> Busy<'_> {
        self.act(Verb::Other, |p| {
            if p.workload.is_replay() { p.skip_recorded_frame() } else { p.wait_for_refresh() }
        })
    }

    /// An engine's frame 0: it starts the clock and draws, with no update.
    #[track_caller]
    pub(crate) fn first_frame(&self) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        let line = Location::caller().line();
        Box::pin(async move {
            if self.processor().resuming {
                return;
            }
            self.processor_mut().trace(line, Verb::Input);
            for verb in
                [Processor::input, |p: &mut Processor| p.render(Draw::Latest), Processor::present]
            {
                verb(&mut self.processor_mut());
                Busy(self).await;
            }
        })
    }
}

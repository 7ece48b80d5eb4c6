//! The way from a finished render to the screen.

use super::flip::Flip;
use super::screen::Output;
use super::swap_chain::{Release, SwapChain};
use crate::sim::config::{LaneConfig, Vsync};
use crate::sim::history::records::{Frame, Scanout};
use crate::time::{Instant, Rate, Span};
use std::collections::VecDeque;

/// For each frame the renderer fills `back`, and calls `reserve` and then `accept`, before it begins the next.
///
/// Images are passed on in boxes, which are used again, because in wasm copying them took a sixth of a run's time.
#[derive(Clone)]
pub(in crate::sim) struct Presenter {
    rate: Rate,
    /// That of the latest render.
    reserved: Flip,
    /// In order. Of those that share a flip, the last is shown.
    waiting: VecDeque<Box<Scanout>>,
    /// The back buffer: the image that is being rendered.
    pub back: Box<Scanout>,
    #[allow(clippy::vec_box, reason = "the boxes are what is kept")]
    spare: Vec<Box<Scanout>>,
    pub swap_chain: SwapChain,
}

impl Presenter {
    pub(in crate::sim) fn new(config: &LaneConfig) -> Presenter {
        Presenter {
            rate: config.refresh,
            reserved: Flip::blank(config.gpu()),
            waiting: VecDeque::new(),
            back: Box::default(),
            spare: Vec::new(),
            swap_chain: SwapChain::default(),
        }
    }

    /// A frame's render has begun.
    #[inline(always)]
    pub(in crate::sim) fn reserve(&mut self, frame: &Frame, config: &LaneConfig) -> Release {
        let (last, rate) = (self.reserved, &self.rate);
        let hold = if let Vsync::Every(count) = config.vsync { count.into() } else { 1 };
        if let Some(gpu) = config.gpu() {
            // A wait for the display is no part of a frame's length, or each repeated scan would cause the next.
            let length = match frame.gpu_start == last.at || frame.start == last.at {
                true => gpu.cycle(frame.end - frame.start, frame.gpu_cost()),
                false => frame.ready - self.swap_chain.last_ready(),
            };
            self.reserved = last.next(frame.ready, length, hold, gpu, rate);
            return self.swap_chain.submit(frame, self.reserved.at, gpu);
        }
        // With no GPU there is no queue: a refresh takes the newest image, or the renderer waits for its own.
        let waits = config.vsync != Vsync::Off;
        if waits || !last.is_open_at(frame.end) {
            self.reserved = Flip::at_vblank(last.refresh + hold, frame.end, rate);
        }
        Release { renderer: if waits { self.reserved.at } else { frame.end }, ..Release::default() }
    }

    /// That render has finished.
    #[inline(always)]
    pub(in crate::sim) fn accept(&mut self, output: &mut Output) {
        self.back.flip = self.reserved;
        let finished = self.back.image.finished;
        let fresh = self.spare.pop().unwrap_or_default();
        self.waiting.push_back(std::mem::replace(&mut self.back, fresh));
        // A frame that costs nothing may yet take a flip at this very instant.
        self.advance(finished - Span::NANOSECOND, output);
    }

    /// Scans out whatever is due by `time`.
    #[inline]
    pub(in crate::sim) fn advance(&mut self, time: Instant, output: &mut Output) {
        while let Some(first) = self.waiting.front() {
            let rival = self.waiting.get(1).filter(|rival| rival.at == first.at);
            let (is_replaced, due) =
                (rival.is_some(), rival.map_or(first.at, |rival| rival.image.ready));
            let Some(first) = (due <= time).then(|| self.waiting.pop_front()).flatten() else {
                return;
            };
            let done = if is_replaced {
                Some(output.discard(first))
            } else {
                output.scan_out(first, &self.rate)
            };
            if let Some(done) = done {
                self.spare.push(done);
            }
        }
    }

    /// Whether this frame's image has been accepted, and neither shown nor discarded.
    pub(in crate::sim) fn holds(&self, frame: u64) -> bool {
        self.waiting.iter().any(|scanout| scanout.image.frame == frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::display::screen::Screen;
    use crate::sim::history::records::Image;
    use crate::sim::history::ring_buffer::RingBuffer;
    use crate::sim::testing::{at, config};

    /// Presents renders that finish at these times on a 100 Hz display. Returns when each freed the
    /// renderer, and each frame shown by `until` with its time.
    fn present(renders: &[(i64, Vsync)], until: i64) -> (Vec<f64>, Vec<(u64, f64)>) {
        let (mut presenter, mut scanouts) = (Presenter::new(&config()), RingBuffer::new(9));
        let mut output = Output { screen: &mut Screen::default(), scanouts: &mut scanouts };
        let mut freed = Vec::new();
        for (frame, &(ms, vsync)) in (0..).zip(renders) {
            let (end, config) = (at(ms), LaneConfig { vsync, ..config() });
            freed.push(
                presenter.reserve(&Frame { end, ..Frame::default() }, &config).renderer.as_ms(),
            );
            presenter.back.image = Image { frame, finished: end, ready: end, ..Image::default() };
            presenter.accept(&mut output);
        }
        presenter.advance(at(until), &mut output);
        (freed, scanouts.iter().map(|scanout| (scanout.image.frame, scanout.at.as_ms())).collect())
    }

    #[test]
    fn without_vsync_the_newest_image_takes_the_refresh() {
        let renders = [0, 10, 11, 45].map(|ms| (ms, Vsync::Off));
        let shown = vec![(1, 10.0), (2, 20.0), (3, 50.0)];
        assert_eq!(present(&renders, 99), (vec![0.0, 10.0, 11.0, 45.0], shown));
    }

    #[test]
    fn with_vsync_each_image_waits_for_a_refresh_of_its_own() {
        let renders = [3, 23, 61].map(|ms| (ms, Vsync::Every(2)));
        let shown = vec![(0, 20.0), (1, 40.0), (2, 70.0)];
        assert_eq!(present(&renders, 99), (vec![20.0, 40.0, 70.0], shown));
    }

    #[test]
    fn turning_vsync_on_shows_nothing_before_its_time() {
        let renders = [(3, Vsync::Off), (6, Vsync::Every(1))];
        assert_eq!(present(&renders, 9).1, []);
        assert_eq!(present(&renders, 20).1, [(0, 10.0), (1, 20.0)]);
    }
}

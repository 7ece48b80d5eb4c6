//! The way from a finished render to the screen.

use super::config::{LaneConfig, Vsync};
use super::records::{Image, Scan};
use super::screen::Output;
use crate::time::{Instant, Rate, Span};
use std::collections::VecDeque;

/// For each frame the renderer calls `reserve` and then `accept`, before it begins the next.
pub(super) trait Presenter {
    /// A render has begun that will finish at `finished`. Returns when the next one may begin.
    fn reserve(&mut self, finished: Instant, config: &LaneConfig) -> Instant;

    /// That render has finished.
    fn accept(&mut self, image: &Image, output: &mut Output);

    /// Scans out whatever is due by `time`.
    fn advance(&mut self, time: Instant, output: &mut Output);

    /// Whether this frame's image has been accepted, and neither shown nor discarded.
    fn holds(&self, frame: u64) -> bool;

    fn boxed(&self) -> Box<dyn Presenter>;
}

impl Clone for Box<dyn Presenter> {
    fn clone(&self) -> Box<dyn Presenter> {
        self.boxed()
    }
}

pub(super) fn presenter_for(config: &LaneConfig) -> Box<dyn Presenter> {
    Box::new(Direct { rate: config.refresh, reserved: None, waiting: VecDeque::new() })
}

/// No GPU and no queue. Without vsync a refresh takes the newest image; with it, the renderer waits for its own.
#[derive(Clone)]
struct Direct {
    rate: Rate,
    /// The number and time of the refresh that the latest render takes.
    reserved: Option<(i64, Instant)>,
    /// One image, or two just after vsync has been turned on.
    waiting: VecDeque<Scan>,
}

impl Direct {
    /// The first refresh at or after `time`, and no earlier than number `earliest`.
    fn refresh_from(&self, earliest: i64, time: Instant) -> (i64, Instant) {
        let at = self.rate.beat(earliest);
        if at >= time {
            return (earliest, at);
        }
        let number = self.rate.beats_by(time - Span::NANOSECOND) + 1;
        (number, self.rate.beat(number))
    }
}

impl Presenter for Direct {
    fn reserve(&mut self, finished: Instant, config: &LaneConfig) -> Instant {
        let last = self.reserved.map_or(0, |(number, _)| number);
        let (number, at) = match (config.vsync, self.reserved) {
            (Vsync::Off, Some((number, at))) if at >= finished => (number, at),
            (Vsync::Off, _) => self.refresh_from(last + 1, finished),
            (Vsync::Every(count), _) => self.refresh_from(last + i64::from(count), finished),
        };
        self.reserved = Some((number, at));
        if config.vsync == Vsync::Off { finished } else { at }
    }

    fn accept(&mut self, image: &Image, output: &mut Output) {
        let Some((refresh, at)) = self.reserved else { return };
        if let Some(rival) = self.waiting.back_mut().filter(|rival| rival.refresh == refresh) {
            rival.image = *image;
            return output.discard();
        }
        self.advance(image.finished, output);
        self.waiting.push_back(Scan { at, refresh, image: *image });
    }

    fn advance(&mut self, time: Instant, output: &mut Output) {
        while let Some(due) = self.waiting.front().filter(|scan| scan.at <= time) {
            output.scan_out(due, &self.rate);
            self.waiting.pop_front();
        }
    }

    fn holds(&self, frame: u64) -> bool {
        self.waiting.iter().any(|scan| scan.image.frame == frame)
    }

    fn boxed(&self) -> Box<dyn Presenter> {
        Box::new(self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::ring::Ring;
    use crate::sim::screen::Screen;
    use crate::sim::testing::{at, config};

    /// Presents renders that finish at these times on a 100 Hz display. Returns when each freed the
    /// renderer, and each frame shown by `until` with its time.
    fn present(renders: &[(i64, Vsync)], until: i64) -> (Vec<f64>, Vec<(u64, f64)>) {
        let (mut presenter, mut scans) = (presenter_for(&config()), Ring::new(9));
        let mut output = Output { screen: &mut Screen::default(), scans: &mut scans };
        let mut freed = Vec::new();
        for (frame, &(ms, vsync)) in (0..).zip(renders) {
            freed.push(presenter.reserve(at(ms), &LaneConfig { vsync, ..config() }).as_ms());
            presenter.accept(&Image { frame, finished: at(ms), ..Image::default() }, &mut output);
        }
        presenter.advance(at(until), &mut output);
        (freed, scans.iter().map(|scan| (scan.image.frame, scan.at.as_ms())).collect())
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

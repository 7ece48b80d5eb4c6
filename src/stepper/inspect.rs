//! One frame of the timeline, picked by the pointer or the keyboard.

use super::Stepper;
use crate::json::Json;
use crate::view::{describe_frame, frame_anchor, lane_and_time_at, lane_names, radius_at};
use wasm_bindgen::prelude::wasm_bindgen;

#[doc(hidden)]
#[wasm_bindgen]
impl Stepper {
    /// Picks the frame under a point of a figure `width` wide, or none.
    pub fn inspect_at(&mut self, width: f64, x: f64, y: f64) {
        let picture = self.picture();
        self.inspected =
            lane_and_time_at(&picture, &picture.layout(width), (x, y)).and_then(|(lane, time)| {
                let frames = &self.run.lanes[lane].read().log.frames;
                let frame = frames.iter().rev().find(|frame| frame.start <= time)?;
                (time <= self.run.time).then_some((lane, frame.index))
            });
    }

    /// Moves the pick by whole frames and lanes, starting from the first lane's newest frame.
    pub fn inspect_next(&mut self, frames: i32, lanes: i32) {
        let (from_lane, index) = self.inspected.unwrap_or((0, u64::MAX));
        let start_of = |lane: usize| {
            self.run.lanes[lane]
                .read()
                .log
                .frames
                .iter()
                .find(|frame| frame.index == index)
                .map(|frame| frame.start)
        };
        let time = start_of(from_lane).unwrap_or(self.run.time);
        let lane = from_lane.saturating_add_signed(lanes as isize).min(self.run.lanes.len() - 1);
        let log = &self.run.lanes[lane].read().log.frames;
        let in_view = log.partition_point(|frame| frame.end < self.run.time - self.view.window);
        let here = if lanes == 0 {
            log.partition_point(|frame| frame.index <= index)
        } else {
            log.partition_point(|frame| frame.start <= time)
        };
        let place = here
            .saturating_add_signed(frames as isize - 1)
            .max(in_view)
            .min(log.len().saturating_sub(1));
        self.inspected = log.get(place).map(|frame| (lane, frame.index));
    }

    /// The lane and the radius that a point on a crowd stands for; empty elsewhere.
    pub fn radius_at(&self, width: f64, x: f64, y: f64) -> Vec<f64> {
        let picture = self.picture();
        radius_at(&picture, &picture.layout(width), (x, y))
            .map_or(Vec::new(), |(lane, radius)| vec![lane as f64, radius])
    }

    /// JSON for a tooltip on the picked frame.
    pub fn inspected(&self, width: f64) -> Option<String> {
        let (index, number) = self.inspected?;
        let (picture, lane) = (self.picture(), self.run.lanes[index].read());
        let frame = lane.log.frames.iter().rev().find(|frame| frame.index == number)?;
        let (x, y) = frame_anchor(&picture, &picture.layout(width), index, frame)?;
        let name = &lane_names(&self.run, &self.varying)[index].short;
        let lines = describe_frame(name, frame, self.run.time, self.run.workload.is_replay());
        Some(
            Json::object(&[
                ("lines", Json::texts(&lines)),
                ("x", Json::number(x)),
                ("y", Json::number(y)),
            ])
            .0,
        )
    }
}

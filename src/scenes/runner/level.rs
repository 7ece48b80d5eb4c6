//! The platforms, which repeat without end. Heights are in px above the bottom of the view.

pub(super) const THICKNESS: f64 = 6.0;
/// From the start of one platform to the start of the next.
const PITCH: f64 = 400.0;
/// How far along the first platform the run begins.
const HEAD_START: f64 = 30.0;
/// Each platform's length, and the height of its top. The drops all differ, so that no length of step
/// lands on every one by luck.
const PLATFORMS: [(f64, f64); 12] = [
    (320.0, 70.0),
    (300.0, 84.0),
    (290.0, 56.0),
    (315.0, 80.0),
    (300.0, 102.0),
    (295.0, 96.0),
    (310.0, 60.0),
    (305.0, 68.0),
    (300.0, 100.0),
    (290.0, 86.0),
    (305.0, 64.0),
    (310.0, 58.0),
];

#[derive(Clone, Copy)]
pub(super) struct Platform {
    pub number: i64,
    pub start: f64,
    pub end: f64,
    pub top: f64,
}

impl Platform {
    pub(super) fn numbered(number: i64) -> Platform {
        let (length, top) = PLATFORMS[number.rem_euclid(PLATFORMS.len() as i64) as usize];
        let start = number as f64 * PITCH - HEAD_START;
        Platform { number, start, end: start + length, top }
    }

    /// The last that starts at or before `x`.
    pub(super) fn reached_at(x: f64) -> Platform {
        Platform::numbered(((x + HEAD_START) / PITCH).floor() as i64)
    }

    pub(super) fn next(self) -> Platform {
        Platform::numbered(self.number + 1)
    }
}

//! What a picture is drawn from.

use super::labels::LaneName;
use super::options::{LONGEST_KEPT, View};
use crate::draw::Moment;
use crate::keys::Spec;
use crate::scenario::LaneSettings;
use crate::scenes::SceneKind;
use crate::sim::{LaneView, Timing};
use crate::time::{Instant, Span};
use std::ops::Range;

pub(crate) struct Picture<'a> {
    /// These three have an entry for each lane.
    pub lanes: Vec<LaneView<'a>>,
    pub settings: Vec<LaneSettings<'a>>,
    pub names: Vec<LaneName>,
    pub moment: Moment,
    pub view: &'a View,
    /// The keys that tell the lanes apart.
    pub varying: &'a [&'static Spec],
    /// The lane whose code is open, and how many of its latest updates the cursor has not reached.
    pub stepping: Option<(usize, usize)>,
    /// A lane and the number of one of its frames.
    pub inspected: Option<(usize, u64)>,
}

impl Picture<'_> {
    pub(crate) fn scene(&self) -> &'static SceneKind {
        self.settings[0].scene
    }

    pub(super) fn timing(&self) -> &Timing {
        self.lanes[0].timing()
    }

    /// The whole run if it is short, else its last `length`.
    pub(super) fn overview(&self, length: Span) -> Range<Instant> {
        let whole = self.moment.duration.filter(|duration| *duration <= LONGEST_KEPT);
        self.moment.window(whole.unwrap_or(length))
    }
}

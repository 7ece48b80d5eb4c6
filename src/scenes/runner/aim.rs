//! A hitch timed for the end of a jump, where one long step goes through the platform.

use crate::sim::{Hitch, LaneView};
use crate::time::{Instant, Span};

/// The hitch begins as the ball starts to fall this fast, in px/s.
const FALLING: f64 = 380.0;
const LENGTH: Span = Span::ms(200);

pub(super) fn hitch_before_a_landing(lane: &LaneView, earliest: Instant) -> Option<Hitch> {
    let marks = lane.marks().since(|mark| mark.at <= earliest);
    let mut pairs = marks.clone().zip(marks.skip(1));
    let (mark, _) =
        pairs.find(|(mark, next)| mark.pose.vy > -FALLING && next.pose.vy <= -FALLING)?;
    Some(Hitch::inside_update_ending(mark.at, LENGTH))
}

//! A hitch timed so that one long step takes the ball through a platform.

use super::model::would_tunnel;
use crate::sim::{Hitch, LaneView};
use crate::time::{Instant, Span};

/// Long enough for a ball that is standing still to drop clean through.
const LENGTH: Span = Span::ms(200);

pub(super) fn hitch_over_a_platform(lane: &LaneView, earliest: Instant) -> Option<Hitch> {
    let mut marks = lane.marks().since(|mark| mark.at <= earliest);
    let mark = marks.find(|mark| would_tunnel(mark.pose, LENGTH))?;
    Some(Hitch::inside_update_ending(mark.at, LENGTH))
}

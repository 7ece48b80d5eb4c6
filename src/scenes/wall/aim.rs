//! A hitch timed for the wall. At a random moment it would almost never send the ball through.

use super::model::Wall;
use crate::sim::{Hitch, LaneView};
use crate::time::{Instant, Span};

/// How long before the ball would touch the wall the hitch begins.
const APPROACH: Span = Span::ms(70);

pub(super) fn hitch_before_the_wall(lane: &LaneView, earliest: Instant) -> Option<Hitch> {
    let Wall { arena, speed, .. } = lane.scene().as_kind()?;
    let marks = lane.marks().since(|mark| mark.at <= earliest);
    let (mark, _) = marks.clone().zip(marks.skip(1)).find(|(mark, next)| {
        let gap = arena.contact - mark.pose.x;
        let is_last_chance = next.pose.vx < 0.0 || next.pose.x > arena.contact;
        mark.pose.vx > 0.0 && gap >= 0.0 && (gap <= speed * APPROACH.as_secs() || is_last_chance)
    })?;
    let length = Span::from_ms((arena.clear - mark.pose.x) / speed * 1200.0).whole(Span::ms(10));
    Some(Hitch::inside_update_ending(mark.at, length))
}

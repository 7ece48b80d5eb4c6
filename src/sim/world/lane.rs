//! The world of one lane: its machines, which move through time together.
//!
//! Most lanes have one. With several, as in a networked game, no node runs past a moment at which another still has
//! something to do. So a node that reads what the others wrote before its own time finds all of it, however the run
//! is sliced. Each node rewinds to a checkpoint of its own, so writing the same thing again must be harmless.

use super::lane_view::LaneView;
use super::node::Node;
use crate::sim::machine::fuel::Fuel;
use crate::time::Instant;

/// The first node is the visitor's machine, which the picture and the report are about.
pub(super) struct World {
    pub nodes: Vec<Node>,
}

impl World {
    /// Runs everything that finishes by `time`. False if `fuel` ran out first.
    pub(super) fn advance(&mut self, time: Instant, fuel: &mut Fuel) -> bool {
        while let Some((first, until)) = self.next_turn().filter(|(_, until)| *until <= time) {
            if !self.nodes[first].advance(until, fuel) {
                return false;
            }
        }
        // At most one of them has anything left to do by then.
        self.nodes.iter_mut().all(|node| node.advance(time, fuel))
    }

    /// The node that wakes first, and when the next one does. `None` for a node on its own.
    fn next_turn(&self) -> Option<(usize, Instant)> {
        let wakes = || self.views().map(|view| view.next_wake()).enumerate();
        let (first, _) = wakes().min_by_key(|(_, wake)| *wake)?;
        let others = wakes().filter(|(node, _)| *node != first);
        Some((first, others.map(|(_, wake)| wake).min()?))
    }

    pub(super) fn view(&self) -> LaneView<'_> {
        self.nodes[0].view()
    }

    pub(super) fn views(&self) -> impl Iterator<Item = LaneView<'_>> {
        self.nodes.iter().map(Node::view)
    }
}

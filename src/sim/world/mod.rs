//! Machines put together: the lanes of a run, and the nodes of each lane.

mod lane;
pub(super) mod lane_view;
pub(super) mod node;
pub(super) mod run;

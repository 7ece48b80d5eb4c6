//! Lanes that differ in their way to the screen are named by it, in the words that people use.

use super::keys::{BUFFERS, IN_FLIGHT, OF_SWAP_CHAIN, VRR, gpu_of};
use crate::keys::Spec;
use crate::keys::common::{FPS, REFRESH, VSYNC};
use crate::number::rounded;
use crate::scenario::LaneSettings;
use crate::sim::{Gpu, Present, Vsync, Wait};
use crate::view::OwnName;
use crate::words::say;

/// `None` for a lane whose way to the screen is not what is being compared.
pub(super) fn by_way_to_screen(
    lane: &LaneSettings,
    lanes: &[LaneSettings],
    varying: &[&Spec],
) -> Option<OwnName> {
    let mut title = Some(display_title(lane, varying)?);
    let mut details = Vec::from_iter(title.take_if(|_| loops_differ(lanes)));
    details.extend(display_details(lane, lanes, varying));
    Some(OwnName { title, details, covers: is_of_display })
}

fn is_of_display(key: &Spec) -> bool {
    *key == VSYNC.spec || *key == FPS.spec || OF_SWAP_CHAIN.contains(&key)
}

/// Whether the loops are what is being compared. A cap takes another loop, which does not count.
fn loops_differ(lanes: &[LaneSettings]) -> bool {
    let is_capped = |lane: &LaneSettings| lane.config().cap.is_some();
    let are_rivals = |a: &LaneSettings, b: &LaneSettings| {
        a.game_loop != b.game_loop && is_capped(a) == is_capped(b)
    };
    lanes.iter().any(|a| lanes.iter().any(|b| are_rivals(a, b)))
}

fn display_title(lane: &LaneSettings, varying: &[&Spec]) -> Option<String> {
    let gpu = gpu_of(lane).filter(|_| !lane.game_loop.is_visitors())?;
    varying.iter().any(|key| is_of_display(key)).then(|| match lane.settings.get(&VRR) {
        Some(lowest) => {
            let [lowest, highest] =
                [lowest, lane.settings.get(&REFRESH)].map(|rate| rounded(rate.hz(), 2));
            say!("Variable {0}–{1} Hz", lowest, highest)
        }
        None => way(lane, &gpu, varying),
    })
}

fn way(lane: &LaneSettings, gpu: &Gpu, varying: &[&Spec]) -> String {
    let mut name = match gpu.present {
        Present::Immediate => return say!("No vsync"),
        Present::Mailbox => return say!("Mailbox"),
        Present::Fifo => say!("Vsync"),
        Present::Relaxed => say!("Relaxed vsync"),
    };
    if let Vsync::Every(count @ 2..) = lane.settings.get(&VSYNC) {
        name = format!("{name} {count}");
    }
    if varying.contains(&&BUFFERS.spec) {
        say!("{0}, {1} buffers", name, gpu.buffers)
    } else {
        name
    }
}

/// What the title leaves out, where that is not as usual.
fn display_details(lane: &LaneSettings, lanes: &[LaneSettings], varying: &[&Spec]) -> Vec<String> {
    let Some(gpu) = gpu_of(lane) else { return Vec::new() };
    let varies = |key: &Spec| varying.contains(&key);
    let cap = lane.config().cap;
    let caps_differ = lanes.iter().any(|other| other.config().cap != cap);
    let is_plain_vsync = gpu.present == Present::Fifo
        && !matches!(lane.settings.get(&VSYNC), Vsync::Every(2..))
        && (gpu.buffers == 2 || !varies(&BUFFERS.spec));
    let details = [
        cap.filter(|_| caps_differ)
            .map(|cap| say!("capped at {0} fps", rounded(1.0 / cap.as_secs(), 2))),
        (gpu.longest_hold.is_some() && !is_plain_vsync).then(|| way(lane, &gpu, varying)),
        varies(&IN_FLIGHT.spec).then(|| say!("{0} in flight", gpu.in_flight)),
        match gpu.wait {
            Wait::Off => None,
            Wait::Display => Some(say!("waits for the display")),
            Wait::Gpu => Some(say!("just in time for the GPU")),
        },
    ];
    details.into_iter().flatten().collect()
}

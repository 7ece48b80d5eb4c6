//! The keys of the GPU, its swap chain and a variable-refresh display.

use crate::keys::common::VSYNC;
use crate::keys::{Key, KeyGroup, Spec, choices};
use crate::scenario::LaneSettings;
use crate::sim::{Gpu, Present, Vsync, Wait};
use crate::time::{Rate, Span};

/// The value of `present`, which may be left to `vsync`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Auto,
    Is(Present),
}

choices!(Mode {
    "auto" => Mode::Auto,
    "fifo" => Mode::Is(Present::Fifo),
    "mailbox" => Mode::Is(Present::Mailbox),
    "immediate" => Mode::Is(Present::Immediate),
    "relaxed" => Mode::Is(Present::Relaxed),
});
choices!(Wait { "off" => Wait::Off, "display" => Wait::Display, "gpu" => Wait::Gpu });

pub(super) static GPU: Key<Option<Span>> = Key::cost("gpu", "GPU time", [0.0, 10_000.0])
    .or_off()
    .off_is_least()
    .live()
    .slider(1.0, 40.0, 0.5)
    .help("What the GPU takes to draw one frame. The render cost is then the CPU's time to hand it over. Off is a machine with no GPU and no queue.");
pub(super) static PRESENT: Key<Mode> = Key::choice("present", "Present mode", "auto")
    .live()
    .help("How a finished frame reaches the screen. Fifo waits in line for a refresh, mailbox replaces a frame that is waiting, immediate tears, and relaxed tears only when late. Auto is fifo with vsync, and immediate without.");
pub(super) static BUFFERS: Key<u32> = Key::count("buffers", "Buffers", [2.0, 4.0])
    .usually(2.0)
    .live()
    .slider(2.0, 4.0, 1.0)
    .help("Images in the swap chain, the one on screen included. 2 is double buffering, and 3 is triple.");
pub(super) static IN_FLIGHT: Key<u32> = Key::count("in-flight", "Frames in flight", [1.0, 3.0])
    .usually(2.0)
    .live()
    .slider(1.0, 3.0, 1.0)
    .help("Frames that the CPU may begin before the GPU has finished the oldest.");
pub(super) static VRR: Key<Option<Rate>> = Key::rate("vrr", "Lowest refresh rate")
    .or_off()
    .slider(24.0, 120.0, 1.0)
    .help("Makes refresh variable, as with G-Sync or FreeSync, from this rate up to the refresh rate.");
pub(super) static WAIT: Key<Wait> = Key::choice("wait", "Wait for", "off")
    .live()
    .help("Starts each frame late, so that its input is fresh: when the last is on the display, or just in time for the GPU, as Reflex does.");

pub(super) const GROUP: KeyGroup = KeyGroup {
    heading: "GPU",
    order: 50,
    is_opt_in: false,
    keys: &[&GPU.spec, &PRESENT.spec, &BUFFERS.spec, &IN_FLIGHT.spec, &VRR.spec, &WAIT.spec],
};

/// Those that do nothing without a GPU, or in a browser.
pub(super) static OF_SWAP_CHAIN: &[&Spec] =
    &[&PRESENT.spec, &BUFFERS.spec, &IN_FLIGHT.spec, &VRR.spec, &WAIT.spec];

pub(super) fn gpu_of(LaneSettings { game_loop, settings, .. }: &LaneSettings) -> Option<Gpu> {
    let cost = settings.get(&GPU)?;
    if game_loop.is_visitors() {
        let (present, wait) = (Present::Mailbox, Wait::Off);
        return Some(Gpu { cost, present, buffers: 3, in_flight: 2, longest_hold: None, wait });
    }
    let present = match (settings.get(&PRESENT), settings.get(&VSYNC)) {
        (Mode::Is(present), _) => present,
        (Mode::Auto, Vsync::Off) => Present::Immediate,
        (Mode::Auto, Vsync::Every(_)) => Present::Fifo,
    };
    Some(Gpu {
        cost,
        present,
        buffers: settings.get(&BUFFERS) as usize,
        in_flight: settings.get(&IN_FLIGHT) as usize,
        longest_hold: settings.get(&VRR).map(|lowest| lowest.period()),
        wait: settings.get(&WAIT),
    })
}

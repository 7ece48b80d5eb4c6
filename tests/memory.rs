//! An endless run stays within bounded memory. This file has one test, because it counts every allocation.
#![cfg(not(target_arch = "wasm32"))]

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

#[test]
fn an_hour_of_play_holds_no_more_than_six_minutes() {
    let mut stepper =
        looplab::Stepper::new("scene=wall loop=frame,variable,capped,catch-up press-every=300ms")
            .unwrap();
    stepper.set_view("panels=stage,timeline,code").unwrap();
    let mut held_after = |minutes: f64| {
        while stepper.playhead() < minutes * 60_000.0 {
            stepper.seek(stepper.playhead() + 100.0);
            assert!(!stepper.is_seeking());
        }
        let stats = ALLOCATOR.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    };
    let (early, late) = (held_after(6.0), held_after(60.0));
    assert!(late <= early, "{early} bytes grew to {late}");
}

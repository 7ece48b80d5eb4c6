//! The simulated machine and its display.

use crate::common::*;

#[test]
fn refreshes_are_computed_from_their_number() {
    let shown = column("loop=variable vsync=on refresh=59.94 duration=100.02s", "shownMs");
    for k in [1, 2, 1000, 5994] {
        assert_eq!(shown[k - 1], (k as i64 * 100_000_000_000 / 5994) as f64 / 1e6);
    }
}

#[test]
fn a_frame_that_just_misses_vsync_waits_a_whole_refresh() {
    let scenario = "loop=variable vsync=on update=1ms render=15ms,16ms duration=1s";
    assert_eq!(field(scenario, "frames"), [60.0, 30.0]);
    assert_eq!(field(scenario, "repeatedRefreshes"), [0.0, 29.0]);
}

#[test]
fn a_vsync_count_holds_each_frame() {
    assert_eq!(field("loop=variable vsync=1,2,3 duration=1s", "frames"), [60.0, 30.0, 20.0]);
}

#[test]
fn without_vsync_a_refresh_shows_the_newest_finished_frame() {
    let scenario = "loop=variable refresh=50 update=1ms render=7ms duration=40ms";
    let shown: Vec<_> = rows(scenario).iter().map(|row| row["shownMs"].as_f64()).collect();
    assert_eq!(shown, [None, Some(20.0), None, None, Some(40.0)]);
    assert_eq!(field(scenario, "unseenFrames"), [3.0]);
}

#[test]
fn a_hitch_pauses_work_and_ends_a_sleep_late() {
    let starts = |hitch| {
        column(
            &format!("loop=capped fps=50 update=1ms render=4ms hitch={hitch} duration=70ms"),
            "startMs",
        )
    };
    assert_eq!(starts("30ms@2ms"), [0.0, 35.0, 55.0], "the work resumes afterwards");
    assert_eq!(starts("30ms@10ms"), [0.0, 40.0, 60.0], "the sleep ends with the hitch");
    assert_eq!(starts("5ms@10ms"), [0.0, 20.0, 40.0, 60.0], "the sleep outlasts the hitch");
    assert_eq!(starts("20ms@2ms,20ms@12ms"), starts("30ms@2ms"), "overlaps count once");
}

#[test]
fn a_hitch_is_not_busy_time() {
    assert_eq!(field("loop=variable hitch=250ms@100ms duration=1s", "cpuBusy"), [0.75]);
}

#[test]
fn cpu_divides_costs_and_load_windows_multiply_them() {
    let scenario = "loop=variable update=0 render=10ms cpu=200% load=2x@10ms..50ms,3x@20ms..21ms duration=60ms";
    assert_eq!(column(scenario, "startMs"), [0.0, 5.0, 10.0, 20.0, 50.0, 55.0]);
}

#[test]
fn jitter_is_even_bounded_seeded_and_the_same_for_every_lane() {
    let lengths = |extra| {
        column(&format!("update=0 render=10ms jitter=50% duration=60s {extra}"), "elapsedMs")
            [1..5000]
            .to_vec()
    };
    let first = lengths("loop=variable");
    assert!(first.iter().all(|ms| (5.0..=15.0).contains(ms)));
    assert_near(&[first.iter().sum::<f64>() / 4999.0], &[10.0], 0.15);
    assert_near(&[first.iter().filter(|ms| **ms < 7.5).count() as f64 / 4999.0], &[0.25], 0.02);
    assert_eq!(first, lengths("loop=frame"));
    assert_ne!(first, lengths("loop=variable seed=2"));
}

#[test]
fn the_ball_rebounds_at_both_ends_and_is_served_again_after_a_tunnel() {
    let position = |frames| {
        field(
            &format!("scene=wall loop=variable speed=1000 wall-at=106 frames={frames}"),
            "positionPx",
        )
    };
    assert_near(&position("95,10"), &[95.0], 1e-6);
    assert_near(&position("95,10,100"), &[5.0], 1e-6);
    assert_near(&position("95,30"), &[125.0], 1e-6);
    assert_near(&position("95,30,50,1,7"), &[7.0], 1e-6);
}

#[test]
fn a_sleep_ends_on_a_tick_of_the_timer() {
    let starts =
        column("loop=capped fps=62.5 timer=15.6ms update=1ms render=1ms duration=70ms", "startMs");
    assert_eq!(starts, [0.0, 31.2, 62.4]);
}

#[test]
fn on_a_coarse_clock_dt_can_be_zero_and_no_time_is_lost() {
    let scenario = "loop=variable clock=10ms update=1ms render=3ms duration=28ms";
    assert_eq!(column(scenario, "elapsedMs"), [0.0, 0.0, 0.0, 10.0, 0.0, 10.0, 0.0]);
}

#[test]
fn a_flag_loses_or_repeats_a_press_and_a_latch_does_neither() {
    // The press is read at 10 ms, in a frame with no update at 40 Hz and two at 200 Hz.
    let scenario = "tick=40Hz,200Hz,40Hz,200Hz input=flag,flag,latch,latch refresh=100 frames=10,10,10,10 actions=press@4ms";
    assert_eq!(field(scenario, "pressesCaught"), [0.0, 1.0, 1.0, 1.0]);
    assert_eq!(field(scenario, "pressesRepeated"), [0.0, 1.0, 0.0, 0.0]);
    let latency: Vec<_> = lanes(scenario).iter().map(|lane| lane["latencyMs"].as_f64()).collect();
    assert_eq!(latency, [None, Some(6.0), Some(26.0), Some(6.0)]);
}

#[test]
fn a_render_thread_overlaps_frames_and_the_slower_thread_sets_the_pace() {
    let scenario =
        "loop=variable update=10ms render=10ms,10ms,20ms render-thread=off,on,on duration=10s";
    assert_near(&field(scenario, "frames"), &[500.0, 1000.0, 500.0], 1.0);
    assert_near(&field(scenario, "frameAgeMs"), &[20.0, 20.0, 40.0], 0.1);
}

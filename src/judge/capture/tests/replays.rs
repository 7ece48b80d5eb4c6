//! The frames and the display that the lanes are given.

use super::made_up::*;
use crate::judge::capture::{Replay, live_refresh_hz, live_start};
use serde_json::json;

/// The wall scene, and how long its ball takes to reach the wall.
const WALL: &str = "scene=wall wall-at=342 ball=12 speed=480";
const TO_WALL_MS: f64 = 700.0;

#[test]
fn a_display_is_detected_only_at_a_rate_that_displays_have() {
    assert_eq!(study(&vec![1000.0 / 59.94; 1500]).refresh_hz(), Some(59.94));
    assert_eq!(study(&steady(1500, 11.7)).refresh_hz(), None);
}

#[test]
fn a_browser_that_rounds_its_timestamps_still_gives_its_refresh_rate() {
    let frames = runs(6, &[(17.0, 2), (16.0, 1)]);
    assert_eq!(live_refresh_hz(&[frames.clone(), vec![300.0]].concat()), 60.0);
    assert_eq!(live_start(&frames[..3]), "frames=8.333333,17,17,16 refresh=60Hz");
}

#[test]
fn a_hitch_is_aimed_at_the_wall_even_in_the_first_second() {
    for frame in [0, 7, 40, 100, 300] {
        let study = study(&with(vec![16.0; 400], &[(frame, 100.0)]));
        let Replay { pair, description, .. } = study.replay_aimed_at(frame, TO_WALL_MS);
        let lanes = simulated_lanes(&format!("{WALL} loop=variable {pair}"));
        assert_eq!(lanes[0]["tunnels"], 1, "frame {frame}");
        assert_eq!(description.contains("made-up frames go first"), frame <= 40);
    }
}

#[test]
fn a_clean_capture_does_not_stutter_in_the_lanes() {
    let study = study(&steady(1200, SIXTY));
    let (pair, hz) = (study.replay_aimed_at(600, TO_WALL_MS).pair, study.refresh_hz().unwrap());
    let lanes = simulated_lanes(&format!("{WALL} loop=variable,catch-up refresh={hz}Hz {pair}"));
    assert_eq!([&lanes[0]["findings"], &lanes[1]["findings"]], [&json!([]); 2]);
}

#[test]
fn a_machine_like_a_gpu_bound_one_shows_what_starting_frames_late_saves() {
    let headings =
        "Application,ProcessID,SyncInterval,AllowsTearing,FrameTime,CPUBusy,CPUWait,GPUBusy";
    let study = study_file(&format!("{headings}\n{}", "a.exe,1,0,1,22,4,18,22\n".repeat(300)));
    let scenario = study.bottleneck().unwrap().scenario.unwrap();
    let lanes = simulated_lanes(&format!("{scenario} duration=2s"));
    let delays = [0, 1].map(|lane| lanes[lane]["displayLatencyMs"].as_f64().unwrap().round());
    assert_eq!(delays, [44.0, 26.0]);
}

#[test]
fn a_machine_like_the_captured_one_keeps_its_rate() {
    let headings = "Application,ProcessID,SyncInterval,FrameTime,CPUBusy,GPUBusy,DisplayedTime";
    // The sync interval, and the times of the frame, the CPU and the GPU.
    for (sync, frame_ms, cpu_ms, gpu_ms) in [
        (0, 3.1, 3.0, 1.0),
        (0, 22.0, 4.0, 22.0),
        (1, 10.6, 4.0, 10.5),
        (1, 10.6, 10.5, 4.0),
        (1, 2.1, 1.0, 2.1),
        (1, 23.0, 4.0, 22.9),
        (1, SIXTY / 2.0, 4.0, 5.0),
        (1, SIXTY * 2.0, 4.0, 20.0),
        (1, SIXTY * 2.0, 20.0, 4.0),
        (2, SIXTY * 2.0, 4.0, 9.0),
    ] {
        let row = format!("a.exe,1,{sync},{frame_ms},{cpu_ms},{gpu_ms},{frame_ms}\n");
        let study = study_file(&format!("{headings}\n{}", row.repeat(2000)));
        let scenario = study.bottleneck().unwrap().scenario.unwrap();
        let frames = simulated_lanes(&format!("{scenario} duration=4s"))[0]["frames"].as_f64();
        assert!((frames.unwrap() * frame_ms / 4000.0 - 1.0).abs() < 0.05, "{row}{scenario}");
    }
}

#[test]
fn a_replay_stays_within_the_capture_and_within_a_run() {
    let frames = |replay: Replay| replay.from..replay.to;
    let long = study(&with(vec![8.0; 1200], &[(1100, 90.0)]));
    assert_eq!(frames(long.widest_replay(1000)), 200..1200);
    assert_eq!(frames(long.replay_of(10..900, 500)), 10..510);
    assert_eq!(frames(long.replay_of(5000..6000, 500)), 1199..1200);
    assert_eq!(frames(study(&[1_000_000.0; 5]).widest_replay(1000)), 0..3);
}

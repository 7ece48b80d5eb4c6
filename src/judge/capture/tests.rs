//! Made-up captures whose cause is known, and what is said of them.

use super::*;
use crate::capture::CaptureReader;
use crate::words::Joined;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

const SIXTY: f64 = 1000.0 / 60.0;

fn study_file(file: &str) -> Study {
    let mut reader = CaptureReader::new("", "", "", "").unwrap();
    reader.push(file.as_bytes()).unwrap();
    let capture = reader.finish().unwrap();
    let statistics = Statistics::of(&capture.frame_ms);
    Study::of(capture, statistics)
}

fn study(frame_ms: &[f64]) -> Study {
    let rows = frame_ms.iter().map(|ms| format!("{ms:.9}")).joined("\n");
    study_file(&format!("MsBetweenPresents\n{rows}\n"))
}

/// The kinds that are found, and all that is said of them.
fn told(study: &Study, tick_hz: f64) -> (String, String) {
    let found = findings::findings(study, tick_hz);
    let kinds = found.iter().map(|finding| finding.kind_and_lesson().0).joined(" ");
    (kinds, found.iter().map(|finding| finding.text(study, tick_hz)).joined(" "))
}

#[track_caller]
fn assert_told(frame_ms: &[f64], kinds: &str, phrases: &[&str]) -> String {
    let (found, text) = told(&study(frame_ms), 60.0);
    assert_eq!(found, kinds, "{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "{text}");
    }
    text
}

fn simulated_lanes(scenario: &str) -> Value {
    crate::simulate(scenario, false).unwrap().parse::<Value>().unwrap()["lanes"].take()
}

/// Frames that are up to `spread_ms` either side of `ms`.
fn noisy(count: usize, ms: f64, spread_ms: f64) -> Vec<f64> {
    let mut luck = Pcg32::seed_from_u64(count as u64 ^ ms.to_bits());
    let mut swing = || f64::from(luck.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0;
    (0..count).map(|_| ms + swing() * spread_ms).collect()
}

fn steady(count: usize, ms: f64) -> Vec<f64> {
    noisy(count, ms, 0.2)
}

/// Runs of frames, each a length and a count, over and over.
fn runs(repeats: usize, pattern: &[(f64, usize)]) -> Vec<f64> {
    pattern.iter().flat_map(|&(ms, count)| vec![ms; count]).collect::<Vec<_>>().repeat(repeats)
}

fn with(mut frame_ms: Vec<f64>, changes: &[(usize, f64)]) -> Vec<f64> {
    changes.iter().for_each(|&(frame, ms)| frame_ms[frame] = ms);
    frame_ms
}

#[test]
fn a_clean_bill_needs_enough_frames() {
    assert_told(&steady(3000, SIXTY), "clean", &["Uneven frames: 0 of 3,000"]);
    assert_told(&steady(3000, 1000.0 / 120.0), "clean", &[]);
    assert_told(&steady(60, SIXTY), "short", &[]);
    assert_told(&[16.0], "short", &[]);
}

#[test]
fn hitches_are_counted_and_the_worst_is_named() {
    let sixty = |changes| with(steady(3000, SIXTY), changes);
    assert_told(&with(vec![0.0; 200], &[(100, 16.0)]), "hitches", &[]);
    let three = sixty(&[(500, 80.0), (1700, 45.0), (2999, 50.0)]);
    assert_told(&three, "hitches", &["hitches: 3. The worst is frame 501, which took 80 ms"]);
    let cluster = sixty(&[(500, 90.0), (501, 200.0), (502, SIXTY), (503, 60.0)]);
    let words = "hitches: 1. The worst spans frames 501 to 504, which took 366.7 ms";
    assert_told(&cluster, "hitches", &[words]);
    let early = sixty(&[(3, 900.0), (800, 70.0)]);
    assert_told(&early, "hitches", &["may be start-up", "after that is 70 ms, at frame 801"]);
    let regular = runs(9, &[(SIXTY, 57), (50.0, 1)]);
    let text =
        assert_told(&regular, "hitches", &["hitches: 9.", "16.7 ms. They come about every 1 s, "]);
    assert!(text.ends_with("garbage."), "{text}");
}

#[test]
fn a_slow_stretch_is_an_overload_if_it_is_long_and_under_the_tick_rate_and_else_a_dip() {
    let heavy = [steady(3000, SIXTY), steady(155, 40.0), steady(3000, SIXTY)].concat();
    assert_told(&heavy, "overload", &["for 6.2 s of 106.2 s, frames took about 40 ms"]);
    let brief = runs(12, &[(SIXTY, 282), (40.0, 18)]);
    assert_told(&brief, "dips", &["Dips: 12.", "from 60 to 25 fps for 0.72 s"]);
    let fast = runs(1, &[(1000.0 / 240.0, 4000), (10.0, 400), (1000.0 / 240.0, 4000)]);
    assert_told(&fast, "dips", &["from 240 to 100 fps for 4 s"]);
}

#[test]
fn uneven_frames_are_told_by_their_pattern() {
    let missing = runs(400, &[(SIXTY, 2), (SIXTY * 2.0, 1)]);
    assert_told(&missing, "uneven", &["400 of 1,200 ", " 45 fps", " misses a refresh"]);
    assert_told(&runs(10, &[(SIXTY, 200), (SIXTY * 2.0, 1)]), "uneven", &["10 of 2,010"]);
    assert_told(&runs(600, &[(SIXTY / 2.0, 1), (SIXTY * 1.5, 1)]), "uneven", &["alternate"]);
    assert_told(&runs(1, &[(SIXTY, 600), (30.0, 7), (SIXTY, 600)]), "uneven", &[]);
}

#[test]
fn a_cap_is_no_overload_but_hides_none() {
    let thirty = SIXTY * 2.0;
    assert_told(&steady(900, thirty), "capped", &["Held at 30 fps", " 2 updates a frame"]);
    let badly_paced = runs(120, &[(thirty, 3), (SIXTY, 1), (SIXTY * 3.0, 1)]);
    assert_told(&badly_paced, "uneven capped", &["Held at 30 fps"]);
    let heavy = runs(1, &[(thirty, 900), (80.0, 30), (thirty, 900)]);
    assert_told(&heavy, "overload capped", &["for 2.4 s of 62.4 s"]);
    assert_eq!(told(&study(&steady(900, thirty)), 30.0).0, "clean");
}

#[test]
fn no_finding_depends_on_where_in_the_file_its_cause_stands() {
    for length in 1..=45 {
        let cause = noisy(length, 41.0, 3.0);
        let told_at = |shift: usize| {
            let frames =
                [vec![SIXTY; 300 + shift], cause.clone(), vec![SIXTY; 400 - shift]].concat();
            let (kinds, text) = told(&study(&frames), 60.0);
            let unshifted = |word: &str| match word.trim_end_matches([',', '.']).parse::<usize>() {
                Ok(frame) if frame > 300 => (frame - shift).to_string(),
                _ => word.into(),
            };
            // Only the sentences that place a finding have a frame's number in them.
            let (place, rest) = text.split_once("which took").unwrap_or((&text, ""));
            format!("{kinds} {} {rest}", place.split(' ').map(unshifted).joined(" "))
        };
        let first = told_at(0);
        (1..62).for_each(|shift| assert_eq!(told_at(shift), first, "{length} frames"));
        let starts: &[_] =
            if length < 8 { &["hitches Isolated hitches: 1."] } else { &["dips ", "overload "] };
        assert!(starts.iter().any(|start| first.starts_with(start)), "{first}");
    }
}

#[test]
fn a_game_that_is_well_short_of_its_tick_rate_never_gets_a_clean_bill() {
    for fps in 20..=55 {
        for spread in [0.0, 0.05, 0.15, 0.3, 0.8] {
            let ms = 1000.0 / f64::from(fps);
            let (kinds, _) = told(&study(&noisy(1200, ms, ms * spread)), 60.0);
            assert!(!kinds.contains("clean"), "{fps} fps within {spread}");
            assert!(spread < 0.15 || !kinds.contains("capped"), "{fps} fps within {spread}");
        }
    }
}

#[test]
fn a_beat_is_reported_at_the_period_that_the_simulation_shows() {
    for (refresh, tick, words, every_ms) in [
        (60.0, 50.0, "100 ms", 100.0),
        (60.0, 64.0, "250 ms", 250.0),
        (59.94, 60.0, "16.7 s", 16_700.0),
    ] {
        let (kinds, text) = told(&study(&vec![1000.0 / refresh; 4000]), tick);
        assert_eq!(kinds, "beat");
        assert!(text.contains(&format!("every {words}")), "{text}");
        let scenario = format!("tick={tick} refresh={refresh} vsync=on duration=60s");
        let simulated_ms = simulated_lanes(&scenario)[0]["stutterEveryMs"].as_f64().unwrap();
        assert!((simulated_ms / every_ms - 1.0).abs() < 0.01, "{simulated_ms}");
    }
}

#[test]
fn a_heavy_stretch_does_not_move_the_beat() {
    let calm = vec![1000.0 / 59.94; 1500];
    let frames = [calm.clone(), steady(100, 24.0), calm].concat();
    assert_told(&frames, "overload beat", &["at 59.94 a second", "every 16.7 s"]);
}

#[test]
fn the_worst_frames_are_listed_longest_first_and_equals_in_order() {
    let frames = with(vec![10.0; 200], &[(150, 30.0), (7, 30.0), (90, 70.0)]);
    assert_eq!(Statistics::of(&frames).worst, [90, 7, 150, 0, 1]);
}

#[test]
fn a_display_is_detected_only_at_a_rate_that_displays_have() {
    assert_eq!(study(&vec![1000.0 / 59.94; 1500]).refresh_hz, Some(59.94));
    assert_eq!(study(&steady(1500, 11.7)).refresh_hz, None);
}

#[test]
fn a_browser_that_rounds_its_timestamps_still_gives_its_refresh_rate() {
    let frames = runs(6, &[(17.0, 2), (16.0, 1)]);
    assert_eq!(live_refresh_hz(&[frames.clone(), vec![300.0]].concat()), 60.0);
    assert_eq!(live_start(&frames[..3]), "frames=8.333333,17,17,16 refresh=60Hz");
}

#[test]
fn presentmons_other_columns_say_what_holds_the_game_back() {
    let headings = "Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,FrameTime,CPUBusy,CPUWait,GPUBusy,DisplayLatency,DisplayedTime";
    for (kind, frame, cpu, gpu, sync) in [
        ("gpu", 22.0, 4.0, 21.8, 0),
        ("cpu", 22.0, 21.5, 6.0, 0),
        ("display", 16.667, 4.0, 5.0, 1),
        ("unknown", 22.0, 4.0, 5.0, 0),
    ] {
        let wait: f64 = frame - cpu;
        let row = format!(
            "a.exe,1,0x1,{sync},1,Hardware: Independent Flip,{frame},{cpu},{wait},{gpu},44,{frame}\n"
        );
        let study = study_file(&format!("{headings}\n{}", row.repeat(300)));
        let Bottleneck { kind: found, text, .. } = study.bottleneck().unwrap();
        assert_eq!(found, kind);
        assert!(
            text.contains("44 ms after it starts. Present mode: Hardware: Independent Flip."),
            "{text}"
        );
        let (kinds, _) = told(&study, 60.0);
        assert!(
            kind != "gpu" || kinds.contains("overload") && !kinds.contains("capped"),
            "{kinds}"
        );
    }
    assert_eq!(study(&steady(300, 22.0)).bottleneck(), None);
}

#[test]
fn without_the_gpus_busy_time_the_end_of_its_work_gives_a_guess() {
    let headings = "Application,ProcessID,SwapChainAddress,SyncInterval,MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete";
    let kinds = [30, 15, 4].map(|rendered| {
        let rows = format!("a.exe,1,0x1,0,22,0.2,{rendered}\n").repeat(300);
        study_file(&format!("{headings}\n{rows}")).bottleneck().unwrap().kind
    });
    assert_eq!(kinds, ["gpu", "unknown", "cpu"]);
}

fn samples() -> Study {
    let row =
        |i: u64| format!("{},{}", if i == 90 { "10,100" } else { "50,20" }, i * 1_000_000_000);
    let rows = (1..=200).map(row).joined("\n");
    study_file(&format!("os,cpu,gpu\nLinux,a,b\nfps,frametime,elapsed\n{rows}\n"))
}

#[test]
fn samples_get_their_statistics_and_no_verdict_on_frames() {
    let (kinds, text) = told(&samples(), 60.0);
    assert_eq!(kinds, "samples");
    for phrase in ["200 samples", " 20.4 ms ", " slowest is 100 ms"] {
        assert!(text.contains(phrase), "{text}");
    }
    assert_eq!(told(&study_file(&format!("FPS\n{}", "60\n".repeat(600))), 60.0).0, "samples");
}

#[test]
fn a_comparison_ranks_neither_noise_nor_samples() {
    let ranks = |before: &Study, after: &Study| -> Vec<_> {
        after.compared_with(before).iter().map(|row| row.is_better).collect()
    };
    let [sixty, a_little_slower, thirty] = [SIXTY, 17.0, 33.3].map(|ms| study(&vec![ms; 600]));
    assert_eq!(ranks(&sixty, &a_little_slower), [None; 7]);
    assert_eq!(ranks(&sixty, &thirty)[..4], [Some(false); 4]);
    assert_eq!(ranks(&thirty, &sixty)[..4], [Some(true); 4]);
    assert_eq!(ranks(&sixty, &samples()), [None; 7]);
}

/// The wall scene, and how long its ball takes to reach the wall.
const WALL: &str = "scene=wall wall-at=342 ball=12 speed=480";
const TO_WALL_MS: f64 = 700.0;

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
    let (pair, hz) = (study.replay_aimed_at(600, TO_WALL_MS).pair, study.refresh_hz.unwrap());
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
fn a_replay_stays_within_the_capture_and_within_a_run() {
    let frames = |replay: Replay| replay.from..replay.to;
    let long = study(&with(vec![8.0; 1200], &[(1100, 90.0)]));
    assert_eq!(frames(long.widest_replay(1000)), 200..1200);
    assert_eq!(frames(long.replay_of(10..900, 500)), 10..510);
    assert_eq!(frames(long.replay_of(5000..6000, 500)), 1199..1200);
    assert_eq!(frames(study(&[1_000_000.0; 5]).widest_replay(1000)), 0..3);
}

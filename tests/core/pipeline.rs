//! The way from the CPU to the screen: worked examples, what people have reported, and its words.

use crate::common::*;
use looplab::Stepper;

/// 4 ms on the CPU, and a refresh every 16 ms.
fn machine(keys: &str) -> String {
    let refresh = if keys.contains("refresh=") { "" } else { "refresh=62.5" };
    let game_loop = if keys.contains("loop=") { "" } else { "loop=variable" };
    format!("{game_loop} {refresh} update=1ms render=3ms {keys}")
}

/// For each frame shown once the queue has settled: how long the picture before it stayed, and its delay.
fn settled(keys: &str) -> Vec<(f64, f64)> {
    let rows = rows(&machine(&format!("{keys} duration=4s")));
    let shown =
        rows.iter().filter_map(|row| Some((row["shownMs"].as_f64()?, number(row, "startMs"))));
    let shown: Vec<_> = shown.filter(|(at, _)| *at > 2000.0).collect();
    let to_us = |ms: f64| (ms * 1000.0).round() / 1000.0;
    shown
        .windows(2)
        .map(|pair| (to_us(pair[1].0 - pair[0].0), to_us(pair[1].0 - pair[1].1)))
        .collect()
}

#[track_caller]
fn assert_repeats(keys: &str, pattern: &[(f64, f64)]) {
    let got = settled(keys);
    let fits = |phase| got.iter().zip(pattern.iter().cycle().skip(phase)).all(|(a, b)| a == b);
    assert!(got.len() > 20 && (0..pattern.len()).any(fits), "{keys}: {:?}", &got[..8]);
}

#[test]
fn each_mode_gives_the_cadence_and_delay_worked_out_by_hand() {
    for (keys, between, delay) in [
        ("gpu=4ms vsync=on in-flight=1", 16.0, 28.0),
        ("gpu=4ms vsync=on", 16.0, 44.0),
        ("gpu=4ms vsync=on buffers=3", 16.0, 60.0),
        ("gpu=4ms vsync=on buffers=4 in-flight=3", 16.0, 92.0),
        ("gpu=4ms present=fifo", 16.0, 44.0),
        ("gpu=4ms present=relaxed", 16.0, 44.0),
        ("gpu=4ms vsync=2", 32.0, 92.0),
        ("gpu=4ms vsync=on render-thread=on", 16.0, 60.0),
        ("gpu=4ms vsync=on buffers=3 wait=display", 16.0, 16.0),
        ("gpu=4ms vsync=on buffers=3 wait=display render-thread=on", 16.0, 16.0),
        ("gpu=4ms vsync=on wait=gpu", 16.0, 20.0),
        ("gpu=20ms vsync=on", 32.0, 76.0),
        ("gpu=20ms in-flight=1", 24.0, 24.0),
        ("gpu=20ms", 20.0, 40.0),
        ("gpu=20ms vsync=on present=immediate", 20.0, 40.0),
        ("gpu=20ms wait=gpu", 20.0, 24.0),
        ("gpu=20ms wait=gpu render-thread=on", 20.0, 24.0),
        ("gpu=21ms present=relaxed", 21.0, 42.0),
        ("gpu=10ms cpu=50% in-flight=1", 18.0, 18.0),
        ("gpu=10ms load=2x@0s..9s in-flight=1", 28.0, 28.0),
        ("gpu=20ms vsync=on refresh=125 vrr=40", 20.0, 40.0),
        ("gpu=2ms vsync=on refresh=125 vrr=40 buffers=3", 8.0, 30.0),
        ("gpu=2ms vsync=2 refresh=125 vrr=40 wait=display", 16.0, 16.0),
        ("gpu=2ms vsync=on refresh=125 vrr=40 buffers=3 loop=capped fps=100", 10.0, 6.0),
    ] {
        assert_repeats(keys, &[(between, delay)]);
    }
    let three = [(32.0, 52.0), (16.0, 48.0), (16.0, 44.0), (16.0, 40.0)];
    assert_repeats("gpu=20ms vsync=on buffers=3", &three);
}

#[test]
fn a_gpu_that_takes_no_time_changes_nothing_in_the_two_simple_modes() {
    let simple =
        "loop=catch-up,variable,capped,godot render=7ms jitter=90% hitch=80ms@1s duration=3s";
    let same = [("vsync=off", "present=mailbox"), ("vsync=on", "vsync=on wait=display")];
    for (without, with) in same {
        let run = |keys: String| parse(&looplab::simulate(&keys, true).unwrap())["lanes"].take();
        let (a, b) = (run(format!("{simple} {without}")), run(format!("{simple} {with} gpu=0ms")));
        for lane in 0..4 {
            for name in ["rows", "findings", "repeatedRefreshes", "unseenFrames", "judderMs"] {
                assert_eq!(a[lane][name], b[lane][name], "{with}: {name}");
            }
        }
    }
}

#[test]
fn a_queue_hides_a_short_hitch_from_the_display() {
    let keys = "gpu=4ms vsync=on buffers=3 wait=off,display hitch=40ms@1s duration=2s";
    assert_eq!(field(&machine(keys), "repeatedRefreshes"), [0.0, 2.0]);
}

#[test]
fn relaxed_tears_only_after_a_miss() {
    let calm = machine("gpu=4ms present=relaxed duration=2s");
    assert_eq!(field(&calm, "tornFrames"), [0.0]);
    assert_eq!(field(&format!("{calm} hitch=101ms@1s"), "tornFrames"), [1.0]);
}

#[test]
fn the_gpu_is_busy_for_its_share_and_sets_the_rate() {
    let slow = machine("gpu=20ms vsync=on buffers=2,3");
    assert_near(&field(&slow, "gpuBusy"), &[20.0 / 32.0, 1.0], 0.002);
    assert_eq!(findings(&slow), ["low-rate", "stutter low-rate"]);
    // Each part fits a refresh, but the two together do not.
    assert_eq!(findings(&machine("gpu=14ms vsync=on wait=off,display")), ["", "low-rate"]);
    assert_eq!(field("update=0ms render=0ms gpu=10ms loop=frame duration=1s", "gpuBusy"), [1.0]);
}

#[test]
fn below_its_floor_a_display_repeats_and_only_a_wide_range_stays_even() {
    for cost in (21..=100).map(|ms| f64::from(ms) + 0.3) {
        let keys = format!("gpu={cost}ms vsync=on buffers=3 refresh=144 vrr=48");
        assert!(settled(&keys).iter().all(|(between, _)| *between == cost), "{cost}");
        let lane = &lanes(&machine(&keys))[0];
        let repeats = number(lane, "repeatedRefreshes") / (number(lane, "frames") - 2.0);
        assert_near(&[repeats], &[(cost * 0.048).floor()], 0.1);
    }
    // 48 to 60 Hz: a frame that just misses the floor meets a repeat that it must wait out.
    assert!(
        findings(&machine("gpu=22ms vsync=on buffers=3 refresh=60 vrr=48"))[0].contains("stutter")
    );
}

#[test]
fn a_repeated_scan_does_not_trap_a_steady_game_that_waits_for_the_display() {
    for (keys, on_cpu) in [
        ("", 0.0),
        ("wait=gpu", 0.0),
        ("buffers=3", 0.0),
        ("wait=display", 4.0),
        ("in-flight=1", 4.0),
    ] {
        for cost in (34..=120).map(|halves| f64::from(halves) / 2.0) {
            let keys = format!("gpu={cost}ms vsync=on refresh=60 vrr=30 hitch=70ms@300ms {keys}");
            assert!(
                settled(&keys).iter().all(|(between, _)| (*between - cost - on_cpu).abs() < 0.5),
                "{keys}"
            );
        }
    }
}

#[test]
fn variable_refresh_without_vsync_tears_only_above_its_ceiling() {
    assert_eq!(findings(&machine("gpu=10ms,5ms refresh=125 vrr=40")), ["", "torn"]);
}

/// stride3d/stride#3157: PresentMon showed 66 ms, four refreshes, with Direct3D's default queue of three frames.
#[test]
fn a_three_frame_queue_takes_about_66_ms_at_60_hz() {
    let keys =
        "loop=variable update=0.1ms render=0.4ms gpu=0.5ms vsync=on in-flight=3,3 wait=off,display";
    assert_near(&field(keys, "displayLatencyMs"), &[66.0, 16.7], 0.5);
}

/// skullernet/q2pro#24: the lag went, nothing tore, and some frames were dropped.
#[test]
fn a_cap_of_58_removes_the_lag_at_60_hz() {
    let keys = "loop=capped fps=62.5Hz,58Hz update=1ms render=1ms gpu=2ms vsync=on duration=60s";
    assert_near(&field(keys, "displayLatencyMs"), &[47.0, 12.3], 1.0);
    assert_eq!(field(keys, "tornFrames"), [0.0, 0.0]);
    assert_near(&field(keys, "repeatedRefreshes"), &[0.0, 120.0], 1.0);
}

/// sultim-t/xash-rt#10: choppy with or without vsync, unless the rate divided the display's.
#[test]
fn ninety_frames_on_144_hz_are_choppy_until_refresh_is_variable() {
    let keys = "loop=capped update=1ms render=2ms gpu=8ms buffers=3 refresh=144 fps=90Hz,90Hz,72Hz,90Hz \
        present=fifo,mailbox,fifo,fifo vrr=off,off,off,48Hz";
    assert_eq!(findings(keys), ["stutter", "stutter", "", ""]);
}

/// chocolate-doom/chocolate-doom#868: turning vsync on cured it.
#[test]
fn thirty_five_frames_without_vsync_tear() {
    let keys = "loop=capped fps=35 update=1ms render=2ms gpu=1ms vsync=off,on";
    assert_eq!(field(keys, "tornFrames"), [350.0, 0.0]);
    assert_eq!(
        findings(keys).iter().map(|ids| ids.contains("torn")).collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn the_words_that_people_use_point_to_keys_that_work() {
    for (typed, keys) in [
        ("vsync=triple", "buffers=3"),
        ("buffers=Triple", "buffers=3"),
        ("triple-buffering=on", "buffers=3"),
        ("vsync=on,double", "buffers=2"),
        ("gsync", "vrr="),
        ("loop=frame G-Sync=on", "vrr="),
        ("vrr=FreeSync", "vrr="),
        ("wait=reflex", "wait=gpu"),
    ] {
        let message = refusal(typed);
        let advice = message.split([' ', ',']).filter(|word| word.contains('='));
        let advice = advice.map(|pair| pair.trim_end_matches('.')).collect::<Vec<_>>().join(" ");
        assert!(advice.contains(keys), "{message}");
        assert_eq!(parse(&looplab::simulate(&advice, false).unwrap())["notes"].to_string(), "[]");
    }
}

#[test]
fn keys_that_do_nothing_or_mislead_get_a_note() {
    for (scenario, words) in [
        ("buffers=3", "buffers is not read, because gpu is off"),
        ("gpu=4ms buffers=3", "buffers is not read in any lane's present mode"),
        ("gpu=4ms vsync=on present=mailbox", "vsync is not read"),
        ("gpu=4ms frames=16,17", "gpu is not read, because recorded frames"),
        ("vsync=3", "buffers=3"),
    ] {
        let notes = parse(&looplab::simulate(scenario, false).unwrap())["notes"].take();
        assert!(notes[0].as_str().unwrap().contains(words) && notes[1].is_null(), "{notes}");
    }
    assert!(refusal("gpu=4ms vrr=61").contains("cannot be above"));
    assert!(refusal("vsync=mailbox").contains("present=mailbox"));
    for typed in ["vrr=48-144", "vrr=on"] {
        assert!(refusal(typed).contains("vrr=48Hz refresh=144Hz"));
    }
}

#[test]
fn a_gpu_can_come_and_go_in_mid_run_but_variable_refresh_cannot() {
    let mut stepper = Stepper::new(&machine("vsync=on")).unwrap();
    stepper.seek(1000.0);
    stepper.edit("gpu=20ms", None).unwrap();
    assert_eq!(stepper.playhead(), 1000.0);
    stepper.seek(5000.0);
    stepper.set_view("verdict=display").unwrap();
    assert!(
        stepper.describe().contains("waiting (31.3 fps, mean delay 76 ms"),
        "{}",
        stepper.describe()
    );
    stepper.edit("vrr=30", None).unwrap();
    stepper.seek(1000.0);
    stepper.edit("gpu=off", None).unwrap();
    assert_eq!(stepper.playhead(), 0.0);
    let refused = Stepper::from_link("v=1&vrr=30&change=1s:gpu:5ms&end").err().unwrap();
    assert!(refused.to_string().contains("gpu cannot change"));
}

#[test]
fn a_filling_queue_does_not_read_as_more_frames_than_the_display_shows() {
    let mut stepper = Stepper::new(&machine("gpu=4ms vsync=on buffers=4 in-flight=3")).unwrap();
    stepper.set_view("verdict=speed").unwrap();
    stepper.seek(600.0);
    assert!(stepper.describe().contains("(62.5 fps)"), "{}", stepper.describe());
}

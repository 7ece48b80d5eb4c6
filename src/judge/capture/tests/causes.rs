//! What holds a stretch back, what made frames late, and frames that the game never ran.

use super::made_up::*;
use crate::capture::Capture;
use crate::judge::capture::{Bottleneck, Measured, Study};
use crate::words::Joined;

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
        let (kinds, _) = told(&study, UNCHOSEN);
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

/// The shares of a frame for which the CPU and the GPU are busy, with the one that is the bottleneck.
const BOUND: [(&str, f64, f64); 2] = [("cpu", 0.98, 0.4), ("gpu", 0.4, 0.98)];

#[test]
fn a_busy_part_is_the_bottleneck_at_any_rate_with_or_without_a_variable_refresh() {
    for (seed, ms) in
        (0..).zip([3.5, 6.944, 8.333, 10.0, 13.0, SIXTY, 20.0, 25.0, 33.333, 40.0, 55.0, 90.0])
    {
        for ((name, cpu, gpu), sync) in
            BOUND.into_iter().flat_map(|bound| [(bound, 0.0), (bound, 1.0)])
        {
            let study =
                study_frames(&worked(Luck::new(seed).level(ms, 30.0, 0.03), cpu, gpu, sync));
            assert_eq!(bottlenecks(&study), name, "{ms} ms, sync {sync}");
            let expected = if ms > SIXTY { ("overload", Some(name)) } else { ("clean", None) };
            assert_eq!(
                (&kinds(&study)[..], cause(&study, "overload")),
                expected,
                "{ms} ms on the {name}"
            );
        }
    }
}

#[test]
fn stretches_in_any_order_keep_their_bottlenecks_and_the_slowest_is_the_captures() {
    for seed in 0..80 {
        let mut luck = Luck::new(seed);
        let refresh_ms = 1000.0 / luck.pick(&[60.0, 120.0, 144.0]);
        let mut parts =
            [("display", 1.0), ("gpu", luck.between(1.3, 1.8)), ("cpu", luck.between(1.3, 2.7))];
        parts.rotate_left(luck.pick(&[0, 1, 2]));
        parts.swap(0, luck.pick(&[0, 1]));
        let frames = parts.map(|(name, factor)| {
            let (_, cpu, gpu) =
                BOUND.into_iter().find(|bound| bound.0 == name).unwrap_or(("", 0.4, 0.5));
            let (seconds, noise) =
                (luck.between(6.0, 20.0), if name == "display" { 0.004 } else { 0.03 });
            worked(luck.level(refresh_ms * factor, seconds, noise), cpu, gpu, 1.0)
        });
        let study = study_frames(&frames.concat());
        assert_eq!(bottlenecks(&study), parts.iter().map(|part| part.0).joined(" "), "seed {seed}");
        assert_eq!(study.stretches()[1].from, frames[0].len(), "seed {seed}");
        let slowest = parts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        assert_eq!(study.bottleneck().unwrap().kind, slowest.0, "seed {seed}");
    }
}

#[test]
fn a_part_that_misses_vsync_is_no_cap_but_a_longer_sync_interval_is() {
    for refreshes in [2.0, 3.0, 4.0] {
        for noise in [0.0, 0.004, 0.03] {
            let frame_ms = || Luck::new(4).level(SIXTY * refreshes, 30.0, noise);
            let missing = (refreshes - 0.8) / refreshes;
            for (name, cpu, gpu) in [("gpu", 0.1, missing), ("cpu", missing, 0.1)] {
                let study = study_frames(&worked(frame_ms(), cpu, gpu, 1.0));
                assert_eq!(
                    [bottlenecks(&study), kinds(&study)],
                    [name, "overload"],
                    "{refreshes} within {noise}"
                );
                let meant = study_frames(&worked(frame_ms(), cpu, gpu, refreshes));
                assert_eq!([bottlenecks(&meant), kinds(&meant)], ["display", "capped"]);
            }
        }
    }
}

#[test]
fn a_cap_that_sleeps_is_not_taken_for_the_cpu() {
    // Each frame is aimed at its place in a schedule, so one that is late makes the next short.
    let lateness = noisy(901, 1.0, 1.0);
    let frame_ms = lateness.windows(2).map(|pair| SIXTY * 2.0 + pair[1] - pair[0]).collect();
    let study = study_frames(&worked(frame_ms, 0.99, 0.4, 0.0));
    assert_eq!([bottlenecks(&study), kinds(&study)], ["unknown", "capped"]);
}

#[test]
fn late_frames_have_a_cause_of_their_own_whatever_holds_the_rest_back() {
    for (seed, ms) in (0..).zip([4.0, 7.0, 10.0, 14.0]) {
        for ((bound, cpu, gpu), spiking) in
            BOUND.into_iter().flat_map(|b| ["cpu", "gpu", "unknown"].map(|s| (b, s)))
        {
            for (kind, factor, count) in
                [("hitches", 9.0, 1), ("uneven", 1.9, 1), ("dips", 1.9, 20)]
            {
                let mut frames = worked(Luck::new(seed).level(ms, 15.0, 0.03), cpu, gpu, 0.0);
                for late in
                    (200..frames.len() - 30).step_by(200).flat_map(|first| first..first + count)
                {
                    frames[late].ms = ms * factor;
                    // The CPU waits for a slow GPU two frames on, and is counted as busy meanwhile.
                    match spiking {
                        "cpu" => frames[late].cpu_ms = ms * factor,
                        "gpu" => {
                            (frames[late - 2].gpu_ms, frames[late].cpu_ms) =
                                (ms * factor, ms * factor)
                        }
                        _ => {}
                    }
                }
                let study = study_frames(&frames);
                assert_eq!(
                    (cause(&study, kind), &bottlenecks(&study)[..]),
                    (Some(spiking), bound),
                    "{kind} at {ms}"
                );
            }
        }
    }
}

#[test]
fn a_missed_refresh_is_put_down_to_the_part_that_needed_more_than_one() {
    for (name, cpu_ms, gpu_ms) in [("cpu", 18.0, 8.0), ("gpu", 6.0, 18.0), ("unknown", 6.0, 8.0)] {
        let mut frames = worked(steady(1800, SIXTY), 0.4, 0.5, 1.0);
        for frame in frames.iter_mut().skip(30).step_by(30) {
            *frame = Frame { ms: SIXTY * 2.0, cpu_ms, gpu_ms, ..*frame };
        }
        let study = study_frames(&frames);
        assert_eq!((cause(&study, "uneven"), &bottlenecks(&study)[..]), (Some(name), "display"));
    }
}

#[test]
fn frameviews_load_names_the_gpu_but_no_single_frames_cause() {
    let headings = "Application,ProcessID,SyncInterval,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,MsRenderPresentLatency,GPU0Util(%),GPU1Util(%)";
    for (ms, loads, sync, kind) in [
        (21.0, "97,NA", 0, "gpu"),
        (10.0, "99,NA", 1, "gpu"),
        (21.0, "2,98", 0, "gpu"),
        (21.0, "45,NA", 0, "cpu"),
        (33.4, "45,NA", 0, "unknown"),
    ] {
        let frame_ms = with(Luck::new(5).level(ms, 10.0, 0.03), &[(150, 200.0)]);
        let rows = frame_ms
            .iter()
            .map(|ms| format!("a.exe,1,{sync},{ms},{ms},0.2,3,{loads}"))
            .joined("\n");
        let study = study_file(&format!("{headings}\n{rows}\n"));
        assert_eq!(
            (&bottlenecks(&study)[..], cause(&study, "hitches")),
            (kind, Some("unknown")),
            "{ms} at {loads}"
        );
    }
}

#[test]
fn a_file_that_is_stored_by_column_has_its_stretches_too() {
    let column = |first, second| [vec![first; 700], vec![second; 400]].concat().join(",");
    let (frames, present, gpu) = (column("9", "23"), column("5", "0.2"), column("8.9", "6"));
    let json = format!(
        r#"{{"MsInPresentAPI":[{present}],"MsBetweenPresents":[{frames}],"GpuActive":[{gpu}]}}"#
    );
    assert_eq!(bottlenecks(&study_file(&json)), "gpu cpu");
}

/// Each of the game's frames is presented `factor` times at once. `shown` gives each present's time on the screen.
fn bursts(frames: &[(f64, usize)], shown: impl Fn(f64, f64) -> String) -> Capture {
    let rows = frames.iter().flat_map(|&(ms, factor)| {
        let gap_ms = move |i| if i == 0 { ms - 0.3 * (factor - 1) as f64 } else { 0.3 };
        (0..factor).map(gap_ms).map(move |gap_ms| (gap_ms, ms / factor as f64))
    });
    let rows = rows.map(|(gap_ms, even_ms)| format!("a.exe,{gap_ms},{}", shown(gap_ms, even_ms)));
    read(&format!("Application,MsBetweenPresents,MsBetweenDisplayChange\n{}\n", rows.joined("\n")))
}

#[test]
fn bursts_that_are_shown_evenly_are_generated_frames() {
    for (fps, factor) in
        [25, 40, 80, 125].into_iter().flat_map(|fps| (2..=6).map(move |factor| (fps, factor)))
    {
        let capture =
            bursts(&vec![(1000.0 / fps as f64, factor); 500], |_, even_ms| even_ms.to_string());
        let study = Study::of(Measured::of(capture));
        let (kinds, text) = told(&study, UNCHOSEN);
        assert!(kinds.starts_with("generated") && !kinds.contains("uneven"), "{kinds}");
        assert!(
            text.contains(&format!("runs at {fps} fps, and the screen shows {}.", fps * factor)),
            "{text}"
        );
        let kept = Study::of(Measured::of(Capture::restored(&study.capture.saved()).unwrap()));
        assert_eq!((study.frame_ms().len(), told(&kept, UNCHOSEN).1), (500, text));
    }
}

#[test]
fn generation_hides_no_hitch_and_may_start_midway() {
    let frames =
        [vec![(12.0, 1); 501], vec![(12.0, 3); 300], vec![(90.0, 3)], vec![(12.0, 3); 300]]
            .concat();
    let study = Study::of(Measured::of(bursts(&frames, |_, even_ms| even_ms.to_string())));
    let (kinds, text) = told(&study, UNCHOSEN);
    assert_eq!(kinds, "generated hitches");
    assert!(
        text.contains("for 7.3 s of 13.3 s") && text.contains("frame 802, which took 90 ms"),
        "{text}"
    );
}

#[test]
fn bursts_with_no_even_display_get_no_claim_of_the_games_rate() {
    for shown in [|gap_ms: f64, _| gap_ms.to_string(), |_, _| "NA".into()] {
        let study = Study::of(Measured::of(bursts(&[(18.0, 3); 500], shown)));
        let (kinds, text) = told(&study, UNCHOSEN);
        assert_eq!(kinds, "uneven");
        assert!(text.contains("cannot tell the game's own rate"), "{text}");
        assert!(study.summary().starts_with("Presents 167 frames a second"));
    }
}

#[test]
fn a_delay_of_two_levels_is_given_as_both() {
    let mut frames = worked(vec![8.0; 6000], 0.4, 0.98, 0.0);
    frames[3000..].iter_mut().for_each(|frame| frame.delay_ms = 120.0);
    let text = study_frames(&frames).bottleneck().unwrap().text;
    assert!(text.contains("moves between 16 and 120 ms"), "{text}");
}

#[test]
fn a_mangohud_log_tells_by_its_load_whether_the_gpu_holds_the_game_back() {
    for (load, expected) in [(99, "gpu"), (0, "unknown")] {
        let rows =
            noisy(2000, 11.0, 1.0).into_iter().map(|ms| format!("{},{ms},{load}\n", 1000.0 / ms));
        let log =
            format!("os,cpu,gpu\nLinux,a,b\nfps,frametime,gpu_load\n{}", rows.collect::<String>());
        assert_eq!(bottlenecks(&study_file(&log)), expected);
    }
}

#[test]
fn a_cpu_that_never_waits_for_vsync_is_the_bottleneck_and_makes_the_screen_uneven() {
    for hz in [60.0, 120.0, 144.0] {
        for refreshes in [1.06, 1.15, 1.33, 1.55, 1.8, 1.93, 2.4] {
            let frame_ms = Luck::new(3).level(refreshes * 1000.0 / hz, 20.0, 0.04);
            let row =
                |(ms, shown_ms): (&f64, f64)| format!("a.exe,1,{ms},{},3,{shown_ms}", ms - 0.1);
            let rows = frame_ms.iter().zip(on_refreshes(&frame_ms, hz)).map(row).joined("\n");
            let headings = "Application,SyncInterval,FrameTime,CPUBusy,GPUBusy,DisplayedTime";
            let study = study_file(&format!("{headings}\n{rows}\n"));
            assert_eq!(bottlenecks(&study), "cpu", "{refreshes} at {hz} Hz");
            assert!(
                refreshes > 1.4 || kinds(&study).contains("late-pictures"),
                "{refreshes} at {hz} Hz"
            );
        }
    }
}

#[test]
fn vsync_is_not_said_to_set_a_pace_that_missed_refreshes_have_slowed() {
    for (every, says) in [
        (14, "every 16.7 ms, and the frames that take longer make the mean 17.9"),
        (900, "sets the pace of 16.7"),
    ] {
        let frames = worked(with_spikes(vec![SIXTY; 2800], every, SIXTY * 2.0), 0.3, 0.6, 1.0);
        let text = study_frames(&frames).bottleneck().unwrap().text;
        assert!(text.contains(says), "{text}");
    }
}

//! Each kind of finding, and what is said of it.

use super::made_up::*;
use crate::judge::capture::statistics::Statistics;
use crate::judge::capture::tick::Tick;
use crate::words::Joined;

fn chosen(hz: f64) -> Tick {
    Tick { hz, is_chosen: true }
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
    assert!(text.ends_with("a map. This file cannot tell the cause."), "{text}");
}

#[test]
fn a_slow_passage_is_an_overload_if_it_is_long_and_under_the_tick_rate_and_else_a_dip() {
    let heavy = [steady(3000, SIXTY), steady(105, 40.0), steady(3000, SIXTY)].concat();
    assert_told(&heavy, "overload", &["for 4.2 s of 104.2 s, frames took about 40 ms"]);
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
    assert_eq!(told(&study(&steady(900, thirty)), chosen(30.0)).0, "clean");
}

#[test]
fn no_finding_depends_on_where_in_the_file_its_cause_stands() {
    for length in 1..=45 {
        let cause = noisy(length, 41.0, 3.0);
        let told_at = |shift: usize| {
            let frames =
                [vec![SIXTY; 300 + shift], cause.clone(), vec![SIXTY; 400 - shift]].concat();
            let (kinds, text) = told(&study(&frames), UNCHOSEN);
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
    for fps in 10..=57 {
        for spread in [0.0, 0.05, 0.15, 0.3, 0.8] {
            let ms = 1000.0 / f64::from(fps);
            let (kinds, _) = told(&study(&noisy(1200, ms, ms * spread)), UNCHOSEN);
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
        let (kinds, text) = told(&study(&vec![1000.0 / refresh; 4000]), chosen(tick));
        assert_eq!(kinds, "beat");
        assert!(text.contains(&format!("every {words}")), "{text}");
        let scenario = format!("tick={tick} refresh={refresh} vsync=on duration=60s");
        let simulated_ms = simulated_lanes(&scenario)[0]["stutterEveryMs"].as_f64().unwrap();
        assert!((simulated_ms / every_ms - 1.0).abs() < 0.01, "{simulated_ms}");
    }
}

#[test]
fn what_a_beat_says_is_odd_happens_as_often_as_it_says() {
    for fps in [27, 45, 55, 75, 85, 94, 110, 144, 165, 286] {
        let text = told(&study(&vec![1000.0 / f64::from(fps); 4000]), chosen(60.0)).1;
        // In one second: the frames of each update, or the updates of each frame.
        let (parts, wholes) = if text.contains("an update stays") { (fps, 60) } else { (60, fps) };
        let odd = (parts % wholes).min(wholes - parts % wholes);
        assert!(text.contains(&format!("every {:.0} ms", 1000.0 / f64::from(odd))), "{text}");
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
fn the_rate_of_samples_is_the_frames_over_the_time_however_they_were_taken() {
    // A second at 100 fps and a second at 20, over and over, is 60 fps.
    let by_timer = samples(&[10.0, 50.0].repeat(60));
    let rows = [10, 10, 10, 10, 10, 50].repeat(20).into_iter().zip((0..).step_by(20));
    let rows: Vec<String> = rows.map(|(ms, frame)| format!("{frame},{ms}")).collect();
    let by_count = study_file(&format!("frame,frame time (ms)\n{}", rows.join("\n")));
    for study in [by_timer, by_count] {
        assert_eq!(study.summary(), "Averages 60 fps over 120 samples.");
    }
}

#[test]
fn samples_get_their_statistics_and_no_verdict_on_frames() {
    let (kinds, text) = told(&samples(&with(vec![20.0; 200], &[(89, 100.0)])), UNCHOSEN);
    assert_eq!(kinds, "samples");
    for phrase in ["200 samples", " 50 fps", " sample is 100 ms"] {
        assert!(text.contains(phrase), "{text}");
    }
    assert_eq!(told(&study_file(&format!("FPS\n{}", "60\n".repeat(600))), UNCHOSEN).0, "samples");
}

#[test]
fn a_healthy_game_is_told_so_at_any_rate_over_the_tick_rate() {
    for seed in 0..150 {
        let mut luck = Luck::new(seed);
        let (fps, seconds) = (luck.between(62.0, 500.0), luck.between(4.0, 20.0));
        let noise = luck.pick(&[0.0, 0.004, 0.03, 0.1]);
        let study = study(&luck.level(1000.0 / fps, seconds, noise));
        assert_eq!(kinds(&study), "clean", "{fps} fps within {noise}");
        assert_eq!(
            study.summary(),
            format!("Runs at {} fps.", study.stretches()[0].rate.replace(" fps", ""))
        );
    }
}

#[test]
fn a_beat_needs_a_chosen_tick_rate_or_a_rate_near_it() {
    for (fps, is_near) in
        [(59.0, true), (59.8, true), (61.0, true), (62.0, false), (144.0, false), (286.0, false)]
    {
        let study = study(&Luck::new(1).level(1000.0 / fps, 30.0, 0.004));
        assert_eq!(kinds(&study), if is_near { "beat" } else { "clean" }, "{fps}");
        assert_eq!(told(&study, chosen(60.0)).0, "beat", "{fps}");
    }
    for seed in 0..40 {
        assert_eq!(
            kinds(&study(&Luck::new(seed).level(SIXTY, 60.0, 0.08))),
            "clean",
            "noise is no beat"
        );
    }
}

#[test]
fn a_spike_of_three_frames_is_a_hitch_at_any_rate_that_displays_have() {
    for fps in [24.0, 30.0, 60.0, 90.0, 144.0, 240.0, 360.0] {
        let frame_ms = with(Luck::new(2).level(1000.0 / fps, 20.0, 0.02), &[(300, 3000.0 / fps)]);
        assert!(kinds(&study(&frame_ms)).starts_with("hitches"), "{fps}");
    }
}

#[test]
fn a_run_of_very_long_frames_is_one_freeze_that_cuts_nothing() {
    for (ms, count) in
        [4.0, 7.0, SIXTY].into_iter().flat_map(|ms| (1..=15).map(move |count| (ms, count)))
    {
        for frozen_ms in [120.0, 500.0, 3000.0] {
            let study = study(&runs(1, &[(ms, 900), (frozen_ms, count), (ms, 900)]));
            let (kinds, text) = told(&study, UNCHOSEN);
            assert_eq!((&kinds[..], study.stretches().len()), ("hitches", 1), "{text}");
            assert!(text.starts_with("Isolated hitches: 1."), "{text}");
        }
    }
    let eight = runs(1, &[(SIXTY, 900), (500.0, 8), (SIXTY, 900)]);
    assert_told(&eight, "hitches", &["a freeze: frames 901 to 908 took 4 s"]);
    assert_eq!(study(&eight).summary(), "Runs at 60 fps, apart from one hitch of 4,000 ms.");
}

#[test]
fn a_refresh_that_is_missed_on_a_timer_has_its_period_named() {
    for (hz, seconds) in [60, 144, 240, 360].into_iter().flat_map(|hz| [1, 2, 5].map(|s| (hz, s))) {
        let ms = 1000.0 / hz as f64;
        let frame_ms = with_spikes(Luck::new(3).level(ms, 30.0, 0.004), hz * seconds - 1, ms * 2.0);
        assert_told(
            &frame_ms,
            "uneven",
            &["misses a refresh", &format!("about every {seconds} s")],
        );
    }
}

#[test]
fn a_pause_in_a_trace_is_no_hitch_and_no_clean_bill_either() {
    for (ms, pause_ms) in
        [SIXTY, SIXTY / 2.0].into_iter().flat_map(|ms| [150.0, 800.0, 9000.0].map(|p| (ms, p)))
    {
        for burst in [5, 40, 300] {
            let study = trace(&runs(6, &[(ms, burst), (pause_ms, 1)]));
            assert_eq!(
                kinds(&study),
                "pauses",
                "{burst} frames of {ms} between pauses of {pause_ms}"
            );
            let pauses = match pause_ms / (pause_ms + ms * burst as f64) * 100.0 {
                ..10.0 => "between pauses".into(),
                share => format!("with pauses for {share:.0}% of the time"),
            };
            assert_eq!(study.summary(), format!("Runs at {:.0} fps, {pauses}.", 1000.0 / ms));
        }
    }
    assert_eq!(
        kinds(&trace(&with(vec![SIXTY; 600], &[(200, 50.0), (400, 900.0)]))),
        "hitches pauses"
    );
    assert_eq!(trace(&[500.0; 20]).summary(), "Draws too seldom to show a frame rate.");
}

#[test]
fn no_series_of_frames_breaks_the_diagnosis() {
    for seed in 0..400 {
        let mut luck = Luck::new(seed);
        let mut frame_ms = vec![16.0];
        for _ in 0..luck.pick(&[0, 1, 3, 12]) {
            let ms = luck.pick(&[0.0, 0.001, 0.3, 7.0, SIXTY, 40.0, 600.0, 3_600_000.0]);
            frame_ms.extend(vec![ms; luck.pick(&[1, 2, 9, 13, 30, 400])]);
        }
        let (frames, before) =
            (worked(frame_ms, 0.9, luck.between(0.0, 1.0), luck.pick(&[0.0, 1.0])), study(&[9.0]));
        let study = study_frames(&frames);
        let ends =
            study.stretches().iter().flat_map(|part| [part.from, part.to]).collect::<Vec<_>>();
        assert_eq!([ends[0], ends[ends.len() - 1]], [0, study.frame_ms().len()], "seed {seed}");
        assert!(ends.chunks(2).all(|own| own[0] < own[1]), "seed {seed}");
        assert!(ends[1..].chunks_exact(2).all(|cut| cut[0] == cut[1]), "seed {seed}");
        let compared = crate::judge::capture::Comparison::of(&before, &study).text;
        let said = [
            told(&study, chosen(50.0)).1,
            study.summary(),
            study.bottleneck().unwrap().text,
            compared,
        ];
        // A number that is infinite, or none, is printed as the largest that fits.
        assert!(
            said.iter().all(|text| !text.contains("NaN") && !text.contains("9223372")),
            "seed {seed}: {said:?}"
        );
    }
}

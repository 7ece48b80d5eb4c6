//! Faults that something else could hide: an outlier, a loading screen, a pause, or a part of the file.

use super::made_up::*;
use crate::judge::capture::{Comparison, Study};
use crate::words::Joined;

fn verdict(before: &Study, after: &Study) -> String {
    Comparison::of(before, after).verdict
}

fn has_loss(verdict: &str) -> bool {
    ["worse", "mixed"].contains(&verdict)
}

#[test]
fn one_outlier_excuses_no_run_of_new_hitches() {
    for (seed, count) in (0..).zip([5, 6, 8, 10, 12, 15, 20].repeat(3)) {
        let mut luck = Luck::new(seed);
        let (ms, outlier_ms) = (luck.between(5.0, 17.0), luck.pick(&[300.0, 2000.0]));
        let before = with(luck.level(ms, 60.0, 0.05), &[(3, outlier_ms)]);
        let mut after = luck.level(ms, 60.0, 0.05);
        for hitch in 0..count {
            let frame =
                (f64::from(hitch) + luck.between(0.0, 0.5)) / f64::from(count) * after.len() as f64;
            after[frame as usize] = 300.0;
        }
        let Comparison { verdict, rows, .. } = Comparison::of(&study(&before), &study(&after));
        assert_eq!(verdict, if outlier_ms > 300.0 { "mixed" } else { "worse" }, "seed {seed}");
        let low = rows.iter().find(|row| row.id == "one-percent-low").unwrap();
        assert!(outlier_ms > 300.0 || low.verdict.as_deref() == Some("worse"), "seed {seed}");
    }
}

#[test]
fn new_dips_show_beside_a_faster_pace_and_behind_a_loading_screen() {
    for seed in 0..30 {
        let mut luck = Luck::new(seed);
        let (ms, by) = (luck.between(5.0, 14.0), luck.pick(&[1.0, 0.85]));
        let (loading, dip) =
            luck.pick(&[(0.0, 0.5), (0.0, 0.8), (0.0, 1.5), (5.0, 1.5), (10.0, 2.0)]);
        let before = [luck.level(ms * 4.0, loading, 0.05), luck.level(ms, 60.0, 0.05)].concat();
        let mut after = luck.level(ms * 4.0, loading, 0.05);
        for _ in 0..4 {
            after.extend(luck.level(ms * by, 15.0 - dip, 0.05));
            after.extend(luck.level(ms * 1.9, dip, 0.05));
        }
        assert!(has_loss(&verdict(&study(&before), &study(&after))), "seed {seed}");
    }
}

#[test]
fn adding_faults_never_loses_a_loss_or_makes_a_gain() {
    let add_fault = |luck: &mut Luck, frame_ms: &mut [f64], ms: f64| {
        let (count, factor) =
            luck.pick(&[(1, 4.0), (1, 12.0), (1, 200.0), (6, 9.0), (40, 1.9), (200, 1.6)]);
        let first = luck.between(0.0, (frame_ms.len() - count) as f64) as usize;
        frame_ms[first..first + count].iter_mut().for_each(|own| *own = own.max(ms * factor));
    };
    for seed in 0..40 {
        let mut luck = Luck::new(seed);
        let (ms, by) = (luck.between(8.0, 20.0), luck.pick(&[0.85, 1.0, 1.0, 1.1]));
        let [mut before, mut after] = [1.0, by].map(|by| luck.level(ms * by, 30.0, 0.05));
        (0..luck.pick(&[0, 1, 4])).for_each(|_| add_fault(&mut luck, &mut before, ms));
        let (before, mut verdicts) = (study(&before), Vec::new());
        for _ in 0..10 {
            verdicts.push(verdict(&before, &study(&after)));
            add_fault(&mut luck, &mut after, ms);
        }
        let has_gain = |verdict: &str| ["better", "mixed"].contains(&verdict);
        let is_in_order = |pair: &[String]| {
            has_loss(&pair[0]) <= has_loss(&pair[1]) && has_gain(&pair[0]) >= has_gain(&pair[1])
        };
        assert!(verdicts.windows(2).all(is_in_order), "seed {seed}: {verdicts:?}");
    }
}

/// Each row is a swap chain, a frame time, and whether the frame was shown.
fn presents(rows: impl Iterator<Item = (usize, f64, bool)>) -> Study {
    let row = |(chain, ms, is_shown)| {
        format!("a.exe,1,0x{chain},{ms},{}", if is_shown { ms } else { 0.0 })
    };
    let headings =
        "Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange";
    study_file(&format!("{headings}\n{}\n", rows.map(row).joined("\n")))
}

#[test]
fn frames_that_never_reach_the_screen_are_a_fault_unless_the_game_outruns_it() {
    for ms in [3.0, 8.0, 14.0] {
        let shown =
            |is_shown: &dyn Fn(usize) -> bool| presents((0..1500).map(|i| (1, ms, is_shown(i))));
        let sound = shown(&|_| true);
        let frozen = [50, 400, 1000].map(|count| shown(&|i| !(500..500 + count).contains(&i)));
        let thinned = [40.0, 64.0].map(|gap_ms| shown(&|i| i % (gap_ms / ms).ceil() as usize == 0));
        for broken in frozen.iter().chain(&thinned) {
            assert_eq!([kinds(broken), verdict(&sound, broken)], ["undisplayed", "worse"], "{ms}");
        }
        assert_eq!(kinds(&shown(&|i| i % (SIXTY / ms) as usize == 0)), "clean", "{ms}");
    }
}

#[test]
fn a_swap_chain_that_follows_is_joined_and_one_beside_it_stops_an_all_clear() {
    let sound = presents((0..2000).map(|_| (1, 8.0, true)));
    for slow in [200, 900, 2500] {
        let study = presents(
            (0..2000 + slow).map(|i| if i < 2000 { (1, 8.0, true) } else { (2, 40.0, true) }),
        );
        assert_eq!((study.frame_ms().len(), study.stretches()[1].from), (2000 + slow, 2000));
        assert!(kinds(&study).starts_with("slowdown") && verdict(&sound, &study) == "worse");
    }
    let both =
        presents((0..2400).map(|i| if i % 6 > 0 { (1, 8.0, true) } else { (2, 40.0, true) }));
    assert_eq!([kinds(&both), verdict(&sound, &both)], ["partial", "unclear"]);
}

#[test]
fn a_trace_that_grows_worse_is_not_cleared() {
    let hitching = |ms| trace(&with_spikes(vec![SIXTY; 900], 100, ms));
    for ms in [120.0, 500.0, 3000.0] {
        assert_eq!(verdict(&hitching(83.0), &hitching(ms)), "unclear", "{ms}");
    }
    let idle = [17.0, 7.0, 17.0, 17.0, 17.0, 50.0, 370.0, 310.0, 190.0, 420.0, 80.0, 430.0];
    assert_eq!(kinds(&trace(&idle)), "pauses");
    for ms in [101.0, 133.0, 250.0, 400.0] {
        let slow = trace(&runs(1, &[(SIXTY, 900), (ms, 100)]));
        assert!(kinds(&slow).starts_with("slowdown") && !kinds(&slow).contains("pauses"), "{ms}");
        assert_eq!(verdict(&trace(&[SIXTY; 900]), &slow), "worse", "{ms}");
    }
}

#[test]
fn samples_and_frames_are_both_weighed_by_time() {
    let before = samples(&runs(6, &[(5.0, 5), (20.0, 5)]));
    for (by, expected) in [(1.0, "unclear"), (1.25, "worse"), (2.0, "worse")] {
        let frames =
            runs(6, &[(5.0 * by, (1000.0 / by) as usize), (20.0 * by, (250.0 / by) as usize)]);
        let Comparison { verdict, rows, .. } = Comparison::of(&before, &study(&frames));
        assert_eq!((&verdict[..], rows[0].before.as_deref()), (expected, Some("8 ms (125 fps)")));
    }
}

#[test]
fn a_lasting_change_of_pace_is_never_denied() {
    for (seed, (ms, by)) in (0..).zip([(7.0, 1.27), (6.94, 1.225), (2.0, 1.7), (12.0, 1.26)]) {
        let mut luck = Luck::new(seed);
        let fall = [luck.level(ms, 10.0, 0.05), luck.level(ms * by, 10.0, 0.05)].concat();
        assert_told(&fall, "slowdown", &[]);
        assert_told(&luck.slide(ms, ms * by * 1.03, 40.0, 0.05), "slowdown", &[]);
    }
    assert_told(&runs(1, &[(10.0, 900), (11.8, 900)]), "clean", &["between 85 and 100 fps"]);
    assert_told(
        &runs(1, &[(2.5, 3200), (8.0, 6000)]),
        "slowdown",
        &["the 8 s at 400 fps were a menu"],
    );
}

#[test]
fn a_mix_of_kept_and_missed_refreshes_is_an_overload_and_no_cap() {
    for (seed, share) in (0..).zip([0.2, 0.3, 0.45, 0.7]) {
        let mut luck = Luck::new(seed);
        let mut frames = worked(vec![SIXTY; 3000], 0.3, 0.7, 1.0);
        for frame in &mut frames[1500..] {
            let is_missed = luck.between(0.0, 1.0) < share;
            (frame.ms, frame.gpu_ms) = if is_missed { (SIXTY * 2.0, 16.9) } else { (SIXTY, 16.2) };
        }
        let study = study_frames(&frames);
        assert!(!kinds(&study).contains("capped"), "{share}");
        assert_eq!(
            [cause(&study, "slowdown"), cause(&study, "overload")],
            [Some("gpu"); 2],
            "{share}"
        );
    }
}

#[test]
fn the_edges_of_a_fault_are_no_faults_of_their_own() {
    for ms in [200.0, 400.0, 500.0] {
        assert_told(&runs(1, &[(8.0, 1500), (ms, 30)]), "slowdown overload", &[]);
        let burst = [vec![8.0; 1500], runs(30, &[(ms / 4.0, 1), (8.0, 2)]), vec![8.0; 1500]];
        assert!(!kinds(&study(&burst.concat())).contains("hitches"), "{ms}");
    }
    let partly_back = runs(1, &[(8.0, 2500), (23.0, 1000), (14.0, 1400)]);
    assert_told(&partly_back, "slowdown overload", &["stays down for 23 s"]);
}

#[test]
fn the_worst_hitch_is_not_given_the_cause_of_the_rest() {
    let mut frames = worked(steady(3000, 8.0), 0.5, 0.98, 0.0);
    frames
        .iter_mut()
        .skip(99)
        .step_by(400)
        .for_each(|frame| (frame.ms, frame.cpu_ms) = (60.0, 60.0));
    (frames[700].ms, frames[700].gpu_ms) = (90.0, 90.0);
    let (_, text) = told(&study_frames(&frames), UNCHOSEN);
    assert!(
        text.contains("That one's time went to the GPU.") && text.contains("Over all"),
        "{text}"
    );
}

#[test]
fn noisy_frames_at_a_round_rate_show_no_cap_and_no_display() {
    for (seed, ms) in (0..).zip([20.0, 25.0, 40.0, 10.0]) {
        let study = study(&Luck::new(seed).level(ms, 60.0, 0.06));
        assert!(!kinds(&study).contains("capped") && study.refresh_hz().is_none(), "{ms}");
    }
    assert_told(&noisy(600, 50.0, 0.1), "capped", &["Held at 20 fps"]);
}

#[test]
fn a_slow_scene_hides_no_new_hitches_in_a_fast_one() {
    for seed in 0..40 {
        let mut luck = Luck::new(seed);
        let (fast_ms, every) = (luck.between(3.0, 7.0), luck.pick(&[2, 50, 400]));
        let (slow_ms, is_fast_first) = (fast_ms * luck.between(3.6, 5.0), seed % 2 == 0);
        let mut scenes = |spike_ms: Option<f64>| {
            let calm = luck.level(fast_ms, 25.0, 0.03);
            // The spikes are made up for, so that only they differ.
            let fast = spike_ms.map_or(calm.clone(), |ms| {
                let spike_ms = if every == 2 { fast_ms * 1.9 } else { ms };
                let rest = (every as f64 - spike_ms / fast_ms) / (every - 1) as f64;
                with_spikes(calm.iter().map(|ms| ms * rest).collect(), every, spike_ms)
            });
            let slow = luck.level(slow_ms, 35.0, 0.03);
            study(&if is_fast_first { [fast, slow] } else { [slow, fast] }.concat())
        };
        let [before, again, after] = [None, None, Some(fast_ms * 3.4)].map(&mut scenes);
        assert_eq!(verdict(&before, &again), "same", "seed {seed}");
        if every > 2 || fast_ms > 4.5 {
            assert_eq!(verdict(&before, &after), "worse", "seed {seed}: {fast_ms} {every}");
        }
    }
}

#[test]
fn a_slow_scene_that_has_become_fast_may_have_hitches() {
    let before = [steady(5000, 4.0), steady(5000, 20.0)].concat();
    for count in [1000, 3000, 4000] {
        let mut after = before.clone();
        after[5000..5000 + count].copy_from_slice(&with_spikes(steady(count, 4.0), 60, 15.0));
        assert_eq!(verdict(&study(&before), &study(&after)), "better", "{count}");
    }
}

/// Even presents, each of whose pictures stays for the time that is given.
fn shown_for(frame_ms: f64, picture_ms: impl Fn(usize) -> f64) -> Study {
    let rows = (0..2400).map(|frame| format!("a.exe,{frame_ms},{}", picture_ms(frame)));
    study_file(&format!(
        "Application,MsBetweenPresents,MsBetweenDisplayChange\n{}\n",
        rows.joined("\n")
    ))
}

#[test]
fn an_uneven_screen_is_a_fault_although_the_presents_are_even() {
    for ms in [8.0, 13.0, 16.0] {
        let sound = shown_for(ms, |_| ms);
        for (every, late_ms) in [(2, 29.0), (40, 34.0), (120, 110.0)] {
            let broken = shown_for(ms, |frame| if frame % every == 1 { late_ms } else { ms });
            assert_eq!([kinds(&broken), verdict(&sound, &broken)], ["late-pictures", "worse"]);
        }
        assert_eq!(kinds(&shown_for(ms, |frame| if frame == 99 { 34.0 } else { ms })), "clean");
    }
}

#[test]
fn fewer_frames_on_the_screen_are_worse_and_more_that_are_dropped_are_not() {
    let shown = |ms: f64, every: usize| presents((0..6000).map(|i| (1, ms, i % every == 0)));
    assert_eq!(verdict(&shown(4.0, 1), &shown(4.0, 5)), "worse");
    assert_eq!(verdict(&shown(8.0, 2), &shown(4.0, 4)), "better");
    let text = shown(4.0, 5).bottleneck().unwrap().text;
    assert!(text.contains("Of all the frames, 20% reach the screen."), "{text}");
}

#[test]
fn missed_refreshes_count_towards_the_pace() {
    for (hz, refreshes) in [(60.0, 1.1), (60.0, 1.2), (120.0, 1.2), (144.0, 1.15), (144.0, 1.3)] {
        let even = Luck::new(5).level(refreshes * 1000.0 / hz, 40.0, 0.02);
        assert_eq!(
            verdict(&study(&on_refreshes(&even, hz)), &study(&even)),
            "better",
            "{refreshes} at {hz} Hz"
        );
    }
}

#[test]
fn more_missed_refreshes_in_one_scene_are_worse() {
    for hz in [60.0, 144.0] {
        let with_scene = |seed: u64, refreshes: f64| {
            let calm = vec![1000.0 / hz; hz as usize * 14];
            let scene =
                on_refreshes(&Luck::new(seed).level(refreshes * 1000.0 / hz, 12.0, 0.08), hz);
            study(&[calm.clone(), scene, calm].concat())
        };
        assert_eq!(verdict(&with_scene(1, 1.08), &with_scene(2, 1.2)), "worse", "{hz}");
        for refreshes in [1.02, 1.08, 1.2, 1.5] {
            assert_eq!(
                verdict(&with_scene(1, refreshes), &with_scene(2, refreshes)),
                "same",
                "{hz}"
            );
        }
    }
}

/// Scenes of a pace and some seconds each, with noise, and a drift of 2% that lasts about a second.
fn scenes(luck: &mut Luck, parts: &[(f64, f64)]) -> Study {
    let (mut frame_ms, mut drift) = (Vec::new(), 0.0);
    for &(ms, seconds) in parts {
        for ms in luck.level(ms, seconds, 0.05) {
            drift = drift * 0.99 + luck.between(-0.005, 0.005);
            frame_ms.push(ms * (1.0 + drift));
        }
    }
    study(&frame_ms)
}

#[test]
fn other_scenes_hide_no_lasting_loss_and_make_none() {
    for seed in 0..60 {
        let mut luck = Luck::new(seed);
        let (ms, small, large) =
            (luck.between(5.0, 14.0), luck.between(1.08, 1.15), luck.between(1.13, 1.2));
        let loading = |by: f64| [(ms * by, 20.0), (33.0, 8.0), (ms * by, 32.0)];
        let third = |by: f64| [(ms * 0.7, 20.0), (ms * 1.5, 20.0), (ms * by, 20.0)];
        let menu = |by: f64, seconds| [(ms / 5.0, seconds), (ms * by, 45.0), (ms * 1.6, 10.0)];
        for (name, before, after) in [
            ("loading", loading(1.0), loading(small)),
            ("a third", third(1.0), third(large)),
            ("a longer menu", menu(1.0, 5.0), menu(large, 15.0)),
        ] {
            let [before, again, after] = [before, before, after].map(|it| scenes(&mut luck, &it));
            assert_eq!(verdict(&before, &again), "same", "{name}, seed {seed}");
            assert!(has_loss(&verdict(&before, &after)), "{name}, seed {seed}");
        }
    }
}

#[test]
fn hitches_that_grow_within_chance_are_pointed_out() {
    let hitching = |count: usize, ms: f64| {
        let at = |hitch: usize| (200 + hitch * hitch * 23 + hitch * 150, ms);
        study(&with(steady(7500, 8.0), &(0..count).map(at).collect::<Vec<_>>()))
    };
    let said = |before: &Study, after: &Study| {
        let Comparison { verdict, notes, .. } = Comparison::of(before, after);
        assert_eq!(verdict, "same");
        notes.concat()
    };
    for (few, more) in
        [(hitching(5, 90.0), hitching(11, 90.0)), (hitching(1, 2e3), hitching(1, 3.3e3))]
    {
        assert!(said(&few, &more).contains("could be chance or a real loss"));
        assert_eq!([said(&more, &few), said(&few, &few)], ["", ""]);
    }
    assert!(
        said(&hitching(5, 90.0), &hitching(11, 90.0)).contains("407 ms a minute before, and 888")
    );
}

#[test]
fn a_brief_fast_scene_may_be_a_menu_wherever_it_is() {
    let doubts = |pattern: &[(f64, usize)]| {
        told(&study(&runs(1, pattern)), UNCHOSEN).1.matches("at 500 fps were a menu").count()
    };
    assert_eq!(doubts(&[(10.0, 2500), (2.0, 4000), (10.0, 2700)]), 2);
    assert_eq!(doubts(&[(10.0, 5000), (2.0, 4000)]), 1);
    assert_eq!(doubts(&[(10.0, 2500), (2.0, 15_000), (10.0, 2700)]), 0, "too long for one");
    assert_eq!(doubts(&[(8.0, 3000), (2.0, 4000), (15.0, 2000)]), 1, "the fall is real without it");
}

#[test]
fn a_file_whose_timings_are_not_read_is_not_said_to_lack_them() {
    let rows = with(steady(900, 8.0), &[(500, 90.0)]).into_iter().map(|ms| format!("{ms},{ms},4"));
    let file = format!("FrameTime,GameThreadTime,GPUTime\n{}\n", rows.joined("\n"));
    let (_, text) = told(&study_file(&file), UNCHOSEN);
    assert!(text.ends_with("look at them in these frames."), "{text}");
}

#[test]
fn a_small_loss_in_half_of_the_play_is_seen() {
    let is_missed = |seed: &u64| {
        let mut luck = Luck::new(*seed);
        let (ms, by) = (luck.between(5.0, 12.0), luck.between(1.08, 1.09));
        let [before, again, after] = [1.0, 1.01, by]
            .map(|by| scenes(&mut luck, &[0.55, by, 1.45, by].map(|factor| (ms * factor, 22.5))));
        assert_eq!(verdict(&before, &again), "same", "seed {seed}");
        verdict(&before, &after) != "worse"
    };
    assert_eq!((0..80).filter(is_missed).collect::<Vec<_>>(), [0; 0]);
}

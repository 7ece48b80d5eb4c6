//! The verdict on two captures.

use super::made_up::*;
use crate::judge::capture::{Comparison, Study};

/// Every comparison is also made the other way round, and must be its mirror image.
#[track_caller]
fn compared(before: &Study, after: &Study) -> Comparison {
    let (forth, back) = (Comparison::of(before, after), Comparison::of(after, before));
    let mirrored = |verdict: &str| match verdict {
        "better" => "worse".to_string(),
        "worse" => "better".to_string(),
        other => other.to_string(),
    };
    assert_eq!((mirrored(&forth.verdict), forth.rows.len()), (back.verdict, back.rows.len()));
    for (row, other) in forth.rows.iter().zip(back.rows) {
        assert_eq!(
            (&row.name, &row.before, &row.after),
            (&other.name, &other.after, &other.before)
        );
        assert_eq!(row.verdict.as_deref().map(mirrored), other.verdict);
    }
    forth
}

#[track_caller]
fn verdict(before: &[f64], after: &[f64]) -> String {
    compared(&study(before), &study(after)).verdict
}

/// Noise with a long tail, as real frames have.
fn skewed(luck: &mut Luck, ms: f64, seconds: f64, spread: f64) -> Vec<f64> {
    let frame_ms = luck.level(ms, seconds, 0.0);
    frame_ms.iter().map(|ms| ms * (1.0 - spread * libm::log(luck.between(1e-9, 1.0)))).collect()
}

/// About `count` hitches, at random places and of random lengths.
fn hitched(luck: &mut Luck, mut frame_ms: Vec<f64>, count: f64, shortest_ms: f64) -> Vec<f64> {
    let chance = count / frame_ms.len() as f64;
    for ms in &mut frame_ms {
        if luck.between(0.0, 1.0) < chance {
            *ms = luck.between(shortest_ms, shortest_ms * 2.5);
        }
    }
    frame_ms
}

#[test]
fn two_draws_of_the_same_noise_are_the_same() {
    for seed in 0..400 {
        let mut luck = Luck::new(seed);
        let (ms, noise) = (luck.between(4.0, 40.0), luck.pick(&[0.0, 0.004, 0.03, 0.14, 0.3, 0.6]));
        let [before, after] = [(); 2].map(|()| {
            let seconds = luck.pick(&[1.0, 5.0, 20.0, 40.0]);
            let frame_ms = match seed % 4 {
                0 => skewed(&mut luck, ms, seconds, noise / 3.0),
                1 => with_spikes(luck.level(ms, seconds + 20.0, noise), 100, ms * 6.0),
                2 => {
                    let calm = luck.level(ms, 40.0, noise);
                    hitched(&mut luck, calm, 15.0, ms * 5.0)
                }
                _ => luck.level(ms, seconds, noise),
            };
            study_frames(&worked(frame_ms, 0.4, 0.98, 0.0))
        });
        let Comparison { verdict, text, .. } = compared(&before, &after);
        assert_eq!(verdict, "same", "seed {seed}: {text}");
    }
}

#[test]
fn a_change_of_a_tenth_is_seen_through_noise_and_hitches() {
    for seed in 0..100 {
        let mut luck = Luck::new(seed);
        let (ms, noise) = (luck.between(4.0, 35.0), luck.pick(&[0.0, 0.03, 0.14, 0.3]));
        let freeze_ms = luck.pick(&[ms, 300.0, 5000.0]);
        let [before, after] =
            [1.0, 1.1].map(|by| with(luck.level(ms * by, 30.0, noise), &[(400, freeze_ms)]));
        assert_eq!(verdict(&before, &after), "worse", "seed {seed}");
    }
}

#[test]
fn one_scene_that_grows_heavier_is_worse() {
    for seed in 0..30 {
        let mut luck = Luck::new(seed);
        let (ms, was, at) =
            (luck.between(5.0, 17.0), luck.pick(&[1.0, 1.5]), luck.between(0.0, 50.0));
        let [before, after] = [was, was * 1.35].map(|by| {
            [(1.0, at), (by, 5.0), (1.0, 60.0 - at)]
                .map(|(by, s)| luck.level(ms * by, s, 0.1))
                .concat()
        });
        assert_eq!(verdict(&before, &after), "worse", "seed {seed}");
    }
}

#[test]
fn hitches_that_are_new_or_more_or_longer_are_worse() {
    for (seed, ms) in (0..).zip([4.17, 7.0, SIXTY, 30.0]) {
        let mut luck = Luck::new(seed);
        let mut calm = || luck.level(ms, 60.0, 0.03);
        let each = |seconds: f64| (seconds * 1000.0 / ms) as usize;
        let freeze = |frame_ms: Vec<f64>, ms, count| {
            [&frame_ms[..900], &vec![ms; count], &frame_ms[900..]].concat()
        };
        for (change, before, after) in [
            ("one new", calm(), freeze(calm(), 150.0, 1)),
            ("small, on a timer", calm(), with_spikes(calm(), each(5.0), ms * 2.9)),
            (
                "twice as many",
                with_spikes(calm(), each(10.0), 120.0),
                with_spikes(calm(), each(5.0), 120.0),
            ),
            (
                "twice as long",
                with_spikes(calm(), each(5.0), 90.0),
                with_spikes(calm(), each(5.0), 180.0),
            ),
            ("into a freeze", freeze(calm(), 200.0, 1), freeze(calm(), 190.0, 10)),
            ("into a long freeze", freeze(calm(), 200.0, 1), freeze(calm(), 190.0, 40)),
            ("missed refreshes", calm(), with_spikes(calm(), each(1.0), ms * 2.0)),
            ("alternating", calm(), runs(each(30.0), &[(ms * 0.5, 1), (ms * 1.5, 1)])),
        ] {
            assert_eq!(verdict(&before, &after), "worse", "{change} at {ms} ms");
        }
    }
}

#[test]
fn a_capture_that_is_faster_in_every_frame_has_no_row_that_reads_worse() {
    for seed in 0..250 {
        let mut luck = Luck::new(seed);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for _ in 0..luck.pick(&[1, 3, 8]) {
            let (ms, seconds, count) =
                (luck.between(5.0, 60.0), luck.between(0.2, 10.0), luck.pick(&[0.0, 1.0, 9.0]));
            let calm = luck.level(ms, seconds, 0.1);
            // Some frames gain far more than others, which makes the faster capture the less even.
            let (most, least, every) =
                (luck.between(0.1, 1.0), luck.pick(&[0.5, 0.999]), luck.pick(&[2, 7, 90]));
            for (i, frame_ms) in hitched(&mut luck, calm, count, ms * 3.0).into_iter().enumerate() {
                before.push(frame_ms);
                after.push(
                    frame_ms * if i % every == 0 || frame_ms > ms * 2.0 { least } else { most },
                );
            }
        }
        let Comparison { rows, .. } = compared(&study(&before), &study(&after));
        assert!(
            rows.iter().all(|row| row.verdict.as_deref() != Some("worse")),
            "seed {seed}: {rows:?}"
        );
    }
}

#[test]
fn the_sentence_gives_the_reason_for_each_side_of_the_verdict() {
    let text = |before: &[f64], after: &[f64]| compared(&study(before), &study(after)).text;
    assert_eq!(text(&[25.0; 900], &[10.0; 2000]), "Better: the mean rate goes from 40 to 100 fps.");
    assert_eq!(
        text(&[20.0; 900], &with(vec![10.0; 2000], &[(700, 150.0)])),
        "Mixed: the mean rate goes from 50 to 99.3 fps, but the longest frame goes from 20 to 150 ms."
    );
}

#[test]
fn delay_is_ranked_and_the_work_of_each_part_only_explains() {
    let capture = |cpu, gpu, delay_ms| {
        let frames = worked(steady(900, SIXTY), cpu, gpu, 1.0).into_iter();
        study_frames(&frames.map(|frame| Frame { delay_ms, ..frame }).collect::<Vec<_>>())
    };
    let Comparison { verdict, rows, .. } =
        compared(&capture(0.3, 0.9, 66.0), &capture(0.6, 0.3, 25.0));
    let cells = rows.iter().skip(5).map(|row| {
        [&row.before, &row.after, &row.verdict].map(|cell| cell.as_deref().unwrap_or(""))
    });
    let expected = [
        ["66 ms", "25 ms", "better"],
        ["Vsync", "Vsync", ""],
        ["5 ms", "10 ms", ""],
        ["15 ms", "5 ms", ""],
    ];
    assert_eq!((&verdict[..], cells.collect::<Vec<_>>()), ("better", expected.into()));
    assert_eq!(compared(&capture(0.3, 0.3, 66.0), &study(&steady(900, SIXTY))).verdict, "same");
}

#[test]
fn what_a_file_cannot_show_is_not_ranked_and_is_said() {
    let (sixty, thirty) = (samples(&steady(100, SIXTY)), samples(&steady(100, SIXTY * 2.0)));
    let Comparison { verdict, rows, notes, .. } = compared(&sixty, &thirty);
    assert_eq!(
        (&verdict[..], rows.iter().filter(|row| row.verdict.is_some()).count()),
        ("worse", 2)
    );
    assert!(notes[0].starts_with("Samples miss most frames"));
    let paused = || trace(&with(vec![SIXTY; 400], &[(99, 2000.0)]));
    let Comparison { verdict, notes, .. } = compared(&paused(), &paused());
    assert!(verdict == "same" && notes[0].starts_with("Pauses are not judged"));
    assert!(
        compared(&study(&[16.0]), &study(&[17.0])).notes[0].starts_with("A capture this short")
    );
}

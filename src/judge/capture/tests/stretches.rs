//! Where a capture is cut, and that making it worse never makes its diagnosis better.

use super::made_up::*;

/// The first two rates in a sentence, after `from`.
fn rates_in(text: &str) -> [f64; 2] {
    let after = text.split_once("from ").unwrap().1;
    let mut numbers = after.split(' ').filter_map(|word| word.parse().ok());
    [numbers.next().unwrap(), numbers.next().unwrap()]
}

#[test]
fn the_opening_sentence_tells_the_story() {
    let summary = |parts: &[(f64, f64)]| {
        let frame_ms = parts
            .iter()
            .flat_map(|(fps, seconds)| Luck::new(1).level(1000.0 / fps, *seconds, 0.02));
        study_frames(&worked(frame_ms.collect(), 0.4, 0.98, 0.0)).summary()
    };
    assert_eq!(
        summary(&[(144.0, 20.0), (70.0, 40.0)]),
        "Runs at 144 fps for 20 s, then at 70, held back by the GPU."
    );
    assert_eq!(
        summary(&[(144.0, 20.0), (70.0, 10.0), (100.0, 9.0)]),
        "Runs at 144 fps for 20 s, at 70 for 10 s, then at 100, held back by the GPU."
    );
    assert_eq!(
        summary(&[(144.0, 9.0), (70.0, 9.0)].repeat(2)),
        "Runs at between 70 and 144 fps, held back by the GPU."
    );
}

#[test]
fn a_lasting_fall_is_cut_at_its_frame_and_is_a_slowdown() {
    for seed in 0..200 {
        let mut luck = Luck::new(seed);
        let (fast_ms, factor, noise) =
            (luck.between(4.0, 30.0), luck.between(1.45, 4.0), luck.pick(&[0.0, 0.03, 0.1]));
        let lengths =
            [luck.between(3.0, 30.0), luck.between(6.5, 40.0), luck.pick(&[0.0, 4.0, 15.0])];
        let [fast, slow, after] = [(1.0, 0), (factor, 1), (1.0, 2)]
            .map(|(by, i)| luck.level(fast_ms * by, lengths[i], noise));
        let study = study(&[&fast[..], &slow, &after].concat());
        let cuts: Vec<_> = study.stretches().iter().skip(1).map(|stretch| stretch.from).collect();
        let expected = [fast.len(), fast.len() + slow.len()];
        assert_eq!(cuts, expected[..if after.is_empty() { 1 } else { 2 }], "seed {seed}");
        let (kinds, text) = told(&study, UNCHOSEN);
        assert!(
            kinds.starts_with("slowdown") && !kinds.contains("dips") && !kinds.contains("uneven"),
            "seed {seed}: {text}"
        );
        let [from, to] = rates_in(&text);
        assert!(
            (from - 1000.0 / fast_ms).abs() < 2.5 && (to - 1000.0 / fast_ms / factor).abs() < 1.5,
            "{text}"
        );
        assert_eq!(text.contains("for the last"), after.is_empty(), "{text}");
    }
}

#[test]
fn a_slide_is_a_slowdown_and_no_dip() {
    for seed in 0..120 {
        let mut luck = Luck::new(seed);
        let (from_ms, factor, seconds) =
            (luck.between(5.0, 20.0), luck.between(1.45, 3.0), luck.between(10.0, 90.0));
        let (kinds, text) =
            told(&study(&luck.slide(from_ms, from_ms * factor, seconds, 0.03)), UNCHOSEN);
        assert!(kinds.starts_with("slowdown") && !kinds.contains("dips"), "seed {seed}: {text}");
        let [from, to] = rates_in(&text);
        let is_near = |fps: f64, ms: f64| (fps * ms / 1000.0 - 1.0).abs() < 0.12;
        assert!(
            text.contains("slides") && is_near(from, from_ms) && is_near(to, from_ms * factor),
            "seed {seed}: {text}"
        );
    }
}

/// The number that follows these words.
fn number_after(text: &str, words: &str) -> f64 {
    let rest = text.split(words).nth(1).unwrap_or_else(|| panic!("no {words} in {text}"));
    let digits = rest.split([' ', '.']).next().unwrap_or_default().replace(',', "");
    digits.parse().unwrap()
}

#[test]
fn a_slide_is_dated_from_where_the_level_pace_ends_to_where_it_is_level_again() {
    for seed in 0..60 {
        let mut luck = Luck::new(seed);
        let (from_ms, factor) = (luck.between(5.0, 16.0), luck.between(1.6, 2.5));
        let (before, during, after) =
            (luck.between(20.0, 60.0), luck.between(40.0, 100.0), luck.pick(&[0.0, 40.0]));
        let mut frame_ms = luck.level(from_ms, before, 0.05);
        frame_ms.extend(luck.slide(from_ms, from_ms * factor, during, 0.05));
        frame_ms.extend(luck.level(from_ms * factor, after, 0.05));
        let (_, text) = told(&study(&frame_ms), UNCHOSEN);
        let start =
            frame_ms[..number_after(&text, "starting at frame ") as usize].iter().sum::<f64>();
        let errors = [start / 1000.0 - before, number_after(&text, "fps over ") - during];
        assert!(
            errors.iter().all(|error| error.abs() < during * 0.15),
            "seed {seed}: {errors:?} {text}"
        );
    }
}

#[test]
fn slides_that_come_again_are_counted() {
    for teeth in 2..7 {
        let frame_ms = Luck::new(teeth as u64).slide(7.0, 14.0, 20.0, 0.03).repeat(teeth);
        let (_, text) = told(&study(&frame_ms), UNCHOSEN);
        assert!(text.contains(&format!("There are {teeth} such falls")), "{text}");
    }
}

#[test]
fn several_falls_are_no_slide() {
    let stairs = runs(1, &[(5.0, 3000), (8.0, 2500), (12.5, 800), (8.0, 1000)]);
    assert_told(&stairs, "slowdown", &["by stages, from 200 fps until 15 s to 80 fps at 35 s."]);
    let twice = runs(2, &[(5.0, 2000), (10.0, 1000)]);
    assert_told(
        &twice,
        "slowdown",
        &["from 200 to 100 fps, and stays down for 10 s. There are 2 such falls"],
    );
}

#[test]
fn a_slow_start_is_no_fall_and_no_clean_bill() {
    let frame_ms = runs(1, &[(1000.0 / 70.0, 2800), (1000.0 / 144.0, 2880)]);
    assert_told(&frame_ms, "dips", &["opens at 70 fps, and reaches 144 only after 40 s"]);
}

#[test]
fn hitches_and_dips_cut_nothing() {
    for seed in 0..100 {
        let mut luck = Luck::new(seed);
        let (ms, mut frame_ms) = (luck.between(4.0, 16.0), Vec::new());
        for _ in 0..luck.pick(&[1, 3, 8]) {
            let (calm, factor, slow) =
                (luck.between(3.0, 8.0), luck.between(1.5, 4.0), luck.between(0.0, 3.5));
            frame_ms.extend(luck.level(ms, calm, 0.03));
            frame_ms.extend(luck.level(ms * factor, slow, 0.03));
            frame_ms.push(luck.pick(&[ms, 90.0, 6000.0]));
        }
        frame_ms.extend(luck.level(ms, 4.0, 0.03));
        assert_eq!(study(&frame_ms).stretches().len(), 1, "seed {seed}");
    }
}

/// Findings that say that nothing is wrong, or that nothing need be.
fn is_all_clear(kinds: &str) -> bool {
    kinds.split(' ').all(|kind| ["clean", "short", "beat", "capped"].contains(&kind))
}

#[test]
fn a_fault_that_grows_longer_or_deeper_is_never_lost() {
    for seed in 0..120 {
        let mut luck = Luck::new(seed);
        let (ms, seconds, noise) =
            (luck.between(3.0, 16.0), luck.between(8.0, 30.0), luck.pick(&[0.0, 0.03, 0.08]));
        let mut frame_ms = luck.level(ms, seconds, noise);
        // Three seconds are left as they were. A capture that is slow throughout has nothing to be slower than.
        let (count, spared) = (frame_ms.len(), (3000.0 / ms) as usize);
        let room = luck.pick(&[(spared, count), (0, count - spared)]);
        let first = luck.between(room.0 as f64, room.1 as f64 - 30.0) as usize;
        let (mut slow, mut factor) = (first..first + 30, luck.between(1.7, 2.5));
        let sound = frame_ms.clone();
        for step in 0..9 {
            slow.clone().for_each(|frame| frame_ms[frame] = sound[frame] * factor);
            let (kinds, text) = told(&study(&frame_ms), UNCHOSEN);
            assert!(!is_all_clear(&kinds), "seed {seed}, step {step}: {text}");
            slow = slow.start.saturating_sub(slow.len() / 2).max(room.0)
                ..room.1.min(slow.end + slow.len());
            factor *= luck.pick(&[1.0, 1.0, 1.2]);
        }
    }
}

#[test]
fn a_slow_passage_that_comes_again_and_again_is_never_lost() {
    let lengths = [0.3, 1.0, 1.9, 2.5, 4.0, 7.0];
    for (fast, slow) in lengths.into_iter().flat_map(|fast| lengths.map(|slow| (fast, slow))) {
        for (fast_ms, slow_ms) in [(4.0, 8.0), (7.0, 14.0), (10.0, 15.0)] {
            let pattern = [
                (fast_ms, (fast * 1000.0 / fast_ms) as usize),
                (slow_ms, (slow * 1000.0 / slow_ms) as usize),
            ];
            let (kinds, text) = told(&study(&runs(6, &pattern)), UNCHOSEN);
            assert!(
                !is_all_clear(&kinds),
                "{fast} s of {fast_ms} and {slow} s of {slow_ms}: {text}"
            );
        }
    }
}

#[test]
fn more_and_longer_spikes_are_never_lost() {
    for ms in [3.0, 7.0, SIXTY, SIXTY * 2.0] {
        for (every, factor) in
            [150, 20, 8, 5, 4, 3, 2].into_iter().flat_map(|n| [2.0, 3.0, 8.0, 60.0].map(|f| (n, f)))
        {
            let (kinds, text) =
                told(&study(&with_spikes(noisy(900, ms, ms * 0.02), every, ms * factor)), UNCHOSEN);
            assert!(!is_all_clear(&kinds), "{factor} times {ms} every {every}: {text}");
        }
    }
}

#[test]
fn one_fault_does_not_hide_another() {
    for seed in 0..60 {
        let mut luck = Luck::new(seed);
        let ms = luck.between(5.0, 14.0);
        let mut frame_ms = [luck.level(ms, 12.0, 0.03), luck.level(ms * 2.0, 12.0, 0.03)].concat();
        let at = |luck: &mut Luck, from, to| (luck.between(from, to) * 12_000.0 / ms) as usize;
        let (hitch, dip) = (at(&mut luck, 0.1, 0.4), luck.pick(&[0.6, 1.2]));
        let dip = at(&mut luck, dip, dip + 0.1);
        frame_ms[hitch] *= 8.0;
        frame_ms[dip..dip + 14].iter_mut().for_each(|ms| *ms *= 1.8);
        let kinds = kinds(&study(&frame_ms));
        assert!(
            ["slowdown", "hitches", "dips"].iter().all(|kind| kinds.contains(kind)),
            "seed {seed}: {kinds}"
        );
    }
}

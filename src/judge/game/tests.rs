//! The verdicts across each rule's range, on games written in Rust. `tests/games/` has real ones, in a browser.

use super::{GameResults, GameTrial, Kind, LostLayer, Player, Recording, Series, Suite, Unseen};

/// Where a thing is after some seconds of game time.
type Path = fn(f64) -> f64;

const PATHS: [Path; 5] = [
    |s| 90.0 * s,
    |s| (300.0 + 410.0 * s) % 640.0,
    |s| 20.0 * s + 15.0 * s * s,
    |s| 200.0 * libm::sin(s * 1.1 + 4.4),
    |s| ((170.0 * s) % 800.0 - 400.0).abs(),
];

/// What a loop is told in a frame.
struct Frame {
    elapsed_ms: f64,
    refresh_hz: f64,
    is_after_obstacle: bool,
}

/// Returns the game time to draw, in ms.
trait Loop: FnMut(&Frame) -> f64 + Clone {}
impl<F: FnMut(&Frame) -> f64 + Clone> Loop for F {}

fn stepping(step_ms: impl Fn(&Frame) -> f64 + Clone) -> impl Loop {
    let mut game_ms = 0.0;
    move |frame: &Frame| {
        game_ms += step_ms(frame);
        game_ms
    }
}

fn clamped(most_ms: f64) -> impl Loop {
    stepping(move |frame| frame.elapsed_ms.min(most_ms))
}

fn by_frame() -> impl Loop {
    stepping(|_| 1000.0 / 60.0)
}

fn fixed_steps(hz: f64) -> impl Loop {
    let mut clock = clamped(100.0);
    move |frame: &Frame| (clock(frame) * hz / 1000.0).floor() * 1000.0 / hz
}

/// The refreshes of a trial that get a frame.
fn frame_times(trial: &GameTrial) -> Vec<f64> {
    let before = (-12..=0).map(|count| f64::from(count) * 1000.0 / 60.0);
    let after = (1..).map(|count| f64::from(count) * 1000.0 / trial.refresh_hz);
    let stops = trial.obstacle.as_ref().is_some_and(|obstacle| obstacle != "lost-focus");
    let is_missed =
        |at: &f64| stops && (trial.obstacle_from_ms..trial.obstacle_until_ms).contains(at);
    before.chain(after.take_while(|at| *at < trial.end_ms)).filter(|at| !is_missed(at)).collect()
}

/// A player who stands still until the controls are pressed, and a cloud, each on a loop of its own.
fn record(trial: &GameTrial, path: Path, mut player: impl Loop, mut cloud: impl Loop) -> Recording {
    let times = frame_times(trial);
    let (mut players, mut clouds, mut pressed_ms, mut last_ms) =
        (Vec::new(), Vec::new(), 0.0, times[0]);
    for (index, &at) in times.iter().enumerate() {
        // As a browser's timestamps are off.
        let stamp_ms = at + (index * 7 % 3) as f64 * 0.04;
        let frame = Frame {
            elapsed_ms: stamp_ms - std::mem::replace(&mut last_ms, stamp_ms),
            refresh_hz: if at > 0.0 { trial.refresh_hz } else { 60.0 },
            is_after_obstacle: trial.obstacle.is_some() && at > trial.obstacle_until_ms,
        };
        let game_ms = player(&frame);
        pressed_ms =
            if trial.controls.is_some() && at > trial.controls_ms { pressed_ms } else { game_ms };
        players.push(path((game_ms - pressed_ms) / 1000.0));
        clouds.push(600.0 - cloud(&frame) * 0.037);
    }
    let hashes = players.iter().zip(&clouds).map(|(player, cloud)| ((player + cloud) * 1e3) as i32);
    let digests = hashes.scan(0_i32, |digest, hash| {
        *digest = digest.wrapping_mul(31).wrapping_add(hash);
        Some(*digest)
    });
    let series = [("player", &players), ("cloud", &clouds)];
    Recording {
        digests: digests.collect(),
        series: series
            .map(|(id, values)| Series::new(id.into(), Kind::Position, 1.0, &times, values))
            .into(),
        drawn_ms: times,
        ..Recording::default()
    }
}

fn judged(player: Player, mut run: impl FnMut(&GameTrial) -> Recording) -> GameResults {
    let mut suite = Suite::new(&[], player).unwrap();
    for _ in 0..=40 {
        match suite.results() {
            Ok(results) => return results,
            Err(trial) => suite.record(run(&trial)),
        }
    }
    panic!("the suite asks for trials without end");
}

fn check_parts(path: Path, player: impl Loop, cloud: impl Loop) -> GameResults {
    judged(Player::default(), |trial| record(trial, path, player.clone(), cloud.clone()))
}

fn check(path: Path, game: impl Loop) -> GameResults {
    check_parts(path, game.clone(), game)
}

/// A sign for each check, in order: + holds, - fails, ? could not be told.
fn signs(results: &GameResults) -> String {
    results.checks.iter().map(|it| it.ok.map_or('?', |ok| if ok { '+' } else { '-' })).collect()
}

fn ratios(results: &GameResults) -> Vec<Option<f64>> {
    results.speeds.iter().map(|speed| speed.ratio).collect()
}

#[test]
fn a_sound_game_passes_on_any_path_with_any_usual_clamp() {
    for path in PATHS {
        for clamp_ms in [34.0, 100.0, 250.0] {
            let results = check(path, clamped(clamp_ms));
            assert_eq!(signs(&results), "+++++", "{clamp_ms}: {:?}", results.checks);
            assert_eq!((results.ok, ratios(&results)), (Some(true), vec![Some(1.0); 3]));
        }
    }
}

#[test]
fn a_game_by_frame_has_the_speed_of_each_display() {
    for path in PATHS {
        let results = check(path, by_frame());
        assert_eq!(results.summary, "On a 144 Hz monitor your game runs 2.4 times too fast.");
        assert_eq!(ratios(&results), [Some(0.5), Some(2.4), Some(4.0)]);
    }
}

#[test]
fn the_part_that_goes_by_frame_is_named_alone() {
    for path in PATHS {
        for (results, part) in [
            (check_parts(path, by_frame(), clamped(100.0)), "player"),
            (check_parts(path, clamped(100.0), by_frame()), "cloud"),
        ] {
            assert_eq!(
                results.summary,
                "On a 144 Hz monitor part of your game runs 2.4 times too fast."
            );
            assert_eq!([&results.checks[0].series, &results.showings[0].series], [&[part]; 2]);
        }
    }
}

#[test]
fn a_speed_passes_within_5_percent_and_fails_beyond_10() {
    let cases = [
        (0.3, '-'),
        (0.6, '-'),
        (0.87, '-'),
        (0.93, '?'),
        (0.97, '+'),
        (1.03, '+'),
        (1.07, '?'),
        (1.13, '-'),
        (1.8, '-'),
        (3.1, '-'),
    ];
    for path in PATHS {
        for (speed, sign) in cases {
            let game = stepping(move |it| {
                it.elapsed_ms.min(100.0) * if it.refresh_hz > 60.0 { speed } else { 1.0 }
            });
            let results = check(path, game);
            assert!(signs(&results).starts_with(sign), "{speed}: {:?}", results.checks[0]);
            let ratio = ratios(&results)[1].unwrap();
            assert!((ratio / speed - 1.0).abs() < 0.025, "{ratio} for {speed}");
        }
    }
}

#[test]
fn a_clamp_shorter_than_a_slow_frame_fails_at_30_hz_alone() {
    let results = check(PATHS[0], clamped(20.0));
    assert_eq!(results.summary, "On a 30 Hz monitor your game runs at 60% of its speed.");
    assert_eq!(ratios(&results), [Some(0.6), Some(1.0), Some(1.0)]);
}

#[test]
fn a_part_that_is_off_on_one_display_alone_is_no_pass() {
    let results = check_parts(PATHS[0], clamped(100.0), clamped(20.0));
    assert_eq!(
        (signs(&results).as_str(), &results.checks[0].series),
        ("?++++", &vec!["cloud".to_string()])
    );
}

#[test]
fn fixed_steps_with_no_interpolation_never_pass_as_smooth() {
    for path in PATHS {
        for hz in [5.0, 10.0, 15.0, 20.0, 24.0, 30.0, 48.0, 50.0, 60.0, 64.0, 72.0, 100.0, 120.0] {
            let results = check(path, fixed_steps(hz));
            let expected = if hz < 20.0 { "+?" } else { "+-" };
            assert!(signs(&results).starts_with(expected), "{hz}: {:?}", results.checks);
            assert!(!signs(&results)[2..].contains('-'), "{hz}: {:?}", results.checks);
        }
    }
}

#[test]
fn rounding_to_whole_pixels_is_no_stutter() {
    let paths: [Path; 4] = [
        |s| (25.0 * s).round(),
        |s| (72.0 * s).round(),
        |s| (217.0 * s).floor(),
        |s| (610.0 * s).round(),
    ];
    for path in paths {
        assert_eq!(signs(&check(path, clamped(100.0))), "+++++");
    }
}

#[test]
fn a_leap_is_measured_and_fails_beyond_its_limit() {
    for path in PATHS {
        for (clamp_ms, expected, seconds) in [
            (400.0, "++-++", "0.4"),
            (1000.0, "++-++", "0.5"),
            (1500.0, "++--+", "0.5"),
            (f64::MAX, "++--+", "0.5"),
        ] {
            let results = check(path, clamped(clamp_ms));
            assert_eq!(signs(&results), expected, "{clamp_ms}: {:?}", results.checks);
            assert_eq!(
                results.summary,
                format!("After a hitch of 500 ms, your game leaps {seconds} s ahead.")
            );
        }
    }
}

#[test]
fn scenery_that_leaps_beside_a_player_who_does_not_is_neither_pass_nor_fault() {
    let results = check_parts(PATHS[0], clamped(100.0), clamped(f64::MAX));
    assert_eq!(signs(&results), "++??+");
    assert_eq!((results.ok, &results.checks[2].series), (None, &vec!["cloud".to_string()]));
}

#[test]
fn a_game_that_is_not_itself_afterwards_does_not_pass() {
    for (speed, expected) in [(2.0, "++---"), (0.5, "++---"), (0.0, "++???")] {
        let game = stepping(move |it| {
            it.elapsed_ms.min(100.0) * if it.is_after_obstacle { speed } else { 1.0 }
        });
        let results = check(PATHS[0], game);
        assert_eq!(signs(&results), expected, "{speed}: {:?}", results.checks);
    }
}

fn sound(trial: &GameTrial) -> Recording {
    record(trial, PATHS[0], clamped(100.0), clamped(100.0))
}

#[test]
fn a_pass_needs_proof_that_input_reached_the_game() {
    let deaf = |trial: &GameTrial| sound(&GameTrial { controls: None, ..trial.clone() });
    let late = |trial: &GameTrial| sound(&GameTrial { controls_ms: 2500.0, ..trial.clone() });
    for results in [judged(Player::default(), deaf), judged(Player::default(), late)] {
        assert_eq!((signs(&results).as_str(), ratios(&results)), ("?????", vec![None; 3]));
        assert!(results.summary.contains("may be a title screen"));
        assert_eq!(results.showings[0].from_ms, results.showings[0].to_ms, "one frame is shown");
    }
    assert_eq!(signs(&judged(Player { takes_no_input: true, ..Player::default() }, deaf)), "+++++");
    assert_eq!(signs(&judged(Player { knows_start: true, ..Player::default() }, deaf)), "?????");
}

#[test]
fn what_cannot_be_seen_or_repeated_is_never_a_pass() {
    let mut runs = 0;
    let unrepeatable = judged(Player::default(), |trial| {
        runs += 1;
        record(trial, PATHS[0], clamped(100.0), stepping(move |it| it.elapsed_ms * f64::from(runs)))
    });
    let left = judged(Player::default(), |it| Recording {
        left: Some((900.0, String::new())),
        ..sound(it)
    });
    let worker =
        judged(Player::default(), |it| Recording { unseen: vec![Unseen::Worker], ..sound(it) });
    let blank = judged(Player::default(), |_| Recording::default());
    for (results, reason) in [
        (unrepeatable, "Two equal runs"),
        (left, "reloads"),
        (worker, "worker"),
        (blank, "Nothing"),
    ] {
        assert_eq!(signs(&results), "?????");
        assert!(results.summary.contains(reason), "{}", results.summary);
    }
}

#[test]
fn no_recording_makes_the_judge_panic() {
    let values = [0.0, f64::NAN, f64::INFINITY, -1e300, 1e-300, 5.0, 700.0, -200.0, 1700.0];
    for seed in 1..150_usize {
        let pick = |index: usize, salt: usize| {
            values[(index * seed + index * index * salt + seed / 9) % values.len()]
        };
        judged(Player::default(), |trial| {
            let mut recording = sound(trial);
            let count = seed % 40;
            let times: Vec<f64> =
                (0..count).map(|index| pick(index, 1) + (index * seed % 3 * 20) as f64).collect();
            let odd: Vec<f64> =
                (0..count).map(|index| pick(index, trial.refresh_hz as usize)).collect();
            recording.series[seed % 2] =
                Series::new("cloud".into(), Kind::Position, pick(1, 2), &times, &odd);
            recording
        });
    }
}

/// A sound game, with one more series that is worked out from the frames' times.
fn with_series(kind: Kind, values: impl Fn(&GameTrial, &[f64]) -> Vec<f64>) -> GameResults {
    judged(Player::default(), |trial| {
        let mut recording = sound(trial);
        let values = values(trial, &recording.drawn_ms);
        recording.series.push(Series::new("more".into(), kind, 1.0, &recording.drawn_ms, &values));
        recording
    })
}

#[test]
fn a_count_of_frames_fails_however_seldom_it_changes() {
    for frames in [1, 4, 15, 60, 150, 280] {
        let by_frame = with_series(Kind::Count, |_, times| {
            (0..times.len()).map(|it| (it / frames) as f64).collect()
        });
        assert_eq!(
            (signs(&by_frame).as_str(), ratios(&by_frame)[1]),
            ("-++++", Some(2.4)),
            "{frames}"
        );
        let every_ms = frames as f64 * 16.7;
        let by_time = with_series(Kind::Count, |_, times| {
            times.iter().map(|at| ((at + 200.0) / every_ms).floor()).collect()
        });
        assert_eq!(signs(&by_time), "+++++", "{frames}");
    }
}

#[test]
fn friction_by_frame_shows_when_the_keys_are_let_go() {
    for friction in [0.8, 0.9, 0.97] {
        for (is_by_frame, expected) in [(true, "-"), (false, "+")] {
            let results = with_series(Kind::Position, |trial, times| {
                let (mut x, mut speed, mut last_ms) = (0.0, 0.0, times[0]);
                let mut advance = |at: f64| {
                    let ms = (at - std::mem::replace(&mut last_ms, at)).min(100.0);
                    let is_held =
                        at > trial.controls_ms && at < trial.release_ms.unwrap_or(f64::MAX);
                    let kept = libm::pow(friction, if is_by_frame { 1.0 } else { ms * 0.06 });
                    speed = if is_held && trial.controls.is_some() { 0.2 } else { speed * kept };
                    x += speed * ms;
                    x
                };
                times.iter().map(|&at| advance(at)).collect()
            });
            assert!(signs(&results).starts_with(expected), "{friction}: {:?}", results.checks[0]);
        }
    }
}

#[test]
fn a_move_by_frame_fails_whichever_controls_make_it() {
    for (controls, path) in
        ["usual", "reverse", "other"].into_iter().flat_map(|it| PATHS.map(|path| (it, path)))
    {
        let results =
            judged(Player::default(), |trial| match trial.controls.as_deref() == Some(controls) {
                true => record(trial, path, by_frame(), clamped(100.0)),
                false => record(trial, path, clamped(100.0), clamped(100.0)),
            });
        assert_eq!((signs(&results).as_str(), ratios(&results)[1]), ("-++++", Some(2.4)));
        let filmed = &results.showings[0].trials;
        assert!(filmed.iter().all(|trial| trial.controls.as_deref() == Some(controls)));
    }
}

#[test]
fn an_animation_that_travels_is_no_pass_even_if_it_comes_after_the_obstacle() {
    for (lasts_ms, expected) in [(600.0, "+++++"), (2500.0, "++??+")] {
        let results = with_series(Kind::Animation, |_, times| {
            let place = |at: f64| if at < 1500.0 { f64::NAN } else { (at - 1500.0).min(lasts_ms) };
            times.iter().copied().map(place).collect()
        });
        assert_eq!(signs(&results), expected, "{lasts_ms}: {:?}", results.checks);
    }
}

#[test]
fn a_few_moves_by_frame_fail_only_if_the_thing_is_there_for_long_enough_to_be_one() {
    for (moves, expected) in [(4, "+"), (7, "+"), (20, "-"), (60, "-")] {
        let results = with_series(Kind::Position, |_, times| {
            let first = times.partition_point(|at| *at < 500.0);
            let place = |frame: usize| frame.saturating_sub(first) as f64 * 9.0;
            (0..times.len())
                .map(|it| if it <= first + moves { place(it) } else { f64::NAN })
                .collect()
        });
        assert_eq!(&signs(&results)[..1], expected, "{moves}: {:?}", results.checks);
    }
}

#[test]
fn things_that_a_timer_makes_in_a_hidden_tab_are_found() {
    // In WebGL, the player's shots are counted with everything else.
    for (timer_ms, shots_ms, expected) in
        [(900.0, f64::INFINITY, "+++-+"), (900.0, 250.0, "+++-+"), (f64::INFINITY, 250.0, "+++++")]
    {
        let results = with_series(Kind::Population, |trial, times| {
            let shots = |at: f64| {
                if trial.controls.is_some() { (at - 500.0).max(0.0) / shots_ms } else { 0.0 }
            };
            times.iter().map(|&at| (at.max(0.0) / timer_ms).floor() + shots(at).floor()).collect()
        });
        assert_eq!(signs(&results), expected, "{timer_ms} {shots_ms}: {:?}", results.checks);
    }
}

#[test]
fn what_sways_may_follow_the_clock_in_a_hidden_tab_only_if_a_hitch_is_clamped() {
    let mut clock = stepping(|it| it.elapsed_ms);
    let swaying = move |frame: &Frame| {
        let ms = clock(frame);
        ms + 900.0 * libm::sin(ms / 400.0)
    };
    let hidden_tab = |clamped_from_ms: f64| {
        let player =
            stepping(move |it| if it.elapsed_ms > clamped_from_ms { 100.0 } else { it.elapsed_ms });
        check_parts(PATHS[0], player, swaying.clone()).checks[3].ok
    };
    assert_eq!([100.0, 1000.0].map(hidden_tab), [Some(true), None]);
}

#[test]
fn things_that_are_lost_are_excused_only_by_random_numbers_of_their_own() {
    let with = |misses, random_numbers, is_random: bool| {
        signs(&judged(Player::default(), |trial| {
            let digest = i32::from(is_random && trial.is_reseeded);
            Recording {
                random_numbers,
                lost: vec![LostLayer { digest, misses, frames: 300 }],
                ..record(trial, PATHS[0], clamped(100.0), clamped(100.0))
            }
        }))
    };
    for misses in [301, 3000, 300_000] {
        assert_eq!(with(misses, misses * 2, true), "+++++", "rain");
        assert_eq!(with(misses, misses * 2, false), "?????", "beside rain");
        assert_eq!(with(misses, misses / 2, true), "?????", "shaken as a whole");
        assert_eq!(with(misses, 0, false), "?????", "with no random numbers");
    }
    assert_eq!(with(300, 0, false), "+++++", "one thing that jumps about");
}

/// A sound game, with more things beside it. Each has an id, the moment at which it comes, and a place at any time.
fn beside(
    trial: &GameTrial,
    things: &[(String, f64)],
    place: impl Fn(usize, f64) -> f64,
) -> Recording {
    let mut recording = sound(trial);
    for (index, (id, from_ms)) in things.iter().enumerate() {
        let times: Vec<f64> = frame_times(trial).into_iter().filter(|at| at >= from_ms).collect();
        let values: Vec<f64> = times.iter().map(|at| place(index, *at)).collect();
        recording.series.push(Series::new(id.clone(), Kind::Position, 1.0, &times, &values));
    }
    recording
}

/// A game with twenty more things, each at a speed that depends on it and on the display.
fn crowd(from_ms: f64, speed: impl Fn(usize, f64) -> f64) -> GameResults {
    let things: Vec<_> = (0..20).map(|index| (format!("thing {index}"), from_ms)).collect();
    judged(Player::default(), |trial| {
        let speed =
            |index| if trial.refresh_hz == 60.0 { 1.0 } else { speed(index, trial.refresh_hz) };
        beside(trial, &things, |index, at| {
            0.0713 * (at.min(0.0) + (at - from_ms.max(0.0)).max(0.0) * speed(index))
        })
    })
}

fn speed_of_crowd(from_ms: f64, speed: impl Fn(usize, f64) -> f64) -> Option<bool> {
    crowd(from_ms, speed).checks[0].ok
}

#[test]
fn things_that_go_their_own_ways_are_no_fault_and_hide_none() {
    let astray = |index: usize| [0.6, 0.7, 0.8, 1.2, 1.35, 1.5, 1.7].get(index).copied();
    assert_eq!(speed_of_crowd(-200.0, |_, _| 1.0), Some(true));
    assert_eq!(speed_of_crowd(-200.0, |index, _| astray(index).unwrap_or(1.0)), None);
    let summary =
        crowd(-200.0, |index, _| astray(index).unwrap_or(if index < 17 { 1.08 } else { 1.0 }))
            .summary;
    assert!(summary.contains("goes another way"), "{summary}");
    for factor in [0.6, 0.8, 1.3] {
        let alike = |index: usize, _| if index < 7 { factor } else { 1.0 };
        assert_eq!(speed_of_crowd(-200.0, alike), Some(false), "{factor}");
    }
    for power in [1.0, 0.5, -0.5] {
        let with_fault = |index: usize, hz: f64| {
            astray(index).unwrap_or(if index == 19 { libm::pow(hz / 60.0, power) } else { 1.0 })
        };
        assert_eq!(speed_of_crowd(-200.0, with_fault), Some(false), "{power}");
    }
}

#[test]
fn speed_does_not_pass_if_most_new_things_go_another_way() {
    for (count, expected) in [(0, Some(true)), (4, Some(true)), (12, None), (20, None)] {
        let aimed = |index: usize, _| if index < count { -1.0 } else { 1.0 };
        assert_eq!(speed_of_crowd(300.0, aimed), expected, "{count}");
    }
}

#[test]
fn what_goes_back_by_frame_on_release_fails_at_any_speed() {
    let ways: [fn(f64, f64) -> f64; 2] = [
        |ms, scale_ms| (1.0 - ms / scale_ms).max(0.0),
        |ms, scale_ms| libm::exp(-3.0 * ms / scale_ms),
    ];
    for (way, scale_ms) in
        ways.into_iter().flat_map(|way| [250.0, 500.0, 1500.0].map(|ms| (way, ms)))
    {
        for is_by_frame in [false, true] {
            let results = judged(Player::default(), |trial| {
                let speed = if is_by_frame { trial.refresh_hz / 60.0 } else { 1.0 };
                let held_ms = |at: f64| {
                    if trial.controls.is_some() { (at - trial.controls_ms).max(0.0) } else { 0.0 }
                };
                beside(trial, &[("hook".into(), -200.0)], |_, at| match trial.release_ms {
                    Some(ms) if at > ms => 0.123 * held_ms(ms) * way((at - ms) * speed, scale_ms),
                    _ => 0.123 * held_ms(at),
                })
            });
            assert_eq!(results.checks[0].ok, Some(!is_by_frame), "{scale_ms}: {}", results.summary);
        }
    }
}

#[test]
fn a_chance_fit_is_not_the_speed_of_a_game_that_does_not_repeat() {
    let mut runs = 0;
    let results = judged(Player::default(), |trial| {
        runs += 1;
        let mut recording = record(trial, PATHS[0], by_frame(), by_frame());
        let is_usual = trial.refresh_hz == 60.0 && trial.obstacle.is_none();
        let mistaken = |_, at: f64| if is_usual { at * 0.0713 } else { 0.0 };
        recording.series.extend(beside(trial, &[("bone".into(), -200.0)], mistaken).series.pop());
        recording.digests.fill(runs);
        recording
    });
    assert_eq!(signs(&results), "-????");
    assert_eq!(ratios(&results), [Some(0.5), Some(2.4), Some(4.0)]);
}

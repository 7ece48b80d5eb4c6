//! Laws that hold for any scenario. The seed is fixed, so a failure repeats.
#![cfg(not(target_arch = "wasm32"))]

mod common;
use common::*;
use looplab::Stepper;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}

fn optional(
    key: &'static str,
    values: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    proptest::option::of(values)
        .prop_map(move |value| value.map(|value| format!("{key}={value} ")).unwrap_or_default())
}

fn amount(range: std::ops::Range<u32>, unit: &'static str) -> impl Strategy<Value = String> {
    range.prop_map(move |count| format!("{count}{unit}"))
}

/// Any machine and workload, with no loop, scene or duration.
fn machine() -> impl Strategy<Value = String> {
    let words = |key| select(choices(key));
    let parts = vec![
        optional("update", amount(0..22_000, "us")).boxed(),
        optional("render", amount(500..40_000, "us")).boxed(),
        optional("tick", amount(5..250, "Hz")).boxed(),
        optional("fps", amount(5..250, "Hz")).boxed(),
        optional(
            "refresh",
            (24_000..165_000_u32).prop_map(|rate| format!("{}.{:03}", rate / 1000, rate % 1000)),
        )
        .boxed(),
        optional("vsync", words("vsync")).boxed(),
        optional("clamp", amount(5..400, "ms")).boxed(),
        optional("max-steps", amount(1..9, "")).boxed(),
        optional("jitter", amount(0..101, "%")).boxed(),
        optional("hitch", (1..2500, 0..9000).prop_map(|(length, at)| format!("{length}ms@{at}ms")))
            .boxed(),
        optional("load", (1..5, 0..5000).prop_map(|(by, at)| format!("{by}x@{at}ms..6s"))).boxed(),
        optional("render-thread", words("render-thread")).boxed(),
        optional("timer", amount(1..20, "ms")).boxed(),
        optional("press-every", amount(20..500, "ms")).boxed(),
        optional("input", words("input")).boxed(),
    ];
    parts.prop_map(|parts| parts.concat())
}

fn scenario() -> impl Strategy<Value = String> {
    let (loops, clock) = (
        proptest::collection::vec(select(choices("loop")), 1..4),
        optional("clock", amount(1..100, "ms")),
    );
    (machine(), loops, select(choices("scene")), clock).prop_map(
        |(machine, loops, scene, clock)| {
            format!("{machine}{clock}loop={} scene={scene}", loops.join(","))
        },
    )
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn game_time_lag_and_discarded_time_account_for_the_clock(
        machine in machine(),
        name in select(vec!["catch-up", "interpolate", "extrapolate"]),
    ) {
        // With a render thread the next frame may start before this one's row exists.
        let machine = machine.replace("render-thread=on", "");
        let mut stepper = Stepper::new(&format!("{machine} loop={name}")).unwrap();
        let tick = machine.split_once("tick=").map_or(60.0, |(_, rest)| rest.split_once("Hz").unwrap().0.parse().unwrap());
        let step = 1000.0 / tick;
        let rows = rows(&format!("{machine} loop={name} duration=8s"));
        for pair in rows.windows(2).step_by(17) {
            let (row, next) = (&pair[0], &pair[1]);
            // Just before the next frame reads its clock, everything that this one discards has been counted.
            stepper.seek(number(next, "startMs") - 1e-6);
            let accounted = number(row, "gameMs") + number(row, "alpha") * step + at_playhead(&mut stepper, 0, "discardedMs");
            prop_assert!((0.0..1.0).contains(&number(row, "alpha")));
            prop_assert!((accounted - number(row, "startMs")).abs() < 1e-5, "{accounted} in {row}");
        }
    }

    #[test]
    fn the_result_does_not_depend_on_how_the_playhead_got_there(
        scenario in scenario(),
        stops in proptest::collection::vec(0.0..30_000.0, 0..8),
        end in 1..30_000_u32,
    ) {
        let open = || {
            let mut stepper = Stepper::new(&scenario).unwrap();
            stepper.set_view("panels=stage,timeline,lag").unwrap();
            stepper
        };
        let (mut wandering, mut direct) = (open(), open());
        stops.iter().for_each(|&stop| wandering.seek(stop));
        wandering.seek(end.into());
        direct.seek(end.into());
        let simulated = lanes(&format!("{scenario} duration={end}ms"));
        prop_assert_eq!(parse(&wandering.report())["lanes"].as_array().unwrap().clone(), simulated);
        prop_assert_eq!(picture(&mut wandering), picture(&mut direct));
    }

    #[test]
    fn a_swept_test_never_tunnels(machine in machine(), name in select(choices("loop")), speed in 1..50_000, wall in 0..30) {
        let lane = &lanes(&format!("{machine} loop={name} scene=wall collision=swept speed={speed} wall={wall}"))[0];
        prop_assert_eq!(number(lane, "tunnels"), 0.0);
        prop_assert!((0.0..=474.0).contains(&number(lane, "positionPx")), "{lane}");
    }

    #[test]
    fn a_scenario_survives_printing_and_parsing(scenario in scenario()) {
        let first = looplab::simulate(&format!("{scenario} duration=1s"), false).unwrap();
        prop_assert_eq!(looplab::simulate(parse(&first)["scenario"].as_str().unwrap(), false).unwrap(), first);
    }

    #[test]
    fn every_frame_is_shown_unseen_or_waiting(scenario in scenario()) {
        let report = parse(&looplab::simulate(&format!("{scenario} duration=3s"), true).unwrap());
        for lane in report["lanes"].as_array().unwrap() {
            let shown = lane["rows"].as_array().unwrap().iter().filter(|row| !row["shownMs"].is_null()).count() as f64;
            let waiting = number(lane, "frames") - shown - number(lane, "unseenFrames");
            prop_assert!(waiting == 0.0 || waiting == 1.0, "{waiting} waiting");
            prop_assert!((0.0..=1.0).contains(&number(lane, "cpuBusy")));
        }
    }

    #[test]
    fn a_link_holds_every_change_made_along_the_way(
        scenario in scenario(),
        edits in proptest::collection::vec((0.0..25_000.0, select(vec!["render=3ms", "update=19ms", "vsync=on", "vsync=off", "tick=31", "cpu=50%", "clamp=default", ""]), any::<bool>()), 1..6),
    ) {
        let mut played = Stepper::new(&scenario).unwrap();
        for (at, pairs, one_lane) in edits {
            played.seek(at);
            played.report();
            if pairs.is_empty() { played.cause_hitch().unwrap() } else { played.edit(pairs, one_lane.then_some(0)).unwrap() }
        }
        played.seek(played.playhead() + 1500.0);
        let mut opened = Stepper::from_link(&played.link()).unwrap();
        prop_assert_eq!(opened.report(), played.report());
        prop_assert_eq!(picture(&mut opened), picture(&mut played));
        prop_assert_eq!(opened.link(), played.link());
    }

    #[test]
    fn no_text_makes_the_readers_panic(text in "(loop|render|hitch|load|frames|v|change|at|=|,|@|&|:|%|\\.| |[0-9]{1,22}|ms|s|x|é|end|off){0,16}") {
        if let Err(error) = Stepper::new(&text).or_else(|_| Stepper::from_link(&format!("v=1&{text}&end"))) {
            prop_assert!(!error.to_string().is_empty());
        }
    }
}

//! Laws that hold for any scenario.

use crate::common::strategies::*;
use crate::common::*;
use looplab::Stepper;
use proptest::prelude::*;
use proptest::sample::select;

/// Something that a visitor does to a run: how far the playhead moves first, what, and whether to one lane.
fn deed() -> impl Strategy<Value = (f64, &'static str, bool)> {
    let way = prop_oneof![0.0..150.0, 0.0..9000.0, -4000.0..0.0];
    let what = "render=3ms update=19ms vsync=on vsync=off tick=31 cpu=50% cpu=200% clamp=default \
        collision=swept input=latch player-cost=0.3ms radius=90 gpu=6ms gpu=25ms present=mailbox \
        present=immediate buffers=4 in-flight=1 wait=gpu hitch press";
    (way, select(what.split(' ').collect::<Vec<_>>()), any::<bool>())
}

fn act_out(stepper: &mut Stepper, what: &str, one_lane: bool) {
    match what {
        "hitch" => {
            assert_eq!(stepper.cause_hitch().is_err(), stepper.scenario().contains("frames="))
        }
        "press" => stepper.act(what).unwrap(),
        _ => stepper.edit(what, one_lane.then_some(0)).unwrap(),
    }
}

fn figures(stepper: &mut Stepper) -> serde_json::Value {
    parse(&stepper.report())["lanes"].take()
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
        // A recording would otherwise end the run early, and an endless run stops naming old events.
        let length = if scenario.contains("frames=") || end >= 10_000 { "duration=61s" } else { "" };
        let open = || {
            let mut stepper = Stepper::new(&format!("{scenario} {length}")).unwrap();
            stepper.set_view("panels=stage,timeline,lag,strip,pipeline").unwrap();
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
    fn a_ball_is_where_geometry_puts_it_unless_a_step_outgrows_the_wall(
        machine in machine(),
        name in select(built_in_loops()),
        speed in 1..5000_u32,
        wall in 0..60_u32,
    ) {
        let both = lanes(&format!("{machine} loop={name} scene=wall collision=swept,overlap speed={speed} wall={wall}"));
        let (swept, overlap) = (&both[0], &both[1]);
        let pixels = |name| number(swept, name) * f64::from(speed) / 1000.0;
        // Out to the wall at 474 px and back, over and over.
        let expected = 474.0 - (pixels("gameMs") % 948.0 - 474.0).abs();
        prop_assert!((number(swept, "positionPx") - expected).abs() < 1e-3, "{expected} in {swept}");
        if number(overlap, "tunnels") == 0.0 {
            prop_assert_eq!(&overlap["positionPx"], &swept["positionPx"]);
            prop_assert!(pixels("longestStepMs") <= f64::from(wall + 12) + 948.0);
        } else {
            prop_assert!(pixels("longestStepMs") > f64::from(wall + 12));
        }
    }

    #[test]
    fn no_edit_changes_what_came_before_it(scenario in scenario(), deeds in proptest::collection::vec(deed(), 1..8)) {
        let mut stepper = Stepper::new(&scenario).unwrap();
        for (way, what, one_lane) in deeds {
            stepper.seek((stepper.playhead() + way).max(1.0));
            // At the end, an edit is meant to do the whole run over.
            if stepper.transport().ended {
                break;
            }
            let (playhead, before) = (stepper.playhead(), (figures(&mut stepper), rows_so_far(&stepper)));
            act_out(&mut stepper, what, one_lane);
            prop_assert_eq!(stepper.playhead(), playhead);
            prop_assert_eq!(&(figures(&mut stepper), rows_so_far(&stepper)), &before, "{}", what);
        }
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
            let most = if scenario.contains("gpu=") { 6.0 } else { 1.0 };
            prop_assert!((0.0..=most).contains(&waiting), "{waiting} waiting");
            prop_assert!(["cpuBusy", "gpuBusy"].iter().all(|name| (0.0..=1.0).contains(&number(lane, name))));
        }
    }

    #[test]
    fn a_link_holds_every_change_made_along_the_way(
        scenario in scenario(),
        deeds in proptest::collection::vec(deed(), 1..8),
    ) {
        let mut played = Stepper::new(&scenario).unwrap();
        for (way, what, one_lane) in deeds {
            played.seek(played.playhead() + way);
            act_out(&mut played, what, one_lane);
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

//! The duel, by its report and its picture. `docs/network.md` has the forms that these hold it to.

use crate::common::strategies::{config, machine};
use crate::common::*;
use looplab::Stepper;
use proptest::prelude::*;
use proptest::sample::select;

const ALL: &str = "netcode=naive,snapshots,reckon,predict,lockstep,rollback";

fn duel(settings: &str, name: &str) -> Vec<f64> {
    field(&format!("scene=duel {settings}"), name)
}

fn found(settings: &str) -> Vec<String> {
    findings(&format!("scene=duel {settings}"))
}

fn has(settings: &str, finding: &str) -> Vec<bool> {
    found(settings).iter().map(|all| all.split(' ').any(|id| id == finding)).collect()
}

#[test]
fn each_netcode_is_named_for_its_own_fault() {
    assert_eq!(
        verdicts(&format!("scene=duel {ALL} ping=120ms")),
        [
            "Moves in jerks",
            "Answers late",
            "They overshoot, then jump",
            "Shots do not count",
            "Waits for the other player",
            "They teleport"
        ]
    );
}

#[test]
fn a_pass_is_given_only_to_a_game_that_was_seen_to_be_sound() {
    let sound = "netcode=lockstep,rollback ping=60ms delay-ticks=2";
    assert_eq!(verdicts(&format!("scene=duel {sound}")), ["No fault seen"; 2]);
    for short in ["duration=1.5s", "duration=5s change=4s:ping:50ms", "actions=stop@1ms"] {
        let lanes = lanes(&format!("scene=duel {sound} {short}"));
        assert!(lanes.iter().all(|lane| lane["tone"] == "waiting"), "{short}");
    }
    // The report leaves out the first second, and the verdict does not.
    assert_eq!(has(&format!("{sound} outage=400ms@200ms"), "waiting"), [true; 2]);
    assert_eq!(duel(&format!("{sound} outage=400ms@200ms"), "stalls"), [0.0; 2]);
}

#[test]
fn no_topic_praises_motion_that_the_machine_has_spoilt() {
    for settings in ["netcode=rollback tick=5Hz delay-ticks=1", "netcode=predict hitch=2s@3s"] {
        for topic in ["verdict=opponent", "verdict=response"] {
            let mut stepper = Stepper::new(&format!("scene=duel {settings}")).unwrap();
            stepper.set_view(topic).unwrap();
            stepper.seek(8000.0);
            let verdict = parse(&stepper.report())["lanes"][0]["verdict"].to_string();
            assert!(!verdict.contains("smoothly") && !verdict.contains("in time"), "{verdict}");
        }
    }
}

#[test]
fn a_freeze_in_the_first_second_is_counted_among_all_the_frames() {
    let scenario = "scene=duel outage=300ms@400ms input-copies=40 shooting=off";
    let mut stepper = Stepper::new(scenario).unwrap();
    stepper.seek(9999.0);
    settle(&mut stepper);
    assert!(stepper.describe().contains("in 15 of 600 frames"), "{}", stepper.describe());
}

#[test]
fn an_old_correction_is_told_with_its_age() {
    let mut stepper = Stepper::new("scene=duel outage=100ms@2100ms shooting=off").unwrap();
    for (ms, words) in [(2500.0, ">pulled 36 px<"), (6300.0, ">pulled 36 px, 4 s ago<")] {
        stepper.seek(ms);
        assert!(picture(&mut stepper).contains(words), "{words}");
    }
}

#[test]
fn a_dead_or_distant_link_is_an_ordinary_run_with_a_true_verdict() {
    for transport in ["udp", "tcp"] {
        let lost = format!("scene=duel {ALL} loss=100% transport={transport}");
        assert_eq!(verdicts(&lost), ["Cut off"; 6]);
        let outage = format!("{ALL} outage=8s@2s transport={transport} duration=20s");
        assert_eq!(has(&outage, "cut-off"), [true; 6]);
        let [before, after] =
            [15, 20].map(|end| duel(&outage.replace("20s", &format!("{end}s")), "gameMs")[5]);
        assert_near(&[after - before], &[5000.0], 20.0);
    }
    let distant = format!("{ALL} ping=5s duration=30s");
    assert_eq!(has(&distant, "cut-off"), [false; 6]);
    assert_eq!(has(&distant, "late-response")[..3], [true; 3]);
    assert_eq!(has(&distant, "seen-late")[..4], [true; 4]);
    assert_eq!(has(&distant, "waiting")[4..], [true; 2]);
}

#[test]
fn the_buffer_is_dry_for_as_long_as_the_losses_outlast_it() {
    for (losses, interp) in [(1, 55), (1, 105), (2, 105), (5, 105), (3, 255)] {
        let outage = losses * 50;
        let run = format!(
            "netcode=snapshots ping=90ms interp={interp}ms outage={outage}ms@3s duration=11s"
        );
        let dry_ms = duel(&run, "starvedShare")[0] * 10_000.0;
        assert_near(&[dry_ms], &[f64::from((losses + 1) * 50 - interp).max(0.0)], 12.0);
    }
}

#[test]
fn a_resend_by_tcp_freezes_nine_frames_that_udp_would_have_ridden_out() {
    let run = "netcode=snapshots transport=udp,tcp ping=90ms interp=101ms outage=10ms@3s duration=10999ms";
    assert_near(&duel(run, "starvedShare"), &[0.0, 9.0 / 600.0], 1e-6);
}

#[test]
fn jitter_within_the_buffer_leaves_the_picture_whole() {
    let run = "netcode=snapshots ping-jitter=40ms interp=55ms,100ms duration=30s";
    assert_eq!(has(run, "frozen"), [true, false]);
}

#[test]
fn a_dry_buffer_is_no_freeze_if_each_frame_brings_a_snapshot() {
    let run = "netcode=snapshots interp=0ms send=60Hz,30Hz";
    assert_eq!((duel(run, "starvedShare"), has(run, "frozen")), (vec![1.0; 2], vec![false, true]));
}

#[test]
fn prediction_is_corrected_only_for_an_input_that_the_server_never_had() {
    let pulled = |link| duel(&format!("{link} duration=30s"), "ownCorrections");
    assert_eq!(pulled("ping=0ms,80ms,900ms hitch=300ms@4s drift=5000ppm"), [0.0; 3]);
    let lossy = pulled("loss=10% input-copies=1,8,1 transport=udp,udp,tcp");
    assert!(lossy[0] > 100.0 && lossy[1..] == [0.0; 2], "{lossy:?}");
    // Six ticks of running, all one way.
    assert_eq!(duel("outage=100ms@2100ms", "correctionPx"), [36.0]);
}

#[test]
fn lag_compensation_makes_shots_count_and_the_target_pays() {
    let run = "lag-compensation=off,on ping=120ms duration=60s";
    let [shots, hits, in_cover] = ["shots", "hits", "hitsInCover"].map(|name| duel(run, name));
    assert!(shots[0] == shots[1] && shots[0] > 30.0, "{shots:?}");
    assert!(hits[0] < shots[0] / 4.0 && hits[1] == shots[1], "{hits:?}");
    assert!(in_cover[0] == 0.0 && in_cover[1] > 5.0, "{in_cover:?}");
    // The server goes back no more than a second.
    assert_eq!(has("lag-compensation=on ping=1500ms duration=60s", "missed-shots"), [true]);
}

#[test]
fn in_lockstep_what_is_seen_is_what_counts() {
    let run = "netcode=lockstep delay-ticks=0,3,8 loss=10% duration=60s";
    assert_eq!(duel(run, "shots"), duel(run, "hits"));
    assert!(duel(run, "shots").iter().all(|shots| *shots > 10.0));
}

#[test]
fn one_hitch_leaves_the_peers_uneven_for_good_unless_they_sync() {
    let run = "netcode=rollback ping=120ms sync=off,on hitch=50ms@2001ms duration=30s";
    assert_eq!(duel(run, "lastRollback"), [1.0, 4.0]);
    assert_eq!(duel(run, "theirLastRollback"), [7.0, 4.0]);
    assert_eq!(has(run, "out-of-step"), [true, false]);
}

#[test]
fn level_peers_give_up_no_ticks_however_many_a_frame_runs() {
    let rates = "tick=240Hz,120Hz,100Hz,60Hz,25Hz refresh=60Hz,30Hz,60Hz,144Hz,60Hz";
    for netcode in ["lockstep delay-ticks=16", "rollback rollback-window=60"] {
        let run = format!("netcode={netcode} {rates} ping=20ms update=0.1ms duration=30s");
        assert_near(&duel(&run, "gameMs"), &[30_000.0; 5], 45.0);
    }
}

#[test]
fn a_slow_machine_is_blamed_and_not_the_player_who_waits_for_it() {
    assert_eq!(verdicts("scene=duel netcode=lockstep cpu=10% ping=20ms"), ["Runs too slow"]);
}

#[test]
fn a_change_hides_no_fault_that_follows_it_and_keeps_none_that_it_cured() {
    assert_eq!(has("outage=900ms@5s change=5s:lag-compensation:on", "rubber-banding"), [true]);
    let slower = "netcode=lockstep ping=40ms delay-ticks=2 change=5s:ping:200ms duration=6s";
    assert_eq!(verdicts(&format!("scene=duel {slower}")), ["Waits for the other player"]);
    for seed in 0..20 {
        for (before, change) in [
            ("loss=40%", "loss:0%"),
            ("loss=10% transport=tcp", "loss:0%"),
            ("ping-jitter=150ms", "ping-jitter:0ms"),
            ("ping=400ms", "ping:20ms"),
            ("ping=0ms", "ping:280ms"),
            ("netcode=lockstep", "netcode:predict"),
        ] {
            let run = format!("{before} change=4010ms:{change} seed={seed} shooting=off");
            assert_eq!(found(&run), [""], "{run}");
        }
    }
}

#[test]
fn a_drift_of_one_in_a_thousand_fills_the_window_in_fifty_seconds() {
    let stalls = |end| {
        duel(
            &format!("netcode=rollback ping=133ms drift=1000ppm sync=off,on duration={end}s"),
            "stalls",
        )
    };
    assert_eq!([stalls(49), stalls(51)], [[0.0, 0.0], [1.0, 0.0]]);
}

#[test]
fn a_rollback_fits_if_the_render_and_all_its_updates_do() {
    // Four ticks again, and the new one.
    let run = "netcode=rollback ping=120ms render=4ms update=2.5ms,2.6ms";
    assert_eq!(has(run, "dear-rollbacks"), [false, true]);
    assert_eq!(duel(run, "lateFrames")[0], 0.0);
    assert_eq!(has(run, "spiral"), [false; 2]);
}

#[test]
fn lanes_meet_the_same_losses() {
    let starved = duel("netcode=snapshots,predict loss=30% duration=30s", "starvedShare");
    assert!(starved[0] > 0.03 && starved[0] == starved[1], "{starved:?}");
}

/// MirrorNetworking/Mirror#3427: on the reliable channel the buffer ran dry, and one more send interval cured it.
#[test]
fn snapshots_that_come_a_little_late_need_one_more_send_interval() {
    let run = "netcode=snapshots send=30Hz transport=tcp ping-jitter=50ms interp=67ms,100ms hidden=2s@3s duration=30s";
    assert_eq!(has(run, "frozen"), [true, false]);
}

/// geckosio/snapshot-interpolation#11: a clock offset that was taken once left a smooth picture seconds late.
#[test]
fn a_client_measures_its_delay_again_when_the_link_changes() {
    let mut stepper =
        Stepper::new("scene=duel netcode=snapshots ping=4s change=10s:ping:80ms").unwrap();
    let ages = [10_000.0, 20_000.0].map(|ms| {
        stepper.set_view("verdict=opponent").unwrap();
        stepper.seek(ms);
        settle(&mut stepper);
        stepper.describe()
    });
    assert!(ages[0].contains("Far in the past"), "{ages:?}");
    assert!(ages[1].contains("They move smoothly (they are drawn 141 ms late;"), "{ages:?}");
}

/// gschup/ggrs#116: lockstep slowed down with an input delay that seemed enough.
#[test]
fn lockstep_needs_the_one_way_trip_rounded_up_to_ticks() {
    let speeds = duel("netcode=lockstep ping=102ms delay-ticks=3,4 duration=20s", "gameMs");
    assert_near(&speeds, &[16_000.0, 20_000.0], 70.0);
}

/// cBournhonesque/lightyear#1402: inputs missed the server's tick even with no ping, at 15 ticks a second.
#[test]
fn with_no_ping_an_input_still_waits_for_the_servers_next_tick() {
    let run = "netcode=naive,predict ping=0ms tick=15Hz send=15Hz duration=60s";
    let delays = duel(run, "ownDelayMs");
    assert!(delays[0] - delays[1] > 30.0, "{delays:?}");
    // This server takes a late input when it comes, so nothing is lost.
    assert_eq!(duel(run, "correctionPx"), [0.0; 2]);
}

#[test]
fn a_visitor_takes_over_from_the_script_and_can_switch_netcode() {
    let mut stepper = Stepper::new("scene=duel netcode=naive ping=200ms").unwrap();
    let mut delay_after = |netcode: &str| {
        stepper.edit(netcode, None).unwrap();
        for action in ["left", "right", "stop", "press"].repeat(3) {
            stepper.seek(stepper.playhead() + 400.0);
            settle(&mut stepper);
            stepper.act(action).unwrap();
        }
        stepper.set_view("verdict=response").unwrap();
        stepper.describe()
    };
    assert!(delay_after("netcode=naive").starts_with("Naive: Answers late"));
    assert!(delay_after("netcode=predict").starts_with("Prediction: Answers in time"));
    assert!(delay_after("netcode=lockstep").starts_with("Lockstep: Waits for the other player"));
    assert!(stepper.playhead() > 14_000.0);
}

#[test]
fn what_just_happened_is_the_last_correction_or_miss() {
    for (settings, words) in [
        ("outage=100ms@2100ms lag-compensation=on ping=0ms", "you are pulled 36 px"),
        ("netcode=rollback ping=120ms", "they jump 48 px"),
        ("netcode=snapshots", "did not count it"),
    ] {
        let mut stepper = Stepper::new(&format!("scene=duel {settings}")).unwrap();
        stepper.seek(2400.0);
        settle(&mut stepper);
        stepper.show_failure();
        settle(&mut stepper);
        let told = stepper.transport().incident.unwrap_or_default();
        assert!(told.contains(words) && stepper.playhead() < 2400.0, "{settings}: {told}");
    }
}

#[test]
fn the_code_panel_steps_through_every_statement_of_each_netcode() {
    for entry in looplab::catalogue().netcodes {
        let scenario = format!("scene=duel netcode={} ping=300ms hitch=99ms@300ms", entry.name);
        let mut stepper = Stepper::new(&scenario).unwrap();
        stepper.set_view("panels=code").unwrap();
        let lines: Vec<&str> = entry.listing.lines().collect();
        let mut is_visited = vec![false; lines.len()];
        for _ in 0..1500 {
            stepper.step_code("line", true).unwrap();
            settle(&mut stepper);
            is_visited[stepper.cursor().unwrap().line] = true;
        }
        for (line, is_visited) in lines.iter().zip(is_visited).skip(1) {
            let calls = line.contains("net.") || line.contains("m.");
            assert!(line.len() <= 66 && is_visited == calls, "{}: {line}", entry.name);
        }
    }
}

#[test]
fn keys_that_do_nothing_are_named() {
    let notes = |scenario| parse(&looplab::simulate(scenario, false).unwrap())["notes"].to_string();
    assert!(notes("ping=50ms").contains("ping is read only with scene=duel"));
    assert!(notes("scene=duel loop=frame").contains("each netcode is a loop"));
    assert!(notes("scene=duel netcode=rollback interp=50ms").contains("any lane's netcode"));
    assert_eq!(notes("scene=duel netcode=predict,predict outage=1s@1s"), "[]");
}

#[test]
fn a_run_that_would_take_too_long_is_refused_and_an_ordinary_hour_is_not() {
    assert!(refusal("scene=duel tick=500Hz").contains("240Hz"));
    let replaying = "scene=duel ping=5s tick=240Hz refresh=240Hz render=1ms duration=3600s";
    assert!(refusal(replaying).contains("steps of work"));
    assert!(Stepper::new(&format!("scene=duel {ALL} duration=3600s")).is_ok());
}

fn network() -> impl Strategy<Value = String> {
    let link = (0..600, 0..100, 0..40, select(choices("transport")), 1..3000, 0..12_000);
    let netcode = (
        select(choices("netcode")),
        select(choices("netcode")),
        1..70,
        0..300,
        0..8,
        1..12,
        0..9000,
    );
    (link, netcode).prop_map(|(link, netcode)| {
        let (ping, jitter, loss, transport, outage, at) = link;
        let (first, second, send, interp, delay, window, drift) = netcode;
        format!(
            "scene=duel netcode={first} change=4500ms:netcode:{second} ping={ping}ms ping-jitter={jitter}ms loss={loss}% \
             transport={transport} outage={outage}ms@{at}ms send={send}Hz interp={interp}ms delay-ticks={delay} \
             rollback-window={window} drift={drift}ppm lag-compensation=on"
        )
    })
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn a_seek_equals_playing_through(
        machine in machine(),
        network in network(),
        stops in proptest::collection::vec(0.0..150_000.0, 0..5),
        end in 5000..140_000_u32,
    ) {
        let scenario = format!("{machine} {network} duration=150s");
        let open = || {
            let mut stepper = Stepper::new(&scenario).unwrap();
            stepper.set_view("panels=stage,timeline,packets window=2s").unwrap();
            stepper
        };
        let (mut wandering, mut direct) = (open(), open());
        for stop in stops {
            wandering.seek(stop);
            settle(&mut wandering);
        }
        wandering.seek(end.into());
        direct.seek(end.into());
        let simulated = lanes(&scenario.replace("150s", &format!("{end}ms")));
        prop_assert_eq!(parse(&wandering.report())["lanes"].as_array().unwrap().clone(), simulated);
        prop_assert_eq!(picture(&mut wandering), picture(&mut direct));
        let mut linked = Stepper::from_link(&wandering.link()).unwrap();
        prop_assert_eq!(picture(&mut linked), picture(&mut direct));
    }
}

#[test]
fn no_share_of_ticks_is_said_to_be_lost_before_there_are_some_to_count() {
    let mut stepper = looplab::Stepper::new("scene=duel netcode=lockstep ping=120ms").unwrap();
    for (ms, has_share) in [(0.0, false), (100.0, false), (2000.0, true)] {
        stepper.seek(ms);
        settle(&mut stepper);
        assert_eq!(stepper.describe().contains("% of ticks"), has_share, "{}", stepper.describe());
    }
}

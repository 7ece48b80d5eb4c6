//! One run that must come out the same, to the bit, natively and in every browser.

const SCENARIO: &str = "scene=wall loop=frame,variable,capped,substep,catch-up,interpolate,extrapolate tick=50 refresh=59.94 \
    vsync=off,off,on,off,on,off,on jitter=35% seed=7 cpu=90% hitch=150ms@900ms,1s@4s load=3x@6s..7s duration=10s";

/// Figures only: wording may change, and reports may gain fields.
const FIGURES: &str = "frames updates mostUpdates gameMs discardedMs lagMs longestStepMs cpuBusy lateFrames \
    repeatedRefreshes unseenFrames judderMs frameAgeMs drawnBehindMs stutterEveryMs positionPx tunnels pokePx";
const COLUMNS: &str = "startMs elapsedMs updates gameMs alpha shownMs";

pub(crate) fn check() {
    let report: serde_json::Value =
        serde_json::from_str(&looplab::simulate(SCENARIO, true).unwrap()).unwrap();
    let variable = &report["lanes"][1];
    // The readable figures say what moved; the hash catches everything else.
    assert_eq!(
        (variable["frames"].as_u64(), variable["positionPx"].as_f64()),
        (Some(666), Some(456.288959))
    );
    let mut fnv = 0xcbf2_9ce4_8422_2325_u64;
    for lane in report["lanes"].as_array().unwrap() {
        let rows = lane["rows"].as_array().unwrap().iter();
        let cells = rows.flat_map(|row| COLUMNS.split(' ').map(|name| &row[name]));
        for number in FIGURES.split(' ').map(|name| &lane[name]).chain(cells) {
            for byte in number.as_f64().map_or(u64::MAX, f64::to_bits).to_le_bytes() {
                fnv = (fnv ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    assert_eq!(fnv, 749108542437055237);
}

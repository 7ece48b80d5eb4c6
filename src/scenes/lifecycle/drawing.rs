//! Unity's callbacks down the side, a column for each frame, and a log of the latest calls.

use super::model::{CALLBACKS, Call, Callback, ENGINE, Lifecycle};
use crate::draw::{Align, Area, DrawList, Font, Ink};
use crate::scenes::draw_context::DrawContext;
use crate::words::say;

/// The rows, in the order of [`Callback`]. The engine's own have no name in a script.
const NAMES: [Option<&str>; CALLBACKS] = [
    Some("Awake"),
    Some("OnEnable"),
    Some("Start"),
    Some("FixedUpdate"),
    None,
    Some("OnCollision"),
    Some("Update"),
    Some("LateUpdate"),
    Some("OnDisable"),
    Some("OnDestroy"),
    None,
];
const ROW: f64 = 19.0;
const HEADER: f64 = 22.0;
const NAME_WIDTH: f64 = 84.0;
const COLUMN: f64 = 44.0;
const TOTAL_WIDTH: f64 = 52.0;
const SCRIPT_INKS: [Ink; 3] = [Ink::Update, Ink::Lane(1), Ink::Muted];

/// Unity's own names stay as they are in any language.
fn name(callback: usize) -> String {
    match NAMES[callback] {
        Some(name) => name.into(),
        None if callback == Callback::Physics as usize => say!("(physics)"),
        None => say!("(render)"),
    }
}

pub(super) fn draw(canvas: &mut DrawList, context: &DrawContext, scene: &Lifecycle) {
    let area = context.area;
    let table_height = HEADER + ROW * CALLBACKS as f64;
    let is_tall = area.h > table_height + 60.0;
    let (group_width, log_width) =
        if is_tall { (0.0, 0.0) } else { (104.0, if area.w > 700.0 { 190.0 } else { 130.0 }) };
    let table = Area {
        x: area.x + group_width,
        w: area.w - group_width - log_width,
        h: table_height,
        ..area
    };
    let groups = [
        (0, 3, say!("on the way in")),
        (3, 3, say!("physics phase")),
        (6, 2, say!("logic phase")),
        (8, 2, say!("on the way out")),
        (10, 1, say!("render phase")),
    ];
    for (i, (first, rows, name)) in groups.into_iter().enumerate() {
        let top = area.y + HEADER + ROW * f64::from(first);
        if i % 2 == 0 {
            canvas.rect(
                Ink::Shade.fill(),
                area.x,
                top,
                table.right() - area.x,
                ROW * f64::from(rows),
            );
        }
        if !is_tall {
            canvas.text(
                Ink::Muted,
                Font::Body,
                Align::Left,
                (area.x + 6.0, top + ROW * f64::from(rows) / 2.0 + 4.0),
                group_width - 10.0,
                name,
            );
        }
    }
    draw_table(canvas, scene, table);
    let log = match is_tall {
        true => Area { y: table.bottom() + 2.0, h: area.h - table.h - 2.0, ..area },
        false => Area { x: table.right() + 16.0, w: log_width - 16.0, ..area },
    };
    draw_log(canvas, scene, log);
}

fn draw_table(canvas: &mut DrawList, scene: &Lifecycle, table: Area) {
    let baseline = |row: usize| table.y + HEADER + ROW * row as f64 + 13.5;
    let columns = ((table.w - NAME_WIDTH - TOTAL_WIDTH) / COLUMN).max(1.0) as u64;
    let pitch = (table.w - NAME_WIDTH - TOTAL_WIDTH) / columns as f64;
    // While the run is young and cannot all be shown, the first frame keeps its place: it has the calls that happen once.
    let first = (scene.frame + 1).saturating_sub(columns).max(1);
    let keeps_first = scene.calls.first().is_some_and(|call| call.frame == 1);
    for column in 0..columns {
        let frame = if column == 0 && keeps_first { 1 } else { first + column };
        let x = table.x + NAME_WIDTH + pitch * column as f64;
        let follows_gap = column == 1 && keeps_first && first > 1;
        canvas.rect(
            if follows_gap { Ink::Text } else { Ink::Grid }.fill(),
            x,
            table.y + 6.0,
            1.0,
            table.h - 6.0,
        );
        canvas.text(
            Ink::Muted,
            Font::Small,
            Align::Centre,
            (x + pitch / 2.0, table.y + 16.0),
            pitch - 2.0,
            frame.to_string(),
        );
        let mut cells = [[(0, false); 3]; CALLBACKS];
        for call in scene.calls.iter().filter(|call| call.frame == frame) {
            let cell = &mut cells[call.callback as usize][call.script];
            *cell = (cell.0 + 1, cell.1 || call.threw);
        }
        for (row, cell) in cells.iter().enumerate() {
            for (script, &(count, threw)) in
                cell.iter().enumerate().filter(|(_, (count, _))| *count > 0)
            {
                let centre = x + pitch * [0.28, 0.72, 0.5][script];
                let letter = ["A", "B", "•"][script];
                let text = if count > 1 { format!("{count}{letter}") } else { letter.into() };
                if threw {
                    canvas.circle(Ink::Bad.stroke(1.5), (centre, baseline(row) - 4.0), 8.5);
                }
                canvas.text(
                    if threw { Ink::Bad } else { SCRIPT_INKS[script] },
                    Font::Body,
                    Align::Centre,
                    (centre, baseline(row)),
                    pitch * 0.44,
                    text,
                );
            }
        }
    }
    canvas.text(
        Ink::Muted,
        Font::Small,
        Align::Left,
        (table.x + 4.0, table.y + 16.0),
        NAME_WIDTH,
        say!("frame"),
    );
    canvas.text(
        Ink::Muted,
        Font::Small,
        Align::Right,
        (table.right() - 4.0, table.y + 16.0),
        TOTAL_WIDTH,
        say!("in all"),
    );
    for (row, [a, b, engine]) in scene.counts.iter().enumerate() {
        let is_running = scene.calls.last().is_some_and(|call| call.callback as usize == row);
        if is_running {
            canvas.rect(
                Ink::Text.stroke(1.0),
                table.x,
                baseline(row) - 13.0,
                NAME_WIDTH - 2.0,
                ROW - 1.0,
            );
        }
        canvas.text(
            Ink::Text,
            Font::Code,
            Align::Left,
            (table.x + 4.0, baseline(row)),
            NAME_WIDTH - 8.0,
            name(row),
        );
        let total = if NAMES[row].is_none() { engine.to_string() } else { format!("{a} + {b}") };
        canvas.text(
            Ink::Text,
            Font::Small,
            Align::Right,
            (table.right() - 4.0, baseline(row)),
            TOTAL_WIDTH - 6.0,
            total,
        );
    }
}

fn draw_log(canvas: &mut DrawList, scene: &Lifecycle, log: Area) {
    const LINE: f64 = 15.0;
    canvas.text(
        Ink::Muted,
        Font::Small,
        Align::Left,
        (log.x, log.y + 16.0),
        log.w,
        say!("latest calls"),
    );
    let room = ((log.h - 20.0) / LINE) as usize;
    for (i, &Call { frame, script, callback, threw }) in
        scene.calls[scene.calls.len().saturating_sub(room)..].iter().enumerate()
    {
        let owner = if script == ENGINE { "" } else { ["A.", "B."][script] };
        let text =
            format!("{frame} {owner}{}{}", name(callback as usize), if threw { " ✕" } else { "" });
        canvas.text(
            if threw { Ink::Bad } else { SCRIPT_INKS[script] },
            Font::Code,
            Align::Left,
            (log.x, log.y + 33.0 + LINE * i as f64),
            log.w,
            text,
        );
    }
}

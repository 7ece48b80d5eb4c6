//! One lane opened up: what each of its machines has of the game, over their work and the packets between them.

use super::arena::Floor;
use crate::draw::{Align, Area, DrawList, Font, Ink, Paint, Point, TimeAxis};
use crate::modules::network::arena::{SERVER, THEM, YOU};
use crate::modules::network::diary::Kind;
use crate::modules::network::duel::{Duel, Message};
use crate::modules::network::link::{Fate, KEPT_FOR};
use crate::sim::{Activity, LaneView};
use crate::time::{Instant, Span};
use crate::view::legend::{Entry, activity_entry, draw_under, swatch};
use crate::view::{Margins, PACKETS, Panel, Picture};
use crate::words::say;

const TITLE: f64 = 26.0;
const SCREENS: f64 = 82.0;
const AXIS: f64 = 28.0;
const ROWS: f64 = 140.0;
const BAR: f64 = 12.0;
const NAMES: f64 = 50.0;
const GAP: f64 = 10.0;
/// The share of its way that a lost packet is drawn to go.
const LOST_AFTER: f64 = 0.5;
const WORK: [Activity; 3] = [Activity::Render, Activity::UpdateAgain, Activity::Update];

pub(crate) const PANEL: Panel = Panel::drawn(
    PACKETS,
    |_, _, narrow| TITLE + SCREENS + AXIS + ROWS + if narrow { 64.0 } else { 34.0 },
    draw,
);

fn draw(canvas: &mut DrawList, picture: &Picture, margins: &Margins, area: Area) {
    let (lane, ink) = (&picture.lanes[picture.opened], Ink::Lane(picture.opened));
    let (x, w) = (margins.margin, area.w - margins.margin * 2.0);
    let title_at = (x, area.y + TITLE - 7.0);
    let Some(duel) = lane.scene().as_kind::<Duel>() else {
        let text = say!("Only the duel has packets.");
        canvas.text(Ink::Muted, Font::Body, Align::Left, title_at, w, text);
        return;
    };
    let title = say!("Inside {0}", picture.names[picture.opened].short);
    canvas.text(ink, Font::Subtitle, Align::Left, title_at, w, title);
    screens(canvas, lane, duel, ink, Area { x, y: area.y + TITLE, w, h: SCREENS });

    let rows = Area { x: x + NAMES, y: area.y + TITLE + SCREENS + AXIS, w: w - NAMES, h: ROWS };
    let window = picture.moment.window(picture.view.window.min(KEPT_FOR));
    let (axis, now) = (TimeAxis { window, area: rows }, picture.moment.time);
    axis.draw_labels(canvas, rows.y - 7.0);
    axis.shade_workload(canvas, lane.outages(), now);
    let mut timeline = Timeline { canvas, axis: &axis, now, fates: Vec::new(), legend: Vec::new() };
    let has_server = duel.rules.netcode.has_server();
    for (node, name) in [(THEM, say!("Them")), (SERVER, say!("Server")), (YOU, say!("You"))] {
        if node != SERVER || has_server {
            let at = (x, timeline.row(node) + 4.0);
            timeline.canvas.text(Ink::Text, Font::Small, Align::Left, at, NAMES - 4.0, name);
            timeline.machine(&lane.node(node), node, ink);
        }
    }
    let entries = timeline.entries(ink, has_server);
    canvas.rect(Ink::Text.fill(), axis.x(now) - 1.0, rows.y - 2.0, 2.0, rows.h + 4.0);
    draw_under(canvas, margins, &axis, entries);
}

fn screens(canvas: &mut DrawList, lane: &LaneView, duel: &Duel, ink: Ink, area: Area) {
    let w = (area.w - GAP * 2.0) / 3.0;
    let names =
        [(YOU, say!("Your screen")), (SERVER, say!("The server")), (THEM, say!("Their screen"))];
    for (place, (node, name)) in names.into_iter().enumerate() {
        let (x, view) = (area.x + (w + GAP) * place as f64, lane.node(node));
        let floor = Floor(Area { x, y: area.y + 20.0, w, h: area.h - 20.0 });
        if node == SERVER && !duel.rules.netcode.has_server() {
            canvas.note(
                Ink::Muted,
                (x + w / 2.0, floor.0.middle() + 4.0),
                floor.0,
                say!("no server"),
            );
            continue;
        }
        canvas.text(Ink::Muted, Font::Small, Align::Left, (x, area.y + 14.0), w, name);
        let shown = view.screen().showing().map(|scanout| scanout.image.pose);
        floor.draw(
            canvas,
            duel,
            if node == SERVER { Some(view.scene().pose()) } else { shown },
            ink,
        );
    }
}

struct Timeline<'a> {
    canvas: &'a mut DrawList,
    axis: &'a TimeAxis,
    now: Instant,
    /// What has been drawn, so that the legend explains that and no more.
    fates: Vec<Fate>,
    legend: Vec<Symbol>,
}

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Work(Activity),
    LostTick,
    Correction,
}

fn paint_of(fate: Fate, ink: Ink) -> Paint {
    match fate {
        // Snapshots are few, and inputs many.
        Fate::Delivered if ink == Ink::Text => ink.stroke(1.4),
        Fate::Delivered if ink == Ink::Muted => ink.stroke(1.0).faded(0.55),
        Fate::Delivered => ink.stroke(1.1),
        Fate::HeldUp => Ink::Warning.stroke(1.2).dashed(),
        Fate::Lost => Ink::Bad.stroke(1.5),
    }
}

fn lost_tick(canvas: &mut DrawList, from: f64, to: f64, y: f64) {
    canvas.rect(Ink::Bad.fill(), from, y - 1.5, (to - from).max(2.0), 3.0);
}

fn correction(canvas: &mut DrawList, centre: Point) {
    canvas.glyph(Ink::Bad.fill(), centre, &[(0, -4), (4, 0), (0, 4), (-4, 0)]);
}

fn lost_packet(canvas: &mut DrawList, end: Point) {
    canvas.glyph(Ink::Bad.stroke(1.5), end, &[(-3, -3), (3, 3), (0, 0), (3, -3), (-3, 3)]);
}

impl Timeline<'_> {
    fn row(&self, node: usize) -> f64 {
        let (rows, share) = (self.axis.area, [1.0, 0.0, 0.5][node]);
        rows.y + BAR + (rows.h - BAR * 2.0) * share
    }

    fn explain(&mut self, symbol: Symbol) {
        if !self.legend.contains(&symbol) {
            self.legend.push(symbol);
        }
    }

    fn machine(&mut self, view: &LaneView, node: usize, ink: Ink) {
        let Some(duel) = view.scene().as_kind::<Duel>() else { return };
        let (axis, y) = (self.axis, self.row(node));
        self.canvas.rect(Ink::Grid.fill(), axis.area.x, y - 0.5, axis.area.w, 1.0);
        self.packets(duel, ink);
        for activity in WORK {
            self.work(view, y, activity);
        }
        for note in duel.diary.notes.iter().filter(|note| note.end >= axis.window.start) {
            let outside = y + if node == YOU { BAR } else { -BAR };
            if note.kind == Kind::Stalled {
                let end = (note.end + duel.rules.tick.period()).min(self.now);
                lost_tick(self.canvas, axis.x(note.start), axis.x(end) - 1.0, outside);
                self.explain(Symbol::LostTick);
            } else if matches!(note.kind, Kind::Pulled | Kind::Jumped) {
                correction(self.canvas, (axis.x(note.end), outside));
                self.explain(Symbol::Correction);
            }
        }
    }

    fn work(&mut self, view: &LaneView, y: f64, activity: Activity) {
        let (axis, mut painted_to) = (self.axis, f64::MIN);
        let phases =
            view.threads().iter().flat_map(|it| it.since(|phase| phase.end < axis.window.start));
        for phase in phases.filter(|phase| phase.activity == activity) {
            // A hitch is no work.
            let length = view.timing().running_time(phase.start, phase.end.min(self.now));
            let (from, to) = (axis.x(phase.start).max(painted_to), axis.x(phase.start + length));
            if to >= from {
                let w = (to - from - 0.5).max(1.5);
                swatch(self.canvas, activity, Area { x: from, y: y - BAR / 2.0, w, h: BAR });
                painted_to = to;
                self.explain(Symbol::Work(activity));
            }
        }
    }

    /// Each is a line from its sender's row towards its receiver's, as far as it has got.
    fn packets(&mut self, sender: &Duel, ink: Ink) {
        let (axis, from) = (self.axis, self.row(sender.node));
        for (receiver, link) in sender.links.iter().enumerate() {
            let (to, mut last_x) = (self.row(receiver), f64::MIN);
            for packet in link.packets.iter().filter(|it| it.arrives > axis.window.start) {
                let flight = (packet.arrives - packet.sent).max(Span::NANOSECOND);
                let goes = if packet.fate == Fate::Lost { LOST_AFTER } else { 1.0 };
                let begins = ((axis.window.start - packet.sent) / flight).max(0.0);
                let has_gone = ((self.now - packet.sent) / flight).min(goes);
                let at = |share| {
                    (axis.x(packet.sent + flight.scaled(share)), from + (to - from) * share)
                };
                let is_crowded = packet.fate == Fate::Delivered && (at(0.5).0 - last_x).abs() < 2.0;
                if begins >= has_gone || is_crowded && begins == 0.0 && has_gone == goes {
                    continue;
                }
                last_x = at(0.5).0;
                let is_input = !matches!(packet.message.1, Message::Snapshot(_));
                let ink = if !is_input {
                    Ink::Text
                } else if sender.node == YOU {
                    ink
                } else {
                    Ink::Muted
                };
                self.canvas.line(paint_of(packet.fate, ink), at(begins), at(has_gone));
                if packet.fate == Fate::Lost && has_gone == goes {
                    lost_packet(self.canvas, at(goes));
                }
                if !self.fates.contains(&packet.fate) {
                    self.fates.push(packet.fate);
                }
            }
        }
    }

    fn entries(self, ink: Ink, has_server: bool) -> Vec<Entry> {
        let line = |fate, ink, text| -> Entry {
            let icon = move |canvas: &mut DrawList, at: Area| {
                let end = (at.right() - 2.0, at.y + 2.0);
                canvas.line(paint_of(fate, ink), (at.x, at.bottom() + 1.0), end);
                if fate == Fate::Lost {
                    lost_packet(canvas, end);
                }
            };
            (11.0, Box::new(icon), text)
        };
        let mut entries = vec![line(Fate::Delivered, ink, say!("your input"))];
        entries.push(line(Fate::Delivered, Ink::Muted, say!("theirs")));
        entries.extend(has_server.then(|| line(Fate::Delivered, Ink::Text, say!("snapshot"))));
        for (fate, text) in [(Fate::Lost, say!("lost packet")), (Fate::HeldUp, say!("held up"))] {
            entries.extend(self.fates.contains(&fate).then(|| line(fate, ink, text)));
        }
        let symbols =
            WORK.map(Symbol::Work).into_iter().chain([Symbol::LostTick, Symbol::Correction]);
        entries.extend(symbols.filter(|it| self.legend.contains(it)).map(|symbol| -> Entry {
            match symbol {
                Symbol::Work(activity) => activity_entry(activity),
                Symbol::LostTick => (
                    11.0,
                    Box::new(|canvas, at| lost_tick(canvas, at.x, at.right(), at.middle())),
                    say!("waiting"),
                ),
                Symbol::Correction => (
                    8.0,
                    Box::new(|canvas, at| correction(canvas, (at.x + 4.0, at.middle()))),
                    say!("correction"),
                ),
            }
        }));
        entries
    }
}

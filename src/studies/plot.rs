//! The studies' plots, as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::findings::Curves;
use super::tune::Trial;
use super::{Findings, Knobs, Row};
use crate::analysis::Estimate;
use crate::series::Finished;

const PANEL: (u32, u32) = (380, 300);
const TITLE_HEIGHT: u32 = 40;
const FONT: &str = "sans-serif";
const SIDE_COLOURS: [RGBColor; 2] = [RGBColor(0x99, 0x99, 0x99), RGBColor(0x1f, 0x6f, 0xb4)];

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Builder<'a, 'b> = ChartBuilder<'a, 'static, SVGBackend<'b>>;

fn figure(
    title: &str,
    panels: usize,
    draw: impl Fn(usize, &Panel) -> anyhow::Result<()>,
) -> anyhow::Result<String> {
    let columns = panels.isqrt() + usize::from(panels.isqrt().pow(2) < panels);
    let rows = panels.div_ceil(columns);
    let mut svg = String::new();
    {
        let size = (PANEL.0 * columns.max(2) as u32, PANEL.1 * rows as u32 + TITLE_HEIGHT);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let areas = page.titled(title, (FONT, 22))?.split_evenly((rows, columns));
        areas.iter().take(panels).enumerate().try_for_each(|(index, panel)| draw(index, panel))?;
        page.present()?;
    }
    Ok(svg)
}

/// A chart with a caption, and so many pixels for the labels of its y axis.
fn framed<'a, 'b>(panel: &'a Panel<'b>, caption: &str, labels_px: u32) -> Builder<'a, 'b> {
    let mut chart = ChartBuilder::on(panel);
    chart
        .caption(caption, (FONT, 15))
        .margin(12)
        .x_label_area_size(25)
        .y_label_area_size(labels_px);
    chart
}

pub fn findings(title: &str, sides: [&str; 2], findings: &Findings) -> anyhow::Result<String> {
    if findings.ranking.is_none() {
        return comparison(title, sides, &findings.rows);
    }
    let measures: Vec<_> = findings.rows.chunk_by(|a, b| a.measure == b.measure).collect();
    figure(title, measures.len() + findings.curves.iter().len(), |index, panel| {
        match measures.get(index) {
            Some(rows) => differences(panel, sides[0], rows),
            None => findings.curves.iter().try_for_each(|curves| progress(panel, curves)),
        }
    })
}

/// Each variant's difference from the baseline in one measure, with its 95% interval.
fn differences(panel: &Panel, baseline: &str, rows: &[Row]) -> anyhow::Result<()> {
    let interval = |row: &Row| row.difference.ci95().unwrap_or([row.b - row.a; 2]);
    let ends = rows.iter().flat_map(interval);
    let (low, high) =
        ends.fold((-0.1f64, 0.1f64), |(low, high), end| (low.min(end), high.max(end)));
    let mut chart = framed(panel, &format!("{}, against {baseline}", rows[0].measure), 115)
        .build_cartesian_2d(low..high, (0..rows.len() - 1).into_segmented())?;
    let label = |place: &SegmentValue<usize>| match place {
        SegmentValue::CenterOf(row) => rows[*row].variant.unwrap_or_default().to_owned(),
        _ => String::new(),
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().light_line_style(TRANSPARENT).x_labels(5).label_style((FONT, 14));
    mesh.y_label_formatter(&label).draw()?;
    chart.draw_series(rows.iter().enumerate().map(|(place, row)| {
        let ([low, high], style) = (interval(row), SIDE_COLOURS[1].filled());
        ErrorBar::new_horizontal(SegmentValue::CenterOf(place), low, row.b - row.a, high, style, 8)
    }))?;
    Ok(())
}

/// The count against the mean time that it took, with a line for each variant.
fn progress(panel: &Panel, Curves { counted, seconds }: &Curves) -> anyhow::Result<()> {
    let longest = seconds.iter().flat_map(|(_, line)| line).copied().fold(1.0, f64::max);
    let mut chart = framed(panel, &format!("seconds by {counted}"), 50)
        .build_cartesian_2d(0..seconds[0].1.len(), 0.0..longest)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .x_labels(6)
        .label_style((FONT, 14))
        .draw()?;
    for (index, (name, line)) in seconds.iter().enumerate() {
        let pen = Palette99::pick(index).stroke_width(2);
        let drawn = chart.draw_series(LineSeries::new((1..).zip(line.iter().copied()), pen))?;
        drawn.label(*name).legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], pen));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperLeft).background_style(WHITE.mix(0.8)).draw()?;
    Ok(())
}

/// A panel for each measure, with the two sides' means beside the paper's.
fn comparison(title: &str, sides: [&str; 2], rows: &[Row]) -> anyhow::Result<String> {
    figure(title, rows.len(), |index, panel| {
        let row = &rows[index];
        let mut means = vec![(sides[0], row.a), (sides[1], row.b)];
        means.extend(row.paper.iter().flat_map(|paper| [("paper", paper.a), ("paper", paper.b)]));
        let top = means.iter().map(|(_, mean)| *mean).fold(1.0, f64::max) * 1.1;
        let test = row.p.map(|_| format!(" (p {})", row.p_text())).unwrap_or_default();
        bars(panel, &format!("{}{test}", row.measure), &means, top)
    })
}

/// A panel for each knob: goal difference against its value, with a colour for each round.
pub fn search(knobs: &Knobs, trials: &[Trial]) -> anyhow::Result<String> {
    figure("Goal difference, with its 95% interval", knobs.list.len(), |index, panel| {
        let knob = &knobs.list[index];
        let own: Vec<_> =
            trials.iter().filter(|trial| trial.knob.is_none_or(|varied| varied == index)).collect();
        let point =
            |trial: &Trial| (trial.values[index], trial.goal_difference.mean().unwrap_or_default());
        let interval = |trial: &Trial| trial.goal_difference.ci95().unwrap_or([point(trial).1; 2]);
        let ends = own.iter().flat_map(|trial| interval(trial));
        let (low, high) =
            ends.fold((-1.0f64, 1.0f64), |(low, high), end| (low.min(end), high.max(end)));
        let mut chart = framed(panel, &knob.name, 45)
            .build_cartesian_2d(knob.range[0]..knob.range[1], low..high)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_labels(6)
            .label_style((FONT, 14))
            .draw()?;
        let rounds: Vec<_> = own.chunk_by(|a, b| a.round == b.round).collect();
        for (number, round) in (1..).zip(&rounds) {
            // Later rounds are darker.
            let colour = SIDE_COLOURS[1].mix(f64::from(number) / rounds.len() as f64);
            chart.draw_series(round.iter().map(|trial| {
                let ((value, mean), [low, high]) = (point(trial), interval(trial));
                ErrorBar::new_vertical(value, low, mean, high, colour.filled(), 5)
            }))?;
            chart.draw_series(LineSeries::new(
                round.iter().filter(|trial| trial.knob.is_some()).map(|trial| point(trial)),
                colour,
            ))?;
        }
        Ok(())
    })
}

/// The goal difference of each game of a series, and its mean so far with the 95% interval.
pub fn series(games: &[Finished]) -> anyhow::Result<String> {
    let title = games.first().map(|game| game.teams.join(" against ")).unwrap_or_default();
    let threat = |game: &Finished| game.threat.map(|[ours, theirs]| ours - theirs);
    let measures = [
        ("goal difference", Vec::from_iter(games.iter().map(Finished::goal_difference))),
        ("threat difference", games.iter().filter_map(threat).collect()),
    ];
    figure(&title, measures.len(), |index, panel| {
        let (name, values) = &measures[index];
        let widest = values.iter().fold(1.0, |widest: f64, value| widest.max(value.abs())) * 1.1;
        let mut chart = framed(panel, &format!("{name}, and its mean so far"), 45)
            .build_cartesian_2d(0..values.len() + 1, -widest..widest)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_labels(6)
            .label_style((FONT, 14))
            .draw()?;
        let dot = |at| Circle::new(at, 2, SIDE_COLOURS[0].filled());
        chart.draw_series((1..).zip(values.iter().copied()).map(dot))?;
        let so_far = values.iter().scan(Estimate::default(), |estimate, value| {
            estimate.add(*value);
            Some((estimate.mean().unwrap_or_default(), estimate.ci95()))
        });
        let so_far = Vec::from_iter((1..).zip(so_far));
        let means = so_far.iter().map(|(game, (mean, _))| (*game, *mean));
        chart.draw_series(LineSeries::new(means, SIDE_COLOURS[1].stroke_width(2)))?;
        for end in [0, 1] {
            let ends = so_far.iter().filter_map(|(game, (_, ends))| {
                Some((*game, (*ends)?[end].clamp(-widest, widest)))
            });
            chart.draw_series(LineSeries::new(ends, SIDE_COLOURS[1].mix(0.4)))?;
        }
        Ok(())
    })
}

/// A panel for each thing, with a bar for what it was and one for what it has become.
pub fn before_and_after(
    title: &str,
    sides: [&str; 2],
    things: &[(String, [f64; 2])],
) -> anyhow::Result<String> {
    figure(title, things.len().max(1), |index, panel| {
        let Some((name, values)) = things.get(index) else { return Ok(()) };
        let top = values[0].max(values[1]).max(f64::EPSILON) * 1.1;
        bars(panel, name, &Vec::from_iter(sides.into_iter().zip(*values)), top)
    })
}

fn bars(panel: &Panel, caption: &str, bars: &[(&str, f64)], top: f64) -> anyhow::Result<()> {
    let mut chart = framed(panel, caption, 50)
        .build_cartesian_2d((0..bars.len() - 1).into_segmented(), 0.0..top)?;
    let label = |place: &SegmentValue<usize>| match place {
        SegmentValue::CenterOf(bar) => bars[*bar].0.to_owned(),
        _ => String::new(),
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().light_line_style(TRANSPARENT).label_style((FONT, 14));
    mesh.x_label_formatter(&label).draw()?;
    chart.draw_series(bars.iter().enumerate().map(|(bar, (_, mean))| {
        let colour = SIDE_COLOURS[bar % 2].mix(if bar < 2 { 1.0 } else { 0.45 });
        let corners = [(SegmentValue::Exact(bar), 0.0), (SegmentValue::Exact(bar + 1), *mean)];
        let mut rectangle = Rectangle::new(corners, colour.filled());
        rectangle.set_margin(0, 0, 8, 8);
        rectangle
    }))?;
    Ok(())
}

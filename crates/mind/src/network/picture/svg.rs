//! A picture as SVG, in three columns: goals, modules and propositions.
//!
//! No arrow skips a column, so a few sorts lay it out, and the cost grows with the number of arrows.
//! Each arrow has a row of its own at its module, where its label cannot lie over another.

use super::{ACTIVATES, Column, Edge, INHIBITS, NEEDS, Picture};

const FONT_PX: f64 = 14.0;
/// The width of a character of a monospaced font.
const CHARACTER_PX: f64 = 0.61 * FONT_PX;
const ROW_PX: f64 = 18.0;
/// Inside a box, and between two boxes.
const MARGIN_PX: f64 = 10.0;
/// The room between two columns in which arrows bend.
const BEND_PX: f64 = 260.0;

#[derive(Clone, Copy, Default)]
struct Frame {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn middle(self) -> f64 {
        self.top + self.height / 2.0
    }
}

struct Layout<'a> {
    picture: &'a Picture,
    /// The arrows that start or end at each node.
    arrows: Vec<Vec<&'a Edge>>,
    frames: Vec<Frame>,
    /// The straight stretch of an arrow beside its module, which carries the label.
    label_px: f64,
}

impl Picture {
    /// The picture laid out.
    pub fn svg(&self) -> String {
        let mut arrows = vec![Vec::new(); self.nodes.len()];
        for edge in &self.edges {
            arrows[edge.from].push(edge);
            arrows[edge.to].push(edge);
        }
        let label_px = width_of(self.edges.iter().map(|edge| &edge.label));
        let frames = vec![Frame::default(); self.nodes.len()];
        let mut layout = Layout { picture: self, arrows, frames, label_px };
        // Modules gather by the goals that they serve, and the others then move level with their modules.
        for column in [Column::Goals, Column::Modules, Column::Goals, Column::Propositions] {
            layout.stack(column);
        }
        layout.draw()
    }
}

impl<'a> Layout<'a> {
    fn nodes_of(&self, column: Column) -> Vec<usize> {
        (0..self.frames.len()).filter(|&node| self.picture.nodes[node].column == column).collect()
    }

    /// A node's arrows to one column, from the top down, each with the node at its other end.
    fn arrows_to(&self, node: usize, column: Column) -> Vec<(&'a Edge, Frame)> {
        let ends = self.arrows[node].iter().map(|&edge| (edge, edge.from + edge.to - node));
        let ends = ends.filter(|&(_, other)| self.picture.nodes[other].column == column);
        let mut ends = Vec::from_iter(ends.map(|(edge, other)| (edge, self.frames[other])));
        ends.sort_by(|a, b| a.1.middle().total_cmp(&b.1.middle()));
        ends
    }

    /// Stacks a column's boxes in the order of the boxes that they are joined to.
    fn stack(&mut self, column: Column) {
        let (guide, to_the_left) = match column {
            Column::Goals => (Column::Modules, None),
            Column::Modules => (Column::Goals, Some(Column::Goals)),
            Column::Propositions => (Column::Modules, Some(Column::Modules)),
        };
        let neighbour = to_the_left.and_then(|left| self.nodes_of(left).first().copied());
        let left = neighbour
            .map(|node| self.frames[node])
            .map_or(MARGIN_PX, |frame| frame.left + frame.width + BEND_PX + self.label_px);
        let nodes = self.nodes_of(column);
        let width = width_of(nodes.iter().flat_map(|&node| &self.picture.nodes[node].lines));
        let level = |node| {
            let ends = self.arrows_to(node, guide);
            let sum: f64 = ends.iter().map(|(_, frame)| frame.middle()).sum();
            (sum / ends.len().max(1) as f64, node)
        };
        let mut levels = Vec::from_iter(nodes.into_iter().map(level));
        levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut free = MARGIN_PX;
        for (level, node) in levels {
            let sides = [Column::Goals, Column::Propositions];
            let arrow_rows = sides.map(|side| self.arrows_to(node, side).len());
            let rows =
                arrow_rows.into_iter().fold(self.picture.nodes[node].lines.len(), usize::max);
            let height = rows as f64 * ROW_PX + MARGIN_PX;
            let top = if column == Column::Modules { free } else { free.max(level - height / 2.0) };
            self.frames[node] = Frame { left, top: top.round(), width, height };
            free = top.round() + height + MARGIN_PX;
        }
    }

    fn draw(&self) -> String {
        let furthest =
            |edge: fn(&Frame) -> f64| self.frames.iter().map(edge).fold(0.0, f64::max) + MARGIN_PX;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="monospace" font-size="{FONT_PX}">
<rect width="100%" height="100%" fill="white"/>
"#,
            furthest(|frame| frame.left + frame.width),
            furthest(|frame| frame.top + frame.height),
        );
        for colour in [ACTIVATES, INHIBITS, NEEDS] {
            svg += &format!(
                r##"<marker id="head-{colour:06x}" markerWidth="9" markerHeight="8" refX="9" refY="4" orient="auto-start-reverse"><path d="M0 0L9 4L0 8z" fill="#{colour:06x}"/></marker>
"##
            );
        }
        for (node, frame) in self.picture.nodes.iter().zip(&self.frames) {
            let (Frame { left, top, width, height }, fill) = (*frame, node.column.fill());
            svg += &format!(
                r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="6" fill="#{fill:06x}" stroke="#{NEEDS:06x}"/>
"##
            );
            for (row, line) in (1..).zip(&node.lines) {
                let style = if row == 1 { r#" font-weight="bold""# } else { "" };
                svg += &text(left + MARGIN_PX, top + f64::from(row) * ROW_PX, style, line);
            }
        }
        for module in self.nodes_of(Column::Modules) {
            svg += &self.draw_arrows(module, Column::Goals);
            svg += &self.draw_arrows(module, Column::Propositions);
        }
        svg + "</svg>\n"
    }

    /// Each runs straight out of the module's side, and then bends to the other box.
    fn draw_arrows(&self, module: usize, side: Column) -> String {
        let (own, mut svg) = (self.frames[module], String::new());
        for (row, (edge, other)) in (1..).zip(self.arrows_to(module, side)) {
            let (start, outward, end) = match side {
                Column::Goals => (own.left, -self.label_px, other.left + other.width),
                _ => (own.left + own.width, self.label_px, other.left),
            };
            let (y, end_y, bend) =
                (own.top + f64::from(row) * ROW_PX, other.middle(), start + outward);
            let (halfway, colour) = ((bend + end) / 2.0, edge.colour);
            let head = if edge.to == module { "start" } else { "end" };
            let dashes = if colour == INHIBITS { r#" stroke-dasharray="5 4""# } else { "" };
            svg += &format!(
                r##"<path d="M{start} {y}H{bend}C{halfway} {y} {halfway} {end_y} {end} {end_y}" fill="none" stroke="#{colour:06x}" marker-{head}="url(#head-{colour:06x})"{dashes}/>
"##
            );
            if !edge.label.is_empty() {
                let style = format!(r##" fill="#{colour:06x}" text-anchor="middle""##);
                svg += &text(start + outward / 2.0, y - 4.0, &style, &edge.label);
            }
        }
        svg
    }
}

/// Of the longest line, with a margin on either side.
fn width_of<'a>(lines: impl Iterator<Item = &'a String>) -> f64 {
    let characters = lines.map(|line| line.chars().count()).max().unwrap_or(0);
    (characters as f64 * CHARACTER_PX).ceil() + 2.0 * MARGIN_PX
}

fn text(x: f64, y: f64, attributes: &str, line: &str) -> String {
    let line = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let line = line.replace('"', "&quot;").replace(char::is_control, " ");
    format!("<text x=\"{x}\" y=\"{y}\"{attributes}>{line}</text>\n")
}

#[cfg(test)]
mod tests {
    use reasm_base::files::Source;

    use super::*;
    use crate::network::{Network, Vocabulary};

    /// Every module needs `p`, serves the goal and undoes `p`.
    fn drawn(modules: usize) -> String {
        let module = |number| {
            format!(
                "[[module]]\nname = 'm{number}'\nbehavior = 'go'\nwhen = 'p'\neffects = {{ won = 0.5, '!p' = 0.25 }}\n"
            )
        };
        let goal = "[[goal]]\nname = 'win'\ncondition = 'won'\n".to_owned();
        let source = Source::new("n.toml", &(goal + &String::from_iter((0..modules).map(module))));
        let (features, behaviors, resources) = (vec!["p"], vec!["go"], vec!["body"]);
        let vocabulary = Vocabulary { features, behaviors, resources };
        Picture::of(&Network::parse(&source, &vocabulary).unwrap(), &vocabulary.features).svg()
    }

    fn frame(line: &str) -> Frame {
        let [left, top, width, height] = ["x", "y", "width", "height"].map(|name| {
            let value = line.split(&format!(" {name}=\"")).nth(1).unwrap_or("0\"");
            value.split('"').next().unwrap().parse().unwrap()
        });
        Frame { left, top, width, height }
    }

    #[test]
    fn a_dense_network_has_all_its_arrows_and_no_box_over_another() {
        const MODULES: usize = 1000;
        let svg = drawn(MODULES);
        let arrows = |colour: u32| svg.matches(&format!("url(#head-{colour:06x})")).count();
        assert_eq!([ACTIVATES, INHIBITS, NEEDS].map(arrows), [MODULES; 3]);
        let page = frame(svg.lines().next().unwrap());
        let boxes = Vec::from_iter(svg.lines().filter(|it| it.starts_with("<rect x")).map(frame));
        assert_eq!(boxes.len(), MODULES + 2);
        let lies_before =
            |a: &Frame, b: &Frame| a.left + a.width < b.left || a.top + a.height < b.top;
        for (place, one) in boxes.iter().enumerate() {
            assert!(one.left + one.width < page.width && one.top + one.height < page.height);
            assert!(boxes[..place].iter().all(|it| lies_before(it, one) || lies_before(one, it)));
        }
    }
}

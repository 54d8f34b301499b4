//! A network as a picture, with arrows the way that activation flows.
//!
//! Links between modules pass through a node for their proposition, so that a precondition that
//! many modules share does not multiply the arrows.

use layout::backends::svg::SVGWriter;
use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::style::{LineStyleKind, StyleAttr};
use layout::std_shapes::render::get_shape_size;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::{Link, Literal, Network};

/// The layout's time grows quickly; a larger picture is left to Graphviz.
pub const MAX_SVG_EDGES: usize = 1000;
const FONT_SIZE: usize = 14;

pub struct Picture {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

struct Node {
    lines: Vec<String>,
    /// Red, green and blue.
    fill: u32,
}

struct Edge {
    from: usize,
    to: usize,
    label: String,
    colour: u32,
    dashed: bool,
}

const GOAL: u32 = 0xff_e9a8;
const MODULE: u32 = 0xd6_e8fb;
const PROPOSITION: u32 = 0xee_eeee;
const ACTIVATES: u32 = 0x1a_7f37;
const INHIBITS: u32 = 0xcf_222e;
const NEEDS: u32 = 0x88_8888;

impl Picture {
    /// `features` are the names in the vocabulary that the network was read with.
    pub fn of(network: &Network, features: &[&str]) -> Self {
        let conjunction = |literals: &[Literal]| {
            literals.iter().map(|&part| network.spell(part)).collect::<Vec<_>>()
        };
        let mut picture = Self { nodes: Vec::new(), edges: Vec::new() };
        for (index, module) in network.modules.iter().enumerate() {
            let mut lines = vec![module.name.clone()];
            let parts = conjunction(&module.preconditions).into_iter().enumerate();
            lines.extend(
                parts.map(|(index, part)| {
                    format!("{} {part}", if index == 0 { "when" } else { "&" })
                }),
            );
            lines.extend(network.evaluators.iter().map(|evaluators| {
                let evaluator = &evaluators.list[index];
                format!("desirability {} * ({})", evaluator.weight, evaluator.text)
            }));
            picture.add(lines, MODULE);
        }
        for goal in &network.goals {
            let mut lines = vec![
                format!("{} ({})", goal.name, goal.importance),
                conjunction(&goal.condition).join(" & "),
            ];
            lines.extend(
                goal.relevance
                    .iter()
                    .map(|formula| format!("if {}", formula.spell(&|part| network.spell(part)))),
            );
            let node = picture.add(lines, GOAL);
            goal.condition
                .iter()
                .for_each(|&literal| picture.link_effects(network, features, node, literal));
        }
        for literal in (0..network.atoms.len())
            .flat_map(|atom| [false, true].map(|negated| Literal { atom, negated }))
        {
            if network.is_affected(literal) && !network.dependants(literal).is_empty() {
                let to = picture.add(vec![network.spell(literal)], PROPOSITION);
                let need =
                    |&from| Edge { from, to, label: String::new(), colour: NEEDS, dashed: false };
                picture.edges.extend(network.dependants(literal).iter().map(need));
                picture.link_effects(network, features, to, literal);
            }
        }
        picture
    }

    fn add(&mut self, lines: Vec<String>, fill: u32) -> usize {
        self.nodes.push(Node { lines, fill });
        self.nodes.len() - 1
    }

    fn link_effects(&mut self, network: &Network, features: &[&str], from: usize, wanted: Literal) {
        for (literal, colour) in [(wanted, ACTIVATES), (!wanted, INHIBITS)] {
            for &Link { module, effect } in network.achievers(literal) {
                let effect = &network.effects[effect];
                let label = effect
                    .feature
                    .map_or(effect.prior.to_string(), |(feature, _)| features[feature].into());
                self.edges.push(Edge {
                    from,
                    to: module,
                    label,
                    colour,
                    dashed: colour == INHIBITS,
                });
            }
        }
    }

    /// The picture in Graphviz's language.
    pub fn dot(&self) -> String {
        let escaped =
            |text: &String| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let mut dot =
            "digraph network {\n  rankdir=LR;\n  node [shape=box, style=\"filled,rounded\"];\n"
                .to_owned();
        for (index, Node { lines, fill }) in self.nodes.iter().enumerate() {
            let label = lines.iter().map(escaped).collect::<Vec<_>>().join("\\n");
            dot += &format!("  n{index} [label=\"{label}\", fillcolor=\"#{fill:06x}\"];\n");
        }
        for Edge { from, to, label, colour, dashed } in &self.edges {
            let (label, style) = (escaped(label), if *dashed { "dashed" } else { "solid" });
            dot += &format!(
                "  n{from} -> n{to} [label=\"{label}\", color=\"#{colour:06x}\", style={style}];\n"
            );
        }
        dot + "}\n"
    }

    /// The picture laid out, unless it has more than [`MAX_SVG_EDGES`] arrows or nodes.
    pub fn svg(&self) -> Option<String> {
        if self.edges.len().max(self.nodes.len()) > MAX_SVG_EDGES {
            return None;
        }
        let opaque = |rgb: u32| Color::new(rgb << 8 | 0xff);
        let mut graph = VisualGraph::new(Orientation::LeftToRight);
        let mut handles = Vec::new();
        for Node { lines, fill } in &self.nodes {
            let shape = ShapeKind::new_box(&lines.join("\n"));
            let size = get_shape_size(Orientation::TopToBottom, &shape, FONT_SIZE, false);
            let look = StyleAttr::new(opaque(NEEDS), 1, Some(opaque(*fill)), 6, FONT_SIZE);
            handles.push(graph.add_node(Element::create(
                shape,
                look,
                Orientation::TopToBottom,
                size,
            )));
        }
        for Edge { from, to, label, colour, dashed } in &self.edges {
            let mut arrow = Arrow::simple(label);
            arrow.look = StyleAttr::new(opaque(*colour), 1, None, 0, FONT_SIZE);
            arrow.line_style = if *dashed { LineStyleKind::Dashed } else { LineStyleKind::Normal };
            graph.add_edge(arrow, handles[*from], handles[*to]);
        }
        let mut writer = SVGWriter::new();
        graph.do_it(false, false, false, &mut writer);
        Some(writer.finalize())
    }
}

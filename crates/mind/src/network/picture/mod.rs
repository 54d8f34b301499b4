//! A network as a picture, with arrows the way that activation flows.
//!
//! Links between modules pass through a node for their proposition, so that a precondition that
//! many modules share does not multiply the arrows.

mod svg;

use super::{Link, Literal, Network};

pub struct Picture {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

struct Node {
    lines: Vec<String>,
    column: Column,
}

/// Every arrow joins a module to a goal or to a proposition, so the modules stand in the middle.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Goals,
    Modules,
    Propositions,
}

impl Column {
    /// Red, green and blue.
    fn fill(self) -> u32 {
        match self {
            Self::Goals => 0xff_e9a8,
            Self::Modules => 0xd6_e8fb,
            Self::Propositions => 0xee_eeee,
        }
    }
}

struct Edge {
    from: usize,
    to: usize,
    label: String,
    colour: u32,
}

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
            for (index, part) in parts {
                lines.push(format!("{} {part}", if index == 0 { "when" } else { "&" }));
            }
            lines.extend(network.evaluators.iter().map(|evaluators| {
                let evaluator = &evaluators.list[index];
                format!("desirability {} * ({})", evaluator.weight, evaluator.text)
            }));
            picture.add(lines, Column::Modules);
        }
        for goal in &network.goals {
            let mut lines = vec![
                format!("{} ({})", goal.name, goal.importance),
                conjunction(&goal.condition).join(" & "),
            ];
            if let Some(formula) = &goal.relevance {
                lines.push(format!("if {}", formula.spell(&|part| network.spell(part))));
            }
            let node = picture.add(lines, Column::Goals);
            goal.condition
                .iter()
                .for_each(|&literal| picture.link_effects(network, features, node, literal));
        }
        for literal in network.literals() {
            if network.is_affected(literal) && !network.dependants(literal).is_empty() {
                let to = picture.add(vec![network.spell(literal)], Column::Propositions);
                let need = |&from| Edge { from, to, label: String::new(), colour: NEEDS };
                picture.edges.extend(network.dependants(literal).iter().map(need));
                picture.link_effects(network, features, to, literal);
            }
        }
        picture
    }

    fn add(&mut self, lines: Vec<String>, column: Column) -> usize {
        self.nodes.push(Node { lines, column });
        self.nodes.len() - 1
    }

    fn link_effects(&mut self, network: &Network, features: &[&str], from: usize, wanted: Literal) {
        for (literal, colour) in [(wanted, ACTIVATES), (!wanted, INHIBITS)] {
            for &Link { module, effect } in network.achievers(literal) {
                let effect = &network.effects[effect];
                let label = effect
                    .feature
                    .map_or(effect.prior.to_string(), |(feature, _)| features[feature].into());
                self.edges.push(Edge { from, to: module, label, colour });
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
        for (index, Node { lines, column }) in self.nodes.iter().enumerate() {
            let fill = column.fill();
            let label = lines.iter().map(escaped).collect::<Vec<_>>().join("\\n");
            dot += &format!("  n{index} [label=\"{label}\", fillcolor=\"#{fill:06x}\"];\n");
        }
        for Edge { from, to, label, colour } in &self.edges {
            let (label, style) =
                (escaped(label), if *colour == INHIBITS { "dashed" } else { "solid" });
            dot += &format!(
                "  n{from} -> n{to} [label=\"{label}\", color=\"#{colour:06x}\", style={style}];\n"
            );
        }
        dot + "}\n"
    }
}

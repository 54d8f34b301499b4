//! Interpolation between sample places of the ball, over their Delaunay triangulation.

use reasm_base::geometry::{Area, Point, nearest_on_segment};
use reasm_rules::protocol::TEAM_SIZE;
use spade::{DelaunayTriangulation, Point2, Triangulation, mitigate_underflow};

/// Two samples whose balls are nearer than this are at the same place.
const SAME_PLACE: f64 = 0.001;
/// The grid that finds a triangle has so many cells each way, of this size.
const CELLS: usize = 14;
const CELL_M: f64 = 8.0;

/// A place for each player, in the order of their numbers. The team attacks toward +x.
pub type Places = [Point; TEAM_SIZE];

/// For each player, the one whose place it takes when the ball is on the other side.
pub type Partners = [usize; TEAM_SIZE];

/// Where the players belong while the ball is at one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub ball: Point,
    pub places: Places,
}

impl Sample {
    /// The same shape on the other side of the pitch's long axis.
    pub fn mirrored(&self, partners: &Partners) -> Self {
        Self { ball: flip(self.ball), places: partners.map(|partner| flip(self.places[partner])) }
    }
}

/// The same place on the other side of the pitch's long axis.
pub fn flip(point: Point) -> Point {
    Point::new(point.x, -point.y)
}

/// The sample that has its ball here.
pub fn sample_at(samples: &[Sample], ball: Point) -> Option<&Sample> {
    samples.iter().find(|sample| sample.ball.distance_to(ball) < SAME_PLACE)
}

/// The triangles are kept as plain lists: spade's own search remembers its last answer, which on a
/// shared edge would make one player's place depend on what another had asked.
#[derive(Clone, Debug)]
pub struct Samples {
    pub(super) samples: Vec<Sample>,
    pub(super) triangles: Vec<([usize; 3], [Point; 3])>,
    /// For each cell of a grid over the pitch, the triangles that may reach into it, in order.
    cells: Vec<Vec<usize>>,
    hull: Vec<[usize; 2]>,
}

/// A place's column and row in the grid. The outermost cells have no end.
fn cell(place: Point) -> [usize; 2] {
    let along = |metres: f64| ((metres / CELL_M + CELLS as f64 / 2.0) as usize).min(CELLS - 1);
    [along(place.x), along(place.y)]
}

impl Samples {
    /// Takes at least one sample. Their balls are at different, finite places.
    pub fn new(samples: Vec<Sample>) -> Self {
        let mut mesh = DelaunayTriangulation::<Point2<f64>>::new();
        for Sample { ball, .. } in &samples {
            mesh.insert(mitigate_underflow(Point2::new(ball.x, ball.y)))
                .expect("a ball near the pitch is in range");
        }
        let corners = mesh.inner_faces().map(|face| face.vertices().map(|vertex| vertex.index()));
        let triangles: Vec<(_, [Point; 3])> =
            corners.map(|corners| (corners, corners.map(|corner| samples[corner].ball))).collect();
        let hull =
            mesh.convex_hull().map(|edge| edge.vertices().map(|vertex| vertex.index())).collect();
        let mut cells = vec![Vec::new(); CELLS * CELLS];
        for (index, (_, corners)) in triangles.iter().enumerate() {
            let bounds = Area::from_points(corners).inflate(SAME_PLACE, SAME_PLACE);
            let ([left, top], [right, bottom]) = (cell(bounds.min), cell(bounds.max));
            for row in top..=bottom {
                cells[row * CELLS..][left..=right].iter_mut().for_each(|cell| cell.push(index));
            }
        }
        Self { samples, triangles, cells, hull }
    }

    pub fn places(&self, ball: Point) -> Places {
        let [column, row] = cell(ball);
        for &index in &self.cells[row * CELLS + column] {
            let (corners, [a, b, c]) = &self.triangles[index];
            let areas = [(b, c), (c, a), (a, b)].map(|(from, to)| (*from - ball).cross(*to - ball));
            let whole: f64 = areas.iter().sum();
            if areas.iter().all(|&area| area >= 0.0) && whole > 0.0 {
                return self.blend(*corners, areas.map(|area| area / whole));
            }
        }
        // Outside the triangles, the ball counts as being at the nearest point of their outline.
        let on_edges = self.hull.iter().map(|&edge| {
            let [from, to] = edge.map(|end| self.samples[end].ball);
            let nearest = nearest_on_segment(from, to, ball);
            (
                (nearest - ball).square_length(),
                edge,
                (nearest - from).length() / (to - from).length(),
            )
        });
        match on_edges
            .filter(|(distance, ..)| distance.is_finite())
            .min_by(|a, b| a.0.total_cmp(&b.0))
        {
            Some((_, edge, along)) => self.blend(edge, [1.0 - along, along]),
            None => self.samples[0].places,
        }
    }

    fn blend<const N: usize>(&self, samples: [usize; N], weights: [f64; N]) -> Places {
        let mut blend = [Point::origin(); TEAM_SIZE];
        for (&sample, weight) in samples.iter().zip(weights) {
            for (sum, place) in blend.iter_mut().zip(&self.samples[sample].places) {
                *sum += place.to_vector() * weight;
            }
        }
        blend
    }
}

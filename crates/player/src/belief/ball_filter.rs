//! A Kalman filter over the ball's position and velocity.

use reasm_base::geometry::{Point, Vector};

/// One measured component of the position or the velocity, along a unit vector.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    row: [f64; 4],
    value: f64,
    variance: f64,
}

impl Reading {
    pub fn position(along: Vector, place: Point, variance: f64) -> Self {
        Self { row: [along.x, along.y, 0.0, 0.0], value: along.dot(place.to_vector()), variance }
    }

    pub fn velocity(along: Vector, velocity: Vector, variance: f64) -> Self {
        Self { row: [0.0, 0.0, along.x, along.y], value: along.dot(velocity), variance }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BallFilter {
    pub position: Point,
    pub velocity: Vector,
    /// Over x, y, vx, vy.
    covariance: [[f64; 4]; 4],
}

fn dot(a: [f64; 4], b: [f64; 4]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

impl BallFilter {
    pub fn new(
        position: Point,
        position_variance: f64,
        velocity: Vector,
        velocity_variance: f64,
    ) -> Self {
        let mut covariance = [[0.0; 4]; 4];
        for axis in 0..2 {
            covariance[axis][axis] = position_variance;
            covariance[axis + 2][axis + 2] = velocity_variance;
        }
        Self { position, velocity, covariance }
    }

    pub fn position_variance(&self) -> f64 {
        self.covariance[0][0] + self.covariance[1][1]
    }

    pub fn velocity_variance(&self) -> f64 {
        self.covariance[2][2] + self.covariance[3][3]
    }

    /// Lets the ball roll for one step.
    pub fn roll(&mut self, decay: f64) {
        self.position += self.velocity;
        self.velocity *= decay;
        let carry = |[x, y, vx, vy]: [f64; 4]| [x + vx, y + vy, vx * decay, vy * decay];
        let rows = self.covariance.map(carry);
        self.covariance = std::array::from_fn(|column| carry(rows.map(|row| row[column])));
    }

    /// Admits an unknown push of this variance per axis, which has since moved the ball by
    /// `travel` and left it `kept` of its speed, both per unit of push.
    pub fn admit_push(&mut self, variance: f64, travel: f64, kept: f64) {
        for axis in 0..2 {
            self.covariance[axis][axis] += variance * travel * travel;
            self.covariance[axis][axis + 2] += variance * travel * kept;
            self.covariance[axis + 2][axis] += variance * travel * kept;
            self.covariance[axis + 2][axis + 2] += variance * kept * kept;
        }
    }

    /// Takes readings in, and returns the largest surprise among them, in standard deviations.
    pub fn read(&mut self, readings: &[Reading]) -> f64 {
        let mut worst_square: f64 = 0.0;
        for reading in readings {
            let state = [self.position.x, self.position.y, self.velocity.x, self.velocity.y];
            let spread = self.covariance.map(|row| dot(row, reading.row));
            let variance = dot(spread, reading.row) + reading.variance;
            let surprise = reading.value - dot(state, reading.row);
            let gain = spread.map(|value| value / variance);
            self.position += Vector::new(gain[0], gain[1]) * surprise;
            self.velocity += Vector::new(gain[2], gain[3]) * surprise;
            for (row, gain) in self.covariance.iter_mut().zip(gain) {
                for (cell, spread) in row.iter_mut().zip(spread) {
                    *cell -= gain * spread;
                }
            }
            worst_square = worst_square.max(surprise * surprise / variance);
        }
        worst_square.sqrt()
    }
}

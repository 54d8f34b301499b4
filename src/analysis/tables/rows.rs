//! The text of a table.

#[derive(Default)]
pub struct Rows(pub Vec<u8>);

impl Rows {
    pub(super) fn push(&mut self, row: impl serde::Serialize) {
        serde_json::to_writer(&mut self.0, &row).expect("a row has only text for keys");
        self.0.push(b'\n');
    }
}

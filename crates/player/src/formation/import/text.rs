//! librcsc's layouts that go by lines: static, versions 0 to 3, and CSV.

use reasm_base::files::{FileError, Source};
use reasm_rules::protocol::TEAM_SIZE;

use super::rows::{Row, Rows};
use super::sheet::{Coordinates, Method, Sheet};

/// The cells that give a pair of values for each player.
const PLAYER_CELLS: usize = 2 * TEAM_SIZE;
/// The same, after the ball's.
const SAMPLE_CELLS: usize = 2 + PLAYER_CELLS;

pub(super) fn read(source: &Source, sheet: &mut Sheet) -> Result<(), FileError> {
    let mut rows = Rows::new(source);
    let head = rows.require("its first line")?;
    let is_csv = head.starts_with("Method");
    let (method, version) = match head.cells[..] {
        [_, method] if is_csv || head.starts_with("Formation") => (method, "1"),
        [_, method, version, ..] if head.starts_with("Formation") => (method, version),
        _ => {
            return Err(head
                .error("this is not a formation of helios-base or fedit2")
                .with_help("one starts with `Formation`, `Method` or `{`"));
        }
    };
    let method = Method::named(method).map_err(|cause| head.error(cause))?;
    if !matches!(version, "0" | "1" | "2" | "3") {
        return Err(head.error(format!("the version must be from 0 to 3, not {version:?}")));
    }
    // Releases of librcsc differ in the version that they write over one layout, so the body decides.
    let has_blocks = rows.clone().next().is_some_and(|row| row.starts_with("Begin"));
    match method {
        _ if is_csv => csv(&mut rows, method, sheet)?,
        _ if has_blocks => blocks(&mut rows, sheet)?,
        Method::Static => fixed(&mut rows, sheet)?,
        Method::Delaunay if matches!(version, "2" | "3") => blocks(&mut rows, sheet)?,
        Method::Delaunay => version_1(&mut rows, sheet)?,
    }
    match rows.find(|row| !row.starts_with("End")) {
        Some(row) => Err(row.error("expected the end of the file")),
        None => Ok(()),
    }
}

/// `2 CenterBack -25.0 -5.0` for each player.
fn fixed(rows: &mut Rows, sheet: &mut Sheet) -> Result<(), FileError> {
    let mut coordinates = Coordinates::default();
    for (unum, place) in coordinates.iter_mut().enumerate().skip(1) {
        let row = rows.after(&unum.to_string())?;
        let [role, x, y] = row.exactly()?;
        sheet.roles[unum - 1] = role.to_owned();
        *place = [row.number(x)?, row.number(y)?];
    }
    sheet.add_sample(coordinates).map_err(|cause| FileError::new(&sheet.name, cause))
}

/// `Goalie 0 CenterBack -1 …`, and then a line for each sample.
fn version_1(rows: &mut Rows, sheet: &mut Sheet) -> Result<(), FileError> {
    let row = rows.require("the roles")?;
    for (player, [role, partner]) in row.exactly::<PLAYER_CELLS>()?.as_chunks().0.iter().enumerate()
    {
        sheet.roles[player] = (*role).to_owned();
        pair(&row, player, partner, sheet)?;
    }
    rows.take_while(|row| !row.starts_with("End"))
        .try_for_each(|row| add_sample(&row, &row.numbers::<SAMPLE_CELLS>()?, sheet))
}

/// Versions 2 and 3: a block of roles, and a block of samples with a line for each place.
fn blocks(rows: &mut Rows, sheet: &mut Sheet) -> Result<(), FileError> {
    rows.after("Begin Roles")?;
    for player in 0..TEAM_SIZE {
        let row = rows.after(&(player + 1).to_string())?;
        // Version 3 adds the player's line and two flags for marking.
        let ([role, partner] | [_, role, partner, _, _]) = row.cells[..] else {
            return Err(row.error("expected a number, a role and a partner"));
        };
        sheet.roles[player] = role.to_owned();
        pair(&row, player, partner, sheet)?;
    }
    rows.after("End Roles")?;
    let [count] = rows.after("Begin Samples 2")?.numbers()?;
    for _ in 0..count as usize {
        let head = rows.after("-----")?;
        let mut coordinates = Coordinates::default();
        coordinates[0] = rows.after("Ball")?.numbers()?;
        for (unum, place) in coordinates.iter_mut().enumerate().skip(1) {
            *place = rows.after(&unum.to_string())?.numbers()?;
        }
        sheet.add_sample(coordinates).map_err(|cause| head.error(cause))?;
    }
    rows.after("End Samples").map(drop)
}

/// A row for each property of the players, and one for each sample.
fn csv(rows: &mut Rows, method: Method, sheet: &mut Sheet) -> Result<(), FileError> {
    rows.after("RoleNumber")?;
    sheet.roles = rows.after("RoleName")?.exactly()?.map(str::to_owned);
    if method == Method::Static {
        let row = rows.after("Position")?;
        return add_sample(&row, &row.numbers::<PLAYER_CELLS>()?, sheet);
    }
    rows.after("RoleType")?;
    let row = rows.after("SymmetryNumber")?;
    for (player, partner) in row.exactly::<TEAM_SIZE>()?.into_iter().enumerate() {
        pair(&row, player, partner, sheet)?;
    }
    for label in ["Marker", "SetplayMarker", "SampleData"] {
        rows.after(label)?;
    }
    let [count] = rows.after("Size")?.numbers()?;
    rows.after("idx")?;
    for index in 0..count as usize {
        let row = rows.require(format_args!("sample {index}"))?;
        add_sample(&row, &row.numbers::<{ 1 + SAMPLE_CELLS }>()?[1..], sheet)?;
    }
    Ok(())
}

fn pair(row: &Row, player: usize, partner: &str, sheet: &mut Sheet) -> Result<(), FileError> {
    sheet.pair(player, row.number(partner)?).map_err(|cause| row.error(cause))
}

/// Adds a sample of one row. If the numbers lack the ball's, it is on the spot.
fn add_sample(row: &Row, numbers: &[f64], sheet: &mut Sheet) -> Result<(), FileError> {
    let mut coordinates = Coordinates::default();
    coordinates.as_flattened_mut()[SAMPLE_CELLS - numbers.len()..].copy_from_slice(numbers);
    sheet.add_sample(coordinates).map_err(|cause| row.error(cause))
}
